//! What users stored with a release opens whole.

use std::path::Path;

use gps_releases::answers::{Asker, Question, departures};
use gps_testing::house::play_on;
use gps_testing::{Database, PASSWORD, Run, Server, Terminal, eventually, text};
use serde_json::Value;

use crate::{left_in_place, read, releases};

async fn gives_the_same_answers(release: &Path, server: &Server) {
    let home = gps_releases::home(release, &server.url());
    let (mut asker, mut faults) = (Asker::new(server, &home), Vec::new());
    for line in read(release, "answers.jsonl").lines() {
        let (question, answer): (Question, Value) = serde_json::from_str(line).unwrap();
        faults.extend(departures(&question.join(" "), &answer, &asker.ask(&question).await));
    }
    assert!(faults.is_empty(), "since {}:\n{}", release.display(), faults.join("\n"));

    let mut bot = server.visitor();
    bot.access_token = Some(read(release, "home/bot.key").trim().to_owned());
    assert_eq!(bot.get("/v1/me").await.ok()["name"], "bot");
    bot.log_in("cheat", PASSWORD).await.refused(403, "two accounts");
    server.operate(&["check"]).ok();
}

/// Three people and a robot finish the hand, and its result counts.
async fn the_table_plays_on(server: &Server) {
    let (visitor, mut people) = (server.visitor(), Vec::new());
    for name in ["h.N", "h.E", "h.S"] {
        people.push(visitor.with_login(&visitor.log_in(name, PASSWORD).await.ok()));
    }
    let id = text(&visitor.get("/v1/tables").await.ok()["tables"][0]["id"]);
    play_on(&people, &format!("/v1/tables/{id}"), 52).await;
    let end = people[0].get(&format!("/v1/tables/{id}/view")).await.ok();
    assert_eq!(end["cards"].as_array().unwrap().len(), 52);

    eventually(async || visitor.ranks("imp-robots").await.len(), 3).await;
    let board =
        people[0].get(&format!("/v1/boards/{}", text(&end["heading"]["boardId"]))).await.ok();
    let own = board["results"].as_array().unwrap().iter().find(|line| line["north"] == "h.N");
    assert_eq!(own.unwrap()["cards"], end["cards"]);
    server.operate(&["check"]).ok();
}

#[tokio::test]
async fn a_backup_restores_gives_the_same_answers_and_its_table_plays_on() {
    for release in releases() {
        let mut server = Server::on(Database::blank());
        Run::of(server.command(&["restore"]).arg(release.join("backup")), &[]).ok();
        server.restart(&[]);
        gives_the_same_answers(&release, &server).await;
        the_table_plays_on(&server).await;
    }
}

#[tokio::test]
async fn a_database_left_in_place_gives_the_same_answers_and_its_table_plays_on() {
    for release in releases() {
        let mut server = Server::on(left_in_place(&release));
        server.restart(&[]);
        gives_the_same_answers(&release, &server).await;
        the_table_plays_on(&server).await;
    }
}

#[tokio::test]
async fn the_released_roles_each_in_a_process_of_its_own_serve_all_that_they_served() {
    for release in releases() {
        let (unstarted, interface) =
            (Server::on(left_in_place(&release)), read(&release, "interface.txt"));
        let named = |fact| str::strip_prefix(fact, "command gps-server serve: --roles may be ");
        let mut roles = Vec::from_iter(interface.lines().filter_map(named));
        // Those that call others start after them.
        let callers = ["house", "directory", "players", "web", "gateway"];
        roles.sort_by_key(|role| callers.iter().position(|caller| caller == role));
        let (mut processes, mut peers) = (Vec::new(), Vec::new());
        for role in roles {
            let mut settings = vec![("GPS_ROLES", role)];
            let known = peers.join(",");
            settings.extend((!known.is_empty()).then_some(("GPS_PEERS", &*known)));
            let process = unstarted.beside(&settings);
            peers.push(format!("{role}={}", process.url()));
            processes.push(process);
        }
        let gateway = processes.last().unwrap();
        gives_the_same_answers(&release, gateway).await;
        the_table_plays_on(gateway).await;
    }
}

#[test]
fn saved_settings_are_read() {
    for release in releases() {
        let home: Terminal = gps_releases::home(&release, gps_releases::SAVED_URL);
        let screen = home.screen(&["-s", "me", "-p", "0"], &[]);
        let start = screen.expect("nan sits North").text();
        assert!(!start.contains(".okdefaults") && !start.contains(".okbridgerc"), "{start}");
        screen.enter("/CCDEF acol").expect("Weak no trump, four-card majors");
        screen.enter("/BELL").expect("The bell is on");
    }
}
