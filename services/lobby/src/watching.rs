//! One person's stream: what they may be shown, less what they have been sent.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use gps_ids::{MessageId, PlayerId};
use gps_platform::{Error, Platform, Result, Topic};
use gps_proto::v1::{Contacts, LobbyMessage, LobbyPeople, LobbyUpdate};
use tokio::sync::watch;
use tonic::Status;
use tonic::metadata::MetadataMap;

use crate::room::{Moment, Room};
use crate::view::Own;

pub(crate) async fn once(
    platform: &Platform,
    room: &Arc<Room>,
    player: PlayerId,
) -> Result<LobbyUpdate> {
    Ok(Watcher::start(platform, room, player).await?.1)
}

/// `login` is checked again in each round, so a ban or a logout ends the stream.
pub(crate) async fn stream(
    platform: &Platform,
    room: &Arc<Room>,
    login: MetadataMap,
) -> Result<impl Stream<Item = Result<LobbyUpdate, Status>> + use<>> {
    let player = platform.auth.player(&login)?.player;
    let stay = room.enter(player).await?;
    let (watcher, first) = Watcher::start(platform, room, player).await?;
    let state = (watcher, platform.auth.clone(), login, stay);
    let later = stream::try_unfold(state, async |(mut watcher, auth, login, stay)| {
        loop {
            watcher.moments.changed().await.map_err(Error::internal)?;
            auth.player(&login)?;
            if let Some(update) = watcher.catch_up().await? {
                return Ok::<_, Error>(Some((update, (watcher, auth, login, stay))));
            }
        }
    });
    Ok(stream::iter([Ok(first)]).chain(later).map_err(Status::from))
}

struct Watcher {
    room: Arc<Room>,
    moments: watch::Receiver<Moment>,
    moment: Moment,
    own: Own,
    sent: Sent,
}

#[derive(Default)]
struct Sent {
    playing: bool,
    here: Option<LobbyPeople>,
    contacts: Option<Contacts>,
    messages: HashMap<MessageId, LobbyMessage>,
}

impl Watcher {
    async fn start(
        platform: &Platform,
        room: &Arc<Room>,
        player: PlayerId,
    ) -> Result<(Self, LobbyUpdate)> {
        let mut moments = room.moments();
        // A room that nobody was watching is out of date.
        platform.feed.settle(Topic::Lobby).await;
        let moment = moments.borrow_and_update().clone();
        let own = room.read_own(player).await?;
        let mut watcher = Self { room: room.clone(), moments, moment, own, sent: Sent::default() };
        let first = watcher.update().unwrap_or_default();
        Ok((watcher, first))
    }

    /// Their own part is never older than the talk, or talk could get past a hand just dealt.
    async fn catch_up(&mut self) -> Result<Option<LobbyUpdate>> {
        let moment = self.moments.borrow_and_update().clone();
        let is_same_room = Arc::ptr_eq(&moment.here, &self.moment.here)
            && Arc::ptr_eq(&moment.talk, &self.moment.talk);
        let is_same_own = moment.stamps.get(&self.own.player) == Some(&self.own.stamp);
        self.moment = moment;
        if !is_same_own {
            self.own = self.room.read_own(self.own.player).await?;
        }
        Ok(if is_same_room && is_same_own { None } else { self.update() })
    }

    /// What differs from all that has been sent, if anything does.
    fn update(&mut self) -> Option<LobbyUpdate> {
        let Self { own, moment, sent, .. } = self;
        let mut update = LobbyUpdate {
            player_id: own.player.to_string(),
            playing: own.is_playing(),
            here: if_changed(&mut sent.here, own.people(&moment.here)),
            contacts: if_changed(&mut sent.contacts, own.contacts(&moment.here)),
            ..Default::default()
        };
        let mut before = std::mem::take(&mut sent.messages);
        for message in own.messages(&moment.talk) {
            let shown = message.shown_to(own.player);
            if before.remove(&message.id).as_ref() != Some(&shown) {
                update.messages.push(shown.clone());
            }
            sent.messages.insert(message.id, shown);
        }
        update.dropped = before.into_values().map(|message| message.id).collect();
        let is_news = std::mem::replace(&mut sent.playing, update.playing) != update.playing
            || update.here.is_some()
            || update.contacts.is_some()
            || !update.messages.is_empty()
            || !update.dropped.is_empty();
        is_news.then_some(update)
    }
}

fn if_changed<T: Clone + PartialEq>(sent: &mut Option<T>, now: T) -> Option<T> {
    (sent.as_ref() != Some(&now)).then(|| sent.insert(now).clone())
}
