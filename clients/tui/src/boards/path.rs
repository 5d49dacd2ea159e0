//! File names as people type them.

use std::path::PathBuf;

/// A file's name as it was typed, where `~/` is the home folder.
pub(crate) fn path(typed: &str) -> PathBuf {
    let typed = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(typed);
    match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        // `-` would mean standard input, which here is the keyboard.
        None if typed == "-" => PathBuf::from("./-"),
        None => PathBuf::from(typed),
    }
}
