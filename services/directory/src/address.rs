//! The address of a self-hosted table. The service lists it, and never connects to it.

use std::net::Ipv6Addr;

use gps_platform::input::{self, quoted};
use gps_platform::{Error, Result};
use gps_proto::limits;

pub(crate) fn check(address: &str) -> Result<&str> {
    let address = input::line("the address", address, limits::LINE_CHARS)?;
    match address.rsplit_once(':') {
        Some((host, port)) if is_host(host) && matches!(input::number(port), Some(1..=65535)) => {
            Ok(address)
        }
        _ => Err(Error::Invalid(format!(
            "{} is not an address such as club.example:1729 or [2001:db8::1]:1729",
            quoted(address)
        ))),
    }
}

fn is_host(host: &str) -> bool {
    match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(numeric) => numeric.parse::<Ipv6Addr>().is_ok(),
        None => {
            host.starts_with(|c: char| c.is_ascii_alphanumeric())
                && host.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_'))
        }
    }
}
