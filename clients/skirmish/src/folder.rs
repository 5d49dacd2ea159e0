//! A fleet's folder on the disk.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use gps_skirmish::{FLEET_FILE, Fault, File, Fleet, Folder, limits};

/// A folder as the user named it, which is empty for the present one.
struct Disk<'a>(&'a Path);

impl Disk<'_> {
    fn root(&self) -> PathBuf {
        Path::new(".").join(self.0)
    }

    /// The entry of a folder in this one that has this name in any letter case.
    fn entry(&self, folder: &Path, name: &str) -> io::Result<Option<PathBuf>> {
        let listed = self.root().join(folder);
        if !listed.is_dir() {
            return Ok(None);
        }
        let mut found = None;
        for entry in fs::read_dir(listed)? {
            let entry = entry?.file_name();
            if entry.eq_ignore_ascii_case(name) && found.replace(folder.join(entry)).is_some() {
                return Err(io::Error::other("two files have that name but for letter case"));
            }
        }
        Ok(found)
    }

    fn find(&self, path: &str) -> io::Result<Option<File>> {
        let mut found = PathBuf::new();
        for name in path.split('/') {
            let Some(entry) = self.entry(&found, name)? else { return Ok(None) };
            found = entry;
        }
        // Submitting someone else's folder must not publish a file from elsewhere.
        if !self.root().join(&found).canonicalize()?.starts_with(self.root().canonicalize()?) {
            return Err(io::Error::other("it is a link that leads outside the fleet's folder"));
        } else if !self.root().join(&found).is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        self.open(&found).map(Some)
    }

    fn open(&self, path: &Path) -> io::Result<File> {
        // So much is past the limit in any encoding, and the engine will say so.
        let most = 4 * limits::FILE_BYTES as u64;
        let mut bytes = Vec::new();
        fs::File::open(self.0.join(path))?.take(most).read_to_end(&mut bytes)?;
        let text = gps_bridge_files::decode(&bytes).into_owned();
        Ok(File { path: path.to_string_lossy().into_owned(), text })
    }

    /// A fault with a path that the user's editor can follow.
    fn locate(&self, fault: Fault) -> Error {
        Fault { file: self.0.join(fault.file).display().to_string(), ..fault }.into()
    }
}

impl Folder for Disk<'_> {
    fn read(&self, path: &str) -> Result<Option<File>, String> {
        self.find(path).map_err(|cause| format!("cannot read {path}: {cause}"))
    }
}

pub(crate) fn is_fleet(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// The file at a path, and the folder around it that is given.
fn open<'a>(path: &Path, folder: &'a Path) -> Result<(File, Disk<'a>)> {
    let disk = Disk(folder);
    let file = disk.open(path.strip_prefix(folder)?);
    Ok((file.with_context(|| format!("cannot read {}", path.display()))?, disk))
}

/// The fleet of a folder, or of a fleet file.
pub(crate) fn fleet(path: &Path) -> Result<Fleet> {
    let (file, disk) = if path.is_dir() {
        let file = Disk(path).read(FLEET_FILE).map_err(Error::msg)?.ok_or_else(|| {
            let path = path.display();
            anyhow!("{path} has no {FLEET_FILE}; `gps skirmish new FOLDER` starts a fleet")
        })?;
        (file, Disk(path))
    } else {
        open(path, path.parent().unwrap_or(path))?
    };
    Fleet::assemble(file, &disk).map_err(|fault| disk.locate(fault))
}

/// Compiles a program as the nearest fleet above it would, and counts its statements.
pub(crate) fn program(path: &Path) -> Result<usize> {
    let mut above = path.ancestors().skip(1);
    let home = above
        .clone()
        .take_while(|folder| !folder.ends_with(".."))
        .find(|folder| matches!(Disk(folder).entry(Path::new(""), FLEET_FILE), Ok(Some(_))));
    let (file, disk) = open(path, home.or(above.next()).unwrap_or(path))?;
    gps_skirmish::check(file, &disk).map_err(|fault| disk.locate(fault))
}

/// Writes files to a folder that is new or empty.
pub(crate) fn create(folder: &Path, files: &[File]) -> Result<()> {
    let is_used = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!is_used, "{} is not empty; name a new folder", folder.display());
    for File { path, text } in files {
        let path = folder.join(path);
        let made = fs::create_dir_all(path.parent().unwrap_or(folder));
        made.and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
