//! The hand of bridge that is on the table.

use gps_bridge::{BySide, Call, Card, Contract, Outcome, Play, Seat, Side};
use gps_table::bridge::{Board, Ending, Heading, Table};

use super::auction::AuctionView;

/// The cards played to a trick so far, the lead first.
pub type Trick = Vec<(Seat, Card)>;

#[derive(Clone, Debug, PartialEq)]
pub struct BoardView {
    pub heading: Heading,
    pub auction: AuctionView,
    /// With its declarer, once the auction is over.
    pub contract: Option<(Contract, Seat)>,
    pub stage: Stage,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Auction {
        /// The calls in the viewer's bidding box, if they are shown one. Out of turn it holds
        /// only bids, since a double may no longer be legal when the turn comes.
        bidding_box: Option<Vec<Call>>,
    },
    Play {
        /// While dummy holds a trick, as they stood after it.
        tricks_won: BySide<u8>,
        /// A finished trick stays until the next lead, or for as long as dummy holds it.
        trick: Trick,
        previous_trick: Option<Trick>,
    },
    Ended(HandResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandResult {
    /// The score is that of the viewer's side, or for an observer North-South's.
    Played {
        outcome: Outcome,
        score: i64,
    },
    PassedOut,
    NotFinished,
}

impl BoardView {
    /// `held_trick` is the index of the trick to show in place of the current one.
    pub(super) fn of(table: &Table, board: &Board, held_trick: Option<usize>) -> Self {
        let seat = table.me().and_then(|me| me.seat);
        let stage = match (board.ending, &board.play) {
            (Some(ending), _) => {
                Stage::Ended(result(table, board, ending, seat.unwrap_or(Seat::South)))
            }
            (None, Some(play)) => {
                let shown = held_trick.unwrap_or(play.cards().len().saturating_sub(1) / 4);
                let play =
                    &held_trick.map_or_else(|| play.clone(), |held| after_trick(board, play, held));
                Stage::Play {
                    tricks_won: BySide(Side::ALL.map(|side| play.tricks_won(side))),
                    trick: trick(play, shown),
                    previous_trick: shown.checked_sub(1).map(|previous| trick(play, previous)),
                }
            }
            (None, None) => Stage::Auction { bidding_box: bidding_box(table, board, seat) },
        };
        let (heading, auction) = (board.heading.clone(), AuctionView::of(table, board));
        Self { heading, auction, contract: board.contract(), stage }
    }
}

/// Every trick, once the hand has ended. Until then only the last may be looked at (Law 66).
pub fn tricks_for_review(board: &Board) -> Vec<Trick> {
    let Some(play) = board.play.as_ref().filter(|_| board.ending.is_some()) else {
        return Vec::new();
    };
    (0..play.cards().len().div_ceil(4)).map(|index| trick(play, index)).collect()
}

/// The play as it stood when the trick of this index had just been finished.
pub(super) fn after_trick(board: &Board, play: &Play, index: usize) -> Play {
    let Some((contract, declarer)) = board.contract() else { return play.clone() };
    let mut then = Play::as_seen(board.hands, contract.bid.strain(), declarer);
    for &card in play.cards().iter().take(4 * (index + 1)) {
        then.play(card).expect("the card was legal when it was played");
    }
    then
}

fn trick(play: &Play, index: usize) -> Trick {
    let cards = play.players().iter().copied().zip(play.cards().iter().copied());
    cards.skip(4 * index).take(4).collect()
}

/// Out of turn, the box gives way to partner's hand if the viewer can see that.
fn bidding_box(table: &Table, board: &Board, seat: Option<Seat>) -> Option<Vec<Call>> {
    let is_due = !table.legal_moves(seat).is_empty();
    if !is_due && board.hands[seat?.after(2)].is_some() {
        return None;
    }
    let calls = board.auction.legal_calls().into_iter();
    Some(calls.filter(|call| is_due || matches!(call, Call::Bid(_))).collect())
}

fn result(table: &Table, board: &Board, ending: Ending, seat: Seat) -> HandResult {
    let outcome = match ending {
        Ending::Scored(outcome @ Outcome::Played { .. }) => outcome,
        Ending::Scored(_) => return HandResult::PassedOut,
        Ending::Skipped | Ending::Forfeited(_) => return HandResult::NotFinished,
    };
    let (ours, theirs, game) = (seat.side(), seat.after(1).side(), &table.game);
    let score = if game.rules.scoring.is_rubber() && board.heading.ranked.is_none() {
        (game.sheet.last[ours] - game.sheet.last[theirs]) as i64
    } else {
        ours.signed(outcome.score_ns(board.heading.vulnerability)).into()
    };
    HandResult::Played { outcome, score }
}
