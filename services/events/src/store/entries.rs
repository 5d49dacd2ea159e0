//! The entries of events.

use gps_bridge::Points;
use gps_bridge_files::Published;
use gps_duplicate::stored;
use gps_ids::{EventId, PlayerId};
use gps_platform::{Error, Result};
use serde::Serialize;
use sqlx::PgConnection;

use crate::entries::Entry;

/// In order of number.
pub(crate) async fn of_event(db: &mut PgConnection, event: EventId) -> Result<Vec<Entry>> {
    let query = sqlx::query!(
        r#"SELECT number, label, label_has_names, direction, members "members: Vec<PlayerId>", team,
                  rank, figure, boards, master_points
           FROM events.entries WHERE event_id = $1 ORDER BY number"#,
        event.0,
    );
    let entries = query.fetch_all(db).await?.into_iter().map(|row| {
        Ok(Entry {
            number: row.number,
            label: row.label,
            label_has_names: row.label_has_names,
            direction: row.direction.as_deref().map(stored).transpose()?,
            members: row.members,
            team: row.team,
            published: published(row.rank, row.figure, row.boards, row.master_points),
        })
    });
    entries.collect()
}

pub(super) fn published(
    rank: Option<i32>,
    figure: Option<i64>,
    boards: Option<i32>,
    master_points: Option<String>,
) -> Published {
    let mut published = Published::default();
    (published.rank, published.boards) =
        (rank.map(i32::unsigned_abs), boards.map(i32::unsigned_abs));
    (published.figure, published.master_points) = (figure.map(Points::from_units), master_points);
    published
}

#[derive(Serialize)]
struct JsonRow<'a> {
    number: i32,
    label: &'a str,
    label_has_names: bool,
    direction: Option<String>,
    members: &'a [PlayerId],
    team: Option<i32>,
    rank: Option<i32>,
    figure: Option<i64>,
    boards: Option<i32>,
    master_points: Option<&'a str>,
}

/// Makes these the only entries that an event has.
pub(crate) async fn replace(
    tx: &mut PgConnection,
    event: EventId,
    entries: &[Entry],
) -> Result<()> {
    let rows = Vec::from_iter(entries.iter().map(|entry| JsonRow {
        number: entry.number,
        label: &entry.label,
        label_has_names: entry.label_has_names,
        direction: entry.direction.map(|side| side.to_string()),
        members: &entry.members,
        team: entry.team,
        rank: entry.published.rank.and_then(|rank| rank.try_into().ok()),
        figure: entry.published.figure.map(Points::units),
        boards: entry.published.boards.and_then(|boards| boards.try_into().ok()),
        master_points: entry.published.master_points.as_deref(),
    }));
    sqlx::query!("DELETE FROM events.entries WHERE event_id = $1", event.0)
        .execute(&mut *tx)
        .await?;
    sqlx::query!(
        "INSERT INTO events.entries (
             event_id, number, label, label_has_names, direction, members, team, rank, figure, boards,
             master_points
         )
         SELECT $1, * FROM json_to_recordset($2::text::json) AS e (
             number int, label text, label_has_names bool, direction text, members bigint[], team int,
             rank int, figure bigint, boards int, master_points text
         )",
        event.0,
        serde_json::to_string(&rows).map_err(Error::internal)?,
    )
    .execute(tx)
    .await?;
    Ok(())
}
