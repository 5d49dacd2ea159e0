use gps_bridge::Method::{Butler, CrossImps, Matchpoints, UntrimmedButler};
use gps_bridge::{Comparison, Method, Ruling, Score};
use proptest::prelude::*;

use crate::seeded;

/// Each line's points, where a line is North-South's score or a ruling.
fn compare(method: Method, lines: &[&str]) -> Vec<[f64; 2]> {
    let rulings = Vec::from_iter(lines.iter().map(|line| match line.parse() {
        Ok(score) => (Score::Real(score), None),
        Err(_) => {
            let ruling: Ruling = line.parse().unwrap();
            (ruling.nearest_score(), Some(ruling))
        }
    }));
    let lines = Vec::from_iter(rulings.iter().map(|(score, ruling)| (*score, ruling.as_ref(), 1)));
    let points = Comparison::new(method).in_field(lines.len() as u32).ruled_points(&lines);
    points.into_iter().map(|points| points.unwrap().0.map(|side| side.to_f64())).collect()
}

#[test]
fn with_a_split_score_each_side_is_compared_with_those_who_sat_its_way() {
    let points = compare(Matchpoints, &["420", "170", "NS -50; EW -420"]);
    assert_eq!(points, [[100.0, 25.0], [50.0, 100.0], [0.0, 25.0]]);
}

#[test]
fn a_weighted_score_counts_as_parts_of_a_table() {
    // 420 has a frequency of 1.6, so 3.4 matchpoints of 4. 170 has 0.8, and -50 has -0.6.
    let ruling = "NS 60% of 420 and 40% of -50; EW 60% of -420 and 40% of 50";
    let points = compare(Matchpoints, &["420", "170", ruling]);
    assert_eq!(points, [[85.0, 15.0], [20.0, 80.0], [45.0, 55.0]]);
    // 420 wins 6 from 170 and 10 from -50, and 170 wins 6 from -50.
    let points = compare(CrossImps, &["420", "170", ruling]);
    assert_eq!(points, [[5.0, -5.0], [-3.6, 3.6], [-1.4, 1.4]]);
}

#[test]
fn a_figure_stands_and_takes_no_part_in_the_comparison() {
    let lines = ["420", "-50", "NS 65%; EW 35%"];
    assert_eq!(compare(Matchpoints, &lines), [[87.5, 12.5], [12.5, 87.5], [65.0, 35.0]]);
    assert_eq!(compare(CrossImps, &lines), [[10.0, -10.0], [-10.0, 10.0], [4.5, -4.5]]);
    assert_eq!(compare(Matchpoints, &["420", "-50", "NS 3 IMPs; EW A"])[2], [60.0, 50.0]);
}

#[test]
fn a_score_that_is_scored_as_a_figure_still_counts_for_the_other_tables() {
    let points = compare(Matchpoints, &["420", "170", "NS 450 scored as 70%; EW -450"]);
    assert_eq!(points, [[50.0, 50.0], [0.0, 100.0], [70.0, 0.0]]);
}

#[test]
fn a_fine_is_taken_from_one_side_alone() {
    let lines = ["420", "NS 170, fined 10%; EW -170"];
    assert_eq!(compare(Matchpoints, &lines), [[100.0, 0.0], [-10.0, 100.0]]);
    assert_eq!(compare(CrossImps, &lines), [[6.0, -6.0], [-9.0, 6.0]]);
}

#[test]
fn untrimmed_butler_takes_the_mean_of_every_score() {
    let lines = ["1430", "680", "650", "620", "620"];
    let north_south = |method| Vec::from_iter(compare(method, &lines).iter().map(|both| both[0]));
    assert_eq!(north_south(UntrimmedButler), [12.0, -3.0, -4.0, -5.0, -5.0]);
    assert_eq!(north_south(Butler), [13.0, 1.0, 0.0, -1.0, -1.0]);
}

#[test]
fn a_ruling_prints_as_it_is_read() {
    for text in [
        "NS -50; EW -420",
        "NS 60% of 420 and 40% of -50, fined 1 IMP; EW A-, fined 12.5%",
        "NS 420 scored as 35.714286%; EW -2.5 IMPs",
    ] {
        assert_eq!(text.parse::<Ruling>().unwrap().to_string(), text);
    }
}

#[test]
fn a_ruling_that_cannot_be_is_refused() {
    for (text, cause) in [
        ("NS 420", "a ruling such as"),
        ("EW 420; NS 50", "a ruling such as"),
        ("NS 60% of 420 and 30% of 50; EW 0", "add up to 100%"),
        ("NS 101%; EW 0%", "from 0% to 100%"),
        ("NS nan%; EW 0%", "from 0% to 100%"),
        ("NS 9000; EW 0", "from -7600 to 7600"),
        ("NS 50, fined -3 IMPs; EW 0", "a fine"),
    ] {
        let error = text.parse::<Ruling>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ruling_that_changes_nothing_changes_no_points(
        lines in prop::collection::vec((-30..30, 0..4u32), 1..12),
        field in 0..20u32,
        method in prop::sample::select(vec![Matchpoints, CrossImps, Butler, UntrimmedButler]),
    ) {
        let lines = Vec::from_iter(lines.iter().map(|&(tens, n)| (Score::Real(10 * tens), n)));
        let first = Ruling::from(lines[0].0);
        let mut ruled = Vec::from_iter(lines.iter().map(|&(score, tables)| (score, None, tables)));
        ruled[0].1 = Some(&first);
        let comparison = Comparison::new(method).in_field(field);
        prop_assert_eq!(comparison.ruled_points(&ruled), comparison.points(&lines));
    }
}
