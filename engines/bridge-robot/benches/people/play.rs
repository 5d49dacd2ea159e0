//! The tricks that each side gives up against double dummy, after the people's auction.

use std::fmt;
use std::time::Duration;

use cpu_time::ThreadTime;
use gps_bridge::{Card, Outcome, Play, Seat, Strain};
use gps_bridge_robot::{Effort, Solver, Thinking, choose_card};

use crate::Table;

/// The ways in which tricks are given up, in the order of [`Compared::lost`].
const PARTS: [&str; 7] = [
    "Tricks given up in all",
    "  by declarer",
    "    in the first four tricks",
    "    in the last five, or in a claim",
    "  by the defence",
    "    by the opening lead",
    "    in the last five, or in a claim",
];

/// One board, as robots and as people played it.
pub(crate) struct Compared {
    lost: [[i32; PARTS.len()]; 2],
    /// The processor time for each of the robots' cards that was not forced.
    times: Vec<Duration>,
}

impl Compared {
    pub(crate) fn of(table: &Table, solver: &mut Solver) -> Option<Self> {
        let Outcome::Played { contract, declarer, tricks } = table.outcome else { return None };
        let (strain, mut times) = (contract.bid.strain(), Vec::new());
        let robots = play(table, strain, declarer, solver, &mut times);
        let plays = [
            (robots.cards(), robots.tricks_won(declarer.side())),
            (&table.cards[..], tricks.count()),
        ];
        let lost = plays.map(|(cards, tricks)| {
            let review = solver.review(&table.board.deal, strain, declarer, cards);
            // People claim. A side that settles for less than the position is worth gives that up after its last card.
            let claims = [
                (true, 52, review.at_end.saturating_sub(tricks)),
                (false, 52, tricks.saturating_sub(review.at_end)),
            ];
            let slips = review
                .slips
                .iter()
                .map(|slip| (slip.seat.side() == declarer.side(), slip.index, slip.cost));
            let mut lost = [0; PARTS.len()];
            for (is_ours, at, cost) in slips.chain(claims) {
                let (is_theirs, is_late) = (!is_ours, at >= 32);
                let parts = [
                    true,
                    is_ours,
                    is_ours && at < 16,
                    is_ours && is_late,
                    is_theirs,
                    at == 0,
                    is_theirs && is_late,
                ];
                lost.iter_mut()
                    .zip(parts)
                    .for_each(|(sum, counts)| *sum += i32::from(cost) * i32::from(counts));
            }
            lost
        });
        Some(Self { lost, times })
    }
}

pub(crate) fn report(boards: &[Compared]) {
    for (part, name) in PARTS.iter().enumerate() {
        let lost = || boards.iter().map(|board| board.lost.map(|lost| lost[part]));
        let [robots, people] = [0, 1].map(|who| Mean::of(lost().map(|lost| lost[who])));
        let difference = Mean::of(lost().map(|[robots, people]| robots - people));
        println!("{name}: robots {robots}, people {people}, difference {difference}");
    }
    let mut times = Vec::from_iter(boards.iter().flat_map(|board| &board.times).copied());
    times.sort_unstable();
    let Some(last) = times.len().checked_sub(1) else { return };
    let [median, high, most] = [50, 95, 100].map(|share| times[last * share / 100]);
    println!(
        "CPU time for each of {} cards that were not forced: median {median:.0?}, 95th percentile {high:.0?}, \
         most {most:.1?}; for each of {} boards: {:.1?}",
        times.len(),
        boards.len(),
        times.iter().sum::<Duration>() / boards.len() as u32
    );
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
        write!(f, "{:.3} ± {:.3}", self.0, self.1)
    }
}

/// Four robots play the hand, and each choice is timed.
fn play(
    Table { board, calls, .. }: &Table,
    strain: Strain,
    declarer: Seat,
    solver: &mut Solver,
    times: &mut Vec<Duration>,
) -> Play {
    let mut play = Play::new(&board.deal, strain, declarer);
    while !play.is_over() {
        let seat = if play.turn() == declarer.after(2) { declarer } else { play.turn() };
        let (view, start) = (board.view(seat, calls, play.cards()), ThreadTime::now());
        let card: Card = choose_card(&view, solver, Thinking::new(Effort::FULL, 1)).unwrap();
        times.extend((play.legal_cards().len() > 1).then(|| start.elapsed()));
        play.play(card).unwrap();
    }
    play
}
