//! The director's page: every table, call and entry as it is now.

use std::time::Duration;

use axum::extract::Path;
use axum::response::Response;
use gps_bridge::Seat;
use gps_proto::v1::tournament::State;
use gps_proto::v1::*;
use gps_views::tournament::terms;
use maud::{Markup, html};
use tonic::Status;

use super::tools::{self, ruling_form, text_field};
use super::{form, has_ended, is_in_round, members, names, polled, request, when};
use crate::form::checkbox;
use crate::layout::Answer;
use crate::live::{self, Part};
use crate::visit::{Visit, ask};

const REFRESH: Duration = Duration::from_secs(1);
/// A table that has waited so long for one move is marked.
const LONG_WAIT: i32 = 45;

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    visit.account()?;
    let (tournament, parts) = draw(&visit, &id).await?;
    let content = html! {
        (live::connection(&format!("/tournaments/{}/director/stream", tournament.id)))
        @for (_, part) in parts { (part) }
        (members(&visit, &tournament).await)
    };
    let lead = html! { (terms(&tournament)) " · " a href={ "/tournaments/" (tournament.id) "?stay=here" } { "the players' page and standings" } };
    Ok(super::page(format!("Directing {}", tournament.title), content).lead(lead))
}

pub(super) async fn changes(visit: Visit, Path(id): Path<String>) -> Response {
    let redraw = async |visit: Visit, id: String| Ok((draw(&visit, &id).await?.1, Some(REFRESH)));
    live::events(polled(move || redraw(visit.clone(), id.clone())))
}

async fn draw(visit: &Visit, id: &str) -> Result<(Tournament, Vec<Part>), Status> {
    let progress = ask!(visit, tournaments.get_progress(request(id)))?;
    let tournament = ask!(visit, tournaments.get_tournament(request(id)))?;
    let field = ask!(visit, tournaments.list_entries(request(id)))?;
    let parts = vec![
        ("now", now(&tournament, &progress)),
        ("calls", calls(&tournament, &progress)),
        ("unsettled", unsettled(&tournament, &progress)),
        ("rooms", rooms(&tournament, &progress)),
        ("tools", tools::all(&tournament, &progress, &field)),
        ("entries", entries(&tournament, &field)),
    ];
    Ok((tournament, parts))
}

fn now(tournament: &Tournament, progress: &TournamentProgress) -> Markup {
    let done = progress.tables.iter().filter(|table| table.finished).count();
    html! {
        section id="now" {
            p.now { (when(tournament)) }
            @if !tournament.note.is_empty() { p { bdi { (tournament.note) } } }
            @if tournament.state() == State::Open {
                (form(tournament, "start", html! {
                    button.main { "Start now" }
                    @if tournament.rounds > 1 { (checkbox("fit", true, "If the field is too small for so many rounds, play fewer and longer ones.")) }
                }))
            } @else if is_in_round(tournament) {
                p { (done) " of " (progress.tables.len()) " tables have finished this round." }
                div.row id="clock-buttons" {
                    @if tournament.paused { (form(tournament, "resume", html! { button.main { "Go on" } })) }
                    @else { (form(tournament, "pause", html! { button { "Pause" } })) }
                    (form(tournament, "time", html! { button name="minutes" value="2" { "Add 2 minutes" } button name="minutes" value="5" { "Add 5 minutes" } }))
                    @if progress.playing { a.button href={ "/tournaments/" (tournament.id) } target="_blank" { "Your own table" } }
                }
            } @else if tournament.state() == State::Finished {
                p.actions { a.button.main href={ "/events/" (tournament.event_id()) } { "The result" } }
            }
        }
    }
}

/// It opens a tab of its own, so that this page stays in view.
fn visit_button(tournament: &Tournament, table: i32) -> Markup {
    html! {
        form method="post" action={ "/tournaments/" (tournament.id) } target="_blank" {
            input type="hidden" name="do" value="visit";
            button name="table" value=(table) { "Visit table " (table) }
        }
    }
}

fn calls(tournament: &Tournament, progress: &TournamentProgress) -> Markup {
    html! {
        section id="calls" role="status" hidden[progress.calls.is_empty()] {
            h2 { "Calls waiting" }
            ul.calls { @for call in &progress.calls { li id={ "call-" (call.player) } {
                @let table = progress.tables.iter().find(|table| table.number == call.table && call.round == tournament.round);
                p.now {
                    "Table " (call.table) @if call.round != tournament.round { " in round " (call.round) } ", " bdi { (call.player) }
                    @if !call.text.is_empty() { ": " bdi { (call.text) } }
                }
                @if let Some(table) = table { (remedies(tournament, progress, table, &call.player)) }
                (form(tournament, "answer", html! {
                    input type="hidden" name="table" value=(call.table);
                    (text_field("Your answer", "text")) button.main { "Done" }
                }))
            } } }
        }
    }
}

