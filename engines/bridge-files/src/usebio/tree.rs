//! The elements of a USEBIO file that are read, as a tree. Nothing outside the file is fetched, and
//! no entity that it declares is expanded.

use memchr::memchr_iter;
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::names::{Holds, known};
use super::unread::Unread;
use crate::problem::{Problems, quoted};
use crate::{ReadError, limits};

/// Far more than the format has.
const DEPTH: usize = 32;

/// An element whose name is known. Any other passes its children to its parent. An attribute is a
/// child, and so is each of a `<?gps NAME="value"?>` instruction.
#[derive(Default)]
pub(super) struct Element {
    pub(super) name: &'static str,
    pub(super) line: usize,
    text: Box<str>,
    pub(super) children: Box<[Element]>,
}

impl Element {
    pub(super) fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Its own text, unless that is blank.
    pub(super) fn text(&self) -> Option<&str> {
        Some(&*self.text).filter(|text| !text.is_empty())
    }

    /// The text and line of the first such child that is not blank.
    pub(super) fn find(&self, name: &'static str) -> Option<(&str, usize)> {
        self.all(name).find_map(|child| Some((child.text()?, child.line)))
    }

    pub(super) fn get(&self, name: &'static str) -> Option<&str> {
        self.find(name).map(|(text, _)| text)
    }
}

/// An element that has begun and not ended.
struct Open {
    name: &'static str,
    holds: Holds,
    line: usize,
    /// Where its children start in [`Builder::ended`].
    first_child: usize,
}

#[derive(Default)]
struct Builder {
    /// Outermost first.
    open: Vec<Open>,
    /// The children of the open elements.
    ended: Vec<Element>,
    /// The text of the innermost.
    text: String,
    counts: Counts,
    unread: Unread,
}

#[derive(Default)]
struct Counts {
    elements: usize,
    results: usize,
    boards: usize,
    entries: usize,
    matches: usize,
    sessions: usize,
}

