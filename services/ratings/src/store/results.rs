//! Making the engine's nights of the stored results.
//!
//! Boards, lines and pairs are put in a fixed order, so that the same results give the same last bits.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use futures_util::TryStreamExt;
use gps_bridge::{BySeat, BySide, Method, Points, Score, Side};
use gps_platform::{Error, Result};
use gps_rating::{Board, Line, Night, Ranked, Results};
use sqlx::PgConnection;
use time::Date;

use super::people::{self, Robots};
use crate::Scope;

/// The id of a night of ranked boards. Any other has its event's.
const AT_TABLES: i64 = 0;
/// Whole nights are read until they have so many boards. Only those are in memory as lines.
const BOARDS_AT_A_TIME: usize = 2000;
const EVENTS_AT_A_TIME: usize = 500;

/// A board, before its lines are read.
struct Blank {
    id: i64,
    method: Method,
    field: u32,
}

/// By the day and the night's id.
type Blanks = BTreeMap<(Date, i64), Vec<Blank>>;

struct Session {
    event_id: i64,
    session: i32,
    method: String,
    day: Date,
}

/// A club's rating reads nothing of any other club.
pub(crate) async fn read(snapshot: &mut PgConnection, scope: &Scope) -> Result<Results> {
    let clubs = match scope.club() {
        Some(club) => vec![club.to_owned()],
        None => public_clubs(snapshot).await?,
    };
    let (robots, mut results) = (Robots::read(snapshot, &clubs).await?, Results::default());
    let sessions = sessions(snapshot, &clubs).await?;
    let events = Vec::from_iter(sessions.chunk_by(|a, b| a.event_id == b.event_id));
    for events in events.chunks(EVENTS_AT_A_TIME) {
        let blanks = event_boards(snapshot, events).await?;
        add_boards(snapshot, blanks, &robots, &mut results).await?;
        add_rankings(snapshot, events, &robots, &mut results).await?;
    }
    if scope.0.is_none() {
        let blanks = ranked_boards(snapshot).await?;
        add_boards(snapshot, blanks, &robots, &mut results).await?;
    }
    Ok(results)
}

/// Those whose events the service's rating takes. The empty id stands for no club.
async fn public_clubs(snapshot: &mut PgConnection) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!" FROM clubs.settings WHERE clubs.may_read(id, NULL)
           EXCEPT SELECT club FROM ratings.left_out
           UNION SELECT ''"#,
    );
    Ok(query.fetch_all(snapshot).await?)
}

/// In order of event, and then of session. `OFFSET 0` makes the plan read each club by its index.
async fn sessions(snapshot: &mut PgConnection, clubs: &[String]) -> Result<Vec<Session>> {
    let query = sqlx::query_as!(
        Session,
        r#"SELECT event_id "event_id!", session "session!", method "method!", day "day!"
           FROM unnest($1::text[]) AS own,
               LATERAL (SELECT * FROM events.rated_sessions WHERE coalesce(club, '') = own OFFSET 0) AS rated
           ORDER BY event_id, session"#,
        clubs,
    );
    Ok(query.fetch_all(snapshot).await?)
}

async fn event_boards(snapshot: &mut PgConnection, events: &[&[Session]]) -> Result<Blanks> {
    let sessions = events.iter().copied().flatten();
    let days =
        HashMap::<_, _>::from_iter(sessions.map(|one| ((one.event_id, one.session), one.day)));
    let query = sqlx::query!(
        r#"SELECT id "id!", event_id "event!", session "session!", method "method!", field "field!"
           FROM duplicate.rated_boards WHERE event_id = ANY ($1)"#,
        &Vec::from_iter(events.iter().map(|sessions| sessions[0].event_id)),
    );
    let mut blanks = Blanks::new();
    for row in query.fetch_all(snapshot).await? {
        let Some(&day) = days.get(&(row.event, row.session)) else { continue };
        let blank =
            Blank { id: row.id, method: stored(&row.method)?, field: row.field.unsigned_abs() };
        blanks.entry((day, row.event)).or_default().push(blank);
    }
    Ok(blanks)
}

/// A board of the pools is played over several days, and counts on the first.
async fn ranked_boards(snapshot: &mut PgConnection) -> Result<Blanks> {
    let query = sqlx::query!(
        r#"SELECT id "id!", method "method!", (first AT TIME ZONE 'UTC')::date "day!"
           FROM duplicate.rated_boards b, LATERAL (
               SELECT min(played_at) AS first, count(*) AS results
               FROM duplicate.rated_results WHERE board_id = b.id
           ) AS r
           WHERE event_id IS NULL AND results > 1"#,
    );
    let (mut rows, mut blanks) = (query.fetch(snapshot), Blanks::new());
    while let Some(row) = rows.try_next().await? {
        let blank = Blank { id: row.id, method: stored(&row.method)?, field: 0 };
        blanks.entry((row.day, AT_TABLES)).or_default().push(blank);
    }
    Ok(blanks)
}

