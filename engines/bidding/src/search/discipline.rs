//! What the search may not do, however well it scores, and how much it must gain to do the rest.
//!
//! The search sees the other three players only through the rules, so it overrates a call that rests on
//! their having misjudged. These are a good partner's habits against that.

use gps_bridge::{Bid, Call, Seat, Strain, Suit};

use crate::Reading;
use crate::facts::{GAME_POINTS, is_game};
use crate::valuation::{Measure, Valuation};

/// The IMPs that a call must gain on the rules' call, beyond a standard error.
const MARGIN: f32 = 0.25;
/// The same, for a bid where the rules pass, anything where they double, or a call that differs on game.
const WIDER_MARGIN: f32 = 0.5;
/// The same, for a penalty double, or a run from one where the rules pass.
const WIDEST_MARGIN: f32 = 2.0;
/// A range of so many points says little of a hand.
const WIDE: i8 = 6;
/// With so many between the two hands, the deal belongs to our side.
const MOST_OF_THE_POINTS: i8 = 22;
/// Partner is counted on for a trick in defence for every so many points.
const POINTS_A_TRICK: f32 = 5.0;

/// A bid that took our side out of a contract that was doubled for penalty.
struct Run {
    by: Seat,
    from: Strain,
}

pub(super) struct Discipline<'a> {
    reading: &'a Reading,
    hand: &'a Valuation,
    usual: Call,
    runs: Vec<Run>,
    /// Whether any contract of ours has been doubled for penalty, and whether the present one is.
    pub(super) was_doubled: bool,
    is_doubled: bool,
}

impl<'a> Discipline<'a> {
    pub(super) fn new(reading: &'a Reading, hand: &'a Valuation, usual: Call) -> Self {
        let side = reading.auction().turn().side();
        let (mut runs, mut was_doubled, mut is_doubled) = (Vec::new(), false, false);
        let (mut our_strain, mut is_takeout) = (None, false);
        for turn in reading.turns() {
            match (turn.call, turn.seat.side() == side) {
                (Call::Bid(bid), is_ours) => {
                    let offered = (is_ours && !turn.is("artificial")).then_some(bid.strain());
                    if let (Some(from), Some(to)) = (our_strain, offered)
                        && is_doubled
                        && from != to
                    {
                        runs.push(Run { by: turn.seat, from });
                    }
                    our_strain = offered;
                    (is_doubled, is_takeout) = (false, false);
                }
                (Call::Double, false) if turn.is("forcing") => is_takeout = true,
                (Call::Double, false) => is_doubled = our_strain.is_some(),
                (Call::Pass, false) if is_takeout => is_doubled = our_strain.is_some(),
                (Call::Redouble, _) => is_takeout = false,
                _ => {}
            }
            was_doubled |= is_doubled;
        }
        Self { reading, hand, usual, runs, was_doubled, is_doubled }
    }

    /// What a call must gain to be made in place of the rules' call, if it may be.
    pub(super) fn margin(&self, call: Call, is_penalty: bool) -> Option<f32> {
        let is_barred = match call {
            Call::Pass => !self.is_doubled && (self.owes_a_turn() || self.lacks_a_fit()),
            Call::Bid(bid) => {
                self.is_running_again(bid)
                    || self.is_insisting(bid)
                    || self.is_one_too_many()
                    || self.pulls_a_double()
                    || self.skips_three_no_trump(bid)
                    || self.lacks_a_stopper(bid)
            }
            _ => is_penalty && !self.has_defence(),
        };
        let bids_game = |call| matches!(call, Call::Bid(bid) if is_game(bid));
        match (self.usual, call) {
            _ if is_barred => None,
            _ if is_penalty => Some(WIDEST_MARGIN),
            (Call::Pass, _) if self.is_doubled => Some(WIDEST_MARGIN),
            (Call::Double, _) | (Call::Pass, Call::Bid(_)) => Some(WIDER_MARGIN),
            (usual, _) if bids_game(usual) != bids_game(call) => Some(WIDER_MARGIN),
            _ => Some(MARGIN),
        }
    }

    /// A partner who may have much more counts on getting another turn, and on hearing from a good hand.
    fn owes_a_turn(&self) -> bool {
        let facts = &self.reading.facts;
        let (partner, hcp) = (facts.partner.points, self.hand.measure(Measure::Hcp));
        let is_expected = match facts.is_ours {
            true => hcp + partner.most >= GAME_POINTS,
            false => !facts.has_spoken && hcp + partner.least >= MOST_OF_THE_POINTS,
        };
        is_expected && !facts.is_game && partner.most - partner.least >= WIDE
    }

