//! A line of a traveller as a game of a file.

use anyhow::Result;
use gps_bridge::{BySeat, BySide, Outcome, Score};
use gps_bridge_files::Record;
use gps_proto::v1::{Board, TableResult};

use crate::scorecard;

/// The board as one table played it.
pub fn game(board: &Board, line: &TableResult) -> Result<Record> {
    let mut record = Record::default();
    let event = board.event.as_ref();
    record.title = event.map_or("Global Player Service", |event| &event.title).to_owned();
    record.session = event.map(|event| event.session.clone()).unwrap_or_default();
    record.date = scorecard::day(board, line).and_then(|day| gps_bridge_files::date(&day));
    record.scoring = board.scoring().method();
    record.number = Some(board.number.unsigned_abs());
    record.dealer = Some(board.dealer.parse()?);
    record.vulnerability = Some(board.vulnerable.parse()?);
    record.deal = board.deal.as_deref().map(str::parse).transpose()?;
    record.players = BySeat([&line.north, &line.east, &line.south, &line.west].map(Clone::clone));

    record.calls = line.calls.iter().map(|call| call.parse()).collect::<Result<_, _>>()?;
    for alert in &line.alerts {
        record.alert(usize::try_from(alert.call)?, &alert.explanation);
    }
    let cards = if line.cards.is_empty() { line.lead.as_slice() } else { &line.cards };
    record.cards = cards.iter().map(|card| card.parse()).collect::<Result<_, _>>()?;
    match line.contract.as_deref() {
        None => {}
        Some("Pass") => record.set_outcome(Outcome::PassedOut),
        Some(contract) => record.set_outcome(Outcome::Played {
            contract: contract.parse()?,
            declarer: line.declarer().parse()?,
            tricks: line.tricks().to_string().parse()?,
        }),
    }
    record.score = Some(match line.score_ns {
        Some(score) => Score::Real(score),
        None => Score::Artificial(BySide([line.award_ns().parse()?, line.award_ew().parse()?])),
    });
    Ok(record)
}
