//! What files write where a score is expected.

use gps_bridge::{Award, BySide, Figure, Points, Seat, Side, SideScore};

use super::spelling::side;
use crate::problem::quoted;

/// Thirteen down, redoubled and vulnerable.
const LARGEST_SCORE: i32 = 7600;
/// No entry has more bytes, even with ten weighted scores.
const LONGEST: usize = 300;

/// What stands in one side's column. Scores are from that side's point of view.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Entry {
    Number(i32),
    /// A director's score for this side, which need not fit the contract.
    Given(Box<SideScore>),
    /// A director's scores for both sides, as in `A6040`.
    Both(Box<BySide<SideScore>>),
    NotPlayed,
}

pub(crate) type Entries = BySide<Option<Entry>>;

#[inline]
pub(crate) fn entry(text: &str) -> Result<Entry, String> {
    // Nearly every score is written as a whole number, which needs none of the work below.
    match text.parse() {
        Ok(number) if (-LARGEST_SCORE..=LARGEST_SCORE).contains(&number) => {
            Ok(Entry::Number(number))
        }
        _ => loose_entry(text),
    }
}

fn loose_entry(text: &str) -> Result<Entry, String> {
    // PBN puts a caret before what is artificial.
    let (is_given, bare) = text.strip_prefix('^').map_or((false, text), |bare| (true, bare));
    let Some(number) = number(bare) else {
        return word_entry(bare).ok_or_else(|| format!("{} is not a score", quoted(text)));
    };
    let impossible = || format!("{} is not a possible score", quoted(text));
    let given = match table_score(number) {
        Some(score) if !is_given => return Ok(Entry::Number(score)),
        Some(score) if !is_percentage(score) => Some(SideScore::Table(score)),
        _ => percent(number).filter(|_| is_given),
    };
    given.map(|given| Entry::Given(Box::new(given))).ok_or_else(impossible)
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace(['−', '–'], "-").parse().ok()
}

fn table_score(number: f64) -> Option<i32> {
    (number.fract() == 0.0 && number.abs() <= f64::from(LARGEST_SCORE)).then_some(number as i32)
}

/// Whether a number could be a percentage, but is the score of no contract.
pub(super) fn is_percentage(number: i32) -> bool {
    (1..100).contains(&number) && ![50, 70, 80, 90].contains(&number)
}

/// A percentage as a side's score. 60, 50 and 40 are average-plus, average and average-minus.
pub(super) fn percent(percent: f64) -> Option<SideScore> {
    Some(match percent {
        60.0 => SideScore::Award(Award::AveragePlus),
        50.0 => SideScore::Award(Award::Average),
        40.0 => SideScore::Award(Award::AverageMinus),
        0.0..=100.0 => SideScore::Figure(Figure::Percent(Points::from_f64(percent))),
        _ => return None,
    })
}

/// IMPs as a side's score. 3, 0 and −3 are average-plus, average and average-minus.
pub(super) fn imps(imps: f64) -> Option<SideScore> {
    Some(match imps {
        3.0 => SideScore::Award(Award::AveragePlus),
        0.0 => SideScore::Award(Award::Average),
        -3.0 => SideScore::Award(Award::AverageMinus),
        -24.0..=24.0 => SideScore::Figure(Figure::Imps(Points::from_f64(imps))),
        _ => return None,
    })
}

/// An entry that is no number. Some programs put these in the contract's column.
pub(crate) fn word_entry(text: &str) -> Option<Entry> {
    let spaced = Some(text).filter(|text| text.len() <= LONGEST)?;
    let spaced = spaced.to_ascii_uppercase().replace(['−', '–'], "-");
    let text: String = spaced.chars().filter(|&c| !c.is_whitespace() && c != '^').collect();
    let unplayed = ["BYE", "NP", "N/P", "N.P.", "NOTPLAYED", "NOPLAY", "UNPLAYED", "SITOUT"];
    if unplayed.contains(&text.as_str()) {
        return Some(Entry::NotPlayed);
    }
    if let Some(given) = award(&text).or_else(|| weighted(&spaced)) {
        return Some(Entry::Given(Box::new(given)));
    }
    both(&text).map(|both| Entry::Both(Box::new(BySide(both))))
}

