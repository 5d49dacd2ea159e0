//! The fault test of docker-compose.yml. `scripts/test-stack` builds its images and runs it.
//!
//! House `tables` play ranked boards through Caddy while the `stack` is hurt in one way after
//! another. Then what was acknowledged is compared with what is there, and a backup that was taken
//! on the way is restored into a second stack, which speaks TLS.

mod kubernetes;
mod stack;
mod tables;

use std::time::{Duration, Instant};

use gps_testing::browser_table::play_together;
use gps_testing::{Caller, PASSWORD, Run, Terminal, eventually, lines};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::stack::{Stack, docker};
use crate::tables::{Tables, a_player_who_hangs_up_is_away, insist};

#[tokio::main]
async fn main() {
    if let [_, mode, objects] = &Vec::from_iter(std::env::args())[..]
        && mode == "--kubernetes"
    {
        return kubernetes::run(objects).await;
    }
    let is_short = std::env::args().any(|argument| argument == "--short");
    let start = Instant::now();
    let say = |news: &str| println!("{:4} s  {news}", start.elapsed().as_secs());
    let stack = Stack::new("live", 2, "");
    stack.up();
    let visitor = Caller::at(&stack.url());
    let login =
        insist(|| visitor.post("/v1/players", json!({"name": "admin", "password": PASSWORD})))
            .await;
    let admin = visitor.with_login(&login);
    stack.operate(&["grant", "admin", "admin"], &[]).ok();
    say("the stack is up, with two replicas of each role");

    // An older engine has no rules for IPv6 unless its daemon is told to, and passes all through its proxy.
    let engine = docker(&["version", "--format", "{{.Server.Version}}"]).ok();
    if engine.split('.').next().unwrap().parse::<u32>().unwrap() < 27 {
        say("visitors over IPv6 are NOT tested, since that needs Docker Engine 27");
    } else if !is_short {
        stack.tells_ipv6_visitors_apart().await;
        say("two visitors over IPv6 have limits of their own");
    }

    if !is_short {
        a_player_who_hangs_up_is_away(&visitor).await;
        say("Caddy passes on a closed stream");
    }

    let (count, pause) = if is_short { (4, 100) } else { (50, 1000) };
    let tables = Tables::open(&visitor, count, Duration::from_millis(pause)).await;
    let plays_on = async |after: &str| {
        tables.play_on().await;
        say(&format!("all {count} tables play on after {after}"));
    };
    plays_on("sitting down").await;
    tables.upload_yahtzee().await;

    let roles = if is_short {
        ["house", "duplicate", "gateway"].map(String::from).into()
    } else {
        stack.roles()
    };
    for role in &roles {
        let container = &stack.containers(role)[0];
        docker(&["kill", container]).ok();
        plays_on(&format!("a kill of {role}")).await;
        docker(&["start", container]).ok();
    }
    stack.compose(&["up", "--detach", "--no-deps", "--force-recreate", "postgres"], &[]).ok();
    say("Postgres has a new container");
    plays_on("that").await;

    let mut term = stack.await_shared_shards(0).await;
    if !is_short {
        // It wakes with its tables in memory and commands in hand, after the other has taken them over.
        let sleeper = &stack.containers("house")[0];
        docker(&["pause", sleeper]).ok();
        plays_on("a house was frozen").await;
        docker(&["unpause", sleeper]).ok();
        term = stack.await_shared_shards(term).await;
        plays_on("it woke").await;
    }

    let (container, network) = (&stack.containers("house")[1], &stack.network());
    docker(&["network", "disconnect", network, container]).ok();
    sleep(Duration::from_secs(13)).await;
    plays_on("a house was cut off").await;
    docker(&["network", "connect", "--alias", "house", network, container]).ok();
    stack.await_ready(container).await;
    assert_eq!(docker(&["inspect", "--format", "{{.RestartCount}}", container]).ok(), "0\n");
    term = stack.await_shared_shards(term).await;
    plays_on("it was let back").await;

    tables.finish_one_each().await;
    let before_backup = tables.boards();
    let backup = stack.operate(&["backup", "-"], &[]).ok();
    stack.roll(if is_short { &roles[..1] } else { &roles });
    stack.await_shared_shards(term).await;
    plays_on("the replicas were replaced").await;
    if !is_short {
        stack.roll(&["--stop".to_owned()]);
        plays_on("every role was stopped for an upgrade").await;
    }

    let (moves, boards) = tables.finish_and_compare().await;
    let results = stack.sql("SELECT id FROM duplicate.results");
    assert_eq!(results.len(), boards, "the database has results that no table played");
    let played = async || {
        let entries = &visitor.get("/v1/scoreboards/imp?pageSize=500").await.ok()["entries"];
        lines(entries, &["played"])
            .iter()
            .map(|played| played.parse::<usize>().unwrap())
            .sum::<usize>()
    };
    eventually(played, 4 * boards).await;
    let top_ten = async || visitor.get("/v1/scoreboards/imp").await.ok();
    for replica in stack.containers("scoreboard") {
        eventually(async || stack.top_ten_of(&replica) == top_ten().await, true).await;
    }
    say(stack.operate(&["check"], &[]).ok().trim());
    say(&format!("{moves} moves and {boards} results are there once each, and the replicas agree"));

    let copy = Stack::new("restored", 1, "localhost");
    copy.compose(&["run", "--rm", "-T", "gateway", "restore", "-"], backup.as_bytes()).ok();
    copy.up();
    copy.operate(&["check"], &[]).ok();
    let kept = copy.sql("SELECT id FROM duplicate.results");
    assert!(kept.len() >= before_backup, "the backup lacks results");
    // Without the results that came after the backup, the two must rank alike.
    let admin = visitor.with_login(&admin.refresh("").await.ok());
    for later in results.iter().filter(|id| !kept.contains(id)) {
        admin.post(&format!("/v1/results/{later}/void"), json!({})).await.ok();
    }
    let (plain, secure) = (Terminal::new(&stack.url()), Terminal::new(&copy.url()));
    let root = secure.folder().join("root.crt");
    std::fs::write(&root, copy.root_certificate()).unwrap();
    let over_tls =
        |arguments: &[&str]| Run::of(secure.command(arguments).env("SSL_CERT_FILE", &root), &[]);
    eventually(async || over_tls(&["login", "t0.N"]).stderr, "").await;
    secure.gps(&["scoreboard"]).failed("certificate");
    let ladder = ["scoreboard", "imp", "--all", "--json"];
    let ranks: Value = plain.gps(&ladder).json();
    assert_eq!(ranks["entries"].as_array().unwrap().len(), 4 * count);
    eventually(async || over_tls(&ladder).json(), ranks).await;
    say(&format!(
        "the backup has {} of the results, the same ranks, and logins over TLS",
        kept.len()
    ));
    drop(copy);

    play_together(&stack.url(), || {
        stack.compose(&["restart", "--no-deps", "--timeout", "1", "web"], &[]).ok();
    })
    .await;
    say("two browsers, a terminal and a bot finish a board through a restart of the web role");
}
