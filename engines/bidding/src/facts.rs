//! What the auction so far tells the player whose turn it is.

use std::rc::Rc;

use gps_bridge::{Auction, Bid, Call, Contract, Doubling, Seat, Strain, Suit};

use crate::promise::Promise;
use crate::shown::Shown;
use crate::turn::Turn;
use crate::{Setting, System};

/// With this many points shown between the two hands, nobody stops short of game.
pub(crate) const GAME_POINTS: i8 = 25;

/// Whether a bid is of game or more.
pub(crate) fn is_game(bid: Bid) -> bool {
    Contract { bid, doubling: Doubling::Undoubled }.trick_score() >= 100
}

#[derive(Clone)]
pub(crate) struct Facts {
    pub(crate) system: System,
    pub(crate) own: Shown,
    pub(crate) promised: Promise,
    pub(crate) partner: Shown,
    /// By suit, whether the opponents have bid it as a suit, and whether nobody has.
    pub(crate) theirs: [bool; 4],
    pub(crate) unbid: [bool; 4],
    /// The points that the opponents have shown.
    pub(crate) their_points: i8,
    /// A suit that both partners have shown, with eight cards between them. A major comes first.
    pub(crate) agreed: Option<Suit>,
    /// For key cards: the agreed suit, or else the last that our side has named.
    pub(crate) trumps: Option<Suit>,
    /// The highest bid, whether it is ours, whether it is doubled, and whether it is a game.
    pub(crate) standing: Option<Bid>,
    pub(crate) is_ours: bool,
    pub(crate) doubling: Doubling,
    pub(crate) is_game: bool,
    pub(crate) is_forced: bool,
    pub(crate) is_game_forced: bool,
    /// A double for takeout may be left in, though it forces.
    may_convert: bool,
    pub(crate) is_contested: bool,
    /// Whether a pass would end the auction.
    pub(crate) is_last: bool,
    pub(crate) calls: usize,
    pub(crate) is_passed_hand: bool,
    pub(crate) has_spoken: bool,
    pub(crate) has_partner_spoken: bool,
    pub(crate) is_vulnerable: bool,
}

impl Facts {
    pub(crate) fn of(setting: Setting, auction: &Auction, turns: &[Rc<Turn>]) -> Self {
        let seat = auction.turn();
        let back = |calls: usize| turns.len().checked_sub(calls).map(|place| &*turns[place]);
        let [own, left, partner, right] =
            [4, 3, 2, 1].map(|calls| back(calls).map(|turn| turn.shown).unwrap_or_default());
        let contract = auction.contract();
        let standing = contract.map(|(contract, _)| contract.bid);
        let is_ours = contract.is_some_and(|(_, declarer)| declarer.side() == seat.side());
        let is_game = standing.is_some_and(is_game);
        let spoke =
            |who: Seat| turns.iter().any(|turn| turn.seat == who && turn.call != Call::Pass);

        let (mut theirs, mut unbid, mut last_named) = ([false; 4], [true; 4], None);
        for turn in turns {
            for suit in Suit::ALL.into_iter().filter(|&suit| turn.names[suit as usize]) {
                if turn.seat.side() == seat.side() {
                    last_named = Some(suit);
                } else if unbid[suit as usize] {
                    theirs[suit as usize] = true;
                }
                unbid[suit as usize] = false;
            }
        }
        let length = |suit| own.length(suit) + partner.length(suit);
        let agreed = Suit::ALL
            .into_iter()
            .find(|&suit| length(suit) >= 8 && own.length(suit).min(partner.length(suit)) >= 2);

        let mut ours = turns.iter().filter(|turn| turn.seat.side() == seat.side());
        let has_values = own.points.least + partner.points.least >= GAME_POINTS;
        let is_game_forced = !is_game && (has_values || ours.any(|turn| turn.is("game")));
        let is_last = turns.len() >= 3 && auction.calls().ends_with(&[Call::Pass; 2]);
        let is_forced = match (back(2), back(1).map(|turn| turn.call)) {
            (Some(partners), Some(Call::Pass | Call::Redouble)) => {
                partners.is("forcing")
                    || is_game_forced && !partners.is("final") && partners.call != Call::Redouble
            }
            (Some(partners), Some(Call::Double)) => partners.is("forcing"),
            _ => false,
        };
        // A bid that is not a real suit cannot be left in, unless partner has chosen to play there.
        let last_bid = turns.iter().rfind(|turn| matches!(turn.call, Call::Bid(_)));
        let is_playable =
            matches!(standing.map(Bid::strain), Some(Strain::Suit(suit)) if length(suit) >= 7);
        let is_stranded = is_ours
            && is_last
            && !is_playable
            && !back(2).is_some_and(|partners| partners.is("sign-off"))
            && last_bid.is_some_and(|turn| turn.is("artificial"));
        let mut before_opening = turns.iter().take_while(|turn| turn.call == Call::Pass);
        Self {
            system: setting.systems[seat.side()],
            own,
            promised: back(4).map(|turn| turn.promised).unwrap_or_default(),
            partner,
            theirs,
            unbid,
            their_points: left.points.least + right.points.least,
            agreed,
            trumps: agreed.or(last_named),
            standing,
            is_ours,
            doubling: contract.map_or(Doubling::Undoubled, |(contract, _)| contract.doubling),
            is_game,
            is_forced: is_forced || is_stranded,
            is_game_forced,
            may_convert: !is_ours && back(2).is_some_and(|partners| partners.call == Call::Double),
            is_contested: spoke(seat.after(1)) || spoke(seat.after(3)),
            is_last,
            calls: turns.len(),
            is_passed_hand: before_opening.any(|turn| turn.seat == seat),
            has_spoken: spoke(seat),
            has_partner_spoken: spoke(seat.after(2)),
            is_vulnerable: setting.vulnerability.includes(seat.side()),
        }
    }

    /// Whether the Laws allow a call, and it is not the pass of one that forces.
    pub(crate) fn allows(&self, call: Call) -> bool {
        match call {
            Call::Pass => !self.is_forced || self.may_convert,
            Call::Double => {
                self.standing.is_some() && !self.is_ours && self.doubling == Doubling::Undoubled
            }
            Call::Redouble => self.is_ours && self.doubling == Doubling::Doubled,
            Call::Bid(bid) => self.standing.is_none_or(|standing| bid > standing),
        }
    }

    pub(crate) fn is_their_suit(&self, call: Call) -> bool {
        matches!(call, Call::Bid(bid) if matches!(bid.strain(), Strain::Suit(suit) if self.theirs[suit as usize]))
    }

    pub(crate) fn standing_level(&self) -> u8 {
        self.standing.map_or(0, Bid::level)
    }

    pub(crate) fn standing_suit(&self) -> Option<Suit> {
        match self.standing?.strain() {
            Strain::Suit(suit) => Some(suit),
            Strain::NoTrump => None,
        }
    }

    /// The opponents' suits in which partner has shown no stopper.
    pub(crate) fn unstopped(&self) -> [bool; 4] {
        std::array::from_fn(|suit| self.theirs[suit] && !self.partner.stoppers[suit])
    }

    /// The lowest level at which a strain can be bid. It may be 8.
    pub(crate) fn cheapest(&self, strain: Strain) -> u8 {
        self.standing.map_or(1, |bid| bid.level() + u8::from(strain <= bid.strain()))
    }
}
