//! `.okbridgerc` and `.okdefaults`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use gps_bridge::Seat;
use gps_bridge_files::is_unprintable;
use gps_proto::limits;
use gps_proto::v1::Game;
use gps_table::bridge::Scoring;

use crate::options::{Options, port};
use crate::words::{on_or_off, scoring, split};

const FILE_BYTES: u64 = 256 << 10;
const WARNINGS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) autosave: bool,
    pub(crate) bell: bool,
    pub(crate) defaults: bool,
    pub(crate) prompt: bool,
    pub(crate) gps: bool,
    pub(crate) url: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) full_name: Option<String>,
    pub(crate) email: Option<String>,
    pub(crate) convention_card: Option<String>,
    /// By name, in lower case.
    pub(crate) named_cards: BTreeMap<String, String>,
    pub(crate) my_address: Option<String>,
    pub(crate) port: u16,
    pub(crate) scoring: Option<Scoring>,
    pub(crate) seat: Option<Seat>,
    pub(crate) server: Option<String>,
    /// The file to play at the first bridge table that we open, and whether results go back into it.
    pub(crate) load: Option<(String, bool)>,
    pub(crate) log: Option<String>,
    pub(crate) zlog: Option<String>,
    /// The game to play at once.
    pub(crate) solo: Option<Game>,
}

/// A setting that is on or off.
#[derive(Clone, Copy)]
pub(crate) enum Switch {
    Bell,
    Defaults,
    Prompt,
}

/// A change to the settings while the client runs.
#[derive(Clone)]
pub(crate) enum Change {
    Switch(Switch, bool),
    Name(String),
    FullName(String),
    Email(String),
    ConventionCard(String),
    /// The card's name, in lower case, and its text.
    NamedCard(String, String),
    /// The file in `load` has gone to a table, and is not for the next.
    FileLoaded,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            autosave: false,
            bell: true,
            defaults: true,
            prompt: false,
            gps: true,
            url: None,
            name: None,
            full_name: None,
            email: None,
            convention_card: None,
            named_cards: BTreeMap::new(),
            my_address: None,
            port: gps_proto::TABLE_PORT,
            scoring: None,
            seat: None,
            server: None,
            load: None,
            log: None,
            zlog: None,
            solo: None,
        }
    }
}

/// The file of this name in the working folder, or else in the home folder.
fn find(name: &str) -> Option<PathBuf> {
    let folders = [Some(PathBuf::new()), std::env::home_dir()];
    folders.into_iter().flatten().map(|folder| folder.join(name)).find(|path| path.is_file())
}

