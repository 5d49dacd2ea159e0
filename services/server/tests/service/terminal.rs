//! The `gps` command.

use std::collections::HashMap;
use std::fs;

use gps_testing::{Run, Server, Table, Terminal, claim, lines, text};
use serde_json::json;

use crate::{EXAMPLE, assert_holds, front_page, small_event};

pub(crate) fn organiser(server: &Server) -> Terminal {
    let terminal = Terminal::new(&server.url());
    terminal.gps(&["register", "org"]).ok();
    server.operate(&["grant", "org", "organiser"]).ok();
    terminal
}

/// Imports a file. Each player's mean must be that of their pair in `gps tally`; this counts them.
fn import_and_compare(terminal: &Terminal, file: &str) -> usize {
    terminal.gps(&["import", file]).ok();
    let tally = terminal.gps(&["tally", file, "--json"]).json();
    let ladder = terminal.gps(&["scoreboard", &text(&tally["scoring"]), "--all", "--json"]).json();
    let entries = ladder["entries"].as_array().unwrap().iter();
    let ours: HashMap<_, _> =
        entries.map(|e| (&e["player"], (&e["average"], &e["played"]))).collect();
    let pairs = tally["ranking"].as_array().unwrap().iter();
    let wanted = pairs.flat_map(|pair| {
        let names = pair["names"].as_array().unwrap().iter();
        names.map(|name| (name, (&pair["average"], &pair["boards"])))
    });
    assert_eq!(ours, wanted.collect());
    ours.len()
}

#[tokio::test]
async fn an_okbridge_night_fills_the_scoreboard_and_the_page() {
    let Some(corpus) = gps_corpus::folder() else { return };
    let server = Server::start();
    let file = corpus.join("events/OKB_v20.pbn");
    assert_eq!(import_and_compare(&organiser(&server), file.to_str().unwrap()), 344);
    assert_holds(&front_page(&server.visitor()).await, " +3.01 23 3 ");
    server.operate(&["check"]).ok();
}

#[test]
fn the_example_event_goes_from_file_to_scoreboard_whois_and_traveller() {
    let server = Server::start();
    let terminal = organiser(&server);
    assert_eq!(import_and_compare(&terminal, EXAMPLE), 16);
    assert_holds(&terminal.gps(&["import", EXAMPLE]).ok(), "is event 1 already; nothing changed");
    assert_eq!(
        terminal.gps(&["scoreboard", "mp", "--page-size", "2"]).ok(),
        "Matchpoints: 16 players\n\
         Rank  Player        Average  Boards\n\
        \x20  1  Elin Överbid   70.63%      21\n\
        \x20  1  Finn Slamm     70.63%      21\n"
    );
    assert_holds(&terminal.gps(&["whois", "elin överbid"]).ok(), "rank 1 of 16, 70.63% over 21");
    let results = terminal.gps(&["results", "--player", "Finn Slamm"]).ok();
    assert_holds(&results, " 1  2026-01-06      1  NS    Elin Överbid  3S");
    assert_holds(&terminal.gps(&["board", "1"]).ok(), "♠ KJT                   ♠ AQ7543");

    assert_holds(&terminal.gps(&["events"]).ok(), "Made-up club night");
    assert_holds(&terminal.gps(&["events", "--remove", "1"]).ok(), "with its 84 results");
    assert_holds(&terminal.gps(&["scoreboard", "mp"]).ok(), "0 players");
}

#[test]
fn one_bad_file_stops_an_import_of_several() {
    let server = Server::start();
    let terminal = organiser(&server);
    fs::write(terminal.folder().join("letter.txt"), "Dear Ann,").unwrap();
    terminal.gps(&["import", EXAMPLE, "letter.txt"]).failed("letter.txt: this is not a PBN, LIN");
    terminal.gps(&["import", EXAMPLE, "lost.pbn"]).failed("cannot read lost.pbn");
    assert_eq!(terminal.gps(&["events", "--json"]).json()["events"], json!([]));
}

#[test]
fn a_login_is_kept_from_one_command_to_the_next() {
    let mut server = Server::start();
    let terminal = Terminal::new(&server.url());
    terminal.gps(&["results"]).failed("you are not logged in");
    terminal.gps(&["register", "ann", "--email", "ann@club.example"]).ok();
    terminal.gps(&["import", EXAMPLE]).failed("gps-server grant NAME organiser");
    let mut no_url = terminal.command(&["profile", "--full-name", "Ann Other"]);
    let whois = Run::of(no_url.env_remove("GPS_URL"), &[]).ok();
    assert_holds(&whois, "Full name    Ann Other\n  E-mail       ann@club.example");

    Run::of(terminal.command(&["password"]).env("GPS_NEW_PASSWORD", "battery staple"), &[]).ok();
    assert_eq!(terminal.gps(&["logout"]).ok(), "ann is logged out.\n");
    assert!(!terminal.gps(&["whois", "ann"]).ok().contains("club.example"));
    terminal.gps(&["login", "ann"]).failed("the name or the password is wrong");
    let mut piped = terminal.command(&["login", "ann"]);
    assert_holds(&Run::of(piped.env_remove("GPS_PASSWORD"), b"battery staple\r\n").ok(), "as ann");

    server.stop();
    terminal.gps(&["tables"]).failed("is it running?");
    assert_eq!(terminal.gps(&["whois"]).code, Some(2));
}

