//! The few shapes of XML that USEBIO has.

use std::fmt::Display;
use std::io;

use quick_xml::Writer;
use quick_xml::escape::escape;
use quick_xml::events::{BytesDecl, BytesEnd, BytesPI, BytesStart, BytesText, Event};

use crate::text::tidy;

const DOCTYPE: &str = r#"USEBIO SYSTEM "http://www.ebu.co.uk/usebio/usebio_v1_2.dtd""#;

pub(super) struct Xml<'a> {
    writer: Writer<&'a mut dyn io::Write>,
    /// After an error nothing more is written.
    outcome: io::Result<()>,
}

/// Text without the characters that XML forbids.
fn allowed(text: impl Display) -> String {
    let mut text = tidy(&text.to_string());
    text.retain(|c| !matches!(c, '\u{fffe}' | '\u{ffff}'));
    text
}

impl<'a> Xml<'a> {
    pub(super) fn document(
        out: &'a mut dyn io::Write,
        content: impl FnOnce(&mut Self),
    ) -> io::Result<()> {
        let mut xml = Self { writer: Writer::new_with_indent(out, ' ', 2), outcome: Ok(()) };
        xml.put(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml.put(Event::DocType(BytesText::from_escaped(DOCTYPE)));
        xml.group("USEBIO", &[("Version", "1.2")], content);
        xml.outcome?;
        xml.writer.into_inner().write_all(b"\n")
    }

    fn put(&mut self, event: Event) {
        if self.outcome.is_ok() {
            self.outcome = self.writer.write_event(event);
        }
    }

    /// An element of other elements.
    pub(super) fn group(
        &mut self,
        name: &str,
        attributes: &[(&str, &str)],
        content: impl FnOnce(&mut Self),
    ) {
        let mut start = BytesStart::new(name);
        for &(name, value) in attributes {
            start.push_attribute((name, allowed(value).as_str()));
        }
        self.put(Event::Start(start));
        content(self);
        self.put(Event::End(BytesEnd::new(name)));
    }

    pub(super) fn text(&mut self, name: &str, text: impl Display) {
        self.group(name, &[], |xml| xml.put(Event::Text(BytesText::new(&allowed(text)))));
    }

    pub(super) fn optional(&mut self, name: &str, text: Option<impl Display>) {
        text.into_iter().for_each(|text| self.text(name, text));
    }

    /// What USEBIO has no element for. Other programs pass over an instruction, so the file stays valid.
    pub(super) fn own(&mut self, name: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.put(Event::PI(BytesPI::new(format!("gps {name}=\"{}\"", escape(allowed(value))))));
        }
    }
}
