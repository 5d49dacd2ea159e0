//! Events for teams.

mod corpus;
mod figures;
mod merged;
mod rooms;
mod usebio;

use gps_bridge::Points;
use gps_bridge_files::Event;

/// A game with these tags besides, written as `Room=Open`, whose North-South score this.
fn game(board: u32, score: i32, tags: &str) -> String {
    let tags = tags.split(',').filter_map(|tag| tag.trim().split_once('='));
    let tags = String::from_iter(tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")));
    let result = "[Contract \"?\"]";
    format!("[Board \"{board}\"]\n{tags}{result}\n[Score \"NS {score}\"]\n\n")
}

/// The tags that seat two pairs, each of which is a name with 1 or 2 after it.
fn seats(ns: &str, ew: &str) -> String {
    format!("North={ns}1, South={ns}2, East={ew}1, West={ew}2")
}

/// Both rooms of a board between named teams.
fn both_rooms(board: u32, [home, away]: [&str; 2], scores: [i32; 2], tags: &str) -> String {
    let tags = |room, ns: String, ew: String| {
        format!("Room={room}, HomeTeam={home}, VisitTeam={away}, {}, {tags}", seats(&ns, &ew))
    };
    game(board, scores[0], &tags("Open", format!("{home}N"), format!("{away}E")))
        + &game(board, scores[1], &tags("Closed", format!("{away}N"), format!("{home}E")))
}

fn figure(points: Option<Points>) -> String {
    points.map_or("?".to_owned(), |points| ((points.to_f64() * 100.0).round() / 100.0).to_string())
}

/// Each match as `round home-away boards IMPs victory points`, with `?` for what is unknown.
fn matches(event: &Event) -> Vec<String> {
    let count = |count: Option<u32>| count.map_or("?".to_owned(), |count| count.to_string());
    let both = |own: Option<[Points; 2]>| match own {
        Some(own) => own.map(|own| figure(Some(own))).join("-"),
        None => figure(None),
    };
    let cards = event.matches.iter().zip(event.team_tally().matches);
    let cards = cards.map(|(fixture, card)| {
        let teams = fixture.teams.map(|team| event.teams[team].id.as_str()).join("-");
        let (round, boards) = (count(fixture.round), count(card.boards));
        format!("{round} {teams} {boards} {} {}", both(card.imps), both(card.victory_points))
    });
    cards.collect()
}

/// Each team as `rank id total`.
fn standings(event: &Event) -> Vec<String> {
    let ranking = event.team_tally().ranking.into_iter();
    let line =
        |rank, team: usize, total| format!("{rank} {} {}", event.teams[team].id, figure(total));
    ranking.map(|own| line(own.rank, own.team, own.total)).collect()
}

fn members(event: &Event, team: usize) -> Vec<&str> {
    let members = event.teams[team].members.iter();
    let mut names = Vec::from_iter(members.map(|&member| event.people[member].name.as_str()));
    names.sort_unstable();
    names
}
