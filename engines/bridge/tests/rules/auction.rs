use gps_bridge::{Auction, IllegalCall, Seat, parse_list};

fn bid(calls: &str) -> Result<Auction, IllegalCall> {
    let mut auction = Auction::new(Seat::North);
    parse_list(calls).unwrap().into_iter().try_for_each(|call| auction.call(call))?;
    Ok(auction)
}

fn contract(calls: &str) -> String {
    let (contract, declarer) = bid(calls).unwrap().contract().unwrap();
    format!("{contract} by {declarer}")
}

#[test]
fn a_new_bid_cancels_the_double() {
    assert_eq!(contract("1H X 2H Pass Pass Pass"), "2H by N");
}

#[test]
fn doubles_and_redoubles_stand_over_passes() {
    assert_eq!(contract("1H Pass Pass X Pass Pass Pass"), "1HX by N");
    assert_eq!(contract("1H X Pass Pass XX Pass Pass Pass"), "1HXX by N");
}

#[test]
fn declarer_is_the_first_of_the_winning_side_to_name_the_strain() {
    assert_eq!(contract("1C 1S 2S Pass 4S Pass Pass Pass"), "4S by S");
}

#[test]
fn three_passes_end_an_auction_only_once_everyone_has_called() {
    assert!(!bid("Pass Pass Pass").unwrap().is_over());
    assert!(!bid("Pass Pass Pass 1C Pass Pass").unwrap().is_over());
    let passed_out = bid("Pass Pass Pass Pass").unwrap();
    assert!(passed_out.is_over());
    assert_eq!(passed_out.contract(), None);
}

#[test]
fn illegal_calls_are_refused_with_the_reason() {
    for (calls, reason) in [
        ("1S 1S", "higher than 1S"),
        ("1NT 1S", "higher than 1NT"),
        ("X", "can be doubled"),
        ("1S Pass X", "can be doubled"),
        ("1S X Pass X", "can be doubled"),
        ("1S Pass XX", "can be redoubled"),
        ("1S X Pass XX", "can be redoubled"),
        ("1S X XX Pass XX", "can be redoubled"),
        ("1S Pass Pass Pass 2S", "is over"),
    ] {
        let error = bid(calls).unwrap_err().to_string();
        assert!(error.contains(reason), "{calls}: {error}");
    }
}
