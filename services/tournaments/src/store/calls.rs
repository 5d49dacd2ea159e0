//! The calls for the director that wait.

use gps_ids::{PlayerId, TournamentId};
use gps_platform::{Result, timestamp};
use gps_proto::v1::DirectorCall;
use sqlx::PgConnection;

/// A player has one call waiting, and a further one changes its words. True if there was none.
pub(crate) async fn put(
    tx: &mut PgConnection,
    tournament: TournamentId,
    player: PlayerId,
    call: &DirectorCall,
) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"INSERT INTO tournaments.calls (tournament_id, player_id, round, table_number, text)
           VALUES ($1, $2, $3, $4, $5)
           ON CONFLICT (tournament_id, player_id) DO UPDATE SET round = $3, table_number = $4, text = $5
           RETURNING called_at = now() "is_new!""#,
        tournament.0,
        player.0,
        call.round,
        call.table,
        call.text,
    );
    Ok(query.fetch_one(tx).await?)
}

/// Oldest first.
pub(crate) async fn waiting(
    db: &mut PgConnection,
    tournament: TournamentId,
) -> Result<Vec<DirectorCall>> {
    let query = sqlx::query!(
        r#"SELECT round, table_number, name "name!", text, called_at
           FROM tournaments.calls JOIN players.people ON id = player_id
           WHERE tournament_id = $1 ORDER BY called_at"#,
        tournament.0,
    )
    .map(|row| DirectorCall {
        round: row.round,
        table: row.table_number,
        player: row.name,
        text: row.text,
        called_at: Some(timestamp(row.called_at)),
    });
    Ok(query.fetch_all(db).await?)
}

/// Closes the calls from a table, and returns those who made them.
pub(crate) async fn close(
    tx: &mut PgConnection,
    tournament: TournamentId,
    table: i32,
) -> Result<Vec<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"DELETE FROM tournaments.calls WHERE tournament_id = $1 AND table_number = $2
           RETURNING player_id "id: PlayerId""#,
        tournament.0,
        table,
    );
    Ok(query.fetch_all(tx).await?)
}
