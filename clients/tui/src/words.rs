//! Bridge as people type it and read it.

use gps_bridge::{Call, Card};
use gps_table::bridge::{Move, Scoring};
use gps_views::table::words::SCORINGS;
pub(crate) use gps_views::table::words::{
    bid, card, clock, kibitzers, method_name, minutes, name, outcome, scoring_name, winners,
};

pub(crate) fn scoring(text: &str) -> Result<Scoring, String> {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let words = if words.eq_ignore_ascii_case("email") { "duplicate" } else { &words };
    let found = SCORINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(words));
    let unknown = || format!("{text:?} is not RUBBER, RUBBER 1992, CHICAGO, DUPLICATE, IMP or MP");
    found.map(|(_, scoring)| *scoring).ok_or_else(unknown)
}

/// The first word, and the rest.
pub(crate) fn split(text: &str) -> (&str, &str) {
    let (first, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (first, rest.trim())
}

pub(crate) fn on_or_off(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "yes" | "y" => Ok(true),
        "off" | "no" | "n" => Ok(false),
        _ => Err(format!("{text:?} is not ON or OFF")),
    }
}

/// A typed call, with its alert if a `!` follows.
pub(crate) fn typed_call(text: &str) -> Option<(Call, Option<String>)> {
    let (call, alert) = text
        .split_once('!')
        .map_or((text, None), |(call, why)| (call, Some(why.trim().to_owned())));
    let call = match call.replace(' ', "").to_ascii_lowercase().as_str() {
        "double" | "dbl" => Call::Double,
        "redouble" | "rdbl" => Call::Redouble,
        other => other.parse().ok()?,
    };
    Some((call, alert))
}

/// A typed card, with its suit first or last. A rank alone will do where one legal card has it.
pub(crate) fn typed_card(text: &str, legal: &[Move]) -> Option<Card> {
    let text = text.replace(' ', "").replace("10", "T");
    let reversed: String = text.chars().rev().collect();
    let mut of_rank = legal.iter().filter_map(|choice| match choice {
        Move::Card(card) if card.rank.to_string().eq_ignore_ascii_case(&text) => Some(*card),
        _ => None,
    });
    let only = of_rank.next().filter(|_| of_rank.next().is_none());
    text.parse().or_else(|_| reversed.parse()).ok().or(only)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_and_cards_are_read_as_the_manual_spells_them() {
        for (typed, call) in
            [("1n", "1NT"), ("p", "Pass"), ("DOUBLE", "X"), ("redouble", "XX"), ("3 nt", "3NT")]
        {
            assert_eq!(typed_call(typed), Some((call.parse().unwrap(), None)));
        }
        assert_eq!(typed_call("1c! may be short!").unwrap().1.unwrap(), "may be short!");
        assert_eq!(typed_call("good luck!"), None);

        let legal = ["CT", "C2", "H2"].map(|card| Move::Card(card.parse().unwrap()));
        for typed in ["ct", "TC", "10c", "c10", "t"] {
            assert_eq!(typed_card(typed, &legal), "CT".parse().ok(), "{typed}");
        }
        assert_eq!(typed_card("2", &legal), None);
    }
}
