//! Yahtzee at a table. Each player fills their own card at their own pace, so nobody waits for a
//! turn. The table rolls, and everyone sees every die.

use std::convert::Infallible;

use gps_yahtzee::{Category, Dice, Keep, Move, Rules};
use rand::RngExt;

use crate::{AnySeat, Game, InvalidEvent, PlayerId, Refusal};

pub type Table = crate::Table<Yahtzee>;
type Occupant = crate::Occupant<AnySeat>;
type Step = crate::Step<Yahtzee>;

pub const RULES: Rules = Rules::Forced;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Yahtzee {
    /// Of the round in play, or the last one. It is 0 before the first.
    pub number: u32,
    pub players: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub game: gps_yahtzee::Game,
    /// They left before their card was full.
    pub abandoned: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Ready,
    /// The host starts a round without waiting.
    Start,
    Move(Move),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Began {
        number: u32,
        players: Vec<(PlayerId, String)>,
    },
    /// All five dice after a roll, and those of them that were kept for it.
    Rolled(PlayerId, Keep, Dice),
    Scored(PlayerId, Category),
    Abandoned(PlayerId),
}

impl Player {
    pub fn is_playing(&self) -> bool {
        !self.abandoned && !self.game.is_over()
    }

    /// Every box that the dice may go in, and then every choice of dice to keep.
    pub fn legal_moves(&self) -> Vec<Move> {
        let Some(dice) = self.game.dice().filter(|_| !self.abandoned) else { return Vec::new() };
        let mut moves: Vec<_> = self.game.options().map(|(open, _)| Move::Score(open)).collect();
        for keep in (0..31).map(|places| dice.pick(places)) {
            if self.game.rolls_left() > 0 && !moves.contains(&Move::Keep(keep)) {
                moves.push(Move::Keep(keep));
            }
        }
        moves
    }

    fn recap(&self) -> impl Iterator<Item = Event> {
        let finished = self.game.turns().iter().map(|turn| (turn.rolls(), Some(turn.category())));
        let turns = finished.chain(self.game.rolls().map(|rolls| (rolls, None)));
        let events = turns.flat_map(|(rolls, category)| {
            let rolls = rolls.made().iter().map(|&(keep, dice)| Event::Rolled(self.id, keep, dice));
            rolls.chain(category.map(|category| Event::Scored(self.id, category)))
        });
        events.chain(self.abandoned.then_some(Event::Abandoned(self.id)))
    }
}

impl Yahtzee {
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    pub fn is_playing(&self, id: PlayerId) -> bool {
        self.player(id).is_some_and(Player::is_playing)
    }

    pub fn is_live(&self) -> bool {
        self.players.iter().any(Player::is_playing)
    }

    /// Whether a robot should move now. It keeps level with the slowest person.
    pub fn is_due(&self, robot: &Player) -> bool {
        let mut people =
            self.players.iter().filter(|player| !player.id.is_robot() && player.is_playing());
        robot.is_playing() && people.all(|p| robot.game.turns().len() <= p.game.turns().len())
    }

    fn playing(&mut self, id: PlayerId) -> Result<&mut Player, InvalidEvent> {
        let player = self.players.iter_mut().find(|player| player.id == id && player.is_playing());
        player.ok_or_else(|| InvalidEvent::of("someone moved who was not playing"))
    }
}

impl Game for Yahtzee {
    type Seat = AnySeat;
    type Command = Command;
    type Input = Infallible;
    type Event = Event;

    const SEATS: &[AnySeat] = &AnySeat::numbered::<6>();
    const HAS_ROBOTS: bool = true;

    fn apply(&mut self, event: &Event, _: &[PlayerId]) -> Result<(), InvalidEvent> {
        match *event {
            Event::Began { ref players, .. } if players.len() > Self::SEATS.len() => {
                return Err(InvalidEvent::of("more people played than a table seats"));
            }
            Event::Began { number, ref players } => {
                let game = gps_yahtzee::Game::new(RULES);
                let new = |(id, name)| Player { id, name, game: game.clone(), abandoned: false };
                *self = Self { number, players: players.iter().cloned().map(new).collect() };
            }
            Event::Rolled(id, keep, dice) => {
                self.playing(id)?.game.roll(keep, dice).map_err(InvalidEvent::of)?;
            }
            Event::Scored(id, category) => {
                self.playing(id)?.game.score(category).map_err(InvalidEvent::of)?;
            }
            Event::Abandoned(id) => self.playing(id)?.abandoned = true,
        }
        Ok(())
    }

