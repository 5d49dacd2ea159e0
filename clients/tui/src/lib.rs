//! The full-screen client that `gps` starts.
//!
//! Keys and the outcomes of tasks arrive as a typed `message`. `app` routes each to one of the
//! `parts` or to `commands`, and carries out the effects that come back: further messages, and
//! tasks. `draw` then draws the parts, and the table from its view in `gps-views`.
//!
//! A `session` is one stay at a table, with no screen or network. `joining` finds or opens the
//! table, `connection` carries its events and commands, `listing` tells the directory of our seat,
//! and `serving` runs a table in this process. No files import each other in a circle, which the
//! test in `imports` checks.

/// Calls one method of one service. The request is moved in, and cloned for each try.
macro_rules! call {
    ($client:expr, $service:ident.$method:ident($request:expr)) => {{
        let request = $request;
        $client.call(async move |api| api.$service().$method(request.clone()).await).await
    }};
}

mod account;
mod app;
mod boards;
mod commands;
mod connection;
mod draw;
mod hand_text;
mod host_client;
#[cfg(test)]
mod imports;
mod joining;
mod line;
mod listing;
mod message;
mod options;
mod parts;
mod prompt;
mod question;
mod results;
mod review;
mod serving;
mod session;
mod set;
mod settings;
mod talk;
mod terminal;
mod words;
mod yahtzee;

pub use options::{FLAGS, Options};
pub use terminal::run;
