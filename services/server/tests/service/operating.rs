//! Starting, stopping and splitting the server.

use gps_testing::{Run, Server, Table, claim, eventually, program};

use crate::{assert_holds, front_page};

#[tokio::test]
async fn the_private_postgres_ends_with_the_last_process_that_uses_it() {
    let folder = format!("the club's \"data\"; $HOME/{}", "deep/".repeat(30));
    let mut server = Server::private(&[("GPS_DATA_DIR", &folder)]);
    let ann = server.player("ann").await;
    server.kill();
    assert!(server.postgres_runs());

    server.restart(&[]);
    let _watching = ann.request("get", "/v1/lobby/changes").send().await.unwrap();
    assert!(server.stop().unwrap().success());
    assert!(!server.postgres_runs());

    assert_eq!(server.operate(&["grant", "ANN", "admin"]).ok(), "ann now has the role admin.\n");
    assert!(!server.postgres_runs());
    server.restart(&[]);
    assert_eq!(ann.get("/v1/me").await.ok()["role"], "ROLE_ADMIN");
}

#[tokio::test]
async fn a_database_url_takes_the_place_of_the_private_postgres() {
    let owner = Server::private(&[]);
    owner.execute("CREATE DATABASE club").await;
    let url = format!("postgres://gps@localhost/club?host={}", owner.cluster().display());
    owner.operate(&["check", "--database-url", &url]).failed("run `gps-server serve` first");

    let server = owner.beside(&[("DATABASE_URL", &url)]);
    server.official("ann", "admin").await;
    owner.visitor().get("/v1/players/ann").await.refused(404, "there is no player");
}

#[tokio::test]
async fn a_start_that_cannot_work_says_why() {
    let server = Server::private(&[]);
    let in_use = server.url().replace("http://", "");
    server.operate(&["serve", "--listen", &in_use]).failed("cannot listen on");
    server.operate(&["grant", "nobody", "admin"]).failed("there is no player \"nobody\"");
    server.operate(&["check", "--data-dir", "elsewhere"]).failed("holds no database");
    std::fs::write(server.folder().join("notes"), "").unwrap();
    let mut serve = program("gps-server");
    serve.args(["serve", "--listen", "127.0.0.1:0", "--data-dir", "notes"]);
    Run::of(serve.current_dir(server.folder()), &[]).failed("it is a file, and a folder is needed");
    server.operate(&["check", "--database-url", "club"]).failed("must start with postgres://");
    let socket = server.cluster().join("nowhere");
    let url = format!("postgres://gps:hunter2@localhost/club?host={}", socket.display());
    let run = server.operate(&["check", "--database-url", &url]);
    run.failed("cannot connect to the database club");
    assert!(!run.stderr.contains("hunter2"));

    let run = Run::of(program("gps-server").arg("serve").env("GPS_MIN_BOARDS", "many"), &[]);
    assert_eq!(run.code, Some(2));
    assert_holds(&run.stderr, "--min-boards");

    server.execute("INSERT INTO _sqlx_migrations VALUES (9999, '', now(), true, '', 0)").await;
    for command in [&["check"][..], &["serve", "--listen", "127.0.0.1:0"]] {
        server.operate(command).failed("a newer gps-server has upgraded this database");
    }
}

#[tokio::test]
async fn each_role_can_run_in_a_process_of_its_own() {
    let scoreboard = Server::with(&[("GPS_ROLES", "scoreboard")]);
    let mut peers = format!("scoreboard={}", scoreboard.url());
    let mut processes = Vec::new();
    for role in ["players", "duplicate", "house", "directory", "web", "gateway"] {
        let process = scoreboard.beside(&[("GPS_ROLES", role), ("GPS_PEERS", &peers)]);
        peers += &format!(",{role}={}", process.url());
        processes.push(process);
    }
    let gateway = processes.pop().unwrap();
    let table = Table::new(&gateway, "a").await;
    let play = table.deal("IMP").await;
    table.finish(&play, &claim(&play, "1C", 7)).await;
    let [north, east, ..] = &table.players;
    eventually(async || north.get("/v1/me").await.ok()["standings"][0]["played"].clone(), 1).await;
    assert_holds(&front_page(north).await, " a.W provisional ");

    east.log_out().await.ok();
    eventually(async || east.board(&play).await.status, 401).await;
    processes[1].kill();
    north.board(&play).await.refused(503, "the duplicate role is not answering");
    north.get("/v1/tables").await.ok();
}
