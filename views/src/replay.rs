//! A game, stopped after some of its calls and cards.
//!
//! A step is a number of moves: 0 is the deal, and each call and then each card adds one.

use gps_bridge::{BySide, Call, Card, Hand, Play, Seat, Side};
use gps_bridge_files::Record;

use crate::analysis::Slip;

pub struct Position<'a> {
    record: &'a Record,
    step: usize,
    /// The cards so far, once the auction is over. It needs the deal and the contract.
    play: Option<Play>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MadeCall {
    /// The step that shows it as the last move.
    pub step: usize,
    /// How many calls came before it.
    pub index: usize,
    pub seat: Seat,
    pub call: Call,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedCard {
    /// The step that shows it as the last move.
    pub step: usize,
    /// How many cards came before it.
    pub index: usize,
    pub seat: Seat,
    pub card: Card,
    /// Whether its trick is complete, and it won.
    pub wins: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Call(MadeCall),
    Card(PlayedCard),
}

impl<'a> Position<'a> {
    /// A step past the end is taken as the last.
    pub fn new(record: &'a Record, step: usize) -> Self {
        let step = step.min(last_step(record));
        let play = step.checked_sub(record.calls.len()).and_then(|cards| record.play_after(cards));
        Self { record, step, play }
    }

    /// The position after every move that is recorded.
    pub fn end(record: &'a Record) -> Self {
        Self::new(record, last_step(record))
    }

    pub fn record(&self) -> &'a Record {
        self.record
    }

    pub fn dealer(&self) -> Seat {
        self.record.terms().0
    }

    /// The calls so far.
    pub fn calls(&self) -> Vec<MadeCall> {
        let calls = self.record.calls.iter().take(self.step).enumerate();
        let made = |(index, &call)| MadeCall {
            step: index + 1,
            index,
            seat: self.dealer().after(index),
            call,
        };
        calls.map(made).collect()
    }

    /// The cards so far. Each four are a trick.
    pub fn cards(&self) -> Vec<PlayedCard> {
        let Some(play) = &self.play else { return Vec::new() };
        let played = |(index, (&seat, &card))| PlayedCard {
            step: self.step_of_card(index),
            index,
            seat,
            card,
            wins: play.winners().get(index / 4) == Some(&seat),
        };
        play.players().iter().zip(play.cards()).enumerate().map(played).collect()
    }

    /// The trick on the table, in the order played. A full one stays until the next lead.
    pub fn trick(&self) -> Vec<PlayedCard> {
        self.cards().chunks(4).next_back().unwrap_or_default().to_vec()
    }

    pub fn last_move(&self) -> Option<Move> {
        self.cards().pop().map(Move::Card).or_else(|| self.calls().pop().map(Move::Call))
    }

    /// The cards that a seat still holds, if the deal is known.
    pub fn hand(&self, seat: Seat) -> Option<Hand> {
        match &self.play {
            Some(play) => play.hand(seat),
            None => Some(self.record.deal?.hand(seat)),
        }
    }

    /// `None` until the play begins.
    pub fn tricks_won(&self) -> Option<BySide<u8>> {
        self.play.as_ref().map(|play| BySide(Side::ALL.map(|side| play.tricks_won(side))))
    }

    /// Who makes the next move, if one is recorded.
    pub fn turn(&self) -> Option<Seat> {
        let caller = self.dealer().after(self.step.min(self.record.calls.len()));
        (!self.is_end()).then(|| self.play.as_ref().map_or(caller, Play::turn))
    }

    /// The latest card of the trick on the table that gave up a trick.
    pub fn slip_on_table<'s>(&self, slips: &'s [Slip]) -> Option<&'s Slip> {
        self.trick().iter().rev().find_map(|card| card.slip(slips))
    }

    pub fn step(&self) -> usize {
        self.step
    }

    pub fn last_step(&self) -> usize {
        last_step(self.record)
    }

    pub fn is_end(&self) -> bool {
        self.step == self.last_step()
    }

    pub fn next_step(&self) -> usize {
        (self.step + 1).min(self.last_step())
    }

    pub fn previous_step(&self) -> usize {
        self.step.saturating_sub(1)
    }

    /// The step that ends the auction, or after that the next trick to be completed.
    pub fn next_trick_step(&self) -> usize {
        let calls = self.record.calls.len();
        let cards = self.step.checked_sub(calls).map_or(0, |played| played / 4 * 4 + 4);
        (calls + cards).min(self.last_step())
    }

    /// The step before the trick on the table was led, or with no such trick the deal.
    pub fn previous_trick_step(&self) -> usize {
        let calls = self.record.calls.len();
        self.step.checked_sub(calls + 1).map_or(0, |last_card| calls + last_card / 4 * 4)
    }

    /// The step of the next card that gave up a trick. After the last comes the first.
    pub fn next_slip_step(&self, slips: &[Slip]) -> Option<usize> {
        let mut steps = slips.iter().map(|slip| self.step_of_card(slip.index));
        steps.clone().find(|&step| step > self.step).or(steps.next())
    }

    fn step_of_card(&self, index: usize) -> usize {
        self.record.calls.len() + index + 1
    }
}

