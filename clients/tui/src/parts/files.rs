//! The hands that we have played, the logs that they are written to, and the file that we deal from.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gps_bridge_files::{Record, RecordFile};
use gps_console::saving;
use gps_sdk::v1::table_command::Command;
use gps_text::count;

use super::tables::{JoinedTable, Tables};
use crate::boards::{self, Log, LogStyle, Pack};
use crate::message::{
    Effect, FilesMessage, OutputMessage, SessionId, error, later, later_or, news, now, to_table,
};
use crate::talk::Tone;

/// Hands that are kept for `/SAVE`. Past that, the oldest is dropped.
const KEPT: usize = 10_000;
/// Warnings about a file that are shown, and other tables' scores that the table is told.
const SHOWN: usize = 20;

#[derive(Default)]
pub(crate) struct Files {
    /// The hands that we have seen to their end, since the start or the last load.
    played: Vec<Record>,
    /// Those of them that are from a file, and have not been saved.
    unsaved: Vec<Record>,
    pack: Option<Pack>,
    /// The session that the pack was loaded in. It is dealt in no other.
    pack_session: Option<SessionId>,
    /// The table has yet to answer about a file or one of its boards.
    is_busy: bool,
    /// Until that session has had that event, it does not show the effect of our last command, so
    /// it cannot say whether the table wants a board.
    awaited_event: Option<(SessionId, u32)>,
    logs: [Option<Log>; 2],
}

impl Files {
    pub(crate) fn update(&mut self, message: FilesMessage, tables: &Tables) -> Result<Vec<Effect>> {
        Ok(match message {
            FilesMessage::OpenLog(style, name) => vec![self.open_log(style, &name)?],
            FilesMessage::Load { name, is_replay } => {
                vec![self.load(tables.require()?, &name, is_replay)?]
            }
            FilesMessage::Loaded { session, pack, last_event } => {
                (self.is_busy, self.awaited_event) = (false, Some((session, last_event)));
                self.use_pack(session, *pack)
            }
            FilesMessage::LoadFailed => {
                self.is_busy = false;
                Vec::new()
            }
            FilesMessage::DealAnswered { session, was_dealt, last_event } => {
                (self.is_busy, self.awaited_event) = (false, Some((session, last_event)));
                vec![now(FilesMessage::Skip(was_dealt.into()))]
            }
            FilesMessage::Skip(boards) => {
                self.pack.iter_mut().for_each(|pack| pack.advance(boards));
                Vec::new()
            }
            FilesMessage::HandScored(hand) => self.keep(*hand),
            FilesMessage::Save(name) => vec![self.save(&name)?],
            FilesMessage::Saved { hands, news: text } => {
                self.unsaved.retain(|hand| !hands.contains(hand));
                vec![news(text)]
            }
        })
    }

