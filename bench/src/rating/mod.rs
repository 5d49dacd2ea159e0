//! How long the service takes to fit a federation's rating, and how tables fare meanwhile.

mod federation;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use gps_testing::Server;
use tokio::time::sleep;

use self::federation::{Federation, LINES_A_NIGHT};
use crate::drive::{Protocol, Timing};
use crate::hands::Hand;
use crate::house::Script;
use crate::{Size, fill, house};

/// How long each house table takes over a move.
const PACE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(50);

/// Keeps the job from fitting while the results are loaded, and leaves it everything to write.
const HOLD: &str = "
    SELECT pg_advisory_xact_lock(1729, hashtext('rating'));
    UPDATE ratings.fits SET retry_at = 'infinity';
    TRUNCATE ratings.players, ratings.histories";
const RELEASE: &str = "
    INSERT INTO ratings.marks (club) VALUES (NULL);
    UPDATE ratings.fits SET retry_at = NULL, rest_until = now()";

#[derive(Args)]
pub(crate) struct Options {
    /// How many players
    #[arg(long, default_value_t = 100_000, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(500..=1_000_000))]
    players: u32,
    /// How many lines of travellers; a quarter of them are timed first
    #[arg(long, default_value_t = 10_000_000, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(2000..=100_000_000))]
    lines: u32,
    /// How many house tables play meanwhile, each making a move a second
    #[arg(long, default_value_t = 100, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=100))]
    tables: u32,
}

pub(crate) async fn run(options: &Options) -> Result<()> {
    let mut server = Server::private(&[("GPS_ACCESS_TOKEN_SECONDS", "7200")]);
    fill::fill(&server, Size { players: options.players, results: 0, has_guests: false }).await?;
    let mut federation = Federation::new(options.players as usize);
    let nights = options.lines as usize / LINES_A_NIGHT;
    for nights in [nights / 4, nights] {
        server.execute(HOLD).await;
        let lines = nights * LINES_A_NIGHT;
        eprintln!("Loading {lines} lines.");
        federation.play(&mut server.database().await, nights).await?;
        // The peak of memory is counted from the start.
        server.restart(&[]);
        let tables = house::open(&house::log_in(&server, options.tables).await?).await?;
        let (scripts, waits) = (house::deal(&tables).await?, RefCell::default());
        tokio::select! {
            measured = measure(&server, &federation, lines, &waits) => measured,
            failed = play(&server, &tables, scripts, &waits) => failed,
        }?;
        house::close(&server, &tables).await?;
    }
    Ok(())
}

/// `waits` fills with the time of each move at the tables.
async fn measure(
    server: &Server,
    federation: &Federation,
    lines: usize,
    waits: &RefCell<Vec<Duration>>,
) -> Result<()> {
    let moves_since = async |start: Instant| {
        while waits.borrow().is_empty() {
            sleep(POLL).await;
        }
        Timing::of(waits.take(), start.elapsed())
    };
    let (organiser, start) = (fill::official(server, "organiser").await, Instant::now());
    sleep(3 * PACE).await;
    let (idle, start) = (moves_since(start).await, Instant::now());
    server.execute(RELEASE).await;
    await_fit(server).await?;
    let (first, busy) = (start.elapsed().as_secs_f64(), moves_since(start).await);
    let totals = "SELECT count(*), coalesce(sum(boards), 0) FROM ratings.players";
    let (rated, seats): (i64, i64) =
        sqlx::query_as(totals).fetch_one(&mut server.database().await).await?;
    ensure!(seats as usize >= 4 * lines, "only {} lines were rated; give more players", seats / 4);

    let (newcomer, start) = (format!("newcomer-{lines}"), Instant::now());
    gps_testing::import(&organiser, "", federation.recap(&newcomer)).await.ok();
    await_fit(server).await?;
    let around = format!("/v1/scoreboards/rating?around={newcomer}-0");
    while organiser.get(&around).await.status != 200 {
        ensure!(start.elapsed().as_secs_f64() < 10.0 * first + 60.0, "the night was not rated");
        sleep(POLL).await;
    }
    let night = start.elapsed().as_secs_f64();

    println!("{lines} lines, {rated} players rated");
    println!("  First fit: {first:.1} s, or {:.2} s a million lines", first * 1e6 / lines as f64);
    println!("  From the import of a night to its ratings on the scoreboard: {night:.1} s");
    println!("  The server's peak of memory: {} MiB", server.peak_memory());
    for (when, Timing { count, p50_ms, p99_ms, .. }) in [("before", idle), ("during", busy)] {
        println!("  {count} moves {when} the first fit: median {p50_ms:.1} ms, p99 {p99_ms:.1} ms");
    }
    Ok(())
}

async fn await_fit(server: &Server) -> Result<()> {
    let mut db = server.database().await;
    let state = "SELECT ratings.is_behind(NULL), retry_at IS NOT NULL FROM ratings.fits";
    while let (true, has_failed) =
        sqlx::query_as::<_, (bool, bool)>(state).fetch_one(&mut db).await?
    {
        ensure!(!has_failed, "the fit failed");
        sleep(POLL).await;
    }
    Ok(())
}

/// Plays board after board, and ends only if a move fails.
async fn play<'a>(
    server: &Server,
    tables: &'a [gps_testing::Table],
    mut scripts: Vec<Script<'a>>,
    waits: &RefCell<Vec<Duration>>,
) -> Result<()> {
    let mut client = Protocol::Rest.connect(&server.url()).await?;
    let mut pace = tokio::time::interval(PACE / tables.len() as u32);
    pace.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        for turn in 0..Hand::MOVES {
            for script in &scripts {
                pace.tick().await;
                let sent = Instant::now();
                script.make(&mut client, turn).await?;
                waits.borrow_mut().push(sent.elapsed());
            }
            if turn % 10 == 9 {
                house::attend(tables).await?;
            }
        }
        scripts = house::deal(tables).await?;
    }
}