impl PlayedCard {
    /// What this card cost, if it is one of the slips.
    pub fn slip<'s>(&self, slips: &'s [Slip]) -> Option<&'s Slip> {
        slips.iter().find(|slip| slip.index == self.index)
    }
}

fn last_step(record: &Record) -> usize {
    record.calls.len() + record.cards.len()
}

#[cfg(test)]
mod tests {
    use gps_bridge::Seat::{East, North, South, West};
    use gps_bridge::{Outcome, Vulnerability, parse_list};

    use super::*;
    use crate::samples::DEAL;

    /// Four calls and six cards. North ruffs East's lead, and leads a trump.
    fn record() -> Record {
        let mut record = Record::new(1, North, Vulnerability::None, DEAL.parse().unwrap());
        record.calls = parse_list("4S Pass Pass Pass").unwrap();
        record.cards = parse_list("HA D2 C2 S2 SA H2").unwrap();
        let (contract, tricks) = ("4S".parse().unwrap(), "13".parse().unwrap());
        record.set_outcome(Outcome::Played { contract, declarer: North, tricks });
        record
    }

    fn slip(index: usize) -> Slip {
        Slip { index, seat: East, card: "H2".parse().unwrap(), cost: 1, better: Hand::default() }
    }

    #[test]
    fn the_turn_goes_from_the_dealer_to_the_leader_to_the_tricks_winner() {
        let record = record();
        let turns = [0, 3, 4, 8, 10].map(|step| Position::new(&record, step).turn());
        assert_eq!(turns, [Some(North), Some(West), Some(East), Some(North), None]);
        assert_eq!(Position::new(&record, usize::MAX).step(), 10);
    }

    #[test]
    fn a_full_trick_stays_until_the_next_lead() {
        let record = record();
        let trick = |step| {
            let cards = Position::new(&record, step).trick();
            Vec::from_iter(cards.iter().map(|card| (card.seat, card.wins)))
        };
        assert_eq!(trick(4), []);
        assert_eq!(trick(8), [(East, false), (South, false), (West, false), (North, true)]);
        assert_eq!(trick(9), [(North, false)]);
        let won = [3, 7, 8].map(|step| Position::new(&record, step).tricks_won());
        assert_eq!(won, [None, Some(BySide([0, 0])), Some(BySide([1, 0]))]);
    }

    #[test]
    fn the_replay_goes_on_after_a_lead_out_of_turn() {
        let mut record = record();
        record.cards = parse_list("HA D2 C2 S2 DA C3").unwrap();
        let cards = Position::end(&record).cards();
        let last = Vec::from_iter(cards[3..].iter().map(|card| (card.seat, card.wins)));
        assert_eq!(last, [(North, true), (South, false), (West, false)]);
    }

    #[test]
    fn each_move_names_the_step_at_which_it_is_the_last() {
        let record = record();
        let end = Position::end(&record);
        let calls = end.calls().into_iter().map(|call| (call.step, Move::Call(call)));
        for (step, made) in calls {
            assert_eq!(Position::new(&record, step).last_move(), Some(made));
        }
        let lead = end.cards()[0];
        let after = Position::new(&record, lead.step);
        assert_eq!((lead.step, after.last_move()), (5, Some(Move::Card(lead))));
        assert!(!after.hand(East).unwrap().contains(lead.card));
        assert_eq!(Position::new(&record, 0).last_move(), None);
    }

    #[test]
    fn the_auction_is_one_stride_and_each_trick_another() {
        let record = record();
        let at = |step| Position::new(&record, step);
        assert_eq!(
            [0, 3, 4, 7, 8, 10].map(|step| at(step).next_trick_step()),
            [4, 4, 8, 8, 10, 10]
        );
        assert_eq!([0, 4, 5, 8, 9].map(|step| at(step).previous_trick_step()), [0, 0, 4, 4, 8]);
        assert_eq!((at(0).previous_step(), at(10).next_step()), (0, 10));
    }

    #[test]
    fn a_slip_shows_while_its_trick_is_on_the_table() {
        let (record, slips) = (record(), [slip(1), slip(5)]);
        let at = |step| Position::new(&record, step);
        let shown = [5, 6, 8, 9, 10].map(|step| Some(at(step).slip_on_table(&slips)?.index));
        assert_eq!(shown, [None, Some(1), Some(1), None, Some(5)]);
        assert_eq!([0, 6, 10].map(|step| at(step).next_slip_step(&slips).unwrap()), [6, 10, 6]);
    }

    #[test]
    fn with_no_deal_there_is_an_auction_but_no_play() {
        let mut record = record();
        record.deal = None;
        let end = Position::end(&record);
        assert_eq!((end.calls().len(), end.cards(), end.hand(North)), (4, Vec::new(), None));
    }
}
