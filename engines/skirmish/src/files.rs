//! Finding the files that a fleet names. No path that leads out of its folder is ever asked for.

use std::collections::HashMap;
use std::rc::Rc;

use crate::fault::quoted;
use crate::{Fault, limits};

/// The file that lists a fleet's ships.
pub const FLEET_FILE: &str = "fleet.toml";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// From the fleet's folder, with `/` between its parts.
    pub path: String,
    pub text: String,
}

/// Where a fleet's files are kept: on a disk, or in a bundle.
pub trait Folder {
    /// The file that has this path in any letter case. The path is relative and in lower case, and
    /// no part of it is empty, `.` or `..`.
    fn read(&self, path: &str) -> Result<Option<File>, String>;
}

/// Files in memory, by their paths in lower case.
pub(crate) struct Bundle<'a>(HashMap<String, &'a File>);

impl<'a> Bundle<'a> {
    pub(crate) fn new(files: &'a [File]) -> Result<Self, Fault> {
        let mut bundle = HashMap::new();
        for file in files {
            let key = file.path.to_ascii_lowercase();
            let cause = match places(&file.path, "") {
                Err(cause) => cause,
                Ok(places) if places[0] != key => {
                    format!("{} is not a plain path, such as lib/hunt.abs", quoted(&file.path))
                }
                Ok(_) if bundle.insert(key, file).is_none() => continue,
                Ok(_) => format!("two files have the path {}", quoted(&file.path)),
            };
            return Err(Fault::of(FLEET_FILE, cause));
        }
        Ok(Self(bundle))
    }
}

impl Folder for Bundle<'_> {
    fn read(&self, path: &str) -> Result<Option<File>, String> {
        Ok(self.0.get(path).copied().cloned())
    }
}

/// The files that have been read so far. Each is known by its place among them.
pub(crate) struct Library<'a> {
    folder: &'a dyn Folder,
    files: Vec<Rc<File>>,
    known: HashMap<String, Option<usize>>,
}

impl<'a> Library<'a> {
    /// One whose file 0 is `first`.
    pub(crate) fn new(first: File, folder: &'a dyn Folder) -> Result<Self, Fault> {
        let path = first.path.clone();
        let known = HashMap::from([(path.to_ascii_lowercase(), Some(0))]);
        let mut library = Self { folder, files: Vec::new(), known };
        library.add(first).map_err(|cause| Fault::of(&path, cause))?;
        Ok(library)
    }

    pub(crate) fn file(&self, number: usize) -> Rc<File> {
        self.files[number].clone()
    }

    pub(crate) fn into_files(self) -> Vec<File> {
        self.files.into_iter().map(Rc::unwrap_or_clone).collect()
    }

    /// The file that file `from` means by this name.
    pub(crate) fn find(&mut self, name: &str, from: usize) -> Result<usize, String> {
        for path in places(name, &self.files[from].path)? {
            let found = match self.known.get(&path) {
                Some(&found) => found,
                None => {
                    let found = self.folder.read(&path)?.map(|file| self.add(file)).transpose()?;
                    *self.known.entry(path).or_insert(found)
                }
            };
            if let Some(number) = found {
                return Ok(number);
            }
        }
        Err(format!("there is no file {} in the fleet's folder", quoted(name)))
    }

    fn add(&mut self, File { path, text }: File) -> Result<usize, String> {
        // DOS ends a text at Ctrl-Z.
        let text = text.trim_start_matches('\u{feff}').split('\u{1a}').next().unwrap_or_default();
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let bytes: usize = self.files.iter().map(|file| file.text.len()).sum();
        if text.contains('\0') {
            Err(format!("{} is not a text file", quoted(&path)))
        } else if text.len() > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 10;
            Err(format!("{} is larger than the limit of {most} KiB", quoted(&path)))
        } else if self.files.len() == limits::FILES {
            Err(format!("the fleet uses more than the limit of {} files", limits::FILES))
        } else if bytes + text.len() > limits::FLEET_BYTES {
            let most = limits::FLEET_BYTES >> 10;
            Err(format!("the fleet's files are together larger than the limit of {most} KiB"))
        } else {
            self.files.push(Rc::new(File { path, text }));
            Ok(self.files.len() - 1)
        }
    }
}

/// The paths to try, in order, for a name that the file at `from` gives. There is at least one.
fn places(name: &str, from: &str) -> Result<Vec<String>, String> {
    if name.chars().nth(limits::PATH_CHARS).is_some() {
        return Err(format!(
            "a path is longer than the limit of {} characters",
            limits::PATH_CHARS
        ));
    } else if name.contains(char::is_control) {
        return Err(format!("the path {} holds a control character", quoted(name)));
    }
    let lower = name.to_ascii_lowercase();
    let places: Vec<String> = match lower.as_bytes() {
        [b'/', ..] => Vec::new(),
        // Some folder on the way from the root of that DOS disk has become the fleet's.
        [b'a'..=b'z', b':', ..] | [b'\\', ..] => {
            let path = walk(if lower.starts_with('\\') { &lower } else { &lower[2..] });
            let rest = |path: &String| Some(path.split_once('/')?.1.to_owned());
            std::iter::successors(path, rest).collect()
        }
        _ => {
            let beside = from.rsplit_once('/').map(|(folder, _)| format!("{folder}/{lower}"));
            [beside, Some(lower)].iter().flatten().filter_map(|path| walk(path)).collect()
        }
    };
    match places.first().map(String::as_str) {
        None => Err(format!("{} is outside the fleet's folder", quoted(name))),
        Some("") => Err(format!("{} is not the name of a file", quoted(name))),
        Some(_) => Ok(places.into_iter().filter(|path| !path.is_empty()).collect()),
    }
}

/// Where a relative path leads, unless it climbs above its start.
fn walk(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            part => parts.push(part),
        }
    }
    Some(parts.join("/").to_ascii_lowercase())
}
