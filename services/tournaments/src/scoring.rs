//! Making an event of a tournament's results. The code that ranks any event then ranks it.

use std::collections::HashMap;

use gps_bridge::{
    Award, BySeat, BySide, Method, Outcome, Points, Ruling, Score, Seat, Side, Tricks,
};
use gps_bridge_files::{
    Board, Event, Kind, Line, Match, MatchTable, Pair, Person, Record, Team, TeamScoring,
};
use gps_events::Played;
use gps_ids::{BoardId, PlayerId};
use gps_platform::{Error, Result};
use gps_proto::v1::tournament::Format;
use gps_proto::v1::{RankedPair, RankedTeam};
use sqlx::PgConnection;

use crate::faults::{self, Fault, awards};
use crate::field::{Field, Member, entry_of};
use crate::store::results::{self, TableResult};
use crate::store::tables::{SitOut, Table};
use crate::store::{self, entries, tournaments};
use crate::tournament::{Stage, Tournament};
use crate::{recurring, settling};

/// The victory points for a round that a team sits out.
const SIT_OUT: i32 = 12;
/// The robots who sit with a solo player, clockwise from North. South is the player's.
const SOLO_ROBOTS: [Option<u8>; 4] = [Some(1), Some(2), None, Some(3)];

/// The rounds that have been scored, as an event.
pub(crate) struct Sheet {
    event: Event,
    method: Method,
    /// The id of each of the event's people, and the place of each id.
    people: Vec<PlayerId>,
    places: HashMap<PlayerId, usize>,
    boards: Vec<BoardId>,
    /// What each team has for sitting out.
    sit_outs: Vec<Points>,
    /// On how many boards each person has a result of their own, and how many each pair sat out.
    played: HashMap<PlayerId, i32>,
    excused: HashMap<i32, i32>,
}

/// In a solo game that is under way, it has those who have finished.
pub(crate) async fn load(
    db: &mut PgConnection,
    tournament: &Tournament,
    field: &Field,
) -> Result<Sheet> {
    let rounds = if tournament.is_solo() { 1 } else { tournament.rounds_scored() };
    let numbers = 1..=rounds * tournament.boards_per_round;
    let boards = results::boards(db, tournament.id, numbers.clone()).await?;
    let mut tables = store::tables::of(db, tournament.id, [1, rounds], None).await?;
    let results = results::of(db, tournament.id, numbers, None).await?;
    let sit_outs = store::tables::sit_outs(db, tournament.id, rounds).await?;
    let rulings = HashMap::<_, _>::from_iter(results::rulings(db, tournament.id).await?);
    let results = results.into_iter().map(|one| ([one.board, one.table], one));
    let mut results = HashMap::<_, _>::from_iter(results);
    if tournament.is_solo() {
        // Someone who never made a call has not played.
        let own = |board: i32, table: &Table| results.get(&[board, table.number]);
        tables.retain(|table| match tournament.stage {
            Stage::Scored => {
                own(1, table).is_some_and(|first| first.players[Seat::South].is_some())
            }
            _ => own(tournament.boards(), table).is_some_and(|last| last.is_finished),
        });
    }

    let mut sheet = Sheet::new(tournament, field)?;
    let mut faults = Vec::new();
    for (round, boards) in (1..).zip(boards.chunks(tournament.boards_per_round as usize)) {
        let tables = Vec::from_iter(tables.iter().filter(|table| table.round == round));
        let first_match = sheet.event.matches.len();
        sheet.add_matches(tournament, &tables);
        for dealt in boards {
            let mut board =
                Board::new(dealt.number.unsigned_abs(), dealt.dealer, dealt.vulnerability);
            board.deal = Some(dealt.deal);
            for table in &tables {
                let place = [dealt.number, table.number];
                let result = results
                    .remove(&place)
                    .ok_or_else(|| Error::internal("a table lacks a result"))?;
                if result.is_finished
                    && result.at_fault.0 != [false; 2]
                    && !rulings.contains_key(&place)
                {
                    let (board, line) = (sheet.boards.len(), board.lines.len());
                    faults.push(Fault { board, line, sides: result.at_fault });
                }
                let mut line = sheet.line(tournament, field, &board, table, result)?;
                let room = (table.number - 1) as usize;
                let side = Side::ALL[room % 2];
                line.table = tournament
                    .is_for_teams()
                    .then(|| MatchTable::new((first_match + room / 2) as u32, side));
                rulings.get(&place).into_iter().for_each(|ruling| rule(&mut line, ruling));
                board.lines.push(line);
            }
            for sit_out in sit_outs.iter().filter(|sit_out| sit_out.round == round) {
                board.lines.extend(sheet.sit_out(tournament, sit_out));
            }
            sheet.event.boards.push(board);
            sheet.boards.push(dealt.id);
        }
    }
    sheet.credit_sit_outs(tournament, &sit_outs);
    sheet.name_those_who_rank(tournament, field)?;
    faults::charge(&mut sheet.event, sheet.method, &faults);
    Ok(sheet)
}

