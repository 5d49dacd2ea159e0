//! Changing a result's score, and keeping the one that it came with.

use gps_bridge::{Ruling, Score, Side};
use gps_ids::{BoardId, ClubId, EventId, ResultId};
use gps_platform::Result;
use sqlx::{PgConnection, PgExecutor};

use super::event_boards;

#[derive(PartialEq)]
pub(crate) enum Verdict {
    AsPlayed,
    Void,
    Score(Score),
    Ruling(Ruling),
}

/// Where a result is.
pub struct Whereabouts {
    pub board: BoardId,
    /// The board's number.
    pub number: i32,
    pub event: Option<EventId>,
    pub club: Option<ClubId>,
    /// Its pairs as the organiser calls them, such as `3 v 7`. It is empty if it has none.
    pub pairs: String,
}

pub async fn whereabouts(db: impl PgExecutor<'_>, id: ResultId) -> Result<Option<Whereabouts>> {
    let query = sqlx::query_as!(
        Whereabouts,
        r#"SELECT b.id board, number, event_id "event: EventId", duplicate.club_of(b.id) "club: ClubId",
            concat_ws(' v ', events.shown_label(event_id, entry_ns), events.shown_label(event_id, entry_ew))
                "pairs!"
        FROM duplicate.results r JOIN duplicate.boards b ON b.id = board_id WHERE r.id = $1"#,
        id.0,
    );
    Ok(query.fetch_optional(db).await?)
}

impl Whereabouts {
    /// For a club's log, such as `board 4, 3 v 7: void (played the wrong board)`.
    pub fn describe(&self, outcome: &str, reason: &str) -> String {
        let pairs = if self.pairs.is_empty() { String::new() } else { format!(", {}", self.pairs) };
        let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
        format!("board {}{pairs}: {outcome}{reason}", self.number)
    }
}

/// It marks the result's board.
pub(crate) async fn apply(tx: &mut PgConnection, id: ResultId, verdict: &Verdict) -> Result<()> {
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
           SELECT event_id "event: EventId"
           FROM ruled JOIN duplicate.boards ON id = board_id"#,
        id.0,
        score.and_then(Score::real),
        ns,
        ew,
        ruling.map(|ruling| ruling.to_string()),
        score.is_some(),
        *verdict == Verdict::Void,
    );
    if let Some(event) = update.fetch_one(&mut *tx).await?.event {
        event_boards::count_fields(tx, event).await?;
        event_boards::changed(tx, event, false).await?;
    }
    Ok(())
}
