//! Clubs, their settings and their news.

use gps_ids::{ClubId, EventId, NewsId, PlayerId};
use gps_platform::{Error, Result};
use gps_proto::v1::{Club, News};
use sqlx::{PgConnection, PgExecutor, PgPool};

/// Those of these clubs that exist, in the order given, with what each is to the viewer.
pub(crate) async fn all(
    db: impl PgExecutor<'_>,
    ids: &[String],
    viewer: Option<PlayerId>,
) -> Result<Vec<Club>> {
    let query = sqlx::query_as!(
        Club,
        r#"SELECT id "id!", name "name!", time_zone "time_zone!", members_only "members_only!",
            origins "origins!", clubs.role_of(id, $2) "role!",
            coalesce(invited, false) "invited!", coalesce(mail_results, false) "mail_results!",
            players.sends_mail() "sends_mail!"
        FROM unnest((SELECT $1::text[])) WITH ORDINALITY AS asked (wanted, place)
            CROSS JOIN LATERAL (SELECT * FROM clubs.clubs WHERE id = wanted LIMIT 1) AS found
            LEFT JOIN clubs.members ON club = id AND player_id = $2
        ORDER BY place"#,
        ids,
        viewer as Option<PlayerId>,
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn one(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    viewer: Option<PlayerId>,
) -> Result<Club> {
    let found = all(db, std::slice::from_ref(&club.0), viewer).await?.pop();
    found.ok_or_else(|| Error::NotFound(format!("the club {club} has just been removed")))
}

/// By name. With a member, only those that they belong to or are invited to.
pub(crate) async fn ids(
    db: &PgPool,
    search: &str,
    member: Option<PlayerId>,
    (offset, most): (i64, i64),
) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM clubs.clubs
        WHERE strpos(lower(name), lower($1)) > 0
            AND ($2::bigint IS NULL OR id IN (SELECT club FROM clubs.members WHERE player_id = $2))
        ORDER BY lower(name), id OFFSET $3 LIMIT $4",
        search,
        member as Option<PlayerId>,
        offset,
        most,
    );
    Ok(query.fetch_all(db).await?)
}

/// A time zone's name as Postgres spells it. An abbreviation would stand for one offset all year.
pub(crate) async fn time_zone(db: &PgPool, name: &str) -> Result<Option<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT name "name!" FROM pg_timezone_names
        WHERE lower(name) = lower(replace($1, ' ', '_')) AND (name LIKE '%/%' OR name = 'UTC')"#,
        name
    );
    Ok(query.fetch_optional(db).await?)
}

/// False if the id is taken.
pub(crate) async fn insert(
    tx: &mut PgConnection,
    club: &ClubId,
    name: &str,
    zone: &str,
) -> Result<bool> {
    let insert = sqlx::query!(
        "INSERT INTO clubs.clubs (id, name, time_zone) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        &club.0,
        name,
        zone
    );
    Ok(insert.execute(tx).await?.rows_affected() == 1)
}

/// Makes changes to one club take turns.
pub(crate) async fn hold(tx: &mut PgConnection, club: &ClubId) -> Result<()> {
    let query = sqlx::query!("SELECT id FROM clubs.clubs WHERE id = $1 FOR NO KEY UPDATE", &club.0);
    Ok(query.fetch_optional(tx).await.map(drop)?)
}

pub(crate) async fn update(tx: &mut PgConnection, club: &Club) -> Result<()> {
    let update = sqlx::query!(
        "UPDATE clubs.clubs SET name = $2, time_zone = $3, members_only = $4, origins = $5 WHERE id = $1",
        club.id,
        club.name,
        club.time_zone,
        club.members_only,
        &club.origins,
    );
    Ok(update.execute(tx).await.map(drop)?)
}

/// Scores a club's events afresh, after a change to who may see them or to its clock.
pub(crate) async fn rescore(tx: &mut PgConnection, club: &ClubId) -> Result<()> {
    Ok(sqlx::query!("SELECT events.rescore_club($1)", &club.0).execute(tx).await.map(drop)?)
}

/// Those who are merged into no other guest.
pub(crate) async fn guests(tx: &mut PgConnection, club: &ClubId) -> Result<Vec<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: PlayerId" FROM players.guests g WHERE coalesce(club, '') = $1
            AND NOT EXISTS (SELECT FROM players.guests host WHERE host.id = g.merged_into)"#,
        &club.0
    );
    Ok(query.fetch_all(tx).await?)
}

pub(crate) async fn delete(tx: &mut PgConnection, club: &ClubId) -> Result<()> {
    Ok(sqlx::query!("DELETE FROM clubs.clubs WHERE id = $1", &club.0)
        .execute(tx)
        .await
        .map(drop)?)
}

/// The last played first.
pub(crate) async fn latest_events(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    most: i64,
) -> Result<Vec<EventId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: EventId" FROM events.nights WHERE coalesce(club, '') = (SELECT $1::text)
        ORDER BY day DESC, id DESC LIMIT (SELECT $2::bigint)"#,
        &club.0,
        most
    );
    Ok(query.fetch_all(db).await?)
}

/// The latest first, or just the one of this id.
pub(crate) async fn news(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    only: Option<NewsId>,
    most: i64,
) -> Result<Vec<News>> {
    let query = sqlx::query_as!(
        News,
        r#"SELECT n.id::text "id!", text, to_char(posted_at AT TIME ZONE time_zone, 'YYYY-MM-DD') "day!"
        FROM clubs.news n JOIN clubs.clubs c ON c.id = club
        WHERE club = $1 AND n.id = coalesce($2, n.id) ORDER BY n.id DESC LIMIT $3"#,
        &club.0,
        only as Option<NewsId>,
        most,
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn add_news(tx: &mut PgConnection, club: &ClubId, text: &str) -> Result<NewsId> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO clubs.news (club, text) VALUES ($1, $2) RETURNING id",
        &club.0,
        text
    );
    Ok(NewsId(insert.fetch_one(tx).await?))
}

pub(crate) async fn delete_news(tx: &mut PgConnection, id: NewsId) -> Result<()> {
    Ok(sqlx::query!("DELETE FROM clubs.news WHERE id = $1", id.0).execute(tx).await.map(drop)?)
}
