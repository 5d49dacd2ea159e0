//! Keeping the database's schema current.

use sqlx::migrate::{Migrate, MigrateError, Migrator};
use sqlx::{Connection, PgConnection, PgPool};

use crate::{Error, Result};

pub static MIGRATOR: Migrator = sqlx::migrate!();

/// `scripts/test-postgres` runs the tests on this major version.
const OLDEST_POSTGRES: u32 = 13;

/// The schema of the migrator's table, where the user may not create one in `public`.
pub(super) const MIGRATOR_SCHEMA: &str = "gps_migrations";

/// Makes this session find the migrator's table where it is, or else make it where the user may.
/// From Postgres 15 on, a right to create schemas is no right to create tables in `public`.
pub async fn prepare_to_migrate(session: &mut PgConnection) -> Result<()> {
    let sql = "SELECT coalesce(
                   (SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass('_sqlx_migrations')),
                   CASE WHEN has_schema_privilege(current_schema, 'CREATE') THEN quote_ident(current_schema) END
               ), has_database_privilege(current_database(), 'CREATE')";
    let schema = match sqlx::query_as::<_, (Option<String>, bool)>(sql)
        .fetch_one(&mut *session)
        .await?
    {
        (Some(schema), _) => schema,
        (None, true) => {
            session.create_schema_if_not_exists(MIGRATOR_SCHEMA).await.map_err(Error::internal)?;
            MIGRATOR_SCHEMA.to_owned()
        }
        (None, false) => {
            return Err(Error::internal(
                "its user may not create schemas; GRANT CREATE ON DATABASE to that user",
            ));
        }
    };
    sqlx::query("SELECT set_config('search_path', $1, false)")
        .bind(schema)
        .execute(session)
        .await?;
    Ok(())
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
    let version = connection.server_version_num().map(|number| number / 10_000);
    if let Some(version) = version.filter(|&version| version < OLDEST_POSTGRES) {
        let cause = format!("it is on Postgres {version}; use {OLDEST_POSTGRES} or later");
        return Err(Error::Internal(cause));
    }
    // An older server takes this lock as it starts, so none can come between the test and the change.
    connection.lock().await.map_err(Error::internal)?;
    require_no_older_server(&mut connection).await?;
    prepare_to_migrate(&mut connection).await?;
    let migrated = MIGRATOR.run(&mut connection).await;
    let _ = connection.close().await;
    migrated.map_err(|error| match error {
        MigrateError::VersionMissing(_) => Error::internal(TOO_NEW),
        MigrateError::Execute(cause) => cause.into(),
        MigrateError::ExecuteMigration(cause, version) => {
            Error::Internal(format!("migration {version} failed: {}", Error::from(cause)))
        }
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

/// The schemas that the migrations make, which hold all of the service's data.
pub fn schemas() -> Vec<String> {
    let lines = MIGRATOR.iter().flat_map(|migration| migration.sql.as_str().lines());
    let names = lines.filter_map(|line| line.strip_prefix("CREATE SCHEMA ")?.strip_suffix(';'));
    names.map(str::to_owned).collect()
}
