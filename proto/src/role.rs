//! Roles as people spell them.

use crate::v1::{ClubRole, Role};

impl Role {
    /// `player`, `organiser` or `admin`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unspecified => "",
            Self::Player => "player",
            Self::Organiser => "organiser",
            Self::Admin => "admin",
        }
    }

    /// The inverse of [`name`](Self::name).
    pub fn named(name: &str) -> Self {
        let all = [Self::Player, Self::Organiser, Self::Admin];
        all.into_iter().find(|role| role.name() == name).unwrap_or_default()
    }
}

impl ClubRole {
    /// Every role, lowest first.
    pub const ALL: [Self; 3] = [Self::Member, Self::Director, Self::Manager];

    /// `member`, `director` or `manager`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unspecified => "",
            Self::Member => "member",
            Self::Director => "director",
            Self::Manager => "manager",
        }
    }

    /// The inverse of [`name`](Self::name), in any letter case.
    pub fn named(name: &str) -> Self {
        Self::ALL
            .into_iter()
            .find(|role| role.name().eq_ignore_ascii_case(name))
            .unwrap_or_default()
    }
}
