//! Noticing that the way to Postgres has gone silent.
//!
//! A query whose answer is lost in a network partition waits for ever, and so does whatever waits
//! for it. Any process can be killed, so the sure cure is to end, and be started again. A Postgres
//! that stops or refuses is no such case: queries fail, and are retried.

use std::time::Duration;

use gps_platform::database::GIVEN_UP_AFTER;
use sqlx::{ConnectOptions, Connection, PgPool};
use tokio::time::{sleep, timeout};

const PAUSE: Duration = Duration::from_secs(1);
/// Any silence that makes Postgres end a session is long enough to be noticed here.
pub(crate) const SILENCE: Duration = GIVEN_UP_AFTER.saturating_sub(PAUSE.saturating_mul(2));

pub(crate) async fn cut_off(db: &PgPool) {
    loop {
        if let Ok(Ok(mut own)) = timeout(SILENCE, db.connect_options().connect()).await {
            loop {
                match timeout(SILENCE, own.ping()).await {
                    Ok(Ok(())) => sleep(PAUSE).await,
                    Ok(Err(_)) => break,
                    Err(_) => return,
                }
            }
        }
        sleep(PAUSE).await;
    }
}