    /// Whoever has made a conventional bid does not drop partner's answer below game, without eight trumps.
    fn lacks_a_fit(&self) -> bool {
        let (facts, turns) = (&self.reading.facts, self.reading.turns());
        let has_asked = turns.iter().nth_back(3).is_some_and(|own| own.is("artificial"));
        let is_short = |suit| self.hand.length(suit) + facts.partner.length(suit) < 8;
        has_asked && facts.is_ours && !facts.is_game && facts.standing_suit().is_some_and(is_short)
    }

    /// With the auction to itself and partner's strength unknown, a side does not leap to five of a minor.
    fn skips_three_no_trump(&self, bid: Bid) -> bool {
        let facts = &self.reading.facts;
        let is_unlimited = facts.partner.points.most - facts.partner.points.least >= WIDE;
        bid.level() == 5 && facts.standing_level() <= 2 && !facts.is_contested && is_unlimited
    }

    /// A double needs a trick of the doubler's own. It also needs four trumps, or enough with partner's tricks
    /// to beat the contract.
    fn has_defence(&self) -> bool {
        let (facts, own) = (&self.reading.facts, self.hand.quick_tricks());
        let partners = f32::from(facts.partner.points.least) / POINTS_A_TRICK;
        match facts.standing_suit().filter(|&trumps| self.hand.length(trumps) >= 4) {
            Some(trumps) => own >= 1.0 || self.hand.measure(Measure::Honours(trumps)) >= 3,
            None => own >= 1.0 && own + partners >= f32::from(8 - facts.standing_level()),
        }
    }

    /// Partner takes no trump to promise a stopper in each of the opponents' suits.
    fn lacks_a_stopper(&self, bid: Bid) -> bool {
        let unstopped = self.reading.facts.unstopped();
        let is_open =
            |suit| unstopped[suit as usize] && self.hand.measure(Measure::Stopper(suit)) == 0;
        bid.strain() == Strain::NoTrump && bid.level() <= 3 && Suit::ALL.into_iter().any(is_open)
    }

    /// On a misfit each partner's own suit looks best. So nobody runs twice, or back to what partner ran from.
    fn is_running_again(&self, bid: Bid) -> bool {
        let (facts, seat) = (&self.reading.facts, self.reading.auction().turn());
        facts.is_ours
            && facts.standing.map(Bid::strain) != Some(bid.strain())
            && self.runs.iter().any(|run| run.by == seat || run.from == bid.strain())
    }

    /// Undoubled too, partner is not taken out for ever. A suit with no fit is bid twice, and once more for each
    /// card over six.
    fn is_insisting(&self, bid: Bid) -> bool {
        let Strain::Suit(suit) = bid.strain() else { return false };
        let (facts, length) = (&self.reading.facts, self.hand.length(suit));
        let own = self.reading.turns().iter().rev().skip(3).step_by(4);
        let times = own
            .filter(|turn| matches!(turn.call, Call::Bid(made) if made.strain() == bid.strain()));
        self.usual == Call::Pass
            && facts.is_ours
            && facts.standing_suit() != Some(suit)
            && facts.partner.length(suit) < 2
            && times.count() as i8 >= (length - 4).max(2)
    }

    /// Partner's penalty double is taken out only with a void in trumps, which partner could not allow for.
    fn pulls_a_double(&self) -> bool {
        let is_left_to_us = matches!(self.reading.turns(), [.., partner, right]
            if partner.call == Call::Double && !partner.is("forcing") && right.call == Call::Pass);
        let is_void = |trumps| self.hand.length(trumps) == 0;
        self.usual == Call::Pass
            && is_left_to_us
            && !self.reading.facts.standing_suit().is_some_and(is_void)
    }

    /// After a pre-empt it is for partner to compete. And opponents who are still talking at the four level
    /// know too much to be put off.
    fn is_one_too_many(&self) -> bool {
        let (reading, seat) = (self.reading, self.reading.auction().turn());
        let mut own = reading.turns().iter().filter(|turn| turn.seat == seat);
        let has_pre_empted = own.any(|turn| turn.is("pre-empt") || turn.is("weak-two"));
        let are_talking = reading.facts.standing_level() >= 4 && reading.is_last_bid_artificial();
        self.usual == Call::Pass && !reading.facts.is_ours && (has_pre_empted || are_talking)
    }
}
