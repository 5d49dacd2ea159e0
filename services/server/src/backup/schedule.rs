//! Backups that the server takes by itself. The names of the files say when each was taken, so the
//! schedule outlives a restart.

use std::convert::Infallible;
use std::fs;
use std::future::pending;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use sqlx::PgPool;

use crate::folder::make_folder;
use crate::options::{Backups, Serve};
use crate::roles::Role;

/// In UTC.
const NAME: &str = "gps-%Y-%m-%d-%H%M%S.backup";
const PAUSE: Duration = Duration::from_mins(1);

/// Only a process with the `players` role takes them, so that all can have the same settings.
pub(crate) async fn on_schedule(db: &PgPool, options: &Serve) -> Infallible {
    let has_role = options.roles.is_empty() || options.roles.contains(&Role::Players);
    let folder =
        options.backups.backup_dir.as_deref().filter(|folder| has_role && !folder.is_empty());
    let Some(folder) = folder else { return pending().await };
    loop {
        let (db, folder, schedule) = (db.clone(), PathBuf::from(folder), options.backups.clone());
        // On a task of its own, a slow disk does not hold up the server's port.
        let round = tokio::spawn(async move { take_if_due(&db, &folder, &schedule).await });
        let failure = round.await.map_err(anyhow::Error::from).flatten().err();
        metrics::gauge!("gps_backup_overdue").set(u8::from(failure.is_some()));
        if let Some(cause) = failure {
            tracing::error!("a backup is overdue: {cause:#}");
        }
        tokio::time::sleep(PAUSE).await;
    }
}

/// Old backups go only once the new one is whole.
async fn take_if_due(db: &PgPool, folder: &Path, schedule: &Backups) -> Result<()> {
    let unusable = || format!("cannot use the folder {}", folder.display());
    let (mut taken, now) = (taken(folder).with_context(unusable)?, Timestamp::now());
    let interval = SignedDuration::from_hours(schedule.backup_hours.into());
    // One from the future was taken by a clock that was wrong, and neither counts nor goes.
    taken.retain(|(time, _)| *time <= now);
    if taken.last().is_some_and(|(last, _)| now.duration_since(*last) < interval) {
        return Ok(());
    }
    let path = folder.join(now.strftime(NAME).to_string());
    let bytes = super::to_file(db, &path).await?;
    tracing::info!(bytes, "the backup is in {}", path.display());
    for (_, old) in taken.iter().rev().skip(usize::from(schedule.backup_keep) - 1) {
        fs::remove_file(old).with_context(|| format!("cannot delete {}", old.display()))?;
    }
    Ok(())
}

/// The scheduled backups in a folder, oldest first. No other file is ever touched.
fn taken(folder: &Path) -> Result<Vec<(Timestamp, PathBuf)>> {
    make_folder(folder)?;
    let mut taken = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Ok(time) = DateTime::strptime(NAME, entry.file_name().as_encoded_bytes()) {
            taken.push((TimeZone::UTC.to_timestamp(time)?, entry.path()));
        }
    }
    taken.sort();
    Ok(taken)
}
