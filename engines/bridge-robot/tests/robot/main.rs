//! The analysis and the robot, through their public interface.

mod analysis;
mod bidding;
mod discipline;
mod play;
mod risk;
mod systems;

use gps_bridge::{Call, Deal, Method, Seat, Vulnerability, parse_list};
use gps_bridge_robot::{Board, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

fn random(seed: u32) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed.into())
}

fn random_board(number: u32) -> Board {
    let deal = Deal::shuffled(|pack| pack.shuffle(&mut random(number)));
    let scoring = [Method::CrossImps, Method::Matchpoints][number as usize % 2];
    Board::new(deal, Seat::dealer_of(number), Vulnerability::of_board(number), scoring)
}

/// North deals, and nobody is vulnerable.
fn board(deal: &str) -> Board {
    Board::new(deal.parse().unwrap(), Seat::North, Vulnerability::None, Method::CrossImps)
}

fn calls(text: &str) -> Vec<Call> {
    parse_list(text).unwrap()
}

fn with_solver(work: impl FnOnce(&mut Solver) + Send) {
    let thread = std::thread::Builder::new().stack_size(Solver::STACK_BYTES);
    std::thread::scope(|scope| drop(thread.spawn_scoped(scope, || work(&mut Solver::new()))));
}
