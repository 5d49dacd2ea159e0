//! The gRPC methods.

use gps_platform::{Answer, Error, Page, Platform, Result, Topic, input, people};
use gps_proto::limits;
use gps_proto::v1::duplicate_server::Duplicate;
use gps_proto::v1::*;
use tokio::sync::Semaphore;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Streaming};

use crate::import::{self, Organiser, Parsed};
use crate::reporting::Desk;
use crate::store::events;
use crate::{Settings, dealing, guests, ladders, quitting, ranking, traveller};

/// Files that are in memory at once. An upload is never left unread, as that would use up the flow
/// control of a connection that other calls share.
const UPLOADS: usize = 16;
/// Files that are read and stored at once. The others wait their turn.
const IMPORTS: usize = 2;
/// Events that are ranked at once.
const RANKINGS: usize = 2;

pub(crate) struct Api {
    platform: Platform,
    settings: Settings,
    desk: Desk,
    uploads: Semaphore,
    imports: Semaphore,
    rankings: Semaphore,
}

#[tonic::async_trait]
impl Duplicate for Api {
    async fn deal_board(&self, request: Request<DealBoardRequest>) -> Answer<Play> {
        let caller = self.platform.auth.player(request.metadata())?.player;
        let table = input::id("table", &request.get_ref().table_id)?;
        let method = dealing::method(request.get_ref().scoring())?;
        let asker = dealing::Asker::Host(caller);
        let play =
            dealing::hand_out(&self.platform.db, self.settings, table, asker, method).await?;
        Ok(Response::new(play))
    }

    async fn report_result(
        &self,
        request: Request<ReportResultRequest>,
    ) -> Answer<ReportResultResponse> {
        let caller = self.platform.auth.player(request.metadata())?.player;
        Ok(Response::new(self.desk.report(caller, request.get_ref()).await?))
    }

    async fn abandon_play(
        &self,
        request: Request<AbandonPlayRequest>,
    ) -> Answer<AbandonPlayResponse> {
        let caller = self.platform.auth.player(request.metadata())?.player;
        let play = input::id("play", &request.get_ref().play_id)?;
        quitting::abandon(&self.platform.db, play, caller).await?;
        Ok(Response::new(AbandonPlayResponse {}))
    }

    async fn get_board(&self, request: Request<GetBoardRequest>) -> Answer<Board> {
        let viewer = self.platform.auth.visitor(request.metadata())?.map(|caller| caller.player);
        let board = input::id("board", &request.get_ref().id)?;
        Ok(Response::new(traveller::show(&self.platform.db, board, viewer).await?))
    }

    async fn list_results(
        &self,
        request: Request<ListResultsRequest>,
    ) -> Answer<ListResultsResponse> {
        let viewer = self.platform.auth.visitor(request.metadata())?.map(|caller| caller.player);
        let (db, request) = (&self.platform.db, request.get_ref());
        let person = people::find(db, &request.name).await?;
        let (boards, next_page_token) =
            traveller::of_player(db, person.id, viewer, request).await?;
        let (player, player_id) = (person.name, person.id.to_string());
        Ok(Response::new(ListResultsResponse { boards, next_page_token, player, player_id }))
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
        let file = tokio::task::spawn_blocking(move || Parsed::new(upload));
        let file = file.await.map_err(Error::internal)??;
        let answer = import::publish(&self.platform.db, file, organiser).await?;
        self.settle_scoreboards().await;
        Ok(Response::new(answer))
    }

    async fn list_events(&self, request: Request<ListEventsRequest>) -> Answer<ListEventsResponse> {
        let (db, request) = (&self.platform.db, request.get_ref());
        let page = Page::new(request.page_size, 100, &request.page_token)?;
        let [before] = page.after.unwrap_or([i64::MAX]);
        let mut ids = events::ids_before(db, before, page.rows()).await?;
        let next_page_token = page.cut(&mut ids, |&id| [id]);
        let events = events::find(db, &ids).await?.into_iter().map(|stored| stored.event).collect();
        Ok(Response::new(ListEventsResponse { events, next_page_token }))
    }

    async fn get_event(&self, request: Request<GetEventRequest>) -> Answer<EventResults> {
        let id = input::id("event", &request.get_ref().id)?;
        let _turn = self.rankings.acquire().await.map_err(Error::internal)?;
        Ok(Response::new(ranking::of_event(&self.platform.db, id).await?))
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
    pub(crate) fn new(platform: Platform, settings: Settings) -> Self {
        Self {
            desk: Desk::new(platform.clone()),
            platform,
            settings,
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

    /// An organiser looks at the scoreboard next.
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
        if upload.data.len() + piece.data.len() > limits::UPLOAD_BYTES {
            let most = limits::UPLOAD_BYTES >> 20;
            return Err(Error::PastLimit(format!(
                "the file is larger than the limit of {most} MiB"
            )));
        }
        upload.data.extend(piece.data);
        upload.last = piece.last;
    }
    Ok(upload)
}
