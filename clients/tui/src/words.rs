//! Bridge as people type it and read it.

use gps_bridge::{Call, Card, Method, Outcome, Suit};
use gps_table::bridge::{Move, Rules, Scoring};

const SCORINGS: [(&str, Scoring); 6] = [
    ("rubber", Scoring::Rubber),
    ("rubber 1992", Scoring::Rubber1992),
    ("Chicago", Scoring::Chicago),
    ("duplicate", Scoring::Duplicate),
    ("IMP", Scoring::Imp),
    ("MP", Scoring::Mp),
];

pub(crate) fn scoring(text: &str) -> Result<Scoring, String> {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let words = if words.eq_ignore_ascii_case("email") { "duplicate" } else { &words };
    let found = SCORINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(words));
    let unknown = || format!("{text:?} is not RUBBER, RUBBER 1992, CHICAGO, DUPLICATE, IMP or MP");
    found.map(|(_, scoring)| *scoring).ok_or_else(unknown)
}

pub(crate) fn scoring_name(scoring: Scoring) -> &'static str {
    SCORINGS[scoring as usize].0
}

pub(crate) fn method_name(method: Method) -> &'static str {
    if method == Method::Matchpoints { "matchpoints" } else { "IMPs" }
}

pub(crate) fn change_of_rules(was: Rules, now: Rules) -> String {
    let mut changes = Vec::new();
    if (was.duplicate, was.scoring) != (now.duplicate, now.scoring) {
        changes.push(match now.duplicate {
            Some(method) => format!("The table plays ranked boards at {}.", method_name(method)),
            None if now.host_deals => format!("The table scores by {}.", scoring_name(now.scoring)),
            None => format!(
                "The table plays its own boards, unranked, by {} scoring.",
                scoring_name(now.scoring)
            ),
        });
    }
    let switches = [
        ("Formal play", was.formal, now.formal),
        ("Practice", was.practice, now.practice),
        ("Autopass", was.autopass, now.autopass),
    ];
    for (what, _, on) in switches.into_iter().filter(|(_, was, now)| was != now) {
        changes.push(format!("{what} is {}.", if on { "on" } else { "off" }));
    }
    if was.host_deals != now.host_deals {
        let source =
            if now.host_deals { "come from the host's file" } else { "no longer come from a file" };
        changes.push(format!("The boards {source}."));
    }
    changes.extend((was.clock != now.clock).then(|| clock(now.clock)));
    changes.join(" ")
}

pub(crate) fn clock(seconds: u32) -> String {
    match seconds {
        0 => "There is no clock, but for two minutes a move on a ranked board.".to_owned(),
        _ => format!("Each move may take {seconds} seconds."),
    }
}

/// `2:05`.
pub(crate) fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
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

/// A call or a contract, with its suit as a symbol.
pub(crate) fn bid(text: impl ToString) -> String {
    let text = text.to_string();
    Suit::ALL
        .iter()
        .fold(text, |text, suit| text.replace(&suit.to_string(), &suit.symbol().to_string()))
}

pub(crate) fn card(card: Card) -> String {
    format!("{}{}", card.suit.symbol(), card.rank)
}

pub(crate) fn pretty(made: Move) -> String {
    match made {
        Move::Call(call) => bid(call),
        Move::Card(played) => card(played),
    }
}

/// `4♠ by N, +1`.
pub(crate) fn outcome(outcome: Outcome) -> String {
    let Outcome::Played { contract, declarer, tricks } = outcome else {
        return "Passed out".to_owned();
    };
    let result = match i32::from(tricks.count()) - i32::from(contract.tricks_needed()) {
        0 => "made".to_owned(),
        over @ 1.. => format!("made +{over}"),
        under => format!("down {}", -under),
    };
    format!("{} by {declarer}, {result}", bid(contract))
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
