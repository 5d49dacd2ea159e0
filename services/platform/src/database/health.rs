//! Whether the database can be used, and what its errors have shown of it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sqlx::{Connection, Executor, PgPool};

pub(crate) const SILENT: &str = "the database is not answering";
pub(crate) const FULL: &str = "the database's disk is full";

/// SQLSTATEs.
const DISK_FULL: &str = "53100";
/// What a standby says to a write, and to a read of an unlogged table.
pub(crate) const OF_STANDBY: [&str; 2] = ["25006", "0A000"];

static IS_FULL: AtomicBool = AtomicBool::new(false);
static READ_ONLY_AT: Mutex<Option<Instant>> = Mutex::new(None);

/// Small writes go on fitting into pages that exist, so this makes new ones.
const NEEDS_ROOM: &str = "DO $$ BEGIN EXECUTE format(
    'CREATE TABLE players.room_%s AS SELECT generate_series(1, 20000)', pg_backend_pid()
); END $$";

/// Takes note of an error that says more of the database than of the query.
pub(crate) fn note(error: &sqlx::Error) {
    match error.as_database_error().and_then(|error| error.code()).as_deref() {
        Some(DISK_FULL) => note_full_disk(),
        Some(code) if OF_STANDBY.contains(&code) => *READ_ONLY_AT.lock() = Some(Instant::now()),
        _ => {}
    }
}

/// The disk is taken to be full until [`fault`] finds room on it.
pub fn note_full_disk() {
    if !IS_FULL.swap(true, Relaxed) {
        tracing::error!("{FULL}; play goes on by itself once there is room");
    }
}

/// Why the database cannot be used now, if it cannot.
pub(crate) fn trouble() -> &'static str {
    if IS_FULL.load(Relaxed) { FULL } else { SILENT }
}

/// Whether a connection of this age may be to a standby, as after a fail-over.
pub(super) fn may_be_to_standby(age: Duration) -> bool {
    READ_ONLY_AT.lock().is_some_and(|seen| seen.elapsed() < age)
}

/// What is wrong, unless a query gets through soon and the disk has room.
pub async fn fault(db: &PgPool) -> Option<&'static str> {
    let probe = async {
        let mut connection = db.acquire().await?;
        if !IS_FULL.load(Relaxed) {
            return connection.ping().await;
        }
        let mut tx = connection.begin().await?;
        tx.execute(NEEDS_ROOM).await?;
        IS_FULL.store(false, Relaxed);
        tracing::info!("the database's disk has room again");
        tx.rollback().await
    };
    let is_well = matches!(tokio::time::timeout(Duration::from_secs(2), probe).await, Ok(Ok(())));
    (!is_well).then(trouble)
}
