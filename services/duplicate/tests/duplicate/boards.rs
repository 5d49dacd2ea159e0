//! Playing a board over REST: results, their figures, and who may see them.

use gps_testing::{Table, claim, eventually, lines, play_out, text};
use serde_json::json;

use crate::{start, with_places};

const LINE: [&str; 8] =
    ["north", "east", "contract", "declarer", "tricks", "scoreNs", "pointsNs", "pointsEw"];

#[tokio::test]
async fn an_open_board_is_hidden_on_every_route_until_it_closes() {
    let server = with_places(2);
    let (a, b) = (Table::new(&server, "a").await, Table::new(&server, "b").await);
    let ninth = server.official("ninth", "admin").await;
    let (at_a, at_b) = (a.deal("MP").await, b.deal("MP").await);
    let result = claim(&at_a, "7NT", 2);
    a.finish(&at_a, &result).await;
    b.players[0].report(&at_b, &claim(&at_b, "1C", 7)).await.ok();
    eventually(async || ninth.ranks("mp").await.len(), 4).await;

    // Every route that can be read, with each id and name that could lead to the board.
    let document = ninth.get("/openapi.json").await.ok();
    let routes = document["paths"].as_object().unwrap().iter().filter(|(_, verbs)| {
        verbs["get"]["responses"]["200"]["content"]["application/json"].is_object()
    });
    let filled = routes.flat_map(|(path, _)| {
        [("1", "a.N"), ("2", "b.N")].map(|(id, name)| {
            path.replace("{id}", id).replace("{name}", name).replace("{ladder}", "mp")
        })
    });
    let paths: Vec<String> = filled.chain(["/".to_owned()]).collect();
    let deal = text(&at_a["board"]["deal"]);
    let leaks = async |viewer: &gps_testing::Caller| {
        let mut leaks = Vec::new();
        for path in &paths {
            let answer = viewer.get(path).await.text;
            if answer.contains(&deal) || answer.contains("7NT") {
                leaks.push(path.as_str());
            }
        }
        leaks
    };
    for viewer in [&server.visitor(), &ninth, &b.players[0]] {
        assert_eq!(leaks(viewer).await, [""; 0]);
        viewer.board(&at_a).await.refused(403, "still being played");
    }
    ninth.report(&at_a, &result).await.refused(403, "only one of the four");
    b.act(&ninth, "join", json!({})).await.ok();
    b.act(&ninth, "boards", json!({"scoring": "SCORING_MP"})).await.refused(403, "host");
    assert_eq!(leaks(&ninth).await, [""; 0]);

    b.players[1].report(&at_b, &claim(&at_b, "1C", 7)).await.ok();
    let public = ["/v1/boards/1", "/v1/players/a.N/results", "/v1/players/b.N/results"];
    assert_eq!(leaks(&server.visitor()).await, public);
}

#[tokio::test]
async fn a_result_counts_once_each_side_has_sent_the_same() {
    let server = start();
    let table = Table::new(&server, "a").await;
    let [north, east, south, west] = &table.players;
    let play = table.deal("IMP").await;
    let (result, tricks) = play_out(&play, "3NT");
    for sender in [north, north, south] {
        assert_eq!(sender.report(&play, &result).await.ok(), json!({"confirmed": false}));
    }
    east.report(&play, &claim(&play, "3NT", 0)).await.refused(409, "a different result");
    assert_eq!(table.deal("IMP").await, play);

    let confirmed = west.report(&play, &result).await.ok();
    let line = &confirmed["result"];
    assert_eq!((&line["tricks"], &line["cards"]), (&json!(tricks), &result["cards"]));
    assert_eq!(line["source"], "SOURCE_SELF_HOSTED");
    let in_lower_case = serde_json::from_str(&result.to_string().to_lowercase()).unwrap();
    assert_eq!(north.report(&play, &in_lower_case).await.ok(), confirmed);
    north.report(&play, &claim(&play, "3NT", 13)).await.refused(409, "a different result");
    assert_eq!(server.count("duplicate.results").await, 1);
}

