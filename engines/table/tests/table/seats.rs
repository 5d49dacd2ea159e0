//! Coming, sitting and going.

use gps_bridge::Seat;
use gps_table::Command;

use crate::*;

const LEE: gps_table::PlayerId = gps_table::PlayerId(6);

fn seating(party: &Party) -> [&str; 4] {
    Seat::ALL.map(|seat| party.truth.room.sitter(seat).map_or("", |person| &person.name))
}

#[test]
fn a_seat_can_be_kept_for_a_partner_until_the_one_who_kept_it_leaves() {
    let mut party = Party::empty();
    party.enter(NORTH, Some(Seat::North)).unwrap();
    party.enter(EAST, Some(Seat::East)).unwrap();
    refused(party.enter(KIM, Some(Seat::East)), "the East seat is taken by ed");
    refused(
        party.command(EAST, Command::Reserve(Some(Seat::South), Some("lee".to_owned()))),
        "only the host",
    );
    party.command(EAST, Command::Reserve(None, Some("WILL".to_owned()))).unwrap();
    refused(party.enter(KIM, Some(Seat::West)), "the West seat is reserved for WILL");
    party.enter(WEST, Some(Seat::West)).unwrap();
    [WEST, EAST].into_iter().for_each(|id| party.command(id, Command::Leave).unwrap());
    party.enter(KIM, Some(Seat::West)).unwrap();
}

#[test]
fn a_private_table_lets_in_only_those_invited_and_someone_sent_away_needs_an_invitation() {
    let mut party = Party::new();
    party.command(NORTH, Command::InvitationOnly(true)).unwrap();
    refused(party.enter(LEE, None), "by invitation only");
    party.command(KIM, Command::Leave).unwrap();
    party.enter(KIM, None).unwrap();

    party.command(NORTH, Command::InvitationOnly(false)).unwrap();
    party.command(NORTH, Command::Disconnect("Kim".to_owned())).unwrap();
    refused(party.enter(KIM, None), "must invite you back");
    refused(party.command(EAST, Command::Invite("kim".to_owned())), "only the host");
    party.command(NORTH, Command::Invite("kim".to_owned())).unwrap();
    party.enter(KIM, None).unwrap();
}

#[test]
fn a_newcomer_takes_over_an_empty_seat_in_mid_trick_but_not_someone_who_has_seen_other_cards() {
    let mut party = Party::dealt(FLAT);
    party.moves("1S P P P HA H5");
    party.act(KIM, gps_table::bridge::Command::Spectate(vec![Seat::North])).unwrap();
    [WEST, EAST].into_iter().for_each(|id| party.command(id, Command::Leave).unwrap());
    refused(party.command(KIM, Command::Sit(Some(Seat::West))), "kim has seen other cards");
    refused(party.enter(EAST, Some(Seat::West)), "ed has seen other cards");

    party.enter(LEE, Some(Seat::West)).unwrap();
    let legal = party.sights[LEE.0 as usize].legal_moves(Some(Seat::West));
    assert_eq!(legal.iter().map(ToString::to_string).collect::<Vec<_>>(), ["H4", "H8", "HQ"]);
}

#[test]
fn players_who_change_places_before_the_first_call_get_a_new_hand() {
    let mut party = Party::dealt(FLAT);
    party.command(NORTH, Command::Assign("ed".to_owned(), Some(Seat::South))).unwrap();
    assert_eq!(seating(&party), ["nora", "sue", "ed", "will"]);
    assert!(party.truth.wants_board());
    party.deal(SUITS);
    party.moves("1S");
    refused(party.command(NORTH, Command::Assign("ed".to_owned(), Some(Seat::East))), "next hand");
    assert_eq!(seating(&party), ["nora", "sue", "ed", "will"]);
}

#[test]
fn a_house_table_outlives_its_host_and_a_self_hosted_one_does_not() {
    let mut party = Party::new();
    party.command(NORTH, Command::Leave).unwrap();
    assert_eq!((party.truth.room.terms.host, party.truth.closed), (EAST, false));
    party.input(gps_table::Input::Listed { house: false, listing: String::new() }).unwrap();
    party.command(EAST, Command::Leave).unwrap();
    assert!(party.sights[KIM.0 as usize].closed);
    refused(party.enter(LEE, None), "the table has closed");
}

#[test]
fn the_host_says_whether_kibitzers_may_stay_and_see_the_hands() {
    let (mut party, look) = (Party::dealt(FLAT), bridge::Command::Spectate(Seat::ALL.into()));
    party.order(Order::Kibitzers(bridge::Kibitzers::Allowed)).unwrap();
    refused(party.act(KIM, look.clone()), "does not let kibitzers see");
    party.order(Order::Kibitzers(bridge::Kibitzers::SeeAll)).unwrap();
    party.act(KIM, look).unwrap();
    assert_eq!(party.sees(KIM), "NESW");

    party.order(Order::Kibitzers(bridge::Kibitzers::None)).unwrap();
    assert_eq!(party.truth.room.person(KIM), None);
    refused(party.enter(LEE, None), "allows no kibitzers");
    party.command(WEST, Command::Leave).unwrap();
    [KIM, LEE].into_iter().for_each(|id| party.enter(id, None).unwrap());
    party.command(LEE, Command::SitAnywhere).unwrap();
    assert_eq!(party.truth.room.those(|person| person.seat.is_none()), []);
}
