//! A small club that has one of everything that the service stores.

use std::fs;

use gps_testing::{
    Caller, EXAMPLE, PASSWORD, ROOT, Server, Table, Terminal, claim, event, eventually, import,
    play_out, text,
};
use serde_json::{Value, json};

pub(crate) const SETTINGS: &[(&str, &str)] =
    &[("GPS_ANALYSIS", "on"), ("GPS_ROBOT_FIELD", "1"), ("GPS_BOARD_PLACES", "2")];

/// The home that it returns is that of `ann`, an admin.
pub(crate) async fn fill(server: &Server) -> Terminal {
    let home = Terminal::new(&server.url());
    home.gps(&["register", "ann", "--full-name", "Ann Åberg", "--email", "ann@club.example"]).ok();
    server.operate(&["grant", "ann", "admin"]).ok();
    let visitor = server.visitor();
    let ann = visitor.with_login(&visitor.log_in("ann", PASSWORD).await.ok());
    let org = server.official("org", "organiser").await;

    accounts(server, &ann, &home).await;
    events(&ann, &org).await;
    ranked_boards(server).await;
    yahtzee_and_set(server, [&ann, &org]).await;
    home.shell("gps skirmish new fleet && gps skirmish submit fleet --no-wait").ok();
    let rival = Terminal::new(&server.url());
    rival.shell("gps login org && gps skirmish submit example3-green").ok();
    home.shell("yzl cplayer1 --seed 1 --games 3 -lq | tee games.txt | yzl enc >games.yzl").ok();
    home.shell("yzl upload --player Annie --date 2026-01-06 games.yzl").ok();

    for board in 1..=30 {
        let is_analysed = async || {
            let board = ann.get(&format!("/v1/boards/{board}")).await;
            !board.text.contains("\"deal\"") || board.text.contains("\"analysis\"")
        };
        eventually(is_analysed, true).await;
    }
    for board in ["/v1/boards/22", "/v1/boards/23"] {
        eventually(async || ann.get(board).await.text.matches("\"review\"").count(), 2).await;
    }
    home
}

async fn accounts(server: &Server, ann: &Caller, home: &Terminal) {
    let bot = Terminal::new(&server.url());
    bot.gps(&["register", "bot", "--bot"]).ok();
    fs::write(home.folder().join("bot.key"), bot.gps(&["keys", "--new", "laptop"]).ok()).unwrap();
    for name in ["cheat", "loud", "old-name"] {
        server.player(name).await;
    }
    ann.post("/v1/players/cheat/ban", json!({"reason": "two accounts"})).await.ok();
    ann.post("/v1/players/loud/mute", json!({"reason": "rude"})).await.ok();
    ann.post("/v1/players/old-name/rename", json!({"newName": "new-name"})).await.ok();
    server.player("gone").await.post("/v1/me/delete", json!({"password": PASSWORD})).await.ok();
}

/// Events 1 to 6: PBN with deals, LIN with play, USEBIO with two winners, and three with only scores.
async fn events(ann: &Caller, org: &Caller) {
    let read = |file: &str| fs::read(format!("{ROOT}/{file}")).unwrap();
    import(org, "", fs::read(EXAMPLE).unwrap()).await.ok();
    import(org, "?scoring=SCORING_IMP", read("examples/match.lin")).await.ok();
    import(org, "", read("engines/bridge-files/tests/files/cases/mitchell.xml")).await.ok();
    for (query, day, pair, score) in [
        ("", 6, "Ivy;Bob", 420),
        ("", 13, "Ivie;Bob", 170),
        ("?scoring=SCORING_BUTLER", 20, "Ivy;Jo", 50),
    ] {
        let lines = [(pair, "Cy;Di", score), ("Ed;Flo", "Gus;Hal", -50), ("Kit;Lu", "Mo;Ned", 140)];
        let file = format!("[Date \"2026.01.{day:02}\"]\n{}", event("Tuesday pairs", &lines));
        import(org, query, file).await.ok();
    }
    org.post("/v1/guests/Ivie/merge", json!({"into": "Ivy"})).await.ok();
    ann.post("/v1/guests/Ada%20Finesse/merge", json!({"into": "ann"})).await.ok();
    let ladder = json!({"title": "Tuesdays", "scoring": "SCORING_IMP", "series": "Tuesday pairs",
                        "firstDay": "2026-01-01", "lastDay": "2026-01-31", "minBoards": 2});
    org.post("/v1/ladders/tuesdays", ladder).await.ok();

    for (result, ruling, body) in [
        (1, "adjust", json!({"scoreNs": 620, "reason": "misinformation"})),
        (6, "adjust", json!({"awardNs": "A+", "awardEw": "A-"})),
        (11, "void", json!({"reason": "fouled"})),
    ] {
        ann.post(&format!("/v1/results/{result}/{ruling}"), body).await.ok();
    }
}

