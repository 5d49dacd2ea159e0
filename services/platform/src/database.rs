//! Connecting to Postgres, and keeping its schema current.

use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgPool, Postgres, Transaction};

use crate::{Error, Result};

pub static MIGRATOR: Migrator = sqlx::migrate!();

const CONNECTIONS: u32 = 16;
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);
/// A connection that worked this lately is used without a test, which would cost a round trip.
pub(crate) const LATELY: Duration = Duration::from_millis(250);

/// After this long with no sign of a client's machine, Postgres ends its session. Else a replica
/// that is cut off would hold its locks for hours.
pub const GIVEN_UP_AFTER: Duration = Duration::from_secs(12);

pub async fn connect(options: PgConnectOptions) -> Result<PgPool> {
    let options = options.disable_statement_logging().options([
        ("tcp_keepalives_idle", 3),
        ("tcp_keepalives_interval", 3),
        ("tcp_user_timeout", GIVEN_UP_AFTER.as_millis()),
    ]);
    // Compiling a query takes longer than any of ours runs.
    let options = options.options([("jit", "off")]);
    // A pool would retry, and then report only that it timed out.
    let first = tokio::time::timeout(2 * PATIENCE, options.connect()).await;
    first.map_err(|_| Error::internal("it did not answer"))??.close().await?;
    Ok(pool(options, CONNECTIONS))
}

/// One more connection, for statements that reach rows only by their keys. Each is planned once, and
/// so that the plan still suits when tables that were empty have grown.
pub(crate) fn by_keys(db: &PgPool) -> PgPool {
    let options = PgConnectOptions::clone(&db.connect_options()).options([
        ("plan_cache_mode", "force_generic_plan"),
        ("enable_seqscan", "off"),
        ("enable_hashjoin", "off"),
        ("enable_mergejoin", "off"),
    ]);
    pool(options, 1)
}

fn pool(options: PgConnectOptions, connections: u32) -> PgPool {
    let pool = PgPoolOptions::new().max_connections(connections).acquire_timeout(PATIENCE);
    let pool = pool.test_before_acquire(false).before_acquire(|connection, known| {
        Box::pin(async move {
            if known.idle_for > LATELY {
                connection.ping().await?;
            }
            Ok(true)
        })
    });
    pool.connect_lazy_with(options)
}

/// Applies the migrations that are missing. Replicas that start together take turns.
pub async fn migrate(db: &PgPool) -> Result<()> {
    let encoding = sqlx::query_scalar!("SELECT current_setting('server_encoding')");
    match encoding.fetch_one(db).await?.as_deref() {
        Some("UTF8" | "SQL_ASCII") | None => {}
        Some(other) => {
            let cause = format!("its encoding is {other}, which cannot hold every name; use UTF8");
            return Err(Error::Internal(cause));
        }
    }
    // It is closed afterwards, since a failure leaves the migrator's lock held.
    let mut connection = db.acquire().await?.detach();
    let migrated = MIGRATOR.run(&mut connection).await;
    let _ = connection.close().await;
    migrated.map_err(|error| match error {
        MigrateError::VersionMissing(_) => Error::internal(TOO_NEW),
        error => Error::internal(error),
    })
}

const TOO_NEW: &str = "a newer gps-server has upgraded this database; use that release";

/// Fails unless the schema is just the one that this build knows.
pub async fn require_current(db: &PgPool) -> Result<()> {
    // Unchecked, as the migrator's own table is in no migration.
    let latest = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations");
    let applied: Option<i64> = match latest.fetch_one(db).await {
        Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some("42P01") => None,
        applied => applied?,
    };
    match applied.cmp(&MIGRATOR.iter().map(|migration| migration.version).max()) {
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Greater => Err(Error::internal(TOO_NEW)),
        std::cmp::Ordering::Less => {
            Err(Error::internal("it is not set up for this release; run `gps-server serve` first"))
        }
    }
}

/// A transaction in which every query sees the same moment.
pub async fn snapshot(db: &PgPool) -> Result<Transaction<'static, Postgres>> {
    Ok(db.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?)
}

/// Whether a query gets through, and soon.
pub async fn answers(db: &PgPool) -> bool {
    let ping = async { db.acquire().await?.ping().await };
    matches!(tokio::time::timeout(Duration::from_secs(2), ping).await, Ok(Ok(())))
}

/// The schemas that the migrations make, which hold all of the service's data.
pub fn schemas() -> Vec<String> {
    let lines = MIGRATOR.iter().flat_map(|migration| migration.sql.as_str().lines());
    let names = lines.filter_map(|line| line.strip_prefix("CREATE SCHEMA ")?.strip_suffix(';'));
    names.map(str::to_owned).collect()
}
