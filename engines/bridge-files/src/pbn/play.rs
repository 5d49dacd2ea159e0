//! The Play tag.

use gps_bridge::{BySeat, Card, Deal, Play, Seat, Strain};

use super::tokens::Token;
use crate::problem::Problems;
use crate::score;

/// A seat's place in a trick.
#[derive(Clone, Copy, Default)]
struct Cell<'a> {
    text: Option<&'a str>,
    line: usize,
    /// `^L`: a lead out of turn, which was accepted (Law 53A).
    leads: bool,
    /// `^R`: a revoke that was not corrected.
    revokes: bool,
}

fn cells<'a>(tokens: &[(Token<'a>, usize)]) -> Vec<Cell<'a>> {
    let mut cells = Vec::with_capacity(52);
    let mut cell = Cell::default();
    for &(token, line) in tokens {
        match token {
            Token::Irregular(b'L') => cell.leads = true,
            Token::Irregular(b'R') => cell.revokes = true,
            Token::Irregular(_) | Token::Note(_) | Token::Star => {}
            Token::Move(text) => {
                cells.push(Cell { text: Some(text), line, ..std::mem::take(&mut cell) });
            }
            Token::Dash | Token::Next | Token::End => {
                cells.push(Cell { line, ..std::mem::take(&mut cell) });
            }
        }
    }
    cells.truncate(52);
    cells
}

/// The play, up to the first card that is unknown, or is illegal and not marked so.
///
/// A column belongs to one seat throughout, whoever leads to the trick.
pub(super) fn read(
    tokens: &[(Token, usize)],
    first_column: Seat,
    deal: &Deal,
    (strain, declarer): (Strain, Seat),
    problems: &mut Problems,
) -> Play {
    let mut play = Play::new(deal, strain, declarer);
    let cells = cells(tokens);
    for trick in cells.chunks(4) {
        let mut by_seat = BySeat::<Cell>::default();
        for (column, &cell) in trick.iter().enumerate() {
            by_seat[first_column.after(column)] = cell;
        }
        let marked = trick.iter().position(|cell| cell.leads);
        let leader = marked.map_or(play.turn(), |column| first_column.after(column));
        for seat in (0..4).map(|turn| leader.after(turn)) {
            let Cell { text, line, leads, revokes } = by_seat[seat];
            let Some(text) = text else {
                let known = cells.iter().filter_map(|cell| cell.text?.parse::<Card>().ok());
                if known.count() > play.cards().len() {
                    let cause = format!("{}'s card is unknown", seat.name());
                    let line = trick[0].line;
                    problems.warn(line, format_args!("{cause}; the play is left out from here"));
                }
                return play;
            };
            let played = score::card(text).map(|card| match leads || revokes {
                true => (card, play.play_as_recorded(card).map(drop)),
                false => (card, play.play(card)),
            });
            let cause = match played {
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
