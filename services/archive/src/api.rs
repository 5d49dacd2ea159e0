//! The gRPC methods.

use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use gps_ids::GameId;
use gps_platform::{Answer, Error, Page, Platform, Result, input};
use gps_proto::v1::archive_server::Archive;
use gps_proto::v1::*;
use sqlx::PgPool;
use tokio::sync::{Semaphore, SemaphorePermit};
use tonic::{Request, Response, Status, Streaming};

use crate::filter::Filter;
use crate::store::games;
use crate::upload::Uploads;

/// Queries that may read the whole archive at once. The other connections are left for play.
const SEARCHES: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// Games in one piece of a download.
const PIECE_GAMES: i64 = 4096;

pub(crate) struct Api {
    platform: Platform,
    uploads: Uploads,
    searches: Arc<Semaphore>,
}

impl Api {
    pub(crate) fn new(platform: Platform) -> Self {
        Self { platform, uploads: Uploads::new(), searches: Semaphore::new(SEARCHES).into() }
    }
}

#[tonic::async_trait]
impl Archive for Api {
    async fn upload_games(
        &self,
        request: Request<Streaming<UploadGamesRequest>>,
    ) -> Answer<UploadGamesResponse> {
        let owner = self.platform.auth.player(request.metadata())?.player;
        Ok(Response::new(self.uploads.take(&self.platform.db, owner, request.into_inner()).await?))
    }

    async fn list_games(&self, request: Request<ListGamesRequest>) -> Answer<ListGamesResponse> {
        let (db, request) = (&self.platform.db, request.get_ref());
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let [before] = page.after.unwrap_or([i64::MAX]);
        let filter = Filter::new(db, &request.filter()).await?;
        let _turn = turn(&self.searches).await?;
        let mut found = games::before(db, &filter, before, page.rows()).await?;
        let next_page_token = page.cut(&mut found, |&(sort_key, _)| [sort_key]);
        let games = found.into_iter().map(|(_, game)| game).collect();
        Ok(Response::new(ListGamesResponse { games, next_page_token }))
    }

    async fn get_game(&self, request: Request<GetGameRequest>) -> Answer<ArchivedGame> {
        let GetGameRequest { date, id } = request.get_ref();
        let id: GameId = input::id("game", id)?;
        let day = input::days(date, "").unwrap_or_default()[0];
        let unknown =
            || Error::NotFound(format!("there is no game {id} of {}", input::quoted(date)));
        // A sort key holds the id in its low 41 bits, and a larger one would spill into the date.
        let day = day.filter(|_| id.0 >> 41 == 0).ok_or_else(unknown)?;
        let db = &self.platform.db;
        let sort_key = games::sort_key(db, day, id).await?;
        let any = Filter::new(db, &GameFilter::default()).await?;
        let found = games::before(db, &any, sort_key + 1, 1).await?.pop();
        Ok(Response::new(found.filter(|&(at, _)| at == sort_key).ok_or_else(unknown)?.1))
    }

    async fn get_game_statistics(&self, request: Request<GameFilter>) -> Answer<GameStatistics> {
        let filter = Filter::new(&self.platform.db, request.get_ref()).await?;
        let _turn = turn(&self.searches).await?;
        Ok(Response::new(games::statistics(&self.platform.db, &filter).await?))
    }

    type DownloadGamesStream = BoxStream<'static, Result<LogPiece, Status>>;

    async fn download_games(
        &self,
        request: Request<GameFilter>,
    ) -> Answer<Self::DownloadGamesStream> {
        self.platform.auth.player(request.metadata())?;
        let filter = Filter::new(&self.platform.db, request.get_ref()).await?;
        let download = Download {
            db: self.platform.db.clone(),
            searches: self.searches.clone(),
            after: i64::MIN,
            filter,
        };
        let pieces = stream::try_unfold(download, Download::next);
        Ok(Response::new(pieces.map_err(Status::from).boxed()))
    }
}

/// Each piece is a query of its own, so a slow reader holds no connection.
struct Download {
    db: PgPool,
    searches: Arc<Semaphore>,
    filter: Filter,
    after: i64,
}

impl Download {
    async fn next(self) -> Result<Option<(LogPiece, Self)>> {
        let piece = {
            let _turn = turn(&self.searches).await?;
            games::logs_after(&self.db, &self.filter, self.after, PIECE_GAMES).await?
        };
        Ok(piece.map(|(data, after)| (LogPiece { data }, Self { after, ..self })))
    }
}

async fn turn(searches: &Semaphore) -> Result<SemaphorePermit<'_>> {
    let busy = |_| Error::Busy("the archive is busy; try again shortly".to_owned());
    tokio::time::timeout(LONGEST_WAIT, searches.acquire())
        .await
        .map_err(busy)?
        .map_err(Error::internal)
}
