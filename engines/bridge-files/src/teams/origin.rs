//! A file's words for the match and the table at which a result was played.

use gps_bridge::Side;

use crate::Record;
use crate::problem::At;

/// [`Words`] that are kept. A file may have millions of lines, so they share one allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    at: At,
    cells: Box<str>,
    room: Option<Side>,
    is_in_match: bool,
    is_for_teams: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Words<'a> {
    /// The line of the file.
    pub(crate) at: usize,
    /// The result stands inside the listed match that starts on that line.
    pub(crate) is_in_match: bool,
    /// Its game says that the competition is for teams.
    pub(crate) is_for_teams: bool,
    /// The id of a listed match.
    pub(crate) of_match: Option<&'a str>,
    pub(crate) round: Option<&'a str>,
    pub(crate) section: Option<&'a str>,
    pub(crate) table: Option<&'a str>,
    /// Where the home team sits.
    pub(crate) room: Option<Side>,
    /// The ids or names of the home team and its visitors.
    pub(crate) teams: [Option<&'a str>; 2],
    pub(crate) carry_over: [Option<&'a str>; 2],
    /// The board's IMPs, as in a ScoreIMP tag.
    pub(crate) imps: Option<&'a str>,
}

/// No word that is kept holds it.
const BETWEEN: char = '\t';

impl Words<'_> {
    pub(crate) fn kept(self) -> Box<Origin> {
        let Self { at, is_in_match, is_for_teams, room, teams, carry_over, .. } = self;
        let places = [self.of_match, self.round, self.section, self.table, self.imps];
        let words = || teams.into_iter().chain(places).chain(carry_over).map(|w| w.unwrap_or(""));
        let mut cells = String::with_capacity(words().map(|word| word.len() + 1).sum());
        for word in words() {
            cells.extend(word.chars().map(|c| if c == BETWEEN { ' ' } else { c }));
            cells.push(BETWEEN);
        }
        Box::new(Origin { at: At(at), cells: cells.into(), room, is_in_match, is_for_teams })
    }
}

impl Origin {
    /// It is `None` for a game whose tags say nothing of teams.
    pub(crate) fn of_record(record: &Record) -> Option<Box<Self>> {
        if record.carried.is_empty() {
            return None;
        }
        let is_for_teams = match record.tag("Competition") {
            Some(kind) if names_other_than_teams(kind) => return None,
            kind => kind.is_some_and(names_teams),
        };
        let room = record.tag("Room").and_then(room);
        let teams = ["HomeTeam", "VisitTeam"].map(|name| record.tag(name));
        (is_for_teams || room.is_some() || teams != [None; 2]).then(|| {
            let [round, section, table, imps] =
                ["Round", "Section", "Table", "ScoreIMP"].map(|name| record.tag(name));
            let carry_over = ["HomeCarryOver", "VisitCarryOver"].map(|name| record.tag(name));
            let words =
                Words { round, section, table, room, teams, carry_over, imps, ..Words::default() };
            Words { at: record.at.0, is_for_teams, ..words }.kept()
        })
    }

    pub(crate) fn words(&self) -> Words<'_> {
        let mut cells = self.cells.split(BETWEEN);
        let [home, away, of_match, round, section, table, imps, carried_home, carried_away] =
            std::array::from_fn(|_| cells.next().filter(|cell| !cell.is_empty()));
        Words {
            at: self.at.0,
            is_in_match: self.is_in_match,
            is_for_teams: self.is_for_teams,
            of_match,
            round,
            section,
            table,
            room: self.room,
            teams: [home, away],
            carry_over: [carried_home, carried_away],
            imps,
        }
    }
}

/// Whether the value of a Competition tag means teams.
pub(crate) fn names_teams(competition: &str) -> bool {
    competition.as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"team"))
}

fn names_other_than_teams(competition: &str) -> bool {
    let kinds = ["Cavendish", "Chicago", "Individuals", "Pairs", "Rubber"];
    kinds.iter().any(|kind| kind.eq_ignore_ascii_case(competition))
}

/// Where the home team sits in the room of this name.
pub(crate) fn room(name: &str) -> Option<Side> {
    let word = name.split_whitespace().next()?;
    let is_any = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let open = is_any(["open", "o"]).then_some(Side::NorthSouth);
    open.or(is_any(["closed", "c"]).then_some(Side::EastWest))
}

/// The number in `3`, `Round 3`, or `3.2`, which is a part of round 3. That in `Segment 3` is none.
pub(crate) fn round(text: &str) -> Option<u32> {
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let (before, rest) = text.split_at(start);
    let number = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    number.filter(|&round| round > 0 && (start == 0 || before.starts_with(['R', 'r'])))
}
