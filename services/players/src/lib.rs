//! Accounts, logins, whois and moderation.
//!
//! `accounts` checks what people say of themselves, `passwords` hashes, `attempts` limits guessing,
//! `tokens` signs, and `logins` starts, renews and ends logins. `moderation` is for admins, and
//! `own_data` exports and deletes an account. `recovery` mails links, and the `mailer` sends all mail.

mod accounts;
mod api;
mod attempts;
mod keys;
mod logins;
mod mailer;
mod moderation;
mod own_data;
mod passwords;
mod recovery;
mod store;
mod tokens;
mod whois;

use std::sync::Arc;
use std::time::Duration;

use gps_platform::{
    Action, Batches, Link, PeopleCache, Platform, Result, Topic, announce_once, people,
};
use gps_proto::limits;
use gps_proto::v1::Role;
use gps_proto::v1::moderation_server::ModerationServer;
use gps_proto::v1::players_server::PlayersServer;
use gps_proto::v1::scoreboards_client::ScoreboardsClient;
use sqlx::{PgConnection, PgPool};
use tokio::sync::Semaphore;
use tonic::service::Routes;

use crate::api::Api;
use crate::attempts::Attempts;
use crate::logins::Logins;
pub use crate::mailer::Mailer;
use crate::passwords::Passwords;
use crate::tokens::Signer;

pub struct Settings {
    pub access_token_seconds: u32,
    /// Whether wrong passwords and new accounts are limited.
    pub rate_limit: bool,
    /// With none, no mail is sent.
    pub mailer: Option<Mailer>,
}

/// Starts the service. Whois asks `scoreboard` for standings.
pub async fn start(platform: Platform, settings: Settings, scoreboard: Link) -> Result<Link> {
    let signer = Signer::start(platform.db.clone(), settings.access_token_seconds).await?;
    platform.feed.settle(Topic::Logins).await;
    let db = platform.db.clone();
    let forget = move || store::logins::forget_expired(db.clone());
    platform.feed.follow("expired logins", &[], Duration::from_secs(3600), forget);
    let db = platform.db.clone();
    let forget = move || store::attempts::forget_expired(db.clone());
    platform.feed.follow("expired attempts", &[], Duration::from_secs(600), forget);

    let db = platform.db.clone();
    let forget = move || store::mail::forget_expired_links(db.clone());
    platform.feed.follow("expired links", &[], Duration::from_secs(3600), forget);
    store::mail::set_on(&platform.db, settings.mailer.is_some()).await?;
    if let Some(mailer) = settings.mailer {
        mailer.start(&platform);
    }

    let api = Arc::new(Api {
        attempts: Attempts { db: platform.db.clone(), are_limited: settings.rate_limit },
        exports: Arc::new(Semaphore::new(own_data::EXPORTS)),
        logins: Logins { db: platform.db.clone(), feed: platform.feed.clone(), signer },
        passwords: Passwords::new(),
        profiles: Batches::start(&platform.db, |db, people| {
            Box::pin(store::members::whois_all(db, people))
        }),
        known: PeopleCache::start("whois", &platform),
        scoreboard: ScoreboardsClient::new(scoreboard),
        platform,
    });
    let (feed, most) = (api.platform.feed.clone(), limits::REQUEST_BYTES);
    let players = PlayersServer::from_arc(api.clone()).max_decoding_message_size(most);
    let moderation = ModerationServer::from_arc(api).max_decoding_message_size(most);
    Ok(Link::local(Routes::new(players).add_service(moderation)).announcing_profiles(feed))
}

/// Gives an account a role on the operator's word, and returns the account's name.
pub async fn grant(db: &PgPool, name: &str, role: Role) -> Result<String> {
    let person = people::find(db, name).await?;
    accounts::set_role(db, None, &person, role).await?;
    announce_once(db, Topic::Profiles).await?;
    Ok(person.name)
}

/// Gives an account a random password on the operator's word, and returns it.
pub async fn reset_password(db: &PgPool, name: &str) -> Result<String> {
    let person = people::find(db, name).await?;
    let password = accounts::reset_password(db, &Passwords::new(), None, &person).await?;
    announce_once(db, Topic::Logins).await?;
    Ok(password)
}

/// Replaces the service's keys. If they have leaked, nothing that they signed is kept.
pub async fn rotate_keys(db: &PgPool, have_leaked: bool) -> Result<()> {
    let mut tx = db.begin().await?;
    store::signing::replace(&mut tx, &tokens::new_key()?, !have_leaked).await?;
    let detail = if have_leaked { "leaked" } else { "" };
    Action { by: None, what: "rotate keys", to: None, detail }.record(&mut *tx).await?;
    tx.commit().await?;
    announce_once(db, Topic::Logins).await
}

/// A restore hands out again the ids that were used after its backup. With new keys, a token from
/// then cannot pass for whoever gets its id next.
pub async fn after_restore(tx: &mut PgConnection) -> Result<()> {
    store::signing::replace(tx, &tokens::new_key()?, true).await?;
    Action { by: None, what: "restore", to: None, detail: "" }.record(tx).await
}

pub async fn has_admin(db: &PgPool) -> Result<bool> {
    store::members::has_admin(db).await
}
