//! A season, night by night.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use gps_proto::v1::*;
use gps_views::{season, standing};
use maud::{Markup, html};

use crate::form::{self, Form, button};
use crate::layout::{Answer, Page};
use crate::parts::{address, day_text, holders};
use crate::visit::{Visit, ask};

pub(super) async fn draw(visit: &Visit, id: String, form: &Form) -> Answer {
    let all = ask!(visit, clubs.get_season(GetSeasonRequest { id }))?;
    let (terms, ladder) =
        (all.terms.clone().unwrap_or_default(), all.ladder.clone().unwrap_or_default());
    let club = match terms.club.clone() {
        id if id.is_empty() => None,
        id => Some(ask!(visit, clubs.get_club(ClubRequest { id }))?),
    };
    let path = format!("/ladders/{}", ladder.id);
    let standings = Vec::from_iter(all.rows.iter().filter_map(|row| row.standing.clone()));
    let done = [
        ("save", "The season is published."),
        ("close", "The season is closed."),
        ("reopen", "The season is open again."),
    ];
    let content = html! {
        (form.outcome(visit, &done))
        p id="terms" { bdi { (season::terms(&terms, day_text)) } }
        section.grid tabindex="0" aria-label="The standings, night by night" {
            @if all.rows.is_empty() { p { "No night counts yet." } } @else { (grid(visit, &all, &ladder)) }
        }
        p.note {
            @if all.nights.len() > 1 { span.narrow-only { "Slide the table sideways for the other nights. " } }
            @if terms.best.is_some() { "A night that is " s { "struck out" } " is dropped. " }
            @if let Some(note) = standing::provisional_note(&ladder, &standings) { (note) }
        }
        div.actions {
            @if !all.rows.is_empty() { a.button href={ (path) "/csv" } { "Download as CSV" } }
            @if club.as_ref().is_some_and(|club| club.role() >= ClubRole::Director) {
                @if terms.closed {
                    (button(&path, "reopen", &[], html! { "Reopen it" }))
                } @else {
                    a.button href=(address(&format!("/clubs/{}/seasons", terms.club), &[("edit", &ladder.id)])) { "Change it" }
                    (button(&path, "close", &[], html! { "Close it" }))
                }
                (button(&path, "remove", &[], html! { "Remove it" }))
            }
        }
    };
    let page = Page::new(ladder.title, content).after(form.refusal.as_ref());
    Ok(match club {
        Some(club) => page.lead(html! { a href={ "/clubs/" (club.id) } { bdi { (club.name) } } }),
        None => page,
    })
}

fn grid(visit: &Visit, all: &Season, ladder: &Ladder) -> Markup {
    let is_for_pairs = all.terms.as_ref().is_some_and(|terms| terms.pairs);
    let figure = |score: f64| ladder.figure(score).replace('-', "−");
    let sought = visit.query("around");
    html! {
        table.results {
            thead {
                tr {
                    th scope="col" { "Rank" }
                    th.text.who scope="col" { @if is_for_pairs { "Pair" } @else { "Player" } }
                    th scope="col" { @if ladder.unit == "slams" { "Slams" } @else { "Score" } }
                    th scope="col" { @if ladder.by_nights { "Nights" } @else { "Boards" } }
                    @for night in &all.nights {
                        @let day = day_text(&night.day);
                        th scope="col" {
                            a href={ "/events/" (night.event_id) } title={ (night.title) ", " (day) } {
                                (day.rsplit_once(' ').map_or(&*day, |(short, _)| short))
                            }
                        }
                    }
                }
            }
            tbody {
                @for (row, own) in all.rows.iter().filter_map(|row| Some((row, row.standing.as_ref()?))) {
                    @let is_own = standing::players(own).any(|(_, id)| visit.is_me(id) || sought.strip_prefix('~') == Some(id));
                    tr.first[own.rank == 1].own[is_own] {
                        td { (own.rank) }
                        th.text.who scope="row" { (holders(own)) @if own.provisional { " " span.mark { "provisional" } } }
                        td.strong { (figure(own.average)) }
                        td { (own.played) }
                        @for cell in season::cells(all, row) {
                            td {
                                @if let Some(cell) = cell {
                                    @let score = figure(cell.score);
                                    @if cell.dropped { s { (score.trim_end_matches('%')) } span.unseen { " dropped" } } @else { (score.trim_end_matches('%')) }
                                    @if cell.handicap != 0.0 { span.mark.ruling { (format!("{:+.2}", cell.handicap).replace('-', "−")) } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

pub(super) async fn send(visit: Visit, Path(id): Path<String>, body: Bytes) -> Answer<Response> {
    let (form, own) = (Form::sent(body), id.clone());
    let done = match form.get("do").as_str() {
        what @ ("close" | "reopen") => ask!(
            visit,
            clubs.close_season(CloseSeasonRequest { id: own, reopen: what == "reopen" })
        )
        .map(|season| format!("/ladders/{}", season.id)),
        "remove" => ask!(visit, duplicate.remove_club_ladder(RemoveClubLadderRequest { id: own }))
            .map(|season| format!("/clubs/{}/seasons", season.club)),
        _ => Err(form::unknown()),
    };
    match done {
        Ok(path) => Ok(form.done(&path)),
        Err(refusal) => Ok(draw(&visit, id, &form.refused(refusal)).await?.into_response()),
    }
}
