//! An upload's checked games, kept in a nameless file until the last has come. So a large upload
//! takes little memory, and a slow one holds no connection to the database. Every method blocks.

use std::fs::File;
use std::io::{Read, Seek, Write};

use gps_platform::{Error, Result};
use gps_yahtzee::{Game, Log, LogError, Reader, Rules};
use sha2::{Digest, Sha256};

/// Games in one statement.
const BATCH: usize = 8192;
/// A score, a count of Yahtzees, a length, a log and a fingerprint.
const RECORD: usize = 2 + 1 + 1 + Log::MAX_BYTES + 16;

/// Games as the columns that are stored for them.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) fingerprints: Vec<[u8; 16]>,
    pub(crate) scores: Vec<i32>,
    pub(crate) yahtzees: Vec<i32>,
    pub(crate) logs: Vec<Vec<u8>>,
}

/// The same for every way of writing a game, given its reduced bytes.
pub(crate) fn fingerprint(reduced: &[u8]) -> [u8; 16] {
    *Sha256::digest(reduced).first_chunk().expect("a digest has 32 bytes")
}

pub(crate) struct Spool {
    rules: Rules,
    reader: Reader,
    file: File,
    pub(crate) games: usize,
    unread: usize,
}

impl Spool {
    pub(crate) fn new(rules: Rules) -> Result<Self> {
        let file = tempfile::tempfile().map_err(unusable)?;
        Ok(Self { rules, reader: Reader::default(), file, games: 0, unread: 0 })
    }

    /// Checks and keeps the games that the next piece of the upload completes.
    pub(crate) fn push(&mut self, piece: &[u8], is_last: bool) -> Result<()> {
        let refusal = |cause: LogError| Error::Invalid(cause.to_string());
        self.reader.push(piece);
        if is_last {
            self.reader.end();
        }
        let mut records = Vec::new();
        while let Some(entry) = self.reader.take().map_err(refusal)? {
            let (game, reduced) =
                (entry.replay(self.rules).map_err(refusal)?, entry.log.to_bytes());
            records.extend(record(&game, &reduced, entry.bytes().unwrap_or(&reduced)));
            self.games += 1;
        }
        self.file.write_all(&records).map_err(unusable)?;
        if is_last {
            self.file.rewind().map_err(unusable)?;
            self.unread = self.games;
        }
        Ok(())
    }

    /// The next games, in their order, once the last piece has come.
    pub(crate) fn batch(&mut self) -> Result<Option<Batch>> {
        let games = self.unread.min(BATCH);
        self.unread -= games;
        let mut records = vec![[0; RECORD]; games];
        self.file.read_exact(records.as_flattened_mut()).map_err(unusable)?;
        let mut batch = Batch::default();
        for [low, high, yahtzees, length, rest @ ..] in records {
            let (log, fingerprint) = rest.split_last_chunk().expect("a record ends with one");
            batch.scores.push(u16::from_le_bytes([low, high]).into());
            batch.yahtzees.push(yahtzees.into());
            batch.logs.push(log[..length.into()].to_vec());
            batch.fingerprints.push(*fingerprint);
        }
        Ok((games > 0).then_some(batch))
    }
}

fn record(game: &Game, reduced: &[u8], log: &[u8]) -> [u8; RECORD] {
    let [low, high] = game.card().total().to_le_bytes();
    let mut record = [0; RECORD];
    record[..4].copy_from_slice(&[low, high, game.card().yahtzees(), log.len() as u8]);
    record[4..][..log.len()].copy_from_slice(log);
    record[RECORD - 16..].copy_from_slice(&fingerprint(reduced));
    record
}

fn unusable(cause: std::io::Error) -> Error {
    Error::Internal(format!("an upload cannot be kept in the temporary folder: {cause}"))
}
