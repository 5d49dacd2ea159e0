//! What admins do, the record of it, and a player's right to their own data.

use gps_testing::{Caller, PASSWORD, Server, Table, Terminal, claim, eventually, lines, text};
use serde_json::{Value, json};

use crate::{assert_holds, import, small_event};

async fn audit(admin: &Caller, query: &str) -> Vec<String> {
    let page = admin.get(&format!("/v1/audit{query}")).await.ok();
    let entries = lines(&page["entries"], &["actor", "action", "player", "detail"]);
    entries.iter().map(|entry| entry.trim_end().to_owned()).collect()
}

#[tokio::test]
async fn an_admin_mutes_renames_resets_and_closes_and_the_log_has_it_all() {
    let server = Server::start();
    let admin = server.official("admin", "admin").await;
    let table = Table::open_at(Table::register(&server, "a").await, "").await;
    let north = &table.players[0];
    let act = async |path: &str, body| admin.post(&format!("/v1/players/{path}"), body).await;

    act("a.N/mute", json!({"hours": -1})).await.refused(400, "from 1 to 87600 hours");
    act("admin/mute", json!({})).await.refused(403, "only another admin");
    assert!(act("a.N/mute", json!({"reason": "rude"})).await.ok()["mutedUntil"].is_string());
    table.act(north, "commands", json!({"say": "boo"})).await.refused(403, "muted");
    let noted = json!({"game": "GAME_BRIDGE", "note": "boo"});
    north.post("/v1/tables", noted).await.refused(403, "muted");
    table.act(north, "commands", json!({"formal": true})).await.ok();
    act("a.N/unmute", json!({})).await.ok();
    table.act(north, "commands", json!({"say": "sorry"})).await.ok();

    act("a.N/rename", json!({"newName": "A.E"})).await.refused(409, "is taken");
    act("a.N/rename", json!({"newName": "nora"})).await.ok();
    table.act(&admin, "close", json!({})).await.ok();
    let password = text(&act("nora/password", json!({})).await.ok()["password"]);
    north.get("/v1/me").await.refused(401, "has ended");
    north.log_in("nora", PASSWORD).await.refused(401, "wrong");
    north.log_in("nora", &password).await.ok();
    act("nora/ban", json!({"reason": "again"})).await.ok();
    act("nora/unban", json!({})).await.ok();

    admin.post("/v1/registration", json!({"open": false})).await.ok();
    let late = json!({"name": "late", "password": PASSWORD});
    server.visitor().post("/v1/players", late).await.refused(400, "registration is closed");
    admin.post("/v1/registration", json!({"open": true})).await.ok();
    server.player("late").await;

    let wanted = [
        "admin open registration null",
        "admin close registration null",
        "admin unban nora",
        "admin ban nora again",
        "admin reset password nora",
        "admin close table nora table 1",
        "admin rename nora from a.N to nora",
        "admin unmute nora",
        "admin mute nora 24 h rude",
        "null set role admin admin",
    ];
    assert_eq!(audit(&admin, "").await, wanted);
    assert_eq!(audit(&admin, "?player=NORA&pageSize=2").await, wanted[2..4]);
}

