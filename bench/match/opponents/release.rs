//! The robot of commit 21ea3d4, as an opponent. `scripts/match` builds this inside that commit.

use gps_bridge::{Call, Card, Method, parse_list};
use gps_bridge_robot::{Effort, Solver, Thinking, View, choose_call, choose_card};

fn main() {
    let thread = std::thread::Builder::new().stack_size(Solver::STACK_BYTES);
    thread.spawn(serve).unwrap().join().unwrap();
}

fn serve() {
    let solver = &mut Solver::new();
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let fields = Vec::from_iter(line.split('|'));
        let [effort, seat, dealer, vulnerable, hand, dummy, calls, cards] = fields[..] else {
            panic!("`{line}` is not a question")
        };
        let [samples, work, seed] = parse_list::<u64>(effort).unwrap()[..] else { panic!("{effort}") };
        let calls: Vec<Call> = parse_list(calls).unwrap();
        let cards: Vec<Card> = parse_list(cards).unwrap();
        let view = View {
            seat: seat.parse().unwrap(),
            dealer: dealer.parse().unwrap(),
            vulnerability: vulnerable.parse().unwrap(),
            scoring: Method::CrossImps,
            hand: hand.parse().unwrap(),
            dummy: (!dummy.is_empty()).then(|| dummy.parse().unwrap()),
            calls: &calls,
            cards: &cards,
        };
        let thinking = Thinking::new(Effort { samples: samples as u32, work }, seed);
        match choose_call(&view) {
            Some(chosen) => println!("{}", chosen.call),
            None => println!("{}", choose_card(&view, solver, thinking).unwrap()),
        }
    }
}
