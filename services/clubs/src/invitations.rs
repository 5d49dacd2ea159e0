//! Becoming a member: by an invitation to an account, or by a link for someone who has none. A manager
//! may also hand over a link to a new password.

use gps_events::guests;
use gps_ids::PlayerId;
use gps_platform::links::{self, Link, Purpose};
use gps_platform::mail::{self, Mail};
use gps_platform::{Error, Result, Subject, Undo};
use gps_proto::v1::*;
use sqlx::{PgConnection, PgPool};

use crate::Actor;
use crate::members::{begin, find, reread};
use crate::store::clubs;
use crate::store::members::{self, Member, Row};

const INVITATION_HOURS: i32 = 14 * 24;
const PASSWORD_HOURS: i32 = 48;
const HAND_IT_OVER: &str = "make each member a link, and hand it over";

pub(crate) async fn invite(
    db: &PgPool,
    by: &Actor,
    request: &InviteMemberRequest,
) -> Result<OneTimeLink> {
    let (mut tx, all) = begin(db, by).await?;
    let member = find(&all, &request.player)?;
    let refuse = |cause: &str| Err(Error::NotNow(format!("{} {cause}", member.name)));
    if member.has_account {
        return refuse("has an account already");
    }
    let link = if request.mail {
        mail::require_on(&mut *tx, HAND_IT_OVER).await?;
        if member.row.email.is_empty() {
            return refuse("has no e-mail address on the list");
        } else if links::mailed(&mut *tx, Purpose::Invitation, member.row.id, 1).await? > 0 {
            return refuse("was mailed an invitation within the last hour");
        }
        let link = mail_link(&mut tx, by, member).await?;
        OneTimeLink { expires_at: link.expires_at, ..OneTimeLink::default() }
    } else {
        link_for(by, member, None).make(&mut *tx, Purpose::Invitation, INVITATION_HOURS).await?
    };
    let how = if request.mail { "by mail" } else { "by a link" };
    by.log(&mut tx, "invite member", Subject::Other(&[member.row.id]), how, Undo::Never).await?;
    tx.commit().await?;
    Ok(link)
}

pub(crate) async fn invite_all(db: &PgPool, by: &Actor) -> Result<InviteMembersResponse> {
    mail::require_on(db, HAND_IT_OVER).await?;
    let ((mut tx, all), mut mailed) = (begin(db, by).await?, Vec::new());
    for member in all.iter().filter(|member| !member.has_account && !member.row.email.is_empty()) {
        let id = member.row.id;
        if links::mailed(&mut *tx, Purpose::Invitation, id, INVITATION_HOURS).await? == 0 {
            mail_link(&mut tx, by, member).await?;
            mailed.push(id);
        }
    }
    if !mailed.is_empty() {
        by.log(&mut tx, "invite member", Subject::Other(&mailed), "by mail", Undo::Never).await?;
    }
    tx.commit().await?;
    Ok(InviteMembersResponse { mailed: mailed.len() as i32 })
}

fn link_for(by: &Actor, member: &Member, address: Option<&str>) -> Link {
    let (club, address) = (Some(by.club.clone()), address.map(str::to_owned));
    Link { player: member.row.id, club, address, made_account: None }
}

async fn mail_link(tx: &mut PgConnection, by: &Actor, member: &Member) -> Result<OneTimeLink> {
    let (club, address) = (clubs::one(&mut *tx, &by.club, None).await?.name, &member.row.email);
    let link = link_for(by, member, Some(address));
    let link = link.make(&mut *tx, Purpose::Invitation, INVITATION_HOURS).await?;
    let subject = &format!("An invitation to {club}");
    let body = &format!(
        "Dear {},\n\n{club} invites you to see your results and play bridge on its site.\n\n\
         To join, open this link within two weeks. It is for you alone, and works once.",
        member.full_name
    );
    Mail { player: member.row.id, address, subject, body, path: &link.path }.send(tx).await?;
    Ok(link)
}

/// A link that is still good for this viewer, and the member whom it is for.
async fn hold(
    tx: &mut PgConnection,
    token: &str,
    viewer: Option<PlayerId>,
) -> Result<(Link, Member)> {
    let link = links::hold(tx, Purpose::Invitation, token).await?;
    let club =
        link.club.as_ref().filter(|_| link.made_account.is_none_or(|made| viewer == Some(made)));
    let all = members::all(tx, club.ok_or_else(links::spent)?).await?;
    let member = all.into_iter().find(|member| member.row.id == link.player);
    Ok((link, member.ok_or_else(links::spent)?))
}

