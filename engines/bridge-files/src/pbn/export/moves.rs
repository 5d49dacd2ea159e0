//! The auction and play sections.

use std::fmt::{self, Write};

use gps_bridge::{BySeat, Irregularity};

use super::{LINE_BYTES, or, string, tag};
use crate::Record;

/// The room for a note's text, in quotes, on the line `[Note "100:"]`.
const NOTE_BYTES: usize = LINE_BYTES - 11;

pub(super) fn auction(f: &mut dyn Write, record: &Record) -> fmt::Result {
    if record.calls.is_empty() {
        return Ok(());
    }
    writeln!(f, "[Auction \"{}\"]", record.terms().0)?;
    let mut notes: Vec<&str> = Vec::new();
    let mut words = Vec::new();
    for (place, call) in record.calls.iter().enumerate() {
        words.push(call.to_string());
        for text in record.explanations(place).flat_map(note_texts) {
            let known = notes.iter().position(|&note| note == text);
            words.push(format!("={}=", known.unwrap_or(notes.len()) + 1));
            notes.extend(known.is_none().then_some(text));
        }
        if place % 4 == 3 || place + 1 == record.calls.len() {
            super::line(f, words.drain(..))?;
        }
    }
    if !record.auction().is_over() {
        // A star says that no more calls will be given, and a plus that the auction is to go on.
        let is_settled = record.bidding.is_some() || record.score.is_some();
        f.write_str(if is_settled { "*\n" } else { "+\n" })?;
    }
    (1..).zip(notes).try_for_each(|(number, note)| tag(f, "Note", &format!("{number}:{note}")))
}

/// An explanation that is too long for a line is several notes, parted between words.
fn note_texts(explanation: &str) -> Vec<&str> {
    let (mut texts, mut rest) = (Vec::new(), explanation);
    while string(rest).len() > NOTE_BYTES {
        let mut end = rest.floor_char_boundary(NOTE_BYTES);
        while string(&rest[..end]).len() > NOTE_BYTES {
            end = rest.floor_char_boundary(end - 1);
        }
        let end = rest[..end].rfind(' ').filter(|&space| space > 0).unwrap_or(end);
        texts.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    texts.push(rest);
    texts
}

pub(super) fn play(f: &mut dyn Write, record: &Record) -> fmt::Result {
    let played = record.marked_play(record.cards.len()).filter(|(_, marks)| !marks.is_empty());
    let Some(((play, marks), (_, declarer))) = played.zip(record.contract()) else { return Ok(()) };
    // The first column is that of the seat that should have led.
    let leader = declarer.after(1);
    writeln!(f, "[Play \"{leader}\"]")?;
    let goes_on = !play.is_over() && record.tricks.is_none() && record.score.is_none();
    let cards = play.cards().iter().zip(marks).map(|(card, mark)| match mark {
        None => card.to_string(),
        Some(Irregularity::Revoke) => format!("^R {card}"),
        Some(_) => format!("^L {card}"),
    });
    let mut moves = Vec::from_iter(play.players().iter().copied().zip(cards));
    // The plus stands where the next card will.
    moves.extend(goes_on.then(|| (play.turn(), "+".to_owned())));
    for moves in moves.chunks(4) {
        let mut trick = BySeat::default();
        moves.iter().for_each(|(seat, card)| trick[*seat] = Some(card));
        writeln!(f, "{}", [0, 1, 2, 3].map(|turn| or(trick[leader.after(turn)], "-")).join(" "))?;
    }
    if play.is_over() || goes_on { Ok(()) } else { f.write_str("*\n") }
}

/// Whether the cards cannot give declarer the tricks that are recorded.
pub(super) fn contradicts_result(record: &Record) -> bool {
    let contradicts = || {
        let (tricks, (_, declarer)) = (record.tricks?.count(), record.contract()?);
        let play = record.play()?;
        let lost = play.tricks_won(declarer.after(1).side());
        Some(tricks < play.tricks_won(declarer.side()) || tricks > 13 - lost)
    };
    !record.cards.is_empty() && contradicts() == Some(true)
}
