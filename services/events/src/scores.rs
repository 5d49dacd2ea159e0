//! What each player scored in an event, as a season counts it.

use gps_bridge::{Outcome, Side};
use gps_bridge_files::Line;
use gps_ids::{EventId, PlayerId};
use gps_platform::{Error, Result};
use gps_proto::limits;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use crate::loading::{self, Loaded, View};
use crate::store::events;

/// Figures and points are in the units of `Points`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// After merges.
    pub player: PlayerId,
    pub partner: Option<PlayerId>,
    /// Their pair's rank and figure in the ranking. A substitute has none.
    pub ranked: Option<(usize, i64)>,
    /// The flat points of the boards that they played themselves, and how many those are.
    pub points: i64,
    pub boards: i32,
    /// Those that their side bid and made. It is `None` if the event has no travellers.
    pub slams: Option<i32>,
}

/// The scores in an event as it stands, by player.
pub async fn scores(db: &mut PgConnection, id: EventId) -> Result<Vec<Score>> {
    let heading = events::heading(db, id).await?;
    let loaded = match loading::load(db, &heading, View::Standing, limits::DOWNLOAD_LINES).await {
        Err(Error::PastLimit(_)) => return Ok(Vec::new()),
        loaded => loaded?,
    };
    tokio::task::spawn_blocking(move || count(&loaded, heading.method))
        .await
        .map_err(Error::internal)
}

fn count(Loaded { event, guests, .. }: &Loaded, method: gps_bridge::Method) -> Vec<Score> {
    let (tally, is_recap) = (event.tally(method), event.field() == 0);
    let blank = |&player| {
        let slams = (!is_recap).then_some(0);
        Score { player, partner: None, ranked: None, points: 0, boards: 0, slams }
    };
    let mut scores = Vec::from_iter(guests.iter().map(blank));
    for (line, points) in crate::upload::lines(event).zip(tally.points.iter().flatten()) {
        let Some(points) = points else { continue };
        for side in Side::ALL {
            let [one, other] = side.seats().map(|seat| line.players[seat]);
            for person in one.into_iter().chain(other.filter(|_| other != one)) {
                let score = &mut scores[person];
                (score.points, score.boards) =
                    (score.points + points[side].units(), score.boards + 1);
                score.slams = score.slams.map(|slams| slams + i32::from(is_slam(line, side)));
            }
        }
    }
    for standing in &tally.ranking {
        let pair = &event.pairs[standing.pair];
        if is_recap && pair.published.figure.is_none() {
            continue;
        }
        for &member in &pair.members {
            let score = &mut scores[member];
            // Someone who is in two pairs has the better one's figure.
            if score.ranked.is_none() {
                score.ranked = Some((standing.rank, standing.total.mean_points().units()));
                score.partner =
                    pair.members.iter().find(|&&other| other != member).map(|&at| guests[at]);
                if is_recap && standing.total.boards > 0 {
                    (score.points, score.boards) = (standing.total.units, standing.total.boards);
                }
            }
        }
    }
    scores.retain(|score| score.ranked.is_some() || score.boards > 0);
    scores.sort_by_key(|score| score.player);
    scores
}

/// A ruling that takes the score away takes the slam too.
fn is_slam(line: &Line, side: Side) -> bool {
    let Some(outcome @ Outcome::Played { contract, declarer, tricks }) = line.outcome else {
        return false;
    };
    // Nobody is vulnerable on board 1.
    let least = side.signed(outcome.score_ns(gps_bridge::Vulnerability::of_board(1)));
    contract.bid.level() >= 6
        && declarer.side() == side
        && tricks.count() >= contract.tricks_needed()
        && line.score.real().is_some_and(|score| side.signed(score) >= least)
}
