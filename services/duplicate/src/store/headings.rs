//! The events that boards belong to, as the events service publishes them.

use std::collections::HashMap;

use gps_bridge::Method;
use gps_ids::{ClubId, EventId, PlayerId};
use gps_platform::{Result, timestamp};
use gps_proto::v1::{self, EventKind, Scoring, TeamScoring};
use sqlx::{PgConnection, PgExecutor};

use super::stored;

/// An event as it is listed, and as each of its boards names it.
pub struct Heading {
    pub id: EventId,
    pub club: Option<ClubId>,
    pub importer: PlayerId,
    pub method: Method,
    pub event: v1::Event,
}

/// Those of the events that exist, in the order given.
pub async fn find(db: impl PgExecutor<'_>, ids: &[EventId]) -> Result<Vec<Heading>> {
    let rows = sqlx::query!(
        r#"SELECT e.id "id!: EventId", title "title!", played_on, session "session!", method "method!",
                  boards "boards!", results "results!", imported_by "imported_by!: PlayerId",
                  imported_at "imported_at!", p.name "importer?", kind "kind!",
                  team_scoring "team_scoring!", e.club, series
           FROM events.headings e LEFT JOIN players.people p ON p.id = imported_by
           WHERE e.id = ANY ($1) ORDER BY array_position($1, e.id)"#,
        ids as &[EventId],
    )
    .fetch_all(db)
    .await?;
    let headings = rows.into_iter().map(|row| {
        let method = stored(&row.method)?;
        let event = v1::Event {
            id: row.id.to_string(),
            title: row.title,
            date: row.played_on.map(|date| date.to_string()),
            session: row.session,
            scoring: Scoring::from(method).into(),
            untrimmed: method == Method::UntrimmedButler,
            kind: EventKind::from_str_name(&row.kind).unwrap_or_default().into(),
            team_scoring: TeamScoring::from_str_name(&row.team_scoring).unwrap_or_default().into(),
            boards: row.boards,
            results: row.results,
            imported_by: row.importer.unwrap_or_default(),
            imported_at: Some(timestamp(row.imported_at)),
            club: row.club.clone().unwrap_or_default(),
            series: row.series.unwrap_or_default(),
        };
        Ok(Heading {
            id: row.id,
            club: row.club.map(ClubId),
            importer: row.imported_by,
            method,
            event,
        })
    });
    headings.collect()
}

/// Each of these events as the boards of each of its sessions name it.
pub(crate) async fn by_session(
    db: &mut PgConnection,
    ids: &[EventId],
) -> Result<HashMap<(EventId, i32), v1::Event>> {
    let mut ids = ids.to_vec();
    ids.sort_unstable();
    ids.dedup();
    let headings = find(&mut *db, &ids).await?;
    let sessions = sqlx::query!(
        r#"SELECT event_id "event!: EventId", session "number!", name "name!", played_on
           FROM events.session_days WHERE event_id = ANY ($1)"#,
        &ids as &[EventId],
    );
    let events = sessions.fetch_all(db).await?.into_iter().filter_map(|row| {
        let place = headings.binary_search_by_key(&row.event, |heading| heading.id).ok()?;
        let (date, session) = (row.played_on.map(|date| date.to_string()), row.name);
        Some((
            (row.event, row.number),
            v1::Event { date, session, ..headings[place].event.clone() },
        ))
    });
    Ok(events.collect())
}
