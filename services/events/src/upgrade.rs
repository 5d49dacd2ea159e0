//! Completing the entries of events that were imported before entries were stored.
//!
//! The migration makes their entries from their results. Those do not tell the order of the pairs or
//! of their names, nor for certain whether there are two winners, so each file is read one last time.

use gps_bridge::Seat;
use gps_bridge_files::{Event, Kind};
use gps_duplicate::event_boards::{self, StoredResult};
use gps_ids::{EventId, PlayerId};
use gps_platform::Result;
use sqlx::PgConnection;

use crate::entries::{self, Entry};
use crate::store::{self, events};
use crate::upload::lines;

/// Call it in a transaction, after the migrations and before serving. It does nothing once that
/// transaction has committed, and a replica that starts meanwhile waits for it.
pub async fn finish_upgrade(tx: &mut PgConnection) -> Result<()> {
    for event in events::take_awaiting_upgrade(tx).await? {
        if !take_entries_from_file(tx, event).await? {
            tracing::warn!(
                %event,
                "an event's file does not read as its results do, so its pairs are numbered afresh"
            );
        }
    }
    Ok(())
}

/// False, with nothing changed, unless the file reads as it did when it was imported.
async fn take_entries_from_file(tx: &mut PgConnection, event: EventId) -> Result<bool> {
    let Some(bytes) = events::file(tx, event).await? else { return Ok(false) };
    let file = tokio::task::spawn_blocking(move || Event::read("the event's file", &bytes));
    let Ok(Ok(file)) = file.await else { return Ok(false) };
    let results = event_boards::results(tx, event).await?;
    let stored = store::entries::of_event(tx, event).await?;
    let Some(guests) = guests_of(&file, &results, &stored) else { return Ok(false) };

    // The event stays one for pairs until its organiser corrects it.
    let mut entries = entries::of_file(&file, &guests);
    entries.iter_mut().for_each(|entry| entry.team = None);
    store::entries::replace(tx, event, &entries).await?;
    let mut changed = Vec::new();
    for (result, line) in results.iter().zip(lines(&file)) {
        let entries = entries::on_line(line);
        changed.extend((entries != result.entries).then_some((result.id, entries)));
    }
    event_boards::set_entries(tx, &changed).await?;
    Ok(true)
}

/// The id of each of the file's people who played. `None` if its lines differ from the results in
/// their number, their pairs' labels or who sat where.
fn guests_of(
    file: &Event,
    results: &[StoredResult],
    stored: &[Entry],
) -> Option<Vec<Option<PlayerId>>> {
    let lengths = file.boards.iter().map(|board| board.lines.len()).filter(|&lines| lines > 0);
    if file.kind == Kind::Individual
        || !lengths.eq(results.chunk_by(|a, b| a.board == b.board).map(<[_]>::len))
    {
        return None;
    }
    let mut guests = vec![None; file.people.len()];
    for (line, result) in lines(file).zip(results) {
        let labels = line.pairs.0.map(|pair| Some(file.pairs[pair?].id.as_str()));
        let mut sits_the_same = |seat| match (line.players[seat], result.players[seat]) {
            (Some(person), Some(guest)) => *guests[person].get_or_insert(guest) == guest,
            (person, guest) => person.is_none() && guest.is_none(),
        };
        if labels != entries::labels(stored, result.entries)
            || !Seat::ALL.into_iter().all(&mut sits_the_same)
        {
            return None;
        }
    }
    Some(guests)
}
