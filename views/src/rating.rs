//! A rating and its nights, in words.

use gps_proto::v1::{Expectation, Ladder, PlayerRating, Provisional, RatedNight};

use crate::words::count;

/// Nine true strengths in ten are within so many standard deviations of their ratings.
const NINETY_PERCENT: f64 = 1.645;

/// Whether a ladder is the service's rating or a club's.
pub fn is_rating(ladder: &Ladder) -> bool {
    ladder.id.rsplit('.').next() == Some("rating")
}

/// The band that holds a player's true strength nine times in ten.
pub fn band(rating: f64, uncertainty: f64) -> [f64; 2] {
    [-1.0, 1.0].map(|sign| (rating + sign * NINETY_PERCENT * uncertainty).clamp(0.0, 100.0))
}

/// Such as `+0.3`, `-1.2` or `0.0`.
pub fn signed(difference: f64) -> String {
    let rounded = (difference * 10.0).round() / 10.0;
    if rounded == 0.0 { "0.0".to_owned() } else { format!("{rounded:+.1}") }
}

/// Such as `expected 53%, scored 58%, rating +0.3`.
pub fn night(night: &RatedNight) -> String {
    let Expectation { expected, actual, .. } = night.score.unwrap_or_default();
    let change = signed(night.after - night.before);
    format!("expected {expected:.0}%, scored {actual:.0}%, rating {change}")
}

/// How sure a rating is and what it rests on, as sentences.
pub fn how_sure(own: &PlayerRating) -> Vec<String> {
    let ([low, high], boards) = (band(own.rating(), own.uncertainty), count(own.boards, "board"));
    let band = format!(
        "It rests on {boards}, and the true figure is probably from {low:.0}% to {high:.0}%."
    );
    let reason = match own.provisional() {
        Provisional::Unspecified => None,
        Provisional::FewBoards => Some("too few boards have been played"),
        Provisional::FewOpponents => Some("too few different opponents have been met"),
        Provisional::FewRecentBoards => {
            Some("the boards are old, or mostly against the same opponents")
        }
        Provisional::Apart => Some("no chain of events links this player with most of the others"),
    };
    let partner = own.partnerships.first().filter(|first| {
        own.nights.len() > 1
            && first
                .score
                .is_some_and(|score| f64::from(score.boards) >= 0.9 * f64::from(own.boards))
    });
    let partner = partner.and_then(|first| first.partner.as_ref()).map(|partner| {
        format!(
            "Nearly all were with {}, so the results can hardly tell the two apart.",
            partner.name
        )
    });
    let reason = reason.map(|reason| format!("It is provisional, since {reason}."));
    [Some(band), partner, reason].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_night_is_told_in_whole_percentages_and_a_change_that_rounds_to_nothing_has_no_sign() {
        let score = Some(Expectation { expected: 53.2, actual: 57.9, ..Default::default() });
        let told = |after| night(&RatedNight { score, before: 52.0, after, ..Default::default() });
        assert_eq!(told(52.31), "expected 53%, scored 58%, rating +0.3");
        assert_eq!(told(51.98), "expected 53%, scored 58%, rating 0.0");
    }
}
