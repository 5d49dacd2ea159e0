//! The ranking so far, and who may see it.

use std::time::{Duration, Instant};

use gps_bridge::Ruling;
use gps_ids::{PlayerId, TournamentId};
use gps_platform::people::ANONYMOUS;
use gps_platform::{Error, Result, clubs, database};
use gps_proto::v1::TournamentStandings;
use gps_proto::v1::tournament::State;
use sqlx::{PgConnection, PgPool};
use tokio::sync::Mutex;

use crate::field::Field;
use crate::store::{entries, results, tournaments};
use crate::tournament::Tournament;
use crate::{entering, scoring};

/// How long standings are kept, and so how long a change of name may take to show in them.
const KEPT_FOR: Duration = Duration::from_secs(10);

/// All that standings depend on, but for people's names.
#[derive(PartialEq)]
struct Basis {
    tournament: TournamentId,
    /// The rounds that are scored, or in a solo game the entrants who have finished.
    scored: i32,
    rulings: Vec<([i32; 2], Ruling)>,
    /// The viewer is shown the names that are withheld from the public.
    is_inside: bool,
}

/// A whole field asks at each change of round, so standings are worked out one at a time, and kept.
#[derive(Default)]
pub(crate) struct Standings(Mutex<Vec<(Basis, Instant, TournamentStandings)>>);

impl Standings {
    pub(crate) async fn of(
        &self,
        db: &PgPool,
        tournament: &Tournament,
        viewer: Option<PlayerId>,
    ) -> Result<TournamentStandings> {
        let is_inside = clubs::is_inside(db, tournament.club.as_deref(), viewer).await?;
        let mut kept = self.0.lock().await;
        let mut snapshot = database::snapshot(db).await?;
        let tournament = tournaments::find(&mut *snapshot, tournament.id).await?;
        let scored = admit(&mut snapshot, &tournament, viewer.unwrap_or(PlayerId::NOBODY)).await?;
        let rulings = results::rulings(&mut snapshot, tournament.id).await?;
        let basis = Basis { tournament: tournament.id, scored, rulings, is_inside };
        kept.retain(|(_, since, _)| since.elapsed() < KEPT_FOR);
        if let Some((.., standings)) = kept.iter().find(|(known, ..)| *known == basis) {
            return Ok(standings.clone());
        }
        let standings = work_out(&mut snapshot, &tournament, is_inside).await?;
        kept.push((basis, Instant::now(), standings.clone()));
        Ok(standings)
    }
}

/// Fails unless this viewer may see the standings. It answers with how much has been scored.
async fn admit(db: &mut PgConnection, tournament: &Tournament, viewer: PlayerId) -> Result<i32> {
    if let (State::Finished, Some(event)) = (tournament.state, tournament.event) {
        return Err(Error::NotNow(format!(
            "the tournament has finished, and its result is event {event}"
        )));
    }
    tournament.require_not_ended()?;
    if tournament.state == State::Open {
        return Err(Error::NotNow("the tournament has not started".to_owned()));
    }
    if tournament.hide_standings && !tournaments::may_direct(&mut *db, tournament, viewer).await? {
        return Err(Error::Forbidden("the director shows no standings before the end".to_owned()));
    }
    if !tournament.is_solo() {
        return Ok(tournament.rounds_scored());
    }
    let own = entering::entry_of(db, tournament, viewer).await?.and_then(|own| own.number);
    let complete = results::complete(db, tournament.id, tournament.boards()).await?;
    if own.is_none_or(|own| !complete.contains(&own)) {
        let cause = "the standings are for those who have played every board";
        return Err(Error::Forbidden(cause.to_owned()));
    }
    Ok(complete.len() as i32)
}

async fn work_out(
    db: &mut PgConnection,
    tournament: &Tournament,
    is_inside: bool,
) -> Result<TournamentStandings> {
    let field = Field::of(entries::of(db, tournament.id, None).await?);
    let mut sheet = scoring::load(db, tournament, &field).await?;
    let members = field.0.iter().flat_map(|entry| &entry.members);
    for member in members.filter(|one| one.is_unnamed && !is_inside) {
        sheet.rename(member.account.id, ANONYMOUS);
    }
    let (ranking, teams) = sheet.rank();
    Ok(TournamentStandings { rounds: tournament.rounds_scored(), ranking, teams })
}
