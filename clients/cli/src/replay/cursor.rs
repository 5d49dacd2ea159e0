//! The place in a file that is shown, and the keys that move it.

use std::ops::ControlFlow;

use gps_bridge_files::{Record, RecordFile};
use gps_robot_cli::{Studied, Study};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::position::Position;

pub(super) const KEYS: &str =
    "←→ move  ↑↓ trick  Home End  n p board  Tab table  t traveller  s slip  q quit";

pub(super) struct Cursor {
    file: RecordFile,
    /// Each board's games, as places in the file.
    boards: Vec<Vec<usize>>,
    study: Study,
    board: usize,
    table: usize,
    /// How many calls and cards are shown.
    moves: usize,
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
        Self { file, boards, study, board, table, moves: 0, traveller: None }
    }

    fn record(&self) -> &Record {
        &self.file.records[self.boards[self.board][self.table]]
    }

    /// Has the game that is shown analysed.
    pub(super) fn study(&mut self) {
        let game = self.boards[self.board][self.table];
        self.study.attend_to(game, &self.file.records[game]);
    }

    pub(super) fn studied(&self) -> Option<&Studied> {
        self.study.of(self.boards[self.board][self.table])
    }

    /// How many moves show the next card that gave up a trick. After the last comes the first.
    fn next_slip(&self) -> Option<usize> {
        let slips = self.studied()?.slips.iter();
        let mut places = slips.map(|slip| self.record().calls.len() + slip.index + 1);
        places.clone().find(|&moves| moves > self.moves).or(places.next())
    }

    pub(super) fn position(&self) -> Position<'_> {
        Position::new(self.record(), self.moves)
    }

    /// Such as `3 of 24, table 1 of 2`.
    pub(super) fn place(&self) -> String {
        let board = format!("{} of {}", self.board + 1, self.boards.len());
        match self.boards[self.board].len() {
            1 => board,
            tables => format!("{board}, table {} of {tables}", self.table + 1),
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        let (calls, cards) = (self.record().calls.len(), self.record().cards.len());
        let played = self.moves.checked_sub(calls);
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
            (KeyCode::Right | KeyCode::Enter | KeyCode::Char(' '), _) => self.moves += 1,
            (KeyCode::Left | KeyCode::Backspace, _) => self.moves = self.moves.saturating_sub(1),
            // The whole auction is one stride, and then each trick.
            (KeyCode::Down, _) => self.moves = calls + played.map_or(0, |n| n / 4 * 4 + 4),
            (KeyCode::Up, _) => {
                let earlier = played.and_then(|played| played.checked_sub(1));
                self.moves = earlier.map_or(0, |earlier| calls + earlier / 4 * 4);
            }
            (KeyCode::Char('s' | 'S'), _) => self.moves = self.next_slip().unwrap_or(self.moves),
            (KeyCode::Home, _) => self.moves = 0,
            (KeyCode::End, _) => self.moves = calls + cards,
            _ => {}
        }
        self.moves = self.moves.min(calls + cards);
        ControlFlow::Continue(())
    }

    fn open(&mut self, board: usize, table: usize) {
        if board < self.boards.len() {
            (self.board, self.table, self.moves) = (board, table, 0);
            if self.traveller.is_some() {
                self.show_traveller();
            }
        }
    }

    fn show_traveller(&mut self) {
        self.traveller = Some((self.file.traveller_text(&self.boards[self.board]), 0));
    }
}
