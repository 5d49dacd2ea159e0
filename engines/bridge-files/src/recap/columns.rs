//! The headings of a recap.

use csv::StringRecord;

use crate::problem::quoted;

/// The most players that a row may name, as a team's does.
const MOST_PLAYERS: usize = 99;

/// What a column holds. The players of a row are counted from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Date,
    Session,
    Title,
    Scoring,
    Rank,
    Section,
    Id,
    Direction,
    Team,
    TeamName,
    /// Both partners in one cell.
    Names,
    Player(usize),
    Member(usize),
    Issuer(usize),
    Boards,
    Percent,
    Imps,
    Total,
    MasterPoints,
}

impl Column {
    /// Case, spaces and punctuation make no difference.
    fn headed(heading: &str) -> Option<Self> {
        let kept = heading.chars().filter(|&c| c.is_alphanumeric() || c == '%');
        let heading = String::from_iter(kept).to_lowercase();
        let word = heading.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = &heading[word.len()..];
        let seat = match number.parse::<usize>() {
            Ok(number @ 1..=MOST_PLAYERS) => number - 1,
            _ if number.is_empty() => 0,
            _ => return None,
        };
        Some(match word {
            "player" | "name" => Self::Player(seat),
            "member" | "memberid" | "membernumber" | "memberno" | "number" => Self::Member(seat),
            "issuer" => Self::Issuer(seat),
            _ if !number.is_empty() => return None,
            "partner" => Self::Player(1),
            "date" => Self::Date,
            "session" => Self::Session,
            "title" | "event" => Self::Title,
            "scoring" | "method" => Self::Scoring,
            "rank" | "place" | "position" | "pos" => Self::Rank,
            "section" => Self::Section,
            "pair" | "id" | "pairid" | "pairnumber" | "pairno" => Self::Id,
            "direction" | "dir" => Self::Direction,
            "team" => Self::Team,
            "teamname" => Self::TeamName,
            "names" | "players" => Self::Names,
            "boards" => Self::Boards,
            "percent" | "percentage" | "pct" | "%" | "percent%" | "score%" => Self::Percent,
            "imps" | "imp" | "impsaboard" | "impsperboard" => Self::Imps,
            "total" | "vps" | "vp" | "victorypoints" => Self::Total,
            "masterpoints" => Self::MasterPoints,
            _ => return None,
        })
    }
}

/// The columns of one file.
pub(super) struct Columns {
    headings: Vec<String>,
    /// The first column under each of our headings, with its place in a row.
    places: Vec<(Column, usize)>,
}

impl Columns {
    pub(super) fn new(headings: &StringRecord) -> Self {
        let mut places: Vec<(Column, usize)> = Vec::new();
        for (place, heading) in headings.iter().enumerate() {
            let is_new = |column: &Column| places.iter().all(|(known, _)| known != column);
            let column = Column::headed(heading).filter(is_new);
            places.extend(column.map(|column| (column, place)));
        }
        // Beside two players and their percentage, a team is only something said of the pair.
        let has = |wanted| places.iter().any(|&(column, _)| column == wanted);
        if has(Column::Player(0))
            && has(Column::Percent)
            && !has(Column::Player(2))
            && !has(Column::Total)
        {
            places.retain(|(column, _)| !matches!(column, Column::Team | Column::TeamName));
        }
        let mut headings = Vec::from_iter(headings.iter().map(|heading| heading.trim().to_owned()));
        while headings.pop_if(|heading| heading.is_empty()).is_some() {}
        Self { headings, places }
    }

    /// How many of the headings are ours.
    pub(super) fn known(&self) -> usize {
        self.places.len()
    }

    pub(super) fn place(&self, column: Column) -> Option<usize> {
        self.places.iter().find(|&&(known, _)| known == column).map(|&(_, place)| place)
    }

    pub(super) fn has(&self, column: Column) -> bool {
        self.place(column).is_some()
    }

    /// The players who have a column, in order.
    pub(super) fn players(&self) -> Vec<usize> {
        Vec::from_iter((0..MOST_PLAYERS).filter(|&seat| self.has(Column::Player(seat))))
    }

    /// How many columns there are, up to the last that has a heading.
    pub(super) fn width(&self) -> usize {
        self.headings.len()
    }

    /// What a message calls a column: its heading, or else its number.
    pub(super) fn name(&self, place: usize) -> String {
        match self.headings[place].as_str() {
            "" => (place + 1).to_string(),
            heading => quoted(heading),
        }
    }

    /// The places of the columns that are not read.
    pub(super) fn unread(&self) -> Vec<usize> {
        let is_read = |place| self.places.iter().any(|&(_, known)| known == place);
        (0..self.width()).filter(|&place| !is_read(place)).collect()
    }

    /// Whether a row is the headings over again.
    pub(super) fn are(&self, row: &StringRecord) -> bool {
        self.places
            .iter()
            .all(|&(column, place)| row.get(place).and_then(Column::headed) == Some(column))
    }

    /// The headings that a recap must have, and this one lacks.
    pub(super) fn missing(&self) -> Vec<&'static str> {
        use Column::{Date, Id, Imps, Names, Percent, Player, Team, TeamName, Total};
        let has_any = |columns: &[Column]| columns.iter().any(|&column| self.has(column));
        let is_for_teams = has_any(&[Team, TeamName]);
        let needed = [
            ("date", self.has(Date)),
            (
                "player1",
                is_for_teams
                    || has_any(&[Player(0), Names])
                    || self.has(Id) && !self.has(Player(1)),
            ),
            ("percent (or imps)", is_for_teams || has_any(&[Percent, Imps])),
            ("total", !is_for_teams || has_any(&[Total, Percent, Imps])),
        ];
        needed.into_iter().filter(|(_, is_there)| !is_there).map(|(name, _)| name).collect()
    }
}
