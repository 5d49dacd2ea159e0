//! What a client that knows only HTTP, server-sent events and Prometheus's format expects.

use gps_testing::house::{house, send};
use gps_testing::{Caller, Server, assert_holds};
use serde_json::json;

#[tokio::test]
async fn a_stream_of_events_resumes_after_the_last_id() {
    let server = Server::start();
    let table = house(&server, "a").await;
    let read_to = async |word: &str, last_id: Option<&str>| {
        let request = table.players[1].request("get", &format!("{}/events?after=0", table.path()));
        let request = last_id.iter().fold(request, |own, id| own.header("last-event-id", *id));
        let (mut stream, mut sent) = (request.send().await.unwrap(), String::new());
        while !(sent.contains(word) && sent.ends_with("\n\n")) {
            sent += str::from_utf8(&stream.chunk().await.unwrap().unwrap()).unwrap();
        }
        sent
    };
    send(&table, 0, json!({"say": "first"})).await.ok();
    let sent = read_to("first", None).await;
    let last_id = sent.lines().rev().find_map(|line| line.strip_prefix("id: "));
    send(&table, 0, json!({"say": "second"})).await.ok();
    let sent = read_to("second", last_id).await;
    assert!(!sent.contains("first"), "{sent}");
}

#[tokio::test]
async fn talk_to_an_unknown_listener_is_refused() {
    let server = Server::start();
    let table = house(&server, "a").await;
    send(&table, 0, json!({"say": "secret", "to": 99})).await.refused(400, "`to` is none of");
}

#[tokio::test]
async fn a_personal_export_is_not_to_be_stored() {
    let server = Server::start();
    let export = server.player("ann").await.request("get", "/v1/me/export").send().await.unwrap();
    assert_eq!(export.headers()["cache-control"], "no-store");
}

#[tokio::test]
async fn a_barred_login_says_when_to_retry() {
    let server = Server::with(&[("GPS_RATE_LIMIT", "on")]);
    server.player("ann").await;
    let guess = async || {
        let request = server.visitor().request("post", "/v1/tokens");
        request.json(&json!({"name": "ann", "password": "a guess"})).send().await.unwrap()
    };
    guess().await;
    server
        .execute("UPDATE players.attempts SET count = 10, until = now() + interval '10 minutes'")
        .await;
    let barred = guess().await;
    assert_eq!((barred.status().as_u16(), &barred.headers()["retry-after"]), (429, &600.into()));

    let form = server.visitor().request("post", "/login").header("origin", server.url());
    let form = form.header("content-type", "application/x-www-form-urlencoded");
    let page = form.body("name=ann&password=guess").send().await.unwrap();
    let wait: u32 = page.headers()["retry-after"].to_str().unwrap().parse().unwrap();
    assert!(page.status() == 429 && (1..=600).contains(&wait), "{page:?}");
}

#[tokio::test]
async fn every_metric_has_help() {
    let free =
        std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let server = Server::with(&[("GPS_METRICS_LISTEN", &free)]);
    server.player("ann").await;
    let page = Caller::at(&format!("http://{free}")).get("/metrics").await.text;
    assert_holds(&page, "# HELP gps_requests_total ");
    assert_eq!(page.matches("# HELP ").count(), page.matches("# TYPE ").count(), "{page}");
}
