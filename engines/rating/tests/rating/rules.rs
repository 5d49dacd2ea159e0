//! What a rating means, and what it is a function of.

use gps_bridge::{Award, BySeat, BySide, Method, Score};
use gps_ids::PlayerId;
use gps_rating::{Board, Line, Night, RatedNight, Results};
use gps_testing_seasons::clubs::{Chance, Club, NEWCOMERS, day};

use crate::{of, rate, recap, ten_pairs};

fn line(players: [i64; 4], score: i32) -> Line {
    Line::new(BySeat(players.map(|player| Some(PlayerId(player)))), Score::Real(score))
}

fn night(method: Method, boards: Vec<Vec<Line>>) -> Night {
    let boards = boards.into_iter().map(|lines| Board { method, field: 0, lines });
    Night::of_boards(0, day(0), boards.collect())
}

#[test]
fn a_pair_that_always_scores_60_is_expected_to() {
    let (ratings, nights) = rate(&Vec::from_iter((0..80).map(|day| ten_pairs(day, 0, 60.0))));
    assert!((nights[79].pairs[0].figures.expected - 60.0).abs() < 0.3);
    // The average field has this pair in it, and theirs did not.
    assert!((of(&ratings, 0).rating - 59.0).abs() < 0.3, "{ratings:?}");
}

#[test]
fn the_same_score_is_worth_more_with_a_weaker_partner() {
    let mut nights = Vec::from_iter((0..5).map(|day| ten_pairs(day, 0, 65.0)));
    nights.push(recap(6, &[([0, 100], 55.0), ([2, 101], 55.0), ([4, 5], 45.0), ([6, 7], 45.0)]));
    let (ratings, _) = rate(&nights);
    assert!(of(&ratings, 101).rating > of(&ratings, 100).rating + 1.0);
}

#[test]
fn the_same_score_is_worth_more_against_stronger_opponents() {
    let mut nights = Vec::from_iter((0..5).map(|day| ten_pairs(day, 0, 65.0)));
    let board = vec![line([100, 0, 101, 1], 420), line([102, 2, 103, 3], 420)];
    nights.push(Night { day: day(6), ..night(Method::Matchpoints, vec![board; 6]) });
    let (ratings, rated) = rate(&nights);
    assert!(of(&ratings, 100).rating > of(&ratings, 102).rating + 0.5);
    assert!(rated[5].pairs[0].figures.expected < 45.0);
}

#[test]
fn older_results_fade_and_a_later_date_only_adds_doubt() {
    let nights = [ten_pairs(0, 0, 60.0), ten_pairs(365, 0, 40.0)];
    let (ratings, _) = rate(&nights);
    assert!(of(&ratings, 0).rating < 49.0);
    let on = |number| Results::from_iter(&nights).rate(Some(day(number)), &mut |_| {}).unwrap();
    assert_eq!(on(365), ratings);
    assert_eq!(on(0), rate(&nights[..1]).0);
    assert_eq!(of(&on(1000), 0).rating, of(&ratings, 0).rating);
    assert!(of(&on(1000), 0).uncertainty > of(&ratings, 0).uncertainty + 0.2);
}

fn sorted(mut nights: Vec<RatedNight>) -> Vec<RatedNight> {
    nights.iter_mut().for_each(|night| night.pairs.sort_by_key(|pair| pair.members[0].player));
    nights
}

#[test]
fn the_order_of_nights_boards_and_lines_makes_no_difference() {
    let mut nights = Club { weeks: 6, ..NEWCOMERS }.simulate(1).nights;
    // Two nights on one day.
    nights[3].day = nights[2].day;
    let (ratings, rated) = rate(&nights);
    let mut chance = Chance::new(2);
    chance.shuffle(&mut nights);
    for night in &mut nights {
        chance.shuffle(&mut night.boards);
        night.boards.iter_mut().for_each(|board| chance.shuffle(&mut board.lines));
    }
    let (again, rated_again) = rate(&nights);
    assert_eq!((again, sorted(rated_again)), (ratings, sorted(rated)));
}

#[test]
fn a_night_is_foretold_from_earlier_days_only() {
    let expected = |percent: f64| {
        let same_day = Night { id: 9, ..ten_pairs(1, 0, percent) };
        let nights =
            [ten_pairs(0, 0, 60.0), ten_pairs(1, 0, percent), same_day, ten_pairs(2, 0, percent)];
        let rated = rate(&nights).1;
        [1, 2].map(|night| rated[night].pairs[0].figures.interval())
    };
    assert_eq!(expected(30.0), expected(70.0));
}

#[test]
fn an_imp_a_board_is_six_points() {
    let board = vec![line([0, 1, 2, 3], 130), line([4, 5, 6, 7], 110)];
    let (_, rated) = rate(&[night(Method::CrossImps, vec![board])]);
    let actual = Vec::from_iter(rated[0].pairs.iter().map(|pair| pair.figures.actual));
    assert_eq!(actual, [56.0, 44.0, 44.0, 56.0]);
}

#[test]
fn an_artificial_score_moves_nobody() {
    let mut board = vec![line([0, 1, 2, 3], 420), line([4, 5, 6, 7], 420)];
    let mut boards = vec![board.clone()];
    board[0].score = Score::Artificial(BySide([Award::AveragePlus, Award::AverageMinus]));
    board.push(line([8, 9, 10, 11], 420));
    boards.push(board);
    let (ratings, rated) = rate(&[night(Method::Matchpoints, boards)]);
    assert!(ratings.players.iter().all(|own| own.rating == 50.0), "{ratings:?}");
    assert_eq!(rated[0].pairs[0].figures.actual, 55.0);
}

#[test]
fn leaving_a_board_does_not_pay() {
    let left = Line { deserted: BySide([true, false]), ..line([0, 1, 2, 3], 420) };
    let (ratings, _) =
        rate(&[night(Method::Matchpoints, vec![vec![left, line([4, 5, 6, 7], 420)]])]);
    assert!(of(&ratings, 0).rating < 50.0 && of(&ratings, 1).rating > 50.0);
}

#[test]
fn each_version_of_the_robot_is_a_player_with_any_number_of_seats() {
    let board = vec![line([0, -1, -1, -1], 420), line([-2, -1, -2, -1], 450), line([-1; 4], 420)];
    let (ratings, rated) = rate(&[night(Method::Matchpoints, vec![board; 24])]);
    assert!(of(&ratings, -2).rating > of(&ratings, -1).rating + 10.0, "{ratings:?}");
    let members = Vec::from_iter(rated[0].pairs.iter().map(|pair| pair.members.len()));
    assert_eq!(members, [2, 1, 1]);
}

#[test]
fn what_cannot_be_compared_is_left_out() {
    let lone = night(Method::CrossImps, vec![vec![line([0, 1, 2, 3], 420)]]);
    let unnamed = vec![Line::new(BySeat::default(), Score::Real(50)); 2];
    let nights = [lone, night(Method::CrossImps, vec![unnamed]), recap(0, &[([0, 1], 60.0)])];
    assert_eq!(rate(&nights), Default::default());
}
