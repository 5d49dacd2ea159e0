//! A table that a tournament runs. It has no host and no kibitzers: its seats and boards come by
//! [`Direction`], and a robot stands in for whoever is not there.

use gps_bridge::{BySeat, BySide, Deal, Method, Seat, Side};

use super::{
    Ask, Bridge, Ending, Event, Heading, Kibitzers, Move, Occupant, Rules, Scoring, Step, Table,
    announce, consent, dealing, moves, not_now, stand_ins,
};
use crate::{PlayerId, Progress, Refusal, Terms};

/// What everyone at the table knows of its tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament {
    pub id: String,
    pub title: String,
    pub round: u32,
    pub rounds: u32,
    /// The table's number in the movement.
    pub table: u32,
    /// The number of the round's last board.
    pub last_board: u32,
    pub is_solo: bool,
    pub is_paused: bool,
    /// When time runs out, in seconds since 1970.
    pub ends_at: i64,
}

/// What only the table's runner knows of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Upcoming {
    /// In the order of their numbers.
    pub boards: Vec<(Deal, Heading)>,
    /// The same at every table, so that robots make the same play in the same position.
    pub robot_seed: u64,
}

#[derive(Clone, Debug)]
pub enum Direction {
    Open(Box<Opening>),
    Terms(Tournament),
    /// Those that have been dealt already are passed over.
    Boards(Upcoming),
    /// Ends the board of this number if it is in play, or with none whichever is.
    EndBoard(Option<u32>),
    /// The pause after a board is over.
    EndReview,
    /// With nobody, a robot takes the seat.
    Substitute(Seat, Option<Occupant>),
    /// Lets in the director, or a player whose seat is held.
    Admit(Occupant),
    /// Takes back this seat's last call or card, and all since.
    Undo(Seat),
}

#[derive(Clone, Debug)]
pub struct Opening {
    /// The table's id in the directory.
    pub listing: String,
    pub tournament: Tournament,
    pub method: Method,
    /// Each with their seat. A robot stands in for one who is away, and takes any other seat.
    pub people: Vec<Occupant>,
    pub convention_cards: BySide<String>,
    pub upcoming: Upcoming,
    /// How far the first board had got, when a solo player left it.
    pub moves: Vec<Move>,
}

/// Who has made each seat's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Movers {
    /// Its own player has, on any board at this table.
    ever: BySeat<bool>,
    /// They have on this board.
    own: BySeat<bool>,
    /// A robot has on this board, for a player who was not there.
    stand_in: BySeat<bool>,
}

/// Follows an event, before the rest of the state does.
pub(super) fn follow(game: &mut Bridge, event: &Event) {
    match (event, &game.board) {
        (Event::Dealt(heading), _) => {
            game.upcoming.boards.retain(|(_, later)| later.number > heading.number);
            game.movers = Movers { ever: game.movers.ever, ..Movers::default() };
        }
        (Event::Moved { seat, by_clock, .. }, Some(board)) => {
            let mover = board.player_of(*seat);
            if game.held[mover].is_some() {
                game.movers.stand_in[mover] = true;
            } else if !by_clock {
                (game.movers.own[mover], game.movers.ever[mover]) = (true, true);
            }
        }
        _ => {}
    }
}

impl Table {
    /// At a tournament's table, anyone with no seat of their own is directing.
    pub fn is_director(&self, person: &Occupant) -> bool {
        self.game.tournament.is_some()
            && person.seat.is_none()
            && !person.is_robot()
            && self.game.seat_held_for(person.id).is_none()
    }

    /// Whether a tournament has seated someone who has yet to make a move here.
    pub fn has_yet_to_play(&self, id: PlayerId) -> bool {
        let seat = self.room.person(id).and_then(|person| person.seat);
        self.game.tournament.is_some() && seat.is_some_and(|seat| !self.game.movers.ever[seat])
    }

    /// Whom the last board counts for. It never counts for someone who did not come.
    pub fn board_players(&self) -> BySeat<Option<PlayerId>> {
        let Movers { ever, own, stand_in } = self.game.movers;
        BySeat(Seat::ALL.map(|seat| {
            let sitter = self.room.sitter(seat).map(|sitter| sitter.id);
            match &self.game.held[seat] {
                Some(held) if own[seat] => Some(held.id),
                Some(_) => sitter.filter(|_| stand_in[seat]),
                None => sitter.filter(|sitter| ever[seat] || sitter.is_robot()),
            }
        }))
    }

    /// The sides for which a robot stood in on the last board, or that had left it unfinished.
    pub fn absent_sides(&self) -> BySide<bool> {
        let ending = self.game.board.as_ref().and_then(|board| board.ending);
        let is_absent = |&seat: &Seat| {
            self.game.movers.stand_in[seat]
                || self.game.held[seat].is_some() && !matches!(ending, Some(Ending::Scored(_)))
        };
        BySide(Side::ALL.map(|side| side.seats().iter().any(is_absent)))
    }

    pub(super) fn tournament_progress(&self) -> Option<Progress> {
        self.game.tournament.as_ref()?;
        let board = self.game.live().map(|board| board.heading.number);
        let is_finished = self.closed || board.is_none() && self.game.upcoming.boards.is_empty();
        Some(Progress { board, is_finished, is_ready: is_finished && !self.is_reviewing() })
    }

    /// Whether a player is still looking at the last board.
    pub fn is_reviewing(&self) -> bool {
        let is_seated = |&id: &PlayerId| self.room.person(id).is_some_and(|p| p.seat.is_some());
        self.game.reviewing.iter().any(is_seated)
    }
}

