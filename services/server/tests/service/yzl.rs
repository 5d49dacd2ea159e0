//! The `yzl` command.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use gps_testing::{Server, Terminal, lines, program};

use crate::assert_holds;

/// Four twos, and then twelve straights in the order of the card.
fn typed() -> String {
    let straights = [1].into_iter().chain(3..=13).map(|number| format!("54321 score {number}\r\n"));
    "6,5,4,2,2 KEEP 2 2\r\n\r\n1 2 2 2 5 k222\r\n22224 Twos\r\n".to_owned()
        + &String::from_iter(straights)
}

fn offline() -> Terminal {
    let terminal = Terminal::new("");
    std::fs::write(terminal.folder().join("typed.txt"), typed()).unwrap();
    terminal
}

/// A `yzl server`, which is ended when this is dropped.
struct DiceServer {
    process: Child,
    address: String,
}

impl DiceServer {
    fn start(arguments: &[&str]) -> Self {
        let mut yzl = program("yzl");
        yzl.args(["server", "--listen", "127.0.0.1:0"]).args(arguments);
        let mut process = yzl.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let welcome = BufReader::new(process.stderr.take().unwrap()).lines().next().unwrap();
        Self { process, address: welcome.unwrap().rsplit(' ').next().unwrap().to_owned() }
    }
}

impl Drop for DiceServer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn rolled_dice_are_played_and_their_chances_printed_three_lines_a_turn() {
    let yzl = offline();
    assert_eq!(yzl.shell("yzl roll --seed 1 -n 8").ok().replace('\n', ""), "65514412");
    let piped = yzl.shell("yzl roll --seed 1 | yzl cplayer1 -lq | yzl chance");
    assert_eq!(piped.stderr, "");
    let piped = piped.ok();
    assert_eq!(piped.lines().count(), 39);
    assert_eq!(yzl.shell("yzl cplayer1 -l --seed 1 | yzl chance").ok(), piped);

    let chances = yzl.shell("yzl chance typed.txt").ok();
    let chances = Vec::from_iter(chances.lines());
    assert!(chances[1].starts_with("1, 2, 2, 2, 5, .13, 1.0, .04, .04, .13, .04, 1.0, .31, "));
    assert!(chances[2].starts_with("2, 2, 2, 2, 4, .04, , .04, .13, .04, .04, 1.0, 1.0, .17, "));
    assert!(chances[2].ends_with(", .44, .167"));
    assert_eq!(chances[38], format!("1, 2, 3, 4, 5{}", ", ".repeat(13)).trim_end());
    yzl.shell("echo 1 2 3 | yzl cplayer1").failed("the dice ran out");
    yzl.shell("printf '1\\n7' | yzl cplayer1").failed("line 2: '7' is not a die");
}

#[test]
fn the_computer_player_averages_what_the_solver_expects_and_makes_no_mistake() {
    let yzl = offline();
    let expected: f64 = yzl.shell("yzl solve --rules plain").ok().trim().parse().unwrap();
    assert_eq!(expected, 245.870775);
    yzl.shell("yzl cplayer1 --rules plain --seed 5 -n 4000 -lq | yzl enc > all.yzl").ok();
    let figures = yzl.shell("yzl score --rules plain --summary --json all.yzl").json();
    let error = figures["deviation"].as_f64().unwrap() / 4000_f64.sqrt();
    assert!((figures["mean"].as_f64().unwrap() - expected).abs() < 3.0 * error, "{figures}");
    assert_holds(&yzl.shell("yzl review --rules plain all.yzl | tail -1").ok(), " 0.00 given away");

    for command in ["dec", "number", "chance", "score --rules plain --json"] {
        let cut_short = yzl.shell(&format!("yzl {command} all.yzl | head -1"));
        assert_eq!((cut_short.code, &*cut_short.stderr), (Some(0), ""), "{command}");
    }
}

