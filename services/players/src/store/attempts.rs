//! Counts of attempts. Each lasts for a set time from its first.

use std::time::Duration;

use gps_ids::PlayerId;
use gps_platform::Result;
use sqlx::{PgExecutor, PgPool};

pub(crate) async fn minutes_barred(db: &PgPool, key: &str, most: i32) -> Result<Option<i32>> {
    let query = sqlx::query_scalar!(
        r#"SELECT ceil(extract(epoch FROM until - now()) / 60)::int "minutes!"
           FROM players.attempts WHERE key = $1 AND count >= $2 AND until > now()"#,
        key,
        most,
    );
    Ok(query.fetch_optional(db).await?)
}

pub(crate) async fn count(db: &PgPool, key: &str, lasts: Duration) -> Result<()> {
    sqlx::query!(
        "INSERT INTO players.attempts AS a VALUES ($1, 1, now() + make_interval(secs => $2))
         ON CONFLICT (key) DO UPDATE
         SET count = CASE WHEN a.until > now() THEN a.count + 1 ELSE 1 END,
             until = CASE WHEN a.until > now() THEN a.until ELSE excluded.until END",
        key,
        lasts.as_secs_f64(),
    )
    .execute(db)
    .await?;
    Ok(())
}

pub(crate) async fn forgive(db: impl PgExecutor<'_>, account: PlayerId) -> Result<()> {
    let keys = format!("guess {account} from %");
    sqlx::query!("DELETE FROM players.attempts WHERE key LIKE $1", keys).execute(db).await?;
    Ok(())
}

pub(crate) async fn forget_expired(db: PgPool) -> Result<()> {
    sqlx::query!("DELETE FROM players.attempts WHERE until < now()").execute(&db).await?;
    Ok(())
}
