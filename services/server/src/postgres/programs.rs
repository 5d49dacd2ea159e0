//! Finding Postgres's programs, and running them as a user that they accept.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};
use nix::unistd::{User, geteuid};

/// Where packages put the programs when not on the PATH: a parent, and how a version's folder starts.
const HOMES: [(&str, &str); 5] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/usr/local", "pgsql"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
];

pub(super) struct Programs {
    folder: PathBuf,
    /// The user and group to become, when this process is root.
    pub(super) owner: Option<(u32, u32)>,
}

impl Programs {
    /// The programs of the version that made this cluster, or the newest if it is yet to be made.
    pub(super) fn for_cluster(cluster: &Path) -> Result<Self> {
        let mut installed = installed();
        if let Ok(wanted) = fs::read_to_string(cluster.join("PG_VERSION")) {
            let wanted = wanted.trim();
            installed.retain(|(version, _)| version.to_string() == wanted);
            ensure!(
                !installed.is_empty(),
                "{} needs Postgres {wanted}; install it",
                cluster.display()
            );
        }
        let newest = installed.into_iter().rev().max_by_key(|(version, _)| *version);
        let (_, folder) = newest
            .context("Postgres is not installed; `make run` installs it, or set DATABASE_URL")?;
        Ok(Self { folder, owner: owner(cluster)? })
    }

    /// Runs a program in a folder, with that folder as PGDATA. pg_ctl hands its arguments to a
    /// shell, so the operator's path must not be among them.
    pub(super) fn run(&self, program: &str, cluster: &Path, arguments: &[&str]) -> Result<()> {
        let program = self.folder.join(program);
        let mut command = Command::new(&program);
        command.args(arguments).current_dir(cluster).stdin(Stdio::null());
        command.env_clear().env("PGDATA", ".").env("PATH", "/usr/bin:/bin").env("LC_ALL", "C");
        // Ctrl-C is for this process, which stops Postgres in its own time.
        command.process_group(0);
        if let Some((user, group)) = self.owner {
            command.uid(user).gid(group);
        }
        let output = match command.output() {
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => bail!(
                "Postgres runs as an unprivileged user, who cannot reach {} or run {}; \
                 use a --data-dir that any user can get to, such as /var/lib/gps",
                cluster.display(),
                program.display(),
            ),
            output => output.with_context(|| format!("cannot run {}", program.display()))?,
        };
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{} failed: {}", program.display(), complaint.trim());
        Ok(())
    }
}

/// Each folder that has a server, with its major version.
fn installed() -> Vec<(u32, PathBuf)> {
    let mut folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for (parent, start) in HOMES {
        let versions = fs::read_dir(parent).into_iter().flatten().flatten();
        let versions =
            versions.filter(|entry| entry.file_name().to_string_lossy().starts_with(start));
        folders.extend(versions.map(|entry| entry.path().join("bin")));
    }
    folders.retain(|folder| {
        folder.is_absolute()
            && ["postgres", "initdb", "pg_ctl"].iter().all(|name| folder.join(name).exists())
    });
    folders.into_iter().filter_map(|folder| Some((major_version(&folder)?, folder))).collect()
}

/// From `pg_ctl (PostgreSQL) 15.18 (Debian 15.18-0+deb12u1)`.
fn major_version(folder: &Path) -> Option<u32> {
    let output = Command::new(folder.join("pg_ctl")).arg("--version").output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    text.split(|c: char| !c.is_ascii_digit()).find(|part| !part.is_empty())?.parse().ok()
}

fn owner(cluster: &Path) -> Result<Option<(u32, u32)>> {
    if !geteuid().is_root() {
        return Ok(None);
    }
    if let Ok(existing) = fs::metadata(cluster) {
        let folder = cluster.display();
        ensure!(
            existing.uid() != 0,
            "Postgres cannot use {folder}, as root owns it; run `chown -R postgres:` on it"
        );
        return Ok(Some((existing.uid(), existing.gid())));
    }
    let user = ["postgres", "nobody"].into_iter().find_map(|name| User::from_name(name).ok()?);
    let user =
        user.context("Postgres cannot run as root, and there is no user postgres or nobody")?;
    Ok(Some((user.uid.as_raw(), user.gid.as_raw())))
}
