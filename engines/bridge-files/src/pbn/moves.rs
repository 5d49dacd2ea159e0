//! The Auction and Play tags.

use std::collections::HashMap;

use gps_bridge::{Auction, BySeat, Call, Card, Contract, Deal, Play, Seat};

use super::game::{Game, Name, Tag, Word};
use crate::Record;
use crate::problem::Problems;

/// The calls or cards under a tag, with their lines, up to a mark that ends them. Notes (`=1=`),
/// glyphs (`$3`) and suffixes (`!`, `?`) are taken off.
fn moves<'a>(tag: &'a Tag) -> impl Iterator<Item = (&'a str, usize)> {
    let moves = tag.words.iter().filter_map(|word| Some((bare(&word.text)?, word.line)));
    moves.take_while(|(text, _)| !matches!(*text, "*" | "+"))
}

#[inline]
fn bare(word: &str) -> Option<&str> {
    let end = word.bytes().position(|byte| matches!(byte, b'=' | b'$' | b'!' | b'?'));
    let text = &word[..end.unwrap_or(word.len())];
    (!text.is_empty() && !text.starts_with('^')).then_some(text)
}

/// Makes an alert of each note on one of the record's calls.
pub(super) fn alerts(game: &Game, record: &mut Record, problems: &mut Problems) {
    let Some(tag) = game.tag(Name::Auction) else { return };
    let has_note = |word: &Word| word.text.bytes().any(|byte| byte == b'=');
    if !tag.words.iter().any(has_note) {
        return;
    }
    let mut notes = HashMap::new();
    // Some programs put the auction's notes after the play, whose own then come second.
    for follows_play in [false, true] {
        for note in game.notes.iter().filter(|note| note.follows_play == follows_play) {
            let (number, text) = note.value.split_once(':').unwrap_or((&note.value, ""));
            notes.entry(number.trim()).or_insert((text, note.line));
        }
    }
    let mut made = 0_usize;
    for word in &tag.words {
        made += usize::from(bare(&word.text).is_some_and(|text| text != "-"));
        let Some(call) =
            made.checked_sub(1).filter(|&call| call < record.calls.len() && has_note(word))
        else {
            continue;
        };
        for number in word.text.split('=').skip(1).step_by(2) {
            let (text, line) = notes.get(number).copied().unwrap_or(("", word.line));
            if !record.read_alert(call, text, line, problems) {
                return;
            }
        }
    }
}

/// Whether any call or card stands under the tag.
pub(super) fn has_moves(tag: &Tag) -> bool {
    moves(tag).any(|(text, _)| !text.starts_with('-'))
}

/// The seat that makes the first call. Dashes stand for the seats before the dealer.
pub(super) fn first_caller(game: &Game) -> Option<Seat> {
    let column: Seat = game.value(Name::Auction)?.0.parse().ok()?;
    Some(column.after(moves(game.tag(Name::Auction)?).take_while(|(text, _)| *text == "-").count()))
}

/// The auction as far as it is recorded, unless it is illegal.
pub(super) fn auction(game: &Game, dealer: Seat, problems: &mut Problems) -> Option<Auction> {
    let mut auction = Auction::new(dealer);
    let mut calls = moves(game.tag(Name::Auction)?).skip_while(|(text, _)| *text == "-");
    while let Some((text, line)) = calls.next() {
        if text == "-" {
            if calls.any(|(text, _)| text.parse::<Call>().is_ok()) {
                problems.warn(line, "a call is unknown; the auction is left out from here");
            }
            break;
        }
        if text.eq_ignore_ascii_case("AP") {
            while auction.call(Call::Pass).is_ok() {}
            break;
        }
        let made = match text.parse() {
            // A spare pass, or a signature under the last game of a mail, changes nothing.
            Ok(Call::Pass) | Err(_) if auction.is_over() => break,
            Ok(call) => auction.call(call).map_err(|why| format!("{call} is illegal: {why}")),
            Err(error) => Err(error.to_string()),
        };
        problems
            .or_warn(line, made.map_err(|cause| format!("{cause}; the auction is left out")))?;
    }
    Some(auction)
}

/// The play, up to the first card that is unknown or illegal.
pub(super) fn play(
    game: &Game,
    deal: &Deal,
    contract: Contract,
    declarer: Seat,
    problems: &mut Problems,
) -> Play {
    let mut play = Play::new(deal, contract.bid.strain(), declarer);
    let Some(tag) = game.tag(Name::Play) else { return play };
    // A column belongs to one seat throughout, whoever leads to the trick.
    let first_column = game.parse(Name::Play, problems).unwrap_or(play.turn());
    let mut cards = Vec::with_capacity(52);
    cards.extend(moves(tag).take(52));
    for trick in cards.chunks(4) {
        let mut by_seat = BySeat::default();
        for (column, &card) in trick.iter().enumerate() {
            by_seat[first_column.after(column)] =
                Some(card).filter(|(text, _)| !text.starts_with('-'));
        }
        for _ in 0..4 {
            let Some((text, line)) = by_seat[play.turn()] else {
                let known = cards.iter().filter(|(text, _)| text.parse::<Card>().is_ok());
                if known.count() > play.cards().len() {
                    let cause = format!("{}'s card is unknown", play.turn().name());
                    problems
                        .warn(trick[0].1, format_args!("{cause}; the play is left out from here"));
                }
                return play;
            };
            let cause = match text.parse::<Card>().map(|card| (card, play.play(card))) {
                Ok((_, Ok(()))) => continue,
                Ok((card, Err(why))) => format!("{card} is illegal: {why}"),
                Err(error) => error.to_string(),
            };
            problems.warn(line, format_args!("{cause}; the play is left out from here"));
            return play;
        }
    }
    play
}
