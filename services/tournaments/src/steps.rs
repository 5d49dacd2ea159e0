//! The steps that a tournament takes by itself. Each is one transaction under the tournament's lock,
//! and is decided from what is stored, so whichever process finds it due takes it, and only once.

use futures_util::stream::{self, StreamExt};
use gps_ids::TournamentId;
use gps_platform::{Platform, Result, Topic};
use gps_proto::inner::table_order::Order;
use gps_proto::limits;
use gps_proto::v1::tournament::State;
use sqlx::PgConnection;
use time::Duration;

use crate::starting::{self, Starter};
use crate::store::tables::Table;
use crate::store::{self, entries, tournaments};
use crate::tournament::{Stage, Tournament};
use crate::{directing, drawing, scoring, settling, solo, tables};

/// Tournaments that take a step at once.
const TOGETHER: usize = 4;
/// Tables are told again of a round's end once an outage has put it off by this much.
const DRIFT: Duration = Duration::seconds(3);

/// A round's tables close this long after the next round's open. Closing is as much work as opening, and
/// nobody waits for it.
const CLOSING: std::time::Duration = std::time::Duration::from_secs(2);

/// Play then goes on, in case the director has gone. `tournaments::due` has the same figure.
const LONGEST_PAUSE: Duration = Duration::hours(2);

pub(crate) async fn take_due(platform: Platform) -> Result<()> {
    let due = tournaments::due(&platform.db).await?;
    let steps = stream::iter(due).map(|id| take(platform.clone(), id)).buffer_unordered(TOGETHER);
    steps.collect::<Vec<()>>().await;
    Ok(())
}

/// One that fails must not hold up the others.
async fn take(platform: Platform, id: TournamentId) {
    if let Err(cause) = try_to_take(&platform, id).await {
        tracing::warn!(tournament = id.0, %cause, "a tournament's step failed, and will be tried again");
    }
}

async fn try_to_take(platform: &Platform, id: TournamentId) -> Result<()> {
    let mut tx = platform.db.begin().await?;
    let mut tournament = tournaments::hold(&mut tx, id).await?;
    let place =
        |own: &Tournament| (own.state, own.round, own.stage, own.clock.told, own.clock.is_paused());
    let before = place(&tournament);
    match tournament.state {
        State::Open if tournament.starts_at.is_some_and(|start| start <= tournament.now) => {
            starting::start(&mut tx, &mut tournament, Starter::Clock).await?;
        }
        State::Running if tournament.is_solo() => solo::step(&mut tx, &mut tournament).await?,
        State::Running => step_in_round(&mut tx, &mut tournament).await?,
        _ => {}
    }
    let has_moved_on = place(&tournament) != before;
    if has_moved_on {
        tournaments::save(&mut tx, &tournament).await?;
    }
    tx.commit().await?;
    if has_moved_on {
        announce(platform, &tournament);
    }
    Ok(())
}

/// Wakes the jobs that a change to a tournament concerns.
pub(crate) fn announce(Platform { feed, .. }: &Platform, tournament: &Tournament) {
    [Topic::Orders, Topic::Tournaments].into_iter().for_each(|topic| feed.announce(topic));
    if tournament.state == State::Finished {
        [Topic::Marks, Topic::Seasons].into_iter().for_each(|topic| feed.announce(topic));
    }
}

async fn step_in_round(tx: &mut PgConnection, tournament: &mut Tournament) -> Result<()> {
    let clock = &tournament.clock;
    if clock.paused_at.is_some_and(|since| clock.now - since > LONGEST_PAUSE) {
        return directing::pause(tx, tournament, false).await;
    }
    // This is asked first, since the tables' own reports are current only once it is false.
    let has_orders = store::tables::has_orders(tx, tournament.id, None).await?;
    let tables = tables::current(tx, tournament).await?;
    if tournament.stage != Stage::Scored {
        if has_orders || !tables.iter().all(|table| table.is_finished) {
            return mind_clock(tx, tournament, &tables, has_orders).await;
        }
        settling::complete_round(tx, tournament, &tables).await?;
        tournament.stage = Stage::Scored;
        tournament.clock.set_left(limits::PAUSE_AFTER_A_BOARD.try_into().unwrap_or_default());
    }
    let are_ready =
        tables.iter().all(|table| table.is_ready) || !tournament.clock.left().is_positive();
    if tournament.round == tournament.rounds {
        return finish(tx, tournament, &tables).await;
    } else if !are_ready || tournament.clock.is_paused() {
        return Ok(());
    }
    let field = entries::of(tx, tournament.id, None).await?;
    if field.iter().filter(|entry| !entry.is_withdrawn).count() < 2 {
        tournament.note = "It ended early, since too few entries were left.".to_owned();
        return finish(tx, tournament, &tables).await;
    }
    drawing::next_round(tx, tournament).await?;
    let close = Order::Close("the round is over".to_owned());
    store::tables::order(tx, tournament.id, tables::for_each(&tables, &[close]), CLOSING).await
}

async fn mind_clock(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    tables: &[Table],
    has_orders: bool,
) -> Result<()> {
    let left = tournament.clock.left();
    let has_drifted = tournament
        .ends_at()
        .zip(tournament.clock.told)
        .is_some_and(|(end, told)| end - told > DRIFT);
    let notice = |text: &str| Order::Notice(text.to_owned());
    let (stage, orders) = match tournament.stage {
        _ if tournament.clock.is_paused() => return Ok(()),
        Stage::Playing | Stage::LastBoards if !left.is_positive() => {
            (Stage::TimeUp, vec![Order::EndBoard(0), notice("Time is up for this round.")])
        }
        Stage::Playing if left < tournament.least_for_a_board() => (
            Stage::LastBoards,
            vec![notice("The round is nearly over, so no further board is dealt.")],
        ),
        _ if has_drifted && !has_orders => return tables::tell_clock(tx, tournament).await,
        _ => return Ok(()),
    };
    tournament.stage = stage;
    tables::tell_boards(tx, tournament, tables).await?;
    let playing = tables.iter().filter(|table| !table.is_finished || has_orders);
    let orders = tables::for_each(playing, &orders);
    tables::order(tx, tournament, orders).await
}

/// Publishes the event. The tables close once their players have had time to see the last board.
pub(crate) async fn finish(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    tables: &[Table],
) -> Result<()> {
    end(tournament, State::Finished);
    scoring::publish(tx, tournament).await?;
    for (by, detail) in store::results::rulings_to_log(tx, tournament.id).await? {
        tournament.log(tx, by, "adjust result", &[], &detail).await?;
    }
    let close = Order::Close("the tournament has finished".to_owned());
    let orders = tables::for_each(tables.iter().filter(|table| !table.is_closed), &[close]);
    store::tables::order(tx, tournament.id, orders, limits::PAUSE_AFTER_A_BOARD).await
}

/// Ends a tournament with no result.
pub(crate) async fn cancel(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    note: &str,
) -> Result<()> {
    end(tournament, State::Cancelled);
    note.clone_into(&mut tournament.note);
    let close = Order::Close("the tournament was cancelled".to_owned());
    let orders = tables::for_each(&tables::current(tx, tournament).await?, &[close]);
    tables::order(tx, tournament, orders).await
}

fn end(tournament: &mut Tournament, state: State) {
    (tournament.state, tournament.ended_at) = (state, Some(tournament.now));
    (tournament.clock.paused_at, tournament.announcement) = (None, String::new());
}
