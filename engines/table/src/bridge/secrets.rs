//! Who may see each hand, and hear each alert and word.

use gps_bridge::{Seat, Side};

use super::{Ask, Board, Bridge, Event, Occupant, Step, Table, announce, live, not_now, seat_of};
use crate::{Id, Refusal, To};

impl Table {
    /// Whether someone who makes no choices in this hand knows cards that the players do not.
    pub fn is_spectator(&self, person: &Occupant) -> bool {
        self.game.live().filter(|_| !self.game.rules.practice).is_some_and(|board| {
            let makes_no_choice = person.seat.is_none() || person.seat == board.dummy();
            makes_no_choice && board.knows_too_much(person.id, person.seat)
        })
    }
}

/// Whether someone in this seat, or with none an observer, sees a hand without asking.
fn is_due(game: &Bridge, board: &Board, seat: Option<Seat>, hand: Seat) -> bool {
    if board.ending.is_some() {
        // A ranked board was shown as it ended. The service knows of nobody who came later.
        return board.heading.ranked.is_none();
    }
    let Some((_, declarer)) = board.contract() else { return seat == Some(hand) };
    let sees_dummy = board.dummy_faced || seat == Some(declarer) && !game.rules.formal;
    let judges_claim = board.request.as_ref().is_some_and(|request| {
        matches!(request.ask, Ask::Claim(_)) && seat.is_some_and(|s| request.waiting.contains(&s))
    });
    seat == Some(hand)
        || game.rules.practice
        || judges_claim
        || hand == declarer.after(2) && sees_dummy
}

pub(super) fn show_what_is_due(step: &mut Step) {
    let game = step.table.game.clone();
    let Some(board) = &game.board else { return };
    show(step, |person, hand| is_due(&game, board, person.seat, hand));
    for (alert, told) in board.alerts.iter().filter(|_| board.ending.is_none()) {
        let hears = |person: &Occupant| {
            alert.hidden_from.is_none() || person.seat.is_some() && person.seat != alert.hidden_from
        };
        let untold = step.table.room.those(|person| hears(person) && !told.contains(&person.id));
        if !untold.is_empty() {
            step.tell(untold, crate::Event::Game(Event::Alerted(alert.clone())));
        }
    }
}

/// Shows each hand to those who pass the test for it, and have not seen it.
pub(super) fn show(step: &mut Step, test: impl Fn(&Occupant, Seat) -> bool) {
    for seat in Seat::ALL {
        let Some(board) = &step.table.game.board else { return };
        let new =
            step.table.room.those(|person| !board.has_seen(person.id, seat) && test(person, seat));
        if let Some(hand) = board.hands[seat].filter(|_| !new.is_empty()) {
            step.tell(new, crate::Event::Game(Event::Shown(seat, hand)));
        }
    }
}

pub(super) fn spectate(step: &mut Step, by: &Occupant, seats: &[Seat]) -> Result<(), Refusal> {
    let board = live(step)?;
    let cause = if board.heading.ranked.is_some() {
        "the cards of a ranked board stay hidden until it ends"
    } else if step.table.game.rules.formal {
        "there are no spectators in formal play"
    } else if by.seat.is_some() && by.seat != board.dummy() {
        "only an observer or dummy may see other hands"
    } else {
        show(step, |person, seat| person.id == by.id && seats.contains(&seat));
        return Ok(());
    };
    Err(Refusal::Forbidden(cause.to_owned()))
}

pub(super) fn set_convention_card(
    step: &mut Step,
    by: &Occupant,
    text: String,
) -> Result<(), Refusal> {
    let side = seat_of(by)?.side();
    // Everyone reads it, so it would be a way to talk.
    let has_begun = step.table.game.live().is_some_and(|board| !board.calls().is_empty());
    if step.table.is_spectator(by) || step.table.game.rules.formal && has_begun {
        return not_now("your convention card can be changed when this hand has ended");
    }
    announce(step, Event::ConventionCard(side, text));
    Ok(())
}

pub(super) fn hearers(table: &Table, from: &Occupant, to: To) -> Result<(Vec<Id>, To), Refusal> {
    if table.is_spectator(from) {
        return match to {
            To::Table | To::Spectators => {
                Ok((table.room.those(|person| table.is_spectator(person)), To::Spectators))
            }
            _ => Err(Refusal::Forbidden("a spectator may talk only to spectators".to_owned())),
        };
    }
    let is_formal = table.game.rules.formal && table.game.live().is_some() && from.seat.is_some();
    let (turns, to): (&[usize], To) = match to {
        To::Table if !is_formal => return Ok((table.room.those(|_| true), to)),
        To::Table | To::Opponents => (&[1, 3], To::Opponents),
        To::Left => (&[1], to),
        To::Right => (&[3], to),
        To::Spectators => return not_now("you are not a spectator"),
    };
    let seat = seat_of(from)?;
    let opponents = turns.iter().filter_map(|&turn| table.room.sitter(seat.after(turn)));
    Ok((opponents.map(|opponent| opponent.id).collect(), to))
}

pub(super) fn recap(game: &Bridge, to: Id) -> Vec<Event> {
    let mut events = vec![Event::Rules(game.rules), Event::Sheet(game.sheet)];
    events.push(Event::Reviewing(game.reviewing.clone()));
    events.extend(
        Side::ALL.map(|side| Event::ConventionCard(side, game.convention_cards[side].clone())),
    );
    // The service notes who joins during a ranked board, but not who comes after it.
    let board = game.board.as_ref();
    let Some(board) = board.filter(|b| b.ending.is_none() || b.heading.ranked.is_none()) else {
        return events;
    };
    events.push(Event::Dealt(board.heading.clone()));
    let seen = Seat::ALL.into_iter().filter(|&seat| board.has_seen(to, seat));
    events.extend(seen.filter_map(|seat| Some(Event::Shown(seat, board.hands[seat]?))));
    let moved = |(seat, made)| Event::Moved { seat, made, by_clock: false };
    events.extend(board.moves().into_iter().map(moved));
    let told = board.alerts.iter().filter(|(_, told)| told.contains(&to));
    events.extend(told.map(|(alert, _)| Event::Alerted(alert.clone())));
    events.extend(Seat::ALL.iter().filter_map(|&s| Some(Event::Deserted(s, board.deserters[s]?))));
    events.extend(board.request.clone().map(Event::Asked));
    events.extend(board.ending.map(Event::Ended));
    events
}
