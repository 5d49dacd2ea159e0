//! Teams: their ranking, their matches, and a match's card.

use std::collections::HashMap;

use gps_bridge::{BySide, Outcome};
use gps_proto::v1::{RankedTeam, TeamMatch, TeamScoring};
use gps_views::teams::{board_unit, decimals, name, score, unit};

use crate::boards::{marked, outcome_cells};
use crate::ranking::names;
use crate::{columns, wrapped};

/// An event's teams, best first.
pub struct Teams {
    ranking: Vec<RankedTeam>,
    scoring: TeamScoring,
    /// By id.
    names: HashMap<String, String>,
}

/// One board of a match.
pub struct CardRow {
    pub number: i64,
    /// The open room and the closed one.
    pub rooms: [Option<Room>; 2],
    /// What the home team and the away team won, if the board counts.
    pub won: [Option<f64>; 2],
}

/// What happened at one table.
pub struct Room {
    /// The players' names, which may be empty.
    pub pairs: BySide<String>,
    pub outcome: Option<Outcome>,
    /// North-South's score, or both awards.
    pub score: String,
    pub ruling: Option<String>,
}

const ROOMS: [&str; 2] = ["Open room", "Closed room"];

impl Teams {
    pub fn new(ranking: Vec<RankedTeam>, scoring: TeamScoring) -> Self {
        let names = ranking.iter().map(|team| (team.id.clone(), name(team))).collect();
        Self { ranking, scoring, names }
    }

    /// The ranking. The players go under it if they would make it too wide for a terminal.
    pub fn ranking(&self) -> Vec<String> {
        if self.ranking.is_empty() {
            return Vec::new();
        }
        let total = format!(">{}", unit(self.scoring));
        let places = decimals(self.ranking.iter().filter_map(|team| team.total));
        let table = |has_players: bool| {
            let rows = self.ranking.iter().map(|team| {
                [
                    team.rank.to_string(),
                    if team.id == team.name { String::new() } else { team.id.clone() },
                    team.name.clone(),
                    team.total.map(|total| format!("{total:.places$}")).unwrap_or_default(),
                    team.master_points().to_owned(),
                    if has_players { names(&team.members, ", ") } else { String::new() },
                ]
            });
            columns([">Rank", ">Team", "Name", &total, "Master points", "Players"], rows)
        };
        let whole = table(true);
        if whole.iter().all(|line| line.chars().count() <= 80) {
            return whole;
        }
        let mut lines = table(false);
        lines.push(String::new());
        for team in self.ranking.iter().filter(|team| !team.members.is_empty()) {
            let players = team.members.iter().map(|member| member.name.as_str());
            lines.extend(wrapped(&format!("{}:", self.name(&team.id)), players));
        }
        lines.pop_if(|line| line.is_empty());
        lines
    }

    /// A line for each match.
    pub fn matches(&self, matches: &[TeamMatch]) -> Vec<String> {
        let rows = matches.iter().map(|one| {
            let carried = [one.carry_over_home, one.carry_over_away];
            [
                one.round.map(|round| round.to_string()).unwrap_or_default(),
                self.name(&one.home),
                self.name(&one.away),
                one.boards.map(|boards| boards.to_string()).unwrap_or_default(),
                both(one.imps_home, one.imps_away),
                if carried == [0.0; 2] { String::new() } else { score(carried) },
                both(one.vp_home, one.vp_away),
            ]
        });
        let won = format!(">{}", board_unit(self.scoring));
        columns([">Round", "Home", "Away", ">Boards", &won, ">Carry-over", ">VPs"], rows)
    }

    /// A match's boards, with both tables side by side.
    pub fn card(&self, of: &TeamMatch, boards: &[CardRow]) -> Vec<String> {
        let [home, away] = [&of.home, &of.away].map(|id| self.name(id));
        let round = of.round.map(|round| format!("Round {round}: ")).unwrap_or_default();
        let result = match both(of.imps_home, of.imps_away) {
            result if result.is_empty() => result,
            result => format!(", {} {result}", board_unit(self.scoring)),
        };
        let mut lines = vec![format!("{round}{home} v {away}{result}")];
        for (place, (name, seated)) in
            ROOMS.into_iter().zip([[&home, &away], [&away, &home]]).enumerate()
        {
            let rooms = boards.iter().filter_map(|board| board.rooms[place].as_ref());
            let mut lineups = Vec::from_iter(rooms.map(|room| &room.pairs.0));
            lineups.dedup();
            lines.extend(lineups.into_iter().map(|pairs| {
                let [ns, ew] = [0, 1].map(|side| match pairs[side].as_str() {
                    "" => seated[side].as_str(),
                    names => names,
                });
                format!("{name}: NS {ns}, EW {ew}")
            }));
        }
        let rows = boards.iter().map(|board| {
            let [[open, open_score], [closed, closed_score]] = board.rooms.each_ref().map(cells);
            // As on a scorecard, only the winner's column is filled, unless the board is a tie.
            let is_tie = board.won[0] == board.won[1];
            let [home, away] = board.won.map(|won| match won {
                None => "-".to_owned(),
                Some(0.0) if !is_tie => String::new(),
                Some(won) => format!("{won:.0$}", decimals([won])),
            });
            [board.number.to_string(), open, open_score, closed, closed_score, home, away]
        });
        let headings = [">Board", ROOMS[0], ">Score NS", ROOMS[1], ">Score NS", ">Home", ">Away"];
        lines.extend(columns(headings, rows));
        for board in boards {
            lines.extend(ROOMS.into_iter().zip(&board.rooms).filter_map(|(name, room)| {
                let (ruling, name) = (room.as_ref()?.ruling.as_ref()?, name.to_lowercase());
                Some(format!("* Ruling on board {}, {name}: {ruling}", board.number))
            }));
        }
        lines
    }

    fn name(&self, id: &str) -> String {
        self.names.get(id).map_or(id, String::as_str).to_owned()
    }
}

/// The contract with its declarer and tricks, and the score.
fn cells(room: &Option<Room>) -> [String; 2] {
    let Some(room) = room else { return ["-", "-"].map(str::to_owned) };
    let [contract, declarer, tricks] = outcome_cells(room.outcome);
    let played = match room.outcome.and_then(Outcome::declarer) {
        Some(_) => format!("{contract:5} {declarer} {tricks:>2}"),
        None => contract,
    };
    [played, marked(room.score.clone(), room.ruling.is_some())]
}

/// The home team's figure and the away team's, or nothing if they are not known.
fn both(home: Option<f64>, away: Option<f64>) -> String {
    home.zip(away).map(|both| score(both.into())).unwrap_or_default()
}
