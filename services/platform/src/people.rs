//! Finding people, through the view that the players service publishes.

use std::collections::{HashMap, HashSet};

pub use gps_bridge_files::fold_name;
use gps_ids::PlayerId;
use gps_proto::limits;
use sqlx::{PgExecutor, PgPool};

use crate::input::{self, quoted};
use crate::{Error, Result};

/// A player or a guest.
pub struct Person {
    pub id: PlayerId,
    pub name: String,
}

/// The id in `~ID`.
pub fn id_in(reference: &str) -> Option<PlayerId> {
    let id = reference.strip_prefix('~')?;
    id.parse().ok().filter(|_| !id.starts_with('+'))
}

/// Whoever has this name, in any letter case, or this `~ID`. An account wins a name over a guest,
/// and the earlier of two guests over the later. A merged guest leads to whoever has their results.
pub async fn find(db: &PgPool, reference: &str) -> Result<Person> {
    let Named { person, merged_into, .. } =
        named(db, reference).await?.into_iter().next().ok_or_else(|| unknown(reference))?;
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

/// Those who have this name or `~ID`: any account, then guests, and merged guests last.
pub async fn named(db: &PgPool, reference: &str) -> Result<Vec<Named>> {
    input::within("a name", reference, limits::LINE_CHARS)?;
    let id = id_in(reference);
    let query = sqlx::query!(
        r#"SELECT id "id!", name "name!", guest "guest!", merged_into FROM players.people
           WHERE id = $1 OR name_key = $2 ORDER BY guest, merged_into IS NOT NULL, id LIMIT 20"#,
        id as Option<PlayerId>,
        id.is_none().then(|| fold_name(reference)),
    )
    .map(|row| Named {
        person: Person { id: PlayerId(row.id), name: row.name },
        is_guest: row.guest,
        merged_into: row.merged_into.map(PlayerId),
    });
    Ok(query.fetch_all(db).await?)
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
