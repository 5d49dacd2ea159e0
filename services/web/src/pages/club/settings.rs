//! A club's settings, and how its own site shows its results.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::Response;
use gps_proto::v1::*;
use maud::html;

use super::{finish, path, time_zone_field, with_role};
use crate::form::{self, Form, checkbox};
use crate::layout::Answer;
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    draw(&visit, id, Form::default()).await
}

async fn draw(visit: &Visit, id: String, form: Form) -> Answer {
    let club = with_role(visit, id, ClubRole::Manager).await?;
    let (here, site) = (&path(&club, "/settings"), &visit.origin);
    let value = |name, now: &str| form.value("save", name, now);
    let content = html! {
        (form.outcome(visit, &[("save", "The settings are saved."), ("move", "They now belong to the club.")]))
        div.columns {
            section {
                h2 { "The club" }
                form.fields id="settings" method="post" action=(here) {
                    label { "Its name" input name="name" value=(value("name", &club.name)) required; }
                    (time_zone_field(&value("time_zone", &club.time_zone)))
                    (checkbox("members_only", form.is_checked("save", "members_only", club.members_only), "Only members see its results, seasons and news."))
                    label {
                        "Sites that may show its results, one a line"
                        textarea name="origins" rows="3" placeholder="https://club.example" { (value("origins", &club.origins.join("\n"))) }
                    }
                    button.main name="do" value="save" { "Save the settings" }
                }
            }
            div {
                section {
                    h2 { "On your own site" }
                    p { "Once the site is listed here, this shows the latest result on it:" }
                    pre { (format!(r#"<iframe src="{site}{}" title="Results" width="100%" height="600"></iframe>"#, path(&club, "/embed"))) }
                    p { "Its scripts may also read the " a href="/api" { "API" } ", and anyone may follow the " a href=(path(&club, "/calendar")) { "calendar" } "." }
                }
                @if visit.is_admin() {
                    section {
                        h2 { "Take in earlier results" }
                        p { "Events and ladders that belong to no club can become this one's, with their players. That cannot be undone." }
                        form.fields method="post" action=(here) {
                            label { "Events' numbers, with spaces between" input name="events" value=(form.value("move", "events", "")); }
                            label { "Ladders' ids" input name="ladders" value=(form.value("move", "ladders", "")); }
                            (checkbox("all", false, "Take every one."))
                            button name="do" value="move" { "Take them in" }
                        }
                    }
                }
                section {
                    details {
                        summary { "Delete the club" }
                        form.fields method="post" action=(here) {
                            label.check { input type="checkbox" required; span { "I know that this erases its list, and cannot be undone. It must have no events." } }
                            button name="do" value="delete" { "Delete it for good" }
                        }
                    }
                }
            }
        }
    };
    Ok(super::page(&club, "Settings", &form, content))
}

pub(super) async fn send(visit: Visit, Path(club): Path<String>, body: Bytes) -> Answer<Response> {
    let (form, id) = (Form::sent(body), club.clone());
    let words = |name| {
        Vec::from_iter(form.get(name).replace(',', " ").split_whitespace().map(str::to_owned))
    };
    let done = match form.get("do").as_str() {
        "save" => {
            let ([name, time_zone], members_only) = (
                ["name", "time_zone"].map(|name| Some(form.get(name))),
                Some(form.has("members_only")),
            );
            let request = UpdateClubRequest {
                id,
                name,
                time_zone,
                members_only,
                origins: words("origins"),
                no_origins: true,
            };
            ask!(visit, clubs.update_club(request)).map(drop)
        }
        "move" => {
            let request = MoveIntoClubRequest {
                id,
                events: words("events"),
                ladders: words("ladders"),
                all: form.has("all"),
            };
            ask!(visit, clubs.move_into_club(request)).map(drop)
        }
        "delete" => match ask!(visit, clubs.remove_club(ClubRequest { id })) {
            Ok(_) => return Ok(form.done("/clubs")),
            refused => refused.map(drop),
        },
        _ => Err(form::unknown()),
    };
    finish(done, form, (&club, "/settings"), |form| draw(&visit, club.clone(), form)).await
}
