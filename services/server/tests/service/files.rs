//! Files that players download, deal, convert and replay.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use gps_testing::{Run, Server, Table, Terminal, claim, lines, play_out, text};
use serde_json::{Value, json};

use crate::{EXAMPLE, assert_holds, event};

const MATCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/match.lin");

fn with_alerts(result: &Value, alerts: Value) -> Value {
    let mut result = result.clone();
    result["alerts"] = alerts;
    result
}

#[tokio::test]
async fn a_download_has_the_auction_alerts_play_and_a_traveller_that_grows() {
    let server = Server::start();
    let (first, second) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let play = first.deal("MP").await;
    let (result, tricks) = play_out(&play, "1NT");
    let [north, east, ..] = &first.players;
    let beyond = with_alerts(&result, json!([{"call": 4}]));
    north.report(&play, &beyond).await.refused(400, "an alert is of call 4; there are 4");
    let own = json!([{"call": 0, "explanation": "12-14 \"weak\""}, {"call": 1}, {"call": 3}]);
    north.report(&play, &with_alerts(&result, own)).await.ok();
    let others = json!([{"call": 1, "explanation": "forcing"}, {"call": 3}]);
    let answer = east.report(&play, &with_alerts(&result, others)).await.ok();
    let alerts = ["0 12-14 \"weak\"", "1 forcing", "3 "];
    assert_eq!(lines(&answer["result"]["alerts"], &["call", "explanation"]), alerts);

    let terminal = Terminal::new(&server.url());
    terminal.gps(&["login", "a.S"]).ok();
    assert_holds(&terminal.gps(&["results", "mine.pbn"]).ok(), "Saved 1 board in mine.pbn");
    let records =
        || terminal.gps(&["convert", "mine.pbn", "--to", "json"]).json()["records"].take();
    let game = records()[0].take();
    assert_eq!(
        [&game["deal"], &game["calls"], &game["cards"], &game["tricks"], &game["west"]],
        [&play["board"]["deal"], &result["calls"], &result["cards"], &json!(tricks), &json!("a.W")]
    );
    assert_eq!(lines(&game["alerts"], &["call", "explanation"]), alerts);

    let play = second.deal("MP").await;
    second.finish(&play, &claim(&play, "7NT", 13)).await;
    let [file, link] = ["mine.pbn", "link.pbn"].map(|name| terminal.folder().join(name));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    terminal.gps(&["results", "link.pbn"]).ok();
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
    assert_eq!(records(), json!([game]));
    let tally = terminal.gps(&["tally", "mine.pbn", "--json"]).json();
    assert_eq!(
        lines(&tally["ranking"], &["rank", "id", "average"]),
        ["1 a.E & a.W 100", "1 b.N & b.S 100", "3 a.N & a.S 0", "3 b.E & b.W 0"]
    );

    let letter = terminal.folder().join("letter.txt");
    fs::write(&letter, "Dear Ann,").unwrap();
    terminal.gps(&["results", "letter.txt"]).failed("nothing is saved: letter.txt: this is not a");
    assert_eq!(fs::read_to_string(letter).unwrap(), "Dear Ann,");
    terminal.gps(&["results", "lost/mine.pbn"]).failed("cannot write lost/mine.pbn");
    terminal.gps(&["results", "."]).failed("not a plain file");

    // Late on the 6th in New York it is the 7th by UTC.
    for table in ["results", "played"] {
        server
            .execute(&format!("UPDATE duplicate.{table} SET played_at = '2026-01-07 02:00Z'"))
            .await;
    }
    let evening = |zone: &str| {
        Run::of(terminal.command(&["results", "--date", "2026-01-06"]).env("TZ", zone), &[]).ok()
    };
    assert_holds(&evening("EST5"), "2026-01-06 with a.N: 0.00% over 1 board");
    assert_eq!(evening("UTC0"), "a.S has no such results that you may see.\n");
}

#[tokio::test]
async fn results_filter_by_day_and_partner_and_sum_up_by_evening() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    for (date, pair, score) in
        [("06", "Ann;Bob", 420), ("13", "Ivy;Ann", 170), ("20", "Ann;Bob", -100)]
    {
        let file = event("Tuesday", &[(pair, "Cy;Di", score), ("Ed;Flo", "Gus;Hal", -50)]);
        crate::import(&organiser, "", format!("[Date \"2026.01.{date}\"]\n{file}")).await.ok();
    }
    let terminal = Terminal::new(&server.url());
    let results = |more: &[&str]| terminal.gps(&[&["results", "--player", "ann"], more].concat());
    let days = |more: &[&str]| {
        let listing = results(more).ok();
        let sums = listing.lines().filter_map(|line| line.strip_prefix("2026-01-"));
        sums.map(|line| &line[..2]).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(days(&[]), "20 13 06");
    assert_eq!(days(&["--partner", "BOB"]), "20 06");
    assert_eq!(days(&["--from", "2026-01-13"]), "20 13");
    assert_eq!(days(&["--to", "2026-01-13", "--partner", "Bob"]), "06");
    assert_eq!(days(&["--partner", "Cy"]), "");
    assert_holds(
        &results(&["--date", "2026-01-13"]).ok(),
        "2026-01-13 Tuesday with Ivy: +6.00 IMPs over 1 board, +6.00 a board",
    );
    results(&["--from", "2026-02-01", "--to", "2026-01-01"]).failed("is before the first");
    assert_eq!(results(&["--date", "06/01/2026"]).code, Some(2));

    results(&["ann.pbn"]).ok();
    let tally = terminal.gps(&["tally", "ann.pbn", "--json"]).json();
    assert!(
        lines(&tally["ranking"], &["id", "boards", "average"]).contains(&"Ann & Bob 2 4".into())
    );
}

