//! A Postgres as an operator has one: on a port, with passwords and TLS, and perhaps behind PgBouncer.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, User, geteuid};
use tempfile::TempDir;

use crate::{ROOT, Run, eventually};

/// Its user `club` has the password `secret`, and no right but to create schemas in the databases that
/// it is granted. Its certificate is for `localhost`. It ends when it is dropped.
pub struct OutsidePostgres {
    processes: Vec<Child>,
    folder: TempDir,
    programs: String,
    pub port: u16,
}

const CERTIFICATES: &str = "
    key='-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2'
    openssl req -x509 $key -subj /CN=Authority -keyout authority.key -out authority.crt
    openssl req -x509 $key -subj /CN=localhost -keyout db/server.key -out db/server.crt \
        -CA authority.crt -CAkey authority.key \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE";

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Neither Postgres nor PgBouncer will run as root.
fn owner() -> Option<(u32, u32)> {
    let nobody = geteuid().is_root().then(|| User::from_name("nobody").unwrap().unwrap());
    nobody.map(|user| (user.uid.as_raw(), user.gid.as_raw()))
}

impl OutsidePostgres {
    /// `settings` are lines of postgresql.conf. Over TCP it takes nothing but TLS.
    pub async fn start(settings: &str) -> Self {
        let own = Self::made_by(
            &format!("initdb -D db -U postgres -E UTF8 --locale=C --no-sync\n{CERTIFICATES}"),
            settings,
        )
        .await;
        own.execute("CREATE USER club PASSWORD 'secret'");
        own
    }

    /// A standby that streams from this one under a name.
    pub async fn standby(&self, name: &str) -> Self {
        let from = format!(
            "host={} port={} application_name={name}",
            self.folder.path().display(),
            self.port
        );
        Self::made_by(
            &format!("pg_basebackup -D db -d '{from}' -R --checkpoint=fast --no-sync"),
            "",
        )
        .await
    }

    async fn made_by(script: &str, settings: &str) -> Self {
        let folder = TempDir::with_prefix_in("gps-outside-", "/tmp").unwrap();
        chown(folder.path(), owner().map(|(user, _)| user), None).unwrap();
        let programs =
            Run::of(&mut Command::new(format!("{ROOT}/scripts/find-postgres")), &[]).ok();
        let programs = programs.trim_end().to_owned();
        let mut own = Self { processes: Vec::new(), folder, programs, port: free_port() };
        Run::of(&mut own.shell(script), &[]).ok();
        let hosts = "local all all trust\nlocal replication all trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n";
        fs::write(own.folder.path().join("db/pg_hba.conf"), hosts).unwrap();
        let (port, socket) = (own.port, own.folder.path().display());
        let settings = format!(
            "listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = '{socket}'\n\
             ssl = on\nfsync = off\npassword_encryption = 'scram-sha-256'\n{settings}"
        );
        fs::write(own.folder.path().join("db/postgresql.conf"), settings).unwrap();
        own.run().await;
        own
    }

    /// Starts it, as after a [`stop`](Self::stop).
    pub async fn run(&mut self) {
        self.spawn("postgres -D db");
        eventually(async || Run::of(&mut self.shell("pg_isready"), &[]).code, Some(0)).await;
    }

    /// Ends it at once, and any PgBouncer in front of it.
    pub fn stop(&mut self) {
        for (place, mut process) in self.processes.drain(..).enumerate().rev() {
            // Postgres is the first, and must end its own children.
            let signal = if place == 0 { Signal::SIGQUIT } else { Signal::SIGKILL };
            let _ = kill(Pid::from_raw(process.id() as i32), signal);
            let _ = process.wait();
        }
    }

    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.folder.path()).env_clear();
        shell
            .env("PATH", format!("{}:/usr/sbin:{}", self.programs, std::env::var("PATH").unwrap()));
        shell.env("PGHOST", self.folder.path()).env("PGPORT", self.port.to_string());
        shell.env("PGUSER", "postgres");
        if let Some((user, group)) = owner() {
            shell.uid(user).gid(group);
        }
        shell
    }

    fn spawn(&mut self, command: &str) {
        let mut shell = self.shell(&format!("exec {command}"));
        self.processes.push(shell.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    }

    /// Runs SQL as the superuser.
    pub fn execute(&self, sql: &str) {
        Run::of(&mut self.shell("psql --no-psqlrc -v ON_ERROR_STOP=1"), sql.as_bytes()).ok();
    }

    /// The file of the authority that signed its certificate.
    pub fn authority(&self) -> String {
        self.folder.path().join("authority.crt").display().to_string()
    }

    /// Starts again with another certificate, which these commands write to `db/server.crt`.
    pub async fn certify(&mut self, commands: &str) {
        self.stop();
        Run::of(&mut self.shell(commands), &[]).ok();
        self.run().await;
    }

    /// Puts PgBouncer in front, in `session` or `transaction` mode, and returns its port.
    pub async fn pgbouncer(&mut self, mode: &str) -> u16 {
        let (port, behind) = (free_port(), self.port);
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={behind}\n[pgbouncer]\npool_mode = {mode}\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\ndefault_pool_size = 40\n\
             auth_type = scram-sha-256\nauth_file = users\nserver_tls_sslmode = require\n"
        );
        fs::write(self.folder.path().join("users"), "\"club\" \"secret\"\n").unwrap();
        fs::write(self.folder.path().join(format!("{mode}.ini")), settings).unwrap();
        self.spawn(&format!("pgbouncer {mode}.ini"));
        eventually(async || TcpStream::connect(("127.0.0.1", port)).is_ok(), true).await;
        port
    }
}

impl Drop for OutsidePostgres {
    fn drop(&mut self) {
        self.stop();
    }
}
