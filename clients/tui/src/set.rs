//! Set as people type it and read it.

use gps_set::{Card, Facet};

/// The key of each card in the layout. They lie on the keyboard as the cards do on the screen.
pub(crate) const KEYS: &str = "qazwsxedcrfvtgbyhnujm";

/// Its number, shape and fill, as in `<█><█>`.
pub(crate) fn figures(card: Card) -> String {
    let (left, right) = [('<', '>'), ('(', ')'), ('[', ']')][card.value(Facet::Shape)];
    let fill = ['█', '=', ' '][card.value(Facet::Fill)];
    format!("{left}{fill}{right}").repeat(card.value(Facet::Number) + 1)
}

pub(crate) fn colour(card: Card) -> &'static str {
    ["red", "green", "purple"][card.value(Facet::Colour)]
}
