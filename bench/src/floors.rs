//! What the machine can do with no service in the way: nginx and pgbench, on 16 connections.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gps_testing::{Run, Server};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::{NamedTempFile, TempDir};

use crate::drive::{CONNECTIONS, Client, Protocol, drive};
use crate::http::Http;

const PAGE: [u8; 1024] = [b'x'; 1024];

/// Requests a second for a file of 1 KiB, from the same client that the service gets.
pub(crate) async fn nginx(program: &Path, time: Duration) -> Result<f64> {
    // As root, its workers run as nobody.
    let folder = TempDir::with_prefix_in("gps-nginx-", "/tmp")?;
    fs::set_permissions(&folder, Permissions::from_mode(0o755))?;
    fs::write(folder.path().join("page"), PAGE)?;
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let scratch = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"];
    let scratch = scratch.map(|kind| format!("{kind}_temp_path scratch;")).concat();
    let settings = format!(
        "daemon off; worker_processes auto; pid pid; events {{}}
         http {{ access_log off; keepalive_requests 1000000000; open_file_cache max=1; {scratch}
                 server {{ listen {address} reuseport; root .; }} }}"
    );
    fs::write(folder.path().join("nginx.conf"), settings)?;
    let mut nginx = Command::new(program)
        .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
        .arg(folder.path())
        .stdin(Stdio::null())
        .spawn()
        .with_context(|| format!("cannot run {}; --nginx says where it is", program.display()))?;
    let url = address.to_string();
    while Http::connect(&url).await.is_err() {
        ensure!(nginx.try_wait()?.is_none(), "nginx did not start");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let ask = async |client: &mut Client, ()| match client {
        Client::Rest(http) => {
            ensure!(http.get("/page").await? == PAGE, "nginx gave the wrong page");
            Ok(())
        }
        Client::Grpc(_) => bail!("nginx is asked over REST"),
    };
    let timing = drive(&url, Protocol::Rest, time, |_| std::iter::repeat(()), ask).await;
    kill(Pid::from_raw(nginx.id() as i32), Signal::SIGTERM)?;
    nginx.wait()?;
    Ok(timing?.per_second)
}

pub(crate) const SELECT: &str = "\\set id random(1, 100000)\nSELECT * FROM floor WHERE id = :id;\n";
pub(crate) const INSERT: &str = "\\set n random(1, 100000)\nINSERT INTO floor (n) VALUES (:n);\n";

/// Transactions a second of a prepared statement, on the service's own Postgres.
pub(crate) async fn pgbench(server: &Server, script: &str, time: Duration) -> Result<f64> {
    let table = "DROP TABLE IF EXISTS floor;
                 CREATE TABLE floor (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n integer);
                 INSERT INTO floor (n) SELECT generate_series(1, 100000);
                 ANALYZE floor";
    server.execute(table).await;
    let mut pgbench = Command::new("pgbench");
    pgbench.args(["--no-vacuum", "--protocol=prepared", "--jobs=2", "--port=5432"]);
    // It takes only whole seconds.
    let length = match time.as_secs() {
        0 => "--transactions=50".to_owned(),
        seconds => format!("--time={seconds}"),
    };
    pgbench.args([format!("--client={CONNECTIONS}"), length]);
    pgbench.arg("--host").arg(server.cluster()).arg("--username=gps");
    pgbench.env("PGDATABASE", "postgres");
    let file = NamedTempFile::new()?;
    fs::write(&file, script)?;
    let printed = Run::of(pgbench.arg("--file").arg(file.path()), &[]).ok();
    server.execute("DROP TABLE floor").await;
    let rate = printed.lines().find_map(|line| line.strip_prefix("tps = ")?.split(' ').next());
    Ok(rate.with_context(|| format!("pgbench gave no rate: {printed}"))?.parse()?)
}
