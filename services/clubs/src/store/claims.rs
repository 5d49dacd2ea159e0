//! Claims, and the guests that can be claimed.

use gps_ids::{ClaimId, ClubId, PlayerId};
use gps_platform::Result;
use gps_proto::v1::{Guest, ResultsClaim};
use sqlx::{PgConnection, PgExecutor, PgPool};

/// A club's claims, or one member's, oldest first. One of a guest who is merged has lapsed.
pub(crate) async fn waiting(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    member: Option<PlayerId>,
) -> Result<Vec<ResultsClaim>> {
    let query = sqlx::query_as!(
        ResultsClaim,
        r#"SELECT c.id::text "id!", p.name "player!", player_id::text "player_id!",
            p.full_name "full_name!", g.name "guest!", guest_id::text "guest_id!"
        FROM clubs.claims c JOIN players.people p ON p.id = player_id
            JOIN players.guests g ON g.id = guest_id
        WHERE c.club = $1 AND player_id = coalesce($2, player_id) AND g.merged_into IS NULL
        ORDER BY c.id"#,
        &club.0,
        member as Option<PlayerId>,
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn insert(
    tx: &mut PgConnection,
    club: &ClubId,
    member: PlayerId,
    guest: PlayerId,
) -> Result<()> {
    let insert = sqlx::query!(
        "INSERT INTO clubs.claims (club, player_id, guest_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        &club.0,
        member.0,
        guest.0
    );
    Ok(insert.execute(tx).await.map(drop)?)
}

pub(crate) async fn delete(tx: &mut PgConnection, id: ClaimId) -> Result<()> {
    Ok(sqlx::query!("DELETE FROM clubs.claims WHERE id = $1", id.0).execute(tx).await.map(drop)?)
}

/// A club's guests whose folded names hold each of these words, by name.
pub(crate) async fn guests(
    db: &PgPool,
    club: &ClubId,
    words: &[String],
    (offset, most): (i64, i64),
) -> Result<Vec<Guest>> {
    let query = sqlx::query_as!(
        Guest,
        r#"SELECT g.id::text "id!", g.name "name!", member_number, host.name "merged_into?",
            host.id::text "merged_into_id?", g.unnamed "hidden!", events "events!", last_played "last_played!"
        FROM (
            SELECT * FROM players.guests
            WHERE coalesce(club, '') = $1
                AND NOT EXISTS (SELECT FROM unnest($2::text[]) AS word WHERE strpos(name_key, word) = 0)
            ORDER BY name_key, id OFFSET $3 LIMIT $4
        ) AS g LEFT JOIN players.people host ON host.id = g.merged_into, LATERAL (
            SELECT count(DISTINCT id)::int, coalesce(to_char(max(day), 'YYYY-MM-DD'), '')
            FROM events.nights WHERE id = ANY (ARRAY(
                SELECT event_id FROM events.entered WHERE members && players.with_merged(g.id)
            ))
        ) AS played (events, last_played)
        ORDER BY g.name_key, g.id"#,
        &club.0,
        words,
        offset,
        most,
    );
    Ok(query.fetch_all(db).await?)
}
