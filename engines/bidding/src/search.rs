//! Judging a close call: deal hands that fit the auction, finish it by the rules after each call that
//! might be made, and compare the scores.

use gps_bridge::{
    BySeat, Call, Card, Contract, Doubling, Hand, Method, Seat, Strain, Suit, Tricks, imps,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::Reading;
use crate::estimate::Estimate;
use crate::facts::GAME_POINTS;
use crate::holdings::{ACE, Holdings};
use crate::layouts::Layouts;
use crate::valuation::{Measure, Valuation};

/// The deals come in batches, each from a walk of its own, and after each the hopeless calls drop out.
const BATCH: usize = 24;
const BATCHES: u64 = 10;
/// The IMPs that a call must gain on the rules' call, beyond a standard error.
const MARGIN: f32 = 0.2;
/// For each hidden card, the exchanges that are tried before a batch and between two deals.
const FIRST_STEPS: usize = 14;
const STEPS: usize = 2;
/// How many times each deal is scored, with other luck in the estimate of tricks.
const DRAWS: usize = 4;
/// A range of so many points says little of a hand.
const WIDE: i8 = 6;
/// With so many between the two hands, the deal belongs to our side.
const MOST_OF_THE_POINTS: i8 = 22;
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
        // A partner who may have much more counts on getting another turn, and on hearing from a good hand.
        let (partner, hcp) = (self.facts.partner.points, valued.measure(Measure::Hcp));
        let is_expected = match self.facts.is_ours {
            true => hcp + partner.most >= GAME_POINTS,
            false => !self.facts.has_spoken && hcp + partner.least >= MOST_OF_THE_POINTS,
        };
        let owes_a_turn = is_expected
            && !self.facts.is_game
            && partner.most - partner.least >= WIDE
            && usual.call != Call::Pass;
        let mut rivals: Vec<Rival> = Vec::new();
        for choice in &self.choices.all {
            let call = choice.call;
            if call != usual.call
                && !(owes_a_turn && call == Call::Pass)
                && rivals.iter().all(|rival| rival.call != call)
                && self.choices.is_near(choice, &valued)
                && self.choices.promise(call).is_kept_by(&valued)
                && (!choice.rule.kind.is_artificial || choice.rule.labels.contains(&"asks-keys"))
            {
                rivals.push(Rival { call, ..Rival::NEW });
            }
        }
        let mut search = Search {
            scoring,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            nodes: vec![Node::new(self.clone())],
        };
        search.compare(self, hand, usual.call, &mut rivals);
        let best = rivals.iter().max_by(|one, other| one.gain(-1.0).total_cmp(&other.gain(-1.0)));
        best.filter(|best| best.gain(-1.0) > MARGIN).map_or(usual.call, |best| best.call)
    }
}

/// A call, and what it has gained on the rules' call over the deals so far.
struct Rival {
    call: Call,
    deals: f32,
    sum: f32,
    squares: f32,
}

impl Rival {
    const NEW: Self = Self { call: Call::Pass, deals: 0.0, sum: 0.0, squares: 0.0 };

    fn add(&mut self, gain: f32) {
        (self.deals, self.sum, self.squares) =
            (self.deals + 1.0, self.sum + gain, self.squares + gain * gain);
    }

    /// Its mean gain, and so many standard errors.
    fn gain(&self, errors: f32) -> f32 {
        let mean = self.sum / self.deals;
        mean + errors * ((self.squares / self.deals - mean * mean).max(0.0) / self.deals).sqrt()
    }
}

/// A way that the auction may go on. Reading a call is most of the work, and needs no hand, so all the
/// deals share one tree.
struct Node {
    reading: Reading,
    next: Vec<(Call, usize)>,
}

impl Node {
    fn new(reading: Reading) -> Self {
        Self { reading, next: Vec::new() }
    }
}

struct Search {
    scoring: Method,
    random: Xoshiro256PlusPlus,
    nodes: Vec<Node>,
}

impl Search {
    fn compare(&mut self, reading: &Reading, hand: Hand, usual: Call, rivals: &mut Vec<Rival>) {
        let (seat, mut seen, mut room) =
            (reading.auction().turn(), BySeat::default(), BySeat([13; 4]));
        (seen[seat], room[seat]) = (hand.into(), 0);
        let unseen = Vec::from_iter(Card::pack().into_iter().filter(|&card| !hand.contains(card)));
        for batch in 0..BATCHES {
            if rivals.is_empty() {
                return;
            }
            let mut layouts = Layouts::new(reading, seen, unseen.clone(), room, batch);
            layouts.next(FIRST_STEPS);
            for _ in 0..BATCH {
                self.try_deal(layouts.next(STEPS), usual, rivals);
            }
            let bar = rivals.iter().map(|rival| rival.gain(-1.0)).fold(MARGIN, f32::max);
            rivals.retain(|rival| rival.gain(2.0) >= bar);
            if matches!(&rivals[..], [only] if only.gain(-4.0) > MARGIN) && batch > 0 {
                return;
            }
        }
    }

