//! Finding the team that a file means by an id or a name.

use std::collections::{HashMap, HashSet};

use super::{ListedTeam, Team};
use crate::ids::plain;
use crate::text::tidy;
use crate::{fold_name, limits};

/// The teams of an event while they are gathered. The listed ones come first.
#[derive(Default)]
pub(super) struct Directory {
    pub(super) teams: Vec<Team>,
    by_id: HashMap<String, usize>,
    by_name: HashMap<String, usize>,
    /// Each exact spelling, which saves folding it again.
    by_spelling: HashMap<String, usize>,
    /// Some listed id may start with a section.
    has_sections: bool,
}

impl Directory {
    pub(super) fn new(listed: &[ListedTeam]) -> Self {
        let has_sections = listed.iter().any(|team| team.id.contains('-'));
        let mut directory = Self { has_sections, ..Self::default() };
        for ListedTeam { id, name, published, .. } in listed {
            let (id, name, published) = (id.clone(), name.clone(), published.clone());
            directory.add(Team { id, name, published, members: Vec::new() });
        }
        directory
    }

    fn add(&mut self, team: Team) -> usize {
        let place = self.teams.len();
        self.by_id.entry(plain(&team.id)).or_insert(place);
        if !team.name.is_empty() {
            self.by_name.entry(fold_name(&team.name)).or_insert(place);
        }
        self.teams.push(team);
        place
    }

    pub(super) fn find(&self, word: &str) -> Option<usize> {
        self.by_id.get(&plain(word)).or_else(|| self.by_name.get(&fold_name(word))).copied()
    }

    /// Where each section numbers its own teams, they are listed as `A-1`.
    pub(super) fn find_in(&self, section: Option<&str>, word: &str) -> Option<usize> {
        section
            .and_then(|section| self.find(&format!("{section}-{word}")))
            .or_else(|| self.find(word))
    }

    /// The team that a line of this section means.
    pub(super) fn team_in(&mut self, section: Option<&str>, word: &str) -> usize {
        let known = section.filter(|_| self.has_sections).and_then(|_| self.find_in(section, word));
        known.unwrap_or_else(|| self.team(word))
    }

    /// Whether the file will be refused, so that no more teams need be made.
    pub(super) fn is_too_long(&self) -> bool {
        self.teams.len() > limits::ENTRIES
    }

    /// The team of this id or name, which is new if there is none.
    pub(super) fn team(&mut self, word: &str) -> usize {
        if let Some(&place) = self.by_spelling.get(word) {
            return place;
        }
        let id: String = tidy(word).chars().take(limits::NAME_CHARS).collect();
        let place = self.find(&id).unwrap_or_else(|| {
            let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
            let name = if is_number { String::new() } else { id.clone() };
            self.add(Team { id, name, ..Team::default() })
        });
        if self.by_spelling.len() < limits::ENTRIES {
            self.by_spelling.insert(word.to_owned(), place);
        }
        place
    }

    /// A team that is known only by its players. It gets its id from [`number`].
    pub(super) fn nameless(&mut self) -> usize {
        self.teams.push(Team::default());
        self.teams.len() - 1
    }
}

/// Gives each team that has no id its place from 1, or the next number that is free.
pub(super) fn number(teams: &mut [Team]) {
    let taken: HashSet<String> = teams.iter().map(|team| plain(&team.id)).collect();
    let mut number = 0;
    for (place, team) in teams.iter_mut().enumerate().filter(|(_, team)| team.id.is_empty()) {
        number = number.max(place) + 1;
        while taken.contains(&number.to_string()) {
            number += 1;
        }
        team.id = number.to_string();
    }
}
