//! The Set ladder: a rating from games of two or more people.

use gps_ids::PlayerId;
use gps_platform::Result;
use gps_table::set::Round;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use sqlx::PgConnection;

/// Rates a game that has ended. Those who left it count with the sets that they had. Bots are left out.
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
           WHERE NOT bot"#,
        &ids as &[PlayerId],
        &places,
    );
    let people = people.fetch_all(&mut *tx).await?;
    if people.len() < 2 {
        return Ok(());
    }
    let known = people.iter().map(|person| {
        let known = person.skill.zip(person.uncertainty);
        [known.map_or(WengLinRating::new(), |(rating, uncertainty)| WengLinRating {
            rating,
            uncertainty,
        })]
    });
    let known: Vec<_> = known.collect();
    let places = people.iter().map(|person| MultiTeamOutcome::new(person.place as usize));
    let teams: Vec<_> = known.iter().map(|team| &team[..]).zip(places).collect();
    let rated = weng_lin_multi_team(&teams, &WengLinConfig::new()).into_iter().flatten();
    let (skills, uncertainties): (Vec<_>, Vec<_>) =
        rated.map(|r| (r.rating, r.uncertainty)).unzip();
    sqlx::query!(
        "INSERT INTO set_ratings.players AS p
         SELECT *, 1, $4 FROM unnest($1::bigint[], $2::float8[], $3::float8[])
         ON CONFLICT (player_id) DO UPDATE
         SET skill = excluded.skill, uncertainty = excluded.uncertainty, games = p.games + 1, batch = $4",
        &people.iter().map(|person| person.id).collect::<Vec<_>>(),
        &skills,
        &uncertainties,
        batch,
    )
    .execute(tx)
    .await?;
    Ok(())
}
