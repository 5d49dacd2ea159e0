//! Telling a file's format from its content.

use crate::text::find_in_any_case;
use crate::{lin, pbn};

pub(crate) enum Format {
    Pbn,
    /// Also a text with links to hands.
    Lin,
    /// Its outermost tag starts at this byte.
    Usebio(usize),
}

impl Format {
    pub(crate) fn of(text: &str) -> Self {
        Self::of_lines(text)
            .unwrap_or_else(|| if lin::has_link(text) { Self::Lin } else { Self::Pbn })
    }

    /// The first line that is of a format decides. PBN's comments are passed over, since they may
    /// quote another.
    fn of_lines(text: &str) -> Option<Self> {
        let (last_brace, mut comment_end) = (memchr::memrchr(b'}', text.as_bytes()), 0);
        text.split(['\n', '\r']).find_map(|line| {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            if start >= comment_end && line.starts_with('{') && last_brace > Some(start) {
                comment_end = start + text[start..].find('}')? + 1;
            }
            let skipped = comment_end.saturating_sub(start).min(line.len());
            let line = Some(&line[skipped..]).filter(|line| !line.starts_with(['%', ';', '{']))?;
            if pbn::starts_with_tag(line) {
                return Some(Self::Pbn);
            }
            let tag =
                find_in_any_case(line, "<usebio").map(|tag| Self::Usebio(start + skipped + tag));
            tag.or_else(|| has_lin_key(line).then_some(Self::Lin))
        })
    }
}

/// Whether the line has the key of a deal, a call or a match, and not just the end of a word.
fn has_lin_key(line: &str) -> bool {
    memchr::memchr_iter(b'|', line.as_bytes()).any(|bar| {
        let before = &line.as_bytes()[..bar];
        let letters = before.iter().rev().take(3).take_while(|byte| byte.is_ascii_alphabetic());
        let word = &before[bar - letters.count()..];
        [b"md", b"mb", b"vg"].iter().any(|key| word.eq_ignore_ascii_case(*key))
    })
}

/// What a file is that has nothing of any format, where that can be said.
pub(super) fn what_else(text: &str) -> Option<String> {
    if Format::of_lines(text).is_some() {
        return None;
    }
    let starts = [
        ("PK\u{3}\u{4}", "a ZIP archive or a workbook; unpack it, or save the sheet as CSV"),
        ("ÐÏ\u{11}à", "an Excel or Word file; save the sheet as CSV"),
        ("%PDF-", "a PDF; export the event as USEBIO or PBN"),
        ("{\\rtf", "rich text; save it as plain text"),
        (
            "\0\u{1}\0\0Standard ",
            "a Bridgemate or Access database; export the event as USEBIO or PBN",
        ),
    ];
    let what = match starts.into_iter().find(|(start, _)| text.starts_with(start)) {
        Some((_, what)) => what,
        None if text.contains('\0') => {
            "not text, or is UTF-16 with no byte-order mark; save text as UTF-8"
        }
        None => return lin::has_short_link(text).then(|| lin::SHORT_LINK.to_owned()),
    };
    Some(format!("this is not a PBN, LIN or USEBIO file: it is {what}"))
}
