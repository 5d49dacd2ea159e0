//! A director's correction of what a line says was played, or by whom.
//!
//! The line as it came in is kept beside it, so that a later file can be compared with that.

use gps_bridge::{BySeat, BySide, Outcome, Score, Seat, Side};
use gps_duplicate::event_boards::{self, ResultRow, Scored};
use gps_duplicate::stored;
use gps_ids::PlayerId;
use gps_platform::{Action, Change, Error, Result, Subject, Undo, input};
use gps_proto::limits;
use gps_proto::v1::{CorrectResultRequest, Ruling};
use sqlx::PgPool;

use crate::entries::Entry;
use crate::store;

pub(crate) async fn correct(
    db: &PgPool,
    request: &CorrectResultRequest,
    by: PlayerId,
) -> Result<Ruling> {
    let id = input::id("result", &request.id)?;
    let reason = input::line("the reason", &request.reason, limits::LINE_CHARS)?;
    let mut tx = db.begin().await?;
    event_boards::lock(&mut tx).await?;
    let place = event_boards::whereabouts(&mut *tx, id).await?;
    let place = place.ok_or_else(|| Error::NotFound(format!("there is no result {id}")))?;
    let event = place.event.ok_or_else(|| {
        Error::NotNow(format!("result {id} is not in an event, so it can only be adjusted"))
    })?;
    let boards = event_boards::boards(&mut tx, event).await?;
    let board = boards.iter().find(|board| board.id == place.board);
    let vulnerability = stored(board.map_or("", |board| &board.vulnerable))?;
    let entries = store::entries::of_event(&mut tx, event).await?;
    let mut lines = event_boards::results(&mut tx, event).await?;
    lines.retain(|line| line.board == place.board);
    let at =
        lines.iter().position(|line| line.id == id).ok_or_else(|| Error::internal("no line"))?;

    let rows = lines.iter().map(|line| ResultRow { scored: line.standing.clone(), ..line.row() });
    let mut rows = Vec::from_iter(rows);
    let (mut news, mut seated) = (Vec::new(), None);
    if request.swap_directions {
        exchange(&mut rows, (at, Side::NorthSouth), (at, Side::EastWest));
        news.push("the pairs sat the other way round".to_owned());
    }
    for (side, label) in Side::ALL.into_iter().zip([&request.pair_ns, &request.pair_ew]) {
        let Some(entry) = label.as_deref().map(|label| find(&entries, label, side)).transpose()?
        else {
            continue;
        };
        if seated.replace(entry.number) == Some(entry.number) {
            return Err(Error::Invalid("one pair cannot sit on both sides".to_owned()));
        }
        let old = rows[at].entries[side];
        if old != Some(entry.number) {
            let other = seat(&mut rows, (at, side), entry)?;
            let moved = entries.iter().find(|one| other.is_some() && Some(one.number) == old);
            let moved =
                moved.map(|one| format!(", and pair {} sat in their place", one.shown_label()));
            news.push(format!(
                "{side} were pair {}{}",
                entry.shown_label(),
                moved.unwrap_or_default()
            ));
        }
    }
    let mut rescored = Vec::new();
    if let Some(outcome) = outcome(request, rows[at].outcome)? {
        let (score, tables) =
            (Score::Real(outcome.score_ns(vulnerability)), lines[at].entered.tables);
        let scored = Scored { score, ruling: None, tables };
        if (Some(outcome), &scored) != (rows[at].outcome, &rows[at].scored) {
            news.push(format!("{} in place of {}", words(Some(outcome)), words(rows[at].outcome)));
            rows[at] = with_moves_of(
                ResultRow { outcome: Some(outcome), scored, ..rows[at].clone() },
                lines[at].original().row(),
            );
            rescored.push(id);
        }
    }
    if news.is_empty() {
        return Err(Error::Invalid("that is what the line says already".to_owned()));
    }

    let (what, detail) = ("correct result", &place.describe(&news.join("; "), reason));
    let (club, subject) = (place.club.as_ref(), Subject::Board(event, place.board));
    Change { club, by, what, subject, detail, undo: Undo::Restore }.record(&mut *tx).await?;
    if club.is_none() {
        let detail = &format!("{id} of event {event}, {detail}");
        Action { by: Some(by), what, to: None, detail }.record(&mut *tx).await?;
    }

    let (mut originals, mut as_they_came) = (Vec::new(), Vec::new());
    for (row, line) in rows.iter().zip(&lines) {
        let original = line.original();
        let entered = if rescored.contains(&line.id) { &row.scored } else { &line.entered };
        let is_original = (row.entries, row.players, row.outcome, entered)
            == (original.entries, original.players, original.outcome, &original.entered);
        if is_original { as_they_came.push(line.id) } else { originals.push(original.row()) }
    }
    event_boards::put_results(&mut tx, &rows).await?;
    event_boards::put_corrections(&mut tx, &originals).await?;
    event_boards::drop_corrections(&mut tx, &as_they_came).await?;
    event_boards::drop_rulings(&mut tx, &rescored).await?;
    event_boards::review_again(&mut tx, &rescored).await?;
    event_boards::count_fields(&mut tx, event).await?;
    event_boards::seat(&mut tx, &[place.board]).await?;
    event_boards::changed(&mut tx, event, false).await?;
    tx.commit().await?;
    Ok(Ruling { result_id: id.to_string(), board_id: place.board.to_string() })
}

