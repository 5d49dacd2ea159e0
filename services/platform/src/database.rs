//! Connecting to Postgres, and keeping its schema current.

use std::time::Duration;

use sqlx::migrate::{Migrate, MigrateError, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool, Postgres, Transaction};

use crate::{Error, Result};

pub static MIGRATOR: Migrator = sqlx::migrate!();

// Makes cargo compile the services again when `scripts/prepare-queries` asks for their queries.
const _: Option<&str> = option_env!("SQLX_OFFLINE_DIR");

const CONNECTIONS: u32 = 16;
pub(crate) const TIMEOUT: Duration = Duration::from_secs(5);
/// A connection is pinged before use only if it has been idle this long, as that costs a round trip.
pub(crate) const PING_AFTER: Duration = Duration::from_millis(250);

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
    let first = tokio::time::timeout(2 * TIMEOUT, options.connect()).await;
    first.map_err(|_| Error::internal("it did not answer"))??.close().await?;
    Ok(pool(options, CONNECTIONS))
}

/// One more connection, for statements that reach rows only by their keys. Each is planned once, with
/// scans and hash joins turned off, so that a plan made on empty tables still suits full ones.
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
    let pool = PgPoolOptions::new().max_connections(connections).acquire_timeout(TIMEOUT);
    let pool = pool.test_before_acquire(false).before_acquire(|connection, known| {
        Box::pin(async move {
            if known.idle_for > PING_AFTER {
                connection.ping().await?;
            }
            Ok(true)
        })
    });
    pool.connect_lazy_with(options)
}

/// The line by which a migration says that servers of the release before it can go on running.
const COMPATIBLE: &str = "-- Older servers can keep running.";

fn latest() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or(0)
}

/// What a server calls its connections, so that a later one can tell which schema it needs. A name
/// with no number is that of a server for migration 12.
pub fn server_name() -> String {
    format!("gps-server {}", latest())
}

/// The last migration that each connected server knows.
pub async fn connected_servers(db: &mut PgConnection) -> Result<Vec<i64>> {
    let sql = "SELECT DISTINCT coalesce(substring(application_name FROM '[0-9]+$')::bigint, 12)
               FROM pg_stat_activity
               WHERE datname = current_database() AND application_name ~ '^gps-server( [0-9]{1,9})?$'";
    Ok(sqlx::query_scalar(sql).fetch_all(db).await?)
}

/// Fails if a migration is still to come that a connected server could not work with.
async fn require_no_older_server(db: &mut PgConnection) -> Result<()> {
    let Some(oldest) = connected_servers(db).await?.into_iter().min() else { return Ok(()) };
    let after = oldest.max(applied(db).await?.unwrap_or(0));
    let mut to_come = MIGRATOR.iter().filter(|migration| migration.version > after);
    match to_come.all(|migration| migration.sql.as_str().lines().any(|line| line == COMPATIBLE)) {
        true => Ok(()),
        false => Err(Error::internal(
            "this release changes the database in a way that the running servers cannot use; \
             stop every older gps-server, and then start this one",
        )),
    }
}

/// The last migration that the database has had.
async fn applied(db: &mut PgConnection) -> Result<Option<i64>> {
    // Unchecked, as the migrator's own table is in no migration.
    let latest = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations");
    match latest.fetch_one(db).await {
        Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some("42P01") => Ok(None),
        applied => Ok(applied?),
    }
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
    // It is closed afterwards, which releases the migrator's lock.
    let mut connection = db.acquire().await?.detach();
    // An older server takes this lock as it starts, so none can come between the test and the change.
    connection.lock().await.map_err(Error::internal)?;
    require_no_older_server(&mut connection).await?;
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
    match applied(&mut *db.acquire().await?).await?.cmp(&Some(latest())) {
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
