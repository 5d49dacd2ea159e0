//! Sorting a file's games by the board that they are of.

use std::collections::HashMap;
use std::ops::Range;

use gps_bridge::{Deal, Vulnerability};

use crate::row::Row;
use crate::seating::game_ids;
use crate::sessions::Sessions;
use crate::who::Who;
use crate::{Board, Record};

/// A board whose lines are still in the file's words.
pub(super) struct Draft {
    pub(super) board: Board,
    pub(super) traveller: Vec<Row>,
    /// The games that were played, as far as they go.
    pub(super) games: Vec<Game>,
    /// How many rows the first traveller has. Those of other sections follow.
    first_rows: usize,
}

pub(super) struct Game {
    pub(super) record: Record,
    /// What its tags say of the pairs.
    pub(super) who: Option<Box<Who>>,
    /// It came with a traveller, of which it is one line.
    pub(super) is_listed: bool,
}

struct Drafts<'a> {
    drafts: Vec<Draft>,
    sessions: &'a Sessions,
    /// Whether games have different Section tags.
    has_sections: bool,
    sections_share_ids: bool,
    by_deal: HashMap<(usize, Deal, Vulnerability), usize>,
    by_number: HashMap<(usize, u32), usize>,
    /// The deals that were played in a room of a match. The other room may be in another session.
    in_rooms: HashMap<(Deal, Vulnerability), usize>,
    /// The rows that each later section has added to a board.
    by_section: HashMap<(usize, String), Range<usize>>,
}

pub(super) fn draft(
    records: Vec<Record>,
    sessions: &Sessions,
    sections_share_ids: bool,
) -> Vec<Draft> {
    let mut sections = records.iter().filter_map(|record| record.tag("Section"));
    let first = sections.next();
    let mut drafts = Drafts {
        drafts: Vec::new(),
        sessions,
        has_sections: sections_share_ids || sections.any(|section| Some(section) != first),
        sections_share_ids,
        // Growing these would hash every deal again and again.
        by_deal: HashMap::with_capacity(records.len()),
        by_number: HashMap::with_capacity(records.len()),
        in_rooms: HashMap::new(),
        by_section: HashMap::new(),
    };
    for (place, record) in records.into_iter().enumerate() {
        drafts.add(record, sessions.of_record(place));
    }
    drafts.drafts
}

impl Draft {
    /// How many lines it will have at least.
    pub(super) fn size(&self) -> usize {
        match self.traveller.len() {
            0 => self.games.iter().filter(|game| game.record.score.is_some()).count(),
            rows => rows,
        }
    }

    /// Who played, as the traveller says or else as the games do.
    pub(super) fn ids(&self) -> impl Iterator<Item = &Who> {
        let games = if self.traveller.is_empty() { &self.games[..] } else { &[] };
        let rows = self.traveller.iter().map(|row| &row.who);
        rows.chain(games.iter().filter_map(|game| game.who.as_deref()))
    }
}

/// What a game's traveller is to a board.
#[derive(PartialEq)]
enum Fit {
    /// It has no rows that the board lacks.
    Known,
    /// It is the board's first, or another section's.
    Further,
    /// Two different travellers of one section were scored apart, so they stay apart.
    Apart,
}

impl Drafts<'_> {
    fn add(&mut self, mut record: Record, session: usize) {
        let mut traveller = std::mem::take(&mut record.traveller);
        if let Some(section) = record.tag("Section").filter(|_| self.has_sections) {
            for row in traveller.iter_mut().filter(|row| row.who.section().is_none()) {
                row.who = row.who.in_section(Some(section));
            }
        }
        let (dealer, vulnerability) = record.terms();
        // A deal that is played on another day is still compared, unless the session is named anew.
        let named = self.sessions.first_namesake(session);
        let cards = record.deal.map(|deal| (named, deal, vulnerability));
        let same_number = record.number.and_then(|number| self.by_number.get(&(session, number)));
        let earlier = match cards {
            Some(cards) => self
                .by_deal
                .get(&cards)
                .or(same_number.filter(|&&place| self.drafts[place].board.deal.is_none())),
            None => same_number,
        };
        let in_room =
            record.deal.filter(|_| !self.sessions.list.is_empty() && traveller.is_empty());
        let in_room =
            in_room.filter(|_| record.tag("Room").is_some()).map(|deal| (deal, vulnerability));
        let earlier = earlier.or_else(|| self.in_rooms.get(&in_room?));
        let fit = earlier.map(|&place| (place, self.fit(place, &traveller, session)));
        let (place, fit) = fit.filter(|(_, fit)| *fit != Fit::Apart).unwrap_or_else(|| {
            // A board with no number is known by its place in the file.
            let number = record.number.unwrap_or(self.drafts.len() as u32 + 1);
            let board = Board { session, ..Board::new(number, dealer, vulnerability) };
            let (traveller, games, first_rows) = Default::default();
            self.drafts.push(Draft { board, traveller, games, first_rows });
            (self.drafts.len() - 1, Fit::Further)
        });
        self.in_rooms.extend(in_room.map(|cards| (cards, place)));
        self.by_deal.extend(cards.map(|cards| (cards, place)));
        self.by_number.extend(record.number.map(|number| ((session, number), place)));
        let draft = &mut self.drafts[place];
        draft.board.deal = draft.board.deal.or(record.deal);
        let who = game_ids(&record).map(Box::new);
        let has_moves = !record.calls.is_empty() || !record.cards.is_empty();
        if record.score.is_some() || has_moves {
            // Most boards of a large file have one game or two, and a record is large.
            draft.games.reserve_exact(usize::from(draft.games.len() < 2));
            draft.games.push(Game { record, who, is_listed: !traveller.is_empty() });
        }
        if draft.traveller.is_empty() && !traveller.is_empty() {
            (draft.first_rows, draft.board.session) = (traveller.len(), session);
            draft.traveller = traveller;
        } else if let (Fit::Further, Some(section)) = (fit, section(&traveller)) {
            let start = draft.traveller.len();
            self.by_section.insert((place, section.to_owned()), start..start + traveller.len());
            draft.traveller.append(&mut traveller);
        }
    }

    fn fit(&self, place: usize, traveller: &[Row], session: usize) -> Fit {
        let draft = &self.drafts[place];
        let first = &draft.traveller[..draft.first_rows];
        if first.is_empty() {
            return Fit::Further;
        } else if traveller.is_empty() || first == traveller {
            return Fit::Known;
        }
        let own = section(traveller).filter(|&own| section(first).is_some_and(|s| s != own));
        let Some(own) = own.filter(|_| draft.board.session == session) else { return Fit::Apart };
        let is_alike = |(a, b): (&Row, &Row)| {
            a.result == b.result && a.who.in_section(None) == b.who.in_section(None)
        };
        // Each section's game may repeat the traveller of the whole field.
        let is_copy =
            || first.len() == traveller.len() && first.iter().zip(traveller).all(is_alike);
        match self.by_section.get(&(place, own.to_owned())) {
            Some(rows) if draft.traveller[rows.clone()] == *traveller => Fit::Known,
            Some(_) => Fit::Apart,
            None if !self.sections_share_ids && is_copy() => Fit::Known,
            None => Fit::Further,
        }
    }
}

fn section(traveller: &[Row]) -> Option<&str> {
    traveller.first()?.who.section()
}
