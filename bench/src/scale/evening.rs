//! The service as it really runs: analysis, the robot field, ratings and rate limits are on, while programs,
//! pages, a tournament and robots all play. Then many log in at once.

use std::time::Duration;

use anyhow::Result;
use futures_util::future::try_join_all;
use gps_testing::{Caller, PASSWORD, Server};
use serde_json::json;
use tokio::time::Instant;

use super::Figures;
use super::crowd::{Crowd, Habits};
use super::robots::Robots;
use super::usage::Usage;
use crate::http::Http;
use crate::streams::{self, Players};
use crate::{fill, house, tournament};

pub(super) async fn time(
    server: &mut Server,
    fours: &[[Caller; 4]],
    pace: Duration,
    figures: &mut Figures,
) -> Result<()> {
    server.restart(&[
        ("GPS_ANALYSIS", "on"),
        ("GPS_ROBOT_FIELD", "3"),
        ("GPS_DAILY_GAME", "on"),
        ("GPS_RATE_LIMIT", "on"),
    ]);
    let (server, mut rest) = (&*server, fours);
    // With 10,000 live tables these are 2,000, 100, 50 and 10.
    let [programs, pages, entrants, hosts] =
        [(5, 4), (100, 2), (200, 2), (1000, 1)].map(|(share, least)| {
            rest.split_off(..(fours.len() / share).max(least)).unwrap_or_default()
        });
    let director = fill::official(server, "organiser").await;
    let mut crowd =
        Crowd::seat(server, programs, Habits { pace, closes_after_a_board: false }).await?;
    crowd.play().await?;
    let tables = house::open(pages).await?;
    let scripts = house::deal(&tables).await?;

    fill::allow_fits(server, true).await;
    let (usage, start) = (Usage::start(&[server])?, Instant::now());
    crowd.take_moves();
    let robots = Robots::start(server, hosts.as_flattened()).await?;
    let terms = tournament::Options::short(entrants.len(), pace / 10);
    let ((delivery, _), ()) = tokio::try_join!(
        streams::time(
            server,
            Players::Browsers,
            &scripts,
            0..(4 * pace).as_secs().clamp(1, 59) as usize
        ),
        tournament::play(server, &director, entrants.concat(), &terms, drop),
    )?;
    let (moves, cores, robots) =
        (crowd.take_timing(start.elapsed())?, usage.cores()?, robots.finish(Duration::ZERO).await?);
    let what = format!(
        "With everything on, a tournament of {} tables and {} tables of robots",
        entrants.len(),
        4 * hosts.len()
    );
    figures.note(
        format!("{what}, a move at {} programs' tables, p99", programs.len()),
        moves.p99_ms,
        " ms",
        Some(25.0),
    );
    figures.note(
        format!("  A move at {} pages' tables, p99", pages.len()),
        delivery.p99_ms,
        " ms",
        Some(50.0),
    );
    figures.note("  From a robot's move to the next, p50", robots.p50_ms, " ms", None);
    figures.note("  From a robot's move to the next, p99", robots.p99_ms, " ms", None);
    cores.note(figures, None);

    let (people, url, start) =
        (&rest.as_flattened()[..(fours.len() / 4).min(300)], server.url(), Instant::now());
    let log_in = async |player: &Caller| {
        let json = json!({"name": player.name, "password": PASSWORD}).to_string();
        anyhow::Ok(Http::connect(&url).await?.post("/v1/tokens", "", &json).await.is_ok())
    };
    let refused =
        try_join_all(people.iter().map(log_in)).await?.into_iter().filter(|is_in| !is_in).count();
    figures.note(
        format!("Of {} logins at once, the last is answered after", people.len()),
        start.elapsed().as_secs_f64(),
        " s",
        None,
    );
    figures.note("  Refused", refused as f64, "", Some(0.0));
    crowd.wait(pace.saturating_sub(start.elapsed())).await?;
    figures.note(
        "  A move's p99 meanwhile",
        crowd.take_timing(start.elapsed())?.p99_ms,
        " ms",
        Some(25.0),
    );
    Ok(())
}
