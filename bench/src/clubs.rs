//! Whether a club's pages and its imports slow down as a service takes on more clubs.
//!
//! Two services have the same timed club. Their other clubs are copies of one small club.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use gps_bridge::Method;
use gps_rating::Night;
use gps_testing::{Club, Server, import, text};
use gps_testing_seasons::clubs::{Chance, day};
use serde_json::json;
use sqlx::{AssertSqlSafe, Connection};

use crate::http::{Http, require};

const FEW_CLUBS: u32 = 10;
const MEMBERS: usize = 60;
/// The two services take turns, so that a change in the machine's speed falls on both.
const TURNS: usize = 3;

#[derive(Args)]
pub(crate) struct Options {
    /// How many clubs the larger service has; the smaller has 10
    #[arg(long, default_value_t = 1000, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(10..=10_000))]
    clubs: u32,
    /// How many events each club has
    #[arg(long, default_value_t = 100, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    events: u32,
    /// How many imports are timed in each of three turns; pages get ten times as many requests
    #[arg(long, default_value_t = 8, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=100))]
    repeats: u32,
}

pub(crate) async fn run(options: &Options) -> Result<()> {
    let mut services =
        [Service::fill(FEW_CLUBS, options).await?, Service::fill(options.clubs, options).await?];
    for _ in 0..TURNS {
        time_pages(&mut services, 10 * options.repeats).await?;
        for service in &mut services {
            service.time_imports(options.repeats).await;
        }
    }
    println!("Median ms, with {} events a club", options.events);
    println!("{:<24} {FEW_CLUBS:>5} clubs {:>5} clubs  Ratio", "", options.clubs);
    let [few, many] = services.each_mut().map(|service| &mut service.times);
    for ((name, few), (_, many)) in few.iter_mut().zip(many) {
        let [few, many] = [few, many].map(|times| {
            times.sort();
            times[times.len() / 2].as_secs_f64() * 1e3
        });
        println!("{name:<24} {few:>11.1} {many:>11.1} {:>6.2}", many / few);
    }
    Ok(())
}

/// Each request goes to one service and then to the other.
async fn time_pages(services: &mut [Service; 2], requests: u32) -> Result<()> {
    let mut connections = [
        Http::connect(&services[0].server.url()).await?,
        Http::connect(&services[1].server.url()).await?,
    ];
    for page in 0..services[0].pages.len() {
        for _ in 0..requests {
            for (service, http) in services.iter_mut().zip(&mut connections) {
                let ((name, path, part), start) = (service.pages[page].clone(), Instant::now());
                let answer = http.get(&path).await?;
                service.note(name, start.elapsed());
                require(answer, [part])?;
            }
        }
    }
    Ok(())
}

/// A club's nights, one a week.
struct Nights {
    chance: Chance,
    tables: usize,
    boards_a_round: usize,
    played: usize,
}

impl Nights {
    fn new(tables: usize, boards_a_round: usize) -> Self {
        Self { chance: Chance::new(1992), tables, boards_a_round, played: 0 }
    }

    /// Imports the next one, and returns its id and how long the answer took.
    async fn publish(&mut self, club: &Club) -> (String, Duration) {
        let mut pairs = self.chance.pairs(&Vec::from_iter(1..=MEMBERS), 0.7);
        pairs.truncate(2 * self.tables);
        let skills = [0.0; MEMBERS + 1];
        let boards =
            self.chance.mitchell(&pairs, &skills, Method::Matchpoints, self.boards_a_round);
        let night = Night::of_boards(0, day(7 * self.played), boards);
        self.played += 1;
        let (file, start) = (gps_testing_seasons::files::pbn(&night), Instant::now());
        let answer = import(&club.director, &format!("?club={}", club.id), file).await;
        (text(&answer.ok()["event"]["id"]), start.elapsed())
    }

    /// Makes a club with a season and its first nights, and returns it with the last night's id.
    async fn found(&mut self, server: &Server, id: &str, events: u32) -> (Club, String) {
        let (club, mut last) = (Club::new(server, id).await, String::new());
        club.season(&format!("{id}-cup"), json!({"title": "Championship", "best": 8})).await;
        for _ in 0..events {
            last = self.publish(&club).await.0;
        }
        settle(server).await;
        (club, last)
    }
}

