//! What is on at a club, and the same as a feed for calendar programs.

use std::ops::RangeInclusive;

use gps_ids::ClubId;
use gps_platform::{Error, Result, Subject, Undo, input};
use gps_proto::limits;
use gps_proto::v1::{AddFixtureRequest, Calendar, FilePiece, RemoveFixtureRequest};
use ics::components::Property;
use ics::properties::{Description, DtEnd, DtStart, Summary};
use ics::{ICalendar, escape_text};
use sqlx::PgPool;
use time::{OffsetDateTime, Time};

use crate::Actor;
use crate::store::calendar::{self, Fixture};
use crate::store::clubs;

const DAYS_AHEAD: i32 = 366;
/// A calendar program drops whatever a feed no longer has.
const DAYS_BEHIND: i32 = 31;
const ENTRIES: i64 = 2000;
const MINUTES: RangeInclusive<i32> = 1..=1440;

pub(crate) async fn ahead(db: &PgPool, club: &ClubId) -> Result<Calendar> {
    let entries = calendar::entries(db, club, (0, DAYS_AHEAD), ENTRIES).await?;
    Ok(Calendar { entries, time_zone: clubs::one(db, club, None).await?.time_zone })
}

/// Each time is an event of its own, in UTC, so that no reader needs the rules of the club's clock.
pub(crate) async fn feed(db: &PgPool, club: &ClubId) -> Result<FilePiece> {
    let name = clubs::one(db, club, None).await?.name;
    let mut feed = ICalendar::new("2.0", "-//Global Player Service//Clubs//EN");
    feed.push(Property::new("X-WR-CALNAME", escape_text(name)));
    let now = utc(OffsetDateTime::now_utc().unix_timestamp())?;
    for entry in calendar::entries(db, club, (-DAYS_BEHIND, DAYS_AHEAD), ENTRIES).await? {
        let id = format!(
            "{}{}-{}@{club}.gps",
            entry.fixture_id,
            entry.path.replace('/', "-"),
            entry.day
        );
        let start = entry.starts_at.unwrap_or_default().seconds;
        let mut event = ics::Event::new(id, now.clone());
        event.push(DtStart::new(utc(start)?));
        event.push(DtEnd::new(utc(start + 60 * i64::from(entry.minutes))?));
        event.push(Summary::new(escape_text(entry.title)));
        if !entry.note.is_empty() {
            event.push(Description::new(escape_text(entry.note)));
        }
        feed.add_event(event);
    }
    Ok(FilePiece {
        data: feed.to_string().into_bytes(),
        file_name: format!("{club}.ics"),
        content_type: "text/calendar; charset=utf-8".to_owned(),
    })
}

/// Such as `20260106T193000Z`.
fn utc(seconds: i64) -> Result<String> {
    let time = OffsetDateTime::from_unix_timestamp(seconds).map_err(Error::internal)?;
    let (hour, minute, second) = time.to_hms();
    Ok(format!("{}T{hour:02}{minute:02}{second:02}Z", time.date().to_string().replace('-', "")))
}

pub(crate) async fn add(db: &PgPool, by: &Actor, request: &AddFixtureRequest) -> Result<Calendar> {
    let fixture = parse(request)?;
    let mut tx = db.begin().await?;
    clubs::hold(&mut tx, &by.club).await?;
    if calendar::count(&mut tx, &by.club).await? >= limits::FIXTURES {
        let most = limits::FIXTURES;
        return Err(Error::PastLimit(format!("the calendar has its limit of {most} fixtures")));
    }
    let id = calendar::insert(&mut tx, &by.club, &fixture).await?;
    let detail = format!("{}, {}", fixture.title, fixture.first_day);
    by.log(&mut tx, "add fixture", Subject::Fixture(id), &detail, Undo::Remove).await?;
    tx.commit().await?;
    ahead(db, &by.club).await
}

fn parse(request: &AddFixtureRequest) -> Result<Fixture> {
    let invalid = |cause: &str| Error::Invalid(cause.to_owned());
    let title = input::line("the title", &request.title, limits::TITLE_CHARS)?;
    let [first_day, last_day] = input::days(&request.day, &request.last_day)?;
    let minutes = if request.minutes == 0 { 180 } else { request.minutes };
    if title.is_empty() {
        return Err(invalid("a fixture needs a title"));
    } else if last_day.is_some() && !request.weekly {
        return Err(invalid("only a weekly fixture has a last day"));
    } else if !MINUTES.contains(&minutes) {
        return Err(invalid("a fixture lasts from 1 to 1,440 minutes"));
    }
    let starts = request.time.trim().split_once([':', '.']).and_then(|(hour, minute)| {
        Time::from_hms(hour.parse().ok()?, minute.parse().ok().filter(|_| minute.len() == 2)?, 0)
            .ok()
    });
    let not_a_time =
        || invalid(&format!("{} is not a time such as 19:30", input::quoted(&request.time)));
    Ok(Fixture {
        title: title.to_owned(),
        note: input::line("the note", &request.note, limits::LINE_CHARS)?.to_owned(),
        first_day: first_day.ok_or_else(|| invalid("a fixture needs a day, such as 2026-12-31"))?,
        last_day: if request.weekly { last_day } else { first_day },
        starts: starts.ok_or_else(not_a_time)?,
        minutes,
    })
}

pub(crate) async fn remove(
    db: &PgPool,
    by: &Actor,
    request: &RemoveFixtureRequest,
) -> Result<Calendar> {
    let (id, [day, _]) = (input::id("fixture", &request.fixture)?, input::days(&request.day, "")?);
    let mut tx = db.begin().await?;
    clubs::hold(&mut tx, &by.club).await?;
    let fixture = calendar::find(&mut tx, &by.club, id).await?;
    let Fixture { title, first_day, last_day, .. } =
        fixture.ok_or_else(|| Error::NotFound(format!("the club has no fixture {id}")))?;
    if let Some(day) = day {
        if day.weekday() != first_day.weekday() || day < first_day || day > last_day.unwrap_or(day)
        {
            return Err(Error::Invalid(format!("{title} is not on {day}")));
        }
        let detail = format!("{title}, {day}");
        by.log(&mut tx, "cancel fixture", Subject::Fixture(id), &detail, Undo::Restore).await?;
        calendar::cancel(&mut tx, id, day).await?;
    } else {
        by.log(&mut tx, "remove fixture", Subject::Fixture(id), &title, Undo::Restore).await?;
        calendar::delete(&mut tx, id).await?;
    }
    tx.commit().await?;
    ahead(db, &by.club).await
}
