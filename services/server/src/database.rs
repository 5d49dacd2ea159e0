//! Which Postgres to use: the operator's, or else a private one.

use std::convert::Infallible;
use std::future::pending;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt, fs};

use anyhow::{Context, Result};
use gps_platform::database;
use nix::unistd::geteuid;
use sqlx::PgPool;
use sqlx::postgres::PgConnectOptions;
use tokio::task::spawn_blocking;

use crate::database_url;
use crate::options::Storage;
use crate::postgres::Private;

/// What the connections of every command but `serve` are called in Postgres.
const COMMAND: &str = "gps-server command";

pub(crate) struct Database {
    pub(crate) pool: PgPool,
    /// Where it is, without any password.
    place: String,
    private: Option<Arc<Private>>,
}

impl Database {
    /// Makes the database if it is new, and migrates it if it is old.
    pub(crate) async fn set_up(storage: &Storage) -> Result<Self> {
        let opened = Self::open(storage, &database::server_name(), Private::create).await?;
        database::migrate(&opened.pool).await.with_context(|| format!("cannot use {opened}"))?;
        let mut tx = opened.pool.begin().await?;
        gps_events::finish_upgrade(&mut tx).await.context("cannot upgrade the events")?;
        tx.commit().await?;
        Ok(opened)
    }

    /// A database that a server has set up, and may be using.
    pub(crate) async fn existing(storage: &Storage) -> Result<Self> {
        let opened = Self::open(storage, COMMAND, Private::open).await?;
        database::require_current(&opened.pool)
            .await
            .with_context(|| format!("cannot use {opened}"))?;
        Ok(opened)
    }

    /// Makes the database if it is new, and leaves it as it is.
    pub(crate) async fn blank(storage: &Storage) -> Result<Self> {
        Self::open(storage, COMMAND, Private::create).await
    }

    async fn open(
        storage: &Storage,
        client: &str,
        private: fn(PathBuf) -> Result<Private>,
    ) -> Result<Self> {
        let (options, place, private) = match storage.database_url.as_deref() {
            None | Some("") => {
                let folder = std::path::absolute(data_dir(storage)?)?;
                let place = folder.display().to_string();
                let private = tokio::task::block_in_place(|| private(folder))?;
                (private.connect_options(), place, Some(Arc::new(private)))
            }
            Some(url) => {
                let mut options = database_url::read(url).context("the database URL is wrong")?;
                if let Some(file) = &storage.database_password_file {
                    let password = fs::read_to_string(file)
                        .with_context(|| format!("cannot read {}", file.display()))?;
                    options = options.password(password.trim_end_matches(['\r', '\n']));
                }
                let name = options.get_database().unwrap_or(options.get_username());
                let place = match options.get_socket() {
                    Some(socket) => format!("the database {name} at {}", socket.display()),
                    None => format!(
                        "the database {name} at {}:{}",
                        options.get_host(),
                        options.get_port()
                    ),
                };
                (options, place, None)
            }
        };
        let pool = database::connect(options.application_name(client))
            .await
            .with_context(|| format!("cannot connect to {place}"))?;
        Ok(Self { pool, place, private })
    }

    /// From now on, a query whose answer is lost fails. A migration may rightly take longer than `patience`.
    #[cfg(target_os = "linux")]
    pub(crate) async fn bound_queries(&mut self, patience: Duration) -> Result<()> {
        if self.private.is_none() {
            let relayed = crate::relay::start(
                PgConnectOptions::clone(&self.pool.connect_options()),
                patience,
            )?;
            let pool = database::connect(relayed)
                .await
                .with_context(|| format!("cannot connect to {self}"))?;
            std::mem::replace(&mut self.pool, pool).close().await;
        }
        Ok(())
    }

    /// Ends the connections before a private Postgres stops, so that none is cut off.
    pub(crate) async fn close(self) {
        let _ = tokio::time::timeout(Duration::from_secs(2), self.pool.close()).await;
    }

    /// Keeps a private Postgres running.
    pub(crate) async fn look_after(&self) -> Infallible {
        let Some(private) = &self.private else { return pending().await };
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            let private = private.clone();
            if let Ok(Err(cause)) = spawn_blocking(move || private.revive()).await {
                tracing::error!("{cause:#}");
            }
        }
    }

    pub(crate) fn is_private(&self) -> bool {
        self.private.is_some()
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place)
    }
}

fn data_dir(storage: &Storage) -> Result<PathBuf> {
    if let Some(folder) = storage.data_dir.clone().filter(|folder| !folder.as_os_str().is_empty()) {
        return Ok(folder);
    }
    // Postgres will not run as root, and the user that it runs as cannot enter root's home.
    if geteuid().is_root() {
        return Ok("/var/lib/gps".into());
    }
    let shared =
        env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let shared = shared.or_else(|| Some(env::home_dir()?.join(".local/share")));
    Ok(shared.context("there is no home folder; give --data-dir")?.join("gps"))
}
