//! Telling people apart.

mod index;
mod names;
mod placeholders;

use std::collections::HashMap;

pub(crate) use self::index::Index;
use self::names::{Agreement, Name};
pub(crate) use self::placeholders::{is_no_number, is_nobody, is_our_robot};
use crate::fold_name;

/// Someone whom a file names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Person {
    /// The name as first written.
    pub name: String,
    /// Their number in a club or federation, without leading zeros.
    pub member_number: Option<String>,
    /// The club whose own number that is, by its number or else its name. It is `None` for a number
    /// that is given as the federation's, or with no word of its issuer.
    pub issuer: Option<String>,
    /// How many other people of the event have the same [identity](Person::identity) and are listed earlier.
    pub namesakes: u32,
}

/// How likely it is that two files mean one person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Likeness {
    /// Nothing links them.
    Different,
    /// They are kept apart, but someone should look.
    Unlikely,
    /// They are taken as one, but someone should look.
    Likely,
    /// Nothing speaks against it.
    Same,
}

impl Person {
    /// Someone of whom only the name is known.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The member number with any issuer, or else the name. Two people may share it:
    /// [`Person::likeness`] tells them apart.
    pub fn identity(&self) -> String {
        match (&self.member_number, &self.issuer) {
            (Some(number), None) => format!("member:{}", fold_name(number)),
            (Some(number), Some(club)) => format!("club:{}:{}", fold_name(club), fold_name(number)),
            (None, _) => format!("name:{}", fold_name(&self.name)),
        }
    }

    /// Whether the name is one that a club gives to any stranger, such as "Visitor" or "Guest 2".
    pub fn is_visitor(&self) -> bool {
        placeholders::is_visitor(&self.name)
    }

    /// Whether someone in another file is this person. It is the same either way round.
    ///
    /// It takes no account of [`namesakes`](Person::namesakes). Two people of one event are never
    /// one, so at most one of them may be taken for a person in another.
    ///
    /// ```
    /// use gps_bridge_files::{Likeness, Person};
    ///
    /// let member = |name: &str| {
    ///     let mut person = Person::named(name);
    ///     person.member_number = Some("101".into());
    ///     person
    /// };
    /// assert_eq!(member("Ann Lee").likeness(&member("LEE, Dr Ann")), Likeness::Same);
    /// assert_eq!(member("Ann Lee").likeness(&member("Anne Lee")), Likeness::Likely);
    /// assert_eq!(member("Ann Lee").likeness(&member("Bob Lee")), Likeness::Unlikely);
    /// ```
    pub fn likeness(&self, other: &Self) -> Likeness {
        if self.is_visitor() || other.is_visitor() {
            return Likeness::Different;
        }
        let folded = |text: &Option<String>| text.as_deref().map(fold_name);
        let (number, other_number) = (folded(&self.member_number), folded(&other.member_number));
        let one_issuer = folded(&self.issuer) == folded(&other.issuer);
        let one_name = fold_name(&self.name) == fold_name(&other.name);
        let names = || (Name::new(&self.name), Name::new(&other.name));
        if number.is_some() && number == other_number {
            let (name, other_name) = names();
            let agreement = if one_name { Agreement::Full } else { name.agreement(&other_name) };
            return match (agreement, one_issuer) {
                (Agreement::Full, _) => Likeness::Same,
                (Agreement::Near, _) => Likeness::Likely,
                // Two clubs may each have a John with the same number, given as the federation's.
                (Agreement::Partial, _) | (Agreement::None, true) => Likeness::Unlikely,
                (Agreement::None, false) => Likeness::Different,
            };
        }
        if !one_name {
            let (name, other_name) = names();
            let one_spelling = !name.key().is_empty() && name.key() == other_name.key();
            return if one_spelling { Likeness::Unlikely } else { Likeness::Different };
        }
        // Many files leave out a club's own numbers, so the lack of one is no evidence.
        match (number.map(|_| &self.issuer), other_number.map(|_| &other.issuer)) {
            (None | Some(Some(_)), None) | (None, Some(Some(_))) => Likeness::Same,
            (Some(_), Some(_)) if !one_issuer => Likeness::Likely,
            _ => Likeness::Unlikely,
        }
    }

    /// Whether the two names could be spellings of one, whatever the numbers.
    pub(crate) fn has_name_like(&self, other: &Self) -> bool {
        fold_name(&self.name) == fold_name(&other.name)
            || Name::new(&self.name).agreement(&Name::new(&other.name)) >= Agreement::Near
    }
}

/// Fills in [`Person::namesakes`].
pub(crate) fn count_namesakes(people: &mut [Person]) {
    let mut counts: HashMap<String, u32> = HashMap::with_capacity(people.len());
    for person in people {
        let count = counts.entry(person.identity()).or_default();
        person.namesakes = *count;
        *count += 1;
    }
}
