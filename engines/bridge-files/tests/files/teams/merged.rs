//! Several files of one event for teams.

use gps_bridge_files::{Event, Kind};

use super::{both_rooms, game, matches, members, seats, standings};
use crate::{DEAL, read};

fn merged(files: &[&str]) -> Event {
    Event::merge(files.iter().map(|file| read(file)))
}

fn round(rows: &str, totals: &str) -> String {
    format!(
        "[TotalScoreTable \"Rank;TeamId;TeamName;TotalScoreVP\"]\n{totals}\n\
         [ScoreTable \"Round;TeamId_Home;TeamId_Away;VP_Home;VP_Away\"]\n{rows}\n"
    )
}

#[test]
fn segments_make_one_match_and_a_carry_over_counts_once() {
    let first = both_rooms(1, ["Oaks", "Elms"], [420, 170], "");
    let second = both_rooms(2, ["Elms", "Oaks"], [140, 110], "HomeCarryOver=0, VisitCarryOver=6");
    assert_eq!(matches(&merged(&[&first, &second])), ["? Oaks-Elms 2 6-1 13.78-6.22"]);
    assert_eq!(matches(&merged(&[&second, &first])), ["? Elms-Oaks 2 1-6 6.22-13.78"]);
}

#[test]
fn teams_without_names_are_joined_by_their_players() {
    let segment = |board, [a, b, c, d]: [&str; 4]| {
        game(board, 420, &format!("Room=Open, {}", seats(a, b)))
            + &game(board, 170, &format!("Room=Closed, {}", seats(c, d)))
    };
    let files = [
        segment(1, ["a", "b", "c", "d"]),
        segment(2, ["b", "a", "e", "c"]),
        segment(1, ["w", "x", "y", "z"]),
    ];
    let event = merged(&files.each_ref().map(String::as_str));
    assert_eq!(matches(&event), ["? 1-2 2 6-6 10-10", "? 3-4 1 6-0 15.74-4.26"]);
    assert_eq!(members(&event, 0), ["a1", "a2", "d1", "d2", "e1", "e2"]);
    assert_eq!(event.pairs.last().unwrap().team, Some(2));
}

#[test]
fn a_copy_or_a_file_of_hands_changes_nothing() {
    let results = both_rooms(1, ["Oaks", "Elms"], [420, 170], "");
    let hands = format!("[Board \"1\"]\n[Deal \"{DEAL}\"]\n");
    for files in [[&*results, &results], [&results, &hands], [&hands, &results]] {
        let event = merged(&files);
        assert_eq!((event.kind, matches(&event)), (Kind::Teams, matches(&read(&results))));
    }
}

#[test]
fn the_rounds_of_a_league_add_up_with_their_penalties() {
    let first = round("1 1 2 15 5", "1 1 Oaks 14\n2 2 Elms 5");
    let second = round("2 1 2 18 2", "1 1 Yews 18\n2 2 Oaks 2");
    let event = merged(&[&first, &second]);
    assert_eq!(standings(&event), ["1 3 18", "2 1 16", "3 2 5"]);
    assert_eq!(event.teams[2].name, "Yews");
}

#[test]
fn a_later_table_of_a_league_takes_the_place_of_an_earlier_one() {
    let first = round("1 1 2 15 5", "1 1 Oaks 14\n2 2 Elms 5");
    let both = round("1 1 2 15 5\n2 2 1 18 2", "1 2 Elms 23\n2 1 Oaks 16");
    for files in [[&*first, &both], [&both, &first]] {
        assert_eq!(standings(&merged(&files)), ["1 2 23", "2 1 16"]);
    }
}

#[test]
fn each_room_may_have_a_file_of_its_own() {
    let room = |room, scores: [i32; 2]| {
        let tags = format!("Competition=Teams, HomeTeam=Oaks, VisitTeam=Elms, Room={room}");
        game(1, scores[0], &tags) + &game(2, scores[1], &tags)
    };
    let (open, closed) = (room("Open", [420, 110]), room("Closed", [170, 140]));
    assert_eq!(matches(&read(&open)), ["? Oaks-Elms ? ? ?"]);
    assert_eq!(matches(&merged(&[&open, &closed])), ["? Oaks-Elms 2 6-1 13.78-6.22"]);
}
