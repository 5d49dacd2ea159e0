//! Playing at a house table over REST.

use std::process::Stdio;

use futures_util::future::join_all;
use gps_testing::{
    Caller, PASSWORD, Reply, Server, Table, Terminal, eventually, lines, program, text,
};
use serde_json::{Value, json};

async fn house(server: &Server, name: &str) -> Table {
    Table::open_at(Table::register(server, name).await, "").await
}

async fn send(table: &Table, seat: usize, command: Value) -> Reply {
    table.act(&table.players[seat], "commands", command).await
}

async fn view(table: &Table, viewer: &Caller) -> Value {
    viewer.get(&format!("{}/view", table.path())).await.ok()
}

async fn rank(table: &Table) -> String {
    let dealt = send(table, 0, json!({"duplicate": "SCORING_IMP"})).await.ok();
    format!("/v1/boards/{}", text(&dealt["heading"]["boardId"]))
}

/// Makes up to so many moves. The first call is this bid, and each other move the first that is legal.
async fn play(table: &Table, bid: &str, moves: usize) {
    for _ in 0..moves {
        let path = format!("{}/view", table.path());
        let views = join_all(table.players.iter().map(|player| player.get(&path))).await;
        // Someone who has left gets no view.
        let views: Vec<Value> =
            views.iter().map(|r| serde_json::from_str(&r.text).unwrap()).collect();
        let Some(seat) = views.iter().position(|view| !view["legalMoves"][0].is_null()) else {
            return;
        };
        let choice = if views[seat]["calls"] == json!([]) {
            bid.into()
        } else {
            views[seat]["legalMoves"][0].clone()
        };
        send(table, seat, json!({"commandId": text(&views[seat]["lastEvent"]), "move": choice}))
            .await
            .ok();
    }
}

async fn traveller(viewer: &Caller, board: &str, fields: &[&str]) -> Vec<String> {
    let reply = viewer.get(board).await;
    if reply.status == 200 { lines(&reply.ok()["results"], fields) } else { Vec::new() }
}

#[tokio::test]
async fn a_house_table_and_a_self_hosted_one_play_the_same_ranked_board() {
    let server = Server::start();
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
async fn killing_the_server_and_postgres_in_mid_trick_loses_nothing() {
    let mut server = Server::start();
    let table = house(&server, "a").await;
    let board = rank(&table).await;
    play(&table, "1NT", 9).await;
    let views = async || join_all(table.players.iter().map(|player| view(&table, player))).await;
    let mover = views()
        .await
        .into_iter()
        .enumerate()
        .find(|(_, view)| view["legalMoves"] != json!([]))
        .unwrap();
    let last = json!({"commandId": "last", "move": mover.1["legalMoves"][0]});
    send(&table, mover.0, last.clone()).await.ok();
    let before = views().await;

    server.crash_postgres();
    server.kill();
    server.restart(&[]);
    assert_eq!(send(&table, mover.0, last).await.ok(), before[mover.0]);
    assert_eq!(views().await, before);

    // The hand ends while the duplicate service is away, and its result waits.
    server.restart(&[("GPS_ROLES", "players,house,directory,scoreboard,gateway")]);
    play(&table, "", 46).await;
    assert_eq!(server.count("house.outbox").await, 1);
    server.execute("UPDATE duplicate.plays SET expires_at = now()").await;
    server.kill();
    server.restart(&[("GPS_ROLES", "players,house,directory,scoreboard,gateway,duplicate")]);
    let cards = views().await[0]["cards"].to_string();
    eventually(|| traveller(&table.players[0], &board, &["cards"]), [cards]).await;
    server.operate(&["check"]).ok();
}

#[tokio::test]
async fn any_replica_takes_a_command_and_every_stream_gets_it() {
    let first = Server::start();
    let servers = [first.beside(&[]), first];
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
    let server = Server::start();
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
        let sql = "UPDATE house.leases SET held_since = now() - interval '1 hour';
                   UPDATE house.presence SET heard_at = now() - interval '181 s'
                   WHERE player_id = (SELECT id FROM players.people WHERE name = 'b.W')";
        server.execute(sql).await;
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
    let server = Server::start();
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
async fn the_example_bot_plays_with_a_key_and_its_opponents_rank_apart() {
    let server = Server::start();
    let ann = server.player("ann").await;
    ann.post("/v1/me/keys", json!({})).await.refused(403, "registered as a bot");
    let id = text(&ann.post("/v1/tables", json!({"game": "GAME_BRIDGE"})).await.ok()["id"]);
    let table = Table { id, players: [(); 4].map(|()| ann.clone()) };
    let board =
        async || format!("/v1/boards/{}", text(&view(&table, &ann).await["heading"]["boardId"]));
    rank(&table).await;
    table.act(&ann, "join", json!({"seat": "S"})).await.ok();

    let terminal = Terminal::new(&server.url());
    let mut key = String::new();
    let bots = ["N", "E", "W"].map(|seat| {
        terminal.gps(&["register", &format!("bot.{seat}"), "--bot"]).ok();
        key = terminal.gps(&["keys", "--new", "test"]).ok();
        let mut bot = program("examples/bot");
        bot.args([&table.id, seat]).env("GPS_URL", server.url()).env("GPS_KEY", &key);
        bot.stderr(Stdio::null()).spawn().unwrap()
    });
    let ann_plays = async || {
        play(&table, "1C", 1).await;
        traveller(&ann, &board().await, &["south", "contract", "bots"]).await
    };
    eventually(ann_plays, [r#"ann 1C ["N","E","W"]"#]).await;
    eventually(async || ann.ranks("imp-robots").await.len(), 1).await;
    assert!(ann.ranks("imp").await.is_empty());
    server.operate(&["check"]).ok();

    let mut west = server.visitor();
    west.access_token = Some(key.trim().to_owned());
    west.post("/v1/me/keys", json!({})).await.refused(403, "log in with the password");
    let listed = terminal.gps(&["keys", "--json"]).json();
    assert_eq!(lines(&listed["keys"], &["label", "secret"]), ["test null"]);
    terminal.gps(&["keys", "--revoke", &text(&listed["keys"][0]["id"])]).ok();
    west.get("/v1/me").await.refused(401, "ended");
    server.visitor().log_in("bot.W", PASSWORD).await.ok();

    send(&table, 0, json!({"endDuplicate": true})).await.ok();
    send(&table, 0, json!({"close": true})).await.ok();
    bots.into_iter().for_each(|mut bot| _ = bot.wait().unwrap());
}

#[tokio::test]
async fn a_ticket_is_good_for_one_table_and_an_operator_can_keep_boards_to_the_house() {
    let server = Server::with(&[("GPS_SELF_HOSTED_BOARDS", "off")]);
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
