//! Real servers, callers and tables for tests and benchmarks. Whatever goes wrong here panics.
//!
//! A [`Server`] is the `gps-server` binary on a loopback port, with a Postgres of its own. A
//! [`Caller`] speaks REST to it, a [`Table`] is four callers, and a [`Terminal`] runs `gps`,
//! also on a [`Screen`]. A [`Browser`] is Chromium.

mod browser;
mod caller;
mod program;
mod screen;
mod server;
mod table;

use std::fmt::Debug;
use std::time::{Duration, Instant};

pub use browser::Browser;
pub use caller::{Caller, PASSWORD, Reply};
pub use nix::sys::signal::Signal;
pub use program::{Run, Terminal, program};
pub use screen::Screen;
use serde_json::Value;
pub use server::Server;
pub use table::{Table, claim, play_out};

/// Long enough for a machine that is busy. It is no promise of speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until something that the service does in the background gives this value.
pub async fn eventually<T: PartialEq<U> + Debug, U: Debug>(read: impl AsyncFn() -> T, wanted: U) {
    let start = Instant::now();
    while let found = read().await
        && found != wanted
    {
        assert!(start.elapsed() < PATIENCE, "still {found:#?}, and not {wanted:#?}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// A JSON string without its quotes, or any other value as it prints. Numbers get four places at most.
pub fn text(value: &Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(number)) => ((number * 1e4).round() / 1e4 + 0.0).to_string(),
        _ => value.to_string(),
    }
}

/// Each item of a JSON array as one line of these fields.
pub fn lines(items: &Value, fields: &[&str]) -> Vec<String> {
    let line =
        |item: &Value| fields.iter().map(|&field| text(&item[field])).collect::<Vec<_>>().join(" ");
    items.as_array().unwrap_or_else(|| panic!("not an array: {items}")).iter().map(line).collect()
}
