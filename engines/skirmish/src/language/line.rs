//! What one line says.

use super::condition::{Condition, Identity};
use super::words::{Slip, Words};

/// What takes a step.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Angle(u16),
    /// SEEK or EVADE, which are the same.
    Seek {
        identity: Identity,
        is_parallel: bool,
        offset: u16,
    },
    Speed(u16),
    DeadStop,
    Delay(u16),
    Fire,
    SelfDestruct,
}

pub(super) enum Line<'a> {
    Blank,
    Include(&'a str),
    If(Box<[Condition]>),
    Begin,
    End,
    Act(Action),
}

const STATEMENTS: &str =
    "a statement (ANGLE, DEADSTOP, DELAY, EVADE, FIRE, IF, SEEK, SELFDESTRUCT, SPEED or * FILE)";

impl<'a> Line<'a> {
    /// The line, and the byte of it that a later fault should point at.
    pub(super) fn read(text: &'a str) -> Result<(usize, Self), Slip> {
        let mut words = Words::new(text);
        let start = words.offset();
        let line = if words.rest().is_empty() {
            Self::Blank
        } else if words.take("*") {
            return match words.rest() {
                "" => Err(words.expected("the name of a file")),
                name => Ok((words.offset(), Self::Include(name))),
            };
        } else if words.take("IF") {
            Self::If(conditions(&mut words)?)
        } else if words.take("BEGIN") {
            Self::Begin
        } else if words.take("END") {
            Self::End
        } else if words.take("(") {
            return Err((start, "all the conditions of an IF go on its own line".to_owned()));
        } else {
            Self::Act(action(&mut words)?)
        };
        match words.rest() {
            "" => Ok((start, line)),
            _ => Err(words.expected("the end of the line")),
        }
    }
}

fn conditions(words: &mut Words) -> Result<Box<[Condition]>, Slip> {
    let mut conditions = Vec::new();
    while conditions.is_empty() || !words.rest().is_empty() {
        let offset = words.offset();
        if words.take("(") {
            conditions.push(Condition::read(words)?);
        } else if !conditions.is_empty() && words.take("BEGIN") {
            return Err((offset, "BEGIN goes on a line of its own".to_owned()));
        } else {
            return Err(words.expected("a condition in brackets, such as (ENEMY RANGE 100)"));
        }
    }
    Ok(conditions.into())
}

fn action(words: &mut Words) -> Result<Action, Slip> {
    let bare = [
        ("DEADSTOP", Action::DeadStop),
        ("FIRE", Action::Fire),
        ("SELFDESTRUCT", Action::SelfDestruct),
    ];
    if let Some(action) = words.one_of(&bare) {
        Ok(action)
    } else if words.take("ANGLE") {
        words.number("an angle").map(Action::Angle)
    } else if words.take("SPEED") {
        words.number("a speed").map(Action::Speed)
    } else if words.take("DELAY") {
        match (words.offset(), words.number("a number of steps")?) {
            (offset, 0) => Err((offset, "a delay is at least 1 step".to_owned())),
            (_, steps) => Ok(Action::Delay(steps)),
        }
    } else if words.take("SEEK") || words.take("EVADE") {
        let is_parallel = words.take("PARALLEL");
        let identity = Identity::read(words)?;
        Ok(Action::Seek { identity, is_parallel, offset: words.number("an angle to add, or 0")? })
    } else {
        Err(words.expected(STATEMENTS))
    }
}
