//! Seasons' terms, the scores that they count, and their standings.

use std::collections::HashMap;

use gps_events::Score;
use gps_ids::{ClubId, EventId, PlayerId};
use gps_platform::{Error, Result, clubs};
use gps_proto::v1::SeasonNight;
use serde::Serialize;
use sqlx::{PgConnection, PgExecutor, PgPool, PgTransaction};

use crate::seasons::standings::{Cell, Night, Row, Terms};

/// Makes this the only writer of scores and standings until the transaction ends.
pub(crate) async fn lock(tx: &mut PgConnection) -> Result<()> {
    Ok(sqlx::query!("LOCK TABLE clubs.scores IN EXCLUSIVE MODE").execute(tx).await.map(drop)?)
}

/// A transaction that holds the lock, and sees every event as of one moment. `LOCK` takes no snapshot,
/// so that moment comes after the last writer's commit.
pub(crate) async fn begin(db: &PgPool) -> Result<PgTransaction<'static>> {
    let mut tx = db.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ").await?;
    lock(&mut tx).await?;
    Ok(tx)
}

/// The club of the oldest mark, if there is a mark.
pub(crate) async fn first_marked(db: &PgPool) -> Result<Option<Option<ClubId>>> {
    let query =
        sqlx::query_scalar!(r#"SELECT club "club: ClubId" FROM clubs.marks ORDER BY id LIMIT 1"#);
    Ok(query.fetch_optional(db).await?)
}

pub(crate) async fn mark(tx: &mut PgConnection, club: &ClubId, season: &str) -> Result<()> {
    let query = sqlx::query!("SELECT clubs.mark_season($1, $2)", &club.0, season);
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) struct Mark {
    pub(crate) event: Option<EventId>,
    pub(crate) ladder: Option<String>,
    pub(crate) is_new: bool,
}

/// Deletes a club's marks, and the scores of the events that they name.
pub(crate) async fn take_marks(tx: &mut PgConnection, club: Option<&ClubId>) -> Result<Vec<Mark>> {
    let query = sqlx::query_as!(
        Mark,
        r#"WITH taken AS (DELETE FROM clubs.marks WHERE coalesce(club, '') = $1 RETURNING *),
        stale AS (DELETE FROM clubs.scores WHERE event_id = ANY (ARRAY(SELECT event_id FROM taken)))
        SELECT event_id "event: EventId", ladder, is_new "is_new!" FROM taken"#,
        clubs::key(club),
    );
    Ok(query.fetch_all(tx).await?)
}

/// The clubs, and no club, that have an open season and no mark.
pub(crate) async fn settled_clubs(db: &mut PgConnection) -> Result<Vec<Option<ClubId>>> {
    let query = sqlx::query_scalar!(
        r#"SELECT club "club: ClubId" FROM events.seasons WHERE NOT closed
        EXCEPT SELECT club FROM clubs.marks"#
    );
    Ok(query.fetch_all(db).await?)
}

/// A club's open seasons, with each fixed handicap given to whoever has its player's results.
pub(crate) async fn open(db: &mut PgConnection, club: Option<&ClubId>) -> Result<Vec<Terms>> {
    let query = sqlx::query_as!(
        Terms,
        r#"SELECT id "id!", is_matchpoints "is_matchpoints!", first_day, last_day, sources "sources!",
            series "series!", best, of_pairs "of_pairs!", by_slams "by_slams!", by_nights "by_nights!",
            min_events "min_events!", min_boards "min_boards!", handicap "handicap!",
            ARRAY(
                SELECT players.same_as(id) FROM unnest(handicapped) WITH ORDINALITY AS h (id, place)
                ORDER BY place
            ) "handicapped!: Vec<PlayerId>", handicaps "handicaps!"
        FROM events.seasons WHERE coalesce(club, '') = $1 AND NOT closed"#,
        clubs::key(club),
    );
    Ok(query.fetch_all(db).await?)
}

/// A club's events, earliest first, each with whether its scores are kept. If not, it has none.
pub(crate) async fn nights(
    db: &mut PgConnection,
    club: Option<&ClubId>,
) -> Result<Vec<(Night, bool)>> {
    let query = sqlx::query!(
        r#"SELECT id "id!", title "title!", series, is_matchpoints "is_matchpoints!", source "source!",
            day "day!", (SELECT scores::text FROM clubs.scores WHERE event_id = id) scores
        FROM events.nights WHERE coalesce(club, '') = $1 AND NOT is_solo ORDER BY day, id"#,
        clubs::key(club),
    );
    let nights = query.fetch_all(db).await?.into_iter().map(|row| {
        let scores = row.scores.as_deref().map(serde_json::from_str).transpose();
        let night = Night {
            event: EventId(row.id),
            title: row.title,
            series: row.series,
            is_matchpoints: row.is_matchpoints,
            source: row.source,
            day: row.day,
            scores: scores.map_err(Error::internal)?.unwrap_or_default(),
            ratings: HashMap::new(),
        };
        Ok((night, row.scores.is_some()))
    });
    nights.collect()
}

/// Gives the nights their players' ratings, if any of these seasons has handicaps by rating.
pub(crate) async fn add_ratings(
    db: &mut PgConnection,
    club: Option<&ClubId>,
    open: &[Terms],
    nights: &mut [Night],
) -> Result<()> {
    if open.iter().all(|terms| terms.kind() != gps_proto::v1::Handicap::Rating) {
        return Ok(());
    }
    let scores = nights.iter().flat_map(|night| &night.scores);
    let query = sqlx::query!(
        r#"SELECT player_id "player!", event_id "event!", rating "rating!" FROM ratings.before($1, $2)"#,
        club.map(|club| club.0.as_str()),
        &Vec::from_iter(scores.map(|score| score.player.0)),
    );
    let mut by_event =
        HashMap::<_, _>::from_iter(nights.iter_mut().map(|night| (night.event.0, night)));
    for row in query.fetch_all(db).await? {
        if let Some(night) = by_event.get_mut(&row.event) {
            night.ratings.insert(PlayerId(row.player), row.rating);
        }
    }
    Ok(())
}

/// Whether the club's rating lacks some change to its events.
pub(crate) async fn awaits_rating(db: &mut PgConnection, club: Option<&ClubId>) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT ratings.is_behind($1) "is!""#,
        club.map(|club| club.0.as_str())
    );
    Ok(query.fetch_one(db).await?)
}

