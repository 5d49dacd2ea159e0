//! The teams and matches of a USEBIO file.

use std::collections::{HashMap, HashSet};

use gps_bridge::{Points, Side};

use super::participants::{self, Participants};
use super::tree::Element;
use crate::ids::plain;
use crate::problem::{At, Problems};
use crate::teams::{self, Listed, ListedMatch, ListedTeam, Origin, TeamScoring, Words};
use crate::text::short_text;
use crate::{limits, roster, score};

const TEAMS: [&str; 2] = ["TEAM", "OPPOSING_TEAM"];

pub(super) fn read(
    event: &Element,
    participants: &Participants,
    problems: &mut Problems,
) -> Listed {
    let (mut teams, mut matches) = (Vec::new(), Vec::new());
    search(event, None, &mut teams, &mut matches);
    let mut listed = Listed::default();
    if teams.is_empty() && matches.is_empty() {
        return listed;
    }
    let own =
        event.find("TEAM_SCORING").and_then(|(text, line)| problems.or_warn(line, text.parse()));
    listed.scoring = own.or_else(|| scoring(event, &matches));
    let mut sections = HashMap::new();
    let is_by_section = teams.iter().any(|&(section, team)| {
        let id = team.get("TEAM_ID").or(team.get("TEAM_NUMBER"));
        id.zip(section).is_some_and(|(id, own)| *sections.entry(plain(id)).or_insert(own) != own)
    });
    let in_section = |section: Option<&str>, id: String| match section.filter(|_| is_by_section) {
        Some(section) => format!("{section}-{id}").chars().take(limits::NAME_CHARS).collect(),
        None => id,
    };
    for (section, element) in teams {
        if listed.is_too_long() {
            break;
        }
        if let Some(team) = team(element, participants, problems) {
            listed.add_team(ListedTeam { id: in_section(section, team.id), ..team });
        }
    }
    let boards = event.get("BOARDS_PER_ROUND").and_then(|boards| boards.parse().ok());
    for (place, (section, element)) in matches.into_iter().enumerate() {
        if !listed.is_too_long() {
            let fixture = fixture(element, listed.scoring.unwrap_or_default(), problems);
            // We list each match once, so in our own files no two are taken for one.
            let id = own.map(|_| (place + 1).to_string());
            let teams =
                fixture.teams.map(|id| Some(in_section(section, id.filter(|id| id != "0")?)));
            listed.add_match(ListedMatch {
                id,
                teams,
                boards: fixture.boards.or(boards),
                ..fixture
            });
        }
    }
    listed
}

/// An element, after the id of its section.
type InSection<'a> = (Option<&'a str>, &'a Element);

/// The matches of Swiss pairs name no team.
fn search<'a>(
    within: &'a Element,
    section: Option<&'a str>,
    teams: &mut Vec<InSection<'a>>,
    matches: &mut Vec<InSection<'a>>,
) {
    for child in &within.children {
        match child.name {
            "TEAM" => teams.push((section, child)),
            "MATCH" if TEAMS.iter().any(|name| child.get(name).is_some()) => {
                matches.push((section, child))
            }
            "SESSION" => search(child, section, teams, matches),
            "SECTION" => search(child, child.get("SECTION_ID"), teams, matches),
            _ => {}
        }
    }
}

fn scoring(event: &Element, matches: &[InSection]) -> Option<TeamScoring> {
    let stated = |name| event.get(name).unwrap_or("").to_ascii_uppercase();
    let [kind, boards, of_matches, of_event] =
        ["EVENT_TYPE", "BOARD_SCORING_METHOD", "MATCH_SCORING_METHOD", "SCORING_METHOD"]
            .map(stated);
    let ranked_by = if of_matches.is_empty() { of_event } else { of_matches };
    let has = |name| matches.iter().any(|(_, own)| own.get(name).is_some());
    // With no word of it, two scores that add up to 20 in every match are victory points.
    let shares_20 = |(_, own): &InSection| {
        let figure = |name| own.get(name).and_then(score::figure);
        figure("TEAM_SCORE")
            .zip(figure("OPPOSING_TEAM_SCORE"))
            .map(|(a, b)| (a + b - 20.0).abs() < 0.01)
    };
    let shared = Vec::from_iter(matches.iter().filter_map(shares_20));
    Some(if [&kind, &boards, &ranked_by].iter().any(|word| teams::is_point_a_board(word)) {
        TeamScoring::PointABoard
    } else if kind.contains("KNOCK") || kind.split(['_', ' ']).any(|word| word == "KO") {
        TeamScoring::Knockout
    } else if ranked_by.starts_with('V') || has("TEAM_VICTORY_POINTS") {
        TeamScoring::VictoryPoints
    } else if ranked_by.contains("IMP")
        || 2 * shared.iter().filter(|own| !**own).count() > shared.len()
    {
        TeamScoring::Imps
    } else {
        TeamScoring::VictoryPoints
    })
}

