//! Tournaments' own rows.

use gps_ids::{ClubId, EventId, PlayerId, TournamentId};
use gps_platform::{Error, Result};
use gps_proto::v1::Scoring;
use gps_proto::v1::tournament::{Format, Movement, Repeat, State};
use sqlx::{PgConnection, PgExecutor, PgPool};
use time::Date;

use crate::tournament::{Clock, Stage, Tournament};

const STAGES: [(Stage, &str); 4] = [
    (Stage::Playing, "playing"),
    (Stage::LastBoards, "last boards"),
    (Stage::TimeUp, "time up"),
    (Stage::Scored, "scored"),
];

/// Those of the tournaments that exist, in the order given.
pub(crate) async fn several(
    db: impl PgExecutor<'_>,
    ids: &[TournamentId],
) -> Result<Vec<Tournament>> {
    let query = sqlx::query!(
        r#"SELECT *, now() "now!", tournaments.now() "clock!" FROM tournaments.tournaments
           WHERE id = ANY ($1) ORDER BY array_position($1, id)"#,
        ids as &[TournamentId],
    )
    .map(|row| Tournament {
        id: TournamentId(row.id),
        title: row.title,
        club: row.club.map(ClubId),
        director: row.director_id.map(PlayerId),
        challenger: row.challenger_id.map(PlayerId),
        daily_on: row.daily_on,
        format: Format::from_str_name(&row.format).unwrap_or_default(),
        scoring: Scoring::from_str_name(&row.scoring).unwrap_or_default(),
        rounds: row.rounds,
        boards_per_round: row.boards_per_round,
        minutes_per_board: row.minutes_per_board,
        movement: Movement::from_str_name(&row.movement).unwrap_or_default(),
        two_winners: row.two_winners,
        is_seeded: row.seeded,
        robots_fill: row.robots_fill,
        hide_standings: row.hide_standings,
        members_only: row.members_only,
        has_own_hands: row.has_own_hands,
        repeat: Repeat::from_str_name(&row.repeat).unwrap_or_default(),
        time_zone: row.time_zone,
        local_time: row.local_time,
        robot_seed: row.robot_seed,
        starts_at: row.starts_at,
        deadline: row.deadline,
        waits: row.waits,
        event: row.event_id.map(EventId),
        state: State::from_str_name(&row.state).unwrap_or_default(),
        round: row.round,
        stage: STAGES
            .iter()
            .find(|(_, name)| *name == row.stage)
            .map_or(Stage::Playing, |own| own.0),
        clock: Clock {
            now: row.clock,
            ends_at: row.round_ends_at,
            paused_at: row.paused_at,
            told: row.told_ends_at,
        },
        note: row.note,
        announcement: row.announcement,
        ended_at: row.ended_at,
        now: row.now,
    });
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn find(db: impl PgExecutor<'_>, id: TournamentId) -> Result<Tournament> {
    let found = several(db, &[id]).await?.pop();
    found.ok_or_else(|| Error::NotFound(format!("there is no tournament {id}")))
}

/// Waits for whoever is changing a tournament, and keeps others out until the transaction ends.
pub(crate) async fn hold(tx: &mut PgConnection, id: TournamentId) -> Result<Tournament> {
    sqlx::query!("SELECT id FROM tournaments.tournaments WHERE id = $1 FOR NO KEY UPDATE", id.0)
        .fetch_optional(&mut *tx)
        .await?;
    find(tx, id).await
}

/// Those who seat players take turns, so that nobody is seated in two tournaments at once.
pub(crate) async fn lock_seating(tx: &mut PgConnection) -> Result<()> {
    Ok(sqlx::query!("SELECT pg_advisory_xact_lock(1728, 192)").execute(tx).await.map(drop)?)
}

/// Stores a new tournament's terms, and returns its id. `None` if its day has a daily game already.
pub(crate) async fn insert(
    tx: &mut PgConnection,
    new: &Tournament,
) -> Result<Option<TournamentId>> {
    let query = sqlx::query_scalar!(
        r#"INSERT INTO tournaments.tournaments (
               title, club, director_id, challenger_id, daily_on, format, scoring, rounds,
               boards_per_round, minutes_per_board, movement, two_winners, robots_fill, hide_standings,
               members_only, has_own_hands, repeat, time_zone, local_time, robot_seed, starts_at,
               deadline, waits, seeded, event_id
           ) VALUES (
               $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19,
               $20, $21, $22, $23, $24, CASE WHEN $5::date IS NULL THEN events.reserve_event() END
           )
           ON CONFLICT DO NOTHING RETURNING id "id: TournamentId""#,
        new.title,
        new.club.as_deref(),
        new.director as Option<PlayerId>,
        new.challenger as Option<PlayerId>,
        new.daily_on,
        new.format.as_str_name(),
        new.scoring.as_str_name(),
        new.rounds,
        new.boards_per_round,
        new.minutes_per_board,
        new.movement.as_str_name(),
        new.two_winners,
        new.robots_fill,
        new.hide_standings,
        new.members_only,
        new.has_own_hands,
        new.repeat.as_str_name(),
        new.time_zone,
        new.local_time,
        new.robot_seed,
        new.starts_at,
        new.deadline,
        new.waits,
        new.is_seeded,
    );
    Ok(query.fetch_optional(tx).await?)
}

