//! The gRPC methods.

use std::sync::Arc;

use gps_ids::PlayerId;
use gps_platform::links::{self, Purpose};
use gps_platform::{
    Answer, Batches, Error, Link, Page, PeopleCache, Platform, Result, Topic, Who, input, people,
};
use gps_proto::limits;
use gps_proto::v1::players_server::Players;
use gps_proto::v1::scoreboards_client::ScoreboardsClient;
use gps_proto::v1::*;
use tokio::sync::Semaphore;
use tonic::{Request, Response};

use crate::accounts::{self, Details, taken};
use crate::attempts::Attempts;
use crate::logins::Logins;
use crate::own_data;
use crate::passwords::Passwords;
use crate::store::members::Profile;
use crate::store::{keys, mail, members, moderation};
use crate::tokens::RefreshToken;
use crate::whois::KeptProfile;

pub(crate) struct Api {
    pub(crate) platform: Platform,
    pub(crate) logins: Logins,
    pub(crate) passwords: Passwords,
    pub(crate) attempts: Attempts,
    pub(crate) exports: Arc<Semaphore>,
    pub(crate) profiles: Batches<Who, Option<Profile>>,
    pub(crate) known: PeopleCache<KeptProfile>,
    pub(crate) scoreboard: ScoreboardsClient<Link>,
}

#[tonic::async_trait]
impl Players for Api {
    async fn register(&self, request: Request<RegisterRequest>) -> Answer<Login> {
        let (db, request) = (&self.platform.db, request.get_ref());
        let token = Some(request.invitation.as_str()).filter(|token| !token.is_empty());
        if token.is_none() && !moderation::registration_is_open(db).await? {
            let cause = "registration is closed; ask an admin of this service";
            return Err(Error::NotNow(cause.to_owned()).into());
        }
        let details =
            Details::new([&request.name, &request.full_name, &request.email], request.bot)?;
        let attempt = self.attempts.registration();
        attempt.require_allowed().await?;
        let hash = self.passwords.hash(&request.password).await?;
        attempt.count().await?;
        let player = self.add_account(&details, &hash, token).await?;
        Ok(Response::new(self.logins.start(player, &hash).await?))
    }

    async fn log_in(&self, request: Request<LogInRequest>) -> Answer<Login> {
        let (db, request) = (&self.platform.db, request.get_ref());
        input::within("the password", &request.password, *limits::PASSWORD_CHARS.end())?;
        // Whois tells anyone which names exist, so the time that this takes gives nothing away.
        let wrong = || Error::Unauthenticated("the name or the password is wrong".to_owned());
        let person = people::named(db, &request.name, None).await?.into_iter().next();
        let account = match &person {
            Some(named) => members::credentials(db, named.person.id).await?,
            None => None,
        };
        let Some((person, account)) = person.map(|named| named.person).zip(account) else {
            let attempt = self.attempts.guess(None);
            attempt.require_allowed().await?;
            attempt.count().await?;
            return Err(wrong().into());
        };
        let attempt = self.attempts.guess(Some(person.id));
        if !self.passwords.matches(&request.password, &account.password_hash, attempt).await? {
            return Err(wrong().into());
        }
        if let Some(reason) = account.ban_reason {
            let colon = if reason.is_empty() { "" } else { ": " };
            return Err(
                Error::Forbidden(format!("{} is banned{colon}{reason}", person.name)).into()
            );
        }
        Ok(Response::new(self.logins.start(person.id, &account.password_hash).await?))
    }

    async fn refresh(&self, request: Request<RefreshRequest>) -> Answer<Login> {
        let RefreshRequest { refresh_token, request_id } = request.into_inner();
        input::within("the request id", &request_id, limits::LINE_CHARS)?;
        Ok(Response::new(self.logins.renew(RefreshToken(refresh_token), &request_id).await?))
    }

    async fn log_out(&self, request: Request<LogOutRequest>) -> Answer<LogOutResponse> {
        self.logins.end(RefreshToken(request.into_inner().refresh_token)).await?;
        Ok(Response::new(LogOutResponse {}))
    }

