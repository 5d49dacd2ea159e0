//! The Skirmish hill.

use gps_skirmish::{Battle, Side, Terms, samples};
use gps_testing::{Caller, Reply, Server, Services, eventually, lines, text};
use serde_json::{Value, json};

/// The hill, with so many workers.
fn hill(workers: u8) -> impl AsyncFn(&mut Services) + Copy {
    async move |services| {
        services.add(&["gps.v1.Hill"], &gps_hill::start(services.platform.clone(), workers));
    }
}

async fn submit(player: &Caller, files: Value) -> Reply {
    player.post("/v1/hill/fleets", json!({"files": files})).await
}

fn sample(name: &str) -> Value {
    let files = samples::fleet(name).unwrap().bundle().into_iter();
    files.map(|file| json!({"path": file.path, "text": file.text})).collect()
}

fn mothership(name: &str, x: i32, program: &str) -> Value {
    let listing = format!("name = '{name}'\nmothership = {{ x = {x}, y = 0, absolute = 'a' }}");
    json!([{"path": "fleet.toml", "text": listing}, {"path": "a", "text": program}])
}

/// It blows itself up after so many steps, and so beats just those with a shorter fuse.
fn fuse(steps: u32) -> Value {
    mothership(&format!("Fuse{steps}"), 0, &format!("DELAY {steps}\nSELFDESTRUCT"))
}

/// Once no challenger waits, each place as `rank player fleet wins draws losses points`.
async fn settled(visitor: &Caller) -> Vec<String> {
    let hill = async || visitor.get("/v1/hill").await.ok();
    eventually(async || hill().await["challengers"].clone(), json!([])).await;
    let place = |place: &Value| {
        let fleet = lines(&json!([place["fleet"]]), &["player", "name"]);
        let record = lines(&json!([place["record"]]), &["wins", "draws", "losses", "points"]);
        format!("{} {} {}", place["rank"], fleet[0], record[0])
    };
    hill().await["places"].as_array().unwrap().iter().map(place).collect()
}

async fn state(visitor: &Caller, fleet: &str) -> String {
    text(&visitor.get(&format!("/v1/hill/fleets/{fleet}")).await.ok()["fleet"]["state"])
}

#[tokio::test]
async fn the_standings_count_only_those_who_are_on_the_hill_now() {
    let server = Server::of(hill(1));
    let visitor = server.visitor();
    let (ann, bob, cy) =
        (server.player("ann").await, server.player("bob").await, server.player("cy").await);
    for (player, steps) in [(&ann, 5), (&bob, 9), (&cy, 5)] {
        submit(player, fuse(steps)).await.ok();
    }
    let first = ["1 bob Fuse9 100 0 0 300", "2 ann Fuse5 0 50 50 50", "2 cy Fuse5 0 50 50 50"];
    assert_eq!(settled(&visitor).await, first);
    let ladder = || visitor.ranks("skirmish");
    eventually(ladder, ["1 bob 3 100", "2 ann 0.5 100", "2 cy 0.5 100"]).await;

    assert_eq!(submit(&bob, fuse(9)).await.ok()["id"], "2", "the same fleet again");
    submit(&bob, fuse(1)).await.ok();
    let second = ["1 ann Fuse5 50 50 0 200", "1 cy Fuse5 50 50 0 200", "3 bob Fuse1 0 0 100 0"];
    assert_eq!(settled(&visitor).await, second);
    assert_eq!(state(&visitor, "2").await, "FLEET_STATE_REPLACED");

    cy.post("/v1/hill/withdraw", json!({})).await.ok();
    cy.post("/v1/hill/withdraw", json!({})).await.refused(404, "no fleet on the hill");
    assert_eq!(settled(&visitor).await, ["1 ann Fuse5 50 0 0 150", "2 bob Fuse1 0 0 50 0"]);
    eventually(ladder, ["1 ann 3 50", "2 bob 0 50"]).await;

    let (mut met, mut token) = (Vec::new(), String::new());
    for _ in 0..3 {
        let path = format!("/v1/hill/fleets/ANN/pairings?pageSize=1&pageToken={token}");
        let page = visitor.get(&path).await.ok();
        let pairing = &page["pairings"][0];
        met.push(format!("{} {}", text(&pairing["opponent"]["id"]), pairing["record"]["points"]));
        token = text(&page["nextPageToken"]);
    }
    assert_eq!((met.join(", "), token), ("4 150, 3 50, 2 0".to_owned(), String::new()));
    visitor.get("/v1/hill/battles/2/cy?seed=25").await.ok();
}

