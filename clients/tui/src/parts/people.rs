//! The people of the lobby: who is here, and what they say.

use std::time::Duration;

use anyhow::{Context, Result};
use gps_sdk::Client;
use gps_sdk::v1::{self, Friendship, LobbyUpdate, MarkReadRequest, WatchLobbyRequest};
use gps_text::people;
use gps_views::lobby::LobbyView;
use tokio::sync::mpsc::Sender;
use tokio::task::JoinSet;

use crate::message::{Effect, Message, OutputMessage, PeopleMessage, later, news, now};
use crate::talk::Tone;

/// Lines of earlier lobby talk that are shown on arriving.
const EARLIER: usize = 3;

#[derive(Default)]
pub(crate) struct People {
    service: Option<Client>,
    /// `None` until the service has answered.
    view: Option<LobbyView>,
    /// Dropping it ends the watch.
    task: JoinSet<()>,
}

impl People {
    pub(crate) fn update(
        &mut self,
        message: PeopleMessage,
        is_at_table: bool,
        queue: &Sender<Message>,
    ) -> Vec<Effect> {
        match message {
            PeopleMessage::Watch(service) => {
                *self = Self { service: Some(service.clone()), ..Self::default() };
                self.task.spawn(watch(service, queue.clone()));
            }
            PeopleMessage::Stop => *self = Self::default(),
            PeopleMessage::Changed { update, is_first } => {
                return self.apply(*update, is_first, is_at_table);
            }
        }
        Vec::new()
    }

    pub(crate) fn view(&self) -> Result<&LobbyView> {
        self.view.as_ref().context("the lobby has not answered yet")
    }

    /// Tells of what is new. Lobby talk would crowd out a table's own, so there only `/LOBBY` shows it.
    fn apply(&mut self, update: LobbyUpdate, is_first: bool, is_at_table: bool) -> Vec<Effect> {
        let Some(service) = self.service.clone() else { return Vec::new() };
        let before = self.view.take();
        let mut view = before.clone().filter(|_| !is_first).unwrap_or_default();
        view.apply(update);

        let is_new = |message: &&v1::LobbyMessage| match &before {
            Some(before) => before.messages.iter().all(|known| known.id != message.id),
            None => {
                message.unread || view.talk().rev().take(EARLIER).any(|last| last.id == message.id)
            }
        };
        let (mut effects, mut ids) = (Vec::new(), Vec::new());
        for message in view.messages.iter().filter(is_new) {
            let line = people::message(message);
            let (tone, line) = match message.recipient {
                Some(_) => (Tone::Private, line),
                None if !is_at_table => (Tone::Speech, line),
                None if message.sender_id == view.player_id => {
                    (Tone::News, format!("In the lobby, {line}"))
                }
                None => continue,
            };
            effects.push(now(OutputMessage::Say(tone, line)));
            ids.extend(message.unread.then(|| message.id.clone()));
        }
        for contact in &view.contacts {
            let was = before.as_ref().and_then(|before| before.contact(&contact.player_id));
            let name = &contact.name;
            effects.extend(match (was.map(v1::Contact::friendship), contact.friendship()) {
                (None | Some(Friendship::Unspecified), Friendship::Requested) => {
                    Some(news(format!("{name} asks to be your friend. /FRIEND {name} accepts.")))
                }
                (Some(Friendship::Offered), Friendship::Friends) => {
                    Some(news(format!("{name} is now your friend.")))
                }
                _ => None,
            });
        }
        if !ids.is_empty() {
            effects.push(later(async move {
                call!(service, lobby.mark_read(MarkReadRequest { ids }))?;
                Ok(Message::Nothing)
            }));
        }
        self.view = Some(view);
        effects
    }
}

async fn watch(service: Client, queue: Sender<Message>) {
    loop {
        if let Ok(mut updates) = call!(service, lobby.watch_lobby(WatchLobbyRequest {})) {
            let mut is_first = true;
            while let Ok(Some(update)) = updates.message().await {
                let changed = PeopleMessage::Changed { update: Box::new(update), is_first };
                let _ = queue.send(changed.into()).await;
                is_first = false;
            }
        }
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
}
