//! The auction (Laws 17 to 22).

use crate::{Bid, Call, Contract, Doubling, Seat, Strain, Suit};

/// A sequence of legal calls, from the dealer on.
///
/// ```
/// use gps_bridge::{Auction, Seat};
///
/// let mut auction = Auction::new(Seat::North);
/// for call in gps_bridge::parse_list("1H Pass 4H Pass Pass Pass")? {
///     auction.call(call)?;
/// }
/// assert!(auction.is_over());
/// assert_eq!(auction.contract(), Some(("4H".parse()?, Seat::North)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Auction {
    dealer: Seat,
    calls: Vec<Call>,
    /// The highest bid so far, and who made it.
    standing: Option<(Contract, Seat)>,
}

/// Why a call may not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalCall {
    /// Nobody is left to call.
    #[error("the auction is over")]
    AuctionOver,
    /// The bid does not beat this one.
    #[error("a bid must be higher than {0}")]
    Insufficient(Bid),
    /// A double out of place.
    #[error("only an opponent's undoubled bid can be doubled")]
    NothingToDouble,
    /// A redouble out of place.
    #[error("only an opponent's double can be redoubled")]
    NothingToRedouble,
}

impl Auction {
    /// An auction in which nobody has called.
    pub fn new(dealer: Seat) -> Self {
        Self { dealer, calls: Vec::with_capacity(24), standing: None }
    }

    /// The calls so far.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Whose turn it is, while the auction lasts.
    pub fn turn(&self) -> Seat {
        self.dealer.after(self.calls.len())
    }

    /// Whether everyone has called and the last three have passed.
    pub fn is_over(&self) -> bool {
        self.calls.len() >= 4 && self.calls.ends_with(&[Call::Pass; 3])
    }

    /// Makes the next call. An illegal call changes nothing.
    pub fn call(&mut self, call: Call) -> Result<(), IllegalCall> {
        if self.is_over() {
            return Err(IllegalCall::AuctionOver);
        }
        let turn = self.turn();
        match (call, &mut self.standing) {
            (Call::Pass, _) => {}
            (Call::Bid(bid), Some((contract, _))) if bid <= contract.bid => {
                return Err(IllegalCall::Insufficient(contract.bid));
            }
            (Call::Bid(bid), standing) => {
                *standing = Some((Contract { bid, doubling: Doubling::Undoubled }, turn));
            }
            (Call::Double, Some((contract, bidder)))
                if contract.doubling == Doubling::Undoubled && bidder.side() != turn.side() =>
            {
                contract.doubling = Doubling::Doubled;
            }
            (Call::Double, _) => return Err(IllegalCall::NothingToDouble),
            (Call::Redouble, Some((contract, bidder)))
                if contract.doubling == Doubling::Doubled && bidder.side() == turn.side() =>
            {
                contract.doubling = Doubling::Redoubled;
            }
            (Call::Redouble, _) => return Err(IllegalCall::NothingToRedouble),
        }
        self.calls.push(call);
        Ok(())
    }

    /// The calls that may be made next: pass, any double or redouble, and then the bids from the lowest.
    pub fn legal_calls(&self) -> Vec<Call> {
        let strains = Suit::ALL.into_iter().rev().map(Strain::Suit).chain([Strain::NoTrump]);
        let bids =
            (1..=7).flat_map(|level| strains.clone().filter_map(move |s| Bid::new(level, s)));
        let calls =
            [Call::Pass, Call::Double, Call::Redouble].into_iter().chain(bids.map(Call::Bid));
        calls.filter(|&call| self.clone().call(call).is_ok()).collect()
    }

    /// The contract and its declarer if everyone now passes; `None` while nobody has bid.
    pub fn contract(&self) -> Option<(Contract, Seat)> {
        let (contract, bidder) = self.standing?;
        let declarer = self.calls.iter().enumerate().find_map(|(turn, call)| {
            let seat = self.dealer.after(turn);
            let named_strain =
                matches!(call, Call::Bid(bid) if bid.strain() == contract.bid.strain());
            (named_strain && seat.side() == bidder.side()).then_some(seat)
        })?;
        Some((contract, declarer))
    }
}
