//! Taking a result. The service believes only the calls and cards, and only from both sides.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use gps_bridge::{Call, Card, Outcome, ReplayError, Seat, Side, join_list};
use gps_ids::{BoardId, PlayId, PlayerId, ResultId};
use gps_platform::{Batches, Error, Names, Platform, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::{Board, ReportResultRequest, ReportResultResponse};
use sha2::{Digest, Sha256};
use sqlx::PgConnection;
use tokio::sync::Mutex;

use crate::store::plays::{self, Play, State};
use crate::store::reports::{self, Noted, Row};
use crate::{alerts, traveller};

/// What a player says happened.
pub(crate) struct Report {
    pub(crate) calls: Vec<Call>,
    pub(crate) cards: Vec<Card>,
    claimed: Option<u8>,
    /// As they are stored.
    pub(crate) alerts: Vec<String>,
}

impl Report {
    fn parse(request: &ReportResultRequest, alerts: Vec<String>) -> Result<Self> {
        let claimed = request.claimed_tricks.map(|tricks| {
            let claimed = u8::try_from(tricks).ok().filter(|&tricks| tricks <= 13);
            claimed.ok_or_else(|| {
                Error::Invalid(format!("{tricks} tricks are claimed; a hand has 0 to 13"))
            })
        });
        Ok(Self {
            calls: parse_all("call", &request.calls)?,
            cards: parse_all("card", &request.cards)?,
            claimed: claimed.transpose()?,
            alerts,
        })
    }

    fn replay(&self, play: &Play) -> Result<Outcome, ReplayError> {
        Outcome::replay(&play.deal, play.dealer, &self.calls, &self.cards, self.claimed)
    }

    /// The same for two reports of one play, however they spell it.
    pub(crate) fn digest(&self, outcome: Outcome) -> Vec<u8> {
        let tricks = outcome.tricks().map_or(0, |tricks| tricks.count());
        let text = format!("{}|{}|{tricks}", join_list(&self.calls), join_list(&self.cards));
        Sha256::digest(text).to_vec()
    }
}

fn parse_all<T: FromStr<Err: Display>>(what: &str, texts: &[String]) -> Result<Vec<T>> {
    (1..)
        .zip(texts)
        .map(|(number, text)| input::parse(format_args!("{what} {number}"), text))
        .collect()
}

fn is_in_auction(error: ReplayError) -> bool {
    use ReplayError::{AuctionUnfinished, Call, PlayAfterPassOut};
    matches!(error, Call(..) | AuctionUnfinished(_) | PlayAfterPassOut)
}

/// The house has seen every move, so its one report makes a result.
fn of_house(play: &Play, request: &ReportResultRequest) -> Result<Row> {
    // Bad alerts are dropped: the house would retry the same request for ever, and lose the result.
    let report = Report::parse(request, alerts::sent(request).unwrap_or_default())?;
    let outcome = report.replay(play).map_err(Error::internal)?;
    Ok(Row::new(play, Side::NorthSouth, &report, outcome))
}

/// Stores the result of a house play that the caller has locked.
pub(crate) async fn record(
    tx: &mut PgConnection,
    play: &Play,
    request: &ReportResultRequest,
) -> Result<()> {
    let row = of_house(play, request)?;
    reports::hold_board(tx, play.board).await?;
    reports::note(tx, &[row]).await.map(drop)
}

/// Takes results from the house and from self-hosted tables. Reports that arrive together share one
/// statement for each step: reading the play, noting the report, and loading the traveller.
pub(crate) struct Reports {
    platform: Platform,
    plays: Batches<PlayId, Option<Play>>,
    reports: Batches<Row, Noted>,
    travellers: Batches<BoardId, Option<Board>>,
}

impl Reports {
    pub(crate) fn new(platform: Platform) -> Self {
        let (db, names) = (&platform.db, Arc::new(Mutex::new(Names::default())));
        Self {
            plays: Batches::start(db, |db, ids| Box::pin(plays::find_all(db, ids))),
            reports: Batches::start(db, |db, rows| Box::pin(reports::note(db, rows))),
            travellers: Batches::start(db, move |db, ids| {
                let names = names.clone();
                Box::pin(
                    async move { traveller::load_each(db, &mut *names.lock().await, ids).await },
                )
            }),
            platform,
        }
    }

    /// Stores the result of a house play, unless that would mean waiting for a lock. True if the play has
    /// ended, by this or before.
    pub(crate) async fn record_with_others(
        &self,
        id: PlayId,
        request: &ReportResultRequest,
    ) -> Result<bool> {
        let play = self.plays.ask(id).await?.ok_or_else(|| plays::unknown(id))?;
        Ok(matches!(play.state, State::Finished | State::Abandoned)
            || matches!(self.reports.ask(of_house(&play, request)?).await?, Noted::Confirmed(_)))
    }

    pub(crate) async fn report(
        &self,
        caller: PlayerId,
        request: &ReportResultRequest,
    ) -> Result<ReportResultResponse> {
        let (db, id) = (&self.platform.db, input::id("play", &request.play_id)?);
        let play = self.plays.ask(id).await?.ok_or_else(|| plays::unknown(id))?;
        play.require_self_hosted()?;
        let seat =
            Seat::ALL.into_iter().find(|&seat| play.players[seat] == caller).ok_or_else(|| {
                Error::Forbidden(
                    "only one of the four who played a board may send its result".to_owned(),
                )
            })?;

        let (report, side) = (Report::parse(request, alerts::sent(request)?)?, seat.side());
        let outcome = self.replay(&play, side, &report).await?;
        if let Some(outcome) = outcome.filter(|_| play.state == State::UnderWay) {
            match self.note(&play, Row::new(&play, side, &report, outcome)).await? {
                Noted::No => {}
                Noted::First => return Ok(ReportResultResponse::default()),
                Noted::Confirmed(result) => {
                    return self.confirm(play.board, Some(result), request.bare).await;
                }
            }
        }

        // This call changed nothing, so the play's state gives the answer.
        let play = plays::find(db, id).await?;
        let digest = outcome.map(|outcome| report.digest(outcome));
        let agrees = play.report.is_some_and(|(first, _)| Some(first) == digest);
        match play.state {
            State::Abandoned => {
                Err(Error::NotNow(format!("play {id} was abandoned, so it takes no result")))
            }
            State::Expired => {
                Err(Error::NotNow(format!("play {id} has expired, so it takes no result")))
            }
            _ if !agrees => {
                reports::note_dispute(db, id, side).await?;
                Err(Error::Conflict(format!("a different result has been sent for play {id}")))
            }
            State::UnderWay => Ok(ReportResultResponse::default()),
            State::Finished => self.confirm(play.board, play.result, request.bare).await,
        }
    }

    /// `None` if the cards are wrong, and the caller is not to be told so.
    async fn replay(&self, play: &Play, side: Side, report: &Report) -> Result<Option<Outcome>> {
        match report.replay(play) {
            Ok(outcome) => Ok(Some(outcome)),
            Err(cause) if report.cards.is_empty() || is_in_auction(cause) => {
                Err(Error::Invalid(cause.to_string()))
            }
            // Why a card is illegal tells where it lies, so only a few guesses are answered. Once the
            // play has a report, cards that are legal and cards that are not get the same answer.
            Err(cause) if play.state == State::UnderWay && play.report.is_none() => {
                Err(match reports::note_misplay(&self.platform.db, play.id, side).await? {
                    true => Error::Invalid(cause.to_string()),
                    false => Error::PastLimit(format!(
                        "the cards cannot have been played so, and your side has had its limit of {} \
                         explanations",
                        limits::MISPLAYS
                    )),
                })
            }
            Err(_) => Ok(None),
        }
    }

    async fn note(&self, play: &Play, row: Row) -> Result<Noted> {
        if let noted @ (Noted::First | Noted::Confirmed(_)) = self.reports.ask(row.clone()).await? {
            return Ok(noted);
        }
        // The batch uses SKIP LOCKED, so it may have skipped this play. Try again, waiting for the locks.
        let mut tx = self.platform.db.begin().await?;
        plays::hold(&mut tx, play.id).await?;
        reports::hold_board(&mut tx, play.board).await?;
        let noted = reports::note(&mut tx, &[row]).await?[0];
        tx.commit().await?;
        Ok(noted)
    }

    /// The caller has finished the board, and so may see it.
    async fn confirm(
        &self,
        board: BoardId,
        result: Option<ResultId>,
        is_bare: bool,
    ) -> Result<ReportResultResponse> {
        self.platform.feed.announce(Topic::Marks);
        if is_bare {
            return Ok(ReportResultResponse { confirmed: true, ..Default::default() });
        }
        let (board, own) = (self.travellers.ask(board).await?, result.map(|id| id.to_string()));
        let mut lines = board.iter().flat_map(|board| &board.results);
        let result = lines.find(|line| Some(&line.id) == own.as_ref()).cloned();
        Ok(ReportResultResponse { confirmed: true, result, board })
    }
}
