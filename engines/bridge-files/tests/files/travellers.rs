//! Events whose results stand in score tables.

use gps_bridge::{Method, Side};
use gps_bridge_files::Event;

use crate::{DEAL, ranking, read, warnings};

fn board(number: u32, rows: &str) -> String {
    format!(
        "[Board \"{number}\"]\n[ScoreTable \"PairId_NS;PairId_EW;Score_NS;Score_EW\"]\n{rows}\n\n"
    )
}

#[test]
fn artificial_scores_count_for_their_pairs_and_byes_for_nobody() {
    let event = read(&board(1, "1 2 420 -\n3 4 - 50\n5 6 A+ A-\n7 - Bye -"));
    assert_eq!(
        ranking(&event, Method::Matchpoints),
        ["1 1 87.50", "1 4 87.50", "3 5 60.00", "4 6 40.00", "5 2 12.50", "5 3 12.50"]
    );
}

#[test]
fn ids_that_repeat_on_both_sides_make_two_rankings() {
    let event = read(&(board(1, "1 1 420 -\n2 2 170 -") + &board(2, "1 2 620 -\n2 1 620 -")));
    assert_eq!(
        ranking(&event, Method::Matchpoints),
        ["1 1 75.00", "2 2 25.00", "1 2 75.00", "2 1 25.00"]
    );
    let last = event.tally(Method::Matchpoints).ranking[3].pair;
    assert_eq!(event.pairs[last].direction, Some(Side::EastWest));
}

#[test]
fn an_unnamed_pair_is_compared_but_not_ranked() {
    let names = "[TotalScoreTable \"PairId;Names\"]\n1 \"A;B\"\n2 \"C;D\"\n3 \"E;F\"\n";
    let event = read(&(names.to_owned() + &board(1, "1 2 420 -\n3 ??? 170 -")));
    assert_eq!(ranking(&event, Method::CrossImps), ["1 1 6.00", "2 2 -6.00", "2 3 -6.00"]);
}

#[test]
fn a_person_is_known_by_member_number_or_else_by_name() {
    let names = r#"[TotalScoreTable "PairId;Names;MemberID1;MemberID2"]
1 "Ann Lee - Bo Ek" "007" "0"
2 "Ann Lee - Cy Fox" "8" -
"#;
    let event = read(&(names.to_owned() + &board(1, "1 2 420 -")));
    let identities: Vec<_> = event.people.iter().map(|person| person.identity()).collect();
    assert_eq!(identities, ["member:7", "name:bo ek", "member:8", "name:cy fox"]);
}

#[test]
fn a_recorded_score_that_does_not_fit_stands_with_a_warning() {
    let event = read(
        "[Board \"1\"]\n[ScoreTable \"Contract;Declarer;Result;Score_NS\"]\n3N N 9 400\n4S N 10 450",
    );
    assert_eq!(event.boards[0].lines[1].score.real(), Some(450));
    assert_eq!(
        warnings(&event),
        [
            "club.pbn:4: board 1: 4S gives North-South 420, but 450 is recorded; the recorded score stands"
        ]
    );
}

#[test]
fn a_lone_result_counts_only_with_its_deal() {
    let lone = board(1, "1 2 1510 -");
    assert_eq!(ranking(&read(&lone), Method::Matchpoints), [""; 0]);
    let dealt = read(&format!("[Deal \"{DEAL}\"]\n{lone}"));
    assert_eq!(ranking(&dealt, Method::Matchpoints), ["1 1 100.00", "2 2 0.00"]);
}

#[test]
fn merged_files_compare_their_results_and_count_a_shared_line_once() {
    let file = |north: &str, south: &str, tricks: u8| {
        read(&format!(
            "[Board \"1\"][Deal \"{DEAL}\"][North \"{north}\"][South \"{south}\"]\
             [Contract \"4S\"][Declarer \"N\"][Result \"{tricks}\"]"
        ))
    };
    let merged = Event::merge([file("A", "B", 10), file("C", "D", 11), file("a", "b", 10)]);
    assert_eq!(ranking(&merged, Method::Matchpoints), ["1 C & D 100.00", "2 A & B 0.00"]);
}

#[test]
fn a_fault_in_an_id_or_in_names_gets_a_warning_on_every_line_however_lines_end() {
    let line = format!("{} Solo 420\n", "7".repeat(101));
    let table = "[ScoreTable \"PairId_NS;Names_EW;Score_NS\"]";
    let file = format!("[Board \"1\"]\n{table}\n{line}\n[Board \"2\"]\n{table}\n{line}");
    for end in ["\n", "\r\n", "\r"] {
        let file = file.replace('\n', end);
        let event = gps_bridge_files::Event::read("club.pbn", file.as_bytes()).unwrap();
        assert_eq!(Vec::from_iter(event.warnings.iter().map(|warning| warning.line)), [3, 3, 7, 7]);
    }
}
