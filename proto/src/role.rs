//! Roles as people spell them.

use crate::v1::Role;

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
