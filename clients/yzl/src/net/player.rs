//! Who chooses a client's moves.

use std::ffi::OsString;
use std::io::{BufReader, Write, stderr, stdin};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gps_console::complain;
use gps_yahtzee::{Game, Move, Solver};

use super::read_line;
use crate::{card, review};

/// How long a program has to end once its input has.
const FAREWELL: Duration = Duration::from_secs(2);

const HELP: [&str; 3] = [
    "keep 2 2 (or k22) keeps those dice and rolls the rest; keep none rolls all five.",
    "score twos (or s2, or twos) fills a box. 3k, 4k, fh, ss, ls, ch and y are the lower boxes.",
    "hint gives the best move, and quit leaves.",
];

pub(super) enum Player {
    /// They are spoken to on standard error, which leaves standard output for the log.
    Person,
    Robot,
    Program(Program),
}

pub(super) struct Program {
    process: Child,
    moves: BufReader<ChildStdout>,
}

impl Player {
    pub(super) fn new(robot: bool, program: &[OsString]) -> Result<Self> {
        let Some((name, arguments)) = program.split_first() else {
            HELP.iter().filter(|_| !robot).for_each(complain);
            return Ok(if robot { Self::Robot } else { Self::Person });
        };
        let started =
            Command::new(name).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| format!("cannot run {}", name.display()))?;
        let moves = BufReader::new(process.stdout.take().context("the program has no output")?);
        Ok(Self::Program(Program { process, moves }))
    }

    /// Passes on a line of the server's. A program that has ended shows when it is next to move.
    pub(super) fn tell(&mut self, line: &str) {
        if let Self::Program(Program { process: Child { stdin: Some(input), .. }, .. }) = self {
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// A legal move, or `None` to leave.
    pub(super) fn choose(&mut self, game: &Game) -> Result<Option<Move>> {
        match self {
            Self::Person => ask(game),
            Self::Robot => Ok(best(game)),
            Self::Program(program) => {
                let line = read_line(&mut program.moves)?;
                let line = line.context("the program ended before the game did")?;
                legal(game, &line).map(Some).with_context(|| format!("the program said {line:?}"))
            }
        }
    }

    pub(super) fn finish(&self, game: &Game) {
        if let Self::Person = self {
            let review = Solver::shared(game.card().rules()).review(game);
            complain(format_args!("You scored {}", review::split(game.card().total(), &review)));
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let start = Instant::now();
        while matches!(self.process.try_wait(), Ok(None)) && start.elapsed() < FAREWELL {
            std::thread::sleep(Duration::from_millis(5));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn best(game: &Game) -> Option<Move> {
    Solver::shared(game.card().rules()).best_move(game)
}

fn legal(game: &Game, line: &str) -> Result<Move> {
    let made = line.parse()?;
    match made {
        Move::Keep(keep) => game.may_roll(keep)?,
        Move::Score(category) => drop(game.clone().score(category)?),
    }
    Ok(made)
}

fn ask(game: &Game) -> Result<Option<Move>> {
    let dice = game.dice().context("no dice are rolled")?;
    let (turn, roll) = (game.turns().len() + 1, 3 - game.rolls_left());
    complain("");
    card::lines(game).iter().for_each(complain);
    loop {
        let _ = write!(stderr(), "Turn {turn}, roll {roll} of 3:  {dice}  > ");
        let mut line = String::new();
        if stdin().read_line(&mut line)? == 0 {
            anyhow::bail!("the input ended before the game did");
        }
        match line.trim().to_ascii_lowercase().as_str() {
            "quit" | "q" => return Ok(None),
            "help" | "?" => HELP.iter().for_each(complain),
            "hint" => best(game).iter().for_each(|best| complain(format_args!("Best: {best}"))),
            "" => {}
            _ => match legal(game, &line) {
                Ok(made) => return Ok(Some(made)),
                Err(cause) => complain(cause),
            },
        }
    }
}
