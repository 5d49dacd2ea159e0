//! The rules of Set, against its known figures.

use gps_set::{Card, Facet, LARGEST_LAYOUT, check, lay, sets};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

const NO_SET: &str = "0001 0002 0010 0020 0112 0121 0212 0221 1012 1021 1111 1122 1211 1222 2012 2021 \
                      2111 2122 2211 2222";

fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace().map(|card| card.parse().unwrap()).collect()
}

fn triples(cards: &[Card]) -> Vec<[Card; 3]> {
    let mut triples = Vec::new();
    for (a, &first) in cards.iter().enumerate() {
        for (b, &second) in cards.iter().enumerate().skip(a + 1) {
            triples.extend(cards[b + 1..].iter().map(|&third| [first, second, third]));
        }
    }
    triples
}

fn shuffled(random: &mut StdRng) -> Vec<Card> {
    let mut deck: Vec<Card> = Card::deck().collect();
    deck.shuffle(random);
    deck
}

#[test]
fn the_state_tables_agree_with_the_sum_of_the_values_on_every_triple_in_every_order() {
    let deck: Vec<Card> = Card::deck().collect();
    let all = triples(&deck);
    assert_eq!(all.len(), 85_320);
    for [a, b, c] in all {
        let fails = |&facet: &Facet| (a.value(facet) + b.value(facet) + c.value(facet)) % 3 != 0;
        let verdict = Facet::ALL.into_iter().find(fails).map_or(Ok(()), Err);
        for order in [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]] {
            assert_eq!(check(order), verdict, "{a} {b} {c}");
        }
    }
    assert_eq!(sets(&deck).count(), 1080);
    assert_eq!(triples(&deck[..12]).len(), 220);
}

#[test]
fn twelve_fresh_cards_hold_no_set_about_once_in_thirty_one_deals() {
    let mut random = StdRng::seed_from_u64(1);
    let barren = (0..20_000).filter(|_| sets(&shuffled(&mut random)[..12]).next().is_none());
    // 3.2% is 640, and the standard error 25.
    assert!((565..=715).contains(&barren.count()));
}

#[test]
fn twenty_cards_can_hold_no_set_and_any_further_card_makes_one() {
    let twenty = cards(NO_SET);
    assert_eq!((twenty.len(), sets(&twenty).count()), (20, 0));
    for other in Card::deck().filter(|card| !twenty.contains(card)) {
        assert!(sets(&[&twenty[..], &[other]].concat()).next().is_some(), "{other}");
    }
    let deck = twenty.iter().copied().chain(Card::deck().filter(|card| !twenty.contains(card)));
    assert_eq!(lay(&[], &[], deck).len(), LARGEST_LAYOUT);
}

#[test]
fn twelve_cards_with_no_set_stay_as_they_are_when_the_deck_is_empty() {
    let (twelve, set) = (&cards(NO_SET)[..12], cards("2200 2201 2202"));
    let before = [&twelve[..9], &set].concat();
    let after = lay(&before, &set, twelve[9..].iter().copied());
    assert_eq!((&after[..], sets(&after).count()), (twelve, 0));
}

#[test]
fn a_game_uses_each_card_once_and_ends_only_when_the_deck_is_empty() {
    let mut random = StdRng::seed_from_u64(2);
    for _ in 0..200 {
        let mut deck = shuffled(&mut random).into_iter();
        let (mut layout, mut taken) = (lay(&[], &[], &mut deck), Vec::new());
        while let Some(set) = { sets(&layout).next() } {
            let next = lay(&layout, &set, &mut deck);
            let stayed = layout.iter().zip(&next).filter(|(was, now)| was == now).count();
            assert!(stayed + 6 >= layout.len() && next.len() <= LARGEST_LAYOUT);
            assert!(next.len() >= 12 || deck.len() == 0);
            taken.extend(set);
            layout = next;
        }
        taken.extend(layout);
        taken.sort();
        assert_eq!(taken, Card::deck().collect::<Vec<_>>());
    }
}

#[test]
fn only_four_digits_up_to_two_are_a_card() {
    assert!(Card::deck().all(|card| card.to_string().parse() == Ok(card)));
    for text in ["", "012", "01201", "0123", "+012", "abcd", "٠١"] {
        assert!(text.parse::<Card>().unwrap_err().to_string().contains("is not a card"), "{text}");
    }
}
