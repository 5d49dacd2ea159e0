//! The tricks that each side gives up against double dummy, after the people's auction.

use std::time::Duration;

use cpu_time::ThreadTime;
use gps_bridge::{Card, Outcome, Play, Seat, Strain};
use gps_bridge_robot::{Effort, Solver, Thinking, choose_card};

use crate::{Table, report};

pub(crate) fn compare(tables: &[&Table], solver: &mut Solver) {
    let (mut declaring, mut defending, mut leading) = (Vec::new(), Vec::new(), Vec::new());
    let mut times = Vec::new();
    for table in tables {
        let Outcome::Played { contract, declarer, tricks } = table.outcome else { continue };
        let strain = contract.bid.strain();
        let robots = play(table, strain, declarer, solver, &mut times);
        let plays = [
            (robots.cards(), robots.tricks_won(declarer.side())),
            (&table.cards[..], tricks.count()),
        ];
        let lost = plays.map(|(cards, tricks)| {
            let review = solver.review(&table.board.deal, strain, declarer, cards);
            // People claim. A side that settles for less than the position is worth gives that up.
            let mut by_declarer = review.at_end.saturating_sub(tricks);
            let mut by_defence = tricks.saturating_sub(review.at_end);
            for slip in &review.slips {
                match slip.seat.side() == declarer.side() {
                    true => by_declarer += slip.cost,
                    false => by_defence += slip.cost,
                }
            }
            let lead = review.slips.iter().find(|slip| slip.index == 0);
            [by_declarer, by_defence, lead.map_or(0, |slip| slip.cost)].map(i32::from)
        });
        for (part, boards) in [&mut declaring, &mut defending, &mut leading].into_iter().enumerate()
        {
            boards.push(lost.map(|lost| lost[part]));
        }
    }
    report("Tricks given up by declarer", &declaring);
    report("Tricks given up by the defence", &defending);
    report("Of those, by the opening lead", &leading);
    times.sort_unstable();
    let [median, high, most] = [50, 95, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!(
        "CPU time for each of {} cards that were not forced: median {median:.0?}, \
         95th percentile {high:.0?}, most {most:.1?}",
        times.len()
    );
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
