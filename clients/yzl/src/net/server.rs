//! `yzl server`.

use std::io::{BufReader, ErrorKind, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gps_console::complain;
use gps_text::printable;
use gps_yahtzee::{Game, Keep, Move, Rules};

use super::{GREETING, read_line};
use crate::cup::Cup;
use crate::{Run, options};

const CLIENTS: usize = 100;
/// How long a client may be silent, or leave its answer unread.
const PATIENCE: Duration = Duration::from_secs(30 * 60);

/// What each client's thread shares.
struct Room {
    rules: Rules,
    seed: Option<u64>,
    debug: bool,
    /// Takes each finished game, with its player's name.
    finished: SyncSender<(String, Game)>,
}

pub(crate) fn run(run: &mut Run, options: options::Server) -> Result<()> {
    let listener = TcpListener::bind(&options.listen)
        .with_context(|| format!("cannot listen on {}", options.listen))?;
    let (rules, address) = (run.rules(), listener.local_addr()?);
    complain(format_args!("Serving the {rules} rules. Play with: yzl client {address}"));
    let (finished, games) = sync_channel(CLIENTS);
    let room = Room { rules, seed: options.seed, debug: run.debug, finished };
    thread::spawn(move || accept(&listener, Arc::new(room)));
    for (_, (name, game)) in (0..options.games.unwrap_or(u64::MAX)).zip(games) {
        writeln!(run.out, "# {}: {}\n{game}", printable(&name), game.card().total())?;
        run.out.flush()?;
    }
    Ok(())
}

fn accept(listener: &TcpListener, room: Arc<Room>) {
    for socket in listener.incoming() {
        let Ok(socket) = socket else {
            // Most likely the process is out of file descriptors, and only time helps.
            thread::sleep(Duration::from_millis(200));
            continue;
        };
        // This thread has one reference, and each client's thread another.
        if Arc::strong_count(&room) > CLIENTS {
            let _ = say(&socket, &format!("refused the limit of {CLIENTS} clients are playing"));
            continue;
        }
        let room = room.clone();
        let _ = thread::Builder::new().spawn(move || {
            if let Err(cause) = serve(&room, &socket) {
                let _ = say(&socket, &format!("refused {cause}"));
            }
        });
    }
}

fn say(mut socket: &TcpStream, line: &str) -> std::io::Result<()> {
    socket.write_all(format!("{line}\n").as_bytes())
}

fn serve(room: &Room, socket: &TcpStream) -> Result<()> {
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.set_write_timeout(Some(PATIENCE))?;
    let (peer, mut lines) = (socket.peer_addr()?, BufReader::new(socket));
    let mut seat = Seat { rules: room.rules, cup: Cup::new(room.seed), playing: None };
    say(socket, &format!("{GREETING}{}", room.rules))?;
    loop {
        let line = match read_line(&mut lines) {
            Err(cause) if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                bail!("you were silent for the limit of {} minutes", PATIENCE.as_secs() / 60)
            }
            line => line?,
        };
        let Some(line) = line.filter(|line| !line.eq_ignore_ascii_case("quit")) else {
            return Ok(());
        };
        let answer = seat.answer(&line).unwrap_or_else(|cause| format!("refused {cause}"));
        if room.debug {
            complain(format_args!("yzl: debug: {peer}: {line} -> {answer}"));
        }
        // The client hears first, since the game may be the server's last. It is logged either way.
        let said = say(socket, &answer);
        if let Some(finished) = seat.playing.take_if(|(_, game)| game.is_over()) {
            room.finished.send(finished)?;
        }
        said?;
    }
}

/// One client's dice and game.
struct Seat {
    rules: Rules,
    cup: Cup,
    playing: Option<(String, Game)>,
}

impl Seat {
    /// A refused line changes nothing, not even the dice to come.
    fn answer(&mut self, line: &str) -> Result<String> {
        let mut keep = Keep::NONE;
        let game = match &mut self.playing {
            None => {
                let (verb, name) =
                    line.split_once(char::is_whitespace).unwrap_or((line, "anonymous"));
                ensure!(verb.eq_ignore_ascii_case("play"), "start a game with: play NAME");
                &mut self.playing.insert((name.trim().to_owned(), Game::new(self.rules))).1
            }
            Some((_, game)) => {
                match line.parse()? {
                    Move::Keep(kept) => keep = game.may_roll(kept).map(|()| kept)?,
                    Move::Score(category) => drop(game.score(category)?),
                }
                game
            }
        };
        if game.is_over() {
            return Ok(format!("over {}", game.card().total()));
        }
        let dice = self.cup.roll(keep)?;
        game.roll(keep, dice)?;
        let faces = dice.to_string().replace(' ', "");
        let boxes =
            game.options().map(|(category, points)| format!(" {}={points}", category.number()));
        Ok(format!("dice {faces} {}{}", game.rolls_left(), String::from_iter(boxes)))
    }
}
