//! The Auction tag.

use std::collections::HashMap;

use gps_bridge::{Auction, Bid, Call, Contract, Doubling, Seat};

use super::game::Game;
use super::tokens::Token;
use crate::problem::Problems;
use crate::{Record, score};

/// A player's turn in the auction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Call(Call),
    /// A bid that was too low, and was accepted (Law 27A).
    Insufficient(Bid),
    /// Another player called out of rotation, and that was accepted (Law 29A).
    Skipped,
}

impl Turn {
    /// A record's calls must be legal, so a pass holds the place of an irregular turn.
    fn call(self) -> Call {
        match self {
            Self::Call(call) => call,
            Self::Insufficient(_) | Self::Skipped => Call::Pass,
        }
    }
}

/// What an Auction tag gives.
#[derive(Default)]
pub(super) struct Calls<'a> {
    /// They are legal.
    pub(super) calls: Vec<Call>,
    /// The contract and declarer once the auction is over, which are `None` if nobody bid.
    pub(super) ending: Option<Option<(Contract, Seat)>>,
    /// A `+` says that it is to be continued.
    pub(super) goes_on: bool,
    /// The place of each call that has a note, its number or `None` for a bare alert, and its line.
    notes: Vec<(usize, Option<&'a str>, usize)>,
    irregular: Vec<(usize, Turn, usize)>,
}

/// How many seats come before the dealer's column.
pub(super) fn dashes(tokens: &[(Token, usize)]) -> usize {
    tokens.iter().take_while(|(token, _)| *token == Token::Dash).count()
}

/// The auction as far as it is recorded, unless it is illegal.
pub(super) fn read<'a>(
    tokens: &[(Token<'a>, usize)],
    dealer: Seat,
    problems: &mut Problems,
) -> Option<Calls<'a>> {
    let mut read = Calls::default();
    let turns = turns(&tokens[dashes(tokens)..], &mut read, problems)?;
    let mut auction = Auction::new(dealer);
    let fault = turns.iter().find_map(|&(turn, line)| {
        auction.call(turn.call()).err().map(|why| (turn.call(), why, line))
    });
    let first_irregular = read.irregular.first().map(|&(place, _, line)| (place, line));
    match (fault, first_irregular) {
        (Some((call, why, line)), _)
            if first_irregular.is_none_or(|(place, _)| auction.calls().len() < place) =>
        {
            problems.warn(line, format_args!("{call} is illegal: {why}; the auction is left out"));
            return None;
        }
        (_, None) => read.ending = auction.is_over().then(|| auction.contract()),
        (_, Some((place, line))) => {
            let turns = Vec::from_iter(turns.iter().map(|&(turn, _)| turn));
            let contract = irregular_contract(&turns, dealer);
            read.ending = is_over(turns.iter().copied()).then_some(contract);
            let goes_wrong = fault.is_some_and(|(call, ..)| call != Call::Pass);
            if goes_wrong || contract != auction.contract() {
                let cause = "the irregular call changes the auction; the calls are left out";
                problems.warn(line, format_args!("{cause} from here, but its contract stands"));
                read.calls = auction.calls()[..place].to_vec();
                return Some(read);
            }
        }
    }
    read.calls = auction.calls().to_vec();
    Some(read)
}

/// Whether everyone has had a turn and the last three have passed.
fn is_over(turns: impl DoubleEndedIterator<Item = Turn> + ExactSizeIterator) -> bool {
    turns.len() >= 4 && turns.rev().take(3).all(|turn| turn == Turn::Call(Call::Pass))
}

