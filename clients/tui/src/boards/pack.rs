//! A file's boards, to be played at a table that we host. The file stays on this machine, and the
//! table is sent each board when it is due.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use gps_bridge_files::{Record, RecordFile};
use gps_console::files;
use gps_sdk::v1::HostBoard;
use gps_table::bridge::Heading;
use gps_table_wire as wire;

pub(crate) struct Pack {
    pub(crate) path: PathBuf,
    pub(crate) file: RecordFile,
    /// Each result goes back into the file.
    pub(crate) is_replay: bool,
    boards: Vec<Record>,
    /// How many of them have been dealt or skipped.
    used: usize,
}

impl Pack {
    /// It blocks while the file is read.
    pub(crate) fn read(path: PathBuf, is_replay: bool) -> Result<Self> {
        let file = files::read_records(&path)?;
        let boards = file.boards();
        ensure!(!boards.is_empty(), "{} gives no board's four hands", path.display());
        Ok(Self { path, file, is_replay, boards, used: 0 })
    }

    pub(crate) fn board_count(&self) -> usize {
        self.boards.len()
    }

    /// The board to deal next, unless all have been used.
    pub(crate) fn next_board(&self) -> Option<HostBoard> {
        let board = self.boards.get(self.used)?;
        let (dealer, vulnerability) = board.terms();
        let number = board.number.unwrap_or(self.used as u32 + 1);
        let heading = Heading { number, dealer, vulnerability, ranked: None };
        Some(wire::host_board(&board.deal?, &heading))
    }

    /// Counts so many more boards as used.
    pub(crate) fn advance(&mut self, boards: usize) {
        self.used = self.boards.len().min(self.used + boards);
    }

    /// Gives a hand its file's heading. False if it is not the board that was last dealt from here.
    pub(crate) fn adopt(&self, hand: &mut Record) -> bool {
        let last = self.used.checked_sub(1).and_then(|last| self.boards.get(last));
        let Some(board) = last.filter(|board| board.deal == hand.deal) else { return false };
        (hand.title, hand.session) = (board.title.clone(), board.session.clone());
        hand.scoring = board.scoring.or(hand.scoring);
        true
    }

    pub(crate) fn has_deal_of(&self, hand: &Record) -> bool {
        self.boards.iter().any(|board| board.deal == hand.deal)
    }

    /// The file's own results on the same board.
    pub(crate) fn other_results(&self, hand: &Record) -> RecordFile {
        let is_same = |game: &&Record| game.deal == hand.deal && game.terms().1 == hand.terms().1;
        self.file.records.iter().filter(is_same).cloned().collect::<Vec<_>>().into()
    }
}
