//! Storing a file's boards and results, over any that the event has.

use std::collections::{HashMap, HashSet};

use gps_bridge::{BySeat, Method, Outcome};
use gps_bridge_files::{Board, Event, Line};
use gps_duplicate::event_boards::{self, BoardRow, ResultRow, Scored, StoredBoard, StoredResult};
use gps_ids::{BoardId, EventId, PlayerId, ResultId};
use gps_platform::Result;
use sqlx::PgConnection;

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
        let seated = self.results.values().flatten().flat_map(|result| result.players.0).flatten();
        members.copied().chain(seated).collect()
    }

    fn results_of(&self, board: &StoredBoard) -> &[StoredResult] {
        self.results.get(&board.id).map_or(&[], Vec::as_slice)
    }
}

/// Makes the event's boards and results those of the file. Those that it had before keep their ids
/// where the file still has them. It returns a warning for each ruling that is dropped.
pub(crate) async fn store(
    tx: &mut PgConnection,
    event: EventId,
    (file, method): (&Event, Method),
    guests: &[Option<PlayerId>],
    before: &Before,
) -> Result<Vec<String>> {
    let same_boards = matching::boards(&before.boards, &file.boards);
    let same_boards = Vec::from_iter(same_boards.into_iter().map(|at| Some(&before.boards[at?])));
    let rows = Vec::from_iter(file.boards.iter().zip(&same_boards).map(|(board, same)| BoardRow {
        id: same.map(|same| same.id),
        session: entries::number(board.session),
        number: board.number,
        dealer: board.dealer,
        vulnerability: board.vulnerability,
        deal: board.deal,
    }));
    let ids = event_boards::put_boards(tx, event, method, &rows).await?;

    let mut results = Results { file, guests, before, kept: HashMap::new() };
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

/// What a file changes of a result that keeps its id.
struct Change {
    score: bool,
    /// The deal, the contract or the cards: all that a review is made from.
    play: bool,
}

/// Turns a file's lines into rows, and notes which stored results they overwrite.
struct Results<'a> {
    file: &'a Event,
    guests: &'a [Option<PlayerId>],
    before: &'a Before,
    kept: HashMap<ResultId, Change>,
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

        let old = self.before.results_of(same);
        let old_traits = Vec::from_iter(old.iter().map(|result| Traits {
            labels: entries::labels(&self.before.entries, result.entries),
            players: result.players,
            outcome: result.outcome,
            score: result.entered.score,
        }));
        let pairs = &self.file.pairs;
        let new_traits = Vec::from_iter(board.lines.iter().zip(&rows).map(|(line, row)| Traits {
            labels: line.pairs.0.map(|pair| Some(pairs[pair?].id.as_str())),
            players: row.players,
            outcome: row.outcome,
            score: row.scored.score,
        }));
        let is_redealt = same.deal != board.deal.map(|deal| deal.to_string());
        for (row, index) in rows.iter_mut().zip(matching::results(&old_traits, &new_traits)) {
            let Some(old) = index.map(|index| &old[index]) else { continue };
            let score = row.scored != old.entered;
            if !score {
                row.scored = old.standing.clone();
            }
            row.id = Some(old.id);
            self.kept.insert(old.id, Change { score, play: is_redealt || !is_same_play(old, row) });
        }
        rows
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

    /// Deletes the stored boards and results that the file does not have, and the rulings and reviews
    /// of those that it has changed. It returns a warning for each ruling that was in force.
    async fn drop_outdated(
        &self,
        tx: &mut PgConnection,
        boards: &[BoardId],
    ) -> Result<Vec<String>> {
        let (mut gone, mut rescored, mut replayed) = (Vec::new(), Vec::new(), Vec::new());
        let mut warnings = Vec::new();
        for board in &self.before.boards {
            for result in self.before.results_of(board) {
                let change = self.kept.get(&result.id);
                replayed.extend(change.filter(|change| change.play).map(|_| result.id));
                let (outdated, cause) = match change {
                    Some(Change { score: false, .. }) => continue,
                    Some(Change { score: true, .. }) => (&mut rescored, "changes its score"),
                    None => (&mut gone, "no longer has it"),
                };
                outdated.push(result.id);
                if result.standing != result.entered {
                    warnings.push(format!(
                        "board {}: the ruling on result {} is dropped, since the file {cause}",
                        board.number, result.id
                    ));
                }
            }
        }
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