struct Service {
    server: Server,
    club: Club,
    nights: Nights,
    /// Each page's name and path, and a part of what it must show.
    pages: Vec<(&'static str, String, &'static str)>,
    times: Vec<(&'static str, Vec<Duration>)>,
}

impl Service {
    async fn fill(clubs: u32, options: &Options) -> Result<Self> {
        eprintln!("Loading {clubs} clubs.");
        let mut server = Server::private(&[("GPS_ACCESS_TOKEN_SECONDS", "7200")]);
        Nights::new(3, 1).found(&server, "small", options.events).await;
        copy_the_club(&server, clubs - 2).await?;
        server.restart(&[]);
        let mut nights = Nights::new(8, 3);
        let (club, event) = nights.found(&server, "timed", options.events).await;
        let events = server.count("events.events").await;
        ensure!(events == i64::from(clubs * options.events), "there are {events} events");
        for upkeep in ["VACUUM ANALYZE", "CHECKPOINT"] {
            server.execute(upkeep).await;
        }
        let all = club.member.get(&format!("/v1/events/{event}")).await.ok();
        let (board, player) =
            (&all["boards"][0]["id"], &all["ranking"][0]["members"][0]["playerId"]);
        let pages = vec![
            ("The home page", "/clubs/timed".to_owned(), "Championship"),
            ("The list of results", "/clubs/timed/results".to_owned(), "Pairs"),
            ("The list of seasons", "/clubs/timed/seasons".to_owned(), "Championship"),
            ("A season's grid", "/ladders/timed-cup".to_owned(), "Nights"),
            ("The club's rating", "/ladders/timed.rating".to_owned(), "/players/~"),
            ("An event", format!("/events/{event}"), "Scorecard"),
            ("A board", format!("/boards/{}", text(board)), "/players/~"),
            ("A player", format!("/players/~{}", text(player)), "Championship"),
            ("The framed results", "/clubs/timed/embed".to_owned(), "Pairs"),
        ];
        Ok(Self { server, club, nights, pages, times: Vec::new() })
    }

    /// Imports follow one another, so each meets the work that the last one left in the background.
    async fn time_imports(&mut self, repeats: u32) {
        for _ in 0..repeats {
            let (start, (_, taken)) = (Instant::now(), self.nights.publish(&self.club).await);
            self.note("An import", taken);
            wait_for(&self.server, &["duplicate.marks", "clubs.marks"]).await;
            self.note("Until it is in a season", start.elapsed());
        }
        settle(&self.server).await;
    }

    fn note(&mut self, name: &'static str, time: Duration) {
        match self.times.iter_mut().find(|(known, _)| *known == name) {
            Some((_, times)) => times.push(time),
            None => self.times.push((name, vec![time])),
        }
    }
}

async fn settle(server: &Server) {
    wait_for(server, &["duplicate.marks", "clubs.marks", "ratings.marks"]).await;
}

async fn wait_for(server: &Server, queues: &[&str]) {
    let mut db = server.database().await;
    for queue in queues {
        let waits = || sqlx::query_scalar(AssertSqlSafe(format!("SELECT EXISTS (TABLE {queue})")));
        while waits().fetch_one(&mut db).await.expect("one row") {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }
}

/// The tables that hold a club, each with the rows of it that are copied.
const TABLES: [(&str, &str); 15] = [
    ("clubs.clubs", "true"),
    ("players.members", "club IS NOT NULL"),
    ("events.events", "true"),
    ("events.sessions", "true"),
    ("events.entries", "true"),
    ("events.club_ladders", "true"),
    ("duplicate.boards", "true"),
    ("duplicate.results", "true"),
    ("duplicate.played", "true"),
    ("duplicate.credits", "true"),
    ("duplicate.totals", "true"),
    ("clubs.scores", "true"),
    ("clubs.season_nights", "true"),
    ("clubs.standings", "true"),
    ("clubs.changes", "true"),
];

/// Each column of a table, and its value in copy number `n`. Ids move clear of those that the service
/// gives out. Those inside JSON do not, since only the copy's own pages would read them.
const COLUMNS: &str = "
    SELECT string_agg(quote_ident(attname), ', '), string_agg(CASE
        WHEN atttypid = 'bigint'::regtype AND attname ~ '^(id|(player|event|board)_id|north|east|south|west)$'
            THEN format('%I + (n << 24)', attname)
        WHEN atttypid = 'bigint[]'::regtype AND attname IN ('members', 'players')
            THEN format('ARRAY(SELECT one + (n << 24) FROM unnest(%I) AS one)', attname)
        WHEN attname IN ('id', 'club', 'guest_key') OR attname = 'ladder' AND $1 LIKE 'clubs.%'
            THEN format('%I || n', attname)
        ELSE quote_ident(attname) END, ', ')
    FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped";

/// Copies the only club. The service fits the copies' ratings itself.
async fn copy_the_club(server: &Server, copies: u32) -> Result<()> {
    let mut db = server.database().await;
    let mut tx = db.begin().await?;
    // This lifts foreign keys and triggers, which would double the time.
    sqlx::raw_sql("SET LOCAL session_replication_role = replica").execute(&mut *tx).await?;
    for (table, rows) in TABLES {
        let (names, values): (String, String) =
            sqlx::query_as(COLUMNS).bind(table).fetch_one(&mut *tx).await?;
        let copy = format!(
            "INSERT INTO {table} ({names}) OVERRIDING SYSTEM VALUE
             WITH model AS MATERIALIZED (SELECT * FROM {table} WHERE {rows})
             SELECT {values} FROM generate_series(1, {copies}::bigint) AS n, model ORDER BY n"
        );
        sqlx::raw_sql(AssertSqlSafe(copy)).execute(&mut *tx).await?;
    }
    let rest = "ANALYZE; INSERT INTO ratings.marks (club) SELECT id FROM clubs.clubs";
    sqlx::raw_sql(rest).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}
