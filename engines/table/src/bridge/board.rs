//! One hand, as someone knows it.

use std::collections::{BTreeMap, BTreeSet};

use gps_bridge::{
    Auction, BySeat, BySide, Call, Card, Contract, Deal, Hand, Outcome, Play, Seat, Side,
    Vulnerability,
};

use super::{Ask, Event, Move, Request};
use crate::{InvalidEvent, PlayerId};

/// Alerts in one hand.
pub(super) const ALERTS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub number: u32,
    pub dealer: Seat,
    pub vulnerability: Vulnerability,
    pub ranked: Option<Ranked>,
}

/// What the service calls a board that it handed out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranked {
    pub play_id: String,
    pub board_id: String,
    /// When the service stops waiting for its result, in seconds since 1970.
    pub expires_at: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alert {
    /// The call's place in the auction, from 0.
    pub call: usize,
    pub explanation: String,
    /// With a seat, the alert is for the other three players alone.
    pub hidden_from: Option<Seat>,
    /// It is only what a robot says of each of its calls, however natural.
    pub routine: bool,
}

/// A player wants to know what an opponent's call means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// The call's place in the auction, from 0.
    pub call: usize,
    pub from: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Scored(Outcome),
    Skipped,
    /// These sides left a ranked board.
    Forfeited(BySide<bool>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub heading: Heading,
    /// As dealt, where they are known.
    pub hands: BySeat<Option<Hand>>,
    /// The convention cards as they were when it was dealt.
    pub convention_cards: BySide<String>,
    pub auction: Auction,
    /// Once there is a contract.
    pub play: Option<Play>,
    /// Each with those who have been told.
    pub alerts: Vec<(Alert, BTreeSet<PlayerId>)>,
    /// Those that have no answer yet, each with those who have been told.
    pub questions: Vec<(Question, BTreeSet<PlayerId>)>,
    pub request: Option<Request>,
    /// How many claims have been made since the last card.
    pub claims: u8,
    pub ending: Option<Ending>,
    /// The opening lead was made, though it may have been taken back.
    pub dummy_faced: bool,
    /// The person in dummy's seat plays both hands, for a robot declarer.
    pub dummy_plays: bool,
    /// Who left each seat while this was a ranked board.
    pub deserters: BySeat<Option<PlayerId>>,
    /// Whose last move the clock made.
    pub(super) late: BySeat<bool>,
    /// The hands that each person has been shown. It outlasts their stay.
    seen: BTreeMap<PlayerId, BySeat<bool>>,
}

impl Board {
    /// The alerts that the board's record keeps: all but what robots say of their passes.
    pub fn alerts_to_keep(&self) -> impl Iterator<Item = &Alert> {
        let alerts = self.alerts.iter().map(|(alert, _)| alert);
        alerts.filter(|alert| !alert.routine || self.calls().get(alert.call) != Some(&Call::Pass))
    }

    pub(super) fn new(heading: Heading) -> Self {
        Self {
            auction: Auction::new(heading.dealer),
            heading,
            hands: BySeat::default(),
            play: None,
            convention_cards: BySide::default(),
            alerts: Vec::new(),
            questions: Vec::new(),
            request: None,
            claims: 0,
            ending: None,
            dummy_faced: false,
            dummy_plays: false,
            deserters: BySeat::default(),
            late: BySeat::default(),
            seen: BTreeMap::new(),
        }
    }

    pub fn calls(&self) -> &[Call] {
        self.auction.calls()
    }

    pub fn cards(&self) -> &[Card] {
        self.play.as_ref().map_or(&[], Play::cards)
    }

    /// Every call and card so far, with the seat that it came from.
    pub fn moves(&self) -> Vec<(Seat, Move)> {
        let calls = self.calls().iter().enumerate();
        let calls = calls.map(|(turn, &call)| (self.heading.dealer.after(turn), Move::Call(call)));
        let players = self.play.iter().flat_map(Play::players).copied();
        calls.chain(players.zip(self.cards().iter().map(|&card| Move::Card(card)))).collect()
    }

    /// The contract and its declarer, once the auction is over.
    pub fn contract(&self) -> Option<(Contract, Seat)> {
        self.auction.contract().filter(|_| self.auction.is_over())
    }

    pub fn dummy(&self) -> Option<Seat> {
        self.contract().map(|(_, declarer)| declarer.after(2))
    }

    /// The seat whose call or card is next.
    pub fn turn(&self) -> Seat {
        self.play.as_ref().map_or(self.auction.turn(), Play::turn)
    }

    /// Who chooses a card of this seat: declarer plays dummy's, unless dummy plays for a robot.
    pub fn player_of(&self, seat: Seat) -> Seat {
        match self.dummy().filter(|dummy| dummy.side() == seat.side()) {
            Some(dummy) if self.dummy_plays => dummy,
            Some(dummy) => dummy.after(2),
            None => seat,
        }
    }

    /// Whether someone in this seat, or with none an observer, chooses any call or card.
    pub fn makes_choices(&self, seat: Option<Seat>) -> bool {
        seat.is_some_and(|seat| self.player_of(seat) == seat)
    }

    pub fn is_defender(&self, seat: Seat) -> bool {
        self.dummy().is_some_and(|dummy| dummy.side() != seat.side())
    }

    /// The tricks that are not yet finished.
    pub fn tricks_left(&self) -> u8 {
        13 - self.cards().len() as u8 / 4
    }

