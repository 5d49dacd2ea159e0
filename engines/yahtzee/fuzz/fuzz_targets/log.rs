//! Any file is read or refused, the same in pieces as whole, and what is read survives both forms.

#![no_main]

use gps_yahtzee::{Game, Log, LogError, Reader, Rules};
use libfuzzer_sys::fuzz_target;

fn read(file: &[u8], piece: usize) -> (Vec<Log>, Option<LogError>) {
    let (mut reader, mut logs) = (Reader::default(), Vec::new());
    for piece in file.chunks(piece).map(Some).chain([None]) {
        match piece {
            Some(piece) => reader.push(piece),
            None => reader.end(),
        }
        while let Some(entry) = reader.take().transpose() {
            let Ok(entry) = entry else { return (logs, entry.err()) };
            assert!(entry.replay(Rules::Plain).is_ok() && entry.replay(Rules::Free).is_ok());
            assert!(
                entry.replay(Rules::Forced).ok().is_none_or(|game| game.card().total() <= 1575)
            );
            assert!(entry.bytes().is_none_or(|bytes| Log::from_bytes(bytes) == Ok(entry.log)));
            logs.push(entry.log);
        }
    }
    (logs, None)
}

fuzz_target!(|file: &[u8]| {
    let whole = read(file, usize::MAX);
    assert_eq!(read(file, 1 + file.len() % 61), whole);
    for log in whole.0 {
        let bytes = log.to_bytes();
        assert!((34..=Log::MAX_BYTES).contains(&bytes.len()));
        assert_eq!(Log::from_bytes(&bytes), Ok(log));
        assert_eq!(read(log.to_string().as_bytes(), usize::MAX), (vec![log], None));
    }
    if let Ok(game) = Game::resume(Rules::Forced, &String::from_utf8_lossy(file)) {
        assert_eq!(Game::resume(Rules::Forced, &game.to_string()), Ok(game));
    }
});
