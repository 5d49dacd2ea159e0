//! Boards against the same opponents count for less and less, so a few accounts cannot farm a rating.
//!
//! A player's boards against one opponent count in full up to an allowance, and all further ones
//! together count for at most as much again. Only that day and earlier ones decide it.

use gps_ids::PlayerId;

use crate::constants::MIN_OPPONENTS;
use crate::evidence::{Evidence, NOBODY};

/// The allowance has so many boards for each different opponent, up to [`MIN_OPPONENTS`] of them.
const BOARDS_AN_OPPONENT: f64 = 3.0;
/// It also has this part of the player's boards against everyone else.
const PART_OF_OTHERS: f64 = 0.5;
/// In a ranking of up to so many pairs, each is taken to have met all the others equally. In a
/// larger one no opponent is met often enough to matter.
const SMALL_RANKING: usize = 8;

/// Discounts the rows of nights that are in order of day. It returns whether each player has met
/// enough different opponents.
pub(crate) fn discount(nights: &mut [Evidence], players: &[PlayerId]) -> Vec<bool> {
    let seatings = Vec::from_iter(nights.iter().map(Seating::of));
    let mut entries = vec![Vec::<(u32, u32)>::new(); players.len()];
    for (place, night) in (0..).zip(&*nights) {
        for (own, pair) in (0..).zip(&night.pairs) {
            let named = night.players(pair).into_iter().filter(|&player| player != NOBODY);
            named.for_each(|player| entries[player as usize].push((place, own)));
        }
    }
    let days = Vec::from_iter(nights.iter().map(|night| night.day));
    let mut record = Record { met: vec![Met::default(); players.len()], ..Record::default() };
    let mut meetings = Vec::new();
    let has_met_enough = players.iter().zip(entries).map(|(player, entries)| {
        // Nobody can make a robot lose.
        if player.is_robot() {
            return true;
        }
        record.clear();
        for day in entries.chunk_by(|a, b| days[a.0 as usize] == days[b.0 as usize]) {
            for &(night, pair) in day {
                let seats = seatings[night as usize].of_pair(pair);
                record.note(&nights[night as usize], night, seats, &mut meetings);
            }
            for meeting in &meetings {
                let worth = record.worth(meeting.opponent);
                let Some(worth) = worth.filter(|_| !players[meeting.opponent].is_robot()) else {
                    continue;
                };
                let row = &mut nights[meeting.night as usize].rows[meeting.row as usize];
                row.weight = row.weight.min(row.boards * worth as f32);
            }
            meetings.drain(..).for_each(|meeting| record.end_day(meeting.opponent));
        }
        record.variety() == MIN_OPPONENTS
    });
    has_met_enough.collect()
}

/// Where each pair of a night sat. A seat is twice the place of a row, and 1 more for East-West.
struct Seating {
    seats: Vec<u32>,
    starts: Vec<u32>,
}

impl Seating {
    fn of(night: &Evidence) -> Self {
        let pair = |seat: u32| night.rows[seat as usize / 2].pairs[seat as usize % 2];
        let mut seats = Vec::from_iter(0..2 * night.rows.len() as u32);
        seats.sort_unstable_by_key(|&seat| pair(seat));
        let start = |own: u32| seats.partition_point(|&seat| pair(seat) < own) as u32;
        Self { starts: (0..=night.pairs.len() as u32).map(start).collect(), seats }
    }

    fn of_pair(&self, pair: u32) -> &[u32] {
        &self.seats[self.starts[pair as usize] as usize..self.starts[pair as usize + 1] as usize]
    }
}

struct Meeting {
    night: u32,
    row: u32,
    opponent: usize,
}

/// Boards against one opponent, before the day and with it.
#[derive(Clone, Copy, Default)]
struct Met {
    before: f64,
    now: f64,
}

/// Whom one player has met.
#[derive(Default)]
struct Record {
    met: Vec<Met>,
    opponents: Vec<usize>,
    boards: f64,
    was_in_large_ranking: bool,
}

impl Record {
    fn clear(&mut self) {
        self.opponents.drain(..).for_each(|opponent| self.met[opponent] = Met::default());
        (self.boards, self.was_in_large_ranking) = (0.0, false);
    }

    fn note(&mut self, night: &Evidence, place: u32, seats: &[u32], meetings: &mut Vec<Meeting>) {
        for &seat in seats {
            let (row, own) = (seat / 2, &night.rows[seat as usize / 2]);
            let boards = f64::from(own.boards);
            self.boards += boards;
            let mut meet = |pair: u32, boards: f64| {
                let opponents = night.players(&night.pairs[pair as usize]).into_iter();
                for opponent in opponents.filter(|&who| who != NOBODY).map(|who| who as usize) {
                    self.opponents.extend((self.met[opponent].now == 0.0).then_some(opponent));
                    self.met[opponent].now += boards;
                    meetings.push(Meeting { night: place, row, opponent });
                }
            };
            if night.has_travellers {
                meet(own.pairs[1 - seat as usize % 2], boards);
            } else if night.rows.len() <= SMALL_RANKING {
                let each = boards / (night.rows.len() - 1) as f64;
                let others = night.rows.iter().filter(|other| other.pairs != own.pairs);
                others.for_each(|other| meet(other.pairs[0], each));
            } else {
                self.was_in_large_ranking = true;
            }
        }
    }

    fn variety(&self) -> u32 {
        match self.was_in_large_ranking {
            true => MIN_OPPONENTS,
            false => MIN_OPPONENTS.min(self.opponents.len() as u32),
        }
    }

    /// What each of the day's boards against this opponent counts for, if not in full.
    fn worth(&self, opponent: usize) -> Option<f64> {
        let Met { before, now } = self.met[opponent];
        let allowance = BOARDS_AN_OPPONENT * f64::from(self.variety())
            + PART_OF_OTHERS * (self.boards - now).max(0.0);
        let counted = |boards: f64| match boards <= allowance {
            true => boards,
            false => allowance * (2.0 - allowance / boards),
        };
        (now > allowance).then(|| (counted(now) - counted(before)) / (now - before))
    }

    fn end_day(&mut self, opponent: usize) {
        self.met[opponent].before = self.met[opponent].now;
    }
}
