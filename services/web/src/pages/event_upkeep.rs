//! What a director does to a whole event on its page.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use gps_proto::v1::{Event, RemoveEventRequest, UpdateEventRequest};
use maud::{Markup, html};

use super::event::draw;
use crate::form::{self, Form};
use crate::layout::Answer;
use crate::visit::{Visit, ask};

pub(super) async fn send(visit: Visit, Path(id): Path<String>, body: Bytes) -> Answer<Response> {
    let (form, own) = (Form::sent(body), id.clone());
    let done = match form.get("do").as_str() {
        "series" => ask!(
            visit,
            duplicate.update_event(UpdateEventRequest { id: own, series: form.get("series") })
        )
        .map(|event| format!("/events/{}", event.id)),
        "remove" => ask!(visit, duplicate.remove_event(RemoveEventRequest { id: own }))
            .map(|event| format!("/clubs/{}/results", event.club)),
        _ => Err(form::unknown()),
    };
    match done {
        Ok(path) => Ok(form.done(&path)),
        Err(refusal) => Ok(draw(visit, id, &form.refused(refusal)).await?.into_response()),
    }
}

pub(super) fn section(event: &Event, form: &Form) -> Markup {
    let (id, club) = (&event.id, &event.club);
    html! {
        section id="upkeep" {
            h2 { "For the director" }
            @if event.results > 0 {
                p { "To correct a score, open " a href={ "/events/" (id) "/travellers" } { "the travellers" } " and choose " i { "Correct" } " on its line." }
            }
            form.fields method="post" action={ "/events/" (id) } {
                label {
                    "Series, if its title does not say"
                    input name="series" value=(form.value("series", "series", &event.series));
                }
                button name="do" value="series" { "Save the series" }
            }
            div.actions {
                a.button href={ "/events/upload?club=" (club) "&replace=" (id) } { "Replace its file" }
                a.button href={ "/clubs/" (club) "/log?event=" (id) } { "Its changes" }
                (form::button(&format!("/events/{id}"), "remove", &[], html! { "Remove it" }))
            }
        }
    }
}
