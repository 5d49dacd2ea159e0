//! Grouping tags into games, and filling in the values that games inherit.

use std::borrow::Cow;

use super::game::{Game, NAMES, Name, Note, Tag, Word};
use super::scanner::{Item, Scanner};
use super::table::{self, Table};
use crate::problem::{Problems, quoted};
use crate::{ReadError, limits};

/// A longer list of words is not kept for the next game.
const MOST_SPARE_WORDS: usize = 1 << 16;

/// The standard lets no game inherit these. Where a file does so, it holds only until the next value.
const NEVER_INHERITED: [Name; 7] = [
    Name::Dealer,
    Name::Vulnerable,
    Name::Deal,
    Name::Declarer,
    Name::Contract,
    Name::Auction,
    Name::Play,
];

/// Tags that stand together: a run ends at a tag that it already has, or that follows a blank line.
#[derive(Default)]
struct Run<'a> {
    game: Game<'a>,
    after_blank: bool,
}

/// Where the words under a tag go.
#[derive(Clone, Copy)]
enum Words {
    /// No more than so many.
    Under(Name, usize),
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
    /// Whether a table of results that is not read has had its warning.
    has_unread_table: bool,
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
        let (run, game) = Default::default();
        Self {
            scanner: Scanner::new(text),
            words: Words::Unwanted,
            blank: false,
            in_play: false,
            has_unread_table: false,
            run,
            game,
            inherited: [const { (Cow::Borrowed(""), false) }; NAMES.len()],
            spare_game: None,
            spare_words: [const { Vec::new() }; NAMES.len()],
        }
    }

    /// Takes back a game that has been read, so that a later one need not allocate and grow.
    pub(super) fn recycle(&mut self, mut game: Game<'a>) {
        for (tag, spare) in game.tags.iter_mut().zip(&mut self.spare_words) {
            if let Some(Tag { mut words, .. }) = tag.take()
                && (1..=MOST_SPARE_WORDS).contains(&words.capacity())
            {
                words.clear();
                *spare = words;
            }
        }
        game.notes.clear();
        self.spare_game = Some(game);
    }

    pub(super) fn next(&mut self, problems: &mut Problems) -> Result<Option<Game<'a>>, ReadError> {
        while let Some(run) = self.next_run(problems)? {
            let repeats = |name| run.game.tag(name).is_some() && self.game.tag(name).is_some();
            let opens_a_game = [Name::Event, Name::Board, Name::Deal].into_iter().any(repeats);
            if opens_a_game || run.after_blank && self.game.shares_a_tag_with(&run.game) {
                let game = std::mem::replace(&mut self.game, run.game);
                return Ok(Some(self.inherit(game)));
            }
            self.game.absorb(run.game, problems);
        }
        let last = std::mem::take(&mut self.game);
        Ok((!last.is_empty()).then(|| self.inherit(last)))
    }

    fn next_run(&mut self, problems: &mut Problems) -> Result<Option<Run<'a>>, ReadError> {
        while let Some(item) = self.scanner.next(problems) {
            match item {
                Item::BlankLine => self.blank = true,
                Item::BrokenTag => self.words = Words::Unwanted,
                Item::Word(text) => self.add_word(text, problems)?,
                Item::Tag(name, value) => {
                    if let Some(finished) = self.add_tag(&name, value, problems) {
                        return Ok(Some(finished));
                    }
                }
            }
        }
        Ok(Some(std::mem::take(&mut self.run)).filter(|run| !run.game.is_empty()))
    }

    fn add_word(&mut self, text: Cow<'a, str>, problems: &mut Problems) -> Result<(), ReadError> {
        let line = self.scanner.line;
        match self.words {
            Words::Under(name, most) => {
                let Some(tag) = &mut self.run.game.tags[name as usize] else { return Ok(()) };
                if tag.words.len() < most {
                    tag.words.push(Word { text, line });
                    self.scanner.plain_words(most - tag.words.len(), |text, line| {
                        tag.words.push(Word { text: text.into(), line });
                    });
                } else if matches!(name, Name::Auction | Name::Play) {
                    let cause = format!("the {name:?} tag has more than {most} words under it");
                    problems.warn(line, format_args!("{cause}; the rest are left out"));
                    self.words = Words::Unwanted;
                } else {
                    let rows = Table::new(tag).most_rows();
                    match name {
                        Name::ScoreTable => problems.limit(rows, limits::LINES, "results")?,
                        _ => problems.limit(rows, limits::ENTRIES, "pairs or players")?,
                    }
                    problems.limit(most + 1, most, "cells in one table")?;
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
            Words::Unwanted => self.scanner.plain_words(usize::MAX, |_, _| {}),
        }
        Ok(())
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
            let notes = &mut self.run.game.notes;
            if notes.len() == limits::NOTES {
                let cause = format!("the game has more than {} notes", limits::NOTES);
                problems.warn(line, format_args!("{cause}; the rest are left out"));
            }
            if notes.len() <= limits::NOTES {
                notes.push(Note { value, line, follows_play: self.in_play });
            }
            return None;
        }
        let Some(name) = Name::spelled(written) else {
            if !self.has_unread_table && table::holds_results(written, &value) {
                self.has_unread_table = true;
                let cause = "holds results that are not read; it is left out wherever it stands";
                problems.warn(line, format_args!("the table {} {cause}", quoted(written)));
            }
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
            Name::Auction | Name::Play => Words::Under(name, limits::MOVE_WORDS),
            Name::ScoreTable | Name::TotalScoreTable => Words::Under(name, limits::CELLS),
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
        for ((tag, (last, holds)), (_, name)) in
            game.tags.iter_mut().zip(&mut self.inherited).zip(NAMES)
        {
            match tag {
                None if *holds => *tag = Some(Tag { value: last.clone(), line, words: Vec::new() }),
                None => {}
                Some(tag) if tag.value == "#" => tag.value = last.clone(),
                Some(tag) => {
                    // A later value takes the place of one that holds, and holds in its turn.
                    *holds &= !NEVER_INHERITED.contains(name);
                    if let Some(value) = tag.value.strip_prefix("##") {
                        (tag.value, *holds) = (Cow::Owned(value.to_owned()), true);
                    }
                    *last = tag.value.clone();
                }
            }
        }
        game
    }
}
