//! Boards in files: a `pack` of boards to deal, a `log` of hands as they end, and the `record` of
//! one hand.

mod log;
mod pack;
mod path;
mod record;

pub(crate) use log::{Log, LogStyle};
pub(crate) use pack::Pack;
pub(crate) use path::path;
pub(crate) use record::record;
