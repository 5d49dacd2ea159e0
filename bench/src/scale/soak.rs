//! Tables, watchers and tournaments come and go, and the server must not grow.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use gps_proto::v1::{WatchLobbyRequest, WatchTablePageRequest, WatchTablesRequest};
use gps_testing::{Caller, Server};
use tokio::time::sleep;

use super::crowd::{Crowd, Habits};
use super::free_address;
use crate::drive::bearer;
use crate::grpc::SharedGrpc;
use crate::{Size, fill, house, tournament};

const TABLES: usize = 100;
const TOURNAMENT_TABLES: usize = 10;
const PACE: Duration = Duration::from_millis(500);
const SAMPLES: u32 = 120;
/// The most that a mean may grow from the second quarter of the run to the last. The first is for warming up.
const GROWTH: f64 = 1.1;

#[derive(Args)]
pub(crate) struct Options {
    /// How long it runs
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
    minutes: u32,
}

pub(crate) async fn run(options: &Options) -> Result<()> {
    let metrics = free_address()?;
    let settings = [
        ("GPS_ACCESS_TOKEN_SECONDS", "7200"),
        ("GPS_RATE_LIMIT", "on"),
        ("GPS_METRICS_LISTEN", &metrics),
    ];
    let server = Server::private(&settings);
    fill::fill(&server, Size { players: 2000, results: 0, has_guests: false }).await?;
    let fours = house::log_in(&server, (TABLES + TOURNAMENT_TABLES) as u32).await?;
    let (fours, entrants) = fours.split_at(TABLES);
    let mut crowd =
        Crowd::seat(&server, fours, Habits { pace: PACE, closes_after_a_board: true }).await?;
    crowd.play().await?;

    let (prometheus, mut samples) = (Caller::at(&format!("http://{metrics}")), Vec::new());
    let sampling = async {
        for _ in 0..SAMPLES {
            crowd.watch(Duration::from_secs(60) * options.minutes / SAMPLES).await?;
            let page = prometheus.get("/metrics").await.text;
            let tasks = page.lines().find_map(|line| line.strip_prefix("gps_tasks ")?.parse().ok());
            let files = std::fs::read_dir(format!("/proc/{}/fd", server.process_id()))?.count();
            samples.push([
                server.memory() as f64,
                files as f64,
                tasks.context("no count of tasks")?,
            ]);
        }
        anyhow::Ok(())
    };
    tokio::select! {
        sampled = sampling => sampled?,
        Err(cause) = watchers(&server, fours.as_flattened()) => return Err(cause),
        Err(cause) = tournaments(&server, entrants.concat()) => return Err(cause),
    }
    let closed = server.count("house.tables WHERE closed_at IS NOT NULL").await;
    let finished = server.count("tournaments.tournaments WHERE state = 'STATE_FINISHED'").await;
    println!(
        "{closed} tables and {finished} tournaments came and went. The means of each quarter of the run:"
    );
    let mut grown = Vec::new();
    for (place, what) in ["Memory, in MiB", "Descriptors", "Tasks"].into_iter().enumerate() {
        let mean = |quarter: &[[f64; 3]]| {
            quarter.iter().map(|one| one[place]).sum::<f64>() / quarter.len() as f64
        };
        let means = Vec::from_iter(samples.chunks(samples.len() / 4).map(mean));
        println!("{what}: {means:.0?}");
        grown.extend((means[3] > GROWTH * means[1]).then_some(what));
    }
    ensure!(grown.is_empty(), "these grew: {}", grown.join("; "));
    print!("{}", server.operate(&["check"]).ok());
    Ok(())
}

/// Every five seconds, 200 watchers of every kind hang up and 200 others come.
async fn watchers(server: &Server, people: &[Caller]) -> Result<Infallible> {
    let mut people = people.iter().cycle();
    loop {
        let (grpc, mut streams) = (SharedGrpc::new(server.url()), Vec::new());
        streams.extend((0..180).map(|_| {
            grpc.watch("Directory/WatchTablePage", "", &WatchTablePageRequest::default())
        }));
        for person in people.by_ref().take(10) {
            streams.push(grpc.watch("Directory/WatchTables", "", &WatchTablesRequest {}));
            streams.push(grpc.watch("Lobby/WatchLobby", &bearer(person), &WatchLobbyRequest {}));
        }
        sleep(10 * PACE).await;
        ensure!(streams.iter().any(|stream| !stream.is_empty()), "no watcher was sent anything");
    }
}

async fn tournaments(server: &Server, entrants: Vec<Caller>) -> Result<Infallible> {
    let (director, terms) = (
        fill::official(server, "organiser").await,
        tournament::Options::short(TOURNAMENT_TABLES, PACE),
    );
    loop {
        tournament::play(server, &director, entrants.clone(), &terms, drop).await?;
    }
}
