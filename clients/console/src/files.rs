//! Reading the files that a command names, and writing them so that nothing is lost.

use std::fs::{self, File, Permissions};
use std::io::{ErrorKind, Read, Write, stdin};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gps_bridge_files::RecordFile;
use gps_bridge_files::limits::FILE_BYTES;

/// A file's name for messages, and its bytes. `-` is standard input.
pub fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let is_piped = path == Path::new("-");
    let name = if is_piped { "standard input".to_owned() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    let mut fill =
        |source: &mut dyn Read| source.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    let read =
        if is_piped { fill(&mut stdin()) } else { File::open(path).and_then(|mut f| fill(&mut f)) };
    let size = read.with_context(|| format!("cannot read {name}"))?;
    let most = FILE_BYTES >> 20;
    ensure!(size <= FILE_BYTES, "{name}: the file is larger than the limit of {most} MiB");
    Ok((name, bytes))
}

/// The games of a PBN, LIN or USEBIO file. The caller shows its warnings.
pub fn read_records(path: &Path) -> Result<RecordFile> {
    let (name, bytes) = read(path)?;
    Ok(RecordFile::read(&name, &bytes)?)
}

/// Adds to a file the games that it lacks, as [`RecordFile::saved_over`] does, or makes it.
pub fn save(path: &Path, games: &RecordFile) -> Result<()> {
    let target = resolve(path)?;
    // Four players on one machine may save at once. Not every file system can lock a folder.
    let _turn = File::open(folder(&target)).and_then(|folder| folder.lock().map(|()| folder));
    let before = if target.exists() { read(&target)?.1 } else { Vec::new() };
    let name = path.display().to_string();
    let after = games.saved_over(&name, &before).context("nothing is saved")?;
    if after == before && target.exists() { Ok(()) } else { replace(path, &after) }
}

/// Gives a file this content. After a crash or a full disk it has the old or the new, whole.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = resolve(path)?;
    let write = || -> std::io::Result<()> {
        let kept = fs::metadata(&target).ok().map(|old| old.permissions());
        if kept.as_ref().is_some_and(Permissions::readonly) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        // The user's umask narrows these, as for any new file.
        let mut builder = tempfile::Builder::new();
        let mut file =
            builder.permissions(Permissions::from_mode(0o666)).tempfile_in(folder(&target))?;
        kept.map_or(Ok(()), |kept| file.as_file().set_permissions(kept))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The file behind any link, so that the link stays one.
fn resolve(path: &Path) -> Result<PathBuf> {
    let cannot = || format!("cannot write {}", path.display());
    let target = match path.canonicalize() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            let name = path.file_name().with_context(cannot)?;
            folder(path).canonicalize().with_context(cannot)?.join(name)
        }
        target => target.with_context(cannot)?,
    };
    ensure!(!path.exists() || path.is_file(), "{}: it is not a plain file", cannot());
    Ok(target)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
