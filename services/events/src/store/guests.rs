//! Guests and their merges, through the view and functions that the players service publishes.

use std::collections::HashSet;

use gps_bridge_files::{Person, fold_name};
use gps_ids::{ClubId, EventId, PlayerId};
use gps_platform::{Result, clubs};
use sqlx::{PgConnection, PgExecutor};

pub(crate) struct Member {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) is_guest: bool,
    pub(crate) is_bot: bool,
    pub(crate) is_banned: bool,
    pub(crate) is_deleted: bool,
    /// A guest's.
    pub(crate) club: Option<ClubId>,
}

pub(crate) struct Guest {
    pub(crate) id: PlayerId,
    /// Whoever has their results.
    pub(crate) holder: PlayerId,
    pub(crate) person: Person,
    /// A club has listed them with no number, and no event names them yet. So they are whoever a file
    /// first gives that name, with any number.
    pub(crate) takes_number: bool,
}

struct GuestRow {
    id: PlayerId,
    holder: PlayerId,
    name: String,
    member_number: Option<String>,
    issuer: Option<String>,
    takes_number: bool,
}

impl From<GuestRow> for Guest {
    fn from(row: GuestRow) -> Self {
        let mut person = Person::named(row.name);
        (person.member_number, person.issuer) = (row.member_number, row.issuer);
        Self { id: row.id, holder: row.holder, person, takes_number: row.takes_number }
    }
}

/// A club's guests who share a name or a number with one of these people, and those in `also`, by id.
/// A visitor's name is no link.
pub(crate) async fn alike(
    tx: &mut PgConnection,
    club: Option<&ClubId>,
    people: &[&Person],
    also: &HashSet<PlayerId>,
) -> Result<Vec<Guest>> {
    let named = people.iter().filter(|person| !person.is_visitor());
    let numbers = people.iter().filter_map(|person| person.member_number.as_deref());
    let query = sqlx::query_as!(
        GuestRow,
        r#"SELECT id "id!", players.same_as(id) "holder!", name "name!", member_number, issuer,
            member_number IS NULL AND club IS NOT NULL
                AND NOT EXISTS (SELECT FROM events.entries WHERE members @> ARRAY[id])
                "takes_number!"
        FROM players.guests
        WHERE coalesce(club, '') = $4 AND (name_key = ANY ($1) OR number_key = ANY ($2)) OR id = ANY ($3)
           ORDER BY id"#,
        &Vec::from_iter(named.map(|person| fold_name(&person.name))),
        &Vec::from_iter(numbers.map(fold_name)),
        &Vec::from_iter(also.iter().map(|id| id.0)),
        clubs::key(club),
    );
    Ok(query.map(Guest::from).fetch_all(tx).await?)
}

/// Those of these guests whom no other event names.
pub(crate) async fn only_in(
    tx: &mut PgConnection,
    event: EventId,
    guests: &HashSet<PlayerId>,
) -> Result<HashSet<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: PlayerId" FROM unnest($2::bigint[]) AS id
           WHERE NOT EXISTS (SELECT FROM events.entries WHERE members @> ARRAY[id] AND event_id <> $1)
             AND NOT EXISTS (SELECT FROM events.teams WHERE members @> ARRAY[id] AND event_id <> $1)"#,
        event.0,
        &Vec::from_iter(guests.iter().map(|id| id.0)),
    );
    Ok(query.fetch_all(tx).await?.into_iter().collect())
}

/// Makes a guest of each of these people, and returns their ids.
pub async fn add(
    tx: &mut PgConnection,
    club: Option<&ClubId>,
    people: &[&Person],
) -> Result<Vec<PlayerId>> {
    let (names, keys, numbers, issuers): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (people.iter())
        .map(|one| {
            (one.name.clone(), fold_name(&one.name), one.member_number.clone(), one.issuer.clone())
        })
        .collect();
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: PlayerId" FROM players.add_guests($1, $2, $3, $4, $5) AS id"#,
        &names,
        &keys,
        &numbers as &[Option<String>],
        &issuers as &[Option<String>],
        club.map(|club| club.0.as_str()),
    );
    Ok(query.fetch_all(tx).await?)
}

pub(crate) async fn rename(tx: &mut PgConnection, guests: &[(PlayerId, &String)]) -> Result<()> {
    if guests.is_empty() {
        return Ok(());
    }
    let (ids, names, keys): (Vec<_>, Vec<_>, Vec<_>) =
        guests.iter().map(|&(id, name)| (id.0, name.clone(), fold_name(name))).collect();
    let query = sqlx::query!("SELECT players.rename_guests($1, $2, $3)", &ids, &names, &keys);
    Ok(query.execute(tx).await.map(drop)?)
}

/// These guests by id: as themselves, or else each as whoever has their results. An account has no
/// member number, so it takes the guest's, unless it is banned or deleted.
pub(crate) async fn people(
    db: &mut PgConnection,
    ids: &[PlayerId],
    after_merges: bool,
) -> Result<Vec<Guest>> {
    let query = sqlx::query_as!(
        GuestRow,
        r#"SELECT own.id "id!", holder.id "holder!", holder.name "name!",
                  numbered.member_number "member_number?", numbered.issuer "issuer?", false "takes_number!"
           FROM players.people own
           JOIN players.people holder ON holder.id
               = CASE WHEN own.merged_into IS NULL OR NOT $2 THEN own.id ELSE players.same_as(own.id) END
           LEFT JOIN LATERAL (
               SELECT member_number, issuer FROM players.guests g
               WHERE g.id IN (own.id, holder.id) AND member_number IS NOT NULL
                 AND (holder.guest OR NOT holder.banned)
               ORDER BY issuer IS NOT NULL, g.id <> holder.id LIMIT 1
           ) AS numbered ON true
           WHERE own.id = ANY ($1) ORDER BY own.id"#,
        ids as &[PlayerId],
        after_merges,
    );
    Ok(query.map(Guest::from).fetch_all(db).await?)
}

