//! Play through the faults of a database: a kill, a restart, lost answers, a fail-over and a full disk.

use std::net::SocketAddr;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use gps_testing::house::{house, play, rank, send, traveller, view};
use gps_testing::{Database, OutsidePostgres, Run, Server, Table, eventually};
use serde_json::json;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::timeout;

/// What stands for a database's name: it leads new connections to whichever port it is told.
struct Address {
    own: SocketAddr,
    port: Arc<AtomicU16>,
    /// Makes every open connection swallow whatever it is sent, and stay open.
    freeze: Arc<Notify>,
}

impl Address {
    async fn of(port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = Self {
            own: listener.local_addr().unwrap(),
            port: Arc::new(port.into()),
            freeze: Arc::default(),
        };
        let (port, freeze) = (address.port.clone(), address.freeze.clone());
        tokio::spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let (Ok(mut postgres), freeze) =
                    (TcpStream::connect(("127.0.0.1", port.load(Relaxed))).await, freeze.clone())
                else {
                    continue;
                };
                [&client, &postgres].iter().for_each(|socket| socket.set_nodelay(true).unwrap());
                tokio::spawn(async move {
                    tokio::select! {
                        _ = copy_bidirectional(&mut client, &mut postgres) => {}
                        () = freeze.notified() => drop(tokio::io::copy(&mut client, &mut tokio::io::sink()).await),
                    }
                });
            }
        });
        address
    }

    async fn serve(&self, settings: &[(&str, &str)]) -> Server {
        let mut server = Server::on(Database::blank());
        let url = format!("postgres://club:secret@{}/bridge", self.own);
        tokio::task::block_in_place(|| {
            server.restart(&[&[("DATABASE_URL", &*url)], settings].concat())
        });
        server
    }
}

async fn postgres() -> OutsidePostgres {
    let postgres = OutsidePostgres::start("").await;
    postgres.execute("CREATE DATABASE bridge OWNER club");
    postgres
}

/// A ranked board with four calls and six cards made, and its path.
async fn half_played(server: &Server) -> (Table, String) {
    let table = house(server, "a").await;
    let board = rank(&table).await;
    play(&table, "1NT", 10).await;
    (table, board)
}

