//! What every page has around it, and the page that says why another cannot be shown.

use axum::response::{Html, IntoResponse, Response};
use http::{HeaderValue, StatusCode, header};
use maud::{DOCTYPE, Markup, html};
use tonic::{Code, Status};

use crate::parts::{address, search_form, sentence};
use crate::visit::{Site, Visit};

/// Each part of the site: its name, its address, and how its other addresses start.
fn sections(site: &Site) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let has_club = site.front_club.is_some();
    let sections = [
        if has_club { ("Club", "/", "/clubs") } else { ("Clubs", "/clubs", "/clubs") },
        ("Play", "/play", "/tables"),
        ("Tournaments", "/tournaments", "/tournaments"),
        ("Top ten", if has_club { "/ladders" } else { "/" }, "/ladders"),
        ("Events", "/events", "/events"),
        ("Lobby", "/lobby", "/lobby"),
        ("Yahtzee", "/yahtzee", "/yahtzee"),
        ("Skirmish", "/hill", "/hill"),
    ];
    sections.into_iter().filter(|(name, ..)| site.offers(&name.to_lowercase()))
}

pub(crate) type Answer<T = Page> = Result<T, Refusal>;

#[derive(Clone)]
pub(crate) struct Page {
    status: StatusCode,
    retry_after: Option<HeaderValue>,
    title: String,
    lead: Option<Markup>,
    content: Markup,
    script: Option<&'static str>,
    style: Option<&'static str>,
    /// It fills the window, with no heading or links of the site's.
    is_bare: bool,
}

impl Page {
    pub(crate) fn new(title: impl Into<String>, content: Markup) -> Self {
        let (retry_after, lead, script, style, is_bare) = Default::default();
        Self {
            status: StatusCode::OK,
            retry_after,
            title: title.into(),
            lead,
            content,
            script,
            style,
            is_bare,
        }
    }

    /// With a line under the title.
    pub(crate) fn lead(self, lead: Markup) -> Self {
        Self { lead: Some(lead), ..self }
    }

    pub(crate) fn script(self, path: &'static str) -> Self {
        Self { script: Some(path), ..self }
    }

    /// With a style sheet of its own, after the site's.
    pub(crate) fn style(self, path: &'static str) -> Self {
        Self { style: Some(path), ..self }
    }

    pub(crate) fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// With the HTTP status of this refusal, if there is one.
    pub(crate) fn after(self, refusal: Option<&Status>) -> Self {
        let status = match refusal.map(Status::code) {
            None => StatusCode::OK,
            Some(Code::NotFound) => StatusCode::NOT_FOUND,
            Some(Code::PermissionDenied | Code::Unauthenticated) => StatusCode::FORBIDDEN,
            Some(Code::InvalidArgument | Code::FailedPrecondition) => StatusCode::BAD_REQUEST,
            Some(Code::AlreadyExists) => StatusCode::CONFLICT,
            Some(Code::ResourceExhausted) => StatusCode::TOO_MANY_REQUESTS,
            Some(Code::Unavailable) => StatusCode::SERVICE_UNAVAILABLE,
            Some(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let retry_after =
            refusal.and_then(|own| own.metadata().as_ref().get(header::RETRY_AFTER).cloned());
        Self { status, retry_after, ..self }
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self), ()).into_response()
    }
}

#[derive(Clone)]
pub(crate) struct Refusal(Status);

impl From<Status> for Refusal {
    fn from(status: Status) -> Self {
        Self(status)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (axum::Extension(self), ()).into_response()
    }
}

pub(crate) fn missing(cause: &str) -> Refusal {
    Status::not_found(cause).into()
}

