//! Playing over TCP, in lines of text that any program can speak.
//!
//! The `server` greets with the rules, and then answers each line of the `client` with one line. A
//! `player` chooses the client's moves.

pub(crate) mod client;
mod player;
pub(crate) mod server;

use std::io::{BufRead, Error, Read};

/// The greeting, before the name of the rules. The number is the protocol's version.
const GREETING: &str = "yzl 1 ";
const LINE_BYTES: u64 = 256;

/// The next line without the space around it, or `None` at the end.
fn read_line(from: &mut impl BufRead) -> std::io::Result<Option<String>> {
    let mut line = Vec::new();
    if from.take(LINE_BYTES + 1).read_until(b'\n', &mut line)? as u64 > LINE_BYTES {
        return Err(Error::other(format!("a line is longer than the limit of {LINE_BYTES} bytes")));
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
}
