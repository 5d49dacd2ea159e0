//! Every format, played to its end with an odd entry, someone who never comes and a substitute.

use gps_testing::{Server, Terminal, assert_holds, eventually, lines, text};
use serde_json::{Value, json};

use super::{Game, hands, players, ranking};

/// Its ranking is the one that `gps tally` makes of each file that it is exported as.
pub(super) async fn assert_tallies(server: &Server, game: &Game) {
    let (event, terminal) = (game.result().await, Terminal::new(&server.url()));
    for format in ["usebio", "pbn"] {
        let file = game.director.get(&format!("{}/file?format={format}", game.event)).await;
        std::fs::write(terminal.folder().join(format), &file.text).unwrap();
        let tally = terminal.gps(&["tally", format, "--json"]).json();
        let line = |pair: &Value| {
            let names = Vec::from_iter(pair["names"].as_array().unwrap().iter().map(text));
            format!("{} {} {}", pair["rank"], names.join("&"), text(&pair["average"]))
        };
        let mut both =
            [ranking(&event), tally["ranking"].as_array().unwrap().iter().map(line).collect()];
        both.iter_mut().for_each(|ranks| ranks.sort());
        assert_eq!(both[0], both[1], "{}", file.text);
        if event["teams"][0].is_object() {
            let [ours, theirs] =
                [&event, &tally].map(|own| lines(&own["teams"], &["rank", "id", "total"]));
            assert_eq!(ours, theirs, "{}", file.text);
        }
    }
    server.operate(&["check"]).ok();
}

/// Three rounds of one board. The first player to have a table never comes, and after the first round
/// `sub` replaces the last player of another entry. It answers with the event and those two names.
async fn play(entries: usize, size: usize, mut terms: Value) -> (Value, [String; 2]) {
    let server = Server::start();
    let (director, sub) = (server.official("td", "organiser").await, server.player("sub").await);
    let mut players = players(&server, entries * size).await;
    (terms["rounds"], terms["hands"]) = (3.into(), hands().into());
    let game = Game::make(&director, terms).await;
    game.start(&players, size).await;
    let seated = game.seated(&players, 1).await;
    let (absent, replaced) = (seated[0].clone(), seated[3].clone());
    game.give_up_on(&server, &absent).await;
    players.retain(|player| player.name != absent.name);
    game.play_until(&players, |now, _| now["round"] == 2).await;

    let standings = game.get(&server.visitor(), "standings").await.ok();
    assert!(standings["rounds"] == 1 && standings["ranking"][1].is_object(), "{standings}");
    game.direct("substitutions", json!({"player": replaced.name, "substitute": "sub"})).await.ok();
    assert_eq!(game.get(&replaced, "seat").await.ok()["table"], Value::Null);
    players.push(sub);
    game.play_until(&players, |now, _| now["round"] == 3).await;
    // After sitting out, they are waited for again.
    game.give_up_on(&server, &absent).await;
    let event = game.play_out(&players).await;
    assert_tallies(&server, &game).await;
    assert_holds(&event["notes"].to_string(), "provisional until");

    let ranks = ranking(&event).concat();
    assert!(!ranks.contains(&absent.name) && ranks.contains("sub"), "{ranks}");
    let boards = async |name: &str| {
        let results = director.get(&format!("/v1/players/{name}/results")).await.ok();
        results["boards"].as_array().unwrap().len()
    };
    assert_eq!([boards(&absent.name).await, boards(&replaced.name).await], [0, 1]);
    let ladder = if event["event"]["scoring"] == "SCORING_MP" { "mp" } else { "imp" };
    let has_sub = async |ladder: &str| {
        director.ranks(&format!("{ladder}?pageSize=50")).await.concat().contains("sub")
    };
    eventually(async || has_sub(ladder).await || has_sub(&format!("{ladder}-robots")).await, true)
        .await;
    (event, [absent.name, replaced.name])
}

/// The numbers of the ranked pairs that had a result, North-South first.
fn pairs_of(event: &Value, result: &Value) -> Vec<String> {
    let pairs = event["ranking"].as_array().unwrap();
    let on = |side: &str| {
        pairs.iter().find(|pair| pair[side].as_array().unwrap().contains(&result["id"]))
    };
    ["resultsNs", "resultsEw"]
        .into_iter()
        .filter_map(on)
        .map(|pair| text(&pair["number"]))
        .collect()
}

/// The pairs that met at each table of each board, whichever way they sat.
fn meetings(event: &Value) -> Vec<Vec<String>> {
    let results = event["boards"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|board| board["results"].as_array().unwrap());
    let played = results.filter(|result| result["contract"].is_string()).map(|result| {
        let mut pairs = pairs_of(event, result);
        pairs.sort();
        pairs
    });
    played.collect()
}

