//! Checks a robot's explanation against its hand. It reads the words as an opponent would, and shares no
//! code with the robot.

use gps_bridge::{Hand, Suit};

/// The first statement that is out by more than two points or by any card, or that cannot be read.
pub fn breach(explanation: &str, hand: Hand) -> Option<&str> {
    let (_, statements) = explanation.split_once(": ")?;
    statements.split(", ").find(|statement| is_true(statement, hand) != Some(true))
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
