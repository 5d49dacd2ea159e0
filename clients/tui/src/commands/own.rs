//! The commands that change our own name and settings.

use anyhow::{Result, ensure};
use gps_sdk::v1::UpdateMeRequest;

use super::Usage;
use crate::app::App;
use crate::settings::Settings;
use crate::words;

/// With no argument, it changes the setting over.
pub(super) fn switch(
    app: &mut App,
    on: &str,
    what: &str,
    setting: fn(&mut Settings) -> &mut bool,
) -> Result<()> {
    let setting = setting(&mut app.settings);
    *setting = if on.is_empty() { !*setting } else { words::on_or_off(on).map_err(|_| Usage)? };
    let news = format!("{what} is {}.", if *setting { "on" } else { "off" });
    app.talk.news(news);
    Ok(())
}

pub(super) fn pause(app: &mut App, _: &str) -> Result<()> {
    app.show_talk();
    Ok(())
}

pub(super) fn clear(app: &mut App, _: &str) -> Result<()> {
    app.talk.0.clear();
    Ok(())
}

pub(super) fn define_card(app: &mut App, arguments: &str) -> Result<()> {
    let (name, text) = words::split(arguments);
    let (name, cards) = (name.to_lowercase(), &mut app.settings.named_cards);
    if !text.is_empty() {
        cards.insert(name.clone(), text.to_owned());
    }
    let shown = cards.iter().filter(|(known, _)| name.is_empty() || **known == name);
    let shown: Vec<_> = shown.map(|(name, text)| format!("{name}: {text}")).collect();
    ensure!(!shown.is_empty(), "no such card is named; /CCDEF CARD TEXT names one");
    shown.into_iter().for_each(|line| app.talk.news(line));
    Ok(())
}

pub(super) fn rename(app: &mut App, name: &str) -> Result<()> {
    ensure!(!name.is_empty(), Usage);
    let name = gps_proto::check_name(name).map_err(anyhow::Error::msg)?.to_owned();
    let (account, about) = (app.logged_in().ok(), app.about());
    // A listed table learns an account's new name from a ticket.
    let is_listed = |sitting: &&crate::sitting::Sitting| {
        account.is_some() && !sitting.table.room.terms.listing.is_empty()
    };
    let door = app
        .sitting
        .as_ref()
        .filter(|sitting| !is_listed(sitting))
        .and_then(|sitting| sitting.door.clone());
    let work = async move {
        if let Some(account) = &account {
            account.client.rename(&name).await?;
        }
        if let Some(door) = door {
            door.enter(String::new(), &name, &about).await?;
        }
        Ok((account, name))
    };
    app.later(work, |app, (account, name)| {
        app.talk.news(format!("Your name is now {name}."));
        (app.name, app.settings.name) = (name.clone(), Some(name.clone()));
        account.into_iter().for_each(|account| app.set_account(account.client, name.clone()));
    });
    Ok(())
}

pub(super) fn full_name(app: &mut App, text: &str) -> Result<()> {
    ensure!(!text.is_empty(), Usage);
    app.settings.full_name = Some(text.to_owned());
    publish(app, UpdateMeRequest { full_name: Some(text.to_owned()), ..Default::default() })
}

pub(super) fn email(app: &mut App, text: &str) -> Result<()> {
    ensure!(text.contains('@') && !text.contains(' '), Usage);
    app.settings.email = Some(text.to_owned());
    publish(app, UpdateMeRequest { email: Some(text.to_owned()), ..Default::default() })
}

fn publish(app: &mut App, request: UpdateMeRequest) -> Result<()> {
    app.update_profile(request);
    let (name, about) = (app.name.clone(), app.about());
    app.talk.news(format!("You are {name}, {about}."));
    if let Some(door) = app.sitting.as_ref().and_then(|sitting| sitting.door.clone()) {
        app.later(async move { Ok(door.enter(String::new(), &name, &about).await?) }, |_, ()| {});
    }
    Ok(())
}
