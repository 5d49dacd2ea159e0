//! Starting a tournament. What stands in its way is a refusal to a director, and at its appointed time
//! is put right where that can be done.

use gps_bridge::{Deal, Seat, Side, Vulnerability};
use gps_platform::{Error, Result};
use gps_proto::limits;
use gps_proto::v1::tournament::{Format, Movement as Choice, State};
use gps_tournament::{Movement, MovementKind};
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use rand::seq::SliceRandom;
use sqlx::PgConnection;
use time::Duration;

use crate::field::Entry;
use crate::store::{self, entries, results, tournaments};
use crate::tournament::Tournament;
use crate::{drawing, recurring, solo, steps};

/// A game that the service was down for is started this late at most.
const LATEST_START: Duration = Duration::minutes(30);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Starter {
    Director { fits_rounds: bool },
    Clock,
}

pub(crate) async fn start(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    by: Starter,
) -> Result<()> {
    tournament.require_not_ended()?;
    if tournament.state == State::Running {
        return Ok(());
    }
    recurring::make_next(tx, tournament).await?;
    match begin(tx, tournament, by).await {
        Err(Error::NotNow(cause)) if by == Starter::Clock => {
            steps::cancel(tx, tournament, &format!("It could not start: {cause}.")).await
        }
        outcome => outcome,
    }
}

async fn begin(tx: &mut PgConnection, tournament: &mut Tournament, by: Starter) -> Result<()> {
    let last_chance =
        tournament.deadline.or(tournament.starts_at.map(|start| start + LATEST_START));
    if last_chance.is_some_and(|last| last < tournament.now) {
        return Err(Error::NotNow(
            "its time had passed before the service could start it".to_owned(),
        ));
    }
    if tournament.is_solo() {
        if !tournament.waits && entries::count(tx, tournament.id).await?[0] == 0 {
            return Err(Error::NotNow("a solo game with no deadline needs an entry".to_owned()));
        }
        solo::begin(tournament);
        return Ok(());
    }
    let mut field = field(tx, tournament, by).await?;
    let kind = fit_rounds(tournament, field.len(), by)?;
    if tournament.is_swiss() {
        field.shuffle(&mut rand::rng());
        if tournament.is_seeded {
            field = seeded(tx, tournament, field).await?;
        }
    } else {
        plan(tx, tournament, kind, field.len()).await?;
    }
    let direction = |place| if place < field.len() / 2 { Side::NorthSouth } else { Side::EastWest };
    let numbered = field
        .iter()
        .enumerate()
        .map(|(place, entry)| (entry.id, tournament.two_winners.then(|| direction(place))));
    let numbered = Vec::from_iter(numbered);
    entries::number(tx, 0, &numbered).await?;
    deal(tx, tournament).await?;
    (tournament.state, tournament.starts_at) = (State::Running, Some(tournament.now));
    drawing::next_round(tx, tournament).await
}

/// The entries that will play. The others are deleted.
async fn field(
    tx: &mut PgConnection,
    tournament: &mut Tournament,
    by: Starter,
) -> Result<Vec<Entry>> {
    tournaments::lock_seating(tx).await?;
    let (mut field, mut dropped): (Vec<Entry>, Vec<Entry>) =
        entries::of(tx, tournament.id, None).await?.into_iter().partition(Entry::stands);
    let players =
        Vec::from_iter(field.iter().flat_map(|entry| &entry.members).map(|one| one.account.id));
    let busy = entries::busy(tx, tournament.id, &players, [tournament.now; 2], false).await?;
    if let Some(member) =
        busy.first().and_then(|&id| field.iter().find_map(|entry| entry.member(id)))
    {
        if by != Starter::Clock {
            let cause = "is playing in another tournament; wait for its end, or withdraw the entry";
            return Err(Error::NotNow(format!("{} {cause}", member.account.name)));
        }
        tournament.note =
            "Entries with someone who was playing in another tournament were left out. ".to_owned();
        dropped.extend(
            field.extract_if(.., |entry| busy.iter().any(|&id| entry.member(id).is_some())),
        );
    }
    if field.len() < 2 {
        let waiting = dropped.iter().filter(|entry| !entry.stands()).count();
        let besides = if waiting == 0 {
            String::new()
        } else {
            format!(", besides {waiting} not yet accepted")
        };
        return Err(Error::NotNow(format!(
            "it needs at least 2 entries, and has {}{besides}",
            field.len()
        )));
    }
    entries::delete(tx, &Vec::from_iter(dropped.iter().map(|entry| entry.id))).await?;
    Ok(field)
}

