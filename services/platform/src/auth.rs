//! Who is calling. An access token is checked in memory, with no query.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use gps_ids::{ClubId, LoginId, PlayerId};
use gps_proto::v1::{ClubRole, Role};
use jsonwebtoken::{Algorithm, DecodingKey, Validation, get_current_timestamp};
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};
use sqlx::PgPool;
use subtle::ConstantTimeEq;
use tonic::Request;
use tonic::metadata::MetadataMap;

use crate::{Error, Feed, Result, Topic, clubs};

pub const ACCESS_TOKEN_ALGORITHM: Algorithm = Algorithm::EdDSA;

const ROLE_KEY: &str = "gps-role-key";

/// How many verified tokens are cached. At this size the cache is emptied.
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
    pub player: PlayerId,
    pub login: LoginId,
}

#[derive(Clone)]
pub struct Auth(Arc<Shared>);

struct Shared {
    db: PgPool,
    known: RwLock<Known>,
    /// Tokens whose signatures have been checked.
    verified: RwLock<HashMap<String, Verified>>,
}

/// The keys, ended logins and mutes, as last read from the database.
#[derive(Default)]
struct Known {
    /// The secret with which one role proves to another that it is part of the service.
    role_key: String,
    keys: HashMap<i32, Key>,
    ended_logins: HashSet<LoginId>,
    muted: HashSet<PlayerId>,
}

struct Key {
    public: DecodingKey,
    /// Once the key is replaced, the only logins whose tokens it still verifies, each with its player.
    only_for: Option<HashSet<(LoginId, PlayerId)>>,
}

#[derive(Clone, Copy)]
struct Verified {
    caller: Caller,
    key: i32,
    expires: u64,
}

impl Known {
    fn vouches_for(&self, Verified { caller, key, .. }: &Verified) -> bool {
        let only_for = self.keys.get(key).map(|key| key.only_for.as_ref());
        only_for.is_some_and(|kept| {
            kept.is_none_or(|kept| kept.contains(&(caller.login, caller.player)))
        })
    }
}

impl Auth {
    pub(crate) async fn start(db: PgPool, feed: &Feed) -> Result<Self> {
        let (known, verified) = Default::default();
        let auth = Self(Arc::new(Shared { db, known, verified }));
        auth.clone().reload().await?;
        let follower = auth.clone();
        let round = move || follower.clone().reload();
        feed.follow("logins", &[Topic::Logins], Duration::from_secs(2), round);
        Ok(auth)
    }

    async fn reload(self) -> Result<()> {
        let keys = sqlx::query!(
            r#"SELECT id "id!", public_key "key!", replaced "replaced!", logins "logins!",
                      players "players!"
               FROM players.public_keys"#
        )
        .map(|row| {
            let kept =
                row.logins.into_iter().map(LoginId).zip(row.players.into_iter().map(PlayerId));
            let only_for = row.replaced.then(|| kept.collect());
            (row.id, Key { public: DecodingKey::from_ed_der(&row.key), only_for })
        });
        let keys = keys.fetch_all(&self.0.db).await?;
        let rest = sqlx::query!(
            r#"SELECT secret, ARRAY(SELECT id FROM players.ended_logins) "ended!",
                      ARRAY(SELECT id FROM players.muted) "muted!"
               FROM players.role_key"#
        );
        let rest = rest.fetch_one(&self.0.db).await?;
        let known = Known {
            role_key: rest.secret,
            keys: keys.into_iter().collect(),
            ended_logins: rest.ended.into_iter().map(LoginId).collect(),
            muted: rest.muted.into_iter().map(PlayerId).collect(),
        };
        *self.0.known.write() = known;
        Ok(())
    }

    /// The caller, or `None` for a visitor. A token that is sent must be good.
    pub fn visitor(&self, metadata: &MetadataMap) -> Result<Option<Caller>> {
        metadata.get("authorization").map(|header| self.bearer(header.as_bytes())).transpose()
    }