/// One board that is closed, one that is still open, and a play that was abandoned.
async fn ranked_boards(server: &Server) {
    let (a, b) = (Table::new(server, "a").await, Table::new(server, "b").await);
    let play = a.deal("IMP").await;
    let (mut result, _) = play_out(&play, "1NT");
    result["alerts"] = json!([{"call": 0, "explanation": "12 to 14"}]);
    a.finish(&play, &result).await;
    // The other review is of the robots' table.
    let board = async || a.players[0].board(&play).await.text;
    eventually(async || board().await.matches("\"review\"").count(), 2).await;
    let play = b.deal("IMP").await;
    b.finish(&play, &claim(&play, "4S", 10)).await;

    let play = a.deal("MP").await;
    a.finish(&play, &claim(&play, "3NT", 9)).await;
    let board = async || a.players[0].board(&play).await.text;
    eventually(async || board().await.matches("\"review\"").count(), 1).await;
    let play = b.deal("MP").await;
    b.players[0]
        .post(&format!("/v1/plays/{}/abandon", text(&play["playId"])), json!({}))
        .await
        .ok();
    for table in [a, b] {
        table.act(&table.players[0], "close", json!({})).await.ok();
    }
}

/// A house table at which these players sit. It is named by its path.
async fn house_table(game: &str, players: &[&Caller]) -> String {
    let id = players[0].post("/v1/tables", json!({"game": game})).await.ok()["id"].take();
    let table = format!("/v1/tables/{}", text(&id));
    for player in players {
        player.post(&format!("{table}/join"), json!({})).await.ok();
        send(player, &table, json!({"sit": "ANY"})).await;
    }
    table
}

async fn send(player: &Caller, table: &str, command: Value) -> Value {
    player.post(&format!("{table}/commands"), command).await.ok()
}

async fn yahtzee_and_set(server: &Server, [ann, org]: [&Caller; 2]) {
    let table = house_table("GAME_YAHTZEE", &[ann]).await;
    let mut view = send(ann, &table, json!({"ready": true})).await;
    while let Some(moves) = view["legalMoves"].as_array()
        && let Some(score) = moves.iter().find(|choice| text(choice).starts_with("score"))
    {
        view = send(ann, &table, json!({"move": score})).await;
    }
    ann.post(&format!("{table}/leave"), json!({})).await.ok();

    let table = house_table("GAME_SET", &[ann, org]).await;
    send(org, &table, json!({"ready": true})).await;
    let mut view = send(ann, &table, json!({"ready": true})).await;
    for player in [ann, ann, org].iter().cycle() {
        if view["phase"] != "PHASE_PLAY" {
            break;
        }
        let cards = view["set"]["layout"]["cards"].as_array().unwrap();
        let cards: Vec<gps_set::Card> =
            cards.iter().map(|card| text(card).parse().unwrap()).collect();
        let [a, b, c] = gps_set::sets(&cards).next().unwrap();
        view = send(player, &table, json!({"move": format!("{a} {b} {c}")})).await;
    }
    ann.post(&format!("{table}/close"), json!({})).await.ok();
    for (ladder, entries) in [("yahtzee", 1), ("set", 2)] {
        eventually(async || server.visitor().ranks(ladder).await.len(), entries).await;
    }
}

/// `h.N`, `h.E` and `h.S` play a ranked board with a robot, and it is a person's turn in the last
/// trick but two.
pub(crate) async fn leave_a_table_in_mid_hand(server: &Server) {
    let mut players = Vec::new();
    for name in ["h.N", "h.E", "h.S"] {
        players.push(server.player(name).await);
    }
    let table = house_table("GAME_BRIDGE", &Vec::from_iter(&players)).await;
    // The table's events hold the play's deadline too, so it must be far off from the start.
    let endless = "CREATE FUNCTION endless() RETURNS trigger LANGUAGE plpgsql AS
                   $$ BEGIN NEW.expires_at = now() + interval '100 years'; RETURN NEW; END $$;
                   CREATE TRIGGER endless BEFORE INSERT ON duplicate.plays
                   FOR EACH ROW EXECUTE FUNCTION endless()";
    server.execute(endless).await;
    send(&players[0], &table, json!({"duplicate": "SCORING_IMP"})).await;
    send(&players[0], &table, json!({"robot": "ALL"})).await;
    send(&players[0], &table, json!({"say": "Good luck, all."})).await;
    gps_testing::house::play_on(&players, &table, 41).await;
    server.execute("DROP FUNCTION endless CASCADE").await;

    let field = "duplicate.results WHERE board_id = (SELECT max(id) FROM duplicate.boards)";
    eventually(|| server.count(field), 1).await;
    eventually(|| server.count("duplicate.marks"), 0).await;
}
