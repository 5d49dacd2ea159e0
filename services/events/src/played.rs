//! Events that were played at the service's own tables, and came from no file.

use gps_bridge::{Method, Points};
use gps_bridge_files::Event;
use gps_duplicate::event_boards;
use gps_ids::{BoardId, ClubId, EventId, PlayerId};
use gps_platform::Result;
use sqlx::PgConnection;
use time::OffsetDateTime;

use crate::store::{self, events};
use crate::{entries, travellers};

/// A tournament that has finished.
pub struct Played<'a> {
    /// From the SQL function `events.reserve_event`.
    pub id: EventId,
    pub club: Option<&'a ClubId>,
    pub director: PlayerId,
    pub event: &'a Event,
    pub method: Method,
    /// The id of each of the event's people.
    pub people: &'a [PlayerId],
    /// The id of each of its boards, from `duplicate.reserve_board`.
    pub boards: &'a [BoardId],
    /// What each of its teams has for the rounds that it sat out.
    pub sit_outs: &'a [Points],
    pub is_solo: bool,
    pub provisional_until: Option<OffsetDateTime>,
}

/// Stores the event, and marks it for the scorer and the seasons.
pub async fn publish_played(tx: &mut PgConnection, played: Played<'_>) -> Result<()> {
    let Played { id, event, method, .. } = played;
    let people = Vec::from_iter(played.people.iter().copied().map(Some));
    event_boards::lock(tx).await?;
    store::played::insert(tx, &played).await?;
    events::put_sessions(tx, id, event).await?;
    store::entries::replace(tx, id, &entries::of_file(event, &people)).await?;
    store::teams::replace(tx, id, event, &people).await?;
    store::played::put_sit_outs(tx, id, played.sit_outs).await?;
    travellers::store_played(tx, id, (event, method), &people, played.boards).await?;
    events::trim_and_count(tx, id, event).await?;
    event_boards::changed(tx, id, true).await
}

/// Gives each team that sat a round out a total of its own: that of its matches, and its points for
/// sitting out. A file says it in the same way.
pub fn add_sit_outs(event: &mut Event, sit_outs: &[Points]) {
    let points = |team: usize| sit_outs.get(team).copied().filter(|&own| own != Points::default());
    if (0..sit_outs.len()).all(|team| points(team).is_none()) {
        return;
    }
    for standing in event.team_tally().ranking {
        if let Some(points) = points(standing.team) {
            event.teams[standing.team].published.figure =
                Some(standing.total.unwrap_or_default() + points);
        }
    }
}
