//! The house's dealings with the duplicate service.

use gps_bridge::Method;
use gps_platform::{Link, Platform, Result};
use gps_proto::inner::DealRequest;
use gps_proto::inner::house_boards_client::HouseBoardsClient;
use gps_proto::v1::{Play, Scoring};

use crate::store;

#[derive(Clone)]
pub(crate) struct Duplicate {
    platform: Platform,
    client: HouseBoardsClient<Link>,
}

impl Duplicate {
    pub(crate) fn new(platform: Platform, link: Link) -> Self {
        Self { platform, client: HouseBoardsClient::new(link) }
    }

    pub(crate) async fn deal(&self, table: i64, method: Method, players: Vec<i64>) -> Result<Play> {
        let request = DealRequest { table, scoring: Scoring::from(method).into(), players };
        Ok(self.client.clone().deal(self.platform.auth.as_role(request)).await?.into_inner())
    }

    /// Sends what waits, of one table or of all. Each is deleted only once it is acknowledged, and
    /// one that fails does not hold up the others.
    pub(crate) async fn deliver(mut self, table: Option<i64>) -> Result<()> {
        let (Platform { db, auth, .. }, mut outcome) = (&self.platform, Ok(()));
        for (id, finish) in store::waiting(db, table).await? {
            match self.client.finish(auth.as_role(finish)).await {
                Ok(_) => store::delivered(db, id).await?,
                Err(status) => outcome = Err(status.into()),
            }
        }
        outcome
    }
}
