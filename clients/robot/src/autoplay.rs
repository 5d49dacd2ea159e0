//! `gps autoplay`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use gps_bridge::{BySeat, BySide, Call, Method};
use gps_bridge_files::{Record, RecordFile};
use gps_bridge_robot::{Board, Effort, Solver, System, Thinking, bid_out, explain, play_out};
use gps_console::{Format, Output, games};

use crate::cores;

#[derive(clap::Args)]
pub struct Options {
    /// A PBN, LIN or USEBIO file, or - for standard input
    file: PathBuf,
    /// The same seed gives the same cards
    #[arg(long, default_value_t = 0, value_name = "S")]
    seed: u64,
    /// Stop at the end of each auction
    #[arg(long)]
    bid_only: bool,
    /// Think as long as at a table with people, which is about ten times slower
    #[arg(long, conflicts_with = "bid_only")]
    careful: bool,
    /// The robots' convention card, such as "2/1, no Michaels"
    #[arg(long, default_value = "Standard American", value_name = "TEXT")]
    card: String,
    /// The format to print
    #[arg(long, ignore_case = true, default_value = "text")]
    to: Format,
}

pub(crate) fn run(out: Output, options: &Options) -> Result<()> {
    let boards = crate::read(&options.file)?.boards();
    let played = cores::map("Playing", &boards, |board, solver| play(board, options, solver))?;
    let file = RecordFile::from(played.into_iter().collect::<Result<Vec<_>>>()?);
    games::print(out, &file, options.to)
}

fn play(unplayed: &Record, options: &Options, solver: &mut Solver) -> Result<Record> {
    let (dealer, vulnerability) = unplayed.terms();
    let deal = unplayed.deal.context("a board has no deal")?;
    let scoring = unplayed.scoring.unwrap_or(Method::CrossImps);
    let board = Board {
        systems: BySide([System::of_card(&options.card); 2]),
        ..Board::new(deal, dealer, vulnerability, scoring)
    };
    let calls = bid_out(&board).calls().to_vec();
    let effort = if options.careful { Effort::FULL } else { Effort::QUICK };
    let cards = match options.bid_only {
        true => Vec::new(),
        false => play_out(&board, &calls, solver, Thinking::new(effort, options.seed)),
    };

    let mut game = unplayed.clone();
    (game.dealer, game.vulnerability) = (Some(dealer), Some(vulnerability));
    game.players = BySeat([1, 2, 3, 4].map(|number| Some(format!("robot-{number}"))));
    let explained = explain(board.setting(), &calls);
    game.set_moves(calls, cards, None)?;
    for (place, told) in explained.iter().enumerate().filter(|(_, told)| told.call != Call::Pass) {
        game.alert(place, &told.meaning);
    }
    Ok(game)
}
