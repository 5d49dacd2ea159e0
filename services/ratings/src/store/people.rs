//! Who the engine takes each stored id for, and who has no rating to show.

use std::collections::{HashMap, HashSet};

use gps_ids::PlayerId;
use gps_platform::Result;
use sqlx::PgConnection;
use time::OffsetDateTime;

pub(super) struct Robots {
    /// The guests whom a file named as one of our robots.
    guests: HashSet<i64>,
    /// When each version came, the latest first.
    versions: Vec<(OffsetDateTime, i32)>,
}

impl Robots {
    pub(super) async fn read(snapshot: &mut PgConnection, clubs: &[String]) -> Result<Self> {
        let guests = sqlx::query_scalar!(
            r#"SELECT id "id!" FROM players.guests
               WHERE coalesce(club, '') = ANY ($1) AND name ~ '^robot-[0-9]{1,9}$'"#,
            clubs,
        );
        let guests = guests.fetch_all(&mut *snapshot).await?.into_iter().collect();
        let versions =
            sqlx::query!("SELECT since, version FROM ratings.robot_versions ORDER BY since DESC");
        let versions = versions.map(|row| (row.since, row.version)).fetch_all(snapshot).await?;
        Ok(Self { guests, versions })
    }

    /// All robots of one version are the same program, and have that version below zero as their id.
    pub(super) fn player(&self, id: i64, time: OffsetDateTime) -> PlayerId {
        if !PlayerId(id).is_robot() && !self.guests.contains(&id) {
            return PlayerId(id);
        }
        let version = self.versions.iter().find(|&&(since, _)| since <= time);
        PlayerId(-version.map_or(1, |&(_, version)| i64::from(version)))
    }
}

/// For those of these people who are merged, whoever has their results.
pub(super) async fn hosts(snapshot: &mut PgConnection, ids: &[i64]) -> Result<HashMap<i64, i64>> {
    let query = sqlx::query!(
        r#"SELECT id "id!", players.same_as(id) "host!" FROM players.people
           WHERE id = ANY ($1) AND merged_into IS NOT NULL"#,
        ids,
    );
    Ok(query.map(|row| (row.id, row.host)).fetch_all(snapshot).await?.into_iter().collect())
}

/// Those of these players who are bots, or are erased.
pub(crate) async fn unlisted(
    snapshot: &mut PgConnection,
    players: &[PlayerId],
) -> Result<HashSet<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: PlayerId" FROM players.people WHERE id = ANY ($1) AND (bot OR deleted)"#,
        players as &[PlayerId],
    );
    Ok(query.fetch_all(snapshot).await?.into_iter().collect())
}
