//! Finding people, through the view that the players service publishes.

use std::collections::{HashMap, HashSet};

pub use gps_bridge_files::fold_name;
use gps_ids::{ClubId, PlayerId};
use gps_proto::limits;
use sqlx::{AssertSqlSafe, PgConnection, PgExecutor, PgPool};

use crate::input::{self, quoted};
use crate::{Error, Result};

/// A player or a guest.
#[derive(Clone)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
}

/// The id in `~ID`.
pub fn id_in(reference: &str) -> Option<PlayerId> {
    let id = reference.strip_prefix('~')?;
    id.parse().ok().filter(|_| !id.starts_with('+'))
}

/// What stands for a name that is withheld. The readers of files take it for a stranger's.
pub const ANONYMOUS: &str = "Anonymous";

/// Whoever has this name, in any letter case, or this `~ID`, among those whom the public knows of.
pub async fn find(db: &PgPool, reference: &str) -> Result<Person> {
    find_for(db, reference, None).await
}

/// The same, among those whom a viewer may know of. An account wins a name over a guest, and the
/// earlier of two guests over the later. A merged guest leads to whoever has their results.
pub async fn find_for(db: &PgPool, reference: &str, viewer: Option<PlayerId>) -> Result<Person> {
    let found = named(db, reference, viewer).await?.into_iter().next();
    let Named { person, merged_into, .. } = found.ok_or_else(|| unknown(reference))?;
    if merged_into.is_none() {
        return Ok(person);
    }
    let query = sqlx::query_as!(
        Person,
        r#"SELECT id "id!", name "name!" FROM players.people WHERE id = (SELECT players.same_as($1))"#,
        person.id as PlayerId,
    );
    Ok(query.fetch_one(db).await?)
}

/// Someone as they are named, whether or not they have been merged.
pub struct Named {
    pub person: Person,
    pub is_guest: bool,
    pub merged_into: Option<PlayerId>,
}

/// Those who have this name or `~ID`: any account, then guests, with those of other clubs than the
/// viewer's and merged ones last. A guest is known only to those who may see their name on a result.
pub async fn named(db: &PgPool, reference: &str, viewer: Option<PlayerId>) -> Result<Vec<Named>> {
    input::within("a name", reference, limits::LINE_CHARS)?;
    let id = id_in(reference);
    let query = sqlx::query!(
        r#"SELECT id "id!", name "name!", guest "guest!", merged_into FROM players.people
        WHERE (id = $1 OR name_key = $2) AND NOT (deleted AND merged_into IS NOT NULL)
            AND (NOT guest OR clubs.may_read(club, $3) AND clubs.may_name(id, club, $3))
        ORDER BY guest, club IS NOT NULL AND clubs.role_of(club, $3) = 0, merged_into IS NOT NULL, id
        LIMIT 20"#,
        id as Option<PlayerId>,
        id.is_none().then(|| fold_name(reference)),
        viewer as Option<PlayerId>,
    )
    .map(|row| Named {
        person: Person { id: PlayerId(row.id), name: row.name },
        is_guest: row.guest,
        merged_into: row.merged_into.map(PlayerId),
    });
    Ok(query.fetch_all(db).await?)
}

/// Someone as a viewer sees them among a club's results.
pub struct Shown {
    /// `None` if the name is withheld.
    pub id: Option<PlayerId>,
    pub name: String,
    /// An account's, if it is known.
    pub full_name: String,
    pub is_guest: bool,
    /// They are not banned, erased or a bot.
    pub may_rank: bool,
}

impl Shown {
    pub(crate) fn anonymous() -> Self {
        Self {
            id: None,
            name: ANONYMOUS.to_owned(),
            full_name: String::new(),
            is_guest: false,
            may_rank: true,
        }
    }

    pub fn id_text(&self) -> String {
        self.id.map(|id| id.to_string()).unwrap_or_default()
    }

    /// The full name if there is one.
    pub fn known_as(&self) -> &str {
        if self.full_name.is_empty() { &self.name } else { &self.full_name }
    }
}

