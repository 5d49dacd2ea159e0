//! What happens at a table, in words. Each function is given the table as it was before the event.

use gps_bridge::{Outcome, Side};
use gps_table::bridge::{self, Bridge, Ending, Heading, Table};
use gps_table::set::Set;
use gps_table::yahtzee::Yahtzee;
use gps_table::{AnySeat, Event, Game, PlayerId, To};

use super::{RequestView, SetRound, words};
use crate::words::count;

/// A line of a table's talk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub tone: Tone,
    /// Speech starts with the speaker's name, and says whom it was for if not the whole table.
    pub text: String,
    pub speaker: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Speech,
    /// Speech that is not for the whole table.
    Private,
    News,
    Urgent,
}

type Narration = Option<(Tone, String)>;

/// A game whose events can be told.
pub trait Narrated: Game {
    fn tell(table: &gps_table::Table<Self>, event: &Self::Event) -> Option<(Tone, String)>;
}

/// The line for an event, if it needs one. A recap is not news, so the caller leaves those out.
pub fn narrate<G: Narrated>(table: &gps_table::Table<G>, event: &Event<G>) -> Option<Line> {
    let (tone, text) = match event {
        Event::Game(event) => G::tell(table, event),
        event => any_game(table, event),
    }?;
    let speaker = if let Event::Said { from, .. } = event { Some(from.clone()) } else { None };
    Some(Line { tone, text, speaker })
}

fn name<G: Game>(table: &gps_table::Table<G>, id: PlayerId) -> &str {
    words::name(table.room.person(id).map(|person| &person.name))
}

