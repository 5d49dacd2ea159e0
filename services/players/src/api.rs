//! The gRPC methods.

use gps_platform::people::{self, Person};
use gps_platform::{Answer, Error, Link, Page, Platform, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::players_server::Players;
use gps_proto::v1::scoreboards_client::ScoreboardsClient;
use gps_proto::v1::*;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response};

use crate::accounts;
use crate::logins::Logins;
use crate::passwords::Passwords;
use crate::store::{keys, members};
use crate::tokens::RefreshToken;

pub(crate) struct Api {
    pub(crate) platform: Platform,
    pub(crate) logins: Logins,
    pub(crate) passwords: Passwords,
    pub(crate) scoreboard: ScoreboardsClient<Link>,
}

#[tonic::async_trait]
impl Players for Api {
    async fn register(&self, request: Request<RegisterRequest>) -> Answer<Login> {
        let request = request.get_ref();
        let name = accounts::name(&request.name)?;
        let full_name = accounts::full_name(&request.full_name)?;
        let email = accounts::email(&request.email)?;
        let hash = self.passwords.hash(&request.password).await?;
        let player = members::insert(&self.platform.db, name, &hash, full_name, email, request.bot)
            .await?
            .ok_or_else(|| taken(name))?;
        Ok(Response::new(self.logins.start(player, &hash).await?))
    }

    async fn log_in(&self, request: Request<LogInRequest>) -> Answer<Login> {
        let (db, request) = (&self.platform.db, request.get_ref());
        input::within("the password", &request.password, *limits::PASSWORD_CHARS.end())?;
        // Whois tells anyone which names exist, so the time that this takes gives nothing away.
        let wrong = || Error::Unauthenticated("the name or the password is wrong".to_owned());
        let person = people::named(db, &request.name).await?.into_iter().next();
        let person = person.ok_or_else(wrong)?.person;
        let account = members::credentials(db, person.id).await?.ok_or_else(wrong)?;
        if !self.passwords.matches(&request.password, &account.password_hash).await? {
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
        let caller = self.platform.auth.visitor(request.metadata())?;
        let person = people::find(&self.platform.db, &request.get_ref().name).await?;
        let player = self.whois(person.id).await?;
        Ok(Response::new(Player { email: caller.and(player.email), ..player }))
    }

    async fn list_guests(&self, request: Request<ListGuestsRequest>) -> Answer<ListGuestsResponse> {
        self.platform.auth.with_role(request.metadata(), Role::Organiser).await?;
        let request = request.get_ref();
        let search = input::line("the search", &request.search, limits::LINE_CHARS)?;
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let [after] = page.after.unwrap_or([0]);
        let mut guests = members::guests(&self.platform.db, search, after, page.rows()).await?;
        let next_page_token = page.cut(&mut guests, |&(id, _)| [id]);
        let guests = guests.into_iter().map(|(_, guest)| guest).collect();
        Ok(Response::new(ListGuestsResponse { guests, next_page_token }))
    }

    async fn get_me(&self, request: Request<GetMeRequest>) -> Answer<Player> {
        let caller = self.platform.auth.player(request.metadata())?;
        Ok(Response::new(self.whois(caller.player).await?))
    }

    async fn update_me(&self, request: Request<UpdateMeRequest>) -> Answer<Player> {
        let caller = self.platform.auth.player(request.metadata())?;
        let request = request.get_ref();
        let full_name = request.full_name.as_deref().map(accounts::full_name).transpose()?;
        let email = request.email.as_deref().map(accounts::email).transpose()?;
        if let Some(name) = &request.name {
            if !members::rename(&self.platform.db, caller.player, accounts::name(name)?).await? {
                return Err(taken(name).into());
            }
            self.platform.feed.settle(Topic::People).await;
        }
        members::update(&self.platform.db, caller.player, full_name, email).await?;
        Ok(Response::new(self.profile(caller.player).await?))
    }

    async fn change_password(
        &self,
        request: Request<ChangePasswordRequest>,
    ) -> Answer<ChangePasswordResponse> {
        let caller = self.platform.auth.player(request.metadata())?;
        let (db, request) = (&self.platform.db, request.get_ref());
        input::within("the old password", &request.old_password, *limits::PASSWORD_CHARS.end())?;
        let wrong = || Error::Forbidden("the old password is wrong".to_owned());
        let account = members::credentials(db, caller.player).await?.ok_or_else(wrong)?;
        if !self.passwords.matches(&request.old_password, &account.password_hash).await? {
            return Err(wrong().into());
        }
        members::set_password(db, caller, &self.passwords.hash(&request.new_password).await?)
            .await?;
        self.platform.feed.settle(Topic::Logins).await;
        Ok(Response::new(ChangePasswordResponse {}))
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
        let person = self.moderated(request.metadata(), &request.get_ref().name).await?;
        accounts::set_role(&self.platform.db, &person, request.get_ref().role()).await?;
        Ok(Response::new(self.profile(person.id).await?))
    }

    async fn ban(&self, request: Request<BanRequest>) -> Answer<Player> {
        let person = self.moderated(request.metadata(), &request.get_ref().name).await?;
        let reason = input::line("the reason", &request.get_ref().reason, limits::LINE_CHARS)?;
        Ok(Response::new(self.set_ban(person.id, Some(reason)).await?))
    }

    async fn unban(&self, request: Request<UnbanRequest>) -> Answer<Player> {
        let person = self.moderated(request.metadata(), &request.get_ref().name).await?;
        Ok(Response::new(self.set_ban(person.id, None).await?))
    }
}

fn taken(name: &str) -> Error {
    Error::Conflict(format!("the name {name} is taken"))
}

impl Api {
    async fn profile(&self, id: i64) -> Result<Player> {
        let player = members::whois(&self.platform.db, id).await?;
        player.ok_or_else(|| people::unknown(&format!("~{id}")))
    }

    async fn whois(&self, id: i64) -> Result<Player> {
        let request = ListStandingsRequest { name: format!("~{id}") };
        let standings =
            self.scoreboard.clone().list_standings(request).await?.into_inner().standings;
        Ok(Player { standings, ..self.profile(id).await? })
    }

    /// Whom an admin means to act on. Never themselves, so that a slip leaves an admin to undo it.
    async fn moderated(&self, metadata: &MetadataMap, name: &str) -> Result<Person> {
        let admin = self.platform.auth.with_role(metadata, Role::Admin).await?;
        let person = people::find(&self.platform.db, name).await?;
        accounts::require_no_robot(&person)?;
        if person.id == admin.player {
            return Err(Error::Forbidden(
                "only another admin may ban you or change your role".to_owned(),
            ));
        }
        Ok(person)
    }

    async fn set_ban(&self, id: i64, reason: Option<&str>) -> Result<Player> {
        members::set_ban(&self.platform.db, id, reason).await?;
        let feed = &self.platform.feed;
        tokio::join!(feed.settle(Topic::Logins), feed.settle(Topic::People));
        feed.settle(Topic::Tables).await;
        self.profile(id).await
    }
}
