//! The Auction and Play tags.

use gps_bridge::{Auction, BySeat, Call, Card, Contract, Deal, Play, Seat};

use super::game::{Game, Name, Tag};
use crate::problem::Problems;

/// The calls or cards under a tag, with their lines, up to a mark that ends them. Notes (`=1=`),
/// glyphs (`$3`) and suffixes (`!`, `?`) are taken off.
fn moves<'a>(tag: &'a Tag) -> impl Iterator<Item = (&'a str, usize)> {
    let bare = tag
        .words
        .iter()
        .map(|word| (word.text.split(['=', '$', '!', '?']).next().unwrap_or(""), word.line));
    bare.filter(|(text, _)| !text.is_empty() && !text.starts_with('^'))
        .take_while(|(text, _)| !matches!(*text, "*" | "+"))
}

/// The seat that makes the first call. Dashes stand for the seats before the dealer.
pub(super) fn first_caller(game: &Game) -> Option<Seat> {
    let column: Seat = game.value(Name::Auction)?.0.parse().ok()?;
    Some(column.after(moves(game.tag(Name::Auction)?).take_while(|(text, _)| *text == "-").count()))
}

/// The auction as far as it is recorded, unless it is illegal.
pub(super) fn auction(game: &Game, dealer: Seat, problems: &mut Problems) -> Option<Auction> {
    let mut auction = Auction::new(first_caller(game).unwrap_or(dealer));
    let calls = moves(game.tag(Name::Auction)?).skip_while(|(text, _)| *text == "-");
    for (text, line) in calls.take_while(|(text, _)| *text != "-") {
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
    let cards: Vec<_> = moves(tag).take(52).collect();
    for trick in cards.chunks(4) {
        let mut by_seat = BySeat::default();
        for (column, &card) in trick.iter().enumerate() {
            by_seat[first_column.after(column)] =
                Some(card).filter(|(text, _)| !text.starts_with('-'));
        }
        for _ in 0..4 {
            let Some((text, line)) = by_seat[play.turn()] else { return play };
            let played = match text.parse::<Card>() {
                Ok(card) => play.play(card).map_err(|why| format!("{card} is illegal: {why}")),
                Err(error) => Err(error.to_string()),
            };
            if let Err(cause) = played {
                problems.warn(line, format_args!("{cause}; the play is left out from here"));
                return play;
            }
        }
    }
    play
}
