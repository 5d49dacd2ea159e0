//! A game, stopped after some of its moves.

use gps_bridge::{BySeat, Card, Hand, Play, Seat};
use gps_bridge_files::Record;

pub(super) struct Position<'a> {
    pub(super) record: &'a Record,
    /// How many calls have been made.
    pub(super) calls: usize,
    /// The cards so far, once the auction is over.
    pub(super) play: Option<Play>,
    pub(super) is_last: bool,
}

impl<'a> Position<'a> {
    /// The position after so many calls and cards.
    pub(super) fn new(record: &'a Record, moves: usize) -> Self {
        let calls = moves.min(record.calls.len());
        let terms = record.deal.zip(record.contract()).filter(|_| calls == record.calls.len());
        let play = terms.map(|(deal, (contract, declarer))| {
            let mut play = Play::new(&deal, contract.bid.strain(), declarer);
            let _ = record.cards.iter().take(moves - calls).try_for_each(|&card| play.play(card));
            play
        });
        Self { record, calls, play, is_last: moves >= record.calls.len() + record.cards.len() }
    }

    /// The cards that a seat still holds, if the deal is known.
    pub(super) fn hand(&self, seat: Seat) -> Option<Hand> {
        self.play.as_ref().map_or(Some(self.record.deal?.hand(seat)), |play| play.hand(seat))
    }

    /// The trick on the table. A full one stays there until the next lead.
    pub(super) fn trick(&self) -> BySeat<Option<Card>> {
        let mut trick = BySeat::default();
        if let Some(play) = &self.play {
            let lead = play.cards().len().saturating_sub(1) / 4 * 4;
            for (&seat, &card) in play.players().iter().zip(play.cards()).skip(lead) {
                trick[seat] = Some(card);
            }
        }
        trick
    }

    /// Who makes the next move, if one is recorded.
    pub(super) fn turn(&self) -> Option<Seat> {
        let caller = self.record.terms().0.after(self.calls);
        (!self.is_last).then(|| self.play.as_ref().map_or(caller, Play::turn))
    }
}