impl Settings {
    /// The settings of both files, and a warning for each line that was not taken.
    pub(crate) fn load() -> (Self, Vec<String>) {
        let (mut settings, mut warnings) = (Self::default(), Vec::new());
        for path in [".okbridgerc", ".okdefaults"].into_iter().filter_map(find) {
            let mut bytes = Vec::new();
            let name = path.display().to_string();
            match File::open(&path)
                .and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes))
            {
                Ok(size) if size as u64 <= FILE_BYTES => {
                    warnings.extend(settings.read(&name, &bytes))
                }
                Ok(_) => warnings
                    .push(format!("{name} is larger than the limit of {} KiB", FILE_BYTES >> 10)),
                Err(cause) => warnings.push(format!("cannot read {name}: {cause}")),
            }
        }
        (settings, warnings)
    }

    fn read(&mut self, file: &str, bytes: &[u8]) -> Vec<String> {
        let text = gps_bridge_files::decode(bytes);
        let lines = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let faults = lines.filter_map(|(number, line)| {
            Some(format!("{file}:{number}: {}", self.set(line).err()?))
        });
        let mut warnings: Vec<String> = faults.collect();
        if warnings.len() > WARNINGS {
            let more = warnings.split_off(WARNINGS).len();
            warnings.push(format!("{file}: {more} more lines are wrong"));
        }
        warnings
    }

    fn set(&mut self, line: &str) -> Result<(), String> {
        let (field, value) = split(line);
        let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
        if line.chars().any(|c| is_unprintable(c) && !c.is_whitespace()) {
            return Err("the line holds a control character".to_owned());
        }
        let text = || match value.chars().count() {
            0 => Err(format!("{field} needs a value")),
            1..=limits::TALK_CHARS => Ok(Some(value.clone())),
            _ => Err(format!(
                "the value is longer than the limit of {} characters",
                limits::TALK_CHARS
            )),
        };
        // A file's name keeps its inner spaces as they were typed.
        let file = || text().map(|_| Some(split(line).1.to_owned()));
        match field.to_ascii_uppercase().as_str() {
            "AUTOSAVE" => self.autosave = value.is_empty() || on_or_off(&value)?,
            "BELL" => self.bell = on_or_off(&value)?,
            "DEFAULT" => self.defaults = on_or_off(&value)?,
            "PROMPT" => self.prompt = on_or_off(&value)?,
            "GPS" => self.gps = on_or_off(&value)?,
            "GPS_IP" => match split(&value) {
                (_, "") => self.url = text()?,
                (host, number) => self.url = Some(format!("{host}:{}", port(number)?)),
            },
            "NAME" => self.name = Some(gps_proto::check_name(&value)?.to_owned()),
            "FULLNAME" => self.full_name = text()?,
            "EMAIL" => self.email = text()?,
            "CC" => self.convention_card = text()?,
            "CCDEF" => match split(&value) {
                (_, "") => return Err("CCDEF needs a name and then the card".to_owned()),
                (name, card) => drop(
                    text()
                        .map(|_| self.named_cards.insert(name.to_lowercase(), card.to_owned()))?,
                ),
            },
            "MY_IP" => self.my_address = text()?,
            "PORT" => self.port = port(&value)?,
            "SCORING" => self.scoring = Some(scoring(&value)?),
            "SEAT" | "POSITION" => {
                self.seat = Some(value.parse::<Seat>().map_err(|cause| cause.to_string())?)
            }
            "SERVER" => self.server = text()?,
            // The help is built in.
            "HELPFILE" => {}
            "LOAD" => self.load = file()?.map(|name| (name, false)),
            "LOG" => self.log = file()?,
            "ZLOG" => self.zlog = file()?,
            _ => {
                return Err(format!(
                    "there is no field {:?}",
                    field.chars().take(30).collect::<String>()
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn override_with(&mut self, options: &Options) {
        self.seat = options.seat.or(self.seat);
        self.name = options.name.clone().or(self.name.take());
        self.server = options.server.clone().or(self.server.take());
        self.port = options.port.unwrap_or(self.port);
        self.scoring = options.scoring.or(self.scoring);
        self.solo = options.solo;
        self.load = options.load.clone().or(self.load.take());
        self.log = options.log.clone().or(self.log.take());
        self.zlog = options.zlog.clone().or(self.zlog.take());
        // Only a host can deal from a file.
        if options.load.is_some() {
            self.server = Some("me".to_owned());
        }
        self.gps &= !options.offline;
    }

    pub(crate) fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Bell => self.bell,
            Switch::Defaults => self.defaults,
            Switch::Prompt => self.prompt,
        }
    }

    pub(crate) fn apply(&mut self, change: Change) {
        match change {
            Change::Switch(Switch::Bell, on) => self.bell = on,
            Change::Switch(Switch::Defaults, on) => self.defaults = on,
            Change::Switch(Switch::Prompt, on) => self.prompt = on,
            Change::Name(name) => self.name = Some(name),
            Change::FullName(text) => self.full_name = Some(text),
            Change::Email(text) => self.email = Some(text),
            Change::ConventionCard(text) => self.convention_card = Some(text),
            Change::NamedCard(name, text) => drop(self.named_cards.insert(name, text)),
            Change::FileLoaded => self.load = None,
        }
    }

    /// The line about us that a self-hosted table shows, as it has no service to ask.
    pub(crate) fn about(&self) -> String {
        let email = self.email.iter().map(|email| format!("<{email}>"));
        let parts: Vec<String> = self.full_name.iter().cloned().chain(email).collect();
        parts.join(" ").chars().take(limits::LINE_CHARS).collect()
    }

    /// The text of the card of this name, or else the text itself.
    pub(crate) fn card<'a>(&'a self, name_or_text: &'a str) -> &'a str {
        self.named_cards.get(&name_or_text.to_lowercase()).map_or(name_or_text, String::as_str)
    }

    /// The lines of the settings that commands can change.
    fn changeable(&self) -> Vec<String> {
        let switches = [("BELL", self.bell), ("DEFAULT", self.defaults), ("PROMPT", self.prompt)];
        let texts = [
            ("NAME", &self.name),
            ("FULLNAME", &self.full_name),
            ("EMAIL", &self.email),
            ("CC", &self.convention_card),
        ];
        let switches =
            switches.map(|(field, on)| format!("{field} {}", if on { "ON" } else { "OFF" }));
        let texts = texts
            .into_iter()
            .filter_map(|(field, text)| Some(format!("{field} {}", text.as_ref()?)));
        let cards = self.named_cards.iter().map(|(name, card)| format!("CCDEF {name} {card}"));
        switches.into_iter().chain(texts).chain(cards).collect()
    }

    /// Writes to `.okdefaults` what has changed since `start`. Its other lines stay as they are.
    pub(crate) fn save(&self, start: &Self) -> io::Result<()> {
        let beside_rc = || Some(find(".okbridgerc")?.with_file_name(".okdefaults"));
        match find(".okdefaults").or_else(beside_rc) {
            Some(path) if self.autosave => self.save_to(&path, start),
            _ => Ok(()),
        }
    }

    fn save_to(&self, path: &Path, start: &Self) -> io::Result<()> {
        let (mut changed, before) = (self.changeable(), start.changeable());
        changed.retain(|line| !before.contains(line));
        if changed.is_empty() {
            return Ok(());
        }
        let subject = |line: &str| match split(&line.to_uppercase()) {
            ("CCDEF", rest) => format!("CCDEF {}", split(rest).0),
            (field, _) => field.to_owned(),
        };
        // A symbolic link is followed, so that its target is replaced and not the link.
        let path = path.canonicalize().unwrap_or(std::path::absolute(path)?);
        let old = if path.exists() { std::fs::read(&path)? } else { Vec::new() };
        let old = gps_bridge_files::decode(&old);
        let kept =
            old.lines().filter(|line| changed.iter().all(|new| subject(new) != subject(line)));
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        kept.chain(changed.iter().map(String::as_str))
            .try_for_each(|line| writeln!(file, "{line}"))?;
        file.as_file().sync_all()?;
        Ok(file.persist(&path).map(drop)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "# Mine\nAUTOSAVE\nbell off\nPROMPT NO\nNAME Bob\nFULLNAME Bob  Åberg\nSEAT East\n\
                        GPS_IP club.example 1800\nCCDEF Acol weak no trump\nCC acol\nSCORING EMAIL\nHELPFILE /x\n";

    fn read(bytes: &[u8]) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let warnings = settings.read("rc", bytes);
        (settings, warnings)
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let (settings, warnings) = read(FILE.as_bytes());
        assert_eq!(warnings, [""; 0]);
        assert!(settings.autosave && !settings.bell && !settings.prompt);
        assert_eq!(settings.full_name.as_deref(), Some("Bob Åberg"));
        assert_eq!(settings.url.as_deref(), Some("club.example:1800"));
        assert_eq!((settings.seat, settings.scoring), (Some(Seat::East), Some(Scoring::Duplicate)));
        assert_eq!(settings.card("ACOL"), "weak no trump");

        let windows = format!("\u{feff}{}", FILE.replace('\n', " \r\n").replace("NAME ", "NAME\t"));
        let latin1: Vec<u8> = FILE.chars().map(|c| c as u8).collect();
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [windows.into_bytes(), latin1, utf16] {
            assert_eq!(read(&saved), (settings.clone(), Vec::new()));
        }
    }

    #[test]
    fn a_wrong_line_gets_a_warning_with_its_number_and_the_rest_is_read() {
        let (settings, warnings) =
            read(b"BELL loud\n\nCOLOUR red\nCC \x1b[2J\nPORT 99999\nNAME Bob");
        let numbers: Vec<_> = warnings.iter().map(|warning| &warning[..5]).collect();
        assert_eq!(numbers, ["rc:1:", "rc:3:", "rc:4:", "rc:5:"]);
        assert_eq!(settings, Settings { name: Some("Bob".to_owned()), ..Settings::default() });
    }

    #[test]
    fn saving_writes_what_changed_and_keeps_every_other_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".okdefaults");
        std::fs::write(&path, FILE).unwrap();
        let (start, _) = read(FILE.as_bytes());
        let mut changed = Settings { bell: true, ..start.clone() };
        changed.named_cards.insert("sayc".to_owned(), "strong no trump".to_owned());
        changed.save_to(&path, &start).unwrap();
        let saved = std::fs::read_to_string(&path).unwrap();
        assert_eq!(saved, FILE.replace("bell off\n", "") + "BELL ON\nCCDEF sayc strong no trump\n");
    }
}
