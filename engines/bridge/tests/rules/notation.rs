use gps_bridge::{Call, Card, Contract, Deal, Tricks, join_list, parse_list};
use proptest::prelude::*;

use crate::{any_deal, one_suit_each, seeded};

#[test]
fn other_spellings_print_in_the_one_notation() {
    assert_eq!(
        join_list(&parse_list::<Call>("p 3n 4♠ x xx PASS").unwrap()),
        "Pass 3NT 4S X XX Pass"
    );
    assert_eq!(join_list(&parse_list::<Card>("h10 sa ♣2").unwrap()), "HT SA C2");
    assert_eq!(join_list(&parse_list::<Contract>("3nx 2hXX").unwrap()), "3NTX 2HXX");
}

#[test]
fn what_is_not_notation_is_refused() {
    assert!(["", "8C", "0NT", "1", "1SX", "é"].iter().all(|text| text.parse::<Call>().is_err()));
    assert!(["", "S1", "SAA", "AS", "S"].iter().all(|text| text.parse::<Card>().is_err()));
    assert!(["4SXXX", "X", "Pass"].iter().all(|text| text.parse::<Contract>().is_err()));
    assert!(["14", "+1", "-1"].iter().all(|text| text.parse::<Tricks>().is_err()));
}

#[test]
fn a_deal_may_start_at_any_seat_and_leave_one_hand_out() {
    let deal = "w:-.-.-.23456789TJQKA akqj1098765432... - ..AKQJT98765432.".parse();
    assert_eq!(deal, Ok(one_suit_each()));
}

#[test]
fn an_impossible_deal_says_what_is_wrong() {
    let error = |text: &str| text.parse::<Deal>().unwrap_err().to_string();
    let good = one_suit_each().to_string();
    assert_eq!(error(&good.replace(" .AKQ", " Q.AK")), "♠Q is in two hands");
    assert_eq!(error(&good.replace(" .AKQ", " .AK")), "East has 12 cards, not 13");
    assert!(error(&good.replace(" .AKQ", " .AKK")).contains("a card twice"));
    assert!(error("N:AKQJT98765432... - - -").contains("unknown"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_deal_reads_back_as_it_was_written(deal in any_deal()) {
        prop_assert_eq!(deal.to_string().parse(), Ok(deal));
    }
}
