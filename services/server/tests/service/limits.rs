//! Callers who ask too much, or do too little.

use std::net::{TcpListener, TcpStream};

use futures_util::future::join_all;
use gps_proto::v1::directory_client::DirectoryClient;
use gps_proto::v1::{ListLaddersRequest, ListTablesRequest, WatchTablesRequest};
use gps_testing::house::{house, send};
use gps_testing::{Caller, PASSWORD, Reply, Server, eventually};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use serde_json::json;
use tonic::transport::Endpoint;

use crate::{assert_holds, import, small_event};

async fn log_in_from(caller: &Caller, address: &str, name: &str, password: &str) -> Reply {
    let request = caller.request("post", "/v1/tokens").header("x-forwarded-for", address);
    Reply::of(request.json(&json!({"name": name, "password": password}))).await
}

#[tokio::test]
async fn wrong_passwords_bar_one_address_from_one_account_on_every_replica() {
    let limited = [("GPS_RATE_LIMIT", "on"), ("GPS_BEHIND_PROXY", "on")];
    let server = Server::with(&limited);
    let (ann, _) = (server.player("ann").await, server.player("bob").await);
    let peers = format!("players={}", server.url());
    let gateway =
        server.beside(&[limited[0], limited[1], ("GPS_ROLES", "gateway"), ("GPS_PEERS", &peers)]);
    let far = gateway.visitor();
    for caller in [&ann, &far].repeat(5) {
        log_in_from(caller, "2001:db8::1", "ann", "a guess").await.refused(401, "wrong");
    }
    log_in_from(&far, "2001:db8::2", "ann", PASSWORD).await.refused(429, "10 wrong passwords");
    log_in_from(&far, "2001:db8::1", "bob", PASSWORD).await.ok();
    log_in_from(&far, "2001:db8:0:1::1", "ann", PASSWORD).await.ok();
    server.execute("UPDATE players.attempts SET until = now()").await;
    log_in_from(&far, "2001:db8::1", "ann", PASSWORD).await.ok();
}

