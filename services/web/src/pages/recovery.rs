//! The pages that mail leads to: a new password, and confirming an address.
//!
//! Mail programs open links to look them over, so a link does nothing until a button is pressed.

use axum::Router;
use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use gps_proto::v1::{ConfirmEmailRequest, ForgotPasswordRequest, SetPasswordRequest};
use maud::html;
use tonic::{Code, Status};

use super::account::new_password_field;
use super::login::logged_in;
use crate::form::Form;
use crate::layout::{Answer, Page};
use crate::parts::problem;
use crate::visit::{Visit, ask};

pub(super) fn router() -> Router {
    Router::new()
        .route(
            "/password",
            get(async |visit: Visit| forgotten(&visit, &Form::default())).post(ask_for_link),
        )
        .route("/password/{token}", get(async || new_password(None)).post(set_password))
        .route("/email/{token}", get(async || confirmation(None)).post(confirm))
}

fn forgotten(visit: &Visit, form: &Form) -> Page {
    let sent = "If that account has a confirmed address, a link is on its way there. It is good for two hours.";
    let content = html! {
        section.narrow {
            (form.outcome(visit, &[("send", sent)]))
            form.fields method="post" action="/password" {
                label {
                    "Your account's name, or your e-mail address"
                    input name="name" value=(form.value("send", "name", "")) required autocomplete="username" autocapitalize="none";
                }
                button.main name="do" value="send" { "Mail me a link" }
            }
            p.note { "If you have no confirmed address, your club's manager or an admin can help." }
        }
    };
    Page::new("Forgotten password", content).after(form.refusal.as_ref())
}

async fn ask_for_link(visit: Visit, body: Bytes) -> Response {
    let form = Form::sent(body);
    match ask!(visit, players.forgot_password(ForgotPasswordRequest { name: form.get("name") })) {
        Ok(_) => form.done("/password"),
        Err(refusal) => forgotten(&visit, &form.refused(refusal)).into_response(),
    }
}

fn new_password(refusal: Option<&Status>) -> Page {
    let content = html! {
        section.narrow {
            (problem(refusal))
            @if refusal.is_some_and(|refusal| refusal.code() == Code::NotFound) {
                p.actions { a.button.main href="/password" { "Ask for a new link" } }
            } @else {
                form.fields method="post" {
                    (new_password_field("password", "New password"))
                    button.main { "Set it, and log in" }
                }
            }
        }
    };
    Page::new("Choose a new password", content).after(refusal)
}

async fn set_password(mut visit: Visit, Path(token): Path<String>, body: Bytes) -> Response {
    visit.cookie = None;
    let password = Form::sent(body).exactly("password");
    match ask!(visit, players.set_password(SetPasswordRequest { token, password })) {
        Ok(login) => logged_in(&login, "", "/account?saved=password"),
        Err(refusal) => new_password(Some(&refusal)).into_response(),
    }
}

fn confirmation(refusal: Option<&Status>) -> Page {
    let content = html! {
        section.narrow {
            (problem(refusal))
            @if refusal.is_some() {
                p.actions { a.button href="/account" { "Go to your account" } }
            } @else {
                form.fields method="post" { button.main { "Yes, this is my address" } }
            }
        }
    };
    Page::new("Confirm your address", content).after(refusal)
}

async fn confirm(visit: Visit, Path(token): Path<String>) -> Answer {
    if let Err(refusal) = ask!(visit, players.confirm_email(ConfirmEmailRequest { token })) {
        return Ok(confirmation(Some(&refusal)));
    }
    let content = html! {
        section.narrow {
            p { "Your address is confirmed." }
            p.actions { a.button.main href="/clubs" { "Go to your clubs" } }
        }
    };
    Ok(Page::new("Thank you", content))
}
