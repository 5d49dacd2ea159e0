//! The commands that load, save and log boards.

use anyhow::ensure;
use gps_console::{download, saving};
use gps_text::count;

use super::command::{Outcome, Usage};
use super::context::Context;
use crate::boards::{self, LogStyle};
use crate::message::{FilesMessage, OutputMessage, later, now};
use crate::talk::Tone;

pub(super) fn load(name: &str, is_replay: bool) -> Outcome {
    ensure!(!name.is_empty(), Usage);
    Ok(vec![now(FilesMessage::Load { name: name.to_owned(), is_replay })])
}

pub(super) fn save(_: &Context, name: &str) -> Outcome {
    ensure!(!name.is_empty(), Usage);
    Ok(vec![now(FilesMessage::Save(name.to_owned()))])
}

pub(super) fn log(style: LogStyle, name: &str) -> Outcome {
    Ok(vec![now(FilesMessage::OpenLog(style, name.to_owned()))])
}

/// Adds all our ranked boards to a file.
pub(super) fn download(cx: &Context, name: &str) -> Outcome {
    let (client, path) = (cx.login.account()?.client, boards::path(name));
    Ok(vec![later(async move {
        let all = download::own_results(&client).await?;
        ensure!(!all.boards.is_empty(), "you have finished no ranked board yet");
        let news = format!("{} holds your {}.", path.display(), count(all.boards.len(), "board"));
        tokio::task::spawn_blocking(move || saving::results(&path, &all)).await??;
        Ok(OutputMessage::Say(Tone::News, news))
    })])
}
