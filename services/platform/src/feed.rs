//! Waking the jobs that follow the database, in this process and in every other.
//!
//! A wake-up carries no data and may be lost, so each job reads what changed from the database
//! itself, and also polls. NOTIFY is sent after the commit and in batches: inside a transaction it
//! would make all writers queue for one lock.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sqlx::PgPool;
use sqlx::postgres::PgListener;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::Result;

const CHANNEL: &str = "gps_changes";
/// The rest after a round of any job, in which wake-ups gather into one.
const PAUSE: Duration = Duration::from_millis(20);
/// A busy job rests for longer, up to this. One large round costs much less than many small ones.
const LONGEST_PAUSE: Duration = Duration::from_millis(350);
const RETRY: Duration = Duration::from_millis(500);
const SETTLING: Duration = Duration::from_secs(5);

/// What changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// A login ended, a key was made, or someone was muted.
    Logins,
    /// Someone was banned, or let back.
    People,
    Tables,
    /// A board waits for the scorer.
    Marks,
    Standings,
    /// Something that whois shows may have changed.
    Profiles,
    /// A shard of house tables has a new holder.
    Shards,
    /// A house table has a result to deliver.
    Outbox,
    /// A tournament has changed, or one of its tables has got further.
    Tournaments,
    /// A tournament has left an order for a table.
    Orders,
    /// A Skirmish pairing waits to be fought.
    Battles,
    /// Someone in the lobby has come, spoken or changed a contact.
    Lobby,
    /// An event has changed, or a season's terms.
    Seasons,
    /// Mail waits in the outbox.
    Mail,
}

impl Topic {
    fn name(self) -> &'static str {
        match self {
            Self::Logins => "logins",
            Self::People => "people",
            Self::Tables => "tables",
            Self::Marks => "marks",
            Self::Standings => "standings",
            Self::Profiles => "profiles",
            Self::Shards => "shards",
            Self::Outbox => "outbox",
            Self::Tournaments => "tournaments",
            Self::Orders => "orders",
            Self::Battles => "battles",
            Self::Lobby => "lobby",
            Self::Seasons => "seasons",
            Self::Mail => "mail",
        }
    }
}

#[derive(Clone)]
pub struct Feed(Arc<Shared>);

struct Shared {
    /// Tells this process's own notifications from the others'.
    origin: String,
    followers: Mutex<Vec<Follower>>,
    unsent: Mutex<BTreeSet<Topic>>,
    has_unsent: Notify,
    stopped: CancellationToken,
}

struct Follower {
    topics: &'static [Topic],
    progress: Progress,
}

/// How many wake-ups a job has been sent, and how many it has dealt with.
#[derive(Clone)]
pub struct Progress {
    asked: watch::Sender<u64>,
    done: watch::Receiver<u64>,
}

impl Progress {
    /// Whether the job has taken in every change that this process has heard of.
    pub fn is_up_to_date(&self) -> bool {
        let asked = *self.asked.borrow();
        *self.done.borrow() >= asked
    }

    /// Waits until the job has taken in the changes that were heard of before now, or for some seconds.
    pub async fn caught_up(&self) {
        let (asked, mut done) = (*self.asked.borrow(), self.done.clone());
        let _ = timeout(SETTLING, done.wait_for(|&done| done >= asked)).await;
    }
}

impl Feed {
    pub(crate) fn start(db: PgPool) -> Self {
        let feed = Self(Arc::new(Shared {
            origin: format!("{:x}", rand::random::<u64>()),
            followers: Mutex::default(),
            unsent: Mutex::default(),
            has_unsent: Notify::new(),
            stopped: CancellationToken::new(),
        }));
        feed.spawn(feed.clone().send(db.clone()));
        feed.spawn(feed.clone().listen(db));
        feed
    }

