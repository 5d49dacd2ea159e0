//! Portable Bridge Notation, as real programs write it.
//!
//! `scanner` finds tags and the words under them, and `game` groups the tags into games. Each game
//! gives a `record`, which may have a whole traveller (`score_table`). `export` writes them back.

mod export;
mod game;
mod heading;
mod moves;
mod record;
mod roster;
mod scanner;
mod score_table;
mod table;

pub(crate) use self::export::{Export, Sequel};
use self::game::{Games, Name};
use self::heading::Headings;
pub(crate) use self::scanner::starts_with_tag;
use self::table::Table;
use crate::problem::Problems;
use crate::{ReadError, Record, RecordFile, limits};

pub(crate) fn read(text: &str, problems: &mut Problems) -> Result<RecordFile, ReadError> {
    let mut games = Games::new(text);
    let mut headings = Headings::default();
    let mut file = RecordFile::default();
    let mut preamble: Option<Record> = None;
    let (mut count, mut lines) = (0, 0);
    while let Some(game) = games.next(problems) {
        count += 1;
        lines += game.tag(Name::ScoreTable).map_or(0, |tag| Table::new(tag).most_rows());
        problems.limit(count, limits::GAMES, "games")?;
        problems.limit(lines, limits::LINES, "results")?;
        let mut heading = headings.read(&game, problems);
        roster::read(&mut file.roster, &game, problems);
        // A game with no board may head the ones after it.
        if let Some(preamble) = preamble.take() {
            heading.take_heading(&preamble);
        }
        // Chess games have the same syntax, but none of these tags.
        let has_board = [Name::Deal, Name::ScoreTable, Name::Contract, Name::Auction]
            .iter()
            .any(|&name| game.tag(name).is_some());
        if has_board {
            file.records.push(record::read(&game, heading, problems));
            problems.board = None;
        } else {
            preamble = Some(heading);
        }
        games.recycle(game);
    }
    if file.records.is_empty() {
        return Err(problems.refuse(match text.trim_start().starts_with('<') {
            true => "this is XML or HTML, but not a USEBIO file; export the event as USEBIO or PBN",
            false => "this is not a PBN, LIN or USEBIO file: it has no deal, auction or result",
        }));
    }
    headings.finish(&mut file.records);
    Ok(file)
}
