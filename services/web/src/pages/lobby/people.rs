//! The lobby's lists of people: who wants a partner, who is here, who has written, and friends.

use axum::body::Bytes;
use axum::response::Response;
use gps_proto::limits::PARTNER_NOTE_CHARS;
use gps_proto::v1::{Contact, Friendship, SeekPartnerRequest};
use gps_views::lobby::{LobbyView, standing, whereabouts};
use maud::{Markup, html};

use super::person;
use crate::layout::Answer;
use crate::live;
use crate::visit::{Visit, ask, field};

pub(super) async fn seek_partner(visit: Visit, form: Bytes) -> Answer<Response> {
    let request =
        SeekPartnerRequest { wanted: field(&form, "wanted") == "true", note: field(&form, "note") };
    ask!(visit, lobby.seek_partner(request))?;
    Ok(live::done(&visit, "/lobby#wanted"))
}

/// A whole row leads to its person.
fn row(list: &str, player_id: &str, name: &str, detail: Markup) -> Markup {
    html! {
        li id={ (list) "-" (player_id) } { a href=(person::path(player_id)) { b { bdi { (name) } } " " span { (detail) } } }
    }
}

pub(super) fn wanted(view: &LobbyView) -> Markup {
    let others =
        view.people.iter().filter(|one| one.wants_partner && one.player_id != view.player_id);
    let others = Vec::from_iter(others);
    html! {
        section id="wanted" {
            h2 { "Partner wanted" }
            @if others.is_empty() { p.note { "Nobody else is looking for a partner." } } @else {
                ul.people { @for one in others { (row("wanted", &one.player_id, &one.name, html! { bdi { (one.note) } })) } }
            }
            @if let Some(me) = view.me().filter(|me| me.wants_partner) {
                form id="stop-seeking" method="post" action="/lobby/partner" data-send {
                    p { "You are looking for a partner. " @if !me.note.is_empty() { q { bdi { (me.note) } } } }
                    button { "Stop looking" }
                }
            } @else {
                form.say id="seek" method="post" action="/lobby/partner" data-send {
                    label for="note" { "To ask for one yourself, add a note if you like, such as “Acol, for an hour”." }
                    input id="note" type="text" name="note" maxlength=(PARTNER_NOTE_CHARS) autocomplete="off";
                    button name="wanted" value="true" { "I want a partner" }
                }
            }
        }
    }
}

pub(super) fn here(view: &LobbyView) -> Markup {
    let others = Vec::from_iter(view.people.iter().filter(|one| one.player_id != view.player_id));
    html! {
        section id="here" {
            h2 { "Who is here" }
            @if others.is_empty() { p.note { "Only you, for now." } } @else {
                p.note { "Choose a name to write to that player, or to mute, block or report them." }
                ul.people { @for one in others {
                    (row("here", &one.player_id, &one.name, html! {
                        (whereabouts(true, one.table.as_deref()))
                        @if one.bot { " · bot" }
                        @if let Some(contact) = view.contact(&one.player_id) { " · " (standing(contact)) }
                    }))
                } }
            }
            @if view.unlisted > 0 { p.note { "And " (view.unlisted) " more." } }
        }
    }
}

pub(super) fn conversations(view: &LobbyView) -> Markup {
    let all = view.conversations();
    html! {
        section id="messages" {
            h2 { "Private messages" }
            @if all.is_empty() { p.note { "You have none." } } @else {
                ul.people { @for one in all {
                    (row("messages", one.player_id, one.name, html! {
                        @if one.unread > 0 { strong.unread { (one.unread) " new" } " " }
                        @if one.last.sender_id == view.player_id { "You: " }
                        bdi { (start(&one.last.text)) }
                    }))
                } }
            }
            form.say id="find" action="/lobby/people" {
                label for="name" { "Write to a player by name" }
                input id="name" type="search" name="name" required autocapitalize="none" autocomplete="off";
                button { "Write" }
            }
        }
    }
}

fn start(text: &str) -> String {
    text.char_indices().nth(60).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub(super) fn friends(view: &LobbyView) -> Markup {
    let (mut friends, unheard): (Vec<&Contact>, Vec<_>) =
        view.contacts.iter().partition(|one| one.friendship() != Friendship::Unspecified);
    friends.sort_by_key(|one| (one.friendship() != Friendship::Requested, !one.here));
    let list = |contacts: Vec<&Contact>| {
        html! {
            ul.people { @for one in contacts {
                (row("contact", &one.player_id, &one.name, html! {
                    @match one.friendship() {
                        Friendship::Friends => (whereabouts(one.here, one.table.as_deref())),
                        Friendship::Requested => strong.unread { (standing(one)) },
                        _ => (standing(one)),
                    }
                }))
            } }
        }
    };
    html! {
        section id="friends" {
            h2 { "Friends" }
            @if friends.is_empty() { p.note { "Choose anyone's name to add them as a friend." } } @else { (list(friends)) }
            @if !unheard.is_empty() { h3 { "Muted or blocked" } (list(unheard)) }
        }
    }
}
