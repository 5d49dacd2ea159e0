//! The names in a club's results. A member claims theirs, and a director merges, renames or hides one.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use gps_proto::v1::*;
use gps_views::words::count;
use maud::{Markup, html};

use super::{path, with_role};
use crate::form::{self, Form, button};
use crate::layout::Answer;
use crate::parts::{address, day, player};
use crate::visit::{Visit, ask};

const DONE: &[(&str, &str)] = &[
    ("claim", "Your claim waits for the manager. The results are yours once it is approved."),
    ("withdraw", "Your claim is withdrawn."),
    ("merge", "The two are one."),
    ("split", "They have their own results again."),
    ("rename", "The name is changed."),
    ("hide", "They are no longer named in public."),
    ("show", "They are named in public again."),
    ("erase", "They are erased."),
];

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    draw(&visit, id, Form::default()).await
}

async fn draw(visit: &Visit, id: String, form: Form) -> Answer {
    let (club, me) = (with_role(visit, id.clone(), ClubRole::Member).await?, visit.account()?);
    // Someone who looks for their own results starts with their surname.
    let surname = me.full_name.rsplit(' ').next().filter(|_| !visit.query("mine").is_empty());
    let search = surname.map_or(visit.query("search"), str::to_owned);
    let request = ListClubGuestsRequest {
        id: id.clone(),
        search: search.clone(),
        page_token: visit.query("after"),
        page_size: 50,
    };
    let page = ask!(visit, clubs.list_club_guests(request))?;
    let claims = ask!(visit, clubs.list_claims(ClubRequest { id }))?.claims;
    let (list, directs) = (path(&club, "/names"), club.role() >= ClubRole::Director);
    let here = &address(&list, &[("search", &search)]);
    let shown = Vec::from_iter(page.guests.iter().filter(|guest| directs || guest.events > 0));
    let content = html! {
        (form.outcome(visit, DONE))
        p { "These are the names in the club's results. Until someone claims one, it is a player with no account." }
        form.search action=(list) role="search" {
            input type="search" name="search" value=(search) placeholder="Part of a name" aria-label="Part of a name";
            button { "Search" }
        }
        section {
            @if shown.is_empty() { p { "No name is found. Try a part of it." } }
            ul.rows id="names" {
                @for guest in shown {
                    @let own = [("guest", &*guest.id)];
                    li.with-buttons {
                        span { (player(&guest.name, &guest.id)) " " (facts(guest)) }
                        @if guest.merged_into.is_some() {
                            @if directs { (button(here, "split", &own, html! { "Split" })) }
                        } @else {
                            @match claims.iter().find(|claim| claim.guest_id == guest.id && claim.player_id == me.id) {
                                Some(claim) => (button(here, "withdraw", &[("claim", &claim.id)], html! { "Withdraw my claim" })),
                                None => (button(here, "claim", &own, html! { "This is me" })),
                            }
                            @if directs { (upkeep(&club, here, guest)) }
                        }
                    }
                }
            }
        }
        @if !page.next_page_token.is_empty() {
            nav.pager aria-label="Pages" {
                a.button rel="next" href=(address(&list, &[("search", &search), ("after", &page.next_page_token)])) { "More names →" }
            }
        }
    };
    Ok(super::page(&club, "Names", &form, content))
}

fn facts(guest: &Guest) -> Markup {
    html! {
        span.note {
            @if let Some(host) = &guest.merged_into {
                "is " bdi { (host) }
            } @else {
                (count(guest.events, "night"))
                @if !guest.last_played.is_empty() { ", last on " (day(&guest.last_played)) }
            }
            @if let Some(number) = &guest.member_number { " · number " bdi { (number) } }
            @if guest.hidden { " · not named in public" }
        }
    }
}

fn upkeep(club: &Club, here: &str, guest: &Guest) -> Markup {
    let own = html! { input type="hidden" name="guest" value=(guest.id); };
    html! {
        details {
            summary { "Change" span.unseen { " " (guest.name) } " (~" (guest.id) ")" }
            form.fields method="post" action=(here) {
                (own)
                label { "Their name" input name="new_name" value=(guest.name) required autocomplete="off"; }
                button name="do" value="rename" { "Rename" }
            }
            form.fields method="post" action=(here) {
                (own)
                label { "They are the same person as (a name, or its ~number)" input name="into" required autocomplete="off"; }
                button name="do" value="merge" { "Merge" }
            }
            form.fields method="post" action=(here) {
                (own)
                @if guest.hidden { button name="do" value="show" { "Name them in public" } } @else { button name="do" value="hide" { "Do not name them in public" } }
            }
            @if club.role() == ClubRole::Manager {
                form.fields method="post" action=(here) {
                    (own)
                    label.check { input type="checkbox" required; span { "I know that erasing them cannot be undone." } }
                    button name="do" value="erase" { "Erase them for good" }
                }
            }
        }
    }
}

pub(super) async fn send(visit: Visit, Path(id): Path<String>, body: Bytes) -> Answer<Response> {
    let form = Form::sent(body);
    let (name, club, what) = (format!("~{}", form.get("guest")), id.clone(), form.get("do"));
    let done = match what.as_str() {
        "claim" => {
            ask!(visit, clubs.claim_guest(ClaimGuestRequest { id: club, guest: name })).map(drop)
        }
        "withdraw" => ask!(
            visit,
            clubs.decide_claim(DecideClaimRequest {
                id: club,
                claim: form.get("claim"),
                approve: false
            })
        )
        .map(drop),
        "merge" => ask!(
            visit,
            duplicate.merge_guest(MergeGuestRequest { name, club, into: form.get("into") })
        )
        .map(drop),
        "split" => ask!(visit, duplicate.split_guest(SplitGuestRequest { name, club })).map(drop),
        "erase" => ask!(visit, duplicate.erase_guest(EraseGuestRequest { name, club })).map(drop),
        "rename" | "hide" | "show" => {
            let (new_name, hidden) = match what.as_str() {
                "rename" => (Some(form.get("new_name")), None),
                _ => (None, Some(what == "hide")),
            };
            ask!(visit, duplicate.update_guest(UpdateGuestRequest { name, club, new_name, hidden }))
                .map(drop)
        }
        _ => Err(form::unknown()),
    };
    Ok(match done {
        Ok(()) => {
            let query = [("search", &*visit.query("search")), ("done", &what)];
            Redirect::to(&address(&format!("/clubs/{id}/names"), &query)).into_response()
        }
        Err(refusal) => draw(&visit, id, form.refused(refusal)).await?.into_response(),
    })
}
