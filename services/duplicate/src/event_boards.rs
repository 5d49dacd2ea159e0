//! The boards and results of events: all that the events service may do with this schema.
//!
//! A writer takes the [`lock`], puts or deletes boards and results, and then calls [`count_fields`]
//! and [`seat`], which marks the boards for the scorer, and [`changed`].

use gps_ids::{EventId, PlayerId};
use gps_platform::{Names, Result};
use gps_proto::v1;
use sqlx::PgConnection;

pub use crate::store::event_boards::{
    BoardRow, StoredBoard, boards, changed, count_fields, delete_boards, events_with_deals,
    first_played, lock, played_by, put_boards, put_reserved_boards, seat,
};
pub use crate::store::event_results::{
    ResultRow, Scored, StoredResult, delete_results, drop_corrections, drop_rulings,
    put_corrections, put_results, put_results_from, results, review_again, set_entries,
};
pub use crate::store::headings::{Heading, find as headings};
pub use crate::store::rulings::{Whereabouts, whereabouts};
use crate::traveller;

/// An event's boards with their travellers, in its order, for a viewer who may read the event.
pub async fn travellers(
    db: &mut PgConnection,
    event: EventId,
    viewer: Option<PlayerId>,
) -> Result<Vec<v1::Board>> {
    let ids = Vec::from_iter(boards(db, event).await?.iter().map(|board| board.id));
    let mut loaded = traveller::load_on(db, &mut Names::default(), &ids, viewer).await?;
    Ok(ids.iter().filter_map(|id| loaded.remove(id)).collect())
}
