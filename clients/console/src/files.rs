//! Reading the files that a command names, and writing them so that nothing is lost.

use std::fs::{self, File, Permissions};
use std::io::{ErrorKind, Read, Write, stdin};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gps_bridge_files::RecordFile;
use gps_bridge_files::limits::FILE_BYTES;

/// What messages call the file.
pub fn name(path: &Path) -> String {
    match link(path) {
        Some(_) => "the link".to_owned(),
        None if path == Path::new("-") => "standard input".to_owned(),
        None => path.display().to_string(),
    }
}

fn link(path: &Path) -> Option<&str> {
    let text = path.to_str()?;
    let (scheme, _) = text.split_once("://")?;
    let is_web = ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    (is_web && !path.exists()).then_some(text)
}

/// A file's name for messages, and its bytes. `-` is standard input, and a handviewer link is a
/// file that holds that link.
pub fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = name(path);
    if let Some(link) = link(path) {
        ensure!(
            link.contains('?'),
            "the link holds no hand, and nothing is fetched; download the file and give its name"
        );
        return Ok((name, link.into()));
    }
    let is_piped = path == Path::new("-");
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

/// Gives a file what `change` makes of its content, which is empty if there is no such file.
pub fn update(path: &Path, change: impl FnOnce(&[u8]) -> Result<Vec<u8>>) -> Result<()> {
    let target = resolve(path)?;
    // Four players on one machine may save at once. Not every file system can lock a folder.
    let _turn = File::open(folder(&target)).and_then(|folder| folder.lock().map(|()| folder));
    let before = if target.exists() { read(&target)?.1 } else { Vec::new() };
    let after = change(&before).context("nothing is saved")?;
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

/// Follows symbolic links, so that saving replaces their target and not the link.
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
