//! The SQL of the `duplicate` schema.
//!
//! Locks are taken in one order: the table in the directory, the dealing lock, plays, open boards.

pub(crate) mod analyses;
pub(crate) mod boards;
pub(crate) mod events;
pub(crate) mod field;
pub(crate) mod guests;
pub(crate) mod ladders;
pub(crate) mod plays;
pub(crate) mod pools;
pub(crate) mod reports;
pub(crate) mod rulings;
pub(crate) mod totals;

use std::fmt::Display;
use std::str::FromStr;

use gps_platform::{Error, Result};

/// A value that the service itself stored in bridge notation.
pub(crate) fn stored<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|cause| Error::Internal(format!("the database is damaged: {cause}")))
}

/// Rows for `json_to_recordset`.
fn json<T: serde::Serialize>(rows: &[T]) -> Result<String> {
    serde_json::to_string(rows).map_err(Error::internal)
}
