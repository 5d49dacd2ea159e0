//! Joining a board's games to the lines of its traveller, so that each result counts once.

use std::collections::HashMap;

use gps_bridge::{BySeat, BySide, Side};

use super::drafts::{Draft, Game};
use crate::firsts::Firsts;
use crate::problem::{Problems, quoted};
use crate::seating::{Seating, Spelled};
use crate::{Board, Line, Record, limits};

pub(super) struct Seater {
    pub(super) seating: Seating,
    met: Firsts,
}

/// A line of a traveller, while the games are matched to them.
struct Seated {
    line: Line,
    at: usize,
    /// The traveller says nothing of who played it.
    is_nameless: bool,
    has_game: bool,
}

impl Seater {
    pub(super) fn new(seating: Seating) -> Self {
        Self { seating, met: Firsts::default() }
    }

    pub(super) fn finish(
        &mut self,
        draft: Draft,
        spelled: &[Spelled],
        problems: &mut Problems,
    ) -> Board {
        let Draft { board, traveller, mut games, .. } = draft;
        problems.board = Some(board.number);
        self.seating.go_to(board.session);
        let mut lines = Vec::with_capacity(traveller.len() + games.len());
        lines.extend(traveller.into_iter().zip(spelled).map(|(row, &spelled)| {
            let (at, line) = (row.at.0, self.seating.seat(&row, spelled, problems));
            let is_nameless = line.pairs == BySide::default() && line.players == BySeat::default();
            Seated { is_nameless, line, at, has_game: false }
        }));
        if !lines.is_empty() && !games.is_empty() {
            self.join_by_rows(&mut games, &mut lines);
            self.join_by_ids(&mut games, &mut lines, problems);
            self.join_by_names(&mut games, &mut lines, problems);
        }
        lines.extend(games.into_iter().filter_map(|game| self.seat(game, problems)));
        self.check_pairs(&lines, problems);
        // Collecting in place would leave a scrap of free memory after each board, and thousands
        // of those slow every later allocation.
        let mut kept = Vec::with_capacity(lines.len());
        kept.extend(lines.into_iter().map(|seated| seated.line));
        Board { lines: kept, ..board }
    }

    /// Takes out the games whose tag gives the row of a line that has their score.
    fn join_by_rows(&self, games: &mut Vec<Game>, lines: &mut [Seated]) {
        games.retain(|Game { record, .. }| {
            let row = record.tag("ScoreTableRow").and_then(|row| row.parse::<usize>().ok());
            let seated = row.and_then(|row| lines.get_mut(row.checked_sub(1)?));
            let fits = |seated: &&mut Seated| {
                !seated.has_game && record.score.is_none_or(|score| score == seated.line.score)
            };
            let Some(seated) = seated.filter(fits) else { return true };
            let players = self.seats_on(&seated.line, self.names(record));
            seated.take_moves(record, players);
            false
        });
    }