/// Each of these people as whoever has their results.
pub async fn shown(
    db: impl PgExecutor<'_>,
    ids: &[PlayerId],
    club: Option<&ClubId>,
    viewer: Option<PlayerId>,
) -> Result<HashMap<PlayerId, Shown>> {
    let query = sqlx::query!(
        r#"SELECT own.id "own!", p.id "id!", p.name "name!", p.guest "guest!",
            CASE WHEN p.guest OR p.full_name <> '' THEN p.full_name
                ELSE players.guest_name_of(p.id, $2) END "full_name!",
            NOT (p.banned OR p.bot) "may_rank!",
            CASE WHEN p.unnamed THEN NOT clubs.may_name(p.id, $2, $3) ELSE false END "is_withheld!"
        FROM players.people own JOIN players.people p
            ON p.id = CASE WHEN own.merged_into IS NULL THEN own.id ELSE players.same_as(own.id) END
        WHERE own.id = ANY ($1)"#,
        ids as &[PlayerId],
        club.map(|club| club.0.as_str()),
        viewer as Option<PlayerId>,
    )
    .map(|row| {
        let (id, may_rank) = (Some(PlayerId(row.id)), row.may_rank);
        let shown = match row.is_withheld {
            true => Shown { may_rank, ..Shown::anonymous() },
            false => Shown {
                id,
                name: row.name,
                full_name: row.full_name,
                is_guest: row.guest,
                may_rank,
            },
        };
        (PlayerId(row.own), shown)
    });
    Ok(query.fetch_all(db).await?.into_iter().collect())
}

/// Erases an account or a guest, and every guest who is merged into them.
///
/// Each schema publishes a function for its own part, so these calls cannot be checked at compile time.
pub async fn erase(tx: &mut PgConnection, person: PlayerId) -> Result<()> {
    for schema in publishers(tx, "erase_player").await? {
        let sql = format!("SELECT {schema}.erase_player($1)");
        sqlx::query(AssertSqlSafe(sql)).bind(person).execute(&mut *tx).await?;
    }
    Ok(())
}

/// The schemas that publish a function of this name. In an erasure `players` comes last, since the
/// others look for the person's names.
pub async fn publishers(tx: &mut PgConnection, function: &str) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT pronamespace::regnamespace::text "schema!" FROM pg_proc
        WHERE proname = $1::text AND pronamespace::regnamespace::text = ANY ($2)
        ORDER BY proname = 'erase_player' AND pronamespace::regnamespace::text = 'players', oid"#,
        function,
        &crate::database::schemas(),
    );
    Ok(query.fetch_all(tx).await?)
}

/// Withholds someone's name from the public, or gives it again. Their boards are scored afresh.
pub async fn set_unnamed(
    tx: impl PgExecutor<'_>,
    person: PlayerId,
    is_unnamed: bool,
) -> Result<()> {
    let query = sqlx::query!("SELECT players.set_unnamed($1, $2)", person.0, is_unnamed);
    Ok(query.execute(tx).await.map(drop)?)
}

/// Those of the people whose names are withheld from the public.
pub async fn unnamed(db: impl PgExecutor<'_>, ids: &[PlayerId]) -> Result<HashSet<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!" FROM players.people WHERE unnamed AND id = ANY ($1)"#,
        ids as &[PlayerId]
    );
    Ok(query.fetch_all(db).await?.into_iter().map(PlayerId).collect())
}

pub async fn names(db: &PgPool, ids: &[PlayerId]) -> Result<HashMap<PlayerId, String>> {
    let query = sqlx::query!(
        r#"SELECT id "id!", name "name!" FROM players.people WHERE id = ANY ($1)"#,
        ids as &[PlayerId]
    );
    Ok(query.map(|row| (PlayerId(row.id), row.name)).fetch_all(db).await?.into_iter().collect())
}

/// Those of the people who are bots or robots.
pub async fn bots(db: impl PgExecutor<'_>, ids: &[PlayerId]) -> Result<HashSet<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!" FROM players.people WHERE bot AND id = ANY ($1)"#,
        ids as &[PlayerId]
    );
    Ok(query.fetch_all(db).await?.into_iter().map(PlayerId).collect())
}

pub fn unknown(reference: &str) -> Error {
    Error::NotFound(format!("there is no player {}", quoted(reference)))
}
