//! An event as a file records it, whatever the format.

use std::collections::HashMap;
use std::iter::repeat_n;

use gps_bridge::{
    BySeat, BySide, Call, Card, Deal, Method, Outcome, Ruling, Score, Seat, Side, Vulnerability,
};

use crate::problem::Problems;
use crate::teams::Origin;
use crate::{
    Alert, Match, MatchTable, Person, Published, ReadError, RecordFile, Team, TeamScoring, Warning,
    boards,
};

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
    /// Who is ranked.
    pub kind: Kind,
    /// The sessions in the order of play, if there are several.
    pub sessions: Vec<Session>,
    /// The club that ran it, where the file says.
    pub club: Option<Club>,
    /// Everyone whom the file names, once each.
    pub people: Vec<Person>,
    /// Every pair, named or not. In an individual each has one member, and no line names it.
    pub pairs: Vec<Pair>,
    /// The teams, in an event for teams.
    pub teams: Vec<Team>,
    /// Their matches.
    pub matches: Vec<Match>,
    /// What the teams are ranked by.
    pub team_scoring: TeamScoring,
    /// The boards, in the file's order.
    pub boards: Vec<Board>,
    /// What was left out or assumed in reading the file.
    pub warnings: Vec<Warning>,
    /// What warnings call the file.
    pub(crate) file: String,
}

/// Who is ranked in an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Partnerships.
    #[default]
    Pairs,
    /// Players, who change partners.
    Individual,
    /// Teams, and their pairs by cross-IMPs.
    Teams,
}

/// One sitting of an event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Session {
    /// It may be empty.
    pub name: String,
    /// The day of play.
    pub date: Option<time::Date>,
}

/// A club, as a federation knows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Club {
    /// It may be empty.
    pub name: String,
    /// Its number in the federation, as written. It may be empty.
    pub number: String,
}

/// A partnership.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// The file's id for the pair, or its names where the file has no ids.
    pub id: String,
    /// The ranking that it is in, in an event with two winners.
    pub direction: Option<Side>,
    /// The partners who are named, as places in [`Event::people`].
    pub members: Vec<usize>,
    /// Its team's place in [`Event::teams`].
    pub team: Option<usize>,
    /// What the file's own ranking says of it.
    pub published: Published,
}

/// A board and its traveller.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// Its number, or its place in the file if it has none.
    pub number: u32,
    /// Its session's place in [`Event::sessions`], or 0 if that is empty.
    pub session: usize,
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
    /// The score that stands, or with a ruling the nearest to it.
    pub score: Score,
    /// A ruling that `score` cannot hold. It stands in the place of that.
    pub ruling: Option<Box<Ruling>>,
    /// The match that it is part of, in an event for teams.
    pub table: Option<MatchTable>,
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
    /// The file's words for `table`, until the teams are gathered.
    pub(crate) origin: Option<Box<Origin>>,
}

