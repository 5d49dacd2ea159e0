//! What each release stored and offered. `scripts/pin-release` records it in a folder of `pinned/`,
//! and this crate's tests hold today's build to every such folder.
//!
//! | File | Holds |
//! |---|---|
//! | `interface.txt` | A line for each thing that a program may rely on; see [`interface`] |
//! | `backup`, `database.sql` | One small club, as `gps-server backup` and as `pg_dump` wrote it |
//! | `home/` | The logins, settings, boards, logs and fleet that one of its players saved |
//! | `answers.jsonl` | Questions about all that, and the release's [`answers`] |

pub mod answers;
pub mod interface;

use std::fs;
use std::path::{Path, PathBuf};

use gps_testing::{ROOT, Terminal};

/// It stands for the service's address in the saved `logins.json`, since each start has a new port.
pub const SAVED_URL: &str = "http://127.0.0.1:1728";

pub fn pinned() -> PathBuf {
    Path::new(ROOT).join("releases/pinned")
}

/// The saved home folder of a release, for a player of the service at this address.
pub fn home(release: &Path, url: &str) -> Terminal {
    let home = Terminal::new(url);
    home.shell(&format!("cp -R {:?}/. .", release.join("home"))).ok();
    let logins = home.folder().join("logins.json");
    fs::write(&logins, fs::read_to_string(&logins).unwrap().replace(SAVED_URL, url)).unwrap();
    home
}