/// Turns an answer that stands for a page or a refusal into the whole document.
pub(crate) fn frame(visit: &Visit, response: Response) -> Response {
    let (mut head, body) = response.into_parts();
    let refusal = head.extensions.remove().map(|Refusal(status)| status);
    let refused = refusal.as_ref().map(|status| notice(visit, status));
    let Some(page) = refused.or_else(|| head.extensions.remove::<Page>()) else {
        return Response::from_parts(head, body);
    };
    head.status = page.status;
    head.headers.extend(page.retry_after.clone().map(|wait| (header::RETRY_AFTER, wait)));
    head.headers.remove(header::CONTENT_LENGTH);
    if let Some(refusal) = refusal.filter(|_| visit.is_script) {
        return (head, sentence(refusal.message())).into_response();
    }
    (head, Html(document(visit, &page).into_string())).into_response()
}

fn notice(visit: &Visit, refusal: &Status) -> Page {
    let title = match refusal.code() {
        Code::NotFound => "Not found",
        Code::Unauthenticated if visit.me.is_none() => "Log in or register",
        Code::PermissionDenied | Code::Unauthenticated => "Not open to you",
        Code::Unavailable => "Back shortly",
        _ => "That did not work",
    };
    let content = html! {
        section.narrow {
            p { (sentence(refusal.message())) }
            @if refusal.code() == Code::NotFound {
                (search_form("/players", ""))
            } @else if matches!(refusal.code(), Code::PermissionDenied | Code::Unauthenticated) && visit.me.is_none() {
                (ways_in(visit))
            }
            p { "Go to the " a href="/" { "front page" } " or the " a href="/events" { "events" } "." }
        }
    };
    Page::new(title, content).after(Some(refusal))
}

/// The way to log in and come back.
pub(crate) fn login_address(visit: &Visit) -> String {
    and_back(visit, "/login")
}

fn and_back(visit: &Visit, form: &str) -> String {
    let next = match visit.uri.path() {
        "/login" | "/register" => visit.query("next"),
        "/" | "/logout" | "/account/password" => String::new(),
        path if path.starts_with("/password") => String::new(),
        path => visit.uri.path_and_query().map_or(path, |whole| whole.as_str()).to_owned(),
    };
    address(form, &[("next", &next)])
}

/// For a page that needs an account.
pub(crate) fn ways_in(visit: &Visit) -> Markup {
    html! {
        p.actions {
            a.button.main href=(login_address(visit)) { "Log in" }
            a.button href=(and_back(visit, "/register")) { "Register" }
        }
    }
}

fn document(visit: &Visit, page: &Page) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (page.title) " · " (visit.site.name) }
                link rel="stylesheet" href="/style.css";
                @if let Some(style) = page.style { link rel="stylesheet" href=(style); }
                link rel="icon" href="/icon.svg";
                @if let Some(script) = page.script { script type="module" src=(script) {} }
            }
            body { @if page.is_bare { (page.content) } @else { (body(visit, page)) } }
        }
    }
}

fn body(visit: &Visit, page: &Page) -> Markup {
    let path = visit.uri.path();
    html! {
        a.skip href="#content" { "Skip to the content" }
        header {
            a.brand href="/" { span aria-hidden="true" { "♠ " } (visit.site.name) }
            nav aria-label="Site" {
                @for (label, home, start) in sections(&visit.site) {
                    @let is_here = path == home || path.starts_with(start);
                    a href=(home) aria-current=[is_here.then_some("true")] { (label) }
                }
            }
            div.account { (account(visit)) }
        }
        main id="content" {
            h1 { bdi { (page.title) } }
            @if let Some(lead) = &page.lead { p.lead { (lead) } }
            (page.content)
        }
        footer { "Every figure here is also in the " a href="/api" { "API" } "." }
    }
}

fn account(visit: &Visit) -> Markup {
    html! {
        @if let Some(me) = &visit.me {
            a href={ "/players/~" (me.id) } { (me.name) }
            a href="/account" { "Account" }
            form method="post" action="/logout" { button { "Log out" } }
        } @else {
            a href=(login_address(visit)) { "Log in" }
            a href=(and_back(visit, "/register")) { "Register" }
        }
    }
}
