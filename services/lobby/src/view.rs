//! What one person may be shown of the lobby.

use std::collections::HashSet;

use gps_ids::PlayerId;
use gps_platform::{Result, database};
use gps_proto::limits::LISTED_PEOPLE;
use gps_proto::v1::{Contact, Contacts, LobbyPeople, LobbyPerson};
use sqlx::PgPool;

use crate::room::Here;
use crate::store::contacts;
use crate::store::members::{self, Present, Stamp};
use crate::store::messages::{self, Message};

/// What the lobby keeps for one person alone. It holds for as long as their stamp stays the same.
pub(crate) struct Own {
    pub(crate) player: PlayerId,
    pub(crate) stamp: Stamp,
    contacts: Vec<(PlayerId, Contact)>,
    /// Those whom they have muted or blocked.
    unheard: HashSet<PlayerId>,
    /// Private messages, and their own talk that waits.
    messages: Vec<Message>,
}

impl Own {
    pub(crate) async fn read(db: &PgPool, player: PlayerId) -> Result<Self> {
        let mut snapshot = database::snapshot(db).await?;
        let stamp = members::stamp(&mut *snapshot, player).await?;
        let contacts = contacts::of(&mut snapshot, player).await?;
        let messages = messages::own(&mut snapshot, player).await?;
        snapshot.commit().await?;
        let unheard = contacts.iter().filter(|(_, contact)| contact.muted || contact.blocked);
        let unheard = unheard.map(|&(id, _)| id).collect();
        Ok(Self { player, stamp, contacts, unheard, messages })
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.stamp.playing_since.is_some()
    }

    pub(crate) fn people(&self, here: &Here) -> LobbyPeople {
        let others = here.people.iter().filter(|one| one.id != self.player);
        let listed = here.find(self.player).into_iter().chain(others).take(LISTED_PEOPLE);
        let person = |one: &Present| {
            let is_heard = !self.is_playing() && !self.unheard.contains(&one.id);
            LobbyPerson {
                player_id: one.id.to_string(),
                name: one.name.clone(),
                bot: one.is_bot,
                table: one.table.map(|table| table.to_string()),
                wants_partner: one.note.is_some(),
                note: one.note.clone().filter(|_| is_heard).unwrap_or_default(),
            }
        };
        LobbyPeople { people: listed.map(person).collect(), count: here.people.len() as i32 }
    }

    pub(crate) fn contacts(&self, here: &Here) -> Contacts {
        let found = |(id, contact): &(PlayerId, Contact)| {
            let present = here.find(*id);
            let table = present.and_then(|one| one.table).map(|table| table.to_string());
            Contact { here: present.is_some(), table, ..contact.clone() }
        };
        Contacts { contacts: self.contacts.iter().map(found).collect() }
    }

    /// Their own messages, and as much of the lobby's talk as has reached them. Oldest first.
    pub(crate) fn messages<'a>(&'a self, talk: &'a [Message]) -> Vec<&'a Message> {
        let has_arrived = |message: &&Message| {
            let is_in_time = self.stamp.playing_since.is_none_or(|since| message.said_at < since);
            message.sender_id == self.player
                || is_in_time && !self.unheard.contains(&message.sender_id)
        };
        let mut messages =
            Vec::from_iter(self.messages.iter().chain(talk.iter().filter(has_arrived)));
        messages.sort_by_key(|message| (message.at(), message.id));
        messages
    }
}
