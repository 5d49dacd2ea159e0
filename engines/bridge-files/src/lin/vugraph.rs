//! What holds for game after game: a match's heading, teams, players and list of results.

use std::collections::HashMap;

use gps_bridge::{BySeat, Method};

use super::SEATS;
use super::fields::Field;
use super::game::Game;
use crate::problem::{Problems, quoted};
use crate::text::short_text;
use crate::{ReadError, Record, limits, roster, score};

const ROOMS: [&str; 2] = ["Open", "Closed"];

/// The games so far, and the match that the next belongs to.
#[derive(Default)]
pub(super) struct Games<'a> {
    records: Vec<Record>,
    /// Each record's place in [`ROOMS`], if it is labelled.
    rooms: Vec<Option<usize>>,
    /// The place of the match's first record.
    start: usize,
    heading: Record,
    /// In each room.
    players: [BySeat<Option<String>>; 2],
    first_board: u32,
    /// Both rooms' results, board by board, until their games take them.
    results: Vec<Option<Field<'a>>>,
}

/// The four names of a `pn` field from this one on.
pub(super) fn players(
    field: Field,
    first: usize,
    problems: &mut Problems,
) -> BySeat<Option<String>> {
    let mut players = BySeat::default();
    for (seat, name) in SEATS.into_iter().zip(field.value.split(',').skip(first)) {
        players[seat] = roster::person(name, None, field.line, problems).map(|person| person.name);
    }
    players
}

impl<'a> Games<'a> {
    /// `vg|title,segment,scoring,first board,last board,home team,carry-over,visitors,carry-over|`
    pub(super) fn open(&mut self, field: Field, problems: &mut Problems) -> Result<(), ReadError> {
        self.close(problems)?;
        let mut parts = field.value.split(',');
        let [title, session, scoring, first, _, home, home_imps, visitors, visitors_imps] =
            std::array::from_fn(|_| short_text(parts.next().unwrap_or(""), field.line, problems));
        let scoring = scoring.to_ascii_uppercase();
        let mut carry_over = |imps: String| {
            let cause = || format!("{} is not a carry-over; it is left out", quoted(&imps));
            let figure = if imps.is_empty() { Some(0.0) } else { score::figure(&imps) };
            let figure = problems.or_warn(field.line, figure.ok_or_else(cause));
            if figure.is_some_and(|figure| figure != 0.0) { imps } else { String::new() }
        };
        // An event for pairs has no teams, whatever stands in their place.
        let has_teams = scoring != "P" && !(home.is_empty() && visitors.is_empty());
        let mut carried = Vec::new();
        if has_teams {
            carried = vec![
                ("Competition", "Teams".to_owned()),
                ("HomeCarryOver", carry_over(home_imps)),
                ("VisitCarryOver", carry_over(visitors_imps)),
                ("HomeTeam", home),
                ("VisitTeam", visitors),
            ];
            carried.retain(|(_, value)| !value.is_empty());
        }
        let scoring = match scoring.as_str() {
            "I" => Some(Method::CrossImps),
            "P" | "B" => Some(Method::Matchpoints),
            _ => None,
        };
        self.heading = Record { title, session, scoring, carried, ..Record::default() };
        self.first_board = score::board_number(&first).unwrap_or(1);
        Ok(())
    }

    pub(super) fn list_results(
        &mut self,
        field: Field<'a>,
        problems: &mut Problems,
    ) -> Result<(), ReadError> {
        self.close(problems)?;
        problems.limit(field.value.split(',').count(), limits::GAMES, "games")?;
        let result =
            |value: &'a str| (!value.trim().is_empty()).then_some(Field { value, ..field });
        self.results = field.value.split(',').map(result).collect();
        Ok(())
    }

    pub(super) fn seat_both_rooms(&mut self, field: Field, problems: &mut Problems) {
        self.players = [0, 4].map(|first| players(field, first, problems));
    }

    pub(super) fn add(
        &mut self,
        mut game: Game<'a>,
        problems: &mut Problems,
    ) -> Result<(), ReadError> {
        let (number, room) = (game.number(), game.room());
        if let Some(field) = game.names {
            self.players[room.unwrap_or(0)] = players(field, 0, problems);
        }
        let place = number.and_then(|number| number.checked_sub(self.first_board.max(1)));
        let listed = place
            .and_then(|place| self.results.get_mut(2 * place as usize + room.unwrap_or(0))?.take());
        game.result = game.result.or(listed);
        self.read(game, Record { number, ..self.heading.clone() }, room, problems)
    }

    fn read(
        &mut self,
        game: Game,
        board: Record,
        room: Option<usize>,
        problems: &mut Problems,
    ) -> Result<(), ReadError> {
        problems.board = board.number;
        let players = self.players[room.unwrap_or(0)].clone();
        self.records.push(game.read(Record { players, ..board }, problems));
        self.rooms.push(room);
        problems.board = None;
        problems.limit(self.records.len(), limits::GAMES, "games")
    }

    /// Ends the match. A listed result with no game becomes one, with the other room's cards.
    fn close(&mut self, problems: &mut Problems) -> Result<(), ReadError> {
        let start = std::mem::replace(&mut self.start, self.records.len());
        let results = std::mem::take(&mut self.results);
        if results.iter().all(Option::is_none) {
            return Ok(());
        }
        let boards: HashMap<_, _> = (self.records[start..].iter())
            .map(|game| (game.number, (game.deal, game.dealer, game.vulnerability)))
            .collect();
        for (place, result) in
            results.into_iter().enumerate().filter(|(_, result)| result.is_some())
        {
            let number = self.first_board.max(1) + place as u32 / 2;
            let number = Some(number).filter(|&number| i32::try_from(number).is_ok());
            let (deal, dealer, vulnerability) = boards.get(&number).copied().unwrap_or_default();
            let board = Record { number, deal, dealer, vulnerability, ..self.heading.clone() };
            let mut game = Game::default();
            game.result = result;
            self.read(game, board, Some(place % 2), problems)?;
        }
        let mut games: Vec<_> =
            self.records.drain(start..).zip(self.rooms.drain(start..)).collect();
        games.sort_by_key(|(game, room)| (game.number, *room));
        for (game, room) in games {
            self.records.push(game);
            self.rooms.push(room);
        }
        self.start = self.records.len();
        Ok(())
    }

    /// A lone hand is labelled as of the open room too, so a room counts only in a match.
    pub(super) fn finish(mut self, problems: &mut Problems) -> Result<Vec<Record>, ReadError> {
        self.close(problems)?;
        let has_closed_room = self.rooms.contains(&Some(1));
        for (record, room) in self.records.iter_mut().zip(self.rooms) {
            if let Some(room) = room.filter(|_| has_closed_room || !record.carried.is_empty()) {
                // The tags keep the order in which they are read from PBN.
                let place = record.carried.partition_point(|(name, _)| *name != "VisitTeam");
                record.carried.insert(place, ("Room", ROOMS[room].to_owned()));
            }
        }
        Ok(self.records)
    }
}
