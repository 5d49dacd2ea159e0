//! An organiser's upload: first a dry run, and then the import.
//!
//! Between the two the file waits in the form, so any process can take the next step.

use axum::extract::Request;
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gps_proto::limits;
use gps_proto::v1::{
    ClubRole, Event, ImportEventRequest, ImportEventResponse, ListEventsRequest, Scoring,
};
use gps_views::words::{count, doubt, full_title, method, title};
use maud::{Markup, html};
use tonic::Status;

use super::event;
use crate::form::{self, Part};
use crate::layout::{Answer, Page, login_address};
use crate::parts;
use crate::visit::{Visit, ask};

/// The file goes back to the browser inside a page, so it is held to less than the API takes.
const FILE_BYTES: usize = 8 << 20;
/// What the choice of events has for one that only shares a title and date with another.
const ANOTHER: &str = "another";
/// What it has before the id of an event whose hands the file holds.
const HANDS_OF: &str = "hands-";

pub(super) async fn form(visit: Visit) -> Answer<Response> {
    if visit.me.is_none() {
        return Ok(Redirect::to(&login_address(&visit)).into_response());
    }
    let events = events(&visit).await?;
    let upload = ImportEventRequest { replace: visit.query("replace"), ..blank(&visit) };
    Ok(chooser(&upload, &events, None).into_response())
}

/// The page's address names the club, so that it is known before the file arrives.
fn blank(visit: &Visit) -> ImportEventRequest {
    ImportEventRequest { club: visit.query("club"), dry_run: true, ..Default::default() }
}

fn path(upload: &ImportEventRequest) -> String {
    parts::address("/events/upload", &[("club", &upload.club)])
}

/// The events that a file may correct. Only an organiser or a director gets this far.
async fn events(visit: &Visit) -> Answer<Vec<Event>> {
    let club = visit.query("club");
    if !club.is_empty() {
        super::club::with_role(visit, club.clone(), ClubRole::Director).await?;
    } else if !visit.is_organiser() {
        let cause = "only an organiser may upload an event; the service's operator can make you one. \
            A director uploads from the page of their club";
        return Err(Status::permission_denied(cause).into());
    }
    let request = ListEventsRequest { club: club.clone(), ..Default::default() };
    let mut events = ask!(visit, duplicate.list_events(request))?.events;
    events.retain(|event| event.club.eq_ignore_ascii_case(&club));
    Ok(events)
}

pub(super) async fn send(visit: Visit, request: Request) -> Answer<Response> {
    let events = events(&visit).await?;
    let upload = match receive(blank(&visit), request).await {
        Ok(upload) => upload,
        Err(refusal) => {
            return Ok(chooser(&blank(&visit), &events, Some(&refusal)).into_response());
        }
    };
    let data = |data: &[u8]| ImportEventRequest { data: data.to_vec(), ..Default::default() };
    let hands = |hands: &[u8]| ImportEventRequest { hands: hands.to_vec(), ..Default::default() };
    let mut pieces =
        vec![ImportEventRequest { data: Vec::new(), hands: Vec::new(), ..upload.clone() }];
    pieces.extend(upload.data.chunks(limits::PIECE_BYTES).map(data));
    pieces.extend(upload.hands.chunks(limits::PIECE_BYTES).map(hands));
    pieces.push(ImportEventRequest { last: true, ..Default::default() });
    Ok(match ask!(visit, duplicate.import_event(futures_util::stream::iter(pieces))) {
        Err(refusal) => chooser(&upload, &events, Some(&refusal)).into_response(),
        Ok(answer) if upload.dry_run => preview(&visit, &upload, answer).into_response(),
        Ok(answer) if !answer.events.is_empty() => match answer.events[0].club.as_str() {
            "" => Redirect::to("/events").into_response(),
            club => Redirect::to(&format!("/clubs/{club}/results")).into_response(),
        },
        Ok(answer) => Redirect::to(&format!("/events/{}", answer.event.unwrap_or_default().id))
            .into_response(),
    })
}

