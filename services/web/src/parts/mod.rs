//! What several pages show.

pub(crate) mod cards;
pub(crate) mod chart;
pub(crate) mod results;

use gps_proto::v1::{Event, Standing};
use gps_views::words::{capitalised, title};
use maud::{Markup, html};
use tonic::Status;

/// A path with those of these parameters that are not empty.
pub(crate) fn address(path: &str, parameters: &[(&str, &str)]) -> String {
    let given = parameters.iter().filter(|(_, value)| !value.is_empty());
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
    if query.is_empty() { path.to_owned() } else { format!("{path}?{query}") }
}

/// One of the API's messages, as a sentence.
pub(crate) fn sentence(message: &str) -> String {
    capitalised(message) + "."
}

/// Why a form was refused, if it was.
pub(crate) fn problem(refusal: Option<&Status>) -> Markup {
    html! { @if let Some(refusal) = refusal { p.problem role="alert" { (sentence(refusal.message())) } } }
}

/// A name that leads to its player, by an address that outlives a change of name. One that is
/// withheld has no id.
pub(crate) fn player(name: &str, id: &str) -> Markup {
    html! {
        @if id.is_empty() { bdi { (name) } } @else { a.who href={ "/players/~" (id) } { bdi { (name) } } }
    }
}

/// Whoever has a place on a ladder: a player or a pair.
pub(crate) fn holders(standing: &Standing) -> Markup {
    html! {
        @for (place, (name, id)) in gps_views::standing::players(standing).enumerate() {
            @if place > 0 { " & " }
            (player(name, id))
        }
    }
}

/// The same, for an account of which only the name is known.
pub(crate) fn account(name: &str) -> Markup {
    html! { a.who href={ "/players/" (name) } { bdi { (name) } } }
}

/// `2026-01-06` as `6 Jan 2026`.
pub(crate) fn day_text(day: &str) -> String {
    let Some(date) = gps_bridge_files::date(day) else { return day.to_owned() };
    format!("{} {:.3} {}", date.day(), date.month().to_string(), date.year())
}

pub(crate) fn day(day: &str) -> Markup {
    html! { time datetime=(day) { (day_text(day)) } }
}

/// An event's title, which leads to its ranking.
pub(crate) fn event(event: &Event) -> Markup {
    html! { a href={ "/events/" (event.id) } { bdi { (title(event)) } } }
}

pub(crate) fn search_form(action: &str, text: &str) -> Markup {
    html! {
        form.search action=(action) role="search" {
            input type="search" name="search" value=(text) placeholder="Find a player" aria-label="Find a player by name";
            button { "Search" }
        }
    }
}

/// The way to the next page of a list that runs back in time.
pub(crate) fn older(path: &str, parameters: &[(&str, &str)], token: &str) -> Markup {
    html! {
        @if !token.is_empty() {
            nav.pager aria-label="Pages" {
                a.button rel="next" href=(address(path, &[parameters, &[("after", token)]].concat())) { "Older →" }
            }
        }
    }
}

/// A table's headings. One that starts with `<` is over words, not figures, and one that ends with
/// `?` is over a column that a phone leaves out.
pub(crate) fn headings(names: &[&str]) -> Markup {
    html! {
        thead { tr { @for name in names {
            th.text[name.starts_with('<')].wide[name.ends_with('?')] scope="col" {
                (name.trim_matches(['<', '?']))
            }
        } } }
    }
}

/// The headings that are wanted, of a list in which an unwanted one is empty.
pub(crate) fn some_headings(names: &[&str]) -> Markup {
    headings(&Vec::from_iter(names.iter().copied().filter(|name| !name.is_empty())))
}
