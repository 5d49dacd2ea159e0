//! The two promises, for every release that is pinned: programs keep working, and what was stored opens.

mod interface;
mod stored;
mod upgrading;

use std::fs;
use std::path::{Path, PathBuf};

use gps_testing::Database;

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(gps_releases::pinned()).unwrap();
    let releases = Vec::from_iter(folders.map(|folder| folder.unwrap().path()));
    assert!(!releases.is_empty(), "no release is pinned");
    releases
}

fn read(release: &Path, file: &str) -> String {
    fs::read_to_string(release.join(file)).unwrap()
}

/// The database as the release left it.
fn left_in_place(release: &Path) -> Database {
    let (database, dump) = (Database::blank(), read(release, "database.sql"));
    let options = ["--quiet", "--no-psqlrc", "--output=/dev/null", "--set=ON_ERROR_STOP=1"];
    database.client("psql", &options, dump.as_bytes()).ok();
    database
}
