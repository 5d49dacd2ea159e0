//! What a USEBIO file says of the whole event.

use gps_bridge::Method;
use time::Date;

use super::outline::Outline;
use super::traveller::PLAYER_NUMBERS;
use super::tree::Element;
use crate::problem::{Problems, quoted};
use crate::text::short_text;
use crate::{Kind, Record, dates};

/// A record that has the heading and nothing else.
pub(super) fn read(
    event: &Element,
    outline: &Outline,
    kind: Kind,
    problems: &mut Problems,
) -> Record {
    let mut text = |found: Option<(&str, usize)>| {
        found.map(|(text, line)| short_text(text, line, problems)).unwrap_or_default()
    };
    let title = text(event.find("EVENT_DESCRIPTION").or_else(|| event.find("TITLE")));
    let session = text(event.find("SESSION_NAME"));
    let date = date(event, problems).or_else(|| outline.sessions.iter().find_map(|s| s.date));
    let scoring = match kind {
        Kind::Teams => stated_method(event),
        _ => stated_method(event).or_else(|| method_of_points(outline)),
    };
    Record { title, date, session, scoring, ..Record::default() }
}

/// The DATE of an event or a session.
pub(super) fn date(of: &Element, problems: &mut Problems) -> Option<Date> {
    let (text, line) = of.find("DATE")?;
    let cause = || format!("{} is not a date such as 31/12/2026; it is left out", quoted(text));
    problems.or_warn(line, dates::read(text).ok_or_else(cause))
}

/// Whether a word of one of these children starts so.
pub(super) fn says(event: &Element, names: &[&'static str], start: &str) -> bool {
    let mut words =
        names.iter().filter_map(|name| event.get(name)).flat_map(|t| t.split(['_', ' ', '-']));
    words.any(|word| word.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start)))
}

/// Who is ranked. What the file lists counts for more than its EVENT_TYPE.
pub(super) fn kind(event: &Element, outline: &Outline, problems: &mut Problems) -> Kind {
    let is_called = |word| says(event, &["EVENT_TYPE"], word);
    if outline.has_teams {
        return Kind::Teams;
    }
    let has_partners = outline.pairs.iter().any(|(_, pair)| pair.all("PLAYER").nth(1).is_some());
    let seats_players = |line: &Element| PLAYER_NUMBERS.iter().any(|name| line.get(name).is_some());
    let is_individual = !has_partners
        && match outline.lines().next() {
            Some(_) => outline.lines().any(|(_, line)| seats_players(line)),
            None => {
                is_called("INDIVIDUAL") || outline.pairs.is_empty() && !outline.players.is_empty()
            }
        };
    if is_individual {
        return Kind::Individual;
    }
    let lacking =
        [("INDIVIDUAL", "player's number on its lines"), ("TEAM", "TEAM"), ("KO", "TEAM")];
    if let Some((_, what)) = lacking.into_iter().find(|(word, _)| is_called(word)) {
        let called = quoted(event.get("EVENT_TYPE").unwrap_or(""));
        let cause = format!("the event is of the type {called} but has no {what}");
        problems.warn(event.line, format_args!("{cause}; its pairs are ranked"));
    }
    Kind::Pairs
}

/// A plain `IMPS` stands beside both kinds, so the more exact words are looked for first.
fn stated_method(event: &Element) -> Option<Method> {
    let own = event.get("SCORING").and_then(|method| method.parse().ok());
    let names = ["BOARD_SCORING_METHOD", "EVENT_TYPE", "SCORING_METHOD"];
    let words = [
        ("BUTLER", Method::Butler),
        ("CROSS", Method::CrossImps),
        ("XIMP", Method::CrossImps),
        ("MATCH", Method::Matchpoints),
        ("MP", Method::Matchpoints),
        ("IMP", Method::CrossImps),
    ];
    let stated = words.into_iter().find(|(word, _)| says(event, &names, word));
    own.or(stated.map(|(_, method)| method))
}

/// The method in which the first line that has points gives them.
fn method_of_points(outline: &Outline) -> Option<Method> {
    let points = [
        ("NS_BUTLER_POINTS", Method::Butler),
        ("NS_CROSS_IMP_POINTS", Method::CrossImps),
        ("NS_MATCH_POINTS", Method::Matchpoints),
    ];
    let given = |line: &Element| points.into_iter().find(|(name, _)| line.get(name).is_some());
    outline.lines().find_map(|(_, line)| given(line)).map(|(_, method)| method)
}
