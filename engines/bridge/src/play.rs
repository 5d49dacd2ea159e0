//! The play of the cards (Laws 41 and 44).

use crate::{BySeat, BySide, Card, Deal, Hand, Seat, Side, Strain, Suit};

/// The cards of a hand, from the opening lead on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    hands: BySeat<Option<Hand>>,
    strain: Strain,
    leader: Seat,
    cards: Vec<Card>,
    players: Vec<Seat>,
    won: BySide<u8>,
    winners: [Seat; 13],
}

/// Why a card may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalCard {
    /// No card is left.
    #[error("all thirteen tricks have been played")]
    PlayOver,
    /// It is this seat's turn, and the card is not in that hand.
    #[error("it is {}'s turn, and {} does not hold it", .0.name(), .0.name())]
    NotHeld(Seat),
    /// This seat holds a card of the suit led.
    #[error("{} must follow suit in {}", .0.name(), .1.name())]
    Revoke(Seat, Suit),
}

/// A card that was not legal, but stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Irregularity {
    /// The lead was accepted (Law 53A).
    LeadOutOfTurn,
    /// It was not corrected (Law 63).
    Revoke,
}

impl Play {
    /// The position before the opening lead, which the player on declarer's left makes.
    pub fn new(deal: &Deal, strain: Strain, declarer: Seat) -> Self {
        Self::as_seen(BySeat(Seat::ALL.map(|seat| Some(deal.hand(seat)))), strain, declarer)
    }

    /// The same position, to someone who sees only some hands. From a hand that they do not see,
    /// any card is legal that has not been played and that they see nowhere else.
    pub fn as_seen(hands: BySeat<Option<Hand>>, strain: Strain, declarer: Seat) -> Self {
        Self {
            hands,
            players: Vec::with_capacity(52),
            strain,
            leader: declarer.after(1),
            cards: Vec::with_capacity(52),
            won: BySide::default(),
            winners: [declarer; 13],
        }
    }

    /// The cards so far, in the order played.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The hand from which each of those cards came.
    pub fn players(&self) -> &[Seat] {
        &self.players
    }

    /// Who won each finished trick.
    pub fn winners(&self) -> &[Seat] {
        &self.winners[..self.cards.len() / 4]
    }

    /// The cards that a seat still holds, if they are seen.
    pub fn hand(&self, seat: Seat) -> Option<Hand> {
        self.hands[seat]
    }

    /// The hand from which the next card comes.
    #[inline]
    pub fn turn(&self) -> Seat {
        self.leader.after(self.cards.len())
    }

    /// Whether all thirteen tricks have been played.
    pub fn is_over(&self) -> bool {
        self.cards.len() == 52
    }

    /// The finished tricks that a side has won.
    pub fn tricks_won(&self, side: Side) -> u8 {
        self.won[side]
    }

    /// The cards that may be played next.
    #[inline]
    pub fn legal_cards(&self) -> Hand {
        let Some(hand) = self.hands[self.turn()] else { return self.unseen_cards() };
        let following = self.suit_led().map(|suit| hand.holding(suit));
        following.filter(|cards| !cards.is_empty()).unwrap_or(hand)
    }

    fn unseen_cards(&self) -> Hand {
        let is_seen = |card: Card| self.hands.0.iter().flatten().any(|hand| hand.contains(card));
        let pack = Card::pack().into_iter();
        pack.filter(|&card| !is_seen(card) && !self.cards.contains(&card)).collect()
    }

    /// Plays the next card. An illegal card changes nothing.
    #[inline]
    pub fn play(&mut self, card: Card) -> Result<(), IllegalCard> {
        let turn = self.turn();
        if self.is_over() {
            return Err(IllegalCard::PlayOver);
        }
        let led = self.suit_led().unwrap_or(card.suit);
        if !self.legal_cards().contains(card) {
            let is_held = self.hands[turn].is_some_and(|hand| hand.contains(card));
            return Err(if is_held {
                IllegalCard::Revoke(turn, led)
            } else {
                IllegalCard::NotHeld(turn)
            });
        }
        self.put(card);
        Ok(())
    }

    /// Plays the next card of a record, in which a lead out of turn or a revoke may stand. The deal
    /// shows whose each card is, so neither needs a mark.
    pub fn play_as_recorded(&mut self, card: Card) -> Result<Option<Irregularity>, IllegalCard> {
        let holds = |seat: &Seat| self.hands[*seat].is_some_and(|hand| hand.contains(card));
        let new_leader = Seat::ALL.into_iter().find(holds).filter(|_| self.suit_led().is_none());
        let irregularity = match (self.play(card), new_leader) {
            (Ok(()), _) => return Ok(None),
            (Err(IllegalCard::Revoke(..)), _) => Irregularity::Revoke,
            (Err(IllegalCard::NotHeld(_)), Some(leader)) => {
                self.leader = leader;
                Irregularity::LeadOutOfTurn
            }
            (Err(cause), _) => return Err(cause),
        };
        self.put(card);
        Ok(Some(irregularity))
    }

    #[inline]
    fn put(&mut self, card: Card) {
        let (turn, led) = (self.turn(), self.suit_led().unwrap_or(card.suit));
        self.hands[turn].iter_mut().for_each(|hand| hand.remove(card));
        self.players.push(turn);
        self.cards.push(card);
        if self.cards.len().is_multiple_of(4) {
            self.finish_trick(led);
        }
    }

    #[inline]
    fn suit_led(&self) -> Option<Suit> {
        self.cards.get(self.cards.len() / 4 * 4).map(|card| card.suit)
    }

    fn finish_trick(&mut self, led: Suit) {
        let trick = &self.cards[self.cards.len() - 4..];
        // One number, so that the winner is found without a branch that cannot be predicted.
        let strength = |turn: usize| {
            let Card { suit, rank } = trick[turn];
            let class =
                2 * usize::from(Strain::Suit(suit) == self.strain) + usize::from(suit == led);
            (class * 16 + usize::from(rank.value())) * 4 + turn
        };
        let winner = (0..4).map(strength).fold(0, usize::max) % 4;
        self.leader = self.leader.after(winner);
        self.won[self.leader.side()] += 1;
        self.winners[self.cards.len() / 4 - 1] = self.leader;
    }
}
