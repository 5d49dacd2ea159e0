//! The teams and matches of events.

use gps_bridge::Points;
use gps_bridge_files::{Event, Match, Team};
use gps_ids::{EventId, PlayerId};
use gps_platform::{Error, Result};
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::entries::published;
use crate::entries::number;

/// In order of number, each with its members as entered.
pub(crate) async fn of_event(
    db: &mut PgConnection,
    event: EventId,
) -> Result<Vec<(Team, Vec<PlayerId>)>> {
    let query = sqlx::query!(
        r#"SELECT label, name, members "members: Vec<PlayerId>", rank, figure, boards, master_points
           FROM events.teams WHERE event_id = $1 ORDER BY number"#,
        event.0,
    )
    .map(|row| {
        let mut team = Team::default();
        (team.id, team.name) = (row.label, row.name);
        team.published = published(row.rank, row.figure, row.boards, row.master_points);
        (team, row.members)
    });
    Ok(query.fetch_all(db).await?)
}

/// In order of number.
pub(crate) async fn matches(db: &mut PgConnection, event: EventId) -> Result<Vec<Match>> {
    let both = |units: Vec<i64>| Some(<[i64; 2]>::try_from(units).ok()?.map(Points::from_units));
    let query = sqlx::query!(
        r#"SELECT round, teams[1] "home!", teams[2] "away!", boards, imps, victory_points, carry_over
           FROM events.matches WHERE event_id = $1 ORDER BY number"#,
        event.0,
    )
    .map(|row| {
        let mut one = Match::default();
        one.round = row.round.map(i32::unsigned_abs);
        one.teams = [row.home, row.away].map(|number| (number - 1) as usize);
        one.boards = row.boards.map(i32::unsigned_abs);
        (one.imps, one.victory_points) = (row.imps.and_then(both), row.victory_points.and_then(both));
        one.carry_over = both(row.carry_over).unwrap_or_default();
        one
    });
    Ok(query.fetch_all(db).await?)
}

/// Makes a file's teams and matches the only ones that an event has.
pub(crate) async fn replace(
    tx: &mut PgConnection,
    event: EventId,
    file: &Event,
    guests: &[Option<PlayerId>],
) -> Result<()> {
    let count = |count: Option<u32>| count.and_then(|count| i32::try_from(count).ok());
    let teams = file.teams.iter().enumerate().map(|(place, team)| {
        json!({
            "number": number(place),
            "label": team.id,
            "name": team.name,
            "members": Vec::from_iter(team.members.iter().filter_map(|&member| guests[member])),
            "rank": count(team.published.rank),
            "figure": team.published.figure.map(Points::units),
            "boards": count(team.published.boards),
            "master_points": team.published.master_points,
        })
    });
    let units = |both: [Points; 2]| both.map(Points::units);
    let matches = file.matches.iter().enumerate().map(|(place, one)| {
        json!({
            "number": number(place),
            "round": count(one.round),
            "teams": one.teams.map(number),
            "boards": count(one.boards),
            "imps": one.imps.map(units),
            "victory_points": one.victory_points.map(units),
            "carry_over": units(one.carry_over),
        })
    });
    let text = |rows: Value| serde_json::to_string(&rows).map_err(Error::internal);
    sqlx::query!(
        "WITH teams AS (DELETE FROM events.teams WHERE event_id = $1)
         DELETE FROM events.matches WHERE event_id = $1",
        event.0,
    )
    .execute(&mut *tx)
    .await?;
    sqlx::query!(
        "WITH teams AS (
             INSERT INTO events.teams
                 (event_id, number, label, name, members, rank, figure, boards, master_points)
             SELECT $1, * FROM json_to_recordset($2::text::json) AS t (
                 number int, label text, name text, members bigint[], rank int, figure bigint,
                 boards int, master_points text
             )
         )
         INSERT INTO events.matches
             (event_id, number, round, teams, boards, imps, victory_points, carry_over)
         SELECT $1, * FROM json_to_recordset($3::text::json) AS m (
             number int, round int, teams int[], boards int, imps bigint[], victory_points bigint[],
             carry_over bigint[]
         )",
        event.0,
        text(teams.collect())?,
        text(matches.collect())?,
    )
    .execute(tx)
    .await?;
    Ok(())
}
