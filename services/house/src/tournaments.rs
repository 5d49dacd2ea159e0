//! The tables that tournaments run: carrying out their orders, and reporting how they go.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use gps_bridge::{Side, join_list};
use gps_ids::{PlayerId, TableId};
use gps_platform::{Error, Result, Topic};
use gps_proto::inner::TableOrder;
use gps_proto::limits;
use gps_table::bridge;
use gps_table_host::{Change, Delay, Finished, Input, RunningTable};
use prost::Message;
use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};
use tokio::task::JoinSet;

use crate::shards::SHARDS;
use crate::store;
use crate::store::events::{self, Append};
use crate::tables::Tables;

/// Events of a tournament's table, and what must commit with them.
pub(crate) struct Report {
    append: Append,
    facts: Value,
}

impl Report {
    /// `None` if the change is of no interest to the tournament or the directory, as most moves are.
    pub(crate) fn of(table: TableId, term: i64, change: &Change) -> Option<Self> {
        let Change { before, after, finished, .. } = change;
        let progress = after.game.progress?;
        let is_relisted = store::Listing::of(after) != store::Listing::of(before);
        if !is_relisted && before.game.progress == Some(progress) {
            return None;
        }
        let people = after.room.people.iter().filter(|_| !after.closed);
        let (players, seats): (Vec<_>, Vec<_>) =
            people.map(|person| (person.id.0, person.seat.map(|seat| seat.to_string()))).unzip();
        let result = finished.iter().find_map(|finished| {
            let Finished::TournamentBoard(board) = finished else { return None };
            let absent = Side::ALL.iter().filter(|&&side| board.absent[side]);
            let alerts = board.alerts.iter().map(|(call, text)| format!("{call} {text}"));
            Some(json!({
                "board": board.number,
                "players": board.players.0.map(|player| Some(player?.0)),
                "at_fault": Vec::from_iter(absent.map(Side::to_string)),
                "finished": board.outcome.is_some(),
                "tricks": board.outcome.and_then(|outcome| Some(outcome.tricks()?.count())),
                "calls": join_list(&board.calls),
                "cards": join_list(&board.cards),
                "alerts": Vec::from_iter(alerts),
            }))
        });
        let facts = json!({
            "id": table.0, "relisted": is_relisted, "closed": after.closed, "players": players,
            "seats": seats, "board": progress.board, "finished": progress.is_finished,
            "ready": progress.is_ready, "result": result,
        });
        Some(Self { append: Append::of(table, term, change), facts })
    }
}

/// For each report, whether it was stored. At a change of round every table has one.
pub(crate) async fn store_reports(db: &mut PgConnection, reports: &[Report]) -> Result<Vec<bool>> {
    let mut tx = db.begin().await?;
    let appends = Vec::from_iter(reports.iter().map(|report| report.append.clone()));
    let stored = events::append(&mut tx, &appends).await?;
    let kept = reports.iter().zip(&stored).filter(|(_, is_stored)| **is_stored);
    let facts = Value::from_iter(kept.map(|(report, _)| report.facts.clone()));
    sqlx::query!("SELECT house.report_to_tournaments($1::text::jsonb)", facts.to_string())
        .execute(&mut *tx)
        .await?;
    tx.commit().await?;
    Ok(stored)
}

/// Carries out the orders that are due at this process's tables, each table's in turn.
/// An order is deleted once it has been,
/// and the table passes over one that comes again.
pub(crate) async fn obey(tables: Arc<Tables>) -> Result<()> {
    let db = &tables.platform.db;
    let due = sqlx::query!(
        r#"SELECT id "id!", table_id "table!: TableId", body "body!" FROM tournaments.due_orders
           WHERE (table_id % $1)::int = ANY ($2) ORDER BY id LIMIT 4000"#,
        SHARDS as i64,
        &tables.leases.numbers(),
    );
    let mut by_table = HashMap::<TableId, Vec<(i64, Vec<u8>)>>::new();
    for order in due.fetch_all(db).await? {
        by_table.entry(order.table).or_default().push((order.id, order.body));
    }
    let mut queues = Vec::from_iter(by_table);
    queues.sort_unstable_by_key(|(_, orders)| orders[0].0);
    let mut work = JoinSet::from_iter(queues.into_iter().map(|(id, orders)| {
        let tables = tables.clone();
        async move {
            let numbers = Vec::from_iter(orders.iter().map(|(number, _)| *number));
            let table = match tables.get(id).await {
                Err(Error::NotFound(_)) => return Ok(numbers),
                table => table?,
            };
            for (number, body) in &orders {
                let sent = TableOrder::decode(&body[..]).map_err(Error::internal)?.order;
                let order = sent.ok_or_else(|| Error::internal("a newer release gave an order"))?;
                table.obey(&id.to_string(), *number, &order).await?;
            }
            Ok(numbers)
        }
    }));
    let (mut done, mut outcome) = (Vec::new(), Ok(()));
    while let Some(obeyed) = work.join_next().await {
        match obeyed.unwrap_or_else(|cause| Err(Error::internal(cause))) {
            Ok(numbers) => done.extend(numbers),
            Err(cause) => outcome = Err(cause),
        }
    }
    if done.is_empty() {
        return outcome;
    }
    sqlx::query!("SELECT tournaments.drop_orders($1)", &done).execute(db).await?;
    tables.platform.feed.announce(Topic::Tournaments);
    outcome
}

/// Sends away whoever has not come, so that a robot stands in. While play is paused nobody loses their
/// seat, so their silence is cut short.
pub(crate) async fn mind_absences(
    running: &RunningTable,
    silences: &mut HashMap<PlayerId, Duration>,
) -> Result<()> {
    let terms = |table: &bridge::Table| table.game.tournament.as_ref().map(|own| own.is_paused);
    let Some(is_paused) = running.inspect_game(terms).flatten() else { return Ok(()) };
    for (&id, silence) in silences.iter_mut().filter(|(_, own)| **own >= limits::NO_SHOW) {
        if is_paused {
            *silence = limits::NO_SHOW;
        } else if running.inspect_game(|table: &bridge::Table| table.has_yet_to_play(id))
            == Some(true)
        {
            running.input(Input::Remove(id, "has not come".to_owned())).await?;
        }
    }
    Ok(())
}

/// Tells tournaments that tables are being run, and whom this process's wait for.
pub(crate) async fn note_delays(tables: Arc<Tables>) -> Result<()> {
    if tables.leases.held_since().is_none() {
        return Ok(());
    }
    let delays = tables.loaded().into_iter().filter_map(|(id, table)| Some((id, table.delay()?)));
    let rows = delays.map(|(id, Delay { awaited, moves, away })| {
        let (awaited, away) = (awaited.map(|seat| seat.to_string()), away.iter().map(|id| id.0));
        json!({"id": id.0, "awaited": awaited, "moves": moves, "away": Vec::from_iter(away)})
    });
    let rows = Value::from_iter(rows).to_string();
    sqlx::query!("SELECT tournaments.tick($1::text::jsonb)", rows)
        .execute(&tables.platform.db)
        .await?;
    Ok(())
}
