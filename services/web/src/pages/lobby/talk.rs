//! Lines of talk, and the form that adds one.

use std::time::SystemTime;

use axum::body::Bytes;
use axum::response::Response;
use gps_proto::limits::TALK_CHARS;
use gps_proto::v1::{LobbyMessage, SendMessageRequest};
use gps_views::lobby::{LobbyView, WAITING};
use gps_views::words::count;
use maud::{Markup, html};

use super::person;
use crate::layout::Answer;
use crate::live;
use crate::visit::{Visit, ask, field};

pub(super) async fn say(visit: Visit, form: Bytes) -> Answer<Response> {
    let request = SendMessageRequest { text: field(&form, "text"), ..Default::default() };
    ask!(visit, lobby.send_message(request))?;
    Ok(live::done(&visit, "/lobby#talk"))
}

pub(super) fn lobby(view: &LobbyView) -> Markup {
    log(view, &Vec::from_iter(view.talk()), "Nobody has spoken lately. Say hello.")
}

pub(super) fn log(view: &LobbyView, messages: &[&LobbyMessage], if_none: &str) -> Markup {
    html! {
        div id="said" {
            div id="log" role="log" aria-label="What has been said" tabindex="0" { div {
                @if messages.is_empty() { p.note { (if_none) } }
                @for message in messages { (line(view, message)) }
            } }
            @if view.is_playing { p.caution { (WAITING) } }
        }
    }
}

fn line(view: &LobbyView, message: &LobbyMessage) -> Markup {
    let is_own = message.sender_id == view.player_id;
    html! {
        p.own[is_own] id={ "message-" (message.id) } {
            @if is_own { b { "You" } }
            @else if message.recipient.is_some() { b { bdi { (message.sender) } } }
            @else { a.who href=(person::path(&message.sender_id)) { bdi { (message.sender) } } }
            ": " bdi { (message.text) } " "
            @if message.waiting { small { "waits for the end of your hand" } }
            // A screen reader would announce it each time that it changed.
            @else { small aria-hidden="true" { (ago(message.at.map(|at| at.seconds))) } }
        }
    }
}

pub(super) fn form(action: &str, label: &str) -> Markup {
    html! {
        form.say method="post" action=(action) data-send {
            label for="text" { (label) }
            input id="text" type="text" name="text" required maxlength=(TALK_CHARS) autocomplete="off" enterkeyhint="send";
            button.main { "Send" }
        }
    }
}

/// The server does not know the reader's time zone, so it gives no time of day.
pub(super) fn ago(seconds: Option<i64>) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64);
    let (number, unit) = match (now - seconds.unwrap_or(now)) / 60 {
        ..1 => return "just now".to_owned(),
        minutes @ ..60 => (minutes, "minute"),
        minutes @ ..1440 => (minutes / 60, "hour"),
        minutes => (minutes / 1440, "day"),
    };
    format!("{} ago", count(number, unit))
}
