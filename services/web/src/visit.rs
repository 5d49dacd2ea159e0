//! One request: who makes it, and the services that are asked on their behalf.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use gps_platform::Link;
use gps_proto::limits::ANSWER_BYTES;
use gps_proto::v1::*;
use http::request::Parts;
use http::{Uri, header};
use tonic::{Code, Status};

use crate::Settings;
use crate::cookie::{LoginCookie, SetLogin, SetSystem};
use crate::layout::{self, Refusal};

/// Calls a method as the visitor.
macro_rules! ask {
    ($visit:expr, $service:ident.$method:ident($message:expr)) => {
        $visit
            .site
            .$service
            .clone()
            .$method($visit.request($message))
            .await
            .map(tonic::Response::into_inner)
    };
}
pub(crate) use ask;

pub(crate) struct Site {
    pub(crate) name: String,
    pub(crate) front_club: Option<String>,
    hidden_games: Vec<String>,
    pub(crate) clubs: clubs_client::ClubsClient<Link>,
    pub(crate) moderation: moderation_client::ModerationClient<Link>,
    pub(crate) rulings: rulings_client::RulingsClient<Link>,
    pub(crate) players: players_client::PlayersClient<Link>,
    pub(crate) directory: directory_client::DirectoryClient<Link>,
    pub(crate) lobby: lobby_client::LobbyClient<Link>,
    pub(crate) tables: tables_client::TablesClient<Link>,
    pub(crate) duplicate: duplicate_client::DuplicateClient<Link>,
    pub(crate) scoreboards: scoreboards_client::ScoreboardsClient<Link>,
    pub(crate) ratings: ratings_client::RatingsClient<Link>,
    pub(crate) archive: archive_client::ArchiveClient<Link>,
    pub(crate) hill: hill_client::HillClient<Link>,
    pub(crate) tournaments: tournaments_client::TournamentsClient<Link>,
}

impl Site {
    /// Whether the pages offer the game of this ladder.
    pub(crate) fn offers(&self, game: &str) -> bool {
        self.hidden_games.iter().all(|hidden| hidden != game)
    }

