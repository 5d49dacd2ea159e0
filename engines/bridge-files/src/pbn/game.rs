//! Grouping tags into games, and filling in the values that games inherit.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use super::scanner::{Item, Scanner};
use crate::limits;
use crate::problem::{Problems, quoted};
use crate::text::trim;

macro_rules! names {
    ($($name:ident)*) => {
        /// The tags that are read. Any other is passed over.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Name { $($name),* }
        const NAMES: &[(&str, Name)] = &[$((stringify!($name), Name::$name)),*];

        impl Name {
            /// The tag of this name, in any letter case.
            fn spelled(text: &str) -> Option<Self> {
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
    Site HomeTeam VisitTeam Room Winners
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

#[derive(Default)]
pub(super) struct Game<'a> {
    /// Boxed, as a game is handed on several times.
    tags: Box<[Option<Tag<'a>>; NAMES.len()]>,
    /// The Note tags, of which there may be many.
    pub(super) notes: Vec<Note<'a>>,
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
    pub(super) fn parse<T: FromStr<Err: Display>>(
        &self,
        name: Name,
        problems: &mut Problems,
    ) -> Option<T> {
        let (value, line) = self.value(name)?;
        // A caret marks an irregularity, such as the wrong partner declaring.
        problems.or_warn(line, value.trim_start_matches('^').parse())
    }

    pub(super) fn first_line(&self) -> usize {
        self.tags.iter().flatten().map(|tag| tag.line).min().unwrap_or(1)
    }

    fn is_empty(&self) -> bool {
        self.tags.iter().all(Option::is_none)
    }

    fn shares_a_tag_with(&self, other: &Self) -> bool {
        self.tags
            .iter()
            .zip(other.tags.iter())
            .any(|(ours, theirs)| ours.is_some() && theirs.is_some())
    }

    fn absorb(&mut self, other: Self, problems: &mut Problems) {
        self.notes.extend(other.notes);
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

/// Tags that stand together: a run ends at a tag that it already has, or that follows a blank line.
#[derive(Default)]
struct Run<'a> {
    game: Game<'a>,
    after_blank: bool,
}

/// Where the words under a tag go.
#[derive(Clone, Copy)]
enum Words {
    Under(Name),
    Unwanted,
    Stray,
}

/// The games of a file.
///
/// Mail and editors add and lose blank lines, so a blank line alone ends no game: the next run of
/// tags starts a new one only when it repeats a tag.
pub(super) struct Games<'a> {
    scanner: Scanner<'a>,
    words: Words,
    blank: bool,
    in_play: bool,
    run: Run<'a>,
    game: Game<'a>,
    /// Each tag's last value, for `#`, and whether `##` made it hold for later games.
    inherited: [(Cow<'a, str>, bool); NAMES.len()],
    /// The emptied memory of a game that has been read.
    spare_game: Option<Game<'a>>,
    spare_words: [Vec<Word<'a>>; NAMES.len()],
}

impl<'a> Games<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let (run, game, inherited, spare_words) = Default::default();
        Self {
            scanner: Scanner::new(text),
            words: Words::Unwanted,
            blank: false,
            in_play: false,
            run,
            game,
            inherited,
            spare_game: None,
            spare_words,
        }
    }

    /// Takes back a game that has been read, so that a later one need not allocate and grow.
    pub(super) fn recycle(&mut self, mut game: Game<'a>) {
        for (tag, spare) in game.tags.iter_mut().zip(&mut self.spare_words) {
            if let Some(Tag { mut words, .. }) = tag.take()
                && words.capacity() > 0
            {
                words.clear();
                *spare = words;
            }
        }
        game.notes.clear();
        self.spare_game = Some(game);
    }

    pub(super) fn next(&mut self, problems: &mut Problems) -> Option<Game<'a>> {
        while let Some(run) = self.next_run(problems) {
            let opens_a_game = [Name::Event, Name::Board, Name::Deal]
                .iter()
                .any(|&name| run.game.tag(name).is_some());
            if self.game.shares_a_tag_with(&run.game) && (run.after_blank || opens_a_game) {
                let game = std::mem::replace(&mut self.game, run.game);
                return Some(self.inherit(game));
            }
            self.game.absorb(run.game, problems);
        }
        let last = std::mem::take(&mut self.game);
        (!last.is_empty()).then(|| self.inherit(last))
    }

    fn next_run(&mut self, problems: &mut Problems) -> Option<Run<'a>> {
        while let Some(item) = self.scanner.next(problems) {
            match item {
                Item::BlankLine => self.blank = true,
                Item::BrokenTag => self.words = Words::Unwanted,
                Item::Word(text) => self.add_word(text, problems),
                Item::Tag(name, value) => {
                    if let Some(finished) = self.add_tag(name, value, problems) {
                        return Some(finished);
                    }
                }
            }
        }
        Some(std::mem::take(&mut self.run)).filter(|run| !run.game.is_empty())
    }

    fn add_word(&mut self, text: Cow<'a, str>, problems: &mut Problems) {
        let line = self.scanner.line;
        match self.words {
            Words::Under(name) => {
                if let Some(tag) = &mut self.run.game.tags[name as usize] {
                    tag.words.push(Word { text, line });
                    self.scanner
                        .plain_words(|text, line| tag.words.push(Word { text: text.into(), line }));
                }
            }
            Words::Stray => {
                problems.warn(
                    line,
                    format_args!(
                        "the text from {} on belongs to no tag; it is left out",
                        quoted(&text)
                    ),
                );
                self.words = Words::Unwanted;
            }
            Words::Unwanted => {}
        }
    }

    /// Adds a tag, and returns the run that it ends.
    fn add_tag(
        &mut self,
        written: &str,
        mut value: Cow<'a, str>,
        problems: &mut Problems,
    ) -> Option<Run<'a>> {
        let line = self.scanner.line;
        if written.eq_ignore_ascii_case("Note") {
            // Some programs put a note in the middle of the calls, which then go on under it.
            self.run.game.notes.push(Note { value, line, follows_play: self.in_play });
            return None;
        }
        let Some(name) = Name::spelled(written) else {
            self.words = Words::Unwanted;
            return None;
        };
        if value.len() > limits::TAG_BYTES {
            problems.warn(
                line,
                format_args!(
                    "the {name:?} tag is longer than {} bytes; it is left out",
                    limits::TAG_BYTES
                ),
            );
            value = Cow::Borrowed("");
        }
        self.in_play = name == Name::Play;
        self.words = match name {
            Name::Auction | Name::Play | Name::ScoreTable | Name::TotalScoreTable => {
                Words::Under(name)
            }
            _ => Words::Stray,
        };
        let after_blank = std::mem::take(&mut self.blank);
        let finished = (after_blank || self.run.game.tag(name).is_some()).then(|| {
            let game = self.spare_game.take().unwrap_or_default();
            std::mem::replace(&mut self.run, Run { game, after_blank })
        });
        let words = std::mem::take(&mut self.spare_words[name as usize]);
        self.run.game.tags[name as usize] = Some(Tag { value, line, words });
        finished
    }

    fn inherit(&mut self, mut game: Game<'a>) -> Game<'a> {
        let line = game.first_line();
        for (tag, (last, holds)) in game.tags.iter_mut().zip(&mut self.inherited) {
            match tag {
                None if *holds => *tag = Some(Tag { value: last.clone(), line, words: Vec::new() }),
                None => {}
                Some(tag) if tag.value == "#" => tag.value = last.clone(),
                Some(tag) => {
                    *holds = tag.value.starts_with("##");
                    if *holds {
                        tag.value = Cow::Owned(tag.value[2..].to_owned());
                    }
                    *last = tag.value.clone();
                }
            }
        }
        game
    }
}
