//! What a network is told of a position. Each thing that it is told is one of a few values, and each value has
//! a row of weights.

use gps_bidding::holdings::{Holdings, SUITS};
use gps_bridge::{BySeat, Card, Seat, Strain, Suit};

use crate::trick::{beats, winner};

/// How many of the top cards that are left in a suit are placed one by one.
const PLACED: usize = 8;
/// The ways in which a card may be held: by one hand, by any of several, or in the trick.
const HOLDERS: usize = 19;

/// How many values each thing can have that is told of a suit, and of a card.
const OF_SUIT: [usize; 25] = [
    HOLDERS, HOLDERS, HOLDERS, HOLDERS, HOLDERS, HOLDERS, HOLDERS, HOLDERS, 10, 10, 10, 10, 12, 12,
    12, 12, 12, 36, 36, 25, 25, 25, 25, 16, 16,
];
const OF_CARD: [usize; 16] = [13, 16, 24, 9, 12, 12, 12, 16, 32, 16, 16, 64, 16, 32, 25, 9];

pub(super) const SUIT_ROWS: usize = total(&OF_SUIT);
pub(super) const CARD_ROWS: usize = total(&OF_CARD);

/// A position, with the cards that might be played in it.
pub struct Features {
    pub(super) turn: Turn,
    pub(super) trumps: Option<Suit>,
    pub(super) suits: [[u16; OF_SUIT.len()]; 4],
    pub(super) cards: Vec<(Suit, [u16; OF_CARD.len()])>,
}

/// What a player has to do. Each has weights of its own.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Lead,
    Follow,
    RuffOrDiscard,
}

/// The ranks of one suit that each hand may hold, clockwise from the one that is to play.
type Held = [u16; 4];

impl Features {
    /// A card that the player cannot place is in each of the `hands` that may hold it.
    pub(crate) fn new(
        hands: &BySeat<Holdings>,
        strain: Strain,
        (seat, declarer): (Seat, Seat),
        trick: &[Card],
        cards: &[Card],
    ) -> Self {
        let held = |suit: Suit| [0, 1, 2, 3].map(|turns| hands[seat.after(turns)].0[suit as usize]);
        let trumps = Suit::ALL.into_iter().find(|&suit| Strain::Suit(suit) == strain);
        let scene = Trick { cards: trick, strain, trumps: trumps.map_or([0; 4], held) };
        let left = hands[seat].0.iter().map(|ranks| ranks.count_ones() as usize).sum();
        let role = (0..4).find(|&turns| declarer.after(turns) == seat).unwrap_or(0);
        let led = trick.first().map(|card| held(card.suit));
        Self {
            turn: match led {
                None => Turn::Lead,
                Some([0, ..]) => Turn::RuffOrDiscard,
                Some(_) => Turn::Follow,
            },
            trumps,
            suits: SUITS.map(|suit| rows(&OF_SUIT, scene.of_suit(suit, held(suit)))),
            cards: Vec::from_iter(cards.iter().map(|&card| {
                let led = led.unwrap_or(held(card.suit));
                (card.suit, rows(&OF_CARD, scene.of_card(card, held(card.suit), led, left, role)))
            })),
        }
    }
}

/// The unfinished trick, and who may ruff it.
struct Trick<'a> {
    cards: &'a [Card],
    strain: Strain,
    trumps: Held,
}

