//! A running service: a `gps-server` process, or some services inside this one.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, OnceLock};

use gps_proto::v1::Role;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use parking_lot::Mutex;
use serde_json::json;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, PgConnection, PgPool};
use tempfile::TempDir;

use crate::services::{InProcess, SetUp};
use crate::{Caller, Database, PASSWORD, Run, Services, database, program};

/// It is stopped, and its data deleted, when it is dropped.
pub struct Server {
    shared: Arc<Shared>,
    settings: Vec<(String, String)>,
    process: Option<Child>,
    /// With none, the server is the `gps-server` binary.
    set_up: Option<SetUp>,
    in_process: Option<InProcess>,
    /// Each start gets a new port, and callers follow it there.
    url: Arc<Mutex<String>>,
    /// For the test's own statements, since a new session for each would be most of Postgres's work.
    sessions: OnceLock<PgPool>,
}

/// What replicas have in common.
struct Shared {
    scratch: TempDir,
    /// With none, the server runs a private Postgres in the scratch folder.
    database: Option<Database>,
}

impl Server {
    /// A new service with the usual settings.
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// A new service with these variables.
    pub fn with(settings: &[(&str, &str)]) -> Self {
        Self::on(Database::migrated()).started(settings)
    }

    /// A service on this database that is not yet started. [`restart`](Self::restart) starts it.
    pub fn on(database: Database) -> Self {
        Self::new(Some(database))
    }

    /// A new service that runs a Postgres of its own, with fsync on. That takes longer, and is for
    /// crashing it or timing it. A `GPS_DATA_DIR` is inside its scratch folder.
    pub fn private(settings: &[(&str, &str)]) -> Self {
        Self::new(None).started(settings)
    }

    /// A new service inside this process, of the players, the scoreboard and whatever `add` adds.
    /// It takes no variables, and has no commands to [`operate`](Self::operate).
    pub fn of(add: impl AsyncFn(&mut Services) + Copy + Send + Sync + 'static) -> Self {
        Self::on(Database::migrated()).beside_of(add)
    }

    /// Other services inside this process, on the same database.
    pub fn beside_of(
        &self,
        add: impl AsyncFn(&mut Services) + Copy + Send + Sync + 'static,
    ) -> Self {
        let mut other = Self::sharing(self.shared.clone(), None);
        other.restart_as(add);
        other
    }

    /// Stops it if it runs, and starts these services in its place.
    pub fn restart_as(&mut self, add: impl AsyncFn(&mut Services) + Copy + Send + Sync + 'static) {
        self.set_up = Some(Arc::new(move |mut services| {
            Box::pin(async move {
                add(&mut services).await;
                services
            })
        }));
        self.restart(&[]);
    }

    /// Another replica on the same database.
    pub fn beside(&self, settings: &[(&str, &str)]) -> Self {
        Self::sharing(self.shared.clone(), self.set_up.clone()).started(settings)
    }

    fn new(database: Option<Database>) -> Self {
        // As root, Postgres runs as a user who may be unable to reach TMPDIR.
        let scratch = TempDir::with_prefix_in("gps-test-", "/tmp").unwrap();
        Self::sharing(Arc::new(Shared { scratch, database }), None)
    }

    fn sharing(shared: Arc<Shared>, set_up: Option<SetUp>) -> Self {
        Self {
            shared,
            settings: Vec::new(),
            process: None,
            set_up,
            in_process: None,
            url: Arc::default(),
            sessions: OnceLock::new(),
        }
    }

    fn started(mut self, settings: &[(&str, &str)]) -> Self {
        self.restart(settings);
        self
    }

