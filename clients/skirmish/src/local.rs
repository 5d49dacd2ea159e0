//! `new`, `check` and `run`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gps_console::{Output, complain, progress};
use gps_skirmish::{Battle, FLEET_FILE, Fleet, Terms, samples};
use gps_text::count;
use serde_json::json;

use crate::options::Run;
use crate::report::{self, Bout};
use crate::{folder, hill, watch};

/// The fleet that an argument names. A path that exists wins over a sample's name.
pub(crate) async fn fleet(url: &Option<String>, path: &Path) -> Result<Fleet> {
    let name = path.to_string_lossy();
    if path.exists() {
        let is_program = path.extension().is_some_and(|ending| {
            ["abs", "ifs"].iter().any(|known| ending.eq_ignore_ascii_case(known))
        });
        ensure!(!is_program, "{name} is a program; name a fleet's folder or its .toml file");
        folder::fleet(path)
    } else if let Some(reference) = name.strip_prefix("hill:") {
        let client = gps_console::connect(url.clone())?;
        hill::fetch(&client, reference).await.map_err(|error| gps_console::explain(&client, error))
    } else {
        samples::fleet(&name).with_context(|| {
            format!(
                "there is no folder or file {name}; the samples are starter, and example1-green \
                 to example5-red"
            )
        })
    }
}

pub(crate) fn new(out: Output, path: &Path, from: &Fleet) -> Result<()> {
    let mut files = from.bundle();
    for sample in samples::programs() {
        let mut tops = files.iter().filter_map(|file| file.path.split('/').next());
        if !tops.any(|top| top.eq_ignore_ascii_case(&sample.path)) {
            files.push(sample);
        }
    }
    folder::create(path, &files)?;
    let (folder, programs) = (path.display().to_string(), count(files.len() - 1, "program"));
    out.either(
        || json!({"folder": folder, "files": Vec::from_iter(files.iter().map(|file| &file.path))}),
        || {
            vec![
                format!("Made {}, with {programs} beside it.", path.join(FLEET_FILE).display()),
                format!("See it fight: gps skirmish run {folder} example3-green --watch"),
            ]
        },
    )
}

pub(crate) fn check(out: Output, paths: &[PathBuf]) -> Result<()> {
    let (mut entries, mut lines) = (Vec::new(), Vec::new());
    for path in paths {
        let summary = if folder::is_fleet(path) {
            let fleet = folder::fleet(path);
            fleet.map(|fleet| format!("{}, {}", fleet.name(), count(fleet.size(), "ship")))
        } else {
            folder::program(path).map(|statements| count(statements, "statement"))
        };
        let path = path.display().to_string();
        let error = match summary {
            Ok(summary) => {
                lines.push(format!("{path}: OK, {summary}"));
                None
            }
            Err(error) => {
                complain(format_args!("{error:#}"));
                Some(report::fault(&error))
            }
        };
        entries.push(json!({"path": path, "error": error}));
    }
    let wrong = paths.len() - lines.len();
    out.either(|| json!({"checked": entries}), || lines)?;
    ensure!(wrong == 0, "{} in {}", count(wrong, "mistake"), count(paths.len(), "path"));
    Ok(())
}

pub(crate) async fn run(out: Output, url: &Option<String>, options: Run) -> Result<()> {
    let fleets = [fleet(url, &options.green).await?, fleet(url, &options.red).await?];
    let terms = Terms { victory: options.victory, steps: options.steps };
    let Some(seeds) = options.seeds else {
        let seed = options.seed.unwrap_or(0);
        return show(out, Battle::new(fleets.each_ref(), seed, terms), seed, options.watch).await;
    };
    let (first, bar) = (options.seed.unwrap_or(1), progress("Fighting", seeds));
    let last = first.checked_add(seeds - 1).context("the last seed would be past 2^64 - 1")?;
    let bouts = bar.wrap_iter(first..=last).flat_map(|seed| {
        [[0, 1], [1, 0]].map(|sides| {
            let outcome = Battle::new(sides.map(|n| &fleets[n]), seed, terms).finish();
            Bout { seed, is_swapped: sides[0] == 1, outcome }
        })
    });
    let bouts = Vec::from_iter(bouts);
    report::series(out, &fleets, &bouts)
}

/// Tells how a battle goes, after drawing it if that is wanted.
pub(crate) async fn show(
    out: Output,
    mut battle: Battle<'_>,
    seed: u64,
    is_watched: bool,
) -> Result<()> {
    if is_watched {
        watch::watch(battle.clone(), seed).await?;
    }
    report::battle(out, &mut battle, seed)
}
