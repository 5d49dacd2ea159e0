//! `gps replay`: stepping through the games of a file.
//!
//! `cursor` holds the board, table and step that are shown, and `draw` shows them.

mod cursor;
mod draw;

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use gps_bridge_files::RecordFile;
use gps_console::{Format, Output, files, games};
use gps_robot_cli::Study;
use gps_text::count;
use ratatui::crossterm::event::{self, Event, KeyEventKind};
use tokio::signal::unix::{SignalKind, signal};

use self::cursor::Cursor;

#[derive(Args)]
pub(crate) struct Replay {
    /// A PBN, LIN or USEBIO file, or a handviewer link; - is standard input
    file: PathBuf,
    /// Start at the board of this number; with no terminal, print only that
    #[arg(long, value_name = "N")]
    board: Option<u32>,
    /// Start at this table's play of it, counted from 1
    #[arg(long, value_name = "N", requires = "board", value_parser = value_parser!(u32).range(1..))]
    table: Option<u32>,
}

pub(crate) async fn run(out: Output, options: Replay) -> Result<()> {
    let (mut file, name) = (games::read(&options.file)?, files::name(&options.file));
    games::require_boards(&name, &file)?;
    let boards = tables_by_board(&file);
    let number = |games: &Vec<usize>| file.records[games[0]].number;
    let board = options.board.map(|wanted| {
        let index = boards.iter().position(|games| number(games) == Some(wanted));
        index.with_context(|| format!("{name} has no board {wanted}"))
    });
    let board = board.transpose()?;
    let table = options.table.map(|table| table as usize - 1);
    let tables = boards[board.unwrap_or(0)].len();
    ensure!(table < Some(tables), "the file has that board at {}", count(tables, "table"));

    if out.is_json() || !stdout().is_terminal() {
        if let Some(games) = board.map(|board| &boards[board]) {
            let games = table.map_or(&games[..], |table| &games[table..=table]);
            file.records = games.iter().map(|&game| file.records[game].clone()).collect();
        }
        return games::print(out, &file, Format::Text);
    }
    for kind in [SignalKind::terminate(), SignalKind::hangup(), SignalKind::interrupt()] {
        let mut signal = signal(kind)?;
        tokio::spawn(async move {
            signal.recv().await;
            let _ = ratatui::crossterm::execute!(stdout(), ratatui::crossterm::cursor::Show);
            let _ = ratatui::try_restore();
            std::process::exit(128 + kind.as_raw_value());
        });
    }
    let cursor = Cursor::new(file, boards, Study::start()?, board.unwrap_or(0), table.unwrap_or(0));
    let outcome = tokio::task::spawn_blocking(move || interact(cursor)).await;
    let _ = ratatui::try_restore();
    outcome?
}

/// Each board's games. A bare deal is left out if the file also has a played game of it.
fn tables_by_board(file: &RecordFile) -> Vec<Vec<usize>> {
    let mut boards = file.games_by_board();
    let has_more = |&game: &usize| !file.records[game].is_unplayed();
    for games in boards.iter_mut().filter(|games| games.iter().any(has_more)) {
        games.retain(has_more);
    }
    boards
}

fn interact(mut cursor: Cursor) -> Result<()> {
    let mut terminal = ratatui::try_init().context("cannot use this terminal")?;
    loop {
        cursor.study();
        terminal.draw(|frame| draw::screen(frame, &cursor))?;
        if cursor.studied().is_none() && !event::poll(Duration::from_millis(50))? {
            continue;
        }
        if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
            && cursor.press(key).is_break()
        {
            return Ok(());
        }
    }
}
