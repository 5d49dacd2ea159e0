//! Holding this process's share of the shards, and knowing who holds the rest.
//!
//! A live holder gives a shard away itself, after it has stopped answering for it. Others take only
//! those of a replica whose lease has run out or whose session with Postgres has ended.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gps_ids::{ReplicaId, TableId};
use gps_platform::{Batches, Error, Link, Platform, Result, Topic};
use parking_lot::RwLock;
use sqlx::PgConnection;
use tokio::time::timeout;

use crate::routing::Peers;
use crate::shards::{self, SHARDS, Shard};
use crate::store::replicas::{self, Replica};

const LEASE: Duration = Duration::from_secs(4);
const RENEW_EVERY: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub(crate) enum Owner {
    Nobody,
    Here(Arc<Shard>),
    There(Link),
}

#[derive(Clone)]
pub(crate) struct Leases {
    holder: Arc<Holder>,
    renewals: Batches<(), ()>,
}

struct Holder {
    platform: Platform,
    id: ReplicaId,
    address: Box<dyn Fn() -> String + Send + Sync>,
    known: RwLock<Known>,
}

struct Known {
    /// By shard.
    owners: Vec<Owner>,
    peers: Peers,
    /// When the lease began, and when it runs out. After a lapse it begins again.
    lease: Option<(Instant, Instant)>,
}

impl Leases {
    pub(crate) fn start(
        platform: &Platform,
        address: impl Fn() -> String + Send + Sync + 'static,
    ) -> Self {
        let known =
            Known { owners: vec![Owner::Nobody; SHARDS], peers: Peers::default(), lease: None };
        let holder = Arc::new(Holder {
            platform: platform.clone(),
            id: ReplicaId(rand::random()),
            address: Box::new(address),
            known: known.into(),
        });
        let shared = holder.clone();
        // It has a connection of its own, so a busy pool cannot cost the process its shards.
        let renewals = Batches::start(&platform.db, move |db, askers: &[()]| {
            let holder = shared.clone();
            Box::pin(async move { holder.renew(db).await.map(|()| askers.to_vec()) })
        });
        let leases = Self { holder, renewals };
        let shared = leases.clone();
        platform
            .feed
            .follow("leases", &[Topic::Shards], RENEW_EVERY, move || shared.clone().keep());
        let Platform { feed, leaving, .. } = platform.clone();
        tokio::spawn(async move {
            leaving.cancelled().await;
            feed.announce_here(Topic::Shards);
        });
        leases
    }

    /// Renews the lease, and learns who holds each shard.
    pub(crate) async fn renew(&self) -> Result<()> {
        self.renewals.ask(()).await
    }

    async fn keep(self) -> Result<()> {
        let late = |_| Err(Error::Busy("the lease could not be renewed in time".to_owned()));
        let renewed = timeout(LEASE, self.renew()).await.unwrap_or_else(late);
        if renewed.is_err() {
            let known = &mut *self.holder.known.write();
            known.lease = None;
            // Another replica may have them by now, and streams here would wait for nothing.
            if !known.peers.is_empty() {
                (0..SHARDS).for_each(|shard| known.set(shard, Owner::Nobody));
            }
        }
        renewed
    }

    pub(crate) fn owner(&self, table: TableId) -> Owner {
        self.holder.known.read().owners[shards::of(table)].clone()
    }

    pub(crate) fn is_draining(&self) -> bool {
        self.holder.platform.draining.is_cancelled()
    }

    /// Since when the lease has been held without a break. `None` if it has lapsed.
    pub(crate) fn held_since(&self) -> Option<Instant> {
        let (since, until) = self.holder.known.read().lease?;
        (Instant::now() < until).then_some(since)
    }

    /// A table's shard, if this process surely holds it.
    pub(crate) async fn shard_of(&self, table: TableId) -> Result<Arc<Shard>> {
        if self.held_since().is_none() {
            self.renew().await?;
        }
        match self.owner(table) {
            Owner::Here(shard) if !shard.lost.is_cancelled() => Ok(shard),
            _ => Err(gps_table_host::moving().into()),
        }
    }

    pub(crate) fn shards(&self) -> Vec<Arc<Shard>> {
        let own = |owner: &Owner| match owner {
            Owner::Here(shard) if !shard.lost.is_cancelled() => Some(shard.clone()),
            _ => None,
        };
        self.holder.known.read().owners.iter().filter_map(own).collect()
    }

    pub(crate) fn numbers(&self) -> Vec<i32> {
        self.shards().iter().map(|shard| shard.number).collect()
    }
}

impl Known {
    fn set(&mut self, shard: usize, owner: Owner) {
        if let Owner::Here(old) = std::mem::replace(&mut self.owners[shard], owner) {
            old.lost.cancel();
        }
    }
}

impl Holder {
    async fn renew(&self, db: &mut PgConnection) -> Result<()> {
        let (start, is_leaving) = (Instant::now(), self.platform.leaving.is_cancelled());
        replicas::renew(db, self.id, &(self.address)(), is_leaving, LEASE).await?;
        let mut all = replicas::all(&mut *db).await?;

        let mut holders = [None; SHARDS];
        for replica in &all {
            replica.shards.iter().for_each(|&(shard, _)| holders[shard] = Some(replica.id));
        }
        let takers = Vec::from_iter(all.iter().filter(|one| !one.is_leaving).map(|one| one.id));
        let mut moves = shards::moves(&holders, &takers);
        moves.retain(|&(shard, _)| holders[shard].is_none_or(|holder| holder == self.id));
        if !moves.is_empty() {
            moves.iter().for_each(|&(shard, _)| self.known.write().set(shard, Owner::Nobody));
            replicas::give(db, self.id, &moves).await?;
            all = replicas::all(db).await?;
        }
        let has_gained = self.learn(&all, start);
        if has_gained || !moves.is_empty() {
            self.platform.feed.announce(Topic::Shards);
        }
        Ok(())
    }

    /// True if this process has gained a shard.
    fn learn(&self, all: &[Replica], renewed_at: Instant) -> bool {
        let known = &mut *self.known.write();
        let others = Vec::from_iter(all.iter().filter(|replica| replica.id != self.id));
        let mut links = known.peers.by_shard(&others);
        let own = all.iter().filter(|replica| replica.id == self.id).flat_map(|own| &own.shards);
        let (own, mut has_gained) = (Vec::from_iter(own), false);
        for (number, link) in links.iter_mut().enumerate() {
            let term = own.iter().find(|(shard, _)| *shard == number).map(|(_, term)| *term);
            let owner = match (term, &known.owners[number]) {
                (Some(term), Owner::Here(shard)) if shard.term == term => continue,
                (Some(term), _) => {
                    has_gained = true;
                    let (tables, loaded_at) = Default::default();
                    let (number, lost) = (number as i32, self.platform.draining.child_token());
                    Owner::Here(Arc::new(Shard { number, term, lost, tables, loaded_at }))
                }
                (None, _) => link.take().map_or(Owner::Nobody, Owner::There),
            };
            known.set(number, owner);
        }
        let unbroken = known.lease.filter(|&(_, until)| Instant::now() < until);
        known.lease = Some((unbroken.map_or(renewed_at, |(since, _)| since), renewed_at + LEASE));
        metrics::gauge!("gps_house_shards").set(own.len() as f64);
        has_gained
    }
}
