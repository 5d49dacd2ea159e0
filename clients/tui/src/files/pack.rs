//! Playing a file's boards at a table that we host. The file stays on this machine, and the table is
//! sent each board when it is due.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use gps_bridge_files::{Record, RecordFile};
use gps_console::files;
use gps_sdk::v1::table_command::Command;
use gps_table::bridge::Heading;
use gps_table_host::wire;
use gps_text::count;

use crate::app::App;
use crate::talk::Tone;

/// Warnings about a file that are shown, and other tables' scores that the table is told.
const SHOWN: usize = 20;

pub(super) struct Pack {
    path: PathBuf,
    pub(super) file: RecordFile,
    /// Each result goes back into the file.
    is_replay: bool,
    boards: Vec<Record>,
    /// How many of them have been dealt or skipped.
    used: usize,
    /// The stay that it was loaded in.
    stay: Instant,
}

impl Pack {
    /// Gives a hand its file's heading. False if it is not the board that was last dealt from here.
    pub(super) fn adopt(&self, hand: &mut Record) -> bool {
        let last = self.used.checked_sub(1).and_then(|last| self.boards.get(last));
        let Some(board) = last.filter(|board| board.deal == hand.deal) else { return false };
        (hand.title, hand.session) = (board.title.clone(), board.session.clone());
        hand.scoring = board.scoring.or(hand.scoring);
        true
    }

    /// What the file holds of the same board.
    fn earlier(&self, hand: &Record) -> RecordFile {
        let is_same = |game: &&Record| game.deal == hand.deal && game.terms().1 == hand.terms().1;
        self.file.records.iter().filter(is_same).cloned().collect::<Vec<_>>().into()
    }
}

impl App {
    pub(crate) fn load(&mut self, typed: &str, is_replay: bool) -> Result<()> {
        let sitting = self.sitting()?;
        ensure!(!self.files.is_busy, "wait: a file is being loaded");
        let (table, stay, path) = (sitting.remote.clone(), sitting.began, super::path(typed));
        let work = async move {
            let source = path.clone();
            let file = tokio::task::spawn_blocking(move || files::read_records(&source)).await??;
            let boards = file.boards();
            ensure!(!boards.is_empty(), "{} gives no board's four hands", path.display());
            let view = table.send(Command::HostDeals(true)).await?;
            Ok((Pack { path, file, is_replay, boards, used: 0, stay }, view.last_event))
        };
        self.files.is_busy = true;
        self.attempt(work, |app, pack| {
            app.files.is_busy = false;
            match pack {
                Ok((pack, last_event)) => {
                    app.files.awaited = Some((pack.stay, last_event.unsigned_abs()));
                    app.take_pack(pack);
                }
                Err(cause) => app.talk.trouble(cause),
            }
        });
        Ok(())
    }

    fn take_pack(&mut self, pack: Pack) {
        let warnings = &pack.file.warnings;
        warnings.iter().take(SHOWN).for_each(|warning| self.talk.trouble(warning));
        if warnings.len() > SHOWN {
            self.talk.trouble(format!(
                "and {} more warnings, which `gps convert` lists",
                warnings.len() - SHOWN
            ));
        }
        let (boards, name) = (count(pack.boards.len(), "board"), pack.path.display());
        let saving =
            if pack.is_replay { "Each result is saved there" } else { "/SAVE keeps the results" };
        self.talk.news(format!("Loaded {boards} from {name}. {saving}."));
        // Results that were never saved are not thrown away.
        self.files.played.clone_from(&self.files.unsaved);
        self.files.pack = Some(pack);
    }

    /// Sends the table the board that it waits for from us, or says that we have none.
    pub(crate) fn deal_from_file(&mut self) {
        let Some(sitting) = self.sitting.as_ref().filter(|_| !self.files.is_busy) else { return };
        let Some(table) = sitting.bridge().filter(|table| table.room.terms.host == table.you)
        else {
            return;
        };
        let is_behind = |(stay, event)| stay == sitting.began && table.last_event < event;
        if !table.game.rules.host_deals
            || !table.wants_board()
            || self.files.awaited.is_some_and(is_behind)
        {
            return;
        }
        let next =
            self.files.pack.as_ref().filter(|pack| pack.stay == sitting.began).and_then(|pack| {
                let Some(board) = pack.boards.get(pack.used) else {
                    let text = format!("That was the last board of {}.", pack.path.display());
                    self.talk.add(Tone::Urgent, text);
                    return None;
                };
                let (number, (dealer, vulnerability)) = (board.number, board.terms());
                let number = number.unwrap_or(pack.used as u32 + 1);
                Some(wire::host_board(
                    &board.deal?,
                    &Heading { number, dealer, vulnerability, ranked: None },
                ))
            });
        let (remote, stay, is_deal) = (sitting.remote.clone(), sitting.began, next.is_some());
        let command = next.map_or(Command::HostDeals(false), Command::Deal);
        let asked_at = table.last_event;
        self.files.is_busy = true;
        // A refusal means that the table has moved on, and its next event brings us back here.
        self.attempt(async move { Ok(remote.send(command).await?) }, move |app, view| {
            let event = view.as_ref().map_or(asked_at + 1, |view| view.last_event.unsigned_abs());
            (app.files.is_busy, app.files.awaited) = (false, Some((stay, event)));
            app.skip_in_file(usize::from(is_deal && view.is_ok()));
        });
    }

    /// Passes over boards of the file that have not been dealt.
    pub(crate) fn skip_in_file(&mut self, boards: usize) {
        self.files
            .pack
            .iter_mut()
            .for_each(|pack| pack.used = pack.boards.len().min(pack.used + boards));
    }

    /// Tells the table how others did, and in a replay saves the result.
    pub(super) fn after_a_board_from_the_file(&self) {
        let (Some(pack), Some(hand)) = (&self.files.pack, self.files.played.last()) else { return };
        let boards =
            pack.earlier(hand).into_event("").map(|event| event.boards).unwrap_or_default();
        let lines = boards.iter().flat_map(|board| &board.lines);
        let scores = lines.filter_map(|line| Some(format!("{:+}", line.score.real()?)));
        let scores: Vec<String> = scores.take(SHOWN).collect();
        if let Some(sitting) = self.sitting.as_ref().filter(|_| !scores.is_empty()) {
            sitting
                .send(Command::Say(format!("Other tables scored, for NS: {}", scores.join(", "))));
        }
        if pack.is_replay {
            let is_its = |hand: &&Record| pack.boards.iter().any(|board| board.deal == hand.deal);
            let games: Vec<_> = self.files.played.iter().filter(is_its).cloned().collect();
            let what = format!("{} played here", count(games.len(), "hand"));
            self.write_games(pack.path.clone(), games, what);
        }
    }

    /// Every result of the hand that has just ended, if it came from our file.
    pub(crate) fn traveller_from_file(&self) -> Option<Vec<String>> {
        let hand = self.files.played.last()?;
        let mut games = self.files.pack.as_ref()?.earlier(hand);
        games.records.first()?;
        games.records.push(hand.clone());
        Some(games.traveller_text(&Vec::from_iter(0..games.records.len())))
    }
}
