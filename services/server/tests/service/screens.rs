//! Real `gps` processes in pseudo-terminals, driven by what their screens show.

use std::fs;

use gps_testing::{PASSWORD, Screen, Server, Signal, Terminal};

use crate::assert_holds;

const NAMES: [&str; 4] = ["nora", "ed", "sue", "will"];
const SEATS: [&str; 4] = ["North", "East", "South", "West"];
pub(crate) const RIGHT: &str = "\x1b[C";

/// A home whose self-hosted tables listen only on loopback.
pub(crate) fn home(settings: &str) -> Terminal {
    let terminal = Terminal::new("");
    fs::write(
        terminal.folder().join(".okbridgerc"),
        format!("MY_IP 127.0.0.1\nPROMPT NO\n{settings}"),
    )
    .unwrap();
    terminal
}

pub(crate) fn first_start(home: &Terminal, server: &Server, name: &str) -> Screen {
    let screen = home.screen(&[], &[]);
    screen.expect("Where is your club's service?").enter(&server.url());
    screen.expect("What is your name?").enter(name);
    screen
        .expect("Choose a password")
        .enter(PASSWORD)
        .expect("again")
        .press(PASSWORD)
        .expect("*************");
    screen.enter("").expect(&format!("You are logged in as {name}"));
    screen
}

/// Four newcomers find each other, sit down, and get a ranked board.
pub(crate) fn sit_down(server: &Server, homes: &[Terminal; 4], serve: &str) -> [Screen; 4] {
    let screens = [0, 1, 2, 3].map(|place| first_start(&homes[place], server, NAMES[place]));
    screens[0].enter(serve).expect("nora's table");
    for (screen, seat) in screens.iter().zip(SEATS).skip(1) {
        screen.expect("unranked").enter("/TABLES").expect("── Tables").expect("nora");
        screen
            .enter("/JOIN nora")
            .expect("Unranked; the host's /DUP ranks it")
            .enter(&format!("/{seat}"));
        screens[0].expect(&format!("sits {seat}"));
    }
    screens[0].enter("/NORTH").expect("Your call.").enter("/DUP");
    for screen in &screens {
        screen.expect("RANKED, IMPs").expect("Dealer North");
    }
    screens
}

