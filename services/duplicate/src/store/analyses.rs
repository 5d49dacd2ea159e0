//! The analyses and reviews that the robots service has stored.

use gps_ids::{BoardId, ResultId};
use gps_platform::Result;
use sqlx::PgConnection;

pub(crate) struct Known {
    pub(crate) board: BoardId,
    pub(crate) tricks: Option<Vec<u8>>,
    /// The results that have a review, each with its review.
    pub(crate) reviews: Vec<(ResultId, Vec<u8>)>,
}

pub(crate) async fn of_boards(db: &mut PgConnection, boards: &[BoardId]) -> Result<Vec<Known>> {
    let query = sqlx::query!(
        r#"SELECT b.id board, a.tricks, coalesce(ids, '{}') "reviewed!", coalesce(bodies, '{}') "reviews!"
           FROM duplicate.boards b JOIN duplicate.analyses a ON a.deal = b.deal, LATERAL (
               SELECT array_agg(r.id ORDER BY r.id) ids, array_agg(body ORDER BY r.id) bodies
               FROM duplicate.results r JOIN duplicate.reviews ON result_id = r.id
               WHERE r.board_id = b.id AND body IS NOT NULL
           ) AS reviews
           WHERE b.id = ANY ($1)"#,
        boards as &[BoardId],
    )
    .map(|row| Known {
        board: BoardId(row.board),
        tricks: row.tricks,
        reviews: row.reviewed.into_iter().map(ResultId).zip(row.reviews).collect(),
    });
    Ok(query.fetch_all(db).await?)
}
