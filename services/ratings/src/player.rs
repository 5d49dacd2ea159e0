//! A player's rating, night by night and partner by partner.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use gps_ids::PlayerId;
use gps_platform::people::{self, Person, Shown};
use gps_platform::{Result, database};
use gps_proto::v1::{PlayerRating, RatedNight, RatedPartnership, RatedPlayer};
use sqlx::{PgConnection, PgPool};

use crate::Scope;
use crate::store::nights::{self, Night, expectation};

const NIGHTS: usize = 1000;
const PARTNERSHIPS: usize = 50;

/// Those in some nights, as a viewer may know them.
pub(crate) struct Names(HashMap<PlayerId, Shown>);

impl Names {
    pub(crate) async fn of(
        db: &mut PgConnection,
        nights: &[Night],
        scope: &Scope,
        viewer: Option<PlayerId>,
    ) -> Result<Self> {
        let ids = nights.iter().flat_map(|night| [Some(night.player), night.partner]).flatten();
        let ids = Vec::from_iter(ids.filter(|id| !id.is_robot()));
        Ok(Self(people::shown(db, &ids, scope.0.as_ref(), viewer).await?))
    }

    pub(crate) fn get(&self, player: PlayerId) -> RatedPlayer {
        match self.0.get(&player) {
            Some(shown) => RatedPlayer {
                name: shown.known_as().to_owned(),
                player_id: shown.id.map(|id| id.to_string()),
            },
            None => RatedPlayer { name: format!("Robot, version {}", -player.0), player_id: None },
        }
    }
}

pub(crate) async fn rating(
    db: &PgPool,
    scope: &Scope,
    person: Person,
    viewer: Option<PlayerId>,
) -> Result<PlayerRating> {
    let mut snapshot = database::snapshot(db).await?;
    let mut all = nights::scopes(&mut snapshot, person.id, viewer, scope).await?;
    all.sort_by(|a, b| a.0.club.cmp(&b.0.club));
    let mut answer = PlayerRating {
        player: person.name,
        player_id: person.id.to_string(),
        club: scope.club().unwrap_or_default().to_owned(),
        scopes: all.iter().map(|(scope, _)| scope.clone()).collect(),
        ..PlayerRating::default()
    };
    if let Some((_, standing)) = all.iter().find(|(own, _)| own.club == answer.club) {
        let played = nights::of(&mut snapshot, scope, &[person.id], None).await?;
        // The service's rating spans clubs, so it names no partner whom the public may not know of.
        let viewer = viewer.filter(|_| scope.0.is_some());
        let names = Names::of(&mut snapshot, &played, scope, viewer).await?;
        (answer.rating, answer.uncertainty) = (Some(standing.rating), standing.uncertainty);
        (answer.boards, answer.provisional) = (standing.boards, standing.provisional);
        let by_night = played.chunk_by(|a, b| (a.day, a.event) == (b.day, b.event));
        answer.nights = by_night.take(NIGHTS).map(|parts| night(parts, &names)).collect();
        answer.partnerships = partnerships(&played, &names);
    }
    snapshot.commit().await?;
    Ok(answer)
}

/// `parts` has one for each partner.
fn night(parts: &[Night], names: &Names) -> RatedNight {
    let first = &parts[0];
    RatedNight {
        date: first.day.to_string(),
        event_id: first.event.map(|id| id.to_string()),
        title: first.title.clone().unwrap_or_else(|| "Ranked boards".to_owned()),
        partner: first.partner.filter(|_| parts.len() == 1).map(|partner| names.get(partner)),
        score: Some(expectation(parts)),
        before: first.before,
        after: first.after,
        uncertainty: first.uncertainty,
    }
}

fn partnerships(played: &[Night], names: &Names) -> Vec<RatedPartnership> {
    let mut by_partner = BTreeMap::<PlayerId, Vec<&Night>>::new();
    for (partner, night) in played.iter().filter_map(|night| Some((night.partner?, night))) {
        by_partner.entry(partner).or_default().push(night);
    }
    let mut all =
        Vec::from_iter(by_partner.into_iter().map(|(partner, nights)| RatedPartnership {
            partner: Some(names.get(partner)),
            nights: nights.len() as i32,
            score: Some(expectation(nights)),
        }));
    all.sort_by_key(|one| Reverse(one.score.map(|score| score.boards)));
    all.truncate(PARTNERSHIPS);
    all
}
