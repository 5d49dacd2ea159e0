//! What is wrong with a program or a fleet, and where.

/// It prints as compilers print theirs, which editors can follow. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}:{column}: {cause}")]
pub struct Fault {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl Fault {
    /// A fault at this byte of a file's text.
    pub(crate) fn at(file: &crate::File, offset: usize, cause: impl Into<String>) -> Self {
        let before = &file.text[..file.text.floor_char_boundary(offset)];
        Self {
            file: file.path.clone(),
            line: before.matches('\n').count() + 1,
            column: before.chars().rev().take_while(|&c| c != '\n').count() + 1,
            cause: cause.into(),
        }
    }

    /// A fault of a file as a whole.
    pub(crate) fn of(path: &str, cause: impl Into<String>) -> Self {
        Self { file: path.to_owned(), line: 1, column: 1, cause: cause.into() }
    }
}

/// The start of someone's text, in quotes and safe to print.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>()).replace(r"\\", r"\")
}
