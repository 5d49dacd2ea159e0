//! Yahtzee as people type it.

use gps_yahtzee::{Category, Keep, Move};

/// What is typed for each box, in the order of the card.
const CODES: [&str; 13] =
    ["1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "ch", "y"];

pub(crate) fn code(category: Category) -> &'static str {
    CODES[category as usize]
}

/// Digits are the dice to keep, and `r` rolls all five.
pub(crate) fn typed_move(text: &str) -> Option<Move> {
    match text.trim().to_ascii_lowercase().as_str() {
        "" => None,
        "r" | "roll" => Some(Move::Keep(Keep::NONE)),
        text => text.parse().or_else(|_| text.parse().map(Move::Keep)).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_keep_dice_and_each_code_names_its_box() {
        for (typed, kept) in [("225", "2 2 5"), ("5 2,2", "2 2 5"), ("6", "6"), ("R", "none")] {
            assert_eq!(typed_move(typed), Some(Move::Keep(kept.parse().unwrap())), "{typed}");
        }
        for category in Category::ALL {
            assert_eq!(typed_move(code(category)), Some(Move::Score(category)));
        }
        assert_eq!([typed_move("7"), typed_move("well rolled")], [None; 2]);
    }
}
