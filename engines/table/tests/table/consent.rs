//! Claims, undos, and ending a ranked board.

use gps_bridge::{BySide, Seat};
use gps_table::bridge::{Command, Ending, Order, Scoring};

use crate::*;

#[test]
fn a_claim_shows_the_defenders_every_hand_and_needs_them_both() {
    let mut party = Party::dealt(FLAT);
    refused(party.act(NORTH, Command::Claim(None)), "once the auction is over");
    party.moves("1S P P P HA H5 H4 H3");
    refused(party.act(SOUTH, Command::Claim(None)), "dummy may not claim");
    for tricks in [13, -13, i32::MIN] {
        refused(party.act(NORTH, Command::Claim(Some(tricks))), "only 12 tricks are left");
    }
    party.act(NORTH, Command::Claim(None)).unwrap();
    assert_eq!([NORTH, EAST, WEST, KIM].map(|id| party.sees(id)), ["NS", "NESW", "NESW", "S"]);
    refused(party.try_move(EAST, "H2"), "claim must be answered");
    refused(party.act(SOUTH, Command::Answer(true)), "nothing waits");
    party.act(EAST, Command::Answer(true)).unwrap();
    party.act(WEST, Command::Answer(false)).unwrap();

    party.moves("H2");
    party.claim(-4);
    let Some(Ending::Scored(outcome)) = party.board().ending else { panic!() };
    assert_eq!((outcome.tricks().unwrap().count(), party.sees(KIM)), (8, "NESW".to_owned()));
}

#[test]
fn an_undo_takes_back_the_player_s_last_move_and_all_since_if_both_opponents_agree() {
    let mut party = Party::dealt(FLAT);
    refused(party.act(NORTH, Command::Undo), "no call to take back");
    party.moves("1S 2H");
    party.act(NORTH, Command::Undo).unwrap();
    party.act(EAST, Command::Answer(true)).unwrap();
    assert_eq!(party.board().calls().len(), 2);
    party.act(WEST, Command::Answer(true)).unwrap();

    party.moves("1NT P P P HA H5");
    refused(party.act(WEST, Command::Undo), "the auction is over");
    party.act(NORTH, Command::Undo).unwrap();
    [EAST, WEST].into_iter().for_each(|id| party.act(id, Command::Answer(true)).unwrap());
    let known = party.sights[KIM.0 as usize].game.live().unwrap();
    assert_eq!((known.cards().len(), known.remaining(Seat::South).unwrap().len()), (1, 13));

    party.act(EAST, Command::Undo).unwrap();
    party.moves("HK");
    assert_eq!(party.board().request, None);
}

#[test]
fn a_ranked_board_has_no_undo_spectator_or_change_of_seat() {
    let mut party = Party::ranked();
    party.moves("1S");
    refused(party.act(NORTH, Command::Undo), "ranked board");
    refused(party.act(KIM, Command::Spectate(vec![Seat::North])), "ranked board");
    refused(party.command(EAST, gps_table::Command::Sit(None)), "ranked board");
    refused(
        party.command(NORTH, gps_table::Command::Assign("ed".to_owned(), None)),
        "ranked board",
    );
    refused(party.command(NORTH, gps_table::Command::Close), "ranked game");
    refused(party.order(Order::Practice(true)), "ranked board");
    party.order(Order::Duplicate(None)).unwrap();
    assert!(party.truth.game.is_ranked_live());
}

#[test]
fn the_host_ends_a_ranked_board_only_with_both_sides_consent() {
    let order = |order| gps_table::Command::Game(Command::Host(order));
    let disconnect = gps_table::Command::Disconnect("west".to_owned());
    for ask in [
        order(Order::Skip(1)),
        order(Order::Reset),
        order(Order::Score(Scoring::Chicago)),
        disconnect,
    ] {
        let mut party = Party::ranked();
        refused(party.command(EAST, ask.clone()), "only the host, nora");
        party.command(NORTH, ask.clone()).unwrap();
        party.act(EAST, Command::Answer(false)).unwrap();
        party.command(NORTH, ask).unwrap();
        for seat in party.board().request.clone().unwrap().waiting {
            assert_eq!(party.board().ending, None);
            party.act(party.sitter(seat), Command::Answer(true)).unwrap();
        }
        assert_eq!((party.board().ending, party.sees(KIM)), (Some(Ending::Skipped), String::new()));
    }
}

