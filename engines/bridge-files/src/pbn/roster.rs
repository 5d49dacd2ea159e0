//! The TotalScoreTable tag, of which only the names are believed.

use std::collections::HashSet;

use gps_bridge::Side;

use super::game::{Game, Name};
use super::table::Table;
use crate::problem::{Problems, quoted};
use crate::text::tidy;
use crate::{Person, limits};

#[derive(Default)]
pub(super) struct Roster {
    pub(super) entries: Vec<Entry>,
    /// Some programs repeat the table in every game.
    listed: HashSet<(Option<String>, String, Vec<String>)>,
}

pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) id: String,
    pub(super) section: Option<String>,
    /// Where the pair sat at first, or throughout.
    pub(super) direction: Option<Side>,
    pub(super) rank: Option<u32>,
    pub(super) members: Vec<Person>,
}

impl Roster {
    pub(super) fn read(&mut self, game: &Game, problems: &mut Problems) {
        let Some(tag) = game.tag(Name::TotalScoreTable) else { return };
        let table = Table::new(tag);
        let [section, direction, rank, names] =
            ["Section", "Direction", "Rank", "Names"].map(|name| table.column(name));
        let numbers = ["MemberID1", "MemberID2"].map(|name| table.column(name));
        // OKbridge numbers its pairs by where they finished.
        let id = table.column("PairId").or(rank);
        for row in table.rows(problems) {
            let Some(id) = row.get(id) else { continue };
            let line = row.line();
            let entry = Entry {
                line,
                id: short_text(id, line, problems),
                section: row.get(section).map(|section| short_text(section, line, problems)),
                direction: row.get(direction).and_then(side),
                rank: row.get(rank).and_then(|rank| rank.parse().ok()),
                members: partners(
                    row.get(names).unwrap_or(""),
                    numbers.map(|column| row.get(column)),
                    line,
                    problems,
                ),
            };
            let people = entry.members.iter().map(Person::identity).collect();
            if self.listed.insert((entry.section.clone(), entry.id.clone(), people)) {
                self.entries.push(entry);
            }
        }
    }
}

/// `N-S` or `E-W`, also where East is Ost, Øst or Öst.
fn side(direction: &str) -> Option<Side> {
    match direction.to_uppercase().chars().next()? {
        'N' => Some(Side::NorthSouth),
        'E' | 'O' | 'Ø' | 'Ö' => Some(Side::EastWest),
        _ => None,
    }
}

/// The people in a cell that names a pair.
pub(super) fn partners(
    names: &str,
    numbers: [Option<&str>; 2],
    line: usize,
    problems: &mut Problems,
) -> Vec<Person> {
    let padded = format!(" {} ", tidy(names));
    let split = [";", " - ", " – ", " & ", "/", " + ", " and "]
        .iter()
        .find_map(|between| padded.split_once(between));
    let (first, second) = split.unwrap_or((&padded, ""));
    let people: Vec<Person> = [first, second]
        .iter()
        .zip(numbers)
        .filter_map(|(name, number)| person(name, number, line, problems))
        .collect();
    if split.is_none() && !people.is_empty() {
        problems.warn(
            line,
            format_args!("{} is taken as one name; put a semicolon between two", quoted(names)),
        );
    }
    people
}

pub(super) fn person(
    name: &str,
    member_number: Option<&str>,
    line: usize,
    problems: &mut Problems,
) -> Option<Person> {
    let name = short_text(name, line, problems);
    let member_number = member_number
        .map(|number| short_text(number, line, problems).trim_start_matches('0').to_owned());
    let is_known = |text: &String| text.chars().any(|c| !matches!(c, '?' | '-' | ' '));
    is_known(&name).then(|| Person { name, member_number: member_number.filter(is_known) })
}

/// Text that is fit to store and show as a name, a title or an id.
pub(super) fn short_text(text: &str, line: usize, problems: &mut Problems) -> String {
    let mut text = tidy(text);
    if let Some((end, _)) = text.char_indices().nth(limits::NAME_CHARS) {
        problems.warn(
            line,
            format_args!(
                "the text from {} on is cut to {} characters",
                quoted(&text),
                limits::NAME_CHARS
            ),
        );
        text.truncate(end);
    }
    text
}
