//! Many watchers of the lobby, spread over ten pages, each of which changes five times a second.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gps_proto::v1::{
    Game, HeartbeatRequest, OpenTableRequest, Table, TablePage, UpdateTableRequest,
    WatchTablePageRequest,
};
use gps_testing::{Caller, Server};
use parking_lot::Mutex;
use prost::Message;
use tokio::task::JoinSet;
use tokio::time::{Instant, interval, timeout};

use super::Figures;
use super::table::call;
use super::usage::Usage;
use crate::drive::{Timing, bearer};
use crate::grpc::SharedGrpc;

const PAGES: usize = 10;
const PAGE_SIZE: usize = 20;
const BETWEEN_CHANGES: Duration = Duration::from_millis(20);
/// Watchers on one connection, as a proxy would have them.
const SHARING: usize = 100;

/// There is a watcher for each of the `fours`.
pub(super) async fn time(
    server: &Server,
    fours: &[[Caller; 4]],
    pace: Duration,
    figures: &mut Figures,
) -> Result<()> {
    let (grpc, mut tables) = (SharedGrpc::new(server.url()), Vec::new());
    for host in fours.as_flattened().iter().cycle().take(PAGES * PAGE_SIZE) {
        let (host, address) = ((grpc.clone(), bearer(host)), "club.example:1729".to_owned());
        let request = OpenTableRequest { game: Game::Bridge.into(), address, ..Default::default() };
        tables.push((call::<Table>(&host, "Directory/OpenTable", &request).await?.id, host));
    }
    let mut tokens = vec![String::new()];
    for page in 1..PAGES {
        let first =
            grpc.watch("Directory/WatchTablePage", "", &request(&tokens[page - 1])).recv().await;
        tokens.push(TablePage::decode(first.context("a page was refused")?)?.next_page_token);
    }

    // A change's note is its number. The pages take turns, and so do the tables of each.
    let changes = ((4 * pace).div_duration_f64(BETWEEN_CHANGES) as usize).next_multiple_of(PAGES);
    let sent = Arc::new(Mutex::new(Vec::<Instant>::new()));
    let (mut watchers, mut connections) = (JoinSet::new(), Vec::new());
    for number in 0..fours.len() {
        connections.extend((number % SHARING == 0).then(|| SharedGrpc::new(server.url())));
        let mut pages = connections[number / SHARING].watch(
            "Directory/WatchTablePage",
            "",
            &request(&tokens[number % PAGES]),
        );
        pages.recv().await.context("a watcher was refused")?;
        let sent = sent.clone();
        watchers.spawn(async move {
            let mut waits = Vec::new();
            while waits.len() < changes / PAGES {
                for table in
                    TablePage::decode(pages.recv().await.context("a stream ended")?)?.changed
                {
                    let change: usize = table.note.parse()?;
                    ensure!(change % PAGES == number % PAGES, "a watcher was sent another page");
                    waits.push(sent.lock()[change].elapsed());
                }
            }
            Ok(waits)
        });
    }

    let (usage, start, mut turns) =
        (Usage::start(&[server])?, Instant::now(), interval(BETWEEN_CHANGES));
    let mut hosts = JoinSet::new();
    for change in 0..changes {
        turns.tick().await;
        let (id, host) = tables[change % PAGES * PAGE_SIZE + change / PAGES % PAGE_SIZE].clone();
        sent.lock().push(Instant::now());
        hosts.spawn(async move {
            let request = UpdateTableRequest {
                id: id.clone(),
                note: Some(change.to_string()),
                ..Default::default()
            };
            call::<()>(&host, "Directory/UpdateTable", &request).await?;
            call::<()>(&host, "Directory/Heartbeat", &HeartbeatRequest { id }).await
        });
    }
    let (cores, memory) = (usage.cores()?, server.memory());
    hosts.join_all().await.into_iter().collect::<Result<()>>()?;
    let waits = timeout(Duration::from_secs(20), watchers.join_all())
        .await
        .context("a watcher missed a change")?;
    let timing =
        Timing::of(waits.into_iter().collect::<Result<Vec<_>>>()?.concat(), start.elapsed());
    figures.note(
        format!("{} watchers see each of 50 changes a second, p50", fours.len()),
        timing.p50_ms,
        " ms",
        None,
    );
    figures.note("  At the worst", timing.worst_ms, " ms", Some(1000.0));
    figures.note("  The server has", memory as f64, " MiB", None);
    cores.note(figures, Some(0.5));
    Ok(())
}

fn request(token: &str) -> WatchTablePageRequest {
    WatchTablePageRequest {
        page_size: PAGE_SIZE as i32,
        page_token: token.to_owned(),
        ..Default::default()
    }
}
