//! The day on which something happened.

use gps_proto::v1::{Board, Player, TableResult};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// The day of play: by this machine's clock, or for an imported result its event's.
pub fn played(board: &Board, result: &TableResult) -> Option<Date> {
    match result.played_at {
        Some(time) => day(time.seconds, &TimeZone::system()),
        None => board.event.as_ref()?.date.as_ref()?.parse().ok(),
    }
}

/// The day, in UTC, on which an account or a guest was made.
pub fn joined(player: &Player) -> Option<Date> {
    day(player.created_at?.seconds, &TimeZone::UTC)
}

fn day(seconds: i64, zone: &TimeZone) -> Option<Date> {
    Some(zone.to_datetime(Timestamp::from_second(seconds).ok()?).date())
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::samples;

    #[test]
    fn a_results_own_time_comes_before_its_events_date() {
        let board = samples::board("7", "2026-01-06", Vec::new());
        let mut result = TableResult::default();
        assert_eq!(played(&board, &result), Some(date(2026, 1, 6)));
        // Mid-June, so that it is the same month in every time zone.
        result.played_at = "2025-06-15T12:00:00Z".parse().ok();
        assert_eq!(played(&board, &result).map(Date::first_of_month), Some(date(2025, 6, 1)));
    }

    #[test]
    fn the_day_of_joining_is_in_utc() {
        let player =
            Player { created_at: "2025-06-15T23:59:59Z".parse().ok(), ..Player::default() };
        assert_eq!(joined(&player), Some(date(2025, 6, 15)));
    }
}
