//! The text form: one roll a line, with what the player did next.

use std::fmt;

use encoding_rs::{Decoder, Encoding};

use super::{Fault, Log};
use crate::notation::is_gap;
use crate::{Dice, Game, IllegalMove, Keep, Move, Rules, Turn};

pub(super) const MAX_LINE: usize = 4096;

impl fmt::Display for Log {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_moves(out, self.turns.iter().flat_map(Turn::moves))
    }
}

/// The text form of the game so far. A roll that awaits its move is a last line with dice alone.
impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_moves(out, self.turns().iter().flat_map(Turn::moves))?;
        let Some(rolls) = self.rolls() else { return Ok(()) };
        write_moves(out, rolls.keeps())?;
        writeln!(out, "{}", rolls.dice())
    }
}

fn write_moves(
    out: &mut fmt::Formatter<'_>,
    mut moves: impl Iterator<Item = (Dice, Move)>,
) -> fmt::Result {
    moves.try_for_each(|(dice, made)| writeln!(out, "{dice}  {made}"))
}

impl Game {
    /// Reads back a game as it printed, over or not.
    pub fn resume(rules: Rules, text: &str) -> Result<Self, Fault> {
        let (mut game, mut keep) = (Self::new(rules), Keep::NONE);
        let mut lines = text.lines().peekable();
        while let Some(line) = lines.next() {
            if let (None, Ok(dice)) = (lines.peek(), line.parse()) {
                game.roll(keep, dice)?;
                return Ok(game);
            } else if let Some((dice, made)) = roll_on(line)? {
                keep = game.play(keep, dice, made)?;
            }
        }
        if game.dice().is_some() { Err(Fault::CutOff) } else { Ok(game) }
    }

    /// Takes a roll and the move after it, and gives the dice that are kept for the next.
    fn play(&mut self, kept: Keep, dice: Dice, made: Move) -> Result<Keep, IllegalMove> {
        self.roll(kept, dice)?;
        match made {
            Move::Keep(keep) => self.may_roll(keep).map(|()| keep),
            Move::Score(category) => self.score(category).map(|_| Keep::NONE),
        }
    }
}

/// A text log part-way through being read.
pub(super) struct Typed {
    decoder: Decoder,
    text: String,
    read: usize,
    after_return: bool,
    /// The number of the last line that was taken.
    pub(super) line: u64,
    game: Game,
    keep: Keep,
    /// The line on which each turn of the game was scored.
    pub(super) scored_on: [u64; 13],
    last_roll_on: u64,
}

impl Typed {
    pub(super) fn new(encoding: &'static Encoding) -> Self {
        Self {
            decoder: encoding.new_decoder(),
            text: String::new(),
            read: 0,
            after_return: false,
            line: 0,
            // The plain rules forbid only what all rules do.
            game: Game::new(Rules::Plain),
            keep: Keep::NONE,
            scored_on: [0; 13],
            last_roll_on: 0,
        }
    }

    pub(super) fn push(&mut self, bytes: &[u8], last: bool) {
        self.text.drain(..self.read);
        self.read = 0;
        self.text.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        // There is room for all of it, and what cannot be decoded is refused with its line.
        let _ = self.decoder.decode_to_string(bytes, &mut self.text, last);
        if last {
            self.text.push('\n');
        }
    }

    /// The next game, if all its lines have come.
    pub(super) fn game(&mut self, ended: bool) -> Result<Option<Log>, Fault> {
        while let Some(line) = self.next_line()? {
            if let Some((dice, made)) = roll_on(&self.text[line])? {
                self.last_roll_on = self.line;
                self.scored_on[self.game.turns().len()] = self.line;
                self.keep = self.game.play(self.keep, dice, made)?;
            }
            if let Some(log) = self.game.log() {
                self.game = Game::new(Rules::Plain);
                return Ok(Some(log));
            }
        }
        if ended && (self.game.dice().is_some() || !self.game.turns().is_empty()) {
            self.line = self.last_roll_on;
            return Err(Fault::CutOff);
        }
        Ok(None)
    }

    /// Lines end with LF, CRLF or CR.
    fn next_line(&mut self) -> Result<Option<std::ops::Range<usize>>, Fault> {
        let bytes = self.text.as_bytes();
        if self.read < bytes.len() && std::mem::take(&mut self.after_return) {
            self.read += usize::from(bytes[self.read] == b'\n');
        }
        let (start, rest) = (self.read, &bytes[self.read..]);
        let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        if length.unwrap_or(rest.len()) > MAX_LINE {
            self.line += 1;
            return Err(Fault::LongLine);
        }
        Ok(length.map(|length| {
            self.after_return = rest[length] == b'\r';
            self.read += length + 1;
            self.line += 1;
            start..start + length
        }))
    }
}

fn roll_on(line: &str) -> Result<Option<(Dice, Move)>, Fault> {
    // Joining files leaves byte-order marks within them, and DOS ends a file with Ctrl-Z.
    let blank = |character: char| is_gap(character) || matches!(character, '\u{feff}' | '\u{1a}');
    let line = line.split_once('#').map_or(line, |(before, _)| before).trim_matches(blank);
    if line.is_empty() {
        return Ok(None);
    }
    let end = line.find(|character: char| !character.is_ascii_digit() && !is_gap(character));
    match line.split_at(end.unwrap_or(line.len())) {
        ("", _) | (_, "") => {
            let expected = "five dice and a move, such as \"2 2 4 5 6 keep 2 2\"";
            Err(crate::ParseError::new(line, expected).into())
        }
        (dice, made) => Ok(Some((dice.parse()?, made.parse()?))),
    }
}
