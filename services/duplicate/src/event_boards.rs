//! The boards and results of events: all that the events service may do with this schema.
//!
//! A writer takes the [`lock`], puts or deletes boards and results, and then calls [`count_fields`]
//! and [`seat`], which marks the boards for the scorer.

use gps_ids::EventId;
use gps_platform::{Names, Result};
use gps_proto::v1;
use sqlx::PgConnection;

pub use crate::store::event_boards::{
    BoardRow, StoredBoard, boards, count_fields, delete_boards, events_with_deals, first_played,
    lock, played_by, put_boards, seat,
};
pub use crate::store::event_results::{
    ResultRow, Scored, StoredResult, delete_results, drop_rulings, put_results, results,
    review_again, set_entries,
};
pub use crate::store::headings::{Heading, find as headings};
use crate::traveller;

/// An event's boards with their travellers, in its order. It does not ask who is looking: an
/// imported board is never secret.
pub async fn travellers(db: &mut PgConnection, event: EventId) -> Result<Vec<v1::Board>> {
    let ids = Vec::from_iter(boards(db, event).await?.iter().map(|board| board.id));
    let mut loaded = traveller::load_on(db, &mut Names::default(), &ids).await?;
    Ok(ids.iter().filter_map(|id| loaded.remove(id)).collect())
}
