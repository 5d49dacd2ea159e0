//! Running a Set table.

use gps_table::set::{Event, Set, Table};

use crate::{Finished, Hosted};

impl Hosted for Set {
    type Transient = ();

    fn begins_afresh(event: &Event) -> bool {
        matches!(event, Event::Began { .. })
    }

    fn finished(before: &Table, after: &Table) -> Vec<Finished> {
        let ended = after.game.round.iter().filter(|round| round.ended.is_some());
        ended.filter(|_| before.game.live().is_some()).cloned().map(Finished::Set).collect()
    }
}
