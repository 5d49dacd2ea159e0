//! Gathering games into boards, each with its traveller.

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySeat, BySide, Deal, Side, Vulnerability};

use super::game::{Game, Name};
use super::record::{self, Record};
use super::roster::Roster;
use super::score_table::{self, Unseated};
use super::seating::Seating;
use crate::problem::{Problems, quoted};
use crate::register::Register;
use crate::{Board, Event, Line, fold_name, limits};

struct Draft {
    board: Board,
    /// The rows of its ScoreTable. Where there are any, each record is one of them.
    traveller: Vec<(Unseated, usize)>,
    records: Vec<(Record, usize)>,
}

#[derive(Default)]
pub(super) struct Boards {
    drafts: Vec<Draft>,
    by_deal: HashMap<(Deal, Vulnerability), usize>,
    by_number: HashMap<u32, usize>,
}

impl Boards {
    pub(super) fn read(&mut self, game: &Game, problems: &mut Problems) {
        let number = record::number(game, problems);
        problems.board = number;
        let board = record::board(game, number, self.drafts.len() as u32 + 1, problems);
        let record = record::read(game, &board, problems).map(|record| (record, game.first_line()));
        let traveller = game
            .tag(Name::ScoreTable)
            .map(|tag| score_table::read(tag, board.vulnerability, problems))
            .unwrap_or_default();

        let cards = board.deal.map(|deal| (deal, board.vulnerability));
        let same_number = number.and_then(|number| self.by_number.get(&number));
        let earlier = match cards {
            Some(cards) => self
                .by_deal
                .get(&cards)
                .or(same_number.filter(|&&place| self.drafts[place].board.deal.is_none())),
            None => same_number,
        };
        let place = match earlier {
            Some(&place) if self.drafts[place].fits(&traveller) => place,
            _ => {
                self.drafts.push(Draft { board, traveller: Vec::new(), records: Vec::new() });
                self.drafts.len() - 1
            }
        };
        self.by_deal.extend(cards.map(|cards| (cards, place)));
        self.by_number.extend(number.map(|number| (number, place)));
        let draft = &mut self.drafts[place];
        draft.board.deal = draft.board.deal.or(cards.map(|(deal, _)| deal));
        draft.records.extend(record);
        if draft.traveller.is_empty() {
            draft.traveller = traveller;
        }
    }

    pub(super) fn finish(self, roster: Roster, heading: Event, problems: &mut Problems) -> Event {
        let travellers: Vec<_> = self.drafts.iter().map(|draft| &draft.traveller[..]).collect();
        let mut seating = Seating::new(roster, &travellers, problems);
        let boards =
            self.drafts.into_iter().map(|draft| draft.finish(&mut seating, problems)).collect();
        Event { people: seating.register.people, pairs: seating.register.pairs, boards, ..heading }
    }
}

impl Draft {
    /// Whether a game with this traveller can be the same board. Two different travellers of one
    /// deal were scored apart, so they stay apart.
    fn fits(&self, traveller: &[(Unseated, usize)]) -> bool {
        self.traveller.is_empty()
            || traveller.is_empty()
            || self.traveller.iter().map(|(row, _)| row).eq(traveller.iter().map(|(row, _)| row))
    }

    fn finish(self, seating: &mut Seating, problems: &mut Problems) -> Board {
        problems.board = Some(self.board.number);
        let mut lines: Vec<(Line, usize)> = self
            .traveller
            .into_iter()
            .map(|(row, at)| (seating.seat(row, at, problems), at))
            .collect();
        let register = &mut seating.register;
        if lines.is_empty() {
            lines = self
                .records
                .into_iter()
                .map(|(record, at)| (seat_by_names(record, register), at))
                .collect();
        } else {
            // The search is of every line for every record, so it is kept to a board of real size.
            let most = limits::RECORDS_A_TRAVELLER;
            if let Some((_, at)) = self.records.get(most) {
                let cause =
                    "games repeat this traveller; the calls and cards of the rest are left out";
                problems.warn(*at, format_args!("more than {most} {cause}"));
            }
            for (record, _) in self.records.into_iter().take(most) {
                add_to_its_line(record, &mut lines, register);
            }
        }
        let mut met = HashSet::new();
        for (line, at) in &lines {
            // A program that plays itself has one name on both sides.
            let [ns, ew] = line.pairs.0;
            for pair in ns.into_iter().chain(ew.filter(|_| ew != ns)) {
                let id = &register.pairs[pair].id;
                if !met.insert(pair) && !id.starts_with('?') {
                    problems.warn(
                        *at,
                        format_args!(
                            "pair {} has this board twice; both results count",
                            quoted(id)
                        ),
                    );
                }
            }
        }
        Board { lines: lines.into_iter().map(|(line, _)| line).collect(), ..self.board }
    }
}

fn seat_by_names(record: Record, register: &mut Register) -> Line {
    let players = BySeat(record.players.0.map(|person| Some(register.person(person?))));
    let pairs = Side::ALL.map(|side| {
        register.pair_by_names(side.seats().into_iter().filter_map(|seat| players[seat]).collect())
    });
    Line { players, pairs: BySide(pairs), ..record.line }
}

/// Gives a record's calls, cards and seats to the line of the traveller that it describes.
fn add_to_its_line(record: Record, lines: &mut [(Line, usize)], register: &mut Register) {
    let names = BySeat(
        record
            .players
            .0
            .each_ref()
            .map(|person| person.as_ref().map(|person| fold_name(&person.name))),
    );
    let same_result = |line: &&mut Line| {
        line.score == record.line.score
            && line.outcome.is_none_or(|outcome| Some(outcome) == record.line.outcome)
    };
    for line in lines.iter_mut().map(|(line, _)| line).filter(same_result) {
        if line.pairs == BySide::default() {
            *line = Line { tables: line.tables, ..seat_by_names(record, register) };
            return;
        }
        let seated = |name: &Option<String>| {
            line.players
                .0
                .into_iter()
                .flatten()
                .find(|&person| Some(fold_name(&register.people[person].name)) == *name)
        };
        let players = BySeat(names.0.each_ref().map(seated));
        let same_pair = |side: Side| {
            let [a, b] = side.seats();
            [[players[a], players[b]], [players[b], players[a]]]
                .contains(&[line.players[a], line.players[b]])
        };
        if players != BySeat::default() && Side::ALL.into_iter().all(same_pair) {
            *line = Line {
                players,
                pairs: line.pairs,
                tables: line.tables,
                lead: record.line.lead.or(line.lead),
                ..record.line
            };
            return;
        }
    }
}
