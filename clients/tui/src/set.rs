//! Playing Set: a key picks a card, and the third card makes a claim.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use gps_sdk::v1::TableEvent;
use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::table_event::Event as Sent;
use gps_set::{Card, Facet};
use gps_table::set::{Claim, Event, LOCKOUT, Round, Table};
use gps_text::count;

use crate::felt::Words;
use crate::talk::{self, Tone};

/// The key of each place in the layout. They lie on the keyboard as the cards do on the screen.
pub(crate) const KEYS: &str = "qazwsxedcrfvtgbyhnujm";

#[derive(Default)]
pub(crate) struct Felt {
    pub(crate) table: Table,
    pub(crate) picked: Vec<Card>,
    /// When the game began and when our last wrong claim was, by our own clock.
    began: Option<Instant>,
    missed: Option<Instant>,
}

impl Felt {
    /// Call it when the table has taken in an event.
    pub(crate) fn follow(&mut self, message: &TableEvent) {
        let Some(round) = &self.table.game.round else { return };
        let is_live = round.ended.is_none();
        self.picked.retain(|card| is_live && round.layout.contains(card));
        match &message.event {
            Some(Sent::SetBegan(_)) => {
                let began = UNIX_EPOCH + Duration::from_millis(round.began.unsigned_abs());
                let ago = SystemTime::now().duration_since(began).ok().filter(|_| message.recap);
                (self.began, self.missed) =
                    (Instant::now().checked_sub(ago.unwrap_or_default()), None);
            }
            Some(Sent::SetClaimed(_)) => {
                let is_our_miss =
                    |claim: Claim| claim.by == self.table.you && claim.fault.is_some();
                if round.last_claim.is_some_and(is_our_miss) {
                    self.missed = Some(Instant::now());
                }
            }
            _ => {}
        }
    }

    /// Seconds that the game has lasted.
    pub(crate) fn seconds(&self, round: &Round) -> u64 {
        let so_far = self.began.map_or(0, |began| began.elapsed().as_secs());
        round.ended.map_or(so_far, |ended| length(round, ended))
    }

    /// How long we must still wait after a wrong claim.
    pub(crate) fn lockout(&self) -> Option<Duration> {
        Duration::from_millis(LOCKOUT.unsigned_abs()).checked_sub(self.missed?.elapsed())
    }

    /// Picks a card or puts it back. The third makes a claim.
    pub(crate) fn press(&mut self, key: char) -> Option<Command> {
        let layout = &self.table.game.live().filter(|_| self.lockout().is_none())?.layout;
        let card = *layout.get(KEYS.find(key.to_ascii_lowercase())?)?;
        match self.picked.iter().position(|&picked| picked == card) {
            Some(place) => drop(self.picked.remove(place)),
            None => self.picked.push(card),
        }
        let [first, second, third] = self.picked[..] else { return None };
        self.picked.clear();
        Some(Command::Move(format!("{first} {second} {third}")))
    }
}

fn length(round: &Round, ended: i64) -> u64 {
    (ended - round.began).max(0).unsigned_abs() / 1000
}

/// Its number, shape and fill, as in `<█><█>`.
pub(crate) fn figures(card: Card) -> String {
    let (left, right) = [('<', '>'), ('(', ')'), ('[', ']')][card.value(Facet::Shape)];
    let fill = ['█', '=', ' '][card.value(Facet::Fill)];
    format!("{left}{fill}{right}").repeat(card.value(Facet::Number) + 1)
}

pub(crate) fn colour(card: Card) -> &'static str {
    ["red", "green", "purple"][card.value(Facet::Colour)]
}

pub(crate) fn narrate(table: &Table, event: &Event) -> Words {
    let news = match *event {
        Event::Began { number, .. } => format!("Game {number} begins."),
        Event::Claimed(Claim { by, cards, fault: None }) => {
            let cards = cards.map(|card| format!("{} {}", colour(card), figures(card)));
            format!("{} has a set: {}", talk::name(table, by), cards.join(", "))
        }
        Event::Claimed(Claim { by, fault: Some(facet), .. }) => {
            let (who, facet) = (talk::name(table, by), facet.name());
            let text = format!("No set for {who}: two are alike in {facet}, and one is not.");
            return Some((if by == table.you { Tone::Urgent } else { Tone::News }, text));
        }
        Event::Ended { time } => return Some((Tone::Urgent, result(table.game.live()?, time))),
        Event::Laid { .. } | Event::Scored(_) => return None,
    };
    Some((Tone::News, news))
}

fn result(round: &Round, ended: i64) -> String {
    let time = crate::words::minutes(length(round, ended));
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
