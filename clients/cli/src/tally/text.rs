//! A tally for people to read. Travellers and cards are made as they are printed.

use std::borrow::Cow;

use gps_bridge::{BySide, Outcome, Points, Side, SideScore};
use gps_bridge_files::{Board, Kind, Line, MatchBoard, TeamScoring};
use gps_proto::v1::{self, PairMember, RankedPair, RankedTeam, Scoring};
use gps_text::teams::{CardRow, Room, Teams};
use gps_text::{boards, count, ranking};

use super::sheet::{BoardPoints, Sheet, figures};

/// Each event in turn. If `is_brief`, travellers and cards are left out.
pub(super) fn lines<'a>(sheets: &'a [&'a Sheet], is_brief: bool) -> impl Iterator<Item = String> {
    sheets.iter().enumerate().flat_map(move |(place, sheet)| {
        let gap = (place > 0).then(String::new).into_iter();
        let travellers = (!is_brief).then(|| travellers(sheet)).into_iter().flatten();
        let rankings =
            [heading(sheet)].into_iter().chain(teams(sheet, is_brief)).chain(pairs(sheet));
        gap.chain(travellers).chain(rankings)
    })
}

/// Those of the boards that have a result which is on no match's card.
fn travellers(sheet: &Sheet) -> impl Iterator<Item = String> {
    let shown = sheet.boards().filter(|(board, _)| board.lines.iter().any(|l| l.table.is_none()));
    let mut last_session = None;
    shown.flat_map(move |(board, points)| {
        let is_new = last_session.replace(board.session) != Some(board.session);
        let session = session(sheet, board).filter(|_| is_new).map(|name| [name, String::new()]);
        let heading = boards::heading(board.number, board.dealer, board.vulnerability);
        let traveller = traveller(sheet, &board.lines, points);
        session.into_iter().flatten().chain([heading]).chain(traveller).chain([String::new()])
    })
}

/// The heading of a board's session, if there are several.
fn session(sheet: &Sheet, board: &Board) -> Option<String> {
    let session = sheet.event.sessions.get(board.session)?;
    let name = match session.name.as_str() {
        "" => boards::session(&(board.session + 1).to_string()),
        name => boards::session(name),
    };
    Some(session.date.map_or(name.clone(), |date| format!("{name}, {date}")))
}

/// The cells share one string: with one each, a large file's time goes to the allocator.
fn traveller(sheet: &Sheet, lines: &[Line], points: &BoardPoints) -> Vec<String> {
    let mut text = String::with_capacity(64 * lines.len());
    let mut rows = Vec::with_capacity(lines.len());
    for (line, points) in lines.iter().zip(points) {
        rows.push(row(sheet, line, *points).each_ref().map(|cell| {
            text.push_str(cell);
            text.len() - cell.len()..text.len()
        }));
    }
    let mut traveller = boards::traveller(rows.into_iter().map(|row| row.map(|cell| &text[cell])));
    traveller.extend(lines.iter().filter_map(|line| {
        let ruling = line.ruling.as_ref()?;
        Some(boards::ruling_note(ids(sheet, line), ruling))
    }));
    traveller
}

fn ids<'a>(sheet: &'a Sheet, line: &Line) -> [Cow<'a, str>; 2] {
    Side::ALL.map(|side| sheet.side_id(line, side).unwrap_or_default())
}

fn row<'a>(sheet: &'a Sheet, line: &Line, points: Option<BySide<Points>>) -> [Cow<'a, str>; 9] {
    let [ns, ew] = ids(sheet, line);
    let figure = |points: Points| Scoring::from(sheet.method).figure(points.to_f64());
    let cell = |text: Option<String>| text.map_or(Cow::Borrowed("-"), Cow::Owned);
    let [points_ns, points_ew] = Side::ALL.map(|side| cell(points.map(|both| figure(both[side]))));
    [
        ns,
        ew,
        cell(line.outcome.map(Outcome::contract_text)),
        line.outcome.and_then(Outcome::declarer).map_or("-", |seat| &seat.name()[..1]).into(),
        cell(line.outcome.and_then(Outcome::tricks).map(|tricks| tricks.count().to_string())),
        boards::marked(score(line), line.ruling.is_some()).into(),
        points_ns,
        points_ew,
        if line.tables > 1 { line.tables.to_string().into() } else { "".into() },
    ]
}

/// North-South's score, or both awards.
fn score(line: &Line) -> String {
    match (line.ruling.as_ref().map(|ruling| &ruling.scores.0), line.score.awards()) {
        (Some([SideScore::Weighted(_), _]), _) => "weighted".to_owned(),
        (Some([SideScore::Table(score) | SideScore::ScoredAs(score, _), _]), _) => {
            score.to_string()
        }
        (Some([ns, ew]), Some(_)) => format!("{ns}/{ew}"),
        (Some([ns, _]), None) => ns.to_string(),
        (None, Some(BySide([ns, ew]))) => format!("{ns}/{ew}"),
        (None, None) => gps_text::or_dash(line.score.real()),
    }
}

