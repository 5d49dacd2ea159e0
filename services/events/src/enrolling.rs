//! Finding an event's people among the guests, and making guests of the rest.
//!
//! Two people are never made one against the evidence. Where it is unclear, the import says so.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use gps_bridge_files::{Event, Likeness, Person, fold_name};
use gps_ids::{EventId, PlayerId};
use gps_platform::Result;
use gps_proto::v1::Doubt;

use crate::entries;
use crate::import::Import;
use crate::store::guests::{self, Guest};

/// Guests of one name or number who are compared with a person. A number that a program gives to
/// every stranger may have thousands.
const CANDIDATES: usize = 200;

/// A guest whom one of the event's people may be.
struct Candidate<'a> {
    person: usize,
    guest: &'a Guest,
    likeness: Likeness,
}

/// The id of each of an event's people who takes part. `ids` has those that are known already, and
/// `had` are the guests of the event that it corrects.
pub(crate) async fn enrol(
    import: &mut Import<'_>,
    id: EventId,
    event: &Event,
    mut ids: Vec<Option<PlayerId>>,
    had: &HashSet<PlayerId>,
) -> Result<Vec<Option<PlayerId>>> {
    let club = import.by.club.as_ref();
    let mut places = entries::people_taking_part(event);
    places.retain(|&place| ids[place].is_none());
    let people = Vec::from_iter(places.iter().map(|&place| &event.people[place]));
    let known = guests::alike(import.tx, club, &people, had).await?;
    let only_here = guests::only_in(import.tx, id, had).await?;
    let candidates = candidates(event, &places, &known, had, &only_here);

    let mut taken = HashSet::<PlayerId>::from_iter(ids.iter().flatten().copied());
    let (mut doubts, mut respelt, mut numbered) = (Vec::new(), Vec::new(), Vec::new());
    for candidate @ &Candidate { person, guest, likeness } in &candidates {
        if likeness >= Likeness::Likely && ids[person].is_none() && taken.insert(guest.id) {
            ids[person] = Some(guest.id);
            doubts.extend((likeness == Likeness::Likely).then_some(candidate));
            // The club's list keeps its own number, so the doubt about a federation's comes only once.
            let is_listed = club.is_some_and(|club| guest.person.issuer.as_ref() == Some(&club.0));
            let own = &event.people[person];
            let is_national = own.member_number.is_some() && own.issuer.is_none();
            let takes_number = guest.takes_number
                || is_listed
                    && is_national
                    && likeness == Likeness::Likely
                    && fold_name(&own.name) == fold_name(&guest.person.name);
            numbered.extend(takes_number.then_some((guest.id, own)));
            let name = &event.people[person].name;
            respelt.extend(
                (had.contains(&guest.id) && *name != guest.person.name).then_some((guest.id, name)),
            );
        }
    }
    guests::rename(import.tx, &respelt).await?;
    for (guest, person) in numbered {
        guests::give_number(import.tx, guest, person).await?;
    }
    doubts.extend(unsettled(&candidates, &ids, had));

    places.retain(|&place| ids[place].is_none());
    let new = Vec::from_iter(places.iter().map(|&place| &event.people[place]));
    for (&place, id) in places.iter().zip(guests::add(import.tx, club, &new).await?) {
        ids[place] = Some(id);
    }
    import.answer.new_guests.extend(new.iter().map(|person| person.name.clone()));

    doubts.sort_by_key(|candidate| (candidate.person, candidate.guest.id));
    doubts.dedup_by_key(|candidate| (candidate.person, candidate.guest.id));
    let is_dry_run = import.is_dry_run;
    import.answer.doubts.extend(doubts.into_iter().map(|&Candidate { person, guest, .. }| {
        let matched = ids[person] == Some(guest.id);
        Doubt {
            name: event.people[person].name.clone(),
            member_number: event.people[person].member_number.clone(),
            guest: guest.person.name.clone(),
            guest_id: guest.id.to_string(),
            guest_member_number: guest.person.member_number.clone(),
            matched,
            own_id: ids[person].filter(|_| !matched && !is_dry_run).map(|id| id.to_string()),
        }
    }));
    Ok(ids)
}

/// Every guest whom one of these people may be, the likeliest first.
fn candidates<'a>(
    event: &Event,
    places: &[usize],
    known: &'a [Guest],
    had: &HashSet<PlayerId>,
    only_here: &HashSet<PlayerId>,
) -> Vec<Candidate<'a>> {
    let keys = |person: &Person| {
        let number = person.member_number.as_deref().map(|number| (true, fold_name(number)));
        [number, Some((false, fold_name(&person.name)))].into_iter().flatten()
    };
    let mut by_key: HashMap<_, Vec<&Guest>> = HashMap::new();
    for guest in known {
        keys(&guest.person).for_each(|key| by_key.entry(key).or_default().push(guest));
    }
    let mut candidates = Vec::new();
    for &place in places {
        let person = &event.people[place];
        let sharing = keys(person).filter_map(|key| by_key.get(&key));
        let mut sharing = Vec::from_iter(sharing.flat_map(|all| all.iter().take(CANDIDATES)));
        sharing.sort_by_key(|guest| guest.id);
        sharing.dedup_by_key(|guest| guest.id);
        for guest in sharing {
            // A guest who is in no other event is whoever its correction says, under any spelling.
            let is_corrected = only_here.contains(&guest.id)
                && (guest.person.identity(), &guest.person.issuer)
                    == (person.identity(), &person.issuer);
            let is_listed =
                guest.takes_number && fold_name(&guest.person.name) == fold_name(&person.name);
            let likeness = if is_corrected || is_listed {
                Likeness::Same
            } else {
                person.likeness(&guest.person)
            };
            candidates.extend((likeness > Likeness::Different).then_some(Candidate {
                person: place,
                guest,
                likeness,
            }));
        }
    }
    candidates.sort_by_key(|&Candidate { person, guest, likeness }| {
        let differs = event.people[person].identity() != guest.person.identity();
        (Reverse(likeness), !had.contains(&guest.id), differs, guest.id)
    });
    candidates
}

/// The candidates that someone should look at, apart from those that are only likely: each guest whom
/// a newcomer resembles, and all those between whom there was nothing to choose.
fn unsettled<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    ids: &[Option<PlayerId>],
    had: &HashSet<PlayerId>,
) -> Vec<&'c Candidate<'a>> {
    let is_chosen = |candidate: &&Candidate| ids[candidate.person] == Some(candidate.guest.id);
    let chosen =
        HashMap::<_, _>::from_iter(candidates.iter().filter(is_chosen).map(|c| (c.person, c)));
    let mut unsettled = Vec::new();
    for other in candidates.iter().filter(|candidate| !is_chosen(candidate)) {
        match chosen.get(&other.person) {
            None => unsettled.push(other),
            Some(&chosen) => {
                let is_rival = other.likeness == chosen.likeness
                    && other.guest.holder != chosen.guest.holder
                    && other.guest.person.identity() == chosen.guest.person.identity();
                if is_rival && !had.contains(&chosen.guest.id) {
                    unsettled.extend([chosen, other]);
                }
            }
        }
    }
    unsettled
}
