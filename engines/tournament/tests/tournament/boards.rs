use gps_bridge::{Points, Ruling, Score};
use gps_tournament::BoardScoring::{self, Imps, PointABoard};
use gps_tournament::{MatchScore, Swing};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::figures;

/// A result is North-South's score, or a ruling.
fn result(text: &str) -> Ruling {
    text.parse().map_or_else(|_| text.parse().unwrap(), |score| Score::Real(score).into())
}

fn swing(scoring: BoardScoring, open: &str, closed: &str) -> Swing {
    Swing::new(scoring, Some(&result(open)), Some(&result(closed))).unwrap()
}

fn net(open: &str, closed: &str) -> [f64; 2] {
    figures(swing(Imps, open, closed).net())
}

#[test]
fn a_boards_imps_come_from_the_difference_between_the_tables() {
    assert_eq!(figures(swing(Imps, "620", "170").won()), [10.0, 0.0]);
    assert_eq!(figures(swing(Imps, "-100", "620").won()), [0.0, 12.0]);
    assert_eq!(figures(swing(Imps, "430", "420").won()), [0.0, 0.0]);
}

#[test]
fn any_difference_wins_the_board_at_point_a_board() {
    assert_eq!(figures(swing(PointABoard, "430", "420").won()), [2.0, 0.0]);
    assert_eq!(figures(swing(PointABoard, "-50", "-50").won()), [1.0, 1.0]);
    assert_eq!(figures(swing(PointABoard, "-50", "2220").won()), [0.0, 2.0]);
}

#[test]
fn a_board_of_one_table_counts_only_with_an_artificial_score() {
    assert_eq!(Swing::new(Imps, Some(&result("420")), None), None);
    assert_eq!(Swing::new(Imps, None, None), None);
    let awarded = Swing::new(Imps, None, Some(&result("NS A+; EW A-"))).unwrap();
    assert_eq!(figures(awarded.net()), [-3.0, 3.0]);
}

#[test]
fn an_artificial_score_stands_for_the_whole_board() {
    assert_eq!(net("NS A+; EW A-", "2220"), [3.0, -3.0]);
    assert_eq!(net("NS A-; EW A-", "420"), [-3.0, -3.0]);
    assert_eq!(net("420", "NS 5 IMPs; EW -2 IMPs"), [-2.0, 5.0]);
    assert_eq!(figures(swing(PointABoard, "NS A+; EW A-", "420").won()), [1.2, 0.8]);
    assert_eq!(figures(swing(PointABoard, "NS 75%; EW A", "420").won()), [1.5, 1.0]);
}

#[test]
fn awards_at_both_tables_do_not_pile_up() {
    assert_eq!(net("NS A+; EW A-", "NS A-; EW A+"), [3.0, -3.0]);
    assert_eq!(net("NS A+; EW A-", "NS A+; EW A-"), [0.0, 0.0]);
    assert_eq!(net("NS A+; EW A", "NS A; EW A"), [3.0, 0.0]);
}

#[test]
fn each_team_is_scored_from_its_own_part_of_a_split_score() {
    assert_eq!(net("NS -50; EW -420", "420"), [-10.0, 0.0]);
}

#[test]
fn a_weighted_score_weights_the_imps_and_not_the_scores() {
    let weighted = "NS 60% of 420 and 40% of -50; EW 60% of -420 and 40% of 50";
    assert_eq!(net(weighted, "170"), [1.2, -1.2]);
    assert_eq!(net(weighted, weighted), [0.0, 0.0]);
    assert_eq!(figures(swing(PointABoard, weighted, "420").won()), [0.6, 1.4]);
}

#[test]
fn a_fine_is_taken_from_one_team() {
    assert_eq!(net("NS 620, fined 3 IMPs; EW -620", "170"), [7.0, -10.0]);
    assert_eq!(figures(swing(PointABoard, "420", "NS 420; EW -420, fined 25%").won()), [0.5, 1.0]);
}

#[test]
fn a_knockout_averages_scores_that_do_not_balance() {
    let balanced = |open| figures(swing(Imps, open, "420").balanced().net());
    assert_eq!(balanced("NS -50; EW -420"), [-5.0, 5.0]);
    assert_eq!(balanced("NS A+; EW A+"), [0.0, 0.0]);
    assert_eq!(balanced("NS 420, fined 3 IMPs; EW -420"), [-3.0, 3.0]);
}

#[test]
fn a_carry_over_counts_in_the_margin_but_is_not_won_again() {
    let mut score = MatchScore::default().with_carry_over([2, 9].map(Points::whole));
    score.extend([swing(Imps, "620", "170"), swing(Imps, "110", "140")]);
    assert_eq!((score.boards(), figures(score.won())), (2, [10.0, 1.0]));
    assert_eq!(figures(score.margins()), [2.0, -2.0]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(86), ..ProptestConfig::default() })]

    #[test]
    fn without_rulings_a_match_is_as_its_totals_say(
        boards in prop::collection::vec([-760..=760, -760..=760], 0..20),
    ) {
        let mut score = MatchScore::default();
        for tens in &boards {
            let [open, closed] = tens.map(|tens: i32| (10 * tens).to_string());
            let (ours, theirs) = (swing(Imps, &open, &closed), swing(Imps, &closed, &open));
            prop_assert_eq!(ours.net(), theirs.net().map(|net| -net));
            prop_assert_eq!(ours.balanced(), ours);
            score.extend([ours]);
        }
        prop_assert_eq!(score, MatchScore::of_totals(boards.len() as u32, score.won()));
    }
}
