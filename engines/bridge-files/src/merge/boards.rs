//! Finding a file's boards and sessions among those of earlier files.

use std::collections::{HashMap, HashSet};

use gps_bridge::Deal;

use crate::problem::Problems;
use crate::{Board, Event, Line, Session};

/// The places of the merged boards, in order, by what they are looked for by.
pub(super) struct Boards(HashMap<Key, Vec<usize>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Deal(Deal),
    Number(u32),
}

/// A board whose number or deal many have is compared with no more of them than this.
const MOST_ALIKE: usize = crate::limits::SESSIONS;

impl Boards {
    pub(super) fn new(first: &Event) -> Self {
        let mut boards = Self(HashMap::new());
        first.boards.iter().enumerate().for_each(|(place, board)| boards.index(board, place));
        boards
    }

    fn index(&mut self, board: &Board, place: usize) {
        for key in board.deal.map(Key::Deal).into_iter().chain([Key::Number(board.number)]) {
            let places = self.0.entry(key).or_default();
            places.extend((places.len() < MOST_ALIKE).then_some(place));
        }
    }

    /// The earlier board that each of an event's boards is, if any. None is taken twice.
    ///
    /// Clubs play the same boards on different days. So results of sessions with different names or
    /// dates are kept apart only where a file has several, or where they are `known_apart`.
    pub(super) fn places(
        &self,
        merged: &Event,
        event: &Event,
        known_apart: bool,
    ) -> Vec<Option<usize>> {
        let known_apart = known_apart || merged.sessions.len() > 1 || event.sessions.len() > 1;
        let same_sessions = same_sessions(merged, event);
        let mut taken = vec![false; merged.boards.len()];
        let mut places = vec![None; event.boards.len()];
        let are_dealt = merged.boards.iter().all(|board| board.deal.is_some());
        // Deals are matched first, so that a mere number takes the place of none.
        for by_deal in [true, false] {
            for (board, place) in event.boards.iter().zip(&mut places).filter(|(_, p)| p.is_none())
            {
                let key = match board.deal {
                    deal if by_deal => deal.map(Key::Deal),
                    Some(_) if are_dealt => None,
                    _ => Some(Key::Number(board.number)),
                };
                let own_session = same_sessions[board.session];
                let fits = |&place: &usize| {
                    let other = &merged.boards[place];
                    let are_played = !other.lines.is_empty() && !board.lines.is_empty();
                    let sessions =
                        (&merged.sessions[other.session], &event.sessions[board.session]);
                    let is_elsewhere = own_session.is_some_and(|own| own != other.session);
                    let are_apart = is_elsewhere || are_played && known_apart && differ(sessions);
                    let is_number_enough =
                        !are_apart && (other.deal.is_none() || board.deal.is_none());
                    !taken[place]
                        && (by_deal || is_number_enough)
                        && (!are_played || other.vulnerability == board.vulnerability)
                };
                let mut alike = key.and_then(|key| self.0.get(&key)).into_iter().flatten().copied();
                let is_own = |&place: &usize| Some(merged.boards[place].session) == own_session;
                *place = alike.clone().filter(is_own).find(fits).or_else(|| alike.find(fits));
                place.iter().for_each(|&place| taken[place] = true);
            }
        }
        places
    }

    /// Moves in the event's new boards and sessions, and what it adds to the earlier boards but for
    /// their lines. It returns those, with each board's place in the event and among the merged.
    pub(super) fn add(
        &mut self,
        merged: &mut Event,
        event: &mut Event,
        places: &[Option<usize>],
        problems: &mut Problems,
    ) -> Vec<(usize, usize, Vec<Line>)> {
        let is_hands = event.count_lines() == 0;
        let sessions = add_sessions(merged, event, places);
        let played = merged.boards.iter().filter(|board| is_hands && !board.lines.is_empty());
        let played: HashSet<_> = played.map(|board| (board.session, board.number)).collect();
        let mut shared = Vec::new();
        for (own, (mut board, &place)) in event.boards.drain(..).zip(places).enumerate() {
            problems.board = Some(board.number);
            board.session = sessions[board.session];
            match place {
                Some(place) => {
                    let earlier = &mut merged.boards[place];
                    if let (None, Some(deal)) = (earlier.deal, board.deal) {
                        self.0.entry(Key::Deal(deal)).or_default().push(place);
                    }
                    join(earlier, &mut board, problems);
                    shared.push((own, place, board.lines));
                }
                None if played.contains(&(board.session, board.number)) => {
                    if board.deal.is_some() {
                        problems.warn(1, "it was played with another deal; this one is left out");
                    }
                }
                None => {
                    self.index(&board, merged.boards.len());
                    merged.boards.push(board);
                }
            }
        }
        problems.board = None;
        shared
    }
}

