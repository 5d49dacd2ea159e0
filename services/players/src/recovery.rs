//! Confirming an address, and setting a forgotten password through a link.

use gps_ids::PlayerId;
use gps_platform::links::{self, Link, Purpose};
use gps_platform::mail::Mail;
use gps_platform::{Error, Platform, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::Login;

use crate::api::Api;
use crate::store::{attempts, mail, members};

/// Links of one kind that are mailed to one account in an hour.
const MAILS_AN_HOUR: i64 = 3;

impl Api {
    pub(crate) async fn mail_confirmation(&self, player: PlayerId) -> Result<()> {
        let db = &self.platform.db;
        gps_platform::mail::require_on(db, "an address needs no confirming").await?;
        let me = self.profile(player).await?;
        if me.email().is_empty() {
            return Err(Error::NotNow("your profile has no e-mail address".to_owned()));
        } else if links::mailed(db, Purpose::Address, player, 1).await? >= MAILS_AN_HOUR {
            return Err(Error::PastLimit(format!(
                "you have had the limit of {MAILS_AN_HOUR} such mails in an hour; look for them \
                 among your spam"
            )));
        }
        self.attempts.mail().take().await?;
        let mut tx = db.begin().await?;
        let link = Link { player, club: None, address: me.email.clone(), made_account: None };
        let link = link.make(&mut *tx, Purpose::Address, 72).await?;
        let body = &format!(
            "The bridge account {} has given this address. If that is not you, do nothing.\n\n\
             To confirm it, open this link within three days:",
            me.name
        );
        let subject = "Confirm your e-mail address";
        Mail { player, address: me.email(), subject, body, path: &link.path }
            .send(&mut *tx)
            .await?;
        tx.commit().await?;
        self.platform.feed.announce(Topic::Mail);
        Ok(())
    }

    pub(crate) async fn confirm_address(&self, token: &str) -> Result<()> {
        let mut tx = self.platform.db.begin().await?;
        let link = links::hold(&mut tx, Purpose::Address, token).await?;
        if !mail::confirm(&mut tx, link.player, &link.address.unwrap_or_default()).await? {
            return Err(links::spent());
        }
        links::spend(&mut *tx, Purpose::Address, &[link.player]).await?;
        Ok(tx.commit().await?)
    }

    /// The work is done after the answer, so that not even its time shows whether anyone was found.
    pub(crate) async fn offer_password(&self, given: &str) -> Result<()> {
        let given = input::line("the name or address", given, limits::LINE_CHARS)?.to_owned();
        let remedy = "ask your club's manager or an admin for a new password";
        gps_platform::mail::require_on(&self.platform.db, remedy).await?;
        self.attempts.mail().take().await?;
        let platform = self.platform.clone();
        tokio::spawn(async move {
            if let Err(cause) = mail_password_links(&platform, &given).await {
                tracing::warn!(%cause, "a link to a new password was not mailed");
            }
        });
        Ok(())
    }

    pub(crate) async fn take_password(&self, token: &str, password: &str) -> Result<Login> {
        let db = &self.platform.db;
        // A hash is costly, so the link is tried first.
        links::hold(&mut *db.acquire().await?, Purpose::Password, token).await?;
        let hash = self.passwords.hash(password).await?;
        let mut tx = db.begin().await?;
        let Link { player, club, .. } = links::hold(&mut tx, Purpose::Password, token).await?;
        // The account may have gained a role or another club since a manager made the link.
        if let Some(club) = club
            && !mail::is_kept_by(&mut tx, &club, player).await?
        {
            return Err(links::spent());
        }
        members::set_password(&mut tx, player, &hash, None).await?;
        attempts::forgive(&mut *tx, player).await?;
        tx.commit().await?;
        self.platform.feed.settle(Topic::Logins).await;
        self.logins.start(player, &hash).await
    }
}

async fn mail_password_links(Platform { db, feed, .. }: &Platform, given: &str) -> Result<()> {
    let mut tx = db.begin().await?;
    for account in mail::hold_reachable(&mut tx, given).await? {
        let (player, address) = (account.id, account.email.as_str());
        if links::mailed(&mut *tx, Purpose::Password, player, 1).await? >= MAILS_AN_HOUR {
            continue;
        }
        let link =
            Link { player, club: None, address: Some(address.to_owned()), made_account: None };
        let link = link.make(&mut *tx, Purpose::Password, 2).await?;
        let body = &format!(
            "Someone has asked for a new password for the bridge account {}. If that was not you, \
             do nothing.\n\nTo choose one, open this link within two hours:",
            account.name
        );
        let subject = "Choose a new password";
        Mail { player, address, subject, body, path: &link.path }.send(&mut *tx).await?;
    }
    tx.commit().await?;
    feed.announce(Topic::Mail);
    Ok(())
}
