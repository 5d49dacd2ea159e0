//! The messages on the screen, and how a table's events are told there.

use std::collections::VecDeque;

use gps_bridge::{Outcome, Side};
use gps_table::bridge::{self, Ask, Ending, Heading, Request, Table};
use gps_table::{Event, Game, Id, Place, To};

use crate::felt::Words;
use crate::words;

const KEPT: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Speech,
    /// Not for everyone.
    Aside,
    News,
    Urgent,
    Trouble,
}

#[derive(Default)]
pub(crate) struct Talk(pub(crate) VecDeque<(Tone, String)>);

impl Talk {
    pub(crate) fn add(&mut self, tone: Tone, text: impl AsRef<str>) {
        self.0.drain(..(self.0.len() + 1).saturating_sub(KEPT));
        // Only speech starts with a name, so nobody can pass for the table.
        let mark = match tone {
            Tone::Speech | Tone::Aside => "",
            Tone::News | Tone::Urgent => "* ",
            Tone::Trouble => "! ",
        };
        self.0.push_back((tone, mark.to_owned() + &gps_text::printable(text.as_ref())));
    }

    pub(crate) fn news(&mut self, text: impl AsRef<str>) {
        self.add(Tone::News, text);
    }

    /// An error's text, as a sentence.
    pub(crate) fn trouble(&mut self, cause: impl std::fmt::Display) {
        let cause: String = format!("{cause:#}").chars().take(1000).collect();
        self.add(Tone::Trouble, cause);
    }
}

pub(crate) fn name<G: Game>(table: &gps_table::Table<G>, id: Id) -> &str {
    table.room.person(id).map_or("someone", |person| &person.name)
}

/// What a request asks, as a sentence without its full stop.
pub(crate) fn request(table: &Table, request: &Request) -> String {
    let by = name(table, request.by);
    match request.ask {
        Ask::Claim(total) => format!("{by} claims {} in all", gps_text::count(total, "trick")),
        Ask::Undo(standing) => {
            let moves = table.game.board.iter().flat_map(|board| board.moves()).skip(standing);
            format!(
                "{by} asks to take back {}",
                moves.map(|(_, made)| words::pretty(made)).collect::<Vec<_>>().join(" ")
            )
        }
        Ask::Skip => format!("{by} asks to throw this board in"),
        Ask::Reset => format!("{by} asks to reset the table"),
        Ask::Score(scoring) => {
            format!("{by} asks to stop, and play {}", words::scoring_name(scoring))
        }
        Ask::Disconnect(id) => format!("{by} asks to stop, and send {} away", name(table, id)),
    }
}

/// An event that any game's table has. `table` is as it was before.
pub(crate) fn narrate<G: Game>(table: &gps_table::Table<G>, event: &Event<G>) -> Words {
    let news = match event {
        Event::Said { from, to, text } => {
            let neighbour = |turns| {
                let Place::Compass(seat) = table.room.named(from).ok()?.seat?.into() else {
                    return None;
                };
                Some(table.room.sitter(G::seat(seat.after(turns).into()).ok()?)?.name.as_str())
            };
            let whom = match to {
                To::Table => return Some((Tone::Speech, format!("{from}: {text}"))),
                To::Opponents => "opponents",
                To::Left => neighbour(1).unwrap_or("an empty seat"),
                To::Right => neighbour(3).unwrap_or("an empty seat"),
                To::Spectators => "spectators",
            };
            return Some((Tone::Aside, format!("{from} (to {whom}): {text}")));
        }
        Event::Woke { from } => return Some((Tone::Urgent, format!("WAKE UP, says {from}."))),
        Event::Notice(text) => return Some((Tone::Urgent, text.clone())),
        Event::Closed(reason) => {
            return Some((Tone::Urgent, format!("The table has closed: {reason}.")));
        }
        Event::Game(_) | Event::Welcome(_) => return None,
        Event::Left(id, reason) if reason.is_empty() => format!("{} has left.", name(table, *id)),
        Event::Left(id, reason) => {
            format!("{} {reason}, and has left the table.", name(table, *id))
        }
        Event::Present(now) => match (table.room.person(now.id), now.seat.map(Into::into)) {
            (None, _) if now.is_robot() => return None,
            (None, _) => format!("{} has come to the table.", now.name),
            (Some(was), _) if was.name != now.name => {
                format!("{} is now called {}.", was.name, now.name)
            }
            (Some(was), Some(Place::Compass(seat))) if was.seat != now.seat => {
                format!("{} sits {}.", now.name, seat.name())
            }
            (Some(was), Some(_)) if was.seat.is_none() => format!("{} sits down.", now.name),
            (Some(was), _) if now.ready && !was.ready => format!("{} is ready.", now.name),
            (Some(was), None) if was.seat.is_some() => format!("{} is observing.", now.name),
            (Some(was), Some(_)) if was.away != now.away => {
                format!(
                    "{} is {}.",
                    now.name,
                    if now.away { "away; the seat is held for three minutes" } else { "back" }
                )
            }
            _ => return None,
        },
        Event::Terms(now) => {
            let was = &table.room.terms;
            let reserved = now.reserved.iter().find(|kept| !was.reserved.contains(kept));
            match (reserved, now.invited.iter().find(|name| !was.invited.contains(name))) {
                _ if table.room.person(now.host).is_none() => return None,
                _ if was.host != now.host => format!("{} is now the host.", name(table, now.host)),
                _ if was.invitation_only != now.invitation_only => {
                    format!(
                        "The table is {}.",
                        if now.invitation_only { "by invitation only" } else { "open to all" }
                    )
                }
                (Some(kept), _) => {
                    format!("{} is reserved for {}.", kept.seat.into().name(), kept.name)
                }
                (_, Some(invited)) => format!("{invited} is invited."),
                _ if was.listing == now.listing => return None,
                _ if now.listing.is_empty() => "The table is no longer listed.".to_owned(),
                _ => format!("The table is listed as number {}.", now.listing),
            }
        }
    };
    Some((Tone::News, news))
}

