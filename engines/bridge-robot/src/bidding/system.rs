//! The system's files, read into sections and rules.

use std::sync::LazyLock;

use gps_bridge::Call;

use super::pattern::{Pattern, SuitName, parse_strain};
use super::terms::Condition;

/// In the order in which their rules are tried.
const FILES: [&str; 7] = [
    include_str!("../../system/1-openings.txt"),
    include_str!("../../system/2-no-trump.txt"),
    include_str!("../../system/3-responses.txt"),
    include_str!("../../system/4-rebids.txt"),
    include_str!("../../system/5-competition.txt"),
    include_str!("../../system/6-slams.txt"),
    include_str!("../../system/7-judgement.txt"),
];

pub(super) static SYSTEM: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let mut sections = Vec::new();
    for line in FILES.iter().flat_map(|file| file.lines()).map(str::trim) {
        // The files are part of the program, and every test of bidding reads them.
        read_line(line, &mut sections).unwrap_or_else(|| panic!("the system cannot say `{line}`"));
    }
    sections
});

pub(super) struct Section {
    pub(super) patterns: Vec<Pattern>,
    /// An agreement keeps its calls from all later sections. Sections of judgement share theirs.
    pub(super) is_agreement: bool,
    conditions: Vec<Condition>,
    pub(super) rules: Vec<Rule>,
}

pub(super) struct Rule {
    pub(super) action: Action,
    pub(super) conditions: Vec<Condition>,
    /// The suits that it names, each once.
    pub(super) suits: Vec<SuitName>,
    pub(super) meaning: &'static str,
    pub(super) labels: Vec<&'static str>,
}

impl Rule {
    /// Stands behind a call that no rule of the files gives.
    pub(super) const fn unwritten(meaning: &'static str, labels: Vec<&'static str>) -> Self {
        let action = Action::Plain(Call::Pass);
        Self { action, conditions: Vec::new(), suits: Vec::new(), meaning, labels }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Plain(Call),
    /// In no trump, if there is no suit.
    Bid(Height, Option<SuitName>),
}

#[derive(Clone, Copy)]
pub(super) enum Height {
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
        section.rules.push(read_rule(line, &section.conditions)?);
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

fn read_rule(line: &'static str, shared: &[Condition]) -> Option<Rule> {
    let mut columns = line.split('|').map(str::trim);
    let action = read_action(columns.next()?)?;
    let own = list(columns.next()?).map(Condition::parse);
    let conditions: Vec<_> = shared.iter().cloned().map(Some).chain(own).collect::<Option<_>>()?;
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
    Some(Rule { action, conditions, suits, meaning, labels: columns.flat_map(list).collect() })
}

fn read_action(text: &str) -> Option<Action> {
    let (height, strain) = match text.split_once(' ') {
        Some(("bid", strain)) => (Height::Skipping(0), strain),
        Some(("jump", strain)) => (Height::Skipping(1), strain),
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
        let answered: Vec<_> =
            patterns.flat_map(Pattern::labels).chain(["forcing", "game"]).collect();
        assert_eq!(given.iter().find(|label| !answered.contains(label)), None);
        assert_eq!(answered.iter().find(|label| !given.contains(label)), None);
    }
}
