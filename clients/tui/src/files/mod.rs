//! Boards in files: `pack` deals a file's boards at our table, and `log` writes each hand as it ends.

mod log;
mod pack;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use gps_bridge::{BySeat, Method, Seat};
use gps_bridge_files::{Record, RecordFile};
use gps_console::{download, files};
use gps_table::bridge::{Ending, Heading, Scoring, Table};
use gps_text::count;

use self::log::Log;
pub(crate) use self::log::Style;
use self::pack::Pack;
use crate::app::App;

/// Hands that are kept for `/SAVE`. The oldest makes way.
const KEPT: usize = 10_000;

#[derive(Default)]
pub(crate) struct Files {
    /// The hands that we have seen to their end, since the start or the last load.
    played: Vec<Record>,
    /// Those of them that are from a file, and have not been saved.
    pub(crate) unsaved: Vec<Record>,
    pack: Option<Pack>,
    /// The table has yet to answer about a file or one of its boards.
    is_busy: bool,
    /// A stay, and the event that we must have before we look again whether the table wants a board.
    awaited: Option<(Instant, u32)>,
    logs: [Option<Log>; 2],
}

/// A file's name as it was typed, where `~/` is the home folder.
fn path(typed: &str) -> PathBuf {
    let typed = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(typed);
    match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        // Not standard input, which is the keyboard.
        None if typed == "-" => PathBuf::from("./-"),
        None => PathBuf::from(typed),
    }
}

/// The hand that has just ended, if it was scored.
pub(crate) fn record(table: &Table) -> Option<Record> {
    let (board, rules) = (table.game.board.as_ref()?, table.game.rules);
    let Some(Ending::Scored(outcome)) = board.ending else { return None };
    let Heading { number, dealer, vulnerability, .. } = board.heading;
    let mut record = Record::new(number, dealer, vulnerability, board.deal()?);
    let tricks = outcome.tricks().map(|tricks| tricks.count());
    record.set_moves(board.calls().to_vec(), board.cards().to_vec(), tricks).ok()?;
    for (alert, _) in board.alerts.iter().filter(|(alert, _)| !alert.routine) {
        record.alert(alert.call, &alert.explanation);
    }
    record.players = BySeat(Seat::ALL.map(|seat| Some(table.room.sitter(seat)?.name.clone())));
    record.date = Some(time::OffsetDateTime::now_utc().date());
    record.scoring = rules.duplicate.or(match rules.scoring {
        Scoring::Imp => Some(Method::CrossImps),
        Scoring::Mp => Some(Method::Matchpoints),
        _ => None,
    });
    Some(record)
}

impl App {
    /// Call it when a hand has ended.
    pub(crate) fn keep_hand(&mut self) {
        let table = self.sitting.as_ref().and_then(|sitting| sitting.bridge());
        let Some(mut record) = table.and_then(record) else { return };
        let is_from_file = self.files.pack.as_ref().is_some_and(|pack| pack.adopt(&mut record));
        self.log(&record);
        let played = &mut self.files.played;
        played.drain(..(played.len() + 1).saturating_sub(KEPT));
        played.push(record.clone());
        if is_from_file {
            self.files.unsaved.push(record);
            self.after_a_board_from_the_file();
        }
    }

    /// Adds to a file the boards that were loaded, with their results, and the hands played since.
    pub(crate) fn save(&mut self, typed: &str) -> Result<()> {
        let Files { pack, played, .. } = &self.files;
        let loaded = pack.iter().flat_map(|pack| &pack.file.records);
        let games: Vec<Record> = loaded.chain(played).cloned().collect();
        ensure!(!games.is_empty(), "no hand has been played or loaded yet");
        self.write_games(
            path(typed),
            games,
            format!("{} played here", count(played.len(), "hand")),
        );
        Ok(())
    }

    fn write_games(&self, path: PathBuf, games: Vec<Record>, what: String) {
        let news = format!("{} holds {what}.", path.display());
        let saved: Vec<_> =
            self.files.unsaved.iter().filter(|hand| games.contains(hand)).cloned().collect();
        let work =
            tokio::task::spawn_blocking(move || files::save(&path, &RecordFile::from(games)));
        self.later(async { work.await? }, move |app, ()| {
            app.files.unsaved.retain(|hand| !saved.contains(hand));
            app.talk.news(news);
        });
    }

    pub(crate) fn download(&mut self, typed: &str) -> Result<()> {
        let (client, path) = (self.logged_in()?.client, path(typed));
        let work = async move {
            let games = download::own_games(&client).await?;
            ensure!(!games.records.is_empty(), "you have finished no ranked board yet");
            let news =
                format!("{} holds your {}.", path.display(), count(games.records.len(), "board"));
            tokio::task::spawn_blocking(move || files::save(&path, &games)).await??;
            Ok(news)
        };
        self.later(work, |app, news| app.talk.news(news));
        Ok(())
    }
}
