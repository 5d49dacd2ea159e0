//! Portable Bridge Notation, as real programs write it.
//!
//! `scanner` finds tags and the words under them, and `game` groups the tags into games. Each game
//! gives a board, with its own result (`record`) or a whole traveller (`score_table`). `boards`
//! then puts names from the `roster` to the lines.

mod boards;
mod game;
mod heading;
mod moves;
mod record;
mod roster;
mod scanner;
mod score;
mod score_table;
mod seating;
mod table;

use self::boards::Boards;
use self::game::{Games, Name};
use self::heading::Heading;
use self::roster::Roster;
use self::table::Table;
use crate::problem::Problems;
use crate::{Event, ReadError, limits};

pub(crate) fn read(text: &str, problems: &mut Problems) -> Result<Event, ReadError> {
    let mut games = Games::new(text);
    let mut heading = Heading::default();
    let mut roster = Roster::default();
    let mut boards = Boards::default();
    let mut is_bridge = false;
    let (mut count, mut lines) = (0, 0);
    while let Some(game) = games.next(problems) {
        count += 1;
        lines += game.tag(Name::ScoreTable).map_or(0, |tag| Table::new(tag).most_rows());
        let sizes = [(count, limits::GAMES, "games"), (lines, limits::LINES, "results")];
        if let Some((_, most, what)) = sizes.into_iter().find(|(size, most, _)| size > most) {
            return Err(
                problems.refuse(format_args!("the file has more than the limit of {most} {what}"))
            );
        }
        heading.read(&game, problems);
        roster.read(&game, problems);
        // Chess games have the same syntax, but none of these tags.
        let has_board = [Name::Deal, Name::ScoreTable, Name::Contract, Name::Auction]
            .iter()
            .any(|&name| game.tag(name).is_some());
        if has_board {
            boards.read(&game, problems);
            problems.board = None;
        }
        is_bridge |= has_board;
    }
    if !is_bridge {
        return Err(problems.refuse(not_pbn(text)));
    }
    let event = boards.finish(roster, heading.finish(), problems);
    match event.boards.iter().find(|board| board.tables() > limits::TABLES_A_BOARD) {
        Some(board) => Err(problems.refuse(format_args!(
            "board {} has more than the limit of {} results",
            board.number,
            limits::TABLES_A_BOARD
        ))),
        None => Ok(event),
    }
}

fn not_pbn(text: &str) -> &'static str {
    if text.trim_start().starts_with('<') {
        "this is XML or HTML, not a PBN file; export the event as PBN"
    } else if text.contains("md|") {
        "this is a LIN file, not a PBN file; export the event as PBN"
    } else {
        "this is not a PBN file: it has no Deal, Contract, Auction or ScoreTable tag"
    }
}
