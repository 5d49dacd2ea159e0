use gps_yahtzee::Category::{self, *};
use gps_yahtzee::{Dice, Game, IllegalMove, Keep, Move, Rules, chance};

use crate::{dice, played};

fn options(game: &Game, faces: &str) -> Vec<(Category, u8)> {
    game.card().options(dice(faces)).collect()
}

#[test]
fn a_small_straight_may_hold_a_pair_or_a_stray_die() {
    assert_eq!(SmallStraight.points(dice("1 2 3 3 4")), 30);
    assert_eq!(SmallStraight.points(dice("1 2 3 4 6")), 30);
    assert_eq!(SmallStraight.points(dice("1 2 3 5 6")), 0);
}

#[test]
fn three_of_a_kind_scores_all_five_dice() {
    assert_eq!(ThreeOfAKind.points(dice("3 3 3 4 5")), 18);
    assert_eq!(FourOfAKind.points(dice("3 3 3 4 5")), 0);
}

#[test]
fn five_alike_is_no_full_house_while_the_yahtzee_box_is_open() {
    for rules in Rules::ALL {
        assert_eq!(played(rules, &[("44444", FullHouse)]).card().total(), 0);
    }
}

#[test]
fn a_zero_in_the_yahtzee_box_allows_the_joker_but_no_bonus() {
    let turns = [("12356", Yahtzee), ("12356", Fours), ("44444", FullHouse)];
    assert_eq!(played(Rules::Forced, &turns).card().total(), 25);
    assert_eq!(played(Rules::Free, &turns).card().total(), 25);
    assert_eq!(played(Rules::Plain, &turns).card().total(), 0);
}

#[test]
fn a_forced_joker_goes_in_its_own_box_then_below_then_above_for_nothing() {
    let mut turns = vec![("44444", Yahtzee)];
    let game = played(Rules::Forced, &turns);
    assert_eq!(options(&game, "44444"), [(Fours, 20)]);
    assert_eq!({ *game.card() }.score(dice("44444"), Chance), Err(IllegalMove::JokerGoesIn(Fours)));

    turns.push(("44444", Fours));
    let game = played(Rules::Forced, &turns);
    let points: Vec<_> = options(&game, "44444").iter().map(|option| option.1).collect();
    assert_eq!(points, [20, 20, 25, 30, 40, 20]);
    assert_eq!({ *game.card() }.score(dice("44444"), Ones), Err(IllegalMove::JokerGoesBelow));

    turns.extend(Category::ALL[6..12].iter().map(|&lower| ("44444", lower)));
    turns.push(("44444", Ones));
    let game = played(Rules::Forced, &turns);
    assert_eq!((game.card().get(Ones), game.card().yahtzee_bonus()), (Some(0), 800));
}

#[test]
fn a_free_joker_has_full_value_only_once_its_upper_box_is_filled() {
    let game = played(Rules::Free, &[("44444", Yahtzee), ("44444", LargeStraight)]);
    assert_eq!((game.card().get(LargeStraight), game.card().total()), (Some(0), 150));
}

#[test]
fn the_upper_bonus_starts_at_63() {
    let mut turns = vec![("66666", Sixes), ("55555", Fives), ("44123", Fours)];
    assert_eq!(played(Rules::Plain, &turns).card().total(), 63 + 35);
    turns[2] = ("22223", Threes);
    turns.push(("11113", Ones));
    assert_eq!(played(Rules::Plain, &turns).card().total(), 62);
}

#[test]
fn the_highest_score_is_1575() {
    let mut turns = vec![("66666", Yahtzee)];
    turns.extend(["11111", "22222", "33333", "44444", "55555"].into_iter().zip(Category::ALL));
    turns.extend(Category::ALL[5..12].iter().map(|&category| ("66666", category)));
    let game = played(Rules::Forced, &turns);
    assert_eq!((game.card().total(), game.card().yahtzees()), (1575, 13));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut game = played(Rules::Forced, &[("12345", Chance)]);
    let keep: Keep = "2 2".parse().unwrap();
    assert_eq!(game.score(Ones), Err(IllegalMove::NotRolled));
    assert_eq!(game.roll(keep, dice("22345")), Err(IllegalMove::NotRolled));
    game.roll(Keep::NONE, dice("22456")).unwrap();
    let before = game.clone();
    assert_eq!(game.score(Chance), Err(IllegalMove::Filled(Chance)));
    assert!(game.roll(keep, dice("23456")).is_err());
    assert!(game.roll("1".parse().unwrap(), dice("12345")).is_err());
    assert_eq!(game, before);
    game.roll(keep, dice("22333")).unwrap();
    game.roll(Keep::NONE, dice("11111")).unwrap();
    assert_eq!(game.may_roll(Keep::NONE), Err(IllegalMove::NoRollLeft));
}

#[test]
fn a_move_is_read_in_its_short_forms_but_a_bare_number_is_not_guessed_at() {
    assert_eq!("K22".parse(), Ok(Move::Keep(Keep::new(&[2, 2]).unwrap())));
    assert_eq!("keep".parse(), Ok(Move::Keep(Keep::NONE)));
    for text in ["s 7", "Three-of-a-Kind", "3k", "SCORE  3 of a kind"] {
        assert_eq!(text.parse(), Ok(Move::Score(ThreeOfAKind)));
    }
    for text in ["6", "keep 7", "keep 111111", "score", ""] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn a_chance_is_that_of_the_best_keep_when_every_outcome_is_counted() {
    let counted = |from: Dice, made: &dyn Fn(Dice) -> bool| {
        let share = |keep: Keep| {
            let outcomes = 6u32.pow(keep.to_roll() as u32);
            let outcome = |mut number: u32| {
                let die = || {
                    let face = number % 6 + 1;
                    number /= 6;
                    face as u8
                };
                keep.roll(die).unwrap()
            };
            (0..outcomes).filter(|&number| made(outcome(number))).count() as f64 / outcomes as f64
        };
        (0..32).map(|places| share(from.pick(places))).fold(0.0, f64::max)
    };
    for from in ["22456", "12225", "11335", "12346"].map(dice) {
        for (category, least) in [(Threes, 9), (FullHouse, 1), (SmallStraight, 1), (Chance, 19)] {
            let expected = counted(from, &|dice| category.points(dice) >= least);
            assert!((chance(from, category) - expected).abs() < 1e-12, "{from} {category}");
        }
    }
}
