//! Reading the operator's database URL. Where sqlx would check less than Postgres's own clients do, it follows them.

use std::fs::File;

use anyhow::{Context, Result, anyhow, ensure};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::{ParseError, Url};

const ENCODING: &str = "in a password, write / as %2F, ? as %3F, # as %23 and @ as %40";

/// No error repeats a part of the URL that may be a password.
pub(crate) fn read(text: &str) -> Result<PgConnectOptions> {
    let is_postgres = text.starts_with("postgres://") || text.starts_with("postgresql://");
    ensure!(is_postgres, "it must start with postgres://");
    let mut url = Url::parse(text).map_err(|cause| match cause {
        ParseError::EmptyHost => {
            anyhow!("it has a user but no host; for a socket, write postgres:///NAME?host=FOLDER&user=USER")
        }
        _ => anyhow!("{cause}; {ENCODING}"),
    })?;
    let has_host_in_path = url.path().split_once('@').is_some_and(|(_, rest)| rest.contains('/'));
    let has_host_in_fragment = url.fragment().is_some_and(|fragment| fragment.contains('@'));
    ensure!(!has_host_in_path && !has_host_in_fragment, "it has an @ after its host; {ENCODING}");

    let (mut others, mut authority) = (Vec::new(), None);
    for (key, value) in url.query_pairs().into_owned() {
        match key.as_str() {
            "sslrootcert" | "ssl-root-cert" | "ssl-ca" => {
                authority = Some(value);
                continue;
            }
            "sslmode" | "ssl-mode" => ensure!(
                value.parse::<PgSslMode>().is_ok(),
                "sslmode cannot be {value:?}; use disable, prefer, require, verify-ca or verify-full"
            ),
            "sslcert" | "ssl-cert" | "sslkey" | "ssl-key" => require_readable(&key, &value)?,
            // sqlx passes over a name that it does not know, and the certificate would go unchecked.
            _ => {
                let meant = key.to_lowercase().replace(['_', '-'], "");
                let is_misspelt = ["sslmode", "sslrootcert"].contains(&meant.as_str());
                ensure!(!is_misspelt, "write {meant} in place of {key}");
            }
        }
        others.push((key, value));
    }
    url.query_pairs_mut().clear().extend_pairs(others);
    let options = PgConnectOptions::from_url(&url).map_err(|cause| match cause {
        sqlx::Error::Configuration(cause) => anyhow!(cause),
        other => other.into(),
    })?;
    trusting(options, authority.as_deref())
}

fn trusting(options: PgConnectOptions, authority: Option<&str>) -> Result<PgConnectOptions> {
    Ok(match (authority, options.get_ssl_mode()) {
        (None, _) => options,
        (Some("system"), _) => options.ssl_mode(PgSslMode::VerifyFull),
        (Some(_), PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer) => options,
        (Some(file), mode) => {
            require_readable("sslrootcert", file)?;
            let is_full = matches!(mode, PgSslMode::VerifyFull);
            let mode = if is_full { mode } else { PgSslMode::VerifyCa };
            options.ssl_root_cert(file).ssl_mode(mode)
        }
    })
}

fn require_readable(key: &str, file: &str) -> Result<()> {
    File::open(file).map(drop).with_context(|| format!("its {key}, {file}, cannot be read"))
}
