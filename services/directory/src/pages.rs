//! Watching one page of the lobby. A watcher keeps only what it was last sent, and looks again at its own
//! pace, so a change costs nothing for each watcher and a slow one has no backlog.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use futures_util::stream::{self, Stream, StreamExt};
use gps_ids::TableId;
use gps_platform::{Error, Page, Result, Version};
use gps_proto::v1::watch_table_page_request::Room;
use gps_proto::v1::{Game, Table, TablePage, WatchTablePageRequest};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::lobby::Lobby;

/// Watchers that one process serves.
const WATCHERS: usize = 50_000;
const USUAL_SIZE: usize = 20;
const LARGEST_SIZE: i32 = 100;
/// Watchers look only at whole steps, so that those who share a connection can share a write.
const STEP_MS: u64 = 25;
/// Changes are gathered for a step for each so many watchers, within these bounds.
const WATCHERS_A_STEP: usize = 350;
const STEPS: (usize, usize) = (2, 28);

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The lists that a game's tables are in. Each is in the first, and in one of the others.
const ALL: i64 = 0;
const WITH_ROOM: i64 = 1;
const FULL: i64 = 2;

/// A game or none, a list, and a table.
pub(crate) type Place = (Game, i64, TableId);

pub(crate) fn places(id: TableId, table: &Table) -> impl Iterator<Item = Place> {
    let has_room = !table.invitation_only && table.seats.len() < table.game().seats().len();
    let lists = [ALL, if has_room { WITH_ROOM } else { FULL }];
    [Game::Unspecified, table.game()]
        .into_iter()
        .flat_map(move |game| lists.map(|list| (game, list, id)))
}

struct Watcher {
    lobby: Arc<Lobby>,
    news: watch::Receiver<()>,
    /// In steps. It is random, so that watchers do not all look at once.
    phase: u16,
    page: Page<2>,
    bounds: (Place, Place),
    shown: Vec<(TableId, Version)>,
    next_page_token: String,
}

pub(crate) async fn watch(
    lobby: Arc<Lobby>,
    request: &WatchTablePageRequest,
) -> Result<impl Stream<Item = TablePage> + use<>> {
    let page = Page::new(request.page_size.min(LARGEST_SIZE), USUAL_SIZE, &request.page_token)?;
    let unknown = |what| Error::Invalid(format!("the {what} is not one that this service knows"));
    let game = Game::try_from(request.game).map_err(|_| unknown("game"))?;
    let (first, last) = match Room::try_from(request.room).map_err(|_| unknown("room"))? {
        Room::Unspecified => (ALL, ALL),
        Room::Only => (WITH_ROOM, WITH_ROOM),
        Room::First => (WITH_ROOM, FULL),
    };
    let [list, after] = page.after.unwrap_or([first, 0]);
    if !(first..=last).contains(&list) {
        return Err(Page::<2>::bad_token());
    } else if lobby.news.receiver_count() >= WATCHERS {
        return Err(Error::PastLimit(format!("the lobby has its limit of {WATCHERS} watchers")));
    }
    // The first page must show what its watcher has just done.
    lobby.caught_up().await;
    let mut watcher = Watcher {
        news: lobby.news.subscribe(),
        lobby,
        phase: rand::random(),
        page,
        bounds: ((game, list, TableId(after.saturating_add(1))), (game, last, TableId(i64::MAX))),
        shown: Vec::new(),
        next_page_token: String::new(),
    };
    let first = watcher.look().unwrap_or_default();
    let later = stream::unfold(watcher, async |mut watcher| Some((watcher.next().await?, watcher)));
    Ok(stream::iter([first]).chain(later))
}

impl Watcher {
    async fn next(&mut self) -> Option<TablePage> {
        loop {
            self.news.changed().await.ok()?;
            let period = self.lobby.news.receiver_count() / WATCHERS_A_STEP;
            let period = period.clamp(STEPS.0, STEPS.1) as u64;
            let step = START.elapsed().as_millis() as u64 / STEP_MS;
            let next = step + period - (step + u64::from(self.phase)) % period;
            sleep_until(*START + Duration::from_millis(next * STEP_MS)).await;
            if let Some(page) = self.look() {
                return Some(page);
            }
        }
    }

    /// The page, unless it is as it was last sent.
    fn look(&mut self) -> Option<TablePage> {
        self.news.mark_unchanged();
        let state = self.lobby.state.read();
        let places = state.places.range(self.bounds.0..=self.bounds.1);
        let mut places = Vec::from_iter(places.take(self.page.size + 1));
        let next_page_token = self.page.cut(&mut places, |(_, list, id)| [*list, id.0]);
        let tables = Vec::from_iter(places.iter().map(|(.., id)| (*id, &state.tables[id])));
        let now = Vec::from_iter(tables.iter().map(|(id, (version, _))| (*id, *version)));
        if (&now, &next_page_token) == (&self.shown, &self.next_page_token) {
            return None;
        }
        let before = std::mem::replace(&mut self.shown, now);
        self.next_page_token.clone_from(&next_page_token);
        let changed = tables.iter().filter(|(id, (version, _))| !before.contains(&(*id, *version)));
        Some(TablePage {
            ids: tables.iter().map(|(_, (_, table))| table.id.clone()).collect(),
            changed: changed.map(|(_, (_, table))| Table::clone(table)).collect(),
            next_page_token,
        })
    }
}
