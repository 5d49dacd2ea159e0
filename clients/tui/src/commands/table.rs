//! The commands that are given at a table.

use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use gps_bridge::Side;
use gps_sdk::v1::table_command::Command as Sent;
use gps_sdk::v1::{Game, Hearers, Kibitzers, Placement, Scoring, TableCommand};
use gps_table::AnySeat;
use gps_table_wire as wire;

use super::command::{Outcome, Usage};
use super::context::Context;
use super::own;
use crate::message::{
    Exit, FilesMessage, Message, OutputMessage, TableMessage, later, news, now, to_table,
};
use crate::question::Question;
use crate::settings::Change;
use crate::talk::Tone;
use crate::{review, words};

pub(super) fn send(cx: &Context, command: impl Into<TableCommand>) -> Outcome {
    cx.session()?;
    Ok(vec![to_table(command)])
}

pub(super) fn named(cx: &Context, name: &str, command: fn(String) -> Sent) -> Outcome {
    ensure!(!name.is_empty(), Usage);
    send(cx, command(name.to_owned()))
}

/// With no argument, it says how the table is set.
pub(super) fn switch(
    cx: &Context,
    on: &str,
    what: &str,
    is_on: fn(&Context) -> Result<bool>,
    command: fn(bool) -> Sent,
) -> Outcome {
    if !on.is_empty() {
        return send(cx, command(words::on_or_off(on).map_err(|_| Usage)?));
    }
    let state = if is_on(cx)? { "on" } else { "off" };
    Ok(vec![news(format!("{what} is {state}. The host sets it with ON or OFF."))])
}

/// A seat as it is sent, where an observer's is empty.
fn seat_text(text: &str) -> Result<String> {
    match text.to_ascii_uppercase().as_str() {
        "OBS" | "OBSERVER" => Ok(String::new()),
        seat => Ok(seat.parse::<AnySeat>().map_err(|_| Usage)?.to_string()),
    }
}

pub(super) fn seat(cx: &Context, text: &str) -> Outcome {
    send(cx, Sent::Sit(seat_text(text)?))
}

pub(super) fn robot(cx: &Context, which: &str) -> Outcome {
    let which = match which.to_ascii_uppercase().as_str() {
        "" => "ANY".to_owned(),
        word @ ("ALL" | "OFF") => word.to_owned(),
        seat => seat_text(seat)?,
    };
    send(cx, Sent::Robot(which))
}

pub(super) fn assign(cx: &Context, arguments: &str) -> Outcome {
    let (player, seat) = words::split(arguments);
    send(cx, Sent::Assign(Placement { player: player.to_owned(), seat: seat_text(seat)? }))
}

pub(super) fn reserve(cx: &Context, arguments: &str) -> Outcome {
    let (player, seat) = words::split(arguments);
    ensure!(!player.is_empty(), Usage);
    let player = if player.eq_ignore_ascii_case("off") { "" } else { player }.to_owned();
    send(
        cx,
        Sent::Reserve(Placement {
            player,
            seat: if seat.is_empty() { String::new() } else { seat_text(seat)? },
        }),
    )
}

pub(super) fn leave(cx: &Context, _: &str) -> Outcome {
    cx.session()?;
    Ok(vec![match cx.cost_of(&Question::Leave) {
        Some(_) => now(Message::Confirm(Question::Leave)),
        None => now(TableMessage::Leave),
    }])
}

pub(super) fn quit(cx: &Context, _: &str) -> Outcome {
    Ok(vec![match cx.cost_of(&Question::Quit) {
        Some(_) => now(Message::Confirm(Question::Quit)),
        None => now(Exit::GiveUpSeat),
    }])
}

pub(super) fn say(cx: &Context, to: Hearers, text: &str) -> Outcome {
    ensure!(!text.is_empty(), Usage);
    send(cx, TableCommand { to: to.into(), ..Sent::Say(text.to_owned()).into() })
}

pub(super) fn wake(cx: &Context, who: &str) -> Outcome {
    let mut effects = send(cx, Sent::Wake(who.to_owned()))?;
    let who = if who.is_empty() { "your partner" } else { who };
    effects.push(news(format!("Ringing for {who}.")));
    Ok(effects)
}

pub(super) fn agree(cx: &Context, _: &str) -> Outcome {
    cx.session()?;
    Ok(vec![now(TableMessage::Agree)])
}

pub(super) fn claim(cx: &Context, tricks: &str) -> Outcome {
    send(
        cx,
        if tricks.is_empty() {
            Sent::ClaimRest(true)
        } else {
            Sent::Claim(tricks.parse().map_err(|_| Usage)?)
        },
    )
}

pub(super) fn spectate(cx: &Context, whose: &str) -> Outcome {
    let by_name = cx.bridge()?.room.named(whose).ok().and_then(|person| person.seat);
    let seats =
        by_name.or(whose.parse().ok()).map_or(whose.to_ascii_uppercase(), |seat| seat.to_string());
    ensure!(seats.len() <= 4 && seats.chars().all(|letter| "NESW".contains(letter)), Usage);
    send(cx, Sent::Spectate(seats))
}

pub(super) fn review(cx: &Context, board: &str) -> Outcome {
    let session = cx.session()?;
    if session.game() != Game::Yahtzee {
        return review::bridge(match board {
            "" => cx.bridge()?,
            number => session.table_after_board(number.parse().map_err(|_| Usage)?)?,
        });
    }
    let game = session.finished_yahtzee_game();
    Ok(vec![review::yahtzee(game.context("your choices are reviewed once your card is full")?)])
}

