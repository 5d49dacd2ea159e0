//! `gps table-manager`, with programs on real sockets.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread;

use gps_bridge::{Auction, BySeat, Call, Card, Hand, Play, Seat};
use gps_testing::house::{play_on, send};
use gps_testing::{Run, Server, Terminal, assert_holds, eventually, lines, text};
use serde_json::json;

pub(crate) struct Manager {
    process: Child,
    notes: BufReader<ChildStderr>,
    address: String,
}

impl Manager {
    pub(crate) fn start(command: &mut Command) -> Self {
        let command = command.args(["--listen", "127.0.0.1:0", "--quick"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut notes, mut first) =
            (BufReader::new(process.stderr.take().unwrap()), String::new());
        notes.read_line(&mut first).unwrap();
        assert_holds(&first, "Waiting for");
        Self { process, notes, address: first.split_whitespace().last().unwrap().to_owned() }
    }

    fn on_boards(terminal: &Terminal, count: u8, options: &str) -> Self {
        terminal.shell(&format!("gps shuffle --boards {count} --seed 5 >deals.pbn")).ok();
        Self::start(
            terminal
                .command(&["table-manager", "--boards", "deals.pbn", "--json"])
                .args(options.split(' ')),
        )
    }

    fn connect(&self, seat: &str) -> Program {
        let socket = TcpStream::connect(&self.address).unwrap();
        let lines = BufReader::new(socket.try_clone().unwrap()).lines();
        let mut program = Program { socket, lines, seat: Seat::North, heard: Vec::new() };
        program.say(&format!("Connecting \"Team {seat}\" as {seat} using protocol version 18"));
        program
    }

    pub(crate) fn seat(&self, seat: &str) -> Program {
        let mut program = self.connect(seat);
        program.seat = named(&program.hear());
        program.own("ready for teams");
        program.own("ready to start");
        program
    }

    pub(crate) fn finish(mut self) -> Run {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.process.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        self.notes.read_to_string(&mut stderr).unwrap();
        Run { code: self.process.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Manager {
    fn drop(&mut self) {
        let _ = self.process.kill();
    }
}

/// It opens 1NT if it can, passes otherwise, and plays its first legal card.
pub(crate) struct Program {
    socket: TcpStream,
    lines: Lines<BufReader<TcpStream>>,
    seat: Seat,
    heard: Vec<String>,
}

fn named(line: &str) -> Seat {
    Seat::ALL
        .into_iter()
        .find(|seat| line.contains(seat.name()))
        .unwrap_or_else(|| panic!("{line}"))
}

fn hand(line: &str) -> Hand {
    let suits = line.split_once(" : ").unwrap().1.split_terminator('.');
    Vec::from_iter(suits.map(|suit| suit.trim()[1..].replace([' ', '-'], "")))
        .join(".")
        .parse()
        .unwrap()
}

impl Program {
    fn say(&mut self, line: &str) {
        self.socket.write_all(format!("{line}\r\n").as_bytes()).unwrap();
    }

    fn own(&mut self, words: &str) {
        self.say(&format!("{} {words}", self.seat.name()));
    }

    fn hear(&mut self) -> String {
        self.heard.push(self.lines.next().unwrap_or_else(|| panic!("{:#?}", self.heard)).unwrap());
        self.heard.last().unwrap().clone()
    }

    fn ask(&mut self, words: &str) -> String {
        self.own(&format!("ready for {words}"));
        self.hear()
    }

    /// The dealer and its hand, unless the session is over.
    fn take_cards(&mut self) -> Option<(Seat, Hand)> {
        loop {
            match self.hear().as_str() {
                "End of session" => return None,
                "Start of board" => {
                    return Some((named(&self.ask("deal")), hand(&self.ask("cards"))));
                }
                _ => {}
            }
        }
    }

    fn play_board(&mut self, plays: bool) -> Option<()> {
        let (dealer, own) = self.take_cards()?;
        let mut auction = Auction::new(dealer);
        while !auction.is_over() {
            let line = match auction.turn() {
                turn if turn != self.seat => self.ask(&format!("{}'s bid", turn.name())),
                _ => {
                    let words = if auction.contract().is_none() {
                        "bids 1NT Alert. Any hand"
                    } else {
                        "passes"
                    };
                    self.own(words);
                    format!("- {words}")
                }
            };
            let call = match Vec::from_iter(line.split(' '))[1..] {
                ["bids", bid, ..] => bid.parse().unwrap(),
                ["doubles"] => Call::Double,
                ["redoubles"] => Call::Redouble,
                _ => Call::Pass,
            };
            auction.call(call).unwrap();
        }
        let Some((contract, declarer)) = auction.contract().filter(|_| plays) else {
            return Some(());
        };
        let (dummy, mut hands, mut cards) =
            (declarer.after(2), BySeat::default(), Vec::<Card>::new());
        hands[self.seat] = Some(own);
        while cards.len() < 52 {
            if cards.len() == 1 && self.seat != dummy {
                hands[dummy] = Some(hand(&self.ask("dummy")));
            }
            let mut play = Play::as_seen(hands, contract.bid.strain(), declarer);
            cards.iter().for_each(|&card| play.play(card).unwrap());
            let turn = play.turn();
            if self.seat != if turn == dummy { declarer } else { turn } {
                let line =
                    self.ask(&format!("{}'s card to trick {}", turn.name(), cards.len() / 4 + 1));
                cards.push(String::from_iter(line.chars().rev().take(2)).parse().unwrap());
                continue;
            } else if cards.len().is_multiple_of(4) {
                assert_eq!(
                    self.hear(),
                    format!("{} to lead", if turn == dummy { "Dummy" } else { turn.name() })
                );
            }
            cards.push(play.legal_cards().cards().next().unwrap());
            self.say(&format!("{} plays {}", turn.name(), cards.last().unwrap()));
        }
        Some(())
    }

    /// Plays to the end of the session on a thread, which gives all that it heard.
    pub(crate) fn run(mut self, plays: bool) -> thread::JoinHandle<Vec<String>> {
        thread::spawn(move || {
            while self.play_board(plays).is_some() {}
            self.heard
        })
    }
}

#[test]
fn two_programs_play_the_robots_and_only_opponents_are_alerted() {
    let terminal = Terminal::new("");
    let manager = Manager::on_boards(&terminal, 2, "--seats NE");
    drop(manager.seat("North"));
    thread::sleep(std::time::Duration::from_millis(200));
    let north = manager.seat("North");
    assert_holds(&manager.connect("North").hear(), "that seat is not free; take East");
    let [north, east] = [north, manager.seat("ANYPL")]
        .map(|program| program.run(true))
        .map(|thread| thread.join().unwrap().join("\n"));
    assert_holds(
        &north,
        "Teams : N/S : \"Team North\" E/W : \"Team ANYPL\"\nStart of board\nBoard number 1. Dealer North. Neither vulnerable.",
    );
    assert_holds(&east, "North bids 1NT Alert. Any hand");
    assert_eq!(east.matches("Timing - N/S : this board").count(), 2);
    assert!(
        north.lines().all(|line| !(line.starts_with("South") && line.contains("Alert"))),
        "{north}"
    );
    let played = manager.finish().json();
    for board in played["records"].as_array().unwrap() {
        assert_eq!(board["cards"].as_array().unwrap().len(), 52, "{board}");
    }
    assert_holds(&played.to_string(), "Any hand");
}

#[test]
fn a_silent_illegal_or_garbled_program_is_told_why_and_no_finished_board_is_lost() {
    let long = "x".repeat(5000);
    for (lines, cause) in [
        (&[][..], "it has been silent for 2 seconds"),
        (
            &["East doubles"; 3],
            "it said `East doubles`, but only an opponent's undoubled bid can be doubled",
        ),
        (&["South passes"], "it said `South passes`"),
        (&["East shrugs"], "it said `East shrugs`, which is not in the protocol"),
        (&[&long], "it sent a line of more than 4096 bytes"),
    ] {
        let terminal = Terminal::new("");
        let manager =
            Manager::on_boards(&terminal, 2, "--seats E --bid-only --no-timing --timeout 2");
        let mut east = manager.seat("East");
        east.play_board(false).unwrap();
        east.take_cards().unwrap();
        lines.iter().for_each(|line| east.say(line));
        let heard = east.run(false).join().unwrap().join("\n");
        assert_holds(
            &heard,
            &format!("Error: board 2: East should have called: {cause}\nEnd of session"),
        );
        assert!(
            !heard.contains("Timing") && heard.contains("Illegal bid") == (lines.len() == 3),
            "{heard}"
        );
        let run = manager.finish();
        run.failed(cause);
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["records"]
                .as_array()
                .unwrap()
                .len(),
            1
        );
    }
}

#[tokio::test]
async fn a_program_sits_at_a_table_under_a_key_and_outlasts_a_board_that_is_thrown_in() {
    let server = Server::start();
    let table = gps_testing::house::house(&server, "a").await;
    table.act(&table.players[1], "leave", json!({})).await.ok();
    let terminal = Terminal::new(&server.url());
    terminal.gps(&["register", "robbie", "--bot"]).ok();
    let key = terminal.gps(&["keys", "--new", "test"]).ok();
    terminal.gps(&["logout"]).ok();
    let mut command = terminal.command(&["table-manager", "--table", &table.id, "--seats", "E"]);
    let manager = Manager::start(command.env("GPS_KEY", key.trim()));
    let east = manager.seat("East").run(true);

    let (people, path) = ([0, 2, 3].map(|seat| table.players[seat].clone()), table.path());
    play_on(&people, &path, 6).await;
    send(&table, 0, json!({"skip": 1})).await.ok();
    let view = async || people[0].get(&format!("{path}/view")).await.ok();
    eventually(async || view().await["phase"].take(), "PHASE_AUCTION").await;
    play_on(&people, &path, 52).await;
    let ended = view().await;
    assert_eq!(ended["cards"].as_array().unwrap().len(), 52);
    assert!(lines(&ended["people"], &["name", "seat"]).contains(&"robbie E".to_owned()));

    send(&table, 0, json!({"disconnect": "robbie"})).await.ok();
    let heard = tokio::task::spawn_blocking(|| east.join().unwrap()).await.unwrap().join("\n");
    assert_eq!(heard.matches("Timing").count(), 2, "{heard}");
    assert_holds(&heard, &format!("Board number {}.", text(&ended["heading"]["number"])));
    let run = manager.finish();
    assert_eq!((run.code, run.stderr.matches("imaginary").count()), (Some(0), 1), "{run:?}");
}
