//! The SQL that reads what games and the players service publish.

use std::sync::Arc;

use gps_ids::PlayerId;
use gps_platform::Result;
use gps_platform::people::fold_name;
use sqlx::{PgConnection, PgExecutor};

use crate::ranking::Entry;

#[derive(Hash)]
pub(crate) struct Heading {
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) unit: String,
    pub(crate) min_played: i32,
    pub(crate) batch: i64,
    pub(crate) beside: Vec<String>,
}

pub(crate) async fn headings(snapshot: &mut PgConnection) -> Result<Vec<Heading>> {
    let query = sqlx::query_as!(
        Heading,
        r#"SELECT ladder "id!", title "title!", unit "unit!", min_played "min_played!", batch "batch!",
                  beside "beside!"
           FROM scoreboard.ladders ORDER BY ladder"#,
    );
    Ok(query.fetch_all(snapshot).await?)
}

/// Everyone who changed after this revision, and the revision of each.
pub(crate) async fn revised(
    snapshot: &mut PgConnection,
    after: i64,
) -> Result<Vec<(PlayerId, i64)>> {
    let query = sqlx::query!(
        r#"SELECT id "id!", revision "revision!" FROM players.people
           WHERE revision > $1 AND revision > 0"#,
        after,
    );
    Ok(query.map(|row| (PlayerId(row.id), row.revision)).fetch_all(snapshot).await?)
}

/// A ladder's entries that changed after a batch, and those of these players. One with nothing
/// played is to be removed.
pub(crate) async fn changes(
    snapshot: &mut PgConnection,
    ladder: &str,
    after: i64,
    players: &[PlayerId],
) -> Result<Vec<Entry>> {
    let query = sqlx::query!(
        r#"SELECT player_id "player!", name "name!", name_key "name_key!", guest "guest!",
                  sort_key "sort_key!", figure "figure!", provisional "provisional!",
                  CASE WHEN guest OR unnamed THEN '' WHEN full_name <> '' THEN full_name
                ELSE players.guest_name_of(id, NULL) END "full_name!",
            CASE WHEN banned THEN 0 ELSE played END "played!",
                  array_replace(beside, NULL, 0::float8) "beside!"
           FROM scoreboard.standings JOIN players.people ON id = player_id
           WHERE ladder = $1 AND (batch > $2 OR player_id = ANY ($3))"#,
        ladder,
        after,
        players as &[PlayerId],
    )
    .map(|row| {
        let name_key = Arc::<str>::from(row.name_key);
        Entry {
            player: PlayerId(row.player),
            name: if row.name == *name_key { name_key.clone() } else { row.name.into() },
            name_key,
            full_name: Some(row.full_name)
                .filter(|name| !name.is_empty())
                .map(|name| Box::new([name.as_str().into(), fold_name(&name).into()])),
            guest: row.guest,
            sort_key: row.sort_key,
            figure: row.figure,
            played: row.played,
            provisional: row.provisional,
            beside: row.beside.into(),
        }
    });
    Ok(query.fetch_all(snapshot).await?)
}

/// Those of a player's seasons and clubs' ladders that are open, and on which a viewer sees them.
pub(crate) async fn club_ladders_of(
    db: impl PgExecutor<'_>,
    player: PlayerId,
    viewer: Option<PlayerId>,
    most: i64,
) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT ladder "id!" FROM scoreboard.club_ladders
        WHERE ladder = ANY (ARRAY(
            SELECT ladder FROM scoreboard.club_standings WHERE player_id = $1 AND partner_id IS NULL
        )) AND NOT closed AND clubs.may_read(club, $2) AND clubs.may_name($1, club, $2)
        ORDER BY ladder LIMIT $3"#,
        player.0,
        viewer as Option<PlayerId>,
        most,
    );
    Ok(query.fetch_all(db).await?)
}
