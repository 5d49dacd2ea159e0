//! A type for each kind of id, so that a board's cannot be passed where a player's belongs.
//!
//! Each but a club's is a `bigint` in Postgres, and prints as that number.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "sqlx", derive(sqlx::Type), sqlx(transparent))]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name(pub i64);

        impl From<i64> for $name {
            fn from(id: i64) -> Self {
                Self(id)
            }
        }

        impl std::str::FromStr for $name {
            type Err = std::num::ParseIntError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// An account, a guest, or one of the service's own robots. A self-hosted table numbers its own
    /// people, so their ids mean nothing elsewhere.
    PlayerId
}
id! {
    /// One login of an account, or a bot's key.
    LoginId
}
id! {
    /// A table in the directory.
    TableId
}
id! {
    /// A duplicate board.
    BoardId
}
id! {
    /// One table's turn at a board, finished or not.
    PlayId
}
id! {
    /// A line of a traveller.
    ResultId
}
id! {
    /// An event, such as a club's evening.
    EventId
}
id! {
    /// A Yahtzee game in the archive.
    GameId
}
id! {
    /// One player's Yahtzee game at a house table, as the house reported it.
    HouseGameId
}
id! {
    /// A Skirmish fleet. A later submission has a greater id.
    FleetId
}
id! {
    /// A line of the audit log.
    AuditEntryId
}
id! {
    /// A line of lobby talk, or a private message.
    MessageId
}
id! {
    /// A complaint of one player about another.
    ReportId
}
id! {
    /// A result that waits in the house's outbox.
    OutboxEntryId
}
id! {
    /// One process of the house role, as the holder of leases. It is chosen at random.
    ReplicaId
}

id! {
    /// A line of a club's log.
    ChangeId
}
id! {
    /// A member's request for a guest's results.
    ClaimId
}
id! {
    /// An item of a club's news.
    NewsId
}
id! {
    /// Something on a club's calendar, once or weekly.
    FixtureId
}

id! {
    /// A tournament, a challenge or one day's daily game.
    TournamentId
}
id! {
    /// A pair, a team or a solo player in a tournament.
    EntryId
}

/// A club that exists. Its id is text, which its first manager chose.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "sqlx", derive(sqlx::Type), sqlx(transparent))]
pub struct ClubId(pub String);

impl std::ops::Deref for ClubId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Display for ClubId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl PlayerId {
    /// No player has this id. At a table it stands for no host, or for the table itself.
    pub const NOBODY: Self = Self(0);

    /// The robots' ids are the same at every table, and in `players.members`.
    pub const fn robot(number: u8) -> Self {
        Self(-(number as i64))
    }

    /// Whether this is one of the service's own robots, and not a person or someone's bot.
    pub const fn is_robot(self) -> bool {
        self.0 < 0
    }
}

#[cfg(test)]
mod tests {
    use super::PlayerId;

    #[test]
    fn a_robot_has_the_id_that_the_database_gave_it() {
        assert_eq!(PlayerId::robot(3).to_string(), "-3");
        assert!(PlayerId::robot(1).is_robot() && !PlayerId(1).is_robot());
    }
}
