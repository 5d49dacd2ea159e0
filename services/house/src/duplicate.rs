//! Asking the duplicate service for boards, and delivering their results from the outbox.

use std::sync::Arc;

use futures_util::stream::{self, StreamExt};
use gps_bridge::Method;
use gps_ids::{PlayerId, TableId};
use gps_platform::{Link, Platform, Result};
use gps_proto::inner::DealRequest;
use gps_proto::inner::house_boards_client::HouseBoardsClient;
use gps_proto::v1::{Play, Scoring};

use crate::store::{self, Senders};
use crate::tables::Tables;

/// Results that are sent at once. The duplicate service stores those that come together in one statement.
const SENDING: usize = 64;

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

    /// Sends results from the outbox. Each is deleted only once it is acknowledged, and one that fails does
    /// not hold up the others.
    pub(crate) async fn deliver(&self, senders: Senders<'_>) -> Result<()> {
        let Platform { db, auth, .. } = &self.platform;
        let send = |(id, finish)| async move {
            self.client.clone().finish(auth.as_role(finish)).await.map(|_| id)
        };
        let waiting = stream::iter(store::outbox(db, senders).await?);
        let answers: Vec<_> = waiting.map(send).buffer_unordered(SENDING).collect().await;
        let done = Vec::from_iter(answers.iter().flatten().copied());
        if !done.is_empty() {
            store::remove_from_outbox(db, &done).await?;
        }
        Ok(answers.into_iter().try_for_each(|answer| answer.map(drop))?)
    }
}

/// Sends the results of this process's shards.
pub(crate) async fn deliver_own(tables: Arc<Tables>) -> Result<()> {
    tables.duplicate.deliver(Senders::Shards(&tables.leases.numbers())).await
}
