//! An admin's rulings on results.

use gps_bridge::Award;
use gps_platform::{Action, Answer, Error, Platform, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::rulings_server::Rulings;
use gps_proto::v1::{AdjustResultRequest, Role, Ruling, RulingRequest};
use tonic::{Request, Response};

use crate::store::events;
use crate::store::rulings::{self, Verdict};

/// Thirteen down, redoubled and vulnerable.
const LARGEST_SCORE: u32 = 7600;

pub(crate) struct Api(pub(crate) Platform);

#[tonic::async_trait]
impl Rulings for Api {
    async fn void_result(&self, request: Request<RulingRequest>) -> Answer<Ruling> {
        let admin = self.0.auth.with_role(request.metadata(), Role::Admin).await?.player;
        let RulingRequest { id, reason } = request.get_ref();
        Ok(Response::new(self.rule(admin, id, Verdict::Void, reason).await?))
    }

    async fn adjust_result(&self, request: Request<AdjustResultRequest>) -> Answer<Ruling> {
        let admin = self.0.auth.with_role(request.metadata(), Role::Admin).await?.player;
        let request = request.get_ref();
        Ok(Response::new(self.rule(admin, &request.id, verdict(request)?, &request.reason).await?))
    }

    async fn reinstate_result(&self, request: Request<RulingRequest>) -> Answer<Ruling> {
        let admin = self.0.auth.with_role(request.metadata(), Role::Admin).await?.player;
        let RulingRequest { id, reason } = request.get_ref();
        Ok(Response::new(self.rule(admin, id, Verdict::AsPlayed, reason).await?))
    }
}

fn verdict(request: &AdjustResultRequest) -> Result<Verdict> {
    match (request.score_ns, &request.award_ns, &request.award_ew) {
        (Some(score), None, None) if score % 10 == 0 && score.unsigned_abs() <= LARGEST_SCORE => {
            Ok(Verdict::Score(score))
        }
        (Some(score), None, None) => Err(Error::Invalid(format!(
            "{score} is not a multiple of 10 from -{LARGEST_SCORE} to {LARGEST_SCORE}"
        ))),
        (None, Some(ns), Some(ew)) => Ok(Verdict::Awards(
            input::parse::<Award>("awardNs", ns)?,
            input::parse::<Award>("awardEw", ew)?,
        )),
        _ => Err(Error::Invalid("give scoreNs, or else both awardNs and awardEw".to_owned())),
    }
}

impl Api {
    async fn rule(&self, admin: i64, id: &str, verdict: Verdict, reason: &str) -> Result<Ruling> {
        let Platform { db, feed, .. } = &self.0;
        let id = input::id("result", id)?;
        let reason = input::line("the reason", reason, limits::LINE_CHARS)?;
        let mut tx = db.begin().await?;
        // Or an import could be deleting the result.
        events::lock(&mut tx).await?;
        let board = rulings::apply(&mut tx, id, verdict).await?;
        let board = board.ok_or_else(|| Error::NotFound(format!("there is no result {id}")))?;
        let (what, outcome) = match verdict {
            Verdict::Void => ("void result", String::new()),
            Verdict::AsPlayed => ("reinstate result", String::new()),
            Verdict::Score(score) => ("adjust result", format!(" to {score:+}")),
            Verdict::Awards(ns, ew) => ("adjust result", format!(" to {ns}/{ew}")),
        };
        let colon = if reason.is_empty() { "" } else { ": " };
        let detail = &format!("{id} on board {board}{outcome}{colon}{reason}");
        Action { by: Some(admin), what, to: None, detail }.record(&mut *tx).await?;
        tx.commit().await?;
        feed.settle(Topic::Marks).await;
        feed.settle(Topic::Standings).await;
        Ok(Ruling { result_id: id.to_string(), board_id: board.to_string() })
    }
}
