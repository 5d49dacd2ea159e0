//! The ways in which files write a contract, its tricks and its score.

use gps_bridge::{Award, BySide, Contract, Outcome, Score, Seat, Side, Tricks, Vulnerability};

use crate::problem::{Problems, quoted};

/// Thirteen down, redoubled and vulnerable.
const LARGEST_SCORE: i32 = 7600;

/// What stands where a score is expected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    Number(i32),
    Award(Award),
    /// Both sides' awards, as in `A6040`.
    Awards(BySide<Award>),
    NotPlayed,
}

pub(crate) fn entry(text: &str) -> Result<Entry, String> {
    // Nearly every score is written as a whole number, which needs none of the work below.
    if let Ok(number) = text.parse()
        && (-LARGEST_SCORE..=LARGEST_SCORE).contains(&number)
    {
        return Ok(Entry::Number(number));
    }
    if let Ok(number) = text.replace(',', ".").replace(['−', '–'], "-").parse::<f64>() {
        let fits = number.fract() == 0.0 && number.abs() <= f64::from(LARGEST_SCORE);
        return fits
            .then_some(Entry::Number(number as i32))
            .ok_or_else(|| format!("{} is not a possible score", quoted(text)));
    }
    word_entry(text).ok_or_else(|| format!("{} is not a score", quoted(text)))
}

/// An entry that is no number. Some programs put these in the contract's column.
pub(crate) fn word_entry(text: &str) -> Option<Entry> {
    let text = text.to_ascii_uppercase();
    if matches!(text.as_str(), "BYE" | "NP" | "N/P" | "NOT PLAYED") {
        return Some(Entry::NotPlayed);
    }
    let both = text
        .split_once('/')
        .or_else(|| text.strip_prefix('A').filter(|digits| digits.len() == 4)?.split_at_checked(2));
    if let Some((ns, ew)) = both
        && let (Some(ns), Some(ew)) = (award(ns), award(ew))
    {
        return Some(Entry::Awards(BySide([ns, ew])));
    }
    award(&text).map(Entry::Award)
}

/// `A+`, `Ave-`, `60%` and the like.
pub(crate) fn award(text: &str) -> Option<Award> {
    let text = text.to_ascii_uppercase();
    let sign = ["AVE", "AVG", "AV", "A"].iter().find_map(|word| text.strip_prefix(word));
    match (sign, text.trim_end_matches('%').replace(',', ".").parse::<f64>()) {
        (Some("+"), _) | (None, Ok(60.0)) => Some(Award::AveragePlus),
        (Some("" | "="), _) | (None, Ok(50.0)) => Some(Award::Average),
        (Some("-"), _) | (None, Ok(40.0)) => Some(Award::AverageMinus),
        _ => None,
    }
}

/// A number that the service can store too.
pub(crate) fn board_number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| i32::try_from(number).is_ok())
}

pub(crate) fn is_pass(contract: &str) -> bool {
    ["Pass", "P", "AP", "Passed", "PassOut", "PassedOut", "All Pass", "AllPass"]
        .iter()
        .any(|word| contract.eq_ignore_ascii_case(word))
}

/// Declarer's tricks, from `9`, `NS 9`, or `=`, `+1` and `-2` against the contract.
pub(crate) fn tricks(text: &str, contract: Contract, declarer: Seat) -> Result<Tricks, String> {
    if let Ok(tricks) = text.parse() {
        return Ok(tricks);
    }
    let mut words = text.trim_start_matches('^').split_whitespace();
    let first = words.next().unwrap_or("");
    let tricks = if let Ok(side) = first.parse::<Side>() {
        let tricks = words.next().and_then(|count| count.parse::<Tricks>().ok());
        tricks.map(|tricks| if side == declarer.side() { tricks } else { tricks.rest() })
    } else if first.starts_with(['+', '-', '=']) {
        let over = if first == "=" { Some(0) } else { first.parse().ok() };
        over.and_then(|over| Tricks::new(contract.tricks_needed().checked_add_signed(over)?))
    } else {
        first.parse().ok()
    };
    tricks.ok_or_else(|| format!("{} is not a number of tricks", quoted(text)))
}

/// Each side's entry from a Score tag: `NS 420`, `EW -50 NS 50`, or a bare score for declarer.
pub(crate) fn entries(text: &str, declarer: Option<Seat>) -> Result<BySide<Option<Entry>>, String> {
    let mut entries = BySide::default();
    let mut side = declarer.map(Seat::side);
    for word in text.split_whitespace() {
        if let Ok(named) = word.parse() {
            side = Some(named);
            continue;
        }
        let entry = entry(word)?;
        if side.is_none() && matches!(entry, Entry::Number(number) if number != 0) {
            return Err(format!(
                "the score {} names no side, and the declarer is unknown",
                quoted(text)
            ));
        }
        entries[side.unwrap_or(Side::NorthSouth)] = Some(entry);
    }
    Ok(entries)
}

/// The score that stands: the recorded one, or else the contract's. `None` is no result.
pub(crate) fn settle(
    recorded: BySide<Option<Entry>>,
    outcome: Option<Outcome>,
    vulnerability: Vulnerability,
    line: usize,
    problems: &mut Problems,
) -> Option<Score> {
    let earned = outcome.map(|outcome| outcome.score_ns(vulnerability));
    let score = match recorded.0 {
        [Some(Entry::NotPlayed), _] | [_, Some(Entry::NotPlayed)] => return None,
        [None, None] => return earned.map(Score::Real),
        [Some(Entry::Awards(awards)), _] | [_, Some(Entry::Awards(awards))] => {
            return Some(Score::Artificial(awards));
        }
        [Some(Entry::Award(ns)), Some(Entry::Award(ew))] => {
            return Some(Score::Artificial(BySide([ns, ew])));
        }
        [Some(Entry::Award(ns)), _] => {
            return Some(Score::Artificial(BySide([ns, opposite(ns, line, problems)])));
        }
        [_, Some(Entry::Award(ew))] => {
            return Some(Score::Artificial(BySide([opposite(ew, line, problems), ew])));
        }
        // Some programs fill the loser's column with 0.
        [None | Some(Entry::Number(0)), Some(Entry::Number(ew))] => -ew,
        [Some(Entry::Number(ns)), None | Some(Entry::Number(0))] => ns,
        [Some(Entry::Number(ns)), Some(Entry::Number(ew))] => {
            if ns != -ew {
                problems.warn(line, format_args!("North-South have {ns} and East-West {ew}; North-South's score stands for both"));
            }
            ns
        }
    };
    if let (Some(earned), Some(outcome)) = (earned, outcome)
        && earned != score
    {
        let contract = outcome.contract_text();
        problems.warn(line, format_args!("{contract} gives North-South {earned}, but {score} is recorded; the recorded score stands"));
    }
    Some(Score::Real(score))
}

fn opposite(award: Award, line: usize, problems: &mut Problems) -> Award {
    let other = match award {
        Award::AveragePlus => Award::AverageMinus,
        Award::Average => Award::Average,
        Award::AverageMinus => Award::AveragePlus,
    };
    problems.warn(
        line,
        format_args!("only one side has an artificial score, {award}; the other side gets {other}"),
    );
    other
}
