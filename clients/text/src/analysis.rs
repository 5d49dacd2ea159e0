//! Double-dummy analysis, whether from the service or worked out here.

use gps_bridge::{Outcome, Seat};
use gps_bridge_files::readable;
use gps_views::analysis::{Analysis, Slip, overtricks};
use gps_views::traveller::Traveller;

use crate::{columns, count};

/// Each declarer's tricks in each strain, and then par.
pub fn makeable(analysis: &Analysis) -> Vec<String> {
    let rows = Seat::ALL.map(|seat| {
        let [clubs, diamonds, hearts, spades, no_trump] =
            analysis.makeable[seat].map(|tricks| format!("{tricks:2}"));
        [seat.name().to_owned(), clubs, diamonds, hearts, spades, no_trump]
    });
    let mut lines = columns(["Double dummy", ">♣", ">♦", ">♥", ">♠", ">NT"], rows);
    let mut contracts: Vec<(String, Vec<Seat>)> = Vec::new();
    for &outcome in &analysis.par_contracts {
        let Outcome::Played { contract, declarer, tricks } = outcome else { continue };
        let result = match overtricks(contract, tricks) {
            0 => contract.to_string(),
            over => format!("{contract}{over:+}"),
        };
        match contracts.iter_mut().find(|(known, _)| *known == result) {
            Some((_, declarers)) => declarers.push(declarer),
            None => contracts.push((result, vec![declarer])),
        }
    }
    let contracts = contracts.iter().map(|(result, declarers)| match declarers[..] {
        [only] => format!("{result} by {only}"),
        _ => format!("{result} by {}", declarers[0].side()),
    });
    lines.push(match contracts.collect::<Vec<_>>().join(", ").as_str() {
        "" => "Par: passed out".to_owned(),
        contracts => format!("Par: NS {:+}, {contracts}", analysis.par_ns),
    });
    lines
}

/// A line for each card that gave up tricks.
pub fn slips(slips: &[Slip]) -> Vec<String> {
    match slips {
        [] => vec!["  No card gave up a trick.".to_owned()],
        _ => slips.iter().map(|one| format!("  Trick {}: {}", one.trick(), slip(one))).collect(),
    }
}

/// Such as `East's ♥2 cost 1 trick; best: ♥A ♦A5`.
pub fn slip(slip: &Slip) -> String {
    let suits = readable::suits(slip.better).into_iter().filter(|suit| !suit.ends_with('-'));
    let better: Vec<String> = suits.map(|suit| suit.replace(' ', "")).collect();
    let (seat, card) = (slip.seat.name(), readable::card(slip.card));
    format!("{seat}'s {card} cost {}; best: {}", count(slip.cost, "trick"), better.join(" "))
}

/// As much as the service has worked out of a board and its results.
pub(crate) fn of_board(traveller: &Traveller) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(analysis) = &traveller.analysis {
        lines.push(String::new());
        lines.extend(makeable(analysis));
    }
    for line in &traveller.lines {
        let (Some(Outcome::Played { contract, declarer, tricks }), Some(found)) =
            (line.outcome, &line.slips)
        else {
            continue;
        };
        let name = line.players[declarer].map(|player| format!(" ({})", player.name));
        let (name, tricks) = (name.unwrap_or_default(), count(tricks, "trick"));
        lines.push(String::new());
        lines.push(format!("{contract} by {declarer}{name}, {tricks}:"));
        lines.extend(slips(found));
    }
    lines
}
