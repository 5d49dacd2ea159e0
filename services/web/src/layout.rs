//! What every page has around it.

use axum::response::{IntoResponse, Response};
use http::{StatusCode, header};
use maud::{DOCTYPE, Markup, html};

const NAME: &str = "Global Player Service";

pub(crate) fn page(status: StatusCode, title: &str, content: Markup) -> Response {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · " (NAME) }
                link rel="stylesheet" href="/style.css";
                link rel="icon" href="/icon.svg";
            }
            body {
                header { a href="/" { span aria-hidden="true" { "♠ " } (NAME) } }
                main { h1 { (title) } (content) }
                footer { "Every figure here is also in the " a href="/openapi.json" { "API" } "." }
            }
        }
    };
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'self'; img-src 'self'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (status, headers, page.into_string()).into_response()
}

/// A page that says why it is not the one asked for.
pub(crate) fn notice(status: StatusCode, text: &str) -> Response {
    let content = html! { p { (text) " " a href="/" { "Go to the top ten." } } };
    page(status, status.canonical_reason().unwrap_or("Error"), content)
}
