//! The methods of `gps.v1.Duplicate`. Those about boards and plays go on to the duplicate service.

use futures_util::stream::{self, BoxStream, StreamExt};
use gps_duplicate::event_boards;
use gps_ids::EventId;
use gps_platform::{Answer, Error, Page, Platform, Result, clubs, input};
use gps_proto::limits;
use gps_proto::v1::duplicate_server::Duplicate;
use gps_proto::v1::*;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Status, Streaming};

use crate::store::events;
use crate::upload::Upload;
use crate::{Official, corrections, download, guests, import, ladders, moving, ranking};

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
        let (metadata, _, mut pieces) = request.into_parts();
        self.platform.auth.player(&metadata)?;
        let deadline = Instant::now() + limits::UPLOAD_TIME;
        let late = |_| {
            let most = limits::UPLOAD_TIME.as_secs();
            Error::PastLimit(format!("the upload took more than the limit of {most} seconds"))
        };
        let first =
            timeout_at(deadline, pieces.message()).await.map_err(late)??.ok_or_else(cut_off)?;
        let by = self.importer(&metadata, &first).await?;
        let _room = self.uploads.try_acquire().map_err(|_| {
            Error::Busy(format!("the limit of {UPLOADS} imports are under way; try again shortly"))
        })?;
        let upload = timeout_at(deadline, receive(first, pieces)).await.map_err(late)??;
        let _turn = self.imports.acquire().await.map_err(Error::internal)?;
        let file = tokio::task::spawn_blocking(move || Upload::new(upload));
        let file = file.await.map_err(Error::internal)??;
        self.settled(import::publish(&self.platform.db, file, &by).await?).await
    }

    async fn list_events(&self, request: Request<ListEventsRequest>) -> Answer<ListEventsResponse> {
        let reader = self.platform.reader(request.metadata())?;
        let (db, request) = (&self.platform.db, request.get_ref());
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let club = clubs::named(db, &request.club).await?;
        reader.require(club.as_ref()).await?;
        let order = (request.by_date, page.after);
        let mut listed = match &club {
            Some(club) => events::of_club(db, club, &request.series, order, page.rows()).await?,
            None if request.series.is_empty() => {
                events::list(db, reader.viewer, order, page.rows()).await?
            }
            None => return Err(Error::Invalid("a series needs its club".to_owned()).into()),
        };
        let next_page_token = page.cut(&mut listed, |&position| position);
        let ids = Vec::from_iter(listed.iter().map(|&[_, id]| EventId(id)));
        let headings = event_boards::headings(db, &ids).await?;
        let events = headings.into_iter().map(|heading| heading.event).collect();
        reader.answer(club.as_ref(), ListEventsResponse { events, next_page_token }).await
    }

    async fn get_event(&self, request: Request<GetEventRequest>) -> Answer<EventResults> {
        let (db, reader) = (&self.platform.db, self.platform.reader(request.metadata())?);
        let id = input::id("event", &request.get_ref().id)?;
        let club = events::club_of(db, id).await?;
        reader.require(club.as_ref()).await?;
        let _turn = self.rankings.acquire().await.map_err(Error::internal)?;
        let results = ranking::of_event(db, id, reader.viewer).await?;
        reader.answer(club.as_ref(), results).await
    }

    type DownloadEventStream = BoxStream<'static, Result<FilePiece, Status>>;

    async fn download_event(
        &self,
        request: Request<DownloadEventRequest>,
    ) -> Answer<Self::DownloadEventStream> {
        let (db, reader) = (&self.platform.db, self.platform.reader(request.metadata())?);
        let DownloadEventRequest { id, format } = request.get_ref();
        let (id, format) = (input::id("event", id)?, download::Format::named(format)?);
        let club = events::club_of(db, id).await?;
        reader.require(club.as_ref()).await?;
        let has_numbers = match Official::of(&self.platform, request.metadata(), club.clone()).await
        {
            Err(Error::Forbidden(_) | Error::Unauthenticated(_)) => false,
            official => official.map(|_| true)?,
        };
        let _turn = self.rankings.acquire().await.map_err(Error::internal)?;
        let pieces = download::of_event(db, id, format, reader.viewer, has_numbers).await?;
        reader.answer(club.as_ref(), stream::iter(pieces).map(Ok).boxed()).await
    }

    async fn remove_event(&self, request: Request<RemoveEventRequest>) -> Answer<Event> {
        let id = &request.get_ref().id;
        let by = Official::of_event(&self.platform, request.metadata(), id).await?;
        self.settled(import::remove(&self.platform.db, input::id("event", id)?, &by).await?).await
    }

    async fn update_event(&self, request: Request<UpdateEventRequest>) -> Answer<Event> {
        let UpdateEventRequest { id, series } = request.get_ref();
        let by = Official::of_event(&self.platform, request.metadata(), id).await?;
        let id = input::id("event", id)?;
        self.settled(moving::into_series(&self.platform.db, id, series, &by).await?).await
    }

    async fn correct_result(&self, request: Request<CorrectResultRequest>) -> Answer<Ruling> {
        let (metadata, request) = (request.metadata(), request.get_ref());
        let by = gps_duplicate::may_rule(&self.platform, metadata, &request.id).await?;
        self.settled(corrections::correct(&self.platform.db, request, by).await?).await
    }

    async fn merge_guest(&self, request: Request<MergeGuestRequest>) -> Answer<Merger> {
        let MergeGuestRequest { name, into, club } = request.get_ref();
        let by = guests::keeper(&self.platform, request.metadata(), name, club).await?;
        self.settled(guests::merge(&self.platform.db, name, into, &by).await?).await
    }

    async fn split_guest(&self, request: Request<SplitGuestRequest>) -> Answer<Merger> {
        let SplitGuestRequest { name, club } = request.get_ref();
        let by = guests::keeper(&self.platform, request.metadata(), name, club).await?;
        self.settled(guests::split(&self.platform.db, name, &by).await?).await
    }

    async fn update_guest(&self, request: Request<UpdateGuestRequest>) -> Answer<Guest> {
        let (metadata, request) = (request.metadata(), request.get_ref());
        let by = guests::keeper(&self.platform, metadata, &request.name, &request.club).await?;
        self.settled(guests::update(&self.platform.db, request, &by).await?).await
    }

    async fn erase_guest(&self, request: Request<EraseGuestRequest>) -> Answer<EraseGuestResponse> {
        let (metadata, EraseGuestRequest { name, club }) = (request.metadata(), request.get_ref());
        let by = guests::keeper(&self.platform, metadata, name, club).await?;
        let roles = (ClubRole::Manager, Role::Admin);
        self.platform.auth.official(metadata, by.club.as_ref(), roles).await?;
        guests::erase(&self.platform.db, name, &by).await?;
        self.settled(EraseGuestResponse {}).await
    }

    async fn list_club_ladders(
        &self,
        request: Request<ListClubLaddersRequest>,
    ) -> Answer<ListClubLaddersResponse> {
        let viewer = self.platform.reader(request.metadata())?.viewer;
        let ladders = ladders::list(&self.platform.db, None, viewer).await?;
        Ok(Response::new(ListClubLaddersResponse { ladders }))
    }

    async fn set_club_ladder(&self, request: Request<ClubLadder>) -> Answer<ClubLadder> {
        let (db, metadata, ladder) = (&self.platform.db, request.metadata(), request.get_ref());
        self.platform.auth.player(metadata)?;
        let by =
            Official::of(&self.platform, metadata, clubs::named(db, &ladder.club).await?).await?;
        self.settled(ladders::set(db, ladder, &by).await?).await
    }

    async fn remove_club_ladder(
        &self,
        request: Request<RemoveClubLadderRequest>,
    ) -> Answer<ClubLadder> {
        let id = &request.get_ref().id;
        let by = ladders::keeper(&self.platform, request.metadata(), id).await?;
        self.settled(ladders::remove(&self.platform.db, id, &by).await?).await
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

    /// A file that corrects an event, or adds to one, is for that event's club.
    async fn importer(
        &self,
        metadata: &MetadataMap,
        first: &ImportEventRequest,
    ) -> Result<Official> {
        let platform = &self.platform;
        match clubs::named(&platform.db, &first.club).await? {
            club @ Some(_) => Official::of(platform, metadata, club).await,
            None => {
                let mut events = first.replace.split(',').chain([&*first.add_to]).map(str::trim);
                let event = events.find(|id| !id.is_empty()).unwrap_or_default();
                Official::of_event(platform, metadata, event).await
            }
        }
    }

    /// Answers once this process has scored the change.
    async fn settled<T>(&self, answer: T) -> Answer<T> {
        self.platform.feed.settle_results().await;
        Ok(Response::new(answer))
    }
}

fn cut_off() -> Error {
    Error::Invalid("the upload ended before a message marked `last`".to_owned())
}

/// The first message, with the data of them all.
async fn receive(
    mut upload: ImportEventRequest,
    mut pieces: Streaming<ImportEventRequest>,
) -> Result<ImportEventRequest> {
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
