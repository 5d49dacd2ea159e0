//! Boards that are not finished in time.

use gps_bridge::Side::{EastWest, NorthSouth};
use gps_bridge::{BySide, Deal, Play, Seat, Strain, Suit};
use gps_tournament::{clear_tricks, slow_side};

#[test]
fn the_rest_is_clear_only_if_no_legal_play_changes_it() {
    let clear = |deal: &str, strain| {
        let deal: Deal = deal.parse().unwrap();
        clear_tricks(&Play::new(&deal, strain, Seat::North), NorthSouth)
    };
    let suits = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
    assert_eq!(clear(suits, Strain::Suit(Suit::Spades)), Some(13));
    assert_eq!(clear(suits, Strain::NoTrump), Some(0));
    // East may run the hearts, or give North the lead.
    let open = "N:AKQJT9876543.2.. 2.AKQJT9876543.. ..AKQJT98765432. ...AKQJT98765432";
    assert_eq!(clear(open, Strain::NoTrump), None);
}

#[test]
fn a_side_is_slow_only_if_it_took_much_longer_and_much_of_the_round() {
    let slow = |waited| slow_side(BySide(waited), 840.0);
    assert_eq!([[500.0, 200.0], [100.0, 400.0]].map(slow), [Some(NorthSouth), Some(EastWest)]);
    assert_eq!([[400.0, 350.0], [200.0, 10.0]].map(slow), [None, None]);
}
