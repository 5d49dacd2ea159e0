//! Sets the robot's card play against that which is recorded in some PBN files.
//!
//! `cargo bench -p gps-bridge-robot --bench people -- FOLDER [BOARDS]`

mod play;

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use gps_bridge::{Auction, Call, Card, Method, Outcome};
use gps_bridge_files::Event;
use gps_bridge_robot::{Board, Solver};

/// What happened at a table of people.
struct Table {
    board: Board,
    calls: Vec<Call>,
    cards: Vec<Card>,
    outcome: Outcome,
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let Some(folder) = words.first() else {
        return eprintln!("skipped: give a folder of PBN files");
    };
    let most =
        words.get(1).map_or(usize::MAX, |most| most.parse().expect("give a number of boards"));
    let tables = tables(Path::new(folder));
    let played = Vec::from_iter(tables.iter().filter(|table| !table.cards.is_empty()));
    println!("{} deals have recorded play.", played.len());
    let work = || play::compare(&spread(&played, most), &mut Solver::new());
    let thread = std::thread::Builder::new().stack_size(Solver::STACK_BYTES);
    std::thread::scope(|scope| drop(thread.spawn_scoped(scope, work).unwrap()));
}

/// One table for each deal that has a whole auction, in the order of the files' names.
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
            let line = board.lines.iter().find(|line| !line.calls.is_empty())?;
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
fn spread<'a>(tables: &[&'a Table], most: usize) -> Vec<&'a Table> {
    let count = most.min(tables.len());
    (0..count).map(|place| tables[place * tables.len() / count]).collect()
}

/// A mean and its standard error.
struct Mean(f64, f64);

impl Mean {
    fn of(values: impl Iterator<Item = i32>) -> Self {
        let values: Vec<f64> = values.map(f64::from).collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Self(mean, (squares / (count - 1.0) / count).sqrt())
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} ± {:.2}", self.0, self.1)
    }
}

/// Prints a figure that each board gives for the robots and for the people.
fn report(what: &str, boards: &[[i32; 2]]) {
    let [robots, people] = [0, 1].map(|who| Mean::of(boards.iter().map(|board| board[who])));
    let difference = Mean::of(boards.iter().map(|[robots, people]| robots - people));
    let count = boards.len();
    println!("{what}, {count} boards: robots {robots}, people {people}, difference {difference}");
}
