//! The estimate of what each card gives up.

use gps_bridge::{BySeat, Card, Deal, Play, Seat, Strain, Suit};
use gps_bridge_robot::STRAINS;
use gps_bridge_robot::risk::{Network, ROWS, Sight, WIDTH};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::{random_board, with_solver};

/// A board after so many cards have been played at random.
fn position(number: u32, cards: u32) -> Play {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(number.into());
    let mut play = Play::new(&random_board(number).deal, STRAINS[number as usize % 5], Seat::South);
    for _ in 0..cards {
        play.play(play.legal_cards().cards().choose(random).unwrap()).unwrap();
    }
    play
}

/// This fails if the features change and the weights are not fitted again.
#[test]
fn the_card_of_least_risk_gives_up_far_less_than_one_at_random() {
    let (mut chosen, mut any) = ([0.0; 2], 0.0);
    with_solver(|solver| {
        for number in 1..=600 {
            let (play, strain) = (position(number, 20 + number % 16), STRAINS[number as usize % 5]);
            let (cards, costs) =
                (Vec::from_iter(play.legal_cards().cards()), solver.costs(&play, strain).unwrap());
            any += f64::from(costs.iter().sum::<u8>()) / costs.len() as f64;
            for (sight, lost) in [Sight::AllHands, Sight::OwnAndDummy].into_iter().zip(&mut chosen)
            {
                let risks =
                    sight.network().risks(&sight.describe(&play, strain, Seat::South, &cards));
                let least = risks.iter().zip(&costs).min_by(|one, other| one.0.total_cmp(other.0));
                *lost += f64::from(*least.unwrap().1);
            }
        }
    });
    assert!(
        chosen[0] < any / 5.0 && chosen[0] < chosen[1] && chosen[1] < any / 3.0,
        "{chosen:?} against {any}"
    );
}

#[test]
fn the_names_of_the_suits_make_no_difference() {
    let other = |suit| match suit {
        Suit::Clubs => Suit::Diamonds,
        Suit::Diamonds => Suit::Hearts,
        Suit::Hearts => Suit::Clubs,
        Suit::Spades => Suit::Spades,
    };
    let rename = |card: Card| Card { suit: other(card.suit), ..card };
    for number in 1..=20 {
        let (play, strain) = (position(number, number), STRAINS[number as usize % 5]);
        let renamed_strain =
            if let Strain::Suit(trumps) = strain { Strain::Suit(other(trumps)) } else { strain };
        let deal = random_board(number).deal;
        let hands = BySeat(Seat::ALL.map(|seat| deal.hand(seat).cards().map(rename).collect()));
        let mut renamed = Play::new(&Deal::new(hands).unwrap(), renamed_strain, Seat::South);
        play.cards().iter().for_each(|&card| renamed.play(rename(card)).unwrap());
        let cards = Vec::from_iter(play.legal_cards().cards());
        let renamed_cards = Vec::from_iter(cards.iter().copied().map(rename));
        for sight in [Sight::AllHands, Sight::OwnAndDummy] {
            let risks = |play, strain, cards| {
                sight.network().risks(&sight.describe(play, strain, Seat::South, cards))
            };
            let (before, after) =
                (risks(&play, strain, &cards), risks(&renamed, renamed_strain, &renamed_cards));
            let are_alike =
                before.iter().zip(&after).all(|(one, other)| (one - other).abs() < 1e-3);
            assert!(are_alike, "{before:?} became {after:?}");
        }
    }
}

#[test]
fn the_slopes_are_those_of_the_cross_entropy() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut rows = |most: f32| {
        Vec::from_iter((0..ROWS).map(|_| [(); WIDTH].map(|()| random.random_range(-most..most))))
    };
    let (weights, nudge) = (rows(0.15), rows(2e-5));
    for number in 1..=15 {
        let play = position(number, 16 + number);
        let cards = Vec::from_iter(play.legal_cards().cards());
        let features =
            Sight::AllHands.describe(&play, STRAINS[number as usize % 5], Seat::South, &cards);
        let mut slopes = vec![[0.0; WIDTH]; ROWS];
        Network(weights.clone()).add_slopes(&features, &vec![0; cards.len()], &mut slopes);
        let loss = |way: f32| {
            let mut network = Network(weights.clone());
            let pairs = network.0.as_flattened_mut().iter_mut().zip(nudge.as_flattened());
            pairs.for_each(|(weight, nudge)| *weight += way * nudge);
            network.risks(&features).iter().map(|&risk| -f64::from(2.0 - risk).ln()).sum::<f64>()
        };
        let foretold: f32 = slopes
            .as_flattened()
            .iter()
            .zip(nudge.as_flattened())
            .map(|(one, other)| one * other)
            .sum();
        let found = loss(1.0) - loss(-1.0);
        assert!(
            (found - f64::from(foretold)).abs() < 0.05 * found.abs() + 2e-6,
            "{found} and {foretold}"
        );
    }
}
