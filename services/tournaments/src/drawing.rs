//! Drawing a round, and seating it.

use std::collections::HashSet;

use gps_bridge::{BySide, Side};
use gps_platform::Result;
use gps_tournament::{Round, swiss_round};
use sqlx::PgConnection;

use crate::field::{Field, entry_of};
use crate::store::{self, entries};
use crate::tournament::{Stage, Tournament};
use crate::{scoring, tables};

/// Who meets whom, by their entries' numbers.
#[derive(Debug, Default, PartialEq)]
struct Draw {
    meetings: Vec<[usize; 2]>,
    sitting_out: Vec<usize>,
}

impl From<Round> for Draw {
    fn from(round: Round) -> Self {
        Self { sitting_out: Vec::from_iter(round.sits_out), meetings: round.tables }
    }
}

/// Opens the next round's tables, and starts its clock.
pub(crate) async fn next_round(tx: &mut PgConnection, tournament: &mut Tournament) -> Result<()> {
    let field = Field::of(entries::of(tx, tournament.id, None).await?);
    let Draw { meetings, mut sitting_out } = draw(tx, tournament, &field).await?;
    let mut pairs = Vec::new();
    for [home, away] in meetings.into_iter().map(|both| both.map(|entry| entry as i32)) {
        let seated = match tournament.is_for_teams() {
            true => vec![[2 * home - 1, 2 * away - 1], [2 * away, 2 * home]],
            false => vec![[home, away]],
        };
        pairs.extend(seated.into_iter().map(|table| BySide(table.map(Some))));
    }
    for pair in sitting_out.extract_if(.., |_| tournament.robots_fill) {
        let mut table = BySide([None; 2]);
        table[field.entry(pair as i32)?.direction.unwrap_or(Side::NorthSouth)] = Some(pair as i32);
        pairs.push(table);
    }

    (tournament.round, tournament.stage) = (tournament.round + 1, Stage::Playing);
    tournament.clock.set_left(tournament.round_length());
    tournament.clock.told = tournament.ends_at();
    let sitting_out = Vec::from_iter(sitting_out.iter().map(|&entry| entry as i32));
    store::tables::put_sit_outs(tx, tournament.id, tournament.round, &sitting_out).await?;
    tables::open_round(tx, tournament, &field, &pairs).await
}

async fn draw(tx: &mut PgConnection, tournament: &Tournament, field: &Field) -> Result<Draw> {
    let playing = field.0.iter().filter(|entry| !entry.is_withdrawn);
    let playing =
        Vec::from_iter(playing.filter_map(|entry| Some((entry.number? as usize, entry.direction))));
    let played = history(tx, tournament).await?;
    let rounds_after = (tournament.rounds - tournament.round - 1) as usize;
    let numbers = playing.iter().map(|&(entry, _)| entry);
    if tournament.is_swiss() {
        // A late entry has no score yet, and starts at the foot.
        let ranked = scoring::load(tx, tournament, field).await?.order();
        let mut waiting = HashSet::<usize>::from_iter(numbers.clone());
        let standing =
            Vec::from_iter(ranked.into_iter().chain(numbers).filter(|entry| waiting.remove(entry)));
        return Ok(swiss_round(&standing, &played, rounds_after).into());
    }
    let planned = store::tables::plan(tx, tournament.id, tournament.round + 1).await?;
    let planned = Vec::from_iter(planned.into_iter().map(|entry| entry as usize));
    Ok(follow(&planned, &playing, &played, rounds_after))
}

/// The rounds so far. A pair that met robots counts as having sat out.
async fn history(tx: &mut PgConnection, tournament: &Tournament) -> Result<Vec<Round>> {
    let mut rounds = vec![Round::default(); tournament.round as usize];
    for table in store::tables::of(tx, tournament.id, [1, tournament.round], None).await? {
        let round = &mut rounds[table.round as usize - 1];
        match table.pairs.0.map(|pair| Some(entry_of(tournament, pair?) as usize)) {
            _ if tournament.is_for_teams() && table.number % 2 == 0 => {}
            [Some(ns), Some(ew)] => round.tables.push([ns, ew]),
            [ns, ew] => round.sits_out = ns.or(ew),
        }
    }
    for sit_out in store::tables::sit_outs(tx, tournament.id, tournament.round).await? {
        if !sit_out.withdrawn {
            rounds[sit_out.round as usize - 1].sits_out = Some(sit_out.entry as usize);
        }
    }
    Ok(rounds)
}

