//! A club's members, the ways to add one, and the claims that wait.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::Response;
use gps_proto::v1::*;
use gps_views::player::known_as;
use gps_views::words::count;
use maud::{Markup, html};

use super::{finish, path, roles, roster, with_role};
use crate::form::{self, Form, button, select};
use crate::layout::Answer;
use crate::parts::{player, some_headings};
use crate::visit::{Visit, ask};

const DONE: &[(&str, &str)] = &[
    ("add", "They are on the list. Choose Manage beside their name to invite them."),
    ("invite", "The account is invited, and becomes a member by accepting on the club's page."),
    ("invite-all", "The invitations are on their way."),
    ("load", "The members are on the list."),
    ("approve", "They have those results."),
    ("refuse", "The claim is refused."),
    ("save", "Their details are saved."),
    ("remove", "They are off the list."),
];

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    draw(&visit, id, Form::default()).await
}

pub(super) async fn draw(visit: &Visit, id: String, form: Form) -> Answer {
    let club = with_role(visit, id.clone(), ClubRole::Member).await?;
    let members = ask!(visit, clubs.list_members(ClubRequest { id: id.clone() }))?.members;
    let (here, manages) = (&path(&club, "/members"), club.role() == ClubRole::Manager);
    let claims = if manages {
        ask!(visit, clubs.list_claims(ClubRequest { id }))?.claims
    } else {
        Vec::new()
    };
    let to_invite =
        members.iter().filter(|one| !one.has_account && !one.email().is_empty()).count();
    let content = html! {
        (form.outcome(visit, DONE))
        @if !claims.is_empty() {
            section id="claims" {
                h2 { "Claims to old results" }
                ul.rows {
                    @for claim in &claims {
                        li.with-buttons {
                            span {
                                (player(known_as(&claim.player, &claim.full_name), &claim.player_id))
                                " " span.mark { (claim.player) } " claims the results of " (player(&claim.guest, &claim.guest_id))
                            }
                            (button(here, "approve", &[("claim", &claim.id)], html! { "Approve" }))
                            (button(here, "refuse", &[("claim", &claim.id)], html! { "Refuse" }))
                        }
                    }
                }
            }
        }
        div.columns {
            section id="members" {
                h2 { (count(members.len(), "member")) }
                @if club.sends_mail && to_invite > 0 {
                    p.note { "With an address but no account yet: " (to_invite) "." }
                    (button(here, "invite-all", &[], html! { "Mail them invitations" }))
                }
                (table(&club, &members))
            }
            @if manages { div { (additions(here, &form)) (roster::chooser(&club)) } }
        }
    };
    Ok(super::page(&club, "Members", &form, content))
}

fn table(club: &Club, members: &[ClubMember]) -> Markup {
    let manages = club.role() == ClubRole::Manager;
    let has_numbers = members.iter().any(|one| !one.number().is_empty());
    html! {
        table {
            (some_headings(&["<Name", if has_numbers { "Number?" } else { "" }, if manages { "Details" } else { "" }]))
            tbody {
                @for one in members {
                    @let name = known_as(&one.player, &one.full_name);
                    tr {
                        th.text.name scope="row" {
                            (player(name, &one.player_id))
                            @if one.role() > ClubRole::Member { " " span.mark { (one.role().name()) } }
                            @if one.invited { " " span.mark { "invited" } }
                            @if manages && !one.has_account { " " span.mark { "no account" } }
                        }
                        @if has_numbers { td.wide { bdi { (one.number()) } } }
                        @if manages {
                            td { a href={ (path(club, "/members/~")) (one.player_id) } { "Manage" span.unseen { " " (name) } } }
                        }
                    }
                }
            }
        }
    }
}

fn additions(here: &str, form: &Form) -> Markup {
    let typed = |name| form.value("add", name, "");
    html! {
        section {
            h2 { "Add a member" }
            form.fields id="add" method="post" action=(here) {
                label { "Full name" input name="full_name" value=(typed("full_name")) required autocomplete="off"; }
                label { "E-mail address, for an invitation" input type="email" name="email" value=(typed("email")) autocomplete="off"; }
                div.beside {
                    label { "Member number" input name="number" value=(typed("number")) autocomplete="off"; }
                    label { "Role" (select("role", &typed("role"), roles())) }
                }
                button.main name="do" value="add" { "Add them" }
            }
        }
        section {
            h2 { "Invite someone who has an account" }
            form.fields id="invite" method="post" action=(here) {
                div.beside {
                    label { "The account's name" input name="player" value=(form.value("invite", "player", "")) required autocomplete="off" autocapitalize="none"; }
                    label { "Role" (select("role", &form.value("invite", "role", ""), roles())) }
                }
                button name="do" value="invite" { "Invite them" }
            }
        }
    }
}

pub(super) async fn send(visit: Visit, Path(club): Path<String>, body: Bytes) -> Answer<Response> {
    let (form, id) = (Form::sent(body), club.clone());
    let [player, full_name, number, email, claim] =
        ["player", "full_name", "number", "email", "claim"].map(|name| form.get(name));
    let role = ClubRole::named(&form.get("role")).into();
    let done = match form.get("do").as_str() {
        "add" | "invite" => ask!(
            visit,
            clubs.add_member(AddMemberRequest { id, player, role, full_name, number, email })
        )
        .map(drop),
        "invite-all" => ask!(visit, clubs.invite_members(ClubRequest { id })).map(drop),
        what @ ("approve" | "refuse") => ask!(
            visit,
            clubs.decide_claim(DecideClaimRequest { id, claim, approve: what == "approve" })
        )
        .map(drop),
        _ => Err(form::unknown()),
    };
    finish(done, form, (&club, "/members"), |form| draw(&visit, club.clone(), form)).await
}
