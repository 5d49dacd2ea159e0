//! The full-screen client that `gps` starts.
//!
//! `app` holds all that is on the screen, and `draw` draws it. `keys` turns typing into moves, talk
//! and `commands`. Whatever waits for the network runs in a task, and posts its outcome back: so
//! `joining` finds a table, `sitting` follows its events, `listing` tells the directory of our seat,
//! and `serving` runs a table in this process. `felt` is what we know of the table's game: most of
//! the rest is about bridge, and `set` and `yahtzee` are how those games are played here. `files`
//! loads, saves and logs boards.

/// Calls one method of one service, with a request that the caller gives up.
macro_rules! call {
    ($client:expr, $service:ident.$method:ident($request:expr)) => {{
        let request = $request;
        $client.call(async move |api| api.$service().$method(request.clone()).await).await
    }};
}

mod app;
mod commands;
mod draw;
mod felt;
mod files;
mod joining;
mod keys;
mod line;
mod listing;
mod lobby;
mod options;
mod prompt;
mod results;
mod review;
mod serving;
mod set;
mod settings;
mod sitting;
mod talk;
mod terminal;
mod vouching;
mod welcome;
mod words;
mod yahtzee;

pub use options::{Options, USAGE};
pub use terminal::run;
