//! The list of clubs, and making one.

use axum::body::Bytes;
use axum::response::{IntoResponse, Response};
use gps_proto::v1::{Club, CreateClubRequest, ListClubsRequest};
use maud::{Markup, html};

use super::{path, time_zone_field};
use crate::form::Form;
use crate::layout::{Answer, Page};
use crate::parts::address;
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit) -> Answer {
    draw(&visit, Form::default()).await
}

async fn draw(visit: &Visit, form: Form) -> Answer {
    let (search, page_token) = (visit.query("search"), visit.query("after"));
    let own =
        ask!(visit, clubs.list_clubs(ListClubsRequest { mine: true, ..Default::default() }))?.clubs;
    let request = ListClubsRequest { search: search.clone(), page_token, ..Default::default() };
    let all = ask!(visit, clubs.list_clubs(request))?;
    let typed = |name| form.value("create", name, "");
    let content = html! {
        (form.outcome(visit, &[("leave", "You are no longer on that club's list."), ("delete", "The club is deleted.")]))
        div.columns {
            div {
                @if !own.is_empty() { section id="own" { h2 { "Your clubs" } (list(&own)) } }
                section {
                    h2 { "Every club" }
                    form.search action="/clubs" role="search" {
                        input type="search" name="search" value=(search) placeholder="Find a club" aria-label="Find a club by name";
                        button { "Search" }
                    }
                    @if all.clubs.is_empty() { p { "No club is found." } } @else { (list(&all.clubs)) }
                    @if !all.next_page_token.is_empty() {
                        p.actions { a.button href=(address("/clubs", &[("search", &search), ("after", &all.next_page_token)])) { "More clubs →" } }
                    }
                }
            }
            @if visit.is_organiser() {
                section {
                    h2 { "Make a club" }
                    form.fields id="create" method="post" action="/clubs" {
                        label { "Its name" input name="name" value=(typed("name")) required; }
                        label {
                            "A short name for its address"
                            input name="id" value=(typed("id")) required autocapitalize="none" spellcheck="false";
                            span.note { "2 to 24 letters or digits, such as oxford. It cannot be changed." }
                        }
                        (time_zone_field(&typed("time_zone")))
                        button.main name="do" value="create" { "Make the club" }
                    }
                }
            }
        }
        @if !visit.is_organiser() { p.note { "To make a club here, ask an admin to make you an organiser." } }
    };
    Ok(Page::new("Clubs", content).after(form.refusal.as_ref()))
}

fn list(clubs: &[Club]) -> Markup {
    html! {
        ul.rows {
            @for club in clubs {
                li { a href=(path(club, "")) { bdi { (club.name) } } @if club.invited { " " span.mark { "has invited you" } } }
            }
        }
    }
}

pub(super) async fn send(visit: Visit, body: Bytes) -> Answer<Response> {
    let form = Form::sent(body);
    let [id, name, time_zone] = ["id", "name", "time_zone"].map(|name| form.get(name));
    match ask!(visit, clubs.create_club(CreateClubRequest { id, name, time_zone })) {
        Ok(club) => Ok(form.done(&path(&club, ""))),
        Err(refusal) => Ok(draw(&visit, form.refused(refusal)).await?.into_response()),
    }
}
