//! A file of finished work, one numbered line a piece, so that a long run can stop and resume.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};

pub(crate) struct Journal {
    known: HashMap<u32, String>,
    file: Option<Mutex<File>>,
}

impl Journal {
    /// With no path, nothing is kept.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self { known: HashMap::new(), file: None }) };
        path.parent().map(fs::create_dir_all).transpose()?;
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        let entry = |line: &str| {
            let (number, rest) = line.split_once(' ')?;
            Some((number.parse().ok()?, rest.to_owned()))
        };
        let known = fs::read_to_string(path)?.lines().filter_map(entry).collect();
        Ok(Self { known, file: Some(Mutex::new(file)) })
    }

    /// The line that has this number, which is worked out and kept if it is new.
    pub(crate) fn line(
        &self,
        number: u32,
        work: impl FnOnce() -> Result<String>,
    ) -> Result<String> {
        if let Some(line) = self.known.get(&number) {
            return Ok(line.clone());
        }
        let line = work()?;
        if let Some(file) = &self.file {
            file.lock()
                .expect("no writer panics")
                .write_all(format!("{number} {line}\n").as_bytes())?;
        }
        Ok(line)
    }
}
