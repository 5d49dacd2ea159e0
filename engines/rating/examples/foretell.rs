//! How well the rating foretells, beside simpler methods: on the season in the files that are given,
//! or with none on simulated clubs.
//!
//! `cargo run -p gps-rating --example foretell -- [FILE…]`

use anyhow::{Context, Result, ensure};
use gps_bridge_files::Event;
use gps_ids::PlayerId;
use gps_rating::Season;
use gps_testing_seasons::baselines::mean;
use gps_testing_seasons::clubs::{self, Club};
use gps_testing_seasons::trial::{LEHMAN, METHODS, Trial};

/// Each simulated figure is the mean of so many clubs.
const SEEDS: u64 = 10;

fn main() -> Result<()> {
    let mut events = Vec::new();
    for path in std::env::args().skip(1) {
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read {path}"))?;
        events.extend(Event::read_all(&path, &bytes)?);
    }
    if events.is_empty() { clubs::ALL.iter().try_for_each(simulated) } else { real(events) }
}

fn real(events: Vec<Event>) -> Result<()> {
    events.iter().flat_map(|event| &event.warnings).for_each(|warning| eprintln!("{warning}"));
    ensure!(events.iter().all(|event| event.date.is_some()), "every event needs a date");
    let season = Season::of(events, time::Date::MIN);
    let trial = Trial::of(&season.nights)?;
    ensure!(!trial.misses.is_empty(), "the files have no scores of named pairs");
    println!("{} nights, with {} scores of pairs", season.nights.len(), trial.misses.len());
    headings();
    row("Root mean square error", trial.errors());
    let (gap, noise) = trial.against(LEHMAN);
    println!("The rating's error less Lehman's is {gap:+.2}, with a standard error of {noise:.2}.");
    println!("Its 90% intervals held {:.1}% of the scores.", 100.0 * trial.held);
    Ok(())
}

fn simulated(club: &Club) -> Result<()> {
    let mut runs = Vec::new();
    for seed in 0..SEEDS {
        let simulated = club.simulate(seed);
        runs.push((Trial::of(&simulated.nights)?, simulated.skills));
    }
    let over_runs = |figure: &dyn Fn(&Trial, &[f64]) -> f64| {
        mean(runs.iter().map(|(trial, skills)| (1.0, figure(trial, skills))))
    };
    let by_method = |figures: &dyn Fn(&Trial, &[f64]) -> [f64; 5]| {
        std::array::from_fn(|method| over_runs(&|trial, skills| figures(trial, skills)[method]))
    };
    println!("{}", club.name);
    headings();
    row("Root mean square error", by_method(&|trial, _| trial.errors()));
    row("Skill unexplained, %", by_method(&|trial, all| trial.unexplained(all).map(|p| 100.0 * p)));
    if club.improvement > 0.0 {
        let short = |trial: &Trial, skills: &[f64]| {
            trial.figures(PlayerId(0)).map(|figure| 50.0 + skills[0] - figure)
        };
        row("The improver is short by", by_method(&short));
    }
    println!(
        "The 90% intervals held {:.1}% of the scores, and the 90% bands {:.1}% of the true skills.\n",
        100.0 * over_runs(&|trial, _| trial.held),
        100.0 * over_runs(&Trial::skills_held),
    );
    Ok(())
}

fn headings() {
    println!("{:24}{}", "", METHODS.map(|method| format!("{method:>15}")).concat());
}

fn row(name: &str, figures: [f64; 5]) {
    println!("{name:24}{}", figures.map(|figure| format!("{figure:15.2}")).concat());
}
