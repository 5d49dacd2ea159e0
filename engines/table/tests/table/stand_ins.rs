//! Robots that play for people, and people who play for a robot.

use gps_bridge::BySide;
use gps_table::bridge::Command::{Answer, Claim, Spectate};
use gps_table::bridge::Ending;

use crate::*;

const PLAYS: [Order; 1] = [Order::PlayForRobot(true)];

#[test]
fn a_robot_declarer_s_partner_plays_both_hands_on_the_clock_and_may_claim() {
    let mut party = Party::with_robots(&[SOUTH], &PLAYS);
    party.moves("1S P P P");
    assert_eq!([SOUTH, KIM].map(|id| party.sees(id)), ["NS", ""]);
    refused(party.order(Order::PlayForRobot(false)), "finish this ranked board");
    party.moves("HA");
    refused(party.try_move(party.sitter(Seat::North), "H5"), "not yours");
    party.try_move(SOUTH, "H5").unwrap();
    party.moves("H4");
    assert_eq!(party.truth.clock(), Some(120));
    party.input(Input::Game(bridge::Input::TimeUp)).unwrap();
    party.moves("H2");
    assert_eq!(party.truth.clock(), Some(10));

    party.act(SOUTH, Claim(Some(7))).unwrap();
    for defender in [Seat::East, Seat::West] {
        party.act(party.sitter(defender), Answer(true)).unwrap();
    }
    let Some(Ending::Scored(outcome)) = party.board().ending else { panic!() };
    assert_eq!((outcome.declarer(), outcome.tricks().unwrap().count()), (Some(Seat::North), 7));
}

#[test]
fn a_robot_declares_for_itself_unless_the_host_says_otherwise() {
    let mut party = Party::with_robots(&[SOUTH], &[]);
    party.moves("1S P P P HA");
    assert_eq!(
        (party.sees(SOUTH), party.truth.legal_moves(Some(Seat::South))),
        ("S".into(), vec![])
    );
}

#[test]
fn dummy_takes_over_from_a_declarer_who_leaves_and_hands_back_when_they_return() {
    let mut party = Party::with_robots(&[NORTH, EAST, SOUTH], &PLAYS);
    party.moves("1S P P P HA");
    party.command(NORTH, Command::Leave).unwrap();
    party.try_move(SOUTH, "H5").unwrap();
    party.act(EAST, Claim(None)).unwrap();
    assert_eq!(party.board().request.as_ref().unwrap().waiting, [Seat::South]);
    party.act(SOUTH, Answer(false)).unwrap();
    assert!(party.board().dummy_plays);

    party.moves("H4");
    party.enter(NORTH, None).unwrap();
    refused(party.try_move(SOUTH, "H3"), "not yours");
    party.try_move(NORTH, "H3").unwrap();
    party.claim(7);
    assert_eq!(party.sitter(Seat::North), NORTH);
    assert_eq!(party.board().deserted_sides(), BySide([true, false]));
}

#[test]
fn a_dummy_who_has_looked_at_a_defender_s_cards_does_not_take_over() {
    let mut party = Party::dealt(FLAT);
    party.order(Order::PlayForRobot(true)).unwrap();
    party.moves("1S P P P HA");
    party.act(SOUTH, Spectate(vec![Seat::West])).unwrap();
    party.command(NORTH, Command::Leave).unwrap();
    party.command(WEST, Command::Robot(Some(Seat::North))).unwrap();
    assert!(!party.board().dummy_plays);
}

#[test]
fn any_player_has_a_robot_stand_in_for_one_who_is_away_until_they_are_back() {
    let (mut party, robot) = (Party::dealt(FLAT), Command::Robot(Some(Seat::North)));
    party.moves("1S P");
    refused(party.command(EAST, robot.clone()), "only the host");
    party.input(Input::Away(NORTH, true)).unwrap();
    refused(party.command(KIM, robot.clone()), "only the host");
    party.command(EAST, robot).unwrap();
    party.moves("2S P 4S");
    refused(party.act(NORTH, Spectate(vec![Seat::East])), "only an observer or dummy");
    party.input(Input::Away(NORTH, false)).unwrap();
    assert_eq!((party.sitter(Seat::North), party.truth.room.people.len()), (NORTH, 5));
    assert_eq!(party.sights[KIM.0 as usize].game.held, Default::default());
}

#[test]
fn on_a_ranked_board_only_the_partner_asks_for_a_stand_in_and_the_seat_is_kept_for_its_player() {
    let (mut party, robot) = (Party::ranked(), Command::Robot(Some(Seat::East)));
    party.input(Input::Away(EAST, true)).unwrap();
    refused(party.command(NORTH, robot.clone()), "only the partner");
    party.command(WEST, robot).unwrap();
    assert_eq!(party.board().deserters[Seat::East], Some(EAST));
    party.input(Input::Remove(EAST, "was away too long".to_owned())).unwrap();
    refused(party.command(KIM, Command::Sit(Some(Seat::East))), "ranked board");
    party.enter(EAST, Some(Seat::East)).unwrap();
    assert_eq!((party.sitter(Seat::East), party.sees(EAST)), (EAST, "E".to_owned()));
    assert_eq!(party.board().deserters[Seat::East], Some(EAST));
}

#[test]
fn someone_who_returns_during_a_later_ranked_board_gets_the_seat_when_it_ends() {
    let mut party = Party::ranked();
    party.command(EAST, Command::Leave).unwrap();
    party.moves("P P P P");
    party.command(NORTH, Command::AllRobots).unwrap();
    party.deal_ranked(SUITS.parse().unwrap(), Seat::North, Vulnerability::None);
    party.enter(EAST, None).unwrap();
    assert_eq!((party.sitter(Seat::East).is_robot(), party.sees(EAST)), (true, String::new()));
    party.moves("P P P P");
    assert_eq!(party.sitter(Seat::East), EAST);
}
