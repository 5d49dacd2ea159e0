//! Events and views, as they are sent.

use std::fmt::Display;

use gps_proto::v1;
use gps_proto::v1::table_event::Event as Sent;
use gps_proto::v1::table_view::Phase;
use gps_table::{Entry, Event, Occupant, Table, Terms, To};

use crate::{HEARERS, Wire, text};

pub fn event<G: Wire>(entry: &Entry<G>) -> v1::TableEvent {
    let event = match entry.event.clone() {
        Event::Welcome(you) => {
            Sent::Welcome(v1::Welcome { id: you.to_string(), game: G::GAME.into() })
        }
        Event::Terms(own) => Sent::Terms(terms(own)),
        Event::Present(person) => Sent::Present(occupant(person)),
        Event::Left(id, reason) => Sent::Left(v1::Departure { id: id.to_string(), reason }),
        Event::Said { from, to, text } => Sent::Said(v1::Talk { from, to: hearers(to), text }),
        Event::Woke { from } => Sent::Woke(v1::WakeUp { from }),
        Event::Notice(text) => Sent::Notice(v1::Notice { text }),
        Event::Closed(reason) => Sent::Closed(v1::Closure { reason }),
        Event::Game(event) => G::write_event(event),
    };
    v1::TableEvent { number: entry.number as i32, recap: entry.recap, event: Some(event) }
}

/// `sight` is what one person knows.
pub fn view<G: Wire>(sight: &Table<G>) -> v1::TableView {
    let mut view = v1::TableView {
        game: G::GAME.into(),
        last_event: sight.last_event as i32,
        you: sight.you.to_string(),
        seat: text(sight.me().and_then(|me| me.seat)),
        people: sight.room.people.iter().cloned().map(occupant).collect(),
        terms: Some(terms(sight.room.terms.clone())),
        ..G::view(sight)
    };
    if sight.closed || sight.me().is_none() {
        view.set_phase(Phase::Gone);
    }
    view
}

fn hearers(to: To) -> i32 {
    HEARERS.iter().find(|(ours, _)| *ours == to).map_or(0, |&(_, theirs)| theirs.into())
}

fn occupant(person: Occupant<impl Display>) -> v1::Occupant {
    let Occupant { id, name, seat, registered, bot, away, idle, ready, about } = person;
    let (id, seat) = (id.to_string(), text(seat));
    v1::Occupant { id, name, seat, registered, bot, away, idle, ready, about }
}

fn terms(terms: Terms<impl Display>) -> v1::TableTerms {
    let reserved = terms.reserved.into_iter().map(|kept| v1::Reservation {
        seat: kept.seat.to_string(),
        player: kept.name,
        by_id: kept.by.to_string(),
    });
    v1::TableTerms {
        host_id: terms.host.to_string(),
        house: terms.house,
        table_id: terms.listing,
        invitation_only: terms.invitation_only,
        invited: terms.invited,
        barred: terms
            .barred
            .into_iter()
            .map(|(id, name)| v1::Barred { id: id.to_string(), name })
            .collect(),
        reserved: reserved.collect(),
    }
}
