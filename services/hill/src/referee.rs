//! Who is on the hill. Challengers take their turns in order, but for slow ones, which wait for the others.

use gps_ids::{FleetId, PlayerId};
use gps_platform::{Error, Platform, Result, Topic};
use gps_proto::v1::FleetState;
use gps_skirmish::Fleet;
use sqlx::{PgPool, Postgres, Transaction};

use crate::SIZE;
use crate::store::{fleets, queue, standings};

const FLEETS_A_DAY: i64 = 100;
const CHALLENGERS: i64 = 500;

/// A transaction that holds the lock for changing fleets' states, and has applied every ban so far.
struct HillLock {
    tx: Transaction<'static, Postgres>,
    has_changed: bool,
}

impl HillLock {
    async fn begin(db: &PgPool) -> Result<Self> {
        let mut tx = db.begin().await?;
        standings::lock(&mut tx).await?;
        let has_changed = fleets::follow_bans(&mut tx).await?;
        Ok(Self { tx, has_changed })
    }

    async fn set(&mut self, fleet: FleetId, state: FleetState) -> Result<()> {
        self.has_changed = true;
        fleets::set_state(&mut self.tx, fleet, state).await
    }

    /// Whether anything changed.
    async fn commit(mut self, platform: &Platform) -> Result<bool> {
        if self.has_changed {
            queue::drop_needless(&mut self.tx).await?;
            standings::publish(&mut self.tx).await?;
        }
        self.tx.commit().await?;
        if self.has_changed {
            platform.feed.announce(Topic::Standings);
            platform.feed.announce(Topic::Battles);
        }
        Ok(self.has_changed)
    }
}

/// Puts a fleet in line, and gives its id.
pub(crate) async fn submit(
    platform: &Platform,
    player: PlayerId,
    fleet: &Fleet,
) -> Result<FleetId> {
    let mut hill = HillLock::begin(&platform.db).await?;
    let tx = &mut hill.tx;
    if let Some((id, state)) = fleets::present(tx, player).await? {
        if fleets::files(&mut **tx, id).await? == fleet.bundle() {
            return Ok(id);
        } else if state == FleetState::Challenging {
            let cause = format!("your fleet {id} is still challenging; wait, or withdraw it");
            return Err(Error::NotNow(cause));
        }
    }
    let (today, waiting) = fleets::counts(tx, player).await?;
    if today >= FLEETS_A_DAY {
        let cause = format!("you have submitted the limit of {FLEETS_A_DAY} fleets in 24 hours");
        return Err(Error::PastLimit(cause));
    } else if waiting >= CHALLENGERS {
        let cause = format!("the limit of {CHALLENGERS} challengers are waiting; try again later");
        return Err(Error::PastLimit(cause));
    }
    let id = fleets::add(tx, player, fleet).await?;
    hill.commit(platform).await?;
    platform.feed.announce(Topic::Battles);
    Ok(id)
}

/// Withdraws a player's challenger, or else their fleet on the hill, and gives its id.
pub(crate) async fn withdraw(platform: &Platform, player: PlayerId) -> Result<FleetId> {
    let mut hill = HillLock::begin(&platform.db).await?;
    let none = || Error::NotFound("you have no fleet on the hill, and no challenger".to_owned());
    let (id, _) = fleets::present(&mut hill.tx, player).await?.ok_or_else(none)?;
    hill.set(id, FleetState::Withdrawn).await?;
    hill.commit(platform).await?;
    Ok(id)
}

/// Withdraws the challenger of a pairing that cannot be fought, so that the line moves on.
pub(crate) async fn call_off(platform: &Platform, pairing: [FleetId; 2]) -> Result<()> {
    let mut hill = HillLock::begin(&platform.db).await?;
    let challenger = fleets::first_challenger(&mut hill.tx).await?;
    if let Some((id, _)) = challenger.filter(|(id, _)| pairing.contains(id)) {
        hill.set(id, FleetState::Withdrawn).await?;
    }
    hill.commit(platform).await.map(drop)
}

/// Admits each challenger that has met the whole hill, and queues the pairings of the next.
pub(crate) async fn catch_up(platform: Platform) -> Result<()> {
    loop {
        let mut hill = HillLock::begin(&platform.db).await?;
        let mut has_queued = false;
        if let Some((challenger, player)) = fleets::first_challenger(&mut hill.tx).await? {
            has_queued = queue::add(&mut hill.tx, challenger, player).await?;
            if !queue::waits_for(&mut hill.tx, challenger).await? {
                admit(&mut hill, challenger, player).await?;
            }
        }
        let has_changed = hill.commit(&platform).await?;
        if has_queued {
            platform.feed.announce(Topic::Battles);
        }
        if !has_changed {
            return Ok(());
        }
    }
}

async fn admit(hill: &mut HillLock, challenger: FleetId, player: PlayerId) -> Result<()> {
    fleets::replace(&mut hill.tx, player).await?;
    hill.set(challenger, FleetState::OnHill).await?;
    if let Some(last) = standings::ranked(&mut hill.tx).await?.get(SIZE as usize) {
        hill.set(last.fleet, FleetState::PushedOff).await?;
    }
    Ok(())
}
