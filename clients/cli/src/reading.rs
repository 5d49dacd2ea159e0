//! Reading the files that a command names as one event.

use anyhow::Result;
use gps_bridge::Method;
use gps_bridge_files::{Event, Kind};
use gps_console::{files, warn};

use crate::options::Files;

/// Every event of every file, with its warnings shown. Only a recap has more than one.
pub(crate) fn events(Files { paths, scoring }: &Files) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    for path in paths {
        let (name, bytes) = files::read(path)?;
        let _spinner = gps_console::spinner(&format!("Reading {name}"));
        events.extend(Event::read_all(&name, &bytes)?);
    }
    for event in &mut events {
        event.warnings.drain(..).for_each(warn);
    }
    let mut methods = events.iter().map(|event| method(event, *scoring));
    if let Some(kept) = methods.find(|&method| scoring.is_some_and(|chosen| chosen != method)) {
        warn(format_args!("a ranking has no results to score again, so it stays {kept}"));
    }
    Ok(events)
}

/// Whether the file's own ranking is all that there is to go by.
pub(crate) fn is_ranking_only(event: &Event) -> bool {
    event.is_ranking_only() || event.field() == 0 && !event.teams.is_empty()
}

/// The events as one, and the method to score it by. It warns if that is a guess.
pub(crate) fn as_one(mut events: Vec<Event>, chosen: Option<Method>) -> (Event, Method) {
    // A file of hands has no say while the results state a method.
    let played = events.iter().filter(|event| event.field() > 0);
    let stated = Vec::from_iter(played.filter_map(|event| event.method));
    let mut event = if events.len() == 1 { events.remove(0) } else { Event::merge(events) };
    event.warnings.iter().for_each(warn);

    event.method = stated.first().copied().or(event.method);
    let method = method(&event, chosen);
    let is_unstated = event.method.is_none() && event.field() > 0 && event.kind != Kind::Teams;
    if chosen.is_none() && is_unstated {
        warn(format_args!("no scoring is stated, so it is {method}; --scoring sets another"));
    } else if chosen.is_none() && stated.iter().any(|&other| other != method) {
        warn(format_args!(
            "the files differ in scoring, so it is {method}; --scoring sets another"
        ));
    }
    (event, method)
}

/// The chosen method, or else the event's own. A ranking's figures keep the unit that they have.
pub(crate) fn method(event: &Event, chosen: Option<Method>) -> Method {
    let method =
        if event.is_ranking_only() { event.method.or(chosen) } else { chosen.or(event.method) };
    method.unwrap_or(Method::CrossImps)
}
