//! A player's command.

use gps_bridge::{Method, Seat};
use gps_proto::limits;
use gps_proto::v1::table_command::Command as Sent;
use gps_proto::v1::{Scoring, TableCommand};
use gps_table::Command;
use gps_table::bridge::{self, Bridge, Order};
use tonic::Status;

use super::{call_or_card, line, name, parse, scoring, seat, to};

pub(crate) fn command(request: &TableCommand) -> Result<Command<Bridge>, Status> {
    line("the command's id", &request.command_id, limits::COMMAND_ID_CHARS)?;
    let invalid = |cause: &str| Err(Status::invalid_argument(cause));
    let explanation = |text: &str| line("the explanation", text, limits::LINE_CHARS);
    let optional_name =
        |text: &str| Some(text).filter(|text| !text.is_empty()).map(name).transpose();
    let game = |command| Command::Game(command);
    let host = |order| game(bridge::Command::Host(order));
    let Some(sent) = &request.command else {
        return invalid("the request holds no command, such as `move` or `say`");
    };
    Ok(match sent {
        Sent::Leave(false)
        | Sent::Ready(false)
        | Sent::ClaimRest(false)
        | Sent::Undo(false)
        | Sent::EndDuplicate(false)
        | Sent::ClearScore(false)
        | Sent::Reset(false)
        | Sent::Close(false) => return invalid("that command can only be true"),
        Sent::Move(text) => {
            let alert = request.explanation.as_deref().map(explanation).transpose()?;
            game(bridge::Command::Move(call_or_card(text)?, alert))
        }
        Sent::Say(text) => {
            Command::Say(to(request.to()), line("the message", text, limits::TALK_CHARS)?)
        }
        Sent::Sit(text) => Command::Sit(seat(text)?),
        Sent::Leave(_) => Command::Leave,
        Sent::Ready(_) => game(bridge::Command::Ready),
        Sent::Alert(text) => game(bridge::Command::Alert(explanation(text)?)),
        Sent::Claim(tricks) => game(bridge::Command::Claim(Some(*tricks))),
        Sent::ClaimRest(_) => game(bridge::Command::Claim(None)),
        Sent::Undo(_) => game(bridge::Command::Undo),
        Sent::Answer(agrees) => game(bridge::Command::Answer(*agrees)),
        Sent::Spectate(seats) if seats.is_empty() => {
            game(bridge::Command::Spectate(Seat::ALL.into()))
        }
        Sent::Spectate(seats) => {
            let seats = line("the list of seats", seats, 4)?;
            let seats = seats.chars().map(|letter| parse(&letter.to_string()));
            game(bridge::Command::Spectate(seats.collect::<Result<_, _>>()?))
        }
        Sent::ConventionCard(text) => game(bridge::Command::ConventionCard(line(
            "the convention card",
            text,
            limits::TALK_CHARS,
        )?)),
        Sent::Wake(who) => Command::Wake(optional_name(who)?),
        Sent::Reserve(place) => Command::Reserve(seat(&place.seat)?, optional_name(&place.player)?),
        Sent::Duplicate(number) => {
            match Scoring::try_from(*number).ok().and_then(Scoring::method) {
                Some(method @ (Method::CrossImps | Method::Matchpoints)) => {
                    host(Order::Duplicate(Some(method)))
                }
                _ => return invalid("the scoring must be SCORING_IMP or SCORING_MP"),
            }
        }
        Sent::EndDuplicate(_) => host(Order::Duplicate(None)),
        Sent::Score(number) => host(Order::Score(scoring(*number)?)),
        Sent::ClearScore(_) => host(Order::ClearScore),
        Sent::Skip(hands) => host(Order::Skip(hands.cast_unsigned())),
        Sent::Reset(_) => host(Order::Reset),
        Sent::Formal(on) => host(Order::Formal(*on)),
        Sent::Practice(on) => host(Order::Practice(*on)),
        Sent::Autopass(on) => host(Order::Autopass(*on)),
        Sent::Clock(seconds) => host(Order::Clock(seconds.cast_unsigned())),
        Sent::Assign(place) => Command::Assign(name(&place.player)?, seat(&place.seat)?),
        Sent::Disconnect(who) => Command::Disconnect(name(who)?),
        Sent::Invite(who) => Command::Invite(name(who)?),
        Sent::InvitationOnly(on) => Command::InvitationOnly(*on),
        Sent::Close(_) => Command::Close,
    })
}
