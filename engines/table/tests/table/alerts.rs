//! Asking about a call, and explaining one's own.

use gps_table::bridge::Command;

use crate::*;

/// Those who know of an open question, and those who know of an alert.
fn told(party: &Party) -> [Vec<PlayerId>; 2] {
    let those = |knows: fn(&Board) -> bool| {
        let mut people = vec![NORTH, EAST, SOUTH, WEST, KIM];
        people.retain(|id| knows(party.sights[id.0 as usize].game.live().unwrap()));
        people
    };
    [those(|board| !board.questions.is_empty()), those(|board| !board.alerts.is_empty())]
}

#[test]
fn a_question_reaches_the_bidder_alone_and_its_answer_both_opponents() {
    let mut party = Party::dealt(FLAT);
    party.moves("1C P P P HA");
    party.act(EAST, Command::Ask(0)).unwrap();
    refused(party.act(EAST, Command::Ask(0)), "yet to be answered");
    assert_eq!(told(&party), [vec![NORTH, EAST], vec![]]);
    party.act(NORTH, Command::Explain(0, String::new())).unwrap();
    assert_eq!(told(&party), [vec![NORTH, EAST], vec![NORTH, EAST, WEST]]);

    // The same words answer a second question too.
    for asker in [WEST, EAST] {
        party.act(asker, Command::Ask(0)).unwrap();
        party.act(NORTH, Command::Explain(0, "may be short".to_owned())).unwrap();
        assert_eq!(told(&party), [vec![], vec![NORTH, EAST, WEST]]);
    }
}

#[test]
fn only_a_player_asks_and_only_an_opponent_who_can_answer() {
    let mut party = Party::with_robots(&[NORTH, EAST, SOUTH], &[]);
    party.moves("1C P P P");
    refused(party.act(NORTH, Command::Ask(2)), "an opponent's call");
    refused(party.act(NORTH, Command::Ask(3)), "a robot explains its calls");
    refused(party.act(NORTH, Command::Ask(4)), "there is no call 4");
    refused(party.act(SOUTH, Command::Ask(1)), "dummy may not ask");
    refused(party.act(KIM, Command::Ask(0)), "only a player with a seat");
    refused(party.act(SOUTH, Command::Explain(0, "strong".to_owned())), "only your own call");
}

#[test]
fn a_question_goes_with_a_call_that_is_taken_back() {
    let mut party = Party::dealt(FLAT);
    party.moves("1C");
    party.act(EAST, Command::Ask(0)).unwrap();
    party.act(NORTH, Command::Undo).unwrap();
    [EAST, WEST].into_iter().for_each(|id| party.act(id, Command::Answer(true)).unwrap());
    assert_eq!(told(&party), [[], []]);
}
