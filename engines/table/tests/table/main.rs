//! The rules of a bridge table, with no network or clock.

mod alerts;
mod consent;
mod corpus;
mod games;
mod moves;
mod scores;
mod seats;
mod stand_ins;

use gps_bridge::{Deal, Seat, Vulnerability};
use gps_table::bridge::{self, Board, Heading, Move, Occupant, Order, Ranked, Table};
use gps_table::{Command, Event, Input, PlayerId};

/// North has the spades, East the hearts, South the diamonds and West the clubs.
const SUITS: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
/// Everyone has every suit, and nobody has honours.
const FLAT: &str = "N:AT62.J73.Q84.K95 K95.AT62.J73.Q84 Q84.K95.AT62.J73 J73.Q84.K95.AT62";

const NORTH: PlayerId = PlayerId(1);
const EAST: PlayerId = PlayerId(2);
const SOUTH: PlayerId = PlayerId(3);
const WEST: PlayerId = PlayerId(4);
const KIM: PlayerId = PlayerId(5);
const NAMES: [&str; 7] = ["", "nora", "ed", "sue", "will", "kim", "lee"];

/// A house table with North as its host, and what each person knows of it.
struct Party {
    truth: Table,
    sights: [Table; 7],
    heard: [Vec<String>; 7],
}

impl Party {
    fn empty() -> Self {
        let mut party =
            Self { truth: Table::default(), sights: Default::default(), heard: Default::default() };
        party.input(Input::Listed { house: true, listing: "1".to_owned() }).unwrap();
        party
    }

    /// Four seated, and Kim observing.
    fn new() -> Self {
        let mut party = Self::empty();
        (1..)
            .map(PlayerId)
            .zip(Seat::ALL)
            .for_each(|(id, seat)| party.enter(id, Some(seat)).unwrap());
        party.enter(KIM, None).unwrap();
        party
    }

    fn dealt(deal: &str) -> Self {
        let mut party = Self::new();
        party.deal(deal);
        party
    }

    fn ranked() -> Self {
        let mut party = Self::new();
        party.order(Order::Duplicate(Some(gps_bridge::Method::CrossImps))).unwrap();
        party.deal_ranked(FLAT.parse().unwrap(), Seat::North, Vulnerability::None);
        party
    }

    /// A ranked board at which robots have the seats that these people do not. North deals.
    fn with_robots(people: &[PlayerId], orders: &[Order]) -> Self {
        let mut party = Self::empty();
        people.iter().for_each(|&id| party.enter(id, Some(Seat::ALL[id.0 as usize - 1])).unwrap());
        party.command(people[0], Command::AllRobots).unwrap();
        party.enter(KIM, None).unwrap();
        orders.iter().for_each(|order| party.order(order.clone()).unwrap());
        party.order(Order::Duplicate(Some(gps_bridge::Method::CrossImps))).unwrap();
        party.deal_ranked(FLAT.parse().unwrap(), Seat::North, Vulnerability::None);
        party
    }

    /// Who hears something that is said.
    fn hearers(&mut self, by: PlayerId, to: gps_table::To) -> Vec<PlayerId> {
        self.heard = Default::default();
        self.command(by, Command::Say(to, "hello".to_owned())).unwrap();
        let mut people = vec![NORTH, EAST, SOUTH, WEST, KIM];
        people.retain(|id| !self.heard[id.0 as usize].is_empty());
        people
    }

    fn input(&mut self, input: Input<bridge::Bridge>) -> Result<(), String> {
        for entry in
            self.truth.decide(input, Default::default()).map_err(|refusal| refusal.to_string())?
        {
            self.truth.record(&entry).unwrap();
            for &id in entry.audience.iter().filter(|id| !id.is_robot()) {
                self.sights[id.0 as usize].learn(entry.number, &entry.event).unwrap();
                if let Event::Said { text, .. } = &entry.event {
                    self.heard[id.0 as usize].push(text.clone());
                }
            }
        }
        Ok(())
    }

    fn enter(&mut self, id: PlayerId, seat: Option<Seat>) -> Result<(), String> {
        let person = Occupant::new(id, NAMES[id.0 as usize].to_owned());
        self.input(Input::Enter(Occupant { seat, registered: true, ..person }))
    }

    fn command(&mut self, by: PlayerId, command: Command<bridge::Bridge>) -> Result<(), String> {
        self.input(Input::Command(by, command))
    }

    fn act(&mut self, by: PlayerId, command: bridge::Command) -> Result<(), String> {
        self.command(by, Command::Game(command))
    }

    fn order(&mut self, order: Order) -> Result<(), String> {
        self.act(self.truth.room.terms.host, bridge::Command::Host(order))
    }

    fn all_ready(&mut self) {
        for id in self.truth.game.reviewing.clone() {
            self.act(id, bridge::Command::Ready).unwrap();
        }
    }

    fn deal(&mut self, deal: &str) {
        self.all_ready();
        self.input(Input::Game(bridge::Input::Deal(deal.parse().unwrap(), None))).unwrap();
    }

    fn deal_ranked(&mut self, deal: Deal, dealer: Seat, vulnerability: Vulnerability) {
        self.all_ready();
        let ranked = Ranked {
            play_id: self.truth.last_event.to_string(),
            board_id: "1".to_owned(),
            expires_at: 7200,
        };
        let heading = Heading { number: 1, dealer, vulnerability, ranked: Some(ranked) };
        self.input(Input::Game(bridge::Input::Deal(deal, Some(heading)))).unwrap();
    }

    fn board(&self) -> &Board {
        self.truth.game.board.as_ref().unwrap()
    }

    fn sitter(&self, seat: Seat) -> PlayerId {
        self.truth.room.sitter(seat).unwrap().id
    }

    fn try_move(&mut self, by: PlayerId, text: &str) -> Result<(), String> {
        let chosen =
            text.parse().map(Move::Call).unwrap_or_else(|_| Move::Card(text.parse().unwrap()));
        self.act(by, bridge::Command::Move(chosen, None))
    }

    /// Each call or card is made by whoever is to move.
    fn moves(&mut self, moves: &str) {
        for text in moves.split_whitespace() {
            let mover = self.sitter(self.board().player_of(self.board().turn()));
            self.try_move(mover, text).unwrap();
        }
    }

    /// Declarer claims so many more tricks, and both defenders agree.
    fn claim(&mut self, more: i32) {
        let (_, declarer) = self.board().contract().unwrap();
        self.act(self.sitter(declarer), bridge::Command::Claim(Some(more))).unwrap();
        for turns in [1, 3] {
            self.act(self.sitter(declarer.after(turns)), bridge::Command::Answer(true)).unwrap();
        }
    }

    /// The hands that someone knows, such as `NS`.
    fn sees(&self, id: PlayerId) -> String {
        let hands = self.sights[id.0 as usize]
            .game
            .board
            .as_ref()
            .map(|board| board.hands)
            .unwrap_or_default();
        Seat::ALL.iter().filter(|&&seat| hands[seat].is_some()).map(Seat::to_string).collect()
    }
}

#[track_caller]
fn refused(outcome: Result<(), String>, cause: &str) {
    let refusal = outcome.expect_err(cause);
    assert!(refusal.contains(cause), "no {cause:?} in {refusal:?}");
}
