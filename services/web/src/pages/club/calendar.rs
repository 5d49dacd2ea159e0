//! What is on at a club.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::Response;
use gps_proto::v1::*;
use maud::{Markup, html};

use super::{finish, path, with_role};
use crate::delivery::attachment;
use crate::form::{self, Form, button, checkbox};
use crate::layout::Answer;
use crate::parts::day;
use crate::visit::{Visit, ask};

/// How many entries are shown unless all are asked for.
const SHOWN: usize = 20;

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    draw(&visit, id, Form::default()).await
}

pub(super) fn entry(entry: &CalendarEntry) -> Markup {
    let weekday = gps_bridge_files::date(&entry.day).map(|date| date.weekday().to_string());
    html! {
        span {
            @if entry.path.is_empty() { b { bdi { (entry.title) } } } @else { a href=(entry.path) { b { bdi { (entry.title) } } } }
            br;
            (weekday.unwrap_or_default()) " " (day(&entry.day)) ", " (entry.time)
            @if !entry.note.is_empty() { " · " bdi.by { (entry.note) } }
        }
    }
}

async fn draw(visit: &Visit, id: String, form: Form) -> Answer {
    let club = with_role(visit, id.clone(), ClubRole::Unspecified).await?;
    let all = ask!(visit, clubs.get_calendar(ClubRequest { id }))?.entries;
    let shown = if visit.query("all").is_empty() { &all[..all.len().min(SHOWN)] } else { &all };
    let (here, directs) = (&path(&club, "/calendar"), club.role() >= ClubRole::Director);
    let typed = |name| form.value("add", name, "");
    let content = html! {
        (form.outcome(visit, &[("add", "It is on the calendar."), ("cancel", "It is off the calendar.")]))
        div.columns {
            section {
                h2 { "What is on" }
                @if all.is_empty() { p { "Nothing is on the calendar." } }
                ul.rows {
                    @for (place, one) in shown.iter().enumerate() {
                        li.with-buttons {
                            (entry(one))
                            @if directs && !one.fixture_id.is_empty() {
                                @let fixture = ("fixture", &*one.fixture_id);
                                @let is_first = shown[..place].iter().all(|other| other.fixture_id != one.fixture_id);
                                (button(here, "cancel", &[fixture, ("day", if one.weekly { &one.day } else { "" })], html! { "Cancel" }))
                                @if one.weekly && is_first { (button(here, "cancel", &[fixture], html! { "Cancel every week" })) }
                            }
                        }
                    }
                }
                p.actions {
                    @if shown.len() < all.len() { a.button href={ (here) "?all=yes" } { "The whole year" } }
                    a.button href={ (here) ".ics" } { "Add to my calendar" }
                }
                p.note { "Times are those of " (club.time_zone) ". A calendar program can follow " code { (visit.origin) (here) ".ics" } "." }
            }
            @if directs {
                section {
                    h2 { "Add to the calendar" }
                    form.fields id="fixture" method="post" action=(here) {
                        label { "What" input name="title" value=(typed("title")) required placeholder="Tuesday Pairs"; }
                        div.beside {
                            label { "Day" input type="date" name="day" value=(typed("day")) required; }
                            label { "Time" input type="time" name="time" value=(typed("time")) required; }
                        }
                        (checkbox("weekly", form.is_checked("add", "weekly", false), "Every week from then."))
                        label { "The last week, if it ends" input type="date" name="last_day" value=(typed("last_day")); }
                        label { "A note, if you like" input name="note" value=(typed("note")); }
                        button.main name="do" value="add" { "Add it" }
                    }
                }
            }
        }
    };
    Ok(super::page(&club, "Calendar", &form, content))
}

pub(super) async fn send(visit: Visit, Path(club): Path<String>, body: Bytes) -> Answer<Response> {
    let (form, id) = (Form::sent(body), club.clone());
    let [title, day, time, last_day, note, fixture] =
        ["title", "day", "time", "last_day", "note", "fixture"].map(|name| form.get(name));
    let done = match form.get("do").as_str() {
        "add" => {
            let request = AddFixtureRequest {
                id,
                title,
                day,
                time,
                last_day,
                note,
                weekly: form.has("weekly"),
                minutes: 0,
            };
            ask!(visit, clubs.add_fixture(request)).map(drop)
        }
        "cancel" => {
            ask!(visit, clubs.remove_fixture(RemoveFixtureRequest { id, fixture, day })).map(drop)
        }
        _ => Err(form::unknown()),
    };
    finish(done, form, (&club, "/calendar"), |form| draw(&visit, club.clone(), form)).await
}

pub(super) async fn feed(visit: Visit, Path(id): Path<String>) -> Answer<Response> {
    let file = ask!(visit, clubs.download_calendar(ClubRequest { id }))?
        .message()
        .await?
        .unwrap_or_default();
    Ok(attachment(&file.file_name, &file.content_type, file.data))
}