    async fn get_player(&self, request: Request<GetPlayerRequest>) -> Answer<Player> {
        let viewer = self.platform.auth.visitor(request.metadata())?.map(|caller| caller.player);
        let profile = self.named(&request.get_ref().name, viewer).await?;
        let player = self.with_standings(profile, request.metadata()).await?;
        Ok(Response::new(self.as_seen_by(player, viewer).await?))
    }

    async fn list_guests(&self, request: Request<ListGuestsRequest>) -> Answer<ListGuestsResponse> {
        self.platform.auth.with_role(request.metadata(), Role::Organiser).await?;
        let request = request.get_ref();
        let search = input::line("the search", &request.search, limits::LINE_CHARS)?;
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let [after] = page.after.unwrap_or([0]);
        let mut guests =
            members::guests(&self.platform.db, search, PlayerId(after), page.rows()).await?;
        let next_page_token = page.cut(&mut guests, |&(id, _)| [id.0]);
        let guests = guests.into_iter().map(|(_, guest)| guest).collect();
        Ok(Response::new(ListGuestsResponse { guests, next_page_token }))
    }

    async fn get_me(&self, request: Request<GetMeRequest>) -> Answer<Player> {
        let caller = self.platform.auth.player(request.metadata())?;
        // Every page asks this, and none shows clubs' ladders from it.
        let profile = Profile { is_on_club_ladder: false, ..self.by_id(caller.player).await? };
        Ok(Response::new(self.with_standings(profile, request.metadata()).await?))
    }

    async fn update_me(&self, request: Request<UpdateMeRequest>) -> Answer<Player> {
        let caller = self.platform.auth.player(request.metadata())?;
        let request = request.get_ref();
        let full_name = request.full_name.as_deref().map(accounts::full_name).transpose()?;
        let email = request.email.as_deref().map(input::email).transpose()?;
        if let Some(name) = &request.name {
            if !members::rename(&self.platform.db, caller.player, accounts::name(name)?).await? {
                return Err(taken(name).into());
            }
            self.platform.feed.settle(Topic::People).await;
        }
        let mut tx = self.platform.db.begin().await.map_err(Error::from)?;
        if let Some(is_unnamed) = request.unnamed {
            people::set_unnamed(&mut *tx, caller.player, is_unnamed).await?;
        }
        members::update(&mut tx, caller.player, (full_name, email), request.email_hidden).await?;
        tx.commit().await.map_err(Error::from)?;
        if request.unnamed.is_some() || full_name.is_some() {
            self.platform.feed.settle_results().await;
        }
        Ok(Response::new(self.profile(caller.player).await?))
    }

    async fn change_password(
        &self,
        request: Request<ChangePasswordRequest>,
    ) -> Answer<ChangePasswordResponse> {
        let caller = self.platform.auth.player(request.metadata())?;
        let (db, request) = (&self.platform.db, request.get_ref());
        self.require_password(caller.player, "the old password", &request.old_password).await?;
        let hash = self.passwords.hash(&request.new_password).await?;
        let mut tx = db.begin().await.map_err(Error::from)?;
        members::set_password(&mut tx, caller.player, &hash, Some(caller.login)).await?;
        tx.commit().await.map_err(Error::from)?;
        self.platform.feed.settle(Topic::Logins).await;
        Ok(Response::new(ChangePasswordResponse {}))
    }

    type ExportMeStream = own_data::Export;

    async fn export_me(&self, request: Request<ExportMeRequest>) -> Answer<own_data::Export> {
        let player = self.platform.auth.player(request.metadata())?.player;
        Ok(Response::new(own_data::export(self.platform.db.clone(), self.exports.clone(), player)?))
    }

    async fn delete_me(&self, request: Request<DeleteMeRequest>) -> Answer<DeleteMeResponse> {
        let player = self.platform.auth.player(request.metadata())?.player;
        self.require_password(player, "the password", &request.get_ref().password).await?;
        own_data::erase(&self.platform.db, player, None).await?;
        self.settle_bans().await;
        Ok(Response::new(DeleteMeResponse {}))
    }

    async fn create_key(&self, request: Request<CreateKeyRequest>) -> Answer<Key> {
        let caller = self.platform.auth.player(request.metadata())?;
        Ok(Response::new(self.logins.make_key(caller, &request.get_ref().label).await?))
    }

