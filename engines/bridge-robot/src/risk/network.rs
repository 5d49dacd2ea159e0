//! Three layers: one looks at each suit, one at a card beside its own suit and the others, and one at that.

use gps_bidding::estimate::dot;

use super::features::{CARD_ROWS, Features, SUIT_ROWS};

/// How many units each layer has.
pub const WIDTH: usize = 64;
/// The values of a layer's units, or the weights that lead from one value to all of them.
pub type Row = [f32; WIDTH];
/// How many rows of weights there are.
pub const ROWS: usize = SUIT_ROWS + 3 * TURN_ROWS;

/// A card that gives up more tricks is taken to give up so many.
const MOST_TRICKS: f32 = 2.0;

// Where the rows for one kind of turn begin, after those for what it is told of a card. A suit's weights are in
// two parts: for the other suits, and then for trumps.
const ANY_SUIT: usize = CARD_ROWS;
const OWN_SUIT: usize = ANY_SUIT + 2 * WIDTH;
const LAST_LAYER: usize = OWN_SUIT + 2 * WIDTH;
const BIASES: usize = LAST_LAYER + WIDTH;
const OUTCOME: usize = BIASES + 1;
const TURN_ROWS: usize = OUTCOME + 1;

/// The rows of weights.
pub struct Network(pub Vec<Row>);

/// The risk of each card, with the values of the units on the way to it.
struct Working {
    suits: [Row; 4],
    /// The sum of the suits that are not trumps, and trumps.
    parts: [Row; 2],
    cards: Vec<([Row; 2], f32)>,
}

impl Features {
    fn first_row(&self) -> usize {
        SUIT_ROWS + self.turn as usize * TURN_ROWS
    }

    fn part(&self, suit: usize) -> usize {
        usize::from(self.trumps.is_some_and(|trumps| trumps as usize == suit))
    }
}

impl AsMut<[Row]> for Network {
    fn as_mut(&mut self) -> &mut [Row] {
        &mut self.0
    }
}

impl Network {
    /// How many tricks each card is expected to give up.
    pub fn risks(&self, features: &Features) -> Vec<f32> {
        self.work(features).cards.into_iter().map(|(_, risk)| risk).collect()
    }

    fn work(&self, features: &Features) -> Working {
        let weights = &self.0[features.first_row()..];
        let suits =
            features.suits.each_ref().map(|rows| positive(with_rows([0.0; WIDTH], rows, &self.0)));
        let mut parts = [[0.0; WIDTH]; 2];
        (0..4).for_each(|suit| add(&mut parts[features.part(suit)], 1.0, &suits[suit]));
        let whole = through([0.0; WIDTH], &parts[0], &weights[ANY_SUIT..]);
        let whole = through(whole, &parts[1], &weights[ANY_SUIT + WIDTH..]);
        let mut beside = [None; 4];
        let cards = features.cards.iter().map(|&(suit, ref rows)| {
            let (suit, own) = (suit as usize, OWN_SUIT + features.part(suit as usize) * WIDTH);
            let start =
                beside[suit].get_or_insert_with(|| through(whole, &suits[suit], &weights[own..]));
            let card = positive(with_rows(*start, rows, weights));
            let last = positive(through(weights[BIASES], &card, &weights[LAST_LAYER..]));
            ([card, last], MOST_TRICKS / (1.0 + (-dot(&last, &weights[OUTCOME])).exp()))
        });
        Working { cards: cards.collect(), suits, parts }
    }

    /// Adds, for each weight, the slope of the cross-entropy between the risks and what the cards truly cost.
    pub fn add_slopes(&self, features: &Features, costs: &[u8], slopes: &mut [Row]) {
        let (working, first) = (self.work(features), features.first_row());
        let (weights, (of_suits, slopes)) = (&self.0[first..], slopes.split_at_mut(first));
        let (mut whole, mut beside) = ([0.0; WIDTH], [None; 4]);
        for (((suit, rows), ([card, last], risk)), &cost) in
            features.cards.iter().zip(&working.cards).zip(costs)
        {
            let error = risk - f32::from(cost).min(MOST_TRICKS);
            add(&mut slopes[OUTCOME], error, last);
            let at_last = std::array::from_fn(|unit| {
                f32::from(last[unit] > 0.0) * error * weights[OUTCOME][unit]
            });
            add(&mut slopes[BIASES], 1.0, &at_last);
            let at_card = back(&at_last, card, &weights[LAST_LAYER..], &mut slopes[LAST_LAYER..]);
            rows.iter().for_each(|&row| add(&mut slopes[usize::from(row)], 1.0, &at_card));
            add(beside[*suit as usize].get_or_insert([0.0; WIDTH]), 1.0, &at_card);
            add(&mut whole, 1.0, &at_card);
        }
        let at_parts = [0, 1].map(|part| {
            let rows = ANY_SUIT + part * WIDTH;
            back(&whole, &working.parts[part], &weights[rows..], &mut slopes[rows..])
        });
        for (suit, (units, rows)) in working.suits.iter().zip(&features.suits).enumerate() {
            let part = features.part(suit);
            let mut at_suit =
                std::array::from_fn(|unit| f32::from(units[unit] > 0.0) * at_parts[part][unit]);
            if let Some(at_cards) = &beside[suit] {
                let own = OWN_SUIT + part * WIDTH;
                add(&mut at_suit, 1.0, &back(at_cards, units, &weights[own..], &mut slopes[own..]));
            }
            rows.iter().for_each(|&row| add(&mut of_suits[usize::from(row)], 1.0, &at_suit));
        }
    }
}

#[inline]
fn add(sum: &mut Row, amount: f32, row: &Row) {
    *sum = std::array::from_fn(|unit| sum[unit] + amount * row[unit]);
}

fn positive(units: Row) -> Row {
    units.map(|unit| unit.max(0.0))
}

fn with_rows(mut sum: Row, rows: &[u16], weights: &[Row]) -> Row {
    rows.iter().for_each(|&row| add(&mut sum, 1.0, &weights[usize::from(row)]));
    sum
}

/// The units that are not zero. They are listed with no branch, since none could be predicted.
fn active(units: &Row) -> impl Iterator<Item = usize> {
    let bits = units.iter().rev().fold(0_u64, |bits, &unit| 2 * bits + u64::from(unit > 0.0));
    let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

/// Adds what these units pass on to the next layer.
fn through(mut sum: Row, units: &Row, weights: &[Row]) -> Row {
    active(units).for_each(|unit| add(&mut sum, units[unit], &weights[unit]));
    sum
}

/// The reverse of `through`: from the slopes at a layer, those of its weights and of the units before it.
fn back(after: &Row, units: &Row, weights: &[Row], slopes: &mut [Row]) -> Row {
    let mut before = [0.0; WIDTH];
    for unit in active(units) {
        add(&mut slopes[unit], units[unit], after);
        // In lanes, since a sum in order cannot be worked out several terms at a time.
        let lanes = after.as_chunks::<8>().0.iter().zip(weights[unit].as_chunks::<8>().0);
        let lanes = lanes.fold([0.0; 8], |sum, (one, other)| {
            std::array::from_fn(|lane| sum[lane] + one[lane] * other[lane])
        });
        before[unit] = lanes.iter().sum();
    }
    before
}
