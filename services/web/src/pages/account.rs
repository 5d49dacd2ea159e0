//! Making an account, and changing it.

use axum::body::Bytes;
use axum::response::{IntoResponse, Redirect, Response};
use gps_proto::v1::{ChangePasswordRequest, Player, RegisterRequest, UpdateMeRequest};
use maud::{Markup, html};
use tonic::Status;

use super::login::logged_in;
use crate::layout::{Answer, Page};
use crate::parts::{address, problem};
use crate::visit::{Visit, ask, field};

pub(super) async fn new(visit: Visit) -> Page {
    registration(&RegisterRequest::default(), &visit.query("next"), None)
}

fn registration(typed: &RegisterRequest, next: &str, refusal: Option<&Status>) -> Page {
    let content = html! {
        section.narrow {
            (problem(refusal))
            form.fields method="post" action="/register" {
                input type="hidden" name="next" value=(next);
                (name_field(&typed.name))
                (new_password_field("password", "Password"))
                label { "Full name, if you like" input name="full_name" value=(typed.full_name) autocomplete="name"; }
                button.main { "Register" }
            }
            p { "Have you an account already? " a href=(address("/login", &[("next", next)])) { "Log in" } "." }
        }
    };
    Page::new("Register", content).after(refusal)
}

fn name_field(name: &str) -> Markup {
    html! {
        label {
            "Name at the table"
            input name="name" value=(name) required autocomplete="username" autocapitalize="none" spellcheck="false";
            span.note { "One word of 2 to 24 letters or digits, such as AnnLee." }
        }
    }
}

fn new_password_field(name: &str, label: &str) -> Markup {
    html! {
        label {
            (label)
            input type="password" name=(name) required autocomplete="new-password";
            span.note { "At least 8 characters." }
        }
    }
}

pub(super) async fn register(mut visit: Visit, form: Bytes) -> Response {
    let [name, full_name, next] = ["name", "full_name", "next"].map(|name| field(&form, name));
    let (name, password) = (name.trim().to_owned(), field(&form, "password"));
    let request = RegisterRequest { name, password, full_name, ..Default::default() };
    visit.cookie = None;
    match ask!(visit, players.register(request.clone())) {
        Ok(login) => logged_in(&login, &next, "/play"),
        Err(refusal) => registration(&request, &next, Some(&refusal)).into_response(),
    }
}

pub(super) async fn page(visit: Visit) -> Answer {
    Ok(own(visit.account()?, &visit.query("saved"), None))
}

fn own(me: &Player, saved: &str, refusal: Option<&Status>) -> Page {
    let news = match saved {
        "profile" => Some("Your profile is saved."),
        "password" => Some("Your password is changed, and you are logged out everywhere else."),
        _ => None,
    };
    let content = html! {
        (problem(refusal))
        @if let Some(news) = news { p.caution role="status" { (news) } }
        div.columns {
            section {
                h2 { "Profile" }
                form.fields method="post" action="/account" {
                    (name_field(&me.name))
                    label { "Full name" input name="full_name" value=(me.full_name) autocomplete="name"; }
                    label {
                        "E-mail address"
                        input type="email" name="email" value=(me.email()) autocomplete="email";
                        span.note { "Anyone who is logged in can see it." }
                    }
                    button.main { "Save the profile" }
                }
            }
            section {
                h2 { "Password" }
                form.fields method="post" action="/account/password" {
                    input hidden autocomplete="username" value=(me.name);
                    label { "Present password" input type="password" name="old" required autocomplete="current-password"; }
                    (new_password_field("new", "New password"))
                    button.main { "Change the password" }
                }
            }
        }
    };
    let lead = html! { a href={ "/players/~" (me.id) } { "Your results and ranks" } };
    Page::new("Your account", content).lead(lead).after(refusal)
}

pub(super) async fn save(visit: Visit, form: Bytes) -> Answer<Response> {
    let me = visit.account()?;
    let typed = ["name", "full_name", "email"].map(|name| field(&form, name).trim().to_owned());
    let [name, full_name, email] = typed.clone().map(Some);
    let name = name.filter(|name| *name != me.name);
    Ok(match ask!(visit, players.update_me(UpdateMeRequest { name, full_name, email })) {
        Ok(_) => Redirect::to("/account?saved=profile").into_response(),
        Err(refusal) => {
            let [name, full_name, email] = typed;
            let typed = Player { name, full_name, email: Some(email), ..me.clone() };
            own(&typed, "", Some(&refusal)).into_response()
        }
    })
}

pub(super) async fn change_password(visit: Visit, form: Bytes) -> Answer<Response> {
    let me = visit.account()?;
    let [old_password, new_password] = ["old", "new"].map(|name| field(&form, name));
    let request = ChangePasswordRequest { old_password, new_password };
    Ok(match ask!(visit, players.change_password(request)) {
        Ok(_) => Redirect::to("/account?saved=password").into_response(),
        Err(refusal) => own(me, "", Some(&refusal)).into_response(),
    })
}
