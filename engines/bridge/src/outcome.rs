//! How a board ended at one table.

use std::fmt;
use std::str::FromStr;

use crate::{
    Auction, Call, Card, Contract, Deal, IllegalCall, IllegalCard, ParseError, Play, Seat,
    Vulnerability,
};

/// A number of tricks, from 0 to 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tricks(u8);

impl Tricks {
    /// So many tricks, if a hand has that many.
    pub fn new(count: u8) -> Option<Self> {
        (count <= 13).then_some(Self(count))
    }

    /// The number.
    pub fn count(self) -> u8 {
        self.0
    }

    /// The tricks that are left for the other side.
    pub fn rest(self) -> Self {
        Self(13 - self.0)
    }
}

impl fmt::Display for Tricks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Tricks {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        // "+1" would pass for one trick, but those who write it mean an overtrick.
        let count = text.parse().ok().filter(|_| !text.starts_with('+'));
        count
            .and_then(Self::new)
            .ok_or_else(|| ParseError::new(text, "a number of tricks (0 to 13)"))
    }
}

/// How a board ended at one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Nobody bid. It is a result, and scores 0.
    PassedOut,
    /// A contract was played.
    Played {
        /// The contract.
        contract: Contract,
        /// Who played it.
        declarer: Seat,
        /// Declarer's total.
        tricks: Tricks,
    },
}

/// Why some calls and cards are not a finished hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The call of this number, counted from 1, is not legal.
    #[error("call {0} ({1}) is illegal: {2}")]
    Call(usize, Call, IllegalCall),
    /// The calls stop with this seat still to call.
    #[error("the auction is not over: it is {}'s turn to call", .0.name())]
    AuctionUnfinished(Seat),
    /// Cards or tricks follow four passes.
    #[error("the board was passed out, so no card is played and no trick is claimed")]
    PlayAfterPassOut,
    /// The card of this number, counted from 1, is not legal.
    #[error("card {0} ({1}) is illegal: {2}")]
    Card(usize, Card, IllegalCard),
    /// So many cards were played, and nothing was claimed.
    #[error("the play is not over: {0} of 52 cards were played, and no tricks are claimed")]
    PlayUnfinished(usize),
    /// The claim gives away a trick that was won, or takes one that was lost.
    #[error("declarer cannot end with {claimed} tricks: the play leaves from {least} to {most}")]
    ImpossibleClaim {
        /// The total claimed for declarer.
        claimed: u8,
        /// The tricks that declarer has won.
        least: u8,
        /// Those, and all the tricks that remain.
        most: u8,
    },
}

impl Outcome {
    /// Works out a result from the calls and the cards, checking that each was legal.
    ///
    /// A play that stops early needs `claimed`, which is declarer's total for the hand.
    pub fn replay(
        deal: &Deal,
        dealer: Seat,
        calls: &[Call],
        cards: &[Card],
        claimed: Option<u8>,
    ) -> Result<Self, ReplayError> {
        let mut auction = Auction::new(dealer);
        for (number, &call) in (1..).zip(calls) {
            auction.call(call).map_err(|why| ReplayError::Call(number, call, why))?;
        }
        if !auction.is_over() {
            return Err(ReplayError::AuctionUnfinished(auction.turn()));
        }
        let Some((contract, declarer)) = auction.contract() else {
            let nothing_follows = cards.is_empty() && claimed.unwrap_or(0) == 0;
            return nothing_follows.then_some(Self::PassedOut).ok_or(ReplayError::PlayAfterPassOut);
        };

        let mut play = Play::new(deal, contract.bid.strain(), declarer);
        for (number, &card) in (1..).zip(cards) {
            play.play(card).map_err(|why| ReplayError::Card(number, card, why))?;
        }
        let least = play.tricks_won(declarer.side());
        let most = 13 - play.tricks_won(declarer.after(1).side());
        let tricks = match claimed {
            None if play.is_over() => least,
            None => return Err(ReplayError::PlayUnfinished(cards.len())),
            Some(claimed) if (least..=most).contains(&claimed) => claimed,
            Some(claimed) => return Err(ReplayError::ImpossibleClaim { claimed, least, most }),
        };
        Ok(Self::Played { contract, declarer, tricks: Tricks(tricks) })
    }

    /// North-South's duplicate score.
    pub fn score_ns(self, vulnerability: Vulnerability) -> i32 {
        match self {
            Self::PassedOut => 0,
            Self::Played { contract, declarer, tricks } => {
                let side = declarer.side();
                side.signed(contract.score(tricks, vulnerability.includes(side)))
            }
        }
    }

    /// The contract as a traveller writes it: `4SX`, or `Pass`.
    pub fn contract_text(self) -> String {
        match self {
            Self::PassedOut => Call::Pass.to_string(),
            Self::Played { contract, .. } => contract.parts().concat(),
        }
    }

    /// The declarer, unless the board was passed out.
    pub fn declarer(self) -> Option<Seat> {
        match self {
            Self::PassedOut => None,
            Self::Played { declarer, .. } => Some(declarer),
        }
    }

    /// Declarer's tricks, unless the board was passed out.
    pub fn tricks(self) -> Option<Tricks> {
        match self {
            Self::PassedOut => None,
            Self::Played { tricks, .. } => Some(tricks),
        }
    }
}
