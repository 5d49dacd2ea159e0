//! Sets the robot's card play against that which is recorded in some files.
//!
//! `cargo bench -p gps-bridge-robot --bench people -- FOLDER... [BOARDS]`

mod play;

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{iter, thread};

use gps_bridge::{Auction, Call, Card, Method, Outcome};
use gps_bridge_files::Event;
use gps_bridge_robot::{Board, Solver};

use crate::play::Compared;

/// What happened at a table of people.
struct Table {
    board: Board,
    calls: Vec<Call>,
    cards: Vec<Card>,
    outcome: Outcome,
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let (numbers, folders): (Vec<_>, Vec<_>) =
        words.iter().partition(|word| word.parse::<usize>().is_ok());
    if folders.is_empty() {
        return eprintln!("skipped: give a folder of PBN or LIN files");
    }
    let most = numbers.first().and_then(|most| most.parse().ok()).unwrap_or(usize::MAX);
    let mut all = Vec::new();
    for folder in &folders {
        let tables = tables(Path::new(folder));
        println!("In {folder}, {} deals have recorded play.", tables.len());
        let compared = compare(&spread(&tables, most));
        play::report(&compared);
        all.extend(compared);
    }
    if folders.len() > 1 {
        println!("In all:");
        play::report(&all);
    }
}

/// Shares the tables among the cores.
fn compare(tables: &[&Table]) -> Vec<Compared> {
    let next = AtomicUsize::new(0);
    let share = || {
        let (mut solver, own) =
            (Solver::new(), iter::from_fn(|| tables.get(next.fetch_add(1, Relaxed))));
        Vec::from_iter(own.filter_map(|table| Compared::of(table, &mut solver)))
    };
    thread::scope(|scope| {
        let spawn = |_| {
            thread::Builder::new()
                .stack_size(Solver::STACK_BYTES)
                .spawn_scoped(scope, share)
                .unwrap()
        };
        let threads =
            Vec::from_iter((0..thread::available_parallelism().unwrap().get()).map(spawn));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

/// One table for each deal that has a whole auction and some play, in the order of the files' names.
fn tables(folder: &Path) -> Vec<Table> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut tables = Vec::new();
    for path in paths {
        let bytes = std::fs::read(&path).unwrap();
        // A hand record has no result.
        let Ok(event) = Event::read(&path.to_string_lossy(), &bytes) else { continue };
        let scoring = event.method.unwrap_or(Method::CrossImps);
        tables.extend(event.boards.iter().filter_map(|board| {
            let line =
                board.lines.iter().find(|line| !line.calls.is_empty() && !line.cards.is_empty())?;
            let (dealer, vulnerability) = (board.dealer, board.vulnerability);
            let mut auction = Auction::new(dealer);
            line.calls.iter().try_for_each(|&call| auction.call(call)).ok()?;
            Some(Table {
                board: Board::new(board.deal?, dealer, vulnerability, scoring),
                calls: line.calls.clone(),
                cards: line.cards.clone(),
                outcome: line.outcome.filter(|_| auction.is_over())?,
            })
        }));
    }
    let mut deals = HashSet::new();
    tables.retain(|table| deals.insert(table.board.deal.to_string()));
    tables
}

/// At most so many, taken at even steps.
fn spread(tables: &[Table], most: usize) -> Vec<&Table> {
    let count = most.min(tables.len());
    (0..count).map(|place| &tables[place * tables.len() / count]).collect()
}
