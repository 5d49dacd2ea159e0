//! Making an account, and changing it.

use axum::Extension;
use axum::body::Bytes;
use axum::response::{IntoResponse, Redirect, Response};
use gps_proto::v1::*;
use maud::{Markup, html};
use tonic::Status;

use super::login::logged_in;
use crate::cookie::SetLogin;
use crate::form::{self, Form, checkbox};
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

pub(super) fn name_field(name: &str) -> Markup {
    html! {
        label {
            "Name at the table"
            input name="name" value=(name) required autocomplete="username" autocapitalize="none" spellcheck="false";
            span.note { "One word of 2 to 24 letters or digits, such as AnnLee." }
        }
    }
}

pub(super) fn new_password_field(name: &str, label: &str) -> Markup {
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
    match gps_platform::patiently(|| async { ask!(visit, players.register(request.clone())) }).await
    {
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
        "privacy" => Some("Your choices are saved."),
        "confirm" => Some("A link is on its way to your address. Open it to confirm the address."),
        "confirmed" => Some("Your address is confirmed."),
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
                        span.note {
                            @if me.email_hidden { "Nobody else can see it." } @else { "Anyone who is logged in can see it." }
                            @if me.email_confirmed { " It is confirmed." }
                        }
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
            @if !me.email().is_empty() && !me.email_confirmed {
                section {
                    h2 { "Confirm your address" }
                    p { "With a confirmed address you can set a forgotten password, and hear when your results are in." }
                    form.fields method="post" action="/account/privacy" {
                        (password_field())
                        button name="do" value="confirm" { "Mail me a link" }
                    }
                }
            }
            section {
                h2 { "Privacy" }
                form.fields method="post" action="/account/privacy" {
                    (checkbox("unnamed", me.unnamed, "Do not name me in public. Outside a club, its results then show me as Anonymous."))
                    (checkbox("email_hidden", me.email_hidden, "Show my e-mail address to nobody."))
                    button name="do" value="privacy" { "Save these choices" }
                }
                details {
                    summary { "Delete my account" }
                    p { "This erases your name everywhere, and cannot be undone. Your scores stay under no name, since other players' scores rest on them." }
                    form.fields method="post" action="/account/privacy" {
                        (password_field())
                        button name="do" value="delete" { "Delete it for good" }
                    }
                }
            }
        }
    };
    let lead = html! { a href={ "/players/~" (me.id) } { "Your results and ranks" }
        " · " a href="/clubs" { "Your clubs" }
        @if me.role() == Role::Admin { " · " a href="/accounts" { "Make or delete an account" } }
    };
    Page::new("Your account", content).lead(lead).after(refusal)
}

pub(super) async fn save(visit: Visit, form: Bytes) -> Answer<Response> {
    let me = visit.account()?;
    let typed = ["name", "full_name", "email"].map(|name| field(&form, name).trim().to_owned());
    let [name, full_name, email] = typed.clone().map(Some);
    let name = name.filter(|name| *name != me.name);
    Ok(
        match ask!(
            visit,
            players.update_me(UpdateMeRequest { name, full_name, email, ..Default::default() })
        ) {
            Ok(_) => Redirect::to("/account?saved=profile").into_response(),
            Err(refusal) => {
                let [name, full_name, email] = typed;
                let typed = Player { name, full_name, email: Some(email), ..me.clone() };
                own(&typed, "", Some(&refusal)).into_response()
            }
        },
    )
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

fn password_field() -> Markup {
    html! {
        label { "Your password" input type="password" name="password" required autocomplete="current-password"; }
    }
}

/// The forms about privacy, confirming the address and deleting the account.
pub(super) async fn send(visit: Visit, body: Bytes) -> Answer<Response> {
    let (me, form) = (visit.account()?, Form::sent(body));
    let (what, password) = (form.get("do"), form.exactly("password"));
    let done = match what.as_str() {
        "privacy" => {
            let [unnamed, email_hidden] =
                ["unnamed", "email_hidden"].map(|name| Some(form.has(name)));
            ask!(
                visit,
                players.update_me(UpdateMeRequest { unnamed, email_hidden, ..Default::default() })
            )
            .map(drop)
        }
        "confirm" => {
            ask!(visit, players.send_confirmation(SendConfirmationRequest { password })).map(drop)
        }
        "delete" => ask!(visit, players.delete_me(DeleteMeRequest { password })).map(drop),
        _ => Err(form::unknown()),
    };
    Ok(match done {
        Ok(()) if what == "delete" => {
            (Extension(SetLogin(None)), Redirect::to("/")).into_response()
        }
        Ok(()) => Redirect::to(&format!("/account?saved={what}")).into_response(),
        Err(refusal) => own(me, "", Some(&refusal)).into_response(),
    })
}
