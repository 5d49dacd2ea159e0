//! Seasons, against figures that are worked out from the nights' percentages.

use gps_testing::{Caller, Club, PAIRS, import, lines, night};
use serde_json::json;

use crate::{patch, settle, start};

/// Ann and Bob score 87.5%, 12.5% and 62.5%, and then she scores 37.5% with Ivy.
async fn play_four_nights(club: &Club) {
    let [ann, cy, ed, gus] = PAIRS;
    club.play("2026-01-06", [ann, cy, ed, gus]).await;
    club.play("2026-01-13", [cy, ed, gus, ann]).await;
    club.play("2026-01-20", [ed, ann, gus, cy]).await;
    club.play("2026-01-27", [gus, cy, "Ann Lee;Ivy Marsh", ed]).await;
}

async fn standings(viewer: &Caller, ladder: &str, search: &str) -> Vec<String> {
    let page = viewer.get(&format!("/v1/scoreboards/{ladder}?search={search}")).await.ok();
    lines(&page["entries"], &["average", "played", "provisional"])
}

#[tokio::test]
async fn a_season_ranks_by_the_mean_the_best_nights_pairs_or_slams() {
    let (server, club) = start().await;
    play_four_nights(&club).await;
    club.season("mean", json!({"minBoards": 12})).await;
    club.season("best", json!({"best": 2})).await;
    club.season("keen", json!({"best": 2, "minEvents": 4})).await;
    club.season("pairs", json!({"best": 3, "pairs": true})).await;
    club.season("slams", json!({"slams": true})).await;
    club.season("mid", json!({"minEvents": 1, "firstDay": "2026-01-13", "lastDay": "2026-01-20"}))
        .await;
    settle(&server).await;
    let of = async |ladder, search| standings(&club.member, ladder, search).await;
    assert_eq!(of("mean", "ann").await, ["50 16 false"]);
    assert_eq!(of("mean", "ivy").await, ["37.5 4 true"]);
    assert_eq!(of("best", "ann").await, ["75 4 false"]);
    assert_eq!(of("keen", "bob").await, ["75 3 true"]);
    assert_eq!(of("pairs", "ann").await, ["54.1667 3 false", "37.5 1 true"]);
    assert_eq!(of("mid", "ann").await, ["37.5 2 false"]);
    assert!(of("slams", "bob").await[0].starts_with("1 "));
    assert_eq!(of("slams", "ivy").await, [""; 0]);

    let season = club.member.get("/v1/ladders/best/season").await.ok();
    assert_eq!(lines(&season["nights"], &["eventId", "day"])[3], "4 2026-01-27");
    let mut rows = season["rows"].as_array().unwrap().iter();
    let ann = rows.find(|row| row["standing"]["player"] == "Ann Lee").unwrap();
    let grid = ["87.5 false", "12.5 true", "62.5 false", "37.5 true"];
    assert_eq!(lines(&ann["scores"], &["score", "dropped"]), grid);
}

#[tokio::test]
async fn a_pair_gets_the_mean_of_its_players_handicaps() {
    let (server, club) = start().await;
    play_four_nights(&club).await;
    let listed = json!([{"player": "Ann Lee", "points": 5}, {"player": "Bob Ray", "points": -1}]);
    club.season("fixed", json!({"best": 4, "handicap": "HANDICAP_FIXED", "handicaps": listed}))
        .await;
    club.season("form", json!({"best": 1, "handicap": "HANDICAP_FORM", "firstDay": "2026-01-27"}))
        .await;
    settle(&server).await;
    // Three nights with 2, and one with 2.5.
    assert_eq!(standings(&club.member, "fixed", "ann").await, ["52.125 4 false"]);
    // Ann's mean was 54.17%, and Ivy is new. Gus's and Hal's was 29.17%.
    assert_eq!(standings(&club.member, "form", "ivy").await, ["35.4167 1 false"]);
    assert_eq!(standings(&club.member, "form", "gus").await, ["108.3333 1 false"]);
}

