//! Accounts, logins, whois, roles and bans.
//!
//! `accounts` checks what people say of themselves, `passwords` hashes, `tokens` signs, and
//! `logins` starts, renews and ends logins.

mod accounts;
mod api;
mod keys;
mod logins;
mod passwords;
mod store;
mod tokens;

use std::time::Duration;

use gps_platform::{Link, Platform, Result, Topic, people};
use gps_proto::limits;
use gps_proto::v1::Role;
use gps_proto::v1::players_server::PlayersServer;
use gps_proto::v1::scoreboards_client::ScoreboardsClient;
use sqlx::PgPool;

use crate::api::Api;
use crate::logins::Logins;
use crate::passwords::Passwords;
use crate::tokens::Signer;

pub struct Settings {
    pub access_token_seconds: u32,
}

/// Starts the service. Whois asks `scoreboard` for standings.
pub async fn start(platform: Platform, settings: Settings, scoreboard: Link) -> Result<Link> {
    let signer = Signer::load(&platform.db, settings.access_token_seconds).await?;
    platform.feed.settle(Topic::Logins).await;
    let db = platform.db.clone();
    let forget = move || store::logins::forget_expired(db.clone());
    platform.feed.follow("expired logins", &[], Duration::from_secs(3600), forget);

    let api = Api {
        logins: Logins { db: platform.db.clone(), feed: platform.feed.clone(), signer },
        passwords: Passwords::new(),
        scoreboard: ScoreboardsClient::new(scoreboard),
        platform,
    };
    Ok(Link::local(PlayersServer::new(api).max_decoding_message_size(limits::REQUEST_BYTES)))
}

/// Gives an account a role on the operator's word, and returns the account's name.
pub async fn grant(db: &PgPool, name: &str, role: Role) -> Result<String> {
    let person = people::find(db, name).await?;
    accounts::set_role(db, &person, role).await?;
    Ok(person.name)
}

pub async fn has_admin(db: &PgPool) -> Result<bool> {
    store::members::has_admin(db).await
}
