//! Who is calling. An access token is checked in memory, with no query.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use gps_proto::v1::Role;
use jsonwebtoken::{Algorithm, DecodingKey, Validation, get_current_timestamp};
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use tonic::Request;
use tonic::metadata::{AsciiMetadataValue, MetadataMap};

use crate::{Error, Feed, Result, Topic};

pub const ACCESS_TOKEN_ALGORITHM: Algorithm = Algorithm::EdDSA;

const ROLE_KEY: &str = "gps-role-key";

/// How many tokens are remembered as well signed. Past this, all are checked afresh.
const REMEMBERED: usize = 100_000;

/// What an access token says.
#[derive(Serialize, Deserialize)]
pub struct Claims {
    /// The player's id.
    pub sub: String,
    /// The login's id.
    pub sid: String,
    pub iat: u64,
    pub exp: u64,
}

/// A player whose token is good.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub player: i64,
    pub login: i64,
}

#[derive(Clone)]
pub struct Auth(Arc<Shared>);

struct Shared {
    db: PgPool,
    /// What one role shows another. No player has it.
    role_key: AsciiMetadataValue,
    keys: RwLock<HashMap<String, DecodingKey>>,
    ended_logins: RwLock<HashSet<i64>>,
    /// Tokens whose signatures have been checked, and when each expires.
    verified: RwLock<HashMap<String, (Caller, u64)>>,
}

impl Auth {
    pub(crate) async fn start(db: PgPool, feed: &Feed) -> Result<Self> {
        let (keys, ended_logins, verified) = Default::default();
        let role_key =
            sqlx::query_scalar!("SELECT secret FROM players.role_key").fetch_one(&db).await?;
        let role_key = role_key.parse().map_err(Error::internal)?;
        let auth = Self(Arc::new(Shared { db, role_key, keys, ended_logins, verified }));
        auth.clone().reload().await?;
        let follower = auth.clone();
        let round = move || follower.clone().reload();
        feed.follow("logins", &[Topic::Logins], Duration::from_secs(2), round);
        Ok(auth)
    }

    async fn reload(self) -> Result<()> {
        let db = &self.0.db;
        let keys = sqlx::query!(r#"SELECT id "id!", public_key "key!" FROM players.public_keys"#)
            .map(|row| (row.id.to_string(), DecodingKey::from_ed_der(&row.key)))
            .fetch_all(db)
            .await?;
        let ended = sqlx::query_scalar!(r#"SELECT id "id!" FROM players.ended_logins"#)
            .fetch_all(db)
            .await?;
        *self.0.keys.write() = keys.into_iter().collect();
        *self.0.ended_logins.write() = ended.into_iter().collect();
        Ok(())
    }

    /// The caller, or `None` for a visitor. A token that is sent must be good.
    pub fn visitor(&self, metadata: &MetadataMap) -> Result<Option<Caller>> {
        let Some(header) = metadata.get("authorization") else { return Ok(None) };
        let token = match header.to_str().ok().and_then(|header| header.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => token.trim(),
            _ => return Err(refused("the authorization header must be `Bearer ACCESS_TOKEN`")),
        };
        let remembered = self.0.verified.read().get(token).copied();
        let (caller, expires) = match remembered {
            Some(known) => known,
            None => self.verify(token).ok_or_else(|| {
                refused("the access token is not one that this service gave out; log in again")
            })?,
        };
        if expires <= get_current_timestamp() {
            Err(refused("the access token has expired; refresh it, or log in again"))
        } else if self.0.ended_logins.read().contains(&caller.login) {
            Err(refused("this login has ended; log in again"))
        } else {
            Ok(Some(caller))
        }
    }

    /// The caller, who must be logged in.
    pub fn player(&self, metadata: &MetadataMap) -> Result<Caller> {
        self.visitor(metadata)?.ok_or_else(|| refused("log in first: this needs an access token"))
    }

    /// The caller, who must have this role or a higher one.
    pub async fn with_role(&self, metadata: &MetadataMap, role: Role) -> Result<Caller> {
        let caller = self.player(metadata)?;
        if self.has_role(caller, role).await? {
            return Ok(caller);
        }
        let role = role.name();
        Err(Error::Forbidden(format!(
            "only an {role} may do this; the operator makes one with `gps-server grant NAME {role}`"
        )))
    }

    /// A role is not in the token, so that a change of role holds at once.
    pub async fn has_role(&self, caller: Caller, role: Role) -> Result<bool> {
        let held =
            sqlx::query_scalar!("SELECT role FROM players.people WHERE id = $1", caller.player)
                .fetch_optional(&self.0.db)
                .await?;
        Ok(held.flatten().is_some_and(|held| Role::named(&held) >= role))
    }

    /// A request from one role to another.
    pub fn as_role<T>(&self, message: T) -> Request<T> {
        let mut request = Request::new(message);
        request.metadata_mut().insert(ROLE_KEY, self.0.role_key.clone());
        request
    }

    pub fn require_role_key(&self, metadata: &MetadataMap) -> Result<()> {
        let (given, own) = (
            metadata.get(ROLE_KEY).map_or(&[][..], |key| key.as_bytes()),
            self.0.role_key.as_bytes(),
        );
        // With no early exit, so that the time taken says nothing.
        let difference = given.iter().zip(own).fold(0, |bits, (a, b)| bits | (a ^ b));
        if given.len() == own.len() && difference == 0 {
            return Ok(());
        }
        Err(Error::Forbidden("only the service's own roles may call this".to_owned()))
    }

    fn verify(&self, token: &str) -> Option<(Caller, u64)> {
        let key_id = jsonwebtoken::decode_header(token).ok()?.kid?;
        let key = self.0.keys.read().get(&key_id)?.clone();
        let mut validation = Validation::new(ACCESS_TOKEN_ALGORITHM);
        // The caller checks this, for remembered tokens too.
        validation.validate_exp = false;
        let claims: Claims = jsonwebtoken::decode(token, &key, &validation).ok()?.claims;
        let caller = Caller { player: claims.sub.parse().ok()?, login: claims.sid.parse().ok()? };
        let mut verified = self.0.verified.write();
        if verified.len() >= REMEMBERED {
            verified.clear();
        }
        verified.insert(token.to_owned(), (caller, claims.exp));
        Some((caller, claims.exp))
    }
}

fn refused(message: &str) -> Error {
    Error::Unauthenticated(message.to_owned())
}
