//! The record of what officials do to others.

use gps_ids::PlayerId;
use sqlx::PgExecutor;

use crate::Result;

pub struct Action<'a> {
    /// `None` for the operator.
    pub by: Option<PlayerId>,
    pub what: &'static str,
    pub to: Option<PlayerId>,
    pub detail: &'a str,
}

impl Action<'_> {
    /// Call it in the action's own transaction, so that neither is kept without the other.
    pub async fn record(self, tx: impl PgExecutor<'_>) -> Result<()> {
        let Self { by, what, to, detail } = self;
        let query = sqlx::query!(
            "SELECT players.record_action($1, $2, $3, $4)",
            by as Option<PlayerId>,
            what,
            to as Option<PlayerId>,
            detail
        );
        query.execute(tx).await?;
        Ok(())
    }
}
