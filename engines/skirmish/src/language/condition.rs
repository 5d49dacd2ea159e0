//! What an IF asks.

use std::ops::RangeInclusive;

use super::words::{Slip, Words};
use crate::geometry::square_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    Enemy,
    EnemyMissile,
    EnemyMothership,
    Ally,
    AllyMissile,
    AllyMothership,
    Own,
}

impl Identity {
    pub(super) fn read(words: &mut Words) -> Result<Self, Slip> {
        let all = [
            ("ENEMY", Self::Enemy),
            ("ENEMYMISSILE", Self::EnemyMissile),
            ("ENEMYMOTHERSHIP", Self::EnemyMothership),
            ("ALLY", Self::Ally),
            ("ALLYMISSILE", Self::AllyMissile),
            ("ALLYMOTHERSHIP", Self::AllyMothership),
            ("SELF", Self::Own),
        ];
        words.one_of(&all).ok_or_else(|| {
            let names = all.map(|(name, _)| name).join(", ");
            words.expected(&format!("an identity ({names})"))
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) identity: Identity,
    /// Of the square of the distance.
    pub(crate) range: RangeInclusive<i64>,
    pub(crate) count: Count,
    pub(crate) rate: RangeInclusive<u16>,
    pub(crate) bearing: Option<Bearing>,
}

/// What must be so of the objects that are in range.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Count {
    /// There are at most so many, and all of them pass RATE and BEARING.
    AtMost(usize),
    /// More than so many pass.
    MoreThan(usize),
    /// One is on course to touch the ship.
    Collision,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    from: u16,
    width: u16,
    is_outside: bool,
}

impl Bearing {
    pub(crate) fn admits(self, course: u16) -> bool {
        ((course + 360 - self.from) % 360 <= self.width) != self.is_outside
    }

    fn read(words: &mut Words, is_outside: bool) -> Result<Self, Slip> {
        let mut end = |what| match (words.offset(), words.number(what)?) {
            (_, angle @ ..=360) => Ok(angle),
            (offset, _) => Err((offset, "a bearing is from 0 to 360".to_owned())),
        };
        let (from, to) = (end("the angle where the arc starts")?, end("the angle where it ends")?);
        Ok(Self { from, width: if to < from { to + 360 - from } else { to - from }, is_outside })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Trait {
    Range,
    Number,
    Rate,
    Bearing,
    Collision,
}

const TRAITS: [(&str, Trait); 5] = [
    ("RANGE", Trait::Range),
    ("NUMBER", Trait::Number),
    ("RATE", Trait::Rate),
    ("BEARING", Trait::Bearing),
    ("COLLISION", Trait::Collision),
];

impl Condition {
    /// Reads one from after its opening bracket.
    pub(super) fn read(words: &mut Words) -> Result<Self, Slip> {
        let identity = Identity::read(words)?;
        let (mut range, mut count, mut rate, mut bearing) =
            (None, Count::MoreThan(0), 0..=u16::MAX, None);
        let mut given = Vec::new();
        while !words.take(")") {
            let offset = words.offset();
            let Some(next) = words.one_of(&TRAITS) else {
                return Err(words.expected("RANGE, NUMBER, RATE, BEARING, COLLISION or )"));
            };
            if given.contains(&next) {
                return Err((offset, "the condition has this trait already".to_owned()));
            }
            given.push(next);
            let beside_range = given.iter().filter(|&&other| other != Trait::Range).count();
            if given.contains(&Trait::Collision) && beside_range > 1 {
                return Err((offset, "only RANGE can go with COLLISION".to_owned()));
            }
            let is_greater = next != Trait::Collision && words.take(">");
            match next {
                Trait::Range => range = Some((is_greater, words.number("a distance")?)),
                Trait::Number => {
                    let number = words.number("a count")?.into();
                    count =
                        if is_greater { Count::MoreThan(number) } else { Count::AtMost(number) };
                }
                Trait::Rate => {
                    let speed = words.number("a speed")?;
                    rate = if is_greater { speed + 1..=u16::MAX } else { 0..=speed };
                }
                Trait::Bearing => bearing = Some(Bearing::read(words, is_greater)?),
                Trait::Collision => count = Count::Collision,
            }
        }
        let range = match range {
            None => 0..=i64::MAX,
            // With COLLISION, the manual has `RANGE>` mean the same as `RANGE`.
            Some((true, units)) if !matches!(count, Count::Collision) => {
                square_of(units.into()) + 1..=i64::MAX
            }
            Some((_, units)) => 0..=square_of(units.into()),
        };
        Ok(Self { identity, range, count, rate, bearing })
    }
}
