//! Fixtures, and the days on which they fall.

use gps_ids::{ClubId, FixtureId};
use gps_platform::{Result, timestamp};
use gps_proto::v1::CalendarEntry;
use sqlx::{PgConnection, PgExecutor};
use time::{Date, Time};

/// What is on from so many days after the club's today until so many, soonest first. From today, it
/// leaves out what is over.
pub(crate) async fn entries(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    (since, until): (i32, i32),
    most: i64,
) -> Result<Vec<CalendarEntry>> {
    let query = sqlx::query!(
        r#"SELECT fixture, title "title!", note "note!", weekly "weekly!", starts_at "starts_at!",
            minutes "minutes!", path "path!", to_char(starts_at AT TIME ZONE time_zone, 'YYYY-MM-DD') "day!",
            to_char(starts_at AT TIME ZONE time_zone, 'HH24:MI') "time!"
        FROM clubs.clubs c, LATERAL (SELECT (now() AT TIME ZONE time_zone)::date) AS t (today),
            clubs.calendar(c.id, today + $2::int, today + $3::int)
        WHERE c.id = $1 AND ($2 < 0 OR starts_at + make_interval(mins => minutes) > now())
        ORDER BY starts_at, fixture LIMIT $4"#,
        &club.0,
        since,
        until,
        most,
    )
    .map(|row| CalendarEntry {
        fixture_id: row.fixture.map(|id| id.to_string()).unwrap_or_default(),
        title: row.title,
        note: row.note,
        starts_at: Some(timestamp(row.starts_at)),
        day: row.day,
        time: row.time,
        minutes: row.minutes,
        weekly: row.weekly,
        path: row.path,
    });
    Ok(query.fetch_all(db).await?)
}

pub(crate) struct Fixture {
    pub(crate) title: String,
    pub(crate) note: String,
    pub(crate) first_day: Date,
    pub(crate) last_day: Option<Date>,
    pub(crate) starts: Time,
    pub(crate) minutes: i32,
}

pub(crate) async fn find(
    tx: &mut PgConnection,
    club: &ClubId,
    id: FixtureId,
) -> Result<Option<Fixture>> {
    let query = sqlx::query_as!(
        Fixture,
        "SELECT title, note, first_day, last_day, starts, minutes FROM clubs.fixtures
        WHERE club = $1 AND id = $2",
        &club.0,
        id.0
    );
    Ok(query.fetch_optional(tx).await?)
}

/// How many of a club's fixtures are not over.
pub(crate) async fn count(tx: &mut PgConnection, club: &ClubId) -> Result<i64> {
    let query = sqlx::query_scalar!(
        r#"SELECT count(*) "count!" FROM clubs.fixtures
        WHERE club = $1 AND coalesce(last_day >= current_date, true)"#,
        &club.0
    );
    Ok(query.fetch_one(tx).await?)
}

pub(crate) async fn insert(
    tx: &mut PgConnection,
    club: &ClubId,
    new: &Fixture,
) -> Result<FixtureId> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO clubs.fixtures (club, title, note, first_day, last_day, starts, minutes)
        VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
        &club.0,
        new.title,
        new.note,
        new.first_day,
        new.last_day,
        new.starts,
        new.minutes,
    );
    Ok(FixtureId(insert.fetch_one(tx).await?))
}

pub(crate) async fn cancel(tx: &mut PgConnection, id: FixtureId, day: Date) -> Result<()> {
    let update = sqlx::query!(
        "UPDATE clubs.fixtures SET cancelled = array_remove(cancelled, $2) || $2::date WHERE id = $1",
        id.0,
        day
    );
    Ok(update.execute(tx).await.map(drop)?)
}

pub(crate) async fn delete(tx: &mut PgConnection, id: FixtureId) -> Result<()> {
    Ok(sqlx::query!("DELETE FROM clubs.fixtures WHERE id = $1", id.0)
        .execute(tx)
        .await
        .map(drop)?)
}

/// Whether one is running or to come.
pub(crate) async fn has_tournaments(tx: &mut PgConnection, club: &ClubId) -> Result<bool> {
    let query = sqlx::query!(
        "SELECT id FROM tournaments.calendar WHERE club = $1 AND NOT has_ended LIMIT 1",
        &club.0
    );
    Ok(query.fetch_optional(tx).await?.is_some())
}
