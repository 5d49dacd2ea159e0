//! Positions in the play of seeded boards, with what the solver says that each card costs.

use anyhow::{Context, Result};
use gps_bridge::{BySide, Card, Contract, Play, Seat, Strain, join_list, parse_list};
use gps_bridge_robot::{Board, Solver, Temper, bid_out_by_rules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

/// The share of the positions at each trick that are solved. Each trick takes less than half the time of the one
/// before, and the last few have little to teach.
const SOLVED: [f64; 13] = [0.05, 0.08, 0.15, 0.3, 0.6, 1.0, 1.0, 0.7, 0.5, 0.3, 0.2, 0.1, 0.0];

/// One board's play.
pub(crate) struct Played {
    pub(crate) strain: Strain,
    pub(crate) declarer: Seat,
    pub(crate) cards: Vec<Card>,
    /// Before each of those, the tricks that each legal card gives up; or none, if it was not solved.
    pub(crate) costs: Vec<Vec<u8>>,
}

impl Played {
    /// Bids and plays a board, and gives the line that `read` takes. That of a pass-out is empty.
    pub(crate) fn write(board: &Board, number: u32, solver: &mut Solver) -> String {
        let auction = bid_out_by_rules(board, BySide([Temper::Even; 2]));
        let Some((contract, declarer)) = auction.contract() else { return String::new() };
        let (strain, random) =
            (contract.bid.strain(), &mut Xoshiro256PlusPlus::seed_from_u64(number.into()));
        let (mut play, mut words) = (Play::new(&board.deal, strain, declarer), Vec::new());
        while !play.is_over() {
            let mut cards = Vec::from_iter(play.legal_cards().cards());
            let is_solved = cards.len() > 1 && random.random_bool(SOLVED[play.cards().len() / 4]);
            match is_solved.then(|| solver.costs(&play, strain)).flatten() {
                Some(costs) => {
                    words.push(String::from_iter(costs.iter().map(|cost| format!("{cost:x}"))));
                    let mut costs = costs.iter();
                    cards.retain(|_| costs.next() == Some(&0));
                }
                None => words.push("-".to_owned()),
            }
            let card = plausible(&play, strain, declarer, &cards, random);
            play.play(card).expect("it is legal");
        }
        format!("{contract}|{declarer}|{}|{}", join_list(play.cards()), words.join(" "))
    }

    pub(crate) fn read(line: &str) -> Result<Option<Self>> {
        if line.is_empty() {
            return Ok(None);
        }
        let [contract, declarer, cards, costs] = Vec::from_iter(line.split('|'))
            .try_into()
            .ok()
            .with_context(|| format!("`{line}` is not a board's play"))?;
        let digits = |word: &str| {
            word.chars().filter_map(|digit| digit.to_digit(16)).map(|cost| cost as u8).collect()
        };
        Ok(Some(Self {
            strain: contract.parse::<Contract>()?.bid.strain(),
            declarer: declarer.parse()?,
            cards: parse_list(cards)?,
            costs: costs.split(' ').map(digits).collect(),
        }))
    }
}

/// One of these cards, so that the positions are varied, but like those of real play.
fn plausible(
    play: &Play,
    strain: Strain,
    declarer: Seat,
    cards: &[Card],
    random: &mut Xoshiro256PlusPlus,
) -> Card {
    let is_trump = |card: &Card| Strain::Suit(card.suit) == strain;
    let (any, played) = (*cards.choose(random).expect("a card is legal"), play.cards());
    let trick = &played[played.len() / 4 * 4..];
    let Some(led) = trick.first() else {
        let defenders = [1, 3].map(|turns| play.hand(declarer.after(turns)).unwrap_or_default());
        let draws_trumps = play.turn().side() == declarer.side()
            && defenders.iter().any(|hand| hand.cards().any(|card| is_trump(&card)));
        let trump = cards.iter().copied().filter(is_trump).choose(random);
        return trump.filter(|_| draws_trumps && random.random_bool(0.5)).unwrap_or(any);
    };
    let strength = |card: &Card| (is_trump(card), card.suit == led.suit, card.rank);
    let (place, best) =
        trick.iter().map(strength).enumerate().max_by_key(|&(_, one)| one).expect("one was led");
    let is_wanted = place + 2 != trick.len() && (trick.len() > 1 || random.random_bool(0.25));
    let winner = cards.iter().copied().filter(|card| is_wanted && strength(card) > best);
    let lowest = cards.iter().copied().filter(|card| card.suit == any.suit).min_by_key(strength);
    winner.min_by_key(strength).or(lowest).filter(|_| random.random_bool(0.9)).unwrap_or(any)
}
