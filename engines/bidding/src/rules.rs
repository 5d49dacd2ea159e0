//! The system's files, read into sections and rules.

use std::sync::LazyLock;

use gps_bridge::Call;

use crate::pattern::{Pattern, SuitName, parse_strain};
use crate::terms::Condition;

/// In the order in which their rules are tried.
const FILES: [&str; 9] = [
    include_str!("../system/1-openings.txt"),
    include_str!("../system/2-no-trump.txt"),
    include_str!("../system/3-responses.txt"),
    include_str!("../system/4-rebids.txt"),
    include_str!("../system/5-overcalls.txt"),
    include_str!("../system/6-advances.txt"),
    include_str!("../system/7-slams.txt"),
    include_str!("../system/8-judgement.txt"),
    include_str!("../system/9-search.txt"),
];

pub(crate) static SYSTEM: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let mut sections = Vec::new();
    for line in FILES.iter().flat_map(|file| file.lines()).map(str::trim) {
        // The files are part of the program, and every test of bidding reads them.
        read_line(line, &mut sections).unwrap_or_else(|| panic!("the system cannot say `{line}`"));
    }
    sections
});

pub(crate) struct Section {
    pub(crate) patterns: Vec<Pattern>,
    /// An agreement keeps its calls from all later sections. Sections of judgement share theirs.
    pub(crate) is_agreement: bool,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) rules: Vec<Rule>,
}

pub(crate) struct Rule {
    pub(crate) action: Action,
    pub(crate) conditions: Vec<Condition>,
    /// The suits that it names, each once.
    pub(crate) suits: Vec<SuitName>,
    pub(crate) meaning: &'static str,
    pub(crate) labels: Vec<&'static str>,
    pub(crate) kind: Kind,
    /// Whether only the search may choose it.
    pub(crate) is_for_search: bool,
    /// Whether partner does not allow for it, though the explanation does.
    pub(crate) is_rare: bool,
}

/// What partner must know of a call. Rules that differ in this cannot share one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind {
    pub(crate) is_forcing: bool,
    pub(crate) is_artificial: bool,
}

impl Rule {
    /// It asks nothing of a hand. Alone, it stands behind a call that no rule of the files gives.
    pub(crate) fn new(meaning: &'static str, labels: Vec<&'static str>) -> Self {
        let has = |label| labels.contains(&label);
        Self {
            action: Action::Plain(Call::Pass),
            conditions: Vec::new(),
            suits: Vec::new(),
            meaning,
            kind: Kind {
                is_forcing: has("forcing") || has("game"),
                is_artificial: has("artificial"),
            },
            is_for_search: has("search"),
            is_rare: has("search") || has("rare"),
            labels,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Plain(Call),
    /// In no trump, if there is no suit.
    Bid(Height, Option<SuitName>),
}

#[derive(Clone, Copy)]
pub(crate) enum Height {
    Level(u8),
    /// So many levels above the cheapest.
    Skipping(u8),
}

fn read_line(line: &'static str, sections: &mut Vec<Section>) -> Option<()> {
    if line.is_empty() || line.starts_with('#') {
        return Some(());
    }
    if line.contains('|') {
        let section = sections.last_mut()?;
        section.rules.push(read_rule(line)?);
        return Some(());
    }
    let (head, conditions) = line.split_once(" if ").unwrap_or((line, ""));
    let patterns = match head {
        "opening" => "",
        "otherwise" => "...",
        _ => head.strip_prefix("after ")?,
    };
    sections.push(Section {
        patterns: patterns.split(" or ").map(Pattern::parse).collect::<Option<_>>()?,
        is_agreement: head != "otherwise",
        conditions: list(conditions).map(Condition::parse).collect::<Option<_>>()?,
        rules: Vec::new(),
    });
    Some(())
}

fn read_rule(line: &'static str) -> Option<Rule> {
    let mut columns = line.split('|').map(str::trim);
    let action = read_action(columns.next()?)?;
    let conditions: Vec<_> = list(columns.next()?).map(Condition::parse).collect::<Option<_>>()?;
    let mut suits: Vec<_> = match action {
        Action::Bid(_, suit) => suit.into_iter().collect(),
        Action::Plain(_) => Vec::new(),
    };
    for &name in conditions.iter().flat_map(|condition| &condition.suits) {
        if !suits.contains(&name) {
            suits.push(name);
        }
    }
    let meaning = columns.next().filter(|meaning| !meaning.is_empty())?;
    Some(Rule { action, conditions, suits, ..Rule::new(meaning, columns.flat_map(list).collect()) })
}

fn read_action(text: &str) -> Option<Action> {
    let (height, strain) = match text.split_once(' ') {
        Some(("bid", strain)) => (Height::Skipping(0), strain),
        Some(("jump", strain)) => (Height::Skipping(1), strain),
        Some(("leap", strain)) => (Height::Skipping(2), strain),
        _ if matches!(text, "Pass" | "X" | "XX") => return text.parse().ok().map(Action::Plain),
        _ => {
            let (level, strain) = text.split_at_checked(1)?;
            (Height::Level(level.parse().ok()?), strain)
        }
    };
    Some(Action::Bid(height, parse_strain(strain)?))
}

fn list(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_label_is_both_given_and_answered() {
        let rules = SYSTEM.iter().flat_map(|section| &section.rules);
        let given: Vec<_> = rules.flat_map(|rule| rule.labels.clone()).collect();
        let patterns = SYSTEM.iter().flat_map(|section| &section.patterns);
        let answered: Vec<_> = patterns
            .flat_map(Pattern::labels)
            .chain(["forcing", "game", "artificial", "corrects", "two-suits"])
            .chain(["search", "rare", "last-resort"])
            .collect();
        assert_eq!(given.iter().find(|label| !answered.contains(label)), None);
        assert_eq!(answered.iter().find(|label| !given.contains(label)), None);
    }
}
