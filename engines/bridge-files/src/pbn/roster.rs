//! The TotalScoreTable tag: who played, and the file's own ranking of them.

use gps_bridge::{Method, Points};

use super::figures;
use super::game::{Game, Name};
use super::table::{Column, Row, Table};
use crate::problem::{At, Problems};
use crate::roster::{Entry, Roster, partners, person, side};
use crate::text::short_text;
use crate::{Club, Kind, Person, Published, ReadError, Record, limits, score};

/// What is known of a file's ranking, beyond its entries.
#[derive(Default)]
pub(super) struct Ranking {
    /// The heading of the first game that has a ranking.
    pub(super) heading: Option<Record>,
    /// Matchpoints or cross-IMPs, by what the figures are in.
    unit: Option<Method>,
    /// The line of a table whose figures are worked out from its totals, and how.
    estimate: Option<(usize, &'static str)>,
    lacks_ids: bool,
}

/// Reads what a game's ordinary tags say of who is ranked.
pub(super) fn read_tags(roster: &mut Roster, game: &Game, problems: &mut Problems) {
    if let Some((winners @ ("1" | "2"), _)) = game.value(Name::Winners) {
        roster.two_winners = Some(winners == "2");
    }
    let start = game.value(Name::Competition).and_then(|(text, _)| text.get(..7));
    if start.is_some_and(|start| start.eq_ignore_ascii_case("individ")) {
        roster.kind = Some(Kind::Individual);
    }
    if roster.club.is_none() {
        let [name, number] = [Name::Club, Name::ClubId]
            .map(|name| game.value(name).map(|(text, line)| short_text(text, line, problems)));
        roster.club = (name.is_some() || number.is_some())
            .then(|| Club { name: name.unwrap_or_default(), number: number.unwrap_or_default() });
    }
}

impl Ranking {
    pub(super) fn read(
        &mut self,
        roster: &mut Roster,
        game: &Game,
        heading: &Record,
        problems: &mut Problems,
    ) -> Result<(), ReadError> {
        let Some(tag) = game.tag(Name::TotalScoreTable) else { return Ok(()) };
        let table = Table::new(tag);
        problems.limit(table.most_rows(), limits::ENTRIES, "pairs or players")?;
        let rows = table.rows(problems);
        let [section, session, direction] =
            ["Section", "Session", "Direction"].map(|name| table.column(name));
        let id = table.first_of(&["PairId", "PlayerId"]);
        let names = table.first_of(&["Names", "Name"]);
        // In a later session Ruter gives these beside the totals so far.
        let rank = table.first_of(&["SessionRank", "Rank"]);
        let boards = table.first_of(&["NrBoardsSession", "NrBoards"]);
        if !rows.is_empty() && id.or(rank).or(names).is_none() {
            let cause = "the TotalScoreTable has no column of ids, ranks or names; it is left out";
            problems.warn(tag.line, cause);
            return Ok(());
        }
        if id.is_some() && table.column("PairId").is_none() {
            roster.kind = Some(Kind::Individual);
        }
        table.warn_of_adjustments(&rows, problems);
        let members = Members::new(&table, names, roster.kind == Some(Kind::Individual));
        let master_points = master_points(&table);
        let figures = figures::read(&table, &rows, boards, heading.scoring);
        let figures = figures.filter(|found| *self.unit.get_or_insert(found.unit) == found.unit);
        let estimate = figures.as_ref().and_then(|found| Some((tag.line, found.estimate?)));
        self.estimate = self.estimate.or(estimate);
        let mut figures = figures.into_iter().flat_map(|found| found.values);
        self.heading.get_or_insert_with(|| Record { at: At(tag.line), ..heading.clone() });
        self.lacks_ids |= id.is_none();
        let mut before = Published::default();
        for row in rows {
            let figure = figures.next().flatten().map(Points::from_f64);
            // OKbridge numbers its pairs by where they finished.
            let Some(id) = row.get(id.or(rank)).or(row.get(names)) else { continue };
            let line = row.line();
            let mut text =
                |column: Column| row.get(column).map(|text| short_text(text, line, problems));
            // A dash may stand for the rank above, which the pair shares.
            let shared = before.rank.filter(|_| figure.is_some() && figure == before.figure);
            before = Published {
                rank: row.get(rank).map_or(shared, place),
                figure,
                boards: row.get(boards).and_then(score::board_number),
                master_points: text(master_points).filter(|text| score::figure(text) != Some(0.0)),
            };
            let section = match section {
                Some(_) => text(section),
                None => heading.tag("Section").map(str::to_owned),
            };
            let session = match session {
                Some(_) => text(session),
                None => Some(heading.session.clone()).filter(|session| !session.is_empty()),
            };
            roster.add(Entry {
                at: At(line),
                id: short_text(id, line, problems),
                section,
                direction: row.get(direction).and_then(side).filter(|_| !members.are_single),
                session,
                published: before.clone(),
                members: members.read(row, problems),
            });
        }
        problems.limit(roster.entries.len(), limits::ENTRIES, "pairs or players")
    }

