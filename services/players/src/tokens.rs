//! Making access tokens and refresh tokens.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ed25519_dalek::SigningKey;
use ed25519_dalek::pkcs8::EncodePrivateKey;
use gps_platform::{ACCESS_TOKEN_ALGORITHM, Caller, Claims, Error, Result};
use jsonwebtoken::{EncodingKey, Header};
use sha2::{Digest, Sha256};
use sqlx::PgPool;
use time::{Duration, OffsetDateTime};

use crate::store::signing::{self, Pair};

pub(crate) fn new_key() -> Result<Pair> {
    let key = SigningKey::from_bytes(&rand::random());
    let secret = key.to_pkcs8_der().map_err(Error::internal)?.as_bytes().to_vec();
    Ok(Pair { secret, public: key.verifying_key().as_bytes().to_vec() })
}

pub(crate) struct Signer {
    db: PgPool,
    pub(crate) lifetime: Duration,
}

impl Signer {
    /// The first start makes a key.
    pub(crate) async fn start(db: PgPool, seconds: u32) -> Result<Self> {
        signing::insert_first(&db, &new_key()?).await?;
        Ok(Self { db, lifetime: Duration::seconds(seconds.into()) })
    }

    /// Ed25519 is deterministic, so the same login and time give the same token.
    pub(crate) async fn access_token(&self, caller: Caller, at: OffsetDateTime) -> Result<String> {
        self.sign(caller, at, self.lifetime).await
    }

    /// The key is read each time, so that no replica signs with one that has been replaced.
    pub(crate) async fn sign(
        &self,
        caller: Caller,
        at: OffsetDateTime,
        lifetime: Duration,
    ) -> Result<String> {
        let (id, secret) = signing::current(&self.db).await?;
        let mut header = Header::new(ACCESS_TOKEN_ALGORITHM);
        header.kid = Some(id.to_string());
        let claims = Claims {
            sub: caller.player.to_string(),
            sid: caller.login.to_string(),
            iat: at.unix_timestamp().unsigned_abs(),
            exp: (at + lifetime).unix_timestamp().unsigned_abs(),
        };
        jsonwebtoken::encode(&header, &claims, &EncodingKey::from_ed_der(&secret))
            .map_err(Error::internal)
    }
}

pub(crate) struct RefreshToken(pub(crate) String);

impl RefreshToken {
    pub(crate) fn random() -> Self {
        Self(URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()))
    }

    /// The token that follows this one. Only someone with both this token and the request id can
    /// make it again, so a retry is answered without the database holding any token.
    pub(crate) fn next(&self, salt: &[u8], request_id: &str) -> Self {
        let digest =
            Sha256::new().chain_update(salt).chain_update(&self.0).chain_update(request_id);
        Self(URL_SAFE_NO_PAD.encode(digest.finalize()))
    }

    pub(crate) fn hash(&self) -> Vec<u8> {
        Sha256::digest(&self.0).to_vec()
    }
}