/// Each turn with its line, unless something that stands for one is no call.
fn turns<'a>(
    tokens: &[(Token<'a>, usize)],
    read: &mut Calls<'a>,
    problems: &mut Problems,
) -> Option<Vec<(Turn, usize)>> {
    let mut turns: Vec<(Turn, usize)> = Vec::with_capacity(tokens.len());
    let has_ended = |turns: &[(Turn, usize)]| is_over(turns.iter().map(|&(turn, _)| turn));
    let mut is_insufficient = false;
    for (place, &(token, line)) in tokens.iter().enumerate() {
        let last = turns.len().checked_sub(1);
        let turn = match token {
            Token::Move(text) => match score::call(text) {
                // A spare pass, or a signature under the last game of a mail, changes nothing.
                Ok(Call::Pass) | Err(_) if has_ended(&turns) => break,
                Ok(Call::Bid(bid)) if std::mem::take(&mut is_insufficient) => {
                    Turn::Insufficient(bid)
                }
                Ok(call) => Turn::Call(call),
                Err(_) if score::is_pass(text) || is_all_pass(text, tokens.get(place + 1)) => {
                    while !has_ended(&turns) {
                        turns.push((Turn::Call(Call::Pass), line));
                    }
                    break;
                }
                Err(cause) => {
                    problems.warn(line, format_args!("{cause}; the auction is left out"));
                    return None;
                }
            },
            Token::Irregular(b'S') => Turn::Skipped,
            Token::Irregular(mark) => {
                is_insufficient = mark == b'I';
                continue;
            }
            Token::Note(number) => {
                read.notes.extend(last.map(|call| (call, Some(number), line)));
                continue;
            }
            Token::Star => {
                read.notes.extend(last.map(|call| (call, None, line)));
                continue;
            }
            Token::Dash | Token::Next | Token::End => {
                read.goes_on = token == Token::Next && !has_ended(&turns);
                let is_call =
                    |token| matches!(token, Token::Move(text) if score::call(text).is_ok());
                if !has_ended(&turns) && tokens[place..].iter().any(|&(token, _)| is_call(token)) {
                    let cause = match token {
                        Token::Dash => "a call is unknown",
                        _ => "calls follow the mark that ends them",
                    };
                    problems.warn(line, format_args!("{cause}; the auction is left out from here"));
                }
                break;
            }
        };
        if !matches!(turn, Turn::Call(_)) {
            read.irregular.push((turns.len(), turn, line));
        }
        turns.push((turn, line));
    }
    Some(turns)
}

fn is_all_pass(text: &str, next: Option<&(Token, usize)>) -> bool {
    text.eq_ignore_ascii_case("All")
        && matches!(next, Some((Token::Move(next), _)) if score::is_pass(next))
}

/// The last bid stands even if it is not the highest, and whoever of that side first named its
/// strain declares.
fn irregular_contract(turns: &[Turn], dealer: Seat) -> Option<(Contract, Seat)> {
    let mut bids = turns.iter().enumerate().filter_map(|(place, turn)| match turn {
        Turn::Call(Call::Bid(bid)) | Turn::Insufficient(bid) => Some((place, *bid)),
        _ => None,
    });
    let (last, bid) = bids.clone().next_back()?;
    let doubling = turns[last..].iter().rev().find_map(|turn| match turn {
        Turn::Call(Call::Double) => Some(Doubling::Doubled),
        Turn::Call(Call::Redouble) => Some(Doubling::Redoubled),
        _ => None,
    });
    let (first, _) =
        bids.find(|(place, named)| place % 2 == last % 2 && named.strain() == bid.strain())?;
    Some((Contract { bid, doubling: doubling.unwrap_or(Doubling::Undoubled) }, dealer.after(first)))
}

impl Calls<'_> {
    /// Gives the record its calls, with an alert for each note and each irregular turn.
    pub(super) fn put_in(self, record: &mut Record, game: &Game, problems: &mut Problems) {
        record.calls = self.calls;
        for (call, turn, line) in self.irregular {
            let what = match turn {
                Turn::Insufficient(bid) => format!("Not a pass: an insufficient {bid}, accepted"),
                _ => "Not a pass: another player called out of rotation".to_owned(),
            };
            if !record.read_alert(call, &what, line, problems) {
                return;
            }
        }
        if self.notes.is_empty() {
            return;
        }
        let mut texts = HashMap::new();
        // Some programs put the auction's notes after the play, whose own then come second.
        for follows_play in [false, true] {
            for note in game.notes.iter().filter(|note| note.follows_play == follows_play) {
                let (number, text) = note.value.split_once(':').unwrap_or((&note.value, ""));
                texts.entry(number.trim()).or_insert((text, note.line));
            }
        }
        for (call, number, line) in self.notes {
            let text = number.and_then(|number| texts.get(number).copied());
            let (text, line) = text.unwrap_or(("", line));
            if !record.read_alert(call, text, line, problems) {
                return;
            }
        }
    }
}