    pub(crate) fn has_unsaved_results(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Every result of the hand that has just ended, if it came from our file.
    pub(crate) fn traveller(&self) -> Option<Vec<String>> {
        let hand = self.played.last()?;
        let mut games = self.pack.as_ref()?.other_results(hand);
        games.records.first()?;
        games.records.push(hand.clone());
        Some(games.traveller_text(&Vec::from_iter(0..games.records.len())))
    }

    /// If the table waits for a board from us, sends it the next one or says that we have none.
    pub(crate) fn deal_if_due(&mut self, joined: &JoinedTable) -> Vec<Effect> {
        let (session, Some(table)) = (joined.id, joined.session.bridge()) else {
            return Vec::new();
        };
        let is_behind = |(id, event)| id == session && table.last_event < event;
        let is_due = table.room.terms.host == table.you
            && table.game.rules.host_deals
            && table.wants_board();
        if !is_due || self.is_busy || self.awaited_event.is_some_and(is_behind) {
            return Vec::new();
        }
        let pack = self.pack.as_ref().filter(|_| self.pack_session == Some(session));
        let board = pack.and_then(Pack::next_board);
        let used_up = pack.filter(|_| board.is_none()).map(|pack| {
            let text = format!("That was the last board of {}.", pack.path.display());
            now(OutputMessage::Say(Tone::Urgent, text))
        });
        let (remote, asked_at) = (joined.connection.remote.clone(), table.last_event);
        self.is_busy = true;
        let offer = later(async move {
            let is_deal = board.is_some();
            let view = remote.send(board.map_or(Command::HostDeals(false), Command::Deal)).await;
            // A refusal means that the table has changed, so we try again after its next event.
            let last_event =
                view.as_ref().map_or(asked_at + 1, |view| view.last_event.unsigned_abs());
            Ok(FilesMessage::DealAnswered {
                session,
                was_dealt: is_deal && view.is_ok(),
                last_event,
            })
        });
        used_up.into_iter().chain([offer]).collect()
    }

    fn open_log(&mut self, style: LogStyle, name: &str) -> Result<Effect> {
        let log = &mut self.logs[style as usize];
        Ok(news(if name.is_empty() {
            format!("{} is closed.", log.take().context("no such log is open")?.path.display())
        } else {
            let path = log.insert(Log::open(style, name)?).path.display();
            format!("Each hand is written to {path} as it ends.")
        }))
    }

    fn load(&mut self, joined: &JoinedTable, name: &str, is_replay: bool) -> Result<Effect> {
        ensure!(!self.is_busy, "wait: a file is being loaded");
        self.is_busy = true;
        let (remote, session, path) =
            (joined.connection.remote.clone(), joined.id, boards::path(name));
        let work = async move {
            let pack = tokio::task::spawn_blocking(move || Pack::read(path, is_replay)).await??;
            let last_event = remote.send(Command::HostDeals(true)).await?.last_event.unsigned_abs();
            Ok(FilesMessage::Loaded { session, pack: Box::new(pack), last_event })
        };
        Ok(later_or(work, FilesMessage::LoadFailed))
    }

    fn use_pack(&mut self, session: SessionId, pack: Pack) -> Vec<Effect> {
        let warnings = &pack.file.warnings;
        let mut effects: Vec<_> = warnings.iter().take(SHOWN).map(error).collect();
        if warnings.len() > SHOWN {
            let more = warnings.len() - SHOWN;
            effects.push(error(format!("and {more} more warnings, which `gps convert` lists")));
        }
        let (boards, name) = (count(pack.board_count(), "board"), pack.path.display());
        let saving =
            if pack.is_replay { "Each result is saved there" } else { "/SAVE keeps the results" };
        effects.push(news(format!("Loaded {boards} from {name}. {saving}.")));
        // Unsaved results from the last file stay, so that `/SAVE` still writes them.
        self.played.clone_from(&self.unsaved);
        (self.pack, self.pack_session) = (Some(pack), Some(session));
        effects
    }

    /// Logs a hand and keeps it for `/SAVE`. If it is from our file, the table is told how others
    /// did, and in a replay the result is saved.
    fn keep(&mut self, mut hand: Record) -> Vec<Effect> {
        let pack = self.pack.as_ref().filter(|pack| pack.adopt(&mut hand));
        let failures = self.logs.iter().flatten().filter_map(|log| log.write(&hand).err());
        let mut effects: Vec<_> = failures.map(error).collect();
        self.played.drain(..(self.played.len() + 1).saturating_sub(KEPT));
        self.played.push(hand.clone());
        let Some(pack) = pack else { return effects };
        effects.extend(other_scores(pack, &hand).map(|text| to_table(Command::Say(text))));
        self.unsaved.push(hand);
        if pack.is_replay {
            let games: Vec<_> =
                self.played.iter().filter(|hand| pack.has_deal_of(hand)).cloned().collect();
            effects.push(self.write(pack.path.clone(), games.len(), games));
        }
        effects
    }

    /// Adds to a file the boards that were loaded, with their results, and the hands played since.
    fn save(&self, name: &str) -> Result<Effect> {
        let loaded = self.pack.iter().flat_map(|pack| &pack.file.records);
        let games: Vec<Record> = loaded.chain(&self.played).cloned().collect();
        ensure!(!games.is_empty(), "no hand has been played or loaded yet");
        Ok(self.write(boards::path(name), self.played.len(), games))
    }

    fn write(&self, path: PathBuf, played_here: usize, games: Vec<Record>) -> Effect {
        let news = format!("{} holds {} played here.", path.display(), count(played_here, "hand"));
        let hands = self.unsaved.iter().filter(|hand| games.contains(hand)).cloned().collect();
        // It starts now and not when the effect's task does, so that an exit waits for it.
        let work =
            tokio::task::spawn_blocking(move || saving::games(&path, &RecordFile::from(games)));
        later(async {
            work.await??;
            Ok(FilesMessage::Saved { hands, news })
        })
    }
}

fn other_scores(pack: &Pack, hand: &Record) -> Option<String> {
    let boards = pack.other_results(hand).into_event("").ok()?.boards;
    let lines = boards.iter().flat_map(|board| &board.lines);
    let scores = lines.filter_map(|line| Some(format!("{:+}", line.score.real()?)));
    let scores: Vec<String> = scores.take(SHOWN).collect();
    (!scores.is_empty()).then(|| format!("Other tables scored, for NS: {}", scores.join(", ")))
}
