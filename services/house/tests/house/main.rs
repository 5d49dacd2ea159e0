//! Playing at a house table over REST.

mod owners;

use futures_util::future::join_all;
use gps_testing::house::{fall_silent, house, play, rank, send, traveller, view};
use gps_testing::{Server, Table, eventually, lines, text};
use gps_testing_boards::{SETTINGS, Settings, add_boards, add_directory};
use serde_json::json;

fn start() -> Server {
    start_with(SETTINGS)
}

fn start_with(settings: Settings) -> Server {
    Server::of(async move |services| {
        add_boards(services, settings).await;
        let (platform, boards) =
            (services.platform.clone(), services.link("gps.inner.HouseBoards"));
        let (robots, address) = (gps_robots::link(platform.clone()), services.address.clone());
        let house = gps_house::start(platform, boards, robots, move || address.clone());
        services.add(&["gps.v1.Tables", "gps.inner.House"], &house);
        add_directory(services).await;
    })
}

#[tokio::test]
async fn a_house_table_and_a_self_hosted_one_play_the_same_ranked_board() {
    let server = start();
    let (table, other, kim) =
        (house(&server, "a").await, Table::new(&server, "b").await, server.player("kim").await);
    let board = rank(&table).await;
    let listed = kim.get(&table.path()).await.ok();
    assert_eq!(
        (&listed["ranked"], &listed["address"], &listed["seats"][3]["player"]),
        (&json!(true), &json!(""), &json!("a.W"))
    );
    kim.get(&format!("{}/view", table.path())).await.refused(403, "you are not at this table");
    table.act(&kim, "join", json!({"seat": "N"})).await.refused(409, "North seat is taken by a.N");
    table.act(&kim, "join", json!({})).await.ok();
    assert_eq!(view(&table, &kim).await["hands"], json!([]));

    let north = &table.players[0];
    send(&table, 1, json!({"move": "1C"})).await.refused(400, "it is North's turn");
    send(&table, 0, json!({"move": "XX"})).await.refused(400, "only an opponent's double");
    send(&table, 0, json!({"move": "banana"})).await.refused(400, "neither a call");
    send(&table, 0, json!({})).await.refused(400, "no command");
    // The host of a house table is only a player.
    table.ask("IMP").await.refused(403, "gets its own boards");
    north
        .report(&json!({"playId": "1"}), &json!({"calls": vec!["Pass"; 4]}))
        .await
        .refused(403, "house table");
    north.post("/v1/plays/1/abandon", json!({})).await.refused(403, "house table");
    north.get(&board).await.refused(403, "still being played");

    play(&table, "1NT", 56).await;
    let end = view(&table, &kim).await;
    assert_eq!(
        (&end["phase"], end["hands"].as_array().unwrap().len()),
        (&json!("PHASE_REVIEW"), 4)
    );
    let line = format!("a.N 1NT {} SOURCE_HOUSE", end["tricksNs"]);
    eventually(|| traveller(north, &board, &["north", "contract", "tricks", "source"]), [line])
        .await;
    kim.get(&board).await.refused(403, "still being played");

    assert_eq!(format!("/v1/boards/{}", text(&other.deal("IMP").await["board"]["id"])), board);
    join_all((0..4).map(|seat| send(&table, seat, json!({"ready": true})))).await;
    eventually(async || view(&table, north).await["heading"]["number"].take(), 2).await;
    eventually(async || north.ranks("imp").await.len(), 4).await;
}

#[tokio::test]
async fn any_replica_takes_a_command_and_every_stream_gets_it() {
    let first = start();
    let servers = [first.beside(&[]), first];
    owners::await_shares(&servers[0], 2).await;
    let mut players = Vec::new();
    for (number, name) in ["nora", "ed", "sue", "will"].into_iter().enumerate() {
        players.push(servers[number % 2].player(name).await);
    }
    let table = Table::open_at(players.try_into().ok().unwrap(), "").await;
    let events = table.players[1].request("get", &format!("{}/events", table.path()));
    let mut stream = events.send().await.unwrap();

    let talk =
        (0..40).map(|number| send(&table, number % 4, json!({"say": format!("word {number}.")})));
    join_all(talk).await.iter().for_each(|reply| drop(reply.ok()));
    play(&table, "1NT", 56).await;
    let mut sent = String::new();
    while !sent.contains("\"ended\"") {
        sent += str::from_utf8(&stream.chunk().await.unwrap().unwrap()).unwrap();
    }
    assert!((0..40).all(|number| sent.matches(&format!("word {number}.")).count() == 1));
    assert_eq!(sent.matches("\"moved\"").count(), 56);
}

