//! The pairs, players or teams of a USEBIO file, with their ranking.

use std::collections::HashSet;

use gps_bridge::Method;

use super::Numbered;
use super::xml::Xml;
use crate::writing::numbering::is_unknown;
use crate::writing::{decimal, hundredths};
use crate::{Kind, Person, Published};

impl Numbered<'_> {
    pub(super) fn participants(&self, xml: &mut Xml) {
        let event = self.scored.event;
        let of_teams = self.scored.pairs_by_team();
        let others = (0..event.pairs.len()).filter(|&place| {
            let pair = &event.pairs[place];
            !is_unknown(pair) && pair.team.is_none_or(|team| team >= of_teams.len())
        });
        xml.group("PARTICIPANTS", self.type_attribute().as_slice(), |xml| {
            (0..).zip(&of_teams).for_each(|(team, pairs)| self.team(xml, team, pairs));
            for place in others {
                match event.kind {
                    Kind::Individual => self.individual(xml, place),
                    _ => self.pair(xml, place),
                }
            }
        });
    }

    /// Files for pairs and individuals repeat the event's type on its parts.
    pub(super) fn type_attribute(&self) -> Option<(&str, &str)> {
        (self.scored.event.kind != Kind::Teams).then_some(("EVENT_TYPE", self.event_type))
    }

    fn team(&self, xml: &mut Xml, place: usize, pairs: &[usize]) {
        let event = self.scored.event;
        let (team, line) = (&event.teams[place], &self.scored.teams[place]);
        xml.group(
            "TEAM",
            &[("TEAM_ID", &self.team_ids[place]), ("TEAM_NAME", &team.name)],
            |xml| {
                xml.optional("TOTAL_SCORE", line.figure.map(decimal));
                xml.optional("PLACE", line.rank);
                xml.optional("BOARDS_PLAYED", line.boards);
                master_points(xml, line, false);
                pairs.iter().for_each(|&pair| self.pair(xml, pair));
                let paired: HashSet<_> =
                    pairs.iter().flat_map(|&pair| &event.pairs[pair].members).collect();
                let others =
                    Vec::from_iter(team.members.iter().copied().filter(|m| !paired.contains(m)));
                self.players(xml, &others);
            },
        );
    }

    fn pair(&self, xml: &mut Xml, place: usize) {
        let (pair, line) = (&self.scored.event.pairs[place], &self.scored.pairs[place]);
        let is_of_team = self.scored.event.kind == Kind::Teams;
        xml.group("PAIR", &[], |xml| {
            xml.text("PAIR_NUMBER", &self.pair_ids[place]);
            xml.optional("DIRECTION", pair.direction);
            self.standing(xml, line);
            master_points(xml, line, !is_of_team);
            self.players(xml, &pair.members);
        });
    }

    fn individual(&self, xml: &mut Xml, place: usize) {
        let (entry, line) = (&self.scored.event.pairs[place], &self.scored.pairs[place]);
        xml.group("PLAYER", &[], |xml| {
            xml.text("PLAYER_NUMBER", &self.pair_ids[place]);
            master_points(xml, line, false);
            self.standing(xml, line);
            if let Some(person) = self.scored.people(&entry.members).first() {
                self.person(xml, person);
            }
        });
    }

    /// Figures have two places, unless they are all that the ranking has to go by.
    fn standing(&self, xml: &mut Xml, line: &Published) {
        let (has_results, is_of_team) =
            (self.scored.has_results, self.scored.event.kind == Kind::Teams);
        xml.optional("BOARDS_PLAYED", line.boards);
        let Some(mean) = line.figure else { return };
        let sum = mean.to_f64() * f64::from(line.boards.unwrap_or(1));
        let fixed = |number| format!("{:.2}", hundredths(number));
        match self.scored.method {
            Method::Matchpoints if has_results => {
                xml.text("TOTAL_SCORE", fixed(sum * self.top / 100.0));
                xml.text("PERCENTAGE", fixed(mean.to_f64()));
            }
            Method::Matchpoints => xml.text("PERCENTAGE", decimal(mean)),
            _ => {
                xml.text(if is_of_team { "PAIR_IMPS" } else { "TOTAL_SCORE" }, fixed(sum));
                xml.own("MEAN_IMPS", (!has_results).then(|| decimal(mean)));
            }
        }
        xml.optional("PLACE", line.rank.filter(|_| !is_of_team));
    }

    fn players(&self, xml: &mut Xml, members: &[usize]) {
        for person in self.scored.people(members) {
            xml.group("PLAYER", &[], |xml| self.person(xml, person));
        }
    }

    /// A club's own number is never given as the federation's.
    fn person(&self, xml: &mut Xml, person: &Person) {
        xml.text("PLAYER_NAME", &person.name);
        let number = person.member_number.as_deref().unwrap_or("");
        xml.text("NATIONAL_ID_NUMBER", if person.issuer.is_some() { "" } else { number });
        if let Some(issuer) = person.issuer.as_ref().filter(|_| !number.is_empty()) {
            xml.text("CLUB_ID_NUMBER", number);
            let club =
                self.scored.event.club.as_ref().map(|club| club.number.trim_start_matches('0'));
            xml.own(
                "ISSUER",
                Some(issuer).filter(|_| club != Some(issuer) || club == Some(number)),
            );
        }
    }
}

/// The master points and the kind of each award in text such as `24 black, 0.25 green`.
pub(super) fn awards(text: &str) -> impl Iterator<Item = (&str, Option<String>)> {
    text.split(", ").map(|award| match award.split_once(' ') {
        Some((points, kind)) => (points, Some(kind.to_uppercase())),
        None => (award, None),
    })
}

/// Where `is_flat`, an only award, or a 0 for none, stands in the entry itself.
fn master_points(xml: &mut Xml, line: &Published, is_flat: bool) {
    let write = |xml: &mut Xml, (points, kind): &(&str, Option<String>)| {
        xml.text("MASTER_POINTS_AWARDED", points);
        xml.optional("MASTER_POINT_TYPE", kind.as_ref());
    };
    match &Vec::from_iter(line.master_points.as_deref().into_iter().flat_map(awards))[..] {
        [] if is_flat => write(xml, &("0", None)),
        [only] if is_flat => write(xml, only),
        all => {
            all.iter().for_each(|award| xml.group("MASTER_POINTS", &[], |xml| write(xml, award)))
        }
    }
}
