//! Who is here, who wants a partner, and whose part of the lobby has changed.

use std::collections::HashMap;

use gps_ids::{PlayerId, TableId};
use gps_platform::Result;
use sqlx::{PgConnection, PgExecutor, PgPool};
use time::OffsetDateTime;

/// It differs whenever a player's own part of the lobby may.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp {
    revision: Option<i64>,
    /// The last change of anyone's name or ban.
    people: Option<i64>,
    /// When the ranked hand that they are playing was dealt.
    pub(crate) playing_since: Option<OffsetDateTime>,
}

#[derive(PartialEq)]
pub(crate) struct Present {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) is_bot: bool,
    pub(crate) table: Option<TableId>,
    /// Set, though perhaps empty, while they want a partner.
    pub(crate) note: Option<String>,
}

/// Raises these players' revisions, and locks their rows in one order.
pub(crate) async fn revise(tx: &mut PgConnection, players: &[PlayerId]) -> Result<()> {
    sqlx::query!(
        "INSERT INTO lobby.members AS m (player_id) SELECT DISTINCT unnest($1::bigint[]) ORDER BY 1
         ON CONFLICT (player_id) DO UPDATE SET revision = m.revision + 1",
        players as &[PlayerId],
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(crate) async fn stamp(db: impl PgExecutor<'_>, player: PlayerId) -> Result<Stamp> {
    let query = sqlx::query_as!(
        Stamp,
        "SELECT (SELECT revision FROM lobby.members WHERE player_id = $1) revision,
                (SELECT max(revision) FROM players.people WHERE revision > 0) people,
                (SELECT since FROM duplicate.playing WHERE player_id = $1) playing_since",
        player.0,
    );
    Ok(query.fetch_one(db).await?)
}

pub(crate) async fn is_banned(tx: &mut PgConnection, player: PlayerId) -> Result<bool> {
    let query = sqlx::query_scalar!("SELECT banned FROM players.people WHERE id = $1", player.0);
    Ok(query.fetch_one(tx).await? == Some(true))
}

pub(crate) async fn hear(db: &PgPool, players: &[PlayerId]) -> Result<()> {
    sqlx::query!(
        "INSERT INTO lobby.presence (player_id) SELECT unnest($1::bigint[]) ORDER BY 1
         ON CONFLICT (player_id) DO UPDATE SET heard_at = now()",
        players as &[PlayerId],
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Those who watch the lobby or are at a table, with those who want a partner first.
pub(crate) async fn here(
    db: &mut PgConnection,
) -> Result<(Vec<Present>, HashMap<PlayerId, Stamp>)> {
    let query = sqlx::query!(
        r#"SELECT p.id "id!: PlayerId", name "name!", bot "bot!", table_id "table: TableId",
                  CASE WHEN note <> '' AND p.id IN (SELECT id FROM players.muted) THEN '' ELSE note END note,
                  m.revision "revision?", playing.since playing_since,
                  (SELECT max(revision) FROM players.people WHERE revision > 0) people
           FROM (
               SELECT player_id, max(table_id) table_id FROM (
                   SELECT player_id, table_id FROM directory.presence
                   UNION ALL
                   SELECT player_id, NULL FROM lobby.presence WHERE heard_at > now() - interval '25 s'
               ) everywhere GROUP BY player_id
           ) here
           JOIN players.people p ON p.id = here.player_id
           LEFT JOIN lobby.members m ON m.player_id = p.id
           LEFT JOIN lobby.partners_wanted w ON w.player_id = p.id
           LEFT JOIN duplicate.playing ON playing.player_id = p.id
           WHERE NOT banned AND NOT players.is_robot(p.id)
           ORDER BY w.player_id IS NULL, name_key"#
    );
    let rows = query.fetch_all(db).await?.into_iter().map(|row| {
        let (id, revision, people) = (row.id, row.revision, row.people);
        let one = Present { id, name: row.name, is_bot: row.bot, table: row.table, note: row.note };
        (one, (id, Stamp { revision, people, playing_since: row.playing_since }))
    });
    Ok(rows.unzip())
}

pub(crate) async fn seek(db: &PgPool, player: PlayerId, note: &str) -> Result<()> {
    sqlx::query!(
        "INSERT INTO lobby.partners_wanted (player_id, note) VALUES ($1, $2)
         ON CONFLICT (player_id) DO UPDATE SET note = $2, since = now()",
        player.0,
        note,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) async fn stop_seeking(db: &PgPool, player: PlayerId) -> Result<()> {
    let query = sqlx::query!("DELETE FROM lobby.partners_wanted WHERE player_id = $1", player.0);
    query.execute(db).await?;
    Ok(())
}
