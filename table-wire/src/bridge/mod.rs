//! Bridge's commands, events and view, as messages.

mod reading;
mod tournament;
mod writing;

use gps_proto::v1::{self, BridgeScoring, TableCommand, table_command, table_event};
use gps_table::bridge::{Bridge, Command, Event, Kibitzers, Scoring, Table};
pub use reading::board;
pub use tournament::order;
pub use writing::{host_board, report, scoring as scoring_sent};

use crate::{Result, Wire};

const SCORINGS: [(Scoring, BridgeScoring); 6] = [
    (Scoring::Rubber, BridgeScoring::Rubber),
    (Scoring::Rubber1992, BridgeScoring::Rubber1992),
    (Scoring::Chicago, BridgeScoring::Chicago),
    (Scoring::Duplicate, BridgeScoring::Duplicate),
    (Scoring::Imp, BridgeScoring::Imp),
    (Scoring::Mp, BridgeScoring::Mp),
];

const KIBITZERS: [(Kibitzers, v1::Kibitzers); 3] = [
    (Kibitzers::None, v1::Kibitzers::None),
    (Kibitzers::Allowed, v1::Kibitzers::Allowed),
    (Kibitzers::SeeAll, v1::Kibitzers::SeeAll),
];

impl Wire for Bridge {
    const GAME: v1::Game = v1::Game::Bridge;

    fn read_command(
        sent: &table_command::Command,
        whole: &TableCommand,
    ) -> Result<Option<Command>> {
        reading::command(sent, whole)
    }

    fn write_event(event: Event) -> table_event::Event {
        writing::event(event)
    }

    fn read_event(sent: &table_event::Event) -> Result<Option<Event>> {
        reading::event(sent)
    }

    fn view(sight: &Table) -> v1::TableView {
        writing::view(sight)
    }
}
