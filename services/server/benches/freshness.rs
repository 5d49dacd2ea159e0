//! How soon a result shows. Sixteen tables play at once; after each confirming report, its sender
//! asks for their whois until it counts the board. Whois, scoreboard and page read one index.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use gps_testing::{Server, Table, play_out};

const TABLES: usize = 16;
const BOARDS: u64 = 50;

async fn waits_at(table: &Table) -> Vec<Duration> {
    let [north, east, ..] = &table.players;
    let mut waits = Vec::new();
    for played in 1..=BOARDS {
        let play = table.deal("IMP").await;
        let (result, _) = play_out(&play, "3NT");
        north.report(&play, &result).await.ok();
        let sent = Instant::now();
        east.report(&play, &result).await.ok();
        while east.get("/v1/me").await.ok()["standings"][0]["played"] != played {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        waits.push(sent.elapsed());
    }
    waits
}

#[tokio::main]
async fn main() {
    let server = Server::start();
    let tables = Table::many(&server, TABLES).await;
    let mut waits = join_all(tables.iter().map(waits_at)).await.concat();
    server.operate(&["check"]).ok();
    waits.sort_unstable();
    let (count, median, worst) = (waits.len(), waits[waits.len() / 2], waits[waits.len() - 1]);
    println!(
        "{count} results at {TABLES} tables showed after: median {median:.0?}, worst {worst:.0?}"
    );
}
