//! Finding matches among a file's games.

use gps_bridge::Method;
use gps_bridge_files::{Kind, TeamScoring};

use super::{both_rooms, game, matches, members, seats, standings};
use crate::{case, ranking, read, warnings};

const TEAMS: [&str; 2] = ["Oaks", "Elms"];

fn nameless(board: u32, pairs: [&str; 4], scores: [i32; 2]) -> String {
    game(board, scores[0], &format!("Room=Open, {}", seats(pairs[0], pairs[1])))
        + &game(board, scores[1], &format!("Room=Closed, {}", seats(pairs[2], pairs[3])))
}

#[test]
fn a_lone_match_gets_victory_points_and_its_winner_ranks_first() {
    let event =
        read(&(both_rooms(1, TEAMS, [170, 420], "") + &both_rooms(2, TEAMS, [140, 110], "")));
    assert_eq!((event.kind, event.method), (Kind::Teams, Some(Method::CrossImps)));
    assert_eq!(matches(&event), ["? Oaks-Elms 2 1-6 6.22-13.78"]);
    assert_eq!(standings(&event), ["1 Elms 13.78", "2 Oaks 6.22"]);
    assert_eq!(members(&event, 0), ["OaksE1", "OaksE2", "OaksN1", "OaksN2"]);
    assert_eq!(Vec::from_iter(event.pairs.iter().map(|pair| pair.team.unwrap())), [0, 1, 1, 0]);
    assert_eq!(ranking(&event, Method::CrossImps).len(), 4);
    assert_eq!((warnings(&event), event.team_tally().notes), (vec![], vec![]));
}

#[test]
fn a_card_has_both_tables_side_by_side_in_the_order_of_the_boards() {
    let tags = |room| format!("Room={room}, HomeTeam=Oaks, VisitTeam=Elms");
    let games = [
        (2, 110, "Closed"),
        (1, 420, "Open"),
        (2, 140, "Open"),
        (1, 170, "Closed"),
        (3, 50, "Open"),
    ];
    let event =
        read(&String::from_iter(games.map(|(board, score, room)| game(board, score, &tags(room)))));
    let tally = event.team_tally();
    let card = tally.matches[0].card.iter().map(|board| {
        let score = |(board, line): (usize, usize)| event.boards[board].lines[line].score.real();
        (board.number, board.lines.map(|place| place.and_then(score)), board.imps.is_some())
    });
    let expected = [
        (1, [Some(420), Some(170)], true),
        (2, [Some(140), Some(110)], true),
        (3, [Some(50), None], false),
    ];
    assert_eq!(Vec::from_iter(card), expected);
    assert_eq!(tally.notes, ["A board with one result does not count: board 3 of Oaks v Elms."]);
}

#[test]
fn teams_without_names_are_told_by_their_players_when_they_change_seats() {
    let event = read(
        &(nameless(1, ["a", "b", "c", "d"], [420, 170])
            + &nameless(2, ["b", "e", "a", "c"], [-100, 620])),
    );
    assert_eq!(matches(&event)[0][..12], *"? 1-2 2 18-0");
    assert_eq!(members(&event, 0), ["a1", "a2", "d1", "d2", "e1", "e2"]);
}

#[test]
fn other_players_are_another_match() {
    let boards = |pairs| nameless(1, pairs, [420, 170]) + &nameless(2, pairs, [50, 50]);
    let event = read(&(boards(["a", "b", "c", "d"]) + &boards(["e", "f", "g", "h"])));
    assert_eq!(
        Vec::from_iter(matches(&event).iter().map(|own| &own[..11])),
        ["? 1-2 2 6-0", "? 3-4 2 6-0"]
    );
}

#[test]
fn rooms_alone_make_a_match_where_one_program_sits_everywhere_or_nobody_is_named() {
    for players in ["North=Jack, East=Jack, South=Jack, West=Jack", ""] {
        let games = [(1, 420, "Open"), (1, 170, "Closed"), (2, 50, "Open"), (2, 100, "Closed")];
        let games = games
            .map(|(board, score, room)| game(board, score, &format!("Room={room}, {players}")));
        assert_eq!(matches(&read(&games.concat()))[0][..11], *"? 1-2 2 6-2");
    }
}

