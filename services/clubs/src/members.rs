//! A club's list of members, with accounts and without.

mod listing;

use gps_bridge_files::fold_name;
use gps_duplicate::event_boards;
use gps_platform::links::{self, Purpose};
use gps_platform::mail::Mail;
use gps_platform::{Error, Result, Subject, Undo, input, people};
use gps_proto::limits;
use gps_proto::v1::*;
use sqlx::{PgConnection, PgPool, PgTransaction};

use crate::store::clubs;
use crate::store::members::{self, Member, Row};
use crate::{Actor, spreadsheet};

impl Member {
    /// Numbers are for directors, and addresses for managers.
    pub(crate) fn message(self, to: ClubRole) -> ClubMember {
        ClubMember {
            player: self.name,
            player_id: self.row.id.to_string(),
            full_name: self.full_name,
            role: self.row.role,
            has_account: self.has_account,
            invited: self.row.invited,
            number: (to >= ClubRole::Director).then_some(self.row.number),
            email: (to >= ClubRole::Manager).then_some(self.row.email),
        }
    }

    fn manages(&self) -> bool {
        self.has_account
            && !(self.row.invited || self.is_banned)
            && self.row.role == ClubRole::Manager as i32
    }
}

/// Begins a change to the list, and reads it. It may make or merge guests, so it waits for imports.
pub(crate) async fn begin(
    db: &PgPool,
    by: &Actor,
) -> Result<(PgTransaction<'static>, Vec<Member>)> {
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    clubs::hold(&mut tx, &by.club).await?;
    let all = members::all(&mut *tx, &by.club).await?;
    Ok((tx, all))
}

/// The member of this `~ID`, account's name or full name.
pub(crate) fn find<'a>(all: &'a [Member], reference: &str) -> Result<&'a Member> {
    let (id, name) = (people::id_in(reference), fold_name(reference));
    let is_exact = |one: &&Member| {
        id.map_or(one.has_account && one.name.eq_ignore_ascii_case(&name), |id| one.row.id == id)
    };
    let mut found = Vec::from_iter(all.iter().filter(is_exact));
    if found.is_empty() && id.is_none() && !name.is_empty() {
        found.extend(all.iter().filter(|one| fold_name(&one.full_name) == name));
    }
    let name = input::quoted(reference);
    match found[..] {
        [one] => Ok(one),
        [] => Err(Error::NotFound(format!("the club has no member {name}"))),
        _ => {
            let ids = Vec::from_iter(found.iter().map(|one| format!("~{}", one.row.id))).join(", ");
            Err(Error::Invalid(format!("several members are named {name}; give one of {ids}")))
        }
    }
}

/// Reads the list after a change, which must not have left the club without the manager that it had.
pub(crate) async fn reread(
    tx: &mut PgConnection,
    by: &Actor,
    before: &[Member],
) -> Result<Vec<Member>> {
    let after = members::all(tx, &by.club).await?;
    if before.iter().any(Member::manages) && !after.iter().any(Member::manages) {
        return Err(Error::NotNow("the club would have no manager; make another first".to_owned()));
    } else if after.len() > limits::CLUB_MEMBERS.max(before.len()) {
        let most = limits::CLUB_MEMBERS;
        return Err(Error::PastLimit(format!("the club would pass its limit of {most} members")));
    }
    Ok(after)
}

pub(crate) async fn list(db: &PgPool, by: &Actor) -> Result<ListMembersResponse> {
    let mut all = members::all(db, &by.club).await?;
    all.retain(|member| !member.row.invited || by.role == ClubRole::Manager);
    Ok(ListMembersResponse { members: all.into_iter().map(|one| one.message(by.role)).collect() })
}

fn role(given: i32) -> Result<Option<ClubRole>> {
    let cause = "a role is CLUB_ROLE_MEMBER, CLUB_ROLE_DIRECTOR or CLUB_ROLE_MANAGER";
    let role = ClubRole::try_from(given).map_err(|_| Error::Invalid(cause.to_owned()))?;
    Ok(Some(role).filter(|&role| role != ClubRole::Unspecified))
}

