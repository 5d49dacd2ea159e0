//! What is the same for everyone in the lobby, read once for all who watch through this process.
//!
//! Each round reads it whole. With no cursor, a message that commits late cannot be missed.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use gps_ids::PlayerId;
use gps_platform::{Error, Feed, Platform, Result, Topic, database};
use parking_lot::Mutex;
use sqlx::PgPool;
use tokio::sync::{Semaphore, watch};

use crate::store::members::{self, Present, Stamp};
use crate::store::messages::{self, Message};
use crate::talk;
use crate::view::Own;

/// Nothing announces that a hand has ended or a player has gone, so this is how soon those show.
const POLL: Duration = Duration::from_secs(1);
/// Well within the time for which a player who is not heard from stays here.
const RENEW_EVERY: Duration = Duration::from_secs(10);
/// Streams that one process serves.
const WATCHERS: usize = 10_000;
/// A change of name makes every watcher read again, which must not take all the connections.
const READERS: usize = 4;

/// The lobby at one moment. A part that has not changed keeps its pointer.
#[derive(Clone, Default)]
pub(crate) struct Moment {
    pub(crate) here: Arc<Here>,
    /// The latest lobby talk.
    pub(crate) talk: Arc<Vec<Message>>,
    pub(crate) stamps: Arc<HashMap<PlayerId, Stamp>>,
}

#[derive(Default)]
pub(crate) struct Here {
    /// Those who want a partner first, and then by name.
    pub(crate) people: Vec<Present>,
    places: HashMap<PlayerId, usize>,
}

impl Here {
    pub(crate) fn find(&self, player: PlayerId) -> Option<&Present> {
        self.places.get(&player).map(|&place| &self.people[place])
    }
}

pub(crate) struct Room {
    db: PgPool,
    feed: Feed,
    moments: watch::Sender<Moment>,
    /// How many streams each player has open here.
    watchers: Mutex<HashMap<PlayerId, usize>>,
    readers: Semaphore,
}

impl Room {
    pub(crate) fn start(Platform { db, feed, .. }: &Platform) -> Arc<Self> {
        let room = Arc::new(Self {
            db: db.clone(),
            feed: feed.clone(),
            moments: watch::Sender::default(),
            watchers: Mutex::default(),
            readers: Semaphore::new(READERS),
        });
        let (reader, renewer) = (room.clone(), room.clone());
        let topics = &[Topic::Lobby, Topic::People];
        feed.follow("lobby talk", topics, POLL, move || reader.clone().catch_up());
        feed.follow("lobby presence", &[], RENEW_EVERY, move || renewer.clone().renew());
        room
    }

    async fn catch_up(self: Arc<Self>) -> Result<()> {
        if talk::release(&self.db).await? {
            self.feed.announce_elsewhere(Topic::Lobby);
        }
        if self.moments.receiver_count() == 0 {
            return Ok(());
        }
        // In one snapshot, so whoever finds talk here also finds each hand that was dealt before it.
        let mut snapshot = database::snapshot(&self.db).await?;
        let talk = messages::talk(&mut snapshot).await?;
        let (people, stamps) = members::here(&mut snapshot).await?;
        snapshot.commit().await?;
        self.moments.send_modify(|moment| {
            if *moment.talk != talk {
                moment.talk = Arc::new(talk);
            }
            if moment.here.people != people {
                let places =
                    people.iter().enumerate().map(|(place, one)| (one.id, place)).collect();
                moment.here = Arc::new(Here { people, places });
            }
            moment.stamps = Arc::new(stamps);
        });
        Ok(())
    }

    async fn renew(self: Arc<Self>) -> Result<()> {
        let players = Vec::from_iter(self.watchers.lock().keys().copied());
        if players.is_empty() { Ok(()) } else { members::hear(&self.db, &players).await }
    }

    /// The lobby as it is now, and as each later round finds it.
    pub(crate) fn moments(&self) -> watch::Receiver<Moment> {
        self.moments.subscribe()
    }

    pub(crate) async fn read_own(&self, player: PlayerId) -> Result<Own> {
        let _turn = self.readers.acquire().await.map_err(Error::internal)?;
        Own::read(&self.db, player).await
    }

    /// Shows a player as here until a little after the stay is dropped.
    pub(crate) async fn enter(self: &Arc<Self>, player: PlayerId) -> Result<Stay> {
        if self.moments.receiver_count() >= WATCHERS {
            return Err(Error::PastLimit(format!(
                "the lobby has its limit of {WATCHERS} watchers"
            )));
        }
        *self.watchers.lock().entry(player).or_default() += 1;
        let stay = Stay(self.clone(), player);
        members::hear(&self.db, &[player]).await?;
        Ok(stay)
    }
}

/// One open stream.
pub(crate) struct Stay(Arc<Room>, PlayerId);

impl Drop for Stay {
    fn drop(&mut self) {
        if let Entry::Occupied(mut open) = self.0.watchers.lock().entry(self.1) {
            *open.get_mut() -= 1;
            if *open.get() == 0 {
                open.remove();
            }
        }
    }
}
