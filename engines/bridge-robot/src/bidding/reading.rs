//! An auction, with what each call in it has shown.

use std::sync::LazyLock;

use gps_bridge::{Auction, BySeat, Call, Hand, Seat, Strain, Suit, Vulnerability};

use super::Explained;
use super::choices::{Choice, Choices};
use super::facts::Facts;
use super::pattern::Heard;
use super::shown::Shown;
use super::system::Rule;
use super::terms::Needs;
use super::valuation::{Measure, Range, Valuation};
use crate::Temper;
use crate::holdings::Holdings;

/// How a call is read for which the system has no rule.
static NATURAL: Rule = Rule::unwritten("Not in the system: taken as natural", Vec::new());
static CUE_BID: LazyLock<Rule> =
    LazyLock::new(|| Rule::unwritten("Not in the system: taken as a cue bid", vec!["forcing"]));
static NOTHING: Rule = Rule::unwritten("Nothing more to say", Vec::new());

pub(crate) struct Reading {
    auction: Auction,
    vulnerability: Vulnerability,
    turns: Vec<Turn>,
    shown: BySeat<Shown>,
    /// What the player whose turn it is may choose from.
    choices: Choices,
}

pub(super) struct Turn {
    pub(super) seat: Seat,
    pub(super) call: Call,
    choices: Choices,
    meanings: Vec<&'static str>,
    labels: Vec<&'static str>,
    before: Shown,
    after: Shown,
}

impl Turn {
    fn new(seat: Seat, call: Call, choices: Choices, before: Shown) -> Self {
        let mut senses = senses(&choices, call, before);
        if senses.is_empty() {
            // The call contradicts the player's earlier ones, and the latest word stands.
            senses = self::senses(&choices, call, Shown::default());
        }
        let after = senses.iter().map(|&(_, shown)| shown).reduce(Shown::or).unwrap_or(before);
        let mut labels = senses.first().map_or(Vec::new(), |(rule, _)| rule.labels.clone());
        labels.retain(|label| senses.iter().all(|(rule, _)| rule.labels.contains(label)));
        let meanings = senses.iter().map(|(rule, _)| rule.meaning).collect();
        Self { seat, call, choices, meanings, labels, before, after }
    }

    fn explained(&self) -> Explained {
        let mut meaning = self.meanings.first().unwrap_or(&NOTHING.meaning).to_string();
        for (place, other) in self.meanings.iter().enumerate().skip(1) {
            if !self.meanings[..place].contains(other) {
                let (initial, rest) = other.split_at_checked(1).unwrap_or(("", other));
                meaning += &format!(", or {}{rest}", initial.to_lowercase());
            }
        }
        let mut news = self.after.news(&self.before);
        let forces = [("game", "forcing to game"), ("forcing", "forcing")];
        let force = forces.iter().find(|(label, _)| self.is(label) && self.call != Call::Double);
        news.extend(force.map(|(_, words)| words.to_string()));
        if !news.is_empty() {
            meaning += &format!(": {}", news.join(", "));
        }
        Explained { call: self.call, meaning }
    }

    pub(super) fn is(&self, label: &str) -> bool {
        self.labels.contains(&label)
    }

    /// Whether the call offers this suit as trumps, as a natural bid or a transfer does.
    pub(super) fn names(&self, suit: Suit) -> bool {
        let is_bid = matches!(self.call, Call::Bid(bid) if bid.strain() == Strain::Suit(suit));
        self.after.length(suit) >= if is_bid { 3 } else { 5 }
    }
}

impl Reading {
    pub(crate) fn new(dealer: Seat, vulnerability: Vulnerability) -> Self {
        let mut reading = Self {
            auction: Auction::new(dealer),
            vulnerability,
            turns: Vec::new(),
            shown: BySeat::default(),
            choices: Choices::default(),
        };
        reading.choices = reading.next_choices();
        reading
    }

    /// Reads these calls, up to the first that is illegal.
    pub(crate) fn of(dealer: Seat, vulnerability: Vulnerability, calls: &[Call]) -> Self {
        let mut reading = Self::new(dealer, vulnerability);
        calls.iter().try_for_each(|&call| reading.hear(call).then_some(()));
        reading
    }

    pub(crate) fn auction(&self) -> &Auction {
        &self.auction
    }

    pub(super) fn vulnerability(&self) -> Vulnerability {
        self.vulnerability
    }

    pub(super) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(super) fn shown(&self, seat: Seat) -> Shown {
        self.shown[seat]
    }

    /// The next call, for a player with this hand.
    pub(crate) fn choose(&self, hand: Hand, temper: Temper) -> Call {
        self.choices.pick(&Valuation::of(hand.into()).with(temper))
    }

