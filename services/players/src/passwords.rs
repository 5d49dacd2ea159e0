//! Argon2id, off the async threads and behind a bounded queue.

use std::num::NonZero;
use std::sync::Arc;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use gps_platform::{Error, Result, low_priority};
use gps_proto::limits;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use unicode_normalization::UnicodeNormalization;

use crate::attempts::Attempt;

/// How many passwords may wait. Two cores clear that many in about 20 seconds.
const QUEUE: usize = 1024;
/// Enough to let play go first, and to go ahead of robots.
const NICENESS: i32 = 3;

pub(crate) struct Passwords {
    queue: Semaphore,
    workers: Arc<Semaphore>,
}

impl Passwords {
    pub(crate) fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { queue: Semaphore::new(QUEUE), workers: Arc::new(Semaphore::new(cores)) }
    }

    pub(crate) async fn hash(&self, password: &str) -> Result<String> {
        if !limits::PASSWORD_CHARS.contains(&password.chars().count()) {
            let (least, most) = limits::PASSWORD_CHARS.into_inner();
            let cause = format!("a password must have from {least} to {most} characters");
            return Err(Error::Invalid(cause));
        }
        let password = composed(password);
        // The defaults are m=19456, t=2 and p=1.
        let hash =
            run(self.turn().await?, move || Argon2::default().hash_password(password.as_bytes()))
                .await?;
        Ok(hash.map_err(Error::internal)?.to_string())
    }

    /// A wrong password counts towards the limits of its attempt.
    pub(crate) async fn matches(
        &self,
        password: &str,
        hash: &str,
        attempt: Attempt<'_>,
    ) -> Result<bool> {
        let (password, hash) =
            (composed(password), PasswordHash::new(hash).map_err(Error::internal)?);
        attempt.require_allowed().await?;
        let turn = self.turn().await?;
        // Guesses that were sent together have all passed the first check.
        attempt.require_allowed().await?;
        let verify = move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok();
        let is_right = run(turn, verify).await?;
        if !is_right {
            attempt.count().await?;
        }
        Ok(is_right)
    }

    async fn turn(&self) -> Result<OwnedSemaphorePermit> {
        let _waiting = self.queue.try_acquire().map_err(|_| {
            Error::Overloaded(format!("{QUEUE} passwords wait to be checked; try again shortly"))
        })?;
        self.workers.clone().acquire_owned().await.map_err(Error::internal)
    }
}

async fn run<T: Send + 'static>(
    turn: OwnedSemaphorePermit,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    // The permit moves to the thread, which runs on even if the caller hangs up.
    Ok(low_priority::run("password", NICENESS, move || Ok((work(), drop(turn)))).await?.0)
}

/// Keyboards differ in how they encode an accent.
fn composed(password: &str) -> String {
    password.nfc().collect()
}
