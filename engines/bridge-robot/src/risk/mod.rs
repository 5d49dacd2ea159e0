//! A quick estimate of the tricks that each card gives up against double dummy.
//!
//! Early in the play the solver has time for a handful of layouts. This small network needs microseconds for one.
//! `gps-match fit-risk` makes its weights from positions that the solver has solved.

mod features;
mod network;

use std::sync::LazyLock;

pub use features::Features;
use gps_bidding::estimate::read_rows;
use gps_bidding::holdings::Holdings;
use gps_bridge::{BySeat, Card, Play, Seat, Strain};
pub use network::{Network, ROWS, Row, WIDTH};

use crate::analysis::position;
use crate::trick::Voids;

static FITTED: LazyLock<[Network; 2]> = LazyLock::new(|| {
    let rows = read_rows(include_bytes!("weights.bin"));
    [&rows[..ROWS], &rows[ROWS..]].map(|rows| Network(rows.to_vec()))
});

/// What a network is shown. Each has one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// All four hands, to judge a card in an imagined layout.
    AllHands,
    /// The two hands that the player sees, to tell what someone would play from an imagined hand.
    OwnAndDummy,
}

impl Sight {
    /// The network that the robot uses.
    pub fn network(self) -> &'static Network {
        &FITTED[self as usize]
    }

    /// What its network is told of these cards, in a play that shows all four hands.
    pub fn describe(self, play: &Play, strain: Strain, declarer: Seat, cards: &[Card]) -> Features {
        let position = position(play, strain);
        let hands = match self {
            Self::AllHands => position.hands,
            Self::OwnAndDummy => {
                let voids = Voids::before(play, play.cards().len());
                as_seen(position.hands, play.turn(), declarer, &voids)
            }
        };
        Features::new(&hands, strain, (play.turn(), declarer), position.trick, cards)
    }
}

/// The cards that each hand may hold, to whoever plays from a seat.
pub(crate) fn as_seen(
    mut hands: BySeat<Holdings>,
    seat: Seat,
    declarer: Seat,
    voids: &Voids,
) -> BySeat<Holdings> {
    let [one, other] = match seat.side() == declarer.side() {
        true => [seat.after(1), seat.after(3)],
        false => [seat.after(2), declarer],
    };
    let hidden = hands[one].with(hands[other]);
    hands[one] = hidden.without(voids.0[one]);
    hands[other] = hidden.without(voids.0[other]);
    hands
}
