//! The keys that sign access tokens, and the one that roles show each other.

use gps_platform::Result;
use sqlx::{PgConnection, PgPool};

pub(crate) struct Pair {
    pub(crate) secret: Vec<u8>,
    pub(crate) public: Vec<u8>,
}

pub(crate) async fn insert_first(db: &PgPool, key: &Pair) -> Result<()> {
    sqlx::query!(
        "INSERT INTO players.signing_keys (id, secret_key, public_key)
         SELECT 1, $1, $2 WHERE NOT EXISTS (SELECT FROM players.signing_keys)
         ON CONFLICT DO NOTHING",
        key.secret,
        key.public,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// The id and secret of the key that signs.
pub(crate) async fn current(db: &PgPool) -> Result<(i32, Vec<u8>)> {
    let query = sqlx::query!(
        r#"SELECT id, secret_key "secret!" FROM players.signing_keys ORDER BY id DESC LIMIT 1"#
    );
    Ok(query.map(|row| (row.id, row.secret)).fetch_one(db).await?)
}

/// With `keep_tokens`, access tokens that were already issued stay valid until they expire.
pub(crate) async fn replace(tx: &mut PgConnection, key: &Pair, keep_tokens: bool) -> Result<()> {
    // The lock on this row also makes concurrent rotations run one at a time.
    sqlx::query!(
        "UPDATE players.role_key SET secret = gen_random_uuid()::text || gen_random_uuid()::text"
    )
    .execute(&mut *tx)
    .await?;
    sqlx::query!(
        "WITH replaced AS (
             UPDATE players.signing_keys SET secret_key = NULL WHERE secret_key IS NOT NULL
             RETURNING id
         )
         INSERT INTO players.kept_logins (key_id, login_id, until)
         SELECT replaced.id, l.id, access_expires_at FROM replaced, players.logins l
         WHERE NOT ended AND access_expires_at > now()"
    )
    .execute(&mut *tx)
    .await?;
    // Ids never come round again, even after a restore, so a token cannot name the wrong key.
    sqlx::query!(
        "INSERT INTO players.signing_keys (id, secret_key, public_key)
         SELECT greatest(max(id) + 1, (extract(epoch FROM now()) / 60)::int), $1, $2
         FROM players.signing_keys",
        key.secret,
        key.public,
    )
    .execute(&mut *tx)
    .await?;
    sqlx::query!(
        "WITH keys AS (UPDATE players.logins SET ended = true WHERE label IS NOT NULL AND NOT $1)
         DELETE FROM players.signing_keys k WHERE secret_key IS NULL AND NOT (
             $1 AND EXISTS (SELECT FROM players.kept_logins WHERE key_id = k.id AND until > now())
         )",
        keep_tokens,
    )
    .execute(tx)
    .await?;
    Ok(())
}
