//! The rating, on small made-up seasons, simulated clubs and real files.

mod farming;
mod files;
mod foretelling;
mod honesty;
mod rules;

use gps_bridge::{Method, Points};
use gps_ids::PlayerId;
use gps_rating::{Night, Ranked, RatedNight, Rating, Ratings, Results};
use gps_testing_seasons::clubs::day;

/// A recap of 24 boards, so many days into the season.
fn recap(number: usize, pairs: &[([i64; 2], f64)]) -> Night {
    let ranking = pairs.iter().map(|&(players, percent)| Ranked {
        players: players.map(|player| Some(PlayerId(player))),
        direction: None,
        method: Method::Matchpoints,
        figure: Points::from_f64(percent),
        boards: Some(24),
    });
    Night::of_ranking(number as i64, day(number), ranking.collect())
}

/// A recap of ten pairs, from the player `first` on. The first pair scores `percent`.
fn ten_pairs(number: usize, first: i64, percent: f64) -> Night {
    let score = |pair| if pair == 0 { percent } else { (500.0 - percent) / 9.0 };
    let pairs = (0..10).map(|pair| ([first + 2 * pair, first + 2 * pair + 1], score(pair)));
    recap(number, &Vec::from_iter(pairs))
}

fn rate(nights: &[Night]) -> (Ratings, Vec<RatedNight>) {
    let mut rated = Vec::new();
    let ratings = Results::from_iter(nights).rate(None, &mut |night| rated.push(night));
    (ratings.unwrap(), rated)
}

fn of(ratings: &Ratings, player: i64) -> &Rating {
    ratings.players.iter().find(|own| own.player == PlayerId(player)).unwrap()
}
