//! What an account may be called and may hold.

use gps_ids::PlayerId;
use gps_platform::people::Person;
use gps_platform::{Action, Error, Result, input};
use gps_proto::limits;
use gps_proto::v1::Role;
use rand::seq::IndexedRandom;
use sqlx::PgPool;

use crate::passwords::Passwords;
use crate::store::{attempts, members};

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

/// What a new account says of itself.
pub(crate) struct Details<'a> {
    pub(crate) name: &'a str,
    pub(crate) full_name: &'a str,
    pub(crate) email: &'a str,
    pub(crate) is_bot: bool,
}

impl<'a> Details<'a> {
    pub(crate) fn new(given: [&'a str; 3], is_bot: bool) -> Result<Self> {
        let (name, full_name) = (name(given[0])?, full_name(given[1])?);
        Ok(Self { name, full_name, email: input::email(given[2])?, is_bot })
    }
}

pub(crate) fn require_no_robot(person: &Person) -> Result<()> {
    match person.id.is_robot() {
        true => Err(Error::NotNow(format!("{} is a robot of this service", person.name))),
        false => Ok(()),
    }
}

pub(crate) fn taken(name: &str) -> Error {
    Error::Conflict(format!("the name {name} is taken"))
}

pub(crate) async fn require_account(db: &PgPool, person: &Person) -> Result<()> {
    require_no_robot(person)?;
    let name = &person.name;
    match members::whois(db, person.id).await? {
        Some(player) if player.guest => Err(Error::NotNow(format!(
            "{name} is a guest from an imported event, and not an account"
        ))),
        Some(player) if !player.deleted => Ok(()),
        _ => Err(Error::NotNow("that account has been deleted".to_owned())),
    }
}

/// `by` is an admin, or `None` for the operator.
pub(crate) async fn set_role(
    db: &PgPool,
    by: Option<PlayerId>,
    person: &Person,
    role: Role,
) -> Result<()> {
    if role == Role::Unspecified {
        let cause = "the role must be ROLE_PLAYER, ROLE_ORGANISER or ROLE_ADMIN";
        return Err(Error::Invalid(cause.to_owned()));
    }
    require_account(db, person).await?;
    let mut tx = db.begin().await?;
    members::set_role(&mut tx, person.id, role.name()).await?;
    let action = Action { by, what: "set role", to: Some(person.id), detail: role.name() };
    action.record(&mut *tx).await?;
    Ok(tx.commit().await?)
}

/// Returns the new password.
pub(crate) async fn reset_password(
    db: &PgPool,
    passwords: &Passwords,
    by: Option<PlayerId>,
    person: &Person,
) -> Result<String> {
    require_account(db, person).await?;
    let password = random_password();
    let hash = passwords.hash(&password).await?;
    let mut tx = db.begin().await?;
    members::set_password(&mut tx, person.id, &hash, None).await?;
    attempts::forgive(&mut *tx, person.id).await?;
    Action { by, what: "reset password", to: Some(person.id), detail: "" }.record(&mut *tx).await?;
    tx.commit().await?;
    Ok(password)
}

/// 79 bits, in characters that are not mistaken for each other when read out or copied.
pub(crate) fn random_password() -> String {
    let pick =
        || b"abcdefghjkmnpqrstuvwxyz23456789".choose(&mut rand::rng()).map(|&c| char::from(c));
    [(); 4].map(|()| std::iter::from_fn(pick).take(4).collect::<String>()).join("-")
}
