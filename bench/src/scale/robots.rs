//! Tables of four robots, each with a host who watches.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use gps_proto::v1::TableCommand;
use gps_proto::v1::table_command::Command;
use gps_proto::v1::table_event::Event;
use gps_testing::{Caller, Server};
use parking_lot::Mutex;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout};

use super::usage::Usage;
use super::{Figures, table};
use crate::drive::{Timing, bearer};
use crate::grpc::SharedGrpc;

/// Each table plays one board.
pub(super) struct Robots {
    tables: JoinSet<()>,
    /// From each move to the next.
    waits: Arc<Mutex<Vec<Duration>>>,
    start: Instant,
}

impl Robots {
    pub(super) async fn start(server: &Server, hosts: &[Caller]) -> Result<Self> {
        let grpc = SharedGrpc::new(server.url());
        let mut robots =
            Self { tables: JoinSet::new(), waits: Arc::default(), start: Instant::now() };
        for host in hosts {
            let host = (grpc.clone(), bearer(host));
            let id = table::open(&host).await?;
            let seat_them =
                TableCommand { id: id.clone(), ..Command::Robot("ALL".to_owned()).into() };
            table::call::<()>(&host, "Tables/SendCommand", &seat_them).await?;
            let (waits, mut last) = (robots.waits.clone(), Instant::now());
            robots.tables.spawn(table::follow(host, id, move |event| {
                if matches!(event, Event::Moved(_)) {
                    waits.lock().push(std::mem::replace(&mut last, Instant::now()).elapsed());
                }
                !matches!(event, Event::Ended(_))
            }));
        }
        Ok(robots)
    }

    /// Waits for up to so long for the boards to end, and then gives the times of their moves.
    pub(super) async fn finish(self, patience: Duration) -> Result<Timing> {
        let _ = timeout(patience, self.tables.join_all()).await;
        let waits = std::mem::take(&mut *self.waits.lock());
        ensure!(!waits.is_empty(), "no robot moved");
        Ok(Timing::of(waits, self.start.elapsed()))
    }
}

/// What a robot's move costs, over whole boards.
pub(super) async fn time(
    server: &Server,
    fours: &[[Caller; 4]],
    pace: Duration,
    figures: &mut Figures,
) -> Result<()> {
    let usage = Usage::start(&[server])?;
    let hosts = &fours.as_flattened()[..(fours.len() / 10).min(12)];
    let timing = Robots::start(server, hosts).await?.finish(15 * pace).await?;
    let seconds = usage.cores()?.servers[0] / timing.per_second;
    figures.note(
        format!("A robot's move, as the mean of {}, takes", timing.count),
        seconds * 1e3,
        " ms of a core",
        None,
    );
    figures.note(
        "  So at a move in 7 s, a core carries",
        (7.0 / (0.75 * seconds)).floor(),
        " tables with three robots",
        None,
    );
    Ok(())
}
