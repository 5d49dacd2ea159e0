//! A player's command.

use gps_proto::limits;
use gps_proto::v1::TableCommand;
use gps_proto::v1::table_command::Command as Sent;
use gps_table::Command;
use tonic::Status;

use crate::{Result, Wire, line, name, to};

pub fn command<G: Wire>(request: &TableCommand) -> Result<Command<G>> {
    let invalid = |cause: &str| Err(Status::invalid_argument(cause));
    let optional_name =
        |text: &str| Some(text).filter(|text| !text.is_empty()).map(name).transpose();
    let seat = |text: &str| -> Result<_> {
        let Some(text) = Some(text).filter(|text| !text.is_empty()) else { return Ok(None) };
        crate::reading::seat::<G>(&G::GAME.seat(text).map_err(Status::invalid_argument)?).map(Some)
    };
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
        | Sent::Start(false)
        | Sent::Close(false) => return invalid("that command can only be true"),
        Sent::Say(_) if i32::from(request.to()) != request.to => {
            return invalid("`to` is none of the listeners that the API names");
        }
        Sent::Say(text) => {
            Command::Say(to(request.to()), line("the message", text, limits::TALK_CHARS)?)
        }
        Sent::Sit(text) if text.eq_ignore_ascii_case("any") => Command::SitAnywhere,
        Sent::Sit(text) => Command::Sit(seat(text)?),
        Sent::Leave(_) => Command::Leave,
        Sent::Wake(who) => Command::Wake(optional_name(who)?),
        Sent::Reserve(place) => Command::Reserve(seat(&place.seat)?, optional_name(&place.player)?),
        Sent::Assign(place) => Command::Assign(name(&place.player)?, seat(&place.seat)?),
        Sent::Disconnect(who) => Command::Disconnect(name(who)?),
        Sent::Invite(who) => Command::Invite(name(who)?),
        Sent::InvitationOnly(on) => Command::InvitationOnly(*on),
        Sent::Robot(text) => match text.to_ascii_uppercase().as_str() {
            "ANY" => Command::Robot(None),
            "ALL" => Command::AllRobots,
            "OFF" => Command::NoRobots,
            _ => Command::Robot(seat(text)?),
        },
        Sent::Close(_) => Command::Close,
        own => match G::read_command(own, request)? {
            Some(command) => Command::Game(command),
            None => return invalid(&format!("that is not a command of {}", G::GAME.name())),
        },
    })
}