    /// Takes out the games whose tags name the pairs of a line. The line's result stands.
    fn join_by_ids(&self, games: &mut Vec<Game>, lines: &mut [Seated], problems: &mut Problems) {
        if games.iter().all(|game| game.who.is_none()) {
            return;
        }
        // A game may name just one of its pairs.
        let mut places: HashMap<_, Vec<usize>> = HashMap::new();
        for (place, Seated { line, .. }) in lines.iter().enumerate().rev() {
            let [ns, ew] = line.pairs.0;
            for pairs in [[ns, ew], [ns, None], [None, ew]] {
                places.entry(pairs).or_default().push(place);
            }
        }
        places.remove(&[None; 2]);
        games.retain(|Game { record, who, .. }| {
            let pairs = who.as_ref().map(|who| self.seating.known_pairs(who, record.at.0));
            let Some(free) = pairs.and_then(|pairs| places.get_mut(&pairs.0)) else { return true };
            // Pairs that have the board twice may have two results. The search is kept short.
            let mut nearest = free.iter().rev().take(limits::RECORDS_A_TRAVELLER);
            let skipped = nearest.position(|&place| lines[place].line.outcome == record.outcome());
            let place = match free.len() {
                count @ 2.. => Some(free.remove(count - 1 - skipped.unwrap_or(0))),
                _ => free.first().copied(),
            };
            let Some(seated) = place.map(|place| &mut lines[place]) else { return true };
            let (line, own) = (&seated.line, record.line());
            let is_ruled = line.ruling.is_some() || line.score.real().is_none();
            if !is_ruled && own.is_some_and(|own| !has_result_of(line, &own)) {
                let cause = "the play gives another result than its line of the traveller";
                problems.warn(record.at.0, format_args!("{cause}; the traveller's stands"));
            }
            if !seated.has_game || line.calls.is_empty() && line.cards.is_empty() {
                let players = self.seats_on(line, self.names(record));
                seated.take_moves(record, players);
            } else if !record.calls.is_empty()
                && (&line.calls, &line.cards) != (&record.calls, &record.cards)
            {
                problems.warn(record.at.0, "the line has a play already; this one is left out");
            }
            false
        });
    }

    /// Takes out the games that came with the traveller, and those whose names a line has.
    fn join_by_names(
        &mut self,
        games: &mut Vec<Game>,
        lines: &mut Vec<Seated>,
        problems: &mut Problems,
    ) {
        // The search is of every line for every game, so it is kept to a board of real size.
        let most = limits::RECORDS_A_TRAVELLER;
        let listed = Vec::from_iter(games.extract_if(.., |game| game.is_listed));
        if let Some(Game { record, .. }) = listed.get(most) {
            let cause = "games repeat this traveller; the calls and cards of the rest are left out";
            problems.warn(record.at.0, format_args!("more than {most} {cause}"));
        }
        for game in listed.into_iter().take(most) {
            self.add_to_its_line(game, lines, problems);
        }
        // A game with no traveller of its own is a further result, unless a line has its names.
        let mut searches = 0..most;
        games.retain(|game| {
            searches.next().is_none() || self.give_moves(&game.record, lines) != Some(true)
        });
    }

    /// Gives a game's calls, cards and seats to a line that has its result and its names. It is
    /// `None` if there is no such line, and false if each has a game already.
    fn give_moves(&self, record: &Record, lines: &mut [Seated]) -> Option<bool> {
        let (own, names) = (record.line(), self.names(record));
        let fits =
            |seated: &&mut Seated| own.as_ref().is_none_or(|o| has_result_of(&seated.line, o));
        let mut found = None;
        for seated in lines.iter_mut().filter(fits) {
            let Some(players) = self.seats_on(&seated.line, names) else { continue };
            // An unfinished game may be a replay, so it gives way to one that was finished.
            if !seated.has_game {
                if own.is_some() || seated.line.calls.is_empty() {
                    seated.take_moves(record, Some(players));
                }
                seated.has_game = own.is_some();
                return Some(true);
            }
            found = Some(false);
        }
        found
    }

    /// Joins a game to the line of its own traveller that has its names, or else has no names.
    fn add_to_its_line(&mut self, game: Game, lines: &mut Vec<Seated>, problems: &mut Problems) {
        let record = &game.record;
        let (None, Some(own)) = (self.give_moves(record, lines), record.line()) else { return };
        if !lines.iter().any(|seated| has_result_of(&seated.line, &own)) {
            let cause = "the game's result is not on its traveller, so it does not count";
            return problems.warn(record.at.0, cause);
        }
        let has_room = |Seated { line, is_nameless, has_game, .. }: &Seated| {
            has_result_of(line, &own) && *is_nameless && (!has_game || line.tables > 1)
        };
        let Some(place) = lines.iter().position(has_room) else {
            // Where only one line has the result, the play can be no other's.
            let mut alike = lines.iter_mut().filter(|seated| has_result_of(&seated.line, &own));
            if let (Some(seated), None) = (alike.next(), alike.next())
                && !seated.has_game
                && (seated.line.players == BySeat::default() || record.players == BySeat::default())
            {
                seated.take_moves(record, None);
            }
            return;
        };
        let Some(mut seated) = self.seat(game, problems) else { return };
        let line = &mut lines[place].line;
        seated.line.ruling = line.ruling.clone().or(seated.line.ruling);
        seated.line.origin = line.origin.clone().or(seated.line.origin);
        if lines[place].has_game {
            lines[place].line.tables -= 1;
            lines.push(seated);
        } else {
            (seated.line.tables, seated.is_nameless) = (lines[place].line.tables, true);
            lines[place] = seated;
        }
    }