pub(super) fn obey(step: &mut Step, direction: Direction) -> Result<(), Refusal> {
    if step.table.game.tournament.is_some() == matches!(direction, Direction::Open(_)) {
        return not_now("that is not for this table");
    }
    let (live, last) = (step.table.game.live(), step.table.game.board.as_ref());
    match direction {
        Direction::Open(opening) => return open(step, *opening),
        Direction::Terms(tournament) => announce(step, Event::Tournament(tournament)),
        Direction::Boards(mut upcoming) => {
            let dealt = last.map_or(0, |board| board.heading.number);
            upcoming.boards.retain(|(_, heading)| heading.number > dealt);
            keep(step, upcoming);
        }
        Direction::EndBoard(number) => {
            if live.is_some_and(|board| number.is_none_or(|own| own == board.heading.number)) {
                dealing::end(step, Ending::Skipped);
            }
        }
        Direction::EndReview if !step.table.is_reviewing() => {}
        Direction::EndReview => announce(step, Event::Reviewing(Vec::new())),
        Direction::Substitute(seat, person) => substitute(step, seat, person),
        Direction::Admit(person) if step.table.room.person(person.id).is_some() => {}
        Direction::Admit(person) => step.welcome(person),
        Direction::Undo(seat) => {
            let text = match live.map(|board| board.last_choice(|player| player == seat)) {
                Some(Ok(standing)) => {
                    consent::lapse(step);
                    consent::grant(step, Ask::Undo(standing));
                    format!("The director lets {} take back their last move.", seat.name())
                }
                _ => format!("{} has no move that the director can take back.", seat.name()),
            };
            step.announce(crate::Event::Notice(text));
        }
    }
    Ok(())
}

fn keep(step: &mut Step, upcoming: Upcoming) {
    if upcoming != step.table.game.upcoming {
        step.tell(Vec::new(), crate::Event::Game(Event::Upcoming(upcoming)));
    }
}

/// All are welcomed first, so that one event tells them all of each thing.
fn open(step: &mut Step, opening: Opening) -> Result<(), Refusal> {
    let Opening { listing, tournament, method, people, convention_cards, upcoming, .. } = opening;
    let (absent, present): (Vec<_>, Vec<_>) = people.into_iter().partition(|person| person.away);
    let ids = Vec::from_iter(present.iter().map(|person| person.id));
    ids.iter().for_each(|&id| step.push(vec![id], true, crate::Event::Welcome(id)));
    let terms = step.table.room.terms.clone();
    let terms = Terms { house: true, listing, invitation_only: true, ..terms };
    step.tell(ids.clone(), crate::Event::Terms(terms));
    step.tell(ids.clone(), crate::Event::Game(Event::Tournament(tournament)));
    present.into_iter().for_each(|person| step.tell(ids.clone(), crate::Event::Present(person)));
    let rules = Rules {
        scoring: Scoring::Duplicate,
        duplicate: Some(method),
        play_for_robot: true,
        kibitzers: Kibitzers::Allowed,
        ..Rules::default()
    };
    announce(step, Event::Rules(rules));
    for side in Side::ALL.into_iter().filter(|&side| !convention_cards[side].is_empty()) {
        announce(step, Event::ConventionCard(side, convention_cards[side].clone()));
    }
    for (person, seat) in absent.iter().filter_map(|person| Some((person, person.seat?))) {
        stand_ins::hold(step, person, seat);
    }
    keep(step, upcoming);
    advance(step);
    for made in opening.moves {
        super::live(&step.table)?.clone().make(made).map_err(Refusal::Invalid)?;
        moves::take(step, made, false);
    }
    Ok(())
}

fn substitute(step: &mut Step, seat: Seat, person: Option<Occupant>) {
    consent::lapse(step);
    let held = step.table.game.held[seat].as_ref().map(|held| held.id);
    for id in step.table.room.those(|one| one.seat == Some(seat) || Some(one.id) == held) {
        let reason = if id.is_robot() { "" } else { "has been replaced by the director" };
        step.announce(crate::Event::Left(id, reason.to_owned()));
    }
    if held.is_some() {
        announce(step, Event::Held(seat, None));
    }
    if let Some(person) = person {
        let id = person.id;
        step.welcome(person);
        step.change_person(id, |person| person.seat = Some(seat));
    }
}

/// A solo player's board waits for them. Anyone else's is played on by a robot.
pub(super) fn before_leaving(step: &mut Step, who: &Occupant, seat: Seat) {
    stand_ins::hold(step, who, seat);
    let is_solo = step.table.game.tournament.as_ref().is_some_and(|own| own.is_solo);
    if !is_solo && step.table.game.live().is_some() {
        announce(step, Event::Deserted(seat, who.id));
    }
}

/// Fills the seats, and deals when all are ready. Robots do not play on by themselves.
pub(super) fn advance(step: &mut Step) {
    if step.table.room.those(|person| person.seat.is_some() && !person.is_robot()).is_empty() {
        dealing::end(step, Ending::Skipped);
        return keep(step, Upcoming { boards: Vec::new(), ..step.table.game.upcoming });
    }
    for seat in Seat::ALL {
        // If every robot has seen too much of this board, the seat is filled after it.
        if step.table.room.sitter(seat).is_none() && step.stand_in(seat).is_err() {
            return dealing::end(step, Ending::Skipped);
        }
    }
    let game = &step.table.game;
    let is_paused = game.tournament.as_ref().is_some_and(|own| own.is_paused);
    let is_due = !is_paused && game.live().is_none() && !step.table.is_reviewing();
    if let Some((deal, heading)) = game.upcoming.boards.first().filter(|_| is_due).cloned() {
        dealing::hand_out(step, &deal, heading);
    }
}
