//! The SQL.

pub(crate) mod games;
pub(crate) mod house;
pub(crate) mod uploads;
