//! The commands that are given at a table.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gps_bridge::Side;
use gps_sdk::v1::table_command::Command as Sent;
use gps_sdk::v1::{Hearers, Placement, Scoring, TableCommand};
use gps_table::Place;
use gps_table::bridge::Table;
use gps_table_host::wire;

use super::Usage;
use crate::app::App;
use crate::felt::Felt;
use crate::welcome::Question;
use crate::words;

pub(super) fn send(app: &mut App, command: impl Into<TableCommand>) -> Result<()> {
    app.sitting()?.send(command);
    Ok(())
}

pub(super) fn named(app: &mut App, name: &str, command: fn(String) -> Sent) -> Result<()> {
    ensure!(!name.is_empty(), Usage);
    send(app, command(name.to_owned()))
}

pub(super) fn bridge(app: &App) -> Result<&Table> {
    app.sitting()?.bridge().context("that is for a bridge table")
}

/// With no argument, it says how the table is set.
pub(super) fn switch(
    app: &mut App,
    on: &str,
    what: &str,
    is_on: fn(&App) -> Result<bool>,
    command: fn(bool) -> Sent,
) -> Result<()> {
    if !on.is_empty() {
        return send(app, command(words::on_or_off(on).map_err(|_| Usage)?));
    }
    let state = if is_on(app)? { "on" } else { "off" };
    app.talk.news(format!("{what} is {state}. The host sets it with ON or OFF."));
    Ok(())
}

/// A seat as it is sent, where an observer's is empty.
fn place(text: &str) -> Result<String> {
    match text.to_ascii_uppercase().as_str() {
        "OBS" | "OBSERVER" => Ok(String::new()),
        seat => Ok(seat.parse::<Place>().map_err(|_| Usage)?.to_string()),
    }
}

pub(super) fn seat(app: &mut App, text: &str) -> Result<()> {
    send(app, Sent::Sit(place(text)?))
}

pub(super) fn robot(app: &mut App, which: &str) -> Result<()> {
    let which = match which.to_ascii_uppercase().as_str() {
        "" => "ANY".to_owned(),
        word @ ("ALL" | "OFF") => word.to_owned(),
        seat => place(seat)?,
    };
    send(app, Sent::Robot(which))
}

pub(super) fn assign(app: &mut App, arguments: &str) -> Result<()> {
    let (player, seat) = words::split(arguments);
    send(app, Sent::Assign(Placement { player: player.to_owned(), seat: place(seat)? }))
}

pub(super) fn reserve(app: &mut App, arguments: &str) -> Result<()> {
    let (player, seat) = words::split(arguments);
    ensure!(!player.is_empty(), Usage);
    let player = if player.eq_ignore_ascii_case("off") { "" } else { player }.to_owned();
    send(
        app,
        Sent::Reserve(Placement {
            player,
            seat: if seat.is_empty() { String::new() } else { place(seat)? },
        }),
    )
}

pub(super) fn leave(app: &mut App, _: &str) -> Result<()> {
    match app.sitting()?.cost_of_leaving() {
        Some(_) => app.confirm(Question::Leave),
        None => app.leave_table(),
    }
    Ok(())
}

pub(super) fn quit(app: &mut App, _: &str) -> Result<()> {
    match app.cost_of_leaving(true) {
        Some(_) => app.confirm(Question::Quit),
        None => app.is_done = true,
    }
    Ok(())
}

pub(super) fn say(app: &mut App, to: Hearers, text: &str) -> Result<()> {
    ensure!(!text.is_empty(), Usage);
    send(app, TableCommand { to: to.into(), ..Sent::Say(text.to_owned()).into() })
}

pub(super) fn wake(app: &mut App, who: &str) -> Result<()> {
    send(app, Sent::Wake(who.to_owned()))?;
    app.talk.news(format!("Ringing for {}.", if who.is_empty() { "your partner" } else { who }));
    Ok(())
}

pub(super) fn agree(app: &mut App, _: &str) -> Result<()> {
    if app.confirm_result() { Ok(()) } else { send(app, Sent::Answer(true)) }
}

pub(super) fn claim(app: &mut App, tricks: &str) -> Result<()> {
    send(
        app,
        if tricks.is_empty() {
            Sent::ClaimRest(true)
        } else {
            Sent::Claim(tricks.parse().map_err(|_| Usage)?)
        },
    )
}

pub(super) fn spectate(app: &mut App, whose: &str) -> Result<()> {
    let by_name = bridge(app)?.room.named(whose).ok().and_then(|person| person.seat);
    let seats =
        by_name.or(whose.parse().ok()).map_or(whose.to_ascii_uppercase(), |seat| seat.to_string());
    ensure!(seats.len() <= 4 && seats.chars().all(|letter| "NESW".contains(letter)), Usage);
    send(app, Sent::Spectate(seats))
}

