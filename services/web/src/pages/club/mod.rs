//! A club's pages, and what they share.

mod calendar;
mod embed;
pub(super) mod home;
mod invitation;
mod list;
mod log;
mod member;
mod members;
mod names;
mod results;
mod roster;
mod seasons;
mod settings;

use axum::Router;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use gps_proto::v1::{Club, ClubRequest, ClubRole};
use maud::{Markup, html};
use tonic::Status;

use crate::form::Form;
use crate::layout::{Answer, Page};
use crate::visit::{Visit, ask};

pub(super) fn router() -> Router {
    Router::new()
        .route("/clubs", get(list::page).post(list::send))
        .route("/clubs/{id}", get(home::page).post(home::send))
        .route("/clubs/{id}/results", get(results::page))
        .route("/clubs/{id}/embed", get(embed::page))
        .route("/clubs/{id}/seasons", get(seasons::page).post(seasons::send))
        .route("/clubs/{id}/calendar", get(calendar::page).post(calendar::send))
        .route("/clubs/{id}/calendar.ics", get(calendar::feed))
        .route("/clubs/{id}/members", get(members::page).post(members::send))
        .route("/clubs/{id}/members/{player}", get(member::page).post(member::send))
        .route("/clubs/{id}/roster", post(roster::send))
        .route("/clubs/{id}/names", get(names::page).post(names::send))
        .route("/clubs/{id}/log", get(log::page).post(log::send))
        .route("/clubs/{id}/settings", get(settings::page).post(settings::send))
        .route("/invitations/{token}", get(invitation::page).post(invitation::send))
}

/// Each tab's name, the end of its address, and the least role that has it.
const TABS: [(&str, &str, ClubRole); 8] = [
    ("Home", "", ClubRole::Unspecified),
    ("Results", "/results", ClubRole::Unspecified),
    ("Seasons", "/seasons", ClubRole::Unspecified),
    ("Calendar", "/calendar", ClubRole::Unspecified),
    ("Members", "/members", ClubRole::Member),
    ("Names", "/names", ClubRole::Director),
    ("Changes", "/log", ClubRole::Member),
    ("Settings", "/settings", ClubRole::Manager),
];

/// A club in which the visitor has this role or a higher one.
pub(super) async fn with_role(visit: &Visit, id: String, least: ClubRole) -> Result<Club, Status> {
    let club = ask!(visit, clubs.get_club(ClubRequest { id }))?;
    if club.role() < least {
        visit.account()?;
        return Err(Status::permission_denied(format!(
            "this page is for a {} of {}",
            least.name(),
            club.name
        )));
    }
    Ok(club)
}

fn path(club: &Club, tail: &str) -> String {
    format!("/clubs/{}{tail}", club.id)
}

/// One of a club's pages, under the tab of this name.
fn page(club: &Club, tab: &str, form: &Form, content: Markup) -> Page {
    let content = html! {
        nav.tabs aria-label="Club" {
            @for (name, tail, _) in TABS.iter().filter(|(.., least)| club.role() >= *least) {
                a href=(path(club, tail)) aria-current=[(*name == tab).then_some("page")] { (name) }
            }
        }
        (content)
    };
    let title = if tab == "Home" {
        club.name.clone()
    } else {
        format!("{}: {}", club.name, tab.to_lowercase())
    };
    Page::new(title, content).after(form.refusal.as_ref())
}

/// Goes on to one of a club's pages if a form's work is done, and otherwise draws it again.
async fn finish<F: Future<Output = Answer>>(
    done: Result<(), Status>,
    form: Form,
    (id, tail): (&str, &str),
    draw: impl FnOnce(Form) -> F,
) -> Answer<Response> {
    match done {
        // The service has found the club, so its id is safe in a header.
        Ok(()) => Ok(form.done(&format!("/clubs/{id}{tail}"))),
        Err(refusal) => Ok(draw(form.refused(refusal)).await?.into_response()),
    }
}

fn roles() -> impl Iterator<Item = (String, String)> {
    ClubRole::ALL
        .into_iter()
        .map(|role| (role.name().to_owned(), gps_views::words::capitalised(role.name())))
}

/// A field for a time zone, with the usual ones to choose from.
fn time_zone_field(value: &str) -> Markup {
    let usual = "Europe/London Europe/Dublin Europe/Amsterdam Europe/Paris Europe/Berlin Europe/Stockholm \
        Europe/Warsaw America/New_York America/Chicago America/Denver America/Los_Angeles America/Toronto \
        Asia/Kolkata Asia/Shanghai Australia/Perth Australia/Sydney Pacific/Auckland UTC";
    html! {
        label {
            "Time zone"
            input name="time_zone" value=(value) list="zones" required autocapitalize="none" spellcheck="false";
            span.note { "A region and a city, such as Europe/London." }
        }
        datalist id="zones" { @for zone in usual.split(' ') { option value=(zone) {} } }
    }
}
