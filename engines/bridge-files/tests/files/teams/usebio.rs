//! Teams in USEBIO.

use gps_bridge::Method;
use gps_bridge_files::{Event, TeamScoring};

use super::{matches, members, standings};
use crate::{ranking, read, warnings};

fn element(name: &str, inside: impl std::fmt::Display) -> String {
    format!("<{name}>{inside}</{name}>")
}

/// Elements written as `NAME=value`.
fn values(values: &str) -> String {
    let values = values.split(' ').filter_map(|value| value.split_once('='));
    values.map(|(name, value)| element(name, value)).collect()
}

/// A team of two pairs, and a reserve who is in neither.
fn team(id: u32, figures: &str) -> String {
    let player = |name: String| element("PLAYER", element("PLAYER_NAME", name));
    let pair = |pair| {
        let players = ["x", "y"].map(|own| player(format!("{pair}{id}{own}"))).concat();
        element("PAIR", element("PAIR_NUMBER", format!("{id}{pair}")) + &players)
    };
    let inside = values(figures) + &pair("a") + &pair("b") + &player(format!("r{id}"));
    format!("<TEAM TEAM_ID=\"{id}\" TEAM_NAME=\"T{id}\">{inside}</TEAM>")
}

fn board(number: u32, [home, away]: [u32; 2], scores: [i32; 2]) -> String {
    let line = |way, ns, ew, score| {
        let line =
            format!("DIRECTION={way} NS_PAIR_NUMBER={ns}a EW_PAIR_NUMBER={ew}b SCORE={score}");
        element("TRAVELLER_LINE", values(&line))
    };
    let lines = line("NS", home, away, scores[0]) + &line("EW", away, home, scores[1]);
    element("BOARD", element("BOARD_NUMBER", number) + &lines)
}

fn fixture(round: u32, [home, away]: [u32; 2], figures: [i32; 2], boards: &str) -> String {
    let teams = format!("ROUND_NUMBER={round} TEAM={home} OPPOSING_TEAM={away}");
    let figures = format!("TEAM_SCORE={} OPPOSING_TEAM_SCORE={}", figures[0], figures[1]);
    element("MATCH", values(&teams) + &values(&figures) + boards)
}

fn file(kind: &str, heading: &str, teams: u32, results: &[String]) -> String {
    let teams = element("PARTICIPANTS", String::from_iter((1..=teams).map(|id| team(id, ""))));
    let (heading, results) = (values(heading), results.concat());
    format!("<USEBIO><EVENT EVENT_TYPE=\"{kind}\">{heading}{teams}{results}</EVENT></USEBIO>")
}

fn swiss(heading: &str, figures: [[i32; 2]; 2]) -> String {
    let results = [
        fixture(1, [1, 2], figures[0], &board(1, [1, 2], [420, 170])),
        fixture(1, [3, 4], figures[1], &board(1, [3, 4], [-50, 420])),
    ];
    file("SWISS_TEAMS", heading, 4, &results)
}

fn by_victory_points() -> String {
    swiss("MATCH_SCORING_METHOD=VPS", [[14, 6], [3, 17]])
}

#[test]
fn swiss_teams_are_ranked_and_so_are_their_pairs() {
    let event = read(&by_victory_points());
    assert_eq!(matches(&event), ["1 1-2 1 6-0 14-6", "1 3-4 1 0-10 3-17"]);
    assert_eq!(standings(&event), ["1 4 17", "2 1 14", "3 2 6", "4 3 3"]);
    assert_eq!(members(&event, 0), ["a1x", "a1y", "b1x", "b1y", "r1"]);
    assert_eq!((event.people.len(), event.method), (20, Some(Method::CrossImps)));
    assert_eq!(ranking(&event, Method::CrossImps).len(), 8);
    assert_eq!(warnings(&event), [""; 0]);
}

#[test]
fn a_line_with_no_direction_is_told_by_its_pairs() {
    let file = by_victory_points();
    let bare =
        file.replace("<DIRECTION>NS</DIRECTION>", "").replace("<DIRECTION>EW</DIRECTION>", "");
    assert_eq!(read(&bare).team_tally(), read(&file).team_tally());
}

#[test]
fn boards_outside_any_match_are_told_by_their_pairs() {
    let event = read(&file(
        "TEAMS",
        "MATCH_SCORING_METHOD=IMPS",
        3,
        &[board(1, [1, 2], [420, 170]), board(2, [3, 1], [50, 100])],
    ));
    assert_eq!(standings(&event), ["1 1 8", "2 3 -2", "3 2 -6"]);
}

#[test]
fn a_matchs_imps_may_be_only_its_margin() {
    let event = read(&swiss("MATCH_SCORING_METHOD=IMPS", [[6, -6], [0, 10]]));
    assert_eq!(standings(&event), ["1 4 10", "2 1 6", "3 2 -6", "4 3 -10"]);
    assert_eq!(event.team_tally().notes, [""; 0]);
}

#[test]
fn point_a_board_is_counted_unless_the_file_has_another_scale() {
    let ours = read(&swiss("BOARD_SCORING_METHOD=PAB", [[2, 0], [0, 2]]));
    assert_eq!(
        (ours.team_scoring, ours.method),
        (TeamScoring::PointABoard, Some(Method::Matchpoints))
    );
    assert_eq!((standings(&ours)[0].as_str(), ours.team_tally().notes), ("1 1 2", vec![]));
    let theirs = read(&swiss("BOARD_SCORING_METHOD=PAB", [[1, 0], [0, 1]]));
    assert_eq!(standings(&theirs)[0], "1 1 1");
    assert!(theirs.team_tally().notes[0].starts_with("The file's own points stand"));
}

#[test]
fn a_match_that_is_listed_for_each_team_counts_once() {
    let results = [
        fixture(1, [1, 2], [14, 6], &board(1, [1, 2], [420, 170])),
        fixture(1, [2, 1], [6, 14], &board(1, [2, 1], [170, 420])),
    ];
    let event: Event = read(&file("TEAMS", "", 2, &results));
    assert_eq!((matches(&event), event.field()), (vec!["1 1-2 1 6-0 14-6".to_owned()], 2));
}

#[test]
fn a_knockout_without_boards_is_ranked_by_its_imps() {
    let results = [fixture(1, [1, 2], [90, 10], ""), fixture(2, [3, 1], [41, 40], "")];
    let event = read(&file("KO_TEAMS", "", 3, &results));
    assert_eq!(standings(&event), ["1 3 1", "2 1 1", "3 2 0"]);
}

#[test]
fn each_section_may_number_its_teams_from_one() {
    let section = |id: &str, scores| {
        let teams =
            (team(1, "") + &team(2, "")).replace("<PLAYER_NAME>", &format!("<PLAYER_NAME>{id}"));
        let result = fixture(1, [1, 2], [14, 6], &board(1, [1, 2], scores));
        format!("<SECTION SECTION_ID=\"{id}\">{teams}{result}</SECTION>")
    };
    let event = read(&file("TEAMS", "", 0, &[section("A", [420, 170]), section("B", [420, -50])]));
    assert_eq!(matches(&event), ["1 A-1-A-2 1 6-0 14-6", "1 B-1-B-2 1 10-0 14-6"]);
    assert_eq!(members(&event, 2), ["Ba1x", "Ba1y", "Bb1x", "Bb1y", "Br1"]);
}