/// The field in the order of the first round's meetings: the best by rating and the best of the lower
/// half, and so on down. If it is odd, the lowest is last.
async fn seeded(
    tx: &mut PgConnection,
    tournament: &Tournament,
    mut field: Vec<Entry>,
) -> Result<Vec<Entry>> {
    let ratings = entries::ratings(tx, tournament).await?;
    field.sort_by(|a, b| ratings[&b.id].total_cmp(&ratings[&a.id]));
    let half = field.len() / 2;
    let mut lower = field.split_off(half).into_iter();
    let meetings = field.into_iter().zip(&mut lower).flat_map(<[Entry; 2]>::from);
    let mut order = Vec::from_iter(meetings);
    order.extend(lower);
    Ok(order)
}

/// Chooses the movement. Too many rounds for the field become fewer and longer, unless that is refused.
fn fit_rounds(tournament: &mut Tournament, entries: usize, by: Starter) -> Result<MovementKind> {
    let kind = match tournament.movement {
        Choice::Mitchell => MovementKind::Mitchell,
        Choice::Unspecified if tournament.format == Format::Pairs => {
            MovementKind::suiting(entries, tournament.rounds as usize)
        }
        _ => MovementKind::Howell,
    };
    if tournament.format == Format::Pairs {
        tournament.movement =
            if kind == MovementKind::Howell { Choice::Howell } else { Choice::Mitchell };
    }
    let (asked, most) = (tournament.rounds, kind.most_rounds(entries) as i32);
    if asked > most {
        let cause = format!(
            "{entries} entries can play no more than {most} of the {asked} rounds before two meet again"
        );
        if by == (Starter::Director { fits_rounds: false }) {
            return Err(Error::NotNow(format!(
                "{cause}; start it with fewer and longer rounds (--fit-rounds)"
            )));
        }
        let boards = (tournament.boards() / most).min(limits::BOARDS_A_ROUND);
        (tournament.rounds, tournament.boards_per_round) = (most, boards);
        tournament.note += &format!("{cause}, so each round has {boards} boards.");
    }
    Ok(kind)
}

async fn plan(
    tx: &mut PgConnection,
    tournament: &Tournament,
    kind: MovementKind,
    entries: usize,
) -> Result<()> {
    let plain =
        Movement::new(kind, entries, tournament.rounds as usize).map_err(Error::internal)?;
    let movement = match tournament.two_winners || tournament.is_for_teams() {
        true => plain,
        false => tokio::task::spawn_blocking(|| plain.balanced()).await.map_err(Error::internal)?,
    };
    let rounds = movement.rounds().iter().map(|round| {
        let places = round.tables.iter().flatten().chain(&round.sits_out);
        Vec::from_iter(places.map(|&place| place as i32 + 1))
    });
    let rounds = Vec::from_iter(rounds);
    store::tables::put_plan(tx, tournament.id, &rounds).await
}

/// Deals all of a tournament's boards, unless it has them.
pub(crate) async fn deal(tx: &mut PgConnection, tournament: &Tournament) -> Result<()> {
    if !results::boards(tx, tournament.id, 1..=1).await?.is_empty() {
        return Ok(());
    }
    let boards = Vec::from_iter((1..=tournament.boards().unsigned_abs()).map(|number| {
        let deal = Deal::shuffled(|pack| pack.shuffle(&mut UnwrapErr(SysRng)));
        (Seat::dealer_of(number), Vulnerability::of_board(number), deal)
    }));
    results::put_boards(tx, tournament.id, &boards).await
}
