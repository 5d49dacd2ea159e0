//! What the organisers' ladders count, as the events service publishes it.

use std::collections::HashMap;

use gps_ids::BoardId;
use gps_platform::Result;
use gps_platform::people::fold_name;
use sqlx::{PgConnection, PgExecutor};
use time::Date;

use super::boards::Scored;

/// Which of the results on `mp` or `imp` an organiser's ladder counts.
pub(crate) struct Rule {
    pub(crate) id: String,
    part_of: String,
    first_day: Option<Date>,
    last_day: Option<Date>,
    sources: Vec<String>,
    series: String,
}

/// As much of an event's session as a rule asks about.
pub(crate) struct Session {
    title: String,
    series: Option<String>,
    day: Date,
    has_club: bool,
    pub(crate) is_members_only: bool,
    pub(crate) is_solo: bool,
}

/// Whether an event is in a series: the one that it was put in, or with none each whose name its
/// title holds. Every event is in the series with no name.
pub fn is_in_series(title: &str, own_series: Option<&str>, series: &str) -> bool {
    match own_series {
        _ if series.is_empty() => true,
        Some(own) => fold_name(own) == fold_name(series),
        None => fold_name(title).contains(&fold_name(series)),
    }
}

impl Rule {
    /// Whether it counts a result that counts on the given ladder of all time.
    pub(crate) fn counts(&self, ladder: &str, result: &Scored, session: Option<&Session>) -> bool {
        let day = session
            .map(|session| session.day)
            .or(result.played_at.map(|time| time.to_utc().date()));
        self.part_of == ladder
            && self.sources.contains(&result.source)
            && self.first_day.is_none_or(|first| day >= Some(first))
            && self.last_day.is_none_or(|last| day <= Some(last))
            && session.is_none_or(|event| {
                !event.has_club && is_in_series(&event.title, event.series.as_deref(), &self.series)
            })
    }
}

pub(crate) async fn rules(db: impl PgExecutor<'_>) -> Result<Vec<Rule>> {
    let query = sqlx::query_as!(
        Rule,
        r#"SELECT id "id!", part_of "part_of!", first_day, last_day, sources "sources!", series "series!"
           FROM events.ladder_rules ORDER BY id"#,
    );
    Ok(query.fetch_all(db).await?)
}

/// The session of each of these boards that belongs to an event.
pub(crate) async fn sessions(
    db: &mut PgConnection,
    boards: &[BoardId],
) -> Result<HashMap<BoardId, Session>> {
    let query = sqlx::query!(
        r#"SELECT id, title "title!", (played_at AT TIME ZONE 'UTC')::date "day!", series,
            club IS NOT NULL "has_club!", NOT clubs.may_read(club, NULL) "is_members_only!",
               is_solo "is_solo!"
           FROM duplicate.boards JOIN events.session_days USING (event_id, session)
           WHERE id = ANY ($1)"#,
        boards as &[BoardId],
    )
    .map(|row| {
        let (title, series, day) = (row.title, row.series, row.day);
        let (has_club, is_members_only) = (row.has_club, row.is_members_only);
        (
            BoardId(row.id),
            Session { title, series, day, has_club, is_members_only, is_solo: row.is_solo },
        )
    });
    Ok(query.fetch_all(db).await?.into_iter().collect())
}

/// Marks each board that an organiser's ladder did count or may now count, after it has been
/// defined or removed. Its totals are published again, since another least number of boards changes
/// who is provisional. The caller holds the scorer's lock.
pub async fn rescore_ladder(tx: &mut PgConnection, id: &str) -> Result<()> {
    sqlx::query!(
        "WITH scorer AS (
             UPDATE duplicate.scorer SET batch = batch + 1 RETURNING batch
         ), published AS (
             UPDATE duplicate.totals SET batch = scorer.batch FROM scorer WHERE ladder = $1
         )
         INSERT INTO duplicate.marks (board_id)
         SELECT board_id FROM duplicate.credits WHERE ladder = $1::text
         UNION
         SELECT board_id
         FROM events.ladder_rules l, duplicate.results r JOIN duplicate.boards b ON b.id = board_id
              LEFT JOIN events.session_days s USING (event_id, session)
         WHERE l.id = $1 AND s.club IS NULL AND source = ANY (sources) AND (method = 'mp') = (part_of = 'mp')
           AND daterange(first_day, last_day, '[]')
               @> (coalesce(s.played_at, r.played_at) AT TIME ZONE 'UTC')::date",
        id,
    )
    .execute(tx)
    .await?;
    Ok(())
}
