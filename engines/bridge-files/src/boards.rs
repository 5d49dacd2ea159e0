//! Gathering games into boards, each with its traveller.

use std::collections::HashMap;

use gps_bridge::{BySeat, BySide, Deal, Side, Vulnerability};

use crate::firsts::Firsts;
use crate::problem::{Problems, quoted};
use crate::register::{Register, as_listed};
use crate::row::Row;
use crate::seating::{Seating, Spelled};
use crate::{Board, Event, Line, ReadError, Record, RecordFile, limits};

struct Draft {
    board: Board,
    traveller: Vec<Row>,
    /// The games that have a result and came with the traveller.
    listed: Vec<Record>,
    /// Those that came with none.
    apart: Vec<Record>,
}

#[derive(Default)]
struct Drafts {
    drafts: Vec<Draft>,
    by_deal: HashMap<(Deal, Vulnerability), usize>,
    by_number: HashMap<u32, usize>,
}

pub(crate) fn gather(file: RecordFile, problems: &mut Problems) -> Result<Event, ReadError> {
    let Record { title, date, session, scoring: method, .. } = heading(&file.records, problems);
    let mut drafts = Drafts::default();
    // Growing these would hash every deal again and again.
    drafts.by_deal.reserve(file.records.len());
    drafts.by_number.reserve(file.records.len());
    file.records.into_iter().for_each(|record| drafts.add(record));
    let travellers: Vec<_> = drafts.drafts.iter().map(|draft| &draft.traveller[..]).collect();
    let (mut seating, spelled) = Seating::new(file.roster, &travellers, problems);
    let mut met = Firsts::default();
    let mut boards = Vec::with_capacity(drafts.drafts.len());
    for (draft, spelled) in drafts.drafts.into_iter().zip(spelled) {
        let board = draft.finish(&spelled, &mut seating, &mut met, problems);
        let (number, most) = (board.number, limits::TABLES_A_BOARD);
        if board.tables() > most {
            return Err(problems
                .refuse(format_args!("board {number} has more than the limit of {most} results")));
        }
        boards.push(board);
    }
    let Register { people, pairs, .. } = seating.register;
    Ok(Event { title, date, session, method, people, pairs, boards, ..Event::default() })
}

/// Each part comes from the first game that gives it.
fn heading(records: &[Record], problems: &mut Problems) -> Record {
    let mut heading = Record::default();
    records.iter().for_each(|record| heading.take_heading(record));
    let other = records.iter().find_map(|record| {
        let (first, method) = heading.scoring.zip(record.scoring)?;
        (first != method).then_some((first, method, record.at.0))
    });
    if let Some((first, method, line)) = other {
        let cause = format!("the scoring changes from {first} to {method}");
        problems.warn(line, format_args!("{cause}; an event has one method"));
    }
    heading
}

impl Drafts {
    fn add(&mut self, mut record: Record) {
        let traveller = std::mem::take(&mut record.traveller);
        let (dealer, vulnerability) = record.terms();
        let cards = record.deal.map(|deal| (deal, vulnerability));
        let same_number = record.number.and_then(|number| self.by_number.get(&number));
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
                // A board with no number is known by its place in the file.
                let number = record.number.unwrap_or(self.drafts.len() as u32 + 1);
                let board = Board { number, dealer, vulnerability, deal: None, lines: Vec::new() };
                let (traveller, listed, apart) = Default::default();
                self.drafts.push(Draft { board, traveller, listed, apart });
                self.drafts.len() - 1
            }
        };
        self.by_deal.extend(cards.map(|cards| (cards, place)));
        self.by_number.extend(record.number.map(|number| (number, place)));
        let draft = &mut self.drafts[place];
        draft.board.deal = draft.board.deal.or(record.deal);
        if record.score.is_some() {
            let games = if traveller.is_empty() { &mut draft.apart } else { &mut draft.listed };
            // Most boards of a large file have one game or two, and a record is large.
            games.reserve_exact(usize::from(games.len() < 2));
            games.push(record);
        }
        if draft.traveller.is_empty() {
            draft.traveller = traveller;
        }
    }
}

/// A line of a traveller, while the games are matched to them.
struct Seated {
    line: Line,
    at: usize,
    /// The traveller says nothing of who played it.
    is_nameless: bool,
    has_game: bool,
}

impl Draft {
    /// Whether a game with this traveller can be the same board. Two different travellers of one
    /// deal were scored apart, so they stay apart.
    fn fits(&self, traveller: &[Row]) -> bool {
        self.traveller.is_empty() || traveller.is_empty() || self.traveller == traveller
    }