#[tokio::test]
async fn tables_players_and_results_show_the_play() {
    let server = Server::start();
    let terminal = Terminal::new(&server.url());
    assert_eq!(terminal.gps(&["tables"]).ok(), "No table is open.\n");
    let table = Table::new(&server, "a").await;
    assert_holds(
        &terminal.gps(&["tables"]).ok(),
        "1  a.N   a.N    a.E   a.S    a.W   unranked  club",
    );
    let players = terminal.gps(&["players", "A.N", "--json"]).json();
    assert_eq!(
        lines(&players["players"], &["player", "seat"]),
        ["a.N N", "a.E E", "a.S S", "a.W W"]
    );

    let play = table.deal("IMP").await;
    table.finish(&play, &claim(&play, "4S", 10)).await;
    terminal.gps(&["board", "1"]).failed("still being played");
    terminal.gps(&["login", "a.W"]).ok();
    assert_holds(&terminal.gps(&["results"]).ok(), "EW    a.E      4S        N       10   -420");

    server.operate(&["grant", "a.W", "admin"]).ok();
    assert_eq!(terminal.gps(&["admin", "ban", "a.n"]).ok(), "a.N is banned.\n");
    assert_eq!(terminal.gps(&["players"]).ok(), "Nobody is at a table.\n");
    terminal.gps(&["admin", "mute", "a.n"]).ok();
    for (command, news) in [
        ("unban", "is no longer banned"),
        ("unban", "had no ban to lift"),
        ("unmute", "is no longer muted"),
        ("unmute", "had no mute to lift"),
    ] {
        assert_eq!(terminal.gps(&["admin", command, "a.n"]).ok(), format!("a.N {news}.\n"));
    }
    server.visitor().log_in("a.N", gps_testing::PASSWORD).await.ok();
}

#[test]
fn tally_needs_no_service_and_keeps_warnings_out_of_its_json() {
    let terminal = Terminal::new("not a service");
    let file = small_event("Tuesday") + "5 6 many\n";
    let run =
        Run::of(&mut terminal.command(&["tally", "-", "--json", "--scoring=mp"]), file.as_bytes());
    assert_holds(&run.stderr, "warning: standard input:12: board 1: ");
    let tally = run.json();
    let results =
        lines(&tally["boards"][0]["results"], &["ns", "ew", "scoreNs", "count", "pointsNs"]);
    assert_eq!(results, ["1 2 420 1 100", "3 4 -50 1 0"]);
    let winner =
        json!({"rank": 1, "id": "1", "names": ["Ann", "Bob"], "boards": 1, "average": 100.0});
    assert_eq!((&tally["scoring"], &tally["ranking"][0]), (&json!("mp"), &winner));
}

#[test]
fn real_events_reach_the_scoreboard_with_their_published_tie() {
    let Some(corpus) = gps_corpus::folder() else { return };
    let server = Server::start();
    let terminal = organiser(&server);
    let path = |name: &str| corpus.join("events").join(name).to_str().unwrap().to_owned();
    assert_eq!(import_and_compare(&terminal, &path("compscore_cross_imp_howell.xml")), 18);
    assert_eq!(import_and_compare(&terminal, &path("ruter_sm1.pbn")), 72);

    // Partners share a rank, so the pair that was published as nth has the rank 2n - 1.
    let file = String::from_utf8_lossy(&fs::read(path("ruter_sm1.pbn")).unwrap()).into_owned();
    let rows = file.split("[TotalScoreTable").nth(1).unwrap().lines().skip(1).take(36);
    let published = rows.map(|row| row.split_whitespace().next().unwrap().parse::<u32>().unwrap());
    let mut wanted: Vec<String> =
        published.flat_map(|n| [2 * n - 1; 2]).map(|n| n.to_string()).collect();
    let ladder = terminal.gps(&["scoreboard", "mp", "--all", "--json"]).json();
    assert_eq!(lines(&ladder["entries"], &["rank"]), wanted);
    wanted.dedup();
    assert_eq!(wanted.len(), 35);
}