    fn try_deal(&mut self, hands: BySeat<Holdings>, usual: Call, rivals: &mut [Rival]) {
        let valued = BySeat(hands.0.map(Valuation::of));
        let mut deal = Imagined { hands, estimates: Vec::new() };
        let base = self.scores(&mut deal, &valued, usual);
        for rival in rivals {
            let scores = self.scores(&mut deal, &valued, rival.call);
            let gains = scores.iter().zip(base).map(|(&score, base)| match self.scoring {
                Method::Matchpoints => WIN * (score - base).signum(),
                _ => imps(score - base),
            });
            rival.add(gains.sum::<i32>() as f32 / DRAWS as f32);
        }
    }

    /// The score of the side whose turn it is, in each draw, if it makes this call.
    fn scores(
        &mut self,
        deal: &mut Imagined,
        hands: &BySeat<Valuation>,
        call: Call,
    ) -> [i32; DRAWS] {
        let Some((contract, declarer)) = self.finish(hands, call) else { return [0; DRAWS] };
        let (start, tricks) = (
            &self.nodes[0].reading,
            deal.tricks(contract.bid.strain(), declarer, &mut self.random),
        );
        let is_ours = declarer.side() == start.auction().turn().side();
        let is_vulnerable = start.setting().vulnerability.includes(declarer.side());
        std::array::from_fn(|draw| {
            // People double more often than the rules do, so a bad contract of ours is doubled in one draw.
            let down = i32::from(contract.tricks_needed()) - i32::from(tricks[draw]);
            let is_doubled = draw == 0
                && is_ours
                && down >= 2
                && contract.bid.level() > 1
                && contract.doubling == Doubling::Undoubled;
            let contract = if is_doubled {
                Contract { doubling: Doubling::Doubled, ..contract }
            } else {
                contract
            };
            let score =
                Tricks::new(tricks[draw]).map_or(0, |tricks| contract.score(tricks, is_vulnerable));
            if is_ours { score } else { -score }
        })
    }

    /// The contract that is reached if everyone bids by the rules after this call.
    fn finish(&mut self, hands: &BySeat<Valuation>, mut call: Call) -> Option<(Contract, Seat)> {
        let mut at = 0;
        loop {
            at = self.nodes[at]
                .next
                .iter()
                .find(|(made, _)| *made == call)
                .map(|&(_, node)| node)
                .unwrap_or_else(|| {
                    let (mut reading, new) = (self.nodes[at].reading.clone(), self.nodes.len());
                    reading.hear(call);
                    self.nodes[at].next.push((call, new));
                    self.nodes.push(Node::new(reading));
                    new
                });
            let reading = &self.nodes[at].reading;
            if reading.auction().is_over() {
                return reading.auction().contract();
            }
            let choice = reading.choices.pick(&hands[reading.auction().turn()], |_| true);
            call = choice.map_or(Call::Pass, |choice| choice.call);
        }
    }
}

/// A deal, with the tricks of those contracts that some auction has reached on it.
struct Imagined {
    hands: BySeat<Holdings>,
    /// For a strain and a declarer, the luck and the tricks in each draw.
    estimates: Vec<(Strain, Seat, [f32; DRAWS], [u8; DRAWS])>,
}

impl Imagined {
    fn tricks(
        &mut self,
        strain: Strain,
        declarer: Seat,
        random: &mut Xoshiro256PlusPlus,
    ) -> [u8; DRAWS] {
        let find = |seat| self.estimates.iter().find(|known| (known.0, known.1) == (strain, seat));
        if let Some(known) = find(declarer) {
            return known.3;
        }
        // What the estimate overlooks in a strain is the same for both partners.
        let luck = find(declarer.after(2))
            .map_or_else(|| [(); DRAWS].map(|()| logistic(random)), |known| known.2);
        let estimate = Estimate::of(&self.hands, strain, declarer);
        let most = 13 - self.aces_to_lose(strain, declarer);
        let tricks = luck.map(|luck| estimate.tricks(luck).min(most));
        self.estimates.push((strain, declarer, luck, tricks));
        tricks
    }

    /// No luck saves a slam from the defenders' aces, unless one can be ruffed.
    fn aces_to_lose(&self, strain: Strain, declarer: Seat) -> u8 {
        let [own, left, dummy, right] = [0, 1, 2, 3].map(|turns| self.hands[declarer.after(turns)]);
        let is_lost = |&suit: &Suit| {
            let may_ruff = matches!(strain, Strain::Suit(trumps) if trumps != suit)
                && own.length(suit).min(dummy.length(suit)) == 0;
            left.with(right).has(suit, ACE) && !may_ruff
        };
        Suit::ALL.iter().filter(|suit| is_lost(suit)).count().min(2) as u8
    }
}

fn logistic(random: &mut Xoshiro256PlusPlus) -> f32 {
    let share: f32 = random.random_range(0.001..0.999);
    (share / (1.0 - share)).ln()
}
