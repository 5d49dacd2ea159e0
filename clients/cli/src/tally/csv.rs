//! A tally for a spreadsheet (RFC 4180).

use clap::ValueEnum;
use gps_bridge::{Outcome, Points, Side};
use gps_bridge_files::spreadsheet::quoted;
use gps_console::games::cell;

use super::sheet::Sheet;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Rows {
    /// One for each pair, or in an event for teams each team
    Ranking,
    /// One for each line of each traveller
    Results,
    /// The same, with each line's session and ruling
    Details,
    /// One for each pair, also in an event for teams
    Pairs,
    /// One for each match between teams
    Matches,
}

type Lines<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// One table. If it is of several events, each row ends with its event's heading.
pub(super) fn lines<'a>(sheets: &'a [&'a Sheet], rows: Rows) -> impl Iterator<Item = String> {
    let is_for_teams = sheets.iter().all(|sheet| sheet.is_for_teams());
    let table = move |sheet: &'a Sheet| match rows {
        Rows::Ranking if is_for_teams => teams(sheet),
        Rows::Ranking | Rows::Pairs => pairs(sheet),
        Rows::Results => results(sheet, false),
        Rows::Details => results(sheet, true),
        Rows::Matches => matches(sheet),
    };
    let has_several = sheets.len() > 1 && !matches!(rows, Rows::Results | Rows::Details);
    sheets.iter().enumerate().flat_map(move |(place, sheet)| {
        let ((heading, rows), event) = (table(sheet), &sheet.event);
        let [more, own] = match has_several {
            true => [
                ",date,session,title".to_owned(),
                format!(
                    ",{},{},{}",
                    cell(event.date),
                    quoted(&event.session),
                    quoted(&event.title)
                ),
            ],
            false => Default::default(),
        };
        (place == 0).then(|| heading + &more).into_iter().chain(rows.map(move |row| row + &own))
    })
}

fn text(value: Option<&str>) -> String {
    value.map(quoted).unwrap_or_default()
}

fn figure(value: Option<f64>) -> String {
    cell(value.map(|value| format!("{value:.4}")))
}

fn pairs(sheet: &Sheet) -> (String, Lines<'_>) {
    let rows = sheet.tally.ranking.iter().map(|standing| {
        let pair = &sheet.event.pairs[standing.pair];
        let names = sheet.names(&pair.members);
        let cells = [
            standing.rank.to_string(),
            cell(pair.direction),
            quoted(&pair.id),
            text(names.first().copied()),
            text(names.get(1).copied()),
            standing.total.boards.to_string(),
            figure(sheet.has_average(standing).then(|| standing.total.sort_key() as f64 / 1e4)),
        ];
        cells.join(",")
    });
    ("rank,direction,id,name1,name2,boards,average".to_owned(), Box::new(rows))
}

fn teams(sheet: &Sheet) -> (String, Lines<'_>) {
    let rows = sheet.teams.ranking.iter().map(|standing| {
        let team = &sheet.event.teams[standing.team];
        let cells = [
            standing.rank.to_string(),
            quoted(&team.id),
            quoted(&team.name),
            figure(standing.total.map(Points::to_f64)),
            quoted(&sheet.names(&team.members).join("; ")),
        ];
        cells.join(",")
    });
    ("rank,id,name,total,players".to_owned(), Box::new(rows))
}

fn matches(sheet: &Sheet) -> (String, Lines<'_>) {
    let rows = sheet.matches().into_iter().map(|one| {
        let mut cells =
            vec![cell(one.round), quoted(&one.home), quoted(&one.away), cell(one.boards)];
        cells.extend([one.imps_home, one.imps_away, one.vp_home, one.vp_away].map(figure));
        cells.extend([one.carry_over_home, one.carry_over_away].map(|imps| figure(Some(imps))));
        cells.join(",")
    });
    let heading =
        "round,home,away,boards,impsHome,impsAway,vpHome,vpAway,carryOverHome,carryOverAway";
    (heading.to_owned(), Box::new(rows))
}

fn results(sheet: &Sheet, in_detail: bool) -> (String, Lines<'_>) {
    let event = &sheet.event;
    let heading = String::from_iter([
        "board,ns,ew,contract,declarer,tricks,scoreNs,awardNs,awardEw,count,pointsNs,pointsEw",
        if in_detail { ",session,ruling" } else { "" },
    ]);
    // A pair's id is on many lines, and is quoted once.
    let ids = Vec::from_iter(event.pairs.iter().map(|pair| quoted(&pair.id)));
    let lines = sheet.boards().flat_map(|(board, points)| {
        board.lines.iter().zip(points).map(move |(line, points)| (board, line, points))
    });
    let rows = lines.map(move |(board, line, points)| {
        let mut cells = vec![board.number.to_string()];
        cells.extend(Side::ALL.map(|side| match line.pairs[side] {
            Some(pair) => ids[pair].clone(),
            None => text(sheet.side_id(line, side).as_deref()),
        }));
        cells.extend([
            cell(line.outcome.map(Outcome::contract_text)),
            cell(line.outcome.and_then(Outcome::declarer)),
            cell(line.outcome.and_then(Outcome::tricks)),
            cell(line.score.real()),
        ]);
        cells.extend(Side::ALL.map(|side| cell(line.score.awards().map(|awards| awards[side]))));
        cells.push(line.tables.to_string());
        cells.extend(Side::ALL.map(|side| figure(points.map(|points| points[side].to_f64()))));
        if in_detail {
            let ruling = line.ruling.as_ref().map(|ruling| quoted(&ruling.to_string()));
            cells.extend([(board.session + 1).to_string(), cell(ruling)]);
        }
        cells.join(",")
    });
    (heading, Box::new(rows))
}
