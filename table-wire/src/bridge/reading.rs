//! Bridge's commands and events, from their messages.

use gps_bridge::{BySide, Call, Card, Deal, Method, Outcome, Seat, Side, Tricks};
use gps_proto::limits;
use gps_proto::v1::{self, TableCommand, consent_request, table_command, table_event};
use gps_table::PlayerId;
use gps_table::bridge::{
    Alert, Ask, Command, Ending, Event, Heading, Held, Kibitzers, Move, Order, Question, Ranked,
    Request, Rules, Scoring, Sheet,
};
use tonic::Status;

use super::{KIBITZERS, SCORINGS, tournament};
use crate::{Result, count, each, line, name, parse, seat, words};

pub(super) fn command(
    sent: &table_command::Command,
    request: &TableCommand,
) -> Result<Option<Command>> {
    use table_command::Command as Sent;
    let explanation = |text: &str| line("the explanation", text, limits::LINE_CHARS);
    Ok(Some(match sent {
        Sent::Move(text) => {
            let alert = request.explanation.as_deref().map(explanation).transpose()?;
            Command::Move(call_or_card(text)?, alert)
        }
        Sent::Ready(_) => Command::Ready,
        Sent::Alert(text) => Command::Alert(explanation(text)?),
        Sent::Ask(call) => Command::Ask(count(*call)?),
        Sent::Explain(sent) => Command::Explain(count(sent.call)?, explanation(&sent.text)?),
        Sent::Claim(tricks) => Command::Claim(Some(*tricks)),
        Sent::ClaimRest(_) => Command::Claim(None),
        Sent::Undo(_) => Command::Undo,
        Sent::Answer(agrees) => Command::Answer(*agrees),
        Sent::Spectate(seats) if seats.is_empty() => Command::Spectate(Seat::ALL.into()),
        Sent::Spectate(seats) => {
            let seats = line("the list of seats", seats, 4)?;
            let seats = seats.chars().map(|letter| parse(&letter.to_string()));
            Command::Spectate(seats.collect::<Result<_>>()?)
        }
        Sent::ConventionCard(text) => {
            Command::ConventionCard(line("the convention card", text, limits::TALK_CHARS)?)
        }
        other => return Ok(order(other)?.map(Command::Host)),
    }))
}

fn order(sent: &table_command::Command) -> Result<Option<Order>> {
    use table_command::Command as Sent;
    Ok(Some(match sent {
        Sent::Duplicate(number) => {
            match v1::Scoring::try_from(*number).ok().and_then(v1::Scoring::method) {
                method @ Some(Method::CrossImps | Method::Matchpoints) => Order::Duplicate(method),
                _ => {
                    let cause = "the scoring must be SCORING_IMP or SCORING_MP";
                    return Err(Status::invalid_argument(cause));
                }
            }
        }
        Sent::EndDuplicate(_) => Order::Duplicate(None),
        Sent::Score(number) => Order::Score(scoring(*number)?),
        Sent::ClearScore(_) => Order::ClearScore,
        Sent::Skip(hands) => Order::Skip(hands.cast_unsigned()),
        Sent::Reset(_) => Order::Reset,
        Sent::Formal(on) => Order::Formal(*on),
        Sent::Practice(on) => Order::Practice(*on),
        Sent::Autopass(on) => Order::Autopass(*on),
        Sent::Clock(seconds) => Order::Clock(seconds.cast_unsigned()),
        Sent::PlayForRobot(on) => Order::PlayForRobot(*on),
        Sent::Kibitzers(number) => Order::Kibitzers(kibitzers(*number).ok_or_else(|| {
            Status::invalid_argument(
                "kibitzers must be KIBITZERS_NONE, KIBITZERS_ALLOWED or KIBITZERS_SEE_ALL",
            )
        })?),
        Sent::HostDeals(on) => Order::HostDeals(*on),
        Sent::Deal(board) => {
            let (number, dealer) = (count(board.number)?, parse(&board.dealer)?);
            let vulnerability = parse(&board.vulnerable)?;
            Order::Deal(
                parse(&board.deal)?,
                Heading { number, dealer, vulnerability, ranked: None },
            )
        }
        _ => return Ok(None),
    }))
}