    /// How unlikely a seat is to have made its calls with this hand. 0 if the robot would have.
    pub(crate) fn doubt(&self, seat: Seat, hand: Holdings) -> f32 {
        let hand = Valuation::of(hand);
        let turns = self.turns.iter().filter(|turn| turn.seat == seat);
        turns.map(|turn| turn.choices.doubt(turn.call, &hand)).sum()
    }

    /// Takes in the next call, and says whether it was legal.
    pub(crate) fn hear(&mut self, call: Call) -> bool {
        let (seat, guess) = (self.auction.turn(), self.guess_if_unknown(call));
        if self.auction.call(call).is_err() {
            return false;
        }
        let mut choices = std::mem::take(&mut self.choices);
        choices.0.extend(guess);
        let turn = Turn::new(seat, call, choices, self.shown[seat]);
        self.shown[seat] = turn.after;
        self.turns.push(turn);
        if !self.auction.is_over() {
            self.choices = self.next_choices();
        }
        true
    }

    fn guess_if_unknown(&self, call: Call) -> Option<Choice> {
        let is_known = self.choices.0.iter().any(|choice| choice.call == call);
        (!is_known).then(|| guess(&Facts::of(self), call))
    }

    pub(super) fn explained(&self) -> impl Iterator<Item = Explained> {
        self.turns.iter().map(Turn::explained)
    }

    /// What each legal call would mean. One list of choices serves them all, and making that list is
    /// most of the work of hearing a call.
    pub(super) fn explain_next(mut self) -> Vec<Explained> {
        let (seat, known) = (self.auction.turn(), self.choices.0.len());
        let calls = self.auction.legal_calls().into_iter().map(|call| {
            let guess = self.guess_if_unknown(call);
            let mut choices = std::mem::take(&mut self.choices);
            choices.0.extend(guess);
            let turn = Turn::new(seat, call, choices, self.shown[seat]);
            let explained = turn.explained();
            self.choices = turn.choices;
            self.choices.0.truncate(known);
            explained
        });
        calls.collect()
    }

    fn next_choices(&self) -> Choices {
        let side = self.auction.turn().side();
        let turns = self.turns.iter().skip_while(|turn| turn.call == Call::Pass);
        let heard = turns.map(|turn| Heard {
            call: turn.call,
            is_ours: turn.seat.side() == side,
            labels: &turn.labels,
        });
        let heard: Vec<_> = heard.filter(|one| one.is_ours || one.call != Call::Pass).collect();
        let facts = Facts::of(self);
        Choices::new(&facts, &heard, |call| match call {
            Call::Bid(bid) => facts.standing.is_none_or(|standing| bid > standing),
            _ => self.auction.clone().call(call).is_ok(),
        })
    }
}

/// Each rule that may lie behind a call, with what is then known of the hand.
fn senses(choices: &Choices, call: Call, before: Shown) -> Vec<(&'static Rule, Shown)> {
    let made = choices.0.iter().enumerate().filter(|(_, choice)| choice.call == call);
    let senses = made.filter_map(|(place, choice)| {
        let mut shown = before.and(&choice.needs.of_hand);
        // The hand also failed every earlier rule.
        for earlier in choices.0[..place].iter().filter(|one| !std::ptr::eq(one.rule, choice.rule))
        {
            if shown.is_possible() && earlier.call != call {
                shown = shown.and_not(&earlier.needs.of_hand);
            }
        }
        shown.points = choice.needs.counts.unwrap_or(shown.points);
        shown.is_possible().then_some((choice.rule, shown))
    });
    senses.collect()
}

/// The plainest sense of a call that is not in the system.
fn guess(facts: &Facts, call: Call) -> Choice {
    let mut needs = Needs::default();
    let mut rule = if call == Call::Pass { &NOTHING } else { &NATURAL };
    if call != Call::Pass && !facts.has_spoken {
        needs.of_hand.push((Measure::Points, Range::from(6)));
    }
    if let Call::Bid(bid) = call
        && let Strain::Suit(suit) = bid.strain()
    {
        let length = match (facts.partner.length(suit), facts.own.length(suit)) {
            (5.., _) => 2,
            (3.., _) => 3,
            (_, 0..4) if bid.level() <= 2 || facts.has_spoken => 4,
            _ => 5,
        };
        if facts.theirs[suit as usize] {
            rule = &CUE_BID;
        } else {
            needs.of_hand.push((Measure::Length(suit), Range::from(length)));
        }
    }
    Choice { call, needs, rule }
}
