//! Set at a table: everyone plays at once, and claims are taken in the order of their arrival.
//!
//! The deck has no order. Each card is drawn, when it is needed, from those not yet seen.

use std::convert::Infallible;

use gps_set::{Card, Facet, LARGEST_LAYOUT};
use rand::seq::SliceRandom;

use crate::{AnySeat, Game, InvalidEvent, PlayerId, Refusal};

pub type Table = crate::Table<Set>;
type Occupant = crate::Occupant<AnySeat>;
type Step = crate::Step<Set>;

/// Milliseconds for which a wrong claim locks its player out.
pub const LOCKOUT: i64 = 3000;
/// People who take part in one game, those who have left included.
const PLAYERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Set {
    /// The game in play, or the last one.
    pub round: Option<Round>,
}

/// One game. Times are milliseconds since 1970.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Round {
    pub number: u32,
    pub began: i64,
    pub ended: Option<i64>,
    pub layout: Vec<Card>,
    /// How many cards have yet to be laid.
    pub deck: usize,
    /// Of those who started the game or have claimed since.
    pub scores: Vec<Score>,
    pub last_claim: Option<Claim>,
    /// Every card that has been laid. Only the table's runner knows them all.
    laid: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub id: PlayerId,
    pub name: String,
    pub sets: u32,
    pub misses: u32,
    pub locked_until: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub by: PlayerId,
    pub cards: [Card; 3],
    /// The first facet that fails, if one does.
    pub fault: Option<Facet>,
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Ready,
    /// The host starts a game without waiting.
    Start,
    Claim([Card; 3]),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Began { number: u32, time: i64 },
    Laid { layout: Vec<Card>, deck: usize },
    Claimed(Claim),
    Scored(Score),
    Ended { time: i64 },
}

impl Set {
    pub fn live(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| round.ended.is_none())
    }
}

impl Round {
    pub fn score(&self, id: PlayerId) -> Option<&Score> {
        self.scores.iter().find(|score| score.id == id)
    }

    /// From 1. Those with as many sets share a place.
    pub fn place_of(&self, score: &Score) -> usize {
        1 + self.scores.iter().filter(|other| other.sets > score.sets).count()
    }
}

impl Score {
    fn of(person: &Occupant) -> Self {
        Self { id: person.id, name: person.name.clone(), sets: 0, misses: 0, locked_until: 0 }
    }
}

impl Game for Set {
    type Seat = AnySeat;
    type Command = Command;
    type Input = Infallible;
    type Event = Event;

    const SEATS: &[AnySeat] = &AnySeat::numbered::<100>();

    fn apply(&mut self, event: &Event, _: &[PlayerId]) -> Result<(), InvalidEvent> {
        if let Event::Began { number, time } = *event {
            self.round = Some(Round { number, began: time, ..Round::default() });
            return Ok(());
        }
        let round = self.round.as_mut().filter(|round| round.ended.is_none());
        let round = round.ok_or_else(|| InvalidEvent::of("no game was in play"))?;
        match event {
            Event::Laid { layout, .. } if layout.len() > LARGEST_LAYOUT => {
                return Err(InvalidEvent::of("too many cards were laid"));
            }
            Event::Laid { layout, deck } => {
                round.laid.retain(|card| !layout.contains(card));
                round.laid.extend(layout);
                (round.layout, round.deck) = (layout.clone(), *deck);
            }
            Event::Claimed(claim) => round.last_claim = Some(*claim),
            Event::Scored(score) => match round.scores.iter().position(|s| s.id == score.id) {
                Some(place) => round.scores[place] = score.clone(),
                None if round.scores.len() < PLAYERS => round.scores.push(score.clone()),
                None => return Err(InvalidEvent::of("more people played than a game holds")),
            },
            Event::Ended { time } => round.ended = Some(*time),
            Event::Began { .. } => {}
        }
        Ok(())
    }

    fn recap(&self, _: PlayerId) -> Vec<Event> {
        let Some(round) = &self.round else { return Vec::new() };
        let mut events = vec![
            Event::Began { number: round.number, time: round.began },
            Event::Laid { layout: round.layout.clone(), deck: round.deck },
        ];
        events.extend(round.scores.iter().cloned().map(Event::Scored));
        events.extend(round.ended.map(|time| Event::Ended { time }));
        events
    }

