//! What the auction so far tells the player whose turn it is.

use gps_bridge::{Bid, Call, Contract, Doubling, Seat, Strain, Suit};

use super::reading::{Reading, Turn};
use super::shown::Shown;

/// With this many points shown between the two hands, nobody stops short of game.
const GAME_POINTS: i8 = 25;

pub(super) struct Facts {
    pub(super) own: Shown,
    pub(super) partner: Shown,
    /// By suit, whether the opponents have bid it as a suit, and whether nobody has.
    pub(super) theirs: [bool; 4],
    pub(super) unbid: [bool; 4],
    /// The highest bid, whether it is ours, whether it is doubled, and whether it is a game.
    pub(super) standing: Option<Bid>,
    pub(super) is_ours: bool,
    pub(super) is_doubled: bool,
    pub(super) is_game: bool,
    pub(super) is_forced: bool,
    pub(super) is_game_forced: bool,
    pub(super) is_contested: bool,
    /// Whether a pass would end the auction.
    pub(super) is_last: bool,
    pub(super) is_passed_hand: bool,
    pub(super) has_spoken: bool,
    pub(super) has_partner_spoken: bool,
    pub(super) is_vulnerable: bool,
}

impl Facts {
    pub(super) fn of(reading: &Reading) -> Self {
        let (seat, turns) = (reading.auction().turn(), reading.turns());
        let (own, partner) = (reading.shown(seat), reading.shown(seat.after(2)));
        let contract = reading.auction().contract();
        let standing = contract.map(|(contract, _)| contract.bid);
        let is_ours = contract.is_some_and(|(_, declarer)| declarer.side() == seat.side());
        let undoubled = standing.map(|bid| Contract { bid, doubling: Doubling::Undoubled });
        let is_game = undoubled.is_some_and(|contract| contract.trick_score() >= 100);
        let spoke =
            |who: Seat| turns.iter().any(|turn| turn.seat == who && turn.call != Call::Pass);

        let (mut theirs, mut unbid) = ([false; 4], [true; 4]);
        for turn in turns {
            for suit in Suit::ALL.into_iter().filter(|&suit| turn.names(suit)) {
                unbid[suit as usize] = false;
                theirs[suit as usize] |= turn.seat.side() != seat.side();
            }
        }

        let mut ours = turns.iter().filter(|turn| turn.seat.side() == seat.side());
        let has_values = own.points.least + partner.points.least >= GAME_POINTS;
        let is_game_forced = !is_game && (has_values || ours.any(|turn| turn.is("game")));
        let is_forced = match turns {
            [.., partners, Turn { call: Call::Pass | Call::Redouble, .. }] => {
                partners.is("forcing") || is_game_forced && !partners.is("final")
            }
            // A double takes the force off, but a bid that is not a real suit cannot be left in.
            [.., partners, Turn { call: Call::Double, .. }] => partners.is("forcing"),
            _ => false,
        };
        let mut before_opening = turns.iter().take_while(|turn| turn.call == Call::Pass);
        Self {
            own,
            partner,
            theirs,
            unbid,
            standing,
            is_ours,
            is_doubled: contract.is_some_and(|(made, _)| made.doubling != Doubling::Undoubled),
            is_game,
            is_forced,
            is_game_forced,
            is_contested: spoke(seat.after(1)) || spoke(seat.after(3)),
            is_last: turns.len() >= 3 && reading.auction().calls().ends_with(&[Call::Pass; 2]),
            is_passed_hand: before_opening.any(|turn| turn.seat == seat),
            has_spoken: spoke(seat),
            has_partner_spoken: spoke(seat.after(2)),
            is_vulnerable: reading.vulnerability().includes(seat.side()),
        }
    }

    pub(super) fn standing_suit(&self) -> Option<Suit> {
        match self.standing?.strain() {
            Strain::Suit(suit) => Some(suit),
            Strain::NoTrump => None,
        }
    }

    /// The opponents' suits in which partner has shown no stopper.
    pub(super) fn unstopped(&self) -> [bool; 4] {
        std::array::from_fn(|suit| self.theirs[suit] && !self.partner.stoppers[suit])
    }

    /// The lowest level at which a strain can be bid. It may be 8.
    pub(super) fn cheapest(&self, strain: Strain) -> u8 {
        self.standing.map_or(1, |bid| bid.level() + u8::from(strain <= bid.strain()))
    }
}
