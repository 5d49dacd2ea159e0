//! Each loaded table's own task, which ticks it when it needs that, and lets it go with its shard.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gps_ids::TableId;
use gps_platform::Result;
use gps_proto::inner::VisitRequest;
use gps_proto::inner::house_client::HouseClient;
use gps_proto::inner::visit_request::Action;
use gps_table_host::{Input, RunningTable};

use crate::leases::Owner;
use crate::shards::Shard;
use crate::tables::Tables;
use crate::tournaments;

/// How long a new table waits for its host. If they have not come by then, its opener has died.
const HOST_COMES_WITHIN: Duration = Duration::from_secs(30);
/// A shorter silence is not worth telling the next owner of.
const QUIET: Duration = Duration::from_secs(6);

pub(crate) async fn run(
    tables: Arc<Tables>,
    shard: Arc<Shard>,
    id: TableId,
    table: Arc<RunningTable>,
    awaits_host: bool,
) {
    let (loaded_at, mut held_since) = (Instant::now(), tables.leases.held_since());
    // The work is boxed, so that a table at rest costs little.
    let ticks = async {
        Box::pin(tables.revised.apply(&table)).await;
        while !table.inspect(|table| table.closed) {
            table.await_tick().await;
            let Some(since) = tables.leases.held_since() else { continue };
            if held_since.replace(since) != Some(since) {
                table.restart_timers();
            }
            let is_late = awaits_host && loaded_at.elapsed() > HOST_COMES_WITHIN;
            if let Err(cause) = Box::pin(tick(&tables, &table, is_late)).await {
                tracing::warn!(table = id.0, %cause, "a table's timers failed");
            }
        }
        // Those who were there may still ask how it ended.
        table.await_tick().await;
    };
    if shard.lost.run_until_cancelled(ticks).await.is_none() {
        Box::pin(hand_over(&tables, id, &table)).await;
    }
    shard.tables.lock().remove(&id);
}

async fn tick(tables: &Tables, table: &RunningTable, is_late: bool) -> Result<()> {
    if is_late && table.inspect(|table| table.last_event <= 1 && !table.closed) {
        return Ok(table.input(Input::Close("nobody came".to_owned())).await?);
    }
    tables.revised.apply(table).await;
    let mut silences = table.silences();
    tournaments::mind_absences(table, &mut silences).await?;
    Ok(table.tick(&silences).await?)
}

/// Ends the table's streams, and tells its next owner who has been silent. If that fails, they only get
/// their time again.
async fn hand_over(tables: &Tables, id: TableId, table: &RunningTable) {
    let mut silences = table.silences();
    table.retire();
    silences.retain(|_, silence| *silence >= QUIET);
    // After a lapse, the silence was the service's fault.
    if silences.is_empty() || tables.leases.held_since().is_none() {
        return;
    }
    let _ = tables.leases.renew().await;
    let Owner::There(link) = tables.leases.owner(id) else { return };
    for (player, silence) in silences {
        let action = Some(Action::Silent(silence.as_secs() as u32));
        let visit = VisitRequest { table: id.0, player: player.0, action };
        let _ = HouseClient::new(link.clone()).visit(tables.platform.auth.as_role(visit)).await;
    }
}
