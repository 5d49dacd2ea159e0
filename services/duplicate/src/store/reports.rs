//! What the two sides of a play say happened, and the result that it makes when they agree.

use gps_bridge::{Outcome, Side, join_list};
use gps_ids::{BoardId, PlayId, ResultId};
use gps_platform::Result;
use gps_proto::limits;
use gps_proto::v1::Source;
use serde::Serialize;
use sqlx::{PgConnection, PgPool};

use super::plays::Play;
use crate::reporting::Report;

/// Counts a report of impossible cards against a side. False if it has had its limit of them.
pub(crate) async fn note_misplay(db: &PgPool, play: PlayId, side: Side) -> Result<bool> {
    let update = sqlx::query!(
        "UPDATE duplicate.plays SET misplays = misplays || $2::text
         WHERE id = $1 AND cardinality(array_positions(misplays, $2)) < $3",
        play.0,
        side.to_string(),
        limits::MISPLAYS as i32,
    );
    Ok(update.execute(db).await?.rows_affected() == 1)
}

/// Notes that a side's result differs, if the other side sent the first.
pub(crate) async fn note_dispute(db: &PgPool, play: PlayId, side: Side) -> Result<()> {
    sqlx::query!(
        "UPDATE duplicate.plays SET disputed = true
         WHERE id = $1 AND state = 'under way' AND reported_by <> $2",
        play.0,
        side.to_string(),
    )
    .execute(db)
    .await?;
    Ok(())
}

/// One side's report, which has been replayed.
#[derive(Clone, Serialize)]
pub(crate) struct Row {
    play: PlayId,
    side: String,
    /// In hexadecimal.
    digest: String,
    source: &'static str,
    contract: String,
    declarer: Option<String>,
    tricks: Option<u8>,
    score_ns: i32,
    lead: Option<String>,
    calls: String,
    cards: String,
    alerts: Vec<String>,
}

impl Row {
    pub(crate) fn new(play: &Play, side: Side, report: &Report, outcome: Outcome) -> Self {
        let digits = report.digest(outcome).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
        Self {
            play: play.id,
            side: side.to_string(),
            digest: digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect(),
            source: if play.house { Source::House } else { Source::SelfHosted }.as_str_name(),
            contract: outcome.contract_text(),
            declarer: outcome.declarer().map(|seat| seat.to_string()),
            tricks: outcome.tricks().map(|tricks| tricks.count()),
            score_ns: outcome.score_ns(play.vulnerability),
            lead: report.cards.first().map(ToString::to_string),
            calls: join_list(&report.calls),
            cards: join_list(&report.cards),
            alerts: report.alerts.clone(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Noted {
    /// The play has ended, or has another report, or has this one from this side already. Or another
    /// transaction has locked the play or its board.
    No,
    First,
    /// The other side had sent the same, so there is now a result with this id.
    Confirmed(ResultId),
}

/// Locks an open board until the transaction ends, waiting for the lock if need be.
pub(crate) async fn hold_board(tx: &mut PgConnection, board: BoardId) -> Result<()> {
    let query = sqlx::query!(
        "SELECT board_id FROM duplicate.open_boards WHERE board_id = $1 FOR NO KEY UPDATE",
        board.0
    );
    Ok(query.fetch_optional(tx).await.map(drop)?)
}

/// Notes reports. For those that confirm, as any from the house does, this one statement also stores the
/// result and its mark, so a crash leaves all of it or none. Of two reports of one play, only one is noted.
pub(crate) async fn note(db: &mut PgConnection, rows: &[Row]) -> Result<Vec<Noted>> {
    let noted = sqlx::query!(
        r#"WITH noted AS (
               UPDATE duplicate.plays p
               SET report = decode(digest, 'hex'), reported_by = coalesce(reported_by, side),
                   alerts = p.alerts || ARRAY(SELECT a FROM unnest(sent.alerts) a WHERE a <> ALL (p.alerts)),
                   state = CASE WHEN report IS NULL AND NOT house THEN state ELSE 'finished' END
               FROM ROWS FROM (json_to_recordset($1::text::json) AS (
                   play bigint, side text, digest text, source text, contract text, declarer text,
                   tricks int, score_ns int, lead text, calls text, cards text, alerts text[]
               )) WITH ORDINALITY AS sent
               WHERE p.id = (
                   SELECT id FROM duplicate.plays own
                   WHERE id = play AND CASE
                       WHEN state <> 'under way' OR NOT (house OR expires_at > now()) THEN false
                       WHEN report IS NULL AND NOT house THEN true
                       WHEN report <> decode(digest, 'hex') OR reported_by = side THEN false
                       ELSE NOT takes_place OR EXISTS (
                           SELECT FROM duplicate.open_boards WHERE board_id = own.board_id
                           FOR NO KEY UPDATE SKIP LOCKED
                       )
                   END
                   FOR NO KEY UPDATE SKIP LOCKED
               )
               RETURNING ordinality, play, board_id, players, state, takes_place, p.alerts,
                         source, contract, declarer, tricks, score_ns, lead, calls, cards
           ), confirmed AS (
               SELECT * FROM noted WHERE state = 'finished'
           ), result AS (
               INSERT INTO duplicate.results (
                   board_id, play_id, source, north, east, south, west,
                   contract, declarer, tricks, score_ns, lead, calls, cards, alerts, played_at
               )
               SELECT board_id, play, source, players[1], players[2], players[3], players[4],
                      contract, declarer, tricks, score_ns, lead, calls, cards, alerts, now()
               FROM confirmed RETURNING id, play_id
           ), played AS (
               INSERT INTO duplicate.played (board_id, player_id, played_at)
               SELECT board_id, player, now() FROM confirmed, unnest(players) AS player
               WHERE NOT players.is_robot(player)
           ), counted AS (
               UPDATE duplicate.open_boards o SET finished = finished + more
               FROM (SELECT board_id, count(*) more FROM confirmed WHERE takes_place GROUP BY 1) AS c
               WHERE o.board_id = c.board_id
           ), marked AS (
               INSERT INTO duplicate.marks (board_id) SELECT board_id FROM confirmed
           )
           SELECT ordinality "place!", (SELECT id FROM result WHERE play_id = play) result FROM noted"#,
        super::json(rows)?,
    );
    let mut answers = vec![Noted::No; rows.len()];
    for row in noted.fetch_all(db).await? {
        answers[row.place as usize - 1] =
            row.result.map(ResultId).map_or(Noted::First, Noted::Confirmed);
    }
    Ok(answers)
}
