//! The binary form: one stream of bits, least significant first, padded with zeros to a byte.
//!
//! Each turn has a dice id of 8 bits, and then twice 5 flags that mark the newly rolled dice, with
//! the new id unless they are zero. The order of the boxes follows, as a Lehmer code of 33 bits.

use super::{Fault, Location, Log, LogError};
use crate::{Category, Dice, Rolls, Turn};

const ID_BITS: usize = 8;
const FLAG_BITS: usize = 5;
const ORDER_BITS: usize = 33;
const ORDERS: u64 = 6_227_020_800;

/// A game's bytes, with room to reach any field with one load of eight.
struct Bits {
    bytes: [u8; Log::MAX_BYTES + 8],
    position: usize,
}

impl Bits {
    fn word(&self) -> u64 {
        let bytes = self.bytes[self.position / 8..].first_chunk();
        bytes.map_or(0, |bytes| u64::from_le_bytes(*bytes))
    }

    fn put(&mut self, width: usize, value: u64) {
        let word = self.word() | value << (self.position % 8);
        self.bytes[self.position / 8..][..8].copy_from_slice(&word.to_le_bytes());
        self.position += width;
    }
}

/// A fault, and its offset from the start of the game.
pub(super) type Refusal = (usize, Fault);

struct Fields {
    bits: Bits,
    length: usize,
}

impl Fields {
    /// The next field's offset and value.
    fn take(&mut self, width: usize) -> Result<(usize, u64), Refusal> {
        let start = self.bits.position;
        if start + width > self.length * 8 {
            return Err((self.length, Fault::CutOff));
        }
        let value = self.bits.word() >> (start % 8) & ((1 << width) - 1);
        self.bits.position += width;
        Ok((start / 8, value))
    }

    fn dice(&mut self) -> Result<Dice, Refusal> {
        let (offset, id) = self.take(ID_BITS)?;
        Dice::from_id(id as u8).ok_or((offset, Fault::DiceId(id as u8)))
    }

    fn rolls(&mut self) -> Result<Rolls, Refusal> {
        let mut rolls = Rolls::first(self.dice()?);
        for _ in 0..2 {
            let (offset, flags) = self.take(FLAG_BITS)?;
            let dice = if flags == 0 { rolls.dice() } else { self.dice()? };
            rolls.roll(dice.pick(!flags as u8), dice).map_err(|why| (offset, why.into()))?;
        }
        Ok(rolls)
    }
}

/// The game at the start of `bytes`, and how many of them it takes.
pub(super) fn decode(bytes: &[u8]) -> Result<(Log, usize), Refusal> {
    let length = bytes.len().min(Log::MAX_BYTES);
    let mut fields = Fields { bits: Bits { bytes: [0; _], position: 0 }, length };
    fields.bits.bytes[..length].copy_from_slice(&bytes[..length]);

    let mut rolls = [fields.rolls()?; 13];
    for later in &mut rolls[1..] {
        *later = fields.rolls()?;
    }
    let (offset, code) = fields.take(ORDER_BITS)?;
    let order = order_of(code).ok_or((offset, Fault::Order(code)))?;
    let (offset, padding) = fields.take(fields.bits.position.wrapping_neg() % 8)?;
    if padding != 0 {
        return Err((offset, Fault::Padding));
    }
    let turns = std::array::from_fn(|turn| Turn::new(rolls[turn], order[turn]));
    Ok((Log::new(turns), fields.bits.position / 8))
}

fn order_of(mut code: u64) -> Option<[Category; 13]> {
    if code >= ORDERS {
        return None;
    }
    let mut digits = [0; 13];
    for (turn, digit) in digits.iter_mut().enumerate().rev() {
        let open = 13 - turn as u64;
        (code, *digit) = (code / open, (code % open) as usize);
    }
    let mut order = Category::ALL;
    for (turn, digit) in digits.into_iter().enumerate() {
        order[turn..=turn + digit].rotate_right(1);
    }
    Some(order)
}

fn code_of(turns: &[Turn; 13]) -> u64 {
    (0..13).fold(0, |code, turn| {
        let passed = turns[turn..].iter().filter(|later| later.category() < turns[turn].category());
        code * (13 - turn as u64) + passed.count() as u64
    })
}

/// The offset of the byte in which a turn starts.
pub(super) fn offset_of(log: &Log, turn: usize) -> usize {
    let records = log.turns[..turn].iter().flat_map(Turn::records);
    let ids = records.filter(|(keep, _)| keep.to_roll() > 0).count();
    (ids * ID_BITS + turn * 2 * FLAG_BITS) / 8
}

impl Log {
    /// The binary form, reduced: among equal dice, the kept ones take the lowest places.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bits = Bits { bytes: [0; _], position: 0 };
        for turn in &self.turns {
            let [(_, first), later @ ..] = turn.records();
            bits.put(ID_BITS, first.id().into());
            for (keep, dice) in later {
                let kept = dice.places(keep).expect("a roll holds what was kept for it");
                bits.put(FLAG_BITS, u64::from(!kept & 31));
                if keep.to_roll() > 0 {
                    bits.put(ID_BITS, dice.id().into());
                }
            }
        }
        bits.put(ORDER_BITS, code_of(&self.turns));
        bits.bytes[..bits.position.div_ceil(8)].to_vec()
    }

    /// Reads exactly one game in the binary form. [`Reader`](super::Reader) reads a file of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LogError> {
        let (offset, fault) = match decode(bytes) {
            Ok((log, length)) if length == bytes.len() => return Ok(log),
            Ok((_, length)) => (length, Fault::Surplus),
            Err(refusal) => refusal,
        };
        Err(LogError { game: 1, location: Location::Byte(offset as u64), fault })
    }
}