async fn receive(
    mut upload: ImportEventRequest,
    request: Request,
) -> Result<ImportEventRequest, Status> {
    let too_large = || {
        let most = FILE_BYTES >> 20;
        Status::invalid_argument(format!(
            "The file is larger than this page's limit of {most} MiB; gps import takes more."
        ))
    };
    for Part { name, file_name, bytes } in form::parts(request).await? {
        let text = || String::from_utf8_lossy(&bytes).into_owned();
        match name.as_str() {
            // It comes after the held file, and so takes its place.
            "file" if !file_name.is_empty() => {
                (upload.file_name, upload.data) = (file_name, bytes.to_vec())
            }
            "held" => upload.data = BASE64_STANDARD.decode(&bytes).unwrap_or_default(),
            "hands" if !file_name.is_empty() => {
                (upload.hands_file_name, upload.hands) = (file_name, bytes.to_vec())
            }
            "held-hands" => upload.hands = BASE64_STANDARD.decode(&bytes).unwrap_or_default(),
            "hands-name" => upload.hands_file_name = text(),
            "name" => upload.file_name = text(),
            "scoring" => {
                upload.scoring = Scoring::from_str_name(&text()).unwrap_or_default().into()
            }
            "replace" if bytes == ANOTHER => upload.new = true,
            "replace" => match text().strip_prefix(HANDS_OF) {
                Some(event) => upload.add_to = event.to_owned(),
                None => upload.replace = text(),
            },
            "series" => upload.series = text(),
            "drop-rulings" => upload.drop_rulings = true,
            "publish" => upload.dry_run = false,
            _ => {}
        }
    }
    if upload.data.len() + upload.hands.len() > FILE_BYTES { Err(too_large()) } else { Ok(upload) }
}

fn held(upload: &ImportEventRequest) -> Markup {
    html! {
        input type="hidden" name="name" value=(upload.file_name);
        input type="hidden" name="held" value=(BASE64_STANDARD.encode(&upload.data));
        @if !upload.hands.is_empty() {
            input type="hidden" name="hands-name" value=(upload.hands_file_name);
            input type="hidden" name="held-hands" value=(BASE64_STANDARD.encode(&upload.hands));
        }
    }
}

/// The value of the choice that says what the file is.
fn choice(upload: &ImportEventRequest) -> String {
    match upload.add_to.as_str() {
        _ if upload.new => ANOTHER.to_owned(),
        "" => upload.replace.clone(),
        event => format!("{HANDS_OF}{event}"),
    }
}

fn chooser(upload: &ImportEventRequest, events: &[Event], refusal: Option<&Status>) -> Page {
    let holds_file = !upload.data.is_empty();
    let content = html! {
        section.narrow {
            @if let Some(refusal) = refusal { p.problem role="alert" { bdi { (refusal.message()) } } }
            form.fields method="post" action=(path(upload)) enctype="multipart/form-data" {
                @if holds_file { (held(upload)) }
                label {
                    @if holds_file { span { "Another file, or leave this to try " bdi { (upload.file_name) } " again" } }
                    @else { "The results, as PBN, LIN, USEBIO or a CSV recap" }
                    input type="file" name="file" required[!holds_file];
                }
                label {
                    @if upload.hands.is_empty() { "The hands, if they are in a file of their own" }
                    @else { span { "Other hands, or leave this to keep " bdi { (upload.hands_file_name) } } }
                    input type="file" name="hands";
                }
                label { "Scoring" select name="scoring" {
                    option value="" { "As the file says" }
                    @for scoring in [Scoring::Mp, Scoring::Imp, Scoring::Butler] {
                        option value=(scoring.as_str_name()) selected[upload.scoring() == scoring] { (method(scoring)) }
                    }
                } }
                label { "This file is" select name="replace" {
                    option value="" { "A new event" }
                    option value=(ANOTHER) selected[upload.new] { "A new event, though one has its title and date" }
                    @for event in events {
                        option value=(event.id) selected[upload.replace == event.id] {
                            "A correction of event " (event.id) ": " (full_title(event))
                        }
                    }
                    @for event in events.iter().filter(|event| event.boards > 0) {
                        option value={ (HANDS_OF) (event.id) } selected[upload.add_to == event.id] {
                            "The hands of event " (event.id) ": " (full_title(event))
                        }
                    }
                } }
                @if !upload.club.is_empty() {
                    label {
                        "Series, if its title does not say"
                        input name="series" value=(upload.series);
                        span.note { "An event called “Tuesday Pairs, week 3” is in the series Tuesday Pairs by itself." }
                    }
                }
                button.main id="check" { "Check the file" }
            }
            p.note { "You see its warnings and its ranking before anything is published." }
        }
    };
    Page::new("Upload an event", content).after(refusal)
}

