//! What we know of a table, whichever game it plays.

use gps_sdk::v1::{Game, TableEvent};
use gps_table::{Event, Table, bridge};
use gps_table_host::{Hosted, wire};

use crate::talk::{self, Tone};
use crate::{set, yahtzee};

pub(crate) enum Felt {
    Bridge(Box<bridge::Table>),
    Set(Box<set::Felt>),
    Yahtzee(gps_table::yahtzee::Table),
}

/// An event in words, if it needs any.
pub(crate) type Words = Option<(Tone, String)>;

impl Felt {
    pub(crate) fn of(game: Game) -> Self {
        match game {
            Game::Unspecified | Game::Bridge => Self::Bridge(Box::default()),
            Game::Set => Self::Set(Box::default()),
            Game::Yahtzee => Self::Yahtzee(Table::default()),
        }
    }

    pub(crate) fn game(&self) -> Game {
        match self {
            Self::Bridge(_) => Game::Bridge,
            Self::Set(_) => Game::Set,
            Self::Yahtzee(_) => Game::Yahtzee,
        }
    }

    pub(crate) fn bare(&self) -> gps_table_host::Table {
        match self {
            Self::Bridge(table) => table.bare(),
            Self::Set(felt) => felt.table.bare(),
            Self::Yahtzee(table) => table.bare(),
        }
    }

    /// Takes in an event. After an error the felt is of no use.
    pub(crate) fn learn(&mut self, message: &TableEvent) -> Result<Words, String> {
        match self {
            Self::Bridge(table) => learn(table, message, talk::narrate_bridge),
            Self::Yahtzee(table) => learn(table, message, yahtzee::narrate),
            Self::Set(felt) => {
                let words = learn(&mut felt.table, message, set::narrate)?;
                felt.follow(message);
                Ok(words)
            }
        }
    }
}

/// `narrate` sees the table as it was before the event.
fn learn<G: Hosted>(
    table: &mut Table<G>,
    message: &TableEvent,
    narrate: fn(&Table<G>, &G::Event) -> Words,
) -> Result<Words, String> {
    let read = wire::read_event(message).map_err(|status| status.message().to_owned())?;
    let Some(event) = read else { return Ok(None) };
    let words = match &event {
        _ if message.recap => None,
        Event::Game(event) => narrate(table, event),
        event => talk::narrate(table, event),
    };
    table.learn(message.number.unsigned_abs(), &event).map_err(|cause| cause.0)?;
    Ok(words)
}
