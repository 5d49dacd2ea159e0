//! Events, their sessions and their files.

use gps_bridge_files::{Club, Event, Kind, Session, TeamScoring};
use gps_duplicate::event_boards::{self, Heading};
use gps_duplicate::is_in_series;
use gps_ids::{ClubId, EventId, PlayerId};
use gps_platform::{Error, Result, clubs};
use gps_proto::v1::{self, EventKind};
use sqlx::{PgConnection, PgPool};

use crate::Official;
use crate::upload::{EventFile, lines};

const KINDS: [(Kind, EventKind); 3] = [
    (Kind::Pairs, EventKind::Pairs),
    (Kind::Individual, EventKind::Individual),
    (Kind::Teams, EventKind::Teams),
];
const TEAM_SCORINGS: [(TeamScoring, v1::TeamScoring); 4] = [
    (TeamScoring::VictoryPoints, v1::TeamScoring::VictoryPoints),
    (TeamScoring::Imps, v1::TeamScoring::Imps),
    (TeamScoring::PointABoard, v1::TeamScoring::PointABoard),
    (TeamScoring::Knockout, v1::TeamScoring::Knockout),
];

pub(crate) async fn heading(db: &mut PgConnection, id: EventId) -> Result<Heading> {
    let heading = event_boards::headings(db, &[id]).await?.pop();
    heading.ok_or_else(|| Error::NotFound(format!("there is no event {id}")))
}

/// It is `None` too if there is no such event.
pub(crate) async fn club_of(db: &PgPool, id: EventId) -> Result<Option<ClubId>> {
    let query =
        sqlx::query_scalar!(r#"SELECT club "club: ClubId" FROM events.events WHERE id = $1"#, id.0);
    Ok(query.fetch_optional(db).await?.flatten())
}

/// Whether a list is by the day of play, and where its last page ended.
type Order = (bool, Option<[i64; 2]>);

/// The events that a viewer may read, the last imported or played first. Each is a day, counted from
/// 1970 or else 0, and an id.
pub(crate) async fn list(
    db: &PgPool,
    viewer: Option<PlayerId>,
    (by_date, after): Order,
    most: i64,
) -> Result<Vec<[i64; 2]>> {
    let [day, id] = after.unwrap_or([i64::MAX; 2]);
    let query = sqlx::query!(
        r#"SELECT day "day!", event_id "id!" FROM events.session_days, LATERAL (
            SELECT CASE WHEN $4 THEN (played_at AT TIME ZONE 'UTC')::date - DATE '1970-01-01'
                ELSE 0 END::bigint AS day
        ) AS d
        WHERE session = 1 AND (day, event_id) < ($1, $2) AND coalesce(club, '') NOT IN (
            SELECT id FROM clubs.settings WHERE members_only AND NOT clubs.may_read(id, $5)
        )
        ORDER BY 1 DESC, 2 DESC LIMIT $3"#,
        day,
        id,
        most,
        by_date,
        viewer as Option<PlayerId>,
    );
    Ok(query.map(|row| [row.day, row.id]).fetch_all(db).await?)
}

/// The same, for one club's events in a series.
pub(crate) async fn of_club(
    db: &PgPool,
    club: &ClubId,
    series: &str,
    (by_date, after): Order,
    most: i64,
) -> Result<Vec<[i64; 2]>> {
    let [day, id] = after.unwrap_or([i64::MAX; 2]);
    // The inner `SELECT`s hide the values, so that Postgres keeps one plan and makes no other for each call.
    let query = sqlx::query!(
        r#"SELECT number "day!", id "id!", title "title!", series FROM events.nights, LATERAL (
            SELECT CASE WHEN (SELECT $4::bool) THEN day - DATE '1970-01-01' ELSE 0 END::bigint AS number
        ) AS d
        WHERE coalesce(club, '') = (SELECT $5::text) AND (number, id) < ((SELECT $1::bigint), (SELECT $2::bigint))
        ORDER BY 1 DESC, 2 DESC LIMIT (SELECT $3::bigint)"#,
        day,
        id,
        series.is_empty().then_some(most),
        by_date,
        &club.0,
    );
    let rows = query.fetch_all(db).await?.into_iter();
    let rows = rows.filter(|row| is_in_series(&row.title, row.series.as_deref(), series));
    Ok(rows.take(most as usize).map(|row| [row.day, row.id]).collect())
}

/// Those of a club's events that a file resembles.
pub(crate) struct Alike {
    /// It says all that the file does.
    pub(crate) content: Option<EventId>,
    /// That one came with the same file of hands.
    pub(crate) has_these_hands: bool,
    /// It has the file's results, or came from these very bytes, but has less of the rest.
    pub(crate) results: Option<EventId>,
    /// The latest with the same title, date and session.
    pub(crate) heading: Option<EventId>,
}

