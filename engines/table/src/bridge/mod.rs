//! Bridge at a table.
//!
//! `board` is the hand in play and `sheet` the running score. `dealing` starts and ends hands,
//! `moves` takes calls and cards, `alerts` explains calls, `consent` asks the other side, `hosting`
//! is the host's commands, `seating` guards the seats, `stand_ins` has robots and people play for
//! each other, and `secrets` says who may see and hear what. At a `tournament`'s table, directions
//! take the host's place.

mod alerts;
mod board;
mod consent;
mod dealing;
mod hosting;
mod message;
mod moves;
mod seating;
mod secrets;
mod sheet;
mod stand_ins;
mod tournament;

pub use board::{Alert, Board, Ending, Heading, Question, Ranked};
use gps_bridge::{BySeat, BySide, Method, Seat};
pub use message::{Ask, Command, Event, Input, Move, Order, Request};
pub use moves::Turn;
pub use sheet::{Scoring, Sheet};
pub use tournament::{Direction, Opening, Tournament, Upcoming};

use crate::{Game, InvalidEvent, PlayerId, Progress, Refusal, To};

pub type Table = crate::Table<Bridge>;
pub type Occupant = crate::Occupant<Seat>;
type Step = crate::Step<Bridge>;

/// How the host has set the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub scoring: Scoring,
    /// The boards come from the service, and are ranked by this method.
    pub duplicate: Option<Method>,
    /// The host sends each board, as from a file, and the table deals none itself.
    pub host_deals: bool,
    pub formal: bool,
    pub practice: bool,
    pub autopass: bool,
    /// Seconds for a call or a card, or 0 for no clock.
    pub clock: u32,
    /// A person whose robot partner declares plays the hand.
    pub play_for_robot: bool,
    pub kibitzers: Kibitzers,
}

/// What the table allows those who have no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kibitzers {
    None,
    Allowed,
    /// On an unranked board they may also ask to see every hand.
    SeeAll,
}

/// Someone who gets their seat back when they return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    pub id: PlayerId,
    pub name: String,
}

impl Default for Rules {
    fn default() -> Self {
        let scoring = Scoring::Rubber;
        Self {
            scoring,
            duplicate: None,
            host_deals: false,
            formal: false,
            practice: false,
            autopass: true,
            clock: 0,
            play_for_robot: false,
            kibitzers: Kibitzers::SeeAll,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bridge {
    pub rules: Rules,
    pub sheet: Sheet,
    pub convention_cards: BySide<String>,
    /// The hand in play, or the last one.
    pub board: Option<Board>,
    /// Those who are not yet ready for the next hand.
    pub reviewing: Vec<PlayerId>,
    pub held: BySeat<Option<Held>>,
    /// If one runs the table.
    pub tournament: Option<Tournament>,
    pub upcoming: Upcoming,
    movers: tournament::Movers,
}

impl Bridge {
    /// The cards that robots go by. On a ranked board nobody may choose a system to suit their hand, or have
    /// the auction read anew, so a change waits for the next.
    pub fn cards_in_force(&self) -> &BySide<String> {
        let ranked = self.live().filter(|board| board.heading.ranked.is_some());
        ranked.map_or(&self.convention_cards, |board| &board.convention_cards)
    }

    /// The hand that is being bid or played.
    pub fn live(&self) -> Option<&Board> {
        self.board.as_ref().filter(|board| board.ending.is_none())
    }

    /// Whether a board from the service is being bid or played.
    pub fn is_ranked_live(&self) -> bool {
        self.live().is_some_and(|board| board.heading.ranked.is_some())
    }

    /// The seat that is held for someone, if one is.
    pub fn seat_held_for(&self, id: PlayerId) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.held[seat].as_ref().is_some_and(|h| h.id == id))
    }
}

fn announce(step: &mut Step, event: Event) {
    step.announce(crate::Event::Game(event));
}

fn not_now<T>(cause: &str) -> Result<T, Refusal> {
    Err(Refusal::NotNow(cause.to_owned()))
}

/// The hand in play, for a command that needs one.
fn live(table: &Table) -> Result<&Board, Refusal> {
    table.game.live().map_or_else(|| not_now("no hand is being played"), Ok)
}

fn seat_of(person: &Occupant) -> Result<Seat, Refusal> {
    person
        .seat
        .ok_or_else(|| Refusal::Forbidden("only a player with a seat may do that".to_owned()))
}

impl Game for Bridge {
    type Seat = Seat;
    type Command = Command;
    type Input = Input;
    type Event = Event;

    const SEATS: &[Seat] = &Seat::ALL;
    const HAS_ROBOTS: bool = true;

    fn partner(seat: Seat) -> Option<Seat> {
        Some(seat.after(2))
    }

