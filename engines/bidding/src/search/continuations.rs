//! The ways in which an auction may go on by the rules.
//!
//! Reading a call is most of the work, and needs no hand, so all the deals of a search share one tree.

use gps_bridge::{BySeat, Call, Contract, Seat};

use crate::Reading;
use crate::valuation::Valuation;

/// A contract and its declarer.
pub(super) type Declared = (Contract, Seat);

pub(super) struct Continuations(Vec<Node>);

/// How an auction ends.
pub(super) struct Ending {
    pub(super) reached: Option<Declared>,
    /// The last contract that our side offered to play on the way, even if it was outbid.
    pub(super) our_last: Option<Declared>,
}

struct Node {
    reading: Reading,
    /// The contract so far, unless its bid was artificial and may yet be taken out.
    offered: Option<Declared>,
    next: Vec<(Call, usize)>,
}

impl Node {
    fn new(reading: Reading) -> Self {
        let is_offered = reading.auction().is_over() || !reading.is_last_bid_artificial();
        let offered = reading.auction().contract().filter(|_| is_offered);
        Self { reading, offered, next: Vec::new() }
    }
}

impl Continuations {
    pub(super) fn new(start: &Reading) -> Self {
        Self(vec![Node::new(start.clone())])
    }

    /// Has everyone bid by the rules after this call.
    pub(super) fn finish(&mut self, hands: &BySeat<Valuation>, mut call: Call) -> Ending {
        let (mut at, mut our_last, side) = (0, None, self.0[0].reading.auction().turn().side());
        loop {
            at = self.after(at, call);
            let Node { reading, offered, .. } = &self.0[at];
            our_last = offered.filter(|(_, declarer)| declarer.side() == side).or(our_last);
            if reading.auction().is_over() {
                return Ending { reached: *offered, our_last };
            }
            let choice = reading.choices.pick(&hands[reading.auction().turn()], |_| true);
            call = choice.map_or(Call::Pass, |choice| choice.call);
        }
    }

    fn after(&mut self, at: usize, call: Call) -> usize {
        if let Some(&(_, known)) = self.0[at].next.iter().find(|(made, _)| *made == call) {
            return known;
        }
        let (mut reading, new) = (self.0[at].reading.clone(), self.0.len());
        reading.hear(call);
        self.0[at].next.push((call, new));
        self.0.push(Node::new(reading));
        new
    }
}
