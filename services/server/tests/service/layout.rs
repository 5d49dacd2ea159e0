//! The rules by which the crates are laid out.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use gps_testing::{Run, text};
use serde_json::Value;

fn packages() -> Vec<Value> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let mut workspace = Run::of(Command::new(env!("CARGO")).args(arguments), &[]).json();
    serde_json::from_value(workspace["packages"].take()).unwrap()
}

/// `services` for `…/services/hill`, and `views` for `…/views`.
fn layer(folder: &Path) -> String {
    let root = Path::new(gps_testing::ROOT).canonicalize().unwrap();
    let inside = folder.canonicalize().unwrap();
    inside.strip_prefix(root).unwrap().iter().next().unwrap().display().to_string()
}

#[test]
fn services_and_clients_do_not_import_each_other_and_nothing_below_imports_either() {
    let below = ["engines", "proto", "views", "table-host", "table-wire", "robot-queue", "manual"];
    for package in packages() {
        let own = layer(Path::new(&text(&package["manifest_path"])));
        let is_product = below.contains(&&*own) || own == "services" || own == "clients";
        for used in package["dependencies"].as_array().unwrap() {
            let Some(folder) = used["path"].as_str().filter(|_| used["kind"] != "dev") else {
                continue;
            };
            let other = layer(folder.as_ref());
            let is_allowed = other == own || own != "engines" && below.contains(&&*other);
            assert!(!is_product || is_allowed, "{} imports {}", package["name"], used["name"]);
        }
    }
}

fn has_tests(path: &Path) -> bool {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| entry.unwrap().path()).any(|path| has_tests(&path)),
        Err(_) => fs::read_to_string(path).is_ok_and(|source| {
            ["#[test]", "#[tokio::test"].iter().any(|mark| source.contains(mark))
        }),
    }
}

/// A test binary with no test costs a build, and a test with no binary never runs.
#[test]
fn a_crate_has_a_binary_of_unit_tests_just_if_it_has_some() {
    for package in packages() {
        let source = Path::new(&text(&package["manifest_path"])).with_file_name("src");
        let mut targets = package["targets"].as_array().unwrap().iter();
        let is_built = targets.any(|target| target["test"] == true && target["kind"][0] != "test");
        assert_eq!(is_built, has_tests(&source), "`test` is wrong in {}", package["manifest_path"]);
    }
}

/// Each crate that is linked into the tests, with its features.
fn features(packages: &[&str]) -> BTreeSet<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--offline", "--locked", "--prefix=none", "--format={p} {f}"]);
    tree.arg("--edges=no-build,no-proc-macro");
    let listed = Run::of(tree.args(packages).current_dir(gps_testing::ROOT), &[]).ok();
    listed.lines().map(|line| line.trim_end_matches(" (*)").to_owned()).collect()
}

/// Else `cargo test -p` builds much of the workspace again. `workspace-features` in testing/Cargo.toml mends it.
#[test]
fn a_service_tested_alone_turns_on_the_same_features_as_the_workspace() {
    let all = features(&[]);
    for service in ["gps-clubs", "gps-hill", "gps-house", "gps-players", "gps-web"] {
        let own = features(&["--package", service]);
        assert_eq!(Vec::from_iter(own.difference(&all)), [""; 0], "in {service}");
    }
}
