//! `gps tally` and `gps convert` on every kind of event, and the help of `gps`.

use std::fs;

use gps_testing::{Terminal, lines};
use serde_json::{Value, json};

use crate::{EXAMPLE, assert_holds};

pub(crate) const RECAP: &str = "\
date,session,player1,player2,direction,boards,percent,masterPoints
2026-01-13,1,Ann,Bob,ALL,24,45.5,
2026-01-13,1,Cy,Di,ALL,24,54.5,12 black
2026-01-06,1,Ann,Bob,ALL,21,60,
2026-01-06,1,Cy,Di,ALL,21,40,
";

pub(crate) fn case(name: &str) -> String {
    format!("{}/../../engines/bridge-files/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A terminal with no service, whose folder has these files.
fn offline(files: &[(&str, &str)]) -> Terminal {
    let terminal = Terminal::new("not a service");
    files.iter().for_each(|(name, text)| fs::write(terminal.folder().join(name), text).unwrap());
    terminal
}

fn ranks(tally: &Value) -> Vec<String> {
    lines(&tally["ranking"], &["rank", "names", "average"])
}

#[test]
fn teams_get_their_ranking_matches_and_cards() {
    let (terminal, file) = (offline(&[]), case("closed-room.lin"));
    let tally = |option: &str| terminal.gps(&["tally", &file, option]);
    // 420 against -50 is 10 IMPs.
    let json = tally("--json").json();
    let fields = ["round", "home", "away", "boards", "impsHome", "impsAway"];
    assert_eq!(lines(&json["matches"], &fields), ["null Oaks Elms 1 10 0"]);
    assert_eq!(lines(&json["teams"], &["rank", "id", "name"]), ["1 Oaks Oaks", "2 Elms Elms"]);
    assert_eq!(lines(&json["ranking"], &["team", "average"])[0], "Oaks 10");

    let text = terminal.gps(&["tally", &file]).ok();
    assert_holds(
        &text,
        "Board  Open room   Score NS  Closed room  Score NS  Home\n\
        \x20  17  4S    N 10       420  4S    N  9        -50    10\n",
    );
    assert_holds(&text, "Cross-IMPs of the pairs\n");
    let brief = tally("--ranking").ok();
    assert!(brief.contains("Oaks  Elms") && !brief.contains("Open room"), "{brief}");
    assert_holds(&tally("--csv").ok(), "rank,id,name,total,players\n1,\"Oaks\",\"Oaks\",");
    assert_holds(&tally("--csv=matches").ok(), "\n,\"Oaks\",\"Elms\",1,10.0000,0.0000,");
    assert_eq!(tally("--csv=pairs").ok().lines().count(), 5);
}

#[test]
fn a_ruled_line_is_marked_in_every_form() {
    let (terminal, file) = (offline(&[]), case("split.pbn"));
    let text = terminal.gps(&["tally", &file]).ok();
    assert_holds(&text, " -50* ");
    assert_holds(&text, "\n* Ruling for 5 v 6: NS -50; EW -420\n");
    let json = terminal.gps(&["tally", &file, "--json"]).json();
    assert_eq!(
        lines(&json["boards"][0]["results"], &["ruling"]),
        ["null", "null", "NS -50; EW -420"]
    );
    let csv = terminal.gps(&["tally", &file, "--csv=details"]).ok();
    assert_holds(&csv, ",pointsEw,session,ruling\n");
    assert_holds(&csv, ",25.0000,1,\"NS -50; EW -420\"\n");
}

#[test]
fn untrimmed_butler_is_butler_with_a_flag() {
    let terminal = offline(&[]);
    let scoring = |more: &[&str]| {
        let file = case("butler-plain.pbn");
        let tally = terminal.gps(&[&["tally", &file, "--json"], more].concat()).json();
        lines(&json!([tally]), &["scoring", "untrimmed"]).concat()
    };
    assert_eq!([scoring(&[]), scoring(&["--scoring=butler"])], ["butler true", "butler null"]);
}

#[test]
fn boards_are_headed_by_their_session() {
    let (terminal, file) = (offline(&[]), case("two-sessions.xml"));
    let text = terminal.gps(&["tally", &file]).ok();
    let headings = text.lines().filter(|line| line.starts_with(['S', 'B']));
    let headings = Vec::from_iter(headings.filter_map(|line| line.split([',', ':']).next()));
    assert_eq!(headings, ["Session 1", "Board 1", "Session 2", "Board 1"]);
    let json = terminal.gps(&["tally", &file, "--json"]).json();
    assert_eq!(lines(&json["boards"], &["session", "number"]), ["1 1", "2 1"]);
    assert_eq!(lines(&json["sessions"], &["name"]), ["1", "2"]);
}

#[test]
fn an_individual_ranks_players_and_seats_them_by_id() {
    let players = String::from_iter((1..=8).map(|id| format!("{id} \"Player {id}\"\n")));
    let file = format!(
        "[Board \"1\"]\n[Scoring \"MP\"]\n[Competition \"Individuals\"]\n\
         [TotalScoreTable \"PlayerId;Name\"]\n{players}\
         [ScoreTable \"PlayerId_North;PlayerId_East;PlayerId_South;PlayerId_West;Score_NS\"]\n\
         1 2 3 4 420\n5 6 7 8 -50\n"
    );
    let terminal = offline(&[("solo.pbn", &file)]);
    let json = terminal.gps(&["tally", "solo.pbn", "--json"]).json();
    let results = lines(&json["boards"][0]["results"], &["ns", "north", "west"]);
    assert_eq!(results, ["1 & 3 1 4", "5 & 7 5 8"]);
    assert_holds(
        &terminal.gps(&["tally", "solo.pbn"]).ok(),
        "Rank  Player  Name      Average  Boards\n   1       1  Player 1  100.00%       1\n",
    );
}

#[test]
fn each_event_of_a_recap_has_its_own_ranking() {
    let terminal = offline(&[("club.csv", RECAP)]);
    let text = terminal.gps(&["tally", "club.csv"]).ok();
    assert_holds(
        &text,
        "club, 2026-01-13, Session 1: a ranking with no boards, scored by mp\n\
         Rank  Names      Average  Boards  Master points\n\
        \x20  1  Cy & Di     54.50%      24  12 black\n",
    );
    assert_holds(&text, "\n\nclub, 2026-01-06, Session 1: ");
    let json = terminal.gps(&["tally", "club.csv", "--json"]).json();
    assert_eq!(lines(&json["events"], &["date", "scoring"]), ["2026-01-13 mp", "2026-01-06 mp"]);
    assert_eq!(ranks(&json["events"][1]), [r#"1 ["Ann","Bob"] 60"#, r#"2 ["Cy","Di"] 40"#]);
    assert_eq!(json["events"][0]["ranking"][0]["masterPoints"], "12 black");
    let csv = terminal.gps(&["tally", "club.csv", "--csv"]).ok();
    assert_eq!(csv.lines().count(), 5);
    assert_holds(&csv, ",21,60.0000,2026-01-06,\"1\",\"club\"\n");

    let rescored = terminal.gps(&["tally", "club.csv", "--scoring=imp"]);
    assert_holds(&rescored.stderr, "no results to score again, so it stays mp");
    assert_eq!(rescored.ok(), text);
    let copied = terminal.shell("gps convert club.csv --to csv | gps tally -").ok();
    assert_eq!(copied, text);
    terminal.gps(&["convert", "club.csv", "--to", "pbn"]).failed("--event N picks one");
    terminal.shell("gps convert club.csv --to pbn --event 2 > one.pbn").ok();
    let one = terminal.gps(&["tally", "one.pbn", "--json"]).json();
    assert_eq!(ranks(&one), ranks(&json["events"][1]));
    terminal.gps(&["replay", "one.pbn"]).failed("one.pbn has a ranking but no boards");
}

#[test]
fn results_and_their_hands_tally_and_convert_as_one_event() {
    let terminal = offline(&[]);
    let [results, hands] = ["results.xml", "hands.pbn"].map(case);
    let whole = terminal.gps(&["tally", &hands, &results, "--json"]).json();
    let deals = lines(&whole["boards"], &["deal"]);
    assert!(deals.len() == 2 && deals.iter().all(|deal| deal.starts_with("N:")), "{deals:?}");
    assert_eq!(ranks(&whole), ranks(&terminal.gps(&["tally", &results, "--json"]).json()));

    let copy = |format: &str| {
        let file = terminal.gps(&["convert", &results, &hands, "--to", format]).ok();
        fs::write(terminal.folder().join("copy"), file).unwrap();
        terminal.gps(&["tally", "copy", "--json"]).json()
    };
    for format in ["pbn", "usebio", "csv"] {
        assert_eq!(ranks(&copy(format)), ranks(&whole), "{format}");
    }
    for format in ["pbn", "usebio", "lin"] {
        assert_eq!(lines(&copy(format)["boards"], &["deal"]), deals, "{format}");
    }
    let games = terminal.gps(&["convert", &results, &hands, "--json"]).json();
    assert_eq!(lines(&games["records"], &["deal"]), deals);
}

#[test]
fn a_pasted_link_is_read_and_never_fetched() {
    let (terminal, link) = (offline(&[]), fs::read_to_string(case("link.txt")).unwrap());
    for input in [link.trim(), &case("link.txt")] {
        assert_holds(&terminal.gps(&["replay", input]).ok(), "2S by South, 8 tricks");
    }
    terminal.gps(&["replay", "https://club.example/night.pbn"]).failed("nothing is fetched");
}

#[test]
fn json_into_a_pipe_that_closes_is_no_failure() {
    let terminal = offline(&[]);
    let run = terminal.shell("gps shuffle --boards 2000 --json | head -1");
    assert_eq!((run.stderr.clone(), run.ok()), (String::new(), "{\n".to_owned()));
}

#[test]
fn help_knows_every_command_and_a_mistake_is_named() {
    let terminal = offline(&[]);
    let all = terminal.gps(&["help"]).ok();
    let listed = all.split("Commands:\n").nth(1).unwrap().lines().take_while(|l| !l.is_empty());
    let commands = Vec::from_iter(listed.filter_map(|line| line[2..].split(' ').next()));
    assert!(commands.contains(&"play"));
    for command in commands.into_iter().filter(|command| !command.is_empty()) {
        assert_holds(&terminal.gps(&["help", command]).ok(), &format!("Usage: gps {command}"));
    }
    let play = terminal.gps(&["help", "play"]).ok();
    assert_holds(&play, "-pn -pe -ps -pw");
    for asked in [&["play", "--help"][..], &["help", "play", "set"], &["-G", "-h"]] {
        assert_eq!(terminal.gps(asked).ok(), play, "{asked:?}");
    }
    assert_holds(&terminal.gps(&["help", "tally", "--csv"]).ok(), "Usage: gps tally");
    for (wrong, cause) in [
        (&["--json", "play"][..], "the full-screen client has no --json"),
        (&["yahtzee"], "`gps play yahtzee` starts it"),
        (&[EXAMPLE], "that is a file"),
    ] {
        let run = terminal.gps(wrong);
        assert_holds(&run.stderr, cause);
        assert_eq!(run.code, Some(2));
    }
}