/// The scores were made with the vulnerability of the results, and the calls with their dealer.
fn join(earlier: &mut Board, board: &mut Board, problems: &mut Problems) {
    let has_calls = |board: &Board| board.lines.iter().any(|line| !line.calls.is_empty());
    let is_first_played = earlier.lines.is_empty() && !board.lines.is_empty();
    earlier.deal = earlier.deal.or(board.deal);
    if is_first_played {
        (earlier.session, earlier.number) = (board.session, board.number);
    }
    if earlier.vulnerability != board.vulnerability {
        if is_first_played {
            std::mem::swap(&mut earlier.vulnerability, &mut board.vulnerability);
        }
        let (kept, other) = (earlier.vulnerability, board.vulnerability);
        let cause = format!("the files give the vulnerability as {kept} and as {other}");
        problems.warn(1, format_args!("{cause}; {kept} stands"));
    }
    if earlier.dealer != board.dealer {
        if is_first_played || has_calls(board) && !has_calls(earlier) {
            std::mem::swap(&mut earlier.dealer, &mut board.dealer);
        } else {
            for line in &mut board.lines {
                (line.calls, line.alerts) = Default::default();
            }
        }
        let (kept, other) = (earlier.dealer, board.dealer);
        let cause = format!("the files give the dealer as {kept} and as {other}");
        problems.warn(1, format_args!("{cause}; {kept} stands"));
    }
}

/// Whether the files say that two sessions are not one.
pub(super) fn differ((one, other): (&Session, &Session)) -> bool {
    one.date.zip(other.date).is_some_and(|(a, b)| a != b)
        || !one.name.is_empty() && !other.name.is_empty() && one.name != other.name
}

/// For each of an event's sessions, the only one among several merged that its name or date can mean.
fn same_sessions(merged: &Event, event: &Event) -> Vec<Option<usize>> {
    let same = |own: &Session| {
        let alike = merged.sessions.iter().enumerate().filter(|(_, other)| !differ((own, other)));
        let mut alike = alike.map(|(place, _)| place);
        alike.next().filter(|_| alike.next().is_none() && merged.sessions.len() > 1)
    };
    event.sessions.iter().map(same).collect()
}

/// The place among the merged sessions of each of an event's, which is new if it has new results.
fn add_sessions(merged: &mut Event, event: &Event, places: &[Option<usize>]) -> Vec<usize> {
    let mut is_played = vec![false; event.sessions.len()];
    // The session of an earlier board that was played, and of one that was only dealt.
    let mut shared = vec![[None; 2]; event.sessions.len()];
    for (board, place) in event.boards.iter().zip(places) {
        is_played[board.session] |= !board.lines.is_empty();
        if let Some(earlier) = place.map(|place| &merged.boards[place]) {
            shared[board.session][usize::from(earlier.lines.is_empty())]
                .get_or_insert(earlier.session);
        }
    }
    let same = same_sessions(merged, event);
    let is_unplayed = merged.count_lines() == 0;
    let mut taken = HashSet::new();
    let mut sessions = Vec::new();
    for (place, own) in event.sessions.iter().enumerate() {
        let [played, dealt] = shared[place];
        let only = (merged.sessions.len() == 1).then_some(0);
        let only = only.filter(|_| is_unplayed || !differ((&merged.sessions[0], own)));
        let earlier = match is_played[place] || is_unplayed && event.sessions.len() > 1 {
            true => [played, same[place], dealt.filter(|_| is_unplayed), only]
                .into_iter()
                .flatten()
                .find(|&session| taken.insert(session)),
            false => played.or(dealt).or(same[place]).or(Some(0)),
        };
        match earlier {
            Some(session) if is_unplayed && (is_played[place] || event.sessions.len() > 1) => {
                let earlier = &mut merged.sessions[session];
                *earlier = Session { date: own.date.or(earlier.date), ..own.clone() };
            }
            Some(_) => {}
            None => merged.sessions.push(own.clone()),
        }
        sessions.push(earlier.unwrap_or(merged.sessions.len() - 1));
    }
    sessions
}
