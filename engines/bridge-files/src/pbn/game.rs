//! The tags of one game.

use std::borrow::Cow;
use std::fmt::Display;

use crate::limits;
use crate::problem::Problems;
use crate::text::trim;

macro_rules! names {
    ($($name:ident)*) => {
        /// The tags that are read. Any other is passed over.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Name { $($name),* }
        pub(super) const NAMES: &[(&str, Name)] = &[$((stringify!($name), Name::$name)),*];

        impl Name {
            /// The tag of this name, in any letter case.
            pub(super) fn spelled(text: &str) -> Option<Self> {
                match text {
                    $(stringify!($name) => Some(Self::$name),)*
                    $(_ if text.eq_ignore_ascii_case(stringify!($name)) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

names! {
    Event Date EventDate Session Stage Round Scoring Board Dealer Vulnerable Deal
    North East South West Contract Declarer Result Score Auction Play ScoreTable TotalScoreTable
    Site HomeTeam VisitTeam Room Winners Section Table PairNS PairEW Competition ScoreIMP
    Ruling HomeCarryOver VisitCarryOver TeamScoring ScorePercentage ScoreMP ScoreRubber Club ClubId
    ScoreTableRow
}

pub(super) struct Word<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) line: usize,
}

pub(super) struct Tag<'a> {
    pub(super) value: Cow<'a, str>,
    pub(super) line: usize,
    /// The calls, cards or table cells under the tag.
    pub(super) words: Vec<Word<'a>>,
}

pub(super) struct Game<'a> {
    /// Boxed, as a game is handed on several times.
    pub(super) tags: Box<[Option<Tag<'a>>; NAMES.len()]>,
    /// The Note tags, of which there may be many.
    pub(super) notes: Vec<Note<'a>>,
}

impl Default for Game<'_> {
    fn default() -> Self {
        Self { tags: Box::new([const { None }; NAMES.len()]), notes: Vec::new() }
    }
}

pub(super) struct Note<'a> {
    /// Such as `1:Stayman`.
    pub(super) value: Cow<'a, str>,
    pub(super) line: usize,
    /// The auction and the play number their notes apart.
    pub(super) follows_play: bool,
}

impl<'a> Game<'a> {
    pub(super) fn tag(&self, name: Name) -> Option<&Tag<'a>> {
        self.tags[name as usize].as_ref()
    }

    /// A tag's value and line, unless it is missing or says that it is unknown.
    pub(super) fn value(&self, name: Name) -> Option<(&str, usize)> {
        let tag = self.tag(name)?;
        let value = trim(&tag.value);
        let unknown =
            value.bytes().all(|byte| byte == b'?') || value == "-" && name != Name::Vulnerable;
        (!unknown).then_some((value, tag.line))
    }

    /// A tag's value if it is known and well formed, with a warning if it is not well formed.
    pub(super) fn parse<T, E: Display>(
        &self,
        name: Name,
        read: impl FnOnce(&str) -> Result<T, E>,
        problems: &mut Problems,
    ) -> Option<T> {
        let (value, line) = self.value(name)?;
        problems.or_warn(line, read(value))
    }

    pub(super) fn first_line(&self) -> usize {
        self.tags.iter().flatten().map(|tag| tag.line).min().unwrap_or(1)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tags.iter().all(Option::is_none)
    }

    pub(super) fn shares_a_tag_with(&self, other: &Self) -> bool {
        self.tags
            .iter()
            .zip(other.tags.iter())
            .any(|(ours, theirs)| ours.is_some() && theirs.is_some())
    }

    pub(super) fn absorb(&mut self, other: Self, problems: &mut Problems) {
        let room = limits::NOTES.saturating_sub(self.notes.len());
        self.notes.extend(other.notes.into_iter().take(room));
        for ((ours, theirs), (name, _)) in self.tags.iter_mut().zip(*other.tags).zip(NAMES) {
            match (&ours, theirs) {
                (Some(_), Some(second)) => problems.warn(
                    second.line,
                    format_args!("the game has a second {name} tag; the first stands"),
                ),
                (None, theirs) => *ours = theirs,
                (Some(_), None) => {}
            }
        }
    }
}
