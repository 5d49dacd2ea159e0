//! The cards on the table.

use crate::{Card, check};

/// Cards on the table, unless they hold no set or the deck has run out.
pub const LAYOUT: usize = 12;
/// So many cards always hold a set.
pub const LARGEST_LAYOUT: usize = 21;

/// Every set among different cards, in the order of their places.
pub fn sets(cards: &[Card]) -> impl Iterator<Item = [Card; 3]> {
    let after = |place: usize| place + 1..cards.len();
    let triples = (0..cards.len()).flat_map(move |a| {
        after(a).flat_map(move |b| after(b).map(move |c| [cards[a], cards[b], cards[c]]))
    });
    triples.filter(|&triple| check(triple).is_ok())
}

/// The layout once `taken` has gone from it and the deck has made that good. If it holds no set, the
/// game is over. As few cards as possible change places, since each place has a key.
pub fn lay(before: &[Card], taken: &[Card], mut deck: impl Iterator<Item = Card>) -> Vec<Card> {
    let mut layout = before.to_vec();
    for card in taken {
        let Some(place) = layout.iter().position(|laid| laid == card) else { continue };
        match (before.len() <= LAYOUT).then(|| deck.next()).flatten() {
            Some(next) => layout[place] = next,
            None => drop(layout.swap_remove(place)),
        }
    }
    layout.extend(deck.by_ref().take(LAYOUT.saturating_sub(layout.len())));
    while sets(&layout).next().is_none()
        && let Some(next) = deck.next()
    {
        layout.push(next);
        layout.extend(deck.by_ref().take(2));
    }
    layout
}
