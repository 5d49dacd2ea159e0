//! Events as they come from a host, who may be anyone, or from storage. So a limit that is
//! checked here may be raised, but never lowered.

use gps_bridge::{BySide, Card, Deal, Outcome, Seat, Side, Tricks};
use gps_proto::limits;
use gps_proto::v1::table_event::Event as Sent;
use gps_proto::v1::{self, consent_request};
use gps_table::bridge::{
    self, Alert, Ask, Ending, Heading, Occupant, Ranked, Request, Rules, Sheet,
};
use gps_table::{Id, Reservation, Terms};
use tonic::Status;

use super::{call_or_card, line, name, parse, scoring, to};
use crate::Event;

/// The longest list in any honest event.
const ITEMS: usize = 256;

type Result<T> = std::result::Result<T, Status>;

fn text(text: &str) -> Result<String> {
    line("some text", text, limits::TALK_CHARS)
}

fn count<T: TryFrom<i32>>(number: i32) -> Result<T> {
    number.try_into().map_err(|_| Status::invalid_argument(format!("{number} is out of range")))
}

fn tricks(number: i32) -> Result<Tricks> {
    parse(&number.to_string())
}

fn each<S, T>(items: &[S], read: impl Fn(&S) -> Result<T>) -> Result<Vec<T>> {
    if items.len() > ITEMS {
        return Err(Status::invalid_argument("a list is too long"));
    }
    items.iter().map(read).collect()
}

