//! What can be wrong with a file.

use std::fmt;

use crate::limits;

/// Why nothing of a file can be used. It prints as `club.pbn: the file is empty`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ReadError {
    file: String,
    cause: String,
}

/// Something that was left out or assumed. It prints as `club.pbn:41: board 3: ♠Q is in two hands`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file's name.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong, and what was done about it.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)
    }
}

/// The line of its file on which something stands. It is no part of what the thing says, so any
/// two are equal.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct At(pub(crate) usize);

impl PartialEq for At {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Gathers the warnings about one file.
pub(crate) struct Problems<'a> {
    file: &'a str,
    /// The board being read, which each warning names.
    pub(crate) board: Option<u32>,
    listed: Vec<Warning>,
    unlisted: usize,
}

impl<'a> Problems<'a> {
    pub(crate) fn new(file: &'a str) -> Self {
        Self { file, board: None, listed: Vec::new(), unlisted: 0 }
    }

    /// What messages call the file.
    pub(crate) fn file(&self) -> &'a str {
        self.file
    }

    pub(crate) fn warn(&mut self, line: usize, message: impl fmt::Display) {
        if self.listed.len() == limits::WARNINGS {
            self.unlisted += 1;
            return;
        }
        let message = match self.board {
            Some(board) => format!("board {board}: {message}"),
            None => message.to_string(),
        };
        self.listed.push(Warning { file: self.file.to_owned(), line, message });
    }

    /// How many warnings there have been, listed or not.
    pub(crate) fn count(&self) -> usize {
        self.listed.len() + self.unlisted
    }

    /// The value, or `None` and a warning of the error.
    pub(crate) fn or_warn<T>(
        &mut self,
        line: usize,
        value: Result<T, impl fmt::Display>,
    ) -> Option<T> {
        value.map_err(|error| self.warn(line, error)).ok()
    }

    pub(crate) fn refuse(&self, cause: impl fmt::Display) -> ReadError {
        ReadError { file: self.file.to_owned(), cause: cause.to_string() }
    }

    /// Refuses a file that has come to more of something than its limit.
    pub(crate) fn limit(&self, count: usize, most: usize, what: &str) -> Result<(), ReadError> {
        match count > most {
            true => {
                Err(self.refuse(format_args!("the file has more than the limit of {most} {what}")))
            }
            false => Ok(()),
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Warning> {
        self.listed.sort_by_key(|warning| warning.line);
        if self.unlisted > 0 {
            let line = self.listed.last().map_or(1, |warning| warning.line);
            let message = format!("{} more warnings are not listed", self.unlisted);
            self.listed.push(Warning { file: self.file.to_owned(), line, message });
        }
        self.listed
    }
}

/// The start of some text from a file, in quotes and safe to print.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
