//! The SQL.

pub(crate) mod figures;
pub(crate) mod fits;
pub(crate) mod nights;
mod people;
pub(crate) mod results;

pub(crate) use people::unlisted;
