//! How long the service takes to fit a federation's rating, and how tables fare meanwhile.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use gps_bridge::Method;
use gps_testing::{Server, Table};
use gps_testing_seasons::clubs::{Chance, day};
use sqlx::{Connection, PgConnection};

use crate::drive::{Protocol, Timing};
use crate::hands::Hand;
use crate::{Size, fill, house};

/// The members of a club, who play once a week. One pair in a night is from the next club.
const MEMBERS: usize = 250;
const TABLES: usize = 12;
const BOARDS_A_ROUND: usize = 2;
const LINES_A_NIGHT: usize = TABLES * TABLES * BOARDS_A_ROUND;
/// Nights that are sent at a time.
const STRIDE: usize = 200;
/// How long each house table takes over a move.
const PACE: Duration = Duration::from_secs(1);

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
    fill::fill(&server, Size { players: options.players, results: 0 }).await?;
    let mut federation = Federation::new(options.players as usize);
    let nights = options.lines as usize / LINES_A_NIGHT;
    for nights in [nights / 4, nights] {
        server.execute(HOLD).await;
        eprintln!("Loading {} lines.", nights * LINES_A_NIGHT);
        federation.play(&mut server.database().await, nights).await?;
        // The peak of memory is counted from the start.
        server.restart(&[]);
        let tables = house::open(&house::log_in(&server, options.tables).await?).await?;
        let (_, idle) =
            play_until(&server, &tables, async || tokio::time::sleep(5 * PACE).await).await?;
        let (first, busy) = play_until(&server, &tables, async || {
            server.execute(RELEASE).await;
            await_fit(&server).await;
        })
        .await?;
        let (organiser, recap) = (fill::official(&server, "organiser").await, federation.recap());
        let (next, _) = play_until(&server, &tables, async || {
            gps_testing::import(&organiser, "", recap.clone()).await.ok();
            await_fit(&server).await;
        })
        .await?;
        let rated = server.count("ratings.players WHERE boards > 0").await;
        let (lines, seconds) = (nights * LINES_A_NIGHT, first.as_secs_f64());
        println!("{lines} lines, {rated} players rated");
        println!(
            "  First fit: {seconds:.1} s, or {:.2} s a million lines",
            seconds * 1e6 / lines as f64
        );
        println!("  From the import of a night to its ratings: {:.1} s", next.as_secs_f64());
        println!("  The server's peak of memory: {} MiB", server.peak_memory());
        for (when, Timing { count, p50_ms, p99_ms, .. }) in [("before", idle), ("during", busy)] {
            println!(
                "  {count} moves {when} the first fit: median {p50_ms:.1} ms, p99 {p99_ms:.1} ms"
            );
        }
    }
    Ok(())
}

/// Keeps the job from fitting while the results are loaded.
const HOLD: &str = "
    SELECT pg_advisory_xact_lock(1729, hashtext('rating'));
    UPDATE ratings.fits SET retry_at = 'infinity';
    TRUNCATE ratings.players, ratings.histories";
const RELEASE: &str = "
    INSERT INTO ratings.marks (club) VALUES (NULL);
    UPDATE ratings.fits SET retry_at = NULL";

