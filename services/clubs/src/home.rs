//! A club's home page, and its news.

use gps_duplicate::event_boards;
use gps_ids::ClubId;
use gps_platform::clubs::Reader;
use gps_platform::{Error, Result, Subject, Undo, club_ladders, input};
use gps_proto::limits;
use gps_proto::v1::{ClubHome, ClubRole, News, Scoreboard};
use sqlx::PgPool;

use crate::Actor;
use crate::store::{calendar, claims, clubs, seasons};

/// How many events, things that are on, leaders and items of news it shows.
const SHOWN: usize = 5;
const LADDERS: usize = 4;
/// How far ahead it looks for what is on.
const DAYS: i32 = 120;

pub(crate) async fn page(db: &PgPool, id: &ClubId, reader: &Reader<'_>) -> Result<ClubHome> {
    let may_read = reader.may_read(Some(id)).await?;
    let mut db = db.acquire().await?;
    let club = clubs::one(&mut *db, id, reader.viewer).await?;
    let next = calendar::entries(&mut *db, id, (0, DAYS), SHOWN as i64).await?;
    let mut home = ClubHome { next, ..ClubHome::default() };
    if may_read {
        let events = clubs::latest_events(&mut *db, id, SHOWN as i64).await?;
        let headings = event_boards::headings(&mut *db, &events).await?;
        home.events = headings.into_iter().map(|heading| heading.event).collect();
        home.news = clubs::news(&mut *db, id, None, SHOWN as i64).await?;
        for ladder in seasons::liveliest(&mut db, id, LADDERS as i64).await? {
            let Some(heading) = club_ladders::headings(&mut *db, &[ladder]).await?.pop() else {
                continue;
            };
            let (ladder, entries) = heading.read(&mut db, reader.viewer).await?;
            let leaders = entries.into_iter().map(|entry| entry.standing);
            // Nobody leads the rating while theirs is provisional.
            let leaders = leaders.filter(|own| ladder.season || !own.provisional);
            let entries = Vec::from_iter(leaders.take(SHOWN));
            if entries.is_empty() && !ladder.season {
                continue;
            }
            home.leaders.push(Scoreboard {
                entries,
                ladder: Some(ladder),
                ..Scoreboard::default()
            });
        }
    }
    if club.role() == ClubRole::Manager {
        home.claims = claims::waiting(&mut *db, id, None).await?.len() as i32;
    }
    Ok(ClubHome { club: Some(club), ..home })
}

pub(crate) async fn post_news(db: &PgPool, by: &Actor, text: &str) -> Result<News> {
    let lines = text.trim().lines().map(|line| input::line("the news", line, limits::NEWS_CHARS));
    let text = lines.collect::<Result<Vec<_>>>()?.join("\n");
    input::within("the news", &text, limits::NEWS_CHARS)?;
    if text.is_empty() {
        return Err(Error::Invalid("the news has no words".to_owned()));
    }
    let mut tx = db.begin().await?;
    let id = clubs::add_news(&mut tx, &by.club, &text).await?;
    by.log(&mut tx, "post news", Subject::News(id), "", Undo::Remove).await?;
    let news = clubs::news(&mut *tx, &by.club, Some(id), 1).await?.pop();
    tx.commit().await?;
    Ok(news.unwrap_or_default())
}

pub(crate) async fn remove_news(db: &PgPool, by: &Actor, id: &str) -> Result<News> {
    let (mut tx, id) = (db.begin().await?, input::id("news", id)?);
    clubs::hold(&mut tx, &by.club).await?;
    let news = clubs::news(&mut *tx, &by.club, Some(id), 1).await?.pop();
    let news = news.ok_or_else(|| Error::NotFound(format!("the club has no news {id}")))?;
    by.log(&mut tx, "remove news", Subject::News(id), "", Undo::Restore).await?;
    clubs::delete_news(&mut tx, id).await?;
    tx.commit().await?;
    Ok(news)
}
