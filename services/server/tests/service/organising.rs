//! An organiser's commands: importing events, showing them, and getting them back out.

use std::fs;

use gps_testing::{Server, Terminal, eventually, lines};
use serde_json::json;

use crate::tallies::{RECAP, case};
use crate::terminal::organiser;
use crate::{EXAMPLE, assert_holds};

fn write(terminal: &Terminal, name: &str, text: &str) {
    fs::write(terminal.folder().join(name), text).unwrap();
}

fn read(terminal: &Terminal, name: &str) -> String {
    fs::read_to_string(terminal.folder().join(name)).unwrap()
}

/// The id of the event that is listed first.
fn newest(terminal: &Terminal) -> String {
    lines(&terminal.gps(&["events", "--json"]).json()["events"], &["id"]).remove(0)
}

#[test]
fn hands_come_beside_their_results_or_later() {
    let server = Server::start();
    let terminal = organiser(&server);
    let [results, hands] = ["results.xml", "hands.pbn"].map(case);
    let deals_then_remove = || {
        let id = newest(&terminal);
        let deals = lines(&terminal.gps(&["events", &id, "--json"]).json()["boards"], &["deal"]);
        terminal.gps(&["events", "--remove", &id]).ok();
        assert_eq!(terminal.gps(&["events"]).ok(), "No event has been imported.\n");
        deals.iter().filter(|deal| deal.starts_with("N:")).count()
    };
    for files in [&[&*hands, &results][..], &[&results, "--hands", &hands]] {
        terminal.gps(&[&["import"], files].concat()).ok();
        assert_eq!(deals_then_remove(), 2);
    }
    terminal.gps(&["import", &hands]).failed("`FILE --add-to ID` adds hands later");
    terminal.gps(&["import", &results, &hands, EXAMPLE]).failed("no file of results goes with it");

    terminal.gps(&["import", &results]).ok();
    let add = || terminal.gps(&["import", &hands, "--add-to", &newest(&terminal)]).ok();
    assert_holds(&add(), "Added the hands to event ");
    assert_holds(&add(), "has these hands already");
    assert_eq!(deals_then_remove(), 2);

    fs::copy(&results, terminal.folder().join("march.xml")).unwrap();
    fs::copy(&hands, terminal.folder().join("March.pbn")).unwrap();
    terminal.gps(&["import", "March.pbn", EXAMPLE, "march.xml"]).ok();
    assert_holds(&terminal.gps(&["events", "download", &newest(&terminal)]).ok(), "JT64.AQT93");
}

#[test]
fn a_recap_imports_as_events_that_list_by_the_day_played() {
    let server = Server::start();
    let terminal = organiser(&server);
    write(&terminal, "club.csv", RECAP);
    let imported = terminal.gps(&["import", "club.csv", &case("results.xml")]).ok();
    assert_holds(&imported, "Imported a recap of 2 events:");
    let listed = terminal.gps(&["events", "--json"]).json();
    assert_eq!(
        lines(&listed["events"], &["id", "date"]),
        ["3 2026-03-03", "1 2026-01-13", "2 2026-01-06"]
    );
    assert_holds(&terminal.gps(&["events", "1"]).ok(), "2  Cy & Di     54.50%      24  12 black");

    write(&terminal, "club.csv", &RECAP.replace("54.5", "55.5").replace(",60,", ",61,"));
    terminal.gps(&["import", "club.csv"]).failed("--replace 1");
    terminal.gps(&["import", "club.csv", "--replace", "1,2"]).ok();
    assert_holds(&terminal.gps(&["events", "2"]).ok(), "61.00%");
}

#[test]
fn a_doubt_comes_with_the_merge_that_settles_it() {
    let server = Server::start();
    let terminal = organiser(&server);
    let first = fs::read_to_string(case("club-one.xml")).unwrap();
    terminal.gps(&["import", &case("club-one.xml")]).ok();
    write(&terminal, "next.xml", &first.replace("03/03", "10/03").replace(">101<", ">901<"));
    let preview = terminal.gps(&["import", "next.xml", "--dry-run"]).ok();
    for part in ["Would import Harbour Tuesday", "Ivy Marsh & Tom Reed", "1 name in doubt:"] {
        assert_holds(&preview, part);
    }
    assert_eq!(newest(&terminal), "1");

    let imported = terminal.gps(&["import", "next.xml"]).ok();
    let command = imported.split("If they are one: ").nth(1).unwrap().lines().next().unwrap();
    assert_holds(&terminal.shell(command).ok(), "is merged into Ivy Marsh");
}