#[tokio::test]
async fn the_hill_holds_the_best_twenty_and_a_tie_keeps_the_older() {
    let server = Server::of(hill(3));
    let visitor = server.visitor();
    for (number, steps) in (1..).zip((11..=30).chain([11, 40])) {
        submit(&server.player(&format!("p{number}")).await, fuse(steps)).await.ok();
        if number == 21 {
            assert_eq!(settled(&visitor).await[19..], ["20 p1 Fuse11 0 0 950 0"]);
            assert_eq!(state(&visitor, "p21").await, "FLEET_STATE_PUSHED_OFF");
        }
    }
    let places = settled(&visitor).await;
    assert_eq!(places[0], "1 p22 Fuse40 950 0 0 2850");
    assert_eq!(places[19..], ["20 p2 Fuse12 0 0 950 0"]);
    eventually(async || visitor.ranks("skirmish?offset=19").await, ["20 p2 0 950"]).await;
}

#[tokio::test]
async fn a_dead_workers_pairing_is_fought_once_by_others() {
    let server = Server::of(hill(0));
    let visitor = server.visitor();
    let names = ["example2-green", "example3-red"];
    for (player, name) in ["ann", "bob"].into_iter().zip(names) {
        submit(&server.player(player).await, sample(name)).await.ok();
    }
    eventually(|| server.count("hill.pairings"), 1).await;

    // The worker leases the pairing, and then stalls on reading its fleets.
    let mut stall = server.database().await;
    sqlx::raw_sql("BEGIN; LOCK hill.fleets").execute(&mut stall).await.unwrap();
    let worker = || server.beside_of(hill(2));
    let mut doomed = worker();
    eventually(|| server.count("hill.pairings WHERE leased_till > now()"), 1).await;
    doomed.kill();
    drop(stall);
    let challenger = &visitor.get("/v1/hill").await.ok()["challengers"];
    assert_eq!(lines(challenger, &["met", "opponents"]), ["0 1"]);

    let _others = [worker(), worker()];
    server.execute("UPDATE hill.pairings SET leased_till = leased_till - interval '10 s'").await;
    assert_eq!(settled(&visitor).await.len(), 2);

    let fleets = names.map(|name| samples::fleet(name).unwrap());
    let here = (1..=25).flat_map(|seed| [(seed, [0, 1]), (seed, [1, 0])]).map(|(seed, sides)| {
        let outcome = Battle::new(sides.map(|n| &fleets[n]), seed, Terms::default()).finish();
        let winner = outcome.winner.map(|side| format!("FLEET_SIDE_{side}").to_uppercase());
        format!("{} {seed} {} {} 1", sides[0] + 1, winner.unwrap_or("null".into()), outcome.steps)
    });
    let stored = visitor.get("/v1/hill/fleets/ann/pairings/bob").await.ok();
    let fields = ["green", "seed", "winner", "steps", "ruleSet"];
    assert_eq!(lines(&stored["battles"], &fields), Vec::from_iter(here));
}

