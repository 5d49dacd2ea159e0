//! The people of the lobby, and their talk.

use gps_proto::v1::{Contact, LobbyMessage, LobbyPerson};
use gps_views::lobby::{LobbyView, WAITING, standing, whereabouts};

use crate::columns;

pub fn message(message: &LobbyMessage) -> String {
    let LobbyMessage { sender, text, .. } = message;
    let private = message.recipient.as_ref().map(|name| format!("privately to {name}"));
    let waiting = message.waiting.then(|| "after this hand".to_owned());
    match Vec::from_iter(private.into_iter().chain(waiting)).join(", ").as_str() {
        "" => format!("{sender}: {text}"),
        how => format!("{sender} ({how}): {text}"),
    }
}

/// Who is here, and then the talk.
pub fn lobby(view: &LobbyView) -> Vec<String> {
    let row = |person: &LobbyPerson| {
        let name = format!("{}{}", person.name, if person.bot { " (bot)" } else { "" });
        let standing =
            view.contact(&person.player_id).map(standing).filter(|text| !text.is_empty());
        let wish = person.wants_partner.then(|| format!("wants a partner{}", note(person)));
        let notes = Vec::from_iter(standing.into_iter().chain(wish)).join("; ");
        [name, whereabouts(true, person.table.as_deref()), notes]
    };
    let mut lines = match view.people.is_empty() {
        true => vec!["Nobody is here.".to_owned()],
        false => columns(["Player", "Where", "Note"], view.people.iter().map(row)),
    };
    lines.extend((view.unlisted > 0).then(|| format!("and {} more", view.unlisted)));
    let waiting = view.is_playing.then(|| WAITING.to_owned());
    let talk = Vec::from_iter(view.talk().map(message).chain(waiting));
    lines.extend((!talk.is_empty()).then(String::new));
    lines.extend(talk);
    lines
}

/// A line of who is here and one of who wants a partner, each of which may be cut short.
pub fn summary(view: &LobbyView) -> Vec<String> {
    let names = Vec::from_iter(view.people.iter().map(|person| person.name.as_str()));
    let seekers = view.people.iter().filter(|person| person.wants_partner);
    let seekers = Vec::from_iter(seekers.map(|person| person.name.clone() + &note(person)));
    let here = format!("Here ({}): {}", names.len() + view.unlisted, names.join(", "));
    let wanted = (!seekers.is_empty()).then(|| format!("Partner wanted: {}", seekers.join(", ")));
    [here].into_iter().chain(wanted).collect()
}

fn note(person: &LobbyPerson) -> String {
    if person.note.is_empty() { String::new() } else { format!(" ({})", person.note) }
}

pub fn private<'a>(messages: impl Iterator<Item = &'a LobbyMessage>) -> Vec<String> {
    let lines = Vec::from_iter(messages.map(message));
    if lines.is_empty() { vec!["There are no private messages.".to_owned()] } else { lines }
}

pub fn contacts(contacts: &[Contact]) -> Vec<String> {
    let row = |contact: &Contact| {
        [
            contact.name.clone(),
            whereabouts(contact.here, contact.table.as_deref()),
            standing(contact),
        ]
    };
    match contacts.is_empty() {
        true => vec!["You have named no friends, and muted or blocked nobody.".to_owned()],
        false => columns(["Player", "Where", "To you"], contacts.iter().map(row)),
    }
}

/// How someone stands after a change.
pub fn contact(contact: &Contact) -> String {
    match standing(contact).as_str() {
        "" => format!("{} is not a friend, muted or blocked.", contact.name),
        standing => format!("{}: {standing}.", contact.name),
    }
}

pub fn partner_wanted(is_wanted: bool) -> &'static str {
    match is_wanted {
        true => "For three hours, the lobby shows that you want a partner whenever you are here.",
        false => "You are no longer looking for a partner.",
    }
}

pub fn reported(name: &str) -> String {
    format!("The admins have your report, with what {name} has lately said to you or the lobby.")
}
