//! Making an event of its rows again.

use std::collections::HashMap;

use gps_bridge::{BySeat, BySide};
use gps_bridge_files::{Board, Event, Line, MatchTable, Pair, Person, Record};
use gps_duplicate::event_boards::{self, Heading, StoredResult};
use gps_duplicate::stored;
use gps_ids::{PlayerId, ResultId};
use gps_platform::{Error, Result, people};
use gps_proto::v1::PairMember;
use sqlx::PgConnection;

use crate::entries::{self, Entry};
use crate::naming;
use crate::store::{self, events, guests};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum View {
    /// As it came in. Each pair's place in the list gives its entry's number.
    Entered,
    /// After corrections, rulings and merges. A void result is a line that no table had.
    Standing,
    /// The same, without the names that are withheld from this viewer. An account goes by its full name.
    Shown(Option<PlayerId>),
}

pub(crate) struct Loaded {
    pub(crate) event: Event,
    /// The id of each of its people.
    pub(crate) guests: Vec<PlayerId>,
    /// Each of its people as a ranking names them. Only [`View::Shown`] has these.
    pub(crate) members: Vec<PairMember>,
    /// The number of each of its pairs' entries.
    pub(crate) numbers: Vec<i32>,
    /// The id of each line of each board.
    pub(crate) results: Vec<Vec<ResultId>>,
}

/// The place in the event's list of people of each guest whom its rows name.
struct Places(HashMap<PlayerId, usize>);

impl Places {
    fn of(&self, ids: &[PlayerId]) -> Vec<usize> {
        let mut places = Vec::with_capacity(ids.len());
        for place in ids.iter().filter_map(|id| self.0.get(id)) {
            places.extend((!places.contains(place)).then_some(*place));
        }
        places
    }
}

/// It refuses an event with more lines than `most_lines`.
pub(crate) async fn load(
    db: &mut PgConnection,
    heading: &Heading,
    view: View,
    most_lines: i32,
) -> Result<Loaded> {
    let id = heading.id;
    if heading.event.results > most_lines {
        return Err(Error::PastLimit(format!(
            "event {id} has more than the limit of {most_lines} results that are shown at once"
        )));
    }
    let mut event = events::outline(db, heading).await?;
    let entries = store::entries::of_event(db, id).await?;
    let teams = store::teams::of_event(db, id).await?;
    event.matches = store::teams::matches(db, id).await?;
    let boards = event_boards::boards(db, id).await?;
    let results = event_boards::results(db, id).await?;

    let members =
        entries.iter().map(|entry| &entry.members).chain(teams.iter().map(|(_, ids)| ids));
    let seated = results.iter().flat_map(|result| version(result, view).players.0).flatten();
    let mut named = Vec::from_iter(members.flatten().copied().chain(seated));
    named.sort_unstable();
    named.dedup();
    let (mut guests, mut places, mut by_holder) = (Vec::new(), HashMap::new(), HashMap::new());
    for guest in guests::people(db, &named, view != View::Entered).await? {
        let place = *by_holder.entry(guest.holder).or_insert_with(|| {
            event.people.push(guest.person);
            guests.push(guest.holder);
            guests.len() - 1
        });
        places.insert(guest.id, place);
    }
    let places = Places(places);

    let numbers = match view {
        View::Entered => Vec::from_iter(1..=entries.last().map_or(0, |entry| entry.number)),
        _ => Vec::from_iter(entries.iter().map(|entry| entry.number)),
    };
    let entry = |&number| Some(pair(&entries[entries::index_of(&entries, number)?], &places, view));
    event.pairs = numbers.iter().map(|number| entry(number).unwrap_or_default()).collect();
    for (mut team, members) in teams {
        team.members = places.of(&members);
        event.teams.push(team);
    }
    let mut results = results.into_iter().peekable();
    let mut ids = Vec::with_capacity(boards.len());
    for row in boards {
        let mut board =
            Board::new(row.number as u32, stored(&row.dealer)?, stored(&row.vulnerable)?);
        board.session = (row.session - 1) as usize;
        board.deal = row.deal.as_deref().map(stored).transpose()?;
        let own = std::iter::from_fn(|| results.next_if(|result| result.board == row.id));
        let own_ids;
        (own_ids, board.lines) =
            own.map(|one| (one.id, line(&one, &numbers, &places, view))).unzip();
        event.boards.push(board);
        ids.push(own_ids);
    }
    if view != View::Entered && !event.teams.is_empty() {
        crate::add_sit_outs(&mut event, &store::played::sit_outs(db, id).await?);
    }
    let mut members = Vec::new();
    if let View::Shown(viewer) = view {
        let shown = people::shown(&mut *db, &guests, heading.club.as_ref(), viewer).await?;
        for (place, person) in guests.iter().map(|id| &shown[id]).enumerate() {
            if person.id.is_none() {
                // A team is called after the name that the file had.
                let own = named.iter().copied().filter(|id| places.0.get(id) == Some(&place));
                let as_entered = guests::people(db, &Vec::from_iter(own), false).await?;
                let names = Vec::from_iter(as_entered.into_iter().map(|guest| guest.person.name));
                event.people[place].name = names.join(" ");
                naming::replace(&mut event, place, &person.name);
            }
            person.known_as().clone_into(&mut event.people[place].name);
            members.push(PairMember {
                name: person.name.clone(),
                player_id: person.id.map(|id| id.to_string()),
                full_name: person.full_name.clone(),
            });
        }
    }
    count_namesakes(&mut event.people);
    Ok(Loaded { event, guests, members, numbers, results: ids })
}

fn version(result: &StoredResult, view: View) -> &StoredResult {
    if view == View::Entered { result.original() } else { result }
}

pub(crate) fn count_namesakes(people: &mut [Person]) {
    let mut earlier: HashMap<String, u32> = HashMap::new();
    for person in people {
        let count = earlier.entry(person.identity()).or_default();
        (person.namesakes, *count) = (*count, *count + 1);
    }
}

fn pair(entry: &Entry, places: &Places, view: View) -> Pair {
    let mut pair = Pair::default();
    pair.id = if view == View::Entered { entry.label.clone() } else { entry.shown_label() };
    pair.direction = entry.direction;
    pair.members = places.of(&entry.members);
    pair.team = entry.team.map(|number| (number - 1) as usize);
    pair.published = entry.published.clone();
    pair
}

fn line(result: &StoredResult, numbers: &[i32], places: &Places, view: View) -> Line {
    let result = version(result, view);
    let scored = if view == View::Entered { &result.entered } else { &result.standing }.clone();
    let mut line =
        Line::new(result.outcome.filter(|_| scored.score.real().is_some()), scored.score);
    (line.ruling, line.tables, line.lead) = (scored.ruling, scored.tables, result.lead);
    line.pairs = BySide(result.entries.0.map(|number| numbers.binary_search(&number?).ok()));
    line.players = BySeat(result.players.0.map(|id| places.0.get(&id?).copied()));
    line.table = result.table.map(|(number, home)| MatchTable::new((number - 1) as u32, home));
    let mut game = Record::default();
    game.calls.clone_from(&result.calls);
    for alert in &result.alerts {
        game.alert(alert.call as usize, &alert.explanation);
    }
    (line.calls, line.alerts, line.cards) = (game.calls, game.alerts, result.cards.clone());
    line
}