#[test]
fn a_robot_stands_in_for_whoever_leaves_a_ranked_board_and_a_latecomer_sees_none_of_it() {
    let mut party = Party::ranked();
    party.command(KIM, gps_table::Command::Leave).unwrap();
    party.moves("1S P P P HA");
    party.command(EAST, gps_table::Command::Leave).unwrap();
    let robot = party.sitter(Seat::East);
    assert_eq!(
        (robot, party.board().deserted_sides()),
        (gps_table::PlayerId::robot(1), BySide([false, true]))
    );
    party.claim(7);
    assert!(matches!(party.board().ending, Some(Ending::Scored(_))));
    assert_eq!(party.truth.room.person(robot), None);
    party.enter(KIM, None).unwrap();
    assert_eq!(party.sights[KIM.0 as usize].game.board, None);
}

#[test]
fn a_claim_cannot_be_repeated_for_ever() {
    let mut party = Party::dealt(FLAT);
    party.moves("1S P P P");
    for _ in 0..3 {
        party.act(NORTH, Command::Claim(None)).unwrap();
        party.act(NORTH, Command::Answer(false)).unwrap();
    }
    refused(party.act(NORTH, Command::Claim(None)), "a card must be played");
    party.moves("HA");
    party.claim(7);
}

#[test]
fn the_host_cannot_force_a_ranked_board_on_someone_who_is_not_looking() {
    let mut party = Party::new();
    party.command(NORTH, gps_table::Command::Assign("kim".to_owned(), Some(Seat::East))).unwrap();
    for order in [Order::Duplicate(Some(gps_bridge::Method::CrossImps)), Order::Skip(1)] {
        party.order(order).unwrap();
        assert!(!party.truth.wants_board());
    }
    party.act(KIM, Command::Ready).unwrap();
    assert!(party.truth.wants_board());
}

#[test]
fn a_board_that_expires_is_forfeited_by_the_side_that_stalled() {
    let mut party = Party::ranked();
    assert!(!party.truth.is_overdue(7000) && party.truth.is_overdue(7150));
    let stalled = party.truth.delaying_side();
    party.input(gps_table::Input::Game(gps_table::bridge::Input::Expire(stalled))).unwrap();
    assert_eq!(party.board().ending, Some(Ending::Forfeited(BySide([true, false]))));
}

#[test]
fn a_defender_claims_for_their_own_side_and_shows_their_cards_to_the_opponents_alone() {
    for (more, declarers_total) in [(None, 0), (Some(0), 12), (Some(3), 9), (Some(-2), 2)] {
        let mut party = Party::ranked();
        party.moves("1S P P P HA H5 H4 H3");
        party.act(WEST, Command::Claim(more)).unwrap();
        let seen = [NORTH, EAST, SOUTH, WEST, KIM].map(|id| party.sees(id));
        assert_eq!(seen, ["NSW", "ES", "SW", "SW", "S"]);
        assert_eq!(party.truth.delaying_side(), Some(Seat::West.side()));
        refused(party.act(EAST, Command::Answer(true)), "nothing waits");
        party.act(NORTH, Command::Answer(true)).unwrap();
        let Some(Ending::Scored(outcome)) = party.board().ending else { panic!() };
        assert_eq!(outcome.tricks().unwrap().count(), declarers_total);
    }
}

#[test]
fn a_defender_may_stop_a_partner_s_concession_and_dummy_may_not_stop_declarer_s() {
    let mut party = Party::dealt(FLAT);
    party.moves("1S P P P HA");
    party.act(WEST, Command::Claim(Some(0))).unwrap();
    party.act(EAST, Command::Answer(false)).unwrap();
    party.act(NORTH, Command::Claim(Some(0))).unwrap();
    refused(party.act(SOUTH, Command::Answer(false)), "nothing waits");
}
