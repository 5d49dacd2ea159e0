//! Email duplicate: a file's boards go from table to table, and gather results.

use std::collections::{HashMap, HashSet};

use gps_bridge::{Deal, Seat, Vulnerability};

use crate::file::Format;
use crate::problem::Problems;
use crate::{ReadError, Record, RecordFile, fold_name, pbn, text};

/// What makes two games the same board: the cards, or else the event and the number.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Dealt(Deal, Vulnerability),
    Numbered(String, Option<time::Date>, String, Option<u32>),
}

fn key(record: &Record) -> Key {
    let Record { title, date, session, number, .. } = record;
    match record.deal {
        Some(deal) => Key::Dealt(deal, record.terms().1),
        None => Key::Numbered(title.clone(), *date, session.clone(), *number),
    }
}

impl RecordFile {
    /// Each board that has a deal, once, [unplayed](Record::unplayed) and in the file's order.
    pub fn boards(&self) -> Vec<Record> {
        let mut seen = HashSet::new();
        let dealt = self.records.iter().filter(|record| record.deal.is_some());
        dealt.filter(|record| seen.insert(key(record))).map(Record::unplayed).collect()
    }

    /// The places in [`records`](Self::records) of each board's games, in the file's order.
    pub fn games_by_board(&self) -> Vec<Vec<usize>> {
        let mut places = HashMap::new();
        let mut boards: Vec<Vec<usize>> = Vec::new();
        for (game, record) in self.records.iter().enumerate() {
            let place = *places.entry(key(record)).or_insert(boards.len());
            boards.resize_with(boards.len().max(place + 1), Vec::new);
            boards[place].push(game);
        }
        boards
    }

    /// What a file should hold once these games are saved in it, given what it held `before`.
    ///
    /// The games that it lacks go at its end, in its own format and encoding, so its results,
    /// comments and even its damaged parts survive. A file that holds nothing but our own export
    /// also has its travellers brought up to date. An empty file becomes PBN, or LIN if `name` ends
    /// in `.lin`. One that holds anything but PBN or LIN is an error.
    ///
    /// ```
    /// use gps_bridge_files::RecordFile;
    ///
    /// let before = b"{Have fun!} [Board \"1\"] [Deal \"N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -\"]";
    /// let mut game = RecordFile::read("mail.pbn", before)?.boards().remove(0);
    /// game.set_moves(gps_bridge::parse_list("7S Pass Pass Pass")?, Vec::new(), Some(13))?;
    /// let after = RecordFile::from(vec![game]).saved_over("mail.pbn", before)?;
    /// assert!(after.starts_with(before));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn saved_over(&self, name: &str, before: &[u8]) -> Result<Vec<u8>, ReadError> {
        let refuse = |cause| Problems::new(name).refuse(cause);
        let text = text::decode(before);
        if text.trim().is_empty() {
            let is_lin = name.to_ascii_lowercase().ends_with(".lin");
            return Ok(if is_lin { self.to_lin() } else { self.to_pbn() }.into_bytes());
        }
        let mut earlier = Self::read(name, before)?;
        let exported = earlier.to_pbn();
        let is_own = str::from_utf8(before).is_ok_and(|before| says_the_same(before, &exported));
        let mut added = self.missing_from(&mut earlier.records, is_own);
        let refreshed = is_own.then(|| earlier.to_pbn()).filter(|now| *now != exported);
        let after = match Format::of(&text) {
            Format::Usebio(_) => {
                return Err(refuse("games cannot be added to a USEBIO file; give another name"));
            }
            _ if let Some(mut file) = refreshed => {
                if !before.contains(&b'\r') {
                    file.retain(|c| c != '\r');
                }
                text::append(file.as_bytes(), &pbn::Sequel(&added).to_string())
            }
            _ if added.is_empty() => return Ok(before.to_vec()),
            Format::Pbn => text::append(before, &pbn::Sequel(&added).to_string()),
            Format::Lin => {
                added.retain(|record| record.deal.is_some());
                text::append(before, &Self::from(added.clone()).to_lin())
            }
        };
        // A comment that was left open could swallow the new games, and a limit could be passed.
        match Self::read(name, &after)?.records.len() == earlier.records.len() + added.len() {
            true => Ok(after),
            false => Err(refuse("the end of the file is damaged; give another name")),
        }
    }

    /// The games that are not among the earlier ones, each of which stands for one game at most.
    fn missing_from(&self, earlier: &mut [Record], may_refresh: bool) -> Vec<Record> {
        let moves =
            |game: &Record| (key(game), game.calls.clone(), game.cards.clone(), game.outcome());
        let mut unmatched: HashMap<_, Vec<usize>> = HashMap::new();
        let mut has_traveller: HashMap<Key, bool> = HashMap::new();
        for (place, game) in earlier.iter().enumerate().rev() {
            unmatched.entry(moves(game)).or_default().push(place);
            *has_traveller.entry(key(game)).or_default() |= game.has_traveller();
        }
        let mut missing = Vec::new();
        for game in &self.records {
            let same = unmatched.get_mut(&moves(game)).and_then(|places| {
                let found = places.iter().rposition(|&place| same_four(&earlier[place], game))?;
                Some(places.remove(found))
            });
            match (same, has_traveller.get(&key(game))) {
                (Some(place), _) if may_refresh && has_grown(&earlier[place], game) => {
                    earlier[place] = game.clone();
                }
                (Some(_), _) => {}
                (None, Some(&listed)) if is_blank(game) && (listed || !game.has_traveller()) => {}
                // A second traveller would make it another board.
                (None, Some(true)) => {
                    missing.push(Record { traveller: Vec::new(), ..game.clone() })
                }
                (None, _) => missing.push(game.clone()),
            }
        }
        missing
    }
}

