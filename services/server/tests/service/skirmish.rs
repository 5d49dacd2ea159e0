//! `gps skirmish`.

use std::fs;

use gps_testing::{Run, Server, Signal, Terminal, lines, text};

use crate::assert_holds;

fn skirmish(terminal: &Terminal, line: &str) -> Run {
    terminal.gps(&Vec::from_iter(["skirmish"].into_iter().chain(line.split(' '))))
}

#[test]
fn a_new_fleet_checks_and_fights_with_no_service() {
    let home = Terminal::new("http://127.0.0.1:1");
    assert_holds(&skirmish(&home, "new mine").ok(), "with 13 programs");
    skirmish(&home, "new mine").failed("mine is not empty");
    let checked = skirmish(&home, "check mine mine/last.ifs").ok();
    assert_eq!(checked, "mine: OK, Starter, 6 ships\nmine/last.ifs: OK, 4 statements\n");

    let run = |line: &str| skirmish(&home, &format!("run {line} --json")).json();
    assert_eq!(run("mine example3-red --seed 5"), run("starter example3-red --seed 5"));
    assert_ne!(run("mine example3-red --seed 5")["losses"], run("mine example3-red")["losses"]);
    let series = run("mine example3-red --seed 5 --seeds 2");
    let swapped = run("example3-red mine/fleet.toml --seed 6");
    let last = format!("6 true {} {}", text(&swapped["winner"]), swapped["steps"]);
    assert_eq!(lines(&series["battles"], &["seed", "swapped", "winner", "steps"])[3..], [last]);

    let short = skirmish(&home, "run example4-green example4-red --steps 1 --victory ships");
    assert_holds(&short.ok(), "Green (Reserve) wins when the time is up, after 1 step.");
    skirmish(&home, "run mine yours").failed("there is no folder or file yours");
    skirmish(&home, "run mine mine --watch").failed("needs a terminal");
}

#[test]
fn a_folder_is_read_however_it_was_saved_and_nothing_outside_it_is() {
    let home = Terminal::new("http://127.0.0.1:1");
    skirmish(&home, "new mine").ok();
    let mine = home.folder().join("mine");
    let battle = || skirmish(&home, "run mine example3-red");
    let clean = battle().ok();

    fs::create_dir(mine.join("LIB")).unwrap();
    let hunt = fs::read_to_string(mine.join("hunt.abs")).unwrap().replace('\n', "\r\n");
    let wide = "\u{feff}".encode_utf16().chain(hunt.encode_utf16()).flat_map(u16::to_le_bytes);
    fs::write(mine.join("LIB/CHASE.ABS"), Vec::from_iter(wide)).unwrap();
    fs::write(mine.join("hunt.abs"), b"# caf\xe9\r\n* C:\\GAMES\\lib\\chase.abs\r\n\x1a").unwrap();
    assert_eq!(battle().ok(), clean);

    fs::write(mine.join("LIB/CHASE.ABS"), "* shoot.ifs\n  SPEED fast").unwrap();
    for line in ["check mine/LIB/CHASE.ABS", "check mine", "run mine mine"] {
        skirmish(&home, line).failed("mine/LIB/CHASE.ABS:2:9: expected a speed");
    }

    fs::write(home.folder().join("private"), "FIRE").unwrap();
    fs::write(mine.join("hunt.abs"), "* ../private").unwrap();
    battle().failed("mine/hunt.abs:1:3: \"../private\" is outside the fleet's folder");
    std::os::unix::fs::symlink("../private", mine.join("link")).unwrap();
    fs::write(mine.join("hunt.abs"), "* link").unwrap();
    battle().failed("a link that leads outside the fleet's folder");
}

#[test]
fn a_battle_on_the_hill_replays_as_it_runs_at_home() {
    let server = Server::start();
    let [ann, bob] = [("ann", "starter"), ("bob", "example3-red")].map(|(name, from)| {
        let home = Terminal::new(&server.url());
        skirmish(&home, &format!("new mine --from {from}")).ok();
        skirmish(&home, "submit mine").failed("you are not logged in");
        home.gps(&["register", name]).ok();
        assert_holds(&skirmish(&home, "submit mine").ok(), "is on the hill, at rank");
        home
    });
    let replayed = skirmish(&ann, "replay bob ann --seed 3").ok();
    assert_eq!(replayed, skirmish(&bob, "run mine hill:ann --seed 3").ok());

    let practice = &skirmish(&ann, "run mine hill:bob --seeds 25 --json").json()["fleets"][0];
    let record = &skirmish(&ann, "pairings --json").json()["pairings"][0]["record"];
    for field in ["wins", "draws", "losses", "points"] {
        assert_eq!(record[field].as_u64().unwrap(), practice[field]);
    }
    let counts = format!("won {}, drew {}", record["wins"], record["draws"]);
    assert_holds(&skirmish(&bob, "pairings ann bob").ok(), &counts);
    assert_holds(&skirmish(&bob, "withdraw").ok(), "Arrow (bob's fleet 2) is withdrawn.");
    assert_holds(&skirmish(&bob, "hill").ok(), "The hill has 1 fleet");
}

#[test]
fn a_battle_is_watched_step_by_step_with_each_ships_line() {
    let home = Terminal::new("");
    let watch = ["skirmish", "run", "example5-green", "example5-red", "--watch"];
    let screen = home.screen(&watch, &[]);
    screen.expect("Kamikaze v Bodyguard").press("0").expect("Step 0 paused");
    screen.press("...,").expect("Step 2 paused").expect(">G1 kamikaze.abs:3  SPEED 25");
    screen.press(".\t").expect("Red mothership: faces").expect("Contingency 1: autodef.ifs");
    screen.press("++ ").expect("100 a second").expect("Green (Kamikaze) wins in");
    screen.press("q");
    assert!(screen.ended().success());

    let screen = home.screen(&watch, &[("NO_COLOR", "1")]);
    assert!(!screen.expect("q quit").has_colour());
    screen.signal(Signal::SIGTERM);
    screen.ended();
}
