//! The terms in which a rule states its conditions, such as `hcp 15-17` or `not theirs x`.

use gps_bridge::{Call, Suit};

use super::facts::Facts;
use super::pattern::{SuitName, Suits};
use super::valuation::{Measure, Need, Range};

/// What a term comes to at one turn of an auction.
enum Sense {
    /// A number that the whole table knows. Yes is 1.
    Known(i8),
    /// A measure of the hand, to which partner adds so much.
    Hand(Measure, i8),
    /// A measure of the hand, in each of these suits.
    Each(fn(Suit) -> Measure, [bool; 4]),
    /// The points that partner is to count on.
    Counts,
}

struct Case<'a> {
    facts: &'a Facts,
    call: Call,
    suit: Suit,
    other: Suit,
}

fn yes(is_so: bool) -> Sense {
    Sense::Known(is_so.into())
}

fn own(measure: Measure) -> Sense {
    Sense::Hand(measure, 0)
}

/// Every term. `_` is the place of a suit, and `#` that of a range.
type Meaning = fn(&Case) -> Sense;
const TERMS: &[(&str, Meaning)] = &[
    ("hcp #", |_| own(Measure::Hcp)),
    ("points #", |_| own(Measure::Points)),
    ("support _ #", |c| own(Measure::Support(c.suit))),
    ("_ #", |c| own(Measure::Length(c.suit))),
    ("honours _ #", |c| own(Measure::Honours(c.suit))),
    ("aces #", |_| own(Measure::Aces)),
    ("kings #", |_| own(Measure::Kings)),
    ("balanced", |_| own(Measure::Balanced)),
    ("rule of twenty", |_| own(Measure::RuleOfTwenty)),
    ("longest _", |c| own(Measure::Longest(c.suit))),
    ("stopper _", |c| own(Measure::Stopper(c.suit))),
    ("stopped", |c| Sense::Each(Measure::Stopper, c.facts.unstopped())),
    ("their suits #", |c| Sense::Each(Measure::Length, c.facts.theirs)),
    ("unbid suits #", |c| Sense::Each(Measure::Length, c.facts.unbid)),
    ("counts #", |_| Sense::Counts),
    ("fit _ #", |c| match c.facts.partner.length(c.suit) {
        0 | 1 => Sense::Known(0),
        length => Sense::Hand(Measure::Length(c.suit), length),
    }),
    ("together #", |c| Sense::Hand(Measure::NoTrumpPoints, c.facts.partner.points.least)),
    ("together _ #", |c| Sense::Hand(Measure::Support(c.suit), c.facts.partner.points.least)),
    ("at best #", |c| Sense::Hand(Measure::NoTrumpPoints, c.facts.partner.points.most)),
    ("at best _ #", |c| Sense::Hand(Measure::Support(c.suit), c.facts.partner.points.most)),
    ("aces together #", |c| Sense::Hand(Measure::Aces, c.facts.partner.aces.least)),
    ("kings together #", |c| Sense::Hand(Measure::Kings, c.facts.partner.kings.least)),
    ("partner #", |c| Sense::Known(c.facts.partner.points.least)),
    ("partner _ #", |c| Sense::Known(c.facts.partner.length(c.suit))),
    ("partner balanced", |c| yes(c.facts.partner.is_balanced)),
    ("shown #", |c| Sense::Known(c.facts.own.points.least)),
    ("shown _ #", |c| Sense::Known(c.facts.own.length(c.suit))),
    ("level #", |c| Sense::Known(if let Call::Bid(bid) = c.call { bid.level() as i8 } else { 0 })),
    ("over #", |c| Sense::Known(c.facts.standing.map_or(0, |bid| bid.level() as i8))),
    ("in _", |c| yes(c.facts.standing_suit() == Some(c.suit))),
    ("in NT", |c| yes(c.facts.standing.is_some() && c.facts.standing_suit().is_none())),
    ("theirs _", |c| yes(c.facts.theirs[c.suit as usize])),
    ("unbid _", |c| yes(c.facts.unbid[c.suit as usize])),
    ("major _", |c| yes(c.suit >= Suit::Hearts)),
    ("_ above _", |c| yes(c.suit > c.other)),
    ("ours", |c| yes(c.facts.is_ours)),
    ("doubled", |c| yes(c.facts.is_doubled)),
    ("game reached", |c| yes(c.facts.is_game)),
    ("forced", |c| yes(c.facts.is_forced)),
    ("game forced", |c| yes(c.facts.is_game_forced)),
    ("contested", |c| yes(c.facts.is_contested)),
    ("last to speak", |c| yes(c.facts.is_last)),
    ("passed hand", |c| yes(c.facts.is_passed_hand)),
    ("spoken", |c| yes(c.facts.has_spoken)),
    ("partner spoken", |c| yes(c.facts.has_partner_spoken)),
    ("vulnerable", |c| yes(c.facts.is_vulnerable)),
];

/// What a rule asks of a hand at one turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Needs {
    pub(super) of_hand: Vec<Need>,
    pub(super) counts: Option<Range>,
}

#[derive(Clone, Debug)]
pub(super) struct Condition {
    meaning: Meaning,
    pub(super) suits: Vec<SuitName>,
    range: Range,
}

impl Condition {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let denied = text.trim().strip_prefix("not ");
        let (mut suits, mut range) = (Vec::new(), None);
        let words = denied.unwrap_or(text).split_whitespace().map(|word| {
            if let Some(name) = SuitName::parse(word) {
                suits.push(name);
                "_"
            } else if let Some(numbers) = parse_range(word) {
                range = Some(numbers);
                "#"
            } else {
                word
            }
        });
        let form = words.collect::<Vec<_>>().join(" ");
        let &(_, meaning) = TERMS.iter().find(|(known, _)| *known == form)?;
        let range = match range {
            Some(_) if denied.is_some() => return None,
            Some(range) => range,
            None => Range::exactly(denied.is_none().into()),
        };
        Some(Self { meaning, suits, range })
    }

    /// Adds what it asks of the hand, and says whether the auction allows it.
    pub(super) fn apply(&self, facts: &Facts, call: Call, suits: Suits, needs: &mut Needs) -> bool {
        let suit = |place: usize| self.suits.get(place).and_then(|&name| suits.get(name));
        let [suit, other] = [0, 1].map(|place| suit(place).unwrap_or(Suit::Clubs));
        match (self.meaning)(&Case { facts, call, suit, other }) {
            Sense::Known(number) => return self.range.contains(number),
            Sense::Hand(measure, partners) => {
                needs.of_hand.push((measure, self.range.less(partners)))
            }
            Sense::Each(measure, which) => {
                let each = Suit::ALL.into_iter().filter(|&suit| which[suit as usize]);
                needs.of_hand.extend(each.map(|suit| (measure(suit), self.range)));
            }
            Sense::Counts => needs.counts = Some(self.range),
        }
        true
    }
}

/// `5`, `5+` or `5-7`.
fn parse_range(word: &str) -> Option<Range> {
    if let Some(least) = word.strip_suffix('+') {
        return Some(Range::from(least.parse().ok()?));
    }
    let (least, most) = word.split_once('-').unwrap_or((word, word));
    Some(Range { least: least.parse().ok()?, most: most.parse().ok()? })
}
