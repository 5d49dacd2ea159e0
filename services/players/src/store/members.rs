//! Accounts and guests.

use gps_ids::{LoginId, PlayerId};
use gps_platform::links::{self, Purpose};
use gps_platform::people::fold_name;
use gps_platform::{Result, Who, timestamp};
use gps_proto::v1::{Guest, Player, Role};
use sqlx::{PgConnection, PgExecutor, PgPool};

use super::logins;
use crate::accounts::Details;

/// The new account's id, or `None` if the name is taken.
pub(crate) async fn insert(
    db: impl PgExecutor<'_>,
    Details { name, full_name, email, is_bot: bot }: &Details<'_>,
    password_hash: &str,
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

pub(crate) struct Profile {
    /// As its owner sees it, but for the standings.
    pub(crate) player: Player,
    /// It may be on a ladder that scoreboards do not keep in memory.
    pub(crate) is_on_club_ladder: bool,
    /// They have a role, in the service or in a club, with which they may change other people.
    pub(crate) is_official: bool,
}

pub(crate) async fn whois(db: &PgPool, id: PlayerId) -> Result<Option<Player>> {
    Ok(whois_all(db, &[Who::Id(id)]).await?.remove(0).map(|profile| profile.player))
}

/// A name finds whoever has it and has not been merged: the account, or else the first guest who is of no
/// club and is not hidden.
pub(crate) async fn whois_all(
    db: impl PgExecutor<'_>,
    people: &[Who],
) -> Result<Vec<Option<Profile>>> {
    let (mut ids, mut names) = (Vec::new(), Vec::new());
    for person in people {
        match person {
            Who::Id(id) => ids.push(*id),
            Who::Name(name) => names.push(name.clone()),
        }
    }
    let rows = sqlx::query!(
        r#"SELECT id, name, name_key, full_name, email, role, bot, ban_reason IS NOT NULL "banned!",
                  created_at, deleted, CASE WHEN muted_until > now() THEN muted_until END muted_until,
                  merged_into IS NOT NULL OR guest_key IS NOT NULL AND (unnamed OR club IS NOT NULL) "is_passed_over!",
            club, unnamed, email_confirmed, email_hidden,
            CASE WHEN full_name <> '' OR guest_key IS NOT NULL THEN full_name
                ELSE players.guest_name_of(id, NULL) END "known_as!",
            EXISTS (SELECT FROM scoreboard.club_standings WHERE player_id = id) "is_on_club_ladder!",
                  coalesce(role <> 'player', false)
                      OR EXISTS (SELECT FROM clubs.memberships m WHERE player_id = id AND m.role > 1) "is_official!",
                  (SELECT count(*) FROM duplicate.unfinished WHERE player_id = id)::int "unfinished!"
           FROM players.members WHERE id = ANY ($1) OR name_key = ANY ($2) AND club IS NULL"#,
        &ids as &[PlayerId],
        &names,
    );
    let mut rows = rows.fetch_all(db).await?;
    rows.sort_unstable_by_key(|row| (row.role.is_none(), row.id));
    let found = people.iter().map(|person| {
        let row = rows.iter().find(|row| match person {
            Who::Id(id) => PlayerId(row.id) == *id,
            Who::Name(name) => row.name_key == *name && !row.is_passed_over,
        })?;
        let player = Player {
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
            club: row.club.clone().unwrap_or_default(),
            known_as: row.known_as.clone(),
            unnamed: row.unnamed,
            email_confirmed: row.email_confirmed,
            email_hidden: row.email_hidden,
            ..Player::default()
        };
        Some(Profile {
            player,
            is_on_club_ladder: row.is_on_club_ladder,
            is_official: row.is_official,
        })
    });
    Ok(found.collect())
}

/// The guests of no club after this id whose names hold some text, each with their id.
pub(crate) async fn guests(
    db: &PgPool,
    search: &str,
    after: PlayerId,
    most: i64,
) -> Result<Vec<(PlayerId, Guest)>> {
    let query = sqlx::query!(
        r#"SELECT g.id, g.name, g.member_number number,
                  g.merged_into, host.name "host?", g.unnamed
           FROM players.members g LEFT JOIN players.members host ON host.id = g.merged_into
           WHERE g.guest_key IS NOT NULL AND g.club IS NULL AND NOT g.deleted
            AND strpos(g.name_key, $1) > 0 AND g.id > $2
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
            hidden: row.unnamed,
            ..Guest::default()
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

/// Another address is not confirmed, and the links that went to the old one end.
pub(crate) async fn update(
    tx: &mut PgConnection,
    id: PlayerId,
    (full_name, email): (Option<&str>, Option<&str>),
    email_hidden: Option<bool>,
) -> Result<()> {
    sqlx::query!(
        "SELECT players.revise(ARRAY[id]) FROM players.members WHERE id = $1 AND full_name <> $2",
        id.0,
        full_name,
    )
    .execute(&mut *tx)
    .await?;
    sqlx::query!(
        "WITH ended AS (
            DELETE FROM players.links WHERE player_id = $1 AND lower(address) <> lower($3)
        )
        UPDATE players.members SET full_name = coalesce($2, full_name), email = coalesce($3, email),
            email_confirmed = email_confirmed AND lower(email) = lower(coalesce($3, email)),
            email_hidden = coalesce($4, email_hidden)
        WHERE id = $1",
        id.0,
        full_name,
        email,
        email_hidden,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Whether a viewer is this person, an admin, or in a club with them.
pub(crate) async fn is_close(db: &PgPool, id: PlayerId, viewer: PlayerId) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT $1::bigint = $2 OR clubs.role_of(NULL, $2) > 0 OR EXISTS (
            SELECT FROM clubs.memberships WHERE player_id = $1 AND clubs.role_of(club, $2) > 0
        ) "is!""#,
        id.0,
        viewer.0,
    );
    Ok(query.fetch_one(db).await?)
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

/// Changes the password, and ends every link to a new one and every login but the one spared.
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
    links::spend(&mut *tx, Purpose::Password, &[id]).await?;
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
