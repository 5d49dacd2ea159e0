//! Listing people by name: finding who is on the list or has results already, and making guests of
//! the rest.

use std::collections::{HashMap, HashSet};

use gps_bridge_files::{Likeness, Person, fold_name};
use gps_events::guests;
use gps_ids::PlayerId;
use gps_platform::{Result, Subject, Undo, input};
use gps_proto::v1::{ClubRole, MemberRow};
use sqlx::PgConnection;

use super::{end_links, number};
use crate::Actor;
use crate::store::claims;
use crate::store::members::{self, Member, Row};

/// What some rows would do to the list.
pub(super) struct Plan<'a> {
    before: &'a [Member],
    /// Each as it is to be. A newcomer has no id yet, and comes with the guest to be made of them.
    rows: Vec<(Row, Option<Person>)>,
    /// Each account on the list that has a row's name, and the guest who has the results under it.
    claims: Vec<(PlayerId, PlayerId)>,
}

/// Tidies each row, and fills in what is known of it and any fault.
pub(super) async fn plan<'a>(
    tx: &mut PgConnection,
    by: &Actor,
    before: &'a [Member],
    rows: &mut [MemberRow],
) -> Result<Plan<'a>> {
    for row in rows.iter_mut() {
        row.fault = row.fault.take().or_else(|| tidy(row).err().map(|cause| cause.to_string()));
    }
    let person = |row: &MemberRow| {
        let mut person = Person::named(if row.fault.is_some() { "" } else { &row.full_name });
        person.member_number =
            Some(row.number.clone()).filter(|n| !n.is_empty() && row.fault.is_none());
        // As the club's own number, it does not stand against a file that gives none.
        person.issuer = person.member_number.as_ref().map(|_| by.club.to_string());
        person
    };
    let people = Vec::from_iter(rows.iter().map(person));
    let known = guests::known(tx, &by.club, &Vec::from_iter(&people)).await?;

    let mut list = List::new(before);
    let mut plan = Plan { before, rows: Vec::new(), claims: Vec::new() };
    for ((row, person), known) in rows.iter_mut().zip(people).zip(known) {
        if row.fault.is_some() {
            continue;
        }
        match list.place(row, &person, known) {
            Err(fault) => row.fault = Some(fault),
            Ok(old) => {
                let is_new = old.id == PlayerId::NOBODY;
                plan.claims.extend(
                    known.filter(|_| row.listed && row.has_results).map(|guest| (old.id, guest)),
                );
                let given =
                    |new: &String, old: String| if new.is_empty() { old } else { new.clone() };
                let new = Row {
                    role: if row.role() == ClubRole::Unspecified { old.role } else { row.role },
                    number: given(&row.number, old.number),
                    email: given(&row.email, old.email),
                    ..old
                };
                plan.rows.push((new, is_new.then_some(person)));
            }
        }
    }
    Ok(plan)
}

fn tidy(row: &mut MemberRow) -> Result<()> {
    let name = Vec::from_iter(row.full_name.split_whitespace()).join(" ");
    row.full_name = guests::checked_name(&name)?.to_owned();
    row.number = number(&row.number)?.to_owned();
    row.email = input::email(&row.email)?.to_owned();
    Ok(())
}

/// The list, with the rows that have been placed on it so far.
struct List<'a> {
    by_number: HashMap<String, &'a Member>,
    by_name: HashMap<String, Vec<&'a Member>>,
    by_holder: HashMap<PlayerId, &'a Member>,
    /// The line of the row that has each number, and the lines and numbers of those with each name.
    numbers: HashMap<String, i32>,
    names: HashMap<String, Vec<(i32, String)>>,
    /// The members and guests whom rows have been found to be, with their lines.
    taken: HashMap<PlayerId, i32>,
}

impl<'a> List<'a> {
    fn new(members: &'a [Member]) -> Self {
        let numbered = members.iter().filter(|member| !member.row.number.is_empty());
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        members
            .iter()
            .for_each(|one| by_name.entry(fold_name(&one.full_name)).or_default().push(one));
        Self {
            by_number: numbered.map(|member| (fold_name(&member.row.number), member)).collect(),
            by_name,
            by_holder: members.iter().map(|member| (member.holder, member)).collect(),
            numbers: HashMap::new(),
            names: HashMap::new(),
            taken: HashMap::new(),
        }
    }