#[tokio::test]
async fn robots_finish_the_hand_of_those_who_quit_or_stay_away_and_they_get_average_minus() {
    let server = start();
    let tables = [house(&server, "a").await, house(&server, "b").await, house(&server, "c").await];
    let board = rank(&tables[0]).await;
    for table in &tables[1..] {
        assert_eq!(rank(table).await, board);
    }
    // The last trick is forced, so all three get the same score.
    join_all(tables.iter().map(|table| play(table, "1NT", 52))).await;
    tables[0].act(&tables[0].players[0], "leave", json!({})).await.ok();
    assert_eq!(server.visitor().get(&tables[0].path()).await.ok()["host"], "a.E");
    for player in &tables[2].players {
        tables[2].act(player, "leave", json!({})).await.ok();
    }

    let west_stays_away = async || {
        fall_silent(&server, "b.W", 181).await;
        let view = view(&tables[1], &tables[1].players[0]).await;
        lines(&view["people"], &["name"]).contains(&"robot-1".to_owned())
    };
    eventually(west_stays_away, true).await;
    let results = async || {
        join_all(tables[..2].iter().map(|table| play(table, "", 4))).await;
        let fields = ["north", "contract", "deserted", "pointsNs", "pointsEw"];
        let mut results = traveller(&tables[0].players[1], &board, &fields).await;
        results.sort();
        results
    };
    let wanted =
        [r#"a.N 1NT ["NS"] -3 3"#, r#"b.N 1NT ["EW"] 3 -3"#, r#"c.N 1NT ["NS","EW"] -3 -3"#];
    eventually(results, wanted).await;
    server.visitor().get(&tables[2].path()).await.refused(404, "is not open");
    for (name, unfinished) in [("a.N", 1), ("a.S", 0), ("b.W", 1), ("c.S", 1)] {
        assert_eq!(
            server.visitor().get(&format!("/v1/players/{name}")).await.ok()["unfinishedBoards"],
            unfinished
        );
    }
}

#[tokio::test]
async fn a_house_table_follows_renames_and_bans_and_closes_when_empty() {
    let server = start();
    let (admin, table) = (server.official("root", "admin").await, house(&server, "a").await);
    let [north, east, south, _] = &table.players;
    east.send("patch", "/v1/me", r#"{"name": "A.S"}"#).await.refused(409, "is taken");
    east.send("patch", "/v1/me", r#"{"name": "eddie"}"#).await.ok();
    admin.post("/v1/players/a.W/ban", json!({})).await.ok();
    eventually(
        async || lines(&view(&table, north).await["people"], &["name"]),
        ["a.N", "eddie", "a.S"],
    )
    .await;

    send(&table, 0, json!({"invitationOnly": true})).await.ok();
    table.act(&admin, "join", json!({})).await.refused(403, "by invitation only");
    for player in [north, east, south] {
        assert_eq!(admin.get(&table.path()).await.ok()["invitationOnly"], true);
        table.act(player, "leave", json!({})).await.ok();
    }
    admin.get(&table.path()).await.refused(404, "is not open");
}

#[tokio::test]
async fn a_ticket_is_good_for_one_table_and_an_operator_can_keep_boards_to_the_house() {
    let server = start_with(Settings { self_hosted_boards: false, ..SETTINGS });
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    a.act(&b.players[1], "ticket", json!({})).await.refused(400, "you are not at table");
    let ticket = json!({"ticket": a.act(&a.players[1], "ticket", json!({})).await.ok()["ticket"]});
    assert_eq!(a.act(&a.players[0], "ticket/check", ticket.clone()).await.ok()["name"], "a.E");
    a.act(&a.players[2], "ticket/check", ticket.clone()).await.refused(403, "for the host");
    b.act(&b.players[0], "ticket/check", ticket.clone()).await.refused(403, "not for this table");
    server.execute("UPDATE directory.occupants SET ticket_expires_at = now()").await;
    a.act(&a.players[0], "ticket/check", ticket).await.refused(403, "expired");

    a.ask("IMP").await.refused(403, "only to house tables");
    assert_eq!(rank(&Table::open_at(a.players, "").await).await, "/v1/boards/1");
}

#[tokio::test]
async fn the_list_of_tables_shows_a_change_as_soon_as_it_is_acknowledged() {
    let server = start();
    let ann = server.player("ann").await;
    let listed = async || ann.get("/v1/tables").await.ok()["tables"].take();
    for address in ["", "club.example:1729"].repeat(5) {
        assert_eq!(listed().await, json!([]));
        let table = ann.post("/v1/tables", json!({"game": "GAME_BRIDGE", "address": address}));
        let path = format!("/v1/tables/{}", text(&table.await.ok()["id"]));
        for seat in ["E", "W"] {
            assert_eq!(listed().await, json!([ann.get(&path).await.ok()]));
            ann.post(&format!("{path}/join"), json!({"seat": seat})).await.ok();
        }
        assert_eq!(listed().await, json!([ann.get(&path).await.ok()]));
        ann.post(&format!("{path}/close"), json!({})).await.ok();
    }
}
