//! Storing a file's boards and results, over any that the event has.

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySeat, Method, Outcome, Side};
use gps_bridge_files::{Board, Event, Line};
use gps_duplicate::event_boards::{self, BoardRow, ResultRow, Scored, StoredBoard, StoredResult};
use gps_ids::{BoardId, EventId, PlayerId, ResultId};
use gps_platform::Result;
use gps_proto::v1::Source;
use sqlx::PgConnection;

use crate::corrections::{pair, put_pair, with_moves_of};
use crate::entries::{self, Entry};
use crate::matching::{self, Traits};
use crate::store;

/// Results in one statement.
const CHUNK: usize = 5000;

/// What an event has before a file is stored. A new event has nothing.
#[derive(Default)]
pub(crate) struct Before {
    entries: Vec<Entry>,
    team_members: Vec<PlayerId>,
    boards: Vec<StoredBoard>,
    results: HashMap<BoardId, Vec<StoredResult>>,
}

impl Before {
    pub(crate) async fn load(tx: &mut PgConnection, event: EventId) -> Result<Self> {
        let mut results: HashMap<BoardId, Vec<StoredResult>> = HashMap::new();
        for result in event_boards::results(tx, event).await? {
            results.entry(result.board).or_default().push(result);
        }
        let entries = store::entries::of_event(tx, event).await?;
        let teams = store::teams::of_event(tx, event).await?;
        let team_members = teams.into_iter().flat_map(|(_, members)| members).collect();
        Ok(Self { entries, team_members, boards: event_boards::boards(tx, event).await?, results })
    }

    /// Everyone who is entered.
    pub(crate) fn guests(&self) -> HashSet<PlayerId> {
        let members =
            self.entries.iter().flat_map(|entry| &entry.members).chain(&self.team_members);
        let results =
            self.results.values().flatten().flat_map(|result| [result, result.original()]);
        let seated = results.flat_map(|result| result.players.0).flatten();
        members.copied().chain(seated).collect()
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn traits(&self, result: &StoredResult) -> Traits<'_> {
        Traits {
            labels: entries::labels(&self.entries, result.entries),
            players: result.players,
            outcome: result.outcome,
            score: result.entered.score,
        }
    }

    fn results_of(&self, board: &StoredBoard) -> &[StoredResult] {
        self.results.get(&board.id).map_or(&[], Vec::as_slice)
    }
}

/// Makes the event's boards and results those of the file. Those that it had before keep their ids
/// where the file still has them. It returns a warning for each ruling or correction that is lost.
pub(crate) async fn store(
    tx: &mut PgConnection,
    event: EventId,
    (file, method): (&Event, Method),
    (guests, entries): (&[Option<PlayerId>], &[Entry]),
    before: &Before,
) -> Result<Vec<String>> {
    let same_boards = matching::boards(&before.boards, &file.boards);
    let same_boards = Vec::from_iter(same_boards.into_iter().map(|at| Some(&before.boards[at?])));
    let rows = file.boards.iter().zip(&same_boards);
    let rows = Vec::from_iter(rows.map(|(board, same)| board_row(board, same.map(|same| same.id))));
    let ids = event_boards::put_boards(tx, event, method, &rows).await?;

    let mut results =
        Results { file, guests, entries, before, kept: HashMap::new(), originals: Vec::new() };
    let mut rows = Vec::new();
    for ((board, same), &id) in file.boards.iter().zip(same_boards).zip(&ids) {
        rows.extend(results.rows(id, board, same));
        if rows.len() >= CHUNK {
            event_boards::put_results(tx, &std::mem::take(&mut rows)).await?;
        }
    }
    event_boards::put_results(tx, &rows).await?;
    let warnings = match before.boards.is_empty() {
        true => Vec::new(),
        false => results.drop_outdated(tx, &ids).await?,
    };
    event_boards::count_fields(tx, event).await?;
    event_boards::seat(tx, &ids).await?;
    Ok(warnings)
}

