//! The auctions to which a part of the system applies, such as `1M (X)?` or `... <stayman>`.

use gps_bridge::{Call, Strain, Suit};

const VARIABLES: [&str; 7] = ["M", "oM", "m", "om", "x", "y", "z"];

/// A suit by its letter, or a variable that stands for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SuitName {
    Fixed(Suit),
    Variable(usize),
}

impl SuitName {
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let fixed = Suit::ALL.into_iter().find(|suit| suit.to_string() == word);
        let variable = VARIABLES.iter().position(|&name| name == word);
        fixed.map(Self::Fixed).or(variable.map(Self::Variable))
    }
}

/// The suit for which each variable stands. No two stand for the same one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suits([Option<Suit>; VARIABLES.len()]);

impl Suits {
    pub(crate) fn get(self, name: SuitName) -> Option<Suit> {
        match name {
            SuitName::Fixed(suit) => Some(suit),
            SuitName::Variable(variable) => self.0[variable],
        }
    }

    /// The same, with this name standing for this suit, if it can.
    pub(crate) fn with(mut self, name: SuitName, suit: Suit) -> Option<Self> {
        let (SuitName::Variable(variable), None) = (name, self.get(name)) else {
            return (self.get(name) == Some(suit)).then_some(self);
        };
        let fits = match VARIABLES[variable] {
            "M" | "oM" => suit >= Suit::Hearts,
            "m" | "om" => suit < Suit::Hearts,
            _ => true,
        };
        let is_free = !self.0.contains(&Some(suit));
        self.0[variable] = Some(suit);
        (fits && is_free).then_some(self)
    }
}

/// `NT`, or a suit.
pub(crate) fn parse_strain(word: &str) -> Option<Option<SuitName>> {
    if word == "NT" { Some(None) } else { SuitName::parse(word).map(Some) }
}

/// A call as a pattern meets it.
pub(crate) struct Heard<'a> {
    pub(crate) call: Call,
    pub(crate) is_ours: bool,
    pub(crate) labels: &'a [&'static str],
}

#[derive(Debug)]
enum Form {
    AnyCall,
    Exactly(Call),
    Bid { level: Option<u8>, suit: Option<SuitName> },
}

#[derive(Debug)]
struct Step {
    form: Form,
    is_ours: bool,
    is_optional: bool,
    label: Option<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Pattern {
    /// Whether any calls may come before the first step.
    is_open: bool,
    steps: Vec<Step>,
}

impl Pattern {
    pub(crate) fn parse(text: &'static str) -> Option<Self> {
        let rest = text.trim().strip_prefix("...");
        let steps = rest.unwrap_or(text).split_whitespace().map(Step::parse);
        Some(Self { is_open: rest.is_some(), steps: steps.collect::<Option<_>>()? })
    }

    /// Matches the calls from the opening bid on, without the opponents' passes.
    pub(crate) fn matches(&self, calls: &[Heard]) -> Option<Suits> {
        self.matches_back(&self.steps, calls, Suits::default())
    }

    #[cfg(test)]
    pub(crate) fn labels(&self) -> impl Iterator<Item = &'static str> {
        self.steps.iter().filter_map(|step| step.label)
    }

    fn matches_back(&self, steps: &[Step], calls: &[Heard], suits: Suits) -> Option<Suits> {
        let Some((step, steps)) = steps.split_last() else {
            return (self.is_open || calls.is_empty()).then_some(suits);
        };
        let taken = calls
            .split_last()
            .and_then(|(last, calls)| self.matches_back(steps, calls, step.matches(last, suits)?));
        taken.or_else(|| step.is_optional.then(|| self.matches_back(steps, calls, suits))?)
    }
}

impl Step {
    fn parse(word: &'static str) -> Option<Self> {
        let required = word.trim_end_matches('?');
        let theirs = required.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
        let inside = theirs.unwrap_or(required);
        let (form, label) = match inside.split_once('<') {
            Some((form, label)) => (form, Some(label.strip_suffix('>')?)),
            None => (inside, None),
        };
        let form = match form {
            "" | "*" => Form::AnyCall,
            "Pass" | "X" | "XX" => Form::Exactly(form.parse().ok()?),
            _ => {
                let (level, strain) = form.split_at_checked(1)?;
                let level = if level == "_" { None } else { Some(level.parse().ok()?) };
                Form::Bid { level, suit: parse_strain(strain)? }
            }
        };
        Some(Self { form, is_ours: theirs.is_none(), is_optional: required != word, label })
    }

    fn matches(&self, heard: &Heard, suits: Suits) -> Option<Suits> {
        let lacks_label = self.label.is_some_and(|label| !heard.labels.contains(&label));
        if heard.is_ours != self.is_ours || lacks_label {
            return None;
        }
        match (&self.form, heard.call) {
            (Form::AnyCall, _) => Some(suits),
            (&Form::Exactly(call), made) => (call == made).then_some(suits),
            (&Form::Bid { level, suit }, Call::Bid(bid))
                if level.is_none_or(|l| l == bid.level()) =>
            {
                match (suit, bid.strain()) {
                    (None, Strain::NoTrump) => Some(suits),
                    (Some(name), Strain::Suit(suit)) => suits.with(name, suit),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
