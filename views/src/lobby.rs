//! The people of the lobby and their talk, as one person's stream has told of them.

use gps_proto::v1::reported_words::Place;
use gps_proto::v1::{Contact, Friendship, LobbyMessage, LobbyPerson, LobbyUpdate, ReportedWords};

#[derive(Clone, Default)]
pub struct LobbyView {
    pub player_id: String,
    /// The viewer is playing a ranked hand, so talk waits.
    pub is_playing: bool,
    pub people: Vec<LobbyPerson>,
    /// How many more are here than are listed.
    pub unlisted: usize,
    pub contacts: Vec<Contact>,
    /// Lobby talk and private messages, oldest first.
    pub messages: Vec<LobbyMessage>,
}

/// The private messages between the viewer and one other player.
pub struct Conversation<'a> {
    pub player_id: &'a str,
    pub name: &'a str,
    pub last: &'a LobbyMessage,
    pub unread: usize,
}

/// What is said of talk while the viewer is playing.
pub const WAITING: &str = "You are playing a ranked hand, so talk waits until it is over.";

impl LobbyView {
    /// From the first update of a stream.
    pub fn of(first: LobbyUpdate) -> Self {
        let mut view = Self::default();
        view.apply(first);
        view
    }

    pub fn apply(&mut self, update: LobbyUpdate) {
        let LobbyUpdate { player_id, playing, here, contacts, messages, dropped } = update;
        (self.player_id, self.is_playing) = (player_id, playing);
        if let Some(here) = here {
            self.unlisted =
                usize::try_from(here.count).unwrap_or(0).saturating_sub(here.people.len());
            self.people = here.people;
        }
        if let Some(list) = contacts {
            self.contacts = list.contacts;
        }
        self.messages.retain(|old| {
            !dropped.contains(&old.id) && messages.iter().all(|new| new.id != old.id)
        });
        self.messages.extend(messages);
        self.messages.sort_by_key(|message| {
            (message.at.map(|at| (at.seconds, at.nanos)), message.id.parse::<i64>().ok())
        });
    }

    pub fn talk(&self) -> impl DoubleEndedIterator<Item = &LobbyMessage> {
        self.messages.iter().filter(|message| message.recipient_id.is_none())
    }

    pub fn private(&self) -> impl DoubleEndedIterator<Item = &LobbyMessage> {
        self.messages.iter().filter(|message| message.recipient_id.is_some())
    }

    /// The id and name of whoever is at the other end of a private message.
    pub fn correspondent<'a>(&self, message: &'a LobbyMessage) -> (&'a str, &'a str) {
        match message.sender_id == self.player_id {
            true => (message.recipient_id(), message.recipient()),
            false => (&message.sender_id, &message.sender),
        }
    }

    /// The latest first.
    pub fn conversations(&self) -> Vec<Conversation<'_>> {
        let mut all: Vec<Conversation> = Vec::new();
        for message in self.private().rev() {
            let ((player_id, name), unread) =
                (self.correspondent(message), usize::from(message.unread));
            match all.iter_mut().find(|known| known.player_id == player_id) {
                Some(known) => known.unread += unread,
                None => all.push(Conversation { player_id, name, last: message, unread }),
            }
        }
        all
    }

    pub fn contact(&self, player_id: &str) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.player_id == player_id)
    }

    /// The viewer, once the lobby lists them.
    pub fn me(&self) -> Option<&LobbyPerson> {
        self.people.iter().find(|person| person.player_id == self.player_id)
    }
}

/// What someone is to the viewer, such as `friend, muted`. It is empty for a stranger.
pub fn standing(contact: &Contact) -> String {
    let friendship = match contact.friendship() {
        Friendship::Friends => Some("friend"),
        Friendship::Offered => Some("has yet to accept you as a friend"),
        Friendship::Requested => Some("asks to be your friend"),
        Friendship::Unspecified => None,
    };
    let marks =
        [friendship, contact.muted.then_some("muted"), contact.blocked.then_some("blocked")];
    marks.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// `at table 3`, `in the lobby` or `away`.
pub fn whereabouts(is_here: bool, table: Option<&str>) -> String {
    match table {
        Some(table) => format!("at table {table}"),
        None if is_here => "in the lobby".to_owned(),
        None => "away".to_owned(),
    }
}

/// Where the words in a report were said.
pub fn place(words: &ReportedWords) -> &'static str {
    match words.place() {
        Place::Lobby | Place::Unspecified => "in the lobby",
        Place::Private => "in private",
        Place::PartnerWanted => "asking for a partner",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(id: u8, second: u8, [from, to]: [&str; 2]) -> LobbyMessage {
        LobbyMessage {
            id: id.to_string(),
            sender_id: from.to_owned(),
            recipient_id: Some(to.to_owned()).filter(|to| !to.is_empty()),
            at: format!("2026-01-06T20:00:{second:02}Z").parse().ok(),
            unread: to == "me",
            ..Default::default()
        }
    }

    fn update(messages: Vec<LobbyMessage>, dropped: Vec<String>) -> LobbyUpdate {
        LobbyUpdate { player_id: "me".to_owned(), messages, dropped, ..Default::default() }
    }

    #[test]
    fn a_message_that_has_waited_moves_to_when_it_was_sent() {
        let said = [(8, 1), (9, 2), (10, 2), (11, 3)].map(|(id, at)| message(id, at, ["me", ""]));
        let mut view = LobbyView::of(update(said.into(), Vec::new()));
        view.apply(update(vec![message(8, 4, ["me", ""])], vec!["11".to_owned()]));
        assert_eq!(Vec::from_iter(view.talk().map(|message| &message.id)), ["9", "10", "8"]);
    }

    #[test]
    fn conversations_count_what_is_unread_and_the_latest_is_first() {
        let ends = [["ann", "me"], ["me", "bob"], ["ann", "me"], ["cy", ""], ["me", "ann"]];
        let messages = (1..).zip(ends).map(|(id, ends)| message(id, id, ends)).collect();
        let view = LobbyView::of(update(messages, Vec::new()));
        let all = view.conversations();
        let all = Vec::from_iter(all.iter().map(|one| (one.player_id, &*one.last.id, one.unread)));
        assert_eq!(all, [("ann", "5", 2), ("bob", "2", 0)]);
    }
}
