//! Standard signals. A high spot card encourages on partner's lead and in the first discard, and shows an
//! even number on declarer's lead. The lowest says the opposite.

use gps_bidding::holdings::{ACE, Holdings, KING, QUEEN, TEN};
use gps_bridge::{Card, Play, Seat, Strain, Suit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    /// With whether a doubleton is reason enough, as it is when partner cashes a winner against a suit.
    Attitude(bool),
    Count,
    Discard,
}

impl Signal {
    /// What a defender's card of this suit would say, at this place in the play. Only the first round of a
    /// side suit says anything, and the first discard.
    pub(super) fn at(
        play: &Play,
        place: usize,
        seat: Seat,
        suit: Suit,
        strain: Strain,
    ) -> Option<Self> {
        let (cards, players, start) = (&play.cards()[..place], play.players(), place / 4 * 4);
        let led = *cards.get(start).filter(|_| strain != Strain::Suit(suit))?;
        if led.suit != suit {
            let is_discard = |at: usize| {
                cards[at].suit != cards[at / 4 * 4].suit && strain != Strain::Suit(cards[at].suit)
            };
            return (0..start)
                .all(|at| players[at] != seat || !is_discard(at))
                .then_some(Self::Discard);
        }
        let is_first_round = cards[..start].iter().step_by(4).all(|earlier| earlier.suit != suit);
        is_first_round.then_some(match players[start].side() == seat.side() {
            true => Self::Attitude(strain != Strain::NoTrump && led.rank.value() >= KING),
            false => Self::Count,
        })
    }

    /// Whether this holding calls for a high card.
    pub(super) fn is_high(self, held: Holdings, suit: Suit) -> bool {
        let has_from = |rank| (rank..=ACE).any(|rank| held.has(suit, rank));
        match self {
            Self::Attitude(may_ruff) => has_from(QUEEN) || may_ruff && held.length(suit) == 2,
            Self::Count => held.length(suit).is_multiple_of(2),
            Self::Discard => has_from(KING),
        }
    }

    /// The spot card that says it, if the holding has two to choose from. The highest of three or more is
    /// kept, since it may yet take a trick.
    pub(super) fn rank(self, held: Holdings, suit: Suit) -> Option<u8> {
        let mut spots = held.ranks(suit).filter(|&rank| rank < TEN);
        let (highest, second) = (spots.next()?, spots.next()?);
        let lowest = spots.last().unwrap_or(second);
        Some(match self.is_high(held, suit) {
            true if second == lowest => highest,
            true => second,
            false => lowest,
        })
    }

    /// Whether someone who signals might have played this card from this holding.
    pub(super) fn fits(self, held: Holdings, card: Card) -> bool {
        let is_lowest = held.ranks(card.suit).last() == Some(card.rank.value());
        self.rank(held, card.suit).is_none() || self.is_high(held, card.suit) != is_lowest
    }
}
