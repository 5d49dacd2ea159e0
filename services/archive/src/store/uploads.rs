//! Storing uploaded games.

use gps_bridge_files::fold_name;
use gps_ids::PlayerId;
use gps_platform::Result;
use gps_yahtzee::Rules;
use sqlx::{PgConnection, PgPool};
use time::Date;

use crate::spool::Batch;

/// What an upload says of all its games.
pub(crate) struct Label {
    pub(crate) owner: PlayerId,
    pub(crate) player: String,
    pub(crate) date: Date,
    pub(crate) rules: Rules,
}

/// Adds to an owner's count of uploaded games and gives it. The row's lock makes their other
/// uploads wait until this transaction ends.
pub(crate) async fn count(tx: &mut PgConnection, owner: PlayerId, added: i32) -> Result<i32> {
    let query = sqlx::query_scalar!(
        "INSERT INTO archive.owners (id, uploaded) VALUES ($1, $2)
         ON CONFLICT (id) DO UPDATE SET uploaded = owners.uploaded + $2 RETURNING uploaded",
        owner as PlayerId,
        added,
    );
    Ok(query.fetch_one(tx).await?)
}

/// Gives how many of the games were new.
pub(crate) async fn add(tx: &mut PgConnection, label: &Label, batch: &Batch) -> Result<i32> {
    let insert = sqlx::query!(
        "INSERT INTO archive.games
             (owner_id, player, player_key, played_on, rules, house, fingerprint, score, yahtzees, log)
         SELECT $1, $2, $3, $4, $5::text, false, fingerprint, score, yahtzees, log
         FROM unnest($6::bytea[], $7::integer[], $8::integer[], $9::bytea[])
             WITH ORDINALITY AS given (fingerprint, score, yahtzees, log, number)
         ORDER BY number
         ON CONFLICT DO NOTHING",
        label.owner as PlayerId,
        label.player,
        fold_name(&label.player),
        label.date,
        label.rules.name(),
        &batch.fingerprints as &[[u8; 16]],
        &batch.scores,
        &batch.yahtzees,
        &batch.logs,
    );
    Ok(insert.execute(tx).await?.rows_affected() as i32)
}

pub(crate) async fn analyse(db: &PgPool) -> Result<()> {
    sqlx::query!("ANALYZE archive.games").execute(db).await?;
    Ok(())
}