    fn command(step: &mut Step, by: &Occupant, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Claim(cards) => return claim(step, by, cards),
            Command::Start => step.table.room.require_host(by.id)?,
            Command::Ready => {}
        }
        if step.table.game.live().is_some() {
            return Err(Refusal::NotNow("a game is being played; claim a set to join it".into()));
        }
        step.get_ready(by)?;
        begin(step, matches!(command, Command::Start));
        Ok(())
    }

    fn input(_: &mut Step, never: Infallible) -> Result<(), Refusal> {
        match never {}
    }

    fn advance(step: &mut Step) {
        if step.table.room.people.iter().all(|person| person.seat.is_none()) {
            end(step);
        }
        begin(step, false);
    }

    fn is_at_stake(table: &Table) -> bool {
        table.room.terms.house && table.game.live().is_some_and(|round| round.scores.len() > 1)
    }

    // Else a host who is behind could take the leader out of the game.
    fn before_seating(
        step: &mut Step,
        who: &Occupant,
        seat: Option<AnySeat>,
    ) -> Result<(), Refusal> {
        if seat.is_none() { require_no_stake(&step.table, who) } else { Ok(()) }
    }

    fn before_disconnecting(step: &mut Step, who: &Occupant) -> Result<bool, Refusal> {
        require_no_stake(&step.table, who).map(|()| true)
    }

    // Else whoever claimed next would be rated against someone who had left a game of their own.
    fn before_leaving(step: &mut Step, who: &Occupant) {
        if step.table.game.live().is_some_and(|round| round.scores.iter().all(|s| s.id == who.id)) {
            end(step);
        }
    }

    fn before_closing(step: &mut Step) {
        end(step);
    }
}

fn require_no_stake(table: &Table, who: &Occupant) -> Result<(), Refusal> {
    match table.game.live().and_then(|round| round.score(who.id)) {
        Some(_) if Set::is_at_stake(table) => {
            Err(Refusal::NotNow(format!("{} is playing a rated game; finish it first", who.name)))
        }
        _ => Ok(()),
    }
}

fn begin(step: &mut Step, at_once: bool) {
    if step.table.game.live().is_some() {
        return;
    }
    let players = step.starters(at_once);
    if !players.is_empty() {
        let number = step.table.game.round.as_ref().map_or(1, |last| last.number + 1);
        step.show(Event::Began { number, time: step.time });
        players.iter().for_each(|player| step.show(Event::Scored(Score::of(player))));
        lay(step, &[]);
    }
}

fn claim(step: &mut Step, by: &Occupant, cards: [Card; 3]) -> Result<(), Refusal> {
    let not_now = |cause: &str| Refusal::NotNow(cause.to_owned());
    let round = step.table.game.live().ok_or_else(|| not_now("no game is being played"))?;
    if cards[0] == cards[1] || cards[0] == cards[2] || cards[1] == cards[2] {
        return Err(Refusal::Invalid("a set is three different cards".to_owned()));
    }
    if let Some(card) = cards.iter().find(|card| !round.layout.contains(card)) {
        let why = if round.laid.contains(card) { "has been taken" } else { "is not on the table" };
        return Err(Refusal::Invalid(format!("{card} {why}")));
    }
    let mut score = match round.score(by.id) {
        Some(score) if step.time < score.locked_until => {
            return Err(not_now("after a wrong claim you must wait three seconds"));
        }
        None if round.scores.len() == PLAYERS => {
            return Err(Refusal::PastLimit(format!("the game has its limit of {PLAYERS} players")));
        }
        known => known.cloned().unwrap_or_else(|| Score::of(by)),
    };
    if by.seat.is_none() {
        step.seat(by, Some(step.free_seat(&by.name)?))?;
    }
    let fault = gps_set::check(cards).err();
    match fault {
        Some(_) => (score.misses, score.locked_until) = (score.misses + 1, step.time + LOCKOUT),
        None => score.sets += 1,
    }
    step.show(Event::Scored(score));
    step.show(Event::Claimed(Claim { by: by.id, cards, fault }));
    if fault.is_none() {
        lay(step, &cards);
    }
    Ok(())
}

fn lay(step: &mut Step, taken: &[Card]) {
    let Some(round) = step.table.game.live() else { return };
    let mut deck: Vec<Card> = Card::deck().filter(|card| !round.laid.contains(card)).collect();
    deck.shuffle(&mut step.luck);
    let mut deck = deck.into_iter();
    let layout = gps_set::lay(&round.layout, taken, &mut deck);
    let is_over = gps_set::sets(&layout).next().is_none();
    step.show(Event::Laid { layout, deck: deck.len() });
    if is_over {
        end(step);
    }
}

fn end(step: &mut Step) {
    if step.table.game.live().is_some() {
        step.show(Event::Ended { time: step.time });
    }
}
