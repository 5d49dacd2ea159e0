//! Logging in and out.

use axum::Extension;
use axum::body::Bytes;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use gps_platform::patiently;
use gps_proto::v1::{LogInRequest, LogOutRequest, Login};
use maud::html;
use tonic::{Code, Status};

use crate::cookie::{LoginCookie, SetLogin};
use crate::layout::{Answer, Page};
use crate::parts::{address, problem};
use crate::visit::{Visit, ask, field};

pub(super) async fn form(visit: Visit) -> Page {
    page("", &visit.query("next"), None)
}

fn page(name: &str, next: &str, refusal: Option<&Status>) -> Page {
    let content = html! {
        section.narrow {
            (problem(refusal))
            form.fields method="post" action="/login" {
                input type="hidden" name="next" value=(next);
                label { "Name" input name="name" value=(name) required autofocus autocomplete="username" autocapitalize="none"; }
                label { "Password" input type="password" name="password" required autocomplete="current-password"; }
                button.main { "Log in" }
            }
            p { a href="/password" { "I have forgotten my password" } }
            p { "New here? " a href=(address("/register", &[("next", next)])) { "Register" } ". You need no account to read results." }
        }
    };
    Page::new("Log in", content).after(refusal)
}

pub(super) async fn log_in(mut visit: Visit, form: Bytes) -> Response {
    let [name, password, next] = ["name", "password", "next"].map(|name| field(&form, name));
    visit.cookie = None;
    let request = LogInRequest { name: name.trim().to_owned(), password };
    match patiently(|| async { ask!(visit, players.log_in(request.clone())) }).await {
        Ok(login) => {
            let own = format!("/players/~{}", login.player.as_ref().map_or("", |me| &me.id));
            logged_in(&login, &next, &own)
        }
        Err(refusal) => page(&name, &next, Some(&refusal)).into_response(),
    }
}

/// Gives the browser a login, and sends it on to `next`, or else `home`.
pub(super) fn logged_in(login: &Login, next: &str, home: &str) -> Response {
    let onward = Redirect::to(if is_local(next) { next } else { home });
    (Extension(SetLogin(Some(LoginCookie::new(login)))), onward).into_response()
}

/// A browser reads `//host` and `/\host` as another site, and skips tabs and line ends to find them.
fn is_local(path: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && byte != b'\\';
    path.starts_with('/') && !path.starts_with("//") && path.bytes().all(is_plain)
}

pub(super) async fn log_out(visit: Visit, headers: HeaderMap) -> Answer<Response> {
    // The visit has no cookie if the service could not say whose it is, but the login must still end.
    let cookie = visit.cookie.clone().or_else(|| LoginCookie::sent(&headers));
    if let Some(LoginCookie { refresh_token, .. }) = cookie
        && let Err(refusal) = ask!(visit, players.log_out(LogOutRequest { refresh_token }))
        && refusal.code() != Code::Unauthenticated
    {
        return Err(refusal.into());
    }
    Ok((Extension(SetLogin(None)), Redirect::to("/")).into_response())
}
