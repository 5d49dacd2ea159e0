//! Running a Set table.

use gps_table::set::{Set, Table};

use crate::{Finished, Hosted};

impl Hosted for Set {
    type Transient = ();

    fn finished(before: &Table, after: &Table) -> Vec<Finished> {
        let ended = after.game.round.iter().filter(|round| round.ended.is_some());
        ended.filter(|_| before.game.live().is_some()).cloned().map(Finished::Set).collect()
    }
}
