//! Real files that other programs wrote. They are other people's work, so they live outside the
//! project, in the folder that `GPS_CORPUS` names.

use std::env;
use std::path::PathBuf;

/// The folder, or `None` if the caller is to skip what needs it.
///
/// # Panics
///
/// If there is none and `CI` is set, since a skipped test would pass there unnoticed.
pub fn folder() -> Option<PathBuf> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    let folder = set("GPS_CORPUS").map(PathBuf::from);
    if folder.is_none() {
        assert!(set("CI").is_none(), "CI is set, so GPS_CORPUS must name the folder of real files");
        eprintln!("skipped: GPS_CORPUS is not set");
    }
    folder
}
