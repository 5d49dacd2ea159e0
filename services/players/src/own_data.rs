//! A player's export of their data, and the deletion of their account.
//!
//! Each schema publishes functions for its own part, so nothing here knows any game. That is also
//! why these calls cannot be checked at compile time.

use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use gps_ids::PlayerId;
use gps_platform::{Action, Error, Result, database, people};
use gps_proto::v1::OwnRecord;
use sqlx::{AssertSqlSafe, PgPool};
use tokio::sync::{Semaphore, mpsc};
use tonic::Status;

use crate::store::moderation;

/// Exports that one process runs at once. Each holds a connection to the database.
pub(crate) const EXPORTS: usize = 4;
const EXPORT_TIME: Duration = Duration::from_secs(300);

pub(crate) type Export = BoxStream<'static, Result<OwnRecord, Status>>;

pub(crate) fn export(db: PgPool, room: Arc<Semaphore>, player: PlayerId) -> Result<Export> {
    let turn = room.try_acquire_owned().map_err(|_| {
        Error::Busy(format!("the limit of {EXPORTS} exports are under way; try again shortly"))
    })?;
    let (sender, mut receiver) = mpsc::channel(64);
    tokio::spawn(async move {
        let sent = tokio::time::timeout(EXPORT_TIME, send(&db, player, &sender)).await;
        drop(turn);
        let most = EXPORT_TIME.as_secs();
        let late =
            Error::PastLimit(format!("the export took more than the limit of {most} seconds"));
        if let Err(cause) = sent.unwrap_or(Err(late)) {
            let _ = sender.send(Err(cause.into())).await;
        }
    });
    Ok(stream::poll_fn(move |context| receiver.poll_recv(context)).boxed())
}

async fn send(
    db: &PgPool,
    player: PlayerId,
    to: &mpsc::Sender<Result<OwnRecord, Status>>,
) -> Result<()> {
    let mut snapshot = database::snapshot(db).await?;
    for schema in people::publishers(&mut snapshot, "export_player").await? {
        let sql = format!("SELECT kind, item::text FROM {schema}.export_player($1)");
        let mut rows = sqlx::query_as(AssertSqlSafe(sql)).bind(player).fetch(&mut *snapshot);
        while let Some((kind, json)) = rows.try_next().await? {
            if to.send(Ok(OwnRecord { kind, json })).await.is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// `by` is an admin, or `None` for the account's owner.
pub(crate) async fn erase(db: &PgPool, player: PlayerId, by: Option<PlayerId>) -> Result<()> {
    let mut tx = db.begin().await?;
    if moderation::is_last_admin(&mut tx, player).await? {
        return Err(Error::NotNow("you are the only admin; make another first".to_owned()));
    }
    people::erase(&mut tx, player).await?;
    if by.is_some() {
        Action { by, what: "delete account", to: Some(player), detail: "" }
            .record(&mut *tx)
            .await?;
    }
    Ok(tx.commit().await?)
}
