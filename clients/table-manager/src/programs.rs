//! The outside programs at one table. Each says what it is ready for, and is answered once that has happened.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use gps_bridge::{BySide, Hand, Seat, Side};
use gps_console::{complain, warn};
use tokio::net::TcpListener;

use crate::Options;
use crate::connection::{Connection, Pace};
use crate::game::{Game, Move};
use crate::protocol::{self, Said, Wish};

const OUR_TEAM: &str = "GPS";
/// How long a new connection has to say who it is. Others wait behind it.
const GREETING: Duration = Duration::from_secs(5);
/// Illegal moves at one turn.
const TRIES: usize = 3;
/// Lines that need no move, such as a second `ready to start`, at one turn.
const ASIDES: usize = 16;

struct Program {
    seat: Seat,
    team: String,
    connection: Connection,
}

pub(crate) struct Programs {
    all: Vec<Program>,
    sends_timing: bool,
    /// How long each side has thought, on this board and in all.
    times: [BySide<Duration>; 2],
    since: Instant,
}

impl Program {
    /// The next line that matters. It may ask for dummy whenever that is faced.
    async fn hear(&mut self, dummy: Option<Hand>, has_started: bool) -> Result<(String, Said)> {
        for _ in 0..ASIDES {
            match (self.connection.hear().await?, dummy) {
                ((_, Said::Ready(Wish::Start)), _) if has_started => {}
                ((_, Said::Ready(Wish::Dummy)), Some(hand)) => {
                    self.connection.send(&protocol::cards("Dummy", hand)).await?
                }
                (heard, _) => return Ok(heard),
            }
        }
        bail!("it only repeats itself")
    }

    /// Waits until it is ready for something, and sends any answer.
    async fn answer(
        &mut self,
        wish: Wish,
        dummy: Option<Hand>,
        answer: Option<&str>,
    ) -> Result<()> {
        let exchange = async {
            match (self.hear(dummy, wish != Wish::Start).await?, answer) {
                ((line, said), _) if said != Said::Ready(wish) => bail!("it said `{line}`"),
                (_, Some(answer)) => self.connection.send(answer).await,
                (_, None) => Ok(()),
            }
        };
        let outcome = exchange.await;
        outcome.with_context(|| format!("{} should have been {}", self.seat.name(), wish.words()))
    }

    async fn ask(&mut self, game: &Game, turn: Seat) -> Result<Move> {
        if game.auction.is_over() && game.cards.len().is_multiple_of(4) {
            self.connection
                .send(&format!("{} to lead", if turn == self.seat { turn.name() } else { "Dummy" }))
                .await?;
        }
        let mut tries = 0;
        loop {
            let (line, said) = self.hear(game.dummy(), true).await?;
            let (made, refusal) = match said {
                Said::Call(call, explanation) => (
                    Move::Call { call, is_alerted: explanation.is_some(), explanation },
                    "Illegal bid",
                ),
                Said::Card(card) => (Move::Card(card), "Illegal card"),
                _ => bail!("it said `{line}`"),
            };
            let named = line.split_whitespace().next().unwrap_or_default();
            let is_own = [turn.name(), self.seat.name(), "dummy"]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(named));
            ensure!(is_own, "it said `{line}`");
            let Err(cause) = game.clone().make(&made) else { return Ok(made) };
            tries += 1;
            if tries == TRIES {
                bail!("it said `{line}`, but {cause}");
            }
            warn(format_args!("board {}: `{line}` is refused: {cause}", game.number));
            self.connection.send(refusal).await?;
        }
    }
}

