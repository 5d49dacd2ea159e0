//! Making the engine's nights of the stored results.
//!
//! Boards, lines and pairs are put in a fixed order, so that the same results give the same last bits.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use futures_util::TryStreamExt;
use gps_bridge::{BySeat, BySide, Method, Points, Score, Side};
use gps_ids::PlayerId;
use gps_platform::{Error, Result};
use gps_rating::{Board, Line, Night, Ranked, Results};
use sqlx::PgConnection;
use time::{Date, OffsetDateTime};

use crate::Scope;

/// The id of a night of ranked boards. Any other has its event's.
pub(crate) const AT_TABLES: i64 = 0;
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

pub(crate) async fn results(snapshot: &mut PgConnection, scope: &Scope) -> Result<Results> {
    let (people, mut results) = (People::read(snapshot).await?, Results::default());
    let sessions = sessions(snapshot, scope).await?;
    let events = Vec::from_iter(sessions.chunk_by(|a, b| a.event_id == b.event_id));
    for events in events.chunks(EVENTS_AT_A_TIME) {
        let blanks = event_boards(snapshot, events).await?;
        add_boards(snapshot, blanks, &people, &mut results).await?;
        add_rankings(snapshot, events, &people, &mut results).await?;
    }
    if scope.0.is_none() {
        let blanks = ranked_boards(snapshot).await?;
        add_boards(snapshot, blanks, &people, &mut results).await?;
    }
    Ok(results)
}

/// In order of event, and then of session. The service's rating is public, so it has only public events.
async fn sessions(snapshot: &mut PgConnection, scope: &Scope) -> Result<Vec<Session>> {
    let query = sqlx::query_as!(
        Session,
        r#"SELECT event_id "event_id!", session "session!", method "method!", day "day!"
           FROM events.rated_sessions
           WHERE coalesce(club, '') = ANY (CASE WHEN $1::text IS NOT NULL THEN ARRAY[$1] ELSE ARRAY(
               SELECT id FROM clubs.settings WHERE clubs.may_read(id, NULL)
               EXCEPT SELECT club FROM ratings.left_out
               UNION SELECT ''
           ) END)
           ORDER BY event_id, session"#,
        scope.club(),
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
    people: &People,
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
            nights.push(Night {
                id,
                day,
                boards: own.iter().map(empty).collect(),
                ranking: vec![],
            });
        }
        add_lines(snapshot, &mut nights, &places, people).await?;
        for night in &mut nights {
            for board in &mut night.boards {
                board.lines.sort_unstable_by_key(|line| line.players.0);
            }
            results.add(night);
        }
    }
    Ok(())
}

/// `places` has each board's night, and its place in that.
async fn add_lines(
    snapshot: &mut PgConnection,
    nights: &mut [Night],
    places: &HashMap<i64, (usize, usize)>,
    people: &People,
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
            players: BySeat(seats.map(|id| Some(people.player(id?, time)))),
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
    people: &People,
    results: &mut Results,
) -> Result<()> {
    let firsts = HashMap::<_, _>::from_iter(events.iter().map(|all| (all[0].event_id, &all[0])));
    let query = sqlx::query!(
        r#"SELECT event_id "event!", members "members!", direction, figure "figure!", boards
           FROM events.rated_entries WHERE event_id = ANY ($1) ORDER BY event_id, members"#,
        &Vec::from_iter(firsts.keys().copied()),
    );
    for rows in query.fetch_all(snapshot).await?.chunk_by(|a, b| a.event == b.event) {
        let &Session { event_id: id, day, ref method, .. } = firsts[&rows[0].event];
        let (method, time) = (stored(method)?, day.midnight().assume_utc());
        let ranking = rows.iter().map(|row| {
            Ok(Ranked {
                players: [0, 1].map(|own| Some(people.player(*row.members.get(own)?, time))),
                direction: row.direction.as_deref().map(stored).transpose()?,
                method,
                figure: Points::from_units(row.figure),
                boards: row.boards.map(i32::unsigned_abs),
            })
        });
        results.add(&Night { id, day, boards: vec![], ranking: ranking.collect::<Result<_>>()? });
    }
    Ok(())
}

/// Who the engine takes each id for.
struct People {
    /// Merged guests, and those whom a file named as one of our robots.
    others: HashMap<i64, i64>,
    /// When each version of the robots came, the latest first.
    robots: Vec<(OffsetDateTime, i32)>,
}

impl People {
    async fn read(snapshot: &mut PgConnection) -> Result<Self> {
        let others = sqlx::query!(
            r#"SELECT id "id!", players.same_as(id) "other!" FROM players.people
               WHERE merged_into IS NOT NULL
               UNION ALL
               SELECT id, -1 FROM players.people
               WHERE name_key ~ '^robot-' AND name ~ '^robot-[0-9]{1,9}$' AND guest"#,
        );
        let others = others.map(|row| (row.id, row.other)).fetch_all(&mut *snapshot).await?;
        let robots =
            sqlx::query!("SELECT since, version FROM ratings.robot_versions ORDER BY since DESC");
        let robots = robots.map(|row| (row.since, row.version)).fetch_all(snapshot).await?;
        Ok(Self { others: others.into_iter().collect(), robots })
    }

    /// All robots of one version are the same program, and have that version below zero as their id.
    fn player(&self, id: i64, time: OffsetDateTime) -> PlayerId {
        let player = PlayerId(self.others.get(&id).copied().unwrap_or(id));
        if !player.is_robot() {
            return player;
        }
        let version = self.robots.iter().find(|&&(since, _)| since <= time);
        PlayerId(-version.map_or(1, |&(_, version)| i64::from(version)))
    }
}

fn stored<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::Internal(format!("the stored value {text:?} cannot be read")))
}