    /// Settles the ranking of a file that has boards, or teams.
    pub(super) fn finish_with_boards(self, roster: &mut Roster, method: Option<Method>) {
        if self.estimate.is_some() || !self.is_in(method) {
            roster.entries.iter_mut().for_each(|entry| entry.published.figure = None);
        }
    }

    /// Settles the ranking of a file that has nothing else.
    pub(super) fn finish_alone(
        self,
        roster: &mut Roster,
        problems: &mut Problems,
    ) -> Result<(), ReadError> {
        let is_ranked = |Entry { published, .. }: &Entry| {
            published.rank.is_some() || published.figure.is_some()
        };
        if !roster.entries.iter().any(is_ranked) {
            return Err(problems.refuse(
                "the file lists who played, but has no boards and no ranks, percentages or IMPs a board",
            ));
        }
        let mut heading = self.heading.clone().unwrap_or_default();
        if heading.scoring.is_none() || !self.is_in(heading.scoring) {
            heading.scoring = self.unit;
        }
        match (self.estimate, self.unit) {
            (Some((line, how)), Some(_)) => {
                problems.warn(line, format_args!("the ranking has no means a board, so {how}"));
            }
            (_, None) => problems.warn(
                heading.at.0,
                "the ranking has no percentages, and no IMPs with numbers of boards; only its ranks stand",
            ),
            (None, Some(_)) => {}
        }
        // Pairs that tie share a rank, which is then no id.
        if self.lacks_ids {
            (1..).zip(&mut roster.entries).for_each(|(id, entry)| entry.id = format!("{id}"));
        }
        roster.heading = Some(Box::new(heading));
        Ok(())
    }

    /// Whether the figures are in this method's points, as far as either is known.
    fn is_in(&self, method: Option<Method>) -> bool {
        let is_mp = |method| method == Method::Matchpoints;
        self.unit.zip(method).is_none_or(|(unit, method)| is_mp(unit) == is_mp(method))
    }
}

/// `3`, `3=`, `=3`, `3-4`, `T3` or `3rd`.
fn place(text: &str) -> Option<u32> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    score::board_number(digits).filter(|&rank| rank > 0)
}

/// Ruter calls master points `MP`, which is matchpoints in a table that has no other total.
fn master_points(table: &Table) -> Column {
    let has_total = table.first_of(&["TotalScoreMP", "TotalScoreIMP"]).is_some();
    (table.first_of(&["MasterPoints", "MasterPoint", "Master_Points"]))
        .or(table.column("MP").filter(|_| has_total))
}

/// The columns that say who an entry's people are.
struct Members {
    names: Column,
    numbers: [Column; 2],
    issuers: [Column; 2],
    are_single: bool,
}

impl Members {
    fn new(table: &Table, names: Column, are_single: bool) -> Self {
        let numbers = [table.first_of(&["MemberID1", "MemberID"]), table.column("MemberID2")];
        let issuers = [table.first_of(&["Issuer1", "Issuer"]), table.column("Issuer2")];
        Self { names, numbers, issuers, are_single }
    }

    fn read(&self, row: Row, problems: &mut Problems) -> Vec<Person> {
        let (names, line) = (row.get(self.names).unwrap_or(""), row.line());
        let numbers = self.numbers.map(|column| row.get(column));
        let mut people = match self.are_single {
            true => Vec::from_iter(person(names.trim_end_matches(';'), numbers[0], line, problems)),
            false => partners(names, numbers, line, problems),
        };
        let skipped = usize::from(names.starts_with(';'));
        for (person, &issuer) in people.iter_mut().zip(&self.issuers[skipped..]) {
            if let (Some(_), Some(issuer)) = (&person.member_number, row.get(issuer)) {
                person.issuer = Some(short_text(issuer, line, problems));
            }
        }
        people
    }
}
