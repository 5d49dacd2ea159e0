use std::num::NonZeroUsize;

use gps_yahtzee::{Category, Game, Keep, Move, Rules, Solver};
use proptest::prelude::*;

use crate::{any_game, dice, played, seeded};

#[test]
fn the_expected_scores_are_the_published_ones() {
    let expected = Rules::ALL.map(|rules| format!("{:.6}", Solver::shared(rules).expected_score()));
    assert_eq!(expected, ["254.587729", "254.589609", "245.870775"]);
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let solved = Solver::solve(Rules::Plain, NonZeroUsize::new(5).unwrap());
    assert_eq!(solved.expected_score(), Solver::shared(Rules::Plain).expected_score());
}

#[test]
fn a_mistake_costs_what_it_loses_on_average() {
    // With only Chance open, a die is worth 3.5 with one roll left and 4.25 with two.
    let others = Category::ALL.into_iter().filter(|&category| category != Category::Chance);
    let mut game = played(Rules::Plain, &others.map(|other| ("12346", other)).collect::<Vec<_>>());
    let solver = Solver::shared(Rules::Plain);
    game.roll(Keep::NONE, dice("14566")).unwrap();
    let best = Move::Keep("5 6 6".parse().unwrap());
    assert_eq!(solver.best_move(&game), Some(best));

    game.roll("4 5 6 6".parse().unwrap(), dice("24566")).unwrap();
    let unfinished = solver.review(&game);
    game.score(Category::Chance).unwrap();
    let review = solver.review(&game);
    let [.., kept, stopped] = review.choices() else { panic!("too few choices") };
    assert_eq!((kept.turn, kept.roll, kept.best), (13, 1, best));
    assert!((kept.cost - 0.25).abs() < 1e-9 && (stopped.cost - 1.5).abs() < 1e-9);
    assert_eq!(unfinished.choices().last(), Some(kept));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_score_is_the_expectation_less_what_was_given_away_plus_luck(
        game in prop::sample::select(&Rules::ALL).prop_flat_map(any_game),
    ) {
        let review = Solver::shared(game.card().rules()).review(&game);
        let sum = review.expected() - review.given_away() + review.luck();
        prop_assert!((sum - f64::from(game.card().total())).abs() < 1e-6);
    }

    #[test]
    fn the_best_moves_give_nothing_away(faces in prop::collection::vec(1..=6u8, 13 * 15)) {
        let (solver, mut faces) = (Solver::shared(Rules::Forced), faces.into_iter());
        let mut game = Game::new(Rules::Forced);
        while !game.is_over() {
            match solver.best_move(&game).unwrap_or(Move::Keep(Keep::NONE)) {
                Move::Keep(keep) => game.roll(keep, keep.roll(|| faces.next().unwrap())?)?,
                Move::Score(category) => drop(game.score(category)?),
            }
        }
        prop_assert_eq!(solver.review(&game).given_away(), 0.0);
    }
}
