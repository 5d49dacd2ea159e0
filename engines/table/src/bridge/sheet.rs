//! A table's own running score.

use gps_bridge::{
    BySide, Comparison, Contract, Deal, Doubling, Method, Outcome, Score, Seat, Side, Strain,
    Tricks, Vulnerability,
};

use super::Heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    Rubber,
    /// As OKbridge had it: 50 for making a redoubled contract, and doubled undertricks that stay at
    /// 200 each when not vulnerable.
    Rubber1992,
    /// Rounds of four deals: nobody vulnerable, the dealer's side twice, and then both.
    Chicago,
    /// Total points, on the cycle of sixteen boards.
    Duplicate,
    /// Mono-IMPs.
    Imp,
    /// The percentage that Mono-IMPs stand for.
    Mp,
}

impl Scoring {
    pub fn is_rubber(self) -> bool {
        matches!(self, Self::Rubber | Self::Rubber1992)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sheet {
    /// Hands that have ended, skipped ones too.
    pub hands: u32,
    pub scored: u32,
    /// The sum over all the scored hands, of points, IMPs or percentages.
    pub total: BySide<f64>,
    /// What the last scored hand added to that.
    pub last: BySide<f64>,
    /// In this rubber: the points that no longer count towards a game, those that do, and games won.
    pub above: BySide<i32>,
    pub below: BySide<i32>,
    pub games: BySide<u32>,
}

impl Sheet {
    pub(super) fn next_heading(&self, scoring: Scoring) -> Heading {
        let number = self.hands + 1;
        let dealer = Seat::dealer_of(number);
        let vulnerability = match (scoring, number % 4) {
            _ if scoring.is_rubber() => vulnerability(|side| self.games[side] > 0),
            (Scoring::Chicago, 1) => Vulnerability::None,
            (Scoring::Chicago, 0) => vulnerability(|_| true),
            (Scoring::Chicago, _) => vulnerability(|side| side == dealer.side()),
            _ => Vulnerability::of_board(number),
        };
        Heading { number, dealer, vulnerability, ranked: None }
    }

    pub(super) fn add(
        &mut self,
        scoring: Scoring,
        heading: &Heading,
        deal: &Deal,
        outcome: Outcome,
    ) {
        let score_ns = outcome.score_ns(heading.vulnerability);
        let alone = |method| {
            let comparison = Comparison::new(method).with_deal(Some(*deal), heading.vulnerability);
            let points = comparison.points(&[(Score::Real(score_ns), 1)])[0].unwrap_or_default();
            points.0.map(|points| points.to_f64())
        };
        self.last = BySide(match (scoring, outcome) {
            (Scoring::Imp, _) => alone(Method::CrossImps),
            (Scoring::Mp, _) => alone(Method::Matchpoints),
            (_, Outcome::Played { contract, declarer, tricks }) if scoring.is_rubber() => self
                .add_to_rubber(scoring, deal, contract, declarer.side(), tricks)
                .0
                .map(f64::from),
            _ => Side::ALL.map(|side| side.signed(score_ns).max(0).into()),
        });
        Side::ALL.into_iter().for_each(|side| self.total[side] += self.last[side]);
        self.hands += 1;
        self.scored += 1;
    }

    /// Returns all that each side gains.
    fn add_to_rubber(
        &mut self,
        scoring: Scoring,
        deal: &Deal,
        contract: Contract,
        side: Side,
        tricks: Tricks,
    ) -> BySide<i32> {
        let other = side.seats()[0].after(1).side();
        let (vulnerable, as_in_1992) = (self.games[side] > 0, scoring == Scoring::Rubber1992);
        let mut gained = honours(deal, contract.bid.strain());
        let (duplicate, mut below) = (contract.score(tricks, vulnerable), 0);
        if duplicate > 0 {
            below = contract.trick_score();
            let game_or_part = if below < 100 {
                50
            } else if vulnerable {
                500
            } else {
                300
            };
            let lesser_insult = as_in_1992 && contract.doubling == Doubling::Redoubled;
            gained[side] += duplicate - game_or_part - if lesser_insult { 50 } else { 0 };
        } else {
            let past_three = i32::from(contract.tricks_needed() - tricks.count()) - 3;
            let relief = if as_in_1992 && !vulnerable { 100 * contract.doubling as i32 } else { 0 };
            gained[other] += -duplicate - relief * past_three.max(0);
        }
        Side::ALL.into_iter().for_each(|side| self.above[side] += gained[side]);
        self.above[side] -= below;
        self.below[side] += below;
        if self.below[side] >= 100 {
            self.games[side] += 1;
            for side in Side::ALL {
                self.above[side] += std::mem::take(&mut self.below[side]);
            }
        }
        if self.games[side] == 2 {
            gained[side] += if self.games[other] == 0 { 700 } else { 500 };
            (self.above, self.games) = Default::default();
        }
        gained
    }
}

fn vulnerability(includes: impl Fn(Side) -> bool) -> Vulnerability {
    match Side::ALL.map(includes) {
        [false, false] => Vulnerability::None,
        [true, false] => Vulnerability::NorthSouth,
        [false, true] => Vulnerability::EastWest,
        [true, true] => Vulnerability::All,
    }
}

/// Four of the top five trumps in one hand are 100; all five, or four aces at no trump, are 150.
fn honours(deal: &Deal, strain: Strain) -> BySide<i32> {
    let mut honours = BySide::default();
    for seat in Seat::ALL {
        let held = deal.hand(seat).cards().filter(|card| match strain {
            Strain::Suit(trumps) => card.suit == trumps && card.rank.value() >= 10,
            Strain::NoTrump => card.rank.value() == 14,
        });
        honours[seat.side()] += match (held.count(), strain) {
            (5, _) | (4, Strain::NoTrump) => 150,
            (4, _) => 100,
            _ => 0,
        };
    }
    honours
}
