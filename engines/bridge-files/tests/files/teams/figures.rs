//! A file's own IMPs, victory points, totals and ranks.

use gps_bridge::{Score, Side};
use gps_bridge_files::{Event, Match, MatchTable, TeamScoring, limits};

use super::{both_rooms, matches, members, standings};
use crate::{read, warnings};

const LEAGUE: &str = r#"[Event "League"]
[TotalScoreTable "Rank;TeamId;TotalScoreVP;TeamName;MP;Roster;RosterDetails"]
1 2 25.50 "Elms" "0.8" "Ann Ash - Bo Birch" "17,Ash,Ann|+3,Birch,Bo"
2 1 14.00 "Oaks" -     "Cy Cole"            "19,Cole,Cy"
3 3  0.00 "Yews" -     ""                   ""
[ScoreTable "Round;TeamId_Home;TeamId_Away;MatchDetails;VP_Home;VP_Away"]
1 1 2 "1,31,29|2,9,2|200,40,31" 14.50  5.50
2 3 2 "1,0,50|2,4,40"            0.00 20.00
3 1 3 -                             -     -
"#;

/// A match of one board, which Oaks win by 6 IMPs, with these figures for it and for the teams.
fn stated(figures: &str, totals: [&str; 2]) -> Event {
    let [oaks, elms] = totals;
    read(&format!(
        "[Event \"Cup\"]\n[TotalScoreTable \"Rank;TeamId;TeamName;TotalScore\"]\n1 1 Oaks {oaks}\n2 2 Elms {elms}\n\
         [ScoreTable \"TeamId_Home;TeamId_Away;NrBoards;IMP_Home;IMP_Away;VP_Home;VP_Away\"]\n1 2 {figures}\n\n{}",
        both_rooms(1, ["Oaks", "Elms"], [420, 170], "Event=Cup")
    ))
}

fn has_note(event: &Event, words: &str) -> bool {
    event.team_tally().notes.iter().any(|note| note.contains(words))
}

#[test]
fn without_boards_a_files_own_figures_stand_and_the_rest_is_unknown() {
    let event = read(LEAGUE);
    assert_eq!(matches(&event), ["1 1-2 ? 40-31 14.5-5.5", "2 3-2 ? 4-90 0-20"]);
    assert_eq!(standings(&event), ["1 2 25.5", "2 1 14", "3 3 0"]);
    let notes = [
        "The file's own figures stand for all 2 matches, as it lacks the boards to count.",
        "The file's own total stands for Oaks: it is not the sum of the matches, as after a penalty, a bye or a carry-over.",
    ];
    assert_eq!(event.team_tally().notes, notes);
    assert_eq!((event.title.as_str(), warnings(&event)), ("League", vec![]));
}

#[test]
fn listed_members_are_people_of_the_event() {
    let event = read(LEAGUE);
    assert_eq!(members(&event, 0), ["Ann Ash", "Bo Birch"]);
    let numbers = event.people.iter().map(|person| person.member_number.as_deref());
    assert_eq!(Vec::from_iter(numbers), [Some("17"), None, Some("19")]);
    assert_eq!(event.teams[0].published.master_points.as_deref(), Some("0.8"));
}

#[test]
fn tables_that_are_repeated_count_once() {
    assert_eq!(read(&format!("{LEAGUE}\n{LEAGUE}")).team_tally(), read(LEAGUE).team_tally());
}

#[test]
fn a_ranking_alone_stands_with_its_own_tie_break() {
    let event =
        read("[TotalScoreTable \"Rank;TeamName;TotalScoreIMP\"]\n2 Oaks 7\n1 Elms 7\n3 Yews -14\n");
    assert_eq!(event.team_scoring, TeamScoring::Imps);
    assert_eq!(standings(&event), ["1 Elms 7", "2 Oaks 7", "3 Yews -14"]);
}

