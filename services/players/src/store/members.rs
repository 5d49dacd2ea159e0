//! Accounts and guests.

use gps_ids::{LoginId, PlayerId};
use gps_platform::people::fold_name;
use gps_platform::{Result, timestamp};
use gps_proto::v1::{Guest, Player, Role};
use sqlx::{PgConnection, PgExecutor, PgPool};

use super::logins;

/// The new account's id, or `None` if the name is taken.
pub(crate) async fn insert(
    db: &PgPool,
    name: &str,
    password_hash: &str,
    full_name: &str,
    email: &str,
    bot: bool,
) -> Result<Option<PlayerId>> {
    let insert = sqlx::query_scalar!(
        "INSERT INTO players.members (name, name_key, password_hash, full_name, email, bot, role)
         VALUES ($1, $2, $3, $4, $5, $6, 'player')
         ON CONFLICT (name_key) WHERE guest_key IS NULL DO NOTHING
         RETURNING id",
        name,
        name.to_ascii_lowercase(),
        password_hash,
        full_name,
        email,
        bot,
    );
    Ok(insert.fetch_optional(db).await?.map(PlayerId))
}

pub(crate) enum Lookup {
    Id(PlayerId),
    /// Whoever has this folded name and has not been merged: the account, or else the first guest.
    Name(String),
}

/// Everything that whois shows but the standings, the e-mail address included.
pub(crate) async fn whois(db: &PgPool, id: PlayerId) -> Result<Option<Player>> {
    Ok(whois_all(db, &[Lookup::Id(id)]).await?.remove(0))
}

pub(crate) async fn whois_all(
    db: impl PgExecutor<'_>,
    people: &[Lookup],
) -> Result<Vec<Option<Player>>> {
    let (mut ids, mut names) = (Vec::new(), Vec::new());
    for person in people {
        match person {
            Lookup::Id(id) => ids.push(*id),
            Lookup::Name(name) => names.push(name.clone()),
        }
    }
    let rows = sqlx::query!(
        r#"SELECT id, name, name_key, full_name, email, role, bot, ban_reason IS NOT NULL "banned!",
                  created_at, deleted, CASE WHEN muted_until > now() THEN muted_until END muted_until,
                  merged_into IS NOT NULL "merged!",
                  (SELECT count(*) FROM duplicate.unfinished WHERE player_id = id)::int "unfinished!"
           FROM players.members WHERE id = ANY ($1) OR name_key = ANY ($2)"#,
        &ids as &[PlayerId],
        &names,
    );
    let mut rows = rows.fetch_all(db).await?;
    rows.sort_unstable_by_key(|row| (row.role.is_none(), row.id));
    let found = people.iter().map(|person| {
        let row = rows.iter().find(|row| match person {
            Lookup::Id(id) => PlayerId(row.id) == *id,
            Lookup::Name(name) => row.name_key == *name && !row.merged,
        })?;
        Some(Player {
            id: row.id.to_string(),
            name: row.name.clone(),
            full_name: row.full_name.clone(),
            email: Some(row.email.clone()),
            guest: row.role.is_none(),
            role: row.role.as_ref().map(|role| Role::named(role).into()),
            banned: row.banned && !row.deleted,
            deleted: row.deleted,
            muted_until: row.muted_until.map(timestamp),
            bot: row.bot,
            created_at: Some(timestamp(row.created_at)),
            unfinished_boards: row.unfinished,
            standings: Vec::new(),
        })
    });
    Ok(found.collect())
}