pub(super) fn review(app: &mut App, _: &str) -> Result<()> {
    if matches!(app.sitting()?.felt, Felt::Yahtzee(_)) {
        return app.show_mistakes();
    }
    let table = bridge(app)?.clone();
    app.review_hand(&table)
}

pub(super) fn convention_cards(app: &mut App, whose: &str) -> Result<()> {
    if app.settings.named_cards.contains_key(&whose.to_lowercase()) {
        return super::own::define_card(app, whose);
    }
    let sitting = app.sitting()?;
    let sides = match (whose.to_ascii_uppercase().as_str(), sitting.seat()) {
        ("", Some(seat)) => vec![seat.after(1).side()],
        ("MY", seat) => vec![seat.context("you have no seat")?.side()],
        ("" | "BOTH", _) => Side::ALL.into(),
        (side, _) => vec![side.parse().map_err(|_| Usage)?],
    };
    let cards = bridge(app)?.game.convention_cards.clone();
    for side in sides {
        app.talk.news(match cards[side].as_str() {
            "" => format!("{side} have no convention card; /SETCC sets one."),
            text => format!("{side}'s convention card: {text}"),
        });
    }
    Ok(())
}

pub(super) fn set_convention_card(app: &mut App, text: &str) -> Result<()> {
    if !text.is_empty() {
        app.settings.convention_card = Some(text.to_owned());
    }
    let card = app.settings.card(app.settings.convention_card.as_ref().ok_or(Usage)?).to_owned();
    match app.sitting.as_ref().filter(|sitting| sitting.seat().is_some()) {
        Some(sitting) => sitting.send(Sent::ConventionCard(card)),
        None => app.talk.news(format!("When you sit down, your convention card is: {card}")),
    }
    Ok(())
}

pub(super) fn who(app: &mut App, _: &str) -> Result<()> {
    let room = &app.sitting()?.table.room;
    let mut people: Vec<_> = room.people.iter().collect();
    people.sort_by_key(|person| (person.seat.is_none(), person.seat));
    let entries = people.into_iter().map(|person| {
        let marks =
            [(person.id == room.terms.host, "host"), (person.bot, "bot"), (person.away, "away")];
        let marks = marks
            .into_iter()
            .chain([(!person.registered && !person.is_robot(), "not logged in")])
            .filter(|(holds, _)| *holds);
        let seat = person.seat.map_or("observer".to_owned(), Place::name);
        let notes = [seat.as_str()].into_iter().chain(marks.map(|(_, mark)| mark));
        format!("{} ({})", person.name, notes.collect::<Vec<_>>().join(", "))
    });
    let list = entries.collect::<Vec<_>>().join("; ");
    app.talk.news(list);
    Ok(())
}

pub(super) fn ping(app: &mut App, _: &str) -> Result<()> {
    let (table, start) = (app.sitting()?.remote.clone(), Instant::now());
    app.later(async move { Ok((table.view().await?, start.elapsed())) }, |app, (view, time)| {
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
        app.talk.news(format!("The table answered in {} ms. {others}.", time.as_millis()));
    });
    Ok(())
}

pub(super) fn duplicate(app: &mut App, method: &str) -> Result<()> {
    let command = match method.to_ascii_uppercase().as_str() {
        "" | "IMP" => Sent::Duplicate(Scoring::Imp.into()),
        "MP" => Sent::Duplicate(Scoring::Mp.into()),
        "END" | "OFF" => Sent::EndDuplicate(true),
        _ => return Err(Usage.into()),
    };
    send(app, command)
}

pub(super) fn score(app: &mut App, scoring: &str) -> Result<()> {
    if scoring.eq_ignore_ascii_case("clear") {
        return send(app, Sent::ClearScore(true));
    }
    send(app, Sent::Score(wire::scoring_sent(words::scoring(scoring).map_err(|_| Usage)?)))
}

pub(super) fn skip(app: &mut App, hands: &str) -> Result<()> {
    let hands = if hands.is_empty() { 1 } else { hands.parse().map_err(|_| Usage)? };
    if bridge(app)?.game.rules.host_deals && (2..=1000).contains(&hands) {
        app.skip_in_file(hands as usize - 1);
    }
    send(app, Sent::Skip(hands))
}

pub(super) fn clock(app: &mut App, seconds: &str) -> Result<()> {
    match seconds.to_ascii_uppercase().as_str() {
        "OFF" => send(app, Sent::Clock(0)),
        "" => {
            let news = words::clock(bridge(app)?.game.rules.clock);
            app.talk.news(news);
            Ok(())
        }
        number => send(app, Sent::Clock(number.parse().map_err(|_| Usage)?)),
    }
}
