//! An auction, with what each call in it has shown.

use std::rc::Rc;

use gps_bridge::{Auction, Call, Card, Hand, Seat};

use crate::Temper;
use crate::choices::{Choice, Choices};
use crate::facts::Facts;
use crate::holdings::Holdings;
use crate::layouts::Evidence;
use crate::pattern::Heard;
use crate::turn::Turn;
use crate::valuation::Valuation;
use crate::{Explained, Setting};

#[derive(Clone)]
pub struct Reading {
    setting: Setting,
    auction: Auction,
    turns: Vec<Rc<Turn>>,
    /// What the player whose turn it is knows, and may choose from.
    pub(crate) facts: Facts,
    pub(crate) choices: Rc<Choices>,
}

impl Reading {
    /// Reads these calls, up to the first that is illegal.
    pub fn of(setting: Setting, calls: &[Call]) -> Self {
        let auction = Auction::new(setting.dealer);
        let facts = Facts::of(setting, &auction, &[]);
        let choices = Rc::new(Choices::new(&facts, &[]));
        let mut reading = Self { setting, auction, turns: Vec::new(), facts, choices };
        calls.iter().try_for_each(|&call| reading.hear(call).then_some(()));
        reading
    }

    pub(crate) fn setting(&self) -> Setting {
        self.setting
    }

    pub fn auction(&self) -> &Auction {
        &self.auction
    }

    pub(crate) fn turns(&self) -> &[Rc<Turn>] {
        &self.turns
    }

    pub(crate) fn is_last_bid_artificial(&self) -> bool {
        let last_bid = self.turns.iter().rfind(|turn| matches!(turn.call, Call::Bid(_)));
        last_bid.is_some_and(|turn| turn.is("artificial"))
    }

    /// The rules' next call, for a player with this hand.
    pub fn choose(&self, hand: Hand, temper: Temper) -> Call {
        self.by_rules(&Valuation::of(hand.into()).with(temper))
            .map_or(Call::Pass, |choice| choice.call)
    }

    pub(crate) fn by_rules(&self, hand: &Valuation) -> Option<&Choice> {
        let is_true = |call| self.choices.promise(call).is_kept_by(hand);
        // A hand that has no true call in the rules takes one that is meant for the search.
        let truthful = self
            .choices
            .pick(hand, is_true)
            .or_else(|| self.choices.all.iter().find(|one| is_true(one.call)));
        truthful.or_else(|| self.choices.pick(hand, |_| true))
    }

    /// What a call would mean, if it came next.
    pub fn explain(&self, call: Call) -> Explained {
        self.turn_of(call).explained()
    }

    fn turn_of(&self, call: Call) -> Turn {
        Turn::new(self.auction.turn(), call, self.choices.clone(), &self.facts)
    }

    /// Takes in the next call, and says whether it was legal.
    pub fn hear(&mut self, call: Call) -> bool {
        let turn = self.turn_of(call);
        if self.auction.call(call).is_err() {
            return false;
        }
        self.turns.push(Rc::new(turn));
        if !self.auction.is_over() {
            let side = self.auction.turn().side();
            let turns = self.turns.iter().skip_while(|turn| turn.call == Call::Pass);
            let heard = turns.map(|turn| Heard {
                call: turn.call,
                is_ours: turn.seat.side() == side,
                labels: &turn.labels,
            });
            let heard: Vec<_> = heard.filter(|one| one.is_ours || one.call != Call::Pass).collect();
            self.facts = Facts::of(self.setting, &self.auction, &self.turns);
            self.choices = Rc::new(Choices::new(&self.facts, &heard));
        }
        true
    }
}

impl Evidence for Reading {
    fn may_hold(&self, _: Seat, _: Card) -> bool {
        true
    }

    /// It is 0 if the rules would have made each of the seat's calls with this hand.
    fn doubt(&self, seat: Seat, hand: Holdings) -> f32 {
        let first = (0..4).find(|&turns| self.setting.dealer.after(turns) == seat).unwrap_or(0);
        if first >= self.turns.len() {
            return 0.0;
        }
        let hand = Valuation::of(hand);
        self.turns[first..].iter().step_by(4).map(|turn| turn.choices.doubt(turn.call, &hand)).sum()
    }
}
