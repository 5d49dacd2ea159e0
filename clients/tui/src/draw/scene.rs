//! What one frame is drawn from.

use std::time::Instant;

use gps_views::table::{Prompt, TableView};

use crate::parts::{Input, Lobby, Login, People};
use crate::session::Session;

pub(crate) struct Scene<'a> {
    pub(crate) login: &'a Login,
    pub(crate) lobby: &'a Lobby,
    pub(crate) people: &'a People,
    pub(crate) input: &'a Input,
    pub(crate) table: Option<(&'a Session, TableView)>,
    pub(crate) is_joining: bool,
    pub(crate) now: Instant,
}

impl Scene<'_> {
    pub(super) fn view(&self) -> Option<&TableView> {
        self.table.as_ref().map(|(_, view)| view)
    }

    pub(super) fn prompt(&self) -> Prompt {
        self.view().map_or(Prompt::Watch, |view| view.prompt)
    }

    /// The input line, unless it is talk.
    pub(super) fn typed_move(&self) -> Option<&str> {
        (!self.input.is_talking()).then(|| self.input.line().text())
    }
}
