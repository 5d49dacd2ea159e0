//! Seasons and clubs' other ladders. They are small, and what they show depends on who looks, so each
//! is read from the database when it is asked for.

use std::cmp::Reverse;

use gps_ids::{ClubId, PlayerId};
use gps_proto::v1::{Ladder, Standing};
use sqlx::{PgConnection, PgExecutor};

use crate::Result;
use crate::people::{self, fold_name};

pub struct Heading {
    pub club: Option<ClubId>,
    pub is_closed: bool,
    /// Without its number of players.
    pub ladder: Ladder,
}

/// A line of a ladder.
pub struct Entry {
    /// Its player, and any partner, as they are stored.
    pub key: (PlayerId, Option<PlayerId>),
    pub standing: Standing,
}

/// Those of these ladders that exist, by id. The inner `SELECT` hides how many are asked for, so that
/// Postgres keeps one plan and does not make another for each call.
pub async fn headings(db: impl PgExecutor<'_>, ids: &[String]) -> Result<Vec<Heading>> {
    let query = sqlx::query!(
        r#"SELECT ladder "id!", club, title "title!", unit "unit!", min_played "min_played!",
            beside "beside!", is_season "season!", by_nights "by_nights!", closed "closed!"
        FROM (SELECT DISTINCT unnest((SELECT $1::text[]))) AS asked (wanted),
            LATERAL (SELECT * FROM scoreboard.club_ladders WHERE ladder = wanted LIMIT 1) AS found
        ORDER BY ladder"#,
        ids,
    )
    .map(|row| Heading {
        club: row.club.clone().map(ClubId),
        is_closed: row.closed,
        ladder: Ladder {
            id: row.id,
            title: row.title,
            unit: row.unit,
            min_played: row.min_played,
            players: 0,
            beside: row.beside,
            club: row.club.unwrap_or_default(),
            season: row.season,
            by_nights: row.by_nights,
        },
    });
    Ok(query.fetch_all(db).await?)
}

/// The ladders of a club, or those that are read in this way and belong to none.
pub async fn of_club(db: &mut PgConnection, club: Option<&ClubId>) -> Result<Vec<Heading>> {
    let query = sqlx::query_scalar!(
        r#"SELECT ladder "id!" FROM scoreboard.club_ladders WHERE coalesce(club, '') = $1"#,
        crate::clubs::key(club),
    );
    let ids = query.fetch_all(&mut *db).await?;
    if ids.is_empty() { Ok(Vec::new()) } else { headings(db, &ids).await }
}

impl Heading {
    /// The whole ladder, best first, as a viewer who may read it sees it. Ties are listed by name.
    pub async fn read(
        self,
        db: &mut PgConnection,
        viewer: Option<PlayerId>,
    ) -> Result<(Ladder, Vec<Entry>)> {
        let rows = sqlx::query!(
            r#"SELECT player_id "player!: PlayerId", partner_id "partner: PlayerId",
                sort_key "sort_key!", figure "figure!", played "played!",
                provisional "provisional!", beside "beside!"
            FROM scoreboard.club_standings WHERE ladder = $1"#,
            self.ladder.id,
        );
        let rows = rows.fetch_all(&mut *db).await?;
        let ids =
            Vec::from_iter(rows.iter().flat_map(|row| [Some(row.player), row.partner]).flatten());
        let people = people::shown(db, &ids, self.club.as_ref(), viewer).await?;
        // A closed season keeps its places, whoever is banned or erased afterwards.
        let nameless = self.is_closed.then(people::Shown::anonymous);
        let ranked =
            |id: PlayerId| people.get(&id).filter(|person| person.may_rank).or(nameless.as_ref());

        let entries = rows.into_iter().filter_map(|row| {
            let player = ranked(row.player)?;
            let partner = match row.partner {
                Some(id) => Some(ranked(id)?),
                None => None,
            };
            let standing = Standing {
                rank: 0,
                player: player.name.clone(),
                player_id: player.id_text(),
                full_name: player.full_name.clone(),
                guest: player.is_guest,
                partner: partner.map(|partner| partner.name.clone()),
                partner_id: partner.map(people::Shown::id_text),
                partner_full_name: partner.map(|partner| partner.full_name.clone()),
                average: row.figure,
                played: row.played,
                provisional: row.provisional,
                ladder: self.ladder.id.clone(),
                beside: row.beside,
            };
            let merit = (row.provisional, Reverse(row.sort_key));
            Some((merit, Entry { key: (row.player, row.partner), standing }))
        });
        let mut entries = Vec::from_iter(entries);
        entries
            .sort_by_cached_key(|(merit, one)| (*merit, fold_name(&one.standing.player), one.key));
        let mut rank = 1;
        for tied in entries.chunk_by_mut(|a, b| a.0 == b.0) {
            tied.iter_mut().for_each(|(_, entry)| entry.standing.rank = rank);
            rank += tied.len() as i32;
        }
        let ladder = Ladder { players: entries.len() as i32, ..self.ladder };
        Ok((ladder, entries.into_iter().map(|(_, entry)| entry).collect()))
    }
}
