//! Rulings in a ranking, in a file's own points, and in how its ranking differs from ours.

use gps_bridge::Method::{self, CrossImps, Matchpoints};
use gps_bridge::Points;
use gps_bridge_files::Event;

use crate::{case, ranking, read, warnings};

/// A board for each of the travellers, whose columns follow the pairs and North-South's score.
fn event(scoring: &str, columns: &str, travellers: &[&str]) -> Event {
    let board = |(number, rows)| {
        format!(
            "[Scoring \"{scoring}\"][Board \"{number}\"]\n\
             [ScoreTable \"PairId_NS;PairId_EW;Score_NS;{columns}\"]\n{rows}\n\n"
        )
    };
    read(&String::from_iter((1..).zip(travellers).map(board)))
}

fn rulings(event: &Event) -> Vec<String> {
    let lines = event.boards.iter().flat_map(|board| &board.lines);
    lines.filter_map(|line| Some(line.ruling.as_ref()?.to_string())).collect()
}

fn mean(event: &Event, method: Method, id: &str) -> f64 {
    let mut standings = event.tally(method).ranking.into_iter();
    standings.find(|own| event.pairs[own.pair].id == id).unwrap().total.mean()
}

#[test]
fn average_plus_and_minus_follow_the_other_boards_in_the_ranking_alone() {
    let event = case("average-plus.pbn");
    assert_eq!(["1", "6", "2"].map(|id| mean(&event, Matchpoints, id)), [100.0, 93.75, 0.0]);
    assert_eq!(event.tally(Matchpoints).points[1][0].unwrap().0, [60, 40].map(Points::whole));
    assert_eq!(mean(&event, CrossImps, "1"), (6.0 + 3.0) / 2.0);
}

#[test]
fn law_12c2_looks_only_at_the_session_and_leaves_a_fine_in_place() {
    let mut event = case("average-plus.pbn");
    event.boards[1].lines[0].ruling = Some(Box::new("NS A+, fined 10%; EW 30%".parse().unwrap()));
    assert_eq!(["1", "2"].map(|id| mean(&event, Matchpoints, id)), [95.0, 15.0]);
    event.boards[1].session = 1;
    assert_eq!(mean(&event, Matchpoints, "1"), 75.0);
}

#[test]
fn points_that_an_award_cannot_explain_stand_as_a_ruling() {
    let event = case("ruling.xml");
    assert_eq!((rulings(&event), event.warnings.len()), (vec!["NS 75%; EW 25%".to_owned()], 1));
    assert_eq!(["1", "5", "6"].map(|id| mean(&event, Matchpoints, id)), [87.5, 75.0, 25.0]);
}

#[test]
fn a_ruling_is_read_on_the_files_own_scale() {
    let clean = |scoring, columns, rows: [&str; 4]| {
        let scores = ["1 2 450", "3 4 420", "5 6 170", "7 8 -50"];
        let rows = Vec::from_iter(scores.iter().zip(rows).map(|(a, b)| format!("{a} {b}")));
        rulings(&event(scoring, columns, &[&rows.join("\n")])).join(" | ")
    };
    let fined = "NS 420 scored as 50%; EW -420";
    assert_eq!(clean("MP", "MP_NS;MP_EW", ["6 0", "3 2", "2 4", "0 6"]), fined);
    assert_eq!(clean("MP", "MP_NS;MP_EW", ["3 0", "1.5 1", "1 2", "0 3"]), fined);
    assert_eq!(
        clean("MP", "Percentage_NS", ["100", "40", "33.33", "0"]),
        "NS 420 scored as 40%; EW -420 scored as 60%"
    );
    let fined = "NS 420 scored as 2 IMPs; EW -420";
    assert_eq!(clean("IMP", "IMP_NS;IMP_EW", ["19 -19", "6 -15", "-7 7", "-27 27"]), fined);
    assert_eq!(clean("IMP", "IMP_NS;IMP_EW", ["6.33 -6.33", "2 -5", "-2.33 2.33", "-9 9"]), fined);
    // The second line was left out of the comparison.
    assert_eq!(
        clean("MP", "MP_NS;MP_EW", ["5.67 0.33", "4.2 1.8", "3 3", "0.33 5.67"]),
        "NS 70%; EW 30%"
    );
}

