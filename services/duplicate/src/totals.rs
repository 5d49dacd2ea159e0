//! The scorer: it folds the boards that are marked into each player's totals.
//!
//! A new result moves the points of everyone on its board. So the scorer takes away what the board
//! gave before, and adds what it gives now. All is in integers, so the order makes no difference.

use std::collections::{BTreeMap, BTreeSet};

use gps_bridge::{Method, Side, Total};
use gps_ids::{BoardId, PlayerId};
use gps_platform::{Platform, Result, Topic, people};
use gps_proto::v1::Source;
use serde::Serialize;
use sqlx::PgConnection;

use crate::store::{boards, ladders, stored, totals};
use crate::traveller;

/// Marks in one transaction.
const BATCH: usize = 500;

/// What one board gives its players, in the units of `Points`.
#[derive(PartialEq, Eq, Serialize)]
pub(crate) struct Credit {
    pub(crate) board: BoardId,
    pub(crate) ladder: String,
    pub(crate) players: Vec<PlayerId>,
    pub(crate) points: Vec<i64>,
}

/// By ladder and player.
pub(crate) type Totals = BTreeMap<(String, PlayerId), Total>;

/// Adds credits to totals, or with a sign of -1 takes them away.
pub(crate) fn apply<'a>(
    totals: &mut Totals,
    credits: impl IntoIterator<Item = &'a Credit>,
    sign: i32,
) {
    for credit in credits {
        for (&player, &points) in credit.players.iter().zip(&credit.points) {
            let total = totals.entry((credit.ladder.clone(), player)).or_default();
            total.units += i64::from(sign) * points;
            total.boards += sign;
        }
    }
}

/// Works out from their results what these boards give, in order of id and ladder. One that gives nothing is
/// left out.
pub(crate) async fn earned(db: &mut PgConnection, ids: &[BoardId]) -> Result<Vec<Credit>> {
    let boards = boards::boards(&mut *db, ids).await?;
    let scores = boards::scores(&mut *db, ids).await?;
    let players: BTreeSet<PlayerId> =
        scores.iter().flat_map(|result| result.players().0).flatten().collect();
    let players = Vec::from_iter(players);
    let bots = people::bots(&mut *db, &players).await?;
    let club_ladders = ladders::rules(&mut *db).await?;
    let (sessions, unnamed) = match boards.iter().any(|board| board.event_id.is_some()) {
        true => (ladders::sessions(db, ids).await?, people::unnamed(db, &players).await?),
        false => Default::default(),
    };
    let mut credits = Vec::new();
    for results in scores.chunk_by(|a, b| a.board_id == b.board_id) {
        let Ok(place) = boards.binary_search_by_key(&results[0].board_id, |board| board.id) else {
            continue;
        };
        let (board, session) = (&boards[place], sessions.get(&boards[place].id));
        // These ladders are public.
        if session.is_some_and(|session| session.is_members_only) {
            continue;
        }
        let is_ranked = |player: &PlayerId| {
            !(bots.contains(player) || session.is_some() && unnamed.contains(player))
        };
        let is_matchpoints = stored::<Method>(&board.method)? == Method::Matchpoints;
        let [plain, robots] = match (session.is_some_and(|session| session.is_solo), is_matchpoints)
        {
            (true, true) => ["solo_mp"; 2],
            (true, false) => ["solo_imp"; 2],
            (false, true) => ["mp", "mp-robots"],
            (false, false) => ["imp", "imp-robots"],
        };
        let mut shares = BTreeMap::<&str, Vec<(PlayerId, i64)>>::new();
        for (result, points) in results.iter().zip(traveller::compare(board, results.iter())?) {
            let has_bot = result.players().0.iter().flatten().any(|player| bots.contains(player));
            let (ladder, points) = match points {
                Some(points) if !has_bot => (plain, points),
                // At a self-hosted table the host could tell a bot the cards, so that counts nowhere.
                Some(points) if result.source == Source::House.as_str_name() => (robots, points),
                _ => continue,
            };
            let clubs = club_ladders.iter().filter(|club| club.counts(ladder, result, session));
            let counts_on: Vec<&str> = clubs.map(|club| club.id.as_str()).chain([ladder]).collect();
            for side in Side::ALL {
                let [one, other] = side.seats().map(|seat| result.players()[seat]);
                let partners = one.into_iter().chain(other.filter(|_| other != one));
                for player in partners.filter(is_ranked) {
                    for ladder in &counts_on {
                        shares.entry(ladder).or_default().push((player, points[side].units()));
                    }
                }
            }
        }
        credits.extend(shares.into_iter().map(|(ladder, shares)| {
            let (players, points) = shares.into_iter().unzip();
            Credit { board: board.id, ladder: ladder.to_owned(), players, points }
        }));
    }
    Ok(credits)
}

pub(crate) async fn fold_marks(Platform { db, feed, .. }: Platform) -> Result<()> {
    let mut more = totals::any_marks(&db).await?;
    while more {
        let mut tx = db.begin().await?;
        totals::lock_scorer(&mut tx).await?;
        // The results are read after the marks, so they hold all that those marks were made for.
        let boards = totals::take_marks(&mut tx, BATCH).await?;
        let before = totals::credits(&mut tx, &boards).await?;
        let after = earned(&mut tx, &boards).await?;

        let mut changes = Totals::new();
        apply(&mut changes, &before, -1);
        apply(&mut changes, &after, 1);
        totals::replace_credits(&mut tx, &boards, &after).await?;
        totals::add(&mut tx, &changes).await?;
        tx.commit().await?;
        feed.announce(Topic::Standings);
        more = boards.len() == BATCH;
    }
    Ok(())
}
