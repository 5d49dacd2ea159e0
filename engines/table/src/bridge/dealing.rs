//! Starting and ending hands.

use gps_bridge::{Deal, Outcome, Seat, Side};

use super::{
    Board, Ending, Event, Heading, Occupant, Scoring, Step, Table, announce, not_now, stand_ins,
};
use crate::{PlayerId, Refusal};

impl Table {
    /// Whether a board is due: from the host if the rules say `host_deals`, and otherwise as a
    /// [`Deal`](super::Input::Deal) from the runner, of the service's if they say `duplicate`.
    pub fn wants_board(&self) -> bool {
        let seated: Vec<_> = Seat::ALL.iter().filter_map(|&seat| self.room.sitter(seat)).collect();
        let is_ready =
            |person: &&Occupant| !person.away && !self.game.reviewing.contains(&person.id);
        !self.closed
            && self.game.tournament.is_none()
            && self.game.live().is_none()
            && seated.len() >= if self.game.rules.practice { 1 } else { 4 }
            && seated.iter().all(is_ready)
            && self.reviewers().iter().all(|id| !self.game.reviewing.contains(id))
            && (self.game.rules.duplicate.is_none() || seated.iter().any(|p| !p.is_robot()))
    }

    /// Those who are waited for between hands: the people who play, or if only robots do, the host.
    fn reviewers(&self) -> Vec<PlayerId> {
        let players = self.room.those(|person| person.seat.is_some() && !person.is_robot());
        let has_robots = self.room.people.iter().any(Occupant::is_robot);
        if players.is_empty() && has_robots && self.game.tournament.is_none() {
            vec![self.room.terms.host]
        } else {
            players
        }
    }

    /// Whether a ranked board needs an [`Expire`](super::Input::Expire), at this many seconds since 1970.
    pub fn is_overdue(&self, now: i64) -> bool {
        let ranked = self.game.live().and_then(|board| board.heading.ranked.as_ref());
        let ranked = ranked.filter(|_| self.game.tournament.is_none());
        // Early, so that nobody joins between its expiry and its end without being noted.
        ranked.is_some_and(|ranked| now >= ranked.expires_at.saturating_sub(60))
    }
}

pub(super) fn deal(step: &mut Step, deal: &Deal, heading: Option<Heading>) -> Result<(), Refusal> {
    let game = &step.table.game;
    let is_ranked = heading.as_ref().is_some_and(|heading| heading.ranked.is_some());
    if !step.table.wants_board()
        || (game.rules.duplicate.is_some(), game.rules.host_deals)
            != (is_ranked, heading.is_some() && !is_ranked)
    {
        return not_now("the table no longer wants that board");
    }
    if is_ranked && heading.as_ref() == game.board.as_ref().map(|last| &last.heading) {
        return not_now("the service has yet to confirm the last board's result");
    }
    // Ranked boards and the table's own are not added up together.
    let was_ranked = game.board.as_ref().is_some_and(|last| last.heading.ranked.is_some());
    if was_ranked && !is_ranked {
        announce(step, Event::Sheet(Default::default()));
    }
    let game = &step.table.game;
    let heading = heading.unwrap_or_else(|| game.sheet.next_heading(game.rules.scoring));
    hand_out(step, deal, heading);
    Ok(())
}

pub(super) fn hand_out(step: &mut Step, deal: &Deal, heading: Heading) {
    announce(step, Event::Dealt(heading));
    for seat in Seat::ALL {
        let sitter = step.table.room.those(|person| person.seat == Some(seat));
        step.tell(sitter, crate::Event::Game(Event::Shown(seat, deal.hand(seat))));
    }
}

/// Scores the hand in play, and shows it to all who are there.
pub(super) fn score(step: &mut Step, outcome: Outcome) {
    let game = &step.table.game;
    let Some((board, deal)) = game.live().and_then(|board| Some((board, board.deal()?))) else {
        return;
    };
    let mut sheet = game.sheet;
    // A ranked board's IMPs or matchpoints come from the service, and change as others play it.
    let scoring =
        if board.heading.ranked.is_some() { Scoring::Duplicate } else { game.rules.scoring };
    sheet.add(scoring, &board.heading, &deal, outcome);
    super::secrets::show(step, |_, _| true);
    announce(step, Event::Sheet(sheet));
    end(step, Ending::Scored(outcome));
}

/// Ends the hand in play, if there is one, and leaves the players to review it.
pub(super) fn end(step: &mut Step, ending: Ending) {
    if step.table.game.live().is_some() {
        announce(step, Event::Ended(ending));
        if step.table.game.tournament.is_none() {
            stand_ins::dismiss(step);
        }
        announce(step, Event::Reviewing(step.table.reviewers()));
    }
}

/// Ends the hand in play or under review, with no score, so that the next is dealt at once. `hands`
/// is how far the board number moves on from a hand in play.
pub(super) fn skip(step: &mut Step, hands: u32) {
    // Whoever has left does not get off by it.
    if let Some(sides) = step.table.game.live().map(Board::deserted_sides)
        && sides.0.contains(&true)
    {
        return end(step, Ending::Forfeited(sides));
    }
    let mut sheet = step.table.game.sheet;
    let is_live = step.table.game.live().is_some();
    if is_live {
        announce(step, Event::Ended(Ending::Skipped));
    }
    sheet.hands += if is_live { hands } else { hands.saturating_sub(1) };
    if sheet != step.table.game.sheet {
        announce(step, Event::Sheet(sheet));
    }
    if !step.table.game.reviewing.is_empty() {
        announce(step, Event::Reviewing(Vec::new()));
    }
}

pub(super) fn ready(step: &mut Step, by: &Occupant) {
    let mut reviewing = step.table.game.reviewing.clone();
    if reviewing.contains(&by.id) {
        reviewing.retain(|&id| id != by.id && step.table.room.person(id).is_some());
        announce(step, Event::Reviewing(reviewing));
    }
}

pub(super) fn expire(step: &mut Step, stalled: Option<Side>) {
    match stalled {
        Some(stalled) => {
            let mut sides = step.table.game.live().map(Board::deserted_sides).unwrap_or_default();
            sides[stalled] = true;
            end(step, Ending::Forfeited(sides))
        }
        None => skip(step, 1),
    }
}

/// Nobody gets a ranked board on the host's word alone, or a host could win from people who are not
/// looking.
pub(super) fn wait_for_the_idle(step: &mut Step) {
    let game = &step.table.game;
    let unasked =
        step.table.room.those(|p| p.idle && p.seat.is_some() && !game.reviewing.contains(&p.id));
    let is_hosted = game.rules.duplicate.is_some() && game.tournament.is_none();
    if is_hosted && game.live().is_none() && !unasked.is_empty() {
        announce(step, Event::Reviewing([game.reviewing.clone(), unasked].concat()));
    }
}
