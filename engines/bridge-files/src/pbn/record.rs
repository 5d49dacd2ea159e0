//! A game's own board and result, from its ordinary tags.

use gps_bridge::{
    Auction, BySeat, BySide, Contract, Deal, InvalidDeal, Outcome, Seat, Tricks, Vulnerability,
};

use super::game::{Game, Name};
use super::{moves, roster, score};
use crate::problem::{Problems, quoted};
use crate::{Board, Line, Person};

/// What happened at the one table that a game describes.
pub(super) struct Record {
    pub(super) line: Line,
    pub(super) players: BySeat<Option<Person>>,
}

pub(super) fn number(game: &Game, problems: &mut Problems) -> Option<u32> {
    let (text, line) = game.value(Name::Board)?;
    let number = text.parse().ok().filter(|&number| i32::try_from(number).is_ok());
    problems.or_warn(line, number.ok_or_else(|| format!("{} is not a board number", quoted(text))))
}

/// The game's board, with no lines yet. One with no number is known by its `place` in the file.
pub(super) fn board(
    game: &Game,
    number: Option<u32>,
    place: u32,
    problems: &mut Problems,
) -> Board {
    let deal = game.value(Name::Deal).and_then(|(text, line)| match text.parse::<Deal>() {
        Err(InvalidDeal::HandsUnknown) => None,
        deal => {
            problems.or_warn(line, deal.map_err(|cause| format!("{cause}; the deal is left out")))
        }
    });
    let dealer = game
        .parse(Name::Dealer, problems)
        .or_else(|| moves::first_caller(game))
        .or(number.map(Seat::dealer_of));
    let vulnerability =
        game.parse(Name::Vulnerable, problems).or(number.map(Vulnerability::of_board));
    if vulnerability.is_none()
        && (game.value(Name::Result).is_some() || game.tag(Name::ScoreTable).is_some())
    {
        problems.warn(
            game.first_line(),
            "the game has no vulnerability or board number; nobody is taken to be vulnerable",
        );
    }
    Board {
        number: number.unwrap_or(place),
        dealer: dealer.unwrap_or(Seat::North),
        vulnerability: vulnerability.unwrap_or(Vulnerability::None),
        deal,
        lines: Vec::new(),
    }
}

/// The game's own result, if it has one.
pub(super) fn read(game: &Game, board: &Board, problems: &mut Problems) -> Option<Record> {
    let mut auction = moves::auction(game, board.dealer, problems);
    let bidding = bidding(game, &mut auction, problems);
    let mut cards = Vec::new();
    let outcome = match bidding {
        Some(Some((contract, declarer))) => {
            let mut tricks = game.value(Name::Result).and_then(|(text, line)| {
                problems.or_warn(line, score::tricks(text, contract, declarer))
            });
            if let Some(deal) = &board.deal {
                let play = moves::play(game, deal, contract, declarer, problems);
                let won = Tricks::new(play.tricks_won(declarer.side())).filter(|_| play.is_over());
                if let (Some(won), Some(recorded), Some((_, line))) =
                    (won, tricks, game.value(Name::Result))
                    && won != recorded
                {
                    problems.warn(line, format_args!("the play gives declarer {won} tricks, but {recorded} are recorded; the record stands"));
                }
                tricks = tricks.or(won);
                cards = play.cards().to_vec();
            }
            tricks.map(|tricks| Outcome::Played { contract, declarer, tricks })
        }
        Some(None) => Some(Outcome::PassedOut),
        None => None,
    };

    let declarer = bidding.flatten().map(|(_, declarer)| declarer);
    let (recorded, line) = match game.value(Name::Score) {
        Some((text, line)) => {
            (problems.or_warn(line, score::entries(text, declarer)).unwrap_or_default(), line)
        }
        None => (BySide::default(), game.first_line()),
    };
    let score = score::settle(recorded, outcome, board.vulnerability, line, problems)?;
    let calls = auction.map(|auction| auction.calls().to_vec()).unwrap_or_default();
    let players = [Name::North, Name::East, Name::South, Name::West].map(|seat| {
        let (name, line) = game.value(seat)?;
        roster::person(name, None, line, problems)
    });
    let line = Line {
        lead: cards.first().copied(),
        calls,
        cards,
        ..Line::new(outcome.filter(|_| score.real().is_some()), score)
    };
    Some(Record { line, players: BySeat(players) })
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
        None
    } else {
        let Some(contract) = game.parse(Name::Contract, problems) else { return from_calls };
        let declarer = game
            .parse(Name::Declarer, problems)
            .or(from_calls.flatten().map(|(_, declarer)| declarer));
        if declarer.is_none() && game.value(Name::Result).is_some() {
            problems.warn(line, "the contract has no declarer, so its tricks cannot be scored");
        }
        Some((contract, declarer?))
    };
    if from_calls.is_some_and(|from_calls| from_calls != from_tags) {
        problems.warn(
            line,
            "the auction does not lead to this contract and declarer; the auction is left out",
        );
        *auction = None;
    }
    Some(from_tags)
}
