//! The commands of yzl.
//!
//! `options` is the command line. `input` reads logs and `cup` gives dice; each other file is a
//! group of commands.

mod archive;
mod card;
mod chance;
mod cup;
mod input;
mod logs;
mod net;
mod options;
mod play;
mod review;
mod score;

use std::fmt::Display;
use std::io::{BufWriter, StdoutLock, Write, stdout};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use gps_yahtzee::{Rules, Solver};

use crate::options::{Command, Options};

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let Options { command, rules, debug, usage, .. } = Options::parse();
    let Some(command) = command.filter(|_| !usage) else { return show_usage(usage) };
    let mut run = Run { out: BufWriter::with_capacity(1 << 16, stdout().lock()), rules, debug };
    let done = run.command(command);
    // What came before a fault is printed before its message.
    let flushed = run.out.flush();
    match done.and_then(|code| Ok(flushed.map(|()| code)?)) {
        Ok(code) => code,
        Err(error) => gps_console::exit("yzl", Err(error)),
    }
}

fn show_usage(is_asked_for: bool) -> ExitCode {
    let options = Options::command();
    let names = Vec::from_iter(options.get_subcommands().map(clap::Command::get_name));
    let usage = format!(
        "Usage: yzl [-?V] [--rules RULES] [--debug] [--help] [--usage] [--version] COMMAND ...\n\
         COMMAND is one of: {}\n`yzl help COMMAND` explains one.",
        names.join(", ")
    );
    if is_asked_for {
        return gps_console::exit("yzl", writeln!(stdout(), "{usage}").map_err(Into::into));
    }
    usage.lines().for_each(gps_console::complain);
    ExitCode::from(2)
}

/// What every command has.
struct Run {
    out: BufWriter<StdoutLock<'static>>,
    rules: Option<Rules>,
    debug: bool,
}

impl Run {
    fn command(&mut self, command: Command) -> Result<ExitCode> {
        match command {
            Command::Cplayer1(options) => play::cplayer1(self, options),
            Command::Client(options) => net::client::run(self, options),
            Command::Roll { seed, count } => play::roll(self, seed, count),
            Command::Server(options) => net::server::run(self, options),
            Command::Dec(log) => logs::dec(self, &log),
            Command::Diff { first, second } => return logs::diff(self, first, second),
            Command::Enc(log) => logs::enc(self, &log),
            Command::Filter { log, bounds, count } => logs::filter(self, &log, bounds, count),
            Command::Number(log) => logs::number(self, &log),
            Command::Score(options) => score::run(self, options),
            Command::Chance(log) => chance::run(self, &log),
            Command::Solve { json } => review::solve(self, json),
            Command::Review { log, json } => review::run(self, &log, json),
            Command::Manual(manual) => manual.write(Options::command()),
            Command::Archive(command) => archive::run(self, command),
        }?;
        Ok(ExitCode::SUCCESS)
    }

    fn rules(&self) -> Rules {
        self.rules.unwrap_or_default()
    }

    fn debug(&self, line: impl Display) {
        if self.debug {
            gps_console::complain(format_args!("yzl: debug: {line}"));
        }
    }

    /// Solves the game, so ask for it only when there is something to judge.
    fn solver(&self) -> &'static Solver {
        let start = Instant::now();
        let solver = Solver::shared(self.rules());
        self.debug(format_args!("solved the {} rules in {:.0?}", self.rules(), start.elapsed()));
        solver
    }
}
