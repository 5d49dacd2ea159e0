//! The lobby: its `tables`, its `people` and their `talk`. A name leads to that `person`, and from
//! there to `reports`.

mod people;
pub(super) mod person;
mod reports;
mod tables;
mod talk;

use std::time::Duration;

use axum::Router;
use axum::response::Response;
use axum::routing::{get, post};
use futures_util::stream::{self, BoxStream, StreamExt};
use gps_proto::v1::*;
use gps_views::lobby::LobbyView;
use gps_views::words::count;
use maud::{Markup, html};
use tonic::{Code, Status, Streaming};

use self::tables::Tables;
use crate::layout::{Answer, Page, ways_in};
use crate::live::{self, Part};
use crate::parts::address;
use crate::visit::{Visit, ask};

/// Changes that come within this time are drawn together.
const REST: Duration = Duration::from_millis(250);

pub(super) fn router() -> Router {
    Router::new()
        .route("/lobby", get(page))
        .route("/lobby/stream", get(changes))
        .route("/lobby/tables", get(tables::all))
        .route("/lobby/talk", post(talk::say))
        .route("/lobby/partner", post(people::seek_partner))
        .route("/lobby/people", get(person::find))
        .route("/lobby/people/{name}", get(person::page).post(person::choose))
        .route("/lobby/people/{name}/stream", get(person::changes))
        .route("/lobby/people/{name}/messages", post(person::tell))
        .route("/lobby/people/{name}/report", get(reports::form).post(reports::send))
        .route("/reports", get(reports::list))
        .route("/reports/{id}/close", post(reports::close))
}

async fn page(visit: Visit) -> Answer {
    let tables = Tables::fetch(&visit).await?;
    let view = if visit.me.is_some() { Some(fetch(&visit).await?) } else { None };
    let reports = reports::link(&visit).await?;
    let content = html! {
        (connection(&visit, "/lobby/stream"))
        @if let Some(view) = &view { (news(view)) }
        nav.jumps aria-label="Parts of the lobby" {
            a.button.main href="/play" { "Play or open a table" }
            @if view.is_some() {
                a.button href="#wanted" { "Partner wanted" }
                a.button href="#talk" { "Talk" }
                a.button href="#here" { "Who is here" }
                a.button href="#messages" { "Messages" }
                a.button href="#friends" { "Friends" }
            }
            @if let Some(reports) = reports { (reports) }
        }
        div.lobby {
            div {
                (tables.part(view.is_some()))
                @if let Some(view) = &view { (people::wanted(view)) }
            }
            @if let Some(view) = &view {
                div {
                    section id="talk" {
                        h2 { "Talk" }
                        (talk::lobby(view))
                        (talk::form("/lobby/talk", "Say something to everyone here"))
                    }
                    (people::here(view))
                    (people::conversations(view))
                    (people::friends(view))
                }
            } @else {
                section id="talk" {
                    h2 { "Meet other players" }
                    p { "Log in to see who is here, to talk, and to find a partner." }
                    (ways_in(&visit))
                }
            }
        }
    };
    Ok(live_page("Lobby", content))
}

enum Change {
    Tables(Game, TablePage),
    People(LobbyUpdate),
    /// Talk says how long ago it was.
    Time,
}

async fn changes(visit: Visit) -> Answer<Response> {
    if !is_for_visitor(&visit)? {
        return Ok(live::reload());
    }
    let mut sources = Vec::new();
    for game in Game::ALL {
        let pages = Tables::watch(&visit, game).await?;
        sources.push(until_it_ends(pages, move |page| Change::Tables(game, page)));
    }
    let is_logged_in = visit.me.is_some();
    if is_logged_in {
        let updates = ask!(visit, lobby.watch_lobby(WatchLobbyRequest {}))?;
        let minutes = stream::repeat(()).then(async |()| {
            tokio::time::sleep(Duration::from_secs(60)).await;
            Some(Change::Time)
        });
        sources.extend([until_it_ends(updates, Change::People), minutes.boxed()]);
    }
    let changes =
        stream::select_all(sources).take_while(|change| std::future::ready(change.is_some()));

    let (mut tables, mut view) = (Tables::default(), None::<LobbyView>);
    let parts = changes.ready_chunks(4096).map(move |changes| {
        for change in changes.into_iter().flatten() {
            match change {
                Change::Tables(game, page) => tables.apply(game, page),
                Change::People(update) => view.get_or_insert_default().apply(update),
                Change::Time => {}
            }
        }
        let tables = tables.is_whole().then(|| ("tables", tables.part(is_logged_in)));
        Vec::from_iter(tables.into_iter().chain(view.iter().flat_map(parts)))
    });
    // An empty set of parts sends nothing.
    let rest = || stream::once(tokio::time::sleep(REST)).map(|()| Vec::new());
    let parts = parts.flat_map(move |parts| stream::iter([parts]).chain(rest()));
    Ok(live::events_until(parts, live::summons(visit, false)))
}

fn parts(view: &LobbyView) -> [Part; 6] {
    [
        ("news", news(view)),
        ("said", talk::lobby(view)),
        ("wanted", people::wanted(view)),
        ("here", people::here(view)),
        ("messages", people::conversations(view)),
        ("friends", people::friends(view)),
    ]
}

/// Each message as a change, and then `None`.
fn until_it_ends<T: Send + 'static>(
    messages: Streaming<T>,
    change: impl Fn(T) -> Change + Send + 'static,
) -> BoxStream<'static, Option<Change>> {
    messages.map(move |message| message.ok().map(&change)).chain(stream::iter([None])).boxed()
}

/// What awaits the visitor. It stays at the foot of the window, so that its coming moves nothing.
fn news(view: &LobbyView) -> Markup {
    let unread = view.conversations().into_iter().filter(|one| one.unread > 0);
    let askers =
        view.contacts.iter().filter(|one| one.friendship() == Friendship::Requested).count();
    html! {
        div id="news" role="status" {
            @for one in unread.take(1) {
                a href={ (person::path(one.player_id)) "#talk" } { (count(one.unread, "new message")) " from " bdi { (one.name) } }
            }
            @if askers > 0 { a href="#friends" { (count(askers, "friend request")) } }
        }
    }
}

async fn fetch(visit: &Visit) -> Result<LobbyView, Status> {
    Ok(LobbyView::of(ask!(visit, lobby.get_lobby(GetLobbyRequest {}))?))
}

fn live_page(title: impl Into<String>, content: Markup) -> Page {
    Page::new(title, content).script("/stream.js").style("/lobby.css")
}

/// A stream names whom its page was drawn for, since another tab may log in or out.
fn connection(visit: &Visit, stream: &str) -> Markup {
    live::connection(&address(stream, &[("for", visit.me.as_ref().map_or("", |me| &me.id))]))
}

fn is_for_visitor(visit: &Visit) -> Result<bool, Status> {
    match visit.account() {
        Ok(me) => Ok(me.id == visit.query("for")),
        Err(refusal) if refusal.code() == Code::Unauthenticated => {
            Ok(visit.query("for").is_empty())
        }
        Err(refusal) => Err(refusal),
    }
}