/// The event, or `None` for a kind that a later release has added.
pub fn read_event(message: &v1::TableEvent) -> Result<Option<Event>> {
    let Some(sent) = &message.event else { return Ok(None) };
    Ok(Some(match sent {
        Sent::Welcome(you) => Event::Welcome(parse(&you.id)?),
        Sent::Terms(sent) => Event::Terms(terms(sent)?),
        Sent::Present(person) => Event::Present(occupant(person)?),
        Sent::Left(left) => Event::Left(parse(&left.id)?, text(&left.reason)?),
        Sent::Said(talk) => {
            Event::Said { from: name(&talk.from)?, to: to(talk.to()), text: text(&talk.text)? }
        }
        Sent::Woke(call) => Event::Woke { from: name(&call.from)? },
        Sent::Notice(notice) => Event::Notice(text(&notice.text)?),
        Sent::Closed(closure) => Event::Closed(text(&closure.reason)?),
        Sent::Rules(sent) => Event::Game(bridge::Event::Rules(rules(sent)?)),
        Sent::Sheet(sent) => Event::Game(bridge::Event::Sheet(sheet(sent)?)),
        Sent::ConventionCard(card) => {
            Event::Game(bridge::Event::ConventionCard(parse(&card.side)?, text(&card.text)?))
        }
        Sent::Reviewing(sent) => {
            Event::Game(bridge::Event::Reviewing(each(&sent.ids, |id| parse(id))?))
        }
        Sent::Dealt(sent) => Event::Game(bridge::Event::Dealt(heading(sent)?)),
        Sent::Shown(hand) => {
            let cards = each(&hand.cards, |card| parse::<Card>(card))?;
            Event::Game(bridge::Event::Shown(parse(&hand.seat)?, cards.into_iter().collect()))
        }
        Sent::Moved(sent) => Event::Game(bridge::Event::Moved {
            seat: parse(&sent.seat)?,
            made: call_or_card(&sent.r#move)?,
            by_clock: sent.by_clock,
        }),
        Sent::Alerted(alert) => Event::Game(bridge::Event::Alerted(Alert {
            call: count(alert.call)?,
            explanation: text(&alert.explanation)?,
            hidden_from: super::seat(alert.hidden_from())?,
        })),
        Sent::Asked(sent) => Event::Game(bridge::Event::Asked(request(sent)?)),
        Sent::Settled(sent) => Event::Game(bridge::Event::Settled { granted: sent.granted }),
        Sent::Undone(sent) => Event::Game(bridge::Event::Undone(count(sent.moves)?)),
        Sent::Ended(sent) => Event::Game(bridge::Event::Ended(ending(sent)?)),
    }))
}

/// The cards and heading of a play that the service has handed out.
pub fn board(play: &v1::Play) -> Result<(Deal, Heading)> {
    let board = play.board.clone().unwrap_or_default();
    let sent = v1::BoardHeading {
        number: board.number,
        dealer: board.dealer.clone(),
        vulnerable: board.vulnerable.clone(),
        board_id: Some(board.id.clone()),
        play_id: Some(play.play_id.clone()),
        expires_at: play.expires_at,
    };
    Ok((parse(board.deal())?, heading(&sent)?))
}

fn occupant(person: &v1::Occupant) -> Result<Occupant> {
    Ok(Occupant {
        id: parse(&person.id)?,
        name: name(&person.name)?,
        seat: super::seat(person.seat())?,
        registered: person.registered,
        bot: person.bot,
        away: person.away,
        idle: person.idle,
        about: text(&person.about)?,
    })
}

fn terms(terms: &v1::TableTerms) -> Result<Terms<Seat>> {
    let reservation = |kept: &v1::Reservation| {
        Ok(Reservation {
            seat: parse(&kept.seat)?,
            name: name(&kept.player)?,
            by: parse(&kept.by_id)?,
        })
    };
    Ok(Terms {
        host: parse(&terms.host_id)?,
        house: terms.house,
        listing: text(&terms.table_id)?,
        invitation_only: terms.invitation_only,
        invited: each(&terms.invited, |invited| name(invited))?,
        barred: each(&terms.barred, |barred| Ok((parse(&barred.id)?, name(&barred.name)?)))?,
        reserved: each(&terms.reserved, reservation)?,
    })
}

fn rules(rules: &v1::BridgeRules) -> Result<Rules> {
    Ok(Rules {
        scoring: scoring(rules.scoring)?,
        duplicate: rules.duplicate().method(),
        formal: rules.formal,
        practice: rules.practice,
        autopass: rules.autopass,
        clock: count(rules.clock)?,
    })
}

fn sheet(sheet: &v1::BridgeScores) -> Result<Sheet> {
    let sides = [sheet.ns, sheet.ew].map(Option::unwrap_or_default);
    Ok(Sheet {
        hands: count(sheet.hands)?,
        scored: count(sheet.scored)?,
        total: BySide(sides.map(|side| side.total)),
        last: BySide(sides.map(|side| side.last)),
        above: BySide(sides.map(|side| side.above)),
        below: BySide(sides.map(|side| side.below)),
        games: BySide([count(sides[0].games)?, count(sides[1].games)?]),
    })
}

fn heading(heading: &v1::BoardHeading) -> Result<Heading> {
    let ranked = Ranked {
        play_id: text(heading.play_id())?,
        board_id: text(heading.board_id())?,
        expires_at: heading.expires_at.map_or(0, |time| time.seconds),
    };
    Ok(Heading {
        number: count(heading.number)?,
        dealer: parse(&heading.dealer)?,
        vulnerability: parse(&heading.vulnerable)?,
        ranked: heading.play_id.is_some().then_some(ranked),
    })
}

fn request(request: &v1::ConsentRequest) -> Result<Request> {
    use consent_request::Ask as Sent;
    let ask = match request
        .ask
        .as_ref()
        .ok_or_else(|| Status::invalid_argument("a request asks nothing"))?
    {
        Sent::Claim(total) => Ask::Claim(tricks(*total)?),
        Sent::Undo(moves) => Ask::Undo(count(*moves)?),
        Sent::Skip(_) => Ask::Skip,
        Sent::Reset(_) => Ask::Reset,
        Sent::Score(number) => Ask::Score(scoring(*number)?),
        Sent::Disconnect(id) => Ask::Disconnect(parse::<Id>(id)?),
    };
    Ok(Request {
        by: parse(&request.by_id)?,
        ask,
        waiting: each(&request.waiting, |seat| parse(seat))?,
    })
}

fn ending(ending: &v1::HandEnding) -> Result<Ending> {
    let forfeited = each(&ending.forfeited, |side| parse::<Side>(side))?;
    Ok(match ending.contract.as_deref() {
        None if forfeited.is_empty() => Ending::Skipped,
        None => Ending::Forfeited(BySide(Side::ALL.map(|side| forfeited.contains(&side)))),
        Some("Pass") => Ending::Scored(Outcome::PassedOut),
        Some(contract) => Ending::Scored(Outcome::Played {
            contract: parse(contract)?,
            declarer: parse(ending.declarer())?,
            tricks: tricks(ending.tricks())?,
        }),
    })
}