    async fn list_keys(&self, request: Request<ListKeysRequest>) -> Answer<ListKeysResponse> {
        let caller = self.platform.auth.player(request.metadata())?;
        Ok(Response::new(ListKeysResponse {
            keys: keys::list(&self.platform.db, caller.player).await?,
        }))
    }

    async fn revoke_key(&self, request: Request<RevokeKeyRequest>) -> Answer<RevokeKeyResponse> {
        let caller = self.platform.auth.player(request.metadata())?;
        self.logins.revoke_key(caller, &request.get_ref().id).await?;
        Ok(Response::new(RevokeKeyResponse {}))
    }

    async fn set_role(&self, request: Request<SetRoleRequest>) -> Answer<Player> {
        let (admin, person) = self.moderated(request.metadata(), &request.get_ref().name).await?;
        accounts::set_role(&self.platform.db, Some(admin), &person, request.get_ref().role())
            .await?;
        Ok(Response::new(self.profile(person.id).await?))
    }

    async fn ban(&self, request: Request<BanRequest>) -> Answer<Player> {
        let (admin, person) = self.moderated(request.metadata(), &request.get_ref().name).await?;
        let reason = input::line("the reason", &request.get_ref().reason, limits::LINE_CHARS)?;
        Ok(Response::new(self.set_ban(admin, person.id, Some(reason)).await?))
    }

    async fn unban(&self, request: Request<UnbanRequest>) -> Answer<Player> {
        let (admin, person) = self.moderated(request.metadata(), &request.get_ref().name).await?;
        Ok(Response::new(self.set_ban(admin, person.id, None).await?))
    }

    async fn send_confirmation(
        &self,
        request: Request<SendConfirmationRequest>,
    ) -> Answer<SendConfirmationResponse> {
        let player = self.platform.auth.player(request.metadata())?.player;
        self.require_password(player, "the password", &request.get_ref().password).await?;
        self.mail_confirmation(player).await?;
        Ok(Response::new(SendConfirmationResponse {}))
    }

    async fn confirm_email(
        &self,
        request: Request<ConfirmEmailRequest>,
    ) -> Answer<ConfirmEmailResponse> {
        self.confirm_address(&request.get_ref().token).await?;
        Ok(Response::new(ConfirmEmailResponse {}))
    }

    async fn forgot_password(
        &self,
        request: Request<ForgotPasswordRequest>,
    ) -> Answer<ForgotPasswordResponse> {
        self.offer_password(&request.get_ref().name).await?;
        Ok(Response::new(ForgotPasswordResponse {}))
    }

    async fn set_password(&self, request: Request<SetPasswordRequest>) -> Answer<Login> {
        let SetPasswordRequest { token, password } = request.get_ref();
        Ok(Response::new(self.take_password(token, password).await?))
    }
}

impl Api {
    /// Makes an account, perhaps with the token of a club's invitation.
    async fn add_account(
        &self,
        details: &Details<'_>,
        hash: &str,
        invitation: Option<&str>,
    ) -> Result<PlayerId> {
        let mut tx = self.platform.db.begin().await?;
        let link = match invitation {
            Some(token) => Some(links::hold(&mut tx, Purpose::Invitation, token).await?),
            None => None,
        };
        if link.as_ref().is_some_and(|link| link.made_account.is_some()) {
            return Err(links::spent());
        }
        let player = members::insert(&mut *tx, details, hash).await?;
        let player = player.ok_or_else(|| taken(details.name))?;
        if let Some(link) = link {
            mail::take_invitation(&mut tx, player, &link).await?;
        }
        tx.commit().await?;
        Ok(player)
    }

    async fn require_password(&self, player: PlayerId, what: &str, password: &str) -> Result<()> {
        input::within(what, password, *limits::PASSWORD_CHARS.end())?;
        let wrong = || Error::Forbidden(format!("{what} is wrong"));
        let account = members::credentials(&self.platform.db, player).await?.ok_or_else(wrong)?;
        let attempt = self.attempts.guess(Some(player));
        let is_right = self.passwords.matches(password, &account.password_hash, attempt).await?;
        if is_right { Ok(()) } else { Err(wrong()) }
    }
}