fn heading(sheet: &Sheet) -> String {
    let event = &sheet.event;
    let results: u64 = event.boards.iter().map(|board| u64::from(board.tables())).sum();
    let mut title = vec![event.title.clone()];
    let size = if event.boards.is_empty() && crate::reading::is_ranking_only(event) {
        // A recap's events may differ in nothing else.
        title.extend([gps_console::games::cell(event.date), boards::session(&event.session)]);
        "a ranking with no boards".to_owned()
    } else {
        format!("{}, {}", count(event.boards.len(), "board"), count(results, "result"))
    };
    title.retain(|part| !part.is_empty());
    let colon = if title.is_empty() { "" } else { ": " };
    let scoring = match sheet.is_for_teams() {
        true => event.team_scoring.to_string(),
        false => sheet.method.to_string(),
    };
    format!("{}{colon}{size}, scored by {scoring}", title.join(", "))
}

fn members(sheet: &Sheet, people: &[usize]) -> Vec<PairMember> {
    let member = |name: &str| PairMember { name: name.to_owned(), ..PairMember::default() };
    sheet.names(people).into_iter().map(member).collect()
}

fn pairs(sheet: &Sheet) -> Vec<String> {
    let event = &sheet.event;
    let pairs = Vec::from_iter(sheet.tally.ranking.iter().map(|standing| {
        let pair = &event.pairs[standing.pair];
        RankedPair {
            rank: standing.rank as i32,
            id: pair.id.clone(),
            direction: pair.direction.map(|side| side.to_string()),
            members: members(sheet, &pair.members),
            average: standing.total.mean(),
            boards: standing.total.boards,
            master_points: pair.published.master_points.clone(),
            team: pair.team.map(|team| event.teams[team].id.clone()),
            rank_only: !sheet.has_average(standing),
            ..RankedPair::default()
        }
    }));
    let is_individual = event.kind == Kind::Individual;
    let mut lines = match (sheet.is_for_teams(), pairs.is_empty()) {
        (true, false) => vec![String::new(), ranking::of_teams_pairs(sheet.method.into())],
        (false, true) if is_individual => vec!["No player can be ranked.".to_owned()],
        (false, true) => vec!["No pair can be ranked.".to_owned()],
        _ => Vec::new(),
    };
    lines.extend(ranking::ranking(&pairs, sheet.method.into(), is_individual));
    lines
}

/// The teams' ranking, their matches and the cards.
fn teams(sheet: &Sheet, is_brief: bool) -> impl Iterator<Item = String> {
    let ranking = sheet.teams.ranking.iter().map(|standing| {
        let team = &sheet.event.teams[standing.team];
        RankedTeam {
            rank: standing.rank as i32,
            id: team.id.clone(),
            name: team.name.clone(),
            members: members(sheet, &team.members),
            total: standing.total.map(Points::to_f64),
            master_points: team.published.master_points.clone(),
        }
    });
    let scoring = match sheet.event.team_scoring {
        TeamScoring::Imps => v1::TeamScoring::Imps,
        TeamScoring::PointABoard => v1::TeamScoring::PointABoard,
        TeamScoring::Knockout => v1::TeamScoring::Knockout,
        _ => v1::TeamScoring::VictoryPoints,
    };
    let (teams, matches) = (Teams::new(ranking.collect(), scoring), sheet.matches());
    let mut lines = teams.ranking();
    if !matches.is_empty() {
        lines.push(String::new());
        lines.extend(teams.matches(&matches));
    }
    let cards = matches.into_iter().zip(&sheet.teams.matches);
    let cards = cards.filter(move |(_, own)| !is_brief && !own.card.is_empty());
    lines.into_iter().chain(cards.flat_map(move |(one, own)| {
        let rows = Vec::from_iter(own.card.iter().map(|board| card_row(sheet, board)));
        [String::new()].into_iter().chain(teams.card(&one, &rows))
    }))
}

fn card_row(sheet: &Sheet, board: &MatchBoard) -> CardRow {
    let room = |(board, line): (usize, usize)| {
        let line = &sheet.event.boards[board].lines[line];
        let names =
            |side| Some(sheet.names(&sheet.event.pairs[line.pairs[side]?].members).join(" & "));
        Room {
            pairs: BySide(Side::ALL.map(|side: Side| names(side).unwrap_or_default())),
            outcome: line.outcome,
            score: score(line),
            ruling: line.ruling.as_ref().map(ToString::to_string),
        }
    };
    let rooms = board.lines.map(|line| line.map(room));
    CardRow { number: board.number.into(), rooms, won: figures(board.imps) }
}
