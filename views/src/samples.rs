//! The service's answers, for tests.

use gps_proto::v1::{Board, Event, Scoring, TableResult};

/// Each hand is one suit: North has the spades, East hearts, South diamonds and West clubs.
pub(crate) const DEAL: &str =
    "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";

/// A board of an event at matchpoints.
pub(crate) fn board(event: &str, date: &str, results: Vec<TableResult>) -> Board {
    let event = Event { id: event.to_owned(), date: Some(date.to_owned()), ..Event::default() };
    Board {
        number: 1,
        dealer: "N".to_owned(),
        vulnerable: "None".to_owned(),
        deal: Some(DEAL.to_owned()),
        scoring: Scoring::Mp.into(),
        event: Some(event),
        results,
        ..Board::default()
    }
}

/// 4♠ by North. Each player's id is their name.
pub(crate) fn result(id: &str, names: [&str; 4], score_ns: i32, percent_ns: f64) -> TableResult {
    let names = names.map(|name| Some(name.to_owned()));
    let [north, east, south, west] = names.clone();
    let [north_id, east_id, south_id, west_id] = names;
    TableResult {
        id: id.to_owned(),
        north,
        east,
        south,
        west,
        north_id,
        east_id,
        south_id,
        west_id,
        contract: Some("4S".to_owned()),
        declarer: Some("N".to_owned()),
        tricks: Some(10),
        score_ns: Some(score_ns),
        points_ns: Some(percent_ns),
        points_ew: Some(100.0 - percent_ns),
        count: 1,
        ..TableResult::default()
    }
}
