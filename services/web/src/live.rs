//! Pages that change while they are open: their parts go out as server-sent events, and their forms
//! come back without a reload. `assets/stream.js` is the other half.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::Duration;

use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Redirect, Response};
use futures_util::{Stream, StreamExt, future, stream};
use gps_proto::v1::WatchSeatRequest;
use http::StatusCode;
use maud::{Markup, html};

use crate::visit::{Visit, ask};

/// The script takes a longer silence for a lost connection.
const PULSE: Duration = Duration::from_secs(5);

/// An element's id, and the whole element.
pub(crate) type Part = (&'static str, Markup);

/// Sends those of each set of parts that differ from the last sent. When it ends the script connects
/// again, so a stream begins with every part.
pub(crate) fn events(parts: impl Stream<Item = Vec<Part>> + Send + 'static) -> Response {
    events_until(parts, future::pending())
}

/// The same, until the browser is sent to the address that `leave` gives, if it gives one.
pub(crate) fn events_until(
    parts: impl Stream<Item = Vec<Part>> + Send + 'static,
    leave: impl Future<Output = Option<String>> + Send + 'static,
) -> Response {
    let mut sent = HashMap::new();
    let changes = parts.filter_map(move |parts| {
        let mut changed = String::new();
        for (id, markup) in parts {
            let markup = markup.into_string();
            if sent.get(id) != Some(&markup) {
                changed += &markup;
                sent.insert(id, markup);
            }
        }
        future::ready((!changed.is_empty()).then(|| Event::default().data(changed)))
    });
    let leaving = stream::once(leave).filter_map(future::ready);
    let leaving = leaving.map(|address| Some(Event::default().event("go").data(address)));
    let changes = stream::select(changes.map(Some).chain(stream::iter([None])), leaving);
    let changes =
        changes.take_while(|event| future::ready(event.is_some())).filter_map(future::ready);
    // A comment would not reach the script.
    let pulse = KeepAlive::new().interval(PULSE).event(Event::default().event("pulse").data("."));
    Sse::new(changes.map(Ok::<_, Infallible>)).keep_alive(pulse).into_response()
}

/// Waits until a tournament has a table for the visitor, and gives the address that leads there. Unless
/// `if_playing`, it gives none to someone who is in a tournament already, and so has chosen this page.
pub(crate) async fn summons(visit: Visit, if_playing: bool) -> Option<String> {
    summons_from(visit, if_playing, String::new()).await
}

/// The same, for any table but the one that they have `left` to look at a page.
pub(crate) async fn summons_from(visit: Visit, if_playing: bool, left: String) -> Option<String> {
    visit.me.as_ref()?;
    let mut seats = ask!(visit, tournaments.watch_seat(WatchSeatRequest {})).ok()?;
    let mut seat =
        seats.message().await.ok()?.filter(|seat| if_playing || seat.tournament_id.is_empty())?;
    while seat.table.as_ref().or(seat.held_table.as_ref()).is_none_or(|table| *table == left) {
        seat = seats.message().await.ok()??;
    }
    Some(format!("/tournaments/{}", seat.tournament_id))
}

/// In place of a stream that the visitor can no longer have. The page itself will say why.
pub(crate) fn reload() -> Response {
    let event = Event::default().event("reload").data(".");
    Sse::new(stream::iter([Ok::<_, Infallible>(event)])).into_response()
}

/// Ties a page to its stream, and holds what the script has to say of it.
pub(crate) fn connection(stream: &str) -> Markup {
    html! {
        div.alerts data-stream=(stream) role="alert" {
            p id="lost" hidden { "The connection is lost. Trying again…" }
            p id="problem" hidden {}
        }
    }
}

/// The answer to a form that worked. Without the script, the browser goes `back`.
pub(crate) fn done(visit: &Visit, back: &str) -> Response {
    match visit.is_script {
        true => StatusCode::NO_CONTENT.into_response(),
        false => Redirect::to(back).into_response(),
    }
}