fn json(value: impl Serialize) -> Result<String> {
    serde_json::to_string(&value).map_err(Error::internal)
}

pub(crate) async fn put_scores(
    tx: &mut PgConnection,
    event: EventId,
    scores: &[Score],
) -> Result<()> {
    let insert = sqlx::query!(
        "INSERT INTO clubs.scores VALUES ($1, $2::text::jsonb)",
        event.0,
        json(scores)?
    );
    Ok(insert.execute(tx).await.map(drop)?)
}

/// Makes these the only nights and standings that a season has.
pub(crate) async fn put(
    tx: &mut PgConnection,
    season: &str,
    nights: &[&Night],
    rows: &[Row],
) -> Result<()> {
    sqlx::query!(
        "WITH nights AS (DELETE FROM clubs.season_nights WHERE ladder = $1)
        DELETE FROM clubs.standings WHERE ladder = $1",
        season
    )
    .execute(&mut *tx)
    .await?;
    let (events, titles, days): (Vec<_>, Vec<_>, Vec<_>) =
        nights.iter().map(|night| (night.event.0, night.title.clone(), night.day)).collect();
    sqlx::query!(
        "WITH nights AS (
            INSERT INTO clubs.season_nights SELECT $1, * FROM unnest($2::bigint[], $3::text[], $4::date[])
        )
        INSERT INTO clubs.standings SELECT $1, * FROM json_to_recordset($5::text::json) AS s (
            player bigint, partner bigint, sort_key bigint, figure float8, played int,
            provisional bool, nights jsonb
        )",
        season,
        &events,
        &titles,
        &days,
        json(rows)?,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Earliest first.
pub(crate) async fn nights_of(db: &mut PgConnection, season: &str) -> Result<Vec<SeasonNight>> {
    let query = sqlx::query_as!(
        SeasonNight,
        r#"SELECT event_id::text "event_id!", title, to_char(day, 'YYYY-MM-DD') "day!"
        FROM clubs.season_nights n WHERE ladder = $1 ORDER BY n.day, n.event_id"#,
        season
    );
    Ok(query.fetch_all(db).await?)
}

/// By player and partner.
pub(crate) async fn rows(
    db: &mut PgConnection,
    season: &str,
) -> Result<HashMap<(PlayerId, Option<PlayerId>), Row>> {
    let query = sqlx::query!(
        r#"SELECT player_id "player: PlayerId", partner_id "partner: PlayerId", sort_key, figure, played,
            provisional, nights::text "nights!"
        FROM clubs.standings WHERE ladder = $1"#,
        season
    );
    let rows = query.fetch_all(db).await?.into_iter().map(|row| {
        let nights: Vec<Cell> = serde_json::from_str(&row.nights).map_err(Error::internal)?;
        let (player, partner, sort_key, figure) =
            (row.player, row.partner, row.sort_key, row.figure);
        let (played, provisional) = (row.played, row.provisional);
        Ok((
            (player, partner),
            Row { player, partner, sort_key, figure, played, provisional, nights },
        ))
    });
    rows.collect()
}

/// The open ladders that anyone is on: the seasons that were last played first, and then the others.
pub(crate) async fn liveliest(
    db: &mut PgConnection,
    club: &ClubId,
    most: i64,
) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT ladder "id!" FROM scoreboard.club_ladders l
        WHERE coalesce(club, '') = $1 AND NOT closed
            AND (SELECT true FROM scoreboard.club_standings s WHERE s.ladder = l.ladder LIMIT 1)
        ORDER BY (SELECT max(day) FROM clubs.season_nights n WHERE n.ladder = l.ladder) DESC NULLS LAST,
            unit = 'slams', title
        LIMIT $2"#,
        &club.0,
        most,
    );
    Ok(query.fetch_all(db).await?)
}