    /// Stops it if it runs, and starts it with these variables added.
    pub fn restart(&mut self, settings: &[(&str, &str)]) {
        self.stop();
        if let Some(set_up) = &self.set_up {
            assert!(settings.is_empty(), "only the gps-server binary reads variables");
            let started = InProcess::start(self.options(), set_up);
            *self.url.lock() = self.in_process.insert(started).url.clone();
            return;
        }
        self.settings.extend(settings.iter().map(|&(name, value)| (name.into(), value.into())));
        let mut serve = self.command(&["serve"]);
        let process = self.process.insert(serve.stdout(Stdio::piped()).spawn().unwrap());
        let mut welcome = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut welcome).unwrap();
        let url = welcome.split_whitespace().last().expect("the server did not start");
        *self.url.lock() = url.to_owned();
    }

    /// Asks it to stop, and waits until it has.
    pub fn stop(&mut self) -> Option<ExitStatus> {
        self.end(Signal::SIGTERM)
    }

    /// `kill -9`, which leaves its Postgres running.
    pub fn kill(&mut self) {
        self.end(Signal::SIGKILL);
    }

    fn end(&mut self, signal: Signal) -> Option<ExitStatus> {
        self.in_process = None;
        let mut process = self.process.take()?;
        kill(Pid::from_raw(process.id() as i32), signal).unwrap();
        process.wait().ok()
    }

    pub fn url(&self) -> String {
        self.url.lock().clone()
    }

    pub fn process_id(&self) -> u32 {
        self.process.as_ref().expect("it is not a process that runs").id()
    }

    /// How much memory it has in use, in MiB.
    pub fn memory(&self) -> u64 {
        self.mebibytes("VmRSS:")
    }

    /// The most that it has had since its start.
    pub fn peak_memory(&self) -> u64 {
        self.mebibytes("VmHWM:")
    }

    fn mebibytes(&self, field: &str) -> u64 {
        let path = format!("/proc/{}/status", self.process_id());
        let status = std::fs::read_to_string(path).unwrap();
        let kib = status.split_whitespace().skip_while(|word| *word != field).nth(1);
        kib.unwrap().parse::<u64>().unwrap() >> 10
    }

    /// A `gps-server` command with this server's settings.
    pub fn command(&self, arguments: &[&str]) -> Command {
        assert!(self.set_up.is_none(), "only the gps-server binary has commands");
        let mut command = program("gps-server");
        command.args(arguments).current_dir(self.folder());
        command.envs(self.shared.database.as_ref().map(|shared| ("DATABASE_URL", shared.url())));
        command
            .env("GPS_DATA_DIR", ".")
            .env("GPS_LISTEN", "127.0.0.1:0")
            .env("GPS_LOG", "error")
            .env("GPS_ANALYSIS", "off")
            .env("GPS_DAILY_GAME", "off")
            .env("GPS_ROBOT_FIELD", "0")
            .env("GPS_RATE_LIMIT", "off")
            .envs(self.settings.clone());
        command
    }

    /// Runs another `gps-server` command on the same data.
    pub fn operate(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments), &[])
    }

    pub fn visitor(&self) -> Caller {
        Caller::new(self.url.clone())
    }

    /// Registers an account.
    pub async fn player(&self, name: &str) -> Caller {
        let visitor = self.visitor();
        let login = visitor.post("/v1/players", json!({"name": name, "password": PASSWORD})).await;
        visitor.with_login(&login.ok())
    }

    /// Registers an account, and grants it a role.
    pub async fn official(&self, name: &str, role: &str) -> Caller {
        let player = self.player(name).await;
        if self.set_up.is_some() {
            gps_players::grant(&self.pool(), name, Role::named(role)).await.unwrap();
        } else {
            self.operate(&["grant", name, role]).ok();
        }
        player
    }

    /// Where its commands run.
    pub fn folder(&self) -> &Path {
        self.shared.scratch.path()
    }

    /// The folder of the private Postgres, which also holds its socket.
    pub fn cluster(&self) -> PathBuf {
        let given = self.settings.iter().rfind(|(name, _)| name == "GPS_DATA_DIR");
        let folder = given.map_or(Path::new(""), |(_, folder)| Path::new(folder));
        self.folder().join(folder).join("postgres")
    }

    /// The private Postgres's process, if it runs.
    fn postgres(&self) -> Option<Pid> {
        let state = std::fs::read_to_string(self.cluster().join("postmaster.pid")).ok()?;
        state.lines().next()?.parse().ok().map(Pid::from_raw)
    }

    pub fn postgres_runs(&self) -> bool {
        self.postgres().is_some()
    }

    /// Ends the private Postgres with no checkpoint, so that its next start is a crash recovery.
    pub fn crash_postgres(&self) {
        kill(self.postgres().unwrap(), Signal::SIGQUIT).unwrap();
    }

    /// Crashes the private Postgres, and keeps any process from starting it until the lock is dropped.
    pub async fn hold_postgres_down(&self) -> File {
        let lock = File::open(self.cluster().with_file_name("start.lock")).unwrap();
        lock.lock().unwrap();
        self.crash_postgres();
        crate::eventually(async || self.postgres_runs(), false).await;
        lock
    }

    /// `kill -9` of the private Postgres's first process.
    pub fn kill_postgres(&self) {
        kill(self.postgres().unwrap(), Signal::SIGKILL).unwrap();
    }

    fn options(&self) -> PgConnectOptions {
        let private = || database::options_at(&self.cluster());
        self.shared.database.as_ref().map_or_else(private, Database::options)
    }

    /// Its database in the tests' shared Postgres.
    pub fn shared_database(&self) -> &Database {
        self.shared.database.as_ref().expect("it has a private Postgres")
    }

    pub async fn database(&self) -> PgConnection {
        self.options().connect().await.unwrap()
    }

    pub fn pool(&self) -> PgPool {
        self.sessions.get_or_init(|| PgPool::connect_lazy_with(self.options())).clone()
    }

    /// Changes the database behind the service's back, as when moving a deadline into the past.
    /// Such a change takes its locks in no set order, so it is tried again after a deadlock.
    pub async fn execute(&self, sql: &str) {
        let mut db = self.database().await;
        while let Err(cause) = sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut db).await {
            let code = cause.as_database_error().and_then(|error| error.code());
            assert_eq!(code.as_deref(), Some("40P01"), "{cause}");
        }
    }

    /// How many rows a table has, or a table with a WHERE clause.
    pub async fn count(&self, rows: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {rows}")));
        query.persistent(false).fetch_one(&self.pool()).await.unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
        // After a kill, any command takes Postgres over, and stops it.
        if Arc::strong_count(&self.shared) == 1 && self.postgres_runs() {
            self.operate(&["check"]);
        }
    }
}
