//! Changing a result's score, and keeping the one that it came with.

use gps_bridge::{Ruling, Score, Side};
use gps_ids::{BoardId, EventId, ResultId};
use gps_platform::Result;
use sqlx::PgConnection;

use super::event_boards;

#[derive(PartialEq)]
pub(crate) enum Verdict {
    AsPlayed,
    Void,
    Score(Score),
    Ruling(Ruling),
}

/// Marks the result's board and returns it, if there is such a result.
pub(crate) async fn apply(
    tx: &mut PgConnection,
    id: ResultId,
    verdict: &Verdict,
) -> Result<Option<BoardId>> {
    sqlx::query!(
        "INSERT INTO duplicate.rulings (result_id, score_ns, award_ns, award_ew, ruling, tables)
         SELECT id, score_ns, award_ns, award_ew, ruling, tables FROM duplicate.results WHERE id = $1
         ON CONFLICT DO NOTHING",
        id.0,
    )
    .execute(&mut *tx)
    .await?;
    // An award shows by itself that it is a ruling, and an assigned score does not.
    let (score, ruling) = match verdict {
        Verdict::AsPlayed | Verdict::Void => (None, None),
        Verdict::Score(score) => (Some(*score), score.real().map(|_| Ruling::from(*score))),
        Verdict::Ruling(ruling) => (Some(ruling.nearest_score()), Some(ruling.clone())),
    };
    let [ns, ew] = Side::ALL.map(|side| Some(score?.awards()?[side].to_string()));
    let update = sqlx::query!(
        r#"WITH ruled AS (
               UPDATE duplicate.results
               SET score_ns = CASE WHEN $6 THEN $2 ELSE first.score_ns END,
                   award_ns = CASE WHEN $6 THEN $3 ELSE first.award_ns END,
                   award_ew = CASE WHEN $6 THEN $4 ELSE first.award_ew END,
                   ruling = CASE WHEN $6 THEN $5 ELSE first.ruling END,
                   tables = CASE WHEN $7 THEN 0 ELSE first.tables END
               FROM duplicate.rulings first WHERE id = $1 AND result_id = id
               RETURNING board_id
           ), marked AS (INSERT INTO duplicate.marks (board_id) SELECT board_id FROM ruled)
           SELECT id "id: BoardId", event_id "event: EventId"
           FROM ruled JOIN duplicate.boards ON id = board_id"#,
        id.0,
        score.and_then(Score::real),
        ns,
        ew,
        ruling.map(|ruling| ruling.to_string()),
        score.is_some(),
        *verdict == Verdict::Void,
    );
    let Some(board) = update.fetch_optional(&mut *tx).await? else { return Ok(None) };
    if let Some(event) = board.event {
        event_boards::count_fields(tx, event).await?;
    }
    Ok(Some(board.id))
}
