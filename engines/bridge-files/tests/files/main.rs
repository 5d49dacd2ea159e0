//! Files in, events and rankings out.

mod corpus;
mod damaged;
mod records;
mod saved;
mod travellers;

use gps_bridge::Method;
use gps_bridge_files::Event;

const DEAL: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";

fn read(text: &str) -> Event {
    Event::read("club.pbn", text.as_bytes()).unwrap()
}

fn warnings(event: &Event) -> Vec<String> {
    event.warnings.iter().map(ToString::to_string).collect()
}

/// Each ranked pair as `rank id mean`.
fn ranking(event: &Event, method: Method) -> Vec<String> {
    let standings = event.tally(method).ranking.into_iter();
    standings
        .map(|s| format!("{} {} {:.2}", s.rank, event.pairs[s.pair].id, s.total.mean()))
        .collect()
}
