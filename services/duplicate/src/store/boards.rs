//! Reading boards and their results.

use gps_bridge::BySeat;
use gps_ids::{BoardId, ClubId, EventId, PlayerId, ResultId};
use gps_platform::Result;
use sqlx::{PgConnection, PgExecutor, PgPool};
use time::{Date, OffsetDateTime};

pub(crate) struct Board {
    pub(crate) id: BoardId,
    pub(crate) event_id: Option<EventId>,
    /// Its number in the event.
    pub(crate) session: Option<i32>,
    pub(crate) number: i32,
    pub(crate) dealer: String,
    pub(crate) vulnerable: String,
    pub(crate) deal: Option<String>,
    pub(crate) method: String,
    pub(crate) field: i32,
    pub(crate) open: bool,
}

/// Those of the boards that exist, by id.
pub(crate) async fn boards(db: impl PgExecutor<'_>, ids: &[BoardId]) -> Result<Vec<Board>> {
    let query = sqlx::query_as!(
        Board,
        r#"SELECT id, event_id "event_id: EventId", session, number, dealer, vulnerable, deal, method, field,
                  EXISTS (SELECT FROM duplicate.secret_boards WHERE board_id = id) "open!"
           FROM duplicate.boards WHERE id = ANY ($1) ORDER BY id"#,
        ids as &[BoardId],
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn ids_after(
    db: impl PgExecutor<'_>,
    after: BoardId,
    most: i64,
) -> Result<Vec<BoardId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id: BoardId" FROM duplicate.boards WHERE id > $1 ORDER BY id LIMIT $2"#,
        after.0,
        most,
    );
    Ok(query.fetch_all(db).await?)
}

/// As much of a result as scoring needs.
pub(crate) struct Scored {
    pub(crate) board_id: BoardId,
    pub(crate) north: Option<PlayerId>,
    pub(crate) east: Option<PlayerId>,
    pub(crate) south: Option<PlayerId>,
    pub(crate) west: Option<PlayerId>,
    pub(crate) score_ns: Option<i32>,
    pub(crate) award_ns: Option<String>,
    pub(crate) award_ew: Option<String>,
    pub(crate) ruling: Option<String>,
    pub(crate) tables: i32,
    pub(crate) source: String,
    pub(crate) deserted: Vec<String>,
    pub(crate) played_at: Option<OffsetDateTime>,
}

impl Scored {
    pub(crate) fn players(&self) -> BySeat<Option<PlayerId>> {
        BySeat([self.north, self.east, self.south, self.west])
    }

    pub(crate) fn is_of_four_robots(&self) -> bool {
        self.players().0.iter().all(|player| player.is_some_and(PlayerId::is_robot))
    }
}

/// By board, and then in the order stored.
pub(crate) async fn scores(db: impl PgExecutor<'_>, boards: &[BoardId]) -> Result<Vec<Scored>> {
    let query = sqlx::query_as!(
        Scored,
        r#"SELECT board_id, north "north: PlayerId", east "east: PlayerId",
                  south "south: PlayerId", west "west: PlayerId",
                  score_ns, award_ns, award_ew, ruling, tables, source, deserted, played_at
           FROM duplicate.results WHERE board_id = ANY ($1) ORDER BY board_id, id"#,
        boards as &[BoardId],
    );
    Ok(query.fetch_all(db).await?)
}

/// All of a result.
pub(crate) struct Line {
    pub(crate) scored: Scored,
    pub(crate) id: ResultId,
    /// Whom an event's file named, clockwise from North, if a merge has seated someone else.
    pub(crate) named: Vec<Option<PlayerId>>,
    pub(crate) is_corrected: bool,
    pub(crate) contract: Option<String>,
    pub(crate) declarer: Option<String>,
    pub(crate) tricks: Option<i32>,
    pub(crate) lead: Option<String>,
    pub(crate) calls: String,
    pub(crate) cards: String,
    pub(crate) alerts: Vec<String>,
}