/// A member number, without the zeros before it, as files are read.
pub(crate) fn number(text: &str) -> Result<&str> {
    Ok(input::line("the number", text, limits::NUMBER_CHARS)?.trim_start_matches('0'))
}

pub(crate) async fn add(db: &PgPool, by: &Actor, request: &AddMemberRequest) -> Result<ClubMember> {
    let role = role(request.role)?;
    let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    let details = (role, given(&request.number), given(&request.email));
    if request.player.is_empty() == request.full_name.trim().is_empty() {
        let cause = "give either the name of an account, or the full name of someone who has none";
        return Err(Error::Invalid(cause.to_owned()));
    } else if request.player.is_empty() {
        let AddMemberRequest { full_name, number, email, role, .. } = request.clone();
        let mut row = [MemberRow { full_name, number, email, role, ..MemberRow::default() }];
        let (mut tx, before) = begin(db, by).await?;
        let plan = listing::plan(&mut tx, by, &before, &mut row).await?;
        if let Some(fault) = row[0].fault.take() {
            return Err(Error::Invalid(fault));
        }
        let id = plan.carry_out(&mut tx, by).await?[0];
        let member = find(&reread(&mut tx, by, &before).await?, &format!("~{id}"))?.clone();
        tx.commit().await?;
        return Ok(member.message(by.role));
    }

    let person = people::find_for(db, &request.player, Some(by.id)).await?;
    let account = members::account(db, person.id).await?;
    let (mut tx, before) = begin(db, by).await?;
    let old = before.iter().find(|member| member.row.id == person.id).map(|member| &member.row);
    if old.is_none() && !account.is_usable {
        let cause = "is not an account that can join; list someone who has none by their full name";
        return Err(Error::Invalid(format!("{} {cause}", person.name)));
    }
    // An admin who adds themselves has nothing to accept.
    let new = Row { invited: person.id != by.id, ..Row::new(person.id, ClubRole::Member) };
    if let Some(address) =
        account.confirmed_email.as_deref().filter(|_| old.is_none() && new.invited)
    {
        let name = clubs::one(&mut *tx, &by.club, None).await?.name;
        let body =
            &format!("{name} invites your account {} to join. To answer, open:", person.name);
        let (subject, path) = (&format!("An invitation to {name}"), &format!("/clubs/{}", by.club));
        Mail { player: person.id, address, subject, body, path }.send(&mut *tx).await?;
    }
    let what = if old.is_some() { "change member" } else { "invite member" };
    change(tx, by, &before, (what, old.unwrap_or(&new)), details).await
}

pub(crate) async fn update(
    db: &PgPool,
    by: &Actor,
    request: &UpdateMemberRequest,
) -> Result<ClubMember> {
    let details = (role(request.role)?, request.number.clone(), request.email.clone());
    let (tx, before) = begin(db, by).await?;
    change(tx, by, &before, ("change member", &find(&before, &request.player)?.row), details).await
}

