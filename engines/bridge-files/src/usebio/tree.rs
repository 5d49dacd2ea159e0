//! The elements of a USEBIO file that are read, as a tree. Nothing outside the file is fetched, and
//! no entity that it declares is expanded.

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, escape};

use crate::problem::{Problems, quoted};
use crate::{ReadError, limits};

/// Elements that hold others. Any that is in neither list passes its children to its parent.
const GROUPS: [&str; 10] = [
    "USEBIO",
    "EVENT",
    "SESSION",
    "SECTION",
    "MATCH",
    "PAIR",
    "PLAYER",
    "BOARD",
    "HAND",
    "TRAVELLER_LINE",
];
/// Elements, or attributes, that hold text.
#[rustfmt::skip]
const VALUES: [&str; 26] = [
    "EVENT_TYPE", "EVENT_DESCRIPTION", "TITLE", "DATE", "WINNER_TYPE", "BOARD_SCORING_METHOD",
    "SCORING_METHOD", "SESSION_ID", "SECTION_ID", "PAIR_NUMBER", "DIRECTION", "PLACE", "PLAYER_NAME",
    "NATIONAL_ID_NUMBER", "BOARD_NUMBER", "SPADES", "HEARTS", "DIAMONDS", "CLUBS", "NS_PAIR_NUMBER",
    "EW_PAIR_NUMBER", "CONTRACT", "PLAYED_BY", "LEAD", "TRICKS", "SCORE",
];
/// Far more than the format has.
const DEPTH: usize = 32;

#[derive(Default)]
pub(super) struct Element {
    pub(super) name: &'static str,
    pub(super) line: usize,
    text: String,
    pub(super) children: Vec<Element>,
}

impl Element {
    pub(super) fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The text and line of the first such child that is not blank.
    pub(super) fn find(&self, name: &'static str) -> Option<(&str, usize)> {
        let texts = self.all(name).map(|child| (child.text.trim(), child.line));
        texts.into_iter().find(|(text, _)| !matches!(*text, "" | "-"))
    }

    pub(super) fn get(&self, name: &'static str) -> Option<&str> {
        self.find(name).map(|(text, _)| text)
    }
}

fn known(name: &[u8]) -> Option<&'static str> {
    GROUPS.iter().chain(&VALUES).copied().find(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

/// The elements that have begun and not ended, outermost first.
struct Open(Vec<Element>);

/// Reads from the USEBIO tag, at byte `start`, to its end.
pub(super) fn read(
    text: &str,
    mut start: usize,
    problems: &mut Problems,
) -> Result<Element, ReadError> {
    let mut open = Open(vec![Element::default()]);
    let (mut counted, mut line, mut results, mut boards) = (0, 1, 0, 0);
    let mut reader = lenient(&text[start..]);
    loop {
        let position = (start + reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                let name = open.begin(&tag, line, problems);
                results += usize::from(name == Some("TRAVELLER_LINE"));
                boards += usize::from(name == Some("BOARD"));
                problems.limit(results, limits::LINES, "results")?;
                // A board stands once with its results and once with its hands.
                problems.limit(boards.div_ceil(2), limits::GAMES, "games")?;
                problems.limit(open.0.len(), DEPTH, "levels of elements")?;
            }
            Ok(Event::End(tag)) => {
                if let Some(name) = known(tag.local_name().as_ref().as_ref()) {
                    open.end(name, true, problems);
                }
            }
            Ok(Event::Text(text)) => {
                open.add_text(&String::from_utf8_lossy(text.as_ref().as_ref()))
            }
            Ok(Event::CData(text)) => {
                open.add_text(&String::from_utf8_lossy(text.as_ref().as_ref()))
            }
            Ok(Event::GeneralRef(entity)) => open.add_entity(&entity, line, problems),
            Ok(Event::Eof) => break,
            Ok(_) => {}
            Err(cause) => {
                problems.warn(line, format_args!("the XML is damaged here: {cause}"));
                // An error that only the end of the file shows would recur at every later tag.
                let next =
                    text.as_bytes()[position..].iter().skip(1).position(|&byte| byte == b'<');
                let is_fatal = start + reader.buffer_position() as usize >= text.len();
                let Some(next) = next.filter(|_| !is_fatal) else { break };
                start = position + 1 + next;
                reader = lenient(&text[start..]);
            }
        }
    }
    if open.0.len() > 1 {
        problems.warn(line, "the file ends before </USEBIO>, so results may be missing");
        // What was cut short might read as another result.
        let cut = open
            .0
            .iter()
            .position(|open| open.name == "TRAVELLER_LINE" || VALUES.contains(&open.name));
        open.0.truncate(cut.unwrap_or(usize::MAX));
        while open.0.len() > 1 {
            open.close();
        }
    }
    Ok(open.0.remove(0))
}

fn lenient(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    reader
}

impl Open {
    fn begin(
        &mut self,
        tag: &BytesStart,
        line: usize,
        problems: &mut Problems,
    ) -> Option<&'static str> {
        let name = known(tag.local_name().as_ref().as_ref())?;
        // No value holds an element, and no element holds another of its name.
        if let Some(value) =
            self.0.last().map(|open| open.name).filter(|name| VALUES.contains(name))
        {
            self.end(value, false, problems);
        }
        self.end(name, false, problems);
        let mut attributes = tag.attributes();
        let children =
            attributes.with_checks(false).map_while(Result::ok).filter_map(|attribute| {
                let name =
                    known(attribute.key.as_ref().as_ref()).filter(|name| VALUES.contains(name))?;
                let raw = String::from_utf8_lossy(attribute.value.as_ref().as_ref());
                let text = escape::unescape(&raw).map_or_else(|_| raw.to_string(), String::from);
                Some(Element { name, line, text, children: Vec::new() })
            });
        self.0.push(Element { name, line, text: String::new(), children: children.collect() });
        Some(name)
    }

    /// Ends the element of this name if one is open, with a warning for each that lacks its end tag.
    fn end(&mut self, name: &str, has_end_tag: bool, problems: &mut Problems) {
        let Some(depth) = self.0.iter().rposition(|open| open.name == name) else { return };
        for open in &self.0[depth + usize::from(has_end_tag)..] {
            problems.warn(open.line, format_args!("<{0}> has no </{0}>", open.name));
        }
        while self.0.len() > depth {
            self.close();
        }
    }

    fn close(&mut self) {
        if let (Some(mut child), Some(parent)) = (self.0.pop(), self.0.last_mut()) {
            child.children.shrink_to_fit();
            parent.children.push(child);
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(open) =
            self.0.last_mut().filter(|open| !GROUPS.contains(&open.name) && open.line > 0)
        {
            open.text.push_str(text);
        }
    }

    fn add_entity(&mut self, entity: &BytesRef, line: usize, problems: &mut Problems) {
        let written = format!("&{};", String::from_utf8_lossy(entity.as_ref().as_ref()));
        let text = escape::unescape(&written);
        if text.is_err() && self.0.last().is_some_and(|open| VALUES.contains(&open.name)) {
            problems.warn(
                line,
                format_args!("{} is not a known entity; it stands as written", quoted(&written)),
            );
        }
        self.add_text(text.as_deref().unwrap_or(&written));
    }
}