#[test]
fn a_seed_deals_the_same_boards_on_the_usual_cycle() {
    let terminal = Terminal::new("not a service");
    let shuffle =
        |more: &[&str]| terminal.gps(&[&["shuffle", "--boards", "4"], more].concat()).ok();
    assert_eq!(shuffle(&["--seed", "7"]), shuffle(&["--seed", "7"]));
    assert_ne!(shuffle(&["--seed", "7"]), shuffle(&["--seed", "8"]));
    assert_ne!(shuffle(&[]), shuffle(&[]));
    let mut convert = terminal.command(&["convert", "-", "--to", "json"]);
    let records = Run::of(&mut convert, shuffle(&[]).as_bytes()).json()["records"].take();
    assert_eq!(
        lines(&records, &["number", "dealer", "vulnerable", "contract"]),
        ["1 N None null", "2 E NS null", "3 S EW null", "4 W All null"]
    );
    let deals = lines(&records, &["deal"]);
    assert_eq!(std::collections::HashSet::<String>::from_iter(deals).len(), 4);
}

#[test]
fn converting_says_what_a_format_cannot_hold() {
    let terminal = Terminal::new("not a service");
    let run = terminal.gps(&["convert", EXAMPLE, "--to", "lin"]);
    assert_holds(&run.stderr, "LIN cannot hold a traveller, which is lost for 21 games");
    assert_eq!(run.ok().lines().count(), 21);
    let run = terminal.gps(&["convert", MATCH, "--to", "text"]);
    assert_eq!(run.stderr, "");
    assert_holds(&run.ok(), "(1) 2C: Stayman");
    terminal.gps(&["convert", "-", "--to", "pbn"]).failed("standard input: the file is empty");
}

#[test]
fn no_name_becomes_a_formula_in_csv() {
    let terminal = Terminal::new("not a service");
    let file =
        event("Tuesday", &[(r#"=1+1;@Bo,\"B\""#, "-Cy;+Di", 420), ("Ed;Flo", "Gus;Hal", -50)]);
    let csv =
        |option| Run::of(&mut terminal.command(&["tally", option, "-"]), file.as_bytes()).ok();
    assert_eq!(
        Vec::from_iter(csv("--csv").lines()),
        [
            "rank,direction,id,name1,name2,boards,average",
            r#"1,,"1","'=1+1","'@Bo,""B""",1,10.0000"#,
            r#"1,,"4","Gus","Hal",1,10.0000"#,
            r#"3,,"2","'-Cy","'+Di",1,-10.0000"#,
            r#"3,,"3","Ed","Flo",1,-10.0000"#,
        ]
    );
    assert_eq!(
        csv("--csv=results").lines().nth(2),
        Some(r#"1,"3","4",,,,-50,,,1,-10.0000,10.0000"#)
    );
}

#[test]
fn a_replay_steps_forward_and_back_at_each_table() {
    let [right, left, down, up, end] = ["\x1b[C", "\x1b[D", "\x1b[B", "\x1b[A", "\x1b[F"];
    let terminal = Terminal::new("not a service");
    let screen = terminal.screen(&["replay", MATCH], &[]);
    screen.expect("1 of 2, table 1 of 2").expect("North to call.");
    screen.press(&right.repeat(3)).expect("(1) 2C: Stayman").expect("West to call.");
    assert!(!screen.press(left).expect("South to call.").text().contains("Stayman"));
    screen.press(down).expect("Tricks: NS 0, EW 0.").expect("East to play.");
    screen.press(end).expect("tricks (");
    screen.press(&up.repeat(13)).expect("Tricks: NS 0, EW 0.");
    screen.press("\t").expect("table 2 of 2").press("t").expect("Contract  By  Tricks  Score NS");
    screen.press("n").expect("Board 2: dealer East").press("q");
    assert!(screen.ended().success());

    let printed = terminal.gps(&["replay", MATCH, "--board", "2", "--table", "2"]).ok();
    assert_eq!(printed.matches("Board ").collect::<Vec<_>>().len(), 1);
    let game = terminal.gps(&["replay", MATCH, "--board", "2", "--json"]).json();
    assert_eq!(text(&game["records"][1]["number"]), "2");
    terminal.gps(&["replay", MATCH, "--board", "3"]).failed("has no board 3");
}