#[tokio::test]
async fn an_illegal_result_is_refused_with_the_cause_and_changes_nothing() {
    let server = start();
    let table = Table::new(&server, "a").await;
    let play = table.deal("MP").await;
    let (whole, _) = play_out(&play, "1S");
    let (calls, cards) = (&whole["calls"], whole["cards"].as_array().unwrap());
    for (result, cause) in [
        (json!({"calls": ["1S", "1H"]}), "call 2 (1H) is illegal"),
        (json!({"calls": ["1S", "Pass", "X"]}), "call 3 (X) is illegal"),
        (json!({"calls": ["8NT"]}), "call 1: \"8NT\""),
        (json!({"calls": ["1S", "Pass"]}), "it is South's turn to call"),
        (json!({"calls": calls, "cards": ["S1"]}), "card 1: \"S1\""),
        (json!({"calls": calls, "cards": [cards[1]]}), "East does not hold it"),
        (json!({"calls": calls, "cards": cards[..51]}), "51 of 52 cards"),
        (json!({"calls": calls, "claimedTricks": 14}), "a hand has 0 to 13"),
        (json!({"calls": vec!["Pass"; 4], "claimedTricks": 7}), "passed out"),
    ] {
        table.players[0].report(&play, &result).await.refused(400, cause);
    }
    table.players[0].report(&json!({"playId": "99"}), &whole).await.refused(404, "no play 99");

    let answer = table.finish(&play, &json!({"calls": vec!["Pass"; 4]})).await;
    assert_eq!(lines(&answer["board"]["results"], &LINE[2..6]), ["Pass null null 0"]);
}

#[tokio::test]
async fn a_player_s_results_are_paged_newest_first() {
    let server = start();
    let table = Table::new(&server, "a").await;
    for scoring in ["IMP", "MP", "IMP"] {
        let play = table.deal(scoring).await;
        table.finish(&play, &claim(&play, "2H", 8)).await;
    }
    let page = async |token: &str| {
        table.players[3].get(&format!("/v1/players/a.N/results?pageSize=2&pageToken={token}")).await
    };
    let fields = ["number", "dealer", "vulnerable", "scoring"];
    let first = page("").await.ok();
    assert_eq!(lines(&first["boards"], &fields), ["3 S EW SCORING_IMP", "2 E NS SCORING_MP"]);
    let last = page(&text(&first["nextPageToken"])).await.ok();
    assert_eq!(lines(&last["boards"], &fields), ["1 N None SCORING_IMP"]);
    assert_eq!(last["nextPageToken"], "");
    for token in ["x", "1", "9223372036854775807.1", "-9223372036854775807.1"] {
        page(token).await.refused(400, "the page token");
    }
}

#[tokio::test]
async fn wrong_results_do_not_tell_a_player_where_the_cards_lie() {
    let server = start();
    let table = Table::new(&server, "a").await;
    let (play, south) = (table.deal("IMP").await, &table.players[2]);
    let (whole, _) = play_out(&play, "1S");
    let lead = |card: usize| json!({"calls": whole["calls"], "cards": [whole["cards"][card]]});
    for _ in 0..8 {
        south.report(&play, &lead(1)).await.refused(400, "East does not hold it");
    }
    let (held, not_held) =
        (south.report(&play, &lead(0)).await, south.report(&play, &lead(1)).await);
    held.refused(429, "limit of 8");
    assert_eq!(held.text, not_held.text);

    south.report(&play, &whole).await.ok();
    for card in [0, 1] {
        let mut claimed = lead(card);
        claimed["claimedTricks"] = 7.into();
        table.players[1].report(&play, &claimed).await.refused(409, "a different result");
    }
}

#[tokio::test]
async fn an_id_too_large_for_a_board_is_not_found() {
    start()
        .visitor()
        .get("/v1/boards/99999999999999999999")
        .await
        .refused(404, "there is no board");
}