    /// Runs `round` now, whenever one of the topics is announced, and at least once in `poll`.
    pub fn follow<F>(
        &self,
        job: &'static str,
        topics: &'static [Topic],
        poll: Duration,
        round: impl Fn() -> F + Send + 'static,
    ) -> Progress
    where
        F: Future<Output = Result<()>> + Send,
    {
        let (asked, mut wake_ups) = watch::channel(0);
        let (report, done) = watch::channel(0);
        let progress = Progress { asked, done };
        self.0.followers.lock().push(Follower { topics, progress: progress.clone() });
        let asked = progress.asked.clone();
        self.spawn(async move {
            let mut failing = false;
            loop {
                let (wanted, start) = (*wake_ups.borrow_and_update(), Instant::now());
                let outcome = round().await;
                match (&outcome, std::mem::replace(&mut failing, outcome.is_err())) {
                    (Err(cause), false) => tracing::warn!(job, %cause, "failed, and will retry"),
                    (Ok(()), true) => tracing::info!(job, "works again"),
                    _ => {}
                }
                if failing {
                    // Count a wake-up as outstanding, so that the job is not taken to be up to date.
                    asked.send_modify(|asked| *asked += 1);
                    metrics::counter!("gps_job_failures_total", "task" => job).increment(1);
                    sleep(RETRY).await;
                    continue;
                }
                report.send_replace(wanted);
                sleep((4 * start.elapsed()).clamp(PAUSE, LONGEST_PAUSE)).await;
                let _ = timeout(poll, wake_ups.changed()).await;
            }
        });
        progress
    }

    /// Tells every process of a change that has been committed.
    pub fn announce(&self, topic: Topic) {
        self.announce_here(topic);
        self.announce_elsewhere(topic);
    }

    /// Tells the other processes of a change that this one has taken in.
    pub fn announce_elsewhere(&self, topic: Topic) {
        self.0.unsent.lock().insert(topic);
        self.0.has_unsent.notify_one();
    }

    /// Tells only this process, of a change that is no other's business.
    pub fn announce_here(&self, topic: Topic) {
        self.wake(|followed| followed == topic);
    }

    /// Announces a change and waits until this process has taken it in, so that the caller's next
    /// request sees it. If that takes seconds, the change still arrives, but later.
    pub async fn settle(&self, topic: Topic) {
        self.announce(topic);
        let waits: Vec<_> = (self.0.followers.lock().iter())
            .filter(|follower| follower.topics.contains(&topic))
            .map(|Follower { progress, .. }| (*progress.asked.borrow(), progress.done.clone()))
            .collect();
        for (asked, mut done) in waits {
            let _ = timeout(SETTLING, done.wait_for(|&done| done >= asked)).await;
        }
    }

    /// Waits until this process has scored a change to results, so that the caller's next request
    /// shows it on every ladder.
    pub async fn settle_results(&self) {
        tokio::join!(self.settle(Topic::Marks), self.settle(Topic::Seasons));
        self.announce(Topic::Profiles);
        self.settle(Topic::Standings).await;
    }

    /// Ends every job. A round that is cut short is rolled back, and done again by the next process.
    pub fn stop(&self) {
        self.0.stopped.cancel();
    }

    fn spawn(&self, job: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.0.stopped.clone().run_until_cancelled_owned(job));
    }

    fn wake(&self, changed: impl Fn(Topic) -> bool) {
        for follower in self.0.followers.lock().iter() {
            if follower.topics.iter().copied().any(&changed) {
                follower.progress.asked.send_modify(|asked| *asked += 1);
            }
        }
    }

    async fn send(self, db: PgPool) {
        loop {
            self.0.has_unsent.notified().await;
            let topics = std::mem::take(&mut *self.0.unsent.lock());
            let names: Vec<&str> = topics.into_iter().map(Topic::name).collect();
            let payload = format!("{} {}", self.0.origin, names.join(" "));
            let sent =
                sqlx::query!("SELECT pg_notify($1, $2)", CHANNEL, payload).execute(&db).await;
            if let Err(cause) = sent {
                tracing::debug!(%cause, "other processes must find a change by polling");
            }
            sleep(PAUSE).await;
        }
    }

    async fn listen(self, db: PgPool) {
        loop {
            if let Err(cause) = self.listen_until_cut_off(&db).await {
                tracing::debug!(%cause, "the change feed was cut off");
            }
            sleep(RETRY).await;
        }
    }

    async fn listen_until_cut_off(&self, db: &PgPool) -> sqlx::Result<()> {
        let mut listener = PgListener::connect_with(db).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        // Whatever was sent while nobody listened is lost.
        self.wake(|_| true);
        while let Some(notification) = listener.try_recv().await? {
            if let Some((origin, names)) = notification.payload().split_once(' ')
                && origin != self.0.origin
            {
                self.wake(|topic| names.split(' ').any(|name| name == topic.name()));
            }
        }
        Ok(())
    }
}

/// Tells every process of a change, from a command that has no feed of its own.
pub async fn announce_once(db: &PgPool, topic: Topic) -> Result<()> {
    let payload = format!("command {}", topic.name());
    sqlx::query!("SELECT pg_notify($1, $2)", CHANNEL, payload).execute(db).await?;
    Ok(())
}
