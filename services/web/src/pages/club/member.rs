//! A manager's page for one member.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use gps_proto::v1::*;
use gps_views::player::known_as;
use maud::html;

use super::{path, roles, with_role};
use crate::form::{self, Form, button, select};
use crate::layout::{Answer, missing};
use crate::parts::player;
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit, Path(ids): Path<(String, String)>) -> Answer {
    draw(&visit, ids, Form::default(), None).await
}

/// `link` is one that has just been made. It is shown only this once.
async fn draw(
    visit: &Visit,
    (id, who): (String, String),
    form: Form,
    link: Option<OneTimeLink>,
) -> Answer {
    let club = with_role(visit, id.clone(), ClubRole::Manager).await?;
    let members = ask!(visit, clubs.list_members(ClubRequest { id }))?.members;
    let member = members.iter().find(|one| who.strip_prefix('~') == Some(&one.player_id));
    let member = member.ok_or_else(|| missing("the club has no such member"))?;
    let (here, name) =
        (&path(&club, &format!("/members/{who}")), known_as(&member.player, &member.full_name));
    let value = |name, now| form.value("save", name, now);
    let content = html! {
        (form.outcome(visit, &[]))
        @match &link {
            Some(link) if link.path.is_empty() => p.caution role="status" { "The invitation is on its way." },
            Some(link) => div.caution role="status" {
                p { "Give this link to " bdi { (name) } " and to nobody else. It works once, and is shown only now." }
                pre id="link" { (visit.origin) (link.path) }
            },
            None => {}
        }
        div.columns {
            section {
                h2 { (player(name, &member.player_id)) }
                form.fields method="post" action=(here) {
                    label { "Role" (select("role", &value("role", member.role().name()), roles())) }
                    label { "Member number" input name="number" value=(value("number", member.number())) autocomplete="off"; }
                    label { "E-mail address, which only managers see" input type="email" name="email" value=(value("email", member.email())) autocomplete="off"; }
                    button.main name="do" value="save" { "Save" }
                }
            }
            section {
                h2 { "Their account" }
                @if member.invited {
                    p { "The account " b { (member.player) } " is invited, and has not yet accepted." }
                } @else if member.has_account {
                    p { "It is " b { (member.player) } ". If they forget its password and mail cannot reach them, make them a link. It is good for two days." }
                    (button(here, "password", &[], html! { "Make a link to a new password" }))
                } @else {
                    p { "They have none yet. An invitation lets them make one, which gets their results. It is good for two weeks." }
                    div.actions {
                        @if club.sends_mail && !member.email().is_empty() { (button(here, "mail", &[], html! { "Mail an invitation" })) }
                        (button(here, "link", &[], html! { "Make a link to hand over" }))
                    }
                }
                h3 { "Leaving" }
                p { "Their results stay when they are taken off the list." }
                (button(here, "remove", &[], html! { "Take them off the list" }))
            }
        }
    };
    Ok(super::page(&club, "Members", &form, content))
}

pub(super) async fn send(
    visit: Visit,
    Path(ids): Path<(String, String)>,
    body: Bytes,
) -> Answer<Response> {
    let (form, (id, player)) = (Form::sent(body), ids.clone());
    let done = match form.get("do").as_str() {
        "save" => {
            let (role, [number, email]) = (
                ClubRole::named(&form.get("role")).into(),
                ["number", "email"].map(|name| Some(form.get(name))),
            );
            ask!(
                visit,
                clubs.update_member(UpdateMemberRequest { id, player, role, number, email })
            )
            .map(|_| None)
        }
        "remove" => ask!(visit, clubs.remove_member(MemberRequest { id, player })).map(|_| None),
        "password" => ask!(visit, clubs.make_password_link(MemberRequest { id, player })).map(Some),
        what @ ("mail" | "link") => ask!(
            visit,
            clubs.invite_member(InviteMemberRequest { id, player, mail: what == "mail" })
        )
        .map(Some),
        _ => Err(form::unknown()),
    };
    Ok(match done {
        Ok(None) => form.done(&format!("/clubs/{}/members", ids.0)),
        Ok(link) => draw(&visit, ids, form, link).await?.into_response(),
        Err(refusal) => draw(&visit, ids, form.refused(refusal), None).await?.into_response(),
    })
}
