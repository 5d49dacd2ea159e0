//! The commands that change our own name and settings.

use anyhow::ensure;
use gps_sdk::v1::UpdateMeRequest;

use super::command::{Outcome, Usage};
use super::context::Context;
use crate::message::{LoginMessage, Message, later, news, now};
use crate::settings::{Change, Switch};
use crate::words;

/// With no argument, it toggles the setting.
pub(super) fn switch(cx: &Context, on: &str, what: &str, switch: Switch) -> Outcome {
    let on = match on {
        "" => !cx.settings.is_on(switch),
        word => words::on_or_off(word).map_err(|_| Usage)?,
    };
    let text = format!("{what} is {}.", if on { "on" } else { "off" });
    Ok(vec![now(Change::Switch(switch, on)), news(text)])
}

pub(super) fn define_card(cx: &Context, arguments: &str) -> Outcome {
    let (name, text) = words::split(arguments);
    let name = name.to_lowercase();
    if !text.is_empty() {
        let shown = news(format!("{name}: {text}"));
        return Ok(vec![now(Change::NamedCard(name, text.to_owned())), shown]);
    }
    let cards = cx.settings.named_cards.iter();
    let shown = cards.filter(|(known, _)| name.is_empty() || **known == name);
    let shown: Vec<_> = shown.map(|(name, text)| news(format!("{name}: {text}"))).collect();
    ensure!(!shown.is_empty(), "no such card is named; /CCDEF CARD TEXT names one");
    Ok(shown)
}

pub(super) fn rename(cx: &Context, name: &str) -> Outcome {
    ensure!(!name.is_empty(), Usage);
    let name = gps_proto::check_name(name).map_err(anyhow::Error::msg)?.to_owned();
    let (client, about) = (cx.login.account().ok().map(|login| login.client), cx.settings.about());
    // A listed table learns an account's new name from the ticket that `listing` then fetches.
    let is_listed = cx.session().is_ok_and(|at| !at.table().room.terms.listing.is_empty());
    let table = cx.tables.current().filter(|_| !is_listed || client.is_none());
    let host = table.and_then(|table| table.connection.host.clone());
    Ok(vec![later(async move {
        if let Some(client) = &client {
            client.rename(&name).await?;
        }
        if let Some(host) = host {
            host.enter(String::new(), &name, &about).await?;
        }
        Ok(LoginMessage::Renamed(name, client))
    })])
}

pub(super) fn full_name(cx: &Context, text: &str) -> Outcome {
    ensure!(!text.is_empty(), Usage);
    let request = UpdateMeRequest { full_name: Some(text.to_owned()), ..Default::default() };
    change_profile(cx, Change::FullName(text.to_owned()), request)
}

pub(super) fn email(cx: &Context, text: &str) -> Outcome {
    ensure!(text.contains('@') && !text.contains(' '), Usage);
    let request = UpdateMeRequest { email: Some(text.to_owned()), ..Default::default() };
    change_profile(cx, Change::Email(text.to_owned()), request)
}

/// In the settings, at the service, and at any self-hosted table that we are at.
fn change_profile(cx: &Context, change: Change, request: UpdateMeRequest) -> Outcome {
    let mut changed = cx.settings.clone();
    changed.apply(change.clone());
    let (name, about) = (cx.login.name().to_owned(), changed.about());
    let mut effects = vec![now(change), news(format!("You are {name}, {about}."))];
    effects.extend(cx.login.update_profile(request));
    if let Some(host) = cx.tables.current().and_then(|table| table.connection.host.clone()) {
        effects.push(later(async move {
            host.enter(String::new(), &name, &about).await?;
            Ok(Message::Nothing)
        }));
    }
    Ok(effects)
}