/// The series that a club's events, seasons and weekly fixtures name.
pub(crate) async fn series(db: impl PgExecutor<'_>, club: &ClubId) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT DISTINCT ON (lower(series)) series "series!" FROM (
            SELECT series FROM events.headings WHERE coalesce(club, '') = $1
            UNION SELECT series FROM events.seasons WHERE coalesce(club, '') = $1
            UNION SELECT title FROM clubs.fixtures WHERE club = $1 AND last_day IS DISTINCT FROM first_day
        ) AS named WHERE series <> '' ORDER BY lower(series), series"#,
        &club.0
    );
    Ok(query.fetch_all(db).await?)
}

/// The events that name a guest of another club than their own, each with the guest.
pub(crate) async fn strays(db: &mut PgConnection) -> Result<Vec<(i64, i64)>> {
    let query = sqlx::query!(
        r#"SELECT DISTINCT event_id "event!", g.id "guest!"
        FROM events.entered JOIN events.headings e ON e.id = event_id, unnest(members) AS member
            JOIN players.guests g ON g.id = member
        WHERE g.club IS DISTINCT FROM e.club ORDER BY 1, 2"#
    );
    Ok(query.map(|row| (row.event, row.guest)).fetch_all(db).await?)
}

/// Deletes the rows that an open season does not show, since a closed one shows all that it has.
pub(crate) async fn drop_unranked(tx: &mut PgConnection, ladder: &str) -> Result<()> {
    let delete = sqlx::query!(
        "DELETE FROM clubs.standings WHERE ladder = $1 AND EXISTS (
            SELECT FROM players.people WHERE id IN (player_id, partner_id) AND (banned OR bot)
        )",
        ladder
    );
    Ok(delete.execute(tx).await.map(drop)?)
}
