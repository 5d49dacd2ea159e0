//! A member finds their old results among the guests, and a manager approves.

use gps_bridge_files::fold_name;
use gps_events::guests;
use gps_platform::{Error, Page, Result, Subject, Undo, input};
use gps_proto::limits;
use gps_proto::v1::*;
use sqlx::PgPool;

use crate::Actor;
use crate::members::begin;
use crate::store::{claims, members};

pub(crate) async fn guests(
    db: &PgPool,
    by: &Actor,
    request: &ListClubGuestsRequest,
) -> Result<ListClubGuestsResponse> {
    let search = fold_name(input::line("the search", &request.search, limits::LINE_CHARS)?);
    let words = Vec::from_iter(search.split([' ', ',']).map(str::to_owned));
    let page = Page::<1>::new(request.page_size, 100, &request.page_token)?;
    let offset = page.after.map_or(0, |[offset]| offset.max(0));
    let mut guests = claims::guests(db, &by.club, &words, (offset, page.rows())).await?;
    let next_page_token = page.cut(&mut guests, |_| [offset.saturating_add(page.size as i64)]);
    if by.role < ClubRole::Director {
        guests.iter_mut().for_each(|guest| guest.member_number = None);
    }
    Ok(ListClubGuestsResponse { guests, next_page_token })
}

pub(crate) async fn make(db: &PgPool, by: &Actor, reference: &str) -> Result<ResultsClaim> {
    let (mut tx, all) = begin(db, by).await?;
    let guest = guests::one(&mut tx, Some(&by.club), reference, false).await?;
    if all.iter().all(|member| member.row.id != by.id || member.row.invited) {
        return Err(Error::NotNow(format!("you are not on the list of {}", by.club)));
    }
    claims::insert(&mut tx, &by.club, by.id, guest.id).await?;
    let own = claims::waiting(&mut *tx, &by.club, Some(by.id)).await?;
    if own.len() as i64 > limits::CLAIMS {
        let most = limits::CLAIMS;
        return Err(Error::PastLimit(format!("you have the limit of {most} claims waiting")));
    }
    let claim =
        own.into_iter().find(|claim| claim.guest_id == guest.id.to_string()).ok_or_else(|| {
            Error::Conflict(format!(
                "someone has the results of {} already; ask a manager",
                guest.name
            ))
        })?;
    tx.commit().await?;
    Ok(claim)
}

pub(crate) async fn list(db: &PgPool, by: &Actor) -> Result<ListClaimsResponse> {
    let only = (by.role < ClubRole::Manager).then_some(by.id);
    Ok(ListClaimsResponse { claims: claims::waiting(db, &by.club, only).await? })
}

pub(crate) async fn decide(
    db: &PgPool,
    by: &Actor,
    request: &DecideClaimRequest,
) -> Result<ResultsClaim> {
    let id = input::id("claim", &request.claim)?;
    let (mut tx, all) = begin(db, by).await?;
    let mut waiting = claims::waiting(&mut *tx, &by.club, None).await?.into_iter();
    let claim = waiting.find(|claim| claim.id == request.claim);
    let claim = claim.ok_or_else(|| Error::NotFound(format!("no claim {id} is waiting")))?;
    let member = input::id("player", &claim.player_id)?;
    if request.approve || member != by.id {
        gps_platform::clubs::require_role(&mut *tx, &by.club, by.id, ClubRole::Manager).await?;
    }
    let guest =
        guests::one(&mut tx, Some(&by.club), &format!("~{}", claim.guest_id), false).await?;
    if request.approve {
        by.log(&mut tx, "approve claim", Subject::Guest(guest.id, Some(member)), "", Undo::Restore)
            .await?;
        guests::merge_into(&mut tx, &guest, member).await?;
        // The account now stands on the list for the guest too, and takes any details that it lacks.
        let row = |id| all.iter().map(|one| &one.row).find(|row| row.id == id);
        if let (Some(own), Some(listed)) = (row(member), row(guest.id))
            && let new = own.clone().or_details_of(listed.clone())
            && new != *own
        {
            by.log(
                &mut tx,
                "change member",
                Subject::Members(&[member]),
                "by a claim",
                Undo::Restore,
            )
            .await?;
            members::put(&mut tx, &by.club, &[new]).await?;
        }
    } else if member != by.id {
        by.log(&mut tx, "refuse claim", Subject::Other(&[guest.id, member]), "", Undo::Never)
            .await?;
    }
    claims::delete(&mut tx, id).await?;
    tx.commit().await?;
    Ok(claim)
}
