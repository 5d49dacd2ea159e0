//! The record of what officials do to others.

use sqlx::PgExecutor;

use crate::Result;

pub struct Action<'a> {
    /// `None` for the operator.
    pub by: Option<i64>,
    pub what: &'static str,
    pub to: Option<i64>,
    pub detail: &'a str,
}

impl Action<'_> {
    /// Call it in the action's own transaction, so that neither is kept without the other.
    pub async fn record(self, tx: impl PgExecutor<'_>) -> Result<()> {
        let Self { by, what, to, detail } = self;
        let query =
            sqlx::query!("SELECT players.record_action($1, $2, $3, $4)", by, what, to, detail);
        query.execute(tx).await?;
        Ok(())
    }
}