/// Stores the boards and results of a new event that was played here. `ids` were reserved for its boards.
pub(crate) async fn store_played(
    tx: &mut PgConnection,
    event: EventId,
    (file, method): (&Event, Method),
    people: &[Option<PlayerId>],
    ids: &[BoardId],
) -> Result<()> {
    let boards = || file.boards.iter().zip(ids);
    let rows = Vec::from_iter(boards().map(|(board, &id)| board_row(board, Some(id))));
    event_boards::put_reserved_boards(tx, event, method, &rows).await?;
    let before = &Before::default();
    let mut results = Results {
        file,
        guests: people,
        entries: &[],
        before,
        kept: HashMap::new(),
        originals: Vec::new(),
    };
    let rows = Vec::from_iter(boards().flat_map(|(board, &id)| results.rows(id, board, None)));
    for chunk in rows.chunks(CHUNK) {
        event_boards::put_results_from(tx, Source::House, chunk).await?;
    }
    event_boards::count_fields(tx, event).await?;
    event_boards::seat(tx, ids).await
}

fn board_row(board: &Board, id: Option<BoardId>) -> BoardRow {
    let &Board { number, dealer, vulnerability, deal, .. } = board;
    BoardRow { id, session: entries::number(board.session), number, dealer, vulnerability, deal }
}

/// What becomes of a stored result that keeps its id.
struct Change {
    /// The file's score takes the place of the one that a ruling was made on.
    score: bool,
    /// The deal, the contract or the cards: all that a review is made from.
    play: bool,
    /// A director's correction still applies.
    is_corrected: bool,
    /// The file neither leaves a ruling or correction standing, nor says the same.
    loses_ruling: bool,
}

/// Turns a file's lines into rows, and notes which stored results they overwrite.
struct Results<'a> {
    file: &'a Event,
    guests: &'a [Option<PlayerId>],
    entries: &'a [Entry],
    before: &'a Before,
    kept: HashMap<ResultId, Change>,
    /// The file's own rows for the results whose corrections still apply.
    originals: Vec<ResultRow<'a>>,
}

impl<'a> Results<'a> {
    /// The rows of a board, which may be the same as a stored one.
    fn rows(
        &mut self,
        id: BoardId,
        board: &'a Board,
        same: Option<&StoredBoard>,
    ) -> Vec<ResultRow<'a>> {
        let lines = (1..).zip(&board.lines);
        let mut rows = Vec::from_iter(lines.map(|(position, line)| self.row(id, position, line)));
        let Some(same) = same else { return rows };

