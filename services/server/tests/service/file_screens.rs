//! Downloading, loading, saving and logging boards in real `gps` processes.

use std::fs;

use gps_testing::{Screen, Server, Terminal, lines};

use crate::assert_holds;
use crate::screens::{home, sit_down};

/// The dealer opens and declares, and claims so many tricks. `screens` go clockwise from North.
fn play(screens: &[Screen; 4], board: usize, bid: &str, tricks: u8) {
    let from_dealer = |turns: usize| &screens[(board - 1 + turns) % 4];
    for (turns, call) in [bid, "p", "p", "p"].into_iter().enumerate() {
        from_dealer(turns).expect(&format!("Board {board} ")).expect("Your call.").enter(call);
    }
    from_dealer(0).expect("We 0, They 0").enter(&format!("/CLAIM {tricks}"));
    for defender in [1, 3] {
        from_dealer(defender).expect("Do you agree?").enter("y");
    }
    screens.iter().for_each(|screen| _ = screen.expect("Press Return twice"));
}

fn all_ready(screens: &[Screen; 4]) {
    screens.iter().for_each(|screen| _ = screen.enter("/READY"));
}

fn port(host: &Screen) -> String {
    host.wait("a port", |text| {
        Some(text.split("/CONNECT 127.0.0.1:").nth(1)?.lines().next()?.trim().to_owned())
    })
}

fn read(home: &Terminal, name: &str) -> String {
    fs::read_to_string(home.folder().join(name)).unwrap()
}

#[test]
fn four_players_download_their_boards_replay_them_with_no_service_and_tally_the_two_files() {
    let (mut server, homes) = (Server::start(), [(); 4].map(|()| home("")));
    let screens = sit_down(&server, &homes, "/SERVE");
    play(&screens, 1, "1n! 12 to 14", 7);
    all_ready(&screens);
    play(&screens, 2, "1n", 7);
    screens[1]
        .expect("Board 2: you score")
        .enter("/RESULTS gps.pbn")
        .expect("gps.pbn holds your 2 boards");
    drop(screens);
    server.kill();
    let downloaded = read(&homes[1], "gps.pbn");
    assert_holds(&downloaded, "12 to 14");

    // The pairs change directions.
    let host = homes[1]
        .screen(&["n", "ed", "-G", "-p", "0", "-b", "gps.pbn", "-L", "night.txt", "-z3"], &[]);
    let address = format!("127.0.0.1:{}", port(host.expect("Loaded 2 boards from gps.pbn")));
    let join = |home: usize, seat, name| homes[home].screen(&[seat, name, &address, "-G"], &[]);
    let screens = [host, join(0, "e", "nora"), join(3, "s", "will"), join(2, "w", "sue")];
    play(&screens, 1, "3n", 9);
    screens[2].expect("Other tables scored, for NS: +90");
    all_ready(&screens);
    play(&screens, 2, "1n", 6);
    screens[0].enter("/TRAVELLER").expect("── Traveller").expect("-90").enter("");
    screens[0].enter("/QUIT").expect("are not saved").enter("n");
    screens[0].enter("/SAVE home.pbn").expect("home.pbn holds 2 hands played here");
    all_ready(&screens);
    screens[0].expect("That was the last board of gps.pbn");

    // 400 against 90 is 7 IMPs, and 50 against -90 is 4.
    for files in [&["gps.pbn", "home.pbn"][..], &["home.pbn"]] {
        let tally = homes[1].gps(&[&["tally", "--json"], files].concat()).json();
        let scores = |board: usize| lines(&tally["boards"][board]["results"], &["scoreNs"]);
        assert_eq!([scores(0), scores(1)], [["90", "400"], ["-90", "50"]]);
        let ranking = lines(&tally["ranking"], &["rank", "names", "average"]);
        assert_eq!(ranking, [r#"1 ["ed","will"] 5.5"#, r#"2 ["nora","sue"] -5.5"#]);
    }
    assert_eq!(read(&homes[1], "gps.pbn"), downloaded);
    assert_holds(&read(&homes[1], "night.txt"), "3NT");
    let logged = homes[1].gps(&["convert", "okb_3_rec", "--to", "json"]).json();
    assert_eq!(
        lines(&logged["records"], &["number", "contract", "tricks"]),
        ["1 3NT 9", "2 1NT 6"]
    );
}

#[test]
fn a_replay_saves_each_result_beside_what_the_file_held() {
    let home = home("GPS OFF\nNAME ann\nLOG +old log.txt");
    let boards = format!("{{From Bob.}}\n{}", home.gps(&["shuffle", "--boards", "3"]).ok());
    fs::write(home.folder().join("mail.pbn"), &boards).unwrap();
    fs::write(home.folder().join("old log.txt"), "Last week").unwrap();
    let ann = home.screen(&["n", "ann", "me", "-p", "0"], &[]);
    ann.expect("ann sits North").enter("/SAVE none.pbn").expect("no hand has been played");
    ann.enter("/REPLAY missing.pbn").expect("cannot read missing.pbn");
    ann.enter("/LOG mail.pbn").expect("holds boards");
    ann.enter("/REPLAY mail.pbn").expect("Loaded 3 boards").enter("/PRACTICE ON");
    ann.expect("Board 1 ").expect("Your call.").enter("/SKIP 2");
    ann.expect("Board 3 ")
        .expect("Your call.")
        .enter("4s")
        .expect("4♠ by North")
        .enter("/CLAIM 10");
    ann.expect("mail.pbn holds 1 hand played here").enter("/QUIT");
    assert!(ann.ended().success());

    assert!(read(&home, "mail.pbn").starts_with(&boards));
    let saved = home.gps(&["convert", "mail.pbn", "--to", "json"]).json();
    assert_eq!(
        lines(&saved["records"], &["number", "scoreNs"]),
        ["1 null", "2 null", "3 null", "3 420"]
    );
    let log = read(&home, "old log.txt");
    assert!(log.starts_with("Last week\n") && log.contains("Board 3"), "{log}");
}

#[test]
fn a_save_or_a_log_has_the_format_that_its_name_ends_in() {
    let home = home("GPS OFF\nNAME ann\nLOG night.pbn");
    fs::write(home.folder().join("mail.txt"), home.gps(&["shuffle", "--boards", "1"]).ok())
        .unwrap();
    let ann = home.screen(&["n", "ann", "me", "-p", "0"], &[]);
    ann.expect("ann sits North").enter("/ZLOG night.csv").expect("a log cannot be CSV");
    ann.enter("/REPLAY mail.txt").expect("Loaded 1 board").enter("/PRACTICE ON");
    ann.expect("Your call.").enter("4s").expect("4♠ by North").enter("/CLAIM 10");
    ann.expect("mail.txt holds 1 hand played here");
    ann.enter("/SAVE hands.csv").expect("hands.csv holds 1 hand played here");

    assert_holds(&read(&home, "hands.csv"), ",4S,N,10,420,");
    for name in ["night.pbn", "mail.txt"] {
        assert_holds(&read(&home, name), "[Contract \"4S\"]");
    }
}