/// Stores all that can change of a tournament that is held.
pub(crate) async fn save(tx: &mut PgConnection, held: &Tournament) -> Result<()> {
    let query = sqlx::query!(
        "UPDATE tournaments.tournaments SET (
             rounds, boards_per_round, movement, starts_at, deadline, event_id, state, round, stage,
             round_ends_at, paused_at, told_ends_at, note, announcement, ended_at
         ) = ($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)
         WHERE id = $1",
        held.id.0,
        held.rounds,
        held.boards_per_round,
        held.movement.as_str_name(),
        held.starts_at,
        held.deadline,
        held.event as Option<EventId>,
        held.state.as_str_name(),
        held.round,
        STAGES[held.stage as usize].1,
        held.clock.ends_at,
        held.clock.paused_at,
        held.clock.told,
        held.note,
        held.announcement,
        held.ended_at,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn reserve_event(tx: &mut PgConnection) -> Result<EventId> {
    Ok(sqlx::query_scalar!(r#"SELECT events.reserve_event() "id!: EventId""#).fetch_one(tx).await?)
}

/// The tournaments that may have a step to take.
pub(crate) async fn due(db: &PgPool) -> Result<Vec<TournamentId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: TournamentId" FROM tournaments.tournaments
           WHERE state = 'STATE_OPEN' AND starts_at <= now()
           UNION ALL
           SELECT id FROM tournaments.tournaments t WHERE state = 'STATE_RUNNING' AND CASE format
               WHEN 'FORMAT_SOLO' THEN deadline <= now() OR EXISTS (
                   SELECT FROM tournaments.tables WHERE tournament_id = t.id AND finished AND NOT closed
               )
               ELSE NOT EXISTS (
                   SELECT FROM tournaments.tables
                   WHERE tournament_id = t.id AND round = t.round AND NOT finished
               ) OR paused_at < tournaments.now() - interval '2 hours' OR paused_at IS NULL AND (
                   round_ends_at - tournaments.now() <= interval '4 minutes'
                   OR now() + (round_ends_at - tournaments.now()) - told_ends_at > interval '3 seconds'
               )
           END"#
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn has_daily_game(db: &PgPool, day: Date) -> Result<bool> {
    let query = sqlx::query!("SELECT id FROM tournaments.tournaments WHERE daily_on = $1", day);
    Ok(query.fetch_optional(db).await?.is_some())
}

/// How many tournaments someone has made that have not ended, and how many challenges.
pub(crate) async fn made_by(tx: &mut PgConnection, player: PlayerId) -> Result<[i64; 2]> {
    let query = sqlx::query!(
        r#"SELECT count(*) FILTER (WHERE director_id = $1) "directed!",
                  count(*) FILTER (WHERE challenger_id = $1) "challenges!"
           FROM tournaments.tournaments WHERE state IN ('STATE_OPEN', 'STATE_RUNNING')"#,
        player.0,
    );
    Ok(query.map(|row| [row.directed, row.challenges]).fetch_one(tx).await?)
}

/// Whether someone may make tournaments for a club, or with none for the service.
pub(crate) async fn may_make(
    db: impl PgExecutor<'_>,
    club: Option<&ClubId>,
    player: PlayerId,
) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT clubs.role_of($1, $2) >= 2 OR $1::text IS NULL AND EXISTS (
               SELECT FROM players.people WHERE id = $2 AND role = 'organiser' AND NOT banned
           ) "may!""#,
        club.map(|club| club.0.as_str()),
        player.0,
    );
    Ok(query.fetch_one(db).await?)
}

pub(crate) async fn may_direct(
    db: impl PgExecutor<'_>,
    own: &Tournament,
    player: PlayerId,
) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT tournaments.may_direct($1, $2, $3) "may!""#,
        own.club.as_deref(),
        own.director as Option<PlayerId>,
        player.0,
    );
    Ok(query.fetch_one(db).await?)
}

