//! What has been changed in a club, with a way to undo each change.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::Response;
use gps_proto::v1::*;
use gps_views::words::{self, capitalised};
use maud::html;

use super::{finish, path, with_role};
use crate::form::{Form, button};
use crate::layout::Answer;
use crate::parts::{day, older};
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    draw(&visit, id, Form::default()).await
}

async fn draw(visit: &Visit, id: String, form: Form) -> Answer {
    let (club, event) =
        (with_role(visit, id.clone(), ClubRole::Member).await?, visit.query("event"));
    let request = ListChangesRequest {
        id,
        event: event.clone(),
        page_token: visit.query("after"),
        page_size: 50,
    };
    let page = ask!(visit, clubs.list_changes(request))?;
    let here = &path(&club, "/log");
    let content = html! {
        (form.outcome(visit, &[("undo", "The change is undone.")]))
        section {
            @if page.changes.is_empty() { p { "Nothing has been changed." } }
            ul.rows id="changes" {
                @for change in &page.changes {
                    @let (date, time) = change.local_time.split_once(' ').unwrap_or_default();
                    li.with-buttons {
                        span {
                            b { (capitalised(&change.action)) } " "
                            @if let Some(id) = change.event_id.as_ref().filter(|_| !change.event_title.is_empty()) {
                                a href={ "/events/" (id) } { bdi { (words::change(change)) } }
                            } @else {
                                bdi { (words::change(change)) }
                            }
                            @if change.undone { " " span.mark { "undone" } }
                            br;
                            span.note { (day(date)) ", " (time) ", by " bdi { (change.actor) } " · change " (change.id) }
                        }
                        @if change.can_undo {
                            (button(here, "undo", &[("change", &change.id)], html! { "Undo" span.unseen { " change " (change.id) } }))
                        }
                    }
                }
            }
        }
        (older(here, &[("event", &event)], &page.next_page_token))
    };
    Ok(super::page(&club, "Changes", &form, content))
}

pub(super) async fn send(visit: Visit, Path(club): Path<String>, body: Bytes) -> Answer<Response> {
    let form = Form::sent(body);
    let request = UndoChangeRequest { id: club.clone(), change: form.get("change") };
    let done = ask!(visit, clubs.undo_change(request)).map(drop);
    finish(done, form, (&club, "/log"), |form| draw(&visit, club.clone(), form)).await
}