fn assert_all_differ(mut meetings: Vec<Vec<String>>, count: usize) {
    meetings.sort();
    meetings.dedup();
    assert_eq!(meetings.len(), count, "{meetings:?}");
}

#[tokio::test]
async fn five_pairs_play_a_howell_and_an_absent_players_side_gets_average_minus_at_best() {
    let (event, [absent, _]) = play(5, 2, json!({"movement": "MOVEMENT_HOWELL"})).await;
    assert_all_differ(meetings(&event), 6);
    let number: usize = absent[1..].parse().unwrap();
    let pairs = event["ranking"].as_array().unwrap();
    let short = pairs.iter().find(|pair| pair["number"] == number.div_ceil(2)).unwrap();
    assert!(
        pairs.len() == 5 && short["average"].as_f64().unwrap() <= 40.0,
        "{:?}",
        ranking(&event)
    );
}

#[tokio::test]
async fn a_mitchell_has_two_winners_and_its_odd_pair_meets_robots() {
    let terms = json!({"scoring": "SCORING_BUTLER", "twoWinners": true, "robotsFill": true});
    let (event, _) = play(5, 2, terms).await;
    let directions = lines(&event["ranking"], &["direction"]);
    assert_eq!(directions, ["NS", "NS", "EW", "EW", "EW"]);
    assert_eq!(lines(&event["ranking"], &["boards"]), ["3"; 5]);
}

#[tokio::test]
async fn swiss_pairs_meet_nobody_twice_and_a_pair_that_sits_out_gets_average_plus() {
    let (event, _) =
        play(5, 2, json!({"format": "FORMAT_SWISS_PAIRS", "scoring": "SCORING_IMP"})).await;
    assert_all_differ(meetings(&event), 6);
    for board in event["boards"].as_array().unwrap() {
        let line = &board["results"][2];
        assert!(line["awardNs"] == "A+" && pairs_of(&event, line).len() == 1, "{board}");
    }
}

#[tokio::test]
async fn three_teams_play_a_round_robin_for_victory_points() {
    let (event, _) = play(3, 4, json!({"format": "FORMAT_TEAMS", "scoring": "SCORING_IMP"})).await;
    assert_eq!(lines(&event["matches"], &["round", "boards"]), ["1 1", "2 1", "3 1"]);
    assert_all_differ(meetings(&event), 6);
    assert_eq!(event["event"]["teamScoring"], "TEAM_SCORING_VICTORY_POINTS");
}

#[tokio::test]
async fn a_swiss_team_that_sits_out_gets_twelve_victory_points() {
    let (event, _) =
        play(3, 4, json!({"format": "FORMAT_SWISS_TEAMS", "scoring": "SCORING_IMP"})).await;
    let sum = |items: &Value, field: &str| -> f64 {
        items.as_array().unwrap().iter().map(|item| item[field].as_f64().unwrap()).sum()
    };
    let won = sum(&event["matches"], "vpHome") + sum(&event["matches"], "vpAway");
    assert!((sum(&event["teams"], "total") - won - 36.0).abs() < 1e-6, "{}", event["teams"]);
}

#[tokio::test]
async fn a_late_pair_plays_from_the_next_round_and_a_withdrawn_one_is_averaged() {
    let server = Server::start();
    let (director, players) =
        (server.official("td", "organiser").await, players(&server, 10).await);
    let game = Game::make(&director, json!({"rounds": 2, "movement": "MOVEMENT_HOWELL"})).await;
    game.start(&players[..8], 2).await;
    let late = json!({"players": ["p09", "p10"]});
    game.post(&players[8], "entries", late.clone()).await.refused(400, "only the director");
    assert_eq!(game.direct("entries", late).await.ok()["number"], 5);
    // A pause lets the hands in play be finished, and holds the next round back.
    game.direct("pause", json!({})).await.ok();
    game.play_until(&players, |_, tables| lines(tables, &["finished"]) == ["true"; 2]).await;
    let first = text(&game.get(&director, "entries").await.ok()["entries"][0]["id"]);
    director.send("delete", &format!("{}/entries/{first}", game.path), "").await.ok();
    assert_eq!(game.now().await["round"], 1);
    game.direct("pause", json!({"resume": true})).await.ok();

    let event = game.play_out(&players).await;
    assert_all_differ(meetings(&event), 4);
    let line = &event["boards"][1]["results"][2];
    assert!(line["awardNs"] == "A-" && pairs_of(&event, line) == ["1"], "{line}");
    assert_holds(&ranking(&event).concat(), "p09&p10");
    assert_tallies(&server, &game).await;
}
