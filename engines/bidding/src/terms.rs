//! The terms in which a rule states its conditions, such as `hcp 15-17` or `not theirs x`.

use gps_bridge::{Bid, Call, Doubling, Strain, Suit};

use crate::Convention;
use crate::facts::Facts;
use crate::pattern::{SuitName, Suits};
use crate::valuation::{Measure, Need, Range};

/// What a term comes to at one turn of an auction.
enum Sense {
    /// A number that the whole table knows. Yes is 1.
    Known(i8),
    /// A measure of the hand, to which partner adds so much.
    Hand(Measure, i8),
    /// A measure of the hand, in each of these suits.
    Each(fn(Suit) -> Measure, [bool; 4]),
    /// Fewer than eight cards in each major, with those that partner has shown.
    NoMajorFit,
    /// The points that partner is to count on.
    Counts,
}

struct Case<'a> {
    facts: &'a Facts,
    call: Call,
    suit: Suit,
    other: Suit,
    convention: Option<Convention>,
}

fn yes(is_so: bool) -> Sense {
    Sense::Known(is_so.into())
}

fn own(measure: Measure) -> Sense {
    Sense::Hand(measure, 0)
}

fn game_in(suit: Suit) -> Option<Bid> {
    Bid::new(if suit >= Suit::Hearts { 4 } else { 5 }, Strain::Suit(suit))
}

/// Every term. `_` is the place of a suit, `#` that of a range, and `@` that of a convention.
type Meaning = fn(&Case) -> Sense;
const TERMS: &[(&str, Meaning)] = &[
    ("hcp #", |_| own(Measure::Hcp)),
    ("points #", |_| own(Measure::Points)),
    ("support _ #", |c| own(Measure::Support(c.suit))),
    ("_ #", |c| own(Measure::Length(c.suit))),
    ("honours _ #", |c| own(Measure::Honours(c.suit))),
    ("aces #", |_| own(Measure::Aces)),
    ("key cards _ #", |c| own(Measure::KeyCards(c.suit))),
    ("side kings _ #", |c| own(Measure::SideKings(c.suit))),
    ("no major fit", |_| Sense::NoMajorFit),
    ("nothing agreed", |c| yes(c.facts.agreed.is_none())),
    ("queen _", |c| own(Measure::Queen(c.suit))),
    ("control _", |c| own(Measure::Control(c.suit))),
    ("shortest #", |_| own(Measure::Shortest)),
    ("_ as long as _", |c| own(Measure::AsLong(c.suit, c.other))),
    ("balanced", |_| own(Measure::Balanced)),
    ("rule of fifteen", |_| own(Measure::RuleOfFifteen)),
    ("unbid majors #", |c| {
        Sense::Each(Measure::Length, [false, false, c.facts.unbid[2], c.facts.unbid[3]])
    }),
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
    ("partner #", |c| Sense::Known(c.facts.partner.points.least)),
    ("partner at most #", |c| Sense::Known(c.facts.partner.points.most)),
    ("partner _ #", |c| Sense::Known(c.facts.partner.length(c.suit))),
    ("partner balanced", |c| yes(c.facts.partner.is_balanced)),
    ("shown #", |c| Sense::Known(c.facts.own.points.least)),
    ("shown _ #", |c| Sense::Known(c.facts.own.length(c.suit))),
    ("level #", |c| Sense::Known(if let Call::Bid(bid) = c.call { bid.level() as i8 } else { 0 })),
    ("over #", |c| Sense::Known(c.facts.standing_level() as i8)),
    ("seat #", |c| Sense::Known(c.facts.calls.min(4) as i8 + 1)),
    ("they #", |c| Sense::Known(c.facts.their_points)),
    ("agreed _", |c| yes(c.facts.agreed == Some(c.suit))),
    ("trumps _", |c| yes(c.facts.trumps == Some(c.suit))),
    ("below game in _", |c| yes(matches!(c.call, Call::Bid(bid) if Some(bid) < game_in(c.suit)))),
    ("plays 2/1", |c| yes(c.facts.system.is_two_over_one)),
    ("plays @", |c| yes(c.convention.is_some_and(|one| c.facts.system.plays(one)))),
    ("in _", |c| yes(c.facts.standing_suit() == Some(c.suit))),
    ("in NT", |c| yes(c.facts.standing.is_some() && c.facts.standing_suit().is_none())),
    ("theirs _", |c| yes(c.facts.theirs[c.suit as usize])),
    ("unbid _", |c| yes(c.facts.unbid[c.suit as usize])),
    ("major _", |c| yes(c.suit >= Suit::Hearts)),
    ("_ above _", |c| yes(c.suit > c.other)),
    ("ours", |c| yes(c.facts.is_ours)),
    ("doubled", |c| yes(c.facts.doubling != Doubling::Undoubled)),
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
pub(crate) struct Needs {
    pub(crate) of_hand: Vec<Need>,
    pub(crate) counts: Option<Range>,
}

impl Needs {
    pub(crate) fn clear(&mut self) {
        self.of_hand.clear();
        self.counts = None;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    convention: Option<Convention>,
    meaning: Meaning,
    pub(crate) suits: Vec<SuitName>,
    range: Range,
}

impl Condition {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let denied = text.trim().strip_prefix("not ");
        let (mut suits, mut range, mut convention) = (Vec::new(), None, None);
        let words = denied.unwrap_or(text).split_whitespace().map(|word| {
            if let Some(name) = SuitName::parse(word) {
                suits.push(name);
                "_"
            } else if let Some(numbers) = parse_range(word) {
                range = Some(numbers);
                "#"
            } else if let Some(named) = Convention::of_word(word) {
                convention = Some(named);
                "@"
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
        Some(Self { convention, meaning, suits, range })
    }

    /// Adds what it asks of the hand, and says whether the auction allows it.
    pub(crate) fn apply(&self, facts: &Facts, call: Call, suits: Suits, needs: &mut Needs) -> bool {
        let suit = |place: usize| self.suits.get(place).and_then(|&name| suits.get(name));
        let [suit, other] = [0, 1].map(|place| suit(place).unwrap_or(Suit::Clubs));
        match (self.meaning)(&Case { facts, call, suit, other, convention: self.convention }) {
            Sense::Known(number) => return self.range.contains(number),
            Sense::Hand(measure, partners) => {
                needs.of_hand.push((measure, self.range.less(partners)))
            }
            Sense::Each(measure, which) => {
                let each = Suit::ALL.into_iter().filter(|&suit| which[suit as usize]);
                needs.of_hand.extend(each.map(|suit| (measure(suit), self.range)));
            }
            Sense::NoMajorFit => {
                let short = |suit| {
                    (
                        Measure::Length(suit),
                        Range { least: 0, most: 7 - facts.partner.length(suit) },
                    )
                };
                needs.of_hand.extend(
                    [Suit::Hearts, Suit::Spades]
                        .into_iter()
                        .filter(|&suit| facts.partner.length(suit) >= 4)
                        .map(short),
                );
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