pub(super) fn event(sent: &table_event::Event) -> Result<Option<Event>> {
    use table_event::Event as Sent;
    Ok(Some(match sent {
        Sent::Rules(sent) => Event::Rules(rules(sent)?),
        Sent::Sheet(sent) => Event::Sheet(sheet(sent)?),
        Sent::ConventionCard(card) => Event::ConventionCard(parse(&card.side)?, words(&card.text)?),
        Sent::Reviewing(sent) => Event::Reviewing(each(&sent.ids, |id| parse(id))?),
        Sent::Dealt(sent) => Event::Dealt(heading(sent)?),
        Sent::Shown(hand) => {
            let cards = each(&hand.cards, |card| parse::<Card>(card))?;
            Event::Shown(parse(&hand.seat)?, cards.into_iter().collect())
        }
        Sent::Moved(sent) => Event::Moved {
            seat: parse(&sent.seat)?,
            made: call_or_card(&sent.r#move)?,
            by_clock: sent.by_clock,
        },
        Sent::Alerted(alert) => Event::Alerted(Alert {
            call: count(alert.call)?,
            explanation: words(&alert.explanation)?,
            hidden_from: seat(alert.hidden_from())?,
            routine: alert.routine,
        }),
        Sent::Questioned(sent) => Event::Questioned {
            question: Question { call: count(sent.call)?, from: parse(&sent.seat)? },
            answered: sent.answered,
        },
        Sent::DummyPlays(sent) => Event::DummyPlays(sent.on),
        Sent::Held(sent) => Event::Held(
            parse(&sent.seat)?,
            match &sent.id {
                Some(id) => Some(Held { id: parse(id)?, name: name(&sent.name)? }),
                None => None,
            },
        ),
        Sent::Asked(sent) => Event::Asked(request(sent)?),
        Sent::Settled(sent) => Event::Settled { granted: sent.granted },
        Sent::Undone(sent) => Event::Undone(count(sent.moves)?),
        Sent::Deserted(sent) => Event::Deserted(parse(&sent.seat)?, parse(&sent.id)?),
        Sent::Ended(sent) => Event::Ended(ending(sent)?),
        Sent::Tournament(sent) => Event::Tournament(tournament::read_tournament(sent)?),
        Sent::Upcoming(sent) => Event::Upcoming(tournament::read_upcoming(sent)?),
        _ => return Ok(None),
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

fn tricks(number: i32) -> Result<Tricks> {
    parse(&number.to_string())
}

fn scoring(number: i32) -> Result<Scoring> {
    let found = SCORINGS.iter().find(|(_, theirs)| *theirs as i32 == number);
    found
        .map(|(ours, _)| *ours)
        .ok_or_else(|| Status::invalid_argument("the scoring is not one that a table has"))
}

fn kibitzers(number: i32) -> Option<Kibitzers> {
    KIBITZERS.iter().find(|(_, theirs)| *theirs as i32 == number).map(|(ours, _)| *ours)
}

pub(super) fn call_or_card(text: &str) -> Result<Move> {
    let chosen =
        text.parse::<Call>().map(Move::Call).or_else(|_| text.parse::<Card>().map(Move::Card));
    chosen.map_err(|_| {
        let start: String = text.chars().take(20).collect();
        Status::invalid_argument(format!(
            "{start:?} is neither a call, such as 1C or Pass, nor a card, such as SA"
        ))
    })
}

fn rules(rules: &v1::BridgeRules) -> Result<Rules> {
    Ok(Rules {
        scoring: scoring(rules.scoring)?,
        duplicate: rules.duplicate().method(),
        host_deals: rules.host_deals,
        formal: rules.formal,
        practice: rules.practice,
        autopass: rules.autopass,
        clock: count(rules.clock)?,
        play_for_robot: rules.play_for_robot,
        kibitzers: kibitzers(rules.kibitzers).unwrap_or(Rules::default().kibitzers),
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

pub(super) fn heading(heading: &v1::BoardHeading) -> Result<Heading> {
    let ranked = Ranked {
        play_id: words(heading.play_id())?,
        board_id: words(heading.board_id())?,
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
        Sent::Disconnect(id) => Ask::Disconnect(parse::<PlayerId>(id)?),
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
