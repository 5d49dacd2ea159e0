//! Asking the duplicate service for boards, and delivering their results from the outbox.

use gps_bridge::Method;
use gps_ids::{PlayerId, TableId};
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

    pub(crate) async fn deal(
        &self,
        table: TableId,
        method: Method,
        players: Vec<PlayerId>,
    ) -> Result<Play> {
        let players = players.into_iter().map(|player| player.0).collect();
        let request =
            DealRequest { table: table.0, scoring: Scoring::from(method).into(), players };
        Ok(self.client.clone().deal(self.platform.auth.as_role(request)).await?.into_inner())
    }

    /// Sends the outbox's results, of one table or of all. Each is deleted only once it is acknowledged, and
    /// one that fails does not hold up the others.
    pub(crate) async fn deliver(mut self, table: Option<TableId>) -> Result<()> {
        let (Platform { db, auth, .. }, mut outcome) = (&self.platform, Ok(()));
        for (id, finish) in store::outbox(db, table).await? {
            match self.client.finish(auth.as_role(finish)).await {
                Ok(_) => store::remove_from_outbox(db, id).await?,
                Err(status) => outcome = Err(status.into()),
            }
        }
        outcome
    }
}
