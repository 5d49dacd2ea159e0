//! Taking a person's name out of an event: for a viewer from whom it is withheld, and out of a corrected
//! file when they have been erased.

use std::collections::HashSet;

use gps_bridge_files::{Event, Pair, Person, fold_name};
use gps_ids::PlayerId;
use gps_platform::Result;
use sqlx::PgConnection;

use crate::entries::{self, Entry};
use crate::store::guests;
use crate::travellers::Before;
use crate::upload::EventFile;

/// Gives one of an event's people another name and no number. Their pairs and teams are no longer
/// called after them.
pub(crate) fn replace(event: &mut Event, person: usize, name: &str) {
    let old = std::mem::replace(&mut event.people[person], Person::named(name)).name;
    let own = words(&old);
    let names_them = |text: &str| !words(text).is_disjoint(&own);
    for (place, pair) in event.pairs.iter_mut().enumerate() {
        if pair.members.contains(&person) && names_them(&pair.id) {
            pair.id = entries::number(place).to_string();
        }
    }
    for (place, team) in event.teams.iter_mut().enumerate() {
        if team.members.contains(&person) {
            if names_them(&team.id) {
                team.id = entries::number(place).to_string();
            }
            if names_them(&team.name) {
                team.name.clear();
            }
        }
    }
}

/// A number is no part of a name.
fn words(text: &str) -> HashSet<String> {
    let text = fold_name(text);
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.contains(char::is_alphabetic));
    words.map(str::to_owned).collect()
}

/// Finds the erased people of an event in a file that corrects it, so that the file does not bring
/// their names back. It returns their ids, by their places in the file, which is then not kept.
pub(crate) async fn keep_erased(
    tx: &mut PgConnection,
    before: &Before,
    file: &mut EventFile,
) -> Result<Vec<Option<PlayerId>>> {
    let mut ids = vec![None; file.event.people.len()];
    let entered = Vec::from_iter(before.guests());
    let erased = guests::erased(tx, &entered).await?;
    if erased.is_empty() {
        return Ok(ids);
    }
    let known = guests::people(tx, &entered, false).await?;
    let others = known.iter().filter(|guest| !erased.contains(&guest.id));
    let others = Vec::from_iter(others.map(|guest| (guest.id, fold_name(&guest.person.name))));
    for entry in before.entries() {
        let (gone, stayed): (Vec<PlayerId>, Vec<_>) =
            entry.members.iter().copied().partition(|member| erased.contains(member));
        let partner =
            others.iter().find(|(id, _)| stayed.contains(id)).map(|(_, name)| name.as_str());
        let Some(pair) = same_pair(&file.event, entry, partner).filter(|_| !gone.is_empty()) else {
            continue;
        };
        // Someone who was in the event under their own name is not the one who was erased.
        let is_new = |&member: &usize| {
            let name = fold_name(&file.event.people[member].name);
            others.iter().all(|(_, known)| *known != name)
        };
        let strangers = Vec::from_iter(pair.members.iter().copied().filter(is_new));
        for (person, id) in strangers.into_iter().zip(gone) {
            replace(&mut file.event, person, &format!("deleted-{id}"));
            ids[person] = Some(id);
        }
    }
    file.bytes.clear();
    file.hands.iter_mut().for_each(Vec::clear);
    Ok(ids)
}

/// The file's pair that has this partner, or else the entry's label.
fn same_pair<'a>(file: &'a Event, entry: &Entry, partner: Option<&str>) -> Option<&'a Pair> {
    let has_partner = |pair: &&Pair| {
        pair.members.iter().any(|&member| Some(&*fold_name(&file.people[member].name)) == partner)
    };
    let has_label = |pair: &&Pair| pair.id == entry.label && pair.direction == entry.direction;
    file.pairs.iter().find(has_partner).or_else(|| file.pairs.iter().find(has_label))
}