#[test]
fn an_imported_match_shows_the_card_that_its_file_has() {
    let server = Server::start();
    let (terminal, file) = (organiser(&server), case("closed-room.lin"));
    let tally = terminal.gps(&["tally", &file]).ok();
    let (_, rankings) = tally.split_once('\n').unwrap();
    let teams = rankings.split("\n\n").next().unwrap();
    assert_holds(&terminal.gps(&["import", &file, "--dry-run"]).ok(), teams);
    terminal.gps(&["import", &file]).ok();
    let shown = terminal.gps(&["events", &newest(&terminal)]).ok();
    let card = tally.lines().find(|line| line.starts_with("   17")).unwrap();
    for part in [teams, card, "Cross-IMPs of the pairs"] {
        assert_holds(&shown, part);
    }
    assert!(!terminal.gps(&["events", &newest(&terminal), "--ranking"]).ok().contains(card));
}

#[tokio::test]
async fn a_ruling_is_marked_and_downloads_in_each_format() {
    let server = Server::start();
    let terminal = organiser(&server);
    terminal.gps(&["import", &case("results.xml")]).ok();
    server.operate(&["grant", "org", "admin"]).ok();
    terminal.gps(&["login", "org"]).ok();
    let ruling = "NS 60% of 420 and 40% of -50; EW -420, fined 10%";
    terminal.gps(&["admin", "adjust", "1", ruling]).ok();
    terminal.gps(&["admin", "adjust", "2", "65%/35%"]).ok();
    let board = terminal.gps(&["board", "1"]).ok();
    let note = format!("* Ruling for Ivy Marsh & Tom Reed v Una Brook & Vic Stone: {ruling}\n");
    for part in ["weighted*", "65%/35%*", &note] {
        assert_holds(&board, part);
    }
    assert_holds(&terminal.gps(&["results", "--player", "Una Brook"]).ok(), " -420* ");
    assert_eq!(terminal.gps(&["admin", "adjust", "1", "NS 420"]).code, Some(2));

    let places = |arguments: &[&str]| {
        let ranking = terminal.gps(arguments).json()["ranking"].take();
        lines(&ranking, &["rank", "id", "average"])
    };
    let published = places(&["events", "1", "--json"]);
    for (name, start) in [("a.pbn", "% PBN"), ("a.XML", "<?xml"), ("a.csv", "date,")] {
        terminal.gps(&["events", "download", "1", name]).ok();
        assert!(read(&terminal, name).trim_start_matches('\u{feff}').starts_with(start), "{name}");
        assert_eq!(places(&["tally", name, "--json"]), published, "{name}");
    }
    let download = |more: &[&str]| terminal.gps(&[&["events", "download", "1"], more].concat());
    download(&["a.csv", "--to", "pbn"]).failed("a.csv is there already");
    download(&["a.csv", "--to", "pbn", "--force"]).ok();
    assert_eq!(read(&terminal, "a.csv"), download(&[]).ok());
    download(&["a.lin"]).failed("LIN needs deals");
    terminal.gps(&["events", "download", "9"]).failed("there is no event 9");

    let rows = async || terminal.gps(&["scoreboard", "mp", "--csv"]).ok().lines().count();
    eventually(rows, 1 + 12).await;
}

#[test]
fn a_files_ending_gives_its_format() {
    let server = Server::start();
    let terminal = organiser(&server);
    terminal.gps(&["import", EXAMPLE]).ok();
    let save = |name: &str| terminal.gps(&["results", "--player", "Finn Slamm", name]);
    for (name, start) in [
        ("mine", "% PBN"),
        ("mine.PBN", "% PBN"),
        ("mine.lin", "qx|o1|pn|"),
        ("mine.Csv", "\u{feff}id,date,event,board,side,partner,"),
        ("mine.xml", "<?xml"),
        ("mine.usebio", "<?xml"),
        ("mine.json", "{\n  \"records\""),
        ("mine.txt", "Board 1"),
    ] {
        // Saving the same again is no error.
        for _ in 0..2 {
            assert_holds(&save(name).ok(), "Saved 21 boards");
        }
        assert!(read(&terminal, name).starts_with(start), "{name}: {:.80}", read(&terminal, name));
    }
    assert_holds(&read(&terminal, "mine.Csv"), ",1,NS,Elin Överbid,3S,");
    let tally = terminal.gps(&["tally", "mine.xml", "--json"]).json();
    assert_eq!(tally["ranking"][0]["names"], json!(["Elin Överbid", "Finn Slamm"]));

    write(&terminal, "accounts.csv", "rent,40\n");
    save("accounts.csv").failed("nothing is saved: accounts.csv is there already");
    assert_eq!(read(&terminal, "accounts.csv"), "rent,40\n");
}
