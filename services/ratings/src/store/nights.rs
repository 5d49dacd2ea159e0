//! Reading ratings and histories for an answer.

use gps_ids::{ClubId, EventId, PlayerId};
use gps_platform::Result;
use gps_proto::v1::{Expectation, RatingScope};
use gps_rating::Figures;
use sqlx::PgConnection;
use time::Date;

use super::figures::Standing;
use crate::Scope;

/// The most clubs whose ratings of one player are offered.
const SCOPES: i64 = 20;

/// One player's night with one partner.
pub(crate) struct Night {
    pub(crate) player: PlayerId,
    pub(crate) day: Date,
    pub(crate) event: Option<EventId>,
    pub(crate) title: Option<String>,
    pub(crate) partner: Option<PlayerId>,
    pub(crate) boards: i32,
    pub(crate) strength: f64,
    pub(crate) expected: f64,
    pub(crate) deviation: f64,
    pub(crate) actual: f64,
    pub(crate) before: f64,
    pub(crate) after: f64,
    pub(crate) uncertainty: f64,
}

/// What these nights come to.
pub(crate) fn expectation<'a>(nights: impl IntoIterator<Item = &'a Night>) -> Expectation {
    let total = Figures::total(nights.into_iter().map(
        |&Night { boards, expected, deviation, actual, .. }| Figures {
            boards: boards.unsigned_abs(),
            expected,
            deviation,
            actual,
        },
    ));
    let (Figures { boards, expected, actual, .. }, [low, high]) = (total, total.interval());
    Expectation { boards: boards.try_into().unwrap_or(i32::MAX), expected, low, high, actual }
}

/// The nights of these players, in one event or in all, the latest first. An event that has been
/// removed or made private is left out at once, without waiting for the next fit.
pub(crate) async fn of(
    db: &mut PgConnection,
    scope: &Scope,
    players: &[PlayerId],
    event: Option<EventId>,
) -> Result<Vec<Night>> {
    let query = sqlx::query_as!(
        Night,
        r#"SELECT player_id "player!: PlayerId", day "day!", event_id "event: EventId", title "title?",
               partner_id "partner: PlayerId", n.boards "boards!", strength "strength!",
               expected "expected!", deviation "deviation!", actual "actual!", before "before!",
               after "after!", uncertainty "uncertainty!"
           FROM ratings.nights n LEFT JOIN events.headings e ON e.id = event_id
           WHERE ladder = ratings.ladder_of($1) AND player_id = ANY ($2)
               AND ($3::bigint IS NULL OR event_id = $3)
               AND (event_id IS NULL OR e.id IS NOT NULL AND (club = $1 OR clubs.may_read(club, NULL)))
           ORDER BY day DESC, event_id DESC, player_id, partner_id"#,
        scope.club(),
        players as &[PlayerId],
        event as Option<EventId>,
    );
    Ok(query.fetch_all(db).await?)
}

/// The ratings of a player that a viewer may see. One whose name is withheld sees their own.
pub(crate) async fn scopes(
    db: &mut PgConnection,
    player: PlayerId,
    viewer: Option<PlayerId>,
    wanted: &Scope,
) -> Result<Vec<(RatingScope, Standing)>> {
    let query = sqlx::query!(
        r#"SELECT f.club, c.name "name?", rating, uncertainty, boards, provisional
           FROM ratings.players JOIN ratings.fits f USING (ladder)
               JOIN players.people p ON p.id = player_id LEFT JOIN clubs.settings c ON c.id = f.club
           WHERE player_id = $1 AND boards > 0 AND NOT banned AND CASE
               WHEN f.club IS NULL THEN NOT unnamed OR player_id = $2
               ELSE clubs.may_read(f.club, $2) AND clubs.may_name($1, f.club, $2)
           END
           ORDER BY f.club IS NOT DISTINCT FROM $3 DESC, boards DESC LIMIT $4"#,
        player.0,
        viewer as Option<PlayerId>,
        wanted.club(),
        SCOPES,
    )
    .map(|row| {
        let (club, club_name) = (row.club.unwrap_or_default(), row.name.unwrap_or_default());
        let (rating, uncertainty) = (row.rating, row.uncertainty);
        let standing =
            Standing { rating, uncertainty, boards: row.boards, provisional: row.provisional };
        (RatingScope { club, club_name }, standing)
    });
    Ok(query.fetch_all(db).await?)
}

pub(crate) struct Event {
    pub(crate) club: Option<ClubId>,
    pub(crate) is_individual: bool,
    /// After merges.
    pub(crate) players: Vec<PlayerId>,
}

pub(crate) async fn event(db: &mut PgConnection, id: EventId) -> Result<Option<Event>> {
    let query = sqlx::query_as!(
        Event,
        r#"SELECT club "club: ClubId", kind = 'EVENT_KIND_INDIVIDUAL' "is_individual!", ARRAY(
               SELECT players.same_as(id) FROM (
                   SELECT DISTINCT id FROM events.named_people WHERE event_id = $1 AND id IS NOT NULL
               ) AS named
           ) "players!: Vec<PlayerId>"
           FROM events.headings WHERE id = $1"#,
        id.0,
    );
    Ok(query.fetch_optional(db).await?)
}
