//! A line of a traveller, by seat and side.

use gps_bridge::{Seat, Side};

use crate::v1::TableResult;

impl TableResult {
    /// The name and id of whoever had this seat, if that is known.
    pub fn player(&self, seat: Seat) -> Option<(&str, &str)> {
        let names = [&self.north, &self.east, &self.south, &self.west];
        let ids = [&self.north_id, &self.east_id, &self.south_id, &self.west_id];
        names[seat as usize].as_deref().zip(ids[seat as usize].as_deref())
    }

    /// A side's IMPs or percent, unless the line counts for nothing.
    pub fn points(&self, side: Side) -> Option<f64> {
        [self.points_ns, self.points_ew][side as usize]
    }
}
