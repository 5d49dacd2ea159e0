//! The boards of events, and who has played them.

use gps_bridge::{Deal, Method, Seat, Vulnerability};
use gps_ids::{BoardId, ClubId, EventId, PlayerId};
use gps_platform::{Result, clubs};
use sqlx::PgConnection;

/// Imports, removals, merges and rulings take turns, so each sees what the one before it did.
pub async fn lock(tx: &mut PgConnection) -> Result<()> {
    sqlx::query!("SELECT pg_advisory_xact_lock(1728, 3)").execute(tx).await?;
    Ok(())
}

pub struct StoredBoard {
    pub id: BoardId,
    /// Its number in the event.
    pub session: i32,
    pub number: i32,
    pub dealer: String,
    pub vulnerable: String,
    pub deal: Option<String>,
}

/// An event's boards, in its order.
pub async fn boards(db: &mut PgConnection, event: EventId) -> Result<Vec<StoredBoard>> {
    let query = sqlx::query_as!(
        StoredBoard,
        r#"SELECT id, session "session!", number, dealer, vulnerable, deal
           FROM duplicate.boards WHERE event_id = $1 ORDER BY position"#,
        event.0,
    );
    Ok(query.fetch_all(db).await?)
}

/// Those of a club's events that have any of these deals, newest first.
pub async fn events_with_deals(
    tx: &mut PgConnection,
    club: Option<&ClubId>,
    deals: &[Deal],
) -> Result<Vec<EventId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT DISTINCT event_id "id!: EventId" FROM duplicate.boards
           WHERE event_id IS NOT NULL AND deal = ANY ($1)
            AND coalesce(duplicate.club_of(id), '') = $2
            ORDER BY 1 DESC"#,
        &Vec::from_iter(deals.iter().map(Deal::to_string)),
        clubs::key(club),
    );
    Ok(query.fetch_all(tx).await?)
}

pub struct BoardRow {
    /// The stored board that it overwrites. `None` makes a new one.
    pub id: Option<BoardId>,
    /// Its number in the event.
    pub session: i32,
    pub number: u32,
    pub dealer: Seat,
    pub vulnerability: Vulnerability,
    pub deal: Option<Deal>,
}

/// Stores the boards of an event in this order, and returns their ids.
pub async fn put_boards(
    tx: &mut PgConnection,
    event: EventId,
    method: Method,
    boards: &[BoardRow],
) -> Result<Vec<BoardId>> {
    let (ids, sessions, numbers, dealers, vulnerable, deals): (
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
        Vec<_>,
    ) = boards
        .iter()
        .map(|BoardRow { id, session, number, dealer, vulnerability, deal }| {
            let deal = deal.map(|deal| deal.to_string());
            (*id, *session, *number as i32, dealer.to_string(), vulnerability.to_string(), deal)
        })
        .collect();
    let query = sqlx::query_scalar!(
        r#"WITH given AS (
               SELECT * FROM unnest($3::int[], $4::bigint[], $5::int[], $6::text[], $7::text[], $8::text[])
                   WITH ORDINALITY AS g (session, id, number, dealer, vulnerable, deal, position)
           ), kept AS (
               UPDATE duplicate.boards b
               SET (session, method, position, number, dealer, vulnerable, deal)
                   = (g.session, $2::text, g.position, g.number, g.dealer, g.vulnerable, g.deal)
               FROM given g WHERE b.id = g.id AND b.event_id = $1
               RETURNING b.id, b.position
           ), made AS (
               INSERT INTO duplicate.boards
                   (event_id, session, method, position, number, dealer, vulnerable, deal)
               SELECT $1, session, $2, position, number, dealer, vulnerable, deal
               FROM given WHERE id IS NULL ORDER BY position
               RETURNING id, position
           )
           SELECT id "id!: BoardId" FROM (TABLE kept UNION ALL TABLE made) AS b ORDER BY position"#,
        event.0,
        method.to_string(),
        &sessions,
        &ids as &[Option<BoardId>],
        &numbers,
        &dealers,
        &vulnerable,
        &deals as &[Option<String>],
    );
    Ok(query.fetch_all(tx).await?)
}

