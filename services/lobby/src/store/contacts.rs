//! What each player has chosen about others.

use gps_ids::PlayerId;
use gps_platform::Result;
use gps_proto::limits::CONTACTS;
use gps_proto::v1::{Contact, Friendship};
use sqlx::PgConnection;

#[derive(Clone, Copy, Default)]
pub(crate) struct Choices {
    pub(crate) friend: bool,
    pub(crate) muted: bool,
    pub(crate) blocked: bool,
}

impl Choices {
    pub(crate) fn is_empty(self) -> bool {
        !(self.friend || self.muted || self.blocked)
    }

    pub(crate) fn contact(self, other: PlayerId, name: String, has_asked: bool) -> Contact {
        let friendship = match (self.friend, has_asked) {
            (true, true) => Friendship::Friends,
            (true, false) => Friendship::Offered,
            (false, true) => Friendship::Requested,
            (false, false) => Friendship::Unspecified,
        };
        Contact {
            player_id: other.to_string(),
            name,
            friendship: friendship.into(),
            muted: self.muted,
            blocked: self.blocked,
            ..Default::default()
        }
    }
}

/// The player's choices about the other, and the other's about them.
pub(crate) async fn between(
    tx: &mut PgConnection,
    player: PlayerId,
    other: PlayerId,
) -> Result<[Choices; 2]> {
    let query = sqlx::query!(
        "SELECT player_id, friend, muted, blocked FROM lobby.contacts
         WHERE (player_id, other_id) IN (($1, $2), ($2, $1))",
        player.0,
        other.0,
    );
    let rows = query.fetch_all(tx).await?;
    Ok([player, other].map(|chooser| match rows.iter().find(|row| row.player_id == chooser.0) {
        Some(row) => Choices { friend: row.friend, muted: row.muted, blocked: row.blocked },
        None => Choices::default(),
    }))
}

pub(crate) async fn count(tx: &mut PgConnection, player: PlayerId) -> Result<i64> {
    let query = sqlx::query_scalar!(
        r#"SELECT count(*) "count!" FROM lobby.contacts WHERE player_id = $1"#,
        player.0
    );
    Ok(query.fetch_one(tx).await?)
}

pub(crate) async fn set(
    tx: &mut PgConnection,
    player: PlayerId,
    other: PlayerId,
    choices: Choices,
) -> Result<()> {
    let query = match choices.is_empty() {
        true => sqlx::query!(
            "DELETE FROM lobby.contacts WHERE player_id = $1 AND other_id = $2",
            player.0,
            other.0,
        ),
        false => sqlx::query!(
            "INSERT INTO lobby.contacts (player_id, other_id, friend, muted, blocked)
             VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (player_id, other_id) DO UPDATE SET friend = $3, muted = $4, blocked = $5",
            player.0,
            other.0,
            choices.friend,
            choices.muted,
            choices.blocked,
        ),
    };
    query.execute(tx).await?;
    Ok(())
}

/// All whom a player has chosen something about, and as many again who have asked to be friends.
pub(crate) async fn of(
    db: &mut PgConnection,
    player: PlayerId,
) -> Result<Vec<(PlayerId, Contact)>> {
    let query = sqlx::query!(
        r#"SELECT id "id!: PlayerId", name "name!", friend IS TRUE "friend!", muted IS TRUE "muted!",
                  blocked IS TRUE "blocked!", asker IS NOT NULL "has_asked!"
           FROM (
               SELECT p.id, name, name_key, friend, muted, blocked, asker
               FROM (SELECT * FROM lobby.contacts WHERE player_id = $1) own
               FULL JOIN (SELECT player_id asker FROM lobby.contacts WHERE other_id = $1 AND friend) theirs
                   ON asker = other_id
               JOIN players.people p ON p.id = coalesce(other_id, asker)
               WHERE other_id IS NOT NULL OR NOT banned
               ORDER BY other_id IS NULL, p.id LIMIT $2
           ) listed ORDER BY name_key"#,
        player.0,
        2 * CONTACTS,
    )
    .map(|row| {
        let choices = Choices { friend: row.friend, muted: row.muted, blocked: row.blocked };
        (row.id, choices.contact(row.id, row.name, row.has_asked))
    });
    Ok(query.fetch_all(db).await?)
}