#[test]
fn a_log_is_tallied_converted_compared_and_reviewed_in_either_form() {
    let yzl = offline();
    yzl.shell("yzl enc typed.txt > game.yzl; yzl dec game.yzl | yzl enc | cmp - game.yzl").ok();
    for file in ["typed.txt", "game.yzl"] {
        // 1 + 8 + 3 + 4 + 5 above, and 30 + 40 + 15 below.
        assert_eq!(
            lines(&yzl.shell(&format!("yzl score --json {file}")).json()["games"], &["total"]),
            ["106"]
        );
    }
    assert_eq!(yzl.shell("yzl number typed.txt").ok(), yzl.shell("yzl number < game.yzl").ok());
    assert_eq!(yzl.shell("yzl diff typed.txt - < game.yzl").ok(), "");
    let differs =
        yzl.shell("sed 's/22224/22222/' typed.txt | cat - typed.txt | yzl diff game.yzl -");
    assert_eq!(differs.code, Some(1));
    assert_holds(&differs.stdout, "game 1, turn 1\n- 2 2 4 5 6  keep 2 2\n");
    assert!(differs.stdout.ends_with("+ 2 2 2 2 2  score twos\nonly in standard input: game 2\n"));

    yzl.shell("sed 's/22224/22222/' typed.txt | cat typed.txt - > two.txt").ok();
    let chosen = yzl.shell("yzl filter --min-yahtzees 1 two.txt | yzl score").ok();
    assert_eq!(chosen, "game 1: 108 (upper 23, lower 85, bonuses 0)\n");
    assert_eq!(yzl.shell("yzl filter -c --min-score 106 --max-score 107 two.txt").ok(), "1\n");

    let review = &yzl.shell("yzl review --json game.yzl").json()["games"][0];
    let figure = |name| review[name].as_f64().unwrap();
    assert!((figure("expected") - figure("givenAway") + figure("luck") - 106.0).abs() < 1e-6);
    let mistakes = lines(&review["mistakes"], &["turn", "played", "best"]);
    assert!(mistakes.contains(&"2 score ones score large straight".to_owned()), "{mistakes:?}");
}

#[test]
fn a_bad_log_is_refused_with_its_place_and_needs_no_solve() {
    let yzl = offline();
    let cut = yzl.shell("yzl enc typed.txt > one; cat one one | head -c 50 | yzl number");
    cut.failed("standard input: game 2, byte 50: the game is cut off");
    assert_eq!(cut.stdout.lines().count(), 1);
    let cut = yzl.shell("head -4 typed.txt | yzl review --debug");
    cut.failed("game 1, line 4: the game is cut off");
    assert!(!cut.stderr.contains("solved"));
    assert_holds(&yzl.shell("yzl review --debug typed.txt").stderr, "solved the forced rules");
    yzl.shell("yzl dec missing.yzl").failed("missing.yzl: No such file");

    yzl.shell("for box in 13 12 11 10 9 8 7 6 5 4 3 2 1; do echo 44444 s $box; done > free.txt")
        .ok();
    let checked = yzl.shell("cat free.txt typed.txt free.txt | yzl score --validate");
    checked.failed("game 3, line 31: under the forced rules");
    checked.failed("the forced rules forbid 2 of 3 games");
    let checked = yzl.shell("yzl score --validate --rules free free.txt").ok();
    assert_eq!(checked, "1 game, valid under the free rules\n");
}

#[test]
fn help_is_had_in_each_way_and_wrong_usage_exits_2() {
    let yzl = offline();
    for (line, part) in [
        ("yzl help number", "Usage: yzl number"),
        ("yzl number --help", "Usage: yzl number"),
        ("yzl '-?'", "cplayer1"),
        ("yzl --usage", "COMMAND is one of: cplayer1, client"),
        ("yzl -V", env!("CARGO_PKG_VERSION")),
    ] {
        assert_holds(&yzl.shell(line).ok(), part);
    }
    for line in ["yzl", "yzl juggle", "yzl solve --rules strict"] {
        assert_eq!(yzl.shell(line).code, Some(2), "{line}");
    }
}

