//! Complaints, and what admins do with them.

use gps_ids::{PlayerId, ReportId};
use gps_platform::{Action, Error, Result};
use gps_proto::limits::REPORTS_A_DAY;
use gps_proto::v1::PlayerReport;
use sqlx::PgPool;

use crate::store::{members, reports};

pub(crate) async fn make(
    db: &PgPool,
    reporter: PlayerId,
    player: PlayerId,
    reason: &str,
) -> Result<ReportId> {
    let mut tx = db.begin().await?;
    members::revise(&mut tx, &[reporter]).await?;
    let lately = reports::lately(&mut tx, reporter, player, reason).await?;
    if let Some(id) = lately.repeated {
        return Ok(id);
    } else if lately.count >= REPORTS_A_DAY {
        return Err(Error::PastLimit(format!("the limit is {REPORTS_A_DAY} reports in 24 hours")));
    }
    let id = reports::insert(&mut tx, reporter, player, reason).await?;
    tx.commit().await?;
    Ok(id)
}

pub(crate) async fn close(
    db: &PgPool,
    admin: PlayerId,
    id: ReportId,
    outcome: &str,
) -> Result<PlayerReport> {
    let unknown = || Error::NotFound(format!("there is no report {id}"));
    let mut tx = db.begin().await?;
    let player = reports::hold(&mut tx, id).await?.ok_or_else(unknown)?;
    if player == admin {
        return Err(Error::Forbidden("only another admin may close a report about you".to_owned()));
    }
    if reports::close(&mut tx, id, admin, outcome).await? {
        let detail = format!("report {id} {outcome}");
        let (by, to) = (Some(admin), Some(player));
        Action { by, what: "close report", to, detail: detail.trim_end() }.record(&mut *tx).await?;
    }
    tx.commit().await?;
    reports::read(db, &[id]).await?.pop().ok_or_else(unknown)
}
