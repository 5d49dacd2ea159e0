//! What only the event of a tournament has.

use gps_bridge::Points;
use gps_ids::EventId;
use gps_platform::Result;
use sqlx::PgConnection;

use crate::Played;
use crate::upload::heading_key;

pub(crate) async fn insert(tx: &mut PgConnection, played: &Played<'_>) -> Result<()> {
    let query = sqlx::query!(
        "INSERT INTO events.events (
             id, title, heading_key, method, imported_by, club, is_solo, provisional_until, boards, results
         ) OVERRIDING SYSTEM VALUE VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0, 0)",
        played.id.0,
        played.event.title,
        heading_key(played.event),
        played.method.to_string(),
        played.director.0,
        played.club.map(|club| club.0.as_str()),
        played.is_solo,
        played.provisional_until,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn put_sit_outs(
    tx: &mut PgConnection,
    event: EventId,
    points: &[Points],
) -> Result<()> {
    let query = sqlx::query!(
        "UPDATE events.teams SET sit_outs = ($2::bigint[])[number] WHERE event_id = $1",
        event.0,
        &Vec::from_iter(points.iter().map(|points| points.units())),
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// For each team, in order of number.
pub(crate) async fn sit_outs(db: &mut PgConnection, event: EventId) -> Result<Vec<Points>> {
    let query = sqlx::query_scalar!(
        "SELECT sit_outs FROM events.teams WHERE event_id = $1 ORDER BY number",
        event.0
    );
    Ok(query.fetch_all(db).await?.into_iter().map(Points::from_units).collect())
}

/// A sentence that says so, while an event's result is provisional.
pub(crate) async fn provisional_note(
    db: &mut PgConnection,
    event: EventId,
) -> Result<Option<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT to_char(provisional_until AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI') "until!"
           FROM events.events WHERE id = $1 AND provisional_until > now()"#,
        event.0,
    );
    let until = query.fetch_optional(db).await?;
    Ok(until.map(|until| {
        format!("This result is provisional until {until} UTC, while the director may correct it.")
    }))
}
