//! From a table's forms to its commands.

use std::str::FromStr;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use gps_proto::v1::table_command::Command;
use gps_proto::v1::{CallExplanation, Hearers, Placement, TableCommand};
use tonic::Status;

use crate::cookie::SetSystem;
use crate::layout::Answer;
use crate::live;
use crate::visit::{Visit, ask, field, fields};

pub(crate) async fn command(visit: Visit, Path(id): Path<String>, form: Bytes) -> Answer<Response> {
    let (me, sent) = (visit.account()?, read(&id, &form)?);
    let done = live::done(&visit, &format!("/tables/{id}"));
    let answer = match &sent.command {
        Some(Command::Leave(_)) => Redirect::to("/play").into_response(),
        Some(Command::ConventionCard(card)) => {
            (Extension(SetSystem::new(me, card)), done).into_response()
        }
        _ => done,
    };
    ask!(visit, tables.send_command(sent))?;
    Ok(answer)
}

/// Sends a command that needs nothing with it.
pub(crate) async fn send(visit: &Visit, id: &str, command: Command) -> Result<(), Status> {
    let sent = TableCommand { id: id.to_owned(), command: Some(command), ..Default::default() };
    ask!(visit, tables.send_command(sent)).map(drop)
}

/// The button that was pressed has the command's name.
fn read(id: &str, form: &[u8]) -> Result<TableCommand, Status> {
    let mut commands = form_urlencoded::parse(form)
        .filter_map(|(name, value)| named(&name, value.into_owned(), form).transpose());
    let command =
        commands.next().ok_or_else(|| Status::invalid_argument("the form asks for nothing"))??;
    let mut sent = TableCommand { id: id.to_owned(), ..Default::default() };
    match &command {
        Command::Move(_) | Command::Answer(_) => {
            sent.seen_event = field(form, "seen").parse().ok();
            sent.explanation = (!field(form, "alert").is_empty()).then(String::new);
        }
        Command::Say(_) if field(form, "to") == "opponents" => sent.set_to(Hearers::Opponents),
        _ => {}
    }
    // A second tap, or a second tab, then repeats a move that was made, and does not make another.
    if let (Command::Move(made), Some(seen)) = (&command, sent.seen_event) {
        sent.command_id = format!("page {seen} {made:.40}");
    }
    Ok(TableCommand { command: Some(command), ..sent })
}

fn named(name: &str, value: String, form: &[u8]) -> Result<Option<Command>, Status> {
    Ok(Some(match name {
        // Dice to keep and the cards of a set are ticked, and complete the move.
        "move" => Command::Move(match fields(form, "pick") {
            picks if !picks.is_empty() && matches!(value.as_str(), "" | "keep none") => {
                format!("{} {}", value.trim_end_matches(" none"), picks.join(" ")).trim().to_owned()
            }
            _ => value,
        }),
        "say" => Command::Say(value),
        "sit" => Command::Sit(value),
        "leave" => Command::Leave(true),
        "ready" => Command::Ready(true),
        "start" => Command::Start(true),
        "undo" => Command::Undo(true),
        "robot" => Command::Robot(value),
        "spectate" => Command::Spectate(value),
        "answer" => Command::Answer(parse(&value)?),
        "claim" => Command::Claim(parse(&value)?),
        "ask" => Command::Ask(parse(&value)?),
        "explain" => {
            Command::Explain(CallExplanation { call: parse(&value)?, text: field(form, "text") })
        }
        "reserve" => Command::Reserve(Placement {
            player: value.trim().to_owned(),
            seat: field(form, "seat"),
        }),
        "system" => Command::ConventionCard(super::bridge::systems::chosen(form)),
        "kibitzers" => Command::Kibitzers(parse(&value)?),
        "play_for_robot" => Command::PlayForRobot(parse(&value)?),
        "invitation_only" => Command::InvitationOnly(parse(&value)?),
        "disconnect" => Command::Disconnect(value),
        "invite" => Command::Invite(value.trim().to_owned()),
        "duplicate" => Command::Duplicate(parse(&value)?),
        "end_duplicate" => Command::EndDuplicate(true),
        _ => return Ok(None),
    }))
}

fn parse<T: FromStr>(value: &str) -> Result<T, Status> {
    value
        .parse()
        .map_err(|_| Status::invalid_argument(format!("{value:.40} is not one of the choices")))
}