    pub(crate) fn new(settings: &Settings, link: impl Fn(&str) -> Link) -> Self {
        let duplicate =
            duplicate_client::DuplicateClient::new(link(duplicate_server::SERVICE_NAME));
        Self {
            name: settings.name.clone(),
            front_club: settings.front_club.clone(),
            hidden_games: settings.hidden_games.clone(),
            clubs: clubs_client::ClubsClient::new(link(clubs_server::SERVICE_NAME))
                .max_decoding_message_size(ANSWER_BYTES),
            moderation: moderation_client::ModerationClient::new(link(
                moderation_server::SERVICE_NAME,
            )),
            rulings: rulings_client::RulingsClient::new(link(rulings_server::SERVICE_NAME)),
            players: players_client::PlayersClient::new(link(players_server::SERVICE_NAME)),
            directory: directory_client::DirectoryClient::new(link(directory_server::SERVICE_NAME)),
            lobby: lobby_client::LobbyClient::new(link(lobby_server::SERVICE_NAME))
                .max_decoding_message_size(ANSWER_BYTES),
            tables: tables_client::TablesClient::new(link(tables_server::SERVICE_NAME)),
            duplicate: duplicate.max_decoding_message_size(ANSWER_BYTES),
            scoreboards: scoreboards_client::ScoreboardsClient::new(link(
                scoreboards_server::SERVICE_NAME,
            )),
            ratings: ratings_client::RatingsClient::new(link(ratings_server::SERVICE_NAME))
                .max_decoding_message_size(ANSWER_BYTES),
            archive: archive_client::ArchiveClient::new(link(archive_server::SERVICE_NAME)),
            hill: hill_client::HillClient::new(link(hill_server::SERVICE_NAME)),
            tournaments: tournaments_client::TournamentsClient::new(link(
                tournaments_server::SERVICE_NAME,
            ))
            .max_decoding_message_size(ANSWER_BYTES),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Visit {
    pub(crate) site: Arc<Site>,
    pub(crate) uri: Uri,
    pub(crate) cookie: Option<LoginCookie>,
    /// Whoever is logged in.
    pub(crate) me: Option<Player>,
    /// There is a cookie, but the service could not say whose.
    is_unknown: bool,
    /// A page's script has sent a form, and wants only to know how that went.
    pub(crate) is_script: bool,
    /// The scheme and host by which the visitor came, for links that they are to pass on.
    pub(crate) origin: String,
    /// They may correct the results on this page. A page that shows some finds that out.
    pub(crate) may_rule: bool,
}

impl Visit {
    pub(crate) fn request<T>(&self, message: T) -> tonic::Request<T> {
        let mut request = tonic::Request::new(message);
        let bearer = |cookie: &LoginCookie| format!("Bearer {}", cookie.access_token).parse().ok();
        if let Some(bearer) = self.cookie.as_ref().and_then(bearer) {
            request.metadata_mut().insert("authorization", bearer);
        }
        request
    }

    /// A parameter of the address, or nothing.
    pub(crate) fn query(&self, name: &str) -> String {
        field(self.uri.query().unwrap_or_default().as_bytes(), name).trim().to_owned()
    }

    /// Whoever is logged in, for a page that needs that.
    pub(crate) fn account(&self) -> Result<&Player, Status> {
        self.me.as_ref().ok_or_else(|| match self.is_unknown {
            true => Status::unavailable("the service cannot tell who you are just now; try again"),
            false => Status::unauthenticated("you need to log in for this"),
        })
    }

    pub(crate) fn is_me(&self, player_id: &str) -> bool {
        self.me.as_ref().is_some_and(|me| me.id == player_id)
    }

    pub(crate) fn is_organiser(&self) -> bool {
        self.me.as_ref().is_some_and(|me| me.role() >= Role::Organiser)
    }

    pub(crate) fn is_admin(&self) -> bool {
        self.me.as_ref().is_some_and(|me| me.role() == Role::Admin)
    }

    /// Learns whose cookie it is. One that has run out is renewed, and one that has ended dropped.
    async fn identify(&mut self) -> Option<SetLogin> {
        let LoginCookie { refresh_token, request_id, .. } = self.cookie.clone()?;
        let asked = ask!(self, players.get_me(GetMeRequest {}));
        if let Ok(me) = asked {
            self.me = Some(me);
            return None;
        }
        self.cookie = None;
        asked.err().filter(|refusal| refusal.code() == Code::Unauthenticated)?;
        match ask!(self, players.refresh(RefreshRequest { refresh_token, request_id })) {
            Ok(login) => (self.cookie, self.me) = (Some(LoginCookie::new(&login)), login.player),
            Err(refusal) if refusal.code() == Code::Unauthenticated => {}
            Err(_) => return None,
        }
        Some(SetLogin(self.cookie.clone()))
    }
}

impl<S: Sync> FromRequestParts<S> for Visit {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Ok(request.extensions.remove().ok_or_else(|| Status::internal("the page has no visit"))?)
    }
}

/// A field of a form or a query, or nothing.
pub(crate) fn field(form: &[u8], name: &str) -> String {
    let found = form_urlencoded::parse(form).find(|(key, _)| key == name);
    found.map(|(_, value)| value.into_owned()).unwrap_or_default()
}

/// Every value of a field that a form has several of.
pub(crate) fn fields(form: &[u8], name: &str) -> Vec<String> {
    let found = form_urlencoded::parse(form).filter(|(key, _)| key == name);
    found.map(|(_, value)| value.into_owned()).collect()
}

/// Gives each page its visit, and each answer its frame and its cookie.
pub(crate) async fn host(
    State(site): State<Arc<Site>>,
    mut request: Request,
    next: Next,
) -> Response {
    let is_https = header_text(&request, "x-forwarded-proto") == Some("https");
    let cookie = LoginCookie::sent(request.headers());
    let is_script = header_text(&request, "accept") == Some("text/plain");
    let origin = format!(
        "http{}://{}",
        if is_https { "s" } else { "" },
        host_of(&request).unwrap_or_default()
    );
    let mut visit = Visit {
        site,
        uri: request.uri().clone(),
        cookie,
        me: None,
        is_unknown: false,
        is_script,
        origin,
        may_rule: false,
    };
    if !request.method().is_safe() && is_cross_site(&request) {
        let refusal =
            Status::permission_denied("this form was sent from another site, so nothing was done");
        return layout::frame(&visit, Refusal::from(refusal).into_response());
    }
    let has_cookie = visit.cookie.is_some();
    let renewed = visit.identify().await;
    visit.is_unknown = has_cookie && visit.me.is_none() && renewed.is_none();
    request.extensions_mut().insert(visit.clone());
    let mut response = layout::frame(&visit, next.run(request).await);
    let change = response.extensions_mut().remove::<SetLogin>().or(renewed);
    let system = response.extensions_mut().remove::<SetSystem>();
    let login = change.and_then(|change| change.header(is_https));
    for line in login.into_iter().chain(system.and_then(|system| system.header(is_https))) {
        response.headers_mut().append(header::SET_COOKIE, line);
    }
    response
}

/// Browsers send `Sec-Fetch-Site` only over HTTPS and to localhost, but `Origin` with every POST.
/// A request with neither is from no browser, so it carries nobody else's cookie.
fn is_cross_site(request: &Request) -> bool {
    if let Some(site) = header_text(request, "sec-fetch-site") {
        return !matches!(site, "same-origin" | "none");
    }
    let Some(origin) = header_text(request, "origin") else { return false };
    origin.split_once("://").is_none_or(|(_, from)| Some(from) != host_of(request))
}

fn host_of(request: &Request) -> Option<&str> {
    let host = header_text(request, "x-forwarded-host").or(header_text(request, "host"));
    host.or(request.uri().authority().map(|authority| authority.as_str()))
}

fn header_text<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}
