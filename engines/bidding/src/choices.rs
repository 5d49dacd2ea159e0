//! The calls that the system offers at one turn.

use std::cmp::Reverse;
use std::ops;

use gps_bridge::{Bid, Call, Strain, Suit};

use crate::facts::Facts;
use crate::pattern::{Heard, Suits};
use crate::promise::{Promise, STRETCH};
use crate::rules::{Action, Height, Rule, SYSTEM};
use crate::terms::Needs;
use crate::valuation::{Measure, Need, Range, Valuation};

/// The doubt about a hand with which the rules would have made some other call.
const OTHER_CALL: f32 = 1.2;
/// Anyone may psyche or play another system, so no call can raise more doubt than this.
const MOST_DOUBT: f32 = 10.0;

/// A rule, with its suits and level filled in.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) call: Call,
    pub(crate) rule: &'static Rule,
    /// The points that partner is to count on, if the rule says.
    pub(crate) counts: Option<Range>,
    pub(crate) is_agreement: bool,
    needs: ops::Range<usize>,
}

/// In the order in which they are tried. All are legal.
#[derive(Clone, Default)]
pub(crate) struct Choices {
    pub(crate) all: Vec<Choice>,
    needs: Vec<Need>,
}

impl Choices {
    pub(crate) fn new(facts: &Facts, heard: &[Heard]) -> Self {
        let mut choices = Self { all: Vec::with_capacity(64), needs: Vec::with_capacity(192) };
        let (mut needs, mut agreed) = (Needs::default(), 0);
        for section in SYSTEM.iter() {
            let Some(suits) = section.patterns.iter().find_map(|pattern| pattern.matches(heard))
            else {
                continue;
            };
            if !section
                .conditions
                .iter()
                .all(|term| term.apply(facts, Call::Pass, suits, &mut needs))
            {
                continue;
            }
            for rule in &section.rules {
                each_filling(rule, 0, suits, &mut |suits| {
                    let call =
                        call_of(rule.action, facts, suits).filter(|&call| facts.allows(call));
                    // A bid in the opponents' suit is never natural.
                    let Some(call) =
                        call.filter(|&call| rule.kind.is_artificial || !facts.is_their_suit(call))
                    else {
                        return;
                    };
                    needs.clear();
                    if rule.conditions.iter().all(|term| term.apply(facts, call, suits, &mut needs))
                        && facts.promised.allows(&needs.of_hand)
                        && !choices.is_taken(call, rule, agreed)
                    {
                        choices.add(call, rule, &needs, section.is_agreement);
                    }
                });
            }
            if section.is_agreement {
                agreed = choices.all.len();
            }
        }
        choices
    }

    /// Whether an agreement among the first so many has the call, or a rule of another kind has.
    fn is_taken(&self, call: Call, rule: &Rule, agreed: usize) -> bool {
        let first = self.all.iter().position(|earlier| earlier.call == call);
        first.is_some_and(|first| first < agreed || self.all[first].rule.kind != rule.kind)
    }

    pub(crate) fn add(
        &mut self,
        call: Call,
        rule: &'static Rule,
        needs: &Needs,
        is_agreement: bool,
    ) {
        let start = self.needs.len();
        self.needs.extend(&needs.of_hand);
        self.all.push(Choice {
            call,
            rule,
            counts: needs.counts,
            is_agreement,
            needs: start..self.needs.len(),
        });
    }

    pub(crate) fn needs(&self, choice: &Choice) -> &[Need] {
        &self.needs[choice.needs.clone()]
    }

    pub(crate) fn of_call(&self, call: Call) -> impl Iterator<Item = &Choice> {
        self.all.iter().filter(move |choice| choice.call == call)
    }

    /// What is true of any hand with which some rule makes this call.
    pub(crate) fn promise(&self, call: Call) -> Promise {
        let each = self.of_call(call).map(|choice| Promise::of(self.needs(choice)));
        each.reduce(Promise::or).unwrap_or_default()
    }

    /// The first rule that the hand meets, or else the one that it comes nearest.
    ///
    /// If that rule fits several suits it bids the longest: the higher of two five-card suits, and
    /// the cheaper of two shorter ones. Of artificial bids it makes the cheapest.
    pub(crate) fn pick(
        &self,
        hand: &Valuation,
        may_make: impl Fn(Call) -> bool,
    ) -> Option<&Choice> {
        let is_met = |choice: &&Choice| {
            !choice.rule.is_for_search && hand.meets(self.needs(choice)) && may_make(choice.call)
        };
        let Some(first) = self.all.iter().position(|choice| is_met(&choice)) else {
            let open = self
                .all
                .iter()
                .filter(|choice| !choice.rule.is_for_search && may_make(choice.call));
            let misses = open.map(|choice| (self.miss(choice, hand), choice));
            return misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice);
        };
        let rule = self.all[first].rule;
        let rivals =
            self.all[first + 1..].iter().take_while(|choice| std::ptr::eq(choice.rule, rule));
        rivals.filter(is_met).chain([&self.all[first]]).max_by_key(|choice| {
            let Call::Bid(bid) = choice.call else { return None };
            let Strain::Suit(suit) = bid.strain() else { return None };
            let length = if rule.kind.is_artificial { 0 } else { hand.length(suit) };
            Some((length, (length >= 5).then_some(suit), Reverse(bid)))
        })
    }

    /// Whether the hand has all that a choice needs, but perhaps for a point or two.
    pub(crate) fn is_near(&self, choice: &Choice, hand: &Valuation) -> bool {
        self.needs(choice).iter().all(|&(measure, range)| {
            let slack = if measure.is_points() && !choice.rule.is_for_search { STRETCH } else { 0 };
            range.miss(hand.measure(measure)) <= slack
        })
    }

    /// How unlikely a player is to make this call with this hand.
    pub(crate) fn doubt(&self, call: Call, hand: &Valuation) -> f32 {
        let Some(picked) = self.pick(hand, |_| true).filter(|picked| picked.call != call) else {
            return 0.0;
        };
        let misses = self
            .of_call(call)
            .map(|choice| self.miss(choice, hand) + f32::from(choice.rule.is_for_search));
        let miss = misses.reduce(f32::min).unwrap_or(0.0);
        // How much would have to change for the hand to slip out of the rule that it met.
        let margins = self.needs(picked).iter().map(|&(measure, range)| {
            weight(measure) * f32::from(range.margin(hand.measure(measure)))
        });
        let margin = margins.reduce(f32::min).unwrap_or(0.0).min(3.0);
        (OTHER_CALL + miss.max(margin)).min(MOST_DOUBT)
    }

    /// How far a hand is from what a choice needs.
    fn miss(&self, choice: &Choice, hand: &Valuation) -> f32 {
        let misses = self.needs(choice).iter().map(|&(measure, range)| {
            weight(measure) * f32::from(range.miss(hand.measure(measure)))
        });
        misses.sum()
    }
}

/// The doubt for each unit by which a hand misses a measure.
fn weight(measure: Measure) -> f32 {
    match measure {
        Measure::Aces | Measure::SideKings(_) | Measure::KeyCards(_) | Measure::Queen(_) => 5.0,
        Measure::Length(_) => 3.0,
        _ if measure.is_points() => 0.9,
        _ => 1.5,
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