/// An award shows by itself that it is a ruling, and an assigned score does not.
fn rule(line: &mut Line, ruling: &Ruling) {
    line.score = ruling.nearest_score();
    let is_plain = line.score.real().is_none() && Ruling::from(line.score) == *ruling;
    line.ruling = (!is_plain).then(|| Box::new(ruling.clone()));
}

impl Sheet {
    fn new(tournament: &Tournament, field: &Field) -> Result<Self> {
        let mut event = Event::default();
        (event.title, event.date) = (tournament.title.clone(), recurring::day_of(tournament)?);
        event.method = Some(tournament.method());
        for (number, entry) in (1_usize..).zip(&field.0) {
            let pair = |label: usize| {
                let mut pair = Pair::default();
                (pair.id, pair.direction) = (label.to_string(), entry.direction);
                pair.team = tournament.is_for_teams().then_some(number - 1);
                pair
            };
            if tournament.is_for_teams() {
                let mut team = Team::default();
                (team.id, team.name) = (number.to_string(), entry.name.clone());
                event.teams.push(team);
                event.pairs.extend([pair(2 * number - 1), pair(2 * number)]);
            } else {
                event.pairs.push(pair(number));
            }
        }
        if tournament.is_for_teams() {
            event.kind = Kind::Teams;
            event.team_scoring = match tournament.method() {
                Method::Matchpoints => TeamScoring::PointABoard,
                _ => TeamScoring::VictoryPoints,
            };
        }
        let sit_outs = vec![Points::default(); event.teams.len()];
        let (people, places, boards, played, excused) = Default::default();
        let method = tournament.method();
        let mut sheet = Self { event, method, people, places, boards, sit_outs, played, excused };
        for member in field.0.iter().flat_map(|entry| &entry.members) {
            sheet.place_of(member.account.id, &member.account.name);
        }
        Ok(sheet)
    }

    /// Someone's place among the event's people. Those who are not there yet are robots.
    fn place_of(&mut self, id: PlayerId, name: &str) -> usize {
        *self.places.entry(id).or_insert_with(|| {
            self.event.people.push(Person::named(name));
            self.people.push(id);
            self.people.len() - 1
        })
    }

    fn add_matches(&mut self, tournament: &Tournament, tables: &[&Table]) {
        for open_room in tables.iter().step_by(2).filter(|_| tournament.is_for_teams()) {
            let mut meeting = Match::default();
            meeting.round = Some(open_room.round.unsigned_abs());
            meeting.teams =
                open_room.pairs.0.map(|pair| entry_of(tournament, pair.unwrap_or(1)) as usize - 1);
            self.event.matches.push(meeting);
        }
    }

    fn line(
        &mut self,
        tournament: &Tournament,
        field: &Field,
        board: &Board,
        table: &Table,
        result: TableResult,
    ) -> Result<Line> {
        let outcome = match settling::auction(board.dealer, &result.calls).contract() {
            _ if !result.is_finished => None,
            None => Some(Outcome::PassedOut),
            Some((contract, declarer)) => {
                let tricks = result.tricks.and_then(Tricks::new);
                let tricks = tricks.ok_or_else(|| Error::internal("a contract has no tricks"))?;
                Some(Outcome::Played { contract, declarer, tricks })
            }
        };
        let score = outcome.map_or(Score::Artificial(awards(result.at_fault)), |outcome| {
            Score::Real(outcome.score_ns(board.vulnerability))
        });
        let mut players = result.players;
        if tournament.is_solo() {
            let own = field.entry(table.number)?.members.first().map(|member| member.account.id);
            players = BySeat(SOLO_ROBOTS.map(|robot| robot.map(PlayerId::robot).or(own)));
        }
        for player in
            players.0.into_iter().flatten().filter(|_| !tournament.is_solo() || result.is_finished)
        {
            *self.played.entry(player).or_default() += 1;
        }

        let mut line = Line::new(outcome, score);
        line.pairs = BySide(table.pairs.0.map(|pair| Some(pair? as usize - 1)));
        line.players =
            BySeat(players.0.map(|id| id.map(|id| self.place_of(id, &format!("robot{id}")))));
        if outcome.is_some() {
            let mut game = Record::default();
            game.calls = result.calls;
            for (call, text) in result.alerts.iter().filter_map(|alert| alert.split_once(' ')) {
                game.alert(call.parse().map_err(Error::internal)?, text);
            }
            line.lead = result.cards.first().copied();
            (line.calls, line.alerts, line.cards) = (game.calls, game.alerts, result.cards);
        }
        Ok(line)
    }

