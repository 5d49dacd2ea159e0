//! Reaching the service with the saved login, and saying what to do when that fails.

use anyhow::{Context, Error, Result, anyhow};
use gps_sdk::{Client, Home};
use tonic::Code;

/// A client of `url`, or else of the service last logged in to. Call it inside a runtime.
pub fn connect(url: Option<String>) -> Result<Client> {
    let home = Home::from_env().context("there is no home folder for logins; set GPS_HOME")?;
    let url = url.filter(|url| !url.is_empty()).or(home.last_url()?);
    Ok(Client::new(url.as_deref().unwrap_or(gps_proto::DEFAULT_URL))?.with_home(home)?)
}

/// Adds the remedy to an error that a call to the service gave.
pub fn explain(client: &Client, error: Error) -> Error {
    match error.downcast_ref() {
        Some(gps_sdk::Error::Unreachable { url, cause })
            if cause.contains("InvalidContentType") =>
        {
            anyhow!("the service at {url} does not speak TLS; try http://")
        }
        Some(gps_sdk::Error::Unreachable { .. }) => {
            anyhow!("{error:#}; is it running? --url or GPS_URL names another")
        }
        Some(gps_sdk::Error::Refused(status)) if status.code() == Code::Unauthenticated => {
            not_logged_in(client)
        }
        _ => error,
    }
}

pub fn not_logged_in(client: &Client) -> Error {
    anyhow!(
        "you are not logged in to {}; use `gps login NAME` or `gps register NAME`",
        client.url()
    )
}