/// The table itself, without the talk and the clock.
fn felt(text: &str) -> String {
    text.lines().take(14).map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn bid(screens: &[Screen; 4], calls: [&str; 4]) {
    for (screen, call) in screens.iter().zip(calls) {
        screen.expect("Your call.").enter(call);
    }
}

/// Whoever is asked for a card picks one with an arrow key, so many times or until the hand ends.
fn play(screens: &[Screen; 4], cards: usize) {
    let is_asked = |text: &str| text.contains("Your lead") || text.contains("Your play");
    for _ in 0..cards {
        let next = screens[0].wait("a player's turn", |text| match text.contains("Board 1: 1NT") {
            true => Some(None),
            false => screens
                .iter()
                .map(|screen| (screen, screen.text()))
                .find(|(_, text)| is_asked(text))
                .map(Some),
        });
        let Some((mover, before)) = next else { return };
        mover.press("\x15").enter(RIGHT);
        mover.wait("a card played", |text| {
            let has_changed = felt(text) != felt(&before) || !is_asked(text);
            has_changed.then_some(())
        });
    }
}

fn see_results(server: &Server, screens: &[Screen; 4]) {
    for screen in screens {
        screen
            .expect("Board 1: 1NT by N")
            .expect("until another table plays it")
            .expect("Traveller");
    }
    let points = screens[0].wait("points", |text| {
        Some(text.split("you score ").nth(1)?.split(' ').next()?.to_owned())
    });
    screens[2]
        .enter("/RESULTS")
        .expect("── Results")
        .expect("NS    nora     1NT       N")
        .expect(&points);
    let shell = Terminal::new(&server.url());
    screens[1]
        .wait("the scorer", |_| shell.gps(&["scoreboard"]).ok().contains("nora").then_some(()));
    screens[1].enter("/SCOREBOARD").expect("── Scoreboard").wait("North's line", |text| {
        text.lines().find(|row| row.contains(" nora ") && row.contains(&points)).map(drop)
    });
}

fn next_board(screens: &[Screen; 4]) {
    screens.iter().for_each(|screen| _ = screen.enter("/READY"));
    screens.iter().for_each(|screen| _ = screen.expect("Board 2").expect("Dealer East"));
}

#[test]
fn four_newcomers_play_a_ranked_board_at_a_house_table_though_a_client_and_the_server_are_killed() {
    let (mut server, homes) = (Server::start(), [(); 4].map(|()| home("")));
    let mut screens = sit_down(&server, &homes, "/SERVE");
    screens[0]
        .expect("Your call.")
        .enter("xx")
        .expect("only an opponent's double can be redoubled");
    screens[1].enter("2c").expect("it is North's turn");
    bid(&screens, ["1n! 12 to 14", "p", "\r", "pass"]);
    screens[3].expect("Alert of North's 1NT: 12 to 14");
    play(&screens, 6);
    assert!(!screens[2].text().contains("12 to 14"));

    screens[3].press("\t").enter("nice lead");
    let before = felt(&screens[1].expect("will: nice lead").text());
    screens[1].signal(Signal::SIGKILL);
    screens[1] = homes[1].screen(&[], &[]);
    screens[1]
        .expect("will: nice lead")
        .wait("the same trick", |text| (felt(text) == before).then_some(()));

    play(&screens, 4);
    server.kill();
    screens[0].expect("The table does not answer");
    server.restart(&[("GPS_LISTEN", server.url().trim_start_matches("http://"))]);
    play(&screens, usize::MAX);
    see_results(&server, &screens);
    next_board(&screens);

    let [_, east, ..] = screens;
    east.enter("/QUIT").expect("Your side would get average-minus").enter("y");
    assert!(east.ended().success());
}

#[test]
fn four_newcomers_play_a_ranked_board_at_a_self_hosted_table_though_clients_are_killed() {
    let (server, homes) = (Server::start(), [(); 4].map(|()| home("")));
    let mut screens = sit_down(&server, &homes, "/SERVE 0");
    bid(&screens, ["1n", "p", "p", "p"]);
    play(&screens, 6);

    screens[3].enter("nice lead").expect("that is not a card").enter("\t");
    let before = felt(&screens[1].expect("will: nice lead").text());
    // Both defenders, so that neither client can vouch for the result.
    for place in [1, 3] {
        screens[place].signal(Signal::SIGKILL);
        screens[place] = homes[place].screen(&[], &[]);
    }
    screens[1].wait("the same trick", |text| (felt(text) == before).then_some(()));

    let listed = Terminal::new(&server.url()).gps(&["tables", "--json"]).json();
    let stranger = home("");
    let knock = stranger
        .screen(&["-G", "-n", "kim", "-s", listed["tables"][0]["address"].as_str().unwrap()], &[]);
    knock.expect("so you must be logged in");

    play(&screens, usize::MAX);
    screens[1].expect("type /YES to send it").enter("/YES");
    see_results(&server, &screens);
    next_board(&screens);
    assert_holds(&Terminal::new(&server.url()).gps(&["whois", "will"]).ok(), "over 1 board");

    let [host, ..] = screens;
    host.enter("/QUIT").expect("would count as unfinished").enter("y");
    assert!(host.ended().success());
    assert_holds(
        &Terminal::new(&server.url()).gps(&["whois", "nora"]).ok(),
        "Unfinished   1 board",
    );
}

#[test]
fn two_people_practise_with_no_service_from_the_command_line_of_1992() {
    let homes = [
        home("FULLNAME Bob Åberg\nCCDEF acol weak no trump\nCC acol\nAUTOSAVE\nBELL maybe"),
        home(""),
    ];
    let bob = homes[0].screen(&["n", "Bob", "me", "-p", "0", "-d"], &[]);
    bob.expect(".okbridgerc:7: \"maybe\" is not ON or OFF")
        .expect("Bob's table · duplicate")
        .expect("Bob sits North");
    let port = bob.wait("a port", |text| {
        Some(text.split("/CONNECT 127.0.0.1:").nth(1)?.lines().next()?.trim().to_owned())
    });
    let alex =
        homes[1].screen(&["s", "Alex", "127.0.0.1", "-p", &port, "--plain"], &[("NO_COLOR", "1")]);
    alex.expect("Alex sits South").enter("/CC MY").expect("NS's convention card: weak no trump");
    alex.enter("/whois bob").expect("Bob (not logged in): Bob ?berg").enter("");
    alex.enter("/DUP").expect("only the host, Bob");
    bob.enter("/DUP").expect("this table is not listed");

    bob.press("/prac\t").expect("/PRACTICE ").enter("on").expect("Your call.").enter("1s");
    alex.expect("Your call.").press("\x01").enter("4s");
    bob.expect("Alert of North's 1♠").expect("Your call.").enter("").expect("BID  Pass").enter("");
    alex.expect("4S by North").enter("/CLAIM -3").expect("Board 1: 4S by N, made; NS +420.");
    assert!(alex.text().is_ascii() && !alex.has_colour() && bob.has_colour());

    alex.enter("/NAME Alexa").press("\x17");
    bob.expect("Alex is now called Alexa")
        .expect("WAKE UP")
        .press("\x07")
        .expect("The bell is off");
    bob.press("\x03").expect("The table would close for everyone").enter("y");
    assert!(bob.ended().success());
    alex.expect("The table has closed");
    assert_eq!(fs::read_to_string(homes[0].folder().join(".okdefaults")).unwrap(), "BELL OFF\n");
}

#[test]
fn the_terminal_is_given_back_however_the_client_ends() {
    let home = home("GPS OFF");
    let endings: [fn(&Screen); 5] = [
        |screen| _ = screen.enter("/quit"),
        |screen| _ = screen.press("\x18"),
        |screen| _ = screen.press("\x03\x03"),
        |screen| screen.signal(Signal::SIGTERM),
        |screen| screen.signal(Signal::SIGHUP),
    ];
    for end in endings {
        let screen = home.screen(&[], &[]);
        end(screen.expect("with no service"));
        assert!(screen.ended().success());
    }
    home.gps(&[]).failed("needs a terminal");
    assert_eq!(home.gps(&["-q"]).code, Some(2));
}
