//! The SQL of the `players` schema.

pub(crate) mod keys;
pub(crate) mod logins;
pub(crate) mod members;
