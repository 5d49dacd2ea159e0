//! What is on, and what has lately been.

use std::time::Duration;

use axum::body::Bytes;
use axum::response::{Redirect, Response};
use gps_proto::v1::tournament::{Format, State};
use gps_proto::v1::{ChallengeRequest, ListTournamentsRequest, Tournament};
use gps_views::tournament::terms;
use maud::{Markup, html};
use tonic::Status;

use super::{has_ended, name_field, polled, when};
use crate::layout::{Answer, ways_in};
use crate::live;
use crate::parts::{address, older};
use crate::visit::{Visit, ask, field};

const REFRESH: Duration = Duration::from_secs(20);

pub(super) async fn page(visit: Visit) -> Answer {
    let (club, page_token) = (visit.query("club"), visit.query("after"));
    let request =
        ListTournamentsRequest { club: club.clone(), ended: true, page_size: 10, page_token };
    let ended = ask!(visit, tournaments.list_tournaments(request))?;
    let coming = coming(&visit).await?;
    let content = html! {
        (live::connection(&address("/tournaments/stream", &[("club", &club)])))
        (coming)
        div.columns {
            section {
                h2 { "Challenge a friend" }
                p { "You each play the same eight boards with robots, whenever it suits you in the next three days." }
                @if visit.me.is_some() {
                    form.row method="post" action="/tournaments/challenge" data-send {
                        (name_field("Your friend's name", "player", true)) button.main { "Challenge" }
                    }
                } @else { (ways_in(&visit)) }
            }
            section {
                h2 { "Run a tournament" }
                p { "A club's director or an organiser can run pairs, teams or a solo game, once or every week." }
                p.actions { a.button href=(address("/tournaments/new", &[("club", &club)])) { "Make a tournament" } }
            }
        }
        @if !ended.tournaments.is_empty() {
            section { h2 { "Ended" } (listing(&ended.tournaments)) }
            (older("/tournaments", &[("club", &club)], &ended.next_page_token))
        }
    };
    Ok(super::page("Tournaments", content))
}

pub(super) async fn changes(visit: Visit) -> Response {
    let summons = live::summons(visit.clone(), false);
    let draw = async |visit: Visit| Ok((vec![("coming", coming(&visit).await?)], Some(REFRESH)));
    live::events_until(polled(move || draw(visit.clone())), summons)
}

async fn coming(visit: &Visit) -> Result<Markup, Status> {
    let request =
        ListTournamentsRequest { club: visit.query("club"), page_size: 500, ..Default::default() };
    let mut all = ask!(visit, tournaments.list_tournaments(request))?.tournaments;
    all.sort_by_key(|one| !(one.invited || one.entered));
    Ok(html! {
        section id="coming" {
            h2 { "Now and to come" }
            @if all.is_empty() { p { "No tournament is planned." } } @else { (listing(&all)) }
        }
    })
}

/// What a tournament's page offers the visitor.
fn next_step(tournament: &Tournament) -> Option<&'static str> {
    match tournament.state() {
        _ if tournament.invited => Some("Answer"),
        State::Open if tournament.entered => Some("Your entry"),
        State::Open => Some("Enter"),
        State::Running if tournament.format() == Format::Solo => Some("Play"),
        State::Running if tournament.entered => Some("Go to your table"),
        _ => None,
    }
}

fn listing(tournaments: &[Tournament]) -> Markup {
    html! {
        ul.listing { @for one in tournaments {
            li.own[one.entered || one.invited] {
                div {
                    a href={ "/tournaments/" (one.id) } { bdi { (one.title) } }
                    span.note { @if let Some(club) = &one.club { (club) " · " } (terms(one)) }
                }
                div {
                    (when(one))
                    @if one.entered && !has_ended(one) { span.note { "You have entered" } } @else if one.invited { b.note { "You are invited" } }
                }
                @if let Some(step) = next_step(one) { a.button.main[one.entered || one.invited] href={ "/tournaments/" (one.id) } { (step) } }
            }
        } }
    }
}

pub(super) async fn challenge(visit: Visit, form: Bytes) -> Answer<Redirect> {
    visit.account()?;
    let request = ChallengeRequest { player: field(&form, "player"), ..Default::default() };
    Ok(Redirect::to(&format!("/tournaments/{}", ask!(visit, tournaments.challenge(request))?.id)))
}
