//! The commands for the people of the lobby.

use anyhow::{Result, ensure};
use gps_sdk::v1::{
    ReportPlayerRequest, SeekPartnerRequest, SendMessageRequest, UpdateContactRequest,
};
use gps_text::people;
use gps_views::lobby::LobbyView;

use super::command::{Outcome, Usage};
use super::context::Context;
use crate::message::{Message, OutputMessage, later, show};
use crate::talk::Tone;
use crate::words;

fn view<'a>(cx: &Context<'a>) -> Result<&'a LobbyView> {
    cx.login.account()?;
    cx.people.view()
}

pub(super) fn lobby(cx: &Context, text: &str) -> Outcome {
    match text {
        "" => Ok(vec![show("Lobby", people::lobby(view(cx)?))]),
        text => send(cx, "", text),
    }
}

pub(super) fn tell(cx: &Context, arguments: &str) -> Outcome {
    match words::split(arguments) {
        ("", _) => Ok(vec![show("Private messages", people::private(view(cx)?.private()))]),
        (_, "") => Err(Usage.into()),
        (name, text) => send(cx, name, text),
    }
}

/// It is shown when it comes back on the stream.
fn send(cx: &Context, to: &str, text: &str) -> Outcome {
    let client = cx.login.account()?.client;
    let request = SendMessageRequest { to: to.to_owned(), text: text.to_owned() };
    Ok(vec![later(async move {
        call!(client, lobby.send_message(request))?;
        Ok(Message::Nothing)
    })])
}

pub(super) fn seek_partner(cx: &Context, note: &str) -> Outcome {
    let (client, wanted) = (cx.login.account()?.client, !note.eq_ignore_ascii_case("off"));
    let request = SeekPartnerRequest { wanted, note: note.to_owned() };
    Ok(vec![later(async move {
        call!(client, lobby.seek_partner(request))?;
        Ok(OutputMessage::Say(Tone::News, people::partner_wanted(wanted).to_owned()))
    })])
}

/// Sets the field that `choice` picks. With no name, it lists everyone.
pub(super) fn contact(
    cx: &Context,
    arguments: &str,
    choice: fn(&mut UpdateContactRequest) -> &mut Option<bool>,
) -> Outcome {
    let (name, state) = words::split(arguments);
    if name.is_empty() {
        return Ok(vec![show("Friends", people::contacts(&view(cx)?.contacts))]);
    }
    let mut request = UpdateContactRequest { name: name.to_owned(), ..Default::default() };
    *choice(&mut request) = Some(state.is_empty() || words::on_or_off(state).map_err(|_| Usage)?);
    let client = cx.login.account()?.client;
    Ok(vec![later(async move {
        let contact = call!(client, lobby.update_contact(request))?;
        Ok(OutputMessage::Say(Tone::News, people::contact(&contact)))
    })])
}

pub(super) fn report(cx: &Context, arguments: &str) -> Outcome {
    let (name, reason) = words::split(arguments);
    ensure!(!name.is_empty(), Usage);
    let client = cx.login.account()?.client;
    let request = ReportPlayerRequest { name: name.to_owned(), reason: reason.to_owned() };
    Ok(vec![later(async move {
        let made = call!(client, lobby.report_player(request))?;
        Ok(OutputMessage::Say(Tone::News, people::reported(&made.player)))
    })])
}
