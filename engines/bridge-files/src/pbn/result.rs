//! A game's own auction, play, tricks and score.

use gps_bridge::{BySide, Contract, Play, Seat, Side, Tricks};

use super::auction::{self, Calls};
use super::game::{Game, Name};
use super::play;
use super::tokens::{self, Token};
use crate::problem::{Problems, quoted};
use crate::score::{self, Evidence, Printed, Scale};
use crate::{Bidding, Record};

/// `omits_stars` is whether the file has had a claim with no `*` after its cards.
pub(super) fn read(
    game: &Game,
    calls: Option<&[(Token, usize)]>,
    omits_stars: &mut bool,
    record: &mut Record,
    problems: &mut Problems,
) {
    let mut calls = calls.and_then(|tokens| auction::read(tokens, record.terms().0, problems));
    let auction_goes_on = calls.as_ref().is_some_and(|calls| calls.goes_on);
    let (bidding, tricks) = bidding(game, &mut calls, problems);
    record.bidding = bidding.map(Bidding::from);
    if let Some(calls) = calls {
        calls.put_in(record, game, problems);
    }
    record.require_dealer(problems);
    let is_finished =
        tricks_and_cards(game, tricks, auction_goes_on, omits_stars, record, problems);
    score(game, is_finished, record, problems);
}

type Ending = Option<(Contract, Seat)>;

/// The contract and declarer if they are known, which are `None` for a board that was passed out;
/// and any tricks that stand with the contract. An auction that contradicts the tags is dropped.
fn bidding(
    game: &Game,
    calls: &mut Option<Calls>,
    problems: &mut Problems,
) -> (Option<Ending>, Option<(Tricks, usize)>) {
    let from_calls = calls.as_ref().and_then(|calls| calls.ending);
    // A caret says that declarer put down the dummy, and his partner played the hand (Law 54A).
    let swapped = game.value(Name::Declarer).filter(|(text, _)| text.starts_with('^'));
    let swapped = swapped.and_then(|(text, _)| score::seat(text).ok());
    let from_calls = match (from_calls, swapped) {
        (Some(Some((contract, seat))), Some(partner)) if seat.side() == partner.side() => {
            Some(Some((contract, partner)))
        }
        _ => from_calls,
    };
    let Some((text, line)) = game.value(Name::Contract) else { return (from_calls, None) };
    let written = match score::contract(text.trim_start_matches('^')) {
        Ok(written) => written,
        Err(cause) => {
            if score::word_entry(text).is_none() {
                problems.warn(line, cause);
            }
            return (from_calls, None);
        }
    };
    let from_tags = written.contract.map_or(Some(None), |contract| {
        let declarer = (game.parse(Name::Declarer, score::seat, problems))
            .or(written.declarer)
            .or(from_calls.flatten().map(|(_, declarer)| declarer));
        if declarer.is_none() && (game.value(Name::Result).is_some() || written.tricks.is_some()) {
            problems.warn(line, "the contract has no declarer, so its tricks cannot be scored");
        }
        declarer.map(|declarer| Some((contract, declarer)))
    });
    if from_calls.is_some() && from_calls != from_tags {
        let cause = "the auction does not lead to this contract and declarer";
        problems.warn(line, format_args!("{cause}; the auction is left out"));
        *calls = None;
    }
    (from_tags, written.tricks.map(|tricks| (tricks, line)))
}

/// Puts in the cards and the tricks. False if the hand is still to be finished.
fn tricks_and_cards(
    game: &Game,
    in_contract: Option<(Tricks, usize)>,
    auction_goes_on: bool,
    omits_stars: &mut bool,
    record: &mut Record,
    problems: &mut Problems,
) -> bool {
    let tag = game.tag(Name::Play);
    let tokens = tag.map(tokens::read).unwrap_or_default();
    let has = |wanted: Token| tokens.iter().any(|&(token, _)| token == wanted);
    if (record.deal.is_none() || record.contract().is_none())
        && let Some(tag) = tag.filter(|_| tokens::has_moves(&tokens))
    {
        problems.warn(tag.line, "the play has no deal or no contract; it is left out");
    }
    let Some((contract, declarer)) = record.contract() else {
        return !auction_goes_on && !has(Token::Next);
    };
    let play = record.deal.filter(|_| tag.is_some()).map(|deal| {
        let first_column = game.parse(Name::Play, score::seat, problems);
        let first_column = first_column.unwrap_or(declarer.after(1));
        play::read(&tokens, first_column, &deal, (contract.bid.strain(), declarer), problems)
    });
    let result = game.value(Name::Result);
    let recorded = result.and_then(|(text, line)| {
        Some((problems.or_warn(line, score::tricks(text, contract, declarer))?, line))
    });
    let recorded = recorded.or(in_contract);
    let is_whole = play.as_ref().is_some_and(Play::is_over);
    let is_finished = if is_whole {
        true
    } else if auction_goes_on || has(Token::Next) {
        false
    } else if let Some((text, line)) = result
        && !has(Token::End)
        && !*omits_stars
        && game.value(Name::Score).is_none()
        && is_partial(text, play.as_ref(), &tokens, declarer.side())
    {
        let cause =
            format!("the play is not finished, and {} counts only the tricks so far", quoted(text));
        problems.warn(line, format_args!("{cause}; if they are final, end the play with *"));
        false
    } else {
        *omits_stars |= recorded.is_some() && tokens::has_moves(&tokens) && !has(Token::End);
        true
    };
    // A caret says that the tricks were agreed wrongly, and a revoke costs tricks (Law 64).
    let may_differ =
        || result.is_some_and(|(text, _)| text.starts_with('^')) || has(Token::Irregular(b'R'));
    if is_finished && (recorded.is_none() || !may_differ()) {
        record.read_play(play, recorded, problems);
    } else {
        record.cards = play.map(|play| play.cards().to_vec()).unwrap_or_default();
        record.tricks = recorded.map(|(tricks, _)| tricks).filter(|_| is_finished);
    }
    is_finished
}