/// The first event with no results in which these two, or guests merged into them, are both entered.
pub(crate) async fn ranked_together(
    tx: &mut PgConnection,
    [one, other]: [PlayerId; 2],
) -> Result<Option<EventId>> {
    let query = sqlx::query_scalar!(
        r#"WITH merged AS (
            SELECT unnest(players.with_merged(holder)) AS id, holder
            FROM unnest(ARRAY[$1, $2]::bigint[]) AS holder
        )
           SELECT event_id "id: EventId"
           FROM merged JOIN events.entries ON members @> ARRAY[merged.id]
                JOIN events.events e ON e.id = event_id
           WHERE e.results = 0
           GROUP BY event_id HAVING count(DISTINCT holder) = 2 ORDER BY event_id LIMIT 1"#,
        one.0,
        other.0,
    );
    Ok(query.fetch_optional(tx).await?)
}

/// Whoever has this person's results.
pub(crate) async fn holder(tx: &mut PgConnection, person: PlayerId) -> Result<Member> {
    let query = sqlx::query_as!(
        Member,
        r#"SELECT id "id!", name "name!", guest "is_guest!", bot "is_bot!", banned "is_banned!",
            deleted "is_deleted!", club "club: ClubId"
           FROM players.people WHERE id = (SELECT players.same_as($1))"#,
        person.0,
    );
    Ok(query.fetch_one(tx).await?)
}

/// Merges a guest into a host, or with none undoes the merge.
pub(crate) async fn set_host(
    tx: &mut PgConnection,
    guest: PlayerId,
    host: Option<PlayerId>,
) -> Result<()> {
    let query =
        sqlx::query!("SELECT players.merge_guest($1, $2)", guest.0, host as Option<PlayerId>);
    Ok(query.execute(tx).await.map(drop)?)
}

pub(crate) async fn give_number(tx: &mut PgConnection, guest: PlayerId, of: &Person) -> Result<()> {
    let query = sqlx::query!(
        "SELECT players.number_guest($1, $2, $3)",
        guest.0,
        of.member_number,
        of.issuer
    );
    Ok(query.execute(tx).await.map(drop)?)
}

/// A guest as they are stored, whether or not they are merged.
pub struct Stored {
    pub id: PlayerId,
    pub name: String,
    pub(crate) member_number: Option<String>,
    pub(crate) issuer: Option<String>,
    pub(crate) club: Option<ClubId>,
    pub(crate) merged_into: Option<PlayerId>,
    pub(crate) is_hidden: bool,
}

/// The guest of this `~ID` in any club, or those of this name in the clubs of these keys.
pub(crate) async fn named(
    db: impl PgExecutor<'_>,
    reference: &str,
    club_keys: &[String],
) -> Result<Vec<Stored>> {
    let id = gps_platform::people::id_in(reference);
    let query = sqlx::query_as!(
        Stored,
        r#"SELECT id "id!", name "name!", member_number, issuer, club "club: ClubId",
            merged_into "merged_into: PlayerId", unnamed "is_hidden!"
        FROM players.guests WHERE id = $1 OR coalesce(club, '') = ANY ($3) AND name_key = $2
        ORDER BY id LIMIT 20"#,
        id as Option<PlayerId>,
        id.is_none().then(|| fold_name(reference)),
        club_keys,
    );
    Ok(query.fetch_all(db).await?)
}

/// The ids of the clubs in which someone is a director or a manager.
pub(crate) async fn clubs_directed_by(
    db: impl PgExecutor<'_>,
    who: PlayerId,
) -> Result<Vec<String>> {
    let query = sqlx::query_scalar!(
        r#"SELECT club "club!" FROM clubs.memberships WHERE player_id = $1 AND role >= 2"#,
        who.0
    );
    Ok(query.fetch_all(db).await?)
}

pub(crate) async fn is_member(tx: &mut PgConnection, club: &ClubId, who: PlayerId) -> Result<bool> {
    let query = sqlx::query!(
        "SELECT role FROM clubs.memberships WHERE club = $1 AND player_id = $2",
        &club.0,
        who.0
    );
    Ok(query.fetch_optional(tx).await?.is_some())
}

/// Those of these people who have been erased.
pub(crate) async fn erased(tx: &mut PgConnection, ids: &[PlayerId]) -> Result<Vec<PlayerId>> {
    let query = sqlx::query_scalar!(
        r#"SELECT id "id!: PlayerId" FROM players.people WHERE deleted AND id = ANY ($1)"#,
        ids as &[PlayerId]
    );
    Ok(query.fetch_all(tx).await?)
}

/// Tells the seasons of each event that this guest is in, and of their club, whose fixed handicaps
/// follow merges too.
pub(crate) async fn events_changed(tx: &mut PgConnection, guest: &Stored) -> Result<()> {
    let query = sqlx::query!(
        "SELECT clubs.mark_season($2, NULL) UNION ALL
        SELECT events.changed(id) FROM events.of_people(players.with_merged($1)) AS id",
        guest.id.0,
        guest.club.as_deref(),
    );
    Ok(query.execute(tx).await.map(drop)?)
}
