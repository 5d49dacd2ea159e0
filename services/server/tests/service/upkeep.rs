//! Keys, logs, metrics, and starting and stopping with others about.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use gps_testing::{Caller, Database, PASSWORD, Run, Server, eventually, program, text};
use serde_json::{Value, json};

use crate::assert_holds;

#[tokio::test]
async fn rotating_the_keys_keeps_logins_and_a_leak_ends_only_the_tokens() {
    let server = Server::start();
    let (ann, visitor) = (server.player("ann").await, server.visitor());
    let bot = json!({"name": "bot", "password": PASSWORD, "bot": true});
    let bot = visitor.with_login(&visitor.post("/v1/players", bot).await.ok());
    let key = bot.post("/v1/me/keys", json!({})).await.ok();
    let bot = visitor.with_login(&json!({"accessToken": key["secret"]}));
    let header = |caller: &Caller| {
        caller.access_token.as_ref().unwrap().split('.').next().unwrap().to_owned()
    };

    server.operate(&["rotate-keys"]).ok();
    let bob = server.player("bob").await;
    assert_ne!(header(&ann), header(&bob));
    eventually(async || bob.get("/v1/me").await.status, 200).await;
    ann.get("/v1/me").await.ok();
    bot.get("/v1/me").await.ok();

    server.operate(&["rotate-keys", "--leaked"]).ok();
    for caller in [&ann, &bob, &bot] {
        eventually(async || caller.get("/v1/me").await.status, 401).await;
    }
    ann.with_login(&ann.refresh("").await.ok()).get("/v1/me").await.ok();
    let password = server.operate(&["reset-password", "bob"]).ok();
    visitor.log_in("bob", password.trim()).await.ok();
}

#[tokio::test]
async fn the_json_log_follows_a_request_between_processes_and_holds_no_secret() {
    let server = Server::with(&[("GPS_ROLES", "scoreboard")]);
    let settings = [("GPS_LOG", "debug"), ("GPS_LOG_FORMAT", "json"), ("GPS_BEHIND_PROXY", "on")];
    let start = |arguments: &[&str]| {
        let mut command = server.command(arguments);
        let mut process =
            command.envs(settings).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut welcome = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut welcome).unwrap();
        (welcome.split_whitespace().last().unwrap().to_owned(), process)
    };
    let (url, players) = start(&["serve", "--roles", "players"]);
    let (url, gateway) =
        start(&["serve", "--roles", "gateway", "--peers", &format!("players={url}")]);
    let request = Caller::at(&url).request("post", "/v1/players");
    let request = request.header("x-forwarded-for", "192.0.2.1, 192.0.2.7");
    let answer = request.json(&json!({"name": "ann", "password": PASSWORD})).send().await;
    let logs = [players, gateway].map(|mut process| {
        process.kill().unwrap();
        String::from_utf8(process.wait_with_output().unwrap().stderr).unwrap()
    });

    let answer = answer.unwrap();
    let id = answer.headers()["x-request-id"].to_str().unwrap().to_owned();
    let login: Value = answer.json().await.unwrap();
    for log in logs {
        let entries = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let own = Value::from_iter(entries.filter(|entry| entry["request_id"] == *id));
        assert_eq!(
            gps_testing::lines(&own, &["method", "outcome", "address"]),
            ["Register ok 192.0.2.7"]
        );
        for secret in [PASSWORD, &text(&login["accessToken"]), &text(&login["refreshToken"])] {
            assert!(!log.contains(secret));
        }
    }
}

#[tokio::test]
async fn a_server_that_is_told_to_stop_answers_the_request_in_hand() {
    let mut server = Server::with(&[("GPS_LINGER_SECONDS", "2")]);
    let (visitor, address) = (server.visitor(), server.url().replace("http://", ""));
    server.operate(&["probe", "--listen", &address]).ok();
    let body = json!({"name": "ann", "password": PASSWORD}).to_string();
    let mut socket = TcpStream::connect(&address).unwrap();
    write!(
        socket,
        "POST /v1/players HTTP/1.1\r\nhost: a\r\ncontent-length: {}\r\n\r\n",
        body.len()
    )
    .unwrap();

    let stopping = std::thread::spawn(move || server.stop());
    eventually(async || visitor.get("/readyz").await.text, "the process is stopping\n").await;
    eventually(async || TcpStream::connect(&address).is_err(), true).await;
    let mut answer = String::new();
    socket.write_all(body.as_bytes()).and_then(|()| socket.read_to_string(&mut answer)).unwrap();
    assert_holds(&answer, "200 OK");
    assert!(stopping.join().unwrap().unwrap().success());
}

#[tokio::test]
async fn replicas_that_start_together_migrate_once() {
    let unstarted = Server::on(Database::blank());
    let replicas = std::thread::scope(|scope| {
        let start = || scope.spawn(|| unstarted.beside(&[]));
        [start(), start(), start()].map(|started| started.join().unwrap())
    });
    replicas[0].player("ann").await;
    for replica in &replicas {
        replica.visitor().log_in("ann", PASSWORD).await.ok();
    }
}

#[test]
fn each_program_writes_its_man_pages_and_completions() {
    let share = tempfile::tempdir().unwrap();
    for (name, command) in [("gps", "whois"), ("yzl", "solve"), ("gps-server", "backup")] {
        Run::of(program(name).arg("manual").arg(share.path()), &[]).ok();
        for file in
            [format!("man/man1/{name}-{command}.1"), format!("bash-completion/completions/{name}")]
        {
            assert_holds(&std::fs::read_to_string(share.path().join(file)).unwrap(), command);
        }
    }
}
