//! The open boards, and who has seen each.

use gps_bridge::{Deal, Method, Seat, Vulnerability};
use gps_ids::{BoardId, PlayId, PlayerId};
use gps_platform::Result;
use sqlx::{Connection, PgConnection, PgPool};

use crate::Settings;

/// With more boards than this in play, one more will soon be filled, so no table waits for another's.
const BUSY_BOARDS: i64 = 32;

/// Until the transaction ends, nobody else shows these people a board.
pub(crate) async fn lock_people(tx: &mut PgConnection, people: &[PlayerId]) -> Result<()> {
    sqlx::query!("SELECT duplicate.lock_people($1)", people as &[PlayerId]).execute(tx).await?;
    Ok(())
}

/// Locks the board with the most results that has a place left and that none of these has seen. One
/// that another table is taking is passed over if there is another. With `None`, the caller may open
/// a board. Unless the service is busy, nobody else will until the transaction ends.
pub(crate) async fn hold_unseen(
    tx: &mut PgConnection,
    method: Method,
    people: &[PlayerId],
) -> Result<Option<BoardId>> {
    let method = method.to_string();
    // A board that filled up meanwhile stays locked, and must not be while this waits below.
    let mut attempt = tx.begin().await?;
    // OFFSET 0 keeps Postgres from making the test a join, which would read all that anyone has seen.
    let free = sqlx::query_scalar!(
        "SELECT board_id FROM duplicate.open_boards b
         WHERE method = $1 AND taken < places AND hand_out_until > now()
           AND NOT EXISTS (
               SELECT FROM duplicate.seen s WHERE s.board_id = b.board_id AND player_id = ANY ($2) OFFSET 0
           )
         ORDER BY finished DESC, board_id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED",
        method,
        people as &[PlayerId],
    );
    if let Some(board) = free.fetch_optional(&mut *attempt).await? {
        attempt.commit().await?;
        return Ok(Some(BoardId(board)));
    }
    attempt.rollback().await?;

    let is_busy = sqlx::query_scalar!(
        r#"SELECT EXISTS (
               SELECT FROM duplicate.open_boards WHERE method = $1 AND taken > finished OFFSET $2
           ) "busy!""#,
        method,
        BUSY_BOARDS,
    );
    if is_busy.fetch_one(&mut *tx).await? {
        return Ok(None);
    }
    sqlx::query!("SELECT pg_advisory_xact_lock(1731, hashtext($1))", method)
        .execute(&mut *tx)
        .await?;
    let query = sqlx::query_scalar!(
        "SELECT board_id FROM duplicate.open_boards b
         WHERE method = $1 AND taken < places AND hand_out_until > now()
           AND NOT EXISTS (
               SELECT FROM duplicate.seen s WHERE s.board_id = b.board_id AND player_id = ANY ($2) OFFSET 0
           )
         ORDER BY finished DESC, board_id LIMIT 1 FOR NO KEY UPDATE",
        method,
        people as &[PlayerId],
    );
    Ok(query.fetch_optional(tx).await?.map(BoardId))
}

/// Opens a board with the next number, which settles its dealer and vulnerability.
pub(crate) async fn open(
    tx: &mut PgConnection,
    method: Method,
    deal: Deal,
    settings: Settings,
) -> Result<BoardId> {
    let number = sqlx::query_scalar!(r#"SELECT nextval('duplicate.board_numbers')::int "number!""#)
        .fetch_one(&mut *tx)
        .await?;
    let insert = sqlx::query_scalar!(
        "WITH board AS (
             INSERT INTO duplicate.boards (number, dealer, vulnerable, deal, method)
             VALUES ($1, $2, $3, $4, $5) RETURNING id
         )
         INSERT INTO duplicate.open_boards (board_id, method, places, hand_out_until)
         SELECT id, $5, $6, now() + make_interval(days => $7) FROM board RETURNING board_id",
        number,
        Seat::dealer_of(number.unsigned_abs()).to_string(),
        Vulnerability::of_board(number.unsigned_abs()).to_string(),
        deal.to_string(),
        method.to_string(),
        settings.board_places,
        settings.board_days,
    );
    Ok(BoardId(insert.fetch_one(tx).await?))
}

/// Takes the place that a new play needs, and notes who sees its board.
pub(crate) async fn hand_to(
    tx: &mut PgConnection,
    play: PlayId,
    people: &[PlayerId],
) -> Result<()> {
    sqlx::query!(
        "WITH play AS (SELECT board_id, takes_place FROM duplicate.plays WHERE id = $1),
              taken AS (
                  UPDATE duplicate.open_boards SET taken = taken + 1
                  WHERE board_id = (SELECT board_id FROM play WHERE takes_place)
              )
         INSERT INTO duplicate.seen (board_id, player_id)
         SELECT board_id, unnest($2::bigint[]) FROM play",
        play.0,
        people as &[PlayerId],
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Closes the boards that will not be handed out again and are not being played. SKIP LOCKED
/// leaves one that is being handed out or reported on for the next call.
pub(crate) async fn close_spent(db: &PgPool) -> Result<()> {
    sqlx::query!(
        "DELETE FROM duplicate.open_boards WHERE board_id IN (
             SELECT board_id FROM duplicate.open_boards
             WHERE taken = finished AND (finished = places OR hand_out_until <= now())
             FOR UPDATE SKIP LOCKED
         )"
    )
    .execute(db)
    .await?;
    Ok(())
}
