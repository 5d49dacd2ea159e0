//! Whoever keeps events, guests and ladders: an organiser, or in a club a director.

use gps_ids::{ClubId, EventId, PlayerId};
use gps_platform::{Change, Platform, Result, Subject, Undo, clubs, input};
use gps_proto::v1::{ClubRole, Role};
use sqlx::PgConnection;
use tonic::metadata::MetadataMap;

use crate::store::events;

#[derive(Clone)]
pub struct Official {
    pub id: PlayerId,
    pub(crate) is_admin: bool,
    /// The club that they act for.
    pub club: Option<ClubId>,
    pub(crate) is_manager: bool,
}

impl Official {
    /// The caller, who must be a director of this club, or with none an organiser.
    pub async fn of(
        platform: &Platform,
        metadata: &MetadataMap,
        club: Option<ClubId>,
    ) -> Result<Self> {
        let (auth, roles) = (&platform.auth, (ClubRole::Director, Role::Organiser));
        let caller = auth.official(metadata, club.as_ref(), roles).await?;
        let is_manager = match &club {
            Some(club) => {
                clubs::role(&platform.db, club, Some(caller.player)).await? == ClubRole::Manager
            }
            None => false,
        };
        let is_admin = auth.has_role(caller, Role::Admin).await?;
        Ok(Self { id: caller.player, is_admin, club, is_manager })
    }

    /// The same, for the club of the event of this id.
    pub(crate) async fn of_event(
        platform: &Platform,
        metadata: &MetadataMap,
        event: &str,
    ) -> Result<Self> {
        let club = match input::number(event) {
            Some(id) => events::club_of(&platform.db, EventId(id)).await?,
            None => None,
        };
        Self::of(platform, metadata, club).await
    }

    /// Puts a change in the club's log, if there is a club.
    pub async fn log(
        &self,
        tx: &mut PgConnection,
        what: &'static str,
        subject: Subject<'_>,
        detail: &str,
        undo: Undo,
    ) -> Result<()> {
        Change { club: self.club.as_ref(), by: self.id, what, subject, detail, undo }
            .record(tx)
            .await
    }
}
