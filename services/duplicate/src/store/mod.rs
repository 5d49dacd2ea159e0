//! The SQL of the `duplicate` schema.
//!
//! Locks are taken in one order: the table in the directory, people, plays, the opening of
//! boards, open boards.

pub(crate) mod analyses;
pub(crate) mod boards;
pub(crate) mod event_boards;
pub(crate) mod event_results;
pub(crate) mod headings;
pub(crate) mod ladders;
pub(crate) mod plays;
pub(crate) mod pools;
pub(crate) mod reports;
pub(crate) mod rulings;
pub(crate) mod totals;

use std::fmt::Display;
use std::str::FromStr;

use gps_bridge::{BySide, Score};
use gps_platform::{Error, Result};

/// A value that the service itself stored in bridge notation.
pub fn stored<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|cause| Error::Internal(format!("the database is damaged: {cause}")))
}

/// A score from its columns: North-South's points, or else each side's award.
pub(crate) fn stored_score(score_ns: Option<i32>, awards: [&Option<String>; 2]) -> Result<Score> {
    if let Some(score) = score_ns {
        return Ok(Score::Real(score));
    }
    let [ns, ew] = awards.map(|award| stored(award.as_deref().unwrap_or("")));
    Ok(Score::Artificial(BySide([ns?, ew?])))
}

/// Rows for `json_to_recordset`.
fn json<T: serde::Serialize>(rows: &[T]) -> Result<String> {
    serde_json::to_string(rows).map_err(Error::internal)
}
