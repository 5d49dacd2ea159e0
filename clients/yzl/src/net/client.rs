//! `yzl client`.

use std::io::{BufReader, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gps_yahtzee::{Game, Keep, Move, Rules};

use super::player::Player;
use super::{GREETING, read_line};
use crate::{Run, options, play};

const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) fn run(run: &mut Run, options: options::Client) -> Result<()> {
    let options::Client { address, name, robot, playing, program } = options;
    let mut server = Connection::open(&address, run.debug)
        .with_context(|| format!("no answer from {address}; `yzl server` starts a server"))?;
    let greeting = server.hear()?;
    let rules = greeting.strip_prefix(GREETING).and_then(|rules| rules.parse::<Rules>().ok());
    let rules = rules.with_context(|| format!("{address} is not a yzl server"))?;
    ensure!(run.rules.is_none_or(|own| own == rules), "{address} plays the {rules} rules");

    let mut player = Player::new(robot, &program)?;
    player.tell(&greeting);
    for number in 1..=playing.games {
        let Some(game) = play_game(&mut server, &mut player, rules, &name)? else { break };
        player.finish(&game);
        play::report(run, &playing, number, &game)?;
        run.out.flush()?;
    }
    Ok(())
}

/// Plays by the rules on this side too, so a server cannot show an impossible game. `None` means
/// that the player left.
fn play_game(
    server: &mut Connection,
    player: &mut Player,
    rules: Rules,
    name: &str,
) -> Result<Option<Game>> {
    let (mut game, mut keep) = (Game::new(rules), Keep::NONE);
    server.say(&format!("play {}", gps_text::printable(name)))?;
    loop {
        let line = server.hear()?;
        let nonsense = || format!("the server sent {line:?}, which does not fit the game");
        player.tell(&line);
        match Vec::from_iter(line.split(' ').take(2))[..] {
            ["over", total] if game.is_over() && total.parse() == Ok(game.card().total()) => {
                return Ok(Some(game));
            }
            ["dice", faces] => {
                game.roll(keep, faces.parse().with_context(nonsense)?).with_context(nonsense)?
            }
            _ => bail!(nonsense()),
        }
        let Some(made) = player.choose(&game)? else { return Ok(None) };
        keep = match made {
            Move::Keep(keep) => keep,
            Move::Score(category) => game.score(category).map(|_| Keep::NONE)?,
        };
        server.say(&made.to_string())?;
    }
}

struct Connection {
    socket: BufReader<TcpStream>,
    debug: bool,
}

impl Connection {
    fn open(address: &str, debug: bool) -> Result<Self> {
        let mut tries =
            address.to_socket_addrs()?.map(|to| TcpStream::connect_timeout(&to, PATIENCE));
        let first = tries.next().context("it has no address")?;
        let socket = first.or_else(|cause| tries.find_map(Result::ok).ok_or(cause))?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        Ok(Self { socket: BufReader::new(socket), debug })
    }

    fn say(&mut self, line: &str) -> Result<()> {
        self.trace('>', line);
        self.socket.get_mut().write_all(format!("{line}\n").as_bytes()).map_err(lost)
    }

    fn hear(&mut self) -> Result<String> {
        let line = read_line(&mut self.socket).map_err(lost)?.context("the server has gone")?;
        self.trace('<', &line);
        match line.strip_prefix("refused ") {
            Some(cause) => bail!("the server refused: {cause}"),
            None => Ok(line),
        }
    }

    fn trace(&self, way: char, line: &str) {
        if self.debug {
            gps_console::complain(format_args!("yzl: debug: {way} {line}"));
        }
    }
}

/// No longer an I/O error, since a broken pipe would end the command quietly.
fn lost(cause: std::io::Error) -> anyhow::Error {
    anyhow!("the connection to the server failed: {cause}")
}