#[tokio::test]
async fn a_player_and_an_address_each_have_an_allowance_of_their_own() {
    let rates = [("GPS_RATE_LIMIT", "on"), ("GPS_PLAYER_RATE", "1"), ("GPS_ADDRESS_RATE", "1")];
    let server = Server::with(&rates);
    let (ann, bob, visitor) =
        (server.player("ann").await, server.player("bob").await, server.visitor());
    for (caller, whom) in [(&ann, "one player"), (&visitor, "visitors at one address")] {
        // With no proxy in front, what a client says of its address counts for nothing.
        let ask = |n| {
            caller
                .request("get", "/v1/scoreboards")
                .header("x-forwarded-for", format!("192.0.2.{n}"))
        };
        let replies = join_all((0..100).map(ask).map(Reply::of)).await;
        assert!(replies.iter().filter(|reply| reply.status == 200).count() >= 8);
        replies.iter().find(|reply| reply.status != 200).unwrap().refused(429, whom);
    }
    bob.get("/v1/me").await.ok();
    assert_eq!(visitor.get("/readyz").await.status, 200);
    eventually(async || ann.get("/v1/me").await.status, 200).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flood_of_logins_idle_connections_and_a_deaf_reader_leave_the_top_ten_answering() {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most.min(10_000), most).unwrap();
    let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let server = Server::with(&[("GPS_RATE_LIMIT", "on"), ("GPS_METRICS_LISTEN", &free)]);
    let (visitor, prometheus) = (server.visitor(), Caller::at(&format!("http://{free}")));
    let gauge = async |name: &str| {
        let page = prometheus.get("/metrics").await.text;
        page.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap_or(-1)
    };
    import(&server.official("org", "organiser").await, "", small_event("Tuesday")).await.ok();
    let top_ten = visitor.ranks("imp").await;
    assert_eq!(top_ten.len(), 8);

    // More than the buffers on the way to a reader can hold.
    let table =
        json!({"game": "GAME_BRIDGE", "address": "club.example:1729", "note": "🂡".repeat(254)});
    for name in ["ann", "bob", "cy"] {
        let host = server.player(name).await;
        for _ in 0..100 {
            host.post("/v1/tables", table.clone()).await.ok();
        }
    }
    let before = server.memory();
    let narrow = Endpoint::from_shared(server.url()).unwrap().initial_stream_window_size(1024);
    // An answer that is no stream is left unread first, and so is dropped first.
    let all = ListTablesRequest { page_size: 500, ..Default::default() };
    let mut raw = tonic::client::Grpc::new(narrow.connect_lazy());
    raw.ready().await.unwrap();
    let (path, codec) = (
        "/gps.v1.Directory/ListTables".parse().unwrap(),
        tonic_prost::ProstCodec::<_, ()>::default(),
    );
    let mut unread_list =
        raw.server_streaming(tonic::Request::new(all), path, codec).await.unwrap();
    let mut lobby = DirectoryClient::new(narrow.connect_lazy());
    let _unread = lobby.watch_tables(WatchTablesRequest {}).await.unwrap();
    eventually(|| gauge("gps_streams "), 1).await;

    let address = server.url().replace("http://", "");
    let _idle = Vec::from_iter((0..2000).map(|_| TcpStream::connect(&address).unwrap()));
    let flood = join_all((0..600).map(|n| visitor.log_in(["ann", "nobody"][n % 2], "a guess")));
    let reading = async {
        for _ in 0..20 {
            assert_eq!(visitor.ranks("imp").await, top_ten);
        }
    };
    let (guesses, ()) = tokio::join!(flood, reading);
    let checked = |name: usize| {
        guesses.iter().skip(name).step_by(2).filter(|reply| reply.status == 401).count()
    };
    assert!(guesses.iter().all(|reply| matches!(reply.status, 401 | 429 | 503)));
    assert!(checked(0) < 100, "{} guesses at one password were checked", checked(0));
    visitor.log_in("bob", PASSWORD).await.refused(429, "200 failed logins");
    println!(
        "memory: {before} MiB before, {} MiB after; {} guesses checked",
        server.memory(),
        checked(0)
    );

    eventually(|| gauge("gps_streams "), 0).await;
    assert_eq!(unread_list.get_mut().message().await.unwrap_err().code(), tonic::Code::Cancelled);
    eventually(async || gauge("gps_connections ").await < 1000, true).await;
    let page = prometheus.get("/metrics").await.text;
    assert_holds(&page, "gps_requests_total{method=\"GetScoreboard\",outcome=\"ok\"} 21");
    assert_eq!(visitor.get("/metrics").await.status, 404);
}

#[tokio::test(flavor = "multi_thread")]
async fn under_overload_a_game_goes_on_and_other_requests_are_told_to_come_back() {
    let server = Server::with(&[("GPS_RATE_LIMIT", "on")]);
    let (table, visitor) = (house(&server, "a").await, server.visitor());
    // These take every connection of the pool, and keep it.
    let mut lock = server.pool().begin().await.unwrap();
    sqlx::query("LOCK events.events").execute(&mut *lock).await.unwrap();
    let stuck = join_all((0..20).map(|_| visitor.get("/v1/events")));

    let meanwhile = async {
        let ask = async |_| {
            let answer = visitor.request("get", "/v1/scoreboards/imp").send().await.unwrap();
            let wait = answer.headers().get("retry-after").cloned();
            (answer.status() == 503).then(|| assert_eq!(wait.unwrap(), "1"));
            answer.text().await.unwrap().contains("games come first")
        };
        let sdk = gps_sdk::Client::new(&server.url()).unwrap();
        let patient = async |_| {
            sdk.call(async |api| api.scoreboards().list_ladders(ListLaddersRequest {}).await).await
        };
        let is_refusing = async || {
            let talk = send(&table, 0, json!({"say": "Still here."}));
            let (refused, waited, said) =
                tokio::join!(join_all((0..300).map(ask)), join_all((0..300).map(patient)), talk);
            assert!(waited.iter().all(Result::is_ok) && said.status == 200, "{said:?}");
            refused.contains(&true)
        };
        eventually(is_refusing, true).await;
        lock.rollback().await.unwrap();
    };
    tokio::join!(stuck, meanwhile);
    visitor.get("/v1/events").await.ok();
}