impl Event {
    /// Reads a PBN, LIN or USEBIO file. `name` is what warnings and errors call it.
    ///
    /// A damaged part gets a warning and the rest still reads. A file that is empty, of another kind
    /// or past one of the [`limits`](crate::limits) is an error.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let mut events = Self::read_all(name, bytes)?;
        Ok(if events.len() == 1 { events.remove(0) } else { Self::merge(events) })
    }

    /// Reads a file that may hold several events, as a CSV recap of a season does. The first has
    /// all the warnings.
    pub fn read_all(name: &str, bytes: &[u8]) -> Result<Vec<Self>, ReadError> {
        let mut problems = Problems::new(name);
        let files = RecordFile::parse(bytes, &mut problems)?.into_iter();
        let events = files.map(|file| boards::gather(file, &mut problems));
        let events: Vec<Self> = events.collect::<Result<_, _>>()?;
        let mut warnings = problems.finish();
        let named = |event| Self {
            warnings: std::mem::take(&mut warnings),
            file: name.to_owned(),
            ..event
        };
        Ok(events.into_iter().map(named).collect())
    }

    /// The method to publish the event by: the one chosen, or else the file's, or else cross-IMPs
    /// for teams. It is an error, about the file of this name, if there is none or if the event has
    /// nothing to rank.
    pub fn publishable(&self, name: &str, chosen: Option<Method>) -> Result<Method, ReadError> {
        let refuse = |cause: &str| Problems::new(name).refuse(cause);
        let is_for_teams = self.kind == Kind::Teams;
        if self.field() == 0 && !self.is_ranking_only() && self.teams.is_empty() {
            return Err(refuse(match self.boards.iter().any(|board| board.deal.is_some()) {
                true => "the file has no results, only hands; give it with the file of results",
                false => "the file has no results",
            }));
        }
        let has_figures = self.pairs.iter().any(|pair| pair.published.figure.is_some());
        if let (Some(chosen), Some(own)) = (chosen, self.method)
            && (chosen == Method::Matchpoints) != (own == Method::Matchpoints)
            && self.is_ranking_only()
            && has_figures
        {
            let cause = format!("the file has only a ranking by {own}, and no boards");
            return Err(refuse(&format!("{cause}, so it cannot be scored as {chosen}")));
        }
        chosen.or(self.method).or(is_for_teams.then_some(Method::CrossImps)).ok_or_else(|| {
            refuse("the file does not say how it is scored; give the scoring as mp, imp or butler")
        })
    }

    /// Whether it has no results, and so its pairs or players are ranked as the file ranks them.
    pub fn is_ranking_only(&self) -> bool {
        self.boards.iter().all(|board| board.lines.is_empty())
            && self.pairs.iter().any(|pair| pair.published.is_ranked())
    }

    /// How many tables played the fullest board, artificial scores included.
    pub fn field(&self) -> u32 {
        self.boards.iter().map(Board::tables).max().unwrap_or(0)
    }

    /// For each board, how many tables played the fullest board of its session. Neuberg's formula
    /// scales its matchpoints up to that many.
    pub fn fields(&self) -> Vec<u32> {
        let sessions = || self.boards.chunk_by(|a, b| a.session == b.session);
        let mut fields: HashMap<usize, u32> = HashMap::new();
        for boards in sessions() {
            let field = fields.entry(boards[0].session).or_default();
            *field = boards.iter().map(Board::tables).fold(*field, u32::max);
        }
        sessions().flat_map(|boards| repeat_n(fields[&boards[0].session], boards.len())).collect()
    }
}

impl Pair {
    /// Whether the file gave it no id, so that its names stand for one.
    pub(crate) fn is_known_by_names(&self, people: &[Person]) -> bool {
        let mut names = self.members.iter().filter_map(|&member| people.get(member));
        // A merge may have put a file's place in front.
        let id = self.id.split_once(':').filter(|(file, _)| file.parse::<usize>().is_ok());
        let id = id.map_or(self.id.as_str(), |(_, id)| id);
        names.any(|Person { name, .. }| id == name || id.split(" & ").any(|own| own == name))
    }
}

impl Board {
    /// A board of the first session, with no deal or results.
    pub fn new(number: u32, dealer: Seat, vulnerability: Vulnerability) -> Self {
        Self { number, session: 0, dealer, vulnerability, deal: None, lines: Vec::new() }
    }

    /// How many tables played it, artificial scores included.
    pub fn tables(&self) -> u32 {
        self.lines.iter().fold(0, |tables, line| tables.saturating_add(line.tables))
    }
}

impl Line {
    /// A line of one table, of which only the result is known.
    pub fn new(outcome: Option<Outcome>, score: Score) -> Self {
        let (pairs, players) = Default::default();
        Self {
            pairs,
            players,
            outcome,
            score,
            ruling: None,
            table: None,
            origin: None,
            tables: 1,
            lead: None,
            calls: Vec::new(),
            alerts: Vec::new(),
            cards: Vec::new(),
        }
    }
}