#[test]
fn points_are_no_ruling_where_a_programs_own_method_explains_them_or_nothing_agrees() {
    let full = "1 2 450 4 0\n3 4 420 2 2\n5 6 -50 0 4";
    for short in [
        "1 2 620 2 0\n3 4 170 0 2",
        "1 2 620 4 0\n3 4 170 0 4",
        "1 2 620 3 1\n3 4 170 1 3\n5 6 A 2 2",
        "1 2 620 0 0\n3 4 170 0 0\n5 6 A5050 0 0",
        "1 2 620 0 4\n3 4 170 4 0\n5 6 140 2 2",
    ] {
        let event = event("MP", "MP_NS;MP_EW", &[full, full, full, short]);
        assert_eq!(warnings(&event), [""; 0], "{short}");
    }
    // The datum is 310 here, and 300 by our trimming.
    let butler = "1 2 450 4\n3 4 420 3\n5 6 170 -4\n7 8 -50 -8";
    assert_eq!(warnings(&event("IMP;Butler-2", "IMP_NS", &[butler])), [""; 0]);
}

#[test]
fn an_award_that_is_factored_by_law_12c2_is_no_ruling() {
    let boards = [
        "1 2 450 - 4 0\n3 4 420 - 2 2\n5 6 -50 - 0 4",
        "1 2 A+ A- 4 0\n3 4 620 - 3.5 0.5\n5 6 170 - 0.5 3.5",
    ];
    assert_eq!(warnings(&event("MP", "Score_EW;MP_NS;MP_EW", &boards)), [""; 0]);
}

/// The differences of average-plus.pbn, if it published these percentages for its six pairs.
fn differences(figures: [f64; 6], method: Method) -> Vec<String> {
    let mut event = case("average-plus.pbn");
    for (pair, figure) in event.pairs.iter_mut().zip(figures) {
        let better = figures.iter().filter(|&&other| other > figure).count();
        pair.published.figure = Some(Points::from_f64(figure));
        pair.published.rank = Some(better as u32 + 1);
    }
    event.differences(method, &event.tally(method))
}

#[test]
fn a_ranking_that_agrees_as_far_as_it_is_printed_has_no_differences() {
    assert_eq!(differences([100.0, 0.0, 68.75, 31.25, 6.25, 93.75], Matchpoints), [""; 0]);
    assert_eq!(differences([100.0, 0.0, 69.0, 31.0, 6.0, 94.0], Matchpoints), [""; 0]);
    assert_eq!(differences([80.0, 20.0, 68.75, 31.25, 6.25, 93.75], CrossImps), [""; 0]);
}

#[test]
fn a_ranking_that_differs_is_told_with_its_reason() {
    let flat = differences([80.0, 20.0, 68.75, 31.25, 6.25, 93.75], Matchpoints);
    assert_eq!(
        flat[0],
        "Our percentages differ from the file's for 2 pairs: pair 1 has 100.00% here and 80.00% in \
         the file; pair 2 has 0.00% here and 20.00% in the file."
    );
    assert!(flat[1].contains("pair 1 is ranked 1 here and 2 in the file"), "{flat:?}");
    for (figures, reason) in [
        ([80.0, 20.0, 68.75, 31.25, 6.25, 93.75], "average-plus as 60%"),
        ([100.0, 0.0, 75.0, 25.0, 0.0, 100.0], "does not use Neuberg"),
        ([100.0, 0.0, 66.25, 31.25, 6.25, 93.75], "a fine"),
        ([101.0, 2.0, 71.25, 31.75, 9.25, 93.75], "a handicap"),
        ([98.1, 1.9, 70.3, 29.7, 5.1, 94.9], "may not use Neuberg"),
    ] {
        let said = differences(figures, Matchpoints);
        assert!(said.last().unwrap().contains(reason), "{said:?}");
    }
}

#[test]
fn a_ranking_with_no_boards_stands_as_it_is_published() {
    let mut event = case("average-plus.pbn");
    event.boards.clear();
    for (pair, rank) in event.pairs.iter_mut().zip([3, 1, 1, 4]) {
        pair.published.rank = Some(rank);
    }
    assert_eq!(ranking(&event, Matchpoints), ["1 2 0.00", "1 3 0.00", "3 1 0.00", "4 4 0.00"]);
    for (pair, figure) in event.pairs.iter_mut().zip([50.5, 55.25, 55.25, 39.0]) {
        (pair.published.figure, pair.published.boards) = (Some(Points::from_f64(figure)), Some(24));
    }
    assert_eq!(ranking(&event, Matchpoints), ["1 2 55.25", "1 3 55.25", "3 1 50.50", "4 4 39.00"]);
    assert_eq!(event.tally(Matchpoints).ranking[0].total.boards, 24);
}