pub(crate) async fn read(db: &PgPool, token: &str, viewer: Option<PlayerId>) -> Result<Invitation> {
    let mut db = db.acquire().await?;
    let (link, member) = hold(&mut db, token, viewer).await?;
    let club = clubs::one(&mut *db, &link.club.ok_or_else(links::spent)?, viewer).await?;
    Ok(Invitation { club: Some(club), full_name: member.full_name, role: member.row.role })
}

pub(crate) async fn accept(db: &PgPool, by: &Actor, token: &str) -> Result<ClubMember> {
    let (mut tx, before) = begin(db, by).await?;
    let own = before.iter().find(|member| member.row.id == by.id).map(|member| member.row.clone());
    let was_member = own.as_ref().is_some_and(|own| !own.invited);
    let mut row = if token.is_empty() {
        let cause =
            || Error::NotFound(format!("you have no invitation to {}; ask its manager", by.club));
        own.ok_or_else(cause)?
    } else {
        let (link, listed) = hold(&mut tx, token, Some(by.id)).await?;
        if link.club.as_ref() != Some(&by.club) {
            return Err(links::spent());
        }
        take_place_of(&mut tx, by, &listed).await?;
        // A member who follows a link keeps what they had, and any higher role.
        let listed = listed.row;
        let own = own.unwrap_or_else(|| Row::new(by.id, ClubRole::Member));
        Row { role: own.role.max(listed.role), ..own.or_details_of(listed) }
    };
    row.invited = false;
    if !was_member {
        by.log(&mut tx, "join", Subject::Members(&[by.id]), "", Undo::Never).await?;
    }
    members::put(&mut tx, &by.club, &[row]).await?;
    let member = find(&reread(&mut tx, by, &before).await?, &format!("~{}", by.id))?.clone();
    tx.commit().await?;
    Ok(member.message(ClubRole::Manager))
}

/// Gives the caller the results of a member who had no account, and takes that member off the list.
async fn take_place_of(tx: &mut PgConnection, by: &Actor, listed: &Member) -> Result<()> {
    if listed.holder != by.id {
        let guest =
            match guests::one(tx, Some(&by.club), &format!("~{}", listed.holder), false).await {
                Err(Error::NotFound(_)) => {
                    let cause = "has another account already; log in with that one";
                    return Err(Error::Conflict(format!("{} {cause}", listed.name)));
                }
                guest => guest?,
            };
        by.log(
            tx,
            "merge guest",
            Subject::Guest(guest.id, Some(by.id)),
            "by invitation",
            Undo::Restore,
        )
        .await?;
        guests::merge_into(tx, &guest, by.id).await?;
    }
    let ids = [listed.row.id];
    by.log(tx, "use invitation", Subject::Members(&ids), "", Undo::Never).await?;
    links::spend(&mut *tx, Purpose::Invitation, &ids).await?;
    members::delete(tx, &by.club, &ids).await
}

pub(crate) async fn password_link(db: &PgPool, by: &Actor, reference: &str) -> Result<OneTimeLink> {
    let (mut tx, all) = begin(db, by).await?;
    let member = find(&all, reference)?;
    let (id, name) = (member.row.id, &member.name);
    if !member.has_account {
        return Err(Error::NotNow(format!("{name} has no account; invite them")));
    } else if !members::is_kept_by(&mut tx, &by.club, id).await? {
        return Err(Error::Forbidden(format!(
            "a manager can do that only for an account that the club's invitation made, with no other \
             club and no role in the service; {name} must ask an admin"
        )));
    } else if mail::is_on(&mut *tx).await?
        && members::account(&mut *tx, id).await?.confirmed_email.is_some()
    {
        return Err(Error::NotNow(format!(
            "{name} has a confirmed address, and can ask for a link on the page for logging in"
        )));
    }
    let link = link_for(by, member, None).make(&mut *tx, Purpose::Password, PASSWORD_HOURS).await?;
    by.log(&mut tx, "make password link", Subject::Other(&[id]), "", Undo::Never).await?;
    tx.commit().await?;
    Ok(link)
}
