//! Reports, and the words that they keep.

use gps_ids::{PlayerId, ReportId};
use gps_platform::{Result, timestamp};
use gps_proto::limits::LOBBY_TALK;
use gps_proto::v1::reported_words::Place;
use gps_proto::v1::{PlayerReport, ReportedWords};
use sqlx::{PgConnection, PgPool};

use super::Lately;

/// A reporter's last 24 hours.
pub(crate) async fn lately(
    tx: &mut PgConnection,
    reporter: PlayerId,
    player: PlayerId,
    reason: &str,
) -> Result<Lately<ReportId>> {
    let query = sqlx::query!(
        r#"SELECT count(*) "count!", max(id) FILTER (
                      WHERE player_id = $2 AND reason = $3 AND at > now() - interval '5 s'
                  ) "repeated: ReportId"
           FROM lobby.reports WHERE reporter_id = $1 AND at > now() - interval '24 hours'"#,
        reporter.0,
        player.0,
        reason,
    );
    Ok(query.map(|row| Lately { count: row.count, repeated: row.repeated }).fetch_one(tx).await?)
}

/// Stores a report, with what the player has lately said where the reporter could read it.
pub(crate) async fn insert(
    tx: &mut PgConnection,
    reporter: PlayerId,
    player: PlayerId,
    reason: &str,
) -> Result<ReportId> {
    let query = sqlx::query_scalar!(
        "WITH report AS (
             INSERT INTO lobby.reports (reporter_id, player_id, reason) VALUES ($1, $2, $3) RETURNING id
         ), words AS (
             INSERT INTO lobby.reported_words (report_id, place, text, said_at)
             SELECT report.id, said.* FROM report, (
                 (SELECT 'PLACE_LOBBY', text, said_at FROM lobby.messages
                  WHERE sender_id = $2 AND recipient_id IS NULL AND sent_at IS NOT NULL
                  ORDER BY said_at DESC LIMIT $4)
                 UNION ALL
                 (SELECT 'PLACE_PRIVATE', text, said_at FROM lobby.received($1) WHERE sender_id = $2
                  ORDER BY said_at DESC LIMIT $4)
                 UNION ALL
                 SELECT 'PLACE_PARTNER_WANTED', note, since FROM lobby.partners_wanted
                 WHERE player_id = $2 AND note <> ''
             ) said
         )
         SELECT id FROM report",
        reporter.0,
        player.0,
        reason,
        LOBBY_TALK as i64,
    );
    Ok(ReportId(query.fetch_one(tx).await?))
}

/// The reports before an id, newest first. An admin is not shown who has reported them.
pub(crate) async fn ids(
    db: &PgPool,
    admin: PlayerId,
    closed: bool,
    before: ReportId,
    most: i64,
) -> Result<Vec<ReportId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id: ReportId" FROM lobby.reports
           WHERE player_id <> $1 AND (closed_at IS NOT NULL) = $2 AND id < $3 ORDER BY id DESC LIMIT $4"#,
        admin.0,
        closed,
        before.0,
        most,
    );
    Ok(query.fetch_all(db).await?)
}

/// Newest first.
pub(crate) async fn read(db: &PgPool, ids: &[ReportId]) -> Result<Vec<PlayerReport>> {
    let words = sqlx::query!(
        "SELECT report_id, place, text, said_at FROM lobby.reported_words
         WHERE report_id = ANY ($1) ORDER BY said_at",
        ids as &[ReportId],
    );
    let words = words.fetch_all(db).await?;
    let words_of = |report: i64| {
        let own = words.iter().filter(|row| row.report_id == report).map(|row| ReportedWords {
            place: Place::from_str_name(&row.place).unwrap_or_default().into(),
            text: row.text.clone(),
            at: Some(timestamp(row.said_at)),
        });
        own.collect()
    };
    let reports = sqlx::query!(
        r#"SELECT r.id "id!", at "at!", reporter.name "reporter!", player.name "player!",
                  player_id "player_id!", reason "reason!", closed_at, admin.name "closed_by?",
                  outcome "outcome!"
           FROM lobby.reports r
           JOIN players.people reporter ON reporter.id = reporter_id
           JOIN players.people player ON player.id = player_id
           LEFT JOIN players.people admin ON admin.id = closed_by
           WHERE r.id = ANY ($1) ORDER BY r.id DESC"#,
        ids as &[ReportId],
    );
    let reports = reports.fetch_all(db).await?.into_iter().map(|row| PlayerReport {
        id: row.id.to_string(),
        at: Some(timestamp(row.at)),
        reporter: row.reporter,
        player: row.player,
        player_id: row.player_id.to_string(),
        reason: row.reason,
        words: words_of(row.id),
        closed_at: row.closed_at.map(timestamp),
        closed_by: row.closed_by,
        outcome: row.outcome,
    });
    Ok(reports.collect())
}

/// Locks a report, and returns whom it is about.
pub(crate) async fn hold(tx: &mut PgConnection, id: ReportId) -> Result<Option<PlayerId>> {
    let query = sqlx::query_scalar!(
        "SELECT player_id FROM lobby.reports WHERE id = $1 FOR NO KEY UPDATE",
        id.0
    );
    Ok(query.fetch_optional(tx).await?.map(PlayerId))
}

/// False if it was closed already.
pub(crate) async fn close(
    tx: &mut PgConnection,
    id: ReportId,
    admin: PlayerId,
    outcome: &str,
) -> Result<bool> {
    let query = sqlx::query!(
        "UPDATE lobby.reports SET closed_at = now(), closed_by = $2, outcome = $3
         WHERE id = $1 AND closed_at IS NULL",
        id.0,
        admin.0,
        outcome,
    );
    Ok(query.execute(tx).await?.rows_affected() == 1)
}
