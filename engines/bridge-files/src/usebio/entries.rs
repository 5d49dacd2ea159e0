//! The list of pairs, or of an individual's players, with the file's own ranking.

use gps_bridge::Points;

use super::figures;
use super::outline::{Outline, Scope};
use super::participants::{Participants, number};
use super::tree::Element;
use crate::problem::{At, Problems, quoted};
use crate::roster::{self, Entry};
use crate::text::short_text;
use crate::{Kind, Record};

pub(super) struct Listed<'a> {
    pub(super) entry: Entry,
    pub(super) scope: Scope<'a>,
    pub(super) element: &'a Element,
}

/// In a file with no boards, the ranking's figures settle the heading's method.
pub(super) fn read(
    event: &Element,
    outline: &Outline,
    participants: &Participants,
    kind: Kind,
    heading: &mut Record,
    problems: &mut Problems,
) -> Vec<Entry> {
    let has_results = outline.lines().next().is_some();
    let mut elements = outline.pairs.clone();
    match (kind, outline.players.first()) {
        (Kind::Individual, _) => elements.extend(&outline.players),
        (_, Some((_, player))) => {
            problems.warn(player.line, "players who are in no PAIR or TEAM are left out")
        }
        _ => {}
    }
    let mut list = Vec::with_capacity(elements.len());
    for (place, (scope, element)) in elements.into_iter().enumerate() {
        let id = id(element, problems).or((!has_results).then(|| (place + 1).to_string()));
        let cause = || format!("the {0} has no {0}_NUMBER; it is left out", element.name);
        let Some(id) = problems.or_warn(element.line, id.ok_or_else(cause)) else { continue };
        let entry = Entry {
            section: outline.section(scope).map(str::to_owned),
            session: outline.session(scope).map(|session| session.name.clone()),
            ..entry(id, element, participants, problems)
        };
        list.push(Listed { entry, scope, element });
    }
    if kind != Kind::Teams {
        warn_of_corrections(&list, problems);
        figures::set(&mut list, event, outline, heading, problems);
    }
    for Listed { entry, element, .. } in &mut list {
        let own = number(element, "MEAN_IMPS", problems).map(Points::from_f64);
        entry.published.figure = own.or(entry.published.figure);
    }
    list.into_iter().map(|listed| listed.entry).collect()
}

fn id(element: &Element, problems: &mut Problems) -> Option<String> {
    let players = || element.all("PLAYER").find_map(|player| player.get("PLAYER_NUMBER"));
    let id = element.get("PAIR_NUMBER").or_else(|| element.get("PLAYER_NUMBER")).or_else(players);
    id.map(|id| short_text(id, element.line, problems))
}

fn entry(id: String, of: &Element, participants: &Participants, problems: &mut Problems) -> Entry {
    let players = Some(of).filter(|of| of.name == "PLAYER").into_iter().chain(of.all("PLAYER"));
    let mut members: Vec<_> =
        players.filter_map(|player| participants.person(player, problems)).take(3).collect();
    if members.len() > 2 {
        let cause = "has more than two players; the first two count";
        problems.warn(of.line, format_args!("pair {} {cause}", quoted(&id)));
        members.truncate(2);
    }
    let suffix = || id.get(id.len().checked_sub(2)?..)?.parse().ok();
    Entry {
        at: At(of.line),
        section: None,
        session: None,
        direction: of.get("DIRECTION").and_then(roster::side).or_else(suffix),
        published: participants.published(of, problems),
        members,
        id,
    }
}

/// These belong to no board, and the file does not give their unit.
fn warn_of_corrections(list: &[Listed], problems: &mut Problems) {
    for name in ["ADJUSTMENT", "HANDICAP"] {
        let is_corrected =
            |listed: &&Listed| number(listed.element, name, problems).is_some_and(|by| by != 0.0);
        let corrected: Vec<_> = list.iter().filter(is_corrected).collect();
        if let [first, rest @ ..] = &corrected[..] {
            let more =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            let cause = format!("the {name} of {}{more} is on no board", quoted(&first.entry.id));
            problems.warn(
                first.element.line,
                format_args!("{cause}; a count of the boards leaves it out"),
            );
        }
    }
}
