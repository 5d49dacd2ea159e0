//! The rating beside simpler ones.

use gps_bridge_files::Event;
use gps_rating::Season;
use gps_testing_seasons::baselines::{lehman_value, mean};
use gps_testing_seasons::clubs::{self, Chance, Club, IMPROVER, STRONG_AND_WEAK, day};
use gps_testing_seasons::trial::{AVERAGE, LEHMAN, RATING, Trial};

use crate::{of, rate};

#[test]
fn lehmans_values_are_those_of_okbridges_example() {
    let values = [(42.0, 50.0, 47.5, 45.0), (42.0, 45.0, 47.5, 45.0), (58.0, 45.0, 45.0, 47.5)]
        .map(|(percent, own, pair, against)| {
            format!("{:.2}", lehman_value(percent, own, pair, against))
        });
    assert_eq!(values, ["40.89", "36.81", "53.65"]);
}

#[test]
fn a_real_season_is_foretold_no_worse_than_by_lehman() {
    let Some(corpus) = gps_corpus::folder() else { return };
    let file = std::fs::read(corpus.join("season/autumn.csv")).unwrap();
    let season = Season::of(Event::read_all("autumn.csv", &file).unwrap(), day(0));
    let trial = Trial::of(&season.nights).unwrap();
    let (gap, noise) = trial.against(LEHMAN);
    assert_eq!(trial.misses.len(), 228);
    assert!(gap < noise, "{:?}", trial.errors());
    assert!((0.85..=0.95).contains(&trial.held), "{}", trial.held);
}

#[test]
fn with_a_strong_and_a_weak_night_it_explains_far_more_of_true_skill() {
    let clubs = [1, 2].map(|seed| STRONG_AND_WEAK.simulate(seed));
    let trials = clubs.each_ref().map(|club| Trial::of(&club.nights).unwrap());
    let both = || trials.iter().zip(&clubs);
    let left = |method: usize| {
        mean(both().map(|(trial, club)| (1.0, trial.unexplained(&club.skills)[method])))
    };
    assert!(left(RATING) < left(AVERAGE) / 3.0 && left(RATING) < left(LEHMAN) / 2.0);
    for (trial, club) in both() {
        assert!((0.85..=0.95).contains(&trial.held), "{}", trial.held);
        assert!(trial.skills_held(&club.skills) > 0.8);
    }
}

#[test]
fn it_follows_someone_who_improves() {
    let rating = |club: Club| of(&rate(&club.simulate(1).nights).0, 0).rating;
    let gain = rating(IMPROVER) - rating(STRONG_AND_WEAK);
    // Over the year they were on average 5 points better.
    assert!(gain > 4.0, "{gain}");
}

/// Past some tens of thousands of rows most days take one step, and not a fit of their own.
#[test]
fn a_long_history_is_still_foretold_well() {
    let mut chance = Chance::new(1);
    let skills = Vec::from_iter((0..1200).map(|_| 5.0 * chance.normal()));
    let mut everyone = Vec::from_iter(0..skills.len());
    let mut nights = Vec::new();
    // A large first day makes the next fit wait, so few are made.
    for number in (0..1000).map(|night: usize| night.saturating_sub(899)) {
        chance.shuffle(&mut everyone);
        let pairs = everyone[..40].as_chunks::<2>().0;
        let boards = chance.mitchell(pairs, &skills, clubs::PLAIN.method, 1);
        nights.push(gps_rating::Night::of_boards(nights.len() as i64, day(number), boards));
    }
    let (_, rated) = rate(&nights);
    let pairs = || rated[900..].iter().flat_map(|night| &night.pairs);
    let truth = |pair: &gps_rating::PairNight| {
        mean(pair.members.iter().map(|member| (1.0, 50.0 + skills[member.player.0 as usize])))
    };
    let error = mean(pairs().map(|pair| (1.0, (pair.figures.expected - truth(pair)).powi(2))));
    assert!(error < 0.5 * 12.5, "{error} of a pair's variance of 12.5 is left");
    let rises = pairs().filter(|pair| {
        let (member, figures) = (pair.members[0], pair.figures);
        (member.after - member.before) * (figures.actual - figures.expected) >= 0.0
    });
    assert!(rises.count() * 100 > pairs().count() * 90);
}
