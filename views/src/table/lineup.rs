//! Who is ready for the next game of Set or Yahtzee.

use gps_table::{Game, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    /// Those who are seated, in order of arrival.
    pub players: Vec<LineupPlayer>,
    pub wait: LineupWait,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineupPlayer {
    pub name: String,
    /// A robot always is.
    pub is_ready: bool,
}

/// What must happen before the viewer's next game begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineupWait {
    /// The viewer must say that they are ready.
    Viewer,
    /// These must. With `may_start`, the viewer may begin without them.
    Players {
        names: Vec<String>,
        may_start: bool,
    },
    RoundToEnd,
}

impl Lineup {
    pub(super) fn of<G: Game>(table: &Table<G>) -> Self {
        let seated = || table.room.people.iter().filter(|person| person.seat.is_some());
        let players = seated().map(|person| LineupPlayer {
            name: person.name.clone(),
            is_ready: person.ready || person.is_robot(),
        });
        let late = seated().filter(|person| !person.ready && !person.away && !person.is_robot());
        let names: Vec<String> = late.map(|person| person.name.clone()).collect();
        let wait = if table.me().is_none_or(|me| !me.ready) {
            LineupWait::Viewer
        } else if names.is_empty() {
            LineupWait::RoundToEnd
        } else {
            LineupWait::Players { names, may_start: table.room.terms.host == table.you }
        };
        Self { players: players.collect(), wait }
    }
}
