//! The SQL of the `tournaments` schema.

pub(crate) mod calls;
pub(crate) mod entries;
pub(crate) mod results;
pub(crate) mod tables;
pub(crate) mod tournaments;