    /// Whose token is in this authorization header.
    pub fn bearer(&self, header: &[u8]) -> Result<Caller> {
        let token = match str::from_utf8(header).ok().and_then(|header| header.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => token.trim(),
            _ => return Err(refused("the authorization header must be `Bearer ACCESS_TOKEN`")),
        };
        let remembered = self.0.verified.read().get(token).copied();
        let verified = remembered.or_else(|| self.verify(token));
        let known = self.0.known.read();
        match verified {
            Some(token) if token.expires <= get_current_timestamp() => {
                Err(refused("the access token has expired; refresh it, or log in again"))
            }
            Some(token) if known.ended_logins.contains(&token.caller.login) => {
                Err(refused("this login has ended; log in again"))
            }
            Some(token) if known.vouches_for(&token) => Ok(token.caller),
            _ => {
                Err(refused("the access token is not one that this service gave out; log in again"))
            }
        }
    }

    /// Fails if an admin has muted this player.
    pub fn require_voice(&self, player: PlayerId) -> Result<()> {
        match self.0.known.read().muted.contains(&player) {
            true => Err(Error::Forbidden("an admin has muted you; you can still play".to_owned())),
            false => Ok(()),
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

    /// The caller, who must have a role in the club, or for what belongs to no club one in the service.
    pub async fn official(
        &self,
        metadata: &MetadataMap,
        club: Option<&ClubId>,
        (in_club, otherwise): (ClubRole, Role),
    ) -> Result<Caller> {
        let Some(club) = club else { return self.with_role(metadata, otherwise).await };
        let caller = self.player(metadata)?;
        clubs::require_role(&self.0.db, club, caller.player, in_club).await?;
        Ok(caller)
    }

    /// A role is not in the token, so that a change of role holds at once.
    pub async fn has_role(&self, caller: Caller, role: Role) -> Result<bool> {
        let held = sqlx::query_scalar!(
            "SELECT role FROM players.people WHERE id = $1",
            caller.player as PlayerId
        )
        .fetch_optional(&self.0.db)
        .await?;
        Ok(held.flatten().is_some_and(|held| Role::named(&held) >= role))
    }

    /// A request from one role to another.
    pub fn as_role<T>(&self, message: T) -> Request<T> {
        let mut request = Request::new(message);
        if let Ok(key) = self.role_key().parse() {
            request.metadata_mut().insert(ROLE_KEY, key);
        }
        request
    }

    pub fn require_role_key(&self, metadata: &MetadataMap) -> Result<()> {
        if metadata.get(ROLE_KEY).is_some_and(|key| self.is_role_key(key.as_bytes())) {
            return Ok(());
        }
        Err(Error::Forbidden("only the service's own roles may call this".to_owned()))
    }

    /// Whether a request was made by [`as_role`](Self::as_role).
    pub fn is_from_role(&self, headers: &http::HeaderMap) -> bool {
        headers.get(ROLE_KEY).is_some_and(|key| self.is_role_key(key.as_bytes()))
    }

    pub(crate) fn role_key(&self) -> String {
        self.0.known.read().role_key.clone()
    }

    pub(crate) fn is_role_key(&self, given: &[u8]) -> bool {
        given.ct_eq(self.0.known.read().role_key.as_bytes()).into()
    }

    fn verify(&self, token: &str) -> Option<Verified> {
        let key_id = jsonwebtoken::decode_header(token).ok()?.kid?.parse().ok()?;
        let key = self.0.known.read().keys.get(&key_id)?.public.clone();
        let mut validation = Validation::new(ACCESS_TOKEN_ALGORITHM);
        // `bearer` checks the expiry, so that it does so for cached tokens too.
        validation.validate_exp = false;
        let claims: Claims = jsonwebtoken::decode(token, &key, &validation).ok()?.claims;
        let caller = Caller { player: claims.sub.parse().ok()?, login: claims.sid.parse().ok()? };
        let mut verified = self.0.verified.write();
        if verified.len() >= REMEMBERED {
            verified.clear();
        }
        let entry = Verified { caller, key: key_id, expires: claims.exp };
        verified.insert(token.to_owned(), entry);
        Some(entry)
    }
}

fn refused(message: &str) -> Error {
    Error::Unauthenticated(message.to_owned())
}