    /// Who made the call in this place of the auction, if it has been made.
    pub fn bidder(&self, call: usize) -> Option<Seat> {
        (call < self.calls().len()).then(|| self.heading.dealer.after(call))
    }

    /// The cards that a seat still holds, if they are known.
    pub fn remaining(&self, seat: Seat) -> Option<Hand> {
        self.play.as_ref().map_or(self.hands[seat], |play| play.hand(seat))
    }

    /// All four hands, if they are known.
    pub fn deal(&self) -> Option<Deal> {
        let [north, east, south, west] = self.hands.0;
        Deal::new(BySeat([north?, east?, south?, west?])).ok()
    }

    pub fn deserted_sides(&self) -> BySide<bool> {
        BySide(Side::ALL.map(|side| side.seats().iter().any(|&s| self.deserters[s].is_some())))
    }

    pub(super) fn has_seen(&self, person: PlayerId, seat: Seat) -> bool {
        self.seen.get(&person).is_some_and(|seen| seen[seat])
    }

    /// Whether someone in this seat would know a hand that is not theirs, or on the table.
    pub(super) fn knows_too_much(&self, person: PlayerId, seat: Option<Seat>) -> bool {
        let is_declarer = seat.is_some() && seat == self.contract().map(|(_, declarer)| declarer);
        let open = self.dummy().filter(|_| self.dummy_faced || is_declarer);
        let partner =
            seat.filter(|&s| self.dummy_plays && !self.is_defender(s)).map(|s| s.after(2));
        let mut others =
            Seat::ALL.into_iter().filter(|&s| ![seat, open, partner].contains(&Some(s)));
        others.any(|other| self.has_seen(person, other))
    }

    pub(super) fn apply(
        &mut self,
        event: &Event,
        audience: &[PlayerId],
    ) -> Result<(), InvalidEvent> {
        if self.ending.is_some() && !matches!(event, Event::Shown(..)) {
            return Err(InvalidEvent::of("the hand had ended"));
        }
        match event {
            Event::Shown(seat, hand) => {
                if hand.len() != 13 || self.hands[*seat].is_some_and(|known| known != *hand) {
                    return Err(InvalidEvent(format!("{} cannot hold {hand}", seat.name())));
                }
                audience.iter().for_each(|&id| self.seen.entry(id).or_default()[*seat] = true);
                if self.hands[*seat].replace(*hand).is_none() {
                    self.replay(usize::MAX)?;
                }
            }
            Event::Moved { seat, made, by_clock } => {
                if *seat != self.turn() {
                    return Err(InvalidEvent(format!("{} moved out of turn", seat.name())));
                }
                let mover = self.player_of(*seat);
                (self.late[mover], self.claims) = (*by_clock, 0);
                self.make(*made).map_err(InvalidEvent)?;
            }
            Event::Alerted(alert) => match self.alerts.iter().position(|(known, _)| known == alert)
            {
                Some(place) => self.alerts[place].1.extend(audience),
                None if alert.call < self.calls().len() && self.alerts.len() < ALERTS => {
                    self.alerts.push((alert.clone(), audience.iter().copied().collect()));
                }
                None => return Err(InvalidEvent::of("an alert is of no call, or is one too many")),
            },
            Event::Questioned { question, answered } => {
                if self.bidder(question.call).is_none() {
                    return Err(InvalidEvent::of("a question is about no call"));
                }
                self.questions.retain(|(open, _)| open != question);
                if !answered {
                    self.questions.push((*question, audience.iter().copied().collect()));
                }
            }
            Event::DummyPlays(on) => self.dummy_plays = *on,
            Event::Asked(request) => {
                let is_new = self.request.replace(request.clone()).is_none();
                self.claims = self
                    .claims
                    .saturating_add((is_new && matches!(request.ask, Ask::Claim(_))).into());
            }
            Event::Settled { .. } => self.request = None,
            Event::Undone(moves) => {
                self.alerts.retain(|(alert, _)| alert.call < *moves);
                self.questions.retain(|(question, _)| question.call < *moves);
                self.replay(*moves)?;
            }
            Event::Deserted(seat, id) => self.deserters[*seat] = Some(*id),
            Event::Ended(ending) => (self.ending, self.request) = (Some(*ending), None),
            _ => {}
        }
        Ok(())
    }

    /// Makes the next call or card, or says why it is illegal.
    pub(super) fn make(&mut self, chosen: Move) -> Result<(), String> {
        match (chosen, &mut self.play) {
            (Move::Call(call), _) => {
                self.auction.call(call).map_err(|cause| format!("{call} is illegal: {cause}"))?;
                let start = |(contract, declarer): (Contract, Seat)| {
                    Play::as_seen(self.hands, contract.bid.strain(), declarer)
                };
                self.play = self.contract().map(start);
            }
            (Move::Card(card), Some(play)) => {
                play.play(card).map_err(|cause| format!("{card} is illegal: {cause}"))?;
                self.dummy_faced = true;
            }
            (Move::Card(card), None) => return Err(format!("{card} is a card, and a call is due")),
        }
        Ok(())
    }

    /// Makes the first so many moves again, with the hands as they are now known.
    fn replay(&mut self, count: usize) -> Result<(), InvalidEvent> {
        let moves = self.moves();
        (self.auction, self.play) = (Auction::new(self.heading.dealer), None);
        moves
            .into_iter()
            .take(count)
            .try_for_each(|(_, made)| self.make(made).map_err(InvalidEvent))
    }
}
