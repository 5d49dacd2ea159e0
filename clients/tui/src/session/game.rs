//! Our copy of a table, whichever game it plays.

use gps_sdk::v1::{Game, TableEvent, table_event};
use gps_table::{InvalidEvent, Table, bridge, set, yahtzee};
use gps_table_wire::{self as wire, Wire};
use gps_views::table::{Line, Narrated, TableView, narrate};

use crate::set::{colour, figures};

pub(super) enum GameTable {
    Bridge(Box<bridge::Table>),
    Set(Box<set::Table>),
    Yahtzee(Box<yahtzee::Table>),
}

impl GameTable {
    pub(super) fn of(game: Game) -> Self {
        match game {
            Game::Unspecified | Game::Bridge => Self::Bridge(Box::default()),
            Game::Set => Self::Set(Box::default()),
            Game::Yahtzee => Self::Yahtzee(Box::default()),
        }
    }

    pub(super) fn game(&self) -> Game {
        match self {
            Self::Bridge(_) => Game::Bridge,
            Self::Set(_) => Game::Set,
            Self::Yahtzee(_) => Game::Yahtzee,
        }
    }

    pub(super) fn bare(&self) -> gps_table_host::Table {
        match self {
            Self::Bridge(table) => table.bare(),
            Self::Set(table) => table.bare(),
            Self::Yahtzee(table) => table.bare(),
        }
    }

    pub(super) fn view(&self, tricks_seen: Option<usize>) -> TableView {
        match self {
            Self::Bridge(table) => TableView::of_bridge(table, tricks_seen),
            Self::Set(table) => TableView::of_set(table),
            Self::Yahtzee(table) => TableView::of_yahtzee(table),
        }
    }

    /// Applies an event. After an error the copy must be thrown away.
    pub(super) fn learn(&mut self, message: &TableEvent) -> Result<Option<Line>, InvalidEvent> {
        match self {
            Self::Bridge(table) => learn(table, message),
            Self::Set(table) => {
                Ok(learn(table, message)?.map(|line| with_the_set(line, table, message)))
            }
            Self::Yahtzee(table) => learn(table, message),
        }
    }
}

fn learn<G: Wire + Narrated>(
    table: &mut Table<G>,
    message: &TableEvent,
) -> Result<Option<Line>, InvalidEvent> {
    let read = wire::read_event(message).map_err(|status| InvalidEvent::of(status.message()))?;
    let Some(event) = read else { return Ok(None) };
    let line = if message.recap { None } else { narrate(table, &event) };
    table.learn(message.number.unsigned_abs(), &event)?;
    Ok(line)
}

/// Adds the cards to the news of a set, since they are about to leave the screen.
fn with_the_set(line: Line, table: &set::Table, message: &TableEvent) -> Line {
    let is_claim = matches!(message.event, Some(table_event::Event::SetClaimed(_)));
    let claim = table.game.round.as_ref().and_then(|round| round.last_claim);
    let Some(claim) = claim.filter(|claim| is_claim && claim.fault.is_none()) else { return line };
    let cards = claim.cards.map(|card| format!("{} {}", colour(card), figures(card)));
    Line { text: format!("{}: {}", line.text.trim_end_matches('.'), cards.join(", ")), ..line }
}
