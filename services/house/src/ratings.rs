//! The Set ladder: a rating from games of two or more people.

use std::collections::{BTreeSet, HashMap};

use gps_ids::PlayerId;
use gps_platform::{Result, database};
use gps_table::set::Round;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use sqlx::{PgConnection, PgPool};

/// Rates a game that has ended. Those who left it count with the sets that they had. Bots and deleted accounts are left out.
pub(crate) async fn rate(tx: &mut PgConnection, round: &Round) -> Result<()> {
    if round.scores.len() < 2 || round.scores.iter().all(|score| score.sets == 0) {
        return Ok(());
    }
    let batch =
        sqlx::query_scalar!("UPDATE set_ratings.progress SET batch = batch + 1 RETURNING batch");
    let batch = batch.fetch_one(&mut *tx).await?;
    let (ids, places): (Vec<PlayerId>, Vec<i32>) =
        round.scores.iter().map(|score| (score.id, round.place_of(score) as i32)).unzip();
    let people = sqlx::query!(
        r#"SELECT id "id!", place "place!", skill "skill?", uncertainty "uncertainty?"
           FROM unnest($1::bigint[], $2::integer[]) AS played (id, place)
           JOIN players.people USING (id) LEFT JOIN set_ratings.players ON player_id = id
           WHERE NOT bot AND NOT deleted"#,
        &ids as &[PlayerId],
        &places,
    );
    let people = people.fetch_all(&mut *tx).await?;
    if people.len() < 2 {
        return Ok(());
    }
    let before = people.iter().map(|person| {
        let known = person.skill.zip(person.uncertainty);
        known.map_or(WengLinRating::new(), |(rating, uncertainty)| WengLinRating {
            rating,
            uncertainty,
        })
    });
    let before = Vec::from_iter(before);
    let (ids, places): (Vec<_>, Vec<_>) =
        people.iter().map(|person| (person.id, person.place)).unzip();
    let (skills, uncertainties) = columns(&before);
    sqlx::query!(
        "INSERT INTO set_ratings.results (batch, player_id, place, skill, uncertainty, seat)
         SELECT $1, * FROM unnest($2::bigint[], $3::integer[], $4::float8[], $5::float8[]) WITH ORDINALITY",
        batch,
        &ids,
        &places,
        &skills,
        &uncertainties,
    )
    .execute(&mut *tx)
    .await?;
    let (skills, uncertainties) = columns(&after_game(&before, &places));
    sqlx::query!(
        "INSERT INTO set_ratings.players AS p
         SELECT *, 1, $4 FROM unnest($1::bigint[], $2::float8[], $3::float8[])
         ON CONFLICT (player_id) DO UPDATE
         SET skill = excluded.skill, uncertainty = excluded.uncertainty, games = p.games + 1, batch = $4",
        &ids,
        &skills,
        &uncertainties,
        batch,
    )
    .execute(tx)
    .await?;
    Ok(())
}

fn columns(ratings: &[WengLinRating]) -> (Vec<f64>, Vec<f64>) {
    ratings.iter().map(|one| (one.rating, one.uncertainty)).unzip()
}

fn after_game(before: &[WengLinRating], places: &[i32]) -> Vec<WengLinRating> {
    let places = places.iter().map(|&place| MultiTeamOutcome::new(place as usize));
    let teams = Vec::from_iter(before.chunks(1).zip(places));
    weng_lin_multi_team(&teams, &WengLinConfig::new()).concat()
}

/// Rates every game again, and lists the players whose stored ratings do not follow.
pub async fn check(db: &PgPool) -> Result<Vec<String>> {
    let mut tx = database::snapshot(db).await?;
    let first =
        sqlx::query!("SELECT * FROM set_ratings.brought_forward").fetch_all(&mut *tx).await?;
    let first = first.into_iter().map(|row| {
        (
            row.player_id,
            (WengLinRating { rating: row.skill, uncertainty: row.uncertainty }, row.games),
        )
    });
    let (mut worked, mut wrong) = (HashMap::<_, _>::from_iter(first), BTreeSet::new());
    let agree = |one: &WengLinRating, skill: f64, uncertainty: f64| {
        (one.rating - skill).abs() + (one.uncertainty - uncertainty).abs() < 1e-9
    };

    let results = sqlx::query!("SELECT * FROM set_ratings.results ORDER BY batch, seat")
        .fetch_all(&mut *tx)
        .await?;
    for game in results.chunk_by(|one, other| one.batch == other.batch) {
        let before = game
            .iter()
            .map(|row| WengLinRating { rating: row.skill, uncertainty: row.uncertainty });
        let places = Vec::from_iter(game.iter().map(|row| row.place));
        for (row, after) in game.iter().zip(after_game(&Vec::from_iter(before), &places)) {
            let Some(player) = row.player_id else { continue };
            let (rating, games) = worked.entry(player).or_insert((WengLinRating::new(), 0));
            wrong.extend((!agree(rating, row.skill, row.uncertainty)).then_some(player));
            (*rating, *games) = (after, *games + 1);
        }
    }
    for row in sqlx::query!("SELECT * FROM set_ratings.players WHERE games > 0")
        .fetch_all(&mut *tx)
        .await?
    {
        let follows = worked.remove(&row.player_id).is_some_and(|(rating, games)| {
            games == row.games && agree(&rating, row.skill, row.uncertainty)
        });
        wrong.extend((!follows).then_some(row.player_id));
    }
    wrong.extend(worked.into_keys());
    Ok(wrong
        .iter()
        .map(|player| {
            format!("set: the rating of player {player} does not follow from their games")
        })
        .collect())
}