#[test]
fn with_no_room_the_home_team_is_whoever_sits_north_south() {
    let table = |board, round, [ns, ew]: [&str; 2], score| {
        game(board, score, &format!("Round={round}, HomeTeam={ns}, VisitTeam={ew}"))
    };
    let games = [
        table(1, 1, ["A", "B"], 420),
        table(1, 1, ["C", "D"], 50),
        table(1, 1, ["D", "C"], 420),
        table(1, 1, ["B", "A"], 170),
        // In a multiple-teams movement the two tables play a board in different rounds.
        table(2, 2, ["A", "C"], 620),
        table(2, 3, ["C", "A"], -100),
    ];
    let event = read(&games.concat());
    let imps = Vec::from_iter(
        matches(&event).iter().map(|own| own.rsplit_once(' ').unwrap().0.to_owned()),
    );
    assert_eq!(imps, ["1 A-B 1 6-0", "1 C-D 1 0-9", "2 A-C 1 12-0"]);
    assert_eq!(warnings(&event), [""; 0]);
}

#[test]
fn the_closed_room_may_name_the_teams_by_their_seats() {
    let open = game(1, 420, "Room=Open, HomeTeam=Oaks, VisitTeam=Elms");
    let closed = game(1, 170, "Room=Closed, HomeTeam=Elms, VisitTeam=Oaks");
    for file in [format!("{open}{closed}"), format!("{closed}{open}")] {
        assert_eq!(matches(&read(&file))[0][..17], *"? Oaks-Elms 1 6-0");
    }
}

#[test]
fn names_on_the_first_game_serve_for_the_rest() {
    let pairs = ["a", "b", "c", "d"];
    let named = nameless(1, pairs, [420, 170]).replacen(
        "[Room",
        "[HomeTeam \"Oaks\"]\n[VisitTeam \"Elms\"]\n[Room",
        1,
    );
    assert_eq!(
        matches(&read(&(named + &nameless(2, pairs, [50, 100]))))[0][..17],
        *"? Oaks-Elms 2 6-2"
    );
}

#[test]
fn players_count_for_their_usual_team_where_the_names_are_the_wrong_way_round() {
    let wrong = both_rooms(3, ["Elms", "Oaks"], [420, 170], "").replace(
        "[HomeTeam \"Elms\"]\n[VisitTeam \"Oaks\"]",
        "[HomeTeam \"Oaks\"]\n[VisitTeam \"Elms\"]",
    );
    let event =
        read(&(both_rooms(1, TEAMS, [0, 0], "") + &both_rooms(2, TEAMS, [0, 0], "") + &wrong));
    assert_eq!(matches(&event)[0][..17], *"? Oaks-Elms 3 0-6");
    assert!(warnings(&event)[0].contains("the wrong way round"));
}

#[test]
fn a_room_or_a_teams_name_alone_makes_no_event_for_teams() {
    let hand = |board, pairs| nameless(board, pairs, [420, 170]);
    let pairs = ["a", "b", "c", "d"];
    let files = [
        game(1, 420, "Room=Open") + &game(1, 170, "Room=Open"),
        game(1, 420, "HomeTeam=A, VisitTeam=B") + &game(1, 170, "HomeTeam=C, VisitTeam=D"),
        game(1, 420, "Competition=Teams, Room=Open, HomeTeam=A, VisitTeam=B"),
        hand(1, pairs) + &hand(2, ["e", "f", "g", "h"]) + &hand(3, ["i", "j", "k", "l"]),
        hand(1, pairs) + &String::from_iter((2..6).map(|board| game(board, 50, ""))),
        hand(1, pairs).replace("[Room", "[Scoring \"MP\"]\n[Room"),
        hand(1, pairs).replace("[Room", "[Competition \"Pairs\"]\n[Room"),
    ];
    for file in files {
        let event = read(&file);
        assert_eq!((event.kind, event.team_tally()), (Kind::Pairs, Default::default()), "{file}");
        assert!(
            event.boards.iter().flat_map(|board| &board.lines).all(|line| line.table.is_none())
        );
    }
}

