//! Events as they come from a host, who may be anyone, or from storage.

use gps_proto::v1;
use gps_proto::v1::table_event::Event as Sent;
use gps_table::{Event, Occupant, Reservation, Terms};

use crate::{Result, Wire, each, name, parse, status, to, words};

/// The event, or `None` for a kind that a later release has added, or that is not of this game.
pub fn read_event<G: Wire>(message: &v1::TableEvent) -> Result<Option<Event<G>>> {
    let Some(sent) = &message.event else { return Ok(None) };
    Ok(Some(match sent {
        Sent::Welcome(you) => Event::Welcome(parse(&you.id)?),
        Sent::Terms(sent) => Event::Terms(terms::<G>(sent)?),
        Sent::Present(person) => Event::Present(occupant::<G>(person)?),
        Sent::Left(left) => Event::Left(parse(&left.id)?, words(&left.reason)?),
        Sent::Said(talk) => {
            Event::Said { from: name(&talk.from)?, to: to(talk.to()), text: words(&talk.text)? }
        }
        Sent::Woke(call) => Event::Woke { from: name(&call.from)? },
        Sent::Notice(notice) => Event::Notice(words(&notice.text)?),
        Sent::Closed(closure) => Event::Closed(words(&closure.reason)?),
        own => return Ok(G::read_event(own)?.map(Event::Game)),
    }))
}

pub(super) fn seat<G: Wire>(text: &str) -> Result<G::Seat> {
    G::seat(parse(text)?).map_err(status)
}

fn occupant<G: Wire>(person: &v1::Occupant) -> Result<Occupant<G::Seat>> {
    Ok(Occupant {
        id: parse(&person.id)?,
        name: name(&person.name)?,
        seat: person.seat.as_deref().filter(|seat| !seat.is_empty()).map(seat::<G>).transpose()?,
        registered: person.registered,
        bot: person.bot,
        away: person.away,
        idle: person.idle,
        ready: person.ready,
        about: words(&person.about)?,
    })
}

fn terms<G: Wire>(terms: &v1::TableTerms) -> Result<Terms<G::Seat>> {
    let reservation = |kept: &v1::Reservation| {
        Ok(Reservation {
            seat: seat::<G>(&kept.seat)?,
            name: name(&kept.player)?,
            by: parse(&kept.by_id)?,
        })
    };
    Ok(Terms {
        host: parse(&terms.host_id)?,
        house: terms.house,
        listing: words(&terms.table_id)?,
        invitation_only: terms.invitation_only,
        invited: each(&terms.invited, |invited| name(invited))?,
        barred: each(&terms.barred, |barred| Ok((parse(&barred.id)?, name(&barred.name)?)))?,
        reserved: each(&terms.reserved, reservation)?,
    })
}