fn any_game<G: Game>(table: &gps_table::Table<G>, event: &Event<G>) -> Narration {
    let news = match event {
        Event::Said { from, to, text } => {
            let neighbour = |turns| {
                let AnySeat::Compass(seat) = table.room.named(from).ok()?.seat?.into() else {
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
            return Some((Tone::Private, format!("{from} (to {whom}): {text}")));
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
            // A tournament has seated them, before anyone arrives.
            (None, Some(_)) => return None,
            (None, _) if now.is_robot() => return None,
            (None, _) => format!("{} has come to the table.", now.name),
            (Some(was), _) if was.name != now.name => {
                format!("{} is now called {}.", was.name, now.name)
            }
            (Some(was), Some(AnySeat::Compass(seat))) if was.seat != now.seat => {
                format!("{} sits {}.", now.name, seat.name())
            }
            (Some(was), Some(_)) if was.seat.is_none() => format!("{} sits down.", now.name),
            (Some(was), _) if now.ready && !was.ready => format!("{} is ready.", now.name),
            // A robot is taking their place, which the game has told.
            (Some(_), None) if now.away => return None,
            (Some(was), None) if was.seat.is_some() => format!("{} is observing.", now.name),
            (Some(was), Some(_)) if now.away && !was.away => {
                let text = format!("{} is away; the seat is held for three minutes.", now.name);
                return Some((Tone::Urgent, text));
            }
            (Some(was), Some(_)) if was.away && !now.away => format!("{} is back.", now.name),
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
    let has_seat =
        |id| table.room.person(id).is_some_and(|one| one.seat.is_some() && !one.is_robot());
    let is_urgent = matches!(event, Event::Left(id, _) if has_seat(*id));
    Some((if is_urgent { Tone::Urgent } else { Tone::News }, news))
}

impl Narrated for Bridge {
    fn tell(table: &Table, event: &bridge::Event) -> Narration {
        use bridge::Event;
        let board = table.game.board.as_ref();
        let news = match event {
            Event::Tournament(now) => return tournament(table.game.tournament.as_ref(), now),
            Event::Rules(_) if table.game.tournament.is_some() => return None,
            Event::Ended(Ending::Skipped) if table.game.tournament.is_some() => {
                "The board ends here, unfinished.".to_owned()
            }
            Event::Rules(rules) => words::change_of_rules(table.game.rules, *rules),
            Event::ConventionCard(side, text) => format!("{side}'s convention card: {text}"),
            Event::Deserted(seat, _) => format!(
                "A robot finishes the hand for {}, so {} get average-minus at best.",
                seat.name(),
                seat.side()
            ),
            Event::Held(seat, Some(held)) => {
                format!("{} gets the {} seat back on returning.", held.name, seat.name())
            }
            Event::DummyPlays(true) => {
                let (_, declarer) = board?.contract()?;
                let player = table.room.sitter(declarer.after(2))?;
                if player.id == table.you {
                    return Some((
                        Tone::Urgent,
                        "Your robot partner declares, so you play the hand.".to_owned(),
                    ));
                }
                format!("{} plays the hand for {}.", player.name, declarer.name())
            }
            Event::DummyPlays(false) => {
                format!("{} plays the hand again.", board?.contract()?.1.name())
            }
            Event::Questioned { question, answered: false } => {
                let call = words::bid(board?.calls().get(question.call)?);
                let [asker, bidder] = [question.from, board?.bidder(question.call)?]
                    .map(|seat| table.room.sitter(seat));
                if asker?.id != table.you {
                    return Some((
                        Tone::Urgent,
                        format!("{} asks what your {call} means.", asker?.name),
                    ));
                }
                format!("You have asked {} what {call} means.", bidder?.name)
            }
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
                return Some((Tone::Urgent, RequestView::of(table, asked).sentence() + "."));
            }
            Event::Settled { granted } => {
                (if *granted { "Agreed." } else { "Not agreed; play on." }).to_owned()
            }
            Event::Moved { seat, made, by_clock: true } => {
                format!(
                    "Time is up, so the table chose {} for {}.",
                    words::pretty(*made),
                    seat.name()
                )
            }
            Event::Ended(Ending::Scored(outcome)) => result(table, &board?.heading, *outcome),
            Event::Ended(Ending::Skipped) => "The hand is thrown in.".to_owned(),
            Event::Ended(Ending::Forfeited(sides)) => {
                let quitters: Vec<_> =
                    Side::ALL.iter().filter(|&&side| sides[side]).map(Side::to_string).collect();
                let cost = if table.room.terms.house {
                    "they get average-minus"
                } else {
                    "it has no result"
                };
                format!("{} did not finish the board, so {cost}.", quitters.join(" and "))
            }
            _ => return None,
        };
        let is_urgent = matches!(
            event,
            Event::Deserted(..)
                | Event::Settled { granted: false }
                | Event::Moved { by_clock: true, .. }
                | Event::Ended(Ending::Skipped | Ending::Forfeited(_))
        );
        Some((if is_urgent { Tone::Urgent } else { Tone::News }, news))
    }
}

fn tournament(was: Option<&bridge::Tournament>, now: &bridge::Tournament) -> Narration {
    let bridge::Tournament { title, round, rounds, table, .. } = now;
    Some(match was {
        None if now.is_solo => (Tone::News, format!("{title}: you may leave, and go on later.")),
        None => (Tone::News, format!("{title}: round {round} of {rounds}, table {table}.")),
        Some(was) if was.is_paused == now.is_paused => {
            (Tone::News, "The round has been given more time.".to_owned())
        }
        Some(_) if now.is_paused => {
            (Tone::Urgent, "The director has stopped the clock. No new board is dealt.".to_owned())
        }
        Some(_) => (Tone::Urgent, "The clock is running again.".to_owned()),
    })
}

/// The table's score sheet is sent before the hand's end, so it includes this hand.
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

impl Narrated for Set {
    fn tell(table: &gps_table::set::Table, event: &gps_table::set::Event) -> Narration {
        use gps_table::set::{Claim, Event};
        let news = match *event {
            Event::Began { number, .. } => format!("Game {number} begins."),
            Event::Claimed(Claim { by, fault: None, .. }) => {
                format!("{} has a set.", name(table, by))
            }
            Event::Claimed(Claim { by, fault: Some(facet), .. }) => {
                let (who, facet) = (name(table, by), facet.name());
                let text = format!("No set for {who}: two are alike in {facet}, and one is not.");
                return Some((if by == table.you { Tone::Urgent } else { Tone::News }, text));
            }
            Event::Ended { time } => {
                return Some((Tone::Urgent, set_result(table.game.live()?, time)));
            }
            Event::Laid { .. } | Event::Scored(_) => return None,
        };
        Some((Tone::News, news))
    }
}

fn set_result(round: &gps_table::set::Round, ended: i64) -> String {
    let time = words::minutes(SetRound::seconds(round, ended));
    if let [alone] = &round.scores[..] {
        let (sets, misses) = (count(alone.sets, "set"), count(alone.misses, "wrong claim"));
        return format!("Game over: {sets} in {time}, with {misses}.");
    }
    let winners = round.scores.iter().filter(|score| round.place_of(score) == 1);
    let names: Vec<_> = winners.map(|score| score.name.as_str()).collect();
    let sets = count(round.scores.iter().map(|score| score.sets).max().unwrap_or(0), "set");
    let verb = if names.len() == 1 { "wins" } else { "tie" };
    format!("Game over after {time}: {} {verb} with {sets}.", names.join(" and "))
}

impl Narrated for Yahtzee {
    fn tell(table: &gps_table::yahtzee::Table, event: &gps_table::yahtzee::Event) -> Narration {
        use gps_table::yahtzee::Event;
        let news = match *event {
            Event::Began { number, .. } => format!("Round {number} begins."),
            Event::Rolled(..) => return None,
            Event::Abandoned(id) => {
                let name = &table.game.player(id)?.name;
                format!("{name} has left a card unfinished.{}", yahtzee_result(table, event))
            }
            Event::Scored(id, category) => {
                let player = table.game.player(id)?;
                let mut game = player.game.clone();
                let (dice, points) = (game.dice()?, game.score(category).ok()?);
                if game.is_over() {
                    let text = format!(
                        "{} finishes with {}.{}",
                        player.name,
                        game.card().total(),
                        yahtzee_result(table, event)
                    );
                    return Some((Tone::Urgent, text));
                }
                format!("{} puts {dice} in {category}, for {points}.", player.name)
            }
        };
        Some((Tone::News, news))
    }
}

/// A sentence that names the winner, with a space before it, if this event ends the round.
fn yahtzee_result(table: &gps_table::yahtzee::Table, event: &gps_table::yahtzee::Event) -> String {
    let mut round = table.game.clone();
    let winners = round.apply(event, &[]).map(|()| super::yahtzee::winners(&round));
    words::winners(&winners.unwrap_or_default()).map_or(String::new(), |text| format!(" {text}"))
}
