//! Calls and cards, and the moves that the table makes itself.

use gps_bridge::{Call, Outcome, Seat, Side, Tricks};

use super::{
    Ask, Board, Event, Heading, Move, Occupant, Step, Table, alerts, announce, dealing, live,
    not_now, seat_of,
};
use crate::Refusal;

/// Seconds for a move on a ranked board, where the host has set no clock.
const RANKED_CLOCK: u32 = 120;
/// Seconds for someone whose last move the clock made, so that waiting it out gains little.
const LATE_CLOCK: u32 = 10;

/// What one run of the clock is for. Each move has its own, and so has each claim and the time after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub heading: Heading,
    moves: usize,
    claims: u8,
    is_claimed: bool,
}

impl Table {
    pub fn timed_turn(&self) -> Option<Turn> {
        let board = self.game.live()?;
        let moves = board.calls().len() + board.cards().len();
        Some(Turn {
            heading: board.heading.clone(),
            moves,
            claims: board.claims,
            is_claimed: is_claimed(board),
        })
    }

    /// Whether someone in this seat chooses the next move.
    fn is_mover(&self, board: &Board, seat: Seat) -> bool {
        seat == board.player_of(board.turn()) || self.game.rules.practice && board.play.is_some()
    }

    /// What someone in this seat may call or play now. Cards come from the two of clubs up.
    pub fn legal_moves(&self, seat: Option<Seat>) -> Vec<Move> {
        match self.game.live().zip(seat) {
            Some((board, seat)) if self.is_mover(board, seat) && !is_claimed(board) => {
                choices(board)
            }
            _ => Vec::new(),
        }
    }

    /// Whether someone in this seat is to call, and has a robot for a partner.
    pub fn calls_to_robot(&self, seat: Option<Seat>) -> bool {
        self.game.live().zip(seat).is_some_and(|(board, seat)| {
            !board.auction.is_over()
                && board.turn() == seat
                && self.room.sitter(seat.after(2)).is_some_and(Occupant::is_robot)
        })
    }

    /// The side that the table is waiting for. While a claim is open, that is the side that made it.
    pub fn delaying_side(&self) -> Option<Side> {
        let board = self.game.live()?;
        Some(self.claimer().unwrap_or(board.turn()).side())
    }

    /// How many seconds the next move may take, if it is timed. A player who is away is not: their
    /// seat is held instead.
    pub fn clock(&self) -> Option<u32> {
        let is_untimed = self.game.tournament.as_ref().is_some_and(|t| t.is_solo || t.is_paused);
        let board = self.game.live().filter(|_| !is_untimed)?;
        let mover = board.player_of(board.turn());
        let is_there =
            |&seat: &Seat| self.room.sitter(seat).is_some_and(|p| !p.away && !p.is_robot());
        let judges = board.request.iter().filter(|_| is_claimed(board)).flat_map(|r| &r.waiting);
        judges.chain([&mover]).find(|seat| is_there(seat))?;
        let seconds = match self.game.rules.clock {
            0 => board.heading.ranked.as_ref().map(|_| RANKED_CLOCK)?,
            seconds => seconds,
        };
        Some(if board.late[mover] && !is_claimed(board) {
            seconds.min(LATE_CLOCK)
        } else {
            seconds
        })
    }
}

fn is_claimed(board: &Board) -> bool {
    board.request.as_ref().is_some_and(|request| matches!(request.ask, Ask::Claim(_)))
}

fn choices(board: &Board) -> Vec<Move> {
    let Some(play) = &board.play else {
        return board.auction.legal_calls().into_iter().map(Move::Call).collect();
    };
    let mut cards: Vec<_> = play.legal_cards().cards().collect();
    cards.sort_by_key(|card| (card.suit, card.rank));
    cards.into_iter().map(Move::Card).collect()
}

pub(super) fn make(
    step: &mut Step,
    by: &Occupant,
    chosen: Move,
    alert: Option<String>,
) -> Result<(), Refusal> {
    let (seat, board) = (seat_of(by)?, live(&step.table)?);
    if is_claimed(board) {
        return not_now("the claim must be answered first");
    }
    if !step.table.is_mover(board, seat) {
        return Err(Refusal::Invalid(match board.turn() {
            turn if turn == seat && board.dummy_plays => "your partner plays this hand".to_owned(),
            turn if turn == seat => {
                "it is dummy's turn, and declarer plays dummy's cards".to_owned()
            }
            turn => format!("it is {}'s turn, not yours", turn.name()),
        }));
    }
    board.clone().make(chosen).map_err(Refusal::Invalid)?;
    if alert.is_some() && matches!(chosen, Move::Card(_)) {
        return Err(Refusal::Invalid("only a call can be alerted".to_owned()));
    }
    let call = board.calls().len();
    take(step, chosen, false);
    match alert.filter(|_| step.table.game.live().is_some()) {
        Some(explanation) => alerts::add_own(step, by, call, explanation),
        None => Ok(()),
    }
}

/// Makes a legal move, and ends the hand if it is the last.
pub(super) fn take(step: &mut Step, made: Move, by_clock: bool) {
    let Some(board) = step.table.game.live() else { return };
    let seat = board.turn();
    if board.request.is_some() {
        announce(step, Event::Settled { granted: false });
    }
    announce(step, Event::Moved { seat, made, by_clock });
    let Some(board) = step.table.game.live().filter(|board| board.auction.is_over()) else {
        return;
    };
    match board.contract().zip(board.play.as_ref()) {
        None => dealing::score(step, Outcome::PassedOut),
        Some(((contract, declarer), play)) if play.is_over() => {
            let tricks = Tricks::new(play.tricks_won(declarer.side())).expect("thirteen at most");
            dealing::score(step, Outcome::Played { contract, declarer, tricks });
        }
        Some(_) => {}
    }
}

/// A request lapses. Otherwise the table passes, or plays the lowest card.
pub(super) fn time_up(step: &mut Step) -> Result<(), Refusal> {
    let board = live(&step.table)?;
    if is_claimed(board) {
        announce(step, Event::Settled { granted: false });
        return Ok(());
    }
    let lowest = choices(board).into_iter().min_by_key(|choice| match choice {
        Move::Call(_) => None,
        Move::Card(card) => Some(card.rank),
    });
    let late = step.table.room.sitter(board.player_of(board.turn())).map(|sitter| sitter.id);
    late.into_iter().for_each(|id| step.change_person(id, |person| person.idle = true));
    lowest.into_iter().for_each(|made| take(step, made, true));
    Ok(())
}

pub(super) fn pass_for_empty_seats(step: &mut Step) {
    let (rules, room) = (step.table.game.rules, &step.table.room);
    if !rules.practice || !rules.autopass || room.people.iter().all(|person| person.seat.is_none())
    {
        return;
    }
    while let Some(board) = step.table.game.live()
        && !board.auction.is_over()
        && step.table.room.sitter(board.turn()).is_none()
    {
        take(step, Move::Call(Call::Pass), false);
    }
}
