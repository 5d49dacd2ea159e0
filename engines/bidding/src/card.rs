//! What a partnership has agreed to play, and the convention card that says so.

use std::fmt;

use gps_bridge::{BySide, Call, Seat, Vulnerability, parse_list};

use crate::{Setting, explain};

/// An agreement that a partnership may do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Convention(usize);

/// The word for each in the rules, its names on a card, and an auction that ends with it.
const CONVENTIONS: [(&str, &[&str], &str); 16] = [
    ("stayman", &["Stayman"], "1NT P 2C"),
    ("transfers", &["transfers", "Jacoby transfers"], "1NT P 2D"),
    ("gerber", &["Gerber"], "1NT P 4C"),
    ("lebensohl", &["Lebensohl"], "1NT 2S 2NT"),
    ("jacoby", &["Jacoby 2NT"], "1S P 2NT"),
    ("splinters", &["splinters"], "1S P 4D"),
    ("fourth-suit", &["fourth suit forcing", "fourth suit", "4SF", "FSF"], "1D P 1S P 2C P 2H"),
    ("new-minor", &["new minor forcing", "new minor", "NMF"], "1D P 1S P 1NT P 2C"),
    ("key-cards", &["Roman key cards", "key cards", "RKCB", "RKC"], "1S P 3S P 4NT P 5C"),
    ("controls", &["control bids", "controls"], "1S P 3S P 4C"),
    ("negative", &["negative doubles"], "1D 1H X"),
    ("responsive", &["responsive doubles"], "1D X 2D X"),
    ("cue-raises", &["cue-bid raises", "cue raises"], "1S 2C 3C"),
    ("michaels", &["Michaels"], "1D 2D"),
    ("unusual", &["unusual 2NT", "unusual NT"], "1S 2NT"),
    ("landy", &["Landy"], "1NT 2C"),
];

/// How a robot defends, whatever its system.
pub const CARDING: &str =
    "top of a sequence and fourth highest, with standard attitude, count and discards";

const OPENINGS: [&str; 9] = ["1C", "1D", "1H", "1S", "1NT", "2C", "2S", "2NT", "3D"];
const RESPONSES: [&str; 3] = ["1S P 1NT", "1S P 2D", "1S P 3S"];

impl Convention {
    /// All that the robot knows.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CONVENTIONS.len()).map(Self)
    }

    /// As a card names it.
    pub fn name(self) -> &'static str {
        CONVENTIONS[self.0].1[0]
    }

    pub(crate) fn of_word(word: &str) -> Option<Self> {
        Self::all().find(|one| CONVENTIONS[one.0].0 == word)
    }
}

/// A bidding system. The default is Standard American with every convention.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct System {
    /// Whether a new suit at the two level forces to game, and 1NT over a major for one round.
    pub is_two_over_one: bool,
    /// A bit for each convention that is not played.
    dropped: u32,
}

impl System {
    /// The system that a convention card states, in phrases such as `2/1, no Michaels or splinters`.
    /// Whatever else the card says is for people, and is passed over.
    pub fn of_card(card: &str) -> Self {
        let mut system = Self::default();
        for phrase in card.to_lowercase().split([',', ';', '.', '\n']) {
            let words = format!(" {} ", Vec::from_iter(phrase.split_whitespace()).join(" "));
            let words = words.replace(" no trump", " nt");
            let denial =
                [" no ", " not ", " without "].iter().filter_map(|word| words.find(word)).min();
            let (affirmed, denied) = words.split_at(denial.unwrap_or(words.len()));
            system.is_two_over_one |=
                ["2/1", "two over one", "two-over-one"].iter().any(|name| affirmed.contains(name));
            for one in Convention::all() {
                if CONVENTIONS[one.0]
                    .1
                    .iter()
                    .any(|name| denied.contains(name.to_lowercase().trim_end_matches('s')))
                {
                    system = system.without(one);
                }
            }
        }
        system
    }

    /// Whether it has this convention.
    pub fn plays(self, convention: Convention) -> bool {
        self.dropped >> convention.0 & 1 == 0
    }

    /// The same, but for this convention.
    pub fn without(self, convention: Convention) -> Self {
        Self { dropped: self.dropped | 1 << convention.0, ..self }
    }

    /// The full card, as auctions and what the last call of each means. The rules supply the meanings,
    /// so the card cannot drift from them. The other side's calls are in brackets.
    pub fn card(self) -> Vec<(String, String)> {
        let conventions =
            Convention::all().filter(|&one| self.plays(one)).map(|one| CONVENTIONS[one.0].2);
        let auctions = OPENINGS.into_iter().chain(RESPONSES).chain(conventions);
        auctions.filter_map(|auction| self.line(auction)).collect()
    }

    /// The card in two sentences, for a small screen.
    pub fn summary(self) -> String {
        let names = Convention::all().filter(|&one| self.plays(one)).map(Convention::name);
        let openings = ["1S", "1NT", "2S"].into_iter().filter_map(|opening| self.line(opening));
        let openings = Vec::from_iter(openings.map(|(call, meaning)| {
            format!("{call} is {}", meaning.rsplit(": ").next().unwrap_or_default())
        }));
        format!(
            "{}. Robots play {}.",
            openings.join("; "),
            Vec::from_iter(names.chain([CARDING])).join(", ")
        )
    }

    fn line(self, auction: &str) -> Option<(String, String)> {
        let calls: Vec<Call> = parse_list(auction).ok()?;
        let setting = Setting {
            dealer: Seat::North,
            vulnerability: Vulnerability::None,
            systems: BySide([self; 2]),
        };
        let written = calls.iter().enumerate().filter(|(_, call)| **call != Call::Pass).map(
            |(place, call)| {
                if (calls.len() - place) % 2 == 1 { call.to_string() } else { format!("({call})") }
            },
        );
        Some((Vec::from_iter(written).join(" "), explain(setting, &calls).pop()?.meaning))
    }
}

/// The short card, which [`System::of_card`] reads back.
impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_two_over_one { "2/1 game forcing" } else { "Standard American" })?;
        Convention::all()
            .filter(|&one| !self.plays(one))
            .try_for_each(|one| write!(f, ", no {}", one.name()))
    }
}
