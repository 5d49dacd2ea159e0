//! Links to Bridge Base Online's handviewer, as people paste them into files and mail.

use std::borrow::Cow;
use std::collections::HashSet;

use super::query;
use crate::problem::{Problems, quoted};
use crate::{ReadError, limits};

/// Parts of an address that stands for a hand and does not hold it.
const FETCHED: [&str; 7] =
    ["tinyurl.", "bit.ly/", "myhand=", "linurl=", "pbnurl=", "fetchlin", "vugraph_linfetch"];
/// Mail is broken into lines of about 76 characters.
const FULL_LINE: usize = 60;

pub(crate) const SHORT_LINK: &str = "the link does not hold its hand, and nothing is fetched; open it, and copy the full address or save the hand as LIN";

/// Whether the text has a link that holds a hand.
pub(crate) fn has_link(text: &str) -> bool {
    lines_with(text, b'=').any(|line| query_start(line).is_some())
}

/// Whether the text has a link whose hand would have to be fetched.
pub(crate) fn has_short_link(text: &str) -> bool {
    lines_with(text, b'/').any(is_short)
}

/// The lines that have this byte. Plain LIN has few of them, and is passed over quickly.
fn lines_with(text: &str, byte: u8) -> impl Iterator<Item = &str> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let found = end + memchr::memchr(byte, &bytes[end..])?;
        let start = memchr::memrchr2(b'\n', b'\r', &bytes[..found]).map_or(0, |before| before + 1);
        end =
            memchr::memchr2(b'\n', b'\r', &bytes[found..]).map_or(text.len(), |rest| found + rest);
        Some(&text[start..end])
    })
}

fn is_short(line: &str) -> bool {
    line.contains('/') && !has_field(line) && FETCHED.iter().any(|part| line.contains(part))
}

/// Whether there is a field of LIN's in it, such as `nt|`.
fn has_field(text: &str) -> bool {
    let is_key = |key: &str| key.len() == 2 && key.bytes().all(|byte| byte.is_ascii_alphabetic());
    text.rsplit_once('|').is_some_and(|(keys, _)| keys.trim_start().split('|').any(is_key))
}

/// Where the query of the line's first link starts. A link in LIN's own chat is none.
fn query_start(line: &str) -> Option<usize> {
    let bare = line.get(..4).filter(|start| start.eq_ignore_ascii_case("lin=")).map(|_| 0);
    let mut words = line.split_inclusive([' ', '"', '<', '>']).scan(0, |end, word| {
        *end += word.len();
        Some((*end - word.len(), word))
    });
    let start = bare.or_else(|| {
        words.find_map(|(start, word)| {
            let (address, query) = word.split_once('?')?;
            query::holds_hand(address, query).then_some(start + address.len() + 1)
        })
    })?;
    (!has_field(&line[..start])).then_some(start)
}

/// The text with each link turned into LIN on the same line, and with no other words but LIN's.
pub(super) fn as_lin(text: &str, problems: &mut Problems) -> Result<String, ReadError> {
    let (mut lin, mut seen) = (String::new(), HashSet::new());
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        let (mut rest, mut length) = (Cow::Borrowed(line), line.len());
        let mut line_ends = 1;
        if query_start(line).is_none() && has_field(line) {
            lin.push_str(line);
        } else if query_start(line).is_none() && is_short(line) {
            problems.warn(number, SHORT_LINK);
        } else if query_start(line).is_some() {
            // Mail in quoted-printable form has `=3D` for `=`, and ends each broken line with `=`.
            let is_escaped =
                ["lin=3D", "?n=3D", "?s=3D", "bbo=3D"].iter().any(|s| line.contains(s));
            while let Some((next, _)) = lines.next_if(|(next, _)| {
                is_escaped && rest.ends_with('=') || continues(&rest, length, unquoted(next))
            }) {
                let joined = rest.to_mut();
                joined.truncate(
                    joined.trim_end().len() - usize::from(is_escaped && joined.ends_with('=')),
                );
                joined.push_str(unquoted(next));
                (length, line_ends) = (next.len(), line_ends + 1);
            }
            if is_escaped {
                rest = rest.replace("=3D", "=").into();
            }
            for query in queries(&rest) {
                problems.limit(seen.len(), limits::GAMES, "games")?;
                // A page or a mail often has each link twice.
                match query::to_lin(query) {
                    Ok(game) if seen.insert(game.clone()) => lin.extend(["vg||pn|,,,|", &game]),
                    Ok(_) => {}
                    Err(cause) => problems.warn(
                        number,
                        format_args!("the link {} {cause}; it is left out", quoted(query)),
                    ),
                }
            }
        }
        lin.extend(std::iter::repeat_n('\n', line_ends));
    }
    Ok(lin)
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches(['>', ' ', '\t']).trim_end()
}

/// Whether a line is the rest of a link that was broken after a line of this length.
fn continues(link: &str, length: usize, next: &str) -> bool {
    let last = link.trim_end().bytes().next_back();
    let is_moves = |text: &str| {
        let is_made_of =
            |letters: &str| text.chars().all(|c| letters.contains(c.to_ascii_uppercase()));
        is_made_of("PDXR")
            || is_made_of("0123456789SHDCNAKQJTPXR!") && text.contains(char::is_numeric)
    };
    // A game of plain LIN starts with one of these.
    let starts_game =
        last == Some(b'|') && ["qx|", "pn|", "vg|"].iter().any(|key| next.starts_with(key));
    length >= FULL_LINE
        && !next.is_empty()
        && !matches!(last, Some(b'>' | b'"'))
        && !next.contains("://")
        && query_start(next).is_none()
        && !starts_game
        && (next.contains('|')
            || !next.contains(' ') && (next.contains(['%', '&', '=']) || is_moves(next)))
}

/// The query of each link on a line.
fn queries(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = &line[query_start(line)?..];
        let word = line.find([' ', '\t', '"', '<', '>']).unwrap_or(line.len());
        let mut end = word;
        // An address with bare bars may have bare spaces too. It runs to its last bar.
        if line[..word].contains('|') {
            let next = next_address(&line[word..]).map_or(line.len(), |next| word + next);
            let own = line[..next].split(['"', '<']).next().unwrap_or("");
            end = own.rfind('|').map_or(word, |bar| word.max(bar + 1));
        }
        let query;
        (query, line) = line.split_at(end);
        let is_bracketed = query.matches(')').count() > query.matches('(').count();
        let query = query.trim_end_matches(['.', ',', ';', '\'', ']']);
        Some(query.strip_suffix(')').filter(|_| is_bracketed).unwrap_or(query))
    })
}

/// Where the next word starts that is a link.
fn next_address(text: &str) -> Option<usize> {
    let is_link =
        |word: &&str| word.contains("://") || word.contains("lin=") || word.contains("handviewer");
    text.split(' ').find(is_link).map(|word| word.as_ptr().addr() - text.as_ptr().addr())
}

/// LIN as another format carries it: as it is, percent-encoded, or as a whole link.
pub(super) fn embedded(text: &str) -> Result<String, &'static str> {
    match query_start(text) {
        Some(start) => query::to_lin(&text[start..]),
        None if is_short(text) => {
            Err("is a link that does not hold its hand, and nothing is fetched")
        }
        None => Ok(query::decoded(text)),
    }
}
