//! Real servers, callers and tables for tests and benchmarks. Whatever goes wrong here panics.
//!
//! A [`Server`] is the `gps-server` binary, or only some [`Services`], on a loopback port and with a
//! [`Database`] of its own. A [`Caller`] speaks REST to it, a [`Table`] is four callers, and a
//! [`Terminal`] runs `gps`, also on a [`Screen`]. A [`Browser`] is Chromium, and a [`MailServer`]
//! takes the mail.

mod browser;
pub mod browser_table;
mod caller;
mod clubs;
mod database;
mod events;
pub mod house;
mod mail;
mod outside_postgres;
mod program;
mod screen;
mod server;
mod services;
mod table;

use std::fmt::Debug;
use std::panic::Location;
use std::time::{Duration, Instant};

pub use browser::Browser;
pub use caller::{Caller, PASSWORD, Reply};
pub use clubs::{Club, PAIRS, night};
pub use database::Database;
pub use events::{EXAMPLE, case, event, import, small_event};
pub use mail::{Mail, MailServer};
pub use nix::sys::signal::Signal;
pub use outside_postgres::OutsidePostgres;
pub use program::{Run, Terminal, program};
pub use screen::Screen;
use serde_json::Value;
pub use server::Server;
pub use services::Services;
pub use table::{Table, claim, play_out};

/// The project's folder.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Long enough for a machine that is busy. It is no promise of speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// How long to wait before looking again. Each look takes processor time from what is awaited, so the
/// pauses grow with the wait.
fn pause(since: Instant) -> Duration {
    (since.elapsed() / 4).clamp(Duration::from_millis(20), Duration::from_millis(250))
}

/// Waits until something that the service does in the background gives this value.
#[track_caller]
pub fn eventually<T: PartialEq<U> + Debug, U: Debug>(
    read: impl AsyncFn() -> T,
    wanted: U,
) -> impl Future<Output = ()> {
    wait(read, wanted, PATIENCE, Location::caller())
}

/// The same for analysis and the robot field. Their thread has the lowest priority, and gets about a
/// seventieth of a core that it shares with one busy thread, so it may have to outlast the other tests.
#[track_caller]
pub fn eventually_solved<T: PartialEq<U> + Debug, U: Debug>(
    read: impl AsyncFn() -> T,
    wanted: U,
) -> impl Future<Output = ()> {
    wait(read, wanted, 10 * PATIENCE, Location::caller())
}

async fn wait<T: PartialEq<U> + Debug, U: Debug>(
    read: impl AsyncFn() -> T,
    wanted: U,
    patience: Duration,
    caller: &Location<'_>,
) {
    let start = Instant::now();
    while let found = read().await
        && found != wanted
    {
        assert!(start.elapsed() < patience, "{caller}: still {found:#?}, and not {wanted:#?}");
        tokio::time::sleep(pause(start)).await;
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

/// The words of a page, which must be there.
pub async fn shown(visitor: &Caller, path: &str) -> String {
    let page = visitor.get(path).await;
    assert_eq!(page.status, 200, "{path}: {}", page.text);
    words(&page.text)
}

pub async fn front_page(visitor: &Caller) -> String {
    shown(visitor, "/").await
}

/// With one space for each run of tags and white space.
pub fn words(html: &str) -> String {
    let words = html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
    words.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// Each operation of an OpenAPI document, with its verb and path.
pub fn operations(document: &Value) -> impl Iterator<Item = (&str, &str, &Value)> {
    document["paths"].as_object().unwrap().iter().flat_map(|(path, verbs)| {
        verbs
            .as_object()
            .unwrap()
            .iter()
            .map(move |(verb, operation)| (&**verb, &**path, operation))
    })
}

/// Runs work that Tokio forbids on its own threads, such as blocking on another runtime.
fn off_runtime<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join().unwrap())
}

/// Waits for a future in code that is not async, whether or not the test is.
fn block_on(work: impl AsyncFnOnce() + Send) {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    off_runtime(|| runtime().block_on(work()));
}
