//! Rankings as a recap.

use gps_bridge::{Method, Side};

use super::numbering::{self, Ids};
use super::{Scored, decimal};
use crate::{Event, Kind, Person, Published, Team, spreadsheet};

/// A line of a ranking.
struct Row<'a> {
    event: &'a Event,
    method: Method,
    id: String,
    team: Option<&'a Team>,
    direction: Option<Side>,
    members: Vec<&'a Person>,
    published: Published,
}

impl Row<'_> {
    /// The column that its figure is in.
    fn unit(&self) -> &'static str {
        match (self.team, self.method) {
            (Some(_), _) => "total",
            (None, Method::Matchpoints) => "percent",
            (None, _) => "imps",
        }
    }
}

/// The rankings of events, each by its method, as CSV under one row of headings.
///
/// It reads back as those events, as long as no two have the same date, session and title.
pub fn recap<'a>(events: impl IntoIterator<Item = (&'a Event, Method)>) -> String {
    let rows = events.into_iter().flat_map(|(event, method)| rows(&Scored::new(event, method)));
    let rows = Vec::from_iter(rows);
    let mut columns: Vec<(String, Vec<String>)> = Vec::new();
    let mut column = |heading: &str, is_needed: bool, cell: &dyn Fn(&Row) -> Option<String>| {
        if is_needed || rows.iter().any(|row| cell(row).is_some()) {
            let cells = rows.iter().map(|row| cell(row).unwrap_or_default());
            columns.push((heading.to_owned(), cells.collect()));
        }
    };
    let least = |row: &Row| if row.event.kind == Kind::Individual { 1 } else { 2 };
    let players = rows.iter().map(|row| row.members.len().max(least(row))).max().unwrap_or(2);

    // The columns of any recap come first, and in their usual order.
    column("date", true, &|row| Some(row.event.date?.to_string()));
    column("session", true, &|row| Some(row.event.session.clone()));
    column("team", false, &|row| row.team.map(|_| row.id.clone()));
    column("teamName", false, &|row| Some(row.team?.name.clone()));
    for seat in 0..players {
        column(&format!("player{}", seat + 1), true, &|row| {
            Some(row.members.get(seat)?.name.clone())
        });
    }
    column("direction", rows.is_empty(), &|row| {
        row.team.is_none().then(|| row.direction.map_or("ALL".to_owned(), |side| side.to_string()))
    });
    column("boards", true, &|row| Some(row.published.boards?.to_string()));
    for unit in ["percent", "imps", "total"] {
        column(unit, rows.is_empty() && unit == "percent", &|row| {
            (row.unit() == unit).then(|| row.published.figure.map(decimal).unwrap_or_default())
        });
    }
    column("rank", true, &|row| Some(row.published.rank?.to_string()));
    column("id", false, &|row| row.team.is_none().then(|| row.id.clone()));
    column("title", true, &|row| Some(row.event.title.clone()));
    column("scoring", true, &|row| {
        Some(row.team.map_or(row.method.to_string(), |_| row.event.team_scoring.to_string()))
    });
    column("masterPoints", false, &|row| row.published.master_points.clone());
    for (seat, number) in (0..players).zip(1..) {
        column(&format!("member{number}"), false, &|row| {
            row.members.get(seat)?.member_number.clone()
        });
        column(&format!("issuer{number}"), false, &|row| row.members.get(seat)?.issuer.clone());
    }

    let headings = Vec::from_iter(columns.iter().map(|(heading, _)| heading));
    let cells = (0..rows.len()).map(|row| columns.iter().map(|(_, cells)| &cells[row]).collect());
    spreadsheet::csv(std::iter::once(headings).chain(cells))
}

/// The ranking of the teams, or if there are none, of the pairs or players.
fn rows<'a>(scored: &Scored<'a>) -> Vec<Row<'a>> {
    let Scored { event, method, .. } = *scored;
    let row = |id: &String, members: &[usize], published: &Published| Row {
        event,
        method,
        id: id.clone(),
        team: None,
        direction: None,
        members: scored.people(members),
        published: published.clone(),
    };
    if scored.team_tally.ranking.is_empty() {
        let ids = numbering::pair_ids(event, Ids::Text);
        let places = scored.tally.ranking.iter().map(|standing| standing.pair);
        Vec::from_iter(places.map(|place| {
            let pair = &event.pairs[place];
            Row {
                direction: pair.direction,
                ..row(&ids[place], &pair.members, &scored.pairs[place])
            }
        }))
    } else {
        let ids = numbering::team_ids(event, Ids::Text);
        let places = scored.team_tally.ranking.iter().map(|standing| standing.team);
        Vec::from_iter(places.map(|place| {
            let team = &event.teams[place];
            Row { team: Some(team), ..row(&ids[place], &team.members, &scored.teams[place]) }
        }))
    }
}
