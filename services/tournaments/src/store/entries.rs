//! Entries, their members, and those who want a partner.

use std::collections::HashMap;

use gps_bridge::Side;
use gps_duplicate::stored;
use gps_ids::{EntryId, PlayerId, TableId, TournamentId};
use gps_platform::people::{ANONYMOUS, fold_name};
use gps_platform::{Error, Result, input, people};
use gps_proto::limits;
use sqlx::{PgConnection, PgExecutor};
use time::OffsetDateTime;

use crate::field::{Account, Entry, Member};
use crate::tournament::Tournament;

/// The account that has this name or `~ID`, and can play.
pub(crate) async fn account(db: impl PgExecutor<'_>, name: &str) -> Result<Account> {
    let name = input::line("a name", name, limits::LINE_CHARS)?;
    let id = people::id_in(name);
    let query = sqlx::query_as!(
        Account,
        r#"SELECT id "id!: PlayerId", name "name!", bot "is_bot!" FROM players.people
           WHERE (id = $1 OR name_key = $2) AND NOT (guest OR banned OR players.is_robot(id))"#,
        id as Option<PlayerId>,
        id.is_none().then(|| fold_name(name)),
    );
    let unknown =
        || Error::NotFound(format!("there is no player {} with an account", input::quoted(name)));
    query.fetch_optional(db).await?.ok_or_else(unknown)
}

/// A tournament's entries, or only those that name one of some players. Those with numbers come first.
pub(crate) async fn of(
    db: &mut PgConnection,
    tournament: TournamentId,
    naming: Option<&[PlayerId]>,
) -> Result<Vec<Entry>> {
    let ids = match naming {
        Some(players) => {
            sqlx::query_scalar!(
                "SELECT entry_id FROM tournaments.members WHERE tournament_id = $1 AND player_id = ANY ($2)",
                tournament.0,
                players as &[PlayerId],
            )
            .fetch_all(&mut *db)
            .await?
        }
        None => {
            sqlx::query_scalar!("SELECT id FROM tournaments.entries WHERE tournament_id = $1", tournament.0)
                .fetch_all(&mut *db)
                .await?
        }
    };
    with_ids(db, tournament, &ids).await
}

pub(crate) async fn find(
    db: &mut PgConnection,
    tournament: TournamentId,
    id: EntryId,
) -> Result<Entry> {
    let unknown = || Error::NotFound(format!("tournament {tournament} has no entry {id}"));
    with_ids(db, tournament, &[id.0]).await?.pop().ok_or_else(unknown)
}

async fn with_ids(
    db: &mut PgConnection,
    tournament: TournamentId,
    ids: &[i64],
) -> Result<Vec<Entry>> {
    let query = sqlx::query!(
        r#"SELECT e.id, number, e.name, direction, withdrawn, player_id, p.name "player!", bot "bot!",
               unnamed "unnamed!", place, accepted, active, card, table_id, seat,
               table_id IS NOT NULL AND NOT EXISTS (
                   SELECT FROM directory.presence d
                   WHERE d.table_id = m.table_id AND d.player_id = m.player_id AND d.seat IS NOT NULL
               ) "absent!"
           FROM tournaments.entries e JOIN tournaments.members m ON entry_id = e.id
               JOIN players.people p ON p.id = player_id
           WHERE e.id = ANY ($2) AND e.tournament_id = $1 ORDER BY number, e.id, place, active"#,
        tournament.0,
        ids,
    );
    let mut entries: Vec<Entry> = Vec::new();
    for row in query.fetch_all(db).await? {
        let member = Member {
            account: Account { id: PlayerId(row.player_id), name: row.player, is_bot: row.bot },
            is_unnamed: row.unnamed,
            place: row.place,
            has_accepted: row.accepted,
            is_active: row.active,
            card: row.card,
            table: row.table_id.map(TableId),
            seat: row.seat,
            is_absent: row.absent,
        };
        match entries.last_mut().filter(|entry| entry.id.0 == row.id) {
            Some(entry) => entry.members.push(member),
            None => entries.push(Entry {
                id: EntryId(row.id),
                number: row.number,
                name: row.name,
                direction: row.direction.as_deref().map(stored).transpose()?,
                is_withdrawn: row.withdrawn,
                members: vec![member],
            }),
        }
    }
    Ok(entries)
}

/// How many entries there are, whether or not they stand, and how many have numbers.
pub(crate) async fn count(tx: &mut PgConnection, tournament: TournamentId) -> Result<[i64; 2]> {
    let query = sqlx::query!(
        r#"SELECT count(*) "all!", count(number) "numbered!" FROM tournaments.entries
           WHERE tournament_id = $1"#,
        tournament.0,
    );
    Ok(query.map(|row| [row.all, row.numbered]).fetch_one(tx).await?)
}

