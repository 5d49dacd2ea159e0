//! Connecting to Postgres.

pub(crate) mod health;
mod schema;

use std::io::ErrorKind;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{
    ConnectOptions, Connection, Executor, PgConnection, PgPool, Postgres, Row, Transaction,
};

pub use self::health::{fault, note_full_disk};
use self::schema::MIGRATOR_SCHEMA;
pub use self::schema::{
    MIGRATOR, connected_servers, migrate, prepare_to_migrate, require_current, schemas, server_name,
};
use crate::{Error, Result};

// Makes cargo compile the services again when `scripts/prepare-queries` asks for their queries.
const _: Option<&str> = option_env!("SQLX_OFFLINE_DIR");

const CONNECTIONS: u32 = 16;
pub(crate) const TIMEOUT: Duration = Duration::from_secs(5);
/// A connection is pinged before use only if it has been idle this long, as that costs a round trip.
pub(crate) const PING_AFTER: Duration = Duration::from_millis(250);

/// After this long with no sign of a client's machine, Postgres ends its session. Else a replica
/// that is cut off would hold its locks for hours.
pub const GIVEN_UP_AFTER: Duration = Duration::from_secs(12);

/// What the code relies on, whatever the operator's defaults are. PgBouncer takes no such settings
/// as a connection starts, so each session sets them afterwards.
const SETTINGS: &[(&str, &str)] = &[
    ("default_transaction_isolation", "read committed"),
    ("statement_timeout", "0"),
    ("lock_timeout", "0"),
    ("idle_in_transaction_session_timeout", "0"),
    ("idle_session_timeout", "0"),
    ("transaction_timeout", "0"),
    ("array_nulls", "on"),
    ("bytea_output", "hex"),
    ("extra_float_digits", "2"),
    ("IntervalStyle", "postgres"),
    ("standard_conforming_strings", "on"),
    ("tcp_keepalives_idle", "3"),
    ("tcp_keepalives_interval", "3"),
    // Compiling a query takes longer than any of ours runs.
    ("jit", "off"),
];

/// Each statement is planned once, with scans and hash joins turned off, so that a plan made on empty
/// tables still suits full ones.
const BY_KEYS: &[(&str, &str)] = &[
    ("plan_cache_mode", "force_generic_plan"),
    ("enable_seqscan", "off"),
    ("enable_hashjoin", "off"),
    ("enable_mergejoin", "off"),
];

pub async fn connect(options: PgConnectOptions) -> Result<PgPool> {
    let options = options.disable_statement_logging().extra_float_digits(None);
    // A pool would retry, and then report only that it timed out.
    let tried = tokio::time::timeout(2 * TIMEOUT, has_own_sessions(&options)).await;
    match tried.map_err(|_| Error::internal("it did not answer"))? {
        Ok(true) => Ok(pool(options, CONNECTIONS, &[])),
        Ok(false) => Err(Error::internal(
            "its pooler shares sessions, as PgBouncer does in transaction mode; use session mode",
        )),
        Err(cause) => {
            let remedy = remedy(&cause).map(|remedy| format!("; {remedy}")).unwrap_or_default();
            Err(Error::Internal(format!("{}{remedy}", Error::from(cause))))
        }
    }
}

/// Whether each connection keeps one session, as locks, settings and LISTEN need.
async fn has_own_sessions(options: &PgConnectOptions) -> sqlx::Result<bool> {
    let (mut one, mut other) = (options.connect().await?, options.connect().await?);
    let first = session(&mut one).await?;
    let mut held = other.begin().await?;
    let sessions = [session(&mut held).await?, session(&mut one).await?];
    held.rollback().await?;
    // Postgres may hang up before our last word of TLS is written.
    let _ = tokio::join!(one.close(), other.close());
    Ok(sessions[0] != first && sessions[1] == first)
}

async fn session(db: &mut PgConnection) -> sqlx::Result<i32> {
    // It is not prepared, since the next statement may reach another session.
    db.fetch_one("SELECT pg_backend_pid()").await?.try_get(0)
}

/// What to do about a failure to connect.
fn remedy(cause: &sqlx::Error) -> Option<&'static str> {
    let code = cause.as_database_error().and_then(|error| error.code());
    let says = |words| cause.to_string().contains(words);
    Some(match (cause, code.as_deref()) {
        // rustls takes neither of these, though OpenSSL does.
        _ if says("UnsupportedCertVersion") => {
            "Postgres's certificate is X.509 version 1; issue it again with a subjectAltName"
        }
        _ if says("CaUsedAsEndEntity") => {
            "Postgres's certificate is marked as an authority's; issue it again with basicConstraints=CA:FALSE"
        }
        (sqlx::Error::Tls(_), _) => "check the URL's sslmode and sslrootcert",
        (sqlx::Error::Io(cause), _) if cause.kind() == ErrorKind::InvalidData => {
            "check the URL's host, sslmode and sslrootcert"
        }
        (sqlx::Error::Io(_), _) => "check that Postgres runs at that address",
        (_, Some("28P01")) => "check the user and the password",
        // PgBouncer has one code for all of its refusals.
        (_, Some("08P01")) if says("authentication failed") => "check the user and the password",
        (_, Some("28000")) => "check the user, the URL's sslmode, and the server's pg_hba.conf",
        (_, Some("3D000")) => "create it first",
        (_, Some("53300")) => "allow 20 connections for each gps-server",
        _ => return None,
    })
}

/// One more connection, for statements that reach rows only by their keys.
pub(crate) fn by_keys(db: &PgPool) -> PgPool {
    pool(PgConnectOptions::clone(&db.connect_options()), 1, BY_KEYS)
}

fn pool(options: PgConnectOptions, connections: u32, more: &'static [(&str, &str)]) -> PgPool {
    let pool = PgPoolOptions::new().max_connections(connections).acquire_timeout(TIMEOUT);
    let pool = pool.after_connect(move |connection, _| Box::pin(set_up(connection, more)));
    let pool = pool.test_before_acquire(false).before_acquire(|connection, known| {
        Box::pin(async move {
            if known.idle_for > PING_AFTER {
                connection.ping().await?;
            }
            Ok(!health::may_be_to_standby(known.age))
        })
    });
    pool.connect_lazy_with(options)
}

/// A setting that this version of Postgres lacks is passed over. A commit waits for the disk, and for
/// any standby that the operator has asked for.
async fn set_up(session: &mut PgConnection, more: &[(&str, &str)]) -> sqlx::Result<()> {
    let (names, values): (Vec<_>, Vec<_>) = SETTINGS.iter().chain(more).copied().unzip();
    let sql = "SELECT set_config(name, value, false) FROM (
                   SELECT * FROM unnest($1::text[], $2::text[])
                   UNION ALL VALUES
                       ('tcp_user_timeout', $3),
                       ('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on')),
                       ('search_path', concat_ws(', ', nullif(current_setting('search_path'), ''), $4::text))
               ) AS settings (name, value) WHERE current_setting(name, true) IS NOT NULL";
    let query =
        sqlx::query(sql).bind(names).bind(values).bind(GIVEN_UP_AFTER.as_millis().to_string());
    query.bind(MIGRATOR_SCHEMA).persistent(false).execute(session).await.map(drop)
}

/// A transaction in which every query sees the same moment.
pub async fn snapshot(db: &PgPool) -> Result<Transaction<'static, Postgres>> {
    Ok(db.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?)
}
