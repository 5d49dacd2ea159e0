//! A Set table as one person sees it, and the cards that they have picked.

use gps_set::Card;
use gps_table::set::{Round, Table};

use super::lineup::Lineup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetView {
    /// The game in play, or the last one.
    pub round: Option<SetRound>,
    pub lineup: Lineup,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetRound {
    pub layout: Vec<Card>,
    /// How many cards have yet to be laid.
    pub deck: usize,
    /// Best first.
    pub scores: Vec<SetScore>,
    /// How many seconds the game took, once it has ended.
    pub length: Option<u64>,
    /// The viewer is not in this game, and a claim would put their rating at stake.
    pub claim_joins_rated_game: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetScore {
    pub name: String,
    pub sets: u32,
    pub is_viewer: bool,
}

impl SetView {
    pub(super) fn of(table: &Table) -> Self {
        let round = table.game.round.as_ref().map(|round| {
            let mut scores: Vec<_> = round.scores.iter().collect();
            scores.sort_by_key(|score| round.place_of(score));
            let scores = scores.into_iter().map(|score| SetScore {
                name: score.name.clone(),
                sets: score.sets,
                is_viewer: score.id == table.you,
            });
            SetRound {
                layout: round.layout.clone(),
                deck: round.deck,
                scores: scores.collect(),
                length: round.ended.map(|ended| SetRound::seconds(round, ended)),
                claim_joins_rated_game: table.room.terms.house
                    && round.ended.is_none()
                    && round.score(table.you).is_none(),
            }
        });
        Self { round, lineup: Lineup::of(table) }
    }
}

impl SetRound {
    /// The whole seconds from a game's start to a time in milliseconds since 1970.
    pub fn seconds(round: &Round, time: i64) -> u64 {
        time.saturating_sub(round.began).max(0).unsigned_abs() / 1000
    }
}

/// The cards that the viewer has picked towards a claim.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection(Vec<Card>);

impl Selection {
    pub fn contains(&self, card: Card) -> bool {
        self.0.contains(&card)
    }

    /// Picks a card or puts it back. The third card empties the selection, and gives the claim.
    pub fn toggle(&mut self, card: Card) -> Option<[Card; 3]> {
        match self.0.iter().position(|&picked| picked == card) {
            Some(index) => drop(self.0.remove(index)),
            None => self.0.push(card),
        }
        let claim = <[Card; 3]>::try_from(self.0.as_slice()).ok()?;
        self.0.clear();
        Some(claim)
    }

    pub fn put_back_last(&mut self) {
        self.0.pop();
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Drops the cards that have been taken, and all of them once the game has ended.
    pub fn follow(&mut self, table: &Table) {
        let live = table.game.live();
        self.0.retain(|card| live.is_some_and(|round| round.layout.contains(card)));
    }
}
