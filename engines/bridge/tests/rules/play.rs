use gps_bridge::{Deal, Irregularity, Outcome, Play, Seat, Side, Strain, Suit, parse_list};
use proptest::prelude::*;

use crate::{any_deal, one_suit_each, seeded};

const DEAL: &str = "N:AK2.K43.A5432.32 Q43.AQ2.K76.T987 J8765.J65..AKQJ4 T9.T987.QJT98.65";

fn replay(calls: &str, cards: &str, claimed: Option<u8>) -> Result<Outcome, String> {
    let (calls, cards) = (parse_list(calls).unwrap(), parse_list(cards).unwrap());
    Outcome::replay(&DEAL.parse().unwrap(), Seat::North, &calls, &cards, claimed)
        .map_err(|error| error.to_string())
}

fn winner(strain: Strain, cards: &str) -> Seat {
    let mut play = Play::new(&DEAL.parse::<Deal>().unwrap(), strain, Seat::North);
    parse_list(cards).unwrap().into_iter().for_each(|card| play.play(card).unwrap());
    play.turn()
}

#[test]
fn the_highest_trump_wins_or_else_the_highest_card_of_the_suit_led() {
    assert_eq!(winner(Strain::Suit(Suit::Spades), "DK S5 D8 DA"), Seat::South);
    assert_eq!(winner(Strain::NoTrump, "D6 CA D8 D2"), Seat::West);
}

#[test]
fn a_record_may_hold_a_lead_out_of_turn_and_a_revoke_but_no_other_hands_card() {
    let mut play = Play::new(&DEAL.parse::<Deal>().unwrap(), Strain::NoTrump, Seat::North);
    let mut put = |card: &str| play.play_as_recorded(card.parse().unwrap());
    assert_eq!(put("DQ"), Ok(Some(Irregularity::LeadOutOfTurn)));
    assert!(put("DK").is_err());
    assert_eq!(put("DA"), Ok(None));
    assert_eq!(put("S3"), Ok(Some(Irregularity::Revoke)));
    assert_eq!(put("C4"), Ok(None));
    assert_eq!((play.players()[0], play.winners()), (Seat::West, &[Seat::North][..]));
}

#[test]
fn a_whole_play_gives_declarers_tricks() {
    let ranks = "23456789TJQKA".chars();
    let cards: Vec<String> = ranks.map(|rank| format!("H{rank} D{rank} C{rank} S{rank}")).collect();
    let (calls, cards) =
        (parse_list("7NT Pass Pass Pass").unwrap(), parse_list(&cards.join(" ")).unwrap());
    let outcome = Outcome::replay(&one_suit_each(), Seat::North, &calls, &cards, None).unwrap();
    assert_eq!(outcome.tricks().unwrap().count(), 0);
}

#[test]
fn a_claim_may_come_mid_trick_and_must_fit_the_tricks_so_far() {
    let claim = |tricks| replay("1NT Pass Pass Pass", "HA H5 H7 H3 C7 CA C5 C2 CK", Some(tricks));
    assert_eq!(claim(12).unwrap().tricks().unwrap().count(), 12);
    assert_eq!(claim(1).unwrap().tricks().unwrap().count(), 1);
    for impossible in [0, 13, 200] {
        assert!(claim(impossible).unwrap_err().contains("from 1 to 12"));
    }
}

#[test]
fn a_replay_names_the_move_that_is_wrong() {
    for (calls, cards, reason) in [
        ("1NT 1S", "", "call 2 (1S) is illegal"),
        ("1NT Pass", "", "it is South's turn to call"),
        ("1NT Pass Pass Pass", "SA", "card 1 (SA) is illegal: it is East's turn"),
        ("1NT Pass Pass Pass", "HA S5", "card 2 (S5) is illegal: South must follow suit in hearts"),
        ("1NT Pass Pass Pass", "HA H5 H7 H3 HA", "card 5 (HA) is illegal"),
        ("1NT Pass Pass Pass", "HA H5", "2 of 52 cards"),
        ("Pass Pass Pass Pass", "HA", "passed out"),
    ] {
        let error = replay(calls, cards, None).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn just_the_legal_cards_are_accepted_and_they_make_thirteen_tricks(deal in any_deal(), picks: [u8; 52]) {
        let mut play = Play::new(&deal, Strain::Suit(Suit::Hearts), Seat::South);
        for pick in picks {
            let legal = play.legal_cards();
            for card in gps_bridge::Card::pack() {
                prop_assert_eq!(play.clone().play(card).is_ok(), legal.contains(card));
            }
            play.play(legal.cards().nth(usize::from(pick) % legal.len()).unwrap()).unwrap();
        }
        prop_assert!(play.is_over());
        prop_assert_eq!(play.tricks_won(Side::NorthSouth) + play.tricks_won(Side::EastWest), 13);
    }
}