#[tokio::test]
async fn a_season_counts_its_own_clubs_series_and_nothing_else() {
    let (server, oak) = start().await;
    let elm = Club::new(&server, "elm").await;
    let terms = json!({"title": "Championship", "series": "Tuesday Pairs", "minEvents": 1});
    assert_eq!(oak.season("championship", terms.clone()).await, "championship");
    assert_eq!(elm.season("championship", terms).await, "elm.championship");
    oak.play("2026-01-06", PAIRS).await;
    elm.play("2026-01-06", [PAIRS[3], PAIRS[2], PAIRS[1], PAIRS[0]]).await;
    import(&oak.manager, "", night("Tuesday Pairs", "2026-01-13", PAIRS)).await.ok();
    let party = night("New Year Party", "2026-01-01", [PAIRS[1], PAIRS[0], PAIRS[2], PAIRS[3]]);
    import(&oak.director, "?club=oak", party).await.ok();
    settle(&server).await;
    assert_eq!(standings(&oak.member, "championship", "ann").await, ["87.5 1 false"]);
    assert_eq!(standings(&oak.member, "championship", "ann&club=elm").await, ["12.5 1 false"]);

    patch(&oak.director, "/v1/events/4", json!({"series": "tuesday pairs"})).await.ok();
    settle(&server).await;
    assert_eq!(standings(&oak.member, "championship", "ann").await, ["75 2 false"]);
    let listed = oak.member.get("/v1/events?club=oak&series=Tuesday Pairs").await.ok();
    assert_eq!(lines(&listed["events"], &["id"]), ["4", "1"]);
}

#[tokio::test]
async fn a_closed_season_is_frozen_until_it_is_opened_again() {
    let (server, club) = start().await;
    club.season("cup", json!({"minEvents": 1})).await;
    club.play("2026-01-06", PAIRS).await;
    club.member.post("/v1/ladders/cup/close", json!({})).await.refused(403, "director");
    club.director.post("/v1/ladders/cup/close", json!({})).await.ok();
    let frozen = club.member.get("/v1/ladders/cup/season").await.ok();
    assert_eq!(frozen["rows"].as_array().unwrap().len(), 8);

    club.play("2026-01-13", [PAIRS[3], PAIRS[2], PAIRS[1], PAIRS[0]]).await;
    club.director.send("delete", "/v1/events/1", "").await.ok();
    let terms = json!({"club": "oak", "scoring": "SCORING_MP", "best": 3});
    club.director.post("/v1/ladders/cup", terms).await.refused(400, "closed");
    settle(&server).await;
    assert_eq!(club.member.get("/v1/ladders/cup/season").await.ok(), frozen);

    club.director.post("/v1/ladders/cup/close", json!({"reopen": true})).await.ok();
    settle(&server).await;
    assert_eq!(standings(&club.member, "cup", "ann").await, ["12.5 1 false"]);
}

#[tokio::test]
async fn a_recount_finds_a_season_that_is_wrong_and_a_refused_value_lists_the_choices() {
    let (server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    club.season("cup", json!({"best": 1})).await;
    settle(&server).await;
    server.execute("UPDATE clubs.standings SET figure = 99 WHERE figure < 20").await;
    let faults = gps_clubs::recount(&server.pool()).await.unwrap();
    assert_eq!(faults, ["season cup: the standings are not those of its events"]);

    import(&club.director, "?club=oak&scoring=mp", "").await.refused(400, "SCORING_MP");
    let terms = json!({"club": "oak", "scoring": "mp"});
    club.director.post("/v1/ladders/cup", terms).await.refused(400, "SCORING_MP");
}

#[tokio::test]
async fn a_closed_season_keeps_its_places_when_a_winner_is_erased() {
    let (server, club) = start().await;
    club.season("cup", json!({"minEvents": 1, "pairs": true})).await;
    club.play("2026-01-06", PAIRS).await;
    let erase =
        async |name| club.manager.post(&format!("/v1/guests/{name}/erase"), json!({})).await.ok();
    erase("Ed Gray").await;
    for winner in ["Ann Lee", "Cy Young"] {
        club.director.post("/v1/ladders/cup/close", json!({})).await.ok();
        erase(winner).await;
    }
    settle(&server).await;
    let page = club.member.get("/v1/scoreboards/cup").await.ok();
    let places = ["1 Anonymous Bob Ray", "2 Anonymous Di Moss", "3 Gus Pike Hal Dunn"];
    assert_eq!(lines(&page["entries"], &["rank", "player", "partner"]), places);
}
