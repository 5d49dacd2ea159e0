//! Reading and printing files of bridge games.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use gps_bridge::{Method, Seat, Side};
use gps_bridge_files::{Json, Record, RecordFile, spreadsheet};
use gps_text::count;

use crate::output::write_json;
use crate::{Format, Output, files, print_with, warn};

/// The games of a file, with its warnings shown.
pub fn read(path: &Path) -> Result<RecordFile> {
    let (name, bytes) = files::read(path)?;
    let spinner = crate::spinner(&format!("Reading {name}"));
    let file = RecordFile::read(&name, &bytes)?;
    drop(spinner);
    file.warnings.iter().for_each(warn);
    Ok(file)
}

/// Fails for a file that has only a ranking.
pub fn require_boards(name: &str, file: &RecordFile) -> Result<()> {
    ensure!(!file.records.is_empty(), "{name} has a ranking but no boards; `gps tally` shows it");
    Ok(())
}

/// Prints the games in a format, unless `--json` was given.
pub fn print(out: Output, file: &RecordFile, format: Format) -> Result<()> {
    let format = if out.is_json() { Format::Json } else { format };
    warn_of_losses(&file.records, format)?;
    print_with(|out| write(out, file, format))
}

/// Writes the games in a format.
pub fn write(out: &mut dyn Write, file: &RecordFile, format: Format) -> Result<()> {
    let text = match format {
        Format::Json => return Ok(write_json(out, &Json(&file.records))?),
        Format::Pbn => file.to_pbn(),
        Format::Text => file.to_text(),
        Format::Lin => file.to_lin(),
        Format::Csv => csv(&file.records),
        Format::Usebio => {
            let event = file.clone().into_event("the boards")?;
            event.to_usebio(event.method.unwrap_or(Method::CrossImps))
        }
    };
    Ok(out.write_all(text.as_bytes())?)
}

/// A row for each game.
fn csv(games: &[Record]) -> String {
    let headings = "date,event,session,board,dealer,vulnerable,deal,north,east,south,west,\
                    contract,declarer,tricks,scoreNs,awardNs,awardEw,ruling";
    let row = |game: &Record| {
        let mut cells = vec![cell(game.date), game.title.clone(), game.session.clone()];
        cells.extend([cell(game.number), cell(game.dealer), cell(game.vulnerability)]);
        cells.push(cell(game.deal));
        cells.extend(Seat::ALL.map(|seat| cell(game.players[seat].as_ref())));
        cells.extend([cell(game.bidding), cell(game.contract().map(|(_, by)| by))]);
        cells.extend([cell(game.tricks), cell(game.score.and_then(|score| score.real()))]);
        let awards = game.score.and_then(|score| score.awards());
        cells.extend(Side::ALL.map(|side| cell(awards.map(|awards| awards[side]))));
        cells.push(cell(game.ruling.as_ref()));
        cells
    };
    sheet(headings, games.iter().map(row))
}

/// CSV under these headings, which have commas between them.
pub(crate) fn sheet(headings: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let headings = Vec::from_iter(headings.split(',').map(str::to_owned));
    spreadsheet::csv([headings].into_iter().chain(rows))
}

/// A cell of a spreadsheet, which is empty if the value is not known.
pub fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Says what LIN leaves out, if that is the format, and fails if it would leave out everything.
pub fn warn_of_losses(records: &[Record], format: Format) -> Result<()> {
    if format != Format::Lin {
        return Ok(());
    }
    ensure!(
        records.iter().any(|game| game.deal.is_some()),
        "LIN needs deals, and the file has none"
    );
    let is_adjusted = |game: &Record| {
        game.ruling.is_some()
            || game.score.map(|score| score.real())
                != game.outcome().map(|outcome| Some(outcome.score_ns(game.terms().1)))
    };
    let games = |test: &dyn Fn(&Record) -> bool| records.iter().filter(|game| test(game)).count();
    for (lost, what) in [
        (games(&|game| game.deal.is_none()), "a game without its deal"),
        (games(&Record::has_traveller), "a traveller"),
        (games(&is_adjusted), "a score that is not the contract's"),
    ] {
        if lost > 0 {
            warn(format_args!("LIN cannot hold {what}, which is lost for {}", count(lost, "game")));
        }
    }
    Ok(())
}