pub(super) fn convention_cards(cx: &Context, whose: &str) -> Outcome {
    if cx.settings.named_cards.contains_key(&whose.to_lowercase()) {
        return own::define_card(cx, whose);
    }
    let sides = match (whose.to_ascii_uppercase().as_str(), cx.session()?.seat()) {
        ("", Some(seat)) => vec![seat.after(1).side()],
        ("MY", seat) => vec![seat.context("you have no seat")?.side()],
        ("" | "BOTH", _) => Side::ALL.into(),
        (side, _) => vec![side.parse().map_err(|_| Usage)?],
    };
    let view = cx.session()?.view(cx.settings);
    let game = view.bridge().context("that is for a bridge table")?;
    let lines = sides.into_iter().map(|side| {
        match (&game.convention_cards[side], game.robot_systems[side]) {
            (None, _) => format!("{side} have no convention card; /SETCC sets one."),
            (Some(text), None) => format!("{side}'s convention card: {text}"),
            (Some(text), Some(system)) => {
                format!("{side}'s convention card: {text}. {}", system.summary())
            }
        }
    });
    Ok(lines.map(news).collect())
}

pub(super) fn set_convention_card(cx: &Context, text: &str) -> Outcome {
    let given = Some(text).filter(|text| !text.is_empty());
    let name_or_text = given.or(cx.settings.convention_card.as_deref()).ok_or(Usage)?;
    let card = cx.settings.card(name_or_text).to_owned();
    let announcement = match cx.tables.session().and_then(|session| session.seat()) {
        Some(_) => to_table(Sent::ConventionCard(card)),
        None => news(format!("When you sit down, your convention card is: {card}")),
    };
    Ok(vec![now(Change::ConventionCard(name_or_text.to_owned())), announcement])
}

pub(super) fn who(cx: &Context, _: &str) -> Outcome {
    let room = &cx.session()?.table().room;
    let mut people: Vec<_> = room.people.iter().collect();
    people.sort_by_key(|person| (person.seat.is_none(), person.seat));
    let entries = people.into_iter().map(|person| {
        let marks =
            [(person.id == room.terms.host, "host"), (person.bot, "bot"), (person.away, "away")];
        let marks = marks
            .into_iter()
            .chain([(!person.registered && !person.is_robot(), "not logged in")])
            .filter(|(holds, _)| *holds);
        let seat = person.seat.map_or("observer".to_owned(), AnySeat::name);
        let notes = [seat.as_str()].into_iter().chain(marks.map(|(_, mark)| mark));
        format!("{} ({})", person.name, notes.collect::<Vec<_>>().join(", "))
    });
    Ok(vec![news(entries.collect::<Vec<_>>().join("; "))])
}

pub(super) fn ping(cx: &Context, _: &str) -> Outcome {
    let (table, start) = (cx.tables.require()?.connection.remote.clone(), Instant::now());
    Ok(vec![later(async move {
        let (view, time) = (table.view().await?, start.elapsed());
        let away: Vec<_> = view
            .people
            .iter()
            .filter(|person| person.away)
            .map(|person| person.name.as_str())
            .collect();
        let others = if away.is_empty() {
            "It hears from everyone".to_owned()
        } else {
            format!("Away: {}", away.join(", "))
        };
        let text = format!("The table answered in {} ms. {others}.", time.as_millis());
        Ok(OutputMessage::Say(Tone::News, text))
    })])
}

pub(super) fn duplicate(cx: &Context, method: &str) -> Outcome {
    let command = match method.to_ascii_uppercase().as_str() {
        "" | "IMP" => Sent::Duplicate(Scoring::Imp.into()),
        "MP" => Sent::Duplicate(Scoring::Mp.into()),
        "END" | "OFF" => Sent::EndDuplicate(true),
        _ => return Err(Usage.into()),
    };
    send(cx, command)
}

pub(super) fn score(cx: &Context, scoring: &str) -> Outcome {
    if scoring.eq_ignore_ascii_case("clear") {
        return send(cx, Sent::ClearScore(true));
    }
    send(cx, Sent::Score(wire::scoring_sent(words::scoring(scoring).map_err(|_| Usage)?)))
}

pub(super) fn skip(cx: &Context, hands: &str) -> Outcome {
    let hands = if hands.is_empty() { 1 } else { hands.parse().map_err(|_| Usage)? };
    let mut effects = Vec::new();
    if cx.bridge()?.game.rules.host_deals && (2..=1000).contains(&hands) {
        effects.push(now(FilesMessage::Skip(hands as usize - 1)));
    }
    effects.push(to_table(Sent::Skip(hands)));
    Ok(effects)
}

pub(super) fn kibitzers(cx: &Context, setting: &str) -> Outcome {
    let kibitzers = match setting.to_ascii_uppercase().as_str() {
        "" => return Ok(vec![news(words::kibitzers(cx.bridge()?.game.rules.kibitzers))]),
        "OFF" => Kibitzers::None,
        "ON" => Kibitzers::Allowed,
        "HANDS" => Kibitzers::SeeAll,
        _ => return Err(Usage.into()),
    };
    send(cx, Sent::Kibitzers(kibitzers.into()))
}

pub(super) fn clock(cx: &Context, seconds: &str) -> Outcome {
    match seconds.to_ascii_uppercase().as_str() {
        "OFF" => send(cx, Sent::Clock(0)),
        "" => Ok(vec![news(words::clock(cx.bridge()?.game.rules.clock))]),
        number => send(cx, Sent::Clock(number.parse().map_err(|_| Usage)?)),
    }
}