#[test]
fn the_robot_a_program_and_a_person_play_on_a_server_that_logs_their_games() {
    let (yzl, mut server) = (offline(), DiceServer::start(&["--seed", "7", "--games", "3"]));
    let client = format!("yzl client {} -lq", server.address);
    let robot = yzl.shell(&format!("{client} --robot --name Rob")).ok();
    assert_eq!(robot, yzl.shell("yzl cplayer1 --seed 7 -lq").ok());

    let first_box =
        r#"while read what _ _ box _; do [ $what = dice ] && echo "score ${box%=*}"; done"#;
    let program = yzl.shell(&format!("{client} -- sh -c '{first_box}'")).ok();
    yzl.shell(&format!("{client} -- yes keep none")).failed("only three rolls");
    yzl.shell(&format!("{client} -- true")).failed("the program ended before the game did");
    yzl.shell(&format!("{client} --rules plain")).failed("plays the forced rules");

    let person = yzl.shell(&format!("(echo hint; echo keep 9; seq -f 's %g' 13) | {client}"));
    for part in ["Turn 13, roll 1 of 3", "Best: ", "is not up to five dice", " given away "] {
        assert_holds(&person.stderr, part);
    }
    assert_eq!(person.ok(), program);

    let log = std::io::read_to_string(server.process.stdout.take().unwrap()).unwrap();
    assert!(log.starts_with("# Rob: ") && log.contains(&robot), "{log}");
    assert_eq!(log.matches(&program).count(), 2);
    assert!(server.process.wait().unwrap().success());
    yzl.shell(&client).failed("`yzl server` starts a server");
}

#[test]
fn the_server_refuses_a_bad_line_and_plays_on_but_drops_an_endless_one() {
    let server = DiceServer::start(&["--rules", "free"]);
    let mut socket = TcpStream::connect(&server.address).unwrap();
    let mut answers = BufReader::new(socket.try_clone().unwrap()).lines().map(Result::unwrap);
    assert_eq!(answers.next().unwrap(), "yzl 1 free");
    for (line, answer) in [
        ("keep none", "refused start a game with"),
        ("PLAY", "dice "),
        ("keep 111111", "refused "),
        ("score chance", "dice "),
        ("score chance", "refused the chance box is already filled"),
        ("keep none", "dice "),
        (&"x".repeat(255), "refused a line is longer than the limit of 256 bytes"),
    ] {
        socket.write_all(format!("{line}\r\n").as_bytes()).unwrap();
        assert_holds(&answers.next().unwrap(), answer);
    }
    assert_eq!(answers.next(), None);
}

#[test]
fn games_go_up_to_the_archive_and_come_back_with_the_login_of_gps() {
    let server = Server::start();
    let yzl = Terminal::new(&server.url());
    yzl.shell("yzl cplayer1 --seed 3 -n 50 -lq | tee all.txt | yzl enc > all.yzl").ok();
    yzl.shell("yzl upload all.yzl").failed("use `gps login NAME`");
    yzl.gps(&["register", "ann"]).ok();

    yzl.shell("sed '$d' all.txt | yzl upload")
        .failed("nothing is uploaded: standard input: game 50, line");
    yzl.shell("yzl upload --date 1/2/24 all.yzl").failed("not a day such as");
    let added = yzl.shell("yzl upload --player Bo --date 2024-05-06 < all.txt").ok();
    assert_eq!(added, "50 games: 50 added, 0 in your archive already.\n");
    assert_eq!(yzl.shell("yzl upload --json all.yzl").json()["added"], 0);
    yzl.shell("yzl download | cmp - all.yzl").ok();
    yzl.shell("yzl download --min-score 250 | yzl diff - <(yzl filter --min-score 250 all.yzl)")
        .ok();

    let tallied = yzl.shell("yzl score --summary all.yzl").ok();
    assert_holds(&yzl.shell("yzl stats --player bo").ok(), tallied.trim_end());
    let first = yzl.shell("yzl games -n 49").ok();
    let last = yzl.shell(&format!("yzl games --after {}", first.rsplit(' ').next().unwrap())).ok();
    assert!(last.lines().count() == 2 && last.contains("2024-05-06  Bo"), "{last}");
    yzl.gps(&["register", "bob"]).ok();
    assert_eq!(yzl.shell("yzl download; yzl games").ok(), "No games.\n");
    yzl.shell("yzl download --owner ann | cmp - all.yzl").ok();
}
