//! The double-dummy solver: pons-dds, in this project's types.

use contract_bridge as dds;
use gps_bridge::{BySeat, Card, Deal, Seat, Strain, Suit};
use pons_dds::{CurrentTrick, Objective, PlayTrace, Target};

use gps_bidding::holdings::Holdings;

/// The MiB of remembered positions that a solver keeps between searches, and the most in one.
/// A search that runs out forgets them all, so with less a whole deal takes several times as long.
const KEPT_MIB: u32 = 96;
const MOST_MIB: u32 = 256;

/// What setting up a search costs, counted in positions searched.
const SETUP_WORK: u64 = 1_000;

/// Searches positions with all four hands known. Make one for each thread, and keep it.
///
/// It holds up to about 110 MiB between searches and 270 MiB during a hard one. Make and use
/// it on a thread with [`Solver::STACK_BYTES`] of stack.
pub struct Solver {
    search: Box<pons_dds::Solver>,
    work: u64,
}

/// A moment in the play.
pub(crate) struct Position<'a> {
    /// The cards not yet played.
    pub(crate) hands: BySeat<Holdings>,
    pub(crate) strain: Strain,
    pub(crate) leader: Seat,
    /// The cards of the unfinished trick.
    pub(crate) trick: &'a [Card],
}

/// How many of the remaining tricks the side to play takes after each card.
pub(crate) struct Solution {
    tricks: [[u8; 15]; 4],
    pub(crate) best: u8,
    pub(crate) work: u64,
}

impl Solution {
    pub(crate) fn after(&self, card: Card) -> u8 {
        self.tricks[card.suit as usize][usize::from(card.rank.value())]
    }
}

/// How much a search must find out. Each costs more than the one before.
#[derive(Clone, Copy)]
pub(crate) enum Depth {
    /// One best card. All the others are taken to cost a trick.
    OneBest,
    /// What every card is worth.
    EveryCard,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The stack that its thread needs. Only the part that is used takes memory.
    pub const STACK_BYTES: usize = 16 << 20;

    /// A solver that has searched nothing yet.
    pub fn new() -> Self {
        let search = pons_dds::Solver::with_memory(dds::Strain::Notrump, KEPT_MIB, MOST_MIB);
        Self { search: Box::new(search), work: 0 }
    }

    /// How many positions it has searched to compare cards, as [`Effort`](crate::Effort) counts them.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Each declarer's tricks in one strain.
    pub fn declare(&mut self, deal: &Deal, strain: Strain) -> BySeat<u8> {
        let hands = builder(BySeat(Seat::ALL.map(|seat| deal.hand(seat).into())));
        self.search.set_strain(dds_strain(strain));
        let row = self.search.solve(hands.build_full().expect("a deal is the whole pack"));
        BySeat(dds::Seat::ALL.map(|seat| row.get(seat).get()))
    }

    /// Solves a position, unless it cannot arise.
    pub(crate) fn solve(&mut self, position: &Position, depth: Depth) -> Option<Solution> {
        let target = match depth {
            Depth::OneBest => Target::Any(None),
            Depth::EveryCard => Target::Legal,
        };
        let found = self.search.solve_board(&Objective { board: board(position)?, target });
        let best = found.plays.first()?.score.get();
        let mut tricks = [[best.saturating_sub(1); 15]; 4];
        for play in &found.plays {
            for rank in play.equals.iter().chain([play.card.rank]) {
                tricks[play.card.suit as usize][usize::from(rank.get())] = play.score.get();
            }
        }
        let work = u64::from(found.nodes) + SETUP_WORK;
        self.work += work;
        Some(Solution { tricks, best, work })
    }

    /// The tricks of the side not on lead, before these cards and after each, if they are legal.
    pub(crate) fn trace(&mut self, start: &Position, cards: &[Card]) -> Option<Vec<u8>> {
        let cards = cards.iter().take(52).copied().map(dds_card).collect();
        let traced =
            self.search.try_analyse_play(&PlayTrace { board: board(start)?, cards }).ok()?;
        Some(traced.tricks.iter().map(|tricks| tricks.get()).collect())
    }
}

fn board(position: &Position) -> Option<pons_dds::Board> {
    let mut trick = CurrentTrick::new(dds_strain(position.strain), dds_seat(position.leader));
    position.trick.iter().try_for_each(|&card| trick.try_push(dds_card(card))).ok()?;
    pons_dds::Board::try_new(builder(position.hands).build_partial().ok()?, trick).ok()
}

fn builder(hands: BySeat<Holdings>) -> dds::Builder {
    let mut builder = dds::Builder::new();
    for seat in Seat::ALL {
        let [clubs, diamonds, hearts, spades] = hands[seat].0.map(dds::Holding::from_bits_truncate);
        builder[dds_seat(seat)] = dds::Hand::new(clubs, diamonds, hearts, spades);
    }
    builder
}

pub(crate) fn dds_seat(seat: Seat) -> dds::Seat {
    dds::Seat::ALL[seat as usize]
}

fn dds_suit(suit: Suit) -> dds::Suit {
    dds::Suit::ASC[suit as usize]
}

fn dds_strain(strain: Strain) -> dds::Strain {
    match strain {
        Strain::Suit(suit) => dds_suit(suit).into(),
        Strain::NoTrump => dds::Strain::Notrump,
    }
}

fn dds_card(card: Card) -> dds::Card {
    dds::Card { suit: dds_suit(card.suit), rank: dds::Rank::new(card.rank.value()) }
}
