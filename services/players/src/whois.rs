//! A player's profile and standings, as a caller may see them.

use gps_ids::PlayerId;
use gps_platform::{Error, Result, input, people};
use gps_proto::limits;
use gps_proto::v1::{ListStandingsRequest, ListStandingsResponse, Player};
use tonic::Request;
use tonic::metadata::MetadataMap;

use crate::api::Api;
use crate::store::members::{self, Lookup, Profile};

impl Api {
    /// As its owner sees it, but for the standings.
    pub(crate) async fn profile(&self, id: PlayerId) -> Result<Player> {
        Ok(self.by_id(id).await?.player)
    }

    async fn by_id(&self, id: PlayerId) -> Result<Profile> {
        let profile = self.profiles.ask(Lookup::Id(id)).await?;
        profile.ok_or_else(|| people::unknown(&format!("~{id}")))
    }

    /// The profile of whomever [`people::find_for`] gives. Most names need only the one query.
    pub(crate) async fn named(&self, reference: &str, viewer: Option<PlayerId>) -> Result<Profile> {
        input::within("a name", reference, limits::LINE_CHARS)?;
        if people::id_in(reference).is_none()
            && let Some(found) =
                self.profiles.ask(Lookup::Name(people::fold_name(reference))).await?
        {
            return Ok(found);
        }
        self.by_id(people::find_for(&self.platform.db, reference, viewer).await?.id).await
    }

    /// The scoreboard is asked as the caller, who may see more of a club than the public does.
    pub(crate) async fn with_standings(
        &self,
        Profile { player, is_on_club_ladder }: Profile,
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
