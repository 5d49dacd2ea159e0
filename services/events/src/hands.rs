//! Deals and play that come in a file of their own.

use std::collections::HashMap;

use gps_bridge_files::{Board, Event, Line};
use gps_ids::EventId;
use gps_platform::{Error, Result};
use gps_proto::limits;
use sqlx::PgConnection;

use crate::import::{self, Import};
use crate::loading::{self, Loaded, View};
use crate::ranking;
use crate::store::{self, events};
use crate::travellers::Before;
use crate::upload::{HandsFile, lines};

/// Adds a file's deals and play to a stored event.
pub(crate) async fn add(import: &mut Import<'_>, id: EventId, hands: HandsFile) -> Result<()> {
    let HandsFile { name, event: hands, bytes } = hands;
    let old = import::changeable(import.tx, id, import.by).await?;
    let Loaded { event: stored, guests, .. } =
        loading::load(import.tx, &old, View::Entered, limits::DOWNLOAD_LINES).await?;
    let refuse = |cause: String| Err(Error::Conflict(format!("{name}: event {id} {cause}")));
    if let (Some(played), Some(dealt)) = (stored.date, hands.date)
        && played != dealt
    {
        let cause = format!("event {id} was played on {played}, but these hands are dated {dealt}");
        import.answer.warnings.push(format!("{name}: {cause}"));
    }
    if let Some(number) = board_with_other_cards(&stored, &hands) {
        return refuse(format!(
            "has other cards for board {number}; to change them, replace the event with both its files"
        ));
    }
    let file_name = name.clone();
    let merged =
        tokio::task::spawn_blocking(move || (join(stored.clone(), &file_name, hands), stored));
    let (joined, stored) = merged.await.map_err(Error::internal)?;
    let (merged, note) = joined?;
    import.answer.warnings.extend(note.map(|note| format!("{name}: {note}")));
    if merged.boards[..stored.boards.len()].iter().all(|board| board.deal.is_none()) {
        return refuse("has none of these boards".to_owned());
    }

    import.answer.warnings.extend(merged.warnings.iter().map(ToString::to_string));
    if import.is_dry_run {
        (import.answer.ranking, import.answer.teams) = ranking::preview(&merged, old.method);
    }
    if merged.boards == stored.boards {
        (import.answer.event, import.answer.unchanged) = (Some(old.event), true);
        return Ok(());
    }
    import.log_overwriting("add hands", id, &old.event).await?;
    // The file may name someone who has been erased, and is then not kept.
    let bytes = if store::guests::erased(import.tx, &guests).await?.is_empty() {
        bytes
    } else {
        Vec::new()
    };
    let mut guests = Vec::from_iter(guests.into_iter().map(Some));
    guests.resize(merged.people.len(), None);
    let before = Before::load(import.tx, id).await?;
    import.fill(id, &name, (&merged, old.method), guests, &before).await?;
    events::put_hands_file(import.tx, id, &bytes).await?;
    (import.answer.event, import.answer.replaced) =
        (Some(import.heading(id).await?), Some(old.event));
    Ok(())
}

/// Results with their hands, and a note if those bring a few more results. If most of their results
/// are new, they are another event's, or would count a second time under other pair numbers.
pub(crate) fn join(results: Event, name: &str, hands: Event) -> Result<(Event, Option<String>)> {
    let [own, theirs] = [&results, &hands].map(|event| lines(event).count());
    let merged = Event::merge([results, hands]);
    let added = lines(&merged).count().saturating_sub(own);
    if own > 0 && 2 * added > theirs {
        return Err(Error::Conflict(format!(
            "{name}: {added} of its {theirs} results are not the event's; give a file with the same \
             boards and pair numbers, or one with no results"
        )));
    }
    let note = format!("the hands bring results that the event lacked, and these count: {added}");
    Ok((merged, (added > 0).then_some(note)))
}

/// A number whose boards, in every session, have cards already, and not these.
fn board_with_other_cards(stored: &Event, hands: &Event) -> Option<u32> {
    let mut deals: HashMap<u32, Vec<_>> = HashMap::new();
    stored.boards.iter().for_each(|board| deals.entry(board.number).or_default().push(board.deal));
    let clashes = |board: &&Board| {
        let is_other = |deal: &Option<_>| deal.zip(board.deal).is_some_and(|(old, new)| old != new);
        deals.get(&board.number).is_some_and(|deals| deals.iter().all(is_other))
    };
    hands.boards.iter().find(clashes).map(|board| board.number)
}

/// Gives a correction the deals and play that a stored event has and the correction lacks.
pub(crate) async fn keep(tx: &mut PgConnection, id: EventId, corrected: &mut Event) -> Result<()> {
    let heading = events::heading(tx, id).await?;
    let stored = loading::load(tx, &heading, View::Entered, limits::DOWNLOAD_LINES).await?.event;
    let key = |board: &Board| (board.session, board.number);
    let boards = HashMap::<_, _>::from_iter(stored.boards.iter().map(|board| (key(board), board)));
    let Event { boards: new_boards, pairs, .. } = corrected;
    for board in new_boards {
        let Some(old) = boards.get(&key(board)) else { continue };
        board.deal = board.deal.or(old.deal);
        if board.deal != old.deal {
            continue;
        }
        let played =
            old.lines.iter().filter(|line| !line.calls.is_empty() || !line.cards.is_empty());
        let played = HashMap::<_, &Line>::from_iter(
            played.map(|line| (line.pairs.0.map(|pair| Some(&stored.pairs[pair?].id)), line)),
        );
        for line in board.lines.iter_mut().filter(|l| l.calls.is_empty() && l.cards.is_empty()) {
            let ids = line.pairs.0.map(|pair| Some(&pairs[pair?].id));
            let same =
                played.get(&ids).filter(|old| ids != [None; 2] && old.outcome == line.outcome);
            if let Some(old) = same {
                (line.calls, line.cards) = (old.calls.clone(), old.cards.clone());
                (line.alerts, line.lead) = (old.alerts.clone(), line.lead.or(old.lead));
            }
        }
    }
    Ok(())
}
