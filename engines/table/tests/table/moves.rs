//! Calls, cards, alerts, talk, practice and the clock.

use gps_bridge::Seat;
use gps_table::bridge::{Command, Ending, Input, Move, Order};
use gps_table::{PlayerId, To};

use crate::*;

#[test]
fn a_move_that_is_illegal_or_out_of_turn_is_refused_with_the_reason_and_play_goes_on() {
    let mut party = Party::dealt(FLAT);
    refused(party.try_move(EAST, "1C"), "it is North's turn");
    refused(party.try_move(KIM, "1C"), "only a player with a seat");
    refused(party.try_move(NORTH, "SA"), "a call is due");
    party.moves("1S");
    refused(party.try_move(EAST, "1H"), "a bid must be higher than 1S");
    party.moves("P P P");
    refused(party.try_move(EAST, "P"), "the auction is over");
    refused(party.try_move(EAST, "SA"), "East does not hold it");
    party.moves("HA");
    refused(party.try_move(SOUTH, "H5"), "declarer plays dummy's cards");
    refused(party.try_move(NORTH, "DA"), "South must follow suit");
    party.moves("H5");
    assert_eq!(party.board().turn(), Seat::West);
}

#[test]
fn declarer_sees_dummy_when_the_auction_ends_unless_play_is_formal() {
    for (formal, early) in [(false, "NS"), (true, "N")] {
        let mut party = Party::dealt(FLAT);
        party.order(Order::Formal(formal)).unwrap();
        party.moves("1S P P P");
        assert_eq!([NORTH, EAST, SOUTH, KIM].map(|id| party.sees(id)), [early, "E", "S", ""]);
        party.moves("HA");
        assert_eq!([NORTH, EAST, SOUTH, KIM].map(|id| party.sees(id)), ["NS", "ES", "S", "S"]);
    }
}

#[test]
fn an_alert_reaches_the_partner_only_if_the_partner_made_it_or_play_is_informal() {
    let told = |party: &Party, call| -> Vec<PlayerId> {
        let knows = |&id: &PlayerId| {
            party.sights[id.0 as usize]
                .game
                .live()
                .unwrap()
                .alerts
                .iter()
                .any(|(a, _)| a.call == call)
        };
        [NORTH, EAST, SOUTH, WEST, KIM].into_iter().filter(knows).collect()
    };
    let mut party = Party::dealt(FLAT);
    party
        .act(NORTH, Command::Move(Move::Call("1C".parse().unwrap()), Some("short".to_owned())))
        .unwrap();
    assert_eq!(told(&party, 0), [NORTH, EAST, WEST]);
    refused(party.act(WEST, Command::Alert(String::new())), "has not called yet");
    party.moves("1D 1H");
    party.act(WEST, Command::Alert(String::new())).unwrap();
    assert_eq!(told(&party, 1), [NORTH, EAST, SOUTH, WEST, KIM]);
    party.order(Order::Formal(true)).unwrap();
    party.act(NORTH, Command::Alert(String::new())).unwrap();
    assert_eq!(told(&party, 2), [NORTH, EAST, WEST]);
}

#[test]
fn talk_goes_only_to_those_it_is_for() {
    let hearers = Party::hearers;
    let party = &mut Party::dealt(FLAT);
    assert_eq!(hearers(party, KIM, To::Table), [NORTH, EAST, SOUTH, WEST, KIM]);
    assert_eq!(hearers(party, NORTH, To::Opponents), [NORTH, EAST, WEST]);
    assert_eq!(hearers(party, NORTH, To::Left), [NORTH, EAST]);
    assert_eq!(hearers(party, NORTH, To::Right), [NORTH, WEST]);

    party.moves("1S P P P HA");
    refused(party.act(EAST, Command::Spectate(vec![Seat::North])), "only an observer or dummy");
    [KIM, SOUTH]
        .into_iter()
        .for_each(|id| party.act(id, Command::Spectate(vec![Seat::West])).unwrap());
    assert_eq!(
        (party.sees(KIM), hearers(party, KIM, To::Table)),
        ("SW".to_owned(), vec![SOUTH, KIM])
    );
    refused(party.command(SOUTH, gps_table::Command::Wake(None)), "only spectators");

    party.order(Order::Formal(true)).unwrap();
    assert_eq!(hearers(party, EAST, To::Table), [NORTH, EAST, SOUTH]);
    refused(party.act(KIM, Command::Spectate(vec![Seat::East])), "formal");
    party.claim(7);
    assert_eq!(hearers(party, KIM, To::Table).len(), 5);
}