/// `A+`, `AVE-`, `65%`, `A60`, `2IMPS` and the like.
pub(super) fn award(text: &str) -> Option<SideScore> {
    if let Some(digits) = text.strip_suffix("IMPS").or(text.strip_suffix("IMP")) {
        return imps(number(digits)?);
    }
    let Some(sign) = ["AVERAGE", "AVE", "AVG", "AV", "A"].iter().find_map(|a| text.strip_prefix(a))
    else {
        return percent(number(text.strip_suffix('%')?)?);
    };
    match sign.trim_start_matches('.') {
        "+" | "PLUS" | "-PLUS" => Some(SideScore::Award(Award::AveragePlus)),
        "" | "=" => Some(SideScore::Award(Award::Average)),
        "-" | "MINUS" | "-MINUS" => Some(SideScore::Award(Award::AverageMinus)),
        digits if digits.len() == 2 => percent(digits.parse::<u8>().ok()?.into()),
        _ => None,
    }
}

/// `A6535`, `60/40`, `60%-40%`, `A+A-`, `420/A-` and the like, with North-South's part first.
fn both(text: &str) -> Option<[SideScore; 2]> {
    let percentages = |[ns, ew]: [&str; 2]| Some([percent(number(ns)?)?, percent(number(ew)?)?]);
    if let Some(digits) = text.strip_prefix('A')
        && (4..=6).contains(&digits.len())
        && digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        let first =
            if digits.len() == 6 || digits.len() == 5 && &digits[..3] == "100" { 3 } else { 2 };
        return percentages(digits.split_at(first).into());
    }
    let (ns, ew) = (text.split_once(['/', ':']))
        .or_else(|| text.find("%-").map(|end| (&text[..=end], &text[end + 2..])))
        .or_else(|| text.split_at_checked(text.rfind('A')?).filter(|_| text.starts_with('A')))?;
    let part = |text| award(text).or_else(|| table_score(number(text)?).map(SideScore::Table));
    let is_bare = |text| number(text).is_some_and(|number| (0.0..=100.0).contains(&number));
    match [ns, ew].map(|part| part.trim_start_matches('A').trim_end_matches('%')) {
        bare @ [ns, ew] if is_bare(ns) && is_bare(ew) => percentages(bare),
        _ => Some([part(ns)?, part(ew)?]),
    }
}

/// Scores with their weights, either first: `60% of 420 and 40% of -50`, `420 (60%), -50 (40%)`.
fn weighted(text: &str) -> Option<SideScore> {
    let text = text.replace('%', "% ").replace('-', " -");
    let words = text.split(|c: char| !c.is_ascii_digit() && !matches!(c, '%' | '-'));
    let (weights, scores): (Vec<_>, Vec<_>) =
        words.filter(|word| !word.is_empty()).partition(|word| word.ends_with('%'));
    let mut joints = text.split(|c: char| !c.is_alphabetic());
    if weights.len() != scores.len()
        || weights.len() < 2
        || !joints.all(|word| matches!(word, "" | "OF" | "AND" | "X" | "W"))
    {
        return None;
    }
    let parts = weights.iter().zip(scores).map(|(weight, score)| format!("{weight} of {score}"));
    Vec::from_iter(parts).join(" and ").parse().ok()
}

/// Each side's part of `NS 420` or `EW -50 NS 50`, or else the whole text and no side.
pub(crate) fn by_side(text: &str) -> Result<BySide<Option<&str>>, &str> {
    let mut parts = BySide::default();
    let mut open: Option<(Side, usize)> = None;
    for word in text.split_whitespace() {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        match (side(word), open) {
            (Some(side), _) => open = Some((side, start + word.len())),
            (None, Some((side, from))) => {
                let part = text[from..start + word.len()].trim_start();
                parts[side] = Some(part.trim_end_matches([';', ',']));
            }
            (None, None) => return Err(text),
        }
    }
    Ok(parts)
}

/// Each side's entry from a Score tag: `NS 420`, `EW -50 NS 50`, or a bare score for declarer.
pub(crate) fn entries(text: &str, declarer: Option<Seat>) -> Result<Entries, String> {
    let bare = match by_side(text) {
        Ok(parts) => return each(parts),
        Err(bare) => entry(bare)?,
    };
    let needs_side = match &bare {
        Entry::Number(number) => *number != 0,
        Entry::Given(given) => matches!(**given, SideScore::Table(_) | SideScore::Weighted(_)),
        Entry::Both(_) | Entry::NotPlayed => false,
    };
    if needs_side && declarer.is_none() {
        let cause = "names no side, and the declarer is unknown";
        return Err(format!("the score {} {cause}", quoted(text)));
    }
    let mut entries = Entries::default();
    entries[declarer.map_or(Side::NorthSouth, Seat::side)] = Some(bare);
    Ok(entries)
}

/// Each side's entry from its own column.
#[inline]
pub(crate) fn each(cells: BySide<Option<&str>>) -> Result<Entries, String> {
    let entry = |side| cells[side].map(entry).transpose();
    Ok(BySide([entry(Side::NorthSouth)?, entry(Side::EastWest)?]))
}
