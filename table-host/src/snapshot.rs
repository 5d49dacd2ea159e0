//! A table's state in few events: the recap that a newcomer would get, for each person and for the runner.
//!
//! A recap leaves things out, so a snapshot is taken only as a hand or game begins, and only after
//! proving that it leads to the very same state.

use gps_proto::inner::table_snapshot::Sight;
use gps_table::{Entry, Event, PlayerId, Table};

use crate::state::{self, State, Stay};
use crate::{Hosted, Stored, wire};

pub(crate) fn take<G: Hosted>(state: &State<G>, next: &[Stored]) -> Option<Vec<Sight>> {
    let next: Vec<Entry<G>> = next.iter().map(state::entry).collect::<Result<_, _>>().ok()?;
    next.iter().find(|entry| {
        !entry.recap && matches!(&entry.event, Event::Game(event) if G::begins_afresh(event))
    })?;
    let people = state.sights.values().map(|(table, stay)| sight(table, *stay));
    let sights = Vec::from_iter([sight(&state.table, Stay::default())].into_iter().chain(people));

    let (table, transient) = (state.table.clone(), Default::default());
    let mut real = State { table, transient, sights: state.sights.clone() };
    let mut copy = restore::<G>(&sights)?;
    for entry in &next {
        real.record(entry).and(copy.record(entry)).ok()?;
    }
    // Someone who has left is owed only their last events, which the store still has.
    let is_kept = |(id, (table, stay)): (&PlayerId, &(Table<G>, Stay))| {
        copy.sights.get(id).is_some_and(|own| own.1 == *stay && (stay.is_over || own.0 == *table))
    };
    (copy.table == real.table && real.sights.iter().all(is_kept)).then_some(sights)
}

fn sight<G: Hosted>(table: &Table<G>, Stay { began, turn_began, .. }: Stay) -> Sight {
    let room = table.room.clone();
    let events = [Event::Terms(room.terms)].into_iter();
    let events = events.chain(room.people.into_iter().map(Event::Present));
    let events = events.chain(table.game.recap(table.you).into_iter().map(Event::Game));
    let written =
        |event| wire::event(&Entry::<G> { number: 0, audience: Vec::new(), recap: false, event });
    let (recap, last_event) = (events.map(written).collect(), table.last_event);
    Sight { player: table.you.0, recap, last_event, began, turn_began, commands: Vec::new() }
}

/// `None` if it cannot be read, as when a later release wrote it.
pub(crate) fn restore<G: Hosted>(sights: &[Sight]) -> Option<State<G>> {
    let mut state = State::default();
    for &Sight { player, ref recap, last_event, began, turn_began, .. } in sights {
        let mut table = Table { you: PlayerId(player), ..Table::default() };
        for (number, event) in (1..).zip(recap) {
            table.learn(number, &wire::read_event(event).ok()??).ok()?;
        }
        table.last_event = last_event;
        if table.you == PlayerId::NOBODY {
            state.table = table;
        } else {
            let stay = Stay { began, turn_began, last_event, is_over: table.me().is_none() };
            state.sights.insert(table.you, (table, stay));
        }
    }
    Some(state)
}