/// By board, and then in the order that an event gave them or that they came in.
pub(crate) async fn lines(db: &mut PgConnection, boards: &[BoardId]) -> Result<Vec<Line>> {
    let query = sqlx::query!(
        r#"SELECT board_id, north "north: PlayerId", east "east: PlayerId",
                  south "south: PlayerId", west "west: PlayerId",
                  score_ns, award_ns, award_ew, ruling, tables, source, deserted, played_at,
                  id, contract, declarer, tricks, lead, calls, cards, alerts,
            named "named: Vec<Option<PlayerId>>",
            position IS NOT NULL AND EXISTS (SELECT FROM duplicate.corrections WHERE result_id = id) "is_corrected!"
           FROM duplicate.results WHERE board_id = ANY ($1) ORDER BY board_id, position, id"#,
        boards as &[BoardId],
    )
    .map(|row| Line {
        scored: Scored {
            board_id: BoardId(row.board_id),
            north: row.north,
            east: row.east,
            south: row.south,
            west: row.west,
            score_ns: row.score_ns,
            award_ns: row.award_ns,
            award_ew: row.award_ew,
            ruling: row.ruling,
            tables: row.tables,
            source: row.source,
            deserted: row.deserted,
            played_at: row.played_at,
        },
        id: ResultId(row.id),
named: row.named.unwrap_or_default(),
is_corrected: row.is_corrected,
        contract: row.contract,
        declarer: row.declarer,
        tricks: row.tricks,
        lead: row.lead,
        calls: row.calls,
        cards: row.cards,
        alerts: row.alerts,
    });
    Ok(query.fetch_all(db).await?)
}

/// Whether someone may see a board, and its club; or `None` if there is no such board.
pub(crate) async fn may_see(
    db: &PgPool,
    board: BoardId,
    viewer: Option<PlayerId>,
) -> Result<Option<(bool, Option<ClubId>)>> {
    let query = sqlx::query!(
        r#"SELECT duplicate.may_see(id, $2) "may_see!", duplicate.club_of(id) club
        FROM duplicate.boards WHERE id = $1"#,
        board.0,
        viewer as Option<PlayerId>,
    );
    Ok(query.map(|row| (row.may_see, row.club.map(ClubId))).fetch_optional(db).await?)
}

pub(crate) struct Played {
    pub(crate) board_id: BoardId,
    pub(crate) played_at: OffsetDateTime,
    pub(crate) lines: i64,
}

/// Which of a player's boards are wanted.
pub(crate) struct Filter {
    pub(crate) first_day: Option<Date>,
    pub(crate) last_day: Option<Date>,
    pub(crate) utc_offset_minutes: i32,
    pub(crate) partner: Option<PlayerId>,
}

/// A player's boards that the viewer may see, and may see the player on, newest first.
pub(crate) async fn played(
    db: &PgPool,
    player: PlayerId,
    viewer: Option<PlayerId>,
    filter: &Filter,
    before: Option<(OffsetDateTime, BoardId)>,
    most: i64,
) -> Result<Vec<Played>> {
    let (time, board) = before.unzip();
    let query = sqlx::query_as!(
        Played,
        r#"SELECT board_id, played_at,
                  (SELECT count(*) FROM duplicate.results r WHERE r.board_id = p.board_id) "lines!"
           FROM duplicate.played p
           WHERE player_id = $1 AND duplicate.may_see(board_id, $2)
            AND (NOT EXISTS (SELECT FROM players.people WHERE id IN ($1, $9) AND unnamed) OR (
                SELECT event_id IS NULL OR clubs.may_name($1, duplicate.club_of(id), $2)
                    AND clubs.may_name($9, duplicate.club_of(id), $2)
                FROM duplicate.boards WHERE id = p.board_id
            ))
             AND (played_at, board_id) < (coalesce($3::timestamptz, 'infinity'), coalesce($4::bigint, 0))
             AND ($6::date IS NULL AND $7::date IS NULL OR daterange($6, $7, '[]') @> coalesce(
                 (SELECT played_on FROM duplicate.boards b JOIN events.session_days USING (event_id, session)
                  WHERE b.id = p.board_id),
                 (played_at AT TIME ZONE 'UTC' + make_interval(mins => $8))::date
             ))
             AND ($9::bigint IS NULL OR EXISTS (
                 SELECT FROM duplicate.results r WHERE r.board_id = p.board_id
                   AND ($1, $9) IN ((north, south), (south, north), (east, west), (west, east))
             ))
           ORDER BY played_at DESC, board_id DESC LIMIT $5"#,
        player.0,
        viewer as Option<PlayerId>,
        time,
        board as Option<BoardId>,
        most,
        filter.first_day,
        filter.last_day,
        filter.utc_offset_minutes,
        filter.partner as Option<PlayerId>,
    );
    Ok(query.fetch_all(db).await?)
}
