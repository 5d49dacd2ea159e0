//! `gps tally`.

mod csv;
mod json;
mod sheet;
mod text;

use std::mem::ManuallyDrop;

use anyhow::Result;
use gps_bridge_files::Event;
use gps_console::{Output, warn};

pub(crate) use self::csv::Rows;
use self::sheet::Sheet;
use crate::{options, reading};

pub(crate) fn run(out: Output, options: options::Tally) -> Result<()> {
    let (mut events, scoring) = (reading::events(&options.files)?, options.files.scoring);
    // Rankings with no boards cannot be compared, so each of several is shown by itself.
    let mut rankings =
        Vec::from_iter(events.iter().filter(|event| reading::is_ranking_only(event)));
    if rankings.len() == 1 {
        rankings.clear();
    }
    let has_more = rankings.len() < events.len();
    let apart = |event: &Event| Sheet::new(event.clone(), reading::method(event, scoring));
    let parts = Vec::from_iter(rankings.into_iter().map(apart));
    if !has_more && !out.is_json() {
        events.clear();
    }
    let (event, method) = reading::as_one(events, scoring);
    // The program ends next, which is quicker than freeing millions of results one by one.
    let whole = ManuallyDrop::new(Sheet::new(event, method));

    let shown = Vec::from_iter(has_more.then_some(&*whole).into_iter().chain(&parts));
    shown.iter().flat_map(|sheet| sheet.notes()).for_each(warn);
    let json = || json::document(&whole, &parts);
    match options.csv {
        Some(rows) => out.either_streamed(json, || csv::lines(&shown, rows)),
        None => out.either_streamed(json, || text::lines(&shown, options.ranking)),
    }
}
