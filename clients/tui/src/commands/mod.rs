//! The commands that start with `/`. `list` has each with its help, `run` runs and completes a
//! line, and `files`, `own`, `people`, `service` and `table` do the work.

mod calls;
mod command;
mod context;
mod files;
mod help;
mod list;
mod own;
mod people;
mod run;
mod service;
mod table;
mod tournaments;

pub(crate) use context::Context;
pub(crate) use run::{complete, run};