    fn recap(&self, _: PlayerId) -> Vec<Event> {
        let players = self.players.iter().map(|player| (player.id, player.name.clone())).collect();
        let began = Event::Began { number: self.number, players };
        [began].into_iter().chain(self.players.iter().flat_map(Player::recap)).collect()
    }

    fn command(step: &mut Step, by: &Occupant, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Move(chosen) => return make(step, by.id, chosen),
            Command::Start => {
                step.table.room.require_host(by.id)?;
                if step.table.game.is_live() {
                    return Err(Refusal::NotNow("this round is still being played".to_owned()));
                }
            }
            Command::Ready => require_no_game(&step.table, by)?,
        }
        step.get_ready(by)?;
        begin(step, matches!(command, Command::Start));
        Ok(())
    }

    fn input(_: &mut Step, never: Infallible) -> Result<(), Refusal> {
        match never {}
    }

    fn advance(step: &mut Step) {
        begin(step, false);
    }

    fn is_at_stake(table: &Table) -> bool {
        table.room.terms.house
            && table.game.players.iter().any(|p| !p.id.is_robot() && p.is_playing())
    }

    fn before_seating(
        step: &mut Step,
        who: &Occupant,
        seat: Option<AnySeat>,
    ) -> Result<(), Refusal> {
        if seat.is_some() || who.is_robot() { Ok(()) } else { require_no_game(&step.table, who) }
    }

    // An abandoned game counts against its player, so the host must not be able to bring one about.
    fn before_disconnecting(step: &mut Step, who: &Occupant) -> Result<bool, Refusal> {
        if step.table.room.terms.house {
            require_no_game(&step.table, who)?;
        }
        Ok(true)
    }

    fn before_leaving(step: &mut Step, who: &Occupant) {
        if step.table.game.is_playing(who.id) {
            step.show(Event::Abandoned(who.id));
        }
    }

    fn before_closing(step: &mut Step) {
        for person in step.table.room.people.clone() {
            Self::before_leaving(step, &person);
        }
    }
}

fn require_no_game(table: &Table, who: &Occupant) -> Result<(), Refusal> {
    if table.game.is_playing(who.id) {
        return Err(Refusal::NotNow(format!("{} has a card to finish first", who.name)));
    }
    Ok(())
}

fn begin(step: &mut Step, at_once: bool) {
    if step.table.game.is_live() {
        return;
    }
    let starters = step.starters(at_once);
    if !starters.is_empty() {
        let players = starters.iter().map(|player| (player.id, player.name.clone())).collect();
        step.show(Event::Began { number: step.table.game.number + 1, players });
        starters.iter().for_each(|player| roll(step, player.id, Keep::NONE));
    }
}

/// A turn's first roll leaves no choice, so it follows the last turn's box at once.
fn make(step: &mut Step, id: PlayerId, chosen: Move) -> Result<(), Refusal> {
    let Some(player) = step.table.game.player(id).filter(|player| player.is_playing()) else {
        return Err(Refusal::NotNow("you have no card in play".to_owned()));
    };
    let illegal = |cause: gps_yahtzee::IllegalMove| Refusal::Invalid(cause.to_string());
    match chosen {
        Move::Keep(keep) => {
            player.game.may_roll(keep).map_err(illegal)?;
            if keep.to_roll() == 0 {
                return Err(Refusal::Invalid("to keep all five dice, choose a box".to_owned()));
            }
            roll(step, id, keep);
        }
        Move::Score(category) => {
            player.game.clone().score(category).map_err(illegal)?;
            step.show(Event::Scored(id, category));
            if step.table.game.is_playing(id) {
                roll(step, id, Keep::NONE);
            }
        }
    }
    Ok(())
}

fn roll(step: &mut Step, id: PlayerId, keep: Keep) {
    let dice = keep.roll(|| step.luck.random_range(1..=6)).expect("a die shows 1 to 6");
    step.show(Event::Rolled(id, keep, dice));
}
