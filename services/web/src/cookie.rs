//! What a browser keeps for us: a login, and the system that its player chose for a robot partner.

use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use gps_bidding::System;
use gps_proto::v1::{Login, Player};
use http::{HeaderMap, HeaderValue, header};

use crate::visit::field;

const NAME: &str = "gps_login";
/// As long as a refresh token lasts.
const LIFETIME: Duration = Duration::days(90);
/// The longest that browsers keep a cookie.
const SYSTEM_LIFETIME: Duration = Duration::days(400);

#[derive(Clone)]
pub(crate) struct LoginCookie {
    pub(crate) access_token: String,
    pub(crate) refresh_token: String,
    /// Goes with a refresh, so that two tabs that refresh at once get the same tokens.
    pub(crate) request_id: String,
}

impl LoginCookie {
    pub(crate) fn new(login: &Login) -> Self {
        // It follows from the tokens, so that those two tabs also keep the same cookie.
        let signature = login.access_token.rsplit('.').next().unwrap_or_default();
        Self {
            access_token: login.access_token.clone(),
            refresh_token: login.refresh_token.clone(),
            request_id: signature.chars().take(32).collect(),
        }
    }

    pub(crate) fn sent(headers: &HeaderMap) -> Option<Self> {
        let own = sent(headers, NAME)?;
        let (access_token, refresh_token) = own.split_once('~')?;
        let (access_token, refresh_token) = (access_token.to_owned(), refresh_token.to_owned());
        Some(Self::new(&Login { access_token, refresh_token, ..Login::default() }))
    }
}

/// On an answer: the login that the browser is to keep from now on, or `None` to forget it.
#[derive(Clone)]
pub(crate) struct SetLogin(pub(crate) Option<LoginCookie>);

impl SetLogin {
    pub(crate) fn header(&self, is_https: bool) -> Option<HeaderValue> {
        let (value, lifetime) = match &self.0 {
            Some(login) => (format!("{}~{}", login.access_token, login.refresh_token), LIFETIME),
            None => (String::new(), Duration::ZERO),
        };
        header(Cookie::new(NAME, value), lifetime, is_https)
    }
}

/// On an answer: what this player's robot partner is to play at their next tables.
#[derive(Clone)]
pub(crate) struct SetSystem(Cookie<'static>);

impl SetSystem {
    pub(crate) fn new(player: &Player, card: &str) -> Self {
        let value =
            form_urlencoded::Serializer::new(String::new()).append_pair("card", card).finish();
        Self(Cookie::new(system_name(player), value))
    }

    pub(crate) fn header(self, is_https: bool) -> Option<HeaderValue> {
        header(self.0, SYSTEM_LIFETIME, is_https)
    }
}

/// The system that a player last chose in this browser.
pub(crate) fn chosen_system(headers: &HeaderMap, player: &Player) -> Option<System> {
    let kept = sent(headers, &system_name(player))?;
    Some(System::of_card(&field(kept.as_bytes(), "card")))
}

/// Each player has a cookie, since a household may share a tablet.
fn system_name(player: &Player) -> String {
    format!("gps_system_{}", player.id)
}

fn sent(headers: &HeaderMap, name: &str) -> Option<String> {
    // Another site on this host may have set a cookie that is not UTF-8.
    let lines = headers.get_all(header::COOKIE).into_iter();
    let lines = lines.map(|line| String::from_utf8_lossy(line.as_bytes()));
    let own = lines.flat_map(Cookie::split_parse).flatten().find(|one| one.name() == name)?;
    Some(own.value().to_owned())
}

fn header(cookie: Cookie, lifetime: Duration, is_https: bool) -> Option<HeaderValue> {
    let cookie = Cookie::build(cookie).path("/").max_age(lifetime);
    cookie.http_only(true).same_site(SameSite::Lax).secure(is_https).to_string().try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(lines: &[&[u8]]) -> Option<LoginCookie> {
        let line = |line: &&[u8]| (header::COOKIE, HeaderValue::from_bytes(line).unwrap());
        LoginCookie::sent(&lines.iter().map(line).collect())
    }

    #[test]
    fn a_released_cookie_is_found_among_any_others() {
        let login = sent(&[b"a=1", b"b=\xff; bare; my_gps_login=x~y;gps_login=h.p.s-_~r-_; c=2"]);
        let LoginCookie { access_token, refresh_token, request_id } = login.unwrap();
        assert_eq!([access_token, refresh_token, request_id], ["h.p.s-_", "r-_", "s-_"]);
        assert!(sent(&[b"gps_login=; a=1"]).is_none());
    }

    #[test]
    fn a_cookie_lasts_ninety_days_and_is_secure_over_https() {
        let set = SetLogin(sent(&[b"gps_login=a~r"])).header(true).unwrap();
        assert_eq!(set, "gps_login=a~r; HttpOnly; SameSite=Lax; Secure; Path=/; Max-Age=7776000");
        let dropped = SetLogin(None).header(false).unwrap();
        assert_eq!(dropped, "gps_login=; HttpOnly; SameSite=Lax; Path=/; Max-Age=0");
    }
}
