//! Tournaments: the `calendar`, `making` one, a `player`'s page of one, its `director`'s with their
//! `tools`, and the `forms` that those two send.

mod calendar;
mod director;
mod forms;
mod making;
mod player;
mod tools;

use std::time::Duration;

use axum::Router;
use axum::routing::{get, post};
use futures_util::{Stream, stream};
use gps_proto::v1::tournament::{Format, State};
use gps_proto::v1::{ClubRequest, Tournament, TournamentEntry, TournamentRequest};
use gps_views::tournament::{clock, stage};
use jiff::Timestamp;
use maud::{Markup, html};
use tonic::Status;

use crate::layout::Page;
use crate::live::Part;
use crate::visit::{Visit, ask};

pub(super) fn router() -> Router {
    Router::new()
        .route("/tournaments", get(calendar::page))
        .route("/tournaments/stream", get(calendar::changes))
        .route("/tournaments/challenge", post(calendar::challenge))
        .route("/tournaments/new", get(making::form).post(making::send))
        .route("/tournaments/{id}", get(player::page).post(forms::send))
        .route("/tournaments/{id}/stream", get(player::changes))
        .route("/tournaments/{id}/director", get(director::page))
        .route("/tournaments/{id}/director/stream", get(director::changes))
}

fn page(title: impl Into<String>, content: Markup) -> Page {
    Page::new(title, content).script("/tournament.js").style("/tournament.css")
}

fn request(id: &str) -> TournamentRequest {
    TournamentRequest { id: id.to_owned() }
}

fn has_ended(tournament: &Tournament) -> bool {
    matches!(tournament.state(), State::Finished | State::Cancelled)
}

fn is_in_round(tournament: &Tournament) -> bool {
    tournament.state() == State::Running && tournament.format() != Format::Solo
}

/// The script shows it in the visitor's own zone.
fn time(seconds: i64) -> Markup {
    let time = Timestamp::from_second(seconds).unwrap_or_default();
    html! { time datetime=(time) data-local { (time.strftime("%a %-d %b, %H:%M UTC")) } }
}

/// How far it has got, with the time that matters now.
fn when(tournament: &Tournament) -> Markup {
    html! {
        @match (tournament.state(), tournament.starts_at, tournament.ends_at) {
            (State::Open, Some(start), _) => { "Starts " (time(start.seconds)) }
            (State::Open, None, _) => { "Starts when the director says" }
            (State::Running, _, Some(end)) if tournament.format() == Format::Solo => { "Open until " (time(end.seconds)) }
            (State::Running, _, Some(end)) => { (stage(tournament)) " · " (clock(end.seconds, tournament.paused, Timestamp::now().as_second())) }
            (_, start, _) => { (stage(tournament)) @if let Some(start) = start { " · " (time(start.seconds)) } }
        }
    }
}

fn names(entry: &TournamentEntry) -> Markup {
    html! {
        @if let Some(number) = entry.number { (number) ". " }
        @if !entry.name.is_empty() { b { bdi { (entry.name) } } ": " }
        bdi { (entry.players.join(" & ")) }
        @if entry.withdrawn { span.note { "Withdrawn" } }
        @else if !entry.waiting.is_empty() { span.note { "Waiting for " (entry.waiting.join(" and ")) " to accept" } }
    }
}

/// A form that does one thing to a tournament.
fn form(tournament: &Tournament, what: &str, content: Markup) -> Markup {
    html! {
        form.row method="post" action={ "/tournaments/" (tournament.id) } data-does=(what) data-send {
            input type="hidden" name="do" value=(what);
            (content)
        }
    }
}

fn name_field(label: &str, name: &str, is_required: bool) -> Markup {
    html! { label { (label) input type="text" name=(name) list="members" required[is_required] autocapitalize="none" autocomplete="off"; } }
}

/// The names that a [`name_field`] offers to someone who is in the tournament's club.
async fn members(visit: &Visit, tournament: &Tournament) -> Markup {
    let Some(id) = tournament.club.clone().filter(|_| visit.me.is_some()) else { return html! {} };
    let members = ask!(visit, clubs.list_members(ClubRequest { id })).unwrap_or_default().members;
    html! {
        datalist id="members" { @for one in members.iter().filter(|one| one.has_account && !one.invited) {
            option value=(one.player) { (one.full_name) }
        } }
    }
}

/// The parts that `draw` gives now, and after each rest that it asks for. With no rest they stay as
/// they are. It ends at a refusal, and the script then connects again.
fn polled<F>(draw: impl Fn() -> F + Send + 'static) -> impl Stream<Item = Vec<Part>> + Send
where
    F: Future<Output = Result<(Vec<Part>, Option<Duration>), Status>> + Send,
{
    stream::unfold(Some(Duration::ZERO), move |rest| {
        let drawing = draw();
        async move {
            match rest {
                Some(rest) => tokio::time::sleep(rest).await,
                None => std::future::pending().await,
            }
            drawing.await.ok()
        }
    })
}
