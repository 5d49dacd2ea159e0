//! Who may do and see what in a club, through the functions that the clubs service publishes.

use gps_ids::{ClubId, PlayerId};
use gps_proto::v1::ClubRole;
use sqlx::{PgExecutor, PgPool};
use tonic::Response;
use tonic::metadata::{AsciiMetadataValue, MetadataMap};

use crate::input::quoted;
use crate::{Answer, Error, Platform, Result};

/// The club of this id, in any letter case.
pub async fn find(db: impl PgExecutor<'_>, id: &str) -> Result<ClubId> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: ClubId" FROM clubs.settings WHERE id = $1"#,
        id.to_ascii_lowercase().replace('\0', " "),
    );
    let unknown = || Error::NotFound(format!("there is no club {}", quoted(id)));
    query.fetch_optional(db).await?.ok_or_else(unknown)
}

/// The same, for a field that may be left out.
pub async fn named(db: impl PgExecutor<'_>, id: &str) -> Result<Option<ClubId>> {
    if id.is_empty() { Ok(None) } else { find(db, id).await.map(Some) }
}

/// What `coalesce(club, '')` is in SQL, by which a club's rows are indexed.
pub fn key(club: Option<&ClubId>) -> &str {
    club.map_or("", |club| club)
}

/// It is unspecified for an outsider. An admin is a manager.
pub async fn role(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    player: Option<PlayerId>,
) -> Result<ClubRole> {
    let query = sqlx::query_scalar!(
        r#"SELECT clubs.role_of($1, $2) "role!""#,
        &club.0,
        player as Option<PlayerId>
    );
    ClubRole::try_from(query.fetch_one(db).await?).map_err(Error::internal)
}

/// The player's role, which must be this one or a higher one.
pub async fn require_role(
    db: impl PgExecutor<'_>,
    club: &ClubId,
    player: PlayerId,
    least: ClubRole,
) -> Result<ClubRole> {
    match role(db, club, Some(player)).await? {
        held if held >= least => Ok(held),
        _ => Err(Error::Forbidden(format!("only a {} of {club} may do this", least.name()))),
    }
}

/// Whether a viewer sees the names that are withheld from the public.
pub async fn is_inside(
    db: impl PgExecutor<'_>,
    club: Option<&str>,
    viewer: Option<PlayerId>,
) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT clubs.is_inside($1, $2) "is!""#,
        club,
        viewer as Option<PlayerId>
    );
    Ok(viewer.is_some() && query.fetch_one(db).await?)
}

/// Whoever asks for results that may be a club's.
pub struct Reader<'a> {
    db: &'a PgPool,
    /// `None` for a visitor who is not logged in.
    pub viewer: Option<PlayerId>,
    /// The site whose script asks. Another site never reads with a login.
    origin: Option<AsciiMetadataValue>,
}

impl Platform {
    pub fn reader(&self, metadata: &MetadataMap) -> Result<Reader<'_>> {
        let viewer = self.auth.visitor(metadata)?.map(|caller| caller.player);
        let origin = metadata.get("origin").filter(|_| viewer.is_none()).cloned();
        Ok(Reader { db: &self.db, viewer, origin })
    }
}

impl Reader<'_> {
    pub async fn may_read(&self, club: Option<&ClubId>) -> Result<bool> {
        let Some(club) = club else { return Ok(true) };
        let query = sqlx::query_scalar!(
            r#"SELECT clubs.may_read($1, $2) "may!""#,
            &club.0,
            self.viewer as Option<PlayerId>
        );
        Ok(query.fetch_one(self.db).await?)
    }

    pub async fn require(&self, club: Option<&ClubId>) -> Result<()> {
        match self.may_read(club).await? {
            true => Ok(()),
            false => Err(Error::Forbidden(format!(
                "the results of {} are only for its members",
                key(club)
            ))),
        }
    }

    /// An answer about a club, which the sites that it lists may read too.
    pub async fn answer<T>(self, club: Option<&ClubId>, message: T) -> Answer<T> {
        let mut answer = Response::new(message);
        if let Some((club, origin)) = club.zip(self.origin) {
            let query = sqlx::query!(
                "SELECT id FROM clubs.settings WHERE id = $1 AND $2 = ANY (origins)",
                &club.0,
                origin.to_str().unwrap_or_default(),
            );
            if query.fetch_optional(self.db).await.map_err(Error::from)?.is_some() {
                answer.metadata_mut().insert("access-control-allow-origin", origin);
            }
        }
        Ok(answer)
    }
}
