//! Where dice come from.

use std::io::BufRead;

use anyhow::{Context, Result, bail};
use gps_yahtzee::{Dice, Keep};
use rand::rngs::{StdRng, Xoshiro256PlusPlus};
use rand::{Rng, SeedableRng};

use crate::input::Source;

pub(crate) enum Cup {
    /// A named generator, so that a seed gives the same dice in every release.
    Seeded(Xoshiro256PlusPlus),
    /// Its next dice cannot be worked out from those before.
    Unseeded(Box<StdRng>),
    Given {
        source: Source,
        line: u64,
    },
}

impl Cup {
    pub(crate) fn new(seed: Option<u64>) -> Self {
        match seed {
            Some(seed) => Self::Seeded(Xoshiro256PlusPlus::seed_from_u64(seed)),
            None => Self::Unseeded(Box::new(StdRng::from_rng(&mut rand::rng()))),
        }
    }

    pub(crate) fn die(&mut self) -> Result<u8> {
        match self {
            Self::Seeded(generator) => Ok(face(generator)),
            Self::Unseeded(generator) => Ok(face(generator)),
            Self::Given { source, line } => read_face(source, line),
        }
    }

    /// The kept dice, and the others rolled.
    pub(crate) fn roll(&mut self, keep: Keep) -> Result<Dice> {
        let mut faces = [0; 5];
        let (kept, rolled) = faces.split_at_mut(keep.faces().len());
        kept.copy_from_slice(keep.faces());
        for face in rolled {
            *face = self.die()?;
        }
        Ok(Dice::new(faces)?)
    }
}

/// Three bits, drawn again until they make a face, so that all six are exactly as likely.
fn face(generator: &mut impl Rng) -> u8 {
    loop {
        if let face @ 1..=6 = (generator.next_u64() >> 61) as u8 {
            return face;
        }
    }
}

fn read_face(Source { name, bytes, .. }: &mut Source, line: &mut u64) -> Result<u8> {
    loop {
        let Some(&byte) = bytes.fill_buf().with_context(|| name.clone())?.first() else {
            bail!("{name}: the dice ran out; pipe in `yzl roll`, or give --seed");
        };
        bytes.consume(1);
        match byte {
            b'1'..=b'6' => return Ok(byte - b'0'),
            b'\n' => *line += 1,
            b' ' | b'\t' | b'\r' | b',' | b';' => {}
            // Byte-order marks, and the other half of a UTF-16 character.
            0 | 0xbb | 0xbf | 0xef | 0xfe | 0xff => {}
            _ => bail!("{name}: line {line}: '{}' is not a die from 1 to 6", byte.escape_ascii()),
        }
    }
}
