//! The gRPC methods of `Moderation`.

use std::ops::RangeInclusive;

use gps_ids::{AuditEntryId, PlayerId};
use gps_platform::people::{self, Person};
use gps_platform::{Action, Answer, Error, Page, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::moderation_server::Moderation;
use gps_proto::v1::*;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response};

use crate::accounts::{self, Details};
use crate::api::Api;
use crate::own_data;
use crate::store::{members, moderation};

const MUTE_HOURS: RangeInclusive<i32> = 1..=87_600;

#[tonic::async_trait]
impl Moderation for Api {
    async fn mute(&self, request: Request<MuteRequest>) -> Answer<Player> {
        let MuteRequest { name, hours, reason } = request.get_ref();
        let (admin, person) = self.moderated(request.metadata(), name).await?;
        let reason = input::line("the reason", reason, limits::LINE_CHARS)?;
        let hours = if *hours == 0 { 24 } else { *hours };
        if !MUTE_HOURS.contains(&hours) {
            let (least, most) = MUTE_HOURS.into_inner();
            return Err(Error::Invalid(format!("a mute lasts from {least} to {most} hours")).into());
        }
        let detail = format!("{hours} h {reason}");
        Ok(Response::new(self.set_mute(admin, &person, Some(hours), detail.trim_end()).await?))
    }

    async fn unmute(&self, request: Request<UnmuteRequest>) -> Answer<Player> {
        let (admin, person) = self.moderated(request.metadata(), &request.get_ref().name).await?;
        Ok(Response::new(self.set_mute(admin, &person, None, "").await?))
    }

    async fn rename_player(&self, request: Request<RenamePlayerRequest>) -> Answer<Player> {
        let (admin, person) = self.moderated(request.metadata(), &request.get_ref().name).await?;
        Ok(Response::new(self.rename(admin, &person, &request.get_ref().new_name).await?))
    }

    async fn reset_password(&self, request: Request<ResetPasswordRequest>) -> Answer<NewPassword> {
        let (admin, person) = self.moderated(request.metadata(), &request.get_ref().name).await?;
        let db = &self.platform.db;
        let password = accounts::reset_password(db, &self.passwords, Some(admin), &person).await?;
        self.platform.feed.settle(Topic::Logins).await;
        Ok(Response::new(NewPassword { player: person.name, password }))
    }

    async fn create_account(&self, request: Request<CreateAccountRequest>) -> Answer<NewPassword> {
        let admin = self.platform.auth.with_role(request.metadata(), Role::Admin).await?.player;
        let CreateAccountRequest { name, full_name, email } = request.get_ref();
        let (details, password) =
            (Details::new([name, full_name, email], false)?, accounts::random_password());
        let hash = self.passwords.hash(&password).await?;
        let mut tx = self.platform.db.begin().await.map_err(Error::from)?;
        let made = members::insert(&mut *tx, &details, &hash).await?;
        let to = Some(made.ok_or_else(|| accounts::taken(name))?);
        Action { by: Some(admin), what: "create account", to, detail: "" }.record(&mut *tx).await?;
        tx.commit().await.map_err(Error::from)?;
        Ok(Response::new(NewPassword { player: name.clone(), password }))
    }

    async fn delete_account(&self, request: Request<DeleteAccountRequest>) -> Answer<Player> {
        let (db, name) = (&self.platform.db, &request.get_ref().name);
        let (admin, person) = self.moderated(request.metadata(), name).await?;
        accounts::require_account(db, &person).await?;
        own_data::erase(db, person.id, Some(admin)).await?;
        self.settle_bans().await;
        Ok(Response::new(self.profile(person.id).await?))
    }

    async fn get_registration(&self, _: Request<GetRegistrationRequest>) -> Answer<Registration> {
        let open = moderation::registration_is_open(&self.platform.db).await?;
        Ok(Response::new(Registration { open }))
    }

