//! A cache of people's names and whether they are bots. A change to anyone empties it.

use std::collections::HashMap;

use gps_ids::PlayerId;
use sqlx::PgConnection;

use crate::Result;

/// The cache is emptied once it holds more people than this.
const MOST: usize = 100_000;

pub struct Known {
    pub name: String,
    /// A robot is one too.
    pub is_bot: bool,
    /// It is not a guest, and has not been deleted.
    pub is_account: bool,
    /// It is empty for a guest.
    pub full_name: String,
    /// The name is withheld from the public in events.
    pub is_unnamed: bool,
}

#[derive(Default)]
pub struct Names {
    people: HashMap<PlayerId, Known>,
    /// The last change to a person, when these were read.
    revision: i64,
}

impl Names {
    /// Makes sure that it has these people, as they are now.
    pub async fn learn(&mut self, db: &mut PgConnection, ids: &[PlayerId]) -> Result<()> {
        if self.people.len() > MOST {
            self.people.clear();
        }
        loop {
            let missing = Vec::from_iter(ids.iter().copied().filter(|id| self.get(*id).is_none()));
            let rows = sqlx::query!(
                r#"SELECT latest "latest!", id, name, bot, full_name, unnamed,
                    NOT (guest OR deleted) is_account
                   FROM (SELECT coalesce(max(revision), 0) latest FROM players.people WHERE revision > 0) r
                   LEFT JOIN players.people ON id = ANY ($1)"#,
                &missing as &[PlayerId],
            );
            let rows = rows.fetch_all(&mut *db).await?;
            if std::mem::replace(&mut self.revision, rows[0].latest) != self.revision
                && !self.people.is_empty()
            {
                self.people.clear();
                continue;
            }
            let found = rows.into_iter().filter_map(|row| {
                let (full_name, is_unnamed) = (row.full_name?, row.unnamed?);
                Some((
                    PlayerId(row.id?),
                    Known {
                        name: row.name?,
                        is_bot: row.bot?,
                        is_account: row.is_account?,
                        full_name,
                        is_unnamed,
                    },
                ))
            });
            self.people.extend(found);
            return Ok(());
        }
    }

    pub fn get(&self, id: PlayerId) -> Option<&Known> {
        self.people.get(&id)
    }
}
