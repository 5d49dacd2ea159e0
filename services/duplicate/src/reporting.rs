//! Taking a result. The service believes only the calls and cards, and only from both sides.

use std::fmt::Display;
use std::str::FromStr;

use gps_bridge::{Call, Card, Outcome, ReplayError, Seat, Side, join_list};
use gps_platform::{Error, Platform, Result, Topic, input};
use gps_proto::limits;
use gps_proto::v1::{ReportResultRequest, ReportResultResponse};
use sha2::{Digest, Sha256};
use sqlx::PgConnection;

use crate::store::boards::Board;
use crate::store::plays::{self, Play, State};
use crate::store::stored;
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

    fn replay(&self, board: &Board) -> Result<Result<Outcome, ReplayError>> {
        let (deal, dealer) = (stored(board.deal.as_deref().unwrap_or(""))?, stored(&board.dealer)?);
        Ok(Outcome::replay(&deal, dealer, &self.calls, &self.cards, self.claimed))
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

/// Stores the result of a house play that is held, as if both sides had sent it.
pub(crate) async fn record(
    tx: &mut PgConnection,
    play: &Play,
    request: &ReportResultRequest,
) -> Result<()> {
    // The house cannot send it again otherwise, and a result matters more than its alerts.
    let report = Report::parse(request, alerts::sent(request).unwrap_or_default())?;
    let board = traveller::board_of(&mut *tx, play).await?;
    let outcome = report.replay(&board)?.map_err(Error::internal)?;
    for side in Side::ALL {
        plays::report(&mut *tx, play.id, side, &report, outcome, stored(&board.vulnerable)?)
            .await?;
    }
    Ok(())
}

pub(crate) async fn report(
    Platform { db, feed, .. }: &Platform,
    caller: i64,
    request: &ReportResultRequest,
) -> Result<ReportResultResponse> {
    let id = input::id("play", &request.play_id)?;
    let play = plays::find(db, id).await?;
    play.require_self_hosted()?;
    let seat =
        Seat::ALL.into_iter().find(|&seat| play.players[seat] == caller).ok_or_else(|| {
            Error::Forbidden(
                "only one of the four who played a board may send its result".to_owned(),
            )
        })?;

    let report = Report::parse(request, alerts::sent(request)?)?;
    let board = traveller::board_of(db, &play).await?;
    let side = seat.side();
    let outcome = match report.replay(&board)? {
        Ok(outcome) => Some(outcome),
        Err(cause) if report.cards.is_empty() || is_in_auction(cause) => {
            return Err(Error::Invalid(cause.to_string()));
        }
        // Why a card is illegal tells where it lies, so only a few guesses are answered. Once the
        // play has a report, cards that are legal and cards that are not get the same answer.
        Err(cause) if play.state == State::UnderWay && play.report.is_none() => {
            return Err(match plays::note_misplay(db, id, side).await? {
                true => Error::Invalid(cause.to_string()),
                false => Error::PastLimit(format!(
                    "the cards cannot have been played so, and your side has had its limit of {} \
                     explanations",
                    limits::MISPLAYS
                )),
            });
        }
        Err(_) => None,
    };
    if let Some(outcome) = outcome {
        plays::report(db, id, side, &report, outcome, stored(&board.vulnerable)?).await?;
    }

    // Whether this call changed the play, another did, or none, its state now gives the answer.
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
            plays::note_dispute(db, id, side).await?;
            Err(Error::Conflict(format!("a different result has been sent for play {id}")))
        }
        State::UnderWay => Ok(ReportResultResponse::default()),
        State::Finished => {
            feed.announce(Topic::Marks);
            let board = traveller::show(db, play.board, Some(caller)).await?;
            let own = play.result.map(|result| result.to_string());
            let result = board.results.iter().find(|line| Some(&line.id) == own.as_ref()).cloned();
            Ok(ReportResultResponse { confirmed: true, result, board: Some(board) })
        }
    }
}
