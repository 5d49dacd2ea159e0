//! What each target does with its bytes.

use gps_bridge::Method;
use gps_bridge_files::{Event, RecordFile};

/// Reads a file whose first line settles its format, and puts it to every use. What is written of
/// it must read again as the same boards and moves.
pub fn exercise(first_line: &str, bytes: &[u8]) {
    // Bytes that are not text keep the start of the file, where its encoding is told.
    let is_utf16 = bytes.iter().take(2).any(|byte| matches!(byte, 0 | 0xfe | 0xff));
    let bytes = [if is_utf16 { b"" } else { first_line.as_bytes() }, bytes].concat();
    let Ok(file) = RecordFile::read("fuzz", &bytes) else { return };

    let again = RecordFile::read("fuzz", file.to_pbn().as_bytes()).expect("our own PBN reads");
    assert_eq!(again.records.len(), file.records.len());
    for (read, written) in again.records.iter().zip(&file.records) {
        assert_eq!(
            (read.deal, &read.calls, &read.cards, read.score),
            (written.deal, &written.calls, &written.cards, written.score)
        );
    }
    for game in file.records.iter().filter(|game| game.deal.is_some()) {
        let line = game.to_lin().expect("the game has a deal");
        let again = RecordFile::read("fuzz", line.as_bytes()).expect("our own LIN reads").records;
        assert_eq!((again.len(), again[0].deal, &again[0].calls), (1, game.deal, &game.calls));
    }
    let _ = (file.to_text(), file.saved_over("fuzz", &bytes));
    if let Ok(event) = file.into_event("fuzz") {
        let merged = Event::merge([event.clone(), event]);
        for method in [Method::Matchpoints, Method::CrossImps, Method::Butler] {
            assert_eq!(merged.tally(method).points.len(), merged.boards.len());
        }
    }
}
