//! Double-dummy analysis, whether from the service or worked out here.

use gps_bridge::{Card, Hand, Outcome, Seat, Tricks};
use gps_bridge_files::readable;
use gps_bridge_robot::{Makeable, Par, STRAINS, Slip};
use gps_proto::v1;

use crate::{columns, count};

/// Each declarer's tricks in each strain, and then par.
pub fn makeable(makeable: &Makeable, par: &Par) -> Vec<String> {
    let rows = Seat::ALL.map(|seat| {
        let [clubs, diamonds, hearts, spades, no_trump] =
            STRAINS.map(|strain| format!("{:2}", makeable.tricks(seat, strain).count()));
        [seat.name().to_owned(), clubs, diamonds, hearts, spades, no_trump]
    });
    let mut lines = columns(["Double dummy", ">♣", ">♦", ">♥", ">♠", ">NT"], rows);
    let mut contracts: Vec<(String, Vec<Seat>)> = Vec::new();
    for &outcome in &par.contracts {
        let Outcome::Played { contract, declarer, tricks } = outcome else { continue };
        let result = match i32::from(tricks.count()) - i32::from(contract.tricks_needed()) {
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
        contracts => format!("Par: NS {:+}, {contracts}", par.score_ns),
    });
    lines
}

/// A line for each card that gave up tricks.
pub fn slips(slips: &[Slip]) -> Vec<String> {
    match slips {
        [] => vec!["  No card gave up a trick.".to_owned()],
        _ => slips
            .iter()
            .map(|one| format!("  Trick {}: {}", one.index / 4 + 1, slip(one)))
            .collect(),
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
pub(crate) fn of_board(board: &v1::Board) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some((table, par)) = solved(board) {
        lines.push(String::new());
        lines.extend(makeable(&table, &par));
    }
    for line in &board.results {
        let Some(review) = &line.review else { continue };
        let seats = ["N", "E", "S", "W"].into_iter();
        let mut names = seats.zip([&line.north, &line.east, &line.south, &line.west]);
        let name = names.find_map(|(seat, name)| name.as_ref().filter(|_| seat == line.declarer()));
        let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
        let tricks = count(line.tricks(), "trick");
        lines.push(String::new());
        lines.push(format!("{} by {}{name}, {tricks}:", line.contract(), line.declarer()));
        lines.extend(slips(&Vec::from_iter(review.slips.iter().filter_map(read_slip))));
    }
    lines
}

fn solved(board: &v1::Board) -> Option<(Makeable, Par)> {
    let mut tricks = Vec::new();
    for row in &board.analysis.as_ref()?.makeable {
        for count in [row.clubs, row.diamonds, row.hearts, row.spades, row.no_trump] {
            tricks.push(Tricks::new(count.try_into().ok()?)?);
        }
    }
    let tricks: [Tricks; 20] = tricks.try_into().ok()?;
    let table = Makeable::from_fn(|seat, strain| {
        tricks[5 * seat as usize + STRAINS.partition_point(|&lower| lower < strain)]
    });
    Some((table, table.par(board.dealer.parse().ok()?, board.vulnerable.parse().ok()?)))
}

fn read_slip(slip: &v1::Slip) -> Option<Slip> {
    Some(Slip {
        index: slip.index.try_into().ok()?,
        seat: slip.seat.parse().ok()?,
        card: slip.card.parse().ok()?,
        cost: slip.cost.try_into().ok()?,
        better: slip
            .better
            .iter()
            .map(|card| card.parse::<Card>())
            .collect::<Result<Hand, _>>()
            .ok()?,
    })
}
