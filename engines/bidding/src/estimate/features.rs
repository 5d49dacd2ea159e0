//! What the estimate is told of each suit of a deal.

use gps_bridge::{BySeat, Seat, Strain, Suit};

use crate::holdings::{ACE, Holdings};

/// How many numbers describe a suit.
pub const FEATURES: usize = 56;

/// A suit's part in a contract. Each part has weights of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is trumps.
    Trumps,
    /// Another suit is.
    SideSuit,
    /// No suit is.
    NoTrump,
}

/// A deal, as it bears on one declarer's tricks in one strain.
pub type Features = [(Role, [f32; FEATURES]); 4];

pub(super) fn of(hands: &BySeat<Holdings>, strain: Strain, declarer: Seat) -> Features {
    let points = BySeat(hands.0.map(Holdings::high_card_points));
    Suit::ALL.map(|suit| {
        let (role, trumps) = match strain {
            Strain::NoTrump => (Role::NoTrump, None),
            Strain::Suit(trumps) if trumps == suit => (Role::Trumps, None),
            Strain::Suit(trumps) => (Role::SideSuit, Some(trumps)),
        };
        // The hands go clockwise from whichever of declarer's and dummy's is longer in the suit.
        let size = |seat: Seat| (hands[seat].length(suit), hands[seat].0[suit as usize]);
        let long =
            if size(declarer) >= size(declarer.after(2)) { declarer } else { declarer.after(2) };
        let seats = [0, 1, 2, 3].map(|turns| long.after(turns));
        let held = seats.map(|seat| hands[seat].0[suit as usize]);
        let lengths = held.map(|ranks| ranks.count_ones() as i8);
        let trumps = seats.map(|seat| trumps.map_or(0, |trumps| hands[seat].length(trumps) as i8));
        let (their_long, their_short) = (lengths[1].max(lengths[3]), lengths[1].min(lengths[3]));
        let top_run = |ranks: u16| (ranks << 1).leading_ones() as i8;
        let (our_tops, their_tops) = (top_run(held[0] | held[2]), top_run(held[1] | held[3]));
        let [we_win, we_lose] = force_out(held);
        let [they_win, they_lose] = force_out([held[1], held[2], held[3], held[0]]);
        let ruffs = |hand: usize, beside: i8| (beside - lengths[hand]).clamp(0, trumps[hand]);

        let yes_or_no = [
            true,
            long == declarer,
            lengths[2] == 0,
            lengths[2] <= 1,
            lengths[2] <= 2,
            their_short <= 1,
            trumps[2] > trumps[0],
        ];
        let counts = [
            lengths[0] - 4,
            lengths[1] - 3,
            lengths[2] - 2,
            lengths[3] - 3,
            their_long - 4,
            our_tops.min(lengths[0]),
            their_tops.min(their_long),
            their_tops.min(lengths[2]),
            we_win - 2,
            we_lose - 2,
            they_win - 2,
            they_lose - 2,
            ruffs(2, lengths[0]),
            ruffs(1, lengths[2]).max(ruffs(3, lengths[2])),
        ];
        let trumps = trumps.map(|length| if role == Role::SideSuit { length - 3 } else { 0 });
        let outside =
            seats.map(|seat| points[seat] - Holdings::points_of(hands[seat].0[suit as usize]));
        let their_entries = if lengths[1] >= lengths[3] { outside[1] } else { outside[3] };
        let (ours, first, second) = (points[long] + points[long.after(2)], outside[0], outside[2]);
        let strengths =
            [ours - 20, first - 7, second - 7, their_entries - 7, outside[1] - outside[3]];
        let fit = [trumps[0] + trumps[2], trumps[1].max(trumps[3])];
        let honours = (9..=ACE).flat_map(|rank| held.map(|ranks| ranks >> rank & 1 == 1));

        let numbers = (yes_or_no.into_iter().chain(honours).map(f32::from))
            .chain(counts.into_iter().chain(trumps).chain(fit).map(|count| f32::from(count) / 2.0))
            .chain(strengths.map(|points| f32::from(points) / 6.0));
        let mut features = [0.0; FEATURES];
        features.iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
        (role, features)
    })
}

/// The rounds of a suit that the first and third hands win and lose, if they lead their top card each
/// time and take no finesse.
pub fn force_out(mut held: [u16; 4]) -> [i8; 2] {
    let mut rounds = [0, 0];
    while let Some(top) = (held[0] | held[2]).checked_ilog2() {
        let higher = (held[1] | held[3]) >> top << top;
        let spent = 1 << top | higher & higher.wrapping_neg();
        rounds[usize::from(higher != 0)] += 1;
        held = held.map(|ranks| {
            if ranks & spent != 0 { ranks & !spent } else { ranks & ranks.wrapping_sub(1) }
        });
    }
    rounds
}
