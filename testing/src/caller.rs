//! Calling the service over REST.

use std::sync::Arc;

use parking_lot::Mutex;
use reqwest::redirect::Policy;
use reqwest::{Client, Method, RequestBuilder};
use serde_json::{Value, json};

use crate::{PATIENCE, lines, text};

/// Every account's.
pub const PASSWORD: &str = "correct horse";

/// A visitor, or a player with one login.
#[derive(Clone)]
pub struct Caller {
    http: Client,
    url: Arc<Mutex<String>>,
    pub name: String,
    pub access_token: Option<String>,
    pub refresh_token: String,
}

impl Caller {
    pub(crate) fn new(url: Arc<Mutex<String>>) -> Self {
        let http = Client::builder().no_proxy().redirect(Policy::none()).timeout(PATIENCE);
        let http = http.build().unwrap();
        Self { http, url, name: String::new(), access_token: None, refresh_token: String::new() }
    }

    /// A visitor to a service that the tests did not start as a [`Server`](crate::Server).
    pub fn at(url: &str) -> Self {
        Self::new(Arc::new(Mutex::new(url.to_owned())))
    }

    /// A caller with the tokens in this answer.
    pub fn with_login(&self, login: &Value) -> Self {
        Self {
            name: text(&login["player"]["name"]),
            access_token: Some(text(&login["accessToken"])),
            refresh_token: text(&login["refreshToken"]),
            ..self.clone()
        }
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let method: Method = method.to_uppercase().parse().unwrap();
        let request = self.http.request(method, format!("{}{path}", self.url.lock()));
        self.access_token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub async fn send(&self, method: &str, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        Reply::of(self.request(method, path).body(body.into())).await
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::of(self.request("get", path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request("post", path).json(&body)).await
    }

    pub async fn log_in(&self, name: &str, password: &str) -> Reply {
        self.post("/v1/tokens", json!({"name": name, "password": password})).await
    }

    pub async fn refresh(&self, request_id: &str) -> Reply {
        let body = json!({"refreshToken": self.refresh_token, "requestId": request_id});
        self.post("/v1/tokens/refresh", body).await
    }

    pub async fn log_out(&self) -> Reply {
        self.post("/v1/tokens/revoke", json!({"refreshToken": self.refresh_token})).await
    }

    /// Sends a play's calls and cards.
    pub async fn report(&self, play: &Value, result: &Value) -> Reply {
        self.post(&format!("/v1/plays/{}/result", text(&play["playId"])), result.clone()).await
    }

    /// Asks for the board of a play.
    pub async fn board(&self, play: &Value) -> Reply {
        self.get(&format!("/v1/boards/{}", text(&play["board"]["id"]))).await
    }

    /// A page of a ladder, each entry as `rank player average played`.
    pub async fn ranks(&self, ladder_and_query: &str) -> Vec<String> {
        let page = self.get(&format!("/v1/scoreboards/{ladder_and_query}")).await.ok();
        lines(&page["entries"], &["rank", "player", "average", "played"])
    }
}

#[derive(Debug)]
pub struct Reply {
    /// 0 if no answer came.
    pub status: u16,
    pub text: String,
}

impl Reply {
    pub async fn of(request: RequestBuilder) -> Self {
        let answer = async {
            let response = request.send().await?;
            reqwest::Result::Ok((response.status().as_u16(), response.text().await?))
        };
        let (status, text) = answer.await.unwrap_or_else(|cause| (0, format!("{cause:?}")));
        Self { status, text }
    }

    /// The JSON of an answer that must be a success.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// It must be an error of this status, whose message holds this text.
    #[track_caller]
    pub fn refused(&self, status: u16, cause: &str) {
        let error: Value = serde_json::from_str(&self.text).unwrap_or_default();
        let fits = error["code"].is_string() && text(&error["message"]).contains(cause);
        assert!(self.status == status && fits, "wanted {status} {cause:?}, got {self:?}");
    }
}
