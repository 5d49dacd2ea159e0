//! A login, as a browser keeps it.

use gps_proto::v1::Login;
use http::{HeaderMap, HeaderValue, header};

const NAME: &str = "gps_login";
/// As long as a refresh token lasts.
const SECONDS: u32 = 90 * 24 * 60 * 60;

#[derive(Clone)]
pub(crate) struct Cookie {
    pub(crate) access_token: String,
    pub(crate) refresh_token: String,
    /// Goes with a refresh, so that two tabs that refresh at once get the same tokens.
    pub(crate) request_id: String,
}

impl Cookie {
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
        let lines = headers.get_all(header::COOKIE).into_iter();
        let mut cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        let value = cookies.find_map(|cookie| {
            str::from_utf8(cookie).ok()?.trim().strip_prefix(NAME)?.strip_prefix('=')
        })?;
        let (access_token, refresh_token) = value.split_once('~')?;
        let (access_token, refresh_token) = (access_token.to_owned(), refresh_token.to_owned());
        Some(Self::new(&Login { access_token, refresh_token, ..Login::default() }))
    }
}

/// On an answer: the cookie that the browser is to keep from now on, if any.
#[derive(Clone)]
pub(crate) struct Keep(pub(crate) Option<Cookie>);

impl Keep {
    pub(crate) fn header(&self, is_https: bool) -> Option<HeaderValue> {
        let (value, seconds) = match &self.0 {
            Some(cookie) => (format!("{}~{}", cookie.access_token, cookie.refresh_token), SECONDS),
            None => (String::new(), 0),
        };
        let secure = if is_https { "; Secure" } else { "" };
        let line =
            format!("{NAME}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
        line.try_into().ok()
    }
}
