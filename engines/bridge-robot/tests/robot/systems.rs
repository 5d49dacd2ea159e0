//! Convention cards.

use gps_bidding::Convention;
use gps_bridge::{BySide, Seat};
use gps_bridge_robot::{Board, System, View, choose_call, explain};

use crate::{calls, random_board};

fn with_cards(cards: [&str; 2]) -> Board {
    Board { systems: BySide(cards.map(System::of_card)), ..random_board(1) }
}

#[test]
fn a_card_is_read_as_people_write_it_and_reads_back_as_it_prints() {
    for (written, system) in [
        ("", "Standard American"),
        ("Acol, weak NT, transfers", "Standard American"),
        (
            "We play 2/1 with splinters but no Michaels or Lebensohl",
            "2/1 game forcing, no Lebensohl, no Michaels",
        ),
        ("Not two over one. NO  RKCB; Stayman", "Standard American, no Roman key cards"),
        ("unusual no trump, negative doubles", "Standard American"),
        ("weak no trump with Stayman, without a splinter", "Standard American, no splinters"),
    ] {
        assert_eq!(System::of_card(written).to_string(), system, "{written}");
    }
    for one in Convention::all() {
        let system = System::of_card("2/1").without(one);
        assert_eq!(System::of_card(&system.to_string()), system);
    }
}

#[test]
fn each_convention_has_a_line_on_the_card_and_its_call_means_something_else_without_it() {
    let full = System::default().card();
    for one in Convention::all() {
        let card = System::default().without(one).card();
        let missing = Vec::from_iter(
            full.iter().filter(|(auction, _)| card.iter().all(|(other, _)| other != auction)),
        );
        let [(auction, meaning)] = missing[..] else {
            panic!("{} takes {missing:?} away", one.name())
        };
        // The opponents' passes are put back.
        let mut made = Vec::new();
        for call in auction.split(' ').rev() {
            made.extend((call.starts_with('(') != (made.len() % 2 == 1)).then_some("P"));
            made.push(call.trim_matches(['(', ')']));
        }
        made.reverse();
        let card = format!("no {}", one.name());
        let without =
            explain(with_cards([&card, &card]).setting(), &calls(&made.join(" "))).pop().unwrap();
        let with = explain(with_cards(["", ""]).setting(), &calls(&made.join(" "))).pop().unwrap();
        assert!(
            with.meaning == *meaning && without.meaning != *meaning,
            "{}: {meaning}",
            one.name()
        );
    }
}

#[test]
fn a_robot_bids_by_its_own_card_and_reads_each_side_by_that_side_s() {
    let response = |card| {
        let calls = calls("1S P");
        let view = with_cards([card, ""]).view(Seat::South, &calls, &[]);
        choose_call(&View { hand: "84.K53.AQJ52.J83".parse().unwrap(), ..view })
            .unwrap()
            .call
            .to_string()
    };
    assert_eq!([response(""), response("2/1")], ["2D", "1NT"]);
    let rebid = explain(with_cards(["2/1", ""]).setting(), &calls("1S P 1NT P 2S")).pop().unwrap();
    assert!(rebid.meaning.starts_with("Long suit"), "{rebid:?}");

    let overcall =
        |cards| explain(with_cards(cards).setting(), &calls("1NT 2C")).pop().unwrap().meaning;
    assert!(overcall(["no Landy", ""]).starts_with("Landy"));
    assert!(overcall(["", "no Landy"]).ends_with("6+ ♣"));
}
