//! The pages in headless Chromium.

use std::path::Path;

use gps_testing::{Browser, PASSWORD, ROOT, Server, Table, eventually, play_out, text};
use serde_json::json;

use crate::{EXAMPLE, assert_holds, import, small_event};

/// WebDriver's codes for keys.
const END: &str = "\u{e010}";
const LEFT: &str = "\u{e012}";
const RIGHT: &str = "\u{e014}";

/// Leaves a mark that a reload would lose.
async fn mark(browser: &Browser) {
    browser.evaluate("window.marked = true").await.unwrap();
}

async fn assert_not_reloaded(browser: &Browser) {
    assert_eq!(browser.evaluate("window.marked").await, Ok(json!(true)));
}

#[tokio::test]
async fn an_organiser_sees_a_files_ranking_and_then_publishes_it() {
    let server = Server::start();
    server.official("org", "organiser").await;
    let browser = Browser::start(&server).await;
    browser.open("/events/upload").await;
    browser.type_into("[name=name]", "org").await;
    browser.type_into("[name=password]", &format!("{PASSWORD}\n")).await;
    browser.expect("h1", "Upload an event").await;

    let mut files = vec![(Path::new(EXAMPLE).to_owned(), "Elin Överbid Finn Slamm")];
    if let Some(corpus) = gps_corpus::folder() {
        files.push((corpus.join("events/ruter_sm1.pbn"), "Åø002 66 59.58% 2 "));
    }
    for (published, (file, part)) in (0..).zip(files) {
        browser.open("/events/upload").await;
        browser.type_into("[name=file]", file.canonicalize().unwrap().to_str().unwrap()).await;
        browser.click("#check").await;
        browser.expect("main", "Nothing is published yet").await;
        let preview = browser.expect("#ranking table", part).await;
        assert_eq!(server.count("events.events").await, published);

        browser.click("#publish").await;
        browser.expect("main", "leads to its scorecard").await;
        assert_eq!(browser.expect("#ranking table", part).await, preview);
    }
    browser.click("#ranking [title=Scorecard]").await;
    browser.expect("main", "Rank 1 of").await;
}

#[tokio::test]
async fn hands_are_uploaded_with_their_results_and_a_match_shows_both_rooms() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    let case = |name| Path::new(ROOT).join("engines/bridge-files/tests/cases").join(name);
    let path = |name| case(name).canonicalize().unwrap().to_str().unwrap().to_owned();
    import(&organiser, "", std::fs::read(case("closed-room.lin")).unwrap()).await.ok();
    import(&organiser, "", std::fs::read(case("club-one.xml")).unwrap()).await.ok();
    let browser = Browser::start(&server).await;
    browser.open("/events/upload").await;
    browser.type_into("[name=name]", "org").await;
    browser.type_into("[name=password]", &format!("{PASSWORD}\n")).await;
    browser.expect("h1", "Upload an event").await;
    browser.type_into("[name=file]", &path("results.xml")).await;
    browser.type_into("[name=hands]", &path("hands.pbn")).await;
    browser.click("#check").await;
    browser.expect("#doubts", "Ivy Marsh is kept apart from guest").await;
    browser.click("#publish").await;
    browser.click(".tabs [href$=travellers]").await;
    browser.expect(".diagram", "A Q 10 9 3").await;

    browser.open("/events/1").await;
    browser.expect("#teams", "1 Oaks").await;
    browser.click(".tabs [href$=matches]").await;
    browser.click("tbody a").await;
    browser.expect(".card tbody", "+420").await;
    browser.expect(".card tbody", "−50 10").await;
}

#[tokio::test]
async fn a_board_is_stepped_through_by_keys_and_buttons() {
    let server = Server::with(&[("GPS_BOARD_PLACES", "1")]);
    let table = Table::new(&server, "a").await;
    let play = table.deal("IMP").await;
    let (result, tricks) = play_out(&play, "1NT");
    table.finish(&play, &result).await;
    let browser = Browser::start(&server).await;
    browser.open("/boards/1").await;
    browser.click(".replay").await;
    browser.expect("#told", "North deals.").await;
    mark(&browser).await;

    browser.click("#next").await;
    browser.expect("#told", "North: 1NT.").await;
    browser.type_into("body", &RIGHT.repeat(4)).await;
    browser.expect("#told", "East plays").await;
    let lead = gps_bridge_files::readable::card(text(&result["cards"][0]).parse().unwrap());
    browser.expect(".played.E", &lead.replace('T', "10")).await;
    let gone =
        async || browser.evaluate("document.querySelectorAll('.hand s').length").await.unwrap();
    assert_eq!(gone().await, 1);

    browser.type_into("body", END).await;
    browser.expect("#told", &format!("Tricks: NS {tricks}, EW {}.", 13 - tricks)).await;
    browser.type_into("body", LEFT).await;
    eventually(gone, 51).await;
    assert_eq!(browser.evaluate("location.search").await, Ok(json!("?step=55")));
    assert_not_reloaded(&browser).await;
}

#[tokio::test]
async fn the_top_ten_and_the_lobby_change_without_a_reload() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    let browser = Browser::start(&server).await;
    browser.open("/").await;
    browser.expect("main", "No results yet").await;
    mark(&browser).await;
    let file = small_event("Tuesday").replace("Ann", "<img src=x>Ann");
    import(&organiser, "", file).await.ok();
    browser.expect("#imp", "1 <img src=x>Ann provisional +10.00").await;
    assert_not_reloaded(&browser).await;

    browser.open("/lobby").await;
    browser.expect("main", "No table is open").await;
    mark(&browser).await;
    organiser.post("/v1/tables", json!({"game": "GAME_BRIDGE"})).await.ok();
    assert_holds(&browser.expect("main", "Hosted by org").await, "Go to table 1");
    assert_not_reloaded(&browser).await;
}

#[tokio::test]
async fn a_battle_plays_to_its_end() {
    let server = Server::start();
    for (name, steps) in [("ann", 5), ("bob", 30)] {
        let listing =
            format!("name = 'Fuse{steps}'\nmothership = {{ x = 0, y = 0, absolute = 'a' }}");
        let files = json!([
            {"path": "fleet.toml", "text": listing},
            {"path": "a", "text": format!("DELAY {steps}\nSELFDESTRUCT")},
        ]);
        server.player(name).await.post("/v1/hill/fleets", json!({"files": files})).await.ok();
    }
    let visitor = server.visitor();
    eventually(async || visitor.ranks("skirmish").await.len(), 2).await;
    let browser = Browser::start(&server).await;
    browser.open("/hill").await;
    browser.expect("table", "1 Fuse30 by bob").await;
    for link in
        ["[href='/hill/fleets/2']", "[href='/hill/fleets/2/1']", "[href='/hill/battles/2/1/1']"]
    {
        browser.click(link).await;
    }
    browser.expect(".lead", "Green wins").await;
    browser.expect("#news", "Red").await;
    let left = browser.evaluate(
        "[...document.querySelectorAll('.ship[visibility=visible]')].map((ship) => ship.id)",
    );
    assert_eq!(left.await, Ok(json!(["FLEET_SIDE_GREEN-0"])));
}
