//! Games that recur, at one time of day by their own zone's clock.

use gps_platform::{Error, Result, input};
use gps_proto::v1::tournament::Repeat;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan, ZonedDateTime};
use sqlx::PgConnection;
use time::{Date, OffsetDateTime};

use crate::store::tournaments;
use crate::tournament::Tournament;

pub(crate) fn zone(name: &str) -> Result<TimeZone> {
    let unknown = || format!("{} is not a time zone such as Europe/London", input::quoted(name));
    TimeZone::get(name).map_err(|_| Error::Invalid(unknown()))
}

pub(crate) fn local(time: OffsetDateTime, zone_name: &str) -> Result<ZonedDateTime> {
    let time = Timestamp::from_second(time.unix_timestamp()).map_err(Error::internal)?;
    Ok(time.to_zoned_datetime(zone(zone_name)?))
}

/// The day on which a tournament started, by its own clock.
pub(crate) fn day_of(tournament: &Tournament) -> Result<Option<Date>> {
    let start = local(tournament.starts_at.unwrap_or(tournament.now), &tournament.time_zone)?;
    Ok(gps_bridge_files::date(&start.date().to_string()))
}

/// The first time of the series that is after both the last and `now`.
fn next_start(
    last: &ZonedDateTime,
    time: Time,
    days: i32,
    now: Timestamp,
) -> Result<Timestamp, jiff::Error> {
    let mut day = last.date();
    loop {
        day = day.checked_add(days.days())?;
        let start = last.time_zone().to_timestamp(day.to_datetime(time))?;
        if start > now {
            return Ok(start);
        }
    }
}

/// Makes the next of a series. It is called as this one starts or is cancelled, and so only once. A
/// series outside any club ends when its director is no longer an organiser.
pub(crate) async fn make_next(tx: &mut PgConnection, this: &Tournament) -> Result<()> {
    let (Some(start), Some(director)) = (this.starts_at, this.director) else { return Ok(()) };
    let days = match this.repeat {
        Repeat::Unspecified => return Ok(()),
        Repeat::Daily => 1,
        Repeat::Weekly => 7,
    };
    if this.club.is_none() && !tournaments::may_make(&mut *tx, None, director).await? {
        return Ok(());
    }
    let time = this.local_time.parse().map_err(Error::internal)?;
    let now = local(this.now, &this.time_zone)?.timestamp();
    let next =
        next_start(&local(start, &this.time_zone)?, time, days, now).map_err(Error::internal)?;
    let next = OffsetDateTime::from_unix_timestamp(next.as_second()).map_err(Error::internal)?;
    let deadline = this.deadline.map(|deadline| next + (deadline - start));
    let next =
        Tournament { starts_at: Some(next), deadline, robot_seed: rand::random(), ..this.clone() };
    tournaments::insert(tx, &next).await.map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(last: &str, time: &str, days: i32, now: &str) -> String {
        let last = format!("{last}[Europe/London]").parse().unwrap();
        next_start(&last, time.parse().unwrap(), days, now.parse().unwrap()).unwrap().to_string()
    }

    #[test]
    fn a_weekly_game_keeps_its_time_of_day_when_the_clocks_change() {
        let now = "2026-01-01T00:00Z";
        assert_eq!(next("2026-03-24T19:30", "19:30", 7, now), "2026-03-31T18:30:00Z");
        assert_eq!(next("2026-10-20T19:30", "19:30", 7, now), "2026-10-27T19:30:00Z");
    }

    #[test]
    fn a_time_that_one_day_lacks_comes_back_the_next() {
        let now = "2026-01-01T00:00Z";
        assert_eq!(next("2026-03-28T01:30", "01:30", 1, now), "2026-03-29T01:30:00Z");
        assert_eq!(next("2026-03-29T02:30", "01:30", 1, now), "2026-03-30T00:30:00Z");
    }

    #[test]
    fn weeks_in_which_the_service_was_down_are_passed_over() {
        assert_eq!(
            next("2026-01-06T19:30", "19:30", 7, "2026-01-25T00:00Z"),
            "2026-01-27T19:30:00Z"
        );
    }
}