/// Gives a member whichever of a role, a number and an address are given.
async fn change(
    mut tx: PgTransaction<'static>,
    by: &Actor,
    before: &[Member],
    (what, old): (&'static str, &Row),
    (role, new_number, email): (Option<ClubRole>, Option<String>, Option<String>),
) -> Result<ClubMember> {
    let new = Row {
        role: role.map_or(old.role, i32::from),
        number: new_number.as_deref().map_or(Ok(&*old.number), number)?.to_owned(),
        email: email.as_deref().map_or(Ok(&*old.email), input::email)?.to_owned(),
        ..old.clone()
    };
    let has_number = |other: &&Member| {
        other.row.id != new.id
            && !new.number.is_empty()
            && new.number != old.number
            && other.row.number.eq_ignore_ascii_case(&new.number)
    };
    if let Some(other) = before.iter().find(has_number) {
        return Err(Error::Conflict(format!("{} has the number {}", other.name, new.number)));
    }
    if before.iter().all(|member| member.row != new) {
        let role = ClubRole::try_from(new.role).unwrap_or_default().name();
        by.log(&mut tx, what, Subject::Members(&[new.id]), role, Undo::Restore).await?;
        members::put(&mut tx, &by.club, std::slice::from_ref(&new)).await?;
    }
    if new.email != old.email {
        end_links(&mut tx, before, &[new.id]).await?;
    }
    let member = find(&reread(&mut tx, by, before).await?, &format!("~{}", new.id))?.clone();
    tx.commit().await?;
    Ok(member.message(by.role))
}

/// A link may have gone to the wrong person, so it ends with the address or the membership.
pub(crate) async fn end_links(
    tx: &mut PgConnection,
    all: &[Member],
    ids: &[gps_ids::PlayerId],
) -> Result<()> {
    let guests = all.iter().filter(|one| !one.has_account && ids.contains(&one.row.id));
    links::spend(tx, Purpose::Invitation, &Vec::from_iter(guests.map(|one| one.row.id))).await
}

pub(crate) async fn remove(db: &PgPool, by: &Actor, reference: &str) -> Result<ClubMember> {
    let (mut tx, before) = begin(db, by).await?;
    let found = find(&before, reference);
    let is_own = found.as_ref().is_ok_and(|member| member.row.id == by.id);
    if !is_own {
        gps_platform::clubs::require_role(&mut *tx, &by.club, by.id, ClubRole::Manager).await?;
    }
    let member = found?;
    let mut ids = members::with_merged(&mut tx, member.row.id).await?;
    ids.sort_by_key(|&id| id != member.row.id);
    // Nobody is put back who chose to go.
    let (what, undo) =
        if is_own { ("leave", Undo::Never) } else { ("remove member", Undo::Restore) };
    by.log(&mut tx, what, Subject::Members(&ids[..1]), "", undo).await?;
    members::delete(&mut tx, &by.club, &ids).await?;
    end_links(&mut tx, &before, &ids).await?;
    reread(&mut tx, by, &before).await?;
    tx.commit().await?;
    Ok(member.clone().message(by.role))
}

pub(crate) async fn import(
    db: &PgPool,
    by: &Actor,
    file: &[u8],
    is_dry_run: bool,
) -> Result<ImportMembersResponse> {
    let mut answer = spreadsheet::read(file).map_err(Error::Invalid)?;
    let (mut tx, before) = begin(db, by).await?;
    let plan = listing::plan(&mut tx, by, &before, &mut answer.rows).await?;
    let faults = answer
        .rows
        .iter()
        .filter_map(|row| Some(format!("line {}: {}", row.line, row.fault.as_ref()?)));
    let faults = Vec::from_iter(faults);
    if faults.is_empty() {
        plan.carry_out(&mut tx, by).await?;
        reread(&mut tx, by, &before).await?;
    } else if !is_dry_run {
        let more = if faults.len() > FAULTS { "; a dry run lists the rest" } else { "" };
        let listed = faults[..faults.len().min(FAULTS)].join("; ");
        return Err(Error::Invalid(format!("nobody is imported: {listed}{more}")));
    }
    if is_dry_run {
        tx.rollback().await?
    } else {
        tx.commit().await?
    }
    Ok(answer)
}

/// The most bad rows that a refusal names.
const FAULTS: usize = 20;

pub(crate) async fn choose_mail(db: &PgPool, by: &Actor, is_wanted: bool) -> Result<Club> {
    if is_wanted {
        gps_platform::mail::require_on(db, "results are on the club's page").await?;
        if members::account(db, by.id).await?.confirmed_email.is_none() {
            return Err(Error::NotNow("confirm your account's e-mail address first".to_owned()));
        }
    }
    if !members::set_mail(db, &by.club, by.id, is_wanted).await? {
        return Err(Error::NotNow(format!("you are not on the list of {}", by.club)));
    }
    clubs::one(db, &by.club, Some(by.id)).await
}