pub(crate) async fn time_zone(db: &PgPool, club: &ClubId) -> Result<String> {
    let query = sqlx::query_scalar!(
        r#"SELECT time_zone "zone!" FROM clubs.settings WHERE id = $1"#,
        &club.0
    );
    Ok(query.fetch_one(db).await?)
}

/// A page of those that a viewer may see. Each is a time in seconds, negated if they have `ended`,
/// and an id.
pub(crate) async fn list(
    db: &PgPool,
    (club, ended): (Option<&ClubId>, bool),
    viewer: Option<PlayerId>,
    after: Option<[i64; 2]>,
    most: i64,
) -> Result<Vec<[i64; 2]>> {
    let [time, id] = after.unwrap_or([i64::MIN; 2]);
    let query = sqlx::query!(
        r#"SELECT time "time!", id FROM tournaments.tournaments t, LATERAL (
               SELECT coalesce(-extract(epoch FROM ended_at), extract(epoch FROM starts_at), 1e12)::bigint
           ) AS sorted (time)
           WHERE (ended_at IS NOT NULL) = $2 AND ($1::text IS NULL OR club = $1) AND (time, id) > ($4, $5)
               AND (challenger_id IS NULL OR EXISTS (
                   SELECT FROM tournaments.members WHERE tournament_id = t.id AND player_id = $3
               ))
               AND (daily_on IS NULL OR state <> 'STATE_CANCELLED') AND clubs.may_read(club, $3)
           ORDER BY 1, 2 LIMIT $6"#,
        club.map(|club| club.0.as_str()),
        ended,
        viewer as Option<PlayerId>,
        time,
        id,
        most,
    );
    Ok(query.map(|row| [row.time, row.id]).fetch_all(db).await?)
}

/// What a tournament is to one viewer, and what else its message needs.
pub(crate) struct Standpoint {
    pub(crate) director: String,
    pub(crate) entries: i64,
    pub(crate) may_direct: bool,
    pub(crate) is_entered: bool,
    pub(crate) is_invited: bool,
}

/// One for each of the tournaments that exist, in the order given.
pub(crate) async fn standpoints(
    db: &mut PgConnection,
    ids: &[TournamentId],
    viewer: Option<PlayerId>,
) -> Result<Vec<Standpoint>> {
    let query = sqlx::query_as!(
        Standpoint,
        r#"SELECT coalesce((SELECT name FROM players.people WHERE id = director_id), '') "director!",
               (SELECT count(*) FROM tournaments.entries e
                WHERE tournament_id = t.id AND NOT withdrawn AND (number IS NOT NULL OR NOT EXISTS (
                    SELECT FROM tournaments.members WHERE entry_id = e.id AND NOT accepted
                ))) "entries!",
               tournaments.may_direct(club, director_id, $2) "may_direct!",
               coalesce(is_entered, false) "is_entered!",
               coalesce(is_invited AND ended_at IS NULL, false) "is_invited!"
           FROM tournaments.tournaments t, LATERAL (
               SELECT bool_or(accepted) AS is_entered, bool_or(NOT accepted) AS is_invited
               FROM tournaments.members m JOIN tournaments.entries e ON e.id = entry_id
               WHERE m.tournament_id = t.id AND player_id = $2 AND active AND NOT withdrawn
           ) AS own
           WHERE t.id = ANY ($1) ORDER BY array_position($1, t.id)"#,
        ids as &[TournamentId],
        viewer as Option<PlayerId>,
    );
    Ok(query.fetch_all(db).await?)
}