pub(crate) async fn alike(
    tx: &mut PgConnection,
    club: Option<&ClubId>,
    file: &EventFile,
) -> Result<Alike> {
    let query = sqlx::query_as!(
        Alike,
        r#"WITH alike AS MATERIALIZED (
            SELECT id, fingerprint, heading_key, file, hands_file FROM events.events
            WHERE coalesce(club, '') = $6 AND (fingerprint IN ($1, $2) OR heading_key = $3)
        )
        SELECT (SELECT id FROM alike WHERE fingerprint = $1) "content: EventId",
            EXISTS (SELECT FROM alike WHERE fingerprint = $1 AND hands_file = $5) "has_these_hands!",
            (SELECT max(id) FROM alike WHERE fingerprint = $2 OR heading_key = $3 AND file = $4)
                "results: EventId",
            (SELECT max(id) FROM alike WHERE heading_key = $3) "heading: EventId""#,
        file.fingerprint.whole,
        file.fingerprint.results,
        file.heading_key(),
        file.bytes,
        file.hands,
        clubs::key(club),
    );
    Ok(query.fetch_one(tx).await?)
}

/// An event that says the same as this one under another club, or under none, if both are public.
pub(crate) async fn public_twin(
    tx: &mut PgConnection,
    id: EventId,
) -> Result<Option<(EventId, Option<String>)>> {
    let query = sqlx::query!(
        "SELECT twin.id, twin.club FROM events.events own JOIN events.events twin USING (fingerprint)
        WHERE own.id = $1 AND twin.id <> $1
          AND clubs.may_read(own.club, NULL) AND clubs.may_read(twin.club, NULL)
        ORDER BY twin.id LIMIT 1",
        id.0,
    );
    Ok(query.map(|row| (EventId(row.id), row.club)).fetch_optional(tx).await?)
}

/// Stores a file and its heading: over the event that it corrects, or as a new one.
pub(crate) async fn put(
    tx: &mut PgConnection,
    corrects: Option<EventId>,
    file: &EventFile,
    by: &Official,
    series: Option<&str>,
) -> Result<EventId> {
    let club = file.event.club.as_ref();
    let query = sqlx::query_scalar!(
        r#"WITH corrected AS (
               UPDATE events.events
               SET title = $2, heading_key = $3, fingerprint = $4, method = $5, club_name = $6,
                   club_number = $7, imported_by = $8, file = nullif($9, ''::bytea), imported_at = now(),
                series = coalesce($12, series),
                   hands_file = coalesce($10, hands_file)
               WHERE id = $1 RETURNING id
           ), made AS (
               INSERT INTO events.events (
                   title, heading_key, fingerprint, method, club_name, club_number, imported_by, file,
                   hands_file, club, series, boards, results
               )
               SELECT $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 0, 0 WHERE $1 IS NULL RETURNING id
           )
           SELECT id "id!: EventId" FROM (TABLE corrected UNION ALL TABLE made) AS event"#,
        corrects as Option<EventId>,
        file.event.title,
        file.heading_key(),
        file.fingerprint.whole,
        file.method.to_string(),
        club.map(|club| club.name.as_str()),
        club.map(|club| club.number.as_str()),
        by.id.0,
        file.bytes,
        file.hands,
        by.club.as_deref(),
        series,
    );
    Ok(query.fetch_one(tx).await?)
}

