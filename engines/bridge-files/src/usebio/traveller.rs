//! The lines of a board's traveller.

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySeat, BySide, Method, Seat, Side};

use super::outline::{Outline, Scope};
use super::teams;
use super::tree::Element;
use crate::ids::plain;
use crate::problem::Problems;
use crate::roster::Entry;
use crate::row::{Cells, Extra, Row};
use crate::score::{self, Scale};
use crate::text::short_text;
use crate::who::Who;
use crate::{Kind, Record};

/// From North on.
pub(super) const PLAYER_NUMBERS: [&str; 4] =
    ["N_PLAYER_NUMBER", "E_PLAYER_NUMBER", "S_PLAYER_NUMBER", "W_PLAYER_NUMBER"];
const MATCHPOINTS: [&str; 2] = ["NS_MATCH_POINTS", "EW_MATCH_POINTS"];
const CROSS_IMPS: [&str; 2] = ["NS_CROSS_IMP_POINTS", "EW_CROSS_IMP_POINTS"];
const BUTLER_IMPS: [&str; 2] = ["NS_BUTLER_POINTS", "EW_BUTLER_POINTS"];

/// What all the file's travellers are read by.
pub(super) struct Travellers<'a> {
    kind: Kind,
    /// An individual's lines name only North and East.
    has_no_partners: bool,
    /// The listed ids as they are written.
    written: HashSet<&'a str>,
    /// The same by their [`plain`] form.
    plain: HashMap<String, &'a str>,
}

/// The lines of one BOARD.
pub(super) struct Traveller<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) section: Option<&'a str>,
    pub(super) scale: Scale,
}

impl<'a> Travellers<'a> {
    pub(super) fn new(entries: &'a [Entry], kind: Kind, outline: &Outline) -> Self {
        let ids = || entries.iter().map(|entry| entry.id.as_str());
        let has_no_partners = outline.lines().all(|(_, line)| has_stand_in_partners(line));
        Self {
            kind,
            has_no_partners,
            written: ids().collect(),
            plain: ids().map(|id| (plain(id), id)).collect(),
        }
    }

    /// The list of pairs and the travellers need not agree on whether `1NS` has its letters.
    fn as_listed<'b>(&'b self, id: &'b str, side: Side) -> &'b str {
        if self.written.is_empty() || self.written.contains(id) {
            return id;
        }
        let (own, side) = (plain(id), side.to_string());
        if self.plain.contains_key(&own) {
            return id;
        }
        let listed = self.plain.get(&format!("{own}{side}"));
        listed.or_else(|| self.plain.get(own.trim_end_matches(&side))).copied().unwrap_or(id)
    }

    /// Adds a row to a traveller, or its players to the row before if that is of the same table.
    pub(super) fn add(&self, row: Row, traveller: &mut Vec<Row>) {
        let before =
            traveller.last_mut().filter(|last| self.has_no_partners && last.result == row.result);
        let before = before.and_then(|last| last.extra.as_mut());
        match (before.filter(|extra| extra.player_ids[Seat::South].is_none()), &row.extra) {
            (Some(first), Some(second)) => {
                first.player_ids.0[2..].clone_from_slice(&second.player_ids.0[..2]);
            }
            _ => traveller.push(row),
        }
    }

    pub(super) fn row(
        &self,
        line: &Element,
        traveller: &Traveller,
        board: &Record,
        problems: &mut Problems,
    ) -> Option<Row> {
        let both = |[ns, ew]: [&'static str; 2]| BySide([line.get(ns), line.get(ew)]);
        let mut cells = Cells {
            contract: line.get("CONTRACT"),
            declarer: line.get("PLAYED_BY"),
            tricks: line.get("TRICKS"),
            lead: line.get("LEAD"),
            scores: BySide([line.get("NS_SCORE").or(line.get("SCORE")), line.get("EW_SCORE")]),
            tables: line.get("MULTIPLICITY"),
            ruling: line.get("RULING"),
            scale: traveller.scale,
            ..Cells::default()
        };
        match board.scoring {
            // A pair in a team is not compared with its team-mates, so its points are not ours.
            _ if self.kind == Kind::Teams => {}
            Some(Method::Matchpoints) | None => cells.matchpoints = both(MATCHPOINTS),
            Some(Method::CrossImps) => cells.imps = both(CROSS_IMPS),
            Some(_) => cells.imps = both(BUTLER_IMPS),
        }
        let mut extra = Extra {
            origin: teams::origin(traveller.section, traveller.scope.in_match, line),
            ..Extra::default()
        };
        let mut ids = [None; 2];
        if self.kind == Kind::Individual {
            let id = |name| line.get(name).map(|id| short_text(id, line.line, problems));
            extra.player_ids = BySeat(PLAYER_NUMBERS.map(id));
            if self.has_no_partners {
                extra.player_ids.0[2..].fill(None);
            }
        } else {
            let id = |side| Some(self.as_listed(pair_number(line, traveller.scope, side)?, side));
            ids = Side::ALL.map(id);
        }
        let who = Who::new(traveller.section, BySide(ids), BySide::default());
        cells.row(line.line, who, extra, board.terms().1, problems)
    }
}

/// Some individuals have two lines for each table, so that every player is North or East on one.
/// The partner's number is then the player's own, with a 1 or a 2 after it.
fn has_stand_in_partners(line: &Element) -> bool {
    let [north, east, south, west] = PLAYER_NUMBERS.map(|name| line.get(name));
    let stands_in = |own: Option<&str>, partner: Option<&str>, digit| {
        own.is_some() && own == partner.and_then(|partner| partner.strip_suffix(digit))
    };
    stands_in(north, south, '1') && stands_in(east, west, '2')
}

/// In Swiss pairs the match has the numbers.
pub(super) fn pair_number<'a>(line: &'a Element, scope: Scope<'a>, side: Side) -> Option<&'a str> {
    let name = ["NS_PAIR_NUMBER", "EW_PAIR_NUMBER"][side as usize];
    line.get(name).or_else(|| scope.of_match(name))
}

/// What a board's points are out of. Only a line that has points and no score needs it.
pub(super) fn scale(board: &Element) -> Scale {
    let is_scored = |line: &&Element| line.get("SCORE").is_some();
    let lines = || board.all("TRAVELLER_LINE");
    if lines().all(|line| is_scored(&line)) {
        return Scale::default();
    }
    let scored = || lines().filter(is_scored);
    let shared = |line: &Element| {
        let [ns, ew] = MATCHPOINTS.map(|name| score::figure(line.get(name)?));
        Some(ns? + ew?)
    };
    let comparisons = (lines().count() - 1) as f64;
    let comparisons = Some(comparisons).filter(|_| has_summed_imps(scored()));
    Scale { top: scored().find_map(shared), comparisons }
}

/// Whether cross-IMPs are sums over the other tables. No mean is more than 24.
pub(super) fn has_summed_imps<'a>(lines: impl Iterator<Item = &'a Element>) -> bool {
    let mut imps = lines.filter_map(|line| score::figure(line.get(CROSS_IMPS[0])?));
    imps.any(|imps| imps.abs() > 24.0)
}
