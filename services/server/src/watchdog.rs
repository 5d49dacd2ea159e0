//! Noticing that the way to Postgres has gone silent, for an operator who wants the process to end then.
//! A Postgres that stops or refuses is no such case.

use std::time::Duration;

use gps_platform::database::GIVEN_UP_AFTER;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tokio::time::{sleep, timeout};

const PAUSE: Duration = Duration::from_secs(1);
/// Any silence that makes Postgres end a session is long enough to be noticed here.
pub(crate) const SILENCE: Duration = GIVEN_UP_AFTER.saturating_sub(PAUSE.saturating_mul(2));

pub(crate) async fn cut_off(options: &PgConnectOptions) {
    loop {
        if let Ok(Ok(mut own)) = timeout(SILENCE, options.connect()).await {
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
