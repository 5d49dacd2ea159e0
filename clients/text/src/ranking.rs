//! The ranking of an event's pairs, or of its players.

use gps_proto::v1::{PairMember, RankedPair, Scoring};
use gps_views::player::known_as;
use gps_views::words;

use crate::columns;

/// With two winners, each direction has a table of its own. In an individual the ids are players'.
pub fn ranking(pairs: &[RankedPair], scoring: Scoring, is_individual: bool) -> Vec<String> {
    let [id, names, entries] = match is_individual {
        true => [">Player", "Name", "Players"],
        false => [">Pair", "Names", "Pairs"],
    };
    let row = |pair: &RankedPair| {
        let names = self::names(&pair.members, " & ");
        [
            pair.rank.to_string(),
            if pair.id == names { String::new() } else { pair.id.clone() },
            names,
            pair.team().to_owned(),
            if pair.rank_only { String::new() } else { scoring.figure(pair.average) },
            if pair.boards == 0 { String::new() } else { pair.boards.to_string() },
            pair.master_points().to_owned(),
        ]
    };
    let mut lines = Vec::new();
    for field in pairs.chunk_by(|a, b| a.direction == b.direction) {
        lines.extend(field[0].direction.as_ref().map(|side| format!("{entries} sitting {side}")));
        let headings = [">Rank", id, names, "Team", ">Average", ">Boards", "Master points"];
        lines.extend(columns(headings, field.iter().map(row)));
    }
    lines
}

pub(crate) fn names(members: &[PairMember], between: &str) -> String {
    Vec::from_iter(members.iter().map(|member| known_as(&member.name, &member.full_name)))
        .join(between)
}

/// The heading of the pairs' ranking in an event for teams.
pub fn of_teams_pairs(scoring: Scoring) -> String {
    format!("{} of the pairs", words::method(scoring))
}
