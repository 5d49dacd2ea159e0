//! The director's page: every table and call as it is now, and all that a director can do.

use std::time::Duration;

use axum::extract::Path;
use axum::response::Response;
use gps_bridge::Seat;
use gps_proto::limits::{LINE_CHARS, TITLE_CHARS};
use gps_proto::v1::tournament::{Format, Repeat, State};
use gps_proto::v1::*;
use gps_views::tournament::terms;
use maud::{Markup, html};
use tonic::Status;

use super::{form, has_ended, name_field, names, polled, request, when};
use crate::layout::Answer;
use crate::live::{self, Part};
use crate::visit::{Visit, ask};

const REFRESH: Duration = Duration::from_secs(1);
/// A table that has waited so long for one move is marked.
const LONG_WAIT: i32 = 45;
const AWARDS: [(&str, &str); 6] = [
    ("", "None: I give a score"),
    ("NS A; EW A", "Average to both"),
    ("NS A+; EW A-", "NS average-plus, EW minus"),
    ("NS A-; EW A+", "EW average-plus, NS minus"),
    ("NS A+; EW A+", "Average-plus to both"),
    ("NS A-; EW A-", "Average-minus to both"),
];

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    visit.account()?;
    let (tournament, parts) = draw(&visit, &id).await?;
    let content = html! {
        (live::connection(&format!("/tournaments/{}/director/stream", tournament.id)))
        @for (_, part) in parts { (part) }
    };
    let lead = html! { (terms(&tournament)) " · " a href={ "/tournaments/" (tournament.id) "?stay=1" } { "the players' page and standings" } };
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
        ("tools", tools(&tournament)),
        ("entries", entries(&tournament, &field)),
    ];
    Ok((tournament, parts))
}

fn is_in_round(tournament: &Tournament) -> bool {
    tournament.state() == State::Running && tournament.format() != Format::Solo
}

fn text_field(label: &str, name: &str) -> Markup {
    html! { label { (label) input type="text" name=(name) maxlength=(LINE_CHARS) autocomplete="off"; } }
}

fn number_field(label: &str, name: &str, is_required: bool) -> Markup {
    html! { label.short { (label) input type="number" name=(name) min="1" required[is_required]; } }
}