/// Makes the boards of a new event, whose ids come from the SQL function `duplicate.reserve_board`.
pub async fn put_reserved_boards(
    tx: &mut PgConnection,
    event: EventId,
    method: Method,
    boards: &[BoardRow],
) -> Result<()> {
    let query = sqlx::query!(
        "INSERT INTO duplicate.boards (id, event_id, session, method, number, dealer, vulnerable)
         OVERRIDING SYSTEM VALUE SELECT unnest($2::bigint[]), $1, 1, '', 0, '', ''",
        event.0,
        &Vec::from_iter(boards.iter().filter_map(|board| board.id)) as &[BoardId],
    );
    query.execute(&mut *tx).await?;
    put_boards(tx, event, method, boards).await.map(drop)
}

/// Gives each board of an event its field, for Neuberg's formula, and marks those that change.
pub async fn count_fields(tx: &mut PgConnection, event: EventId) -> Result<()> {
    Ok(sqlx::query!("SELECT duplicate.count_fields($1)", event.0).execute(tx).await.map(drop)?)
}

/// Tells the seasons of a change to an event, or that it is about to be deleted. Members hear of one
/// that `is_new`.
pub async fn changed(tx: &mut PgConnection, event: EventId, is_new: bool) -> Result<()> {
    Ok(sqlx::query!("SELECT events.changed($1, $2)", event.0, is_new)
        .execute(tx)
        .await
        .map(drop)?)
}

/// Deletes boards with their results, and marks them, so that the scorer takes their points away.
pub async fn delete_boards(tx: &mut PgConnection, boards: &[BoardId]) -> Result<()> {
    sqlx::query!(
        "WITH gone AS (DELETE FROM duplicate.boards WHERE id = ANY ($1) RETURNING id)
         INSERT INTO duplicate.marks (board_id) SELECT id FROM gone",
        boards as &[BoardId],
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The boards of events that someone has played.
pub async fn played_by(tx: &mut PgConnection, player: PlayerId) -> Result<Vec<BoardId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id: BoardId" FROM duplicate.played JOIN duplicate.boards ON id = board_id
           WHERE player_id = $1 AND event_id IS NOT NULL"#,
        player.0,
    );
    Ok(query.fetch_all(tx).await?)
}

/// The number and event of the first of these boards of events that someone has played.
pub async fn first_played(
    tx: &mut PgConnection,
    player: PlayerId,
    boards: &[BoardId],
) -> Result<Option<(i32, EventId)>> {
    let query = sqlx::query!(
        r#"SELECT number, event_id "event!" FROM duplicate.played JOIN duplicate.boards ON id = board_id
           WHERE player_id = $1 AND board_id = ANY ($2) ORDER BY id LIMIT 1"#,
        player.0,
        boards as &[BoardId],
    );
    Ok(query.map(|row| (row.number, EventId(row.event))).fetch_optional(tx).await?)
}

/// Gives each seat of these boards of events to whoever has the results of the guest who was entered
/// there, notes who has played them, and marks them.
pub async fn seat(tx: &mut PgConnection, boards: &[BoardId]) -> Result<()> {
    sqlx::query!(
        "UPDATE duplicate.results
         SET named = coalesce(named, ARRAY[north, east, south, west]),
             north = players.same_as(coalesce(named[1], north)),
             east = players.same_as(coalesce(named[2], east)),
             south = players.same_as(coalesce(named[3], south)),
             west = players.same_as(coalesce(named[4], west))
         WHERE board_id = ANY ($1) AND (named IS NOT NULL OR ARRAY[north, east, south, west]
             && ARRAY(
                SELECT id FROM players.people WHERE merged_into IS NOT NULL AND id = ANY (ARRAY(
                    SELECT DISTINCT unnest(ARRAY[north, east, south, west]) FROM duplicate.results
                    WHERE board_id = ANY ($1)
                ))
            ))",
        boards as &[BoardId],
    )
    .execute(&mut *tx)
    .await?;
    sqlx::query!("DELETE FROM duplicate.played WHERE board_id = ANY ($1)", boards as &[BoardId])
        .execute(&mut *tx)
        .await?;
    sqlx::query!(
        "WITH marked AS (INSERT INTO duplicate.marks (board_id) SELECT unnest($1::bigint[]))
         INSERT INTO duplicate.played (board_id, player_id, played_at)
         SELECT board_id, player, played_at
         FROM duplicate.boards b JOIN events.session_days USING (event_id, session), LATERAL (
             SELECT DISTINCT board_id, player
             FROM duplicate.results, unnest(ARRAY[north, east, south, west]) player
             WHERE board_id = b.id AND NOT players.is_robot(player)
         ) AS seated
         WHERE b.id = ANY ($1)",
        boards as &[BoardId],
    )
    .execute(tx)
    .await?;
    Ok(())
}
