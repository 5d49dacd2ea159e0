//! The methods of `gps.v1.Duplicate` that are about boards and plays.

use std::sync::Arc;

use gps_ids::PlayerId;
use gps_platform::{Answer, Platform, Result, input, people};
use gps_proto::v1::*;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response};

use crate::reporting::Reports;
use crate::{Settings, dealing, quitting, traveller};

pub struct Api {
    platform: Platform,
    settings: Settings,
    reports: Arc<Reports>,
}

impl Api {
    pub(crate) fn new(platform: Platform, settings: Settings, reports: Arc<Reports>) -> Self {
        Self { platform, settings, reports }
    }

    pub async fn deal_board(&self, request: Request<DealBoardRequest>) -> Answer<Play> {
        let caller = self.player(request.metadata())?;
        let table = input::id("table", &request.get_ref().table_id)?;
        let method = dealing::method(request.get_ref().scoring())?;
        let asker = dealing::Asker::Host(caller);
        let play = dealing::hand_out(&self.platform, self.settings, table, asker, method).await?;
        Ok(Response::new(play))
    }

    pub async fn report_result(
        &self,
        request: Request<ReportResultRequest>,
    ) -> Answer<ReportResultResponse> {
        let caller = self.player(request.metadata())?;
        Ok(Response::new(self.reports.report(caller, request.get_ref()).await?))
    }

    pub async fn abandon_play(
        &self,
        request: Request<AbandonPlayRequest>,
    ) -> Answer<AbandonPlayResponse> {
        let caller = self.player(request.metadata())?;
        let play = input::id("play", &request.get_ref().play_id)?;
        quitting::abandon(&self.platform.db, play, caller).await?;
        Ok(Response::new(AbandonPlayResponse {}))
    }

    pub async fn get_board(&self, request: Request<GetBoardRequest>) -> Answer<Board> {
        let reader = self.platform.reader(request.metadata())?;
        let board = input::id("board", &request.get_ref().id)?;
        let (board, club) = traveller::show(&self.platform.db, board, &reader).await?;
        reader.answer(club.as_ref(), board).await
    }

    pub async fn list_results(
        &self,
        request: Request<ListResultsRequest>,
    ) -> Answer<ListResultsResponse> {
        let viewer = self.viewer(request.metadata())?;
        let (db, request) = (&self.platform.db, request.get_ref());
        let person = people::find_for(db, &request.name, viewer).await?;
        let (boards, next_page_token) =
            traveller::of_player(db, person.id, viewer, request).await?;
        let (player, player_id) = (person.name, person.id.to_string());
        Ok(Response::new(ListResultsResponse { boards, next_page_token, player, player_id }))
    }

    fn player(&self, metadata: &MetadataMap) -> Result<PlayerId> {
        Ok(self.platform.auth.player(metadata)?.player)
    }

    /// `None` for a visitor who is not logged in.
    fn viewer(&self, metadata: &MetadataMap) -> Result<Option<PlayerId>> {
        Ok(self.platform.auth.visitor(metadata)?.map(|caller| caller.player))
    }
}