fn team(
    team: &Element,
    participants: &Participants,
    problems: &mut Problems,
) -> Option<ListedTeam> {
    let mut text = |name| team.find(name).map(|(text, line)| short_text(text, line, problems));
    let (id, name) = (text("TEAM_ID").or_else(|| text("TEAM_NUMBER")), text("TEAM_NAME"));
    let id = id.or(name.clone()).ok_or("the team has no TEAM_ID or TEAM_NAME; it is left out");
    // The pairs are read with the other participants, and any fault of theirs is warned of there.
    let in_pairs = team.all("PAIR").flat_map(|pair| pair.all("PLAYER"));
    let unheard = &mut Problems::new("");
    let mut members = Vec::from_iter(in_pairs.filter_map(|own| participants.person(own, unheard)));
    // A player may be in several of a team's pairs.
    let mut seen = HashSet::new();
    members.retain(|member| seen.insert((member.identity(), member.name.clone())));
    members.extend(team.all("PLAYER").filter_map(|own| participants.person(own, problems)));
    Some(ListedTeam {
        at: At(team.line),
        id: problems.or_warn(team.line, id)?,
        name: name.unwrap_or_default(),
        members,
        pairs: team
            .all("PAIR")
            .filter_map(|pair| Some(pair.get("PAIR_NUMBER")?.to_owned()))
            .collect(),
        published: participants.published(team, problems),
    })
}

/// A figure for the team and one for its opponents.
fn figures(of: &Element, names: [&'static str; 2], problems: &mut Problems) -> Option<[Points; 2]> {
    match names.map(|name| participants::number(of, name, problems)) {
        [None, None] => None,
        figures => Some(figures.map(|figure| Points::from_f64(figure.unwrap_or(0.0)))),
    }
}

fn fixture(element: &Element, scoring: TeamScoring, problems: &mut Problems) -> ListedMatch {
    let [scores, imps, victory_points, carry_over] = [
        ["TEAM_SCORE", "OPPOSING_TEAM_SCORE"],
        ["TEAM_IMPS", "OPPOSING_TEAM_IMPS"],
        ["TEAM_VICTORY_POINTS", "OPPOSING_TEAM_VICTORY_POINTS"],
        ["CARRY_OVER", "OPPOSING_CARRY_OVER"],
    ]
    .map(|names| figures(element, names, problems));
    // The score is in victory points, unless those stand beside it.
    let (imps, victory_points) = match scoring {
        TeamScoring::VictoryPoints if victory_points.is_none() || victory_points == scores => {
            (imps, scores)
        }
        _ => (imps.or(scores), victory_points),
    };
    let by_board = element.all("BOARD").map(|board| match scoring {
        TeamScoring::PointABoard => {
            figures(board, ["TEAM_POINTS", "OPPOSING_TEAM_POINTS"], problems)
        }
        _ => (participants::number(board, "IMPS", problems).map(Points::from_f64))
            .map(|imps| teams::gross([imps, -imps])),
    });
    let by_board = Vec::from_iter(by_board.flatten());
    let has_every_board = element.all("BOARD").count() == by_board.len();
    let sum = by_board.iter().copied().reduce(|a, b| [a[0] + b[0], a[1] + b[1]]);
    let [first_board, last_board] = ["START_BOARD_NUMBER", "END_BOARD_NUMBER"]
        .map(|name| element.get(name).and_then(score::board_number));
    let range = first_board
        .zip(last_board)
        .and_then(|(first, last)| last.checked_sub(first)?.checked_add(1));
    let scored = Some(by_board.len() as u32).filter(|&boards| boards > 0 && has_every_board);
    ListedMatch {
        at: At(element.line),
        id: None,
        round: element.get("ROUND_NUMBER").and_then(teams::round),
        teams: TEAMS
            .map(|name| element.find(name).map(|(id, line)| short_text(id, line, problems))),
        first_board,
        boards: participants::boards_played(element).or(scored).or(range),
        imps: imps.map(teams::gross).or(sum.filter(|_| has_every_board)),
        victory_points,
        carry_over: carry_over.unwrap_or_default(),
    }
}

/// Where a TRAVELLER_LINE was played. `within` is the MATCH that encloses it.
pub(super) fn origin(
    section: Option<&str>,
    within: Option<&Element>,
    line: &Element,
) -> Option<Box<Origin>> {
    let within = within?;
    // A match's own values stand before its boards, of which there may be very many.
    let heading = || within.children.iter().take(64);
    let get = |name| heading().filter(move |child| child.name == name).find_map(Element::text);
    let teams = TEAMS.map(get);
    let room: Option<Side> = line.get("DIRECTION").and_then(roster::side);
    let words =
        Words { at: within.line, is_in_match: true, section, room, teams, ..Words::default() };
    (!teams.contains(&None)).then(|| Words { round: get("ROUND_NUMBER"), ..words }.kept())
}