#[test]
fn board_a_match_gives_two_points_a_board() {
    let boards = [(1, [430, 420]), (2, [50, 50]), (3, [110, -1100])];
    let event = read(
        &boards.map(|(board, scores)| both_rooms(board, TEAMS, scores, "Scoring=BAM")).concat(),
    );
    assert_eq!(
        (event.team_scoring, event.method),
        (TeamScoring::PointABoard, Some(Method::Matchpoints))
    );
    assert_eq!(matches(&event), ["? Oaks-Elms 3 5-1 ?"]);
    assert_eq!(standings(&event), ["1 Oaks 5", "2 Elms 1"]);
}

#[test]
fn a_carry_over_can_decide_a_match() {
    let event = read(&both_rooms(1, TEAMS, [420, 170], "HomeCarryOver=20, VisitCarryOver=30"));
    assert_eq!(matches(&event)[0][..17], *"? Oaks-Elms 1 6-0");
    assert_eq!(standings(&event)[0][..6], *"1 Elms");
}

#[test]
fn a_knockout_ranks_teams_by_how_far_they_went() {
    let games = [
        both_rooms(1, ["A", "B"], [2220, -100], "Stage=Semifinal"),
        both_rooms(1, ["C", "D"], [140, 110], "Stage=Semifinal"),
        both_rooms(2, ["A", "C"], [110, 140], "Stage=Final"),
    ];
    let event = read(&games.concat().replace("[Room", "[Competition \"Teams\"]\n[Room"));
    assert_eq!(standings(&event), ["1 C 2", "2 A 1", "3 B 0", "3 D 0"]);
}

#[test]
fn a_traveller_may_name_its_teams_in_columns_or_by_its_pairs() {
    let travellers = [
        "\"TeamId_NS;TeamId_EW;Score_NS\"]\n1 2 420\n3 4 50\n2 1 170\n4 3 50",
        "\"TeamId_Home;TeamId_Away;Room;Score_NS\"]\n1 2 Open 420\n3 4 Open 50\n1 2 Closed 170\n3 4 Closed 50",
        "\"PairId_NS;PairId_EW;Score_NS\"]\n1 2 420\n3 4 50\n2 1 170\n4 3 50",
    ];
    for traveller in travellers {
        let event =
            read(&format!("[Competition \"Teams\"]\n[Board \"1\"]\n[ScoreTable {traveller}\n"));
        assert_eq!(matches(&event), ["? 1-2 1 6-0 15.74-4.26", "? 3-4 1 0-0 10-10"], "{traveller}");
        assert!(event.pairs.iter().all(|pair| pair.direction.is_none() && pair.team.is_some()));
    }
}

#[test]
fn a_vugraph_record_is_a_match() {
    let event = case("closed-room.lin");
    assert_eq!(matches(&event)[0][..18], *"? Oaks-Elms 1 10-0");
    assert_eq!(members(&event, 0), ["a1", "a3", "b2", "b4"]);
}

#[test]
fn a_games_own_imps_are_checked() {
    let stated =
        |imps| warnings(&read(&both_rooms(1, TEAMS, [420, 170], &format!("ScoreIMP=EW {imps}"))));
    assert_eq!(stated(-6), [""; 0]);
    assert!(
        stated(9).iter().any(|own| own.contains("the file gives 9 IMPs, but the scores give 6"))
    );
}

#[test]
fn pairs_that_play_in_two_rooms_are_no_teams() {
    let rounds = [["a", "b", "c", "d"], ["a", "c", "d", "b"], ["a", "d", "b", "c"]];
    let boards = (1..=9).map(|board| nameless(board, rounds[board as usize % 3], [420, 170]));
    assert_eq!(read(&String::from_iter(boards)).kind, Kind::Pairs);
    let alike = game(1, 420, "HomeTeam=Us, VisitTeam=Them").repeat(4);
    assert_eq!(read(&alike).kind, Kind::Pairs);
}
