//! Driving the timers of the tables whose leases this process holds.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use gps_platform::Result;
use gps_table_host::{Input, Occupant};

use crate::store::{self, Lease, Presence};
use crate::tables::Tables;

const LEASE: Duration = Duration::from_secs(5);
/// Someone who was heard this lately is noted as there, for whichever replica holds the lease.
const LATELY: Duration = Duration::from_secs(3);
/// Tables take no notice of a shorter silence.
const QUIET: Duration = Duration::from_secs(10);

pub(crate) async fn drive(tables: Arc<Tables>, holder: i64) -> Result<()> {
    let db = &tables.platform.db;
    let mut heard = Vec::new();
    for (id, table) in tables.loaded() {
        let lately = table.silences().into_iter().filter(|(_, silence)| *silence < LATELY);
        heard.extend(lately.map(|(player, _)| (id, player)));
    }
    store::hear(db, &heard, LATELY).await?;

    let leases = store::renew_leases(db, holder, LEASE).await?;
    let mut present = HashMap::<i64, Vec<Presence>>::new();
    for person in store::presence(db, holder, QUIET).await? {
        present.entry(person.table).or_default().push(person);
    }
    for lease in leases {
        let (id, people) = (lease.table, present.remove(&lease.table).unwrap_or_default());
        if let Err(cause) = drive_one(&tables, lease, people).await {
            tracing::warn!(table = id, %cause, "a table's timers failed");
        }
    }
    Ok(())
}

async fn drive_one(tables: &Tables, lease: Lease, people: Vec<Presence>) -> Result<()> {
    let table = tables.get(lease.table).await?;
    if table.inspect(|table| table.last_event) < lease.last_event {
        table.catch_up().await?;
    }
    if lease.is_new {
        table.restart_clock();
    }
    if lease.is_stillborn {
        return Ok(table.input(Input::Close("nobody came".to_owned())).await?);
    }
    for person in &people {
        let Some(known) = table.inspect(|table| table.room.person(person.id).cloned()) else {
            continue;
        };
        let input = match person {
            Presence { banned: true, .. } => Input::Remove(person.id, "was banned".to_owned()),
            Presence { name, .. } if *name != known.name => {
                Input::Enter(Occupant { name: name.clone(), seat: None, ..known })
            }
            _ => continue,
        };
        // Two who have swapped names keep their old ones here, and the clock must still run.
        if let Err(cause) = table.input(input).await {
            tracing::debug!(table = lease.table, %cause, "a change to a person was refused");
        }
    }
    Ok(table.tick(&people.iter().map(|person| (person.id, person.silence)).collect()).await?)
}