    fn apply(&mut self, event: &Event, audience: &[PlayerId]) -> Result<(), InvalidEvent> {
        if self.tournament.is_some() {
            tournament::follow(self, event);
        }
        match event {
            Event::Tournament(tournament) => self.tournament = Some(tournament.clone()),
            Event::Upcoming(upcoming) => self.upcoming.clone_from(upcoming),
            Event::Rules(rules) => self.rules = *rules,
            Event::Sheet(sheet) => self.sheet = *sheet,
            Event::ConventionCard(side, text) => self.convention_cards[*side].clone_from(text),
            Event::Reviewing(people) => self.reviewing.clone_from(people),
            Event::Held(seat, held) => self.held[*seat].clone_from(held),
            Event::Dealt(heading) => {
                let board = self.board.insert(Board::new(heading.clone()));
                board.convention_cards.clone_from(&self.convention_cards);
            }
            event => {
                let board =
                    self.board.as_mut().ok_or_else(|| InvalidEvent::of("no hand was dealt"))?;
                board.apply(event, audience)?;
            }
        }
        Ok(())
    }

    fn recap(&self, to: PlayerId) -> Vec<Event> {
        secrets::recap(self, to)
    }

    fn command(step: &mut Step, by: &Occupant, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Move(chosen, alert) => moves::make(step, by, chosen, alert),
            Command::Alert(explanation) => alerts::alert_partner(step, by, explanation),
            Command::Ask(call) => alerts::ask(step, by, call),
            Command::Explain(call, text) => alerts::explain(step, by, call, text),
            Command::Claim(tricks) => consent::claim(step, by, tricks),
            Command::Undo => consent::undo(step, by),
            Command::Answer(agrees) => consent::answer(step, by, agrees),
            Command::Ready => {
                dealing::ready(step, by);
                Ok(())
            }
            Command::Spectate(seats) => secrets::spectate(step, by, &seats),
            Command::ConventionCard(text) => secrets::set_convention_card(step, by, text),
            Command::Host(order) => {
                step.table.room.require_host(by.id)?;
                hosting::obey(step, order)
            }
        }
    }

    fn input(step: &mut Step, input: Input) -> Result<(), Refusal> {
        match input {
            Input::Deal(deal, heading) => dealing::deal(step, &deal, heading),
            Input::TimeUp => moves::time_up(step),
            Input::Direction(direction) => tournament::obey(step, direction),
            Input::Expire(stalled) => {
                dealing::expire(step, stalled);
                Ok(())
            }
        }
    }

    fn advance(step: &mut Step) {
        stand_ins::give_seats_back(step);
        match step.table.game.tournament {
            Some(_) => tournament::advance(step),
            None => stand_ins::seat_for_deserters(step),
        }
        stand_ins::settle_who_declares(step);
        seating::send_kibitzers_out(step);
        moves::pass_for_empty_seats(step);
        dealing::wait_for_the_idle(step);
        secrets::show_what_is_due(step);
    }

    fn is_ranked(table: &Table) -> bool {
        table.game.rules.duplicate.is_some()
    }

    fn is_at_stake(table: &Table) -> bool {
        table.game.is_ranked_live()
    }

    fn must_finish(table: &Table) -> bool {
        table.game.is_ranked_live() || table.game.tournament.is_some()
    }

    fn progress(table: &Table) -> Option<Progress> {
        table.tournament_progress()
    }

    fn hearers(table: &Table, from: &Occupant, to: To) -> Result<(Vec<PlayerId>, To), Refusal> {
        secrets::hearers(table, from, to)
    }

    fn partner_out_of_earshot(table: &Table, from: &Occupant) -> Option<PlayerId> {
        table.partner_out_of_earshot(from)
    }

    fn make_way_for_robot(step: &mut Step, by: &Occupant, seat: Seat) -> Result<bool, Refusal> {
        stand_ins::make_way(step, by, seat)
    }

    fn may_enter(table: &Table, who: &Occupant) -> Result<(), Refusal> {
        seating::may_enter(table, who)
    }

    fn knows_too_much(table: &Table, who: PlayerId, seat: Seat) -> bool {
        let board = table.game.live().filter(|_| !table.game.rules.practice);
        board.is_some_and(|board| board.knows_too_much(who, Some(seat)))
    }

    fn before_seating(step: &mut Step, who: &Occupant, seat: Option<Seat>) -> Result<(), Refusal> {
        seating::before_seating(step, who, seat)
    }

    fn before_disconnecting(step: &mut Step, who: &Occupant) -> Result<bool, Refusal> {
        let needs_consent = who.seat.is_some() && step.table.game.is_ranked_live();
        if needs_consent {
            consent::ask_both_sides(step, Ask::Disconnect(who.id))?;
        }
        Ok(!needs_consent)
    }

    fn before_leaving(step: &mut Step, who: &Occupant) {
        seating::before_leaving(step, who);
    }

    fn before_closing(step: &mut Step) {
        dealing::skip(step, 1);
    }
}