#[test]
fn figures_that_we_reproduce_follow_a_directors_change() {
    let mut event = stated("1 6 0 15.74 4.26", ["15.74", "4.26"]);
    assert_eq!(event.team_tally().notes, [""; 0]);
    event.boards[0].lines[0].score = Score::Real(-80);
    assert_eq!(matches(&event), ["? 1-2 1 0-6 4.26-15.74"]);
    assert_eq!(standings(&event), ["1 2 15.74", "2 1 4.26"]);
    assert!(has_note(&event, "Elms (1 here, 2 in the file) and Oaks (2 here, 1 in the file)"));
}

#[test]
fn imps_that_the_boards_do_not_give_are_counted_afresh() {
    let event = stated("1 15 0 20 0", ["20", "0"]);
    assert_eq!(standings(&event), ["1 1 15.74", "2 2 4.26"]);
    assert!(has_note(&event, "Oaks v Elms (15-0 in the file, 6-0 by the boards)"));
}

#[test]
fn a_files_imps_stand_where_it_has_only_some_of_the_boards() {
    let event = stated("16 30 20 - -", ["-", "-"]);
    assert_eq!(matches(&event), ["? 1-2 16 30-20 12.8-7.2"]);
    assert!(has_note(&event, "lacks the boards"));
}

#[test]
fn victory_points_of_another_scale_stand() {
    let event = stated("1 6 0 18 12", ["18", "12"]);
    assert_eq!(standings(&event), ["1 1 18", "2 2 12"]);
    assert!(has_note(&event, "another scale"));
}

#[test]
fn a_bye_counts_in_its_teams_total() {
    let event = read(
        "[ScoreTable \"Round;TeamId_Home;TeamId_Away;VP_Home;VP_Away\"]\n1 1 2 11 9\n1 3 - 12 -\n2 3 1 8 12\n2 Bye 2 - 12\n",
    );
    assert_eq!(standings(&event), ["1 1 23", "2 2 21", "3 3 20"]);
    assert_eq!(event.matches.len(), 2);
}

#[test]
fn a_ruling_need_not_balance_except_in_a_knockout() {
    let mut event = stated("- - - - -", ["-", "-"]);
    event.boards[0].lines[0].ruling = Some(Box::new("NS 170; EW -420".parse().unwrap()));
    assert_eq!(matches(&event), ["? 1-2 1 0-0 10-4.26"]);
    event.team_scoring = TeamScoring::Knockout;
    assert_eq!(matches(&event)[0][..11], *"? 1-2 1 3-0");
}

#[test]
fn an_event_that_refers_to_teams_and_matches_it_lacks_is_still_tallied() {
    let mut event = stated("1 6 0 18 12", ["18", "12"]);
    event.boards[0].lines[0].table = Some(MatchTable::new(9, Side::NorthSouth));
    let mut stray = Match::default();
    (stray.teams, stray.victory_points) = ([7, 7], event.matches[0].victory_points);
    event.matches.push(stray);
    for scoring in ["vp", "imps", "point-a-board", "knockout"] {
        event.team_scoring = scoring.parse().unwrap();
        assert_eq!(event.team_scoring.to_string(), scoring);
        assert_eq!(event.team_tally().ranking.len(), 2);
    }
}

#[test]
fn too_many_matches_are_refused() {
    let rows = "1 2 11 9\n".repeat(limits::MATCHES + 1);
    let file = format!("[ScoreTable \"TeamId_Home;TeamId_Away;VP_Home;VP_Away\"]\n{rows}");
    let error = Event::read("league.pbn", file.as_bytes()).unwrap_err().to_string();
    assert!(error.ends_with("more than the limit of 100000 matches"), "{error}");
}

#[test]
fn two_names_for_one_id_get_a_warning() {
    let event = read("[TotalScoreTable \"TeamId;TeamName;TotalScore\"]\n1 Oaks 7\n1 Elms 9\n");
    assert!(warnings(&event)[0].starts_with("club.pbn:3: a team of another name has this id too"));
}
