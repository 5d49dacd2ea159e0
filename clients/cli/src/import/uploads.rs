//! Which files of an import are one event.

use std::path::Path;

use anyhow::{Context, Result, bail};
use gps_bridge::Method;
use gps_bridge_files::Event;
use gps_console::files;

pub(super) const WHERE_HANDS_GO: &str =
    "`RESULTS --hands FILE` sends both, and `FILE --add-to ID` adds hands later";

pub(super) struct File {
    name: String,
    pub(super) bytes: Vec<u8>,
}

/// What goes to the service in one call.
pub(super) struct Upload {
    pub(super) file: File,
    pub(super) hands: Option<File>,
}

impl File {
    pub(super) fn read(path: &Path) -> Result<Self> {
        files::read(path).map(|(name, bytes)| Self { name, bytes })
    }

    /// Its name without its folder.
    pub(super) fn short_name(&self) -> String {
        self.name.rsplit('/').next().unwrap_or(&self.name).to_owned()
    }

    pub(super) fn has_only_hands(&self) -> bool {
        self.events().is_ok_and(|events| are_only_hands(&events))
    }

    fn events(&self) -> Result<Vec<Event>> {
        let _spinner = gps_console::spinner(&format!("Checking {}", self.name));
        Ok(Event::read_all(&self.name, &self.bytes)?)
    }

    fn is_named_like(&self, other: &Self) -> bool {
        let stem = |file: &Self| Path::new(&file.name).with_extension("");
        stem(self).as_os_str().eq_ignore_ascii_case(stem(other))
    }
}

fn are_only_hands(events: &[Event]) -> bool {
    let [event] = events else { return false };
    let has_deals = event.boards.iter().any(|board| board.deal.is_some());
    has_deals && event.publishable("", Some(Method::CrossImps)).is_err()
}

/// Each file as an upload of its own, but for a file that has only hands. That goes with the one
/// file of results, or with the one whose name differs only in its ending.
///
/// A file that the service would not take stops them all.
pub(super) fn checked(files: Vec<File>, scoring: Option<Method>) -> Result<Vec<Upload>> {
    pair_and_check(files, scoring).context("nothing is imported")
}

fn pair_and_check(files: Vec<File>, scoring: Option<Method>) -> Result<Vec<Upload>> {
    // Only what is wrong with each file is kept, as a season's events need not fit in memory.
    let (mut results, mut all_hands) = (Vec::new(), Vec::new());
    for file in files {
        let events = file.events()?;
        if are_only_hands(&events) {
            all_hands.push(file);
        } else {
            let fault = events.iter().find_map(|one| one.publishable(&file.name, scoring).err());
            results.push((Upload { file, hands: None }, fault));
        }
    }
    let is_one_event = results.len() == 1;
    for hands in all_hands {
        let mut free = results.iter_mut().filter(|(upload, _)| upload.hands.is_none());
        let Some((upload, fault)) =
            free.find(|(upload, _)| is_one_event || upload.file.is_named_like(&hands))
        else {
            bail!(
                "{} has only hands, and no file of results goes with it; {WHERE_HANDS_GO}",
                hands.name
            );
        };
        // The hands may say how the event is scored.
        let event = Event::merge(upload.file.events()?.into_iter().chain(hands.events()?));
        *fault = event.publishable(&upload.file.name, scoring).err();
        upload.hands = Some(hands);
    }
    results.into_iter().map(|(upload, fault)| fault.map_or(Ok(upload), |e| Err(e.into()))).collect()
}
