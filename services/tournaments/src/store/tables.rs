//! The draw, its tables, and their orders.

use std::time::Duration;

use gps_bridge::BySide;
use gps_ids::{PlayerId, TableId, TournamentId};
use gps_platform::Result;
use gps_proto::inner::TableOrder;
use gps_proto::inner::table_order::Order;
use prost::Message;
use serde_json::{Value, json};
use sqlx::{PgConnection, PgPool};

pub(crate) struct Table {
    pub(crate) id: TableId,
    pub(crate) round: i32,
    pub(crate) number: i32,
    /// The pairs' numbers, or `None` for robots.
    pub(crate) pairs: BySide<Option<i32>>,
    pub(crate) is_closed: bool,
    pub(crate) board: Option<i32>,
    pub(crate) is_finished: bool,
    pub(crate) is_ready: bool,
    pub(crate) awaited: Option<String>,
    pub(crate) waited: f64,
    /// How long it has waited for each side.
    pub(crate) seconds: BySide<f64>,
    pub(crate) away: Vec<PlayerId>,
}

/// Those of some rounds, in order. With a number, only that table of each.
pub(crate) async fn of(
    db: &mut PgConnection,
    tournament: TournamentId,
    rounds: [i32; 2],
    number: Option<i32>,
) -> Result<Vec<Table>> {
    let query = sqlx::query!(
        r#"SELECT table_id, round, number, ns, ew, closed, board, finished, ready, awaited, waited,
               seconds_ns, seconds_ew, away "away: Vec<PlayerId>"
           FROM tournaments.tables
           WHERE tournament_id = $1 AND round BETWEEN $2 AND $3 AND ($4::int IS NULL OR number = $4)
           ORDER BY round, number"#,
        tournament.0,
        rounds[0],
        rounds[1],
        number,
    )
    .map(|row| Table {
        id: TableId(row.table_id),
        round: row.round,
        number: row.number,
        pairs: BySide([row.ns, row.ew]),
        is_closed: row.closed,
        board: row.board,
        is_finished: row.finished,
        is_ready: row.ready,
        awaited: row.awaited,
        waited: row.waited,
        seconds: BySide([row.seconds_ns, row.seconds_ew]),
        away: row.away,
    });
    Ok(query.fetch_all(db).await?)
}

/// Makes tables at the house for these pairs, numbered after `last`, and returns their ids in order.
pub(crate) async fn insert(
    tx: &mut PgConnection,
    (tournament, round): (TournamentId, i32),
    last: i32,
    pairs: &[BySide<Option<i32>>],
) -> Result<Vec<TableId>> {
    let (ns, ew): (Vec<_>, Vec<_>) = pairs.iter().map(|&BySide([ns, ew])| (ns, ew)).unzip();
    let query = sqlx::query_scalar!(
        r#"WITH made AS (
               INSERT INTO tournaments.tables (tournament_id, round, number, table_id, ns, ew)
               SELECT $1, $2, $3::int + place, id, ns, ew FROM ROWS FROM (
                   house.make_tournament_tables(cardinality($4::int[])), unnest($4), unnest($5::int[])
               ) WITH ORDINALITY AS given (id, ns, ew, place)
               RETURNING number, table_id
           )
           SELECT table_id "id!: TableId" FROM made ORDER BY number"#,
        tournament.0,
        round,
        last,
        &ns as &[Option<i32>],
        &ew as &[Option<i32>],
    );
    Ok(query.fetch_all(tx).await?)
}

pub(crate) async fn delete(tx: &mut PgConnection, table: TableId) -> Result<()> {
    let query = sqlx::query!("DELETE FROM tournaments.tables WHERE table_id = $1", table.0);
    Ok(query.execute(tx).await.map(drop)?)
}

/// Notes the tables that have finished as closed, and returns those that were not. One that the house
/// is reporting on is left for the next time, so that the two cannot deadlock.
pub(crate) async fn close_finished(
    tx: &mut PgConnection,
    tournament: TournamentId,
) -> Result<Vec<TableId>> {
    let query = sqlx::query_scalar!(
        r#"UPDATE tournaments.tables SET closed = true WHERE table_id IN (
               SELECT table_id FROM tournaments.tables WHERE tournament_id = $1 AND finished AND NOT closed
               FOR NO KEY UPDATE SKIP LOCKED
           )
           RETURNING table_id "id: TableId""#,
        tournament.0,
    );
    Ok(query.fetch_all(tx).await?)
}