/// Whether a file has just what our export of it has, so that writing it afresh loses nothing.
///
/// It may differ in the ways that our own files do from version to version: in line ends, the line
/// that names us, Butler's name, the widths of columns, and the marks of artificial values and of
/// unfinished moves.
fn says_the_same(file: &str, exported: &str) -> bool {
    fn lines(text: &str) -> impl Iterator<Item = String> {
        let lines = text.lines().filter(|&line| line != pbn::Export::CREATOR);
        lines.filter_map(|line| match line.split(' ').next() {
            Some("[Scoring") => Some(line.replace("Butler-2", "Butler")),
            Some("[Result") => Some(line.replace('^', "")),
            Some("[ScoreTable") => Some(line.replace(|c: char| c.is_ascii_digit(), "")),
            _ if line.is_empty() || line.starts_with('[') => Some(line.to_owned()),
            _ => {
                let words =
                    line.split_whitespace().filter(|word| !matches!(*word, "-" | "+" | "*"));
                let words = Vec::from_iter(words.map(|word| word.trim_matches(['^', '"'])));
                (!words.is_empty()).then(|| words.join(" "))
            }
        })
    }
    lines(file).eq(lines(exported))
}

fn is_blank(record: &Record) -> bool {
    record.calls.is_empty() && record.bidding.is_none() && record.score.is_none()
}

/// One of them may have changed their name between two downloads.
fn same_four(one: &Record, other: &Record) -> bool {
    let name = |record: &Record, seat: Seat| record.players[seat].as_deref().map(fold_name);
    Seat::ALL.into_iter().filter(|&seat| name(one, seat) != name(other, seat)).count() <= 1
}

/// Whether the later traveller has every result of the earlier, in the same order.
fn has_grown(earlier: &Record, later: &Record) -> bool {
    let (earlier, later) = (&earlier.traveller, &later.traveller);
    earlier.len() <= later.len()
        && !earlier.is_empty()
        && earlier.iter().zip(later).all(|(old, new)| old.result == new.result)
}