/// Reads from the USEBIO tag, at byte `start`, to its end.
pub(super) fn read(
    text: &str,
    mut start: usize,
    problems: &mut Problems,
) -> Result<Element, ReadError> {
    let mut tree = Builder::default();
    let (mut counted, mut line) = (0, 1);
    let mut line_at = |position: usize| {
        let position = position.clamp(counted, text.len());
        line += memchr_iter(b'\n', &text.as_bytes()[counted..position]).count();
        counted = position;
        line
    };
    let mut reader = lenient(&text[start..]);
    loop {
        let position = (start + reader.buffer_position() as usize).min(text.len());
        match reader.read_event() {
            Ok(Event::Start(tag)) => tree.begin(&tag, line_at(position), problems)?,
            Ok(Event::End(tag)) => {
                tree.unread.end(tag.local_name().as_ref());
                if let Some((name, _)) = known(tag.local_name().as_ref()) {
                    tree.end(name, true, problems);
                }
            }
            Ok(Event::Text(text)) => tree.add_text(&text, problems),
            Ok(Event::CData(text)) => tree.add_text(&text, problems),
            Ok(Event::GeneralRef(entity)) => tree.add_entity(&entity, line_at(position), problems),
            Ok(Event::PI(instruction)) if instruction.target() == "gps" => {
                tree.add_attributes(instruction.attributes(), line_at(position), problems)?
            }
            Ok(Event::Eof) => break,
            Ok(_) => {}
            Err(cause) => {
                problems.warn(line_at(position), format_args!("the XML is damaged here: {cause}"));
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
    Ok(tree.finish(line_at(text.len()), problems))
}

fn lenient(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    reader
}

/// Programs write a dash for what they do not know.
fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !matches!(*text, "" | "-"))
}

impl Builder {
    fn begin(
        &mut self,
        tag: &BytesStart,
        line: usize,
        problems: &mut Problems,
    ) -> Result<(), ReadError> {
        let Some((name, holds)) = known(tag.local_name().as_ref()) else {
            self.unread.begin(tag, line, problems);
            return Ok(());
        };
        // No value holds an element, and no element holds another of its name.
        if let Some(value) = self.open.last().filter(|open| open.holds == Holds::Text) {
            self.end(value.name, false, problems);
        }
        if holds != Holds::Text {
            self.end(name, false, problems);
        }
        let parent = self.open.last().map(|parent| parent.name);
        self.counts.add(name, parent, problems)?;
        self.unread.begin_known(name, parent.unwrap_or(""), line, problems);
        self.text.clear();
        self.open.push(Open { name, holds, line, first_child: self.ended.len() });
        problems.limit(self.open.len(), DEPTH, "levels of elements")?;
        self.add_attributes(tag.attributes(), line, problems)
    }

    fn add_attributes(
        &mut self,
        mut attributes: Attributes,
        line: usize,
        problems: &Problems,
    ) -> Result<(), ReadError> {
        for attribute in attributes.with_checks(false).map_while(Result::ok) {
            let Some((name, Holds::Text)) = known(attribute.key.as_ref()) else { continue };
            let text = escape::unescape(&attribute.value);
            if let Some(text) = filled(text.as_deref().unwrap_or(&attribute.value)) {
                self.counts.add(name, None, problems)?;
                self.ended.push(Element { name, line, text: text.into(), ..Element::default() });
            }
        }
        Ok(())
    }

    /// Ends the element of this name if one is open, with a warning for each that lacks its end tag.
    fn end(&mut self, name: &str, has_end_tag: bool, problems: &mut Problems) {
        let Some(depth) = self.open.iter().rposition(|open| open.name == name) else { return };
        for open in &self.open[depth + usize::from(has_end_tag)..] {
            problems.warn(open.line, format_args!("<{0}> has no </{0}>", open.name));
        }
        while self.open.len() > depth {
            self.close();
        }
    }

    fn close(&mut self) {
        let Some(Open { name, holds, line, first_child }) = self.open.pop() else { return };
        let children = self.ended.drain(first_child..).collect();
        let text = filled(&self.text);
        if holds != Holds::Text || text.is_some() {
            self.ended.push(Element { name, line, text: text.unwrap_or("").into(), children });
        }
        self.text.clear();
    }

    fn finish(mut self, line: usize, problems: &mut Problems) -> Element {
        if !self.open.is_empty() {
            problems.warn(line, "the file ends before </USEBIO>, so results may be missing");
        }
        // What was cut short might read as another result.
        let is_part = |open: &Open| open.name == "TRAVELLER_LINE" || open.holds == Holds::Text;
        if let Some(cut) = self.open.iter().position(is_part) {
            self.ended.truncate(self.open[cut].first_child);
            self.open.truncate(cut);
        }
        self.text.clear();
        while !self.open.is_empty() {
            self.close();
        }
        Element { children: self.ended.into(), ..Element::default() }
    }

    fn wants_text(&self) -> bool {
        self.open.last().is_some_and(|open| open.holds != Holds::Elements)
    }

    fn add_text(&mut self, text: &str, problems: &mut Problems) {
        self.unread.text(text, problems);
        if self.wants_text() {
            self.text.push_str(text);
        }
    }

    fn add_entity(&mut self, entity: &str, line: usize, problems: &mut Problems) {
        let written = format!("&{entity};");
        let text = escape::unescape(&written);
        if text.is_err() && self.wants_text() {
            problems.warn(
                line,
                format_args!("{} is not a known entity; it stands as written", quoted(&written)),
            );
        }
        self.add_text(text.as_deref().unwrap_or(&written), problems);
    }
}

impl Counts {
    /// Refuses the file as soon as it has too many of anything.
    fn add(
        &mut self,
        name: &str,
        parent: Option<&str>,
        problems: &Problems,
    ) -> Result<(), ReadError> {
        self.elements += 1;
        problems.limit(self.elements, limits::ELEMENTS, "elements")?;
        let (count, most, what) = match (name, parent) {
            ("TRAVELLER_LINE", _) => (&mut self.results, limits::LINES, "results"),
            ("MATCH", _) => (&mut self.matches, limits::MATCHES, "matches"),
            ("SESSION", _) => (&mut self.sessions, limits::SESSIONS, "sessions"),
            ("TEAM", Some("MATCH")) | ("PLAYER", Some("PAIR")) => return Ok(()),
            ("TEAM" | "PAIR" | "PLAYER", _) => {
                (&mut self.entries, limits::ENTRIES, "pairs, players or teams")
            }
            // A board stands once with its hands and once in each match, and is one game.
            ("BOARD", Some("MATCH")) => return Ok(()),
            ("BOARD", _) => {
                self.boards += 1;
                return problems.limit(self.boards.div_ceil(2), limits::GAMES, "games");
            }
            _ => return Ok(()),
        };
        *count += 1;
        problems.limit(*count, most, what)
    }
}
