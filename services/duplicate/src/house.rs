//! Boards for house tables. The house has seen every move, so its results need no second report.

use std::sync::Arc;

use gps_bridge::{Award, BySide, Side};
use gps_ids::{PlayerId, TableId};
use gps_platform::{Answer, Error, Platform, Result, Topic, input};
use gps_proto::inner::house_boards_server::HouseBoards;
use gps_proto::inner::{DealRequest, Done, FinishRequest};
use gps_proto::v1::Play;
use tonic::{Request, Response};

use crate::dealing::{self, Asker};
use crate::reporting::Reports;
use crate::store::plays::{self, State};
use crate::{Settings, reporting};

pub(crate) struct Api {
    pub(crate) platform: Platform,
    pub(crate) settings: Settings,
    pub(crate) reports: Arc<Reports>,
}

#[tonic::async_trait]
impl HouseBoards for Api {
    async fn deal(&self, request: Request<DealRequest>) -> Answer<Play> {
        self.platform.auth.require_role_key(request.metadata())?;
        let request = request.get_ref();
        let players = Vec::from_iter(request.players.iter().copied().map(PlayerId));
        let table = TableId(request.table);
        let (asker, method) = (Asker::House(&players), dealing::method(request.scoring())?);
        let play = dealing::hand_out(&self.platform, self.settings, table, asker, method);
        Ok(Response::new(play.await?))
    }

    async fn finish(&self, request: Request<FinishRequest>) -> Answer<Done> {
        self.platform.auth.require_role_key(request.metadata())?;
        self.end(request.into_inner()).await?;
        self.platform.feed.announce(Topic::Marks);
        Ok(Response::new(Done {}))
    }
}

impl Api {
    async fn end(&self, request: FinishRequest) -> Result<()> {
        let db = &self.platform.db;
        let report = request.report.ok_or_else(|| Error::internal("a finish names no play"))?;
        let id = input::id("play", &report.play_id)?;
        let is_played_out = !report.calls.is_empty() && request.deserted.is_empty();
        if is_played_out && self.reports.record_with_others(id, &report).await? {
            return Ok(());
        }
        let mut tx = db.begin().await?;
        let play = plays::hold(&mut tx, id).await?;
        let mut quitters = Vec::from_iter(request.quitters.into_iter().map(PlayerId));
        quitters.retain(|player| !player.is_robot());
        quitters.sort_unstable();
        quitters.dedup();
        let award = |side: Side| match request.forfeited.contains(&side.to_string()) {
            true => Award::AverageMinus,
            false => Award::AveragePlus,
        };
        match play.state {
            State::Finished | State::Abandoned => {}
            _ if !report.calls.is_empty() => {
                reporting::record(&mut tx, &play, &report).await?;
                if !request.deserted.is_empty() {
                    plays::desert(&mut tx, id, &request.deserted, &quitters).await?;
                }
            }
            _ if request.forfeited.is_empty() => plays::abandon(&mut tx, &play, &[]).await?,
            _ => plays::forfeit(&mut tx, &play, BySide(Side::ALL.map(award)), &quitters).await?,
        }
        tx.commit().await?;
        if !quitters.is_empty() {
            self.platform.feed.announce(Topic::Profiles);
        }
        Ok(())
    }
}