#[tokio::test]
async fn the_frames_show_every_step_of_a_battle() {
    let server = Server::of(hill(1));
    let visitor = server.visitor();
    submit(&server.player("ann").await, sample("starter")).await.ok();
    submit(&server.player("bob").await, sample("example2-red")).await.ok();
    settled(&visitor).await;
    let replay = visitor.get("/v1/hill/battles/bob/ann?seed=7").await.ok();
    assert_eq!(replay["red"]["files"], sample("starter"));

    let (mut frames, mut token) = (Vec::new(), String::new());
    while frames.is_empty() || !token.is_empty() {
        let path = format!("/v1/hill/battles/2/1/frames?seed=7&pageSize=999&pageToken={token}");
        let page = visitor.get(&path).await.ok();
        frames.extend(page["frames"].as_array().unwrap().iter().take(200).cloned());
        token = text(&page["nextPageToken"]);
    }
    assert_eq!(replay["battle"]["steps"], frames.len() - 1);

    let fleets = ["example2-red", "starter"].map(|name| samples::fleet(name).unwrap());
    let mut battle = Battle::new(fleets.each_ref(), 7, Terms::default());
    let float = |value: &Value| value.as_f64().unwrap() as f32;
    for frame in &frames {
        let ships = frame["ships"].as_array().unwrap().iter();
        let ships = ships.map(|ship| (float(&ship["x"]), float(&ship["y"]), ship["line"].as_u64()));
        let here = battle.ships().map(|s| (s.x, s.y, s.running.map(|at| at.line as u64)));
        assert_eq!(Vec::from_iter(ships), Vec::from_iter(here));
        let red = battle.missiles().filter(|missile| missile.fired_by.side == Side::Red);
        let shown = frame["redMissiles"].as_array().unwrap().iter().map(float);
        assert_eq!(Vec::from_iter(shown), Vec::from_iter(red.flat_map(|m| [m.x, m.y])));
        battle.step();
    }
    let losses = frames.iter().flat_map(|frame| lines(&frame["losses"], &["text"]));
    assert_eq!(
        Vec::from_iter(losses),
        Vec::from_iter(battle.losses().iter().map(|l| l.to_string()))
    );

    for (path, status, cause) in [
        ("battles/1/2?seed=26", 404, "seeds 1 to 25, and not at 26"),
        ("battles/1/1?seed=1", 404, "have not met"),
        ("battles/1/2/frames?seed=1&pageToken=-5", 400, "page token"),
        ("fleets/3", 404, "there is no fleet 3"),
        ("fleets/cy", 404, "there is no player"),
    ] {
        visitor.get(&format!("/v1/hill/{path}")).await.refused(status, cause);
    }
}

#[tokio::test]
async fn a_wrong_fleet_or_one_too_many_is_refused_with_the_cause() {
    let server = Server::of(hill(0));
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    let on_the_server = std::path::Path::new(gps_testing::ROOT).join("Cargo.toml");
    for (files, cause) in [
        (json!([]), "fleet.toml:1:1: the fleet has no such file"),
        (mothership("A", 0, "FIRE\n FIER"), "a:2:2: expected a statement"),
        (mothership("A", 0, "* A"), "go round in a loop"),
        (mothership("A", 0, "* ../a"), "outside the fleet's folder"),
        (mothership("A", 0, &format!("* {}", on_the_server.display())), "outside the fleet's"),
        (mothership("A", 0, "* src/lib.rs"), "there is no file"),
        (mothership("A", 0, &"FIRE\n".repeat(7000)), "limit of 32 KiB"),
        (mothership("A", 0, "# \0"), "not a text file"),
        (mothership("A", 214, ""), "outside its third"),
        (mothership("A\u{202e}", 0, ""), "control character"),
    ] {
        submit(&ann, files).await.refused(400, cause);
    }
    assert_eq!(server.count("hill.fleets").await, 0);

    submit(&ann, fuse(1)).await.ok();
    submit(&bob, fuse(2)).await.ok();
    submit(&bob, fuse(3)).await.refused(400, "your fleet 2 is still challenging");
    eventually(|| server.count("hill.pairings"), 1).await;
    bob.post("/v1/hill/withdraw", json!({})).await.ok();
    assert_eq!(server.count("hill.pairings").await, 0);

    let copies = "INSERT INTO hill.fleets (player_id, name, paths, texts, state)
                  SELECT player_id, name, paths, texts, state
                  FROM hill.fleets, generate_series(1, 99) WHERE id = 2";
    server.execute(copies).await;
    submit(&bob, fuse(3)).await.refused(429, "limit of 100 fleets in 24 hours");
    server.execute("UPDATE hill.fleets SET submitted_at = now() - interval '25 hours'").await;
    submit(&bob, fuse(3)).await.ok();
}

