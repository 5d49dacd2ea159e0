//! What each target does with its bytes.

use gps_bridge::Method;
use gps_bridge_files::{Event, RecordFile};

/// Of a recap's events, so many are used one by one. More would only slow the search.
const MOST_EVENTS: usize = 4;

/// Reads a file whose start settles its format, and puts it to every use. What is written of
/// it must read again as the same boards and moves.
pub fn exercise(start: &str, bytes: &[u8]) {
    // A byte-order mark counts only at the start of the file.
    let is_utf16 = bytes.iter().take(2).any(|byte| matches!(byte, 0xfe | 0xff));
    let bytes = [if is_utf16 { b"" } else { start.as_bytes() }, bytes].concat();
    if let Ok(file) = RecordFile::read("fuzz", &bytes) {
        use_games(&file, &bytes);
    }
    if let Ok(events) = Event::read_all("fuzz", &bytes) {
        events.iter().take(MOST_EVENTS).for_each(use_event);
        use_event(&Event::merge(events.iter().chain(events.first()).cloned()));
    }
}

fn use_games(file: &RecordFile, bytes: &[u8]) {
    let pbn = file.to_pbn();
    // Beside a ranking, a game with nothing in it is only that ranking's heading.
    if file.records.first().is_some_and(|game| game.deal.is_some() || !game.is_unplayed()) {
        let again = RecordFile::read("fuzz", pbn.as_bytes()).expect("our own PBN reads");
        assert_eq!(again.records.len(), file.records.len());
        for (read, written) in again.records.iter().zip(&file.records) {
            assert_eq!(
                (read.deal, &read.calls, &read.cards, read.score),
                (written.deal, &written.calls, &written.cards, written.score)
            );
        }
    }
    for game in file.records.iter().filter(|game| game.deal.is_some()) {
        let line = game.to_lin().expect("the game has a deal");
        let again = RecordFile::read("fuzz", line.as_bytes()).expect("our own LIN reads").records;
        assert_eq!((again.len(), again[0].deal, &again[0].calls), (1, game.deal, &game.calls));
    }
    let _ = (file.to_text(), file.to_lin(), file.saved_over("fuzz", bytes));
}

fn use_event(event: &Event) {
    let _ = event.team_tally();
    for method in [Method::Matchpoints, Method::CrossImps, Method::Butler] {
        let tally = event.tally(method);
        assert_eq!(tally.points.len(), event.boards.len());
        let _ = event.differences(method, &tally);
    }
    let method = event.method.unwrap_or(Method::CrossImps);
    for written in [event.to_pbn(method), event.to_usebio(method), event.to_csv(method)] {
        let _ = Event::read("fuzz", written.as_bytes());
    }
}
