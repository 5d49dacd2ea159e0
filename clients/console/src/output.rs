//! Printing: text for people or JSON for programs, and nothing that could steer a terminal.

use std::fmt::Display;
use std::io::{BufWriter, ErrorKind, Write, stderr, stdout};
use std::process::ExitCode;

use anyhow::Result;
use gps_proto::Json;
use gps_text::printable;
use serde::Serialize;

#[derive(Clone, Copy)]
pub struct Output {
    is_json: bool,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json }
    }

    pub fn is_json(self) -> bool {
        self.is_json
    }

    /// Prints whichever form was asked for. The text is a list of lines.
    pub fn either<J: Serialize>(
        self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> Vec<String>,
    ) -> Result<()> {
        self.either_streamed(json, text)
    }

    /// [`either`](Self::either), for a text so long that each line is best printed as it is made.
    pub fn either_streamed<J: Serialize, T: IntoIterator<Item = String>>(
        self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> T,
    ) -> Result<()> {
        let mut out = BufWriter::new(stdout().lock());
        if self.is_json {
            write_json(&mut out, &json())?;
        } else {
            for line in text() {
                out.write_all(printable(&line).as_bytes())?;
                out.write_all(b"\n")?;
            }
        }
        Ok(out.flush()?)
    }

    /// Prints the service's answer as REST would, or else the text.
    pub fn answer(
        self,
        message: &impl prost::Name,
        text: impl FnOnce() -> Vec<String>,
    ) -> Result<()> {
        self.either(|| Json::of(message), text)
    }
}

/// Writes JSON as it is made. A failure keeps its kind, so that a broken pipe is still known.
pub(crate) fn write_json(mut out: impl Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer_pretty(&mut out, value)?;
    out.write_all(b"\n")
}

/// Prints a file's content as it is written.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

pub fn warn(warning: impl Display) {
    complain(format_args!("warning: {warning}"));
}

pub fn complain(line: impl Display) {
    let _ = writeln!(stderr(), "{}", printable(&line.to_string()));
}

/// Reports a command's failure in the name of its program.
pub fn exit(program: &str, done: Result<()>) -> ExitCode {
    let Err(error) = done else { return ExitCode::SUCCESS };
    // A broken pipe is no failure: a reader such as `head` closes it once it has enough.
    if error.downcast_ref::<std::io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    complain(format_args!("{program}: {error:#}"));
    ExitCode::FAILURE
}
