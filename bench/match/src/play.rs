//! A match in card play. Each contract is played three times: by the other side alone, with our declarer,
//! and with our defenders.

use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use gps_bridge::{Auction, BySide, Call, Play, Tricks, imps, join_list, parse_list};
use gps_bridge_robot::{Board, Effort, Solver, System, Thinking};

use crate::boards::{self, Boards};
use crate::journal::Journal;
use crate::margin::{Margin, print_times};
use crate::player::Player;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The side whose margin is given: robot, double-dummy or a command
    us: String,
    /// The other side, which also bids all four hands
    them: String,
    #[command(flatten)]
    boards: boards::Options,
    /// The card by which we read the auction
    #[arg(long, default_value = "", value_name = "TEXT")]
    their_card: String,
    /// Think as long as at a table with people
    #[arg(long)]
    careful: bool,
    /// Let the solver search only so many positions for a card, which makes a careful match quicker
    #[arg(long, value_name = "N")]
    work: Option<u64>,
    /// Keeps the results, so that the same command goes on from where it was stopped
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
}

struct Table<'a> {
    board: Board,
    calls: Vec<Call>,
    thinking: Thinking<'a>,
    players: &'a mut [Player; 2],
    solver: &'a mut Solver,
    /// How long each card took us, and them.
    times: [Vec<Duration>; 2],
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (boards, journal) =
        (Boards::open(&options.boards)?, Journal::open(options.journal.as_deref())?);
    let effort = if options.careful { Effort::FULL } else { Effort::QUICK };
    let effort = Effort { work: options.work.unwrap_or(effort.work), ..effort };
    let start = || Ok([Player::start(&options.us)?, Player::start(&options.them)?]);
    let played = boards.map(start, |number, players, solver| {
        let board = Board {
            systems: BySide([System::of_card(&options.their_card); 2]),
            ..boards.board(number)
        };
        let thinking = Thinking::new(effort, number.into());
        let mut table = Table {
            board,
            calls: Vec::new(),
            thinking,
            players,
            solver,
            times: Default::default(),
        };
        let gains: Vec<i32> =
            parse_list(&journal.line(number, || Ok(join_list(&table.gains()?)))?)?;
        Ok((gains, table.times))
    })?;
    for (side, kind) in ["card of ours", "card of theirs"].into_iter().enumerate() {
        print_times(kind, played.iter().flat_map(|(_, times)| times[side].clone()).collect());
    }
    let gains = Vec::from_iter(
        played.iter().filter_map(|(gains, _)| <[i32; 4]>::try_from(&gains[..]).ok()),
    );
    for (role, first) in [("declarer", 0), ("defenders", 2)] {
        let [tricks, imps] =
            [first, first + 1].map(|place| Margin::of(gains.iter().map(|gain| gain[place])));
        println!(
            "As {role}: {tricks} tricks and {imps} IMPs a board, over {} contracts.",
            gains.len()
        );
    }
    Ok(())
}

impl Table<'_> {
    /// The tricks and IMPs that we gain as declarer, and then as defenders. A pass-out has none.
    fn gains(&mut self) -> Result<Vec<i32>> {
        let mut auction = Auction::new(self.board.dealer);
        while !auction.is_over() {
            let view = self.board.view(auction.turn(), auction.calls(), &[]);
            auction.call(self.players[1].ask(&view, self.solver, self.thinking)?.parse()?)?;
        }
        let Some((contract, declarer)) = auction.contract() else { return Ok(Vec::new()) };
        self.calls = auction.calls().to_vec();
        // The three plays often begin alike, and a player gives the same answer again.
        let (mut results, mut answers) = (Vec::new(), HashMap::new());
        for ours in [None, Some(declarer.side()), Some(declarer.after(1).side())] {
            let mut play = Play::new(&self.board.deal, contract.bid.strain(), declarer);
            while !play.is_over() {
                let seat = if play.turn() == declarer.after(2) { declarer } else { play.turn() };
                let player = usize::from(ours != Some(seat.side()));
                let card = match answers.entry((player, play.cards().to_vec())) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(unknown) => {
                        let (view, start) =
                            (self.board.view(seat, &self.calls, play.cards()), Instant::now());
                        let card = self.players[player].ask(&view, self.solver, self.thinking)?;
                        self.times[player].push(start.elapsed());
                        *unknown.insert(card.parse()?)
                    }
                };
                play.play(card)?;
            }
            let (tricks, is_vulnerable) = (
                play.tricks_won(declarer.side()),
                self.board.vulnerability.includes(declarer.side()),
            );
            results.push((
                i32::from(tricks),
                Tricks::new(tricks).map_or(0, |tricks| contract.score(tricks, is_vulnerable)),
            ));
        }
        let gain = |one: (i32, i32), other: (i32, i32)| [one.0 - other.0, imps(one.1 - other.1)];
        Ok([gain(results[1], results[0]), gain(results[0], results[2])].concat())
    }
}