#[test]
fn in_practice_empty_seats_pass_and_anyone_plays_any_card() {
    let mut party = Party::empty();
    party.enter(SOUTH, Some(Seat::South)).unwrap();
    assert!(!party.truth.wants_board());
    party.order(Order::Practice(true)).unwrap();
    party.deal(FLAT);
    assert_eq!((party.board().calls().len(), party.sees(SOUTH)), (2, "S".to_owned()));
    party.moves("1NT");
    assert_eq!(party.sees(SOUTH), "NESW");
    party.try_move(SOUTH, "CA").unwrap();
    party.act(SOUTH, Command::Claim(Some(-5))).unwrap();
    let Some(Ending::Scored(outcome)) = party.board().ending else { panic!() };
    assert_eq!(outcome.tricks().unwrap().count(), 8);

    party.order(Order::Autopass(false)).unwrap();
    party.deal(FLAT);
    party.command(SOUTH, gps_table::Command::Sit(Some(Seat::East))).unwrap();
    party.moves("1H");
    assert_eq!((party.board().turn(), party.sees(SOUTH)), (Seat::South, "ES".to_owned()));
}

#[test]
fn when_time_is_up_the_table_passes_or_plays_low_and_allows_less_time_after() {
    let mut party = Party::dealt(FLAT);
    assert_eq!(party.truth.clock(), None);
    refused(party.order(Order::Clock(5)), "from 10 to 600");
    party.order(Order::Clock(30)).unwrap();
    let time_up = |party: &mut Party| party.input(gps_table::Input::Game(Input::TimeUp)).unwrap();
    party.moves("1S");
    time_up(&mut party);
    assert_eq!(party.truth.clock(), Some(30));
    party.moves("P P");
    assert_eq!(party.truth.clock(), Some(10));
    time_up(&mut party);
    assert_eq!(party.board().cards()[0].to_string(), "H2");

    party.input(gps_table::Input::Away(NORTH, true)).unwrap();
    assert_eq!(party.truth.clock(), None);
    assert_eq!(Party::ranked().truth.clock(), Some(120));
}

#[test]
fn on_a_ranked_hand_nothing_reaches_partner_unless_a_human_opponent_hears_it() {
    let mut party = Party::with_robots(&[NORTH, SOUTH], &[]);
    party.moves("1S P");
    assert_eq!(party.hearers(NORTH, To::Table), [NORTH]);
    assert_eq!(party.hearers(KIM, To::Table), [NORTH, SOUTH, KIM]);
    refused(party.command(NORTH, gps_table::Command::Wake(None)), "human opponent");
    refused(party.act(NORTH, Command::ConventionCard("pass".to_owned())), "hand has ended");
    party.act(SOUTH, Command::Alert("lead a diamond".to_owned())).unwrap();
    assert_eq!(party.sights[NORTH.0 as usize].game.live().unwrap().alerts, []);
    party.moves("P P");
    party.claim(7);
    assert_eq!(party.hearers(NORTH, To::Table), [NORTH, SOUTH, KIM]);

    let mut party = Party::with_robots(&[NORTH, EAST, SOUTH], &[]);
    assert_eq!(party.hearers(NORTH, To::Table), [NORTH, EAST, SOUTH, KIM]);
    party.input(gps_table::Input::Away(EAST, true)).unwrap();
    assert_eq!(party.hearers(NORTH, To::Table), [NORTH, EAST]);
}