/// The guests after this id whose names hold some text, each with their id.
pub(crate) async fn guests(
    db: &PgPool,
    search: &str,
    after: PlayerId,
    most: i64,
) -> Result<Vec<(PlayerId, Guest)>> {
    let query = sqlx::query!(
        r#"SELECT g.id, g.name, g.member_number number,
                  g.merged_into, host.name "host?"
           FROM players.members g LEFT JOIN players.members host ON host.id = g.merged_into
           WHERE g.guest_key IS NOT NULL AND strpos(g.name_key, $1) > 0 AND g.id > $2
           ORDER BY g.id LIMIT $3"#,
        fold_name(search),
        after as PlayerId,
        most,
    )
    .map(|row| {
        let guest = Guest {
            id: row.id.to_string(),
            name: row.name,
            member_number: row.number,
            merged_into: row.host,
            merged_into_id: row.merged_into.map(|id| id.to_string()),
        };
        (PlayerId(row.id), guest)
    });
    Ok(query.fetch_all(db).await?)
}

pub(crate) struct Credentials {
    pub(crate) password_hash: String,
    pub(crate) ban_reason: Option<String>,
}

/// A guest has none.
pub(crate) async fn credentials(db: &PgPool, id: PlayerId) -> Result<Option<Credentials>> {
    let query = sqlx::query_as!(
        Credentials,
        r#"SELECT password_hash "password_hash!", ban_reason FROM players.members
           WHERE id = $1 AND password_hash IS NOT NULL"#,
        id as PlayerId,
    );
    Ok(query.fetch_optional(db).await?)
}

pub(crate) async fn update(
    db: &PgPool,
    id: PlayerId,
    full_name: Option<&str>,
    email: Option<&str>,
) -> Result<()> {
    sqlx::query!(
        "UPDATE players.members SET full_name = coalesce($2, full_name), email = coalesce($3, email)
         WHERE id = $1",
        id as PlayerId,
        full_name,
        email,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// False if another account has the name.
pub(crate) async fn rename(db: impl PgExecutor<'_>, id: PlayerId, name: &str) -> Result<bool> {
    let update = sqlx::query!(
        "WITH next AS (UPDATE players.revision SET number = number + 1 RETURNING number)
         UPDATE players.members SET name = $2, name_key = $3, revision = (SELECT number FROM next)
         WHERE id = $1",
        id as PlayerId,
        name,
        name.to_ascii_lowercase(),
    );
    match update.execute(db).await {
        Err(sqlx::Error::Database(error)) if error.constraint() == Some("account_names") => {
            Ok(false)
        }
        updated => Ok(updated.map(|_| true)?),
    }
}

/// Changes the password, and ends every login but the one spared.
pub(crate) async fn set_password(
    tx: &mut PgConnection,
    id: PlayerId,
    hash: &str,
    spared: Option<LoginId>,
) -> Result<()> {
    sqlx::query!(
        "UPDATE players.members SET password_hash = $2 WHERE id = $1 AND NOT deleted",
        id as PlayerId,
        hash
    )
    .execute(&mut *tx)
    .await?;
    logins::end_all(tx, id, spared).await
}

pub(crate) async fn set_role(tx: &mut PgConnection, id: PlayerId, role: &str) -> Result<()> {
    sqlx::query!("UPDATE players.members SET role = $2 WHERE id = $1", id as PlayerId, role)
        .execute(tx)
        .await?;
    Ok(())
}

/// Bans for a reason, or with none lifts the ban.
pub(crate) async fn set_ban(
    tx: &mut PgConnection,
    id: PlayerId,
    reason: Option<&str>,
) -> Result<()> {
    sqlx::query!(
        "WITH next AS (UPDATE players.revision SET number = number + 1 RETURNING number)
         UPDATE players.members SET ban_reason = $2, revision = (SELECT number FROM next)
         WHERE id = $1 AND NOT deleted",
        id as PlayerId,
        reason,
    )
    .execute(&mut *tx)
    .await?;
    if reason.is_some() {
        logins::end_all(tx, id, None).await?;
    }
    Ok(())
}

pub(crate) async fn has_admin(db: &PgPool) -> Result<bool> {
    let query = sqlx::query!("SELECT id FROM players.members WHERE role = 'admin' LIMIT 1");
    Ok(query.fetch_optional(db).await?.is_some())
}
