//! Driving the timers of the tables whose leases this process holds.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use gps_ids::{ReplicaId, TableId};
use gps_platform::Result;
use gps_table_host::{Delay, Input, Occupant};

use crate::store::{self, Lease, Presence};
use crate::tables::Tables;
use crate::tournaments;

const LEASE: Duration = Duration::from_secs(5);
/// Someone who was heard within this time is recorded in `house.presence`, where the replica that
/// holds the lease reads it.
const RECENT: Duration = Duration::from_secs(3);
/// A shorter silence is not reported to a table, since no rule acts on it.
const QUIET: Duration = Duration::from_secs(6);

pub(crate) async fn drive(tables: Arc<Tables>, holder: ReplicaId) -> Result<()> {
    let db = &tables.platform.db;
    let mut heard = Vec::new();
    for (id, table) in tables.loaded() {
        let recent = table.silences().into_iter().filter(|(_, silence)| *silence < RECENT);
        heard.extend(recent.map(|(player, _)| (id, player)));
    }
    store::hear(db, &heard, RECENT).await?;

    let leases = store::renew_leases(db, holder, LEASE).await?;
    let mut present = HashMap::<TableId, Vec<Presence>>::new();
    for person in store::presence(db, holder, QUIET).await? {
        present.entry(person.table).or_default().push(person);
    }
    let mut delays = Vec::new();
    for lease in leases {
        let (id, people) = (lease.table, present.remove(&lease.table).unwrap_or_default());
        match drive_one(&tables, lease, people).await {
            Ok(delay) => delays.extend(delay.map(|delay| (id, delay))),
            Err(cause) => tracing::warn!(table = id.0, %cause, "a table's timers failed"),
        }
    }
    tournaments::note_delays(db, &delays).await
}

/// It answers with whom the table waits for, if it is a tournament's.
async fn drive_one(tables: &Tables, lease: Lease, people: Vec<Presence>) -> Result<Option<Delay>> {
    let table = tables.get(lease.table).await?;
    if table.inspect(|table| table.last_event) < lease.last_event {
        table.catch_up().await?;
    }
    if lease.is_new {
        table.restart_clock();
    }
    if lease.never_had_host {
        table.input(Input::Close("nobody came".to_owned())).await?;
        return Ok(None);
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
        // A rename is refused if someone at the table has that name, as after two people swap theirs.
        // That must not stop the tick below.
        if let Err(cause) = table.input(input).await {
            tracing::debug!(table = lease.table.0, %cause, "a change to a person was refused");
        }
    }
    let mut silences = people.iter().map(|person| (person.id, person.silence)).collect();
    tournaments::mind_absences(&table, &mut silences).await?;
    table.tick(&silences).await?;
    Ok(table.delay())
}
