//! The commands for playing in tournaments.

use anyhow::{Context as _, Result, ensure};
use gps_sdk::Client;
use gps_sdk::v1::tournament::State;
use gps_sdk::v1::{
    AddEntryRequest, ChallengeRequest, EntryRequest, GetEventRequest, ListTournamentsRequest,
    TournamentEntry, TournamentRequest, TournamentText,
};
use gps_text::tournaments as text;

use super::command::{Outcome, Usage};
use super::context::Context;
use crate::joining::Target;
use crate::message::{Message, OutputMessage, TableMessage, later, show_later};
use crate::talk::Tone;
use crate::words;

fn request(id: &str) -> TournamentRequest {
    TournamentRequest { id: id.to_owned() }
}

fn say(text: String) -> Message {
    OutputMessage::Say(Tone::News, text).into()
}

/// The id of the tournament that runs our table.
fn own_tournament(cx: &Context) -> Result<String> {
    let tournament = cx.bridge()?.game.tournament.as_ref();
    Ok(tournament.context("this is not a tournament's table")?.id.clone())
}

async fn own_entry(client: &Client, id: &str) -> Result<Option<TournamentEntry>> {
    let mut own = call!(client, tournaments.list_entries(request(id)))?.entries;
    own.retain(|entry| entry.own && !entry.withdrawn);
    Ok(own.into_iter().min_by_key(|entry| entry.waiting.len()))
}

pub(super) fn tournament(cx: &Context, id: &str) -> Outcome {
    let (client, id, is_free) = (cx.login.service()?, id.to_owned(), cx.tables.current().is_none());
    if id.is_empty() {
        return Ok(vec![show_later("Tournaments", async move {
            let all =
                call!(client, tournaments.list_tournaments(ListTournamentsRequest::default()))?;
            Ok(text::list(&all.tournaments))
        })]);
    }
    Ok(vec![later(async move {
        let tournament = call!(client, tournaments.get_tournament(request(&id)))?;
        let rest = match tournament.state() {
            State::Running
                if is_free
                    && tournament.entered
                    && call!(client, tournaments.get_seat(request(&id)))?.table.is_some() =>
            {
                return Ok(Message::from(TableMessage::Join(Target::Tournament(id))));
            }
            State::Finished => {
                let event = GetEventRequest { id: tournament.event_id().to_owned() };
                gps_text::events::event(&call!(client, duplicate.get_event(event))?, true)
            }
            _ => text::entries(&call!(client, tournaments.list_entries(request(&id)))?),
        };
        let lines = [text::heading(&tournament), vec![String::new()], rest].concat();
        Ok(OutputMessage::ShowPage { title: "Tournament", lines }.into())
    })])
}

pub(super) fn enter(cx: &Context, arguments: &str) -> Outcome {
    let (id, names) = words::split(arguments);
    ensure!(!id.is_empty(), Usage);
    let (client, id) = (cx.login.account()?.client, id.to_owned());
    let players = Vec::from_iter(names.split_whitespace().map(str::to_owned));
    Ok(vec![later(async move {
        let entry = match own_entry(&client, &id).await?.filter(|_| players.is_empty()) {
            Some(own) => call!(
                client,
                tournaments.accept_entry(EntryRequest { id: id.clone(), entry: own.id })
            )?,
            None => {
                let new = AddEntryRequest { id: id.clone(), players, ..Default::default() };
                call!(client, tournaments.add_entry(new))?
            }
        };
        let next = match entry.players.len() {
            1 => format!("/TOURNAMENT {id} plays it, once it has started."),
            _ => "You are taken to your seat at the start.".to_owned(),
        };
        Ok(say(format!("{} {next}", text::entry(&entry))))
    })])
}

pub(super) fn withdraw(cx: &Context, id: &str) -> Outcome {
    ensure!(!id.is_empty(), Usage);
    let (client, id) = (cx.login.account()?.client, id.to_owned());
    Ok(vec![later(async move {
        let entry =
            own_entry(&client, &id).await?.context("you have no entry in that tournament")?.id;
        let tournament = call!(client, tournaments.withdraw_entry(EntryRequest { id, entry }))?;
        Ok(say(format!("You have withdrawn from {}.", tournament.title)))
    })])
}

pub(super) fn challenge(cx: &Context, name: &str) -> Outcome {
    ensure!(!name.is_empty(), Usage);
    let (client, player) = (cx.login.account()?.client, name.to_owned());
    Ok(vec![later(async move {
        let id = call!(
            client,
            tournaments.challenge(ChallengeRequest { player, ..Default::default() })
        )?
        .id;
        Ok(say(format!("The challenge is made. /TOURNAMENT {id} plays your boards.")))
    })])
}

pub(super) fn standings(cx: &Context, id: &str) -> Outcome {
    let id = if id.is_empty() { own_tournament(cx)? } else { id.to_owned() };
    let client = cx.login.service()?;
    Ok(vec![show_later("Standings", async move {
        let scoring = call!(client, tournaments.get_tournament(request(&id)))?.scoring();
        Ok(text::standings(scoring, &call!(client, tournaments.get_standings(request(&id)))?))
    })])
}

pub(super) fn call_director(cx: &Context, words: &str) -> Outcome {
    let call = TournamentText { id: own_tournament(cx)?, text: words.to_owned() };
    let client = cx.login.account()?.client;
    Ok(vec![later(async move {
        call!(client, tournaments.call_director(call))?;
        Ok(say("Your call waits for the director.".to_owned()))
    })])
}