#[tokio::test]
async fn a_banned_players_fleet_leaves_and_challenges_again_when_the_ban_is_lifted() {
    let server = Server::of(hill(1));
    let admin = server.official("admin", "admin").await;
    submit(&server.player("ann").await, fuse(9)).await.ok();
    submit(&admin, fuse(5)).await.ok();
    settled(&admin).await;
    admin.post("/v1/players/ann/ban", json!({})).await.ok();
    submit(&server.player("cy").await, fuse(1)).await.ok();
    assert_eq!(settled(&admin).await, ["1 admin Fuse5 50 0 0 150", "2 cy Fuse1 0 0 50 0"]);

    admin.post("/v1/players/ann/unban", json!({})).await.ok();
    let back = ["1 ann 3 100", "2 admin 1.5 100", "3 cy 0 100"];
    eventually(|| admin.ranks("skirmish"), back).await;
}

#[tokio::test]
async fn a_challenger_that_cannot_fight_does_not_hold_up_the_line() {
    let server = Server::of(hill(0));
    for (name, steps) in [("ann", 1), ("bob", 2), ("cy", 3)] {
        submit(&server.player(name).await, fuse(steps)).await.ok();
    }
    server.execute("UPDATE hill.fleets SET texts[2] = 'DAMAGED' WHERE id = 2").await;
    let _worker = server.beside_of(hill(1));
    let visitor = server.visitor();
    assert_eq!(settled(&visitor).await, ["1 cy Fuse3 50 0 0 150", "2 ann Fuse1 0 0 50 0"]);
    assert_eq!(state(&visitor, "bob").await, "FLEET_STATE_WITHDRAWN");
}

#[tokio::test]
async fn a_fleet_that_is_built_to_be_slow_waits_for_the_others_and_check_proves_the_hill() {
    let server = Server::of(hill(1));
    let visitor = server.visitor();
    let (ann, slow, bob) =
        (server.player("ann").await, server.player("slow").await, server.player("bob").await);
    submit(&ann, mothership("Idle", 200, "DELAY 1")).await.ok();
    // Every ship fires in its own lane at each step, and looks at every missile a hundred times.
    let ship = |lane: i32| format!("{{ x = 0, y = {}, absolute = 'a' }}", 48 + 48 * lane);
    let ships = Vec::from_iter((1..9).map(ship)).join(", ");
    let listing = format!("name = 'Slow'\nmothership = {}\nship = [{ships}]", ship(0));
    let program = "IF (ALLYMISSILE NUMBER>999 BEARING 000 359)\nBEGIN\nEND\n".repeat(100) + "FIRE";
    submit(&slow, json!([{"path": "fleet.toml", "text": listing}, {"path": "a", "text": program}]))
        .await
        .ok();
    submit(&bob, fuse(5)).await.ok();
    eventually(|| state(&visitor, "bob"), "FLEET_STATE_ON_HILL").await;
    assert_eq!(state(&visitor, "slow").await, "FLEET_STATE_CHALLENGING");
    eventually(|| server.count("hill.pairings WHERE NOT fought AND 2 IN (newer, older)"), 2).await;

    assert_eq!(gps_hill::check(&server.pool()).await.unwrap(), [""; 0]);
    server
        .execute("UPDATE hill.pairings SET wins = wins + 1, losses = losses - 1 WHERE fought")
        .await;
    let faults = gps_hill::check(&server.pool()).await.unwrap();
    assert_eq!(
        (faults.len(), &*faults[0]),
        (3, "skirmish: the record of fleet 3 against 1 is not that of their battles")
    );
}
