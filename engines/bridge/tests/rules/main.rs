//! The rules, through the crate's public interface.

mod auction;
mod comparison;
mod notation;
mod play;
mod rulings;
mod scoring;

use gps_bridge::Deal;
use proptest::test_runner::{Config, RngSeed};

/// North holds the spades, East the hearts, South the diamonds and West the clubs.
fn one_suit_each() -> Deal {
    "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432".parse().unwrap()
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1992), failure_persistence: None, ..Config::default() }
}

fn any_deal() -> impl proptest::strategy::Strategy<Value = Deal> {
    use proptest::prelude::*;
    let pack = Just(gps_bridge::Card::pack().to_vec()).prop_shuffle();
    pack.prop_map(|order| Deal::shuffled(|pack| pack.copy_from_slice(&order)))
}
