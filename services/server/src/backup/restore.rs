//! Loading a backup. It is one transaction, so a restore that fails changes nothing.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, stdin};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gps_platform::database::{self, MIGRATOR};
use sha2::{Digest, Sha256};
use sqlx::migrate::Migrator;
use sqlx::{AssertSqlSafe, PgConnection};

use super::{END_OF_ROWS, FIRST_LINE, catalogue, last_line};
use crate::database::Database;
use crate::options::Storage;

/// The longest row is an imported file, in hexadecimal.
const LINE_BYTES: u64 = 4 * gps_proto::limits::UPLOAD_BYTES as u64;
const PIECE_BYTES: usize = 1 << 20;

/// `-` is standard input.
pub(crate) async fn restore(storage: &Storage, path: &Path) -> Result<()> {
    let done = async {
        let file: Box<dyn Read> =
            if path == Path::new("-") { Box::new(stdin()) } else { Box::new(File::open(path)?) };
        let mut backup = Lines { file: BufReader::new(file), digest: Sha256::new() };
        let migrator = backup.head()?;
        let database = Database::blank(storage).await?;
        let loaded = async {
            let mut tx = database.pool.begin().await?;
            clear(&mut tx).await?;
            database::prepare_to_migrate(&mut tx).await?;
            migrator.run(&mut *tx).await?;
            load(&mut tx, &mut backup).await?;
            MIGRATOR.run(&mut *tx).await?;
            gps_events::finish_upgrade(&mut tx).await?;
            gps_players::after_restore(&mut tx).await?;
            anyhow::Ok(tx.commit().await?)
        };
        let loaded = loaded.await;
        database.close().await;
        loaded
    };
    done.await.with_context(|| format!("nothing was restored from {}", path.display()))
}

/// Takes away what a server has set up, so long as nobody has used it.
async fn clear(tx: &mut PgConnection) -> Result<()> {
    let servers = database::connected_servers(tx).await?;
    ensure!(servers.is_empty(), "a server is using the database; stop it first");
    let sql = "SELECT to_regclass('players.members') IS NOT NULL";
    let is_set_up: bool = sqlx::query_scalar(sql).fetch_one(&mut *tx).await?;
    if is_set_up {
        // The robots do not count. This schema may be too old to have `players.is_robot`.
        let sql = "SELECT EXISTS (SELECT FROM players.members WHERE id > 0)";
        let is_used: bool = sqlx::query_scalar(sql).fetch_one(&mut *tx).await?;
        ensure!(!is_used, "the database has accounts already; restore to a new folder or database");
        let schemas = database::schemas().join(", ");
        run(tx, format!("DROP SCHEMA IF EXISTS {schemas} CASCADE; DROP TABLE _sqlx_migrations"))
            .await?;
    }
    Ok(())
}

/// The file's names are only compared with the catalogue's, and never run.
async fn load(tx: &mut PgConnection, backup: &mut Lines) -> Result<()> {
    let (before, after): (Vec<_>, Vec<_>) =
        catalogue::around_loading(tx).await?.into_iter().unzip();
    run(tx, before.join(";")).await?;
    for table in catalogue::tables(tx).await? {
        ensure!(backup.next()? == format!("table {table}"), "it is damaged: {table} is missing");
        let mut copy = tx.copy_in_raw(&format!("COPY {table} FROM STDIN")).await?;
        let mut rows = String::new();
        while let row = backup.next()?
            && row != END_OF_ROWS
        {
            rows.extend([&row, "\n"]);
            if rows.len() >= PIECE_BYTES {
                copy.send(std::mem::take(&mut rows).into_bytes()).await?;
            }
        }
        copy.send(rows.into_bytes()).await?;
        copy.finish().await.context("it is damaged, or does not fit")?;
    }
    for sequence in catalogue::sequences(tx).await? {
        let line = backup.next()?;
        let state = line.strip_prefix(&format!("sequence {sequence} ")).and_then(|state| {
            let (last, is_called) = state.split_once(' ')?;
            Some((last.parse::<i64>().ok()?, is_called.parse::<bool>().ok()?))
        });
        let (last, is_called) =
            state.with_context(|| format!("it is damaged: {sequence} is missing"))?;
        let set = sqlx::query("SELECT setval($1::regclass, $2, $3)");
        set.bind(sequence).bind(last).bind(is_called).execute(&mut *tx).await?;
    }
    let wanted = last_line(backup.digest.clone());
    ensure!(backup.next()? == wanted, "it is damaged: its checksum is wrong");
    run(tx, after.join(";")).await
}

async fn run(tx: &mut PgConnection, sql: String) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(tx).await?;
    Ok(())
}

struct Lines {
    file: BufReader<Box<dyn Read>>,
    digest: Sha256,
}

impl Lines {
    /// The migrations that make the schema that the backup had.
    fn head(&mut self) -> Result<Migrator> {
        let start = self.file.fill_buf()?;
        ensure!(
            !start.starts_with(&[0x1f, 0x8b]),
            "it is compressed; pipe it in through `gzip -d`"
        );
        ensure!(
            self.next().is_ok_and(|line| line == FIRST_LINE),
            "it is not a backup by gps-server"
        );
        let line = self.next()?;
        let versions = line.strip_prefix("migrations ").context("it is damaged")?.split(' ');
        let known = |version: &str| {
            let migration = MIGRATOR.iter().find(|known| known.version.to_string() == version);
            migration.cloned().context("a newer gps-server made it; use that release")
        };
        Ok(Migrator::with_migrations(versions.map(known).collect::<Result<_>>()?))
    }

    /// `COPY` escapes a carriage return, so one at the end of a line was added in transit.
    fn next(&mut self) -> Result<String> {
        let mut line = Vec::new();
        self.file.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)?;
        if line.pop() != Some(b'\n') {
            bail!("it is cut short");
        }
        line.pop_if(|last| *last == b'\r');
        self.digest.update(&line);
        self.digest.update(b"\n");
        String::from_utf8(line).context("it is damaged")
    }
}
