//! An event that has been scored, as every form of output needs it.

use std::borrow::Cow;

use gps_bridge::{BySide, Method, Points, Seat, Side};
use gps_bridge_files::{Board, Event, Kind, Line, Standing, Tally, TeamTally};
use gps_proto::v1::TeamMatch;

/// Each side's points for each line of a board.
pub(super) type BoardPoints = [Option<BySide<Points>>];

pub(super) struct Sheet {
    pub(super) event: Event,
    pub(super) method: Method,
    pub(super) tally: Tally,
    pub(super) teams: TeamTally,
    /// In an individual, each person's place among the event's pairs.
    entries: Vec<Option<usize>>,
    has_results: bool,
}

impl Sheet {
    pub(super) fn new(event: Event, method: Method) -> Self {
        let mut entries = Vec::new();
        if event.kind == Kind::Individual {
            entries.resize(event.people.len(), None);
            for (place, entry) in event.pairs.iter().enumerate() {
                entry.members.iter().for_each(|&member| entries[member] = Some(place));
            }
        }
        let (tally, teams, has_results) =
            (event.tally(method), event.team_tally(), event.field() > 0);
        Self { event, method, tally, teams, entries, has_results }
    }

    /// Where the file's own figures stand, and where they differ from ours.
    pub(super) fn notes(&self) -> Vec<String> {
        [self.teams.notes.clone(), self.event.differences(self.method, &self.tally)].concat()
    }

    pub(super) fn is_for_teams(&self) -> bool {
        !self.event.teams.is_empty()
    }

    pub(super) fn boards(&self) -> impl Iterator<Item = (&Board, &BoardPoints)> + Clone {
        self.event.boards.iter().zip(self.tally.points.iter().map(Vec::as_slice))
    }

    /// The id of a side's pair, or in an individual those of its players.
    pub(super) fn side_id(&self, line: &Line, side: Side) -> Option<Cow<'_, str>> {
        if let Some(pair) = line.pairs[side] {
            return Some(Cow::Borrowed(&self.event.pairs[pair].id));
        }
        let ids = side.seats().into_iter().filter_map(|seat| self.player_id(line, seat));
        ids.map(Cow::Borrowed).reduce(|first, second| format!("{first} & {second}").into())
    }

    /// The id of a seat's player, in an individual.
    pub(super) fn player_id(&self, line: &Line, seat: Seat) -> Option<&str> {
        Some(&self.event.pairs[(*self.entries.get(line.players[seat]?)?)?].id)
    }

    pub(super) fn names(&self, people: &[usize]) -> Vec<&str> {
        people.iter().map(|&person| self.event.people[person].name.as_str()).collect()
    }

    /// A ranking with no boards may give nothing but the rank.
    pub(super) fn has_average(&self, standing: &Standing) -> bool {
        self.has_results || self.event.pairs[standing.pair].published.figure.is_some()
    }

    /// The matches as the service gives them, without their cards.
    pub(super) fn matches(&self) -> Vec<TeamMatch> {
        let matches = self.event.matches.iter().zip(&self.teams.matches).map(|(one, card)| {
            let [home, away] = one.teams.map(|team| self.event.teams[team].id.clone());
            let [imps_home, imps_away] = figures(card.imps);
            let [vp_home, vp_away] = figures(card.victory_points);
            let [carry_over_home, carry_over_away] = one.carry_over.map(Points::to_f64);
            TeamMatch {
                round: one.round.and_then(|round| round.try_into().ok()),
                home,
                away,
                boards: card.boards.and_then(|boards| boards.try_into().ok()),
                imps_home,
                imps_away,
                vp_home,
                vp_away,
                carry_over_home,
                carry_over_away,
                ..TeamMatch::default()
            }
        });
        matches.collect()
    }
}

/// The home team's figure and the away team's.
pub(super) fn figures(both: Option<[Points; 2]>) -> [Option<f64>; 2] {
    [0, 1].map(|team| Some(both?[team].to_f64()))
}
