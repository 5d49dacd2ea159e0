//! Who may see each hand, and hear each alert and word.

use gps_bridge::{Seat, Side};

use super::{
    Board, Bridge, Event, Kibitzers, Occupant, Step, Table, announce, live, not_now, seat_of,
};
use crate::{PlayerId, Refusal, To};

impl Table {
    /// Whether someone who makes no choices in this hand knows cards that the players do not.
    pub fn is_spectator(&self, person: &Occupant) -> bool {
        self.game.live().filter(|_| !self.game.rules.practice).is_some_and(|board| {
            !board.makes_choices(person.seat)
                && board.knows_too_much(person.id, person.seat)
                && !self.is_director(person)
        })
    }

    /// Whether someone may ask to see other hands.
    pub fn may_spectate(&self, by: &Occupant) -> Result<(), Refusal> {
        let (board, rules) = (live(self)?, self.game.rules);
        let cause = if self.is_director(by) {
            return Ok(());
        } else if board.heading.ranked.is_some() {
            "the cards of a ranked board stay hidden until it ends"
        } else if rules.formal {
            "there are no spectators in formal play"
        } else if board.makes_choices(by.seat) || self.game.seat_held_for(by.id).is_some() {
            "only an observer or dummy may see other hands"
        } else if by.seat.is_none() && rules.kibitzers != Kibitzers::SeeAll {
            "the host does not let kibitzers see the hands"
        } else {
            return Ok(());
        };
        Err(Refusal::Forbidden(cause.to_owned()))
    }

    /// Who hears what someone says to the whole table.
    pub fn talk_goes_to(&self, from: &Occupant) -> To {
        let is_formal = self.game.rules.formal && self.game.live().is_some() && from.seat.is_some();
        if self.is_spectator(from) {
            To::Spectators
        } else if is_formal || self.partner_out_of_earshot(from).is_some() {
            // Kibitzers are left out too, since they could pass it on.
            To::Opponents
        } else {
            To::Table
        }
    }

    /// During a ranked hand, partners may tell each other only what a person on the other side hears.
    pub(super) fn partner_out_of_earshot(&self, from: &Occupant) -> Option<PlayerId> {
        let seat = from.seat.filter(|_| self.game.is_ranked_live())?;
        let mut opponents =
            [1, 3].into_iter().filter_map(|turn| self.room.sitter(seat.after(turn)));
        let is_overheard = opponents.any(|p| !p.is_robot() && !p.bot && !p.away)
            || self.room.people.iter().any(|person| self.is_director(person));
        let partner = self.room.sitter(seat.after(2)).filter(|partner| !partner.is_robot());
        // A partner who has left may come back to the hand.
        let partner =
            partner.map(|p| p.id).or(self.game.held[seat.after(2)].as_ref().map(|h| h.id));
        partner.filter(|_| !is_overheard)
    }
}

/// Whether someone in this seat, or with none an observer, sees a hand without asking.
fn is_due(table: &Table, board: &Board, seat: Option<Seat>, hand: Seat) -> bool {
    if board.ending.is_some() {
        // A ranked board was shown as it ended. The service knows of nobody who came later.
        return board.heading.ranked.is_none();
    }
    let Some((_, declarer)) = board.contract() else { return seat == Some(hand) };
    let (rules, dummy) = (table.game.rules, declarer.after(2));
    let plays_both =
        seat == Some(board.player_of(declarer)) && (board.dummy_faced || !rules.formal);
    // Declarer's claim lays every card open to the defenders. A defender's shows only their own.
    let is_claimed = table.claimer().zip(seat).is_some_and(|(claimer, seat)| {
        seat.side() != claimer.side() && (claimer == declarer || hand == claimer || hand == dummy)
    });
    seat == Some(hand)
        || rules.practice
        || is_claimed
        || hand == dummy && board.dummy_faced
        || plays_both && !board.is_defender(hand)
}

pub(super) fn show_what_is_due(step: &mut Step) {
    let table = step.table.clone();
    let Some(board) = &table.game.board else { return };
    show(step, |person, hand| is_due(&table, board, person.seat, hand));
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
    step.table.may_spectate(by)?;
    show(step, |person, seat| person.id == by.id && seats.contains(&seat));
    Ok(())
}

