//! Teams, and a match's card with its two tables side by side.

use std::collections::HashMap;

use gps_proto::v1::{Board, EventResults, RankedTeam, TeamMatch, TeamScoring};

use crate::traveller::Line;

/// A match with its teams. Each pair of values has the home team's first.
pub struct MatchCard<'a> {
    /// For its number, round and totals.
    pub summary: &'a TeamMatch,
    pub names: [String; 2],
    pub rows: Vec<Row<'a>>,
}

/// One board of a match.
pub struct Row<'a> {
    pub number: i32,
    /// The open room, where the home team sits North-South, and then the closed room.
    pub tables: [Option<(&'a Board, Line<'a>)>; 2],
    /// What each team won, unless the board does not count.
    pub imps: Option<[f64; 2]>,
}

impl<'a> MatchCard<'a> {
    /// Every match of an event, in its order.
    pub fn all(event: &'a EventResults) -> Vec<Self> {
        let lines = event.boards.iter().flat_map(|board| {
            board.results.iter().map(move |result| (result.id.as_str(), (board, result)))
        });
        let lines: HashMap<_, _> = lines.collect();
        let names =
            HashMap::<_, _>::from_iter(event.teams.iter().map(|team| (&team.id, name(team))));
        let table = |id: &Option<String>| {
            let &(board, result) = lines.get(id.as_deref()?)?;
            Some((board, Line::new(result)))
        };
        let cards = event.matches.iter().map(|summary| {
            let rows = summary.card.iter().map(|board| Row {
                number: board.number,
                tables: [&board.open, &board.closed].map(table),
                imps: board.imps_home.zip(board.imps_away).map(Into::into),
            });
            let names =
                [&summary.home, &summary.away].map(|id| names.get(id).unwrap_or(id).clone());
            Self { summary, names, rows: rows.collect() }
        });
        cards.collect()
    }

    pub fn imps(&self) -> Option<[f64; 2]> {
        self.summary.imps_home.zip(self.summary.imps_away).map(Into::into)
    }

    pub fn victory_points(&self) -> Option<[f64; 2]> {
        self.summary.vp_home.zip(self.summary.vp_away).map(Into::into)
    }

    /// The IMPs that were brought in, if there were any.
    pub fn carry_over(&self) -> Option<[f64; 2]> {
        let both = [self.summary.carry_over_home, self.summary.carry_over_away];
        (both != [0.0; 2]).then_some(both)
    }
}

/// What to call a team: its name, or else such as `Team 4`.
pub fn name(team: &RankedTeam) -> String {
    if team.name.is_empty() { format!("Team {}", team.id) } else { team.name.clone() }
}

/// What the teams' totals are in.
pub fn unit(scoring: TeamScoring) -> &'static str {
    match scoring {
        TeamScoring::Imps => "IMPs",
        TeamScoring::PointABoard => "Points",
        TeamScoring::Knockout => "Wins",
        TeamScoring::VictoryPoints | TeamScoring::Unspecified => "VPs",
    }
}

/// What a board of a match is scored in.
pub fn board_unit(scoring: TeamScoring) -> &'static str {
    if scoring == TeamScoring::PointABoard { "Points" } else { "IMPs" }
}

/// The decimal places for figures that stand together: none if all are whole, and otherwise two.
pub fn decimals(figures: impl IntoIterator<Item = f64>) -> usize {
    if figures.into_iter().any(|figure| figure.fract() != 0.0) { 2 } else { 0 }
}

/// Such as `56–40` or `13.96–6.04`.
pub fn score(both: [f64; 2]) -> String {
    let places = decimals(both);
    format!("{:.places$}–{:.places$}", both[0], both[1])
}

#[cfg(test)]
mod tests {
    use gps_proto::v1::MatchBoard;

    use super::*;
    use crate::samples::{board, result};

    #[test]
    fn a_card_has_each_room_and_calls_a_nameless_team_by_its_id() {
        let names = ["ann", "bob", "cat", "dan"];
        let lines = vec![result("8", names, -50, 0.0), result("9", names, 420, 100.0)];
        let team = |id: &str, name: &str| RankedTeam {
            id: id.into(),
            name: name.into(),
            ..Default::default()
        };
        let (open, closed) = (Some("9".to_owned()), Some("8".to_owned()));
        let card = vec![
            MatchBoard { number: 1, open, closed, imps_home: Some(10.0), imps_away: Some(0.0) },
            MatchBoard { number: 2, ..MatchBoard::default() },
        ];
        let event = EventResults {
            boards: vec![board("7", "2026-01-06", lines)],
            teams: vec![team("2", ""), team("1", "Oaks")],
            matches: vec![TeamMatch {
                home: "1".into(),
                away: "2".into(),
                card,
                ..Default::default()
            }],
            ..EventResults::default()
        };
        let card = &MatchCard::all(&event)[0];
        assert_eq!(card.names, ["Oaks", "Team 2"]);
        let scores = card.rows[0].tables.each_ref().map(|table| table.as_ref()?.1.result.score_ns);
        assert_eq!((scores, card.rows[0].imps), ([Some(420), Some(-50)], Some([10.0, 0.0])));
        assert!(card.rows[1].imps.is_none() && card.carry_over().is_none());
    }

    #[test]
    fn a_score_has_decimals_only_if_it_needs_them() {
        assert_eq!([[56.0, 40.0], [13.9, 6.1]].map(score), ["56–40", "13.90–6.10"]);
    }
}