/// Leaves orders for the house, to be carried out in turn after a delay.
pub(crate) async fn order(
    tx: &mut PgConnection,
    tournament: TournamentId,
    orders: Vec<(TableId, Order)>,
    delay: Duration,
) -> Result<()> {
    let encoded = |(id, order)| (id, TableOrder { order: Some(order) }.encode_to_vec());
    let (tables, bodies): (Vec<TableId>, Vec<Vec<u8>>) = orders.into_iter().map(encoded).unzip();
    let query = sqlx::query!(
        "INSERT INTO tournaments.orders (tournament_id, table_id, body, due_at)
         SELECT $1, table_id, body, CASE $4::float8 WHEN 0 THEN '-infinity' ELSE now() + make_interval(secs => $4) END
         FROM unnest($2::bigint[], $3::bytea[]) WITH ORDINALITY AS given (table_id, body, place)
         ORDER BY place",
        tournament.0,
        &tables as &[TableId],
        &bodies,
        delay.as_secs_f64(),
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// Whether the house has yet to do something that is due, at one table or at any.
pub(crate) async fn has_orders(
    db: &mut PgConnection,
    tournament: TournamentId,
    table: Option<TableId>,
) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT EXISTS (
               SELECT FROM tournaments.orders
               WHERE tournament_id = $1 AND due_at <= now() AND ($2::bigint IS NULL OR table_id = $2)
           ) "has!""#,
        tournament.0,
        table as Option<TableId>,
    );
    Ok(query.fetch_one(db).await?)
}

pub(crate) async fn put_plan(
    tx: &mut PgConnection,
    tournament: TournamentId,
    rounds: &[Vec<i32>],
) -> Result<()> {
    let rows = (1..)
        .zip(rounds)
        .map(|(round, entries): (i32, _)| json!({"round": round, "entries": entries}));
    let query = sqlx::query!(
        "INSERT INTO tournaments.plans (tournament_id, round, entries)
         SELECT $1, * FROM json_to_recordset($2::text::json) AS given (round int, entries int[])",
        tournament.0,
        Value::from_iter(rows).to_string(),
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn plan(
    tx: &mut PgConnection,
    tournament: TournamentId,
    round: i32,
) -> Result<Vec<i32>> {
    let query = sqlx::query_scalar!(
        "SELECT entries FROM tournaments.plans WHERE tournament_id = $1 AND round = $2",
        tournament.0,
        round,
    );
    Ok(query.fetch_one(tx).await?)
}

/// An entry that had no table in a round.
pub(crate) struct SitOut {
    pub(crate) round: i32,
    pub(crate) entry: i32,
    pub(crate) withdrawn: bool,
}

pub(crate) async fn sit_outs(
    db: &mut PgConnection,
    tournament: TournamentId,
    last_round: i32,
) -> Result<Vec<SitOut>> {
    let query = sqlx::query_as!(
        SitOut,
        "SELECT round, entry, withdrawn FROM tournaments.sit_outs
         WHERE tournament_id = $1 AND round <= $2 ORDER BY round, entry",
        tournament.0,
        last_round,
    );
    Ok(query.fetch_all(db).await?)
}

/// Notes those who sit a round out, and those who have withdrawn from it.
pub(crate) async fn put_sit_outs(
    tx: &mut PgConnection,
    tournament: TournamentId,
    round: i32,
    entries: &[i32],
) -> Result<()> {
    let query = sqlx::query!(
        "INSERT INTO tournaments.sit_outs (tournament_id, round, entry, withdrawn)
         SELECT $1, $2, number, withdrawn FROM tournaments.entries
         WHERE tournament_id = $1 AND (withdrawn OR number = ANY ($3))",
        tournament.0,
        round,
        entries,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// Where a player of a running tournament is.
#[derive(Clone, PartialEq)]
pub(crate) struct Seat {
    pub(crate) tournament: TournamentId,
    pub(crate) is_solo: bool,
    pub(crate) round: i32,
    pub(crate) player: PlayerId,
    /// Once the house has opened it.
    pub(crate) table: Option<TableId>,
    pub(crate) seat: Option<String>,
    pub(crate) number: Option<i32>,
    pub(crate) is_finished: Option<bool>,
    pub(crate) is_there: bool,
}

pub(crate) async fn seat(
    db: impl sqlx::PgExecutor<'_>,
    tournament: TournamentId,
    player: PlayerId,
) -> Result<Option<Seat>> {
    let query = sqlx::query_as!(
        Seat,
        r#"SELECT tournament_id "tournament!: TournamentId", is_solo "is_solo!", round "round!",
               player_id "player!: PlayerId", table_id "table: TableId", seat, number,
               finished is_finished, is_there "is_there!"
           FROM tournaments.seats WHERE tournament_id = $1 AND player_id = $2"#,
        tournament.0,
        player.0,
    );
    Ok(query.fetch_optional(db).await?)
}

/// Everyone who is playing in a tournament for pairs or teams.
///
/// It is planned afresh each time, for which it needs a parameter. A plan that was kept from when nobody was
/// playing takes a second once thousands are.
pub(crate) async fn seats(db: &PgPool) -> Result<Vec<Seat>> {
    let mut tx =
        db.begin_with("BEGIN READ ONLY; SET LOCAL plan_cache_mode = force_custom_plan").await?;
    let query = sqlx::query_as!(
        Seat,
        r#"SELECT tournament_id "tournament!: TournamentId", is_solo "is_solo!", round "round!",
               player_id "player!: PlayerId", table_id "table: TableId", seat, number,
               NULL::boolean is_finished, is_there "is_there!"
           FROM tournaments.seats WHERE is_solo = $1"#,
        false,
    );
    let seats = query.fetch_all(&mut *tx).await?;
    tx.commit().await?;
    Ok(seats)
}