#[tokio::test]
async fn a_ruling_rescores_its_board_and_can_be_taken_back() {
    let server = Server::start();
    let admin = server.official("admin", "admin").await;
    import(&admin, "", small_event("Tuesday")).await.ok();
    let terminal = Terminal::new(&server.url());
    terminal.gps(&["login", "admin"]).ok();
    let rule = |arguments: &[&str]| terminal.gps(&[&["admin"], arguments].concat());
    let averages = async || {
        let mut averages = Vec::new();
        for name in ["Ann", "Ed"] {
            let standings = &admin.get(&format!("/v1/players/{name}")).await.ok()["standings"];
            averages.push(text(&standings[0]["average"]));
        }
        averages.join(" ")
    };
    eventually(averages, "10 -10").await;

    // 620 against -50 is 12 IMPs.
    rule(&["adjust", "1", "620", "--reason", "misinformation"]).ok();
    eventually(averages, "12 -12").await;
    rule(&["adjust", "1", "A+/A-"]).ok();
    eventually(averages, "3 null").await;
    rule(&["void", "1"]).ok();
    eventually(averages, "null null").await;
    assert_holds(&terminal.gps(&["board", "1"]).ok(), "void");
    rule(&["reinstate", "1"]).ok();
    eventually(averages, "10 -10").await;
    rule(&["adjust", "1", "-425"]).failed("not a multiple of 10");
    rule(&["void", "99"]).failed("there is no result 99");
    server.operate(&["check"]).ok();

    admin.post("/v1/guests/Ann/merge", json!({"into": "admin"})).await.ok();
    let log = rule(&["log"]).ok();
    assert_holds(&log, "1 on board 1 to +620: misinformation");
    assert_holds(&log, "merge guest");
}

#[tokio::test]
async fn a_player_exports_their_data_and_deletes_their_account() {
    let server = Server::start();
    let table = Table::new(&server, "a").await;
    let play = table.deal("IMP").await;
    table.finish(&play, &claim(&play, "1C", 7)).await;
    let [north, east, ..] = &table.players;
    north.send("patch", "/v1/me", r#"{"email": "nora@club.example"}"#).await.ok();
    server.execute(
        "INSERT INTO archive.games (owner_id, played_on, score, yahtzees, house, rules, player, player_key, fingerprint, log)
         SELECT id, now(), 200, 0, false, 'forced', name, name, '', '' FROM players.members WHERE NOT players.is_robot(id)",
    ).await;
    eventually(async || east.ranks("imp").await.len(), 4).await;
    let terminal = Terminal::new(&server.url());
    terminal.gps(&["login", "a.N"]).ok();

    let export = terminal.gps(&["export"]).ok();
    let records: Vec<Value> =
        export.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let only = |kind: &str| {
        let found = Vec::from_iter(records.iter().filter(|record| record["kind"] == kind));
        assert_eq!(found.len(), 1, "{kind} in {export}");
        &found[0]["data"]
    };
    assert_eq!(only("account")["email"], "nora@club.example");
    assert_eq!(only("bridge result")["contract"], "1C");
    assert_eq!(only("yahtzee game")["player"], "a.N");
    assert!(!export.contains("argon2"));

    north.post("/v1/me/delete", json!({"password": "a guess"})).await.refused(403, "is wrong");
    terminal.gps(&["delete-account", "a.E"]).failed("nothing is deleted");
    terminal.gps(&["delete-account", "a.N"]).ok();
    north.get("/v1/me").await.refused(401, "has ended");
    north.log_in("~1", PASSWORD).await.refused(401, "wrong");
    eventually(async || east.ranks("imp").await.len(), 3).await;
    assert_eq!(east.board(&play).await.ok()["results"][0]["north"], "deleted-1");
    let backup = server.operate(&["backup", "-"]).ok().to_lowercase();
    assert!(backup.contains("a.e\t") && !backup.contains("a.n\t") && !backup.contains("nora@"));
    server.operate(&["check"]).ok();

    let admin = server.official("a.N", "admin").await;
    admin.post("/v1/players/~1/unban", json!({})).await.refused(400, "has been deleted");
    admin.post("/v1/me/delete", json!({"password": PASSWORD})).await.refused(400, "only admin");
}

#[tokio::test]
async fn every_schema_that_knows_players_takes_part_in_the_export() {
    let server = Server::start();
    let left_out = "pg_attribute JOIN pg_class c ON c.oid = attrelid
        WHERE relkind = 'r' AND attname IN ('player_id', 'owner_id') AND NOT EXISTS (
            SELECT FROM pg_proc WHERE pronamespace = relnamespace AND proname = 'export_player'
        )";
    assert_eq!(server.count(left_out).await, 0);
}
