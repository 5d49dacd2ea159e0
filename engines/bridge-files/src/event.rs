//! An event as a file records it, whatever the format.

use gps_bridge::{
    BySeat, BySide, Call, Card, Deal, Method, Outcome, Score, Seat, Side, Vulnerability,
};

use crate::problem::Problems;
use crate::{Alert, ReadError, RecordFile, Warning, boards, fold_name};

/// The boards, results and people of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What the file calls the event. It may be empty.
    pub title: String,
    /// The day of play, where the file gives it in full.
    pub date: Option<time::Date>,
    /// The session, stage or round. It may be empty.
    pub session: String,
    /// How the file says that it is scored.
    pub method: Option<Method>,
    /// Everyone whom the file names, once each.
    pub people: Vec<Person>,
    /// Every pair, named or not.
    pub pairs: Vec<Pair>,
    /// The boards, in the file's order.
    pub boards: Vec<Board>,
    /// What was left out or assumed in reading the file.
    pub warnings: Vec<Warning>,
    /// What warnings call the file.
    pub(crate) file: String,
}

/// Someone whom a file names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Person {
    /// The name as first written.
    pub name: String,
    /// Their number in a club or federation, without leading zeros.
    pub member_number: Option<String>,
}

/// A partnership.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// The file's id for the pair, or its names where the file has no ids.
    pub id: String,
    /// The ranking that it is in, in an event with two winners.
    pub direction: Option<Side>,
    /// The partners who are named, as places in [`Event::people`].
    pub members: Vec<usize>,
}

/// A board and its traveller.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// Its number, or its place in the file if it has none.
    pub number: u32,
    /// Who calls first.
    pub dealer: Seat,
    /// Who is vulnerable.
    pub vulnerability: Vulnerability,
    /// The cards, where the file has them.
    pub deal: Option<Deal>,
    /// The results, in the file's order.
    pub lines: Vec<Line>,
}

/// One line of a traveller.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Who played, as places in [`Event::pairs`].
    pub pairs: BySide<Option<usize>>,
    /// Who sat where, as places in [`Event::people`]. Where the file names only a pair, its first
    /// name is North or East.
    pub players: BySeat<Option<usize>>,
    /// The contract and tricks, where the file has them.
    pub outcome: Option<Outcome>,
    /// The score that stands.
    pub score: Score,
    /// How many tables had this line. The pairs sat at one of them.
    pub tables: u32,
    /// The opening lead.
    pub lead: Option<Card>,
    /// The auction, as far as it is recorded.
    pub calls: Vec<Call>,
    /// The calls that were alerted or explained.
    pub alerts: Vec<Alert>,
    /// The cards in the order played, as far as they are recorded.
    pub cards: Vec<Card>,
}

impl Event {
    /// Reads a PBN, LIN or USEBIO file. `name` is what warnings and errors call it.
    ///
    /// A damaged part gets a warning and the rest still reads. A file that is empty, of another kind
    /// or past one of the [`limits`](crate::limits) is an error.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let mut problems = Problems::new(name);
        let file = RecordFile::parse(bytes, &mut problems)?;
        let event = boards::gather(file, &mut problems)?;
        Ok(Self { warnings: problems.finish(), file: name.to_owned(), ..event })
    }

    /// The method to publish the event by: the one chosen, or else the file's. It is an error,
    /// about the file of this name, if there is neither or if the event has no results.
    pub fn publishable(&self, name: &str, chosen: Option<Method>) -> Result<Method, ReadError> {
        let refuse = |cause| Problems::new(name).refuse(cause);
        if self.field() == 0 {
            return Err(refuse("the file has no results"));
        }
        chosen.or(self.method).ok_or_else(|| {
            refuse("the file does not say how it is scored; give the scoring as mp, imp or butler")
        })
    }

    /// How many tables played the fullest board, artificial scores included.
    pub fn field(&self) -> u32 {
        self.boards.iter().map(Board::tables).max().unwrap_or(0)
    }
}

impl Person {
    /// What makes this the same person in another file: the member number, or else the name.
    pub fn identity(&self) -> String {
        match &self.member_number {
            Some(number) => format!("member:{}", fold_name(number)),
            None => format!("name:{}", fold_name(&self.name)),
        }
    }
}

impl Board {
    /// How many tables played it, artificial scores included.
    pub fn tables(&self) -> u32 {
        self.lines.iter().fold(0, |tables, line| tables.saturating_add(line.tables))
    }
}

impl Line {
    /// A line of one table, of which only the result is known.
    pub(crate) fn new(outcome: Option<Outcome>, score: Score) -> Self {
        let (pairs, players) = Default::default();
        Self {
            pairs,
            players,
            outcome,
            score,
            tables: 1,
            lead: None,
            calls: Vec::new(),
            alerts: Vec::new(),
            cards: Vec::new(),
        }
    }
}
