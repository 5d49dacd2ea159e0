//! The tokens of an auction or a play, which need no space between them.

use super::game::Tag;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// What should be a call or a card.
    Move(&'a str),
    /// `-`: a move that is unknown or was not made.
    Dash,
    /// `+`: the move that is to be made next.
    Next,
    /// `*`: no more moves are given.
    End,
    /// A star that touches a move and has further moves after it, as some programs mark an alert.
    Star,
    /// `^I`, `^S`, `^R` or `^L`, as its capital letter.
    Irregular(u8),
    /// The number in `=1=`.
    Note(&'a str),
}

/// The tokens under a tag, with their lines. Glyphs (`$3`) and suffixes (`!`, `?`) are left off.
pub(super) fn read<'a>(tag: &'a Tag) -> Vec<(Token<'a>, usize)> {
    let mut tokens = Vec::with_capacity(tag.words.len());
    let mut has_star = false;
    for word in &tag.words {
        let mut rest: &str = &word.text;
        if !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            tokens.push((Token::Move(rest), word.line));
            continue;
        }
        let mut follows_move = false;
        // A word can be as long as its file.
        while !rest.is_empty() && tokens.len() < 4 * crate::limits::MOVE_WORDS {
            let (token, length) = first(rest);
            rest = &rest[length..];
            let Some(token) = token else { continue };
            let token = if token == Token::End && follows_move { Token::Star } else { token };
            has_star |= token == Token::Star;
            follows_move = matches!(token, Token::Move(_) | Token::Star | Token::Note(_));
            tokens.push((token, word.line));
        }
    }
    if has_star {
        let last =
            tokens.iter_mut().rev().take_while(|(token, _)| !matches!(token, Token::Move(_)));
        last.filter(|(token, _)| *token == Token::Star).for_each(|(token, _)| *token = Token::End);
    }
    tokens
}

/// The token that some text starts with, and its length.
fn first(text: &str) -> (Option<Token<'_>>, usize) {
    let digits = || 1 + text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    match text.as_bytes() {
        [b'!' | b'?', ..] => (None, 1),
        [b'$', ..] => (None, digits()),
        [b'*', ..] => (Some(Token::End), 1),
        [b'+', ..] => (Some(Token::Next), 1),
        [b'-', ..] => (Some(Token::Dash), text.len() - text.trim_start_matches('-').len()),
        [b'=', ..] => match text[1..].split_once('=') {
            Some((number, _)) => (Some(Token::Note(number)), number.len() + 2),
            None => (Some(Token::Note(&text[1..])), text.len()),
        },
        [b'^', letter, ..] if b"ISRLisrl".contains(letter) => {
            (Some(Token::Irregular(letter.to_ascii_uppercase())), 2)
        }
        _ => {
            let mut ends = text.match_indices(['!', '?', '$', '*', '+', '=', '^']);
            let end = ends.find(|&(end, _)| end > 0).map_or(text.len(), |(end, _)| end);
            (Some(Token::Move(&text[..end])), end)
        }
    }
}

pub(super) fn has_moves(tokens: &[(Token, usize)]) -> bool {
    let mut given = tokens.iter().take_while(|(token, _)| *token != Token::End);
    given.any(|(token, _)| matches!(token, Token::Move(_)))
}
