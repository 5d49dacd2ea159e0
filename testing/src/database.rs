//! One Postgres for all the tests of a process, and a database of its own for each test.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Once};

use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, PgPool};

use crate::{ROOT, Run, block_on};

struct Postgres {
    socket: PathBuf,
    /// Its standard input closes when this process ends, and that stops Postgres.
    _script: Child,
}

static POSTGRES: LazyLock<Postgres> = LazyLock::new(|| {
    let mut command = Command::new(format!("{ROOT}/scripts/scratch-postgres"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
    let mut script = command.spawn().unwrap();
    let socket = BufReader::new(script.stdout.take().unwrap()).lines().next();
    let socket = socket.expect("Postgres did not start; `make test` installs it").unwrap();
    Postgres { socket: socket.into(), _script: script }
});

/// It is deleted when it is dropped.
pub struct Database {
    name: String,
}

impl Database {
    /// A copy of a database that has had the migrations and nothing else.
    pub fn migrated() -> Self {
        static TEMPLATE: Once = Once::new();
        TEMPLATE.call_once(|| {
            administer("CREATE DATABASE migrated".to_owned());
            block_on(async || {
                let pool = PgPool::connect_lazy_with(options("migrated"));
                gps_platform::database::migrate(&pool).await.unwrap();
                pool.close().await;
            });
        });
        Self::copy_of("migrated")
    }

    /// One that no server has set up.
    pub fn blank() -> Self {
        Self::copy_of("template0")
    }

    fn copy_of(template: &str) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(1);
        let name = format!("test{}", COUNT.fetch_add(1, Ordering::Relaxed));
        administer(format!("CREATE DATABASE {name} TEMPLATE {template}"));
        Self { name }
    }

    pub fn url(&self) -> String {
        format!("postgres://gps@localhost:5432/{}?host={}", self.name, POSTGRES.socket.display())
    }

    pub fn options(&self) -> PgConnectOptions {
        options(&self.name)
    }

    /// Runs one of Postgres's programs, such as `psql` or `pg_dump`, on this database.
    pub fn client(&self, program: &str, arguments: &[&str], input: &[u8]) -> Run {
        let folder = Run::of(&mut Command::new(format!("{ROOT}/scripts/find-postgres")), &[]).ok();
        let mut command = Command::new(Path::new(folder.trim_end()).join(program));
        Run::of(command.env_clear().args(["--dbname", &self.url()]).args(arguments), input)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        administer(format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}

fn options(database: &str) -> PgConnectOptions {
    options_at(&POSTGRES.socket).database(database)
}

/// For the Postgres whose socket is in this folder.
pub(crate) fn options_at(socket: &Path) -> PgConnectOptions {
    let options = PgConnectOptions::new_without_pgpass().socket(socket).port(5432);
    options.username("gps").database("postgres")
}

fn administer(sql: String) {
    block_on(async || {
        let mut connection = options("postgres").connect().await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
    });
}
