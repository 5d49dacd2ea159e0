//! What an account may be called and may hold.

use gps_platform::input::{self, quoted};
use gps_platform::people::{self, Person};
use gps_platform::{Error, Result};
use gps_proto::limits;
use gps_proto::v1::Role;
use sqlx::PgPool;

use crate::store;

pub(crate) fn name(name: &str) -> Result<&str> {
    if matches!(
        name.to_ascii_lowercase().strip_prefix("robot-").map(str::as_bytes),
        Some([b'1'..=b'8'])
    ) {
        return Err(Error::Conflict(format!(
            "the name {name} is taken by a robot of this service"
        )));
    }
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

pub(crate) fn require_no_robot(person: &Person) -> Result<()> {
    match people::is_robot(person.id) {
        true => Err(Error::NotNow(format!("{} is a robot of this service", person.name))),
        false => Ok(()),
    }
}

pub(crate) async fn set_role(db: &PgPool, person: &Person, role: Role) -> Result<()> {
    if role == Role::Unspecified {
        let cause = "the role must be ROLE_PLAYER, ROLE_ORGANISER or ROLE_ADMIN";
        return Err(Error::Invalid(cause.to_owned()));
    }
    require_no_robot(person)?;
    if store::members::set_role(db, person.id, role.name()).await? {
        return Ok(());
    }
    let name = &person.name;
    Err(Error::NotNow(format!(
        "{name} is a guest from an imported event; only an account has a role"
    )))
}
