//! Each player's nights, as a row of `ratings.histories`.

use std::collections::{HashMap, HashSet};
use std::fmt::{Display, Write};

use gps_ids::PlayerId;
use gps_rating::RatedNight;
use sha2::{Digest, Sha256};
use time::Date;

/// A night with one partner. Its fields are in the order of the table's columns.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    day: Date,
    event: i64,
    partner: i64,
    boards: u32,
    hundredths: [u16; 7],
}

#[derive(Default)]
pub(crate) struct Histories(HashMap<PlayerId, Vec<Entry>>);

/// The columns that hold the nights, as COPY takes them.
pub(crate) struct Row {
    pub(crate) player: PlayerId,
    pub(crate) text: String,
    pub(crate) digest: [u8; 32],
}

impl Histories {
    pub(crate) fn add(&mut self, night: &RatedNight, unlisted: &HashSet<PlayerId>) {
        for pair in &night.pairs {
            let figures = pair.figures;
            for own in pair.members.iter().filter(|own| is_listed(own.player, unlisted)) {
                let partner = pair.members.iter().find(|other| other.player != own.player);
                let shown = [
                    night.strength,
                    figures.expected,
                    figures.deviation,
                    figures.actual,
                    own.before,
                    own.after,
                    own.uncertainty,
                ];
                self.0.entry(own.player).or_default().push(Entry {
                    day: night.day,
                    event: night.id,
                    partner: partner.map_or(0, |partner| partner.player.0),
                    boards: figures.boards,
                    hundredths: shown.map(|figure| (figure * 100.0).round() as u16),
                });
            }
        }
    }

    pub(crate) fn into_rows(self) -> impl Iterator<Item = Row> {
        self.0.into_iter().map(|(player, mut entries)| {
            entries.sort_unstable();
            let mut text = String::with_capacity(64 * entries.len());
            array(&mut text, &entries, |entry| entry.day);
            array(&mut text, &entries, |entry| entry.event);
            array(&mut text, &entries, |entry| entry.partner);
            array(&mut text, &entries, |entry| entry.boards);
            (0..7).for_each(|own| array(&mut text, &entries, |entry| entry.hundredths[own]));
            Row { player, digest: Sha256::digest(&text).into(), text }
        })
    }
}

/// Robots, bots and those who are erased are in the fit, but have no rating to show.
pub(crate) fn is_listed(player: PlayerId, unlisted: &HashSet<PlayerId>) -> bool {
    !player.is_robot() && !unlisted.contains(&player)
}

/// Adds a column, just as Postgres would print it.
fn array<T: Display>(text: &mut String, entries: &[Entry], value: impl Fn(&Entry) -> T) {
    text.push_str(if text.is_empty() { "{" } else { "\t{" });
    for entry in entries {
        // Writing to a string cannot fail.
        let _ = write!(text, "{},", value(entry));
    }
    text.pop();
    text.push('}');
}