        let (before, pairs) = (self.before, &self.file.pairs);
        let old = before.results_of(same);
        let new_traits = Vec::from_iter(board.lines.iter().zip(&rows).map(|(line, row)| Traits {
            labels: line.pairs.0.map(|pair| Some(pairs[pair?].id.as_str())),
            players: row.players,
            outcome: row.outcome,
            score: row.scored.score,
        }));
        // A corrected line is looked for as it came in, unless the file has caught up with it.
        let old_traits = Vec::from_iter(old.iter().map(|result| {
            let original = before.traits(result.original());
            let is_moved = result.before_correction.is_some()
                && !new_traits.iter().any(|new| new.sits_as(&original));
            if is_moved { before.traits(result) } else { original }
        }));
        let is_redealt = same.deal != board.deal.map(|deal| deal.to_string());
        let found = matching::results(&old_traits, &new_traits);
        for ((row, traits), index) in rows.iter_mut().zip(&new_traits).zip(found) {
            let Some(old) = index.map(|index| &old[index]) else { continue };
            row.id = Some(old.id);
            let mut change = self.carry_over(old, row, traits);
            change.play = is_redealt || !is_same_play(old, row);
            self.kept.insert(old.id, change);
        }
        rows
    }

    /// Gives a file's row whatever a director has done to the result, as far as that still fits.
    fn carry_over(&mut self, old: &StoredResult, row: &mut ResultRow<'a>, new: &Traits) -> Change {
        let says = |result: &StoredResult| {
            row.outcome == result.outcome && new.sits_as(&self.before.traits(result))
        };
        let is_outdated = old.before_correction.is_some() && !says(old);
        if let Some(original) = &old.before_correction
            && row.scored == original.entered
            && says(original)
            && let Some(corrected) = self.corrected(old, row)
        {
            self.originals.push(std::mem::replace(row, corrected));
            return Change { score: false, play: false, is_corrected: true, loses_ruling: false };
        }
        let score = is_outdated || row.scored != old.entered;
        let is_ruled = old.before_correction.is_some() || old.standing != old.entered;
        let loses_ruling = is_outdated || score && is_ruled && row.scored != old.standing;
        if !score {
            row.scored = old.standing.clone();
        }
        Change { score, play: false, is_corrected: false, loses_ruling }
    }

    /// A row with a result's correction made again, unless the file lacks a pair that it names.
    fn corrected(&self, old: &StoredResult, row: &ResultRow<'a>) -> Option<ResultRow<'a>> {
        let (original, mut new) = (old.original(), row.clone());
        let sitting =
            |result: &StoredResult, side| (result.entries[side], pair(result.players, side));
        for side in Side::ALL {
            let sides = [side].into_iter().chain(Side::ALL);
            let (entry, players) = match sides
                .into_iter()
                .find(|&from| sitting(original, from) == sitting(old, side))
            {
                Some(from) => (row.entries[from], pair(row.players, from)),
                None => {
                    let was = &self.before.entries
                        [entries::index_of(&self.before.entries, old.entries[side]?)?];
                    let entry = entries::same(self.entries, was)?;
                    (Some(entry.number), [0, 1].map(|member| entry.members.get(member).copied()))
                }
            };
            new.entries[side] = entry;
            put_pair(&mut new.players, side, players);
        }
        new.table =
            row.table.map(|(number, home)| (number, old.table.map_or(home, |(_, home)| home)));
        (new.outcome, new.scored) = (old.outcome, old.standing.clone());
        Some(with_moves_of(new, row.clone()))
    }

    fn row(&self, board: BoardId, position: i32, line: &'a Line) -> ResultRow<'a> {
        ResultRow {
            id: None,
            board,
            position,
            entries: entries::on_line(line),
            players: BySeat(line.players.0.map(|person| self.guests[person?])),
            outcome: line.outcome,
            scored: Scored { score: line.score, ruling: line.ruling.clone(), tables: line.tables },
            table: line.table.map(|table| (entries::number(table.of_match as usize), table.home)),
            lead: line.lead,
            calls: &line.calls,
            cards: &line.cards,
            alerts: line.alerts.iter().map(|alert| (alert.call, &*alert.explanation)).collect(),
        }
    }

    /// Deletes the stored boards and results that the file does not have, and the rulings, corrections
    /// and reviews of those that it has changed. It returns a warning for each ruling or correction
    /// that is lost.
    async fn drop_outdated(
        &self,
        tx: &mut PgConnection,
        boards: &[BoardId],
    ) -> Result<Vec<String>> {
        let [mut gone, mut rescored, mut replayed, mut uncorrected] = [(); 4].map(|()| Vec::new());
        let mut warnings = Vec::new();
        for board in &self.before.boards {
            for result in self.before.results_of(board) {
                let (id, was_corrected) = (result.id, result.before_correction.is_some());
                let cause = match self.kept.get(&id) {
                    None => {
                        gone.push(id);
                        (was_corrected || result.standing != result.entered)
                            .then_some("no longer has it")
                    }
                    Some(change) => {
                        rescored.extend(change.score.then_some(id));
                        replayed.extend(change.play.then_some(id));
                        uncorrected.extend((was_corrected && !change.is_corrected).then_some(id));
                        let cause =
                            if was_corrected { "changes the line" } else { "changes its score" };
                        change.loses_ruling.then_some(cause)
                    }
                };
                let what = if was_corrected { "correction of" } else { "ruling on" };
                warnings.extend(cause.map(|cause| {
                    let number = board.number;
                    format!(
                        "board {number}: the {what} result {id} is dropped, since the file {cause}"
                    )
                }));
            }
        }
        event_boards::drop_corrections(tx, &uncorrected).await?;
        event_boards::put_corrections(tx, &self.originals).await?;
        event_boards::delete_results(tx, &gone).await?;
        event_boards::drop_rulings(tx, &rescored).await?;
        event_boards::review_again(tx, &replayed).await?;

        let boards: HashSet<BoardId> = boards.iter().copied().collect();
        let mut gone = Vec::from_iter(self.before.boards.iter().map(|board| board.id));
        gone.retain(|id| !boards.contains(id));
        event_boards::delete_boards(tx, &gone).await?;
        Ok(warnings)
    }
}

fn is_same_play(old: &StoredResult, new: &ResultRow) -> bool {
    let contract =
        |outcome: Option<Outcome>| outcome.map(|one| (one.contract_text(), one.declarer()));
    contract(old.outcome) == contract(new.outcome) && old.cards == new.cards
}
