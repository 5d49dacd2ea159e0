//! An event's entries and teams in order, and its matches.

use gps_bridge::{BySide, Method, Points, Side};
use gps_bridge_files::{Event, Kind, MatchBoard, Tally, TeamTally};
use gps_duplicate::event_boards;
use gps_ids::{EventId, PlayerId, ResultId};
use gps_platform::{Error, Result, database};
use gps_proto::limits;
use gps_proto::v1::{self, EventResults, PairMember, RankedPair, RankedTeam, TeamMatch};
use sqlx::PgPool;

use crate::entries;
use crate::loading::{self, Loaded, View};
use crate::store::{self, events};

/// An event's ranking and travellers, as they stand after rulings and merges.
pub(crate) async fn of_event(
    db: &PgPool,
    id: EventId,
    viewer: Option<PlayerId>,
) -> Result<EventResults> {
    // A correction that commits meanwhile must not give entries of one file and results of another.
    let mut snapshot = database::snapshot(db).await?;
    let heading = events::heading(&mut snapshot, id).await?;
    let loaded =
        loading::load(&mut snapshot, &heading, View::Shown(viewer), limits::EVENT_LINES).await?;
    let boards = event_boards::travellers(&mut snapshot, id, viewer).await?;
    let note = store::played::provisional_note(&mut snapshot, id).await?;
    snapshot.commit().await?;
    let ranked = tokio::task::spawn_blocking(move || rank(&loaded, heading.method));
    let mut ranked = ranked.await.map_err(Error::internal)?;
    ranked.notes.splice(..0, note);
    Ok(EventResults { event: Some(heading.event), boards, ..ranked })
}

/// The rankings that a file would have, before its people are guests and its results have ids.
pub fn preview(event: &Event, method: Method) -> (Vec<RankedPair>, Vec<RankedTeam>) {
    let pairs = pairs(event, &event.tally(method), &[]).map(|(_, ranked)| ranked).collect();
    (pairs, teams(event, &event.team_tally(), &[]))
}

fn rank(loaded: &Loaded, method: Method) -> EventResults {
    let Loaded { event, members, numbers, results, .. } = loaded;
    let (tally, team_tally) = (event.tally(method), event.team_tally());
    let mut played = results_by_pair(event, results);
    let ranking = pairs(event, &tally, members).map(|(pair, ranked)| {
        let BySide([results_ns, results_ew]) = std::mem::take(&mut played[pair]);
        RankedPair { number: numbers[pair], results_ns, results_ew, ..ranked }
    });
    EventResults {
        ranking: ranking.collect(),
        teams: teams(event, &team_tally, members),
        matches: matches(event, &team_tally, results),
        notes: [team_tally.notes, event.differences(method, &tally)].concat(),
        ..EventResults::default()
    }
}

/// The ids of the results that each pair, or each player of an individual, had on each side.
fn results_by_pair(event: &Event, ids: &[Vec<ResultId>]) -> Vec<BySide<Vec<String>>> {
    let mut own_entry = vec![None; event.people.len()];
    for (place, pair) in event.pairs.iter().enumerate() {
        pair.members.iter().for_each(|&member| own_entry[member] = Some(place));
    }
    let mut played = vec![BySide::<Vec<String>>::default(); event.pairs.len()];
    for (line, id) in crate::upload::lines(event).zip(ids.iter().flatten()) {
        for side in Side::ALL {
            let pairs = match event.kind {
                Kind::Individual => side.seats().map(|seat| own_entry[line.players[seat]?]),
                _ => [line.pairs[side], None],
            };
            pairs.into_iter().flatten().for_each(|pair| played[pair][side].push(id.to_string()));
        }
    }
    played
}

/// Each with its place in the event's list of pairs.
fn pairs<'a>(
    event: &'a Event,
    tally: &'a Tally,
    shown: &'a [PairMember],
) -> impl Iterator<Item = (usize, RankedPair)> {
    let is_recap = event.field() == 0;
    tally.ranking.iter().map(move |standing| {
        let pair = &event.pairs[standing.pair];
        let ranked = RankedPair {
            rank: standing.rank as i32,
            number: entries::number(standing.pair),
            id: pair.id.clone(),
            direction: pair.direction.map(|side| side.to_string()),
            members: members(event, &pair.members, shown),
            average: standing.total.mean(),
            boards: standing.total.boards,
            master_points: pair.published.master_points.clone(),
            team: pair.team.map(|team| event.teams[team].id.clone()),
            rank_only: is_recap && pair.published.figure.is_none(),
            ..RankedPair::default()
        };
        (standing.pair, ranked)
    })
}

fn teams(event: &Event, tally: &TeamTally, shown: &[PairMember]) -> Vec<RankedTeam> {
    let ranking = tally.ranking.iter().map(|standing| {
        let team = &event.teams[standing.team];
        RankedTeam {
            rank: standing.rank as i32,
            id: team.id.clone(),
            name: team.name.clone(),
            members: members(event, &team.members, shown),
            total: standing.total.map(Points::to_f64),
            master_points: team.published.master_points.clone(),
        }
    });
    ranking.collect()
}

fn members(event: &Event, people: &[usize], shown: &[PairMember]) -> Vec<PairMember> {
    let member = |&place: &usize| match shown.get(place) {
        Some(member) => member.clone(),
        None => PairMember { name: event.people[place].name.clone(), ..PairMember::default() },
    };
    people.iter().map(member).collect()
}

fn matches(event: &Event, tally: &TeamTally, ids: &[Vec<ResultId>]) -> Vec<TeamMatch> {
    let figures = |both: Option<[Points; 2]>| [0, 1].map(|team| Some(both?[team].to_f64()));
    let board = |board: &MatchBoard| {
        let [open, closed] =
            board.lines.map(|at| at.map(|(board, line)| ids[board][line].to_string()));
        let [imps_home, imps_away] = figures(board.imps);
        v1::MatchBoard { number: board.number as i32, open, closed, imps_home, imps_away }
    };
    let matches =
        (1..).zip(event.matches.iter().zip(&tally.matches)).map(|(number, (one, card))| {
            let [home, away] = one.teams.map(|team| event.teams[team].id.clone());
            let ([imps_home, imps_away], [vp_home, vp_away]) =
                (figures(card.imps), figures(card.victory_points));
            let [carry_over_home, carry_over_away] = one.carry_over.map(Points::to_f64);
            TeamMatch {
                number,
                round: one.round.map(|round| round as i32),
                home,
                away,
                boards: card.boards.map(|boards| boards as i32),
                imps_home,
                imps_away,
                vp_home,
                vp_away,
                carry_over_home,
                carry_over_away,
                card: card.card.iter().map(board).collect(),
            }
        });
    matches.collect()
}
