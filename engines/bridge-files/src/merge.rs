//! Making one event of several files: of the same boards, of its results and its hands, or of its
//! sessions.

mod boards;
mod entrants;
mod lines;
mod ranking;
mod twins;

use std::collections::HashMap;

use gps_bridge::{BySeat, BySide};

use self::boards::Boards;
use self::entrants::Entrants;
use self::ranking::Rankings;
use self::twins::Twins;
use crate::ids::plain;
use crate::person::count_namesakes;
use crate::problem::Problems;
use crate::{Event, Kind, Pair, Person, Session, limits, teams};

impl Event {
    /// Joins events, so that their results are compared. The first event's boards, lines, pairs and
    /// people keep their places, and the title, date and method are those of the first that has them.
    ///
    /// Boards are matched by deal, or by number where one has no deal, and people by their
    /// [likeness](crate::Person::likeness). A result counts once, however many files have it: it is
    /// known by its pairs' ids, by its names, or else by its cards. Results with none of those count
    /// once only if the files agree in all of them. A new pair whose id is taken gets its file's
    /// place as a prefix, as in `2:7`.
    ///
    /// Events that are [only rankings](Event::is_ranking_only) give each pair the mean of its
    /// figures, weighted by boards.
    pub fn merge(events: impl IntoIterator<Item = Self>) -> Self {
        let mut events = events.into_iter();
        let mut merger = Merger::new(events.next().unwrap_or_default());
        (2..).zip(events).for_each(|(file, event)| merger.add(event, file));
        merger.finish()
    }

    fn count_lines(&self) -> usize {
        self.boards.iter().map(|board| board.lines.len()).sum()
    }

    /// Its sessions, of which there is always one.
    fn take_sessions(&mut self) -> Vec<Session> {
        let mut sessions = std::mem::take(&mut self.sessions);
        if sessions.is_empty() {
            sessions.push(Session { name: self.session.clone(), date: self.date });
        }
        let last = sessions.len() - 1;
        self.boards.iter_mut().for_each(|board| board.session = board.session.min(last));
        sessions
    }
}

struct Merger {
    merged: Event,
    boards: Boards,
    entrants: Entrants,
    rankings: Rankings,
    /// How many warnings the merging itself may still give.
    warnings_left: usize,
}

impl Merger {
    fn new(mut first: Event) -> Self {
        first.sessions = first.take_sessions();
        let (boards, entrants) = (Boards::new(&first), Entrants::new(&first));
        let rankings = Rankings::new(&first);
        Self { merged: first, boards, entrants, rankings, warnings_left: limits::WARNINGS }
    }

    fn add(&mut self, mut event: Event, file: usize) {
        let name = std::mem::take(&mut event.file);
        let mut problems = Problems::new(&name);
        self.merged.warnings.append(&mut event.warnings);
        event.sessions = event.take_sessions();
        if self.rankings.can_take(&self.merged, &event, &mut problems) {
            self.take_kind(&mut event, &mut problems);
            self.add_results(&mut event, file, &mut problems);
        }
        let merged = &mut self.merged;
        if merged.title.is_empty() {
            (merged.title, merged.session) = (event.title, event.session);
        }
        merged.date = merged.date.or(event.date);
        merged.method = merged.method.or(event.method);
        merged.club = merged.club.take().or(event.club);
        let mut warnings = problems.finish();
        warnings.truncate(self.warnings_left);
        self.warnings_left -= warnings.len();
        merged.warnings.append(&mut warnings);
    }

    /// Games do not say that they are of an individual, so their players join one as they are.
    fn take_kind(&mut self, event: &mut Event, problems: &mut Problems) {
        let merged = &mut self.merged;
        match (merged.kind, event.kind) {
            (Kind::Individual, Kind::Pairs) if !event.is_ranking_only() => {
                let lines = event.boards.iter_mut().flat_map(|board| &mut board.lines);
                lines.for_each(|line| line.pairs = BySide::default());
                let entry = |(place, person): (usize, &Person)| Pair {
                    id: person.name.clone(),
                    members: vec![place],
                    ..Pair::default()
                };
                event.pairs = event.people.iter().enumerate().map(entry).collect();
            }
            (Kind::Individual, Kind::Individual) => {
                name_by_ids(event, merged);
                name_by_ids(merged, event);
            }
            (Kind::Pairs, Kind::Individual) if merged.pairs.is_empty() => merged.kind = event.kind,
            (Kind::Pairs | Kind::Teams, Kind::Individual) if event.count_lines() > 0 => {
                problems
                    .warn(1, "its players are not ranked among pairs; give an individual first");
            }
            (Kind::Pairs, Kind::Teams) => merged.kind = Kind::Teams,
            _ => {}
        }
    }

    fn add_results(&mut self, event: &mut Event, file: usize, problems: &mut Problems) {
        let Self { merged, boards, entrants, rankings, .. } = self;
        let (old_lines, own_lines) = (merged.count_lines(), event.count_lines());
        let mut places = boards.places(merged, event, false);
        let mut twins = Twins::find(merged, event, &places, entrants);
        if twins.show_another_session() {
            places = boards.places(merged, event, true);
            twins = Twins::find(merged, event, &places, entrants);
        }
        twins.report(problems);
        let (people, pairs) = entrants.enrol(merged, event, &twins, file, problems);
        teams::merge(merged, event, &people);
        for (pair, &place) in event.pairs.iter().zip(&pairs) {
            merged.pairs[place].team = merged.pairs[place].team.or(pair.team);
        }
        for line in event.boards.iter_mut().flat_map(|board| &mut board.lines) {
            line.players = BySeat(line.players.0.map(|person| people.get(person?).copied()));
            line.pairs = BySide(line.pairs.0.map(|pair| pairs.get(pair?).copied()));
        }
        let shared = boards.add(merged, event, &places, problems);
        lines::add(merged, shared, &twins, problems);
        let lines = merged.count_lines();
        rankings.add(merged, event, &pairs, [old_lines, own_lines, lines], problems);
    }

    fn finish(self) -> Event {
        let Self { mut merged, rankings, .. } = self;
        rankings.finish(&mut merged);
        count_namesakes(&mut merged.people);
        match merged.sessions.len() {
            1 => merged.sessions.clear(),
            _ => merged.session.clear(),
        }
        merged
    }
}

/// Gives the players of an individual that has only ids the names that another file has for them.
fn name_by_ids(event: &mut Event, named: &Event) {
    if event.count_lines() == 0 || !event.people.iter().all(Person::is_visitor) {
        return;
    }
    let player = |pair: &Pair| Some((plain(&pair.id), named.people.get(*pair.members.first()?)?));
    let players: HashMap<_, _> = named.pairs.iter().filter_map(player).collect();
    for pair in &event.pairs {
        let own = pair.members.first().and_then(|&who| event.people.get_mut(who));
        if let Some((own, &person)) = own.zip(players.get(&plain(&pair.id))) {
            own.clone_from(person);
        }
    }
}
