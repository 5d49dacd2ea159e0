//! A tournament's entries, and their players.

use gps_bridge::{Seat, Side};
use gps_ids::{EntryId, PlayerId, TableId};
use gps_platform::people::ANONYMOUS;
use gps_platform::{Error, Result};
use gps_proto::inner::Sitter;
use gps_proto::v1::TournamentEntry;

use crate::tournament::Tournament;

pub(crate) struct Entry {
    pub(crate) id: EntryId,
    pub(crate) number: Option<i32>,
    pub(crate) name: String,
    pub(crate) direction: Option<Side>,
    pub(crate) is_withdrawn: bool,
    /// In the order of their places. Those who have been replaced are here too.
    pub(crate) members: Vec<Member>,
}

#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) is_bot: bool,
}

pub(crate) struct Member {
    pub(crate) account: Account,
    /// The name is withheld from the public.
    pub(crate) is_unnamed: bool,
    pub(crate) place: i32,
    pub(crate) has_accepted: bool,
    pub(crate) is_active: bool,
    pub(crate) card: String,
    /// In this round.
    pub(crate) table: Option<TableId>,
    pub(crate) seat: Option<String>,
    /// They have a table, and are not at it.
    pub(crate) is_absent: bool,
}

impl Account {
    /// With no seat, to watch.
    pub(crate) fn sitter(&self, seat: &str) -> Sitter {
        let (name, seat) = (self.name.clone(), seat.to_owned());
        Sitter { player: self.id.0, name, bot: self.is_bot, seat, absent: false }
    }
}

impl Member {
    /// Where they sit when their pair has this side.
    pub(crate) fn seat_on(&self, side: Side) -> Seat {
        side.seats()[self.place as usize % 2]
    }
}

impl Entry {
    pub(crate) fn stands(&self) -> bool {
        self.members.iter().all(|member| member.has_accepted)
    }

    pub(crate) fn member(&self, player: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.account.id == player)
    }

    pub(crate) fn active(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.is_active)
    }

    /// Someone who `is_inside` the club is shown the names that are withheld from the public.
    pub(crate) fn message(&self, viewer: Option<PlayerId>, is_inside: bool) -> TournamentEntry {
        let own = viewer.and_then(|viewer| self.member(viewer)).filter(|own| own.is_active);
        let name = |member: &Member| match member.is_unnamed && !is_inside && own.is_none() {
            true => ANONYMOUS.to_owned(),
            false => member.account.name.clone(),
        };
        TournamentEntry {
            id: self.id.to_string(),
            number: self.number,
            name: self.name.clone(),
            players: self.active().map(name).collect(),
            waiting: self.active().filter(|member| !member.has_accepted).map(name).collect(),
            withdrawn: self.is_withdrawn,
            own: own.is_some(),
            convention_card: own.map(|own| own.card.clone()).unwrap_or_default(),
        }
    }
}

/// The entries that have begun to play, by number.
pub(crate) struct Field(pub(crate) Vec<Entry>);

impl Field {
    /// `entries` are in order of number.
    pub(crate) fn of(mut entries: Vec<Entry>) -> Self {
        entries.retain(|entry| entry.number.is_some());
        Self(entries)
    }

    pub(crate) fn entry(&self, number: i32) -> Result<&Entry> {
        let found = usize::try_from(number - 1).ok().and_then(|place| self.0.get(place));
        found.ok_or_else(|| Error::internal("a table has an entry that is not in the field"))
    }

    /// Everyone who has played in the pair of this number, substitutes too.
    pub(crate) fn pair(&self, tournament: &Tournament, pair: i32) -> Result<Vec<&Member>> {
        let half = if tournament.is_for_teams() { (pair - 1) % 2 } else { 0 };
        let members = self.entry(entry_of(tournament, pair))?.members.iter();
        Ok(members.filter(|member| member.place / 2 == half).collect())
    }
}

/// Team n has the pairs 2n − 1 and 2n.
pub(crate) fn entry_of(tournament: &Tournament, pair: i32) -> i32 {
    if tournament.is_for_teams() { (pair + 1) / 2 } else { pair }
}
