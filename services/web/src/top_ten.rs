//! The front page.

use axum::extract::State;
use axum::response::Response;
use gps_platform::Link;
use gps_proto::v1::scoreboards_client::ScoreboardsClient;
use gps_proto::v1::{GetScoreboardRequest, Ladder, Standing};
use http::StatusCode;
use maud::{Markup, html};

use crate::layout;

pub(crate) async fn page(State(mut scoreboards): State<ScoreboardsClient<Link>>) -> Response {
    let mut ladders = Vec::new();
    for ladder in ["imp", "mp"] {
        let request = GetScoreboardRequest { ladder: ladder.to_owned(), ..Default::default() };
        let Ok(answer) = scoreboards.get_scoreboard(request).await else {
            let text = "The scoreboards cannot be read just now. Try again shortly.";
            return layout::notice(StatusCode::SERVICE_UNAVAILABLE, text);
        };
        let answer = answer.into_inner();
        ladders.push((answer.ladder.unwrap_or_default(), answer.entries));
    }
    ladders.sort_by_key(|(_, entries)| entries.is_empty());
    let content = if ladders.iter().all(|(_, entries)| entries.is_empty()) {
        first_steps()
    } else {
        html! { div.ladders { @for (ladder, entries) in &ladders { (section(ladder, entries)) } } }
    };
    layout::page(StatusCode::OK, "Top ten", content)
}

fn section(ladder: &Ladder, entries: &[Standing]) -> Markup {
    html! {
        section id=(ladder.id) {
            h2 { (ladder.title) }
            @if entries.is_empty() {
                p.note {
                    "Nobody has a result here yet. An organiser adds an event with "
                    code { "gps import FILE" } "."
                }
            } @else {
                table {
                    thead { tr {
                        th scope="col" { "Rank" }
                        th.name scope="col" { "Player" }
                        th scope="col" { "Average" }
                        th scope="col" { "Boards" }
                    } }
                    tbody { @for entry in entries { (row(ladder, entry)) } }
                }
                p.note {
                    (ladder.players) @if ladder.players == 1 { " player." } @else { " players." }
                    @if entries.iter().any(|entry| entry.provisional) {
                        " A rank is provisional with fewer than " (ladder.min_played) " boards."
                    }
                }
            }
        }
    }
}

fn row(ladder: &Ladder, entry: &Standing) -> Markup {
    html! {
        tr.first[entry.rank == 1] {
            td { (entry.rank) }
            th.name scope="row" {
                bdi { (entry.player) }
                @if entry.provisional { " " span.mark { "provisional" } }
            }
            td.average { (ladder.figure(entry.average)) }
            td { (entry.played) }
        }
    }
}

fn first_steps() -> Markup {
    html! {
        section {
            h2 { "No results yet" }
            p { "The first result puts its players here. The quickest way is to import an event:" }
            ol {
                li { "Make an account." pre { "gps register NAME" } }
                li {
                    "On the server's machine, make it an organiser."
                    pre { "gps-server grant NAME organiser" }
                }
                li {
                    "Import the PBN file from your scoring program, or this made-up evening."
                    pre { "gps import examples/club-night.pbn" }
                }
            }
            p { "Boards that four players finish at a table count too, once both sides send the result." }
        }
    }
}
