//! Rulings on results: an admin's, or in a club's event a director's.

use gps_bridge::{BySide, Score, SideScore, join_list};
use gps_ids::{BoardId, PlayerId, ResultId};
use gps_platform::{Action, Answer, Change, Error, Platform, Result, Subject, Undo, input};
use gps_proto::limits;
use gps_proto::v1::rulings_server::Rulings;
use gps_proto::v1::{AdjustResultRequest, ClubRole, Role, Ruling, RulingRequest};
use sqlx::PgConnection;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response};

use crate::event_boards;
use crate::store::rulings::{self, Verdict};

/// Thirteen down, redoubled and vulnerable.
const LARGEST_SCORE: u32 = 7600;

pub(crate) struct Api(pub(crate) Platform);

#[tonic::async_trait]
impl Rulings for Api {
    async fn void_result(&self, request: Request<RulingRequest>) -> Answer<Ruling> {
        let by = self.official(request.metadata(), &request.get_ref().id).await?;
        let RulingRequest { id, reason } = request.get_ref();
        Ok(Response::new(self.rule(by, id, Verdict::Void, reason).await?))
    }

    async fn adjust_result(&self, request: Request<AdjustResultRequest>) -> Answer<Ruling> {
        let by = self.official(request.metadata(), &request.get_ref().id).await?;
        let request = request.get_ref();
        Ok(Response::new(self.rule(by, &request.id, verdict(request)?, &request.reason).await?))
    }

    async fn reinstate_result(&self, request: Request<RulingRequest>) -> Answer<Ruling> {
        let by = self.official(request.metadata(), &request.get_ref().id).await?;
        let RulingRequest { id, reason } = request.get_ref();
        Ok(Response::new(self.rule(by, id, Verdict::AsPlayed, reason).await?))
    }
}

fn verdict(request: &AdjustResultRequest) -> Result<Verdict> {
    match (request.score_ns, &request.award_ns, &request.award_ew, &request.ruling) {
        (Some(score), None, None, None) => Ok(Verdict::Score(Score::Real(possible(score)?))),
        (None, Some(ns), Some(ew), None) => {
            let awards = [input::parse("awardNs", ns)?, input::parse("awardEw", ew)?];
            Ok(Verdict::Score(Score::Artificial(BySide(awards))))
        }
        (None, None, None, Some(text)) => Ok(Verdict::Ruling(read_ruling(text)?)),
        _ => Err(Error::Invalid(
            "give scoreNs, or else both awardNs and awardEw, or else a ruling".to_owned(),
        )),
    }
}

/// A ruling in which every score is one that bridge has.
pub fn read_ruling(text: &str) -> Result<gps_bridge::Ruling> {
    let ruling: gps_bridge::Ruling = input::parse("ruling", text)?;
    for side in &ruling.scores.0 {
        match side {
            SideScore::Table(score) | SideScore::ScoredAs(score, _) => {
                possible(*score).map(drop)?
            }
            SideScore::Weighted(parts) => {
                parts.iter().try_for_each(|&(_, score)| possible(score).map(drop))?;
            }
            _ => {}
        }
    }
    Ok(ruling)
}

fn possible(score: i32) -> Result<i32> {
    match score % 10 == 0 && score.unsigned_abs() <= LARGEST_SCORE {
        true => Ok(score),
        false => Err(Error::Invalid(format!(
            "{score} is not a multiple of 10 from -{LARGEST_SCORE} to {LARGEST_SCORE}"
        ))),
    }
}

/// The caller, who must be able to rule on the result of this id.
pub async fn official(
    platform: &Platform,
    metadata: &MetadataMap,
    result: &str,
) -> Result<PlayerId> {
    let line = match input::number(result) {
        Some(id) => rulings::whereabouts(&platform.db, id.into()).await?,
        None => None,
    };
    let (club, roles) = (line.and_then(|line| line.club), (ClubRole::Director, Role::Admin));
    Ok(platform.auth.official(metadata, club.as_ref(), roles).await?.player)
}

impl Api {
    async fn official(&self, metadata: &MetadataMap, result: &str) -> Result<PlayerId> {
        official(&self.0, metadata, result).await
    }

    async fn rule(&self, by: PlayerId, id: &str, verdict: Verdict, reason: &str) -> Result<Ruling> {
        let Platform { db, feed, .. } = &self.0;
        let id = input::id("result", id)?;
        let reason = input::line("the reason", reason, limits::LINE_CHARS)?;
        let mut tx = db.begin().await?;
        let board = rule(&mut tx, by, id, verdict, reason).await?;
        tx.commit().await?;
        feed.settle_results().await;
        Ok(Ruling { result_id: id.to_string(), board_id: board.to_string() })
    }
}

/// Gives a result a ruling on the word of someone whom the caller has found may do so.
pub async fn adjust(
    tx: &mut PgConnection,
    by: PlayerId,
    id: ResultId,
    ruling: gps_bridge::Ruling,
    reason: &str,
) -> Result<()> {
    rule(tx, by, id, Verdict::Ruling(ruling), reason).await.map(drop)
}

/// Logs a verdict and carries it out. It answers with the result's board.
async fn rule(
    tx: &mut PgConnection,
    by: PlayerId,
    id: ResultId,
    verdict: Verdict,
    reason: &str,
) -> Result<BoardId> {
    // A correction of the event must not change or delete the result meanwhile.
    event_boards::lock(tx).await?;
    let line = rulings::whereabouts(&mut *tx, id).await?;
    let line = line.ok_or_else(|| Error::NotFound(format!("there is no result {id}")))?;
    let (what, outcome) = match &verdict {
        Verdict::Void => ("void result", String::new()),
        Verdict::AsPlayed => ("reinstate result", String::new()),
        Verdict::Score(Score::Real(score)) => ("adjust result", format!(" to {score:+}")),
        Verdict::Score(score) => {
            let awards = score.awards().map(|awards| join_list(&awards.0).replace(' ', "/"));
            ("adjust result", format!(" to {}", awards.unwrap_or_default()))
        }
        Verdict::Ruling(ruling) => ("adjust result", format!(" to {ruling}")),
    };
    let board = line.board;
    if let (club @ Some(_), Some(event)) = (line.club.as_ref(), line.event) {
        let outcome = match verdict {
            Verdict::Void => "void".to_owned(),
            Verdict::AsPlayed => "as it was played".to_owned(),
            _ => format!("adjusted{outcome}"),
        };
        let (subject, detail) = (Subject::Board(event, board), &line.describe(&outcome, reason));
        Change { club, by, what, subject, detail, undo: Undo::Restore }.record(&mut *tx).await?;
    } else {
        let colon = if reason.is_empty() { "" } else { ": " };
        let detail = &format!("{id} on board {board}{outcome}{colon}{reason}");
        Action { by: Some(by), what, to: None, detail }.record(&mut *tx).await?;
    }
    rulings::apply(tx, id, &verdict).await?;
    Ok(board)
}
