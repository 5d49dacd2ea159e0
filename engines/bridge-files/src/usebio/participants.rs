//! What a USEBIO file says of its pairs, players and teams.

use gps_bridge::Points;

use super::tree::Element;
use crate::problem::{Problems, quoted};
use crate::text::short_text;
use crate::{Club, Person, Published, roster, score};

/// What the file's heading says of all its participants.
#[derive(Default)]
pub(super) struct Participants<'a> {
    pub(super) club: Option<Club>,
    /// The kind of any master points that name none.
    master_point_type: Option<&'a str>,
}

impl<'a> Participants<'a> {
    pub(super) fn new(club: Option<&Element>, event: &'a Element, problems: &mut Problems) -> Self {
        let mut text = |name| {
            let found = club.and_then(|club| club.find(name));
            found.map(|(text, line)| short_text(text, line, problems)).unwrap_or_default()
        };
        let club = Club { name: text("CLUB_NAME"), number: text("CLUB_ID_NUMBER") };
        Self {
            club: Some(club).filter(|club| *club != Club::default()),
            master_point_type: event.get("MASTER_POINT_TYPE"),
        }
    }

    /// Whom a PLAYER names. A club's own number for them counts only where the club is known.
    pub(super) fn person(&self, player: &Element, problems: &mut Problems) -> Option<Person> {
        let name = player.get("PLAYER_NAME")?;
        let person = roster::person(name, player.get("NATIONAL_ID_NUMBER"), player.line, problems)?;
        let (None, Some(number)) = (&person.member_number, player.get("CLUB_ID_NUMBER")) else {
            return Some(person);
        };
        let issuer = player.find("ISSUER").map(|(club, line)| short_text(club, line, problems));
        let Some(issuer) = issuer.or_else(|| self.issuer_of(number)) else { return Some(person) };
        let member = roster::person(&person.name, Some(number), player.line, problems)?;
        Some(Person { issuer: member.member_number.as_ref().map(|_| issuer), ..member })
    }

    /// The club by its number or else its name, unless this number is no member's.
    fn issuer_of(&self, number: &str) -> Option<String> {
        let club = self.club.as_ref()?;
        let own = club.number.trim_start_matches('0');
        let issuer = if own.is_empty() { &club.name } else { own };
        // Compscore gives each player the number of the club itself.
        (!issuer.is_empty() && number.trim_start_matches('0') != own).then(|| issuer.to_owned())
    }

    /// The ranking's line for a TEAM, with its TOTAL_SCORE, or for a PAIR or PLAYER, with its PERCENTAGE.
    pub(super) fn published(&self, entry: &Element, problems: &mut Problems) -> Published {
        let place = |place: &str| place.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        let figure = if entry.name == "TEAM" { "TOTAL_SCORE" } else { "PERCENTAGE" };
        let awarded = std::iter::once(entry).chain(entry.all("PLAYER"));
        let master_points = awarded.into_iter().find_map(|to| self.master_points(to));
        Published {
            rank: entry.get("PLACE").and_then(place).filter(|&place| place > 0),
            figure: number(entry, figure, problems).map(Points::from_f64),
            boards: boards_played(entry),
            master_points: master_points.map(|text| short_text(&text, entry.line, problems)),
        }
    }

    /// Such as `24 black`, or `24 black, 0.25 green`.
    fn master_points(&self, entry: &Element) -> Option<String> {
        let award = |award: &Element| {
            let own_text = award.text().filter(|_| award.name == "MASTER_POINTS");
            let points = award.get("MASTER_POINTS_AWARDED").or(own_text)?;
            let kind = award.get("MASTER_POINT_TYPE").or(self.master_point_type);
            (decimal(points) != Some(0.0)).then(|| match kind {
                Some(kind) => format!("{points} {}", kind.to_lowercase()),
                None => points.to_owned(),
            })
        };
        let awards: Vec<_> = entry.all("MASTER_POINTS").filter_map(award).collect();
        if awards.is_empty() { award(entry) } else { Some(awards.join(", ")) }
    }
}

pub(super) fn boards_played(element: &Element) -> Option<u32> {
    element.get("BOARDS_PLAYED")?.parse().ok().filter(|&boards| boards > 0)
}

/// The number in a child, or a warning if it holds something else.
pub(super) fn number(of: &Element, name: &'static str, problems: &mut Problems) -> Option<f64> {
    let (text, line) = of.find(name)?;
    let cause = || format!("the {name} {} is not a number; it is left out", quoted(text));
    problems.or_warn(line, decimal(text).ok_or_else(cause))
}

/// No total comes near a million, and sums of such numbers cannot overflow.
fn decimal(text: &str) -> Option<f64> {
    score::figure(text).filter(|number| number.abs() < 1e6)
}
