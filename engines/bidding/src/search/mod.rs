//! Judging a close call: deal hands that fit the auction, finish it by the rules after each call that
//! might be made, and compare the scores.

mod continuations;
mod discipline;
mod imagined;

use gps_bridge::{BySeat, Call, Card, Contract, Doubling, Hand, Method, Seat, Tricks, imps};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::continuations::{Continuations, Declared, Ending};
use self::discipline::Discipline;
use self::imagined::{DRAWS, Imagined};
use crate::Reading;
use crate::holdings::Holdings;
use crate::layouts::{Evidence, Layouts};
use crate::valuation::Valuation;

/// The deals come in batches, each from a walk of its own, and after each the hopeless calls drop out.
const BATCH: usize = 24;
const BATCHES: u64 = 25;
/// For each hidden card, the exchanges that are tried before a batch and between two deals.
const FIRST_STEPS: usize = 14;
const STEPS: usize = 2;
/// How much more firmly the calls are believed here than in the play. With less, the contracts that
/// players have bid seem worse than they are.
const TRUST: f32 = 1.5;
/// What beating the other score counts at matchpoints, so that one margin serves all forms of scoring.
const WIN: i32 = 4;

impl Reading {
    /// The next call: the rules', unless another is clearly better.
    pub fn judge(&self, hand: Hand, scoring: Method) -> Call {
        let valued = Valuation::of(hand.into());
        let Some(usual) = self.by_rules(&valued) else { return Call::Pass };
        // Conventions and forcing calls begin a conversation, which the rules alone would finish badly.
        let kind = usual.rule.kind;
        let is_talk =
            kind.is_forcing || kind.is_artificial || usual.rule.labels.contains(&"answer");
        let is_talk = is_talk && usual.is_agreement && usual.call != Call::Double;
        if self.facts.standing.is_none() || is_talk && !usual.rule.labels.contains(&"asks-keys") {
            return usual.call;
        }
        let discipline = Discipline::new(self, &valued, usual.call);
        let mut rivals: Vec<Rival> = Vec::new();
        for choice in &self.choices.all {
            let call = choice.call;
            let is_penalty = call == Call::Double && !choice.rule.kind.is_forcing;
            if call != usual.call
                && rivals.iter().all(|rival| rival.call != call)
                && !choice.rule.labels.contains(&"last-resort")
                && self.choices.is_near(choice, &valued)
                && self.choices.promise(call).is_kept_by(&valued)
                && (!choice.rule.kind.is_artificial || choice.rule.labels.contains(&"asks-keys"))
                && let Some(margin) = discipline.margin(call, is_penalty)
            {
                rivals.push(Rival { call, is_penalty, margin, deals: 0.0, sum: 0.0, squares: 0.0 });
            }
        }
        let mut search = Search {
            start: self,
            scoring,
            was_doubled: discipline.was_doubled,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            continuations: Continuations::new(self),
        };
        search.compare(hand, usual.call, &mut rivals);
        let best = rivals.iter().max_by(|one, other| one.gain(-1.0).total_cmp(&other.gain(-1.0)));
        best.filter(|best| best.gain(-1.0) > 0.0).map_or(usual.call, |best| best.call)
    }
}

/// A call, and what it has gained on the rules' call over the deals so far.
struct Rival {
    call: Call,
    is_penalty: bool,
    /// What it must gain.
    margin: f32,
    deals: f32,
    sum: f32,
    squares: f32,
}

impl Rival {
    fn add(&mut self, gain: f32) {
        (self.deals, self.sum, self.squares) =
            (self.deals + 1.0, self.sum + gain, self.squares + gain * gain);
    }

    /// Its mean gain beyond the margin, and so many standard errors.
    fn gain(&self, errors: f32) -> f32 {
        let mean = self.sum / self.deals;
        let error = ((self.squares / self.deals - mean * mean).max(0.0) / self.deals).sqrt();
        mean - self.margin + errors * error
    }
}

struct Trusted<'a>(&'a Reading);

impl Evidence for Trusted<'_> {
    fn may_hold(&self, _: Seat, _: Card) -> bool {
        true
    }

    fn doubt(&self, seat: Seat, held: Holdings) -> f32 {
        TRUST * self.0.doubt(seat, held)
    }
}