fn now(tournament: &Tournament, progress: &TournamentProgress) -> Markup {
    let done = progress.tables.iter().filter(|table| table.finished).count();
    html! {
        section id="now" {
            p.now { (when(tournament)) }
            @if !tournament.note.is_empty() { p { bdi { (tournament.note) } } }
            @if tournament.state() == State::Open {
                (form(tournament, "start", html! { button.main { "Start now" } }))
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
            ul.listing { @for call in &progress.calls { li id={ "call-" (call.player) } {
                div {
                    b { "Table " (call.table) @if call.round != tournament.round { " in round " (call.round) } } ", " bdi { (call.player) }
                    @if !call.text.is_empty() { ": " bdi { (call.text) } }
                }
                (form(tournament, "answer", html! {
                    input type="hidden" name="table" value=(call.table);
                    (text_field("Your answer to the table", "text")) button.main { "Done" }
                }))
                @if !progress.playing && is_in_round(tournament) && call.round == tournament.round { (visit_button(tournament, call.table)) }
            } } }
        }
    }
}

fn unsettled(tournament: &Tournament, progress: &TournamentProgress) -> Markup {
    html! {
        section id="unsettled" hidden[progress.unsettled.is_empty()] {
            h2 { "Boards that time ran out on" }
            p.note { "Each is scored by perfect play from where it stopped, or averaged if it had no contract. That stands unless you rule on it below." }
            ul.listing { @for one in &progress.unsettled { li { div {
                @if tournament.state() == State::Finished { a href={ "/boards/" (one.board_id) } { "Board " (one.board) } } @else { "Board " (one.board) }
                " at table " (one.table)
            } } } }
        }
    }
}

fn rooms(tournament: &Tournament, progress: &TournamentProgress) -> Markup {
    let minutes = |seconds: i32| format!("{}:{:02}", seconds / 60, seconds % 60);
    html! {
        section id="rooms" hidden[progress.tables.is_empty()] {
            h2 { "Tables" }
            div.rooms { @for table in &progress.tables {
                @let name = |seat: Seat| table.players.get(seat as usize).filter(|name| !name.is_empty()).map_or("a robot", String::as_str);
                @let awaited = table.awaited.as_ref().and_then(|seat| seat.parse::<Seat>().ok());
                @let is_troubled = table.slow.is_some() || !table.away.is_empty() || awaited.is_some() && table.waited_seconds >= LONG_WAIT;
                article.troubled[is_troubled && !table.finished] id={ "table-" (table.number) } {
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
                    @if let Some(side) = &table.slow { p { b { (side) " are slow" } } }
                    @if !table.away.is_empty() { p { b { "Away: " bdi { (table.away.join(", ")) } } } }
                    @if !progress.playing { (visit_button(tournament, table.number)) }
                }
            } }
        }
    }
}

fn tools(tournament: &Tournament) -> Markup {
    let is_correctable = tournament
        .provisional_until
        .is_some_and(|until| until.seconds > jiff::Timestamp::now().as_second());
    let is_solo = tournament.format() == Format::Solo;
    html! {
        div.columns id="tools" {
            @if is_in_round(tournament) || is_correctable { section id="ruling" {
                h2 { "Average or adjust a board" }
                (form(tournament, "rule", html! {
                    (number_field("Table", "table", true)) (number_field("Board", "board", true))
                    label { "An average" select name="award" { @for (ruling, text) in AWARDS { option value=(ruling) { (text) } } } }
                    (text_field("Or North-South's score", "score")) (text_field("Reason", "reason"))
                    button.main { "Give the ruling" }
                }))
                p.note { "A score is a number such as -420, or a whole ruling such as NS 60% of 420 and 40% of -50; EW A-." }
            } }
            @if !has_ended(tournament) { section id="announcing" {
                h2 { "Announce" }
                @if !tournament.announcement.is_empty() { p.note id="announced" { "Last said: " bdi { (tournament.announcement) } } }
                (form(tournament, "announce", html! { (text_field("To every table", "text")) button { "Announce" } }))
            } }
            @if is_in_round(tournament) { section id="undoing" {
                h2 { "Allow an undo" }
                (form(tournament, "undo", html! {
                    (number_field("Table", "table", true))
                    label { "Whose last call or card" select name="seat" { @for seat in Seat::ALL { option value=(seat) { (seat.name()) } } } }
                    button { "Take it back" }
                }))
            } }
            @if !has_ended(tournament) && !is_solo { section id="substituting" {
                h2 { "Substitute" }
                (form(tournament, "substitute", html! {
                    (name_field("Who goes", "player", true)) (name_field("Who comes, or empty for a robot", "substitute", false)) button { "Substitute" }
                }))
            } }
            @if !has_ended(tournament) {
                section id="entering" {
                    h2 { @if is_in_round(tournament) { "Take a late entry" } @else { "Add an entry" } }
                    (form(tournament, "enter", html! {
                        @for place in 1..=tournament.format().players() { (name_field(&format!("Player {place}"), "player", true)) }
                        @if tournament.format().players() == 4 { label { "The team's name" input type="text" name="name" maxlength=(TITLE_CHARS); } }
                        button { "Enter them" }
                    }))
                }
                section id="cancelling" { details { summary { "Cancel the tournament" }
                    p { "It ends with no result, and this cannot be undone." }
                    (form(tournament, "cancel", html! {
                        (text_field("Reason", "reason"))
                        @if tournament.repeat() != Repeat::Unspecified && tournament.state() == State::Open {
                            label.tick { input type="checkbox" name="stop_repeating"; "And all later games" }
                        }
                        button { "Cancel it" }
                    }))
                } }
            }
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