    /// A game as a line of its own, if it has a result.
    fn seat(&mut self, Game { record, who, .. }: Game, problems: &mut Problems) -> Option<Seated> {
        let mut line = record.line()?;
        self.seating.seat_game(&mut line, &record, who.as_deref(), problems);
        let Record { calls, alerts, cards, at, .. } = record;
        let line = Line { calls, alerts, cards, ..line };
        Some(Seated { line, at: at.0, is_nameless: false, has_game: true })
    }

    /// Someone with the name in each seat of a game, where there is anyone yet.
    fn names(&self, record: &Record) -> BySeat<Option<usize>> {
        BySeat(record.players.0.each_ref().map(|name| self.seating.register.find(name.as_ref()?)))
    }

    /// The people of a line in the seats that these names have, if they are its two pairs.
    fn seats_on(&self, line: &Line, names: BySeat<Option<usize>>) -> Option<BySeat<Option<usize>>> {
        let mut players = BySeat::default();
        for seats in Side::ALL.map(Side::seats) {
            let (own, names) =
                (seats.map(|seat| line.players[seat]), seats.map(|seat| names[seat]));
            // The traveller may name fewer than the game does.
            let known = [names, [names[0], None], [None, names[1]], [None; 2]];
            let seated = known.into_iter().find_map(|n| self.seating.register.in_seats(own, n))?;
            seats.into_iter().zip(seated).for_each(|(seat, who)| players[seat] = who);
        }
        (players != BySeat::default()).then_some(players)
    }

    fn check_pairs(&mut self, lines: &[Seated], problems: &mut Problems) {
        self.met.clear();
        let register = &self.seating.register;
        for Seated { line, at, .. } in lines {
            // A program that plays itself has one name on both sides.
            let [ns, ew] = line.pairs.0;
            for pair in ns.into_iter().chain(ew.filter(|_| ew != ns)) {
                let pair = match self.met.earlier(pair, *at) {
                    Some(_) => &register.pairs[pair],
                    None => continue,
                };
                let are_visitors = pair.is_known_by_names(&register.people)
                    && pair.members.iter().all(|&who| register.people[who].is_visitor());
                if !pair.id.starts_with('?') && !are_visitors {
                    let cause = "has this board twice; both results count";
                    problems.warn(*at, format_args!("pair {} {cause}", quoted(&pair.id)));
                }
            }
        }
    }
}

impl Seated {
    fn take_moves(&mut self, record: &Record, players: Option<BySeat<Option<usize>>>) {
        let line = &mut self.line;
        (line.calls, line.cards) = (record.calls.clone(), record.cards.clone());
        line.alerts.clone_from(&record.alerts);
        line.players = players.unwrap_or(line.players);
        line.lead = record.cards.first().copied().or(line.lead);
        if let Some(own) = record.line() {
            line.origin = line.origin.take().or(own.origin);
            if own.score == line.score {
                line.outcome = line.outcome.or(own.outcome);
                line.ruling = line.ruling.take().or(own.ruling);
            }
        }
        self.has_game = true;
    }
}

fn has_result_of(line: &Line, own: &Line) -> bool {
    line.score == own.score && line.outcome.is_none_or(|outcome| Some(outcome) == own.outcome)
}
