//! `gps lobby`: who is here, talk, private messages, friends and reports.

use std::io::{Write, stdout};

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use gps_console::Output;
use gps_proto::Json;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::{people, printable};
use gps_views::lobby::LobbyView;
use tonic::Code;

#[derive(Subcommand)]
pub(crate) enum Action {
    /// Stay in the lobby, and print talk and private messages as they come
    Follow,
    /// Say something to the whole lobby
    Say {
        #[arg(required = true, value_name = "TEXT")]
        words: Vec<String>,
    },
    /// Send someone a private message
    Tell {
        name: String,
        #[arg(required = true, value_name = "TEXT")]
        words: Vec<String>,
    },
    /// Print your private messages, and mark them as read
    Messages,
    /// Tell the lobby that you want a partner
    Partner {
        /// Such as "Acol, for an hour"
        note: Option<String>,
        /// Take that back
        #[arg(long, conflicts_with = "note")]
        off: bool,
    },
    /// List your friends, and whom you have muted or blocked
    Friends,
    /// Ask someone to be your friend, or accept them
    Friend(Choice),
    /// Hide someone's lobby talk from you
    Mute(Choice),
    /// Hide someone's talk, and stop their private messages and friendship
    Block(Choice),
    /// Complain of someone to the admins
    Report {
        name: String,
        /// What happened
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
}

#[derive(Args)]
pub(crate) struct Choice {
    name: String,
    /// Undo it
    #[arg(long)]
    off: bool,
}

pub(crate) async fn run(out: Output, client: &Client, action: Option<Action>) -> Result<()> {
    let fetch = || client.call(async |api| api.lobby().get_lobby(GetLobbyRequest {}).await);
    let change = |name| UpdateContactRequest { name, ..Default::default() };
    let Some(action) = action else {
        let all = fetch().await?;
        return out.answer(&all, || people::lobby(&LobbyView::of(all.clone())));
    };
    match action {
        Action::Follow => follow(out, client).await,
        Action::Say { words } => send(out, client, String::new(), &words).await,
        Action::Tell { name, words } => send(out, client, name, &words).await,
        Action::Messages => messages(out, client, fetch().await?).await,
        Action::Partner { note, off } => {
            let request = SeekPartnerRequest { wanted: !off, note: note.unwrap_or_default() };
            let done =
                client.call(async |api| api.lobby().seek_partner(request.clone()).await).await?;
            out.answer(&done, || vec![people::partner_wanted(!off).to_owned()])
        }
        Action::Friends => {
            let list = fetch().await?.contacts.unwrap_or_default();
            out.answer(&list, || people::contacts(&list.contacts))
        }
        Action::Friend(Choice { name, off }) => {
            update(out, client, UpdateContactRequest { friend: Some(!off), ..change(name) }).await
        }
        Action::Mute(Choice { name, off }) => {
            update(out, client, UpdateContactRequest { muted: Some(!off), ..change(name) }).await
        }
        Action::Block(Choice { name, off }) => {
            update(out, client, UpdateContactRequest { blocked: Some(!off), ..change(name) }).await
        }
        Action::Report { name, reason } => {
            let request = ReportPlayerRequest { name, reason: reason.unwrap_or_default() };
            let made =
                client.call(async |api| api.lobby().report_player(request.clone()).await).await?;
            out.answer(&made, || vec![people::reported(&made.player)])
        }
    }
}

async fn send(out: Output, client: &Client, to: String, words: &[String]) -> Result<()> {
    let request = SendMessageRequest { to, text: words.join(" ") };
    let sent = client.call(async |api| api.lobby().send_message(request.clone()).await).await?;
    out.answer(&sent, || vec![people::message(&sent)])
}

async fn update(out: Output, client: &Client, request: UpdateContactRequest) -> Result<()> {
    let contact =
        client.call(async |api| api.lobby().update_contact(request.clone()).await).await?;
    out.answer(&contact, || vec![people::contact(&contact)])
}

async fn messages(out: Output, client: &Client, all: LobbyUpdate) -> Result<()> {
    let view = LobbyView::of(all);
    let json = || serde_json::json!({"messages": Vec::from_iter(view.private().map(Json::of))});
    out.either(json, || people::private(view.private()))?;
    let ids = view.private().filter(|message| message.unread).map(|message| message.id.clone());
    let request = MarkReadRequest { ids: ids.collect() };
    client.call(async |api| api.lobby().mark_read(request.clone()).await).await?;
    Ok(())
}

/// With `--json`, each update is a line. A stream ends with its access token, and is then renewed.
async fn follow(out: Output, client: &Client) -> Result<()> {
    let mut view = LobbyView::default();
    loop {
        let mut updates =
            client.call(async |api| api.lobby().watch_lobby(WatchLobbyRequest {}).await).await?;
        let mut is_first = true;
        loop {
            let update = match updates.message().await {
                Ok(Some(update)) => update,
                Ok(None) => bail!("the service is stopping"),
                Err(status) if status.code() == Code::Unauthenticated => break,
                Err(status) => return Err(gps_sdk::Error::Refused(status).into()),
            };
            if out.is_json() {
                writeln!(stdout(), "{}", serde_json::to_string(&Json::of(&update))?)?;
                continue;
            }
            let is_new = |new: &&LobbyMessage| view.messages.iter().all(|old| old.id != new.id);
            for message in update.messages.iter().filter(is_new) {
                writeln!(stdout(), "{}", printable(&people::message(message)))?;
            }
            if std::mem::take(&mut is_first) {
                view = LobbyView::default();
            }
            view.apply(update);
        }
    }
}
