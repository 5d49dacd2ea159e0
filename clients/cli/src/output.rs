//! Printing: text for people or JSON for programs, and nothing that could steer a terminal.

use std::fmt::Display;
use std::io::{BufWriter, Write, stderr, stdout};

use anyhow::Result;
use gps_proto::Json;
use gps_text::printable;
use serde::Serialize;

#[derive(Clone, Copy)]
pub(crate) struct Output {
    is_json: bool,
}

impl Output {
    pub(crate) fn new(is_json: bool) -> Self {
        Self { is_json }
    }

    /// Prints whichever form was asked for. The text is a list of lines.
    pub(crate) fn either<J: Serialize>(
        self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> Vec<String>,
    ) -> Result<()> {
        let mut out = BufWriter::new(stdout().lock());
        if self.is_json {
            writeln!(out, "{}", serde_json::to_string_pretty(&json())?)?;
        } else {
            text().iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        }
        Ok(out.flush()?)
    }

    /// Prints the service's answer as REST would, or else the text.
    pub(crate) fn answer(
        self,
        message: &impl prost::Name,
        text: impl FnOnce() -> Vec<String>,
    ) -> Result<()> {
        self.either(|| Json::of(message), text)
    }
}

pub(crate) fn warn(warning: impl Display) {
    complain(format_args!("warning: {warning}"));
}

pub(crate) fn complain(line: impl Display) {
    let _ = writeln!(stderr(), "{}", printable(&line.to_string()));
}
