//! Real files of teams, against their own figures, which are read without the code under test.

use gps_bridge::{Points, Side};
use gps_bridge_files::{Event, Kind};

use super::{figure, matches, members, standings};

fn open(name: &str) -> Option<(Event, String)> {
    let bytes = std::fs::read(gps_corpus::folder()?.join(name)).unwrap();
    Some((Event::read(name, &bytes).unwrap(), String::from_utf8_lossy(&bytes).into_owned()))
}

/// What stands after each `start`, up to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

fn value<'a>(text: &'a str, name: &str) -> &'a str {
    between(text, &format!("<{name}>"), "<")[0]
}

fn net(imps: Option<[Points; 2]>) -> f64 {
    imps.map(|[home, away]| (home - away).to_f64()).unwrap()
}

fn sorted(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines
}

#[test]
fn multiple_teams_have_their_imps_victory_points_and_ranks() {
    let Some((event, text)) = open("teams/ebu_multiple_teams.xml") else { return };
    let (tally, printed) = (event.team_tally(), between(&text, "<MATCH>", "</MATCH>"));
    assert_eq!((printed.len(), tally.matches.len()), (40, 40));
    let mut boards = 0;
    for ((printed, fixture), card) in printed.iter().zip(&event.matches).zip(&tally.matches) {
        let teams = fixture.teams.map(|team| event.teams[team].id.as_str());
        assert_eq!(teams, ["TEAM", "OPPOSING_TEAM"].map(|name| value(printed, name)));
        assert_eq!(fixture.round.unwrap().to_string(), value(printed, "ROUND_NUMBER"));
        let ours = card.victory_points.unwrap().map(|own| figure(Some(own)));
        assert_eq!(ours, ["TEAM_SCORE", "OPPOSING_TEAM_SCORE"].map(|name| value(printed, name)));
        let ours = Vec::from_iter(card.card.iter().map(|board| net(board.imps).to_string()));
        assert_eq!(ours, between(printed, "<IMPS>", "<"));
        boards += ours.len();
    }
    assert_eq!(boards, 120);
    let teams = between(&text, "<TEAM TEAM_ID = \"", "<PAIR>").into_iter().map(|team| {
        let (id, rank) =
            (team.split('"').next().unwrap(), value(team, "PLACE").trim_end_matches('='));
        format!("{rank} {id} {}", value(team, "TOTAL_SCORE"))
    });
    assert_eq!(sorted(standings(&event)), sorted(teams.collect()));
    assert_eq!((event.teams.len(), event.people.len(), event.warnings.len()), (10, 40, 0));
    assert_eq!(tally.notes.len(), 1);
    assert!(tally.notes[0].contains("victory points stand for all 40 matches"));
    assert_eq!(event.tally(event.method.unwrap()).ranking.len(), 20);
}

#[test]
fn a_league_without_boards_has_its_imps_victory_points_and_ranks() {
    let Some((event, text)) = open("teams/ruter_league.pbn") else { return };
    let rows = |tag| between(&text, tag, "[")[0].lines().skip(1).filter(|row| row.contains('"'));
    let number = |text: &str| text.parse::<f64>().unwrap();
    let printed = rows("[ScoreTable ").map(|row| {
        let cells = Vec::from_iter(row.split_whitespace());
        let imps = between(cells[4], "|200,", "\"")[0].replace(',', "-");
        let (home, away) = (number(cells[5]), number(cells[6]));
        format!("{} {}-{} ? {imps} {home}-{away}", cells[0], cells[2], cells[3])
    });
    assert_eq!(matches(&event), Vec::from_iter(printed));
    let printed = rows("[TotalScoreTable ").map(|row| {
        let cells = Vec::from_iter(row.split_whitespace());
        format!("{} {} {}", cells[0], cells[1], number(cells[4]))
    });
    assert_eq!(standings(&event), Vec::from_iter(printed));
    assert_eq!((event.matches.len(), event.teams.len(), event.people.len()), (3, 6, 31));
    assert_eq!(event.warnings, []);
}

#[test]
fn a_match_has_the_imps_that_its_second_table_gives() {
    let Some((event, text)) = open("teams/usa_trials98_sf.pbn") else { return };
    // The home team sits East-West there.
    let printed = between(&text, "[ScoreIMP \"", "\"").into_iter().map(|imps| {
        let (side, imps) = imps.split_once(' ').unwrap();
        f64::from(-side.parse::<Side>().unwrap().signed(imps.parse().unwrap()))
    });
    let tally = event.team_tally();
    let ours = Vec::from_iter(tally.matches[0].card.iter().map(|board| net(board.imps)));
    assert_eq!((ours.len(), ours), (15, printed.collect()));
    assert_eq!(members(&event, 0), ["Bramley", "Garner", "Lazard", "Weinstein"]);
}

#[test]
fn a_match_has_the_result_that_its_commentary_gives() {
    let Some((event, text)) = open("teams/euro2001_ned_aut.pbn") else { return };
    let printed = between(&text, "win the match by 16 IMPs, ", " ")[0];
    assert_eq!(matches(&event), [format!("20 1-2 20 {printed} 13.81-6.19")]);
    assert!(members(&event, 0).contains(&"Vriend Bep"));
}

#[test]
fn only_records_of_both_rooms_are_taken_for_matches() {
    let Some(folder) = gps_corpus::folder() else { return };
    let mut found = Vec::new();
    for kind in ["events", "okbridge", "play", "lin"] {
        for file in std::fs::read_dir(folder.join(kind)).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let (event, _) = open(&format!("{kind}/{name}")).unwrap();
            if event.kind == Kind::Teams {
                assert_eq!((event.teams.len(), event.matches.len()), (2, 1), "{name}");
                found.push(name[..9].to_owned());
            }
        }
    }
    let matches = [
        "1955-Berm",
        "1996-10th",
        "1997-Euro",
        "1997-Orbi",
        "2000-Orbi",
        "2001-6th_",
        "endplay_e",
        "vugraph_u",
    ];
    assert_eq!(sorted(found), matches);
}