pub(crate) fn narrate_bridge(table: &Table, event: &bridge::Event) -> Words {
    use bridge::Event;
    let board = table.game.board.as_ref();
    let news = match event {
        Event::Rules(rules) => words::change_of_rules(table.game.rules, *rules),
        Event::ConventionCard(side, text) => format!("{side}'s convention card: {text}"),
        Event::Deserted(seat, _) => format!(
            "A robot finishes the hand for {}, so {} get average-minus at best.",
            seat.name(),
            seat.side()
        ),
        Event::Alerted(alert) if !alert.routine => {
            let (seat, call) = *board?.moves().get(alert.call)?;
            let colon = if alert.explanation.is_empty() { "." } else { ": " };
            let text = format!(
                "Alert of {}'s {}{colon}{}",
                seat.name(),
                words::pretty(call),
                alert.explanation
            );
            return Some((Tone::Urgent, text));
        }
        Event::Asked(asked) if board?.request.is_none() => {
            return Some((Tone::Urgent, request(table, asked) + "."));
        }
        Event::Settled { granted } => {
            (if *granted { "Agreed." } else { "Not agreed; play on." }).to_owned()
        }
        Event::Moved { seat, made, by_clock: true } => {
            format!("Time is up, so the table chose {} for {}.", words::pretty(*made), seat.name())
        }
        Event::Ended(Ending::Scored(outcome)) => result(table, &board?.heading, *outcome),
        Event::Ended(Ending::Skipped) => "The hand is thrown in.".to_owned(),
        Event::Ended(Ending::Forfeited(sides)) => {
            let quitters: Vec<_> =
                Side::ALL.iter().filter(|&&side| sides[side]).map(Side::to_string).collect();
            let cost =
                if table.room.terms.house { "they get average-minus" } else { "it has no result" };
            format!("{} did not finish the board, so {cost}.", quitters.join(" and "))
        }
        _ => return None,
    };
    Some((Tone::News, news))
}

/// The sheet has the hand's score already.
fn result(table: &Table, heading: &Heading, outcome: Outcome) -> String {
    let (text, sheet) =
        (format!("Board {}: {}", heading.number, words::outcome(outcome)), table.game.sheet);
    let Some(side) = outcome.declarer().map(|declarer| declarer.side()) else { return text + "." };
    if !table.game.rules.scoring.is_rubber() || heading.ranked.is_some() {
        return format!("{text}; NS {:+}.", outcome.score_ns(heading.vulnerability));
    }
    let won = match (heading.vulnerability.includes(side), sheet.games[side]) {
        (false, 1) => format!(" {side} win a game."),
        (true, 0) => format!(" {side} win the rubber."),
        _ => String::new(),
    };
    format!("{text}; NS {:+}.{won}", sheet.last.0[0] - sheet.last.0[1])
}
