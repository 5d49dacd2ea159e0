//! Imported events.

use std::collections::HashSet;

use gps_bridge::{BySide, Side};
use gps_proto::v1::{Board, Event, EventKind, EventResults, RankedPair, RankedTeam};
use gps_views::teams::MatchCard;
use gps_views::traveller::{Line, Traveller};
use gps_views::words;

use crate::boards::{self, pair_cell, scores_cell, title};
use crate::ranking::{of_teams_pairs, ranking};
use crate::teams::{CardRow, Room, Teams};
use crate::{columns, count, or_dash};

/// A line for each event, in the order given.
pub fn list(events: &[Event]) -> Vec<String> {
    let row = |event: &Event| {
        let kind = match event.kind() {
            EventKind::Teams => "teams",
            EventKind::Individual => "individual",
            _ => "",
        };
        let method = or_dash(event.scoring().method());
        let Event { id, date, title, session, boards, results, imported_by, .. } = event.clone();
        let [boards, results] = [boards, results].map(|number| number.to_string());
        [id, or_dash(date), title, session, kind.to_owned(), method, boards, results, imported_by]
    };
    let headings =
        [">Id", "Date", "Title", "Session", "Kind", "Scoring", ">Boards", ">Results", "By"];
    columns(headings, events.iter().map(row))
}

/// How much an event holds, such as `21 boards, 84 results`.
pub fn size(event: &Event) -> String {
    match (event.boards, event.results) {
        (0, _) => "a ranking with no boards".to_owned(),
        (boards, results) => format!("{}, {}", count(boards, "board"), count(results, "result")),
    }
}

/// An event's rankings and matches, and unless `is_brief` its travellers or the matches' cards.
pub fn event(all: &EventResults, is_brief: bool) -> Vec<String> {
    let event = all.event.clone().unwrap_or_default();
    let teams = Teams::new(all.teams.clone(), event.team_scoring());
    let heading = format!("{}: {}. {}", title(&event), size(&event), words::scoring(&event));
    let mut parts = vec![vec![heading]];
    parts[0].extend(teams.ranking());
    if !all.matches.is_empty() {
        parts.push(teams.matches(&all.matches));
    }
    let cards = if is_brief { Vec::new() } else { MatchCard::all(all) };
    for card in cards.iter().filter(|card| !card.rows.is_empty()) {
        let rows = card.rows.iter().map(|row| CardRow {
            number: row.number.into(),
            rooms: row.tables.each_ref().map(|table| table.as_ref().map(|(_, line)| room(line))),
            won: [0, 1].map(|team| Some(row.imps?[team])),
        });
        parts.push(teams.card(card.summary, &Vec::from_iter(rows)));
    }
    let mut pairs = pairs(&event, &all.ranking, !all.teams.is_empty());
    match all.teams.is_empty() {
        true => parts[0].append(&mut pairs),
        false => parts.push(pairs),
    }
    parts.push(all.notes.clone());
    // A result that is on a card is not shown again.
    let tables = cards.iter().flat_map(|card| &card.rows).flat_map(|row| &row.tables).flatten();
    let on_cards = HashSet::<_>::from_iter(tables.map(|(_, line)| &line.result.id));
    let is_shown =
        |board: &&Board| !is_brief && board.results.iter().any(|own| !on_cards.contains(&own.id));
    parts.extend(all.boards.iter().filter(is_shown).map(|board| traveller(board, &event)));
    parts.retain(|part| !part.is_empty());
    parts.join(&String::new())
}

/// The rankings that an import would give.
pub fn preview(event: &Event, teams: &[RankedTeam], ranking: &[RankedPair]) -> Vec<String> {
    let pairs = pairs(event, ranking, !teams.is_empty());
    let mut parts = vec![Teams::new(teams.to_vec(), event.team_scoring()).ranking(), pairs];
    parts.retain(|part| !part.is_empty());
    parts.join(&String::new())
}

fn pairs(event: &Event, pairs: &[RankedPair], has_teams: bool) -> Vec<String> {
    let heading = (has_teams && !pairs.is_empty()).then(|| of_teams_pairs(event.scoring()));
    let table = ranking(pairs, event.scoring(), event.kind() == EventKind::Individual);
    heading.into_iter().chain(table).collect()
}

fn room(line: &Line) -> Room {
    Room {
        pairs: BySide(Side::ALL.map(|side| pair_cell(line, side))),
        outcome: line.outcome,
        score: scores_cell(line),
        ruling: line.ruling.map(str::to_owned),
    }
}

fn traveller(board: &Board, event: &Event) -> Vec<String> {
    let heading = boards::heading(board.number, &board.dealer, &board.vulnerable);
    let session = board.event.as_ref().map(|own| &own.session).filter(|&own| *own != event.session);
    let session = session.map(|name| format!("{}, ", boards::session(name))).unwrap_or_default();
    let heading = format!("{heading} ({session}id {})", board.id);
    [heading].into_iter().chain(boards::results(&Traveller::new(board))).collect()
}
