//! Where robots think: in a role of their own, or in the roles that need them.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Stdio;

use gps_proto::inner::RobotQuestion;
use gps_proto::inner::robots_client::RobotsClient;
use gps_testing::{Caller, Server, Table, eventually, eventually_solved, play_out, text};
use serde_json::{Value, json};
use tonic::Code;
use tonic::transport::Channel;

const BACKGROUND: [(&str, &str); 2] = [("GPS_ANALYSIS", "on"), ("GPS_ROBOT_FIELD", "1")];

/// Someone who sits North at a house table, with three robots.
struct Solo {
    player: Caller,
    path: String,
}

impl Solo {
    /// Opens 7NT on a ranked board, and waits until the robots have replied.
    async fn start(server: &Server) -> Self {
        let player = server.player("ann").await;
        let table = player.post("/v1/tables", json!({"game": "GAME_BRIDGE"})).await.ok();
        let solo = Self { path: format!("/v1/tables/{}", text(&table["id"])), player };
        solo.player.post(&format!("{}/join", solo.path), json!({"seat": "N"})).await.ok();
        solo.send(json!({"robot": "ALL"})).await;
        solo.send(json!({"duplicate": "SCORING_IMP"})).await;
        solo.await_turn().await;
        solo.send(json!({"move": "7NT"})).await;
        solo.await_turn().await;
        solo
    }

    async fn send(&self, command: Value) -> Value {
        self.player.post(&format!("{}/commands", self.path), command).await.ok()
    }

    async fn view(&self) -> Value {
        self.player.get(&format!("{}/view", self.path)).await.ok()
    }

    async fn await_turn(&self) {
        eventually(async || self.view().await["legalMoves"][0].is_string(), true).await;
    }
}

fn free_address() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

async fn metrics(address: &str) -> String {
    Caller::at(&format!("http://{address}")).get("/metrics").await.text
}

async fn await_field_and_analysis(server: &Server) {
    eventually_solved(|| server.count("duplicate.results WHERE north = -5 AND west = -8"), 1).await;
    eventually_solved(|| server.count("duplicate.analyses WHERE tricks IS NOT NULL"), 1).await;
}

#[tokio::test]
async fn a_robots_peer_does_all_the_thinking_and_a_table_plays_on_when_it_is_back_from_a_kill() {
    let [listen, robots_metrics, other_metrics] = [(); 3].map(|()| free_address());
    let own =
        [("GPS_ROLES", "robots"), ("GPS_LISTEN", &listen), ("GPS_METRICS_LISTEN", &robots_metrics)];
    let mut robots = Server::with(&own);
    let peers = format!("robots={}", robots.url());
    let others = [
        ("GPS_ROLES", "duplicate,scoreboard,house,directory,players,gateway,archive,hill"),
        ("GPS_PEERS", &peers),
        ("GPS_METRICS_LISTEN", &other_metrics),
    ];
    let server = robots.beside(&[&others[..], &BACKGROUND].concat());
    let solo = Solo::start(&server).await;

    robots.kill();
    let waiting = solo.send(json!({"move": solo.view().await["legalMoves"][0]})).await;
    assert_eq!(waiting["legalMoves"], json!([]));
    robots.restart(&BACKGROUND);
    solo.await_turn().await;

    // With nobody left to follow the play, the robots finish the board without pausing. The deal is
    // random, and on some deals declarer claims, so the play ends with any whole trick.
    solo.player.post(&format!("{}/leave", solo.path), json!({})).await.ok();
    let played = "duplicate.results r JOIN duplicate.reviews ON result_id = r.id
                  WHERE play_id IS NOT NULL AND cardinality(string_to_array(cards, ' ')) % 4 = 0";
    eventually(|| server.count(played), 1).await;
    let reviewed = format!("{played} AND body IS NOT NULL");
    eventually_solved(|| server.count(&reviewed), 1).await;
    await_field_and_analysis(&server).await;
    server.operate(&["check"]).ok();

    assert!(!metrics(&other_metrics).await.contains("gps_robot_queue"));
    let page = metrics(&robots_metrics).await;
    for priority in ["seat", "field", "live_analysis"] {
        for metric in ["gps_robot_queue_depth", "gps_robot_queue_wait_seconds_count"] {
            assert!(page.contains(&format!("{metric}{{priority=\"{priority}\"}} ")), "{page}");
        }
    }
}

#[tokio::test]
async fn with_no_robots_role_the_house_thinks_and_duplicate_does_the_field_and_analysis() {
    let duplicate = Server::with(&[&[("GPS_ROLES", "duplicate")][..], &BACKGROUND].concat());
    let peers = format!("duplicate={}", duplicate.url());
    let roles = "scoreboard,house,directory,players,gateway,archive,hill";
    let server = duplicate.beside(&[("GPS_ROLES", roles), ("GPS_PEERS", &peers)]);
    Solo::start(&server).await;
    await_field_and_analysis(&server).await;
}

#[test]
fn a_missing_robots_role_is_no_cause_for_a_warning() {
    let server = Server::with(&[("GPS_ROLES", "scoreboard")]);
    let warnings = |roles| {
        let mut serve = server.command(&["serve", "--roles", roles, "--log", "warn"]);
        let mut process = serve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        process.kill().unwrap();
        String::from_utf8(process.wait_with_output().unwrap().stderr).unwrap()
    };
    let released = "duplicate,archive,hill,scoreboard,house,directory,players,web,gateway";
    assert_eq!(warnings(released), "");
    let alone = warnings("house");
    assert!(alone.contains("the duplicate role") && !alone.contains("robots"), "{alone}");
}

#[tokio::test]
async fn no_player_may_ask_the_robots() {
    let server = Server::start();
    let mut robots = RobotsClient::new(Channel::from_shared(server.url()).unwrap().connect_lazy());
    let refusal = robots.ask(RobotQuestion::default()).await.unwrap_err();
    assert_eq!(refusal.code(), Code::PermissionDenied);
}

#[tokio::test]
async fn a_review_is_not_stored_if_its_result_changed_while_it_was_worked_out() {
    let server = Server::start();
    let table = Table::new(&server, "a").await;
    let play = table.deal("IMP").await;
    table.finish(&play, &play_out(&play, "1C").0).await;
    let claim = "CREATE TABLE claimed AS SELECT * FROM duplicate.claim_review(false, 0)";
    let store =
        "SELECT duplicate.store_review(result, inputs, '') FROM claimed; DROP TABLE claimed";
    let stored = || server.count("duplicate.reviews WHERE body IS NOT NULL");

    server
        .execute(&format!("{claim}; UPDATE duplicate.results SET contract = '1D'; {store}"))
        .await;
    assert_eq!(stored().await, 0);
    server.execute(&format!("{claim}; {store}")).await;
    assert_eq!(stored().await, 1);
}
