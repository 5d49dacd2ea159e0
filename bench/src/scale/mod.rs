//! The service at a federation's size.
//!
//! A `crowd` of `table`s plays at the pace of people: on one process, and then on two `houses`. The `lobby` is
//! watched, `robots` play, and an `evening` has everything at once. `usage` says who had the processors.
//! The `soak` is a command of its own.

mod crowd;
mod evening;
mod houses;
mod lobby;
mod robots;
pub(crate) mod soak;
mod table;
mod usage;

use std::net::TcpListener;
use std::time::Duration;

use anyhow::Result;
use gps_testing::{Caller, Server};

use self::crowd::{Crowd, Habits};
use self::usage::Usage;
use crate::report::Figure;
use crate::{Options, Part, house};

#[derive(Default)]
struct Figures(Vec<Figure>);

impl Figures {
    fn note(
        &mut self,
        what: impl Into<String>,
        value: f64,
        unit: &'static str,
        target: Option<f64>,
    ) {
        let figure = Figure { what: what.into(), value, unit, target };
        eprintln!("  {figure}");
        self.0.push(figure);
    }
}

pub(crate) async fn time(server: &mut Server, options: &Options) -> Result<Vec<Figure>> {
    let mut parts = vec![Part::Live, Part::Houses, Part::Lobby, Part::Robots, Part::Evening];
    parts.retain(|&part| options.has(part));
    if parts.is_empty() {
        return Ok(Vec::new());
    }
    eprintln!("Timing the service at scale.");
    let (fours, mut figures) =
        (house::log_in(server, options.live_tables).await?, Figures::default());
    // Seven seconds, unless the run is to be short.
    let pace = options.seconds.mul_f64(1.4);
    for part in parts {
        server.restart(&[]);
        match part {
            Part::Live => live(server, &fours, pace, &mut figures).await?,
            Part::Houses => {
                houses::time(server, &fours[..2 * fours.len() / 5], pace, &mut figures).await?
            }
            Part::Lobby => lobby::time(server, &fours, pace, &mut figures).await?,
            Part::Robots => robots::time(server, &fours, pace, &mut figures).await?,
            _ => evening::time(server, &fours, pace, &mut figures).await?,
        }
        // Quicker than closing them one by one.
        server.kill();
        server.execute("UPDATE house.tables SET closed_at = now() WHERE closed_at IS NULL; DELETE FROM directory.tables").await;
    }
    server.restart(&[]);
    Ok(figures.0)
}

async fn live(
    server: &Server,
    fours: &[[Caller; 4]],
    pace: Duration,
    figures: &mut Figures,
) -> Result<()> {
    let mut crowd =
        Crowd::seat(server, fours, Habits { pace, closes_after_a_board: false }).await?;
    crowd.play().await?;
    crowd.watch(pace).await?;
    let (usage, results) = (Usage::start(&[server])?, server.count("duplicate.results").await);
    let timing = crowd.watch(6 * pace).await?;
    let (cores, results) = (usage.cores()?, server.count("duplicate.results").await - results);
    figures.note(
        format!("{} live tables, with four streams each, make", fours.len()),
        timing.per_second,
        " moves a second",
        None,
    );
    figures.note(
        "  and store",
        results as f64 / (6 * pace).as_secs_f64(),
        " results a second",
        None,
    );
    figures.note("  A move reaches the others, p50", timing.p50_ms, " ms", None);
    figures.note("  A move reaches the others, p99", timing.p99_ms, " ms", Some(25.0));
    figures.note(
        "  The server's memory at the most",
        server.peak_memory() as f64,
        " MiB",
        Some(1536.0),
    );
    cores.note(figures, None);
    Ok(())
}

/// An address on loopback that nothing listens on.
fn free_address() -> Result<String> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string())
}