/// A round of a movement. If entries have come or gone, it keeps as much of the plan as it can.
fn follow(
    planned: &[usize],
    playing: &[(usize, Option<Side>)],
    played: &[Round],
    rounds_after: usize,
) -> Draw {
    let met = played
        .iter()
        .flat_map(|round| &round.tables)
        .flat_map(|&[one, other]| [[one, other], [other, one]]);
    let met = HashSet::<[usize; 2]>::from_iter(met);
    let mut free = HashSet::<usize>::from_iter(playing.iter().map(|&(entry, _)| entry));
    let is_as_planned =
        free.len() == planned.len() && planned.iter().all(|entry| free.contains(entry));
    let mut meetings = Vec::from_iter(planned.as_chunks::<2>().0.iter().copied());
    meetings.retain(|both| both.iter().all(|entry| free.contains(entry)) && !met.contains(both));
    meetings.iter().flatten().for_each(|entry| _ = free.remove(entry));
    let mut rest =
        Vec::from_iter(playing.iter().copied().filter(|(entry, _)| free.contains(entry)));
    let numbers = |entries: &[(usize, _)]| Vec::from_iter(entries.iter().map(|&(entry, _)| entry));

    let has_one_winner = playing.iter().all(|(_, direction)| direction.is_none());
    if has_one_winner && !(is_as_planned && rest.len() < 2) {
        let order = [numbers(&rest), meetings.concat()].concat();
        return swiss_round(&order, played, rounds_after).into();
    }
    for (ns, _) in rest.clone().into_iter().filter(|&(_, side)| side == Some(Side::NorthSouth)) {
        let is_free =
            |&&(ew, side): &&(usize, _)| side == Some(Side::EastWest) && !met.contains(&[ns, ew]);
        if let Some(&(ew, _)) = rest.iter().find(is_free) {
            meetings.push([ns, ew]);
            rest.retain(|&(entry, _)| entry != ns && entry != ew);
        }
    }
    Draw { meetings, sitting_out: numbers(&rest) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_winner(entries: &[usize]) -> Vec<(usize, Option<Side>)> {
        entries.iter().map(|&entry| (entry, None)).collect()
    }

    #[test]
    fn a_field_that_has_not_changed_follows_the_plan() {
        let draw = follow(&[4, 2, 1, 5, 3], &one_winner(&[1, 2, 3, 4, 5]), &[], 2);
        assert_eq!(draw, Draw { meetings: vec![[4, 2], [1, 5]], sitting_out: vec![3] });
    }

    #[test]
    fn a_late_pair_meets_the_one_that_would_sit_out() {
        let draw = follow(&[4, 2, 1, 5, 3], &one_winner(&[1, 2, 3, 4, 5, 6]), &[], 0);
        assert_eq!(draw, Draw { meetings: vec![[3, 6], [4, 2], [1, 5]], sitting_out: vec![] });
    }

    #[test]
    fn with_two_winners_those_who_lose_their_opponents_meet_only_the_other_line() {
        let [ns, ew] = Side::ALL.map(Some);
        let playing = [(1, ns), (2, ns), (5, ew), (6, ew)];
        let draw = follow(&[1, 4, 2, 5, 3, 6], &playing, &[], 1);
        assert_eq!(draw, Draw { meetings: vec![[2, 5], [1, 6]], sitting_out: vec![] });
        let draw = follow(&[1, 4, 2, 5, 3, 6], &playing, &[Round::new(vec![[1, 6]], None)], 1);
        assert_eq!(draw, Draw { meetings: vec![[2, 5]], sitting_out: vec![1, 6] });
    }
}