pub(super) fn set_convention_card(
    step: &mut Step,
    by: &Occupant,
    text: String,
) -> Result<(), Refusal> {
    let side = seat_of(by)?.side();
    // Everyone reads it, so it would be a way to talk.
    let has_begun = step.table.game.live().is_some_and(|board| !board.calls().is_empty());
    let is_unheard = step.table.partner_out_of_earshot(by).is_some();
    if step.table.is_spectator(by) || step.table.game.rules.formal && has_begun || is_unheard {
        return not_now("your convention card can be changed when this hand has ended");
    }
    announce(step, Event::ConventionCard(side, text));
    Ok(())
}

pub(super) fn hearers(
    table: &Table,
    from: &Occupant,
    to: To,
) -> Result<(Vec<PlayerId>, To), Refusal> {
    if table.is_spectator(from) {
        return match to {
            To::Table | To::Spectators => {
                Ok((table.room.those(|person| table.is_spectator(person)), To::Spectators))
            }
            _ => Err(Refusal::Forbidden("a spectator may talk only to spectators".to_owned())),
        };
    }
    let (turns, to): (&[usize], To) = match to {
        To::Table if table.talk_goes_to(from) == To::Table => {
            return Ok((table.room.those(|_| true), to));
        }
        To::Table | To::Opponents => (&[1, 3], To::Opponents),
        To::Left => (&[1], to),
        To::Right => (&[3], to),
        To::Spectators => return not_now("you are not a spectator"),
    };
    let seat = seat_of(from)?;
    let opponents = turns.iter().filter_map(|&turn| table.room.sitter(seat.after(turn)));
    Ok((opponents.map(|opponent| opponent.id).collect(), to))
}

pub(super) fn recap(game: &Bridge, to: PlayerId) -> Vec<Event> {
    let mut events = vec![Event::Rules(game.rules), Event::Sheet(game.sheet)];
    events.extend(game.tournament.clone().map(Event::Tournament));
    events.push(Event::Reviewing(game.reviewing.clone()));
    events.extend(
        Side::ALL.map(|side| Event::ConventionCard(side, game.convention_cards[side].clone())),
    );
    let held = Seat::ALL.into_iter().filter(|&seat| game.held[seat].is_some());
    events.extend(held.map(|seat| Event::Held(seat, game.held[seat].clone())));
    // The service notes who joins during a ranked board, but not who comes after it.
    let board = game.board.as_ref();
    let Some(board) = board.filter(|b| b.ending.is_none() || b.heading.ranked.is_none()) else {
        return events;
    };
    let changed = Side::ALL
        .into_iter()
        .filter(|&side| board.convention_cards[side] != game.convention_cards[side]);
    events.extend(
        changed
            .clone()
            .map(|side| Event::ConventionCard(side, board.convention_cards[side].clone())),
    );
    events.push(Event::Dealt(board.heading.clone()));
    events.extend(
        changed.map(|side| Event::ConventionCard(side, game.convention_cards[side].clone())),
    );
    let seen = Seat::ALL.into_iter().filter(|&seat| board.has_seen(to, seat));
    events.extend(seen.filter_map(|seat| Some(Event::Shown(seat, board.hands[seat]?))));
    let moved = |(seat, made)| Event::Moved { seat, made, by_clock: false };
    events.extend(board.moves().into_iter().map(moved));
    let told = board.alerts.iter().filter(|(_, told)| told.contains(&to));
    events.extend(told.map(|(alert, _)| Event::Alerted(alert.clone())));
    events.extend(Seat::ALL.iter().filter_map(|&s| Some(Event::Deserted(s, board.deserters[s]?))));
    let asked = board.questions.iter().filter(|(_, told)| told.contains(&to));
    events.extend(asked.map(|&(question, _)| Event::Questioned { question, answered: false }));
    events.extend(board.dummy_plays.then_some(Event::DummyPlays(true)));
    events.extend(board.request.clone().map(Event::Asked));
    events.extend(board.ending.map(Event::Ended));
    events
}