struct Search<'a> {
    start: &'a Reading,
    scoring: Method,
    /// Whether the opponents have already doubled us for penalty.
    was_doubled: bool,
    random: Xoshiro256PlusPlus,
    continuations: Continuations,
}

impl Search<'_> {
    fn compare(&mut self, hand: Hand, usual: Call, rivals: &mut Vec<Rival>) {
        let (seat, evidence) = (self.start.auction().turn(), Trusted(self.start));
        let (mut seen, mut room) = (BySeat::default(), BySeat([13; 4]));
        (seen[seat], room[seat]) = (hand.into(), 0);
        let unseen = Vec::from_iter(Card::pack().into_iter().filter(|&card| !hand.contains(card)));
        for batch in 0..BATCHES {
            if rivals.is_empty() {
                return;
            }
            let mut layouts = Layouts::new(&evidence, seen, unseen.clone(), room, batch);
            layouts.next(FIRST_STEPS);
            for _ in 0..BATCH {
                self.try_deal(layouts.next(STEPS), usual, rivals);
            }
            let bar = rivals.iter().map(|rival| rival.gain(-1.0)).fold(0.0, f32::max);
            rivals.retain(|rival| rival.gain(2.0) >= bar);
            if matches!(&rivals[..], [only] if only.gain(-4.0) > 0.0) && batch > 0 {
                return;
            }
        }
    }

    fn try_deal(&mut self, hands: BySeat<Holdings>, usual: Call, rivals: &mut [Rival]) {
        let (valued, mut deal) = (BySeat(hands.0.map(Valuation::of)), Imagined::new(hands));
        let base = self.scores(&mut deal, &valued, usual);
        for rival in rivals {
            let mut scores = self.scores(&mut deal, &valued, rival.call);
            // A double gives the opponents another turn, but they are not counted on to misuse it.
            if rival.is_penalty
                && let Some(theirs) = self.start.auction().contract()
            {
                let left_in = self.score(&mut deal, doubled(theirs));
                scores = std::array::from_fn(|draw| scores[draw].min(left_in[draw]));
            }
            let gains = scores.iter().zip(base).map(|(&score, base)| match self.scoring {
                Method::Matchpoints => WIN * (score - base).signum(),
                _ => imps(score - base),
            });
            rival.add(gains.sum::<i32>() as f32 / DRAWS as f32);
        }
    }

    /// The score of the side whose turn it is, in each draw, if it makes this call.
    ///
    /// People double more often than the rules do. So a bad contract of ours is doubled in one draw, even
    /// one that the rules would outbid at the three level or higher. Opponents who have doubled us once
    /// double whatever fails, or else any bid would look like an escape.
    fn scores(
        &mut self,
        deal: &mut Imagined,
        hands: &BySeat<Valuation>,
        call: Call,
    ) -> [i32; DRAWS] {
        let Ending { reached, our_last } = self.continuations.finish(hands, call);
        let scores = reached.map_or([0; DRAWS], |reached| self.score(deal, reached));
        let lowest = match our_last == reached {
            _ if self.was_doubled => 1,
            true => 2,
            false => 3,
        };
        let Some((contract, declarer)) = our_last.filter(|(ours, _)| ours.bid.level() >= lowest)
        else {
            return scores;
        };
        let tricks = deal.tricks(contract.bid.strain(), declarer, &mut self.random);
        let penalties = self.score(deal, doubled((contract, declarer)));
        std::array::from_fn(|draw| {
            let down = contract.tricks_needed().saturating_sub(tricks[draw]);
            let is_doubled = draw == 0 && down >= 2 || self.was_doubled && down >= 1;
            if is_doubled { scores[draw].min(penalties[draw]) } else { scores[draw] }
        })
    }

    fn score(&mut self, deal: &mut Imagined, (contract, declarer): Declared) -> [i32; DRAWS] {
        let sign = if declarer.side() == self.start.auction().turn().side() { 1 } else { -1 };
        let is_vulnerable = self.start.setting().vulnerability.includes(declarer.side());
        let tricks = deal.tricks(contract.bid.strain(), declarer, &mut self.random);
        tricks
            .map(|won| Tricks::new(won).map_or(0, |won| sign * contract.score(won, is_vulnerable)))
    }
}

fn doubled((contract, declarer): Declared) -> Declared {
    (Contract { doubling: Doubling::Doubled, ..contract }, declarer)
}
