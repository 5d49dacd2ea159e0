//! Checks a robot's explanation against its hand. It reads the words as an opponent would, and shares no
//! code with the robot.

use gps_bridge::{Hand, Suit};

/// The first statement that is out by more than two points or by any card, or that cannot be read.
pub fn breach(explanation: &str, hand: Hand) -> Option<&str> {
    let (words, statements) = explanation.split_once(": ").unwrap_or((explanation, ""));
    if !is_worded_truly(&words.to_lowercase(), hand) {
        return Some(words);
    }
    statements.split_terminator(", ").find(|statement| is_true(statement, hand) != Some(true))
}

/// Of the words before the figures, it checks those that need no knowledge of the auction.
fn is_worded_truly(words: &str, hand: Hand) -> bool {
    let length = |suit| hand.holding(suit).len();
    let has_major = length(Suit::Hearts).max(length(Suit::Spades)) >= 4;
    let is_short = Suit::ALL.into_iter().any(|suit| length(suit) < 2);
    let facts = [
        ("no four-card major", !has_major),
        ("no short suit", !is_short),
        ("singleton or void", is_short),
    ];
    facts.into_iter().all(|(phrase, is_so)| is_so || !words.contains(phrase))
}

fn is_true(statement: &str, hand: Hand) -> Option<bool> {
    let lengths = Suit::ALL.map(|suit| hand.holding(suit).len() as i32);
    let sum = |each: fn(i32) -> i32| lengths.into_iter().map(each).sum::<i32>();
    match statement {
        "forcing" | "forcing to game" => return Some(true),
        "balanced" => return Some(sum(|length| (3 - length).max(0)) <= 1),
        _ => {}
    }
    let (range, unit) = statement.split_once(' ')?;
    let (least, most) = match range.strip_suffix('+') {
        Some(least) => (least, "99"),
        None => range.split_once('-').unwrap_or((range, range)),
    };
    let (least, most, hcp): (i32, i32, i32) =
        (least.parse().ok()?, most.parse().ok()?, hand.high_card_points().into());
    let distribution = match unit {
        "HCP" => 0,
        "total points" => {
            sum(|length| (length - 4).max(0)).max(sum(|length| (5 - 2 * length).max(0)))
        }
        _ => {
            let suit = Suit::ALL.iter().position(|suit| suit.symbol().to_string() == unit)?;
            return Some((least..=most).contains(&lengths[suit]));
        }
    };
    Some(hcp + distribution + 2 >= least && hcp - 2 <= most)
}
