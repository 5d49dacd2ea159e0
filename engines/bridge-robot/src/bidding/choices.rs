//! The calls that the system offers at one turn.

use std::cmp::Reverse;

use gps_bridge::{Bid, Call, Strain, Suit};

use super::facts::Facts;
use super::pattern::{Heard, Suits};
use super::system::{Action, Height, Rule, SYSTEM};
use super::terms::Needs;
use super::valuation::{Measure, Valuation};

/// The doubt about a hand with which the system would have made some other call.
const OTHER_CALL: f32 = 1.0;
/// Anyone may psyche or play another system, so no call can raise more doubt than this.
const MOST_DOUBT: f32 = 7.0;

/// A rule, with its suits and level filled in.
pub(super) struct Choice {
    pub(super) call: Call,
    pub(super) needs: Needs,
    pub(super) rule: &'static Rule,
}

impl Choice {
    /// Partner must know whether a call is forcing, so a later rule cannot use it as one that is not.
    fn forces_unlike(&self, call: Call, later: &Rule) -> bool {
        self.call == call
            && self.rule.labels.contains(&"forcing")
            && !later.labels.contains(&"forcing")
    }

    /// How far a hand is from what it needs.
    fn miss(&self, hand: &Valuation) -> f32 {
        let misses = self.needs.of_hand.iter().map(|&(measure, range)| {
            let each =
                if matches!(measure, Measure::Length(_) | Measure::Aces) { 1.8 } else { 0.7 };
            each * f32::from(range.miss(hand.measure(measure)))
        });
        misses.sum()
    }
}

/// In the order in which they are tried. All are legal.
#[derive(Default)]
pub(super) struct Choices(pub(super) Vec<Choice>);

impl Choices {
    pub(super) fn new(facts: &Facts, heard: &[Heard], is_legal: impl Fn(Call) -> bool) -> Self {
        let mut choices: Vec<Choice> = Vec::new();
        let mut agreed = 0;
        for section in SYSTEM.iter() {
            let Some(suits) = section.patterns.iter().find_map(|pattern| pattern.matches(heard))
            else {
                continue;
            };
            for rule in &section.rules {
                each_filling(rule, 0, suits, &mut |suits| {
                    let Some(call) = call_of(rule.action, facts, suits) else { return };
                    let mut needs = Needs::default();
                    if rule.conditions.iter().all(|term| term.apply(facts, call, suits, &mut needs))
                        && !choices[..agreed].iter().any(|earlier| earlier.call == call)
                        && !choices.iter().any(|earlier| earlier.forces_unlike(call, rule))
                        && is_legal(call)
                    {
                        choices.push(Choice { call, needs, rule });
                    }
                });
            }
            if section.is_agreement {
                agreed = choices.len();
            }
        }
        Self(choices)
    }

    /// The call of the first rule that the hand meets, or else of the one that it comes nearest.
    ///
    /// If that rule fits several suits it bids the longest: the higher of two five-card suits, and
    /// the cheaper of two shorter ones.
    pub(super) fn pick(&self, hand: &Valuation) -> Call {
        let is_met = |choice: &&Choice| hand.meets(&choice.needs.of_hand);
        let Some(first) = self.0.iter().position(|choice| is_met(&choice)) else {
            let misses = self.0.iter().rev().map(|choice| (choice.miss(hand), choice.call));
            return misses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Call::Pass, |(_, call)| call);
        };
        let rivals = self.0[first..].iter();
        let rivals = rivals.take_while(|choice| std::ptr::eq(choice.rule, self.0[first].rule));
        let best = rivals.filter(is_met).max_by_key(|choice| {
            let Call::Bid(bid) = choice.call else { return None };
            let Strain::Suit(suit) = bid.strain() else { return None };
            Some((hand.length(suit), (hand.length(suit) >= 5).then_some(suit), Reverse(bid)))
        });
        best.map_or(Call::Pass, |choice| choice.call)
    }

    /// How unlikely a player is to make this call with this hand.
    pub(super) fn doubt(&self, call: Call, hand: &Valuation) -> f32 {
        if self.pick(hand) == call {
            return 0.0;
        }
        let made = self.0.iter().filter(|choice| choice.call == call);
        let nearest = made.map(|choice| choice.miss(hand)).reduce(f32::min);
        (OTHER_CALL + nearest.unwrap_or(0.0)).min(MOST_DOUBT)
    }
}

/// Visits every way to give suits to those of a rule's variables that the auction left open.
fn each_filling(rule: &Rule, filled: usize, suits: Suits, visit: &mut impl FnMut(Suits)) {
    let Some(&name) = rule.suits.get(filled) else { return visit(suits) };
    for suits in Suit::ALL.into_iter().filter_map(|suit| suits.with(name, suit)) {
        each_filling(rule, filled + 1, suits, visit);
    }
}

fn call_of(action: Action, facts: &Facts, suits: Suits) -> Option<Call> {
    let (height, strain) = match action {
        Action::Plain(call) => return Some(call),
        Action::Bid(height, None) => (height, Strain::NoTrump),
        Action::Bid(height, Some(name)) => (height, Strain::Suit(suits.get(name)?)),
    };
    let level = match height {
        Height::Level(level) => level,
        Height::Skipping(levels) => facts.cheapest(strain) + levels,
    };
    Bid::new(level, strain).map(Call::Bid)
}
