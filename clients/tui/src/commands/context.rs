//! What a command may read. It changes nothing itself, and answers with effects.

use std::time::Instant;

use anyhow::{Context as _, Result};
use gps_table::bridge;

use crate::parts::{Files, Lobby, Login, People, Tables};
use crate::question::Question;
use crate::session::Session;
use crate::settings::Settings;

pub(crate) struct Context<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) login: &'a Login,
    pub(crate) lobby: &'a Lobby,
    pub(crate) people: &'a People,
    pub(crate) tables: &'a Tables,
    pub(crate) files: &'a Files,
}

impl Context<'_> {
    pub(super) fn session(&self) -> Result<&Session> {
        Ok(&self.tables.require()?.session)
    }

    pub(super) fn bridge(&self) -> Result<&bridge::Table> {
        self.session()?.bridge().context("that is for a bridge table")
    }

    /// What a yes to the question would cost, if anything. A ranked game is named before unsaved
    /// results, and those before any lesser cost of leaving the table.
    pub(crate) fn cost_of(&self, question: &Question) -> Option<&'static str> {
        let session = self.tables.session();
        let at_table = session.and_then(|session| session.cost_of_leaving(Instant::now()));
        let is_at_stake = session.is_some_and(|session| session.table().game.is_at_stake);
        let unsaved = (matches!(question, Question::Quit) && self.files.has_unsaved_results())
            .then_some("The results of the loaded boards are not saved; /SAVE FILE keeps them.");
        at_table.filter(|_| is_at_stake).or(unsaved).or(at_table)
    }
}
