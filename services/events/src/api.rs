//! The methods of `gps.v1.Duplicate`. Those about boards and plays go on to the duplicate service.

use futures_util::stream::{self, BoxStream, StreamExt};
use gps_duplicate::event_boards;
use gps_ids::EventId;
use gps_platform::{Answer, Error, Page, Platform, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::duplicate_server::Duplicate;
use gps_proto::v1::*;
use tokio::sync::Semaphore;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Status, Streaming};

use crate::store::events;
use crate::upload::Upload;
use crate::{Organiser, download, guests, import, ladders, ranking};

/// Files that are in memory at once. An upload is never left unread, as that would use up the flow
/// control of a connection that other calls share.
const UPLOADS: usize = 16;
/// Files that are read and stored at once. The others wait their turn.
const IMPORTS: usize = 2;
/// Events that are ranked or written out at once.
const RANKINGS: usize = 2;

pub(crate) struct Api {
    platform: Platform,
    duplicate: gps_duplicate::Api,
    uploads: Semaphore,
    imports: Semaphore,
    rankings: Semaphore,
}

#[tonic::async_trait]
impl Duplicate for Api {
    async fn deal_board(&self, request: Request<DealBoardRequest>) -> Answer<Play> {
        self.duplicate.deal_board(request).await
    }

    async fn report_result(
        &self,
        request: Request<ReportResultRequest>,
    ) -> Answer<ReportResultResponse> {
        self.duplicate.report_result(request).await
    }

    async fn abandon_play(
        &self,
        request: Request<AbandonPlayRequest>,
    ) -> Answer<AbandonPlayResponse> {
        self.duplicate.abandon_play(request).await
    }

    async fn get_board(&self, request: Request<GetBoardRequest>) -> Answer<Board> {
        self.duplicate.get_board(request).await
    }

    async fn list_results(
        &self,
        request: Request<ListResultsRequest>,
    ) -> Answer<ListResultsResponse> {
        self.duplicate.list_results(request).await
    }

    async fn import_event(
        &self,
        request: Request<Streaming<ImportEventRequest>>,
    ) -> Answer<ImportEventResponse> {
        let (metadata, _, pieces) = request.into_parts();
        let organiser = self.organiser(&metadata).await?;
        let _room = self.uploads.try_acquire().map_err(|_| {
            Error::Busy(format!("the limit of {UPLOADS} imports are under way; try again shortly"))
        })?;
        let upload =
            tokio::time::timeout(limits::UPLOAD_TIME, receive(pieces)).await.map_err(|_| {
                let most = limits::UPLOAD_TIME.as_secs();
                Error::PastLimit(format!("the upload took more than the limit of {most} seconds"))
            })??;
        let _turn = self.imports.acquire().await.map_err(Error::internal)?;
        let file = tokio::task::spawn_blocking(move || Upload::new(upload));
        let file = file.await.map_err(Error::internal)??;
        let answer = import::publish(&self.platform.db, file, organiser).await?;
        self.settle_scoreboards().await;
        Ok(Response::new(answer))
    }

    async fn list_events(&self, request: Request<ListEventsRequest>) -> Answer<ListEventsResponse> {
        let (db, request) = (&self.platform.db, request.get_ref());
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let mut listed = events::list(db, request.by_date, page.after, page.rows()).await?;
        let next_page_token = page.cut(&mut listed, |&position| position);
        let ids = Vec::from_iter(listed.iter().map(|&[_, id]| EventId(id)));
        let headings = event_boards::headings(db, &ids).await?;
        let events = headings.into_iter().map(|heading| heading.event).collect();
        Ok(Response::new(ListEventsResponse { events, next_page_token }))
    }

    async fn get_event(&self, request: Request<GetEventRequest>) -> Answer<EventResults> {
        let id = input::id("event", &request.get_ref().id)?;
        let _turn = self.rankings.acquire().await.map_err(Error::internal)?;
        Ok(Response::new(ranking::of_event(&self.platform.db, id).await?))
    }

    type DownloadEventStream = BoxStream<'static, Result<FilePiece, Status>>;

