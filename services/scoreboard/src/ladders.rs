//! Keeping every ladder in memory up to date with the database.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use gps_ids::PlayerId;
use gps_platform::{Page, Platform, Result, Topic, Version, club_ladders, database};
use gps_proto::v1;
use parking_lot::{RwLock, RwLockReadGuard};
use sqlx::PgPool;

use crate::ranking::{Entry, Ranking};
use crate::store::{self, Heading};

pub(crate) struct Ladders {
    db: PgPool,
    state: RwLock<State>,
}

#[derive(Default)]
pub(crate) struct State {
    pub(crate) by_id: BTreeMap<String, Ladder>,
    pub(crate) version: Version,
    /// Whether any season belongs to no club, and so is listed with these.
    pub(crate) has_seasons: bool,
    /// The last change to a person that has been taken in.
    revision: i64,
}

pub(crate) struct Ladder {
    heading: Heading,
    pub(crate) ranking: Ranking,
}

impl Ladders {
    pub(crate) async fn start(platform: &Platform) -> Result<Arc<Self>> {
        let ladders = Arc::new(Self { db: platform.db.clone(), state: RwLock::default() });
        ladders.clone().catch_up().await?;
        let follower = ladders.clone();
        let round = move || follower.clone().catch_up();
        let topics = &[Topic::Standings, Topic::People];
        platform.feed.follow("scoreboards", topics, Duration::from_millis(500), round);
        Ok(ladders)
    }

    pub(crate) fn read(&self) -> RwLockReadGuard<'_, State> {
        self.state.read()
    }

    /// Reads in one snapshot and writes under one lock, so nobody sees part of a batch.
    async fn catch_up(self: Arc<Self>) -> Result<()> {
        let mut snapshot = database::snapshot(&self.db).await?;
        let revision = self.state.read().revision;
        let (revised, revisions): (Vec<PlayerId>, Vec<i64>) =
            store::revised(&mut snapshot, revision).await?.into_iter().unzip();
        let mut updates = Vec::new();
        for heading in store::headings(&mut snapshot).await? {
            let known =
                self.read().by_id.get(&heading.id).map_or(-1, |ladder| ladder.heading.batch);
            let mut changes = Vec::new();
            if known != heading.batch || !revised.is_empty() {
                changes = store::changes(&mut snapshot, &heading.id, known, &revised).await?;
            }
            updates.push((heading, changes));
        }
        let has_seasons = !club_ladders::of_club(&mut snapshot, None).await?.is_empty();
        snapshot.commit().await?;

        let mut state = self.state.write();
        state.has_seasons = has_seasons;
        state.revision = revisions.into_iter().fold(revision, i64::max);
        let headings = Vec::from_iter(updates.iter().map(|(heading, _)| heading));
        state.version = Version::of((state.revision, headings));
        let mut before = std::mem::take(&mut state.by_id);
        for (heading, changes) in updates {
            let mut ranking = before.remove(&heading.id).map(|old| old.ranking).unwrap_or_default();
            for entry in changes {
                match entry.played {
                    0 => ranking.remove(entry.player),
                    _ => ranking.put(entry),
                }
            }
            state.by_id.insert(heading.id.clone(), Ladder { heading, ranking });
        }
        Ok(())
    }
}

impl Ladder {
    pub(crate) fn summary(&self) -> v1::Ladder {
        v1::Ladder {
            id: self.heading.id.clone(),
            title: self.heading.title.clone(),
            unit: self.heading.unit.clone(),
            min_played: self.heading.min_played,
            players: self.ranking.len() as i32,
            beside: self.heading.beside.clone(),
            ..v1::Ladder::default()
        }
    }

    /// A page of ranks and entries, which starts so far into a list of `total`.
    pub(crate) fn page<'a>(
        &self,
        entries: impl Iterator<Item = (usize, &'a Entry)>,
        start: usize,
        total: usize,
    ) -> v1::Scoreboard {
        let entries: Vec<_> = entries.map(|(rank, entry)| self.standing(rank, entry)).collect();
        let end = Some(start + entries.len()).filter(|&end| end < total);
        v1::Scoreboard {
            entries,
            next_page_token: end.map(|end| Page::token([end as i64])).unwrap_or_default(),
            ladder: Some(self.summary()),
            offset: start as i32,
        }
    }

    pub(crate) fn standing(&self, rank: usize, entry: &Entry) -> v1::Standing {
        v1::Standing {
            rank: rank as i32,
            player: entry.name.to_string(),
            player_id: entry.player.to_string(),
            guest: entry.guest,
            average: entry.figure,
            played: entry.played,
            provisional: entry.provisional,
            ladder: self.heading.id.clone(),
            beside: entry.beside.to_vec(),
            full_name: entry
                .full_name
                .as_ref()
                .map(|names| names[0].to_string())
                .unwrap_or_default(),
            ..v1::Standing::default()
        }
    }
}
