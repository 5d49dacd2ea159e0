//! Two house processes behind one that has every other role: at rest, at play, and when one is killed.

use std::time::Duration;

use anyhow::Result;
use gps_testing::{Caller, Server, eventually};
use tokio::time::Instant;

use super::crowd::{Crowd, Habits};
use super::table::RETRY;
use super::usage::Usage;
use super::{Figures, free_address};

pub(super) async fn time(
    server: &mut Server,
    fours: &[[Caller; 4]],
    pace: Duration,
    figures: &mut Figures,
) -> Result<()> {
    // Its Postgres goes on running.
    server.kill();
    let (data, listen) = (server.cluster().with_file_name(""), free_address()?);
    let data = ("GPS_DATA_DIR", &*data.to_string_lossy());
    let roles = ("GPS_ROLES", "duplicate,scoreboard,directory,players,gateway");
    let front = server.beside(&[data, roles, ("GPS_PEERS", &format!("house=http://{listen}"))]);
    let peers = format!("duplicate={}", front.url());
    let house = |listen| {
        server.beside(&[
            data,
            ("GPS_ROLES", "house"),
            ("GPS_PEERS", &peers),
            ("GPS_LISTEN", listen),
        ])
    };
    let (first, mut second) = (house(&listen), house("127.0.0.1:0"));
    eventually(|| server.count("(SELECT DISTINCT holder FROM house.shards) AS holders"), 2).await;

    let mut crowd =
        Crowd::seat(&front, fours, Habits { pace, closes_after_a_board: false }).await?;
    // Postgres may keep a session's counts back for ten seconds.
    crowd.wait(2 * pace).await?;
    let (usage, before) = (Usage::start(&[&first, &second])?, rows_written(server).await?);
    crowd.wait(2 * pace).await?;
    let rows = (rows_written(server).await? - before) as f64 / (2 * pace).as_secs_f64();
    figures.note(
        format!("{} open tables where nobody moves write", fours.len()),
        rows,
        " rows a second",
        Some(50.0),
    );
    figures.note("  Their two houses take", usage.cores()?.servers.iter().sum(), " cores", None);

    crowd.play().await?;
    crowd.wait(pace).await?;
    let usage = Usage::start(&[&first, &second, &front])?;
    let timing = crowd.watch(4 * pace).await?;
    let (cores, memory) = (usage.cores()?.servers, first.memory().max(second.memory()) as f64);
    figures.note("  At play through a gateway, a move's p99", timing.p99_ms, " ms", None);
    figures.note("  The gateway's process takes", cores[2], " cores", None);
    figures.note("  The gateway's process has", front.memory() as f64, " MiB", None);

    let killed_at = Instant::now();
    second.kill();
    crowd.wait(2 * pace.max(2 * RETRY)).await?;
    let held_up = crowd.take_moves().into_iter().filter(|&(due, had)| had - due > RETRY / 2);
    let last = held_up.map(|(_, had)| had - killed_at).max().unwrap_or_default();
    figures.note(
        "  With one house killed, the last move that it held up came after",
        last.as_secs_f64(),
        " s",
        Some(5.0),
    );

    let usage = Usage::start(&[&first])?;
    crowd.watch(4 * pace).await?;
    let (alone, memory_alone) = (usage.cores()?.servers[0], first.memory() as f64);
    figures.note("  One house alone takes", alone, " cores", None);
    figures.note("  One house alone has", memory_alone, " MiB", None);
    figures.note(
        "  The busier of two takes",
        cores[0].max(cores[1]) / alone,
        " of that CPU",
        Some(0.6),
    );
    figures.note("  The larger of two has", memory / memory_alone, " of that memory", Some(0.6));
    drop((crowd, first));
    // The last process to stop would stop Postgres.
    { front }.kill();
    Ok(())
}

/// The change log drops the rows of the tables' opening a minute later, which is not counted.
async fn rows_written(server: &Server) -> Result<i64> {
    let sql = "SELECT sum(n_tup_ins + n_tup_upd + n_tup_del * (relid <> 'feed.changes'::regclass)::int)::bigint
               FROM pg_stat_all_tables";
    Ok(sqlx::query_scalar(sql).fetch_one(&mut server.database().await).await?)
}
