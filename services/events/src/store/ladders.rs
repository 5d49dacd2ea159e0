//! Club ladders. Whoever changes one holds the scorer's lock.

use gps_ids::{ClubId, PlayerId};
use gps_platform::{Result, clubs};
use sqlx::{PgConnection, PgExecutor};
use time::Date;

pub(crate) struct Ladder {
    pub(crate) id: String,
    pub(crate) club: Option<ClubId>,
    pub(crate) title: String,
    pub(crate) part_of: String,
    pub(crate) first_day: Option<Date>,
    pub(crate) last_day: Option<Date>,
    pub(crate) sources: Vec<String>,
    pub(crate) series: String,
    pub(crate) min_boards: Option<i32>,
    pub(crate) is_season: bool,
    pub(crate) best: Option<i32>,
    pub(crate) min_events: Option<i32>,
    pub(crate) of_pairs: bool,
    pub(crate) by_slams: bool,
    pub(crate) handicap: String,
    /// Those who have fixed handicaps, and each one's in the units of `Points`.
    pub(crate) handicapped: Vec<PlayerId>,
    pub(crate) handicaps: Vec<i64>,
    pub(crate) closed: bool,
    pub(crate) made_by: PlayerId,
    /// The name of whoever made it.
    pub(crate) maker: String,
}

/// Those of these ladders that exist, by id.
pub(crate) async fn find(db: impl PgExecutor<'_>, ids: &[String]) -> Result<Vec<Ladder>> {
    let query = sqlx::query_as!(
        Ladder,
        r#"SELECT id, club "club: ClubId", title, part_of, first_day, last_day, sources, series,
            min_boards, is_season, best, min_events, of_pairs, by_slams, handicap,
            handicapped "handicapped: Vec<PlayerId>", handicaps, closed, made_by,
            (SELECT name FROM players.people p WHERE p.id = made_by) "maker!"
        FROM events.club_ladders WHERE id = ANY ($1) ORDER BY id"#,
        ids,
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn of_club(db: impl PgExecutor<'_>, club: Option<&ClubId>) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM events.club_ladders WHERE coalesce(club, '') = $1 ORDER BY id",
        clubs::key(club)
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn of_no_club(tx: &mut PgConnection) -> Result<Vec<String>> {
    of_club(tx, None).await
}

pub(crate) async fn readable(
    db: impl PgExecutor<'_>,
    viewer: Option<PlayerId>,
) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM events.club_ladders WHERE clubs.may_read(club, $1)",
        viewer as Option<PlayerId>
    );
    Ok(query.fetch_all(db).await?)
}

/// Whether any game or club has a ladder of this id.
pub(crate) async fn is_taken(tx: &mut PgConnection, id: &str) -> Result<bool> {
    let query = sqlx::query!(
        "SELECT ladder FROM scoreboard.ladders WHERE ladder = $1
        UNION ALL SELECT ladder FROM scoreboard.club_ladders WHERE ladder = $1",
        id
    );
    Ok(query.fetch_optional(tx).await?.is_some())
}

/// What a season has worked out goes, since its terms may no longer be those of one.
pub(crate) async fn put(tx: &mut PgConnection, ladder: &Ladder) -> Result<()> {
    delete(tx, &ladder.id).await?;
    sqlx::query!(
        "WITH made AS (
            INSERT INTO events.club_ladders (
                id, title, part_of, first_day, last_day, sources, series, min_boards, made_by, club,
                is_season, best, min_events, of_pairs, by_slams, handicap, handicapped, handicaps
            )
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)
        )
        SELECT clubs.mark_season($10, $1) WHERE $11",
        ladder.id,
        ladder.title,
        ladder.part_of,
        ladder.first_day,
        ladder.last_day,
        &ladder.sources,
        ladder.series,
        ladder.min_boards,
        ladder.made_by.0,
        ladder.club.as_deref(),
        ladder.is_season,
        ladder.best,
        ladder.min_events,
        ladder.of_pairs,
        ladder.by_slams,
        ladder.handicap,
        &ladder.handicapped as &[PlayerId],
        &ladder.handicaps,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(crate) async fn set_closed(tx: &mut PgConnection, id: &str, is_closed: bool) -> Result<()> {
    let update = sqlx::query!(
        "UPDATE events.club_ladders SET closed = $2 WHERE id = $1 RETURNING clubs.mark_season(club, id)",
        id,
        is_closed
    );
    Ok(update.execute(tx).await.map(drop)?)
}

/// The guests who have fixed handicaps on it become the club's copies of them.
pub(crate) async fn move_into(tx: &mut PgConnection, club: &ClubId, id: &str) -> Result<()> {
    let update = sqlx::query!(
        "UPDATE events.club_ladders SET club = $1, is_season = true,
            handicapped = events.as_copies(handicapped, 'copy:' || $1 || ':')
        WHERE id = $2 RETURNING clubs.mark_season(club, id)",
        &club.0,
        id
    );
    Ok(update.execute(tx).await.map(drop)?)
}

pub(crate) async fn delete(tx: &mut PgConnection, id: &str) -> Result<()> {
    sqlx::query!("DELETE FROM events.club_ladders WHERE id = $1", id).execute(tx).await?;
    Ok(())
}