/// The row with the calls and cards that came in, unless those are of another contract or declarer.
pub(crate) fn with_moves_of<'a>(row: ResultRow<'a>, original: ResultRow<'a>) -> ResultRow<'a> {
    let contract = |row: &ResultRow| row.outcome.map(|one| (one.contract_text(), one.declarer()));
    let declarer = |row: &ResultRow| row.outcome.and_then(Outcome::declarer);
    let lead = original.lead.filter(|_| declarer(&row) == declarer(&original));
    match contract(&row) == contract(&original) {
        true => ResultRow {
            lead,
            calls: original.calls,
            cards: original.cards,
            alerts: original.alerts,
            ..row
        },
        false => ResultRow { lead, calls: &[], cards: &[], alerts: Vec::new(), ..row },
    }
}

/// The outcome that a request gives, with what it leaves out taken from the line.
fn outcome(request: &CorrectResultRequest, old: Option<Outcome>) -> Result<Option<Outcome>> {
    let CorrectResultRequest { contract, declarer, tricks, .. } = request;
    if contract.is_none() && declarer.is_none() && tricks.is_none() {
        return Ok(None);
    } else if contract.as_ref().is_some_and(|text| text.eq_ignore_ascii_case("pass")) {
        return Ok(Some(Outcome::PassedOut));
    }
    let given = [contract.clone(), declarer.clone(), tricks.map(|tricks| tricks.to_string())];
    let had = match old {
        Some(played @ Outcome::Played { declarer, tricks, .. }) => {
            [played.contract_text(), declarer.to_string(), tricks.to_string()].map(Some)
        }
        _ => Default::default(),
    };
    let part = |at: usize| {
        let cause = "the line has no contract, so give the contract, the declarer and the tricks";
        given[at].as_deref().or(had[at].as_deref()).ok_or_else(|| Error::Invalid(cause.to_owned()))
    };
    Ok(Some(Outcome::Played {
        contract: input::parse("the contract", part(0)?)?,
        declarer: input::parse("the declarer", part(1)?)?,
        tricks: input::parse("the tricks", part(2)?)?,
    }))
}

fn words(outcome: Option<Outcome>) -> String {
    match outcome {
        None => "no contract".to_owned(),
        Some(Outcome::PassedOut) => "passed out".to_owned(),
        Some(played @ Outcome::Played { declarer, tricks, .. }) => {
            format!("{} by {declarer} with {tricks} tricks", played.contract_text())
        }
    }
}

/// The entry of this label, or of `#` and its number. With two winners, each side has its own labels.
fn find<'a>(entries: &'a [Entry], label: &str, side: Side) -> Result<&'a Entry> {
    let is_meant = |entry: &&Entry| match label.trim().strip_prefix('#') {
        Some(number) => number.parse() == Ok(entry.number),
        None => entry.shown_label().eq_ignore_ascii_case(label.trim()),
    };
    let found = entries.iter().filter(is_meant).min_by_key(|entry| entry.direction != Some(side));
    found.ok_or_else(|| {
        let known = Vec::from_iter(entries.iter().take(60).map(Entry::shown_label)).join(", ");
        Error::Invalid(format!("the event has no pair {}; it has {known}", input::quoted(label)))
    })
}

/// A side of one of a board's lines.
type Position = (usize, Side);

/// Puts a pair in a position. If it has another on the board, the two pairs change places, and
/// that one is returned.
fn seat(rows: &mut [ResultRow], (at, side): Position, entry: &Entry) -> Result<Option<Position>> {
    if rows[at].table.is_some() || rows[at].entries == BySide([None; 2]) {
        let cause = "only a line of a pairs event can be given to another pair; replace the file";
        return Err(Error::NotNow(cause.to_owned()));
    }
    let mut positions = (0..rows.len()).flat_map(|line| Side::ALL.map(|side| (line, side)));
    let other = positions.find(|&(line, side)| rows[line].entries[side] == Some(entry.number));
    match other {
        Some(other) => exchange(rows, (at, side), other),
        None => {
            rows[at].entries[side] = Some(entry.number);
            let members = [0, 1].map(|member| entry.members.get(member).copied());
            put_pair(&mut rows[at].players, side, members);
        }
    }
    Ok(other)
}

fn exchange(rows: &mut [ResultRow], one: Position, other: Position) {
    let held =
        [other, one].map(|(at, side)| (rows[at].entries[side], pair(rows[at].players, side)));
    for ((at, side), (entry, players)) in [one, other].into_iter().zip(held) {
        rows[at].entries[side] = entry;
        put_pair(&mut rows[at].players, side, players);
    }
    // The teams of a match sat the other way round too.
    let row = &mut rows[one.0];
    row.table = row.table.map(|(number, home)| (number, home.seats()[0].after(1).side()));
}

pub(crate) fn pair(players: BySeat<Option<PlayerId>>, side: Side) -> [Option<PlayerId>; 2] {
    side.seats().map(|seat: Seat| players[seat])
}

pub(crate) fn put_pair(
    players: &mut BySeat<Option<PlayerId>>,
    side: Side,
    pair: [Option<PlayerId>; 2],
) {
    side.seats().into_iter().zip(pair).for_each(|(seat, player)| players[seat] = player);
}
