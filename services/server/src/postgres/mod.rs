//! A private Postgres in the data folder, for an operator who has no other.
//!
//! It listens only on a socket inside its own folder, which nobody else can enter. Every
//! `gps-server` on the folder shares it: the first starts it, and the last to end stops it. They
//! know of each other by file locks, which a `kill -9` releases, so the next start takes over the
//! Postgres that was left running.

mod programs;

use std::fs::{self, DirBuilder, File, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt, chown, symlink};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gps_platform::database;
use nix::sys::statvfs::statvfs;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tempfile::TempDir;

use self::programs::Programs;
use crate::folder::make_folder;

const CLUSTER: &str = "postgres";
const LOG: &str = "server.log";
const SOCKET: &str = ".s.PGSQL.5432";
/// The longest path of a socket, on the system that allows least.
const SOCKET_PATH_BYTES: usize = 103;
/// Two files of its log.
const ROOM_TO_START: u128 = 32 << 20;
const SETTINGS: &str = "-p 5432 -k . -c listen_addresses= -c fsync=on -c log_checkpoints=off";

pub(crate) struct Private {
    programs: Programs,
    cluster: PathBuf,
    /// The cluster, or a link to it where its own path is too long for a socket.
    socket_folder: PathBuf,
    _shortcut: Option<TempDir>,
    /// Held alone while Postgres is made, started or stopped.
    turn: File,
    /// Shared by every process that uses Postgres.
    users: File,
}

impl Private {
    /// Starts the folder's Postgres, and makes one if there is none.
    pub(crate) fn create(folder: PathBuf) -> Result<Self> {
        make_folder(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Self::join(&folder)
    }

    pub(crate) fn open(folder: PathBuf) -> Result<Self> {
        ensure!(
            folder.join(CLUSTER).exists(),
            "{} holds no database; give the --data-dir or --database-url that the server has",
            folder.display()
        );
        Self::join(&folder)
    }

    pub(crate) fn connect_options(&self) -> PgConnectOptions {
        let options = PgConnectOptions::new_without_pgpass().ssl_mode(PgSslMode::Disable);
        options.socket(&self.socket_folder).port(5432).username("gps").database("postgres")
    }

    fn join(folder: &Path) -> Result<Self> {
        let lock_file = |name| {
            let path = folder.join(name);
            let file = File::options().create(true).append(true).open(&path);
            file.with_context(|| format!("cannot write {}", path.display()))
        };
        let (turn, users) = (lock_file("start.lock")?, lock_file("users.lock")?);
        turn.lock()?;
        users.lock_shared()?;

        let cluster = folder.join(CLUSTER);
        let programs = Programs::for_cluster(&cluster)?;
        if !cluster.exists() {
            initialise(&programs, folder)?;
        }
        let (mut socket_folder, mut shortcut) = (cluster.clone(), None);
        if cluster.join(SOCKET).as_os_str().len() > SOCKET_PATH_BYTES {
            socket_folder =
                shortcut.insert(TempDir::with_prefix_in("gps-", "/tmp")?).path().join("db");
            symlink(&cluster, &socket_folder)?;
        }
        let private = Self { programs, cluster, socket_folder, _shortcut: shortcut, turn, users };
        private.start()?;
        private.turn.unlock()?;
        Ok(private)
    }

    fn start(&self) -> Result<()> {
        let mut failures = 0;
        loop {
            if self.is_listening() {
                // Postgres also listens while it recovers or stops. Its lock file has its state.
                let state =
                    fs::read_to_string(self.cluster.join("postmaster.pid")).unwrap_or_default();
                if state.trim_end().ends_with("ready") {
                    return Ok(());
                }
            } else {
                let arguments = ["start", "--wait", "--timeout=3600", "--log", LOG, "-o", SETTINGS];
                let Err(cause) = self.programs.run("pg_ctl", &self.cluster, &arguments) else {
                    return Ok(());
                };
                // The processes of a Postgres that was killed may take a moment to go.
                failures += 1;
                if failures == 15 {
                    let log = fs::read(self.cluster.join(LOG)).unwrap_or_default();
                    let log = String::from_utf8_lossy(&log);
                    let mut last: Vec<&str> = log.lines().rev().take(4).collect();
                    last.reverse();
                    bail!("Postgres did not start: {cause}\n{}", last.join("\n"));
                }
            }
            sleep(Duration::from_millis(200));
        }
    }

    /// Starts Postgres again if it has died, unless another process is starting or stopping it.
    pub(crate) fn revive(&self) -> Result<()> {
        // Postgres dies when its log cannot grow, and then no query can bring back the cause.
        let disk = statvfs(&self.cluster)?;
        let is_full =
            u128::from(disk.blocks_available()) * u128::from(disk.fragment_size()) < ROOM_TO_START;
        let state = fs::read_to_string(self.cluster.join("postmaster.pid")).unwrap_or_default();
        if is_full && !(self.is_listening() && state.trim_end().ends_with("ready")) {
            database::note_full_disk();
        }
        if self.is_listening() || self.turn.try_lock().is_err() {
            return Ok(());
        }
        tracing::warn!("Postgres has stopped, and is being started again");
        let started = self.start();
        self.turn.unlock()?;
        started
    }

    fn is_listening(&self) -> bool {
        UnixStream::connect(self.socket_folder.join(SOCKET)).is_ok()
    }

    fn leave(&self) -> Result<()> {
        self.turn.lock()?;
        self.users.unlock()?;
        if self.users.try_lock().is_ok() && self.is_listening() {
            self.programs.run("pg_ctl", &self.cluster, &["stop", "--wait", "--mode=fast"])?;
        }
        Ok(self.users.unlock()?)
    }
}

impl Drop for Private {
    fn drop(&mut self) {
        if let Err(cause) = self.leave() {
            tracing::warn!("Postgres may still be running: {cause:#}");
        }
    }
}

/// Makes the cluster under another name first, so that one that is half made is never used.
fn initialise(programs: &Programs, folder: &Path) -> Result<()> {
    let draft = folder.join("postgres.new");
    if draft.exists() {
        fs::remove_dir_all(&draft)?;
    }
    DirBuilder::new().mode(0o700).create(&draft)?;
    if let Some((user, group)) = programs.owner {
        chown(&draft, Some(user), Some(group))?;
        let mode = fs::metadata(folder)?.permissions().mode();
        fs::set_permissions(folder, Permissions::from_mode(mode | 0o011))?;
    }
    let arguments = [
        "--username=gps",
        "--auth-local=trust",
        "--auth-host=reject",
        "--encoding=UTF8",
        "--locale=C",
    ];
    programs.run("initdb", &draft, &arguments)?;
    fs::rename(&draft, folder.join(CLUSTER))?;
    Ok(File::open(folder)?.sync_all()?)
}
