//! Alerting calls, and asking what they mean. `secrets` tells each alert to those who may know it.

use gps_bridge::Seat;

use super::board::ALERTS;
use super::{Alert, Board, Event, Occupant, Question, Step, Table, live, not_now, seat_of};
use crate::{PlayerId, Refusal};

impl Table {
    /// Whom someone would ask about the call in this place of the auction.
    pub fn may_ask(&self, by: &Occupant, call: usize) -> Result<PlayerId, Refusal> {
        let (seat, board) = (seat_of(by)?, live(self)?);
        let bidder = bidder(board, call)?;
        if bidder.side() == seat.side() {
            return Err(Refusal::Forbidden("you may ask only about an opponent's call".to_owned()));
        }
        // Law 43A1.
        if !board.makes_choices(by.seat) {
            return Err(Refusal::Forbidden("dummy may not ask about a call".to_owned()));
        }
        if board.questions.iter().any(|(open, _)| *open == Question { call, from: seat }) {
            return not_now("you have asked about that call, and have yet to be answered");
        }
        match self.room.sitter(bidder) {
            Some(sitter) if sitter.is_robot() => {
                not_now("a robot explains its calls as it makes them")
            }
            Some(sitter) => Ok(sitter.id),
            None => not_now("whoever made that call has left"),
        }
    }

    pub fn may_explain(&self, by: &Occupant, call: usize) -> Result<(), Refusal> {
        if bidder(live(self)?, call)? != seat_of(by)? {
            return Err(Refusal::Forbidden("you may explain only your own call".to_owned()));
        }
        require_no_spectator(self, by)
    }
}

fn bidder(board: &Board, call: usize) -> Result<Seat, Refusal> {
    board.bidder(call).ok_or_else(|| {
        let calls = board.calls().len();
        Refusal::Invalid(format!("there is no call {call}; there are {calls}, counted from 0"))
    })
}

fn require_no_spectator(table: &Table, by: &Occupant) -> Result<(), Refusal> {
    if table.is_spectator(by) {
        return Err(Refusal::Forbidden("a spectator may not alert".to_owned()));
    }
    Ok(())
}

pub(super) fn ask(step: &mut Step, by: &Occupant, call: usize) -> Result<(), Refusal> {
    let bidder = step.table.may_ask(by, call)?;
    let question = Question { call, from: seat_of(by)? };
    let event = Event::Questioned { question, answered: false };
    step.tell(vec![by.id, bidder], crate::Event::Game(event));
    Ok(())
}

pub(super) fn explain(
    step: &mut Step,
    by: &Occupant,
    call: usize,
    text: String,
) -> Result<(), Refusal> {
    step.table.may_explain(by, call)?;
    let mut answered = live(&step.table)?.questions.clone();
    answered.retain(|(question, _)| question.call == call && !text.is_empty());
    add_own(step, by, call, text)?;
    for (question, told) in answered {
        let event = Event::Questioned { question, answered: true };
        step.tell(step.table.room.those(|p| told.contains(&p.id)), crate::Event::Game(event));
    }
    Ok(())
}

pub(super) fn add_own(
    step: &mut Step,
    by: &Occupant,
    call: usize,
    explanation: String,
) -> Result<(), Refusal> {
    // A robot's system is no secret from its partner, and its call stands without the words.
    if by.is_robot() {
        return add(step, Alert { call, explanation, hidden_from: None, routine: true }).or(Ok(()));
    }
    let hidden_from = Some(seat_of(by)?.after(2));
    add(step, Alert { call, explanation, hidden_from, routine: false })
}

pub(super) fn alert_partner(
    step: &mut Step,
    by: &Occupant,
    explanation: String,
) -> Result<(), Refusal> {
    let table = &step.table;
    let (partner, board) = (seat_of(by)?.after(2), live(table)?);
    require_no_spectator(table, by)?;
    if board.dummy_faced {
        return not_now("the opening lead has been made, so it is too late to alert");
    }
    let Some(call) = board.moves().iter().rposition(|&(seat, _)| seat == partner) else {
        return not_now("your partner has not called yet");
    };
    let is_hidden = table.game.rules.formal || table.partner_out_of_earshot(by).is_some();
    add(
        step,
        Alert { call, explanation, hidden_from: is_hidden.then_some(partner), routine: false },
    )
}

fn add(step: &mut Step, alert: Alert) -> Result<(), Refusal> {
    if live(&step.table)?.alerts.len() >= ALERTS {
        return Err(Refusal::PastLimit(format!("this hand has had its limit of {ALERTS} alerts")));
    }
    step.tell(Vec::new(), crate::Event::Game(Event::Alerted(alert)));
    Ok(())
}