    /// A pair's line on a board for which it had no table, if it gets one.
    fn sit_out(&mut self, tournament: &Tournament, sit_out: &SitOut) -> Option<Line> {
        let award = match sit_out.withdrawn {
            true => Some(Award::AverageMinus),
            false => tournament.is_swiss().then_some(Award::AveragePlus),
        };
        *self.excused.entry(sit_out.entry).or_default() += i32::from(!sit_out.withdrawn);
        let (award, pair) =
            (award.filter(|_| !tournament.is_for_teams())?, sit_out.entry as usize - 1);
        let side = self.event.pairs[pair].direction.unwrap_or(Side::NorthSouth);
        let mut awards = BySide([Award::Average; 2]);
        awards[side] = award;
        let mut line = Line::new(None, Score::Artificial(awards));
        line.pairs[side] = Some(pair);
        Some(line)
    }

    /// In a whole round robin that nobody leaves every team sits out once, and that is worth nothing.
    fn credit_sit_outs(&mut self, tournament: &Tournament, sit_outs: &[SitOut]) {
        let is_even = tournament.format == Format::Teams
            && tournament.rounds as usize == self.event.teams.len()
            && sit_outs.iter().all(|one| !one.withdrawn);
        let worth = match self.event.team_scoring {
            TeamScoring::PointABoard => {
                Points::from_f64(1.2 * f64::from(tournament.boards_per_round))
            }
            _ => Points::whole(SIT_OUT),
        };
        for sit_out in sit_outs.iter().filter(|one| !one.withdrawn && !is_even) {
            if let Some(points) = self.sit_outs.get_mut(sit_out.entry as usize - 1) {
                *points = *points + worth;
            }
        }
    }

    /// A player needs half the boards to be ranked, and of two who shared a place equally the later is
    /// named. A pair with no such player is only compared.
    fn name_those_who_rank(&mut self, tournament: &Tournament, field: &Field) -> Result<()> {
        for (number, pair) in (1..).zip(&mut self.event.pairs) {
            let excused = self.excused.get(&entry_of(tournament, number)).copied().unwrap_or(0);
            let has_half = |member: &&Member| {
                2 * self.played.get(&member.account.id).copied().unwrap_or(0)
                    >= self.boards.len() as i32 - excused
            };
            let members =
                Vec::from_iter(field.pair(tournament, number)?.into_iter().filter(has_half));
            let named =
                members.chunk_by(|one, other| one.place == other.place).filter_map(<[_]>::last);
            pair.members = named.map(|member| self.places[&member.account.id]).collect();
            if let Some(team) = pair.team {
                self.event.teams[team].members.extend(&pair.members);
            }
        }
        Ok(())
    }

    pub(crate) fn rename(&mut self, player: PlayerId, name: &str) {
        name.clone_into(&mut self.event.people[self.places[&player]].name);
    }

    pub(crate) fn rank(mut self) -> (Vec<RankedPair>, Vec<RankedTeam>) {
        if self.boards.is_empty() {
            return Default::default();
        }
        gps_events::add_sit_outs(&mut self.event, &self.sit_outs);
        gps_events::rank(&self.event, self.method)
    }

    /// The entries' numbers, best first. Those whose players are not ranked are there too.
    pub(crate) fn order(mut self) -> Vec<usize> {
        if self.event.kind == Kind::Teams {
            gps_events::add_sit_outs(&mut self.event, &self.sit_outs);
            return self.event.team_tally().ranking.iter().map(|one| one.team + 1).collect();
        }
        self.event.pairs.iter_mut().for_each(|pair| pair.members = vec![0]);
        self.event.tally(self.method).ranking.iter().map(|one| one.pair + 1).collect()
    }
}

/// Stores the event of a tournament that has finished.
pub(crate) async fn publish(tx: &mut PgConnection, tournament: &mut Tournament) -> Result<()> {
    let field = Field::of(entries::of(tx, tournament.id, None).await?);
    let sheet = load(tx, tournament, &field).await?;
    let id = match tournament.event {
        Some(id) => id,
        None => *tournament.event.insert(tournaments::reserve_event(tx).await?),
    };
    let played = Played {
        id,
        club: tournament.club.as_ref(),
        director: tournament.director.unwrap_or(PlayerId::NOBODY),
        event: &sheet.event,
        method: sheet.method,
        people: &sheet.people,
        boards: &sheet.boards,
        sit_outs: &sheet.sit_outs,
        is_solo: tournament.is_solo(),
        provisional_until: tournament.provisional_until(),
    };
    gps_events::publish_played(tx, played).await
}
