use gps_bridge::Method::{Butler, CrossImps, Matchpoints};
use gps_bridge::{
    Award, BySide, Comparison, Deal, Method, Points, Score, Side, Total, Vulnerability, imps,
};
use proptest::prelude::*;

use crate::seeded;

fn compare(comparison: Comparison, scores: &[i32]) -> Vec<BySide<Points>> {
    let lines: Vec<_> = scores.iter().map(|&score| (Score::Real(score), 1)).collect();
    comparison.points(&lines).into_iter().map(Option::unwrap).collect()
}

fn north_south(comparison: Comparison, scores: &[i32]) -> Vec<f64> {
    compare(comparison, scores).iter().map(|points| points[Side::NorthSouth].to_f64()).collect()
}

/// East-West hold 25 high-card points.
fn lone(method: Method, vulnerability: Vulnerability, score: i32) -> f64 {
    let deal: Deal =
        "N:AK2.K43.5432.432 QJ3.AQ2.AK7.T987 8765.J65.QJ6.J65 T94.T987.T98.AKQ".parse().unwrap();
    north_south(Comparison::new(method).with_deal(Some(deal), vulnerability), &[score])[0]
}

#[test]
fn matchpoints_are_two_for_a_win_and_one_for_a_tie() {
    assert_eq!(
        north_south(Comparison::new(Matchpoints), &[420, 420, 450, -50, 170]),
        [62.5, 62.5, 100.0, 0.0, 25.0]
    );
}

#[test]
fn neuberg_scales_a_short_board_up_to_the_field() {
    // A top of 2 among two results is (2 + 1) · 3 / 2 − 1 = 3.5 out of 4.
    assert_eq!(north_south(Comparison::new(Matchpoints).in_field(3), &[100, 50]), [87.5, 12.5]);
}

#[test]
fn the_butler_datum_drops_the_extremes_and_rounds_halves_away_from_zero() {
    // The datum is 105 rounded to 110, so 120 is level and 90 loses an IMP.
    assert_eq!(
        north_south(Comparison::new(Butler), &[1100, 120, 90, -500]),
        [14.0, 0.0, -1.0, -12.0]
    );
    assert_eq!(
        north_south(Comparison::new(Butler), &[-1100, -120, -90, 500]),
        [-14.0, 0.0, 1.0, 12.0]
    );
    assert_eq!(north_south(Comparison::new(Butler), &[400, 0]), [5.0, -5.0]);
}

#[test]
fn an_artificial_score_is_each_sides_own_and_is_not_compared() {
    let awards = Score::Artificial(BySide([Award::AveragePlus, Award::Average]));
    let lines = [(awards, 1), (Score::Real(100), 1), (Score::Real(0), 1)];
    for (method, award, top) in [(Matchpoints, [60, 50], 100), (CrossImps, [3, 0], 3)] {
        let points = Comparison::new(method).points(&lines);
        assert_eq!(points[0], Some(BySide(award.map(Points::whole))));
        assert_eq!(points[1].unwrap()[Side::NorthSouth], Points::whole(top));
    }
}

#[test]
fn a_lone_result_gets_mono_imps_against_the_stronger_sides_expected_score() {
    assert_eq!(lone(CrossImps, Vulnerability::NorthSouth, -300), 0.0);
    assert_eq!(lone(CrossImps, Vulnerability::EastWest, -450), 0.0);
    assert_eq!(lone(CrossImps, Vulnerability::None, -420), -2.5);
    assert_eq!(lone(CrossImps, Vulnerability::None, -310), 0.0);
    assert_eq!(lone(CrossImps, Vulnerability::None, 300), 12.0);
    assert_eq!(lone(Butler, Vulnerability::None, -980), -13.0);
    assert_eq!(lone(CrossImps, Vulnerability::None, 550), 14.5);
}

#[test]
fn a_lone_result_at_matchpoints_is_a_top_or_bottom_from_one_mono_imp() {
    let percent =
        [-260, -270, -330, -340].map(|score| lone(Matchpoints, Vulnerability::None, score));
    assert_eq!(percent, [100.0, 50.0, 50.0, 0.0]);
}

#[test]
fn a_lone_result_without_a_deal_counts_for_nothing() {
    assert_eq!(Comparison::new(CrossImps).points(&[(Score::Real(420), 1)]), [None]);
}

#[test]
fn means_that_are_equal_to_four_places_have_one_sort_key() {
    let key = |units| Total { units, boards: 2 }.sort_key();
    let step = 2 * Points::UNIT / 10_000;
    assert_eq!(
        [key(step / 2 - 1), key(step / 2), key(-step / 2), key(step * 3 / 2 - 1)],
        [0, 1, -1, 1]
    );
}

fn scores(most: usize) -> impl Strategy<Value = Vec<i32>> {
    prop::collection::vec(prop_oneof![-8..8, -760..=760].prop_map(|tens| tens * 10), 2..=most)
}

fn sum(points: &[BySide<Points>], side: Side) -> i64 {
    points.iter().map(|points| points[side].units()).sum()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_boards_imps_sum_to_zero(scores in scores(16)) {
        let points = compare(Comparison::new(CrossImps), &scores);
        prop_assert_eq!(Side::ALL.map(|side| sum(&points, side)), [0, 0]);
    }

    #[test]
    fn a_boards_matchpoints_average_fifty_percent(scores in scores(16)) {
        let points = compare(Comparison::new(Matchpoints), &scores);
        let half = Points::whole(50).units() * scores.len() as i64;
        prop_assert_eq!(Side::ALL.map(|side| sum(&points, side)), [half, half]);
    }

    #[test]
    fn large_and_short_boards_balance_to_within_rounding(scores in scores(120), field in 0..200u32) {
        for (method, mean) in [(CrossImps, 0), (Matchpoints, 50)] {
            let points = compare(Comparison::new(method).in_field(field), &scores);
            let tables = scores.len() as i64;
            let error = sum(&points, Side::NorthSouth) - Points::whole(mean).units() * tables;
            prop_assert!(2 * error.abs() <= tables);
        }
    }

    #[test]
    fn cross_imps_are_the_mean_against_each_other_result(scores in scores(16)) {
        for (own, points) in scores.iter().zip(compare(Comparison::new(CrossImps), &scores)) {
            let won: i32 = scores.iter().map(|other| imps(own - other)).sum();
            prop_assert_eq!(points[Side::NorthSouth].units() * (scores.len() as i64 - 1), Points::whole(won).units());
        }
    }

    #[test]
    fn a_line_for_several_tables_scores_as_so_many_lines(scores in scores(8), tables in 1..5u32) {
        for method in [Matchpoints, CrossImps, Butler] {
            let lines: Vec<_> = scores.iter().map(|&score| (Score::Real(score), tables)).collect();
            let grouped: Vec<_> = Comparison::new(method).points(&lines).into_iter().flatten().collect();
            let apart = compare(Comparison::new(method), &scores.repeat(tables as usize));
            prop_assert_eq!(&grouped[..], &apart[..scores.len()]);
        }
    }
}