/// Whether a Result gives just the tricks that were won before a play broke off.
///
/// Many programs leave out the `*` after a claim. Declarer seldom gives up every trick that is
/// left unless they are few, so a play that stops in its last four tricks is taken as finished.
fn is_partial(
    result: &str,
    play: Option<&Play>,
    tokens: &[(Token, usize)],
    declarers: Side,
) -> bool {
    let count = |text: &str| text.parse::<Tricks>().ok().map(Tricks::count);
    let given = match score::by_side(result) {
        Ok(parts) => BySide(parts.0.map(|part| count(part?))),
        Err(bare) => BySide(Side::ALL.map(|side| count(bare).filter(|_| side == declarers))),
    };
    if let [Some(ns), Some(ew)] = given.0 {
        return ns + ew < 13;
    }
    let written = tokens.iter().filter(|(token, _)| matches!(token, Token::Move(_))).count();
    play.is_some_and(|play| {
        written == play.cards().len()
            && written < 36
            && Side::ALL.into_iter().any(|side| given[side] == Some(play.tricks_won(side)))
    })
}

fn score(game: &Game, is_finished: bool, record: &mut Record, problems: &mut Problems) {
    let declarer = record.contract().map(|(_, declarer)| declarer);
    let (recorded, line) = match (game.value(Name::Score), game.value(Name::Contract)) {
        (Some((text, line)), _) => {
            (problems.or_warn(line, score::entries(text, declarer)).unwrap_or_default(), line)
        }
        (None, Some((text, line))) if record.bidding.is_none() => {
            (BySide([score::word_entry(text), None]), line)
        }
        (None, _) => (BySide::default(), game.first_line()),
    };
    let [percentages, matchpoints, imps] = [Name::ScorePercentage, Name::ScoreMP, Name::ScoreIMP]
        .map(|name| match game.value(name).map(|(text, _)| score::by_side(text)) {
            Some(Ok(parts)) => parts,
            Some(Err(bare)) => {
                let own = declarer.map_or(Side::NorthSouth, Seat::side);
                BySide(Side::ALL.map(|side| (side == own).then_some(bare)))
            }
            None => BySide::default(),
        });
    let (outcome, vulnerability) = (record.outcome(), record.terms().1);
    let mut printed = Printed::first_of(percentages, matchpoints, imps).filter(|_| is_finished);
    let ruling = game.value(Name::Ruling).map(|(text, _)| text);
    if is_finished && outcome.is_none() && recorded == BySide::default() && ruling.is_none() {
        let is_marked = |printed: &Printed| Side::ALL.iter().any(|&side| printed.is_marked(side));
        let has_tricks = game.value(Name::Result).is_some_and(|(text, _)| text != "0");
        if record.bidding.is_some() && printed.take_if(|printed| !is_marked(printed)).is_some() {
            problems.warn(line, "the contract has points, but neither tricks nor a score");
        } else if let Some((_, line)) = game.value(Name::ScoreRubber) {
            problems.warn(line, "a score at rubber bridge cannot be compared; it is left out");
        } else if has_tricks && record.bidding.is_none() && game.value(Name::Contract).is_none() {
            problems.warn(line, "the game has tricks but no contract, so they cannot be scored");
        }
    }
    let scale = Scale::default();
    let evidence = Evidence { recorded, outcome, vulnerability, printed, scale, ruling, line };
    if let Some((score, ruling)) = evidence.settle(problems) {
        (record.score, record.ruling) = (Some(score), ruling);
    }
}