impl Programs {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            all: Vec::new(),
            sends_timing: !options.no_timing,
            times: Default::default(),
            since: Instant::now(),
        }
    }

    /// Waits until a program has taken each of the seats, and is ready to start.
    pub(crate) async fn gather(&mut self, options: &Options) -> Result<()> {
        let (address, seats) = (&options.listen, &options.seats.0);
        let listener = TcpListener::bind(address)
            .await
            .with_context(|| format!("cannot listen on {address} (--listen takes ADDRESS:PORT)"))?;
        let names = Vec::from_iter(seats.iter().map(|seat| seat.name())).join(", ");
        complain(format_args!("Waiting for {names} at {}", listener.local_addr()?));
        while self.all.len() < seats.len() {
            let mut connection = Connection::new(
                listener.accept().await?.0,
                Pace { timeout: GREETING, ..options.pace() },
            )?;
            // A program that was started again needs its seat back.
            self.all.retain(|program| !program.connection.has_hung_up());
            match self.greet(&mut connection, seats).await {
                Ok((seat, team)) => {
                    complain(format_args!("{} is {team}.", seat.name()));
                    connection.pace = options.pace();
                    self.all.push(Program { seat, team, connection });
                }
                Err(cause) => {
                    warn(format_args!("a connection is refused: {cause:#}"));
                    let _ = connection.send(&format!("Error: {cause:#}")).await;
                    connection.close().await;
                }
            }
        }
        let teams = Side::ALL.map(|side| {
            self.all
                .iter()
                .find(|one| one.seat.side() == side)
                .map_or(OUR_TEAM, |one| &one.team)
                .to_owned()
        });
        for program in &mut self.all {
            // Partners may be different programs, and some insist on their own name.
            let mut teams = BySide(teams.clone());
            teams[program.seat.side()].clone_from(&program.team);
            let [ns, ew] = teams.0;
            program
                .answer(Wish::Teams, None, Some(&format!("Teams : N/S : \"{ns}\" E/W : \"{ew}\"")))
                .await?;
        }
        for program in &mut self.all {
            program.answer(Wish::Start, None, None).await?;
        }
        Ok(())
    }

    async fn greet(&self, connection: &mut Connection, seats: &[Seat]) -> Result<(Seat, String)> {
        let (line, said) = connection.hear().await?;
        let Said::Connecting { team, seat: wanted } = said else {
            bail!("it said `{line}` before `Connecting`")
        };
        let free =
            Vec::from_iter(seats.iter().copied().filter(|&seat| self.team_at(seat).is_none()));
        let Some(&seat) = free.iter().find(|&&seat| wanted.is_none_or(|wanted| wanted == seat))
        else {
            bail!(
                "that seat is not free; take {}",
                Vec::from_iter(free.iter().map(|seat| seat.name())).join(" or ")
            )
        };
        connection.send(&format!("{} (\"{team}\") seated", seat.name())).await?;
        Ok((seat, team))
    }

    pub(crate) fn team_at(&self, seat: Seat) -> Option<&str> {
        self.all.iter().find(|one| one.seat == seat).map(|one| one.team.as_str())
    }

    pub(crate) async fn begin(&mut self, game: &Game) -> Result<()> {
        for program in &mut self.all {
            let (name, hand) = (program.seat.name(), game.hands[program.seat].unwrap_or_default());
            program
                .connection
                .send("Start of board")
                .await
                .with_context(|| format!("{name} cannot be dealt to"))?;
            program
                .answer(
                    Wish::Deal,
                    None,
                    Some(&protocol::board(game.number, game.dealer, game.vulnerability)),
                )
                .await?;
            program.answer(Wish::Cards, None, Some(&protocol::cards(name, hand))).await?;
        }
        (self.times[0], self.since) = (BySide::default(), Instant::now());
        Ok(())
    }

    /// The next move, if it is a program's to choose. It is legal.
    pub(crate) async fn ask(&mut self, game: &Game) -> Result<Option<Move>> {
        let Some((turn, chooser)) = game.turn() else { return Ok(None) };
        let Some(program) = self.all.iter_mut().find(|one| one.seat == chooser) else {
            return Ok(None);
        };
        let verb = if game.auction.is_over() { "played" } else { "called" };
        program
            .ask(game, turn)
            .await
            .map(Some)
            .with_context(|| format!("{} should have {verb}", chooser.name()))
    }

    /// Makes a move, and tells it to each program but the one that chose it.
    pub(crate) async fn make(&mut self, game: &mut Game, made: &Move) -> Result<()> {
        let ((turn, chooser), dummy) = (game.turn().context("the board is over")?, game.dummy());
        game.make(made)?;
        let taken = std::mem::replace(&mut self.since, Instant::now()).elapsed();
        self.times.iter_mut().for_each(|times| times[turn.side()] += taken);
        for program in self.all.iter_mut().filter(|one| one.seat != chooser) {
            let (wish, line) = match made {
                Move::Call { call, explanation, is_alerted } => {
                    let alert = explanation
                        .as_deref()
                        .filter(|_| *is_alerted && program.seat.side() != turn.side());
                    (Wish::Call, protocol::call(turn, *call, alert))
                }
                Move::Card(card) => (Wish::Card, protocol::card(turn, *card)),
            };
            program.answer(wish, dummy, Some(&line)).await?;
        }
        Ok(())
    }

    /// A program that has gone is found out at the next board.
    pub(crate) async fn end_board(&mut self) {
        let line = protocol::timing(self.times[0], self.times[1]);
        for program in self.all.iter_mut().filter(|_| self.sends_timing) {
            let _ = program.connection.send(&line).await;
        }
    }

    /// Tells all of them of any fault, and that the session is over.
    pub(crate) async fn dismiss(self, outcome: &Result<()>) {
        let fault = outcome
            .as_ref()
            .err()
            .map(|cause| format!("Error: {}", protocol::plain(&format!("{cause:#}"))));
        for Program { mut connection, .. } in self.all {
            connection.pace.timeout = GREETING;
            for line in fault.as_deref().into_iter().chain(["End of session"]) {
                let _ = connection.send(line).await;
            }
            connection.close().await;
        }
    }
}

/// Does the work, unless Ctrl-C comes first.
pub(crate) async fn until_stopped(work: impl Future<Output = Result<()>>) -> Result<()> {
    tokio::select! {
        outcome = work => outcome,
        _ = tokio::signal::ctrl_c() => bail!("the table manager was stopped"),
    }
}
