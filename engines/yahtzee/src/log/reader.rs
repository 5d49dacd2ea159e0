//! Reading a file of games in either form, a piece at a time.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::text::Typed;
use super::{Fault, Location, Log, LogError, binary};
use crate::{Game, Rules};

/// Turns the pieces of a file into games. It tells the form from the first bytes, and holds only
/// what has been pushed and not yet taken.
#[derive(Default)]
pub struct Reader {
    form: Form,
    bytes: Vec<u8>,
    read: usize,
    /// The offset in the file of the first unread byte.
    offset: u64,
    games: u64,
    ended: bool,
}

#[derive(Default)]
enum Form {
    #[default]
    Unknown,
    Binary,
    Text(Box<Typed>),
}

/// A game, and where it stood in its file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Which game of the file it is, from 1.
    pub number: u64,
    /// The game.
    pub log: Log,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Binary { offset: u64, bytes: [u8; Log::MAX_BYTES], length: usize },
    Text { scored_on: [u64; 13] },
}

impl Reader {
    /// Adds the next piece of the file.
    pub fn push(&mut self, piece: &[u8]) {
        if let Form::Text(typed) = &mut self.form {
            return typed.push(piece, false);
        }
        self.bytes.drain(..self.read);
        self.read = 0;
        self.bytes.extend_from_slice(piece);
        if self.bytes.len() >= Log::MAX_BYTES {
            self.tell_form();
        }
    }

    /// Says that the file has no more pieces. Its last games are still to be taken.
    pub fn end(&mut self) {
        self.tell_form();
        if let (Form::Text(typed), false) = (&mut self.form, self.ended) {
            typed.push(&[], true);
        }
        self.ended = true;
    }

    /// Whether the file has turned out to be text.
    pub fn is_text(&self) -> bool {
        matches!(self.form, Form::Text(_))
    }

    /// The next game, or `None` if it has not all come or the file is over. Stop at an error.
    pub fn take(&mut self) -> Result<Option<Entry>, LogError> {
        let number = self.games + 1;
        let refusal = |location, fault| LogError { game: number, location, fault };
        let (log, source) = match &mut self.form {
            Form::Unknown => return Ok(None),
            Form::Text(typed) => match typed.game(self.ended) {
                Ok(Some(log)) => (log, Source::Text { scored_on: typed.scored_on }),
                Ok(None) => return Ok(None),
                Err(fault) => return Err(refusal(Location::Line(typed.line), fault)),
            },
            Form::Binary => match binary::decode(&self.bytes[self.read..]) {
                Ok((log, length)) => {
                    let (offset, mut bytes) = (self.offset, [0; _]);
                    bytes[..length].copy_from_slice(&self.bytes[self.read..][..length]);
                    self.read += length;
                    self.offset += length as u64;
                    (log, Source::Binary { offset, bytes, length })
                }
                Err((present, Fault::CutOff)) if present == 0 || !self.ended => return Ok(None),
                Err((at, fault)) => {
                    return Err(refusal(Location::Byte(self.offset + at as u64), fault));
                }
            },
        };
        self.games = number;
        Ok(Some(Entry { number, log, source }))
    }

    fn tell_form(&mut self) {
        if let Form::Unknown = self.form {
            let head = &self.bytes[..self.bytes.len().min(Log::MAX_BYTES)];
            self.form = text_encoding(head).map_or(Form::Binary, |encoding| {
                let mut typed = Box::new(Typed::new(encoding));
                typed.push(&std::mem::take(&mut self.bytes), false);
                Form::Text(typed)
            });
        }
    }
}

/// The binary form has no signature, so a file is binary if it starts with a whole game, or with
/// anything that text would not hold.
fn text_encoding(head: &[u8]) -> Option<&'static Encoding> {
    if binary::decode(head).is_ok() {
        return None;
    }
    let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
    let wide = |zero: usize| {
        let is_ascii = |pair: &[u8]| pair[zero] == 0 && is_text(&pair[1 - zero]);
        head.len() >= 8 && head.chunks_exact(2).all(is_ascii)
    };
    let is_utf8 = str::from_utf8(head).err().is_none_or(|error| error.error_len().is_none());
    let starts_well = matches!(head.trim_ascii_start(), [b'#' | b'1'..=b'6', ..]);
    match Encoding::for_bom(head) {
        Some((marked, _)) if marked != UTF_8 => Some(marked),
        _ if wide(1) => Some(UTF_16LE),
        _ if wide(0) => Some(UTF_16BE),
        _ => (head.iter().all(is_text) && (is_utf8 || starts_well)).then_some(UTF_8),
    }
}

impl Entry {
    /// The bytes that the game came in, if the file was binary.
    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.source {
            Source::Binary { bytes, length, .. } => Some(&bytes[..*length]),
            Source::Text { .. } => None,
        }
    }

    /// The game under `rules`. If they forbid it, the error names the rules that do not.
    pub fn replay(&self, rules: Rules) -> Result<Game, LogError> {
        self.log.replay(rules).map_err(|(turn, why)| {
            let location = match self.source {
                Source::Text { scored_on } => Location::Line(scored_on[turn]),
                Source::Binary { offset, .. } => {
                    Location::Byte(offset + binary::offset_of(&self.log, turn) as u64)
                }
            };
            let fits = |other: &Rules| self.log.replay(*other).is_ok();
            let fitting = Rules::ALL.into_iter().filter(fits).collect();
            LogError {
                game: self.number,
                location,
                fault: Fault::OtherRules { rules, why, fitting },
            }
        })
    }
}
