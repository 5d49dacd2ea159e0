//! Following renames and bans at the tables.

use std::collections::HashMap;
use std::sync::Arc;

use gps_ids::PlayerId;
use gps_platform::Result;
use gps_table_host::{Input, Occupant, RunningTable};
use parking_lot::RwLock;

use crate::tables::Tables;

/// The accounts that have ever been renamed or banned.
#[derive(Default)]
pub(crate) struct Revised(RwLock<Known>);

#[derive(Default)]
struct Known {
    revision: i64,
    /// Each one's name, or `None` while they are banned.
    names: HashMap<PlayerId, Option<String>>,
}

impl Revised {
    /// Brings the people at a table up to date.
    pub(crate) async fn apply(&self, table: &RunningTable) {
        let due = table.inspect(|table| {
            let names = &self.0.read().names;
            let change = |person: &Occupant| match names.get(&person.id)? {
                None => Some(Input::Remove(person.id, "was banned".to_owned())),
                Some(name) if *name == person.name => None,
                Some(name) => Some(Input::Enter(Occupant {
                    name: name.clone(),
                    seat: None,
                    ..person.clone()
                })),
            };
            let people = table.room.people.iter().filter(|p| !p.is_robot() && !table.closed);
            Vec::from_iter(people.filter_map(change))
        });
        for input in due {
            // A rename is refused if someone at the table has that name, as after two people swap theirs.
            if let Err(cause) = table.input(input).await {
                tracing::debug!(%cause, "a change to a person at a table was refused");
            }
        }
    }
}

pub(crate) async fn catch_up(tables: Arc<Tables>) -> Result<()> {
    let after = tables.revised.0.read().revision;
    let query = sqlx::query!(
        r#"SELECT id "id!", revision "revision!", guest "guest!", CASE WHEN NOT banned THEN name END "name"
           FROM players.people WHERE revision > $1 AND revision > 0"#,
        after,
    );
    let rows = query.fetch_all(&tables.platform.db).await?;
    let has_account = rows.iter().any(|row| !row.guest);
    for row in rows {
        let known = &mut *tables.revised.0.write();
        known.revision = known.revision.max(row.revision);
        known.names.extend((!row.guest).then_some((PlayerId(row.id), row.name)));
    }
    if has_account {
        for (_, table) in tables.loaded() {
            tables.revised.apply(&table).await;
        }
    }
    Ok(())
}
