//! A game's own board and players, from its ordinary tags.

use gps_bridge::{BySeat, Deal, Hand, InvalidDeal};

use super::game::{Game, Name};
use super::table::Table;
use super::tokens::{self, Token};
use super::{auction, result, score_table};
use crate::problem::{At, Problems, quoted};
use crate::{Record, roster, score};

/// Whether a game has a board or a result. Chess games have the same syntax, but none of these tags.
pub(super) fn has_board(game: &Game) -> bool {
    let sections = [Name::ScoreTable, Name::Auction, Name::Play].map(|name| game.tag(name));
    let is_scored = || {
        [Name::Score, Name::ScorePercentage, Name::ScoreMP, Name::ScoreIMP, Name::Ruling]
            .iter()
            .any(|&name| game.value(name).is_some())
    };
    if game.tag(Name::TotalScoreTable).is_none() {
        let has_tag = |name| game.tag(name).is_some();
        return has_tag(Name::Deal)
            || has_tag(Name::Contract)
            || sections.iter().any(Option::is_some)
            || is_scored();
    }
    // Export format gives every game a Deal and a Contract, even one that only holds a ranking.
    game.value(Name::Deal).is_some_and(|(deal, _)| deal.contains(|c: char| c.is_ascii_digit()))
        || game.value(Name::Contract).is_some()
        || sections.iter().flatten().any(|tag| !tag.words.is_empty())
        || is_scored()
}

/// Adds all that the game says to a record of its heading.
pub(super) fn read(
    game: &Game,
    traveller: Option<&Table>,
    mut record: Record,
    omits_stars: &mut bool,
    problems: &mut Problems,
) -> Record {
    record.at = At(game.first_line());
    let calls = game.tag(Name::Auction).map(tokens::read);
    let is_end_position = board(game, calls.as_deref().unwrap_or_default(), &mut record, problems);
    record.players = BySeat([Name::North, Name::East, Name::South, Name::West].map(|seat| {
        let (name, line) = game.value(seat)?;
        Some(roster::person(name, None, line, problems)?.name)
    }));
    if !is_end_position {
        result::read(game, calls.as_deref(), omits_stars, &mut record, problems);
    }
    if let Some((tag, table)) = game.tag(Name::ScoreTable).zip(traveller) {
        record.traveller = score_table::read(tag, table, record.terms().1, problems);
    }
    record
}

/// Reads the board, and says whether it is only an end position.
fn board(
    game: &Game,
    calls: &[(Token, usize)],
    record: &mut Record,
    problems: &mut Problems,
) -> bool {
    record.number = game.value(Name::Board).and_then(|(text, line)| {
        let number = score::board_number(text);
        problems
            .or_warn(line, number.ok_or_else(|| format!("{} is not a board number", quoted(text))))
    });
    problems.board = record.number;
    let mut is_end_position = false;
    if let Some((text, line)) = game.value(Name::Deal) {
        match text.parse::<Deal>() {
            Ok(deal) => record.deal = Some(deal),
            Err(InvalidDeal::HandsUnknown) if !text.contains('.') => {}
            Err(cause) => match cards_left(text) {
                Some(0) => {}
                Some(cards) if is_trump_alone(game) || game.value(Name::Contract).is_none() => {
                    is_end_position = true;
                    let cause = format!("this is an end position of {cards} cards a hand");
                    problems.warn(line, format_args!("{cause}; its deal and play are left out"));
                }
                _ => problems.warn(line, format_args!("{cause}; the deal is left out")),
            },
        }
    }
    let dealer = game.parse(Name::Dealer, score::seat, problems);
    let first_caller = game.value(Name::Auction).and_then(|(text, line)| {
        Some((score::seat(text).ok()?.after(auction::dashes(calls)), line))
    });
    record.dealer = match (dealer, first_caller) {
        (Some(dealer), Some((first, line))) if dealer != first && tokens::has_moves(calls) => {
            let (dealer, name) = (dealer.name(), first.name());
            let cause = format!("{dealer} deals, but {name} calls first and is taken as dealer");
            problems.warn(line, cause);
            Some(first)
        }
        _ => dealer.or(first_caller.map(|(first, _)| first)),
    };
    record.vulnerability = game.parse(Name::Vulnerable, score::vulnerability, problems);
    let is_scored = game.value(Name::Result).is_some() || game.tag(Name::ScoreTable).is_some();
    record.complete_terms(is_scored && !is_end_position, problems);
    is_end_position && !tokens::has_moves(calls) && game.value(Name::Score).is_none()
}

/// The cards in the longest hand, if every hand that is given has fewer than thirteen.
fn cards_left(deal: &str) -> Option<usize> {
    let hands = deal.split_once(':')?.1.split_whitespace().filter(|&hand| hand != "-");
    let lengths = hands.map(|hand| hand.parse().map_or(13, Hand::len));
    lengths.max().filter(|&cards| cards < 13)
}

/// An end position's Contract tag gives only the strain.
fn is_trump_alone(game: &Game) -> bool {
    let strains = ["S", "H", "D", "C", "NT"];
    let contract = game.value(Name::Contract);
    contract.is_some_and(|(text, _)| strains.iter().any(|strain| text.eq_ignore_ascii_case(strain)))
}
