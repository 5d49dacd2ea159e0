//! One other player: private messages with them, and befriending, muting and blocking them.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use futures_util::stream;
use gps_proto::v1::*;
use gps_views::lobby::LobbyView;
use maud::{Markup, html};
use tonic::Status;

use super::{connection, fetch, is_for_visitor, live_page, talk};
use crate::layout::Answer;
use crate::live;
use crate::visit::{Visit, ask, field};

pub(super) fn path(player_id: &str) -> String {
    format!("/lobby/people/~{player_id}")
}

fn profile(player: &Player) -> String {
    format!("/players/~{}", player.id)
}

/// Whether the visitor can write to this player, and mute, block or report them.
fn is_approachable(visit: &Visit, player: &Player) -> bool {
    let is_robot = player.id.starts_with('-');
    visit.me.is_some() && !(visit.is_me(&player.id) || player.guest || player.deleted || is_robot)
}

pub(super) async fn find(visit: Visit) -> Answer<Redirect> {
    let player = ask!(visit, players.get_player(GetPlayerRequest { name: visit.query("name") }))?;
    Ok(Redirect::to(&path(&player.id)))
}

pub(super) async fn page(visit: Visit, Path(name): Path<String>) -> Answer<Response> {
    visit.account()?;
    let player = ask!(visit, players.get_player(GetPlayerRequest { name }))?;
    if !is_approachable(&visit, &player) {
        return Ok(Redirect::to(&profile(&player)).into_response());
    }
    let (view, path) = (fetch(&visit).await?, path(&player.id));
    let content = html! {
        (connection(&visit, &format!("{path}/stream")))
        nav.jumps aria-label="Other pages" {
            a.button href="/lobby" { "← Lobby" }
            a.button href=(profile(&player)) { "Ranks and results" }
        }
        div.lobby {
            (choices(&view, &player))
            section id="talk" {
                h2 { "Private messages" }
                (read(&visit, &view, &player).await?)
                (talk::form(&format!("{path}/messages"), &format!("Write to {} alone", player.name)))
            }
        }
    };
    Ok(live_page(&player.name, content).into_response())
}

pub(super) async fn changes(visit: Visit, Path(name): Path<String>) -> Answer<Response> {
    if !is_for_visitor(&visit)? {
        return Ok(live::reload());
    }
    let player = ask!(visit, players.get_player(GetPlayerRequest { name }))?;
    let updates = ask!(visit, lobby.watch_lobby(WatchLobbyRequest {}))?;
    let state = (updates, LobbyView::default(), visit, player);
    Ok(live::events(stream::unfold(state, async |(mut updates, mut view, visit, player)| {
        view.apply(updates.message().await.ok()??);
        let said = read(&visit, &view, &player).await.ok()?;
        let parts = vec![("said", said), ("choices", choices(&view, &player))];
        Some((parts, (updates, view, visit, player)))
    })))
}

/// Draws the conversation, and marks it as read.
async fn read(visit: &Visit, view: &LobbyView, player: &Player) -> Result<Markup, Status> {
    let messages =
        Vec::from_iter(view.private().filter(|one| view.correspondent(one).0 == player.id));
    let ids = Vec::from_iter(messages.iter().filter(|one| one.unread).map(|one| one.id.clone()));
    if !ids.is_empty() {
        ask!(visit, lobby.mark_read(MarkReadRequest { ids }))?;
    }
    Ok(talk::log(view, &messages, "There are no messages between you."))
}

pub(super) async fn tell(visit: Visit, Path(to): Path<String>, form: Bytes) -> Answer<Response> {
    let sent =
        ask!(visit, lobby.send_message(SendMessageRequest { text: field(&form, "text"), to }))?;
    Ok(live::done(&visit, &(path(sent.recipient_id()) + "#talk")))
}

pub(super) async fn choose(
    visit: Visit,
    Path(name): Path<String>,
    form: Bytes,
) -> Answer<Response> {
    let [friend, muted, blocked] =
        ["friend", "muted", "blocked"].map(|name| field(&form, name).parse().ok());
    let contact =
        ask!(visit, lobby.update_contact(UpdateContactRequest { name, friend, muted, blocked }))?;
    Ok(live::done(&visit, &path(&contact.player_id)))
}

/// The name and value that a button sends, its label, and what it does.
type Choice = (&'static str, bool, &'static str, &'static str);

fn open_choices(contact: &Contact) -> Vec<Choice> {
    let friendship: &[Choice] = match contact.friendship() {
        _ if contact.blocked => &[],
        Friendship::Unspecified => {
            &[("friend", true, "Add as a friend", "They will be asked to agree.")]
        }
        Friendship::Offered => {
            &[("friend", false, "Withdraw friend request", "You have asked to be their friend.")]
        }
        Friendship::Requested => &[
            ("friend", true, "Accept as a friend", "They ask to be your friend."),
            (
                "friend",
                false,
                "Decline friend request",
                "They can ask again, unless you block them.",
            ),
        ],
        Friendship::Friends => &[("friend", false, "Remove friend", "You are friends.")],
    };
    let mute = match contact.muted {
        true => ("muted", false, "Unmute", "You have hidden their lobby talk."),
        false => ("muted", true, "Mute", "Hides their lobby talk from you."),
    };
    let block = match contact.blocked {
        true => ("blocked", false, "Unblock", "You have blocked them."),
        false => ("blocked", true, "Block", "Also stops their messages, and any friendship."),
    };
    [friendship, &[mute, block]].concat()
}

fn choices(view: &LobbyView, player: &Player) -> Markup {
    let contact = view.contact(&player.id).cloned().unwrap_or_default();
    let path = path(&player.id);
    let seen = view.people.iter().find(|one| one.player_id == player.id);
    html! {
        section id="choices" {
            h2 { "You and " bdi { (player.name) } }
            p {
                @if let Some(table) = seen.and_then(|one| one.table.as_ref()).or(contact.table.as_ref()) {
                    "They are at " a href={ "/tables/" (table) } { "table " (table) } "."
                } @else if seen.is_some() || contact.here { "They are in the lobby." }
                @else if view.unlisted == 0 { "They are away, and will see a message when they return." }
                @if let Some(one) = seen.filter(|one| one.wants_partner) {
                    " They want a partner. " @if !one.note.is_empty() { q { bdi { (one.note) } } }
                }
            }
            form.choices id="choose" method="post" action=(path) data-send {
                @for (name, value, label, effect) in open_choices(&contact) {
                    button name=(name) value=(value) aria-describedby={ (name) "-" (value) } { (label) }
                    span id={ (name) "-" (value) } { (effect) }
                }
                a.button href={ (path) "/report" } { "Report" }
                span { "Tells the admins about them." }
            }
        }
    }
}

/// The same choices as a row of buttons, for a player's own page. Each leads on to this one.
pub(in crate::pages) async fn actions(visit: &Visit, player: &Player) -> Option<Markup> {
    if !is_approachable(visit, player) {
        return None;
    }
    // The rest of that page is worth having while the lobby is away.
    let contact = fetch(visit).await.ok()?.contact(&player.id).cloned().unwrap_or_default();
    let path = path(&player.id);
    Some(html! {
        form.jumps method="post" action=(path) {
            a.button href=(path) { "Send a message" }
            @for (name, value, label, effect) in open_choices(&contact) {
                button name=(name) value=(value) title=(effect) { (label) }
            }
            a.button href={ (path) "/report" } { "Report" }
        }
    })
}