async fn add_boards(
    snapshot: &mut PgConnection,
    mut blanks: Blanks,
    robots: &Robots,
    results: &mut Results,
) -> Result<()> {
    while !blanks.is_empty() {
        let (mut nights, mut places) = (Vec::new(), HashMap::new());
        while places.len() < BOARDS_AT_A_TIME
            && let Some(((day, id), mut own)) = blanks.pop_first()
        {
            own.sort_unstable_by_key(|board| board.id);
            places.extend((0..).zip(&own).map(|(place, board)| (board.id, (nights.len(), place))));
            let empty =
                |&Blank { method, field, .. }: &Blank| Board { method, field, lines: vec![] };
            let night = Night::of_boards(id, day, own.iter().map(empty).collect());
            nights.push(Night { is_one_field: id != AT_TABLES, ..night });
        }
        add_lines(snapshot, &mut nights, &places, robots).await?;
        for night in &mut nights {
            for board in &mut night.boards {
                board.lines.sort_unstable_by_key(|line| line.players.0);
            }
            results.add(night);
        }
    }
    Ok(())
}

/// `places` has each board's night, and its place in that. A line's seats already follow merges.
async fn add_lines(
    snapshot: &mut PgConnection,
    nights: &mut [Night],
    places: &HashMap<i64, (usize, usize)>,
    robots: &Robots,
) -> Result<()> {
    let ids = Vec::from_iter(places.keys().copied());
    let query = sqlx::query!(
        r#"SELECT board_id "board!", north, east, south, west, score_ns, award_ns, award_ew, ruling,
               tables "tables!", played_at, deserted
           FROM duplicate.rated_results WHERE board_id = ANY ($1)"#,
        &ids,
    );
    let mut rows = query.fetch(snapshot);
    while let Some(row) = rows.try_next().await? {
        let (night, board) = places[&row.board];
        let night = &mut nights[night];
        let time = row.played_at.unwrap_or_else(|| night.day.midnight().assume_utc());
        let seats = [row.north, row.east, row.south, row.west];
        let award = |award: Option<String>| stored(&award.unwrap_or_default());
        let score = match row.score_ns {
            Some(score) => Score::Real(score),
            None => Score::Artificial(BySide([award(row.award_ns)?, award(row.award_ew)?])),
        };
        let has_left =
            |side: Side| row.deserted.as_ref().is_some_and(|all| all.contains(&side.to_string()));
        night.boards[board].lines.push(Line {
            players: BySeat(seats.map(|id| Some(robots.player(id?, time)))),
            score,
            ruling: row.ruling.as_deref().map(stored).transpose()?.map(Box::new),
            tables: row.tables.unsigned_abs(),
            deserted: BySide(Side::ALL.map(has_left)),
        });
    }
    Ok(())
}

async fn add_rankings(
    snapshot: &mut PgConnection,
    events: &[&[Session]],
    robots: &Robots,
    results: &mut Results,
) -> Result<()> {
    let firsts = HashMap::<_, _>::from_iter(events.iter().map(|all| (all[0].event_id, &all[0])));
    let query = sqlx::query!(
        r#"SELECT event_id "event!", members "members!", direction, figure "figure!", boards
           FROM events.rated_entries WHERE event_id = ANY ($1) ORDER BY event_id, members"#,
        &Vec::from_iter(firsts.keys().copied()),
    );
    let rows = query.fetch_all(&mut *snapshot).await?;
    let members = Vec::from_iter(rows.iter().flat_map(|row| row.members.iter().copied()));
    let hosts = people::hosts(snapshot, &members).await?;
    for rows in rows.chunk_by(|a, b| a.event == b.event) {
        let &Session { event_id: id, day, ref method, .. } = firsts[&rows[0].event];
        let (method, time) = (stored(method)?, day.midnight().assume_utc());
        let player = |id: &i64| robots.player(*hosts.get(id).unwrap_or(id), time);
        let ranking = rows.iter().map(|row| {
            Ok(Ranked {
                players: [0, 1].map(|own| row.members.get(own).map(player)),
                direction: row.direction.as_deref().map(stored).transpose()?,
                method,
                figure: Points::from_units(row.figure),
                boards: row.boards.map(i32::unsigned_abs),
            })
        });
        results.add(&Night::of_ranking(id, day, ranking.collect::<Result<_>>()?));
    }
    Ok(())
}

fn stored<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::Internal(format!("the stored value {text:?} cannot be read")))
}