    fn finish(
        self,
        spelled: &[Spelled],
        seating: &mut Seating,
        met: &mut Firsts,
        problems: &mut Problems,
    ) -> Board {
        let Self { board, traveller, listed, mut apart } = self;
        problems.board = Some(board.number);
        let mut lines = Vec::with_capacity(traveller.len() + apart.len());
        lines.extend(traveller.into_iter().zip(spelled).map(|(row, &spelled)| {
            let (at, line) = (row.at.0, seating.seat(&row, spelled, problems));
            Seated { is_nameless: line.pairs == BySide::default(), line, at, has_game: false }
        }));
        let register = &mut seating.register;
        // The search is of every line for every game, so it is kept to a board of real size.
        let most = limits::RECORDS_A_TRAVELLER;
        if let Some(record) = listed.get(most) {
            let cause = "games repeat this traveller; the calls and cards of the rest are left out";
            problems.warn(record.at.0, format_args!("more than {most} {cause}"));
        }
        for record in listed.into_iter().take(most) {
            add_to_its_line(record, &mut lines, register, problems);
        }
        // A game with no traveller of its own is a further result, unless a line has its names.
        let mut searches = if lines.is_empty() { 0..0 } else { 0..most };
        apart.retain(|record| {
            searches.next().is_none() || give_moves(record, &mut lines, register) != Some(true)
        });
        lines.extend(apart.into_iter().filter_map(|record| seat_by_names(record, register)));
        met.clear();
        for Seated { line, at, .. } in &lines {
            // A program that plays itself has one name on both sides.
            let [ns, ew] = line.pairs.0;
            for pair in ns.into_iter().chain(ew.filter(|_| ew != ns)) {
                let id = &register.pairs[pair].id;
                if met.earlier(pair, *at).is_some() && !id.starts_with('?') {
                    let cause = "has this board twice; both results count";
                    problems.warn(*at, format_args!("pair {} {cause}", quoted(id)));
                }
            }
        }
        // Collecting in place would leave a scrap of free memory after each board, and thousands
        // of those slow every later allocation.
        let mut kept = Vec::with_capacity(lines.len());
        kept.extend(lines.into_iter().map(|seated| seated.line));
        Board { lines: kept, ..board }
    }
}

fn seat_by_names(record: Record, register: &mut Register) -> Option<Seated> {
    let line = record.line()?;
    let Record { players, calls, alerts, cards, at, .. } = record;
    let players = BySeat(players.0.map(|name| Some(register.named(name?))));
    let pairs = BySide(Side::ALL.map(|side| match side.seats().map(|seat| players[seat]) {
        [Some(one), Some(other)] => register.pair_by_names(&[one, other]),
        [one, other] => register.pair_by_names(one.or(other).as_slice()),
    }));
    let line = Line { players, pairs, calls, alerts, cards, ..line };
    Some(Seated { line, at: at.0, is_nameless: false, has_game: true })
}

fn has_result_of(line: &Line, own: &Line) -> bool {
    line.score == own.score && line.outcome.is_none_or(|outcome| Some(outcome) == own.outcome)
}

/// Gives a game's calls, cards and seats to a line that has its result and its names. It is `None`
/// if there is no such line, and false if each has a game already.
fn give_moves(record: &Record, lines: &mut [Seated], register: &Register) -> Option<bool> {
    let own = record.line()?;
    let names = BySeat(record.players.0.each_ref().map(|name| name.as_deref().map(as_listed)));
    let mut found = None;
    for Seated { line, has_game, .. } in lines.iter_mut().filter(|s| has_result_of(&s.line, &own)) {
        let Some(players) = seats_on(line, &names, register) else { continue };
        if !std::mem::replace(has_game, true) {
            let (calls, alerts, cards) =
                (record.calls.clone(), record.alerts.clone(), record.cards.clone());
            let (pairs, tables, lead) = (line.pairs, line.tables, own.lead.or(line.lead));
            *line = Line { players, pairs, tables, lead, calls, alerts, cards, ..own };
            return Some(true);
        }
        found = Some(false);
    }
    found
}

/// Joins a game to the line of its own traveller that has its names, or else has no names.
fn add_to_its_line(
    record: Record,
    lines: &mut Vec<Seated>,
    register: &mut Register,
    problems: &mut Problems,
) {
    let (None, Some(own)) = (give_moves(&record, lines, register), record.line()) else { return };
    if !lines.iter().any(|seated| has_result_of(&seated.line, &own)) {
        let cause = "the game's result is not on its traveller, so it does not count";
        return problems.warn(record.at.0, cause);
    }
    let has_room = |Seated { line, is_nameless, has_game, .. }: &Seated| {
        has_result_of(line, &own) && *is_nameless && (!has_game || line.tables > 1)
    };
    let Some(place) = lines.iter().position(has_room) else { return };
    let Some(mut seated) = seat_by_names(record, register) else { return };
    if lines[place].has_game {
        lines[place].line.tables -= 1;
        lines.push(seated);
    } else {
        (seated.line.tables, seated.is_nameless) = (lines[place].line.tables, true);
        lines[place] = seated;
    }
}

/// The people of a line in the seats that these names have, if they are its two pairs.
fn seats_on(
    line: &Line,
    names: &BySeat<Option<String>>,
    register: &Register,
) -> Option<BySeat<Option<usize>>> {
    let listed = line.players.0.map(|who| Some((who?, &register.listed_names[who?])));
    let seated = |name: &Option<String>| {
        listed
            .iter()
            .flatten()
            .find(|(_, listed)| Some(*listed) == name.as_ref())
            .map(|(who, _)| *who)
    };
    let players = BySeat(names.0.each_ref().map(seated));
    let same_pair = |side: Side| {
        let [a, b] = side.seats();
        [[players[a], players[b]], [players[b], players[a]]]
            .contains(&[line.players[a], line.players[b]])
    };
    (players != BySeat::default() && Side::ALL.into_iter().all(same_pair)).then_some(players)
}
