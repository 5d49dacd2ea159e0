//! Which board, table and step are shown, and the keys that change them.

use std::ops::ControlFlow;

use gps_bridge_files::{Record, RecordFile};
use gps_robot_cli::{Studied, Study};
use gps_views::replay::Position;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub(super) const KEYS: &str =
    "←→ move  ↑↓ trick  Home End  n p board  Tab table  t traveller  s slip  q quit";

pub(super) struct Cursor {
    file: RecordFile,
    /// Each board's games, as indexes of the file's records.
    boards: Vec<Vec<usize>>,
    study: Study,
    board: usize,
    table: usize,
    /// How many calls and cards are shown.
    step: usize,
    /// While the traveller is shown, its lines and how many have scrolled off.
    pub(super) traveller: Option<(Vec<String>, usize)>,
}

impl Cursor {
    pub(super) fn new(
        file: RecordFile,
        boards: Vec<Vec<usize>>,
        study: Study,
        board: usize,
        table: usize,
    ) -> Self {
        Self { file, boards, study, board, table, step: 0, traveller: None }
    }

    fn record(&self) -> &Record {
        &self.file.records[self.boards[self.board][self.table]]
    }

    /// Starts the analysis of the game that is shown, and collects any that has finished.
    pub(super) fn study(&mut self) {
        let game = self.boards[self.board][self.table];
        self.study.attend_to(game, &self.file.records[game]);
    }

    pub(super) fn studied(&self) -> Option<&Studied> {
        self.study.of(self.boards[self.board][self.table])
    }

    pub(super) fn position(&self) -> Position<'_> {
        Position::new(self.record(), self.step)
    }

    /// Such as `3 of 24, table 1 of 2`.
    pub(super) fn caption(&self) -> String {
        let board = format!("{} of {}", self.board + 1, self.boards.len());
        match self.boards[self.board].len() {
            1 => board,
            tables => format!("{board}, table {} of {tables}", self.table + 1),
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        let tables = self.boards[self.board].len();
        match (key.code, &mut self.traveller) {
            (KeyCode::Char('c'), _) if key.modifiers == KeyModifiers::CONTROL => {
                return ControlFlow::Break(());
            }
            (KeyCode::Char('q' | 'Q'), _) | (KeyCode::Esc, None) => return ControlFlow::Break(()),
            (KeyCode::Char('n' | 'N') | KeyCode::PageDown, _) => self.open(self.board + 1, 0),
            (KeyCode::Char('p' | 'P') | KeyCode::PageUp, _) => {
                self.open(self.board.wrapping_sub(1), 0)
            }
            (KeyCode::Tab, _) => self.open(self.board, (self.table + 1) % tables),
            (KeyCode::BackTab, _) => self.open(self.board, (self.table + tables - 1) % tables),
            (KeyCode::Char('t' | 'T'), None) => self.show_traveller(),
            (KeyCode::Down, Some((lines, top))) => {
                *top = (*top + 1).min(lines.len().saturating_sub(2))
            }
            (KeyCode::Up, Some((_, top))) => *top = top.saturating_sub(1),
            (_, Some(_)) => self.traveller = None,
            (code, None) => self.step = self.step_after(code).unwrap_or(self.step),
        }
        ControlFlow::Continue(())
    }

    /// The step of this game to which a key leads.
    fn step_after(&self, key: KeyCode) -> Option<usize> {
        let position = self.position();
        Some(match key {
            KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ') => position.next_step(),
            KeyCode::Left | KeyCode::Backspace => position.previous_step(),
            KeyCode::Down => position.next_trick_step(),
            KeyCode::Up => position.previous_trick_step(),
            KeyCode::Char('s' | 'S') => position.next_slip_step(&self.studied()?.slips)?,
            KeyCode::Home => 0,
            KeyCode::End => position.last_step(),
            _ => return None,
        })
    }

    fn open(&mut self, board: usize, table: usize) {
        if board < self.boards.len() {
            (self.board, self.table, self.step) = (board, table, 0);
            if self.traveller.is_some() {
                self.show_traveller();
            }
        }
    }

    fn show_traveller(&mut self) {
        self.traveller = Some((self.file.traveller_text(&self.boards[self.board]), 0));
    }
}
