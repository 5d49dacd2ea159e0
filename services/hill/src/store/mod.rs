//! The SQL.

pub(crate) mod fleets;
pub(crate) mod queue;
pub(crate) mod standings;

use gps_platform::{Error, Result};
use gps_skirmish::{File, Fleet};

/// A fleet from its stored files, which were checked when it was submitted.
pub(crate) fn assemble(files: &[File]) -> Result<Fleet> {
    Fleet::from_bundle(files).map_err(Error::internal)
}
