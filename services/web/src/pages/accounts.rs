//! An admin makes and deletes accounts.

use axum::body::Bytes;
use axum::response::{IntoResponse, Response};
use gps_proto::v1::{CreateAccountRequest, DeleteAccountRequest, NewPassword};
use maud::html;
use tonic::Status;

use crate::form::{self, Form};
use crate::layout::{Answer, Page};
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit) -> Answer {
    draw(&visit, &Form::default(), None)
}

fn draw(visit: &Visit, form: &Form, made: Option<NewPassword>) -> Answer {
    visit.account()?;
    if !visit.is_admin() {
        return Err(Status::permission_denied("only an admin makes and deletes accounts").into());
    }
    let typed = |name| form.value("create", name, "");
    let content = html! {
        (form.outcome(visit, &[("delete", "The account is deleted.")]))
        @if let Some(made) = made {
            p.caution role="status" {
                "The account " b { (made.player) } " has the password " code { (made.password) } ". It is shown only this once."
            }
        }
        div.columns {
            section {
                h2 { "Make an account" }
                form.fields method="post" action="/accounts" {
                    label { "Name at the table" input name="name" value=(typed("name")) required autocomplete="off" autocapitalize="none"; }
                    label { "Full name" input name="full_name" value=(typed("full_name")) autocomplete="off"; }
                    label { "E-mail address" input type="email" name="email" value=(typed("email")) autocomplete="off"; }
                    button.main name="do" value="create" { "Make it" }
                }
            }
            section {
                h2 { "Delete an account" }
                form.fields method="post" action="/accounts" {
                    label { "Its name" input name="name" value=(form.value("delete", "name", "")) required autocomplete="off" autocapitalize="none"; }
                    label.check { input type="checkbox" required; span { "I know that this erases their name everywhere, and cannot be undone." } }
                    button name="do" value="delete" { "Delete it for good" }
                }
            }
        }
    };
    Ok(Page::new("Accounts", content).after(form.refusal.as_ref()))
}

pub(super) async fn send(visit: Visit, body: Bytes) -> Answer<Response> {
    let form = Form::sent(body);
    let [name, full_name, email] = ["name", "full_name", "email"].map(|name| form.get(name));
    let done = match form.get("do").as_str() {
        "create" => {
            ask!(visit, moderation.create_account(CreateAccountRequest { name, full_name, email }))
                .map(Some)
        }
        "delete" => {
            ask!(visit, moderation.delete_account(DeleteAccountRequest { name })).map(|_| None)
        }
        _ => Err(form::unknown()),
    };
    Ok(match done {
        Ok(None) => form.done("/accounts"),
        Ok(made) => draw(&visit, &form, made)?.into_response(),
        Err(refusal) => draw(&visit, &form.refused(refusal), None)?.into_response(),
    })
}
