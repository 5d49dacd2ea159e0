//! Who sits in the seats of imported results. The caller holds the lock on imports.

use gps_platform::Result;
use sqlx::PgConnection;

pub(crate) struct Member {
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) is_guest: bool,
    pub(crate) is_bot: bool,
    pub(crate) is_banned: bool,
}

/// Whoever has this person's results.
pub(crate) async fn holder(tx: &mut PgConnection, person: i64) -> Result<Member> {
    let query = sqlx::query_as!(
        Member,
        r#"SELECT id "id!", name "name!", guest "is_guest!", bot "is_bot!", banned "is_banned!"
           FROM players.people WHERE id = (SELECT players.same_as($1))"#,
        person,
    );
    Ok(query.fetch_one(tx).await?)
}

pub(crate) async fn set_host(tx: &mut PgConnection, guest: i64, host: Option<i64>) -> Result<()> {
    sqlx::query!("SELECT players.merge_guest($1, $2)", guest, host).execute(tx).await?;
    Ok(())
}

pub(crate) async fn imported_boards(tx: &mut PgConnection, player: i64) -> Result<Vec<i64>> {
    let query = sqlx::query_scalar!(
        "SELECT id FROM duplicate.played JOIN duplicate.boards ON id = board_id
         WHERE player_id = $1 AND event_id IS NOT NULL",
        player,
    );
    Ok(query.fetch_all(tx).await?)
}

/// The number and event of one of these imported boards that someone has played.
pub(crate) async fn played_one(
    tx: &mut PgConnection,
    player: i64,
    boards: &[i64],
) -> Result<Option<(i32, i64)>> {
    let query = sqlx::query!(
        r#"SELECT number, event_id "event!" FROM duplicate.played JOIN duplicate.boards ON id = board_id
           WHERE player_id = $1 AND board_id = ANY ($2) ORDER BY id LIMIT 1"#,
        player,
        boards,
    );
    Ok(query.map(|row| (row.number, row.event)).fetch_optional(tx).await?)
}

/// Gives each seat of these imported boards to whoever has the results of the guest whom the file
/// named, notes who has played them, and marks them.
pub(crate) async fn seat(tx: &mut PgConnection, boards: &[i64]) -> Result<()> {
    sqlx::query!(
        "UPDATE duplicate.results
         SET named = coalesce(named, ARRAY[north, east, south, west]),
             north = players.same_as(coalesce(named[1], north)),
             east = players.same_as(coalesce(named[2], east)),
             south = players.same_as(coalesce(named[3], south)),
             west = players.same_as(coalesce(named[4], west))
         WHERE board_id = ANY ($1) AND (named IS NOT NULL OR ARRAY[north, east, south, west]
             && ARRAY(SELECT id FROM players.people WHERE merged_into IS NOT NULL))",
        boards,
    )
    .execute(&mut *tx)
    .await?;
    sqlx::query!("DELETE FROM duplicate.played WHERE board_id = ANY ($1)", boards)
        .execute(&mut *tx)
        .await?;
    sqlx::query!(
        "WITH marked AS (INSERT INTO duplicate.marks (board_id) SELECT unnest($1::bigint[]))
         INSERT INTO duplicate.played (board_id, player_id, played_at)
         SELECT DISTINCT board_id, player, (
             SELECT coalesce(played_on::timestamp AT TIME ZONE 'UTC', imported_at)
             FROM duplicate.boards b JOIN duplicate.events e ON e.id = event_id WHERE b.id = board_id
         )
         FROM duplicate.results, unnest(ARRAY[north, east, south, west]) player
         WHERE board_id = ANY ($1) AND player IS NOT NULL",
        boards,
    )
    .execute(tx)
    .await?;
    Ok(())
}
