//! All that a program may rely on, as one line for each fact. A build keeps a release's interface
//! if it has every line that the release had.

mod commands;
mod items;
mod protos;
mod roles;

use std::collections::BTreeSet;
use std::path::Path;

/// The crates that are published, and their folders.
const CRATES: [(&str, &str); 4] = [
    ("gps_bridge", "engines/bridge"),
    ("gps_bridge_files", "engines/bridge-files"),
    ("gps_proto", "proto"),
    ("gps_sdk", "clients/sdk"),
];

/// The interface of the source in a folder, and of the programs that were built from it.
pub async fn describe(project: &Path) -> BTreeSet<String> {
    let mut facts = BTreeSet::from_iter(protos::describe(&project.join("proto")));
    for (name, folder) in CRATES {
        facts.extend(items::describe(name, &project.join(folder).join("src")));
    }
    for program in ["gps", "yzl", "gps-server"] {
        facts.extend(commands::describe(&[program]));
    }
    facts.extend(commands::of_the_client());
    let roles = facts.iter().filter_map(|fact| fact.strip_prefix(roles::FACT));
    let served = roles::describe(&Vec::from_iter(roles)).await;
    facts.extend(served);
    facts
}
