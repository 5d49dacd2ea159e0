//! People's names and whether they are bots, kept until anyone's changes.

use std::collections::HashMap;

use sqlx::PgConnection;

use crate::Result;

/// Past so many people, it starts afresh.
const MOST: usize = 100_000;

pub struct Known {
    pub name: String,
    /// A robot is one too.
    pub is_bot: bool,
}

#[derive(Default)]
pub struct Names {
    people: HashMap<i64, Known>,
    /// The last change to a person, when these were read.
    revision: i64,
}

impl Names {
    /// Makes sure that it has these people, as they are now.
    pub async fn learn(&mut self, db: &mut PgConnection, ids: &[i64]) -> Result<()> {
        if self.people.len() > MOST {
            self.people.clear();
        }
        loop {
            let missing = Vec::from_iter(ids.iter().copied().filter(|id| self.get(*id).is_none()));
            let rows = sqlx::query!(
                r#"SELECT latest "latest!", id, name, bot
                   FROM (SELECT coalesce(max(revision), 0) latest FROM players.people WHERE revision > 0) r
                   LEFT JOIN players.people ON id = ANY ($1)"#,
                &missing,
            );
            let rows = rows.fetch_all(&mut *db).await?;
            if std::mem::replace(&mut self.revision, rows[0].latest) != self.revision
                && !self.people.is_empty()
            {
                self.people.clear();
                continue;
            }
            let found = rows
                .into_iter()
                .filter_map(|row| Some((row.id?, Known { name: row.name?, is_bot: row.bot? })));
            self.people.extend(found);
            return Ok(());
        }
    }

    pub fn get(&self, id: i64) -> Option<&Known> {
        self.people.get(&id)
    }
}
