//! Calls, cards, results and a table's rules, as people read them.

use gps_bridge::{Card, Method, Outcome, Suit};
use gps_table::bridge::{Kibitzers, Move, Rules, Scoring};

/// Each way in which a table scores its own boards, with its name.
pub const SCORINGS: [(&str, Scoring); 6] = [
    ("rubber", Scoring::Rubber),
    ("rubber 1992", Scoring::Rubber1992),
    ("Chicago", Scoring::Chicago),
    ("duplicate", Scoring::Duplicate),
    ("IMP", Scoring::Imp),
    ("MP", Scoring::Mp),
];

pub fn scoring_name(scoring: Scoring) -> &'static str {
    SCORINGS[scoring as usize].0
}

pub fn method_name(method: Method) -> &'static str {
    if method == Method::Matchpoints { "matchpoints" } else { "IMPs" }
}

pub(super) fn change_of_rules(was: Rules, now: Rules) -> String {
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
    let plays = play_for_robot(now.play_for_robot).to_owned();
    changes.extend((was.play_for_robot != now.play_for_robot).then_some(plays));
    changes.extend((was.kibitzers != now.kibitzers).then(|| kibitzers(now.kibitzers).to_owned()));
    changes.extend((was.clock != now.clock).then(|| clock(now.clock)));
    changes.join(" ")
}

pub fn play_for_robot(is_on: bool) -> &'static str {
    match is_on {
        true => "When your robot partner declares, you play the hand.",
        false => "A robot that declares plays the hand itself.",
    }
}

pub fn kibitzers(kibitzers: Kibitzers) -> &'static str {
    match kibitzers {
        Kibitzers::None => "Kibitzers are not allowed.",
        Kibitzers::Allowed => "Kibitzers are allowed, and see the hands only afterwards.",
        Kibitzers::SeeAll => {
            "Kibitzers are allowed, and may see all four hands of an unranked board."
        }
    }
}

pub fn clock(seconds: u32) -> String {
    match seconds {
        0 => "There is no clock, but for two minutes a move on a ranked board.".to_owned(),
        _ => format!("Each move may take {seconds} seconds."),
    }
}

/// For a person who may have left the table.
pub fn name(name: Option<&String>) -> &str {
    name.map_or("someone", String::as_str)
}

/// `2:05`.
pub fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A call or a contract, with its suit as a symbol.
pub fn bid(text: impl ToString) -> String {
    let text = text.to_string();
    Suit::ALL
        .iter()
        .fold(text, |text, suit| text.replace(&suit.to_string(), &suit.symbol().to_string()))
}

pub fn card(card: Card) -> String {
    format!("{}{}", card.suit.symbol(), card.rank)
}

pub fn pretty(made: Move) -> String {
    match made {
        Move::Call(call) => bid(call),
        Move::Card(played) => card(played),
    }
}

/// `4♠ by N, +1`.
pub fn outcome(outcome: Outcome) -> String {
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

/// `ann wins.`, or `ann and bob tie.`
pub fn winners(names: &[String]) -> Option<String> {
    let verb = if names.len() == 1 { "wins" } else { "tie" };
    (!names.is_empty()).then(|| format!("{} {verb}.", names.join(" and ")))
}
