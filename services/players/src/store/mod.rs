//! The SQL of the `players` schema.

pub(crate) mod attempts;
pub(crate) mod keys;
pub(crate) mod logins;
pub(crate) mod mail;
pub(crate) mod members;
pub(crate) mod moderation;
pub(crate) mod signing;
