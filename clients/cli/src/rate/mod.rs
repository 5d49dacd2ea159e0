//! `gps rate`.

mod report;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use gps_bridge_files::{Event, Warning};
use gps_console::{Output, complain, files, warn};
use gps_rating::{Results, Season};
use time::{Date, Duration, UtcDateTime};

use self::report::Report;
use crate::options::Files;
use crate::{boards, reading};

#[derive(Args)]
pub(crate) struct Rate {
    #[command(flatten)]
    files: Files,
    /// Rate as on this day, and leave later results out [default: the last day of play]
    #[arg(long, value_name = "DAY", value_parser = day)]
    date: Option<Date>,
    /// Also print what was expected of each pair in each event
    #[arg(long)]
    events: bool,
    /// Rate a recap that has faulty rows, reading it as `gps import` does
    #[arg(long)]
    allow_faults: bool,
}

fn day(text: &str) -> Result<Date, &'static str> {
    gps_bridge_files::date(&boards::day(text)?.to_string()).ok_or("give a day such as 2026-12-31")
}

pub(crate) fn run(out: Output, options: Rate) -> Result<()> {
    let today = UtcDateTime::now().date();
    let season = Season::of(read(&options)?, options.date.map_or(today, |day| day.min(today)));
    let mut nights = Vec::new();
    let ratings =
        Results::from_iter(&season.nights).rate(options.date, &mut |night| nights.push(night))?;
    if nights.is_empty() {
        let when = options.date.map(|day| format!(" on or before {day}")).unwrap_or_default();
        bail!("no named player has a score{when} that can be compared with another's");
    }
    let report = Report::new(&season, &ratings, &nights);
    out.either(|| &report, || report.lines(options.events))
}

/// Every event of every file. A wrong row moves everyone's rating, so by default it stops the command.
fn read(options: &Rate) -> Result<Vec<Event>> {
    let (mut events, mut faults) = (Vec::new(), 0);
    for path in &options.files.paths {
        let (name, bytes) = files::read(path)?;
        let mut own = {
            let _spinner = gps_console::spinner(&format!("Reading {name}"));
            Event::read_all(&name, &bytes)?
        };
        let first = own.first().with_context(|| format!("{name}: the file has no event"))?;
        for warning in &first.warnings {
            match fault(warning).filter(|_| first.field() == 0 && !options.allow_faults) {
                Some(cause) => {
                    complain(format_args!("{}:{}: {cause}", warning.file, warning.line));
                    faults += 1;
                }
                None => warn(warning),
            }
        }
        for event in &mut own {
            check(event, &name, options)?;
            event.method = Some(reading::method(event, options.files.scoring));
        }
        events.append(&mut own);
    }
    ensure!(faults == 0, "nothing is rated; correct those rows, or add --allow-faults");
    Ok(events)
}

/// What is wrong with a recap's row, without what an import would do about it.
fn fault(warning: &Warning) -> Option<&str> {
    let remedies =
        ["; the row is left out", "; they are left out", "; they are taken as two people"];
    remedies.into_iter().find_map(|remedy| warning.message.strip_suffix(remedy))
}

fn check(event: &Event, name: &str, options: &Rate) -> Result<()> {
    let has_figures = event.pairs.iter().any(|pair| pair.published.figure.is_some());
    if event.field() == 0 && !has_figures {
        warn(format_args!(
            "{name}: an event has no scores of pairs or players, so it is not rated"
        ));
        return Ok(());
    }
    if event.date.is_none() {
        ensure!(
            event.field() > 0 || options.allow_faults,
            "{name}: no row has a date; add the dates, or --allow-faults to take them as today"
        );
        warn(format_args!("{name}: there is no date, so it counts as played today, or on --date"));
    }
    if let Some(day) =
        event.date.filter(|&day| day > UtcDateTime::now().date() + Duration::days(366))
    {
        warn(format_args!(
            "{name}: {day} is over a year ahead, so all else fades; if it is a slip, --date leaves it out"
        ));
    }
    if event.method.or(options.files.scoring).is_none() && event.teams.is_empty() {
        warn(format_args!("{name}: no scoring is stated, so it is imp; --scoring sets another"));
    }
    Ok(())
}
