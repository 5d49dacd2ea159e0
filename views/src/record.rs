//! A line of a traveller as a game of a file.

use std::num::TryFromIntError;

use gps_bridge::{BySeat, BySide, Method, Outcome, ParseError, Play, Score};
use gps_bridge_files::Record;
use gps_proto::v1::{Board, TableResult};

use crate::dates;

/// The service sent a board that is not written as its API says.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Notation(#[from] ParseError),
    #[error(transparent)]
    Deal(#[from] gps_bridge::InvalidDeal),
    #[error(transparent)]
    Alert(#[from] TryFromIntError),
}

/// The board as one table played it.
pub fn game(board: &Board, line: &TableResult) -> Result<Record, Unreadable> {
    let mut record = Record::default();
    let event = board.event.as_ref();
    record.title = event.map_or("Global Player Service", |event| &event.title).to_owned();
    record.session = event.map(|event| event.session.clone()).unwrap_or_default();
    record.date =
        dates::played(board, line).and_then(|day| gps_bridge_files::date(&day.to_string()));
    let untrimmed = event.filter(|event| event.untrimmed).map(|_| Method::UntrimmedButler);
    record.scoring = untrimmed.or(board.scoring().method());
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
    record.ruling = line.ruling.as_deref().map(str::parse).transpose()?.map(Box::new);
    Ok(record)
}

/// Leaves a game only the cards that can be replayed. A lead that was typed in at a club's table
/// need not be a card that the leader held, and without a deal no card can be checked.
pub fn keep_legal_cards(game: &mut Record) {
    let leader = game.contract().map(|(_, declarer)| declarer.after(1));
    let is_mistyped = |play: &Play| matches!(play.players(), &[seat] if Some(seat) != leader);
    let play = game.play().filter(|play| !is_mistyped(play));
    game.cards = play.map(|play| play.cards().to_vec()).unwrap_or_default();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{board, result};

    #[test]
    fn a_lead_that_the_leader_did_not_hold_is_not_replayed() {
        let board = board("7", "2026-01-06", Vec::new());
        let mut line = result("1", ["ann", "bob", "cat", "dan"], 420, 50.0);
        for (lead, kept) in [("HA", 1), ("SA", 0)] {
            line.lead = Some(lead.to_owned());
            let mut game = game(&board, &line).unwrap();
            assert_eq!(game.cards, [lead.parse().unwrap()]);
            keep_legal_cards(&mut game);
            assert_eq!(game.cards.len(), kept);
        }
    }

    #[test]
    fn a_call_that_is_no_call_is_an_error() {
        let mut line = result("1", ["ann", "bob", "cat", "dan"], 420, 50.0);
        line.calls = vec!["8S".to_owned()];
        let error = game(&board("7", "2026-01-06", Vec::new()), &line).unwrap_err();
        assert!(error.to_string().contains("8S"), "{error}");
    }
}
