//! The rows of one event of a recap.

use std::collections::HashMap;

use gps_bridge::{Points, Side};

use super::columns::Column;
use super::sheet::Row;
use super::{Whole, figures};
use crate::ids::plain;
use crate::person::{is_nobody, is_our_robot};
use crate::problem::{At, Problems, quoted};
use crate::roster::{self, Entry, Roster};
use crate::teams::ListedTeam;
use crate::text::short_text;
use crate::{Kind, Person, Record, RecordFile, fold_name};

pub(super) struct Ranking {
    heading: Record,
    roster: Roster,
    /// How many rows have had each id, by section and direction.
    ids: HashMap<(Option<String>, Option<Side>, String), usize>,
    /// The line of each row so far, by its id, names and figure.
    lines: HashMap<(String, Option<Side>, Points), usize>,
    /// The first line of each person, by their identity and name.
    people: HashMap<(String, String), usize>,
}

impl Ranking {
    pub(super) fn new(heading: Record) -> Self {
        let (roster, ids, lines, people) = Default::default();
        Self { heading, roster, ids, lines, people }
    }

    /// The error says why the row is of no use.
    pub(super) fn add(
        &mut self,
        row: &Row,
        whole: &Whole,
        problems: &mut Problems,
    ) -> Result<(), String> {
        let team = row.get(Column::Team).or(row.get(Column::TeamName));
        if team.is_some() && !self.roster.entries.is_empty()
            || team.is_none() && !self.roster.teams.is_empty()
        {
            return Err("its event has rows both with a team and without".to_owned());
        }
        match team {
            Some(id) => self.add_team(id, row, whole, problems),
            None => self.add_pair(row, whole, problems),
        }
    }

    fn add_team(
        &mut self,
        id: &str,
        row: &Row,
        whole: &Whole,
        problems: &mut Problems,
    ) -> Result<(), String> {
        let (total, scoring) = figures::total(row)?;
        let id = short_text(id, row.line, problems);
        let uses = self.ids.entry((None, None, plain(&id))).or_default();
        if std::mem::replace(uses, 1) > 0 {
            return Err(format!("team {} has an earlier row", quoted(&id)));
        }
        // With one column for both, what is not a number is a name.
        let name = match row.get(Column::TeamName) {
            Some(name) => short_text(name, row.line, problems),
            None if whole.has_team_names || figures::number(&id).is_some() => String::new(),
            None => id.clone(),
        };
        let (members, published) =
            (members(row, whole, problems), figures::published(row, total, problems));
        let teams = &mut self.roster.teams;
        teams.scoring = teams.scoring.or(scoring);
        teams.add_team(ListedTeam {
            at: At(row.line),
            id,
            name,
            members,
            published,
            ..ListedTeam::default()
        });
        Ok(())
    }

    fn add_pair(
        &mut self,
        row: &Row,
        whole: &Whole,
        problems: &mut Problems,
    ) -> Result<(), String> {
        let (figure, method) = figures::figure(row, whole.scale)?;
        let direction = direction(row)?;
        let members = members(row, whole, problems);
        if members.len() > 2 {
            return Err("there are more than two players, and no team".to_owned());
        }
        let names = Vec::from_iter(members.iter().map(|person| person.name.as_str())).join(" & ");
        let mut text = |column| Some(short_text(row.get(column)?, row.line, problems));
        let (section, own_id) = (text(Column::Section), text(Column::Id));
        let mut id = own_id.unwrap_or_else(|| names.clone());
        if id.is_empty() {
            return Err("nobody is named".to_owned());
        }
        let first = *self.heading.scoring.get_or_insert(method);
        if method != first {
            return Err(format!("its event is scored as {first}, but the row as {method}"));
        }
        let numbers = members.iter().filter_map(|person| person.member_number.as_deref());
        let who = format!("{section:?} {id} {names} {}", Vec::from_iter(numbers).join(" "));
        let line = *self.lines.entry((who, direction, figure)).or_insert(row.line);
        if line != row.line && !members.iter().any(Person::is_visitor) {
            return Err(format!("line {line} says the same"));
        }
        self.warn_of_namesakes(&members, row.line, problems);
        // Two pairs of visitors have the same names, and sections may be numbered alike.
        let uses = self.ids.entry((section.clone(), direction, plain(&id))).or_default();
        *uses += 1;
        if *uses > 1 {
            id = format!("{id} ({uses})");
        }
        let published = figures::published(row, Some(figure), problems);
        let at = At(row.line);
        self.roster.entries.push(Entry {
            at,
            id,
            section,
            direction,
            session: None,
            published,
            members,
        });
        Ok(())
    }

    fn warn_of_namesakes(&mut self, members: &[Person], line: usize, problems: &mut Problems) {
        for person in members {
            let key = (person.identity(), fold_name(&person.name));
            let Some(&first) = self.people.get(&key) else {
                self.people.insert(key, line);
                continue;
            };
            if !person.is_visitor() && !is_our_robot(&person.name) && !is_nobody(&person.name) {
                let again = match first == line {
                    true => "is both partners".to_owned(),
                    false => format!("is also on line {first}"),
                };
                let name = quoted(&person.name);
                problems.warn(line, format_args!("{name} {again}; they are taken as two people"));
            }
        }
    }

    /// `None` if no row could be read.
    pub(super) fn finish(self, problems: &mut Problems) -> Option<RecordFile> {
        let Self { heading, mut roster, .. } = self;
        roster.kind = Some(match roster.entries.iter().map(|entry| entry.members.len()).max() {
            Some(1) => Kind::Individual,
            Some(_) => Kind::Pairs,
            None if roster.teams.is_empty() => return None,
            None => Kind::Teams,
        });
        let two_winners = roster.entries.iter().any(|entry| entry.direction.is_some());
        if two_winners && let Some(entry) = roster.entries.iter().find(|e| e.direction.is_none()) {
            let cause =
                "other rows of this event are NS or EW, so those that are ALL are ranked apart";
            problems.warn(entry.at.0, cause);
        }
        (roster.two_winners, roster.heading) = (Some(two_winners), Some(Box::new(heading)));
        Some(RecordFile { roster, ..RecordFile::default() })
    }
}

fn direction(row: &Row) -> Result<Option<Side>, String> {
    let cell = row.get(Column::Direction).unwrap_or("");
    match cell.replace(['-', '/', ' '], "").to_ascii_uppercase().as_str() {
        "" | "ALL" | "BOTH" | "OVERALL" => Ok(None),
        "NS" | "NORTHSOUTH" => Ok(Some(Side::NorthSouth)),
        "EW" | "EASTWEST" => Ok(Some(Side::EastWest)),
        _ => Err(format!("{} is not a direction: ALL, NS or EW", quoted(cell))),
    }
}

fn members(row: &Row, whole: &Whole, problems: &mut Problems) -> Vec<Person> {
    let number = |seat| row.get(Column::Member(seat));
    if let Some(names) = row.get(Column::Names).filter(|_| whole.players.is_empty()) {
        return roster::partners(names, [0, 1].map(number), row.line, problems);
    }
    let person = |&seat: &usize| {
        let person =
            roster::person(row.get(Column::Player(seat))?, number(seat), row.line, problems)?;
        let issuer = row.get(Column::Issuer(seat)).filter(|_| person.member_number.is_some());
        Some(Person { issuer: issuer.map(|club| short_text(club, row.line, problems)), ..person })
    };
    whole.players.iter().filter_map(person).collect()
}
