//! One call of an auction, and what it meant.

use std::rc::Rc;
use std::sync::LazyLock;

use gps_bridge::{Call, Seat, Strain, Suit};

use crate::choices::Choices;
use crate::facts::{Facts, is_game};
use crate::promise::Promise;
use crate::rules::Rule;
use crate::shown::Shown;
use crate::terms::Needs;
use crate::valuation::{Measure, Range};
use crate::{Convention, Explained};

/// The fewest between the two hands, when a slam is bid freely.
const SLAM_POINTS: i8 = 28;

/// How calls are read for which the system has no rule.
static UNKNOWN: LazyLock<[Rule; 7]> = LazyLock::new(|| {
    [
        ("Nothing more to say", vec![]),
        ("Natural", vec![]),
        ("New suit", vec!["forcing"]),
        ("Cue bid", vec!["forcing", "artificial"]),
        ("Takeout", vec!["forcing", "takeout"]),
        ("Penalty", vec!["final"]),
        ("Extra strength", vec![]),
    ]
    .map(|(meaning, labels)| Rule::new(meaning, labels))
});

pub(crate) struct Turn {
    pub(crate) seat: Seat,
    pub(crate) call: Call,
    /// What the player had to choose from.
    pub(crate) choices: Rc<Choices>,
    pub(crate) labels: Vec<&'static str>,
    /// What all the player's calls up to this one have shown, and have promised.
    pub(crate) shown: Shown,
    pub(crate) promised: Promise,
    promised_before: Promise,
    /// By suit, whether the call offers it as trumps, as a natural bid or a transfer does.
    pub(crate) names: [bool; 4],
    /// `None` if the rules behind it are worded differently.
    meaning: Option<&'static str>,
    /// The suit whose king is a key card, if the call asks for those.
    key_suit: Option<Suit>,
}

impl Turn {
    pub(crate) fn new(seat: Seat, call: Call, mut choices: Rc<Choices>, facts: &Facts) -> Self {
        if choices.of_call(call).next().is_none() {
            let (rule, needs) = guess(facts, call);
            Rc::make_mut(&mut choices).add(call, rule, &needs, false);
        }
        let is_correction =
            choices.of_call(call).any(|choice| choice.rule.labels.contains(&"corrects"));
        let before = if is_correction { Shown::default() } else { facts.own };
        // If the call contradicts the player's earlier ones, the latest word stands.
        let tries =
            [(before, false), (before, true), (Shown::default(), false), (Shown::default(), true)];
        let mut readings =
            tries.into_iter().map(|(before, is_rare)| senses(&choices, call, before, is_rare));
        let senses = readings.find(|senses| !senses.is_empty());
        let senses = senses
            .unwrap_or_else(|| Vec::from_iter(choices.of_call(call).map(|one| (one.rule, before))));

        let shown = senses.iter().map(|&(_, shown)| shown).reduce(Shown::or).unwrap_or(before);
        let first = senses[0].0;
        let mut labels = first.labels.clone();
        labels.retain(|label| senses.iter().all(|(rule, _)| rule.labels.contains(label)));
        if first.kind.is_forcing && !labels.contains(&"forcing") {
            labels.push("forcing");
        }
        let meaning =
            senses.iter().all(|(rule, _)| rule.meaning == first.meaning).then_some(first.meaning);
        let promise = choices.promise(call);
        let mut names = [false; 4];
        for suit in Suit::ALL {
            let is_bid = matches!(call, Call::Bid(bid) if bid.strain() == Strain::Suit(suit));
            let least = if labels.contains(&"two-suits") { 4 } else { 5 };
            names[suit as usize] =
                is_bid && !first.kind.is_artificial || promise.length(suit) >= least;
        }
        let (promised_before, promised) = (facts.promised, facts.promised.then(promise));
        let key_suit = facts.trumps.filter(|_| {
            labels.contains(&"asks-keys")
                && Convention::of_word("key-cards").is_some_and(|one| facts.system.plays(one))
        });
        Self {
            seat,
            call,
            choices,
            labels,
            shown,
            promised,
            promised_before,
            names,
            meaning,
            key_suit,
        }
    }

    pub(crate) fn is(&self, label: &str) -> bool {
        self.labels.contains(&label)
    }

