//! Answers about seasons and clubs' other ladders, which are not kept in memory.

use gps_ids::PlayerId;
use gps_platform::club_ladders::{self, Heading};
use gps_platform::people::{self, fold_name};
use gps_platform::{Error, Page, Result, clubs};
use gps_proto::v1::{GetScoreboardRequest, Ladder, ListStandingsResponse, Scoreboard, Standing};
use sqlx::PgPool;

use crate::store;

/// The most of these ladders that whois shows.
const IN_WHOIS: i64 = 20;

pub(crate) async fn find(db: &PgPool, request: &GetScoreboardRequest) -> Result<Option<Heading>> {
    let club = clubs::named(db, &request.club).await?;
    let id = request.ladder.to_ascii_lowercase().replace('\0', " ");
    let ids = Vec::from_iter(club.iter().map(|club| format!("{club}.{id}")).chain([id.clone()]));
    let mut found = club_ladders::headings(db, &ids).await?.into_iter();
    Ok(found.find(|heading| club.is_none() || heading.club == club))
}

/// The page that starts at `offset`, or is around the player whom the request names.
pub(crate) async fn page(
    db: &PgPool,
    heading: Heading,
    viewer: Option<PlayerId>,
    request: &GetScoreboardRequest,
    (offset, size): (usize, usize),
) -> Result<Scoreboard> {
    let (ladder, entries) = heading.read(&mut *db.acquire().await?, viewer).await?;
    let mut entries = Vec::from_iter(entries.into_iter().map(|entry| entry.standing));
    let search = fold_name(&request.search);
    entries.retain(|entry| names(entry).iter().any(|name| fold_name(name).contains(&search)));

    let mut start = offset.min(entries.len());
    if !request.around.is_empty() {
        let wanted = fold_name(&request.around);
        let is_named = |entry: &Standing| names(entry).iter().any(|name| fold_name(name) == wanted);
        let index = match entries.iter().position(is_named) {
            Some(index) => index,
            None => {
                let person = people::find_for(db, &request.around, viewer).await?;
                let id = person.id.to_string();
                let is_theirs =
                    |entry: &Standing| entry.player_id == id || entry.partner_id() == id;
                entries.iter().position(is_theirs).ok_or_else(|| {
                    Error::NotFound(format!(
                        "{} is not on the {} scoreboard",
                        person.name, ladder.id
                    ))
                })?
            }
        };
        start = index.saturating_sub(size / 2).min(entries.len().saturating_sub(size));
    }
    let end = Some(start + size).filter(|&end| end < entries.len());
    Ok(Scoreboard {
        entries: entries.into_iter().skip(start).take(size).collect(),
        next_page_token: end.map(|end| Page::token([end as i64])).unwrap_or_default(),
        ladder: Some(ladder),
        offset: start as i32,
    })
}

fn names(entry: &Standing) -> [&str; 4] {
    [&entry.player, &entry.full_name, entry.partner(), entry.partner_full_name()]
}

/// The seasons that belong to no club.
pub(crate) async fn seasons(db: &PgPool) -> Result<Vec<Ladder>> {
    let (mut db, mut ladders) = (db.acquire().await?, Vec::new());
    for heading in club_ladders::of_club(&mut db, None).await? {
        ladders.push(heading.read(&mut db, None).await?.0);
    }
    Ok(ladders)
}

pub(crate) async fn add_standings(
    db: &PgPool,
    player: PlayerId,
    viewer: Option<PlayerId>,
    answer: &mut ListStandingsResponse,
) -> Result<()> {
    let mut db = db.acquire().await?;
    let ids = store::club_ladders_of(&mut *db, player, viewer, IN_WHOIS).await?;
    for heading in club_ladders::headings(&mut *db, &ids).await? {
        let (ladder, entries) = heading.read(&mut db, viewer).await?;
        if let Some(own) = entries.into_iter().find(|entry| entry.key == (player, None)) {
            answer.standings.push(own.standing);
            answer.club_ladders.extend((!ladder.club.is_empty()).then_some(ladder));
        }
    }
    Ok(())
}
