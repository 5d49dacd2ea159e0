//! Reading `feed.changes`, in which triggers note each table and person that changes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::PgPool;
use tokio::sync::Mutex;

use crate::{Feed, Result};

/// The least time for which the log keeps a change. A reader trusts it for half as long.
const KEPT: Duration = Duration::from_secs(60);

pub enum Changed {
    /// The log cannot say, as at the start or after an outage.
    All,
    These(Vec<i64>),
}

/// A reader's place in the log. It keeps the old one until it has dealt with the changes.
#[derive(Clone, Default)]
pub struct ChangeLog(Option<Place>);

#[derive(Clone)]
struct Place {
    epoch: Option<String>,
    snapshot: String,
    at: Instant,
}

impl ChangeLog {
    /// The tables that have opened, changed or closed since, and the place after them.
    pub async fn tables(&self, db: &PgPool) -> Result<(Changed, Self)> {
        self.read(db, "table").await
    }

    /// The same for people.
    pub async fn people(&self, db: &PgPool) -> Result<(Changed, Self)> {
        self.read(db, "person").await
    }

    async fn read(&self, db: &PgPool, kind: &str) -> Result<(Changed, Self)> {
        let (last, at) = (self.0.as_ref(), Instant::now());
        let query = sqlx::query!(
            r#"SELECT (SELECT id FROM feed.epoch) epoch, pg_current_snapshot()::text "snapshot!", ARRAY(
                   SELECT DISTINCT id FROM feed.changes
                   WHERE kind = $1 AND xid >= pg_snapshot_xmin($2::text::pg_snapshot)
                     AND xid <= pg_snapshot_xmax(pg_current_snapshot())
                     AND NOT pg_visible_in_snapshot(xid, $2::text::pg_snapshot)
               ) "ids!""#,
            kind,
            last.map(|last| last.snapshot.as_str()),
        );
        let mut row = query.fetch_one(db).await?;
        if row.epoch.is_none() {
            // An epoch that another reader made will differ at the next read, which costs one reload.
            let begin = sqlx::query_scalar!(
                "INSERT INTO feed.epoch DEFAULT VALUES ON CONFLICT DO NOTHING RETURNING id"
            );
            row.epoch = begin.fetch_optional(db).await?;
        }
        let follows_on = last.is_some_and(|last| {
            row.epoch.is_some() && last.epoch == row.epoch && last.at.elapsed() < KEPT / 2
        });
        let changed = if follows_on && !row.ids.contains(&0) {
            Changed::These(row.ids)
        } else {
            Changed::All
        };
        Ok((changed, Self(Some(Place { epoch: row.epoch, snapshot: row.snapshot, at }))))
    }
}

/// Starts the job that deletes the changes which had committed by its last round.
pub(crate) fn keep_short(db: &PgPool, feed: &Feed) {
    let (db, last) = (db.clone(), Arc::new(Mutex::new(ChangeLog::default())));
    feed.follow("change log", &[], KEPT, move || {
        let (db, last) = (db.clone(), last.clone());
        async move {
            let mut last = last.lock().await;
            if let Some(Place { epoch, snapshot, .. }) = &last.0 {
                let delete = sqlx::query!(
                    "DELETE FROM feed.changes WHERE ctid = ANY (ARRAY(
                         SELECT ctid FROM feed.changes
                         WHERE pg_visible_in_snapshot(xid, $1::text::pg_snapshot)
                           AND (SELECT id FROM feed.epoch) = $2
                         FOR UPDATE SKIP LOCKED
                     ))",
                    snapshot,
                    epoch.as_deref(),
                );
                delete.execute(&db).await?;
            }
            *last = ChangeLog::default().tables(&db).await?.1;
            Ok(())
        }
    });
}