/// Stores an event's sessions, so that boards can be put in them.
pub(crate) async fn put_sessions(tx: &mut PgConnection, id: EventId, event: &Event) -> Result<()> {
    let sessions = event.sessions.iter().map(|one| (one.name.clone(), one.date.or(event.date)));
    let only = event.sessions.is_empty().then(|| (event.session.clone(), event.date));
    let (names, dates): (Vec<_>, Vec<_>) = sessions.chain(only).unzip();
    sqlx::query!(
        "INSERT INTO events.sessions (event_id, name, played_on, number)
         SELECT $1, * FROM unnest($2::text[], $3::date[]) WITH ORDINALITY
         ON CONFLICT (event_id, number) DO UPDATE SET name = excluded.name, played_on = excluded.played_on",
        id.0,
        &names,
        &dates as &[Option<time::Date>],
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// Notes an event's kind and size, and deletes the sessions that it no longer has. Its boards must
/// have left those first.
pub(crate) async fn trim_and_count(
    tx: &mut PgConnection,
    id: EventId,
    event: &Event,
) -> Result<()> {
    let kind = KINDS.iter().find(|(own, _)| *own == event.kind).map(|(_, kind)| *kind);
    let scoring = TEAM_SCORINGS.iter().find(|(own, _)| *own == event.team_scoring);
    let scoring = scoring.filter(|_| event.kind == Kind::Teams).map(|(_, scoring)| *scoring);
    sqlx::query!(
        "WITH gone AS (DELETE FROM events.sessions WHERE event_id = $1 AND number > $2)
         UPDATE events.events SET kind = $3, team_scoring = $4, boards = $5, results = $6 WHERE id = $1",
        id.0,
        event.sessions.len().max(1) as i32,
        kind.unwrap_or_default().as_str_name(),
        scoring.unwrap_or_default().as_str_name(),
        event.boards.len() as i32,
        lines(event).count() as i32,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// An event with its heading, club and sessions, and nothing else.
pub(crate) async fn outline(db: &mut PgConnection, heading: &Heading) -> Result<Event> {
    let query = sqlx::query!(
        "SELECT name, played_on, club_name, club_number
         FROM events.sessions JOIN events.events ON id = event_id WHERE id = $1 ORDER BY number",
        heading.id.0,
    );
    let mut event = Event::default();
    for row in query.fetch_all(db).await? {
        let mut session = Session::default();
        (session.name, session.date) = (row.name, row.played_on);
        event.sessions.push(session);
        event.club = row.club_name.zip(row.club_number).map(|known| {
            let mut club = Club::default();
            (club.name, club.number) = known;
            club
        });
    }
    event.date = event.sessions.first().and_then(|first| first.date);
    if event.sessions.len() == 1 {
        event.session = event.sessions.remove(0).name;
    }
    let listed = &heading.event;
    let kind = KINDS.iter().find(|(_, kind)| *kind == listed.kind());
    let scoring = TEAM_SCORINGS.iter().find(|(_, scoring)| *scoring == listed.team_scoring());
    event.kind = kind.map(|(own, _)| *own).unwrap_or_default();
    event.team_scoring = scoring.map(|(own, _)| *own).unwrap_or_default();
    (event.title, event.method) = (listed.title.clone(), Some(heading.method));
    Ok(event)
}

pub(crate) async fn has_hands_file(db: &mut PgConnection, id: EventId) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT hands_file IS NOT NULL "has!" FROM events.events WHERE id = $1"#,
        id.0,
    );
    Ok(query.fetch_one(db).await?)
}

pub(crate) async fn put_hands_file(tx: &mut PgConnection, id: EventId, bytes: &[u8]) -> Result<()> {
    let update =
        sqlx::query!("UPDATE events.events SET hands_file = $2 WHERE id = $1", id.0, bytes);
    Ok(update.execute(tx).await.map(drop)?)
}

/// Deletes an event with its sessions and entries.
pub(crate) async fn delete(tx: &mut PgConnection, id: EventId) -> Result<()> {
    sqlx::query!("DELETE FROM events.events WHERE id = $1", id.0).execute(tx).await?;
    Ok(())
}

/// The file that an event came from, if it has one.
pub(crate) async fn file(db: &mut PgConnection, id: EventId) -> Result<Option<Vec<u8>>> {
    let query = sqlx::query_scalar!("SELECT file FROM events.events WHERE id = $1", id.0);
    Ok(query.fetch_one(db).await?)
}

/// Empties the list of events whose entries the migration made, and returns it. The row locks make
/// another caller wait until this transaction ends.
pub(crate) async fn take_awaiting_upgrade(tx: &mut PgConnection) -> Result<Vec<EventId>> {
    let delete = sqlx::query_scalar!(
        r#"DELETE FROM events.awaiting_upgrade RETURNING event_id "id: EventId""#
    );
    Ok(delete.fetch_all(tx).await?)
}

pub(crate) async fn set_series(tx: &mut PgConnection, id: EventId, series: &str) -> Result<()> {
    let update = sqlx::query!(
        "UPDATE events.events SET series = nullif($2, '') WHERE id = $1",
        id.0,
        series
    );
    Ok(update.execute(tx).await.map(drop)?)
}

/// The imported ones, in order of id.
pub(crate) async fn of_no_club(tx: &mut PgConnection) -> Result<Vec<EventId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id: EventId" FROM events.events
        WHERE club IS NULL AND fingerprint IS NOT NULL ORDER BY id"#
    );
    Ok(query.fetch_all(tx).await?)
}

/// One of these events, and one of the club's that says the same.
pub(crate) async fn first_twin(
    tx: &mut PgConnection,
    club: &ClubId,
    ids: &[EventId],
) -> Result<Option<(EventId, EventId)>> {
    let query = sqlx::query!(
        "SELECT own.id, twin.id twin FROM events.events own JOIN events.events twin USING (fingerprint)
        WHERE own.id = ANY ($2) AND twin.club = $1 ORDER BY own.id LIMIT 1",
        &club.0,
        ids as &[EventId],
    );
    Ok(query.map(|row| (EventId(row.id), EventId(row.twin))).fetch_optional(tx).await?)
}

pub(crate) async fn move_into(tx: &mut PgConnection, club: &ClubId, ids: &[EventId]) -> Result<()> {
    let query = sqlx::query!("SELECT events.move_into($1, $2)", &club.0, ids as &[EventId]);
    Ok(query.execute(tx).await.map(drop)?)
}
