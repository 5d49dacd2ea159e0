//! A bidding match: each board is bid at two tables, and both contracts are scored double dummy.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use gps_bridge::{Auction, BySide, Call, Outcome, Side, Tricks, imps, join_list, parse_list};
use gps_bridge_robot::{Board, Effort, Solver, System, Thinking, call_by_rules, explain};
use gps_testing_explanations::breach;

use crate::boards::{self, Boards};
use crate::journal::Journal;
use crate::margin::{Margin, print_times};
use crate::player::Player;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The side whose margin is given: robot, rules or a command
    us: String,
    /// The other side
    them: String,
    #[command(flatten)]
    boards: boards::Options,
    /// Our convention card
    #[arg(long, default_value = "", value_name = "TEXT")]
    card: String,
    /// The card by which the other side's calls are read
    #[arg(long, default_value = "", value_name = "TEXT")]
    their_card: String,
    /// Keeps the auctions, so that the same command goes on from where it was stopped
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// How many of the costliest kinds of decision to list
    #[arg(long, default_value_t = 12, value_name = "N")]
    losses: usize,
    /// Print each lost board whose decision has this text in it
    #[arg(long, value_name = "TEXT")]
    show: Option<String>,
}

/// One board of the match.
struct Swing {
    imps: i32,
    /// Our call where the two auctions first part.
    decision: String,
    story: String,
    /// Our explanations that were not true of the hand.
    breaches: Vec<String>,
    times: Vec<Duration>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (boards, journal) =
        (Boards::open(&options.boards)?, Journal::open(options.journal.as_deref())?);
    let [ours, theirs] = [&options.card, &options.their_card].map(|card| System::of_card(card));
    let start = || Ok([Player::start(&options.us)?, Player::start(&options.them)?]);
    let swings = boards.map(start, |number, players, solver| {
        let tables = [[ours, theirs], [theirs, ours]]
            .map(|systems| Board { systems: BySide(systems), ..boards.board(number) });
        let mut times = Vec::new();
        let line = journal.line(number, || {
            let mut bid =
                |side: Side| bid(&tables[side as usize], side, players, solver, &mut times);
            Ok(format!("{} / {}", bid(Side::NorthSouth)?, bid(Side::EastWest)?))
        })?;
        let (open, closed) =
            line.split_once(" / ").context("the journal is of another kind of match")?;
        let calls: [Vec<Call>; 2] = [parse_list(open)?, parse_list(closed)?];
        let [open, closed] = calls.each_ref().map(|calls| {
            let mut auction = Auction::new(tables[0].dealer);
            calls.iter().try_for_each(|&call| auction.call(call)).map(|()| auction.contract())
        });
        let (contracts, mut scores) = ([open?, closed?], [0; 2]);
        for (score, reached) in
            scores.iter_mut().zip(contracts).filter(|_| contracts[0] != contracts[1])
        {
            let Some((contract, declarer)) = reached else { continue };
            let tricks = boards.tricks(number, contract.bid.strain(), solver)?[declarer];
            let tricks = Tricks::new(tricks).context("the cache has too many tricks")?;
            *score =
                Outcome::Played { contract, declarer, tricks }.score_ns(tables[0].vulnerability);
        }
        let Board { deal, dealer, vulnerability, .. } = tables[0];
        Ok(Swing {
            imps: imps(scores[0] - scores[1]),
            decision: decision(&tables, &calls),
            story: format!(
                "{number} {deal}, dealer {dealer}, {vulnerability} vulnerable, {scores:?}\n  {line}"
            ),
            breaches: Side::ALL
                .iter()
                .flat_map(|&side| breaches(&tables[side as usize], side, &calls[side as usize]))
                .collect(),
            times,
        })
    })?;
    report(options, &swings);
    Ok(())
}

/// The calls at the table where we are this side.
fn bid(
    board: &Board,
    ours: Side,
    players: &mut [Player; 2],
    solver: &mut Solver,
    times: &mut Vec<Duration>,
) -> Result<String> {
    let mut auction = Auction::new(board.dealer);
    while !auction.is_over() {
        let (view, start) = (board.view(auction.turn(), auction.calls(), &[]), ThreadTime::now());
        let is_theirs = view.seat.side() != ours;
        let call =
            players[usize::from(is_theirs)].ask(&view, solver, Thinking::new(Effort::FULL, 0))?;
        times.extend((!is_theirs).then(|| start.elapsed()));
        auction.call(call.parse()?)?;
    }
    Ok(join_list(auction.calls()))
}

fn decision(tables: &[Board; 2], calls: &[Vec<Call>; 2]) -> String {
    let Some(turn) = calls[0].iter().zip(&calls[1]).position(|(one, other)| one != other) else {
        return "The same auction".to_owned();
    };
    let seat = tables[0].dealer.after(turn);
    let (table, theirs) = (seat.side() as usize, calls[1 - seat.side() as usize][turn]);
    let (ours, view) = (calls[table][turn], tables[table].view(seat, &calls[table][..turn], &[]));
    let meaning = explain(tables[table].setting(), &calls[table]).swap_remove(turn).meaning;
    let how = if call_by_rules(&view).is_some_and(|usual| usual.call == ours) {
        ""
    } else {
        ", by search"
    };
    let other = match (ours, theirs) {
        (_, Call::Pass) => "passed",
        (_, Call::Double | Call::Redouble) => "doubled",
        (Call::Bid(ours), Call::Bid(theirs)) if theirs < ours => "bid less",
        (Call::Bid(_), _) => "bid more",
        _ => "bid",
    };
    format!("{}{how}, where they {other}", meaning.split(':').next().unwrap_or_default())
}

fn breaches(board: &Board, ours: Side, calls: &[Call]) -> Vec<String> {
    let told = explain(board.setting(), calls).into_iter().enumerate();
    let own = told.filter(|(turn, _)| board.dealer.after(*turn).side() == ours);
    let broken = own.filter_map(|(turn, told)| {
        let hand = board.deal.hand(board.dealer.after(turn));
        breach(&told.meaning, hand)
            .map(|_| format!("{hand} after {}: {}", join_list(&calls[..=turn]), told.meaning))
    });
    broken.collect()
}

fn report(options: &Options, swings: &[Swing]) {
    let mut kinds = BTreeMap::<&str, (i32, usize)>::new();
    for swing in swings {
        let (imps, count) = kinds.entry(&swing.decision).or_default();
        (*imps, *count) = (*imps + swing.imps, *count + 1);
        if swing.imps < 0 && options.show.as_ref().is_some_and(|text| swing.decision.contains(text))
        {
            println!("{:+} {}", swing.imps, swing.story);
        }
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(_, (imps, _))| *imps);
    for (decision, (imps, count)) in
        kinds.iter().take(options.losses).filter(|(_, (imps, _))| *imps < 0)
    {
        println!("{imps:>6} IMPs on {count:>4} boards: {decision}");
    }
    let breaches = Vec::from_iter(swings.iter().flat_map(|swing| &swing.breaches));
    breaches.iter().take(options.losses).for_each(|breach| println!("Untrue: {breach}"));
    println!("{} of our calls broke their explanations.", breaches.len());
    print_times("call", swings.iter().flat_map(|swing| swing.times.clone()).collect());
    println!(
        "{} IMPs a board, over {} boards.",
        Margin::of(swings.iter().map(|swing| swing.imps)),
        swings.len()
    );
}
