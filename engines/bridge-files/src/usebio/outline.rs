//! Where a file's pairs, players and boards stand among its sessions, sections and matches.

use std::collections::HashMap;

use super::heading;
use super::tree::Element;
use crate::Session;
use crate::problem::Problems;
use crate::text::short_text;

/// The session, section and match that enclose an element.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope<'a> {
    /// A place in [`Outline::sessions`].
    pub(super) session: Option<usize>,
    /// A place in [`Outline::sections`].
    pub(super) section: Option<usize>,
    pub(super) in_match: Option<&'a Element>,
}

impl<'a> Scope<'a> {
    /// One of the match's own values. They stand before its boards, of which there may be very many.
    pub(super) fn of_match(self, name: &str) -> Option<&'a str> {
        let heading = self.in_match?.children.iter().take(64);
        heading.filter(|child| child.name == name).find_map(Element::text)
    }
}

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub(super) club: Option<&'a Element>,
    pub(super) events: Vec<&'a Element>,
    pub(super) sessions: Vec<Session>,
    pub(super) sections: Vec<String>,
    pub(super) pairs: Vec<(Scope<'a>, &'a Element)>,
    /// Those in no pair or team.
    pub(super) players: Vec<(Scope<'a>, &'a Element)>,
    pub(super) boards: Vec<(Scope<'a>, &'a Element)>,
    pub(super) has_teams: bool,
    session_places: HashMap<String, usize>,
    section_places: HashMap<String, usize>,
}

impl<'a> Outline<'a> {
    pub(super) fn of(root: &'a Element, problems: &mut Problems) -> Self {
        let mut outline = Self::default();
        outline.search(root, Scope::default(), problems);
        outline
    }

    /// The scope's session, if the file has several.
    pub(super) fn session(&self, scope: Scope) -> Option<&Session> {
        scope.session.filter(|_| self.sessions.len() > 1).map(|place| &self.sessions[place])
    }

    pub(super) fn section(&self, scope: Scope) -> Option<&str> {
        scope.section.map(|place| self.sections[place].as_str())
    }

    /// Every TRAVELLER_LINE.
    pub(super) fn lines(&self) -> impl Iterator<Item = (Scope<'a>, &'a Element)> {
        (self.boards.iter())
            .flat_map(|&(scope, board)| board.all("TRAVELLER_LINE").map(move |line| (scope, line)))
    }

    fn search(&mut self, element: &'a Element, scope: Scope<'a>, problems: &mut Problems) {
        for child in &element.children {
            let mut inner = scope;
            match child.name {
                "CLUB" => self.club = self.club.or(Some(child)),
                "PAIR" => self.pairs.push((scope, child)),
                "PLAYER" if element.name != "TEAM" => self.players.push((scope, child)),
                "BOARD" => self.boards.push((scope, child)),
                "TRAVELLER_LINE" => {
                    problems.warn(child.line, "the line is on no BOARD; it is left out")
                }
                "HAND" => problems.warn(child.line, "the hand is on no BOARD; it is left out"),
                "EVENT" => self.events.push(child),
                "SESSION" => inner.session = Some(self.add_session(child, problems)),
                "SECTION" => inner.section = self.add_section(child, problems),
                "MATCH" => inner.in_match = Some(child),
                "TEAM" => self.has_teams = true,
                _ => {}
            }
            if !matches!(child.name, "PAIR" | "PLAYER" | "BOARD" | "TRAVELLER_LINE") {
                self.search(child, inner, problems);
            }
        }
    }

    /// A session with no id is known by its place in the file.
    fn add_session(&mut self, session: &Element, problems: &mut Problems) -> usize {
        let next = self.sessions.len();
        let name = session.find("SESSION_ID").map(|(id, line)| short_text(id, line, problems));
        let name = name.unwrap_or_else(|| (next + 1).to_string());
        let place = *self.session_places.entry(name.clone()).or_insert(next);
        if place == next {
            self.sessions.push(Session { name, date: None });
        }
        let date = &mut self.sessions[place].date;
        *date = date.or(heading::date(session, problems));
        place
    }

    fn add_section(&mut self, section: &Element, problems: &mut Problems) -> Option<usize> {
        let (id, line) = section.find("SECTION_ID")?;
        let (id, next) = (short_text(id, line, problems), self.sections.len());
        let place = *self.section_places.entry(id.clone()).or_insert(next);
        self.sections.extend((place == next).then_some(id));
        Some(place)
    }
}