    pub(crate) fn explained(&self) -> Explained {
        let mut meaning = self.meaning.unwrap_or_else(|| self.plain_meaning()).to_owned();
        match self.key_suit {
            Some(suit) => meaning += &format!(" in {}", suit.name()),
            None if self.is("asks-keys") => "Blackwood, asking for aces".clone_into(&mut meaning),
            None => {}
        }
        let mut news = self.promised.news(&self.promised_before);
        let forces = [("game", "forcing to game"), ("forcing", "forcing")];
        let force = forces.iter().find(|(label, _)| self.is(label) && self.call != Call::Double);
        news.extend(force.map(|(_, words)| words.to_string()));
        if !news.is_empty() {
            meaning += &format!(": {}", news.join(", "));
        }
        let is_artificial = self.is("artificial") && matches!(self.call, Call::Bid(_));
        Explained { call: self.call, meaning, is_artificial }
    }

    /// What several rules of one kind have in common.
    fn plain_meaning(&self) -> &'static str {
        match self.call {
            Call::Pass => "Nothing more to say",
            Call::Double if self.is("forcing") => "Takeout",
            Call::Double => "Penalty",
            Call::Redouble => "Extra strength",
            Call::Bid(_) if self.is("artificial") => "Artificial",
            Call::Bid(_) if self.is("invites") => "Invites game",
            Call::Bid(bid) if is_game(bid) => "To play",
            Call::Bid(_) => "Natural",
        }
    }
}

/// Each rule that may lie behind a call, with what is then known of the hand.
fn senses(
    choices: &Choices,
    call: Call,
    before: Shown,
    is_rare: bool,
) -> Vec<(&'static Rule, Shown)> {
    let made = choices
        .all
        .iter()
        .enumerate()
        .filter(|(_, one)| one.call == call && one.rule.is_rare == is_rare);
    let senses = made.filter_map(|(place, choice)| {
        let mut shown = before.and(choices.needs(choice));
        // The hand also failed every earlier rule.
        let earlier =
            choices.all[..place].iter().filter(|one| one.call != call && !one.rule.is_for_search);
        for earlier in earlier.filter(|one| !is_rare && !std::ptr::eq(one.rule, choice.rule)) {
            shown = shown.and_not(choices.needs(earlier));
        }
        let is_possible = shown.is_possible();
        shown.points = choice.counts.unwrap_or(shown.points);
        is_possible.then_some((choice.rule, shown))
    });
    senses.collect()
}

/// The plainest sense of a call that is not in the system.
fn guess(facts: &Facts, call: Call) -> (&'static Rule, Needs) {
    let [nothing, natural, new_suit, cue_bid, takeout, penalty, strength] = &*UNKNOWN;
    let mut needs = Needs::default();
    if call != Call::Pass && !facts.has_spoken {
        needs.of_hand.push((Measure::Points, Range::from(6)));
    }
    if matches!(call, Call::Bid(bid) if bid.level() >= 6) && !facts.is_contested {
        needs
            .of_hand
            .push((Measure::Points, Range::from(SLAM_POINTS).less(facts.partner.points.least)));
    }
    let rule = match call {
        Call::Pass => nothing,
        Call::Double if facts.standing_suit().is_some() && facts.standing_level() <= 3 => takeout,
        Call::Double => penalty,
        Call::Redouble => strength,
        Call::Bid(bid) => match bid.strain() {
            Strain::NoTrump => natural,
            Strain::Suit(suit) if facts.theirs[suit as usize] => cue_bid,
            // With trumps agreed, nobody looks for another suit at this height.
            Strain::Suit(suit)
                if facts.agreed.is_some_and(|ours| ours != suit && ours >= Suit::Hearts)
                    && facts.unbid[suit as usize]
                    && (3..=5).contains(&bid.level()) =>
            {
                cue_bid
            }
            Strain::Suit(suit) => {
                let is_jump = bid.level() > facts.cheapest(bid.strain());
                let length = match (facts.partner.length(suit), facts.own.length(suit)) {
                    (5.., _) => 2,
                    (3.., _) => 3,
                    _ if is_jump => 5,
                    (_, 0..4) if bid.level() <= 2 || facts.has_spoken => 4,
                    _ => 5,
                };
                needs.of_hand.push((Measure::Length(suit), Range::from(length)));
                let is_new = facts.unbid[suit as usize]
                    && facts.has_partner_spoken
                    && (facts.is_ours || !facts.has_spoken);
                if is_new && !is_game(bid) && facts.own.points.most > 11 {
                    new_suit
                } else {
                    natural
                }
            }
        },
    };
    (rule, needs)
}
