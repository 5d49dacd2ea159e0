//! What an account may be called and may hold.

use gps_platform::input::{self, quoted};
use gps_platform::people::Person;
use gps_platform::{Error, Result};
use gps_proto::limits;
use gps_proto::v1::Role;
use sqlx::PgPool;

use crate::store;

pub(crate) fn name(name: &str) -> Result<&str> {
    gps_proto::check_name(name).map_err(Error::Invalid)
}

pub(crate) fn full_name(text: &str) -> Result<&str> {
    input::line("the full name", text, limits::FULL_NAME_CHARS)
}

/// The service sends no mail, so this only catches slips.
pub(crate) fn email(text: &str) -> Result<&str> {
    let text = input::line("the e-mail address", text, limits::LINE_CHARS)?;
    let has_parts = text.rsplit_once('@').is_some_and(|(to, at)| !to.is_empty() && !at.is_empty());
    if text.is_empty() || has_parts && !text.contains(char::is_whitespace) {
        return Ok(text);
    }
    Err(Error::Invalid(format!("{} is not an e-mail address", quoted(text))))
}

pub(crate) async fn set_role(db: &PgPool, person: &Person, role: Role) -> Result<()> {
    if role == Role::Unspecified {
        let cause = "the role must be ROLE_PLAYER, ROLE_ORGANISER or ROLE_ADMIN";
        return Err(Error::Invalid(cause.to_owned()));
    }
    if store::members::set_role(db, person.id, role.name()).await? {
        return Ok(());
    }
    let name = &person.name;
    Err(Error::NotNow(format!(
        "{name} is a guest from an imported event; only an account has a role"
    )))
}
