//! A club's list of members. Whoever changes it holds the club's row.

use gps_ids::{ClubId, PlayerId};
use gps_platform::{Error, Result};
use gps_proto::v1::ClubRole;
use serde::Serialize;
use sqlx::{PgConnection, PgExecutor};

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Row {
    pub(crate) id: PlayerId,
    pub(crate) role: i32,
    pub(crate) invited: bool,
    pub(crate) number: String,
    pub(crate) email: String,
}

impl Row {
    pub(crate) fn new(id: PlayerId, role: ClubRole) -> Self {
        Self { id, role: role.into(), invited: false, number: String::new(), email: String::new() }
    }

    /// With the other's number and address, where it has none.
    pub(crate) fn or_details_of(self, other: Self) -> Self {
        let either = |own: String, other| if own.is_empty() { other } else { own };
        Self {
            number: either(self.number, other.number),
            email: either(self.email, other.email),
            ..self
        }
    }
}

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) row: Row,
    /// The account's, or else the guest's.
    pub(crate) name: String,
    pub(crate) full_name: String,
    pub(crate) has_account: bool,
    pub(crate) is_banned: bool,
    /// Whoever has their results.
    pub(crate) holder: PlayerId,
}

/// By name. It leaves out a guest who has been merged into another member.
pub(crate) async fn all(db: impl PgExecutor<'_>, club: &ClubId) -> Result<Vec<Member>> {
    let query = sqlx::query!(
        r#"SELECT player_id, m.role, invited, number, email, name "name!", guest "guest!",
            banned "banned!", holder "holder!", known_as "full_name!"
        FROM clubs.members m JOIN players.people p ON p.id = player_id, LATERAL (
            SELECT CASE WHEN merged_into IS NULL THEN id ELSE players.same_as(id) END, CASE
                WHEN guest THEN name WHEN invited AND unnamed THEN '' WHEN full_name <> '' THEN full_name
                ELSE players.guest_name_of(id, $1) END
        ) AS k (holder, known_as)
        WHERE m.club = $1 AND (merged_into IS NULL OR NOT EXISTS (
            SELECT FROM clubs.memberships WHERE club = $1 AND player_id = holder
        ))
        ORDER BY lower(coalesce(nullif(known_as, ''), name)), player_id"#,
        &club.0
    )
    .map(|row| Member {
        row: Row {
            id: PlayerId(row.player_id),
            role: row.role,
            invited: row.invited,
            number: row.number,
            email: row.email,
        },
        name: row.name,
        full_name: row.full_name,
        has_account: !row.guest,
        is_banned: row.banned,
        holder: PlayerId(row.holder),
    });
    Ok(query.fetch_all(db).await?)
}

/// Adds these members, or changes them.
pub(crate) async fn put(tx: &mut PgConnection, club: &ClubId, rows: &[Row]) -> Result<()> {
    sqlx::query!(
        "INSERT INTO clubs.members (club, player_id, role, invited, number, email)
        SELECT $1, * FROM json_to_recordset($2::text::json)
            AS m (id bigint, role int, invited bool, number text, email text)
        ON CONFLICT (club, player_id) DO UPDATE SET role = excluded.role, invited = excluded.invited,
            number = excluded.number, email = excluded.email",
        &club.0,
        serde_json::to_string(rows).map_err(Error::internal)?,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Someone, and the guests who are merged into them.
pub(crate) async fn with_merged(tx: &mut PgConnection, id: PlayerId) -> Result<Vec<PlayerId>> {
    let query =
        sqlx::query_scalar!(r#"SELECT players.with_merged($1) "ids!: Vec<PlayerId>""#, id.0);
    Ok(query.fetch_one(tx).await?)
}

/// Their claims go too.
pub(crate) async fn delete(tx: &mut PgConnection, club: &ClubId, ids: &[PlayerId]) -> Result<()> {
    let delete = sqlx::query!(
        "WITH claims AS (DELETE FROM clubs.claims WHERE club = $1 AND player_id = ANY ($2))
        DELETE FROM clubs.members WHERE club = $1 AND player_id = ANY ($2)",
        &club.0,
        ids as &[PlayerId],
    );
    Ok(delete.execute(tx).await.map(drop)?)
}

/// False if the account is not on the list, as an admin need not be.
pub(crate) async fn set_mail(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    id: PlayerId,
    wanted: bool,
) -> Result<bool> {
    let update = sqlx::query!(
        "UPDATE clubs.members SET mail_results = $3 WHERE club = $1 AND player_id = $2",
        &club.0,
        id.0,
        wanted
    );
    Ok(update.execute(db).await?.rows_affected() == 1)
}

pub(crate) struct Account {
    pub(crate) is_usable: bool,
    pub(crate) confirmed_email: Option<String>,
}

pub(crate) async fn account(db: impl PgExecutor<'_>, id: PlayerId) -> Result<Account> {
    let query = sqlx::query_as!(
        Account,
        r#"SELECT NOT (guest OR banned OR players.is_robot(id)) "is_usable!", confirmed_email
        FROM players.people WHERE id = $1"#,
        id.0
    );
    Ok(query.fetch_one(db).await?)
}

/// Whether the club's manager may hand this account a link to a new password.
pub(crate) async fn is_kept_by(tx: &mut PgConnection, club: &ClubId, id: PlayerId) -> Result<bool> {
    let query = sqlx::query_scalar!(r#"SELECT clubs.keeps_account($1, $2) "is!""#, &club.0, id.0);
    Ok(query.fetch_one(tx).await?)
}

/// The members who want to hear of their results, each with their confirmed address.
pub(crate) async fn wanting_mail(
    tx: &mut PgConnection,
    club: &ClubId,
) -> Result<Vec<(PlayerId, String)>> {
    let query = sqlx::query!(
        r#"SELECT player_id, confirmed_email "address!"
        FROM clubs.members m, LATERAL (SELECT confirmed_email FROM players.people WHERE id = player_id LIMIT 1) AS p
        WHERE m.club = $1 AND mail_results AND NOT invited AND confirmed_email IS NOT NULL"#,
        &club.0
    );
    Ok(query.map(|row| (PlayerId(row.player_id), row.address)).fetch_all(tx).await?)
}

pub(crate) async fn accounts_among(
    tx: &mut PgConnection,
    ids: &[PlayerId],
) -> Result<Vec<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: PlayerId" FROM players.people WHERE id = ANY ($1) AND NOT guest"#,
        ids as &[PlayerId]
    );
    Ok(query.fetch_all(tx).await?)
}
