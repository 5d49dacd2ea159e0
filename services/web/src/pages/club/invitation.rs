//! The page that an invitation's link leads to.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use gps_proto::v1::*;
use maud::html;
use tonic::Code;

use crate::cookie::LoginCookie;
use crate::form::Form;
use crate::layout::{Answer, Page, login_address};
use crate::pages::account::{name_field, new_password_field};
use crate::pages::login::logged_in;
use crate::parts::problem;
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit, Path(token): Path<String>) -> Answer {
    draw(&visit, token, Form::default()).await
}

async fn draw(visit: &Visit, token: String, form: Form) -> Answer {
    let Invitation { club, full_name, .. } = match ask!(
        visit,
        clubs.get_invitation(GetInvitationRequest { token })
    ) {
        Err(spent) if spent.code() == Code::NotFound => {
            let content = html! {
                section.narrow {
                    (problem(Some(&spent)))
                    p { "If you have joined already, " a href="/login?next=/clubs" { "log in" } ". If not, your club's manager can invite you again." }
                }
            };
            return Ok(Page::new("Invitation", content).after(Some(&spent)));
        }
        found => found?,
    };
    let club = club.unwrap_or_default();
    let suggested =
        String::from_iter(full_name.chars().filter(char::is_ascii_alphanumeric).take(24));
    let content = html! {
        section.narrow {
            (form.outcome(visit, &[]))
            p { "This invitation is for " b { bdi { (full_name) } } "." }
            @if let Some(me) = &visit.me {
                p { "You are logged in as " b { (me.name) } ". If you join, that account gets the results of " bdi { (full_name) } ". If you are someone else, log out first." }
                form.fields method="post" { button.main name="do" value="accept" { "Join as " (me.name) } }
            } @else {
                form.fields method="post" {
                    (name_field(&form.value("register", "name", &suggested)))
                    (new_password_field("password", "Choose a password"))
                    label { "Full name" input name="full_name" value=(form.value("register", "full_name", &full_name)) autocomplete="name"; }
                    button.main name="do" value="register" { "Make my account, and join" }
                }
                p { "Have you an account already? " a href=(login_address(visit)) { "Log in" } " first." }
            }
        }
    };
    Ok(Page::new(format!("Join {}", club.name), content).after(form.refusal.as_ref()))
}

pub(super) async fn send(
    mut visit: Visit,
    Path(token): Path<String>,
    body: Bytes,
) -> Answer<Response> {
    let form = Form::sent(body);
    let Ok(Invitation { club: Some(club), .. }) =
        ask!(visit, clubs.get_invitation(GetInvitationRequest { token: token.clone() }))
    else {
        return Ok(draw(&visit, token, form).await?.into_response());
    };
    let mut login = None;
    if form.get("do") == "register" {
        let (name, full_name, password) =
            (form.get("name"), form.get("full_name"), form.exactly("password"));
        let request = RegisterRequest {
            name,
            full_name,
            password,
            invitation: token.clone(),
            ..Default::default()
        };
        match gps_platform::patiently(|| async { ask!(visit, players.register(request.clone())) })
            .await
        {
            Ok(new) => (visit.cookie, login) = (Some(LoginCookie::new(&new)), Some(new)),
            Err(refusal) => {
                return Ok(draw(&visit, token, form.refused(refusal)).await?.into_response());
            }
        }
    }
    let home = format!("/clubs/{}", club.id);
    let accepted = ask!(
        visit,
        clubs.accept_invitation(AcceptInvitationRequest { id: club.id, token: token.clone() })
    );
    Ok(match (accepted, login) {
        (Ok(_), Some(login)) => logged_in(&login, "", &format!("{home}?done=accept")),
        (Ok(_), None) => form.done(&home),
        // The account is made, and can try the same link again.
        (Err(_), Some(login)) => logged_in(&login, visit.uri.path(), &home),
        (Err(refusal), None) => draw(&visit, token, form.refused(refusal)).await?.into_response(),
    })
}