    async fn set_registration(&self, request: Request<Registration>) -> Answer<Registration> {
        let admin = self.platform.auth.with_role(request.metadata(), Role::Admin).await?.player;
        let open = request.get_ref().open;
        let mut tx = self.platform.db.begin().await.map_err(Error::from)?;
        moderation::set_registration(&mut tx, open).await?;
        let what = if open { "open registration" } else { "close registration" };
        Action { by: Some(admin), what, to: None, detail: "" }.record(&mut *tx).await?;
        tx.commit().await.map_err(Error::from)?;
        Ok(Response::new(Registration { open }))
    }

    async fn list_audit_log(
        &self,
        request: Request<ListAuditLogRequest>,
    ) -> Answer<ListAuditLogResponse> {
        let admin = self.platform.auth.with_role(request.metadata(), Role::Admin).await?.player;
        let (db, request) = (&self.platform.db, request.get_ref());
        let subject = match request.player.as_str() {
            "" => None,
            name => Some(people::find_for(db, name, Some(admin)).await?.id),
        };
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let [before] = page.after.unwrap_or([i64::MAX]);
        let mut entries = moderation::audit(db, subject, AuditEntryId(before), page.rows()).await?;
        let next_page_token = page.cut(&mut entries, |&(id, _)| [id.0]);
        let entries = entries.into_iter().map(|(_, entry)| entry).collect();
        Ok(Response::new(ListAuditLogResponse { entries, next_page_token }))
    }
}

impl Api {
    /// An admin, and whom they mean to act on. They may not act on themselves, so that after
    /// a mistake there is still an admin to undo it.
    pub(crate) async fn moderated(
        &self,
        metadata: &MetadataMap,
        name: &str,
    ) -> Result<(PlayerId, Person)> {
        let admin = self.platform.auth.with_role(metadata, Role::Admin).await?;
        let person = people::find_for(&self.platform.db, name, Some(admin.player)).await?;
        accounts::require_no_robot(&person)?;
        if person.id == admin.player {
            return Err(Error::Forbidden("only another admin may do that to you".to_owned()));
        } else if self.profile(person.id).await?.deleted {
            return Err(Error::NotNow("that account has been deleted".to_owned()));
        }
        Ok((admin.player, person))
    }

    /// Bans for a reason, or with none lifts the ban.
    pub(crate) async fn set_ban(
        &self,
        admin: PlayerId,
        id: PlayerId,
        reason: Option<&str>,
    ) -> Result<Player> {
        let mut tx = self.platform.db.begin().await?;
        members::set_ban(&mut tx, id, reason).await?;
        let (what, detail) = reason.map_or(("unban", ""), |reason| ("ban", reason));
        Action { by: Some(admin), what, to: Some(id), detail }.record(&mut *tx).await?;
        tx.commit().await?;
        self.settle_bans().await;
        self.profile(id).await
    }

    /// Waits until this process knows who has been banned or let back.
    pub(crate) async fn settle_bans(&self) {
        let feed = &self.platform.feed;
        tokio::join!(feed.settle(Topic::Logins), feed.settle(Topic::People));
        feed.settle(Topic::Tables).await;
    }

    async fn set_mute(
        &self,
        admin: PlayerId,
        person: &Person,
        hours: Option<i32>,
        detail: &str,
    ) -> Result<Player> {
        accounts::require_account(&self.platform.db, person).await?;
        let mut tx = self.platform.db.begin().await?;
        moderation::mute(&mut tx, person.id, hours).await?;
        let what = if hours.is_some() { "mute" } else { "unmute" };
        Action { by: Some(admin), what, to: Some(person.id), detail }.record(&mut *tx).await?;
        tx.commit().await?;
        self.platform.feed.settle(Topic::Logins).await;
        self.profile(person.id).await
    }

    async fn rename(&self, admin: PlayerId, person: &Person, name: &str) -> Result<Player> {
        accounts::require_account(&self.platform.db, person).await?;
        let mut tx = self.platform.db.begin().await?;
        if !members::rename(&mut *tx, person.id, accounts::name(name)?).await? {
            return Err(accounts::taken(name));
        }
        let detail = &format!("from {} to {name}", person.name);
        let action = Action { by: Some(admin), what: "rename", to: Some(person.id), detail };
        action.record(&mut *tx).await?;
        tx.commit().await?;
        self.platform.feed.settle(Topic::People).await;
        self.profile(person.id).await
    }
}