fn preview(visit: &Visit, upload: &ImportEventRequest, mut answer: ImportEventResponse) -> Page {
    answer
        .warnings
        .retain(|warning| !answer.lost_rulings.iter().any(|lost| warning.ends_with(lost)));
    let found = answer.event.unwrap_or_default();
    let content = html! {
        section {
            @if answer.unchanged {
                p {
                    @if answer.events.is_empty() { "This file is published already, as " (parts::event(&found)) "." }
                    @else { "All " (answer.events.len()) " events of this file are published already." }
                }
            } @else {
                p.caution { "Nothing is published yet." }
                @if let Some(old) = &answer.replaced {
                    p { @if upload.add_to.is_empty() { "It will take the place of " } @else { "Its hands will be added to " } (parts::event(old)) "." }
                }
                @if !answer.events.is_empty() {
                    details {
                        summary { "The file has " (count(answer.events.len(), "event")) ". The last is shown below." }
                        ul.warnings { @for event in &answer.events {
                            li { bdi { (full_title(event)) } @if !event.id.is_empty() { " " span.mark { "published already" } } }
                        } }
                    }
                }
            }
            @if !answer.lost_rulings.is_empty() {
                div.problem id="lost" {
                    p { "These rulings do not fit the new file, and would be dropped:" }
                    ul { @for lost in &answer.lost_rulings { li { (parts::sentence(lost)) } } }
                }
            }
            @if answer.warnings.is_empty() { p { "The file has no warnings." } } @else {
                h2 { (count(answer.warnings.len(), "warning")) }
                ul.warnings { @for warning in &answer.warnings { li { bdi { (warning) } } } }
            }
            @if !answer.doubts.is_empty() {
                h2 { (count(answer.doubts.len(), "name")) " to check" }
                ul.warnings id="doubts" { @for one in &answer.doubts { li { bdi { (doubt(one)) } } } }
                p.note {
                    "If two who are kept apart are one person, publish and then merge them "
                    @if upload.club.is_empty() { "with " code { "gps guests merge" } } @else { "on the club's page of names" }
                    ". If two who are taken as one are not, correct the name or number in the file."
                }
            }
            @if !answer.new_guests.is_empty() {
                details {
                    summary { (count(answer.new_guests.len(), "new name")) ": check that none is a known player, misspelt" }
                    ul.warnings { @for name in &answer.new_guests { li { bdi { (name) } } } }
                }
            }
            form.actions method="post" action=(path(upload)) enctype="multipart/form-data" {
                @if !answer.unchanged {
                    (held(upload))
                    input type="hidden" name="scoring" value=(upload.scoring().as_str_name());
                    input type="hidden" name="replace" value=(choice(upload));
                    input type="hidden" name="series" value=(upload.series);
                    @if !answer.lost_rulings.is_empty() { input type="hidden" name="drop-rulings" value="yes"; }
                    button.main id="publish" name="publish" value="yes" {
                        @if answer.lost_rulings.is_empty() { "Publish" } @else { "Publish, and drop those rulings" }
                    }
                }
                a.button href=(path(upload)) { "Choose another file" }
            }
        }
        @if !answer.unchanged { (event::rankings(visit, &found, &answer.teams, &answer.ranking)) }
    };
    Page::new(format!("Preview: {}", title(&found)), content).lead(event::facts(&found, &[]))
}