/// What a call most often needs.
fn remedies(
    tournament: &Tournament,
    progress: &TournamentProgress,
    table: &TableProgress,
    caller: &str,
) -> Markup {
    let seat =
        table.players.iter().position(|name| name == caller).and_then(|place| Seat::ALL.get(place));
    html! {
        div.row {
            @if !progress.playing { (visit_button(tournament, table.number)) }
            @if let Some(seat) = seat.filter(|_| table.board.is_some()) { (form(tournament, "undo", html! {
                input type="hidden" name="table" value=(table.number);
                button name="seat" value=(seat) { "Take back " bdi { (caller) } "'s last move" }
            })) }
        }
        details { summary { "Average or adjust a board" } (ruling_form(tournament, Some(table.number), table.board)) }
    }
}

fn unsettled(tournament: &Tournament, progress: &TournamentProgress) -> Markup {
    html! {
        section id="unsettled" hidden[progress.unsettled.is_empty()] {
            h2 { "Boards that were not finished" }
            p.note { "Each is scored by perfect play from where it stopped, or averaged if it had no contract. That stands unless you rule on it." }
            ul.listing { @for one in &progress.unsettled { li id={ "unsettled-" (one.board) "-" (one.table) } {
                div {
                    @if tournament.state() == State::Finished { a href={ "/boards/" (one.board_id) } { "Board " (one.board) } } @else { "Board " (one.board) }
                    " at table " (one.table)
                }
                @if tools::may_rule(tournament) { details { summary { "Rule on it" } (ruling_form(tournament, Some(one.table), Some(one.board))) } }
            } } }
        }
    }
}

fn rooms(tournament: &Tournament, progress: &TournamentProgress) -> Markup {
    let minutes = |seconds: i32| format!("{}:{:02}", seconds / 60, seconds % 60);
    html! {
        section id="rooms" hidden[progress.tables.is_empty()] {
            h2 { "Tables" }
            p.note { "Beside each pair is the time that it has taken in this round." }
            div.rooms { @for table in &progress.tables {
                @let name = |seat: Seat| table.players.get(seat as usize).filter(|name| !name.is_empty()).map_or("a robot", String::as_str);
                @let awaited = table.awaited.as_ref().and_then(|seat| seat.parse::<Seat>().ok());
                @let has_called = progress.calls.iter().any(|call| (call.round, call.table) == (tournament.round, table.number));
                @let is_troubled = table.slow.is_some() || !table.away.is_empty() || awaited.is_some() && table.waited_seconds >= LONG_WAIT;
                article.troubled[is_troubled && !table.finished || has_called].done[table.finished] id={ "table-" (table.number) } {
                    h3 {
                        "Table " (table.number) " · "
                        @match table.board {
                            Some(board) => { "board " (board) }
                            None if table.finished => { "finished" }
                            None => { "between boards" }
                        }
                    }
                    p { "NS " bdi { (name(Seat::North)) " & " (name(Seat::South)) } " " span.note { (minutes(table.seconds_ns)) } }
                    p { "EW " bdi { (name(Seat::East)) " & " (name(Seat::West)) } " " span.note { (minutes(table.seconds_ew)) } }
                    p.note { @if let Some(seat) = awaited { "Waiting for " bdi { (name(seat)) } ", " (minutes(table.waited_seconds)) } @else { "\u{a0}" } }
                    @if has_called { p { b { "Has called you" } } }
                    @if let Some(side) = &table.slow { p { b { (side) " are slow" } } }
                    @if !table.away.is_empty() { p { b { "Away: " bdi { (table.away.join(", ")) } } } }
                    @if !progress.playing { (visit_button(tournament, table.number)) }
                }
            } }
        }
    }
}

fn entries(tournament: &Tournament, field: &ListEntriesResponse) -> Markup {
    html! {
        section id="entries" {
            h2 { "Entries: " (tournament.entries) }
            ul.listing { @for entry in &field.entries { li id={ "entry-" (entry.id) } {
                div { (names(entry)) }
                @if !entry.withdrawn && !has_ended(tournament) { details { summary { "Withdraw" }
                    (form(tournament, "withdraw", html! { button name="entry" value=(entry.id) { "Withdraw this entry" } }))
                } }
            } } }
            @if !field.partners_wanted.is_empty() { p { "Partner wanted: " bdi { (field.partners_wanted.join(", ")) } } }
        }
    }
}
