//! Answers about people, each kept in memory until the change log names its person.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use gps_ids::PlayerId;
use parking_lot::RwLock;
use sqlx::PgPool;

use crate::people::{fold_name, id_in};
use crate::{ChangeLog, Changed, Platform, Progress, Result, Topic};

/// The cache is emptied once it holds so many people or names.
const MOST: usize = 200_000;

/// How someone is asked for.
#[derive(Clone)]
pub enum Who {
    Id(PlayerId),
    /// It is folded.
    Name(String),
}

impl Who {
    /// From a name or `~ID`.
    pub fn of(reference: &str) -> Self {
        id_in(reference).map_or_else(|| Self::Name(fold_name(reference)), Self::Id)
    }
}

pub struct PeopleCache<T> {
    state: Arc<RwLock<State<T>>>,
    progress: Progress,
}

struct State<T> {
    /// Each answer, with the name that leads to its person if that is known.
    by_id: HashMap<PlayerId, (T, Option<Arc<str>>)>,
    by_name: HashMap<Arc<str>, PlayerId>,
    /// Raised whenever anyone changes, so that an answer that was read before then is not kept.
    generation: u64,
    log: ChangeLog,
}

impl<T: Send + Sync + 'static> PeopleCache<T> {
    pub fn start(job: &'static str, platform: &Platform) -> Self {
        let (by_id, by_name, generation, log) = Default::default();
        let state = Arc::new(RwLock::new(State { by_id, by_name, generation, log }));
        let (db, shared) = (platform.db.clone(), state.clone());
        let round = move || forget_changed(db.clone(), shared.clone());
        let topics = &[Topic::Profiles, Topic::People];
        let progress = platform.feed.follow(job, topics, Duration::from_millis(500), round);
        Self { state, progress }
    }

    /// `None` if it has no answer, or has yet to take in a change that this process has heard of.
    pub fn get<U>(&self, who: &Who, read: impl FnOnce(&T) -> U) -> Option<U> {
        let state = self.progress.is_up_to_date().then(|| self.state.read())?;
        let id = match who {
            Who::Id(id) => id,
            Who::Name(name) => state.by_name.get(name.as_str())?,
        };
        state.by_id.get(id).map(|(answer, _)| read(answer))
    }

    /// To be taken before an answer is read from the database, and given to [`put`](Self::put).
    pub fn generation(&self) -> u64 {
        self.state.read().generation
    }

    /// Keeps the answer for the person of this id and name, unless `who` led there through a merge.
    pub fn put(&self, generation: u64, who: &Who, (id, name): (PlayerId, &str), answer: T) {
        let key = match who {
            Who::Id(asked) if *asked == id => None,
            Who::Name(asked) if *asked == fold_name(name) => Some(Arc::<str>::from(asked.as_str())),
            _ => return,
        };
        let state = &mut *self.state.write();
        if state.generation != generation {
            return;
        }
        if state.by_id.len().max(state.by_name.len()) >= MOST {
            (state.by_id, state.by_name) = Default::default();
        }
        state.by_name.extend(key.clone().map(|key| (key, id)));
        let known = state.by_id.remove(&id).and_then(|(_, known)| known);
        // A rename that the log has yet to tell of leaves no way back to the old name.
        if let Some(old) = known.as_ref().filter(|&old| key.as_ref().is_some_and(|key| key != old))
        {
            state.by_name.remove(old);
        }
        state.by_id.insert(id, (answer, key.or(known)));
    }
}

async fn forget_changed<T>(db: PgPool, state: Arc<RwLock<State<T>>>) -> Result<()> {
    let log = state.read().log.clone();
    let (changed, log) = log.people(&db).await?;
    match changed {
        Changed::These(ids) if ids.is_empty() => {}
        Changed::These(ids) => {
            // Any of them may have won their name from someone else.
            let names = sqlx::query_scalar!(
                r#"SELECT name_key "name!" FROM players.people WHERE id = ANY ($1)"#,
                &ids
            );
            let names = names.fetch_all(&db).await?;
            let State { by_id, by_name, generation, .. } = &mut *state.write();
            let old = ids.into_iter().filter_map(|id| by_id.remove(&PlayerId(id))?.1);
            for name in old.chain(names.into_iter().map(Arc::from)) {
                by_name.remove(&name);
            }
            *generation += 1;
        }
        Changed::All => {
            let state = &mut *state.write();
            (state.by_id, state.by_name) = Default::default();
            state.generation += 1;
        }
    }
    state.write().log = log;
    Ok(())
}
