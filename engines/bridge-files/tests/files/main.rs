//! Files in, events and rankings out.

mod corpus;
mod damaged;
mod encodings;
mod exported;
mod lin;
mod mailed;
mod people;
mod recaps;
mod records;
mod rulings;
mod saved;
mod sessions;
mod spellings;
mod standard;
mod teams;
mod travellers;
mod usebio;
mod written;

use gps_bridge::Method;
use gps_bridge_files::{Event, RecordFile};

const DEAL: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";

fn read(text: &str) -> Event {
    Event::read("club.pbn", text.as_bytes()).unwrap()
}

fn games(text: &str) -> RecordFile {
    RecordFile::read("club.pbn", text.as_bytes()).unwrap()
}

/// Each warning as `line: message`.
fn notes(file: &RecordFile) -> Vec<String> {
    file.warnings.iter().map(|warning| format!("{}: {}", warning.line, warning.message)).collect()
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

/// One of the small files in tests/cases, each of which stands for a way in which programs write.
fn case(name: &str) -> Event {
    Event::read(name, &case_bytes(name)).unwrap()
}

fn case_bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
