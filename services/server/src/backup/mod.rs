//! `gps-server backup` and `restore`.
//!
//! A backup is text: the migrations that were applied, each table in the form of Postgres's `COPY`,
//! each sequence, and the SHA-256 of all that. What to copy comes from the `catalogue`, so a new
//! table needs nothing here. Unlike pg_dump, this is in every image and suits any Postgres.

mod catalogue;
mod restore;
mod schedule;

use std::fs::File;
use std::io::{BufWriter, IsTerminal, Write, stdout};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use futures_util::TryStreamExt;
use gps_platform::database::{self, MIGRATOR};
pub(crate) use restore::restore;
pub(crate) use schedule::on_schedule;
use sha2::{Digest, Sha256};
use sqlx::{AssertSqlSafe, PgPool};
use tempfile::NamedTempFile;

const FIRST_LINE: &str = "GPS backup, format 1";
const END_OF_ROWS: &str = "\\.";

/// `-` is standard output.
pub(crate) async fn backup(db: &PgPool, path: &Path) -> Result<()> {
    if path == Path::new("-") {
        ensure!(!stdout().is_terminal(), "a backup holds secrets; send it to a file or a pipe");
        return write(db, stdout()).await;
    }
    let bytes = to_file(db, path).await?;
    Ok(writeln!(stdout(), "The backup is in {} ({bytes} bytes).", path.display())?)
}

/// The file appears only once it is whole, and only its owner may read it. It returns its size.
async fn to_file(db: &PgPool, path: &Path) -> Result<u64> {
    let written = async {
        ensure!(!path.exists() || path.is_file(), "it is not a plain file");
        let whole = std::path::absolute(path)?;
        let folder = whole.parent().context("it is a folder")?;
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let mut draft = NamedTempFile::new_in(folder)?;
        write(db, &mut draft).await?;
        draft.as_file().sync_all()?;
        let file = draft.persist(path)?;
        File::open(folder)?.sync_all()?;
        Ok(file.metadata()?.len())
    };
    written.await.with_context(|| format!("cannot back up to {}", path.display()))
}

async fn write(db: &PgPool, file: impl Write) -> Result<()> {
    let (mut file, mut digest) = (BufWriter::with_capacity(1 << 16, file), Sha256::new());
    let mut put = |bytes: &[u8]| {
        digest.update(bytes);
        file.write_all(bytes)
    };
    let versions: Vec<_> = MIGRATOR.iter().map(|migration| migration.version.to_string()).collect();
    put(format!("{FIRST_LINE}\nmigrations {}\n", versions.join(" ")).as_bytes())?;

    let mut snapshot = database::snapshot(db).await?;
    for table in catalogue::tables(&mut snapshot).await? {
        put(format!("table {table}\n").as_bytes())?;
        let mut rows = snapshot.copy_out_raw(&format!("COPY {table} TO STDOUT")).await?;
        while let Some(row) = rows.try_next().await? {
            put(&row)?;
        }
        put(format!("{END_OF_ROWS}\n").as_bytes())?;
    }
    // A sequence is read as it is now, which is past every id in the snapshot.
    for sequence in catalogue::sequences(&mut snapshot).await? {
        let query =
            sqlx::query_as(AssertSqlSafe(format!("SELECT last_value, is_called FROM {sequence}")));
        let (last, is_called): (i64, bool) = query.fetch_one(&mut *snapshot).await?;
        put(format!("sequence {sequence} {last} {is_called}\n").as_bytes())?;
    }
    writeln!(file, "{}", last_line(digest))?;
    Ok(file.flush()?)
}

fn last_line(digest: Sha256) -> String {
    format!("sha256 {}", hex::encode(digest.finalize()))
}