async fn await_fit(server: &Server) {
    let mut db = server.database().await;
    let state = "SELECT EXISTS (SELECT FROM ratings.marks), retry_at IS NOT NULL FROM ratings.fits";
    while let (true, has_failed) =
        sqlx::query_as::<_, (bool, bool)>(state).fetch_one(&mut db).await.expect("a row")
    {
        assert!(!has_failed, "the fit failed");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// Plays at the tables until the work is done. It returns how long that took, and how long the moves did.
async fn play_until(
    server: &Server,
    tables: &[Table],
    work: impl AsyncFnOnce(),
) -> Result<(Duration, Timing)> {
    let (mut client, mut waits) = (Protocol::Rest.connect(&server.url()).await?, Vec::new());
    let mut scripts = house::deal(tables).await?;
    let (start, took) = (Instant::now(), std::cell::Cell::new(None));
    let timed = async {
        work().await;
        took.set(Some(start.elapsed()));
    };
    let play = async {
        let mut pace = tokio::time::interval(PACE / tables.len() as u32);
        loop {
            // Once the work is done, the board is finished at full speed.
            for turn in 0..Hand::MOVES {
                for script in &scripts {
                    let is_timed = took.get().is_none();
                    if is_timed {
                        pace.tick().await;
                    }
                    let sent = Instant::now();
                    script.make(&mut client, turn).await?;
                    waits.extend(is_timed.then(|| sent.elapsed()));
                }
                if turn % 10 == 9 {
                    house::attend(tables).await?;
                }
            }
            if let Some(took) = took.get() {
                return anyhow::Ok(took);
            }
            scripts = house::deal(tables).await?;
        }
    };
    let took = tokio::join!(play, timed).0?;
    // The results of those boards must not start a fit of their own.
    server.execute("UPDATE ratings.fits SET rest_until = 'infinity'").await;
    ensure!(!waits.is_empty(), "no move was timed");
    Ok((took, Timing::of(waits, took)))
}

/// Clubs whose players have the ids from 1 up.
struct Federation {
    chance: Chance,
    skills: Vec<f64>,
    nights: usize,
}

impl Federation {
    fn new(players: usize) -> Self {
        let mut chance = Chance::new(1992);
        let levels = Vec::from_iter((0..=players / MEMBERS).map(|_| 3.0 * chance.normal()));
        let skills = (0..=players).map(|id| levels[id / MEMBERS] + 6.0 * chance.normal()).collect();
        Self { chance, skills, nights: 0 }
    }

    fn clubs(&self) -> usize {
        (self.skills.len() - 1) / MEMBERS
    }

    fn day_of(&self, night: usize) -> usize {
        7 * (night / self.clubs()) + night % self.clubs() % 7
    }

    /// A night to import, after all the others.
    fn recap(&self) -> String {
        let date = day(self.day_of(self.nights) + 7);
        let rows = (0..24)
            .map(|pair| format!("{date},Guest{pair} North,Guest{pair} South,{}\n", 38 + pair));
        format!("date,player1,player2,percent\n{}", String::from_iter(rows))
    }

    /// Writes nights straight into the database, until there are so many. No scorer sees them.
    async fn play(&mut self, db: &mut PgConnection, nights: usize) -> Result<()> {
        // Ids from here up are clear of those that the service gives out.
        const FIRST_ID: usize = 1 << 32;
        let mut tx = db.begin().await?;
        sqlx::raw_sql("SET LOCAL session_replication_role = replica").execute(&mut *tx).await?;
        for stride in Vec::from_iter(self.nights..nights).chunks(STRIDE) {
            let mut rows: [String; 4] = Default::default();
            for &night in stride {
                let roll = |club: usize| {
                    Vec::from_iter((1..=MEMBERS).map(|own| club % self.clubs() * MEMBERS + own))
                };
                let (own, next) = (roll(night), roll(night + 1));
                let mut pairs = self.chance.pairs(&own, 0.7);
                pairs.truncate(2 * TABLES - 1);
                pairs.push(self.chance.pairs(&next[..12], 0.7)[0]);
                let method = if night % 5 == 0 { Method::CrossImps } else { Method::Matchpoints };
                let boards = self.chance.mitchell(&pairs, &self.skills, method, BOARDS_A_ROUND);
                let (event, count) = (FIRST_ID + night, boards.len());
                writeln!(
                    rows[0],
                    "{event}\tPairs\t{event}\t{method}\t{count}\t{LINES_A_NIGHT}\t1"
                )?;
                writeln!(rows[1], "{event}\t1\t\t{}", day(self.day_of(night)))?;
                for (number, board) in (1..).zip(boards) {
                    let id = FIRST_ID + night * count + number;
                    writeln!(
                        rows[2],
                        "{id}\t{event}\t1\t{number}\t{number}\tN\tNone\t{method}\t{TABLES}"
                    )?;
                    for line in board.lines {
                        let [north, east, south, west] =
                            line.players.0.map(|id| id.map_or(0, |id| id.0));
                        let score = line.score.real().unwrap_or(0);
                        writeln!(
                            rows[3],
                            "{id}\tSOURCE_IMPORTED\t{north}\t{east}\t{south}\t{west}\t{score}\t\t"
                        )?;
                    }
                }
            }
            for (statement, rows) in COPIES.into_iter().zip(rows) {
                let mut copy = tx.copy_in_raw(statement).await?;
                copy.send(rows.as_bytes()).await?;
                copy.finish().await?;
            }
        }
        tx.commit().await?;
        self.nights = nights;
        for upkeep in ["VACUUM ANALYZE", "CHECKPOINT"] {
            sqlx::raw_sql(upkeep).execute(&mut *db).await?;
        }
        Ok(())
    }
}

const COPIES: [&str; 4] = [
    "COPY events.events (id, title, heading_key, method, boards, results, imported_by) FROM STDIN",
    "COPY events.sessions (event_id, number, name, played_on) FROM STDIN",
    "COPY duplicate.boards (id, event_id, session, position, number, dealer, vulnerable, method, field)
     FROM STDIN",
    "COPY duplicate.results (board_id, source, north, east, south, west, score_ns, calls, cards) FROM STDIN",
];
