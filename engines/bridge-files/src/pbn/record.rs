//! A game's own board and result, from its ordinary tags.

use gps_bridge::{Auction, BySeat, BySide, Contract, Deal, InvalidDeal, Seat};

use super::game::{Game, Name};
use super::{moves, score_table};
use crate::problem::{At, Problems, quoted};
use crate::{Bidding, Record, roster, score};

/// Adds all that the game says to a record of its heading.
pub(super) fn read(game: &Game, mut record: Record, problems: &mut Problems) -> Record {
    record.at = At(game.first_line());
    board(game, &mut record, problems);
    record.players = BySeat([Name::North, Name::East, Name::South, Name::West].map(|seat| {
        let (name, line) = game.value(seat)?;
        Some(roster::person(name, None, line, problems)?.name)
    }));
    result(game, &mut record, problems);
    if let Some(tag) = game.tag(Name::ScoreTable) {
        record.traveller = score_table::read(tag, record.terms().1, problems);
    }
    record
}

fn board(game: &Game, record: &mut Record, problems: &mut Problems) {
    record.number = game.value(Name::Board).and_then(|(text, line)| {
        let number = score::board_number(text);
        problems
            .or_warn(line, number.ok_or_else(|| format!("{} is not a board number", quoted(text))))
    });
    problems.board = record.number;
    record.deal = game.value(Name::Deal).and_then(|(text, line)| match text.parse::<Deal>() {
        Err(InvalidDeal::HandsUnknown) if text.bytes().all(|byte| byte != b'.') => None,
        deal => {
            problems.or_warn(line, deal.map_err(|cause| format!("{cause}; the deal is left out")))
        }
    });
    let dealer: Option<Seat> = game.parse(Name::Dealer, problems);
    let first_caller = moves::first_caller(game);
    record.dealer = match (dealer, first_caller, game.tag(Name::Auction)) {
        (Some(dealer), Some(first), Some(tag)) if dealer != first && moves::has_moves(tag) => {
            let (dealer, name) = (dealer.name(), first.name());
            let cause = format!("{dealer} deals, but {name} calls first and is taken as dealer");
            problems.warn(tag.line, cause);
            first_caller
        }
        _ => dealer.or(first_caller),
    };
    record.vulnerability = game.parse(Name::Vulnerable, problems);
    let is_scored = game.value(Name::Result).is_some() || game.tag(Name::ScoreTable).is_some();
    record.complete_terms(is_scored, problems);
}

fn result(game: &Game, record: &mut Record, problems: &mut Problems) {
    let mut auction = moves::auction(game, record.terms().0, problems);
    record.bidding = bidding(game, &mut auction, problems).map(Bidding::from);
    record.calls = auction.map(|auction| auction.calls().to_vec()).unwrap_or_default();
    record.require_dealer(problems);
    moves::alerts(game, record, problems);

    let contract = record.contract();
    if let Some((contract, declarer)) = contract {
        let recorded = game.value(Name::Result).and_then(|(text, line)| {
            Some((problems.or_warn(line, score::tricks(text, contract, declarer))?, line))
        });
        let play = record.deal.map(|deal| moves::play(game, &deal, contract, declarer, problems));
        record.read_play(play, recorded, problems);
    }
    if (record.deal.is_none() || contract.is_none())
        && let Some(tag) = game.tag(Name::Play).filter(|tag| moves::has_moves(tag))
    {
        problems.warn(tag.line, "the play has no deal or no contract; it is left out");
    }

    let declarer = contract.map(|(_, declarer)| declarer);
    let (recorded, line) = match game.value(Name::Score) {
        Some((text, line)) => {
            (problems.or_warn(line, score::entries(text, declarer)).unwrap_or_default(), line)
        }
        None => (BySide::default(), game.first_line()),
    };
    record.score = score::settle(recorded, record.outcome(), record.terms().1, line, problems);
}

/// The contract and declarer if they are known, which are `None` for a board that was passed out.
/// An auction that contradicts the tags is dropped.
fn bidding(
    game: &Game,
    auction: &mut Option<Auction>,
    problems: &mut Problems,
) -> Option<Option<(Contract, Seat)>> {
    let from_calls = auction.as_ref().filter(|auction| auction.is_over()).map(Auction::contract);
    let Some((text, line)) = game.value(Name::Contract) else { return from_calls };
    let from_tags = if score::is_pass(text) {
        Some(None)
    } else {
        let Some(contract) = game.parse(Name::Contract, problems) else { return from_calls };
        let declarer = game
            .parse(Name::Declarer, problems)
            .or(from_calls.flatten().map(|(_, declarer)| declarer));
        if declarer.is_none() && game.value(Name::Result).is_some() {
            problems.warn(line, "the contract has no declarer, so its tricks cannot be scored");
        }
        declarer.map(|declarer| Some((contract, declarer)))
    };
    if from_calls.is_some() && from_calls != from_tags {
        problems.warn(
            line,
            "the auction does not lead to this contract and declarer; the auction is left out",
        );
        *auction = None;
    }
    from_tags
}