/// Waits until the table takes commands again, and plays the board out from where it was.
async fn plays_on(server: &Server, (table, board): &(Table, String), after: &str) {
    let start = Instant::now();
    eventually(async || send(table, 0, json!({"say": "back"})).await.status, 200).await;
    eventually(async || server.visitor().get("/readyz").await.status, 200).await;
    println!("Play resumed {:.1?} after {after}.", start.elapsed());
    let rest = async || {
        for (seat, player) in table.players.iter().enumerate() {
            let seen = player.get(&format!("{}/view", table.path())).await;
            if let Some(card) = (seen.status == 200)
                .then(|| seen.ok()["legalMoves"][0].clone())
                .filter(|card| card.is_string())
            {
                send(table, seat, json!({"move": card})).await;
            }
        }
        traveller(&table.players[0], board, &["contract"]).await
    };
    assert_eq!(view(table, &table.players[0]).await["cards"].as_array().unwrap().len(), 6);
    eventually(rest, ["1NT"]).await;
    tokio::task::block_in_place(|| server.operate(&["check"]).ok());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_private_postgres_that_is_killed_is_started_again_and_play_goes_on() {
    let server = Server::private(&[]);
    let playing = half_played(&server).await;
    server.kill_postgres();
    plays_on(&server, &playing, "Postgres was killed").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn play_goes_on_after_a_restart_of_an_outside_postgres() {
    let mut postgres = postgres().await;
    let server = Address::of(postgres.port).await.serve(&[]).await;
    let playing = half_played(&server).await;
    postgres.stop();
    send(&playing.0, 0, json!({"say": "anyone?"})).await.refused(503, "try again shortly");
    postgres.run().await;
    plays_on(&server, &playing, "Postgres was back").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn queries_whose_answers_are_lost_fail_and_play_goes_on() {
    let postgres = postgres().await;
    let address = Address::of(postgres.port).await;
    let server = address.serve(&[("GPS_QUERY_SECONDS", "3")]).await;
    let playing = half_played(&server).await;

    // A lock keeps one query under way until the way back is cut.
    let direct = format!("postgres://club:secret@127.0.0.1:{}/bridge", postgres.port);
    let db = sqlx::PgPool::connect(&direct).await.unwrap();
    let mut lock = db.begin().await.unwrap();
    sqlx::raw_sql("SELECT FROM players.members FOR NO KEY UPDATE")
        .execute(&mut *lock)
        .await
        .unwrap();
    let change = playing.0.players[0].send("patch", "/v1/me", r#"{"fullName": "Ann Lee"}"#);
    let cut = async {
        let waiting = || {
            sqlx::query_scalar::<_, bool>("SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted)")
        };
        eventually(async || waiting().fetch_one(&db).await.unwrap(), true).await;
        address.freeze.notify_waiters();
        lock.rollback().await.unwrap();
    };
    let (reply, ()) = tokio::join!(timeout(Duration::from_secs(60), change), cut);
    reply.expect("it waits for ever").refused(503, "the database is not answering");
    plays_on(&server, &playing, "every connection went silent").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_fail_over_to_a_synchronous_standby_loses_no_acknowledged_move() {
    let primary = postgres().await;
    let (standby, lagging) = (primary.standby("synchronous").await, primary.standby("other").await);
    primary.execute(
        "ALTER SYSTEM SET synchronous_standby_names = 'synchronous'; SELECT pg_reload_conf()",
    );
    let address = Address::of(primary.port).await;
    let mut server = address.serve(&[]).await;
    let playing = half_played(&server).await;

    // For a while the name leads to a standby that is never promoted.
    address.port.store(lagging.port, Relaxed);
    drop(primary);
    eventually(async || server.visitor().get("/readyz").await.status, 200).await;
    send(&playing.0, 0, json!({"say": "anyone?"})).await.refused(503, "try again shortly");
    standby.execute("SELECT pg_promote()");
    address.port.store(standby.port, Relaxed);
    plays_on(&server, &playing, "the fail-over").await;

    tokio::task::block_in_place(|| server.restart(&[]));
    assert_eq!(
        view(&playing.0, &playing.0.players[0]).await["cards"].as_array().unwrap().len(),
        52
    );
}

/// A small file system, which is unmounted when it is dropped.
struct Disk(tempfile::TempDir);

impl Disk {
    fn new() -> Self {
        let disk = Self(tempfile::TempDir::with_prefix_in("gps-disk-", "/tmp").unwrap());
        Run::of(
            Command::new("mount")
                .args(["-t", "tmpfs", "-o", "size=200m", "tmpfs"])
                .arg(disk.0.path()),
            &[],
        )
        .ok();
        disk
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg("--lazy").arg(self.0.path()).status();
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "it mounts a file system, which needs root; `make test-stack` runs it"]
async fn a_full_disk_is_named_and_fails_readiness_and_play_goes_on_when_there_is_room() {
    // A table that cannot grow gives an error. A log that cannot grow ends Postgres.
    for is_log_full in [false, true] {
        let disk = Disk::new();
        let server = Server::private(&[("GPS_DATA_DIR", disk.0.path().to_str().unwrap())]);
        let (playing, filler) = (half_played(&server).await, disk.0.path().join("filler"));
        std::io::copy(&mut std::io::repeat(1), &mut std::fs::File::create(&filler).unwrap())
            .unwrap_err();
        if is_log_full {
            let fill = "SELECT pg_logical_emit_message(true, '', repeat('x', 1 << 20)) FROM generate_series(1, 64)";
            sqlx::raw_sql(fill).execute(&mut server.database().await).await.unwrap_err();
        }
        let talk = async || {
            send(&playing.0, 0, json!({"say": "x".repeat(400)})).await.text.contains("disk is full")
        };
        eventually(talk, true).await;
        let ready = server.visitor().get("/readyz").await;
        assert_eq!((ready.status, &*ready.text), (503, "the database's disk is full\n"));
        std::fs::remove_file(filler).unwrap();
        plays_on(&server, &playing, "room was made on the disk").await;
    }
}
