//! Making nights of the events in files, with each person known again from one to the next.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use gps_bridge::{BySeat, Method};
use gps_bridge_files::{Event, Kind, Likeness, Person, fold_name};
use gps_ids::PlayerId;
use time::Date;

use crate::{Board, Line, Night, Ranked};

/// A file does not say which version of our robots played, so all are this one.
const ROBOT: PlayerId = PlayerId(-1);
/// People of one name or number who are compared with someone in a new event.
const CANDIDATES: usize = 200;

/// The events of some files, ready to rate.
#[derive(Default)]
pub struct Season {
    /// Each [`Night::id`] is a place in `headings`.
    pub nights: Vec<Night>,
    /// One for each event, in order of date.
    pub headings: Vec<Heading>,
    /// By id.
    people: Vec<Person>,
    /// Their ids by member number, and by name.
    alike: HashMap<(bool, String), Vec<usize>>,
}

/// What an event is called.
pub struct Heading {
    /// It may be empty.
    pub title: String,
    /// It may be empty.
    pub session: String,
    /// Whether its players are ranked each alone.
    pub is_individual: bool,
}

impl Season {
    /// The order of the events makes no difference, and one that is given twice counts once. Those
    /// with no date count as played on `undated`, and those with no method as cross-IMPs.
    pub fn of(events: Vec<Event>, undated: Date) -> Self {
        let key = |event: &Event| {
            (
                event.date.unwrap_or(undated),
                event.title.clone(),
                event.session.clone(),
                digest(event),
            )
        };
        let events = BTreeMap::from_iter(events.into_iter().map(|event| (key(&event), event)));
        let mut season = Self::default();
        // A recap may take its title from its file's name, so a copy of it has another.
        let mut rankings = HashSet::new();
        for ((day, _, session, digest), event) in events {
            if event.field() > 0 || rankings.insert((day, session, digest)) {
                season.add(event, day);
            }
        }
        season
    }

    /// A player's name, as the earliest event spells it.
    pub fn name(&self, player: PlayerId) -> &str {
        let person = usize::try_from(player.0).ok().and_then(|place| self.people.get(place));
        person.map_or("robot", |person| &person.name)
    }

    fn add(&mut self, event: Event, first_day: Date) {
        let ids = self.enrol(&event.people);
        let player = |place: Option<usize>| ids.get(place?).copied();
        let (id, method) = (self.headings.len() as i64, event.method.unwrap_or(Method::CrossImps));
        let mut days = BTreeMap::<Date, Vec<Board>>::new();
        for (board, field) in event.boards.iter().zip(event.fields()) {
            let lines = Vec::from_iter(board.lines.iter().map(|line| Line {
                ruling: line.ruling.clone(),
                tables: line.tables,
                ..Line::new(BySeat(line.players.0.map(player)), line.score)
            }));
            let day = event.sessions.get(board.session).and_then(|session| session.date);
            if !lines.is_empty() {
                let boards = days.entry(day.unwrap_or(first_day)).or_default();
                boards.push(Board { method, field, lines });
            }
        }
        if days.is_empty() {
            let ranking = event.pairs.iter().filter_map(|pair| {
                Some(Ranked {
                    players: [0, 1].map(|own| player(pair.members.get(own).copied())),
                    direction: pair.direction,
                    method,
                    figure: pair.published.figure?,
                    boards: pair.published.boards,
                })
            });
            self.nights.push(Night::of_ranking(id, first_day, ranking.collect()));
        }
        let nights = days.into_iter().map(|(day, boards)| Night::of_boards(id, day, boards));
        self.nights.extend(nights);
        let is_individual = event.kind == Kind::Individual;
        self.headings.push(Heading { title: event.title, session: event.session, is_individual });
    }

    /// The id of each of an event's people, by the rules with which the service finds its guests.
    fn enrol(&mut self, people: &[Person]) -> Vec<PlayerId> {
        let mut candidates = Vec::new();
        for (place, person) in people.iter().enumerate() {
            let sharing = keys(person).filter_map(|key| self.alike.get(&key));
            for &id in sharing.flat_map(|ids| ids.iter().take(CANDIDATES)) {
                let known = &self.people[id];
                let likeness = person.likeness(known);
                if likeness >= Likeness::Likely {
                    let differs = person.identity() != known.identity();
                    candidates.push((Reverse(likeness), differs, id, place));
                }
            }
        }
        candidates.sort_unstable();
        let (mut ids, mut taken) = (vec![None; people.len()], HashSet::new());
        for (_, _, id, place) in candidates {
            if ids[place].is_none() && taken.insert(id) {
                ids[place] = Some(id);
            }
        }
        let id = |(person, id): (&Person, Option<usize>)| match id {
            _ if is_robot(&person.name) => ROBOT,
            Some(id) => PlayerId(id as i64),
            None => {
                let id = self.people.len();
                keys(person).for_each(|key| self.alike.entry(key).or_default().push(id));
                self.people.push(person.clone());
                PlayerId(id as i64)
            }
        };
        people.iter().zip(ids).map(id).collect()
    }
}

fn is_robot(name: &str) -> bool {
    name.strip_prefix("robot-").is_some_and(|number| number.parse::<u32>().is_ok())
}

fn keys(person: &Person) -> impl Iterator<Item = (bool, String)> + use<> {
    let number = person.member_number.as_deref().map(|number| (true, fold_name(number)));
    number.into_iter().chain([(false, fold_name(&person.name))])
}

/// It tells apart events that have one date, title and session.
fn digest(event: &Event) -> u64 {
    let mut hasher = DefaultHasher::new();
    event.people.iter().for_each(|one| (&one.name, &one.member_number).hash(&mut hasher));
    event.pairs.iter().for_each(|pair| (&pair.members, pair.published.figure).hash(&mut hasher));
    for line in event.boards.iter().flat_map(|board| &board.lines) {
        (line.players.0, line.score, &line.ruling, line.tables).hash(&mut hasher);
    }
    hasher.finish()
}
