//! A club's log.

use gps_ids::{ChangeId, ClubId, EventId};
use gps_platform::{Error, Result};
use sqlx::{PgConnection, PgExecutor};
use time::OffsetDateTime;

pub(crate) struct Entry {
    pub(crate) id: ChangeId,
    pub(crate) at: OffsetDateTime,
    pub(crate) local_time: String,
    pub(crate) actor: String,
    pub(crate) action: String,
    /// The names of the first few whom it was done to, and how many there were.
    pub(crate) players: Vec<String>,
    pub(crate) people: i32,
    pub(crate) event: Option<EventId>,
    pub(crate) event_title: Option<String>,
    pub(crate) detail: String,
    pub(crate) kind: Option<String>,
    pub(crate) key: Option<String>,
    pub(crate) undone: bool,
    pub(crate) is_saved: bool,
    /// The latest change that stands in the way of undoing it.
    pub(crate) later: Option<ChangeId>,
}

/// The entries before an id, newest first.
pub(crate) async fn entries(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    event: Option<EventId>,
    (before, most): (i64, i64),
) -> Result<Vec<Entry>> {
    let query = sqlx::query_as!(
        Entry,
        r#"SELECT c.id, at, to_char(at AT TIME ZONE time_zone, 'YYYY-MM-DD HH24:MI') "local_time!",
            (SELECT coalesce(nullif(full_name, ''), name) FROM players.people WHERE id = actor_id) "actor!",
            action, ARRAY(
                SELECT coalesce(nullif(full_name, ''), name)
                FROM unnest(people[1:5]) WITH ORDINALITY AS u (id, place) JOIN players.people USING (id)
                ORDER BY place
            ) "players!", cardinality(people) "people!", event_id "event: EventId",
            (SELECT concat_ws(' ', title, to_char(day, 'YYYY-MM-DD')) FROM events.nights WHERE id = event_id) event_title,
            detail, kind, keys[1] "key", undone, saved IS NOT NULL "is_saved!",
            CASE WHEN saved IS NOT NULL THEN clubs.later_change(c.id) END "later: ChangeId"
        FROM clubs.changes c JOIN clubs.clubs ON clubs.id = club
        WHERE club = $1 AND c.id < $2 AND ($4::bigint IS NULL OR event_id = $4)
        ORDER BY c.id DESC LIMIT $3"#,
        &club.0,
        before,
        most,
        event as Option<EventId>,
    );
    Ok(query.fetch_all(db).await?)
}

/// What a change to a guest overwrote, as JSON.
pub(crate) async fn saved(tx: &mut PgConnection, id: ChangeId) -> Result<String> {
    let query = sqlx::query_scalar!(
        r#"SELECT saved::text "saved!" FROM clubs.changes WHERE id = $1"#,
        id.0
    );
    Ok(query.fetch_one(tx).await?)
}

/// Puts back the rows that a change overwrote.
pub(crate) async fn put_back(tx: &mut PgConnection, id: ChangeId) -> Result<()> {
    let query = sqlx::query!(
        "SELECT clubs.put_back(club, kind, keys, saved) FROM clubs.changes WHERE id = $1",
        id.0
    );
    match query.execute(tx).await {
        Err(sqlx::Error::Database(cause)) if cause.is_unique_violation() => Err(Error::Conflict(
            "that cannot be undone, since another event or season has taken its place".to_owned(),
        )),
        done => Ok(done.map(drop)?),
    }
}

pub(crate) async fn set_undone(tx: &mut PgConnection, id: ChangeId) -> Result<()> {
    let update =
        sqlx::query!("UPDATE clubs.changes SET undone = true, saved = NULL WHERE id = $1", id.0);
    Ok(update.execute(tx).await.map(drop)?)
}
