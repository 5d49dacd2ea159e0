//! An organiser's file, read and checked.

use gps_bridge::Method;
use gps_bridge_files::{Event, Line, ReadError, fold_name};
use gps_ids::EventId;
use gps_platform::{Error, Result, input};
use gps_proto::limits;
use gps_proto::v1::ImportEventRequest;

use crate::fingerprint::{Fingerprint, or_blank};

/// What an organiser has sent, and asks to be done with it.
pub(crate) struct Upload {
    pub(crate) content: Content,
    /// The events that it corrects.
    pub(crate) replace: Vec<EventId>,
    pub(crate) is_new: bool,
    pub(crate) is_dry_run: bool,
    /// The series to put its events in.
    pub(crate) series: Option<String>,
    pub(crate) drops_rulings: bool,
}

pub(crate) enum Content {
    /// There is at least one.
    Events(Vec<EventFile>),
    /// The hands of a stored event.
    Hands(EventId, Box<HandsFile>),
}

/// One event that can be imported.
pub(crate) struct EventFile {
    pub(crate) name: String,
    pub(crate) event: Event,
    pub(crate) method: Method,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) bytes: Vec<u8>,
    /// The file of hands that came with it.
    pub(crate) hands: Option<Vec<u8>>,
    /// Where our ranking differs from the file's, or the file's figures stand.
    pub(crate) notes: Vec<String>,
}

pub(crate) struct HandsFile {
    pub(crate) name: String,
    pub(crate) event: Event,
    pub(crate) bytes: Vec<u8>,
}

impl Upload {
    /// Reads a request that holds the whole file. This can take a second, so it blocks.
    pub(crate) fn new(upload: ImportEventRequest) -> Result<Self> {
        let name = file_name(&upload.file_name, "upload")?;
        let invalid = |cause: &str| Err(Error::Invalid(format!("{name}: {cause}")));
        let ids = upload.replace.split(',').map(str::trim).filter(|id| !id.is_empty());
        let replace: Vec<EventId> = ids.map(|id| input::id("event", id)).collect::<Result<_>>()?;
        let (is_new, is_dry_run, drops_rulings) = (upload.new, upload.dry_run, upload.drop_rulings);
        let series = input::line("the series", &upload.series, limits::TITLE_CHARS)?;
        let series = Some(series.to_owned()).filter(|series| !series.is_empty());
        if !replace.is_empty() && is_new {
            return invalid("it cannot both replace an event and be new");
        }
        if !upload.add_to.is_empty() {
            if !replace.is_empty() || is_new || !upload.hands.is_empty() {
                return invalid("hands that are added to an event come alone, and replace nothing");
            }
            let hands = Box::new(HandsFile::read(name, upload.data)?);
            let content = Content::Hands(input::id("event", &upload.add_to)?, hands);
            return Ok(Self { content, replace, is_new, is_dry_run, series, drops_rulings });
        }
        let method = upload.scoring().method();
        let mut events = Event::read_all(name, &upload.data).map_err(unfit)?;
        if replace.len() > events.len() {
            return invalid("it has fewer events than it is to replace");
        }
        let files = if events.len() > 1 {
            if !upload.hands.is_empty() {
                return invalid("a recap of several events takes no hands");
            }
            // Each keeps its own rows as evidence, and not one more copy of the whole.
            let part = |event| {
                let file = EventFile::new(name, event, method, Vec::new(), None)?;
                Ok(EventFile { bytes: file.event.to_csv(file.method).into_bytes(), ..file })
            };
            events.into_iter().map(part).collect::<Result<_>>()?
        } else if upload.hands.is_empty() {
            vec![EventFile::new(name, events.remove(0), method, upload.data, None)?]
        } else {
            let hands =
                HandsFile::read(file_name(&upload.hands_file_name, "hands")?, upload.hands)?;
            let results = events.remove(0);
            // The results file alone is then known as this event too.
            let fingerprint = Fingerprint::of(&results);
            let (event, note) = crate::hands::join(results, &hands.name, hands.event)?;
            let mut file = EventFile::new(name, event, method, upload.data, Some(hands.bytes))?;
            file.notes.extend(note);
            vec![EventFile { fingerprint, ..file }]
        };
        Ok(Self {
            content: Content::Events(files),
            replace,
            is_new,
            is_dry_run,
            series,
            drops_rulings,
        })
    }
}

impl EventFile {
    fn new(
        name: &str,
        event: Event,
        chosen: Option<Method>,
        bytes: Vec<u8>,
        hands: Option<Vec<u8>>,
    ) -> Result<Self> {
        let method = event.publishable(name, chosen).map_err(unfit)?;
        let mut notes = event.team_tally().notes;
        if event.pairs.iter().any(|pair| pair.published != Default::default()) {
            notes.extend(event.differences(method, &event.tally(method)));
        }
        let fingerprint = Fingerprint::of(&event);
        Ok(Self { name: name.to_owned(), event, method, fingerprint, bytes, hands, notes })
    }

    pub(crate) fn heading_key(&self) -> String {
        heading_key(&self.event)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let notes = self.notes.iter().map(|note| format!("{}: {note}", self.name));
        self.event.warnings.iter().map(ToString::to_string).chain(notes)
    }
}

pub(crate) fn heading_key(Event { title, date, session, .. }: &Event) -> String {
    format!("{}\n{}\n{}", fold_name(title), or_blank(*date), fold_name(session))
}

impl HandsFile {
    fn read(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let event = Event::read(name, &bytes).map_err(unfit)?;
        if event.boards.iter().all(|board| board.deal.is_none()) {
            return Err(Error::Invalid(format!("{name}: the file has no deals")));
        }
        Ok(Self { name: name.to_owned(), event, bytes })
    }
}

pub(crate) fn lines(event: &Event) -> impl Iterator<Item = &Line> {
    event.boards.iter().flat_map(|board| &board.lines)
}

fn file_name<'a>(given: &'a str, otherwise: &'a str) -> Result<&'a str> {
    let name = input::line("the file's name", given, limits::LINE_CHARS)?;
    Ok(if name.is_empty() { otherwise } else { name })
}

fn unfit(cause: ReadError) -> Error {
    Error::Invalid(cause.to_string())
}