    /// The member whom a row is, or else a new one. `known` has the results under the row's name.
    fn place(
        &mut self,
        row: &mut MemberRow,
        person: &Person,
        known: Option<PlayerId>,
    ) -> Result<Row, String> {
        let (name, number) = (fold_name(&row.full_name), fold_name(&row.number));
        let could_be =
            |other: &str| number.is_empty() || other.is_empty() || fold_name(other) == number;
        let namesakes = self.names.entry(name.clone()).or_default();
        if let Some((line, _)) = namesakes.iter().find(|(_, other)| could_be(other)) {
            return Err(format!("line {line} has the same name; give two people a number each"));
        }
        namesakes.push((row.line, number.clone()));
        if !number.is_empty()
            && let Some(line) = self.numbers.insert(number.clone(), row.line)
        {
            return Err(format!("line {line} has the number {} too", row.number));
        }

        let by_name = self.by_name.get(&name).into_iter().flatten().copied();
        let by_name = Vec::from_iter(by_name.filter(|member| could_be(&member.row.number)));
        let by_results = known.and_then(|holder| self.by_holder.get(&holder).copied());
        let member = match (self.by_number.get(&number), &by_name[..]) {
            (Some(&member), _) if is_alike(member, person) => Some(member),
            (Some(member), _) => {
                return Err(format!("{} has the number {}", member.name, row.number));
            }
            (None, [_, _, ..]) => {
                return Err("several members have this name; give a number".to_owned());
            }
            (None, &[member]) => Some(member),
            (None, []) => by_results.filter(|member| could_be(&member.row.number)),
        };
        // Anyone can give their own account any full name, so that alone earns no role.
        if let Some(member) =
            member.filter(|member| member.has_account && row.role > member.row.role)
            && !self.by_number.contains_key(&number)
            && known != Some(member.holder)
        {
            let name = &member.name;
            return Err(format!(
                "the account {name} has this full name; if it is theirs, change its role by hand"
            ));
        }
        // Results that are someone else's, on the list or off it, stay theirs.
        let guest = known.filter(|holder| by_results.is_none() && !self.taken.contains_key(holder));
        let old = match (member, guest) {
            (Some(member), _) => member.row.clone(),
            (None, guest) => Row::new(guest.unwrap_or(PlayerId::NOBODY), ClubRole::Member),
        };
        if old.id != PlayerId::NOBODY
            && let Some(line) = self.taken.insert(old.id, row.line)
        {
            return Err(format!("line {line} is the same member"));
        }
        (row.listed, row.has_results) = (
            member.is_some(),
            guest.is_some() && member.is_none_or(|one| one.has_account && !one.row.invited),
        );
        Ok(old)
    }
}

/// Whether a row that has a member's number has their name too, or near enough.
fn is_alike(member: &Member, person: &Person) -> bool {
    let mut own = person.clone();
    own.name.clone_from(&member.full_name);
    own.name.is_empty() || own.likeness(person) >= Likeness::Likely
}

impl Plan<'_> {
    /// It returns each row's member.
    pub(super) async fn carry_out(
        self,
        tx: &mut PgConnection,
        by: &Actor,
    ) -> Result<Vec<PlayerId>> {
        let (mut rows, people): (Vec<Row>, Vec<_>) = self.rows.into_iter().unzip();
        let newcomers = Vec::from_iter(people.iter().flatten());
        let made = guests::add(tx, Some(&by.club), &newcomers).await?;
        rows.iter_mut()
            .filter(|row| row.id == PlayerId::NOBODY)
            .zip(made)
            .for_each(|(row, id)| row.id = id);
        let ids = Vec::from_iter(rows.iter().map(|row| row.id));
        for (account, guest) in self.claims {
            claims::insert(tx, &by.club, account, guest).await?;
        }

        let old = HashMap::<_, _>::from_iter(self.before.iter().map(|one| (one.row.id, &one.row)));
        // An account that has the results of a name becomes a member only by accepting.
        let accounts = HashSet::<PlayerId>::from_iter(members::accounts_among(tx, &ids).await?);
        rows.iter_mut().for_each(|row| {
            row.invited |= accounts.contains(&row.id) && !old.contains_key(&row.id)
        });
        rows.retain(|row| old.get(&row.id) != Some(&row));
        if !rows.is_empty() {
            let changed = Vec::from_iter(rows.iter().map(|row| row.id));
            let what = if changed.iter().all(|id| old.contains_key(id)) {
                "change member"
            } else {
                "add member"
            };
            by.log(tx, what, Subject::Members(&changed), "", Undo::Restore).await?;
            members::put(tx, &by.club, &rows).await?;
            let moved = rows
                .iter()
                .filter(|row| old.get(&row.id).is_some_and(|old| old.email != row.email));
            end_links(tx, self.before, &Vec::from_iter(moved.map(|row| row.id))).await?;
        }
        Ok(ids)
    }
}