    async fn download_event(
        &self,
        request: Request<DownloadEventRequest>,
    ) -> Answer<Self::DownloadEventStream> {
        let Platform { auth, db, .. } = &self.platform;
        let is_organiser = match auth.visitor(request.metadata())? {
            Some(caller) => auth.has_role(caller, Role::Organiser).await?,
            None => false,
        };
        let DownloadEventRequest { id, format } = request.get_ref();
        let (id, format) = (input::id("event", id)?, download::Format::named(format)?);
        let _turn = self.rankings.acquire().await.map_err(Error::internal)?;
        let pieces = download::of_event(db, id, format, is_organiser).await?;
        Ok(Response::new(stream::iter(pieces).map(Ok).boxed()))
    }

    async fn remove_event(&self, request: Request<RemoveEventRequest>) -> Answer<Event> {
        let organiser = self.organiser(request.metadata()).await?;
        let id = input::id("event", &request.get_ref().id)?;
        let event = import::remove(&self.platform.db, id, organiser).await?;
        self.settle_scoreboards().await;
        Ok(Response::new(event))
    }

    async fn merge_guest(&self, request: Request<MergeGuestRequest>) -> Answer<Merger> {
        let organiser = self.organiser(request.metadata()).await?;
        let MergeGuestRequest { name, into } = request.get_ref();
        let merger = guests::merge(&self.platform.db, name, into, organiser).await?;
        self.settle_scoreboards().await;
        Ok(Response::new(merger))
    }

    async fn split_guest(&self, request: Request<SplitGuestRequest>) -> Answer<Merger> {
        let organiser = self.organiser(request.metadata()).await?;
        let merger = guests::split(&self.platform.db, &request.get_ref().name, organiser).await?;
        self.settle_scoreboards().await;
        Ok(Response::new(merger))
    }

    async fn list_club_ladders(
        &self,
        _: Request<ListClubLaddersRequest>,
    ) -> Answer<ListClubLaddersResponse> {
        let ladders = ladders::list(&self.platform.db).await?;
        Ok(Response::new(ListClubLaddersResponse { ladders }))
    }

    async fn set_club_ladder(&self, request: Request<ClubLadder>) -> Answer<ClubLadder> {
        let organiser = self.organiser(request.metadata()).await?;
        let ladder = ladders::set(&self.platform.db, request.get_ref(), organiser).await?;
        self.settle_scoreboards().await;
        Ok(Response::new(ladder))
    }

    async fn remove_club_ladder(
        &self,
        request: Request<RemoveClubLadderRequest>,
    ) -> Answer<ClubLadder> {
        let organiser = self.organiser(request.metadata()).await?;
        let ladder = ladders::remove(&self.platform.db, &request.get_ref().id, organiser).await?;
        self.settle_scoreboards().await;
        Ok(Response::new(ladder))
    }
}

impl Api {
    pub(crate) fn new(platform: Platform, duplicate: gps_duplicate::Api) -> Self {
        Self {
            platform,
            duplicate,
            uploads: Semaphore::new(UPLOADS),
            imports: Semaphore::new(IMPORTS),
            rankings: Semaphore::new(RANKINGS),
        }
    }

    async fn organiser(&self, metadata: &MetadataMap) -> Result<Organiser> {
        let auth = &self.platform.auth;
        let caller = auth.with_role(metadata, Role::Organiser).await?;
        Ok(Organiser { id: caller.player, is_admin: auth.has_role(caller, Role::Admin).await? })
    }

    /// Waits until this process has scored the change, so that the caller's next request shows it.
    async fn settle_scoreboards(&self) {
        self.platform.feed.settle(Topic::Marks).await;
        self.platform.feed.settle(Topic::Standings).await;
    }
}

/// The first message, with the data of them all.
async fn receive(mut pieces: Streaming<ImportEventRequest>) -> Result<ImportEventRequest> {
    let cut_off = || Error::Invalid("the upload ended before a message marked `last`".to_owned());
    let mut upload = pieces.message().await?.ok_or_else(cut_off)?;
    while !upload.last {
        let piece = pieces.message().await?.ok_or_else(cut_off)?;
        let size = |piece: &ImportEventRequest| piece.data.len() + piece.hands.len();
        if size(&upload) + size(&piece) > limits::UPLOAD_BYTES {
            let most = limits::UPLOAD_BYTES >> 20;
            return Err(Error::PastLimit(format!(
                "the file is larger than the limit of {most} MiB"
            )));
        }
        upload.data.extend(piece.data);
        upload.hands.extend(piece.hands);
        upload.last = piece.last;
    }
    Ok(upload)
}
