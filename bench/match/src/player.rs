//! One side of a match: today's robot, or another program.
//!
//! A program reads one question a line, `SAMPLES WORK SEED|seat|dealer|vulnerable|hand|dummy|calls|cards`,
//! and answers each with a line that holds its call or card. The scoring is IMPs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;

use anyhow::{Context, Result, bail};
use gps_bridge::{BySide, Method, join_list, parse_list};
use gps_bridge_robot::{
    Effort, Solver, System, Thinking, View, call_by_rules, choose_call, choose_card,
};

pub(crate) enum Player {
    Robot,
    /// The robot, with no search in the auction.
    Rules,
    /// The robot, with no playouts.
    DoubleDummy,
    Program(Child, BufReader<ChildStdout>),
}

impl Player {
    /// `robot`, `rules`, `double-dummy`, or a command.
    pub(crate) fn start(name: &str) -> Result<Self> {
        let mut words = name.split_whitespace();
        let mut command = match words.next().context("a player has no name")? {
            "robot" => return Ok(Self::Robot),
            "rules" => return Ok(Self::Rules),
            "double-dummy" => return Ok(Self::DoubleDummy),
            program => Command::new(program),
        };
        let child = command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start `{name}`"))?;
        let answers = child.stdout.take().context("it has no output")?;
        Ok(Self::Program(child, BufReader::new(answers)))
    }

    /// Its call or card.
    pub(crate) fn ask(
        &mut self,
        view: &View,
        solver: &mut Solver,
        mut thinking: Thinking,
    ) -> Result<String> {
        thinking.effort.plays_out &= !matches!(self, Self::DoubleDummy);
        let call = match self {
            Self::Robot | Self::DoubleDummy => choose_call(view),
            Self::Rules => call_by_rules(view),
            Self::Program(child, answers) => {
                let (View { seat, dealer, vulnerability, hand, .. }, Effort { samples, work, .. }) =
                    (view, thinking.effort);
                let dummy = view.dummy.map(|hand| hand.to_string()).unwrap_or_default();
                let (seed, calls, cards) =
                    (thinking.seed, join_list(view.calls), join_list(view.cards));
                let question = format!(
                    "{samples} {work} {seed}|{seat}|{dealer}|{vulnerability}|{hand}|{dummy}|{calls}|{cards}\n"
                );
                child.stdin.as_mut().context("it has no input")?.write_all(question.as_bytes())?;
                return Ok(answers.lines().next().context("a program has ended")??);
            }
        };
        let card = || choose_card(view, solver, thinking).map(|card| card.to_string());
        call.map(|chosen| chosen.call.to_string())
            .or_else(card)
            .context("it is not this seat's turn")
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if let Self::Program(child, _) = self {
            // This closes its input first.
            let _ = child.wait();
        }
    }
}

/// Answers questions, so that a copy of this build can be the opponent of a later one.
pub(crate) fn serve(name: &str, card: &str) -> Result<()> {
    let (mut player, systems) = (Player::start(name)?, BySide([System::of_card(card); 2]));
    let answer_all = move || {
        let solver = &mut Solver::new();
        for line in std::io::stdin().lines() {
            let line = line?;
            let [effort, seat, dealer, vulnerable, hand, dummy, calls, cards] =
                Vec::from_iter(line.split('|'))[..]
            else {
                bail!("`{line}` is not a question")
            };
            let [samples, work, seed] = parse_list::<u64>(effort)?[..].try_into()?;
            let view = View {
                seat: seat.parse()?,
                dealer: dealer.parse()?,
                vulnerability: vulnerable.parse()?,
                scoring: Method::CrossImps,
                systems,
                hand: hand.parse()?,
                dummy: (!dummy.is_empty()).then(|| dummy.parse()).transpose()?,
                calls: &parse_list(calls)?,
                cards: &parse_list(cards)?,
            };
            let effort = Effort { samples: samples.try_into()?, work, plays_out: true };
            let thinking = Thinking::new(effort, seed);
            println!("{}", player.ask(&view, solver, thinking)?);
        }
        Ok(())
    };
    let thread = thread::Builder::new().stack_size(Solver::STACK_BYTES).spawn(answer_all)?;
    thread.join().expect("the robot does not panic")
}
