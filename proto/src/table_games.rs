//! The games that are played at tables, as far as a list of tables needs to know them.

use gps_bridge::Seat;

use crate::v1::Game;

impl Game {
    /// Every game, in the order in which people are told of them.
    pub const ALL: [Self; 3] = [Self::Bridge, Self::Yahtzee, Self::Set];

    /// What people call it. A table that names no game plays bridge.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unspecified | Self::Bridge => "bridge",
            Self::Yahtzee => "Yahtzee",
            Self::Set => "Set",
        }
    }

    /// The game of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    /// Its seats, in order.
    pub fn seats(self) -> Vec<String> {
        let numbered = |count: u8| (1..=count).map(|number| number.to_string()).collect();
        match self {
            Self::Unspecified | Self::Bridge => Seat::ALL.map(|seat| seat.to_string()).into(),
            Self::Yahtzee => numbered(6),
            Self::Set => numbered(100),
        }
    }

    /// What a sentence calls a seat: `the North seat`, or `seat 3`.
    pub fn seat_name(seat: &str) -> String {
        seat.parse::<Seat>()
            .map_or(format!("seat {seat}"), |seat| format!("the {} seat", seat.name()))
    }

    /// One of its [`seats`](Self::seats), however it was spelt.
    pub fn seat(self, text: &str) -> Result<String, String> {
        let seats = self.seats();
        let seat = text.parse::<Seat>().map_or(text.to_owned(), |seat| seat.to_string());
        let (first, last) = (&seats[0], &seats[seats.len() - 1]);
        let unknown = || {
            let (text, game) = (text.chars().take(20).collect::<String>(), self.name());
            format!("{text:?} is not a seat; at {game} they go from {first} to {last}")
        };
        Some(seat).filter(|seat| seats.contains(seat)).ok_or_else(unknown)
    }
}
