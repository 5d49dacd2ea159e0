//! Lobby talk and private messages.

use gps_ids::{MessageId, PlayerId};
use gps_platform::{Result, timestamp};
use gps_proto::limits::{LOBBY_TALK, PRIVATE_MESSAGES};
use gps_proto::v1::LobbyMessage;
use sqlx::{PgConnection, PgPool};
use time::OffsetDateTime;

use super::Lately;

#[derive(PartialEq)]
pub(crate) struct Message {
    pub(crate) id: MessageId,
    pub(crate) sender_id: PlayerId,
    sender: String,
    recipient_id: Option<PlayerId>,
    recipient: Option<String>,
    text: String,
    pub(crate) said_at: OffsetDateTime,
    sent_at: Option<OffsetDateTime>,
    is_read: bool,
}

impl Message {
    /// One that has waited takes its place in the talk when it is sent.
    pub(crate) fn at(&self) -> OffsetDateTime {
        self.sent_at.unwrap_or(self.said_at)
    }

    pub(crate) fn shown_to(&self, viewer: PlayerId) -> LobbyMessage {
        LobbyMessage {
            id: self.id.to_string(),
            sender_id: self.sender_id.to_string(),
            sender: self.sender.clone(),
            recipient_id: self.recipient_id.map(|id| id.to_string()),
            recipient: self.recipient.clone(),
            text: self.text.clone(),
            at: Some(timestamp(self.at())),
            waiting: self.sent_at.is_none(),
            unread: self.recipient_id == Some(viewer) && !self.is_read,
        }
    }
}

/// A sender's last minute.
pub(crate) async fn lately(
    tx: &mut PgConnection,
    sender: PlayerId,
    recipient: Option<PlayerId>,
    text: &str,
) -> Result<Lately<MessageId>> {
    let query = sqlx::query!(
        r#"SELECT count(*) "count!", max(id) FILTER (
                      WHERE recipient_id IS NOT DISTINCT FROM $2 AND text = $3
                        AND said_at > now() - interval '5 s'
                  ) "repeated: MessageId"
           FROM lobby.messages WHERE sender_id = $1 AND said_at > now() - interval '1 minute'"#,
        sender.0,
        recipient as Option<PlayerId>,
        text,
    );
    Ok(query.map(|row| Lately { count: row.count, repeated: row.repeated }).fetch_one(tx).await?)
}

pub(crate) async fn insert(
    tx: &mut PgConnection,
    sender: PlayerId,
    recipient: Option<PlayerId>,
    text: &str,
) -> Result<MessageId> {
    let query = sqlx::query_scalar!(
        "INSERT INTO lobby.messages (sender_id, recipient_id, text, said_at, sent_at)
         VALUES ($1, $2, $3, clock_timestamp(), (
             SELECT clock_timestamp() WHERE NOT EXISTS (SELECT FROM duplicate.playing WHERE player_id = $1)
         ))
         RETURNING id",
        sender.0,
        recipient as Option<PlayerId>,
        text,
    );
    Ok(MessageId(query.fetch_one(tx).await?))
}

pub(crate) async fn any_waits(db: &PgPool) -> Result<bool> {
    let query =
        sqlx::query_scalar!("SELECT EXISTS (SELECT FROM lobby.messages WHERE sent_at IS NULL)");
    Ok(query.fetch_one(db).await? == Some(true))
}

/// Sends what was said during hands that are now over, and returns its senders and recipients.
pub(crate) async fn release(tx: &mut PgConnection) -> Result<Vec<PlayerId>> {
    let query = sqlx::query!(
        "UPDATE lobby.messages SET sent_at = now() WHERE id IN (
             SELECT id FROM lobby.messages
             WHERE sent_at IS NULL
               AND NOT EXISTS (SELECT FROM duplicate.playing WHERE player_id = sender_id AND since <= said_at)
             FOR NO KEY UPDATE SKIP LOCKED
         )
         RETURNING sender_id, recipient_id"
    );
    let rows = query.fetch_all(tx).await?.into_iter();
    Ok(rows
        .flat_map(|row| [Some(row.sender_id), row.recipient_id])
        .flatten()
        .map(PlayerId)
        .collect())
}

pub(crate) async fn mark_read(
    tx: &mut PgConnection,
    player: PlayerId,
    ids: &[MessageId],
) -> Result<()> {
    sqlx::query!(
        "UPDATE lobby.messages SET is_read = true
         WHERE id IN (SELECT id FROM lobby.received($1) WHERE id = ANY ($2))",
        player.0,
        ids as &[MessageId],
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The latest lobby talk that has been sent.
pub(crate) async fn talk(db: &mut PgConnection) -> Result<Vec<Message>> {
    let query = sqlx::query_scalar!(
        r#"SELECT m.id "id: MessageId" FROM lobby.messages m JOIN players.people p ON p.id = sender_id
           WHERE recipient_id IS NULL AND sent_at IS NOT NULL AND NOT banned
           ORDER BY sent_at DESC, m.id DESC LIMIT $1"#,
        LOBBY_TALK as i64,
    );
    let ids = query.fetch_all(&mut *db).await?;
    read(db, &ids).await
}

/// A player's latest private messages, sent and received, and their lobby talk that waits. Those
/// that are unread come before any others, so that one busy conversation does not push them out.
pub(crate) async fn own(db: &mut PgConnection, player: PlayerId) -> Result<Vec<Message>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: MessageId" FROM (
               SELECT id, true is_read FROM lobby.messages
               WHERE sender_id = $1 AND (recipient_id IS NOT NULL OR sent_at IS NULL)
               UNION ALL
               SELECT m.id, is_read FROM lobby.received($1) m JOIN players.people p ON p.id = sender_id
               WHERE NOT banned AND NOT EXISTS (
                   SELECT FROM lobby.contacts WHERE player_id = $1 AND other_id = sender_id AND blocked
               )
           ) own ORDER BY is_read, id DESC LIMIT $2"#,
        player.0,
        PRIVATE_MESSAGES as i64,
    );
    let ids = query.fetch_all(&mut *db).await?;
    read(db, &ids).await
}

pub(crate) async fn find(tx: &mut PgConnection, id: MessageId) -> Result<Message> {
    Ok(read(tx, &[id]).await?.pop().ok_or(sqlx::Error::RowNotFound)?)
}

async fn read(db: &mut PgConnection, ids: &[MessageId]) -> Result<Vec<Message>> {
    let query = sqlx::query_as!(
        Message,
        r#"SELECT m.id "id!: MessageId", sender_id "sender_id!: PlayerId", s.name "sender!",
                  recipient_id "recipient_id?: PlayerId", r.name "recipient?", text "text!",
                  said_at "said_at!", sent_at "sent_at?", is_read "is_read!"
           FROM lobby.messages m
           JOIN players.people s ON s.id = sender_id
           LEFT JOIN players.people r ON r.id = recipient_id
           WHERE m.id = ANY ($1) ORDER BY m.id"#,
        ids as &[MessageId],
    );
    Ok(query.fetch_all(db).await?)
}