/// An entry that nobody has accepted yet.
pub(crate) async fn insert(
    tx: &mut PgConnection,
    tournament: TournamentId,
    name: &str,
    players: &[PlayerId],
) -> Result<EntryId> {
    let query = sqlx::query_scalar!(
        r#"WITH made AS (
               INSERT INTO tournaments.entries (tournament_id, name) VALUES ($1, $2) RETURNING id
           )
           INSERT INTO tournaments.members (entry_id, player_id, tournament_id, place, accepted, card)
           SELECT id, player, $1, place - 1, false, coalesce((
               SELECT card FROM tournaments.members WHERE player_id = player AND card <> ''
               ORDER BY tournament_id DESC LIMIT 1
           ), '')
           FROM made, unnest($3::bigint[]) WITH ORDINALITY AS named (player, place)
           RETURNING entry_id "id: EntryId""#,
        tournament.0,
        name,
        players as &[PlayerId],
    );
    Ok(query.fetch_one(tx).await?)
}

/// These players accept an entry, and so want a partner no longer.
pub(crate) async fn accept(
    tx: &mut PgConnection,
    entry: EntryId,
    players: &[PlayerId],
) -> Result<()> {
    let query = sqlx::query!(
        "WITH accepted AS (
             UPDATE tournaments.members SET accepted = true WHERE entry_id = $1 AND player_id = ANY ($2)
             RETURNING tournament_id, player_id
         )
         DELETE FROM tournaments.partners_wanted WHERE (tournament_id, player_id) IN (TABLE accepted)",
        entry.0,
        players as &[PlayerId],
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn delete(tx: &mut PgConnection, entries: &[EntryId]) -> Result<()> {
    let query =
        sqlx::query!("DELETE FROM tournaments.entries WHERE id = ANY ($1)", entries as &[EntryId]);
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn withdraw(tx: &mut PgConnection, entry: EntryId) -> Result<()> {
    let query =
        sqlx::query!("UPDATE tournaments.entries SET withdrawn = true WHERE id = $1", entry.0);
    Ok(query.execute(tx).await.map(drop)?)
}

/// Numbers these entries in turn, after `last`. Each may have a direction.
pub(crate) async fn number(
    tx: &mut PgConnection,
    last: i32,
    entries: &[(EntryId, Option<Side>)],
) -> Result<()> {
    let (ids, directions): (Vec<_>, Vec<_>) =
        entries.iter().map(|&(id, side)| (id, side.map(|side| side.to_string()))).unzip();
    let query = sqlx::query!(
        "UPDATE tournaments.entries e SET number = $1::int + place, direction = side
         FROM unnest($2::bigint[], $3::text[]) WITH ORDINALITY AS given (id, side, place)
         WHERE e.id = given.id",
        last,
        &ids as &[EntryId],
        &directions as &[Option<String>],
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// Gives a member's place and seat to a substitute, or with none to a robot.
pub(crate) async fn replace(
    tx: &mut PgConnection,
    entry: EntryId,
    player: PlayerId,
    substitute: Option<PlayerId>,
) -> Result<()> {
    let query = sqlx::query!(
        "WITH gone AS (
             UPDATE tournaments.members SET active = false WHERE entry_id = $1 AND player_id = $2
             RETURNING *
         )
         INSERT INTO tournaments.members
             (entry_id, player_id, tournament_id, place, accepted, card, table_id, seat)
         SELECT entry_id, $3, tournament_id, place, true, card, table_id, seat FROM gone
         WHERE $3::bigint IS NOT NULL
         ON CONFLICT (entry_id, player_id) DO UPDATE
         SET active = true, table_id = excluded.table_id, seat = excluded.seat",
        entry.0,
        player.0,
        substitute as Option<PlayerId>,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn forget(tx: &mut PgConnection, entry: EntryId, player: PlayerId) -> Result<()> {
    let query = sqlx::query!(
        "DELETE FROM tournaments.members WHERE entry_id = $1 AND player_id = $2",
        entry.0,
        player.0,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// Gives a member the place that a robot has had since they were replaced.
pub(crate) async fn restore(tx: &mut PgConnection, entry: EntryId, player: PlayerId) -> Result<()> {
    let query = sqlx::query!(
        "UPDATE tournaments.members SET active = true WHERE entry_id = $1 AND player_id = $2",
        entry.0,
        player.0,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn set_card(
    tx: &mut PgConnection,
    entry: EntryId,
    player: PlayerId,
    card: &str,
) -> Result<()> {
    let query = sqlx::query!(
        "UPDATE tournaments.members SET card = $3 WHERE entry_id = $1 AND player_id = $2",
        entry.0,
        player.0,
        card,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// Notes each player's table and seat. With none, they sit out.
pub(crate) async fn seat(
    tx: &mut PgConnection,
    tournament: TournamentId,
    seats: Vec<(PlayerId, Option<TableId>, Option<String>)>,
) -> Result<()> {
    let (players, tables, seats): (Vec<_>, Vec<_>, Vec<_>) = seats.into_iter().collect();
    let query = sqlx::query!(
        "UPDATE tournaments.members m SET table_id = given.table_id, seat = given.seat
         FROM unnest($2::bigint[], $3::bigint[], $4::text[]) AS given (player_id, table_id, seat)
         WHERE tournament_id = $1 AND m.player_id = given.player_id AND accepted",
        tournament.0,
        &players as &[PlayerId],
        &tables as &[Option<TableId>],
        &seats as &[Option<String>],
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// Those of the players who are playing in another tournament for pairs or teams, or have entered one
/// that would be on between these times.
pub(crate) async fn busy(
    tx: &mut PgConnection,
    tournament: TournamentId,
    players: &[PlayerId],
    [from, until]: [OffsetDateTime; 2],
    counts_future: bool,
) -> Result<Vec<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT player_id "id: PlayerId"
           FROM tournaments.members m JOIN tournaments.entries e ON e.id = entry_id
               JOIN tournaments.tournaments t ON t.id = m.tournament_id, LATERAL (
                   SELECT starts_at + make_interval(mins => rounds * boards_per_round * minutes_per_board)
               ) AS expected (ends_at)
           WHERE player_id = ANY ($2) AND accepted AND active AND NOT withdrawn AND t.id <> $1
               AND format <> 'FORMAT_SOLO' AND CASE state
                   WHEN 'STATE_RUNNING' THEN $3 <= greatest(ends_at, now())
                   WHEN 'STATE_OPEN' THEN $5 AND starts_at < $4 AND $3 < ends_at
               END"#,
        tournament.0,
        players as &[PlayerId],
        from,
        until,
        counts_future,
    );
    Ok(query.fetch_all(tx).await?)
}

/// What may keep someone out of a tournament.
pub(crate) struct Standing {
    pub(crate) is_member: bool,
    pub(crate) may_read: bool,
    pub(crate) has_visited: bool,
    pub(crate) blocks_caller: bool,
}

pub(crate) async fn standing(
    tx: &mut PgConnection,
    tournament: &Tournament,
    player: PlayerId,
    caller: PlayerId,
) -> Result<Standing> {
    let query = sqlx::query_as!(
        Standing,
        r#"SELECT EXISTS (SELECT FROM clubs.memberships WHERE club = $2 AND player_id = $3) "is_member!",
               clubs.may_read($2, $3) "may_read!",
               EXISTS (
                   SELECT FROM tournaments.visitors WHERE tournament_id = $1 AND player_id = $3
               ) "has_visited!",
               EXISTS (SELECT FROM lobby.blocks WHERE player_id = $3 AND other_id = $4) "blocks_caller!""#,
        tournament.id.0,
        tournament.club.as_deref(),
        player.0,
        caller.0,
    );
    Ok(query.fetch_one(tx).await?)
}

pub(crate) async fn add_visitor(
    tx: &mut PgConnection,
    tournament: TournamentId,
    player: PlayerId,
) -> Result<()> {
    let query = sqlx::query!(
        "INSERT INTO tournaments.visitors VALUES ($1, $2) ON CONFLICT DO NOTHING",
        tournament.0,
        player.0,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn want_partner(
    tx: &mut PgConnection,
    tournament: TournamentId,
    player: PlayerId,
    is_wanted: bool,
) -> Result<()> {
    let query = sqlx::query!(
        "WITH gone AS (
             DELETE FROM tournaments.partners_wanted WHERE tournament_id = $1 AND player_id = $2 AND NOT $3
         )
         INSERT INTO tournaments.partners_wanted SELECT $1, $2 WHERE $3 ON CONFLICT DO NOTHING",
        tournament.0,
        player.0,
        is_wanted,
    );
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn partners_wanted(
    db: &mut PgConnection,
    tournament: TournamentId,
    is_inside: bool,
) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT CASE WHEN unnamed AND NOT $2 THEN $3 ELSE name END "name!"
           FROM tournaments.partners_wanted JOIN players.people ON id = player_id
           WHERE tournament_id = $1 AND NOT banned ORDER BY name_key LIMIT $4"#,
        tournament.0,
        is_inside,
        ANONYMOUS,
        limits::LISTED_PEOPLE as i64,
    );
    Ok(query.fetch_all(db).await?)
}

/// The mean rating of each entry's players.
pub(crate) async fn ratings(
    db: &mut PgConnection,
    tournament: &Tournament,
) -> Result<HashMap<EntryId, f64>> {
    let query = sqlx::query!(
        r#"SELECT e.id, coalesce(avg(ratings.rating_of(player_id, $2)), 50) "rating!"
           FROM tournaments.entries e LEFT JOIN tournaments.members ON entry_id = e.id
           WHERE e.tournament_id = $1 GROUP BY e.id"#,
        tournament.id.0,
        tournament.club.as_deref(),
    );
    Ok(query.map(|row| (EntryId(row.id), row.rating)).fetch_all(db).await?.into_iter().collect())
}