impl Trick<'_> {
    /// No trump, a side suit or trumps.
    fn role(&self, suit: Suit) -> usize {
        usize::from(self.strain != Strain::NoTrump) + usize::from(self.strain == Strain::Suit(suit))
    }

    /// The ranks of a suit that are in a hand or in the trick.
    fn live(&self, suit: Suit, held: Held) -> u16 {
        let played = self.cards.iter().filter(|card| card.suit == suit);
        played.map(|card| 1 << card.rank.value()).chain(held).fold(0, |all, ranks| all | ranks)
    }

    fn of_suit(&self, suit: Suit, held: Held) -> [usize; OF_SUIT.len()] {
        let mut live = self.live(suit, held);
        let placed: [usize; PLACED] = std::array::from_fn(|_| {
            let Some(rank) = live.checked_ilog2() else { return 0 };
            live ^= 1 << rank;
            let is_it = |card: &Card| card.suit == suit && u32::from(card.rank.value()) == rank;
            let played = self.cards.iter().rev().position(is_it);
            played.map_or(holders(held, 1 << rank), |turns_ago| 16 + turns_ago)
        });
        let lengths = held.map(|ranks| ranks.count_ones() as usize);
        let is_side_suit = self.role(suit) == 1;
        let ruffs = [0, 1, 2, 3].map(|hand| {
            3 * lengths[hand].min(3) + count(self.trumps[hand], 2) * usize::from(is_side_suit)
        });
        let is_led = self.cards.first().is_some_and(|card| card.suit == suit);
        let (ours, theirs) = (held[0] | held[2], held[1] | held[3]);
        let (our_length, their_length) = (lengths[0].max(lengths[2]), lengths[1].max(lengths[3]));
        let pair =
            |one: usize, other: usize, size: usize| size * one.min(size - 1) + other.min(size - 1);
        let [we_force, they_force] = [0, 1].map(|first| force_out(held, first));
        let facts = [
            4 * self.role(suit) + if is_led { self.cards.len() } else { 0 },
            // Each side's long hand and short hand, its top winners, and its rounds won and lost by force.
            pair(our_length, their_length, 6),
            pair(lengths[0].min(lengths[2]), lengths[1].min(lengths[3]), 6),
            pair(count(above(ours, theirs), our_length), count(above(held[2], theirs), 4), 5),
            pair(count(above(theirs, ours), their_length), our_length, 5),
            pair(we_force[0], we_force[1], 5),
            pair(they_force[0], they_force[1], 5),
            // The winners that a side would have if one of its opponents held nothing, as in a finesse.
            pair(
                count(above(ours, held[1]), our_length),
                count(above(ours, held[3]), our_length),
                4,
            ),
            pair(
                count(above(theirs, held[0]), their_length),
                count(above(theirs, held[2]), their_length),
                4,
            ),
        ];
        let mut values = placed.into_iter().chain(lengths).chain(ruffs).chain(facts);
        std::array::from_fn(|_| values.next().expect("each has a size"))
    }

    /// `led` is the suit that is led, or that the card would lead. The player has `left` cards, and sits `role`
    /// turns after declarer.
    fn of_card(
        &self,
        card: Card,
        held: Held,
        led: Held,
        left: usize,
        role: usize,
    ) -> [usize; OF_CARD.len()] {
        let (own, place) = (1_u16 << card.rank.value(), self.cards.len());
        let others = self.live(card.suit, held) & !held[0];
        let (higher, lower) = (!(own | (own - 1)), own - 1);
        let (next_up, next_down) = (lowest(others & higher), highest(others & lower));
        // Cards that touch are alike, so it is told of their run.
        let run = held[0] & next_up.wrapping_sub(1) & !(next_down << 1).saturating_sub(1);
        let (tops, smalls) = (held[0] & higher & !run, held[0] & lower & !run);
        let beside = |hand: usize| 3 * count(held[hand] & higher, 3) + count(held[hand] & lower, 2);

        let best = (place > 0).then(|| winner(self.cards, self.strain));
        let wins = best.is_none_or(|best| beats(card, self.cards[best], self.strain));
        let is_partners = best.is_some_and(|best| best + 2 == place);
        let winning = best.filter(|_| !wins).map_or(card, |best| self.cards[best]);
        let is_ruffed = self.cards.first().is_some_and(|led| led.suit != winning.suit);
        let over = !((2_u16 << winning.rank.value()) - 1);
        // With what each hand that has still to play could take the trick: a trump ranks over the suit led.
        let [second, third, fourth] = [1, 2, 3].map(|hand| match led[hand] {
            _ if place + hand > 3 => 0,
            0 => u32::from(highest(self.trumps[hand] & if is_ruffed { over } else { !0 })) << 16,
            _ if is_ruffed => 0,
            ranks => u32::from(highest(ranks & over)),
        });
        let means = |card: u32| usize::from(card > 0) + usize::from(card >> 16 > 0);
        let standing = 2 * usize::from(wins) + usize::from(is_partners);
        let is_ours = if second.max(fourth) > 0 || third > 0 {
            third > second.max(fourth)
        } else {
            standing > 0
        };
        let longer = |other: u32| (held[0].count_ones().cmp(&other) as i8 + 1) as usize;
        let is_partner_under = led[2] != 0 && led[2] & !over == 0 && place < 2 && !is_ruffed;
        [
            // Where the play stands.
            left.saturating_sub(1),
            4 * role + place,
            // The cards over it and under it, in each hand.
            8 * self.role(card.suit) + count(others & higher, 7),
            3 * count(tops, 2) + count(smalls, 2),
            beside(1),
            beside(2),
            beside(3),
            // Who is winning, who could still win, and who holds its neighbours.
            4 * place + standing,
            9 * means(second) + 3 * means(third) + means(fourth),
            holders(held, next_up),
            holders(held, next_down),
            16 * self.role(card.suit)
                + 4 * standing
                + 2 * usize::from(is_ours)
                + usize::from(is_partner_under),
            4 * count(run, 3) + count(smalls, 3),
            8 * usize::from(third > second)
                + 4 * usize::from(third > fourth)
                + 2 * usize::from(smalls == 0)
                + usize::from(tops == 0)
                + 16 * usize::from(wins),
            // The length of its suit, beside partner's and the longer opponent's.
            5 * count(held[0], 4) + count(held[1], 4).max(count(held[3], 4)),
            3 * longer(held[2].count_ones())
                + longer(held[1].count_ones().max(held[3].count_ones())),
        ]
    }
}

const fn total(sizes: &[usize]) -> usize {
    match sizes {
        [] => 0,
        [first, rest @ ..] => *first + total(rest),
    }
}

/// The row of each value. One that is too great counts as the greatest.
fn rows<const N: usize>(sizes: &[usize; N], values: [usize; N]) -> [u16; N] {
    let mut end = 0;
    std::array::from_fn(|place| {
        end += sizes[place];
        (end - sizes[place] + values[place].min(sizes[place] - 1)) as u16
    })
}

fn count(ranks: u16, most: usize) -> usize {
    most.min(ranks.count_ones() as usize)
}

fn lowest(ranks: u16) -> u16 {
    ranks & ranks.wrapping_neg()
}

fn highest(ranks: u16) -> u16 {
    ranks.checked_ilog2().map_or(0, |rank| 1 << rank)
}

/// Those of the ranks that beat all the others.
fn above(ranks: u16, others: u16) -> u16 {
    ranks & !(highest(others) << 1).saturating_sub(1)
}

/// A bit for each hand that may hold a rank.
fn holders(held: Held, rank: u16) -> usize {
    held.iter().rev().fold(0, |bits, ranks| 2 * bits + usize::from(ranks & rank != 0))
}

fn force_out(held: Held, first: usize) -> [usize; 2] {
    let held = [0, 1, 2, 3].map(|turns| held[(first + turns) % 4]);
    gps_bidding::estimate::force_out(held).map(|rounds| rounds as usize)
}
