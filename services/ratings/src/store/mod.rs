//! SQL: `fits` for the jobs, and `nights` for answers. `reading` has its own.

pub(crate) mod fits;
pub(crate) mod nights;
