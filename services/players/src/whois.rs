//! A player's profile and standings, as a caller may see them.

use gps_ids::PlayerId;
use gps_platform::{Error, Result, Who, input, people};
use gps_proto::limits;
use gps_proto::v1::{ListStandingsRequest, ListStandingsResponse, Player};
use prost::Message;
use tonic::Request;
use tonic::metadata::MetadataMap;

use crate::api::Api;
use crate::store::members::{self, Profile};

/// A profile in memory, where encoding makes it a fifth of the size.
pub(crate) struct KeptProfile {
    player: Box<[u8]>,
    is_on_club_ladder: bool,
    is_official: bool,
}

impl KeptProfile {
    fn of(&Profile { ref player, is_on_club_ladder, is_official }: &Profile) -> Self {
        Self { player: player.encode_to_vec().into(), is_on_club_ladder, is_official }
    }

    fn profile(&self) -> Option<Profile> {
        let Self { ref player, is_on_club_ladder, is_official } = *self;
        Some(Profile { player: Player::decode(&player[..]).ok()?, is_on_club_ladder, is_official })
    }
}

impl Api {
    /// As its owner sees it, but for the standings.
    pub(crate) async fn profile(&self, id: PlayerId) -> Result<Player> {
        Ok(self.by_id(id).await?.player)
    }

    pub(crate) async fn by_id(&self, id: PlayerId) -> Result<Profile> {
        self.read(Who::Id(id)).await?.ok_or_else(|| people::unknown(&format!("~{id}")))
    }

    /// Asks the database, and keeps its answer. A mute ends with no change to a row, so it is not kept.
    async fn read(&self, who: Who) -> Result<Option<Profile>> {
        let generation = self.known.generation();
        let found = self.profiles.ask(who.clone()).await?;
        if let Some(profile) = found.as_ref().filter(|found| found.player.muted_until.is_none()) {
            let person =
                (profile.player.id.parse().map_err(Error::internal)?, &*profile.player.name);
            self.known.put(generation, &who, person, KeptProfile::of(profile));
        }
        Ok(found)
    }

    /// The profile of whomever [`people::find_for`] gives. Most need no query, and most others one.
    pub(crate) async fn named(&self, reference: &str, viewer: Option<PlayerId>) -> Result<Profile> {
        input::within("a name", reference, limits::LINE_CHARS)?;
        let who = Who::of(reference);
        match self.remembered(&who, viewer) {
            Some(profile) => Ok(profile),
            None => Box::pin(self.look_up(who, reference, viewer)).await,
        }
    }

    async fn look_up(
        &self,
        who: Who,
        reference: &str,
        viewer: Option<PlayerId>,
    ) -> Result<Profile> {
        if let Some(viewer) = viewer.map(Who::Id)
            && self.known.get(&viewer, |_| ()).is_none()
        {
            self.read(viewer).await?;
        }
        if matches!(who, Who::Name(_))
            && let Some(found) = self.read(who).await?
        {
            return Ok(found);
        }
        self.by_id(people::find_for(&self.platform.db, reference, viewer).await?.id).await
    }

    /// `None` for a viewer who may have just changed this person through another process, and so must be
    /// answered from the database.
    fn remembered(&self, who: &Who, viewer: Option<PlayerId>) -> Option<Profile> {
        let profile = self.known.get(who, KeptProfile::profile)??;
        let may_be_stale = |viewer: PlayerId| {
            profile.player.id.parse().ok() == Some(viewer)
                || self.known.get(&Who::Id(viewer), |own| own.is_official) != Some(false)
        };
        // Whom the id of a guest or of a deleted account leads to depends on merges and on the viewer.
        let is_plain =
            matches!(who, Who::Name(_)) || !(profile.player.guest || profile.player.deleted);
        (is_plain && !viewer.is_some_and(may_be_stale)).then_some(profile)
    }

    /// The scoreboard is asked as the caller, who may see more of a club than the public does.
    pub(crate) async fn with_standings(
        &self,
        Profile { player, is_on_club_ladder, .. }: Profile,
        caller: &MetadataMap,
    ) -> Result<Player> {
        let (name, without_clubs) = (format!("~{}", player.id), !is_on_club_ladder);
        let mut request = Request::new(ListStandingsRequest { name, without_clubs });
        if let Some(token) = caller.get("authorization") {
            request.metadata_mut().insert("authorization", token.clone());
        }
        let ListStandingsResponse { standings, club_ladders } =
            self.scoreboard.clone().list_standings(request).await?.into_inner();
        Ok(Player { standings, club_ladders, ..player })
    }

    pub(crate) async fn as_seen_by(
        &self,
        mut player: Player,
        viewer: Option<PlayerId>,
    ) -> Result<Player> {
        let id: PlayerId = player.id.parse().map_err(Error::internal)?;
        if viewer == Some(id) {
            return Ok(player);
        }
        let email = player.email.take().filter(|_| viewer.is_some());
        player.email = email.map(|email| if player.email_hidden { String::new() } else { email });
        (player.email_confirmed, player.email_hidden) = (false, false);
        if player.unnamed && !player.guest {
            let is_close = match viewer {
                Some(viewer) => members::is_close(&self.platform.db, id, viewer).await?,
                None => false,
            };
            if !is_close {
                (player.full_name, player.known_as, player.unnamed) = Default::default();
                player.email = player.email.and(Some(String::new()));
            }
        }
        Ok(player)
    }
}
