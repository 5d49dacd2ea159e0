//! An event's field, and each pair beside what was expected of it.

use std::collections::BTreeMap;

use gps_ids::{EventId, PlayerId};
use gps_platform::Result;
use gps_proto::v1::{EventRating, RatedPair};
use sqlx::PgConnection;

use crate::Scope;
use crate::player::Names;
use crate::store::nights::{self, Event, Night, expectation};

pub(crate) async fn rating(
    db: &mut PgConnection,
    id: EventId,
    event: &Event,
    viewer: Option<PlayerId>,
) -> Result<EventRating> {
    let scope = Scope(event.club.clone());
    let played = nights::of(db, &scope, &event.players, Some(id)).await?;
    let names = Names::of(db, &played, &scope, viewer).await?;
    // Both partners have each of a pair's days in their histories, and one of the two is enough.
    let mut entrants = BTreeMap::<Vec<PlayerId>, Vec<&Night>>::new();
    for night in &played {
        let partner = night.partner.filter(|_| !event.is_individual);
        let mut members = Vec::from_iter([night.player].into_iter().chain(partner));
        members.sort_unstable();
        let own = entrants.entry(members).or_default();
        own.extend(own.first().is_none_or(|first| first.player == night.player).then_some(night));
    }
    let mut pairs = Vec::from_iter(entrants.into_iter().map(|(members, nights)| RatedPair {
        members: members.into_iter().map(|member| names.get(member)).collect(),
        score: Some(expectation(nights)),
    }));
    let surprise = |pair: &RatedPair| pair.score.map_or(0.0, |score| score.actual - score.expected);
    pairs.sort_by(|a, b| surprise(b).total_cmp(&surprise(a)));
    Ok(EventRating {
        club: scope.club().unwrap_or_default().to_owned(),
        strength: played.last().map(|first_day| first_day.strength),
        pairs,
    })
}
