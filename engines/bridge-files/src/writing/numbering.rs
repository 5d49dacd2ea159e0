//! Ids and numbers by which a reader can tell an event's pairs, teams, sessions and boards apart.
//!
//! An event needs none: it knows each by its place. After a merge, several may have one id.

use std::collections::{HashMap, HashSet};

use gps_bridge::{Deal, Side};

use crate::ids::plain;
use crate::text::tidy;
use crate::{Event, Pair, limits};

/// Which ids a format can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ids {
    /// Text such as a pair's names, which can be an item of a list.
    Text,
    /// Numbers such as `7`, `1NS` or `A-12`.
    Numbers,
}

impl Ids {
    fn holds(self, id: &str) -> bool {
        let is_number = || {
            id.contains(|c: char| c.is_ascii_digit())
                && id.chars().all(|c| c.is_ascii_alphanumeric() || "-:.".contains(c))
        };
        id.contains(char::is_alphanumeric)
            && !id.starts_with('?')
            && !id.contains(';')
            && id.chars().count() <= limits::NAME_CHARS
            && (self == Self::Text || is_number())
    }
}

/// Whether the file knew nothing of a pair, not even its number. It is compared but never ranked.
pub(super) fn is_unknown(pair: &Pair) -> bool {
    pair.members.is_empty() && pair.id.starts_with('?')
}

/// An id for each pair: its own if it can be, or else the lowest number that is free.
pub(super) fn pair_ids(event: &Event, form: Ids) -> Vec<String> {
    // Two winners may each have a pair 1, as long as every pair keeps to its direction.
    let keeps_to = |pair: Option<usize>, side| {
        let pair = pair.and_then(|pair| event.pairs.get(pair));
        pair.is_none_or(|pair| is_unknown(pair) || pair.direction == Some(side))
    };
    let mut lines = event.boards.iter().flat_map(|board| &board.lines);
    let by_direction = event.pairs.iter().all(|pair| is_unknown(pair) || pair.direction.is_some())
        && lines.all(|line| Side::ALL.into_iter().all(|side| keeps_to(line.pairs[side], side)));
    let own = event.pairs.iter().map(|pair| (&pair.id, pair.direction.filter(|_| by_direction)));
    let ids = event.pairs.iter().zip(distinct(own, form));
    ids.map(|(pair, id)| if is_unknown(pair) { "???".to_owned() } else { id }).collect()
}

pub(super) fn team_ids(event: &Event, form: Ids) -> Vec<String> {
    distinct(event.teams.iter().map(|team| (&team.id, None)), form)
}

/// A name for each session. An event of one session has one, which may be empty.
pub(super) fn session_names(event: &Event) -> Vec<String> {
    match &event.sessions[..] {
        [] | [_] => vec![event.session.clone()],
        sessions => distinct(sessions.iter().map(|session| (&session.name, None)), Ids::Text),
    }
}

fn distinct<'a>(own: impl Iterator<Item = (&'a String, Option<Side>)>, form: Ids) -> Vec<String> {
    let mut taken = HashSet::new();
    let kept = own.map(|(id, direction)| {
        Some(tidy(id)).filter(|id| form.holds(id) && taken.insert((plain(id), direction)))
    });
    let kept = Vec::from_iter(kept);
    // A reader takes `1` on a traveller for the `1NS` of the list.
    let bare = |id: String| id.trim_end_matches("NS").trim_end_matches("EW").to_owned();
    let taken: HashSet<String> = taken.into_iter().map(|(id, _)| bare(id)).collect();
    let mut free = (1_u64..).map(|number| number.to_string()).filter(|id| !taken.contains(id));
    kept.into_iter().map(|id| id.or_else(|| free.next()).unwrap_or_default()).collect()
}

/// A number for each board, given the session that it is written in.
///
/// A board whose number an earlier one of that session has gets a free number with the same place
/// in the cycle of 16. Where `by_deal`, boards with different deals may share a number.
pub(super) fn board_numbers(event: &Event, sessions: &[usize], by_deal: bool) -> Vec<u32> {
    let used: HashSet<u32> = event.boards.iter().map(|board| board.number).collect();
    let mut free = (1..).filter(|number| !used.contains(number));
    let mut are_dealt: HashMap<(usize, u32), bool> = HashMap::new();
    let mut deals: HashSet<(usize, u32, Option<Deal>)> = HashSet::new();
    let numbers = event.boards.iter().zip(sessions).map(|(board, &session)| {
        let is_new_deal = deals.insert((session, board.number, board.deal)) && board.deal.is_some();
        match are_dealt.get(&(session, board.number)) {
            None => _ = are_dealt.insert((session, board.number), board.deal.is_some()),
            Some(true) if by_deal && is_new_deal => {}
            Some(_) => return free.find(|number| number % 16 == board.number % 16).unwrap_or(0),
        }
        board.number
    });
    numbers.collect()
}
