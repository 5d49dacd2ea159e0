//! Someone who is named on a traveller or in the lobby.

use gps_proto::v1::Table;

/// Who chooses a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Person,
    /// A user's program, with an account of its own.
    Bot,
    /// One of the service's own robots. Its name says so, and so it needs no other mark.
    Robot,
}

impl Kind {
    /// The API lists robots among the bots, and tells them apart only by their names.
    pub(crate) fn new(name: &str, is_bot: bool) -> Self {
        match is_bot {
            false => Self::Person,
            true if name.starts_with("robot-") => Self::Robot,
            true => Self::Bot,
        }
    }

    /// The kind of someone who sits at this table, or watches it.
    pub fn at_table(table: &Table, name: &str) -> Self {
        Self::new(name, table.bots.iter().any(|bot| bot == name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player<'a> {
    pub name: &'a str,
    /// It is empty if the name is withheld.
    pub id: &'a str,
    pub kind: Kind,
}

/// What to call someone: their full name if it is known.
pub fn known_as<'a>(name: &'a str, full_name: &'a str) -> &'a str {
    if full_name.is_empty() { name } else { full_name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_robot_is_a_bot_with_a_robots_name() {
        let table = Table { bots: vec!["robot-1".into(), "ben".into()], ..Table::default() };
        let kinds = ["robot-1", "ben", "ann", "robot-2"].map(|name| Kind::at_table(&table, name));
        assert_eq!(kinds, [Kind::Robot, Kind::Bot, Kind::Person, Kind::Person]);
    }
}
