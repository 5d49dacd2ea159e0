//! Backing up and restoring.

use gps_testing::{PASSWORD, Run, Server, Table, claim, eventually};
use serde_json::json;

use crate::{EXAMPLE, import};

/// The rows of a backup, but for the keys and the log, to which a restore adds.
fn lasting(backup: &str) -> Vec<&str> {
    let changed = ["signing_keys", "kept_logins", "role_key", "audit"];
    let is_changed =
        |part: &str| changed.iter().any(|name| part.starts_with(&format!("players.{name} ")));
    let tables = backup.split("\nsequence ").next().unwrap().split("\ntable ");
    let mut rows = Vec::from_iter(tables.filter(|part| !is_changed(part)).flat_map(str::lines));
    rows.sort_unstable();
    rows
}

#[tokio::test]
async fn a_backup_restores_every_row_and_the_logins() {
    let server = Server::start();
    let admin = server.official("admin", "admin").await;
    import(&admin, "", std::fs::read(EXAMPLE).unwrap()).await.ok();
    admin.send("patch", "/v1/me", r#"{"fullName": "\\. Zoë \\N"}"#).await.ok();
    let table = Table::new(&server, "a").await;
    admin.post("/v1/lobby/messages", json!({"to": "a.N", "text": "welcome"})).await.ok();
    table.players[0].post("/v1/reports", json!({"name": "admin"})).await.ok();
    let play = table.deal("IMP").await;
    table.finish(&play, &claim(&play, "1C", 7)).await;
    eventually(|| server.count("duplicate.marks"), 0).await;
    eventually(async || admin.ranks("imp").await.len(), 4).await;
    eventually(async || admin.ranks("rating").await.len(), 10).await;
    server.operate(&["backup", "club.backup"]).ok();
    let backup = std::fs::read_to_string(server.folder().join("club.backup")).unwrap();
    let late = server.player("late").await;

    // It has been started once, as a stack usually has.
    let mut copy = Server::start();
    let restore =
        |to: &Server, file: &str| Run::of(&mut to.command(&["restore", "-"]), file.as_bytes());
    restore(&copy, &backup).failed("a server is using the database");
    copy.stop();
    restore(&copy, "[Event \"x\"]\n").failed("not a backup");
    restore(&copy, &backup[..backup.floor_char_boundary(backup.len() / 2)]).failed("cut short");
    restore(&copy, &backup.replace("Zoë", "Zoe")).failed("checksum is wrong");
    restore(&copy, &backup.replacen("migrations 1", "migrations 9999 1", 1)).failed("a newer");
    restore(&copy, &backup.replace('\n', "\r\n")).ok();
    assert_eq!(lasting(&copy.operate(&["backup", "-"]).ok()), lasting(&backup));
    restore(&copy, &backup).failed("has accounts already");

    copy.restart(&[]);
    copy.operate(&["check"]).ok();
    for ladder in ["imp", "mp?pageSize=100", "rating?pageSize=100"] {
        assert_eq!(copy.visitor().ranks(ladder).await, admin.ranks(ladder).await);
    }
    let at_copy = |caller: &gps_testing::Caller| {
        let login =
            json!({"accessToken": caller.access_token, "refreshToken": caller.refresh_token});
        copy.visitor().with_login(&login)
    };
    assert_eq!(at_copy(&admin).get("/v1/me").await.ok()["fullName"], "\\. Zoë \\N");
    at_copy(&admin).refresh("").await.ok();
    copy.visitor().log_in("a.N", PASSWORD).await.ok();
    // The newcomer gets the id that the lost account had.
    copy.player("newcomer").await.get("/v1/me").await.ok();
    at_copy(&late).get("/v1/me").await.refused(401, "not one that this service gave out");
    let keys = "pg_constraint WHERE contype = 'f'";
    assert_eq!(copy.count(keys).await, server.count(keys).await);
}

#[tokio::test]
async fn backups_are_taken_when_due_and_only_the_latest_are_kept() {
    let mut server = Server::start();
    server.player("ann").await;
    let folder = server.folder().join("backups");
    std::fs::create_dir(&folder).unwrap();
    for name in ["gps-2020-01-01-030000.backup", "gps-2020-01-02-030000.backup", "my.backup"] {
        std::fs::write(folder.join(name), "").unwrap();
    }
    let names = async || {
        let all = std::fs::read_dir(&folder).unwrap();
        let mut all =
            Vec::from_iter(all.map(|one| one.unwrap().file_name().into_string().unwrap()));
        all.sort();
        all
    };
    server.restart(&[("GPS_BACKUP_DIR", "backups"), ("GPS_BACKUP_KEEP", "2")]);
    eventually(async || names().await.contains(&"gps-2020-01-01-030000.backup".into()), false)
        .await;
    let [old, new, own] = <[_; 3]>::try_from(names().await).unwrap();
    assert_eq!([old, own], ["gps-2020-01-02-030000.backup", "my.backup"]);
    let mut copy = Server::start();
    copy.stop();
    copy.operate(&["restore", folder.join(&new).to_str().unwrap()]).ok();
    assert_eq!(copy.count("players.members WHERE name = 'ann'").await, 1);

    let free =
        std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let prometheus = gps_testing::Caller::at(&format!("http://{free}"));
    for (folder, overdue) in [("backups", 0), ("backups/my.backup", 1)] {
        server.restart(&[("GPS_BACKUP_DIR", folder), ("GPS_METRICS_LISTEN", &free)]);
        let line = format!("\ngps_backup_overdue {overdue}\n");
        eventually(async || prometheus.get("/metrics").await.text.contains(&line), true).await;
    }
    assert_eq!(names().await[1], new);
}

#[tokio::test]
async fn a_backup_says_what_it_wrote_and_one_that_fails_leaves_the_last_as_it_was() {
    let server = Server::start();
    let said = server.operate(&["backup", "club.backup"]).ok();
    let read = || std::fs::read(server.folder().join("club.backup")).unwrap();
    let before = read();
    assert_eq!(said, format!("The backup is in club.backup ({} bytes).\n", before.len()));

    // The next one waits at a locked table, part of the way through, and loses its connection there.
    server.player("ann").await;
    let mut lock = server.database().await;
    sqlx::raw_sql("BEGIN; LOCK players.members").execute(&mut lock).await.unwrap();
    let mut command = server.command(&["backup", "club.backup"]);
    let backup = tokio::task::spawn_blocking(move || Run::of(&mut command, &[]));
    let waiting = "pg_stat_activity WHERE datname = current_database()
                   AND wait_event_type = 'Lock' AND query LIKE 'COPY%'";
    eventually(|| server.count(waiting), 1).await;
    server.execute(&format!("SELECT pg_terminate_backend(pid) FROM {waiting}")).await;
    backup.await.unwrap().failed("cannot back up to club.backup");
    assert!(read() == before, "the older backup was changed");
}
