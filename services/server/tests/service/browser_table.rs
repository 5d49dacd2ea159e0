//! Tables in headless Chromium, and the bytes that a page is sent.

use std::collections::BTreeSet;

use gps_testing::browser_table::{
    Device, ENTER, MOVE, TAB, play_together, register, try_move, until_result,
};
use gps_testing::house::{house, play, rank, send, view};
use gps_testing::{Browser, Caller, PASSWORD, Server, eventually, text};
use serde_json::{Value, json};

/// Each card's id, and where it is.
const PLACES: &str = "[...document.querySelectorAll('#bottom .face')].map((card) => \
    JSON.stringify([card.id, card.getBoundingClientRect()]))";
const FITS: &str = "[...document.querySelectorAll('html, #surface')].every((part) => \
    part.scrollHeight <= part.clientHeight && part.scrollWidth <= part.clientWidth) || \
    !!document.getElementById('result')";

#[tokio::test]
async fn a_newcomer_plays_ranked_boards_with_robots_by_mouse_by_keyboard_and_by_touch() {
    let server = Server::start();
    let browser = Browser::start(&server).await;
    browser.open("/register").await;
    register(&browser, "ann").await;
    browser.expect("[value=now]", "Play now").await;
    browser.click("[value=now]").await;

    browser.expect("#status", "Your call").await;
    eventually(async || browser.has(&format!("{MOVE}[title]")).await, true).await;
    assert!(text(&browser.evaluate("document.title").await.unwrap()).contains("Your turn"));
    until_result(&browser, async || try_move(&browser, Device::Mouse).await).await;
    browser.expect("#review", "over 1 board").await;

    while !browser.has("[name=ready]:focus").await {
        browser.press(TAB).await;
    }
    browser.press(ENTER).await;
    browser.expect("#status", "Your call").await;
    until_result(&browser, async || try_move(&browser, Device::Keyboard).await).await;
    browser.expect("#review", "over 2 boards").await;

    browser.become_phone().await;
    browser.point_at("touch", "[name=ready]").await;
    browser.expect("#status", "Your call").await;
    let places = async || {
        let places = browser.evaluate(PLACES).await.unwrap();
        BTreeSet::from_iter(places.as_array().unwrap().iter().map(text))
    };
    let dealt = places().await;
    assert_eq!(dealt.len(), 13);
    browser.point_at("touch", MOVE).await;
    browser.expect("#confirm", "Pass").await;
    browser.expect("#status", "Your call").await;
    let step = async || {
        assert_eq!(browser.evaluate(FITS).await, Ok(json!(true)));
        assert!(places().await.is_subset(&dealt), "a card has moved");
        try_move(&browser, Device::Touch).await
    };
    until_result(&browser, step).await;
    browser.expect("#review", "over 3 boards").await;
    eventually(async || server.visitor().ranks("imp-robots").await.len(), 1).await;
}

#[tokio::test]
async fn two_browsers_a_terminal_and_a_bot_play_on_through_a_restart() {
    let mut server = Server::start();
    let site = server.url();
    play_together(&site, || server.restart(&[("GPS_LISTEN", site.trim_start_matches("http://"))]))
        .await;
}

#[tokio::test]
async fn yahtzee_and_set_are_played_on_the_same_page() {
    let server = Server::start();
    let browser = Browser::start(&server).await;
    browser.open("/register").await;
    register(&browser, "ann").await;
    browser.click("[value=yahtzee]").await;
    browser.click("[name=ready]").await;
    browser.click(".roll label").await;
    // The page's clock is held, so the second press is part of a double tap however slow this is.
    browser.evaluate("Date.now = ((now) => () => now)(Date.now())").await.unwrap();
    browser.click("[value='keep none']").await;
    browser.expect("#summary", "Roll 2 of 3").await;
    browser.click("[value='keep none']").await;
    assert!(!browser.has("[data-chosen=sent]").await);
    browser.expect("#summary", "Roll 2 of 3").await;
    browser.click("[value='score chance']").await;
    browser.expect("#log", "in chance").await;

    browser.open("/play").await;
    browser.click("[value=set]").await;
    browser.click("[name=ready]").await;
    browser.expect("#summary", "Cards left").await;
    let cards =
        browser.evaluate("[...document.querySelectorAll('[name=pick]')].map((one) => one.value)");
    let cards = Vec::from_iter(cards.await.unwrap().as_array().unwrap().iter().map(text));
    let third = |a: &str, b: &str| {
        String::from_iter(
            a.bytes().zip(b.bytes()).map(|(a, b)| char::from(b'0' + (6 - a % 3 - b % 3) % 3)),
        )
    };
    let mut sets =
        cards.iter().flat_map(|a| cards.iter().map(move |b| [a.clone(), b.clone(), third(a, b)]));
    for card in sets.find(|[a, b, c]| a != b && cards.contains(c)).unwrap() {
        browser.click(&format!("#card-{card}")).await;
    }
    browser.expect("#log", "ann has a set").await;
}

#[tokio::test]
async fn a_friend_who_comes_in_mid_board_is_seated_after_it_and_can_be_sent_away() {
    let server = Server::start();
    let (ann, bob) = tokio::join!(Browser::start(&server), Browser::start(&server));
    ann.open("/register").await;
    register(&ann, "ann").await;
    ann.click("[value=now]").await;
    ann.expect("#status", "Your call").await;
    let table = text(&ann.evaluate("location.pathname").await.unwrap());
    bob.open(&format!("{table}?seat=N")).await;
    bob.click("main [href^='/register']").await;
    register(&bob, "bob").await;
    bob.expect("#status", "free after this board").await;

    let concede = "[...document.querySelectorAll('[name=claim]')].pop()?.click()";
    until_result(&ann, async || {
        ann.evaluate(concede).await.unwrap();
        try_move(&ann, Device::Mouse).await
    })
    .await;
    ann.expect("#top", "bob").await;

    ann.click("[data-opens=menu]").await;
    ann.click("#sending-away summary").await;
    ann.click("[name=disconnect]").await;
    let urgent = "[...document.querySelectorAll('#log .urgent')].pop()?.innerText";
    let news = "bob was sent away by the host, and has left the table.";
    eventually(async || text(&ann.evaluate(urgent).await.unwrap()), news).await;
}

async fn cookie(player: &Caller) -> String {
    let form =
        player.request("post", "/login").body(format!("name={}&password={PASSWORD}", player.name));
    let answer = form.send().await.unwrap();
    answer.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned()
}

/// The cards that some markup draws or names.
fn cards_in(markup: &str) -> BTreeSet<String> {
    let words = gps_testing::words(markup);
    let is_there = |card: &gps_bridge::Card| {
        let rank = card.rank.to_string().replace('T', "10");
        let names = [("10", "ten"), ("J", "jack"), ("Q", "queen"), ("K", "king"), ("A", "ace")];
        let name = names.iter().find(|(own, _)| *own == rank).map_or(&*rank, |(_, name)| name);
        let (suit, symbol) = (card.suit.name(), card.suit.symbol());
        let holding = format!("<span data-suit=\"{}\">", card.suit);
        let mut holdings = markup.split(&holding).skip(1);
        markup.contains(&format!("{name} of {suit}"))
            || markup.contains(&format!("{card}\""))
            || words.contains(&format!("{symbol}{}", card.rank))
            || holdings
                .any(|rest| rest.split('<').next().unwrap().split(' ').any(|own| own == rank))
    };
    gps_bridge::Card::pack().iter().filter(|card| is_there(card)).map(ToString::to_string).collect()
}

#[tokio::test]
async fn a_page_and_its_stream_hold_no_card_that_their_reader_may_not_see() {
    let server = Server::start();
    let table = house(&server, "a").await;
    let kibitzer = server.player("kib").await;
    table.act(&kibitzer, "join", json!({})).await.ok();
    rank(&table).await;
    let path = table.path().replace("/v1", "");
    let strings = |list: &Value| BTreeSet::from_iter(list.as_array().unwrap().iter().map(text));
    let mut readers = Vec::new();
    for reader in table.players.iter().chain([&kibitzer]) {
        let (cookie, hand) = (cookie(reader).await, strings(&view(&table, reader).await["hand"]));
        let stream = reader.request("get", &format!("{path}/stream")).header("cookie", &cookie);
        readers.push((reader, cookie, hand, stream.send().await.unwrap()));
    }
    play(&table, "1NT", 14).await;
    send(&table, 0, json!({"say": "<b>last</b>", "to": "HEARERS_TABLE"})).await.ok();
    let end = view(&table, &table.players[0]).await;
    let dummy = readers[2].2.clone();
    assert_eq!((end["declarer"].as_str(), dummy.len()), (Some("N"), 13));
    let public = &dummy | &strings(&end["cards"]);

    for (reader, cookie, hand, mut stream) in readers {
        let mut sent = String::new();
        while !sent.contains("&lt;b&gt;last") {
            sent += &String::from_utf8_lossy(&stream.chunk().await.unwrap().unwrap());
        }
        let page = reader.request("get", &path).header("cookie", &cookie).send().await.unwrap();
        let (seen, allowed) = (cards_in(&(sent + &page.text().await.unwrap())), &public | &hand);
        assert!(seen.is_subset(&allowed), "{} was sent {:?}", reader.name, &seen - &allowed);
        let unplayed = &allowed - &strings(&end["cards"]);
        assert!(seen.is_superset(&unplayed), "{} lacks {:?}", reader.name, &unplayed - &seen);
    }
}

#[tokio::test]
async fn a_double_tap_makes_one_move_and_a_stale_or_foreign_page_none() {
    let server = Server::start();
    let table = house(&server, "a").await;
    rank(&table).await;
    let (north, path) = (&table.players[0], table.path().replace("/v1", ""));
    let (cookie, seen) = (cookie(north).await, view(&table, north).await["lastEvent"].clone());
    let post = async |call: &str, site: &str| {
        let form = north.request("post", &path).body(format!("seen={seen}&move={call}"));
        let form = form.header("cookie", &cookie).header("accept", "text/plain");
        form.header("sec-fetch-site", site).send().await.unwrap().status().as_u16()
    };
    assert_eq!(post("1C", "cross-site").await, 403);
    assert_eq!([post("1C", "same-origin").await, post("1C", "same-origin").await], [204, 204]);
    for (seat, call) in [(1, "1D"), (2, "Pass"), (3, "Pass")] {
        send(&table, seat, json!({"move": call})).await.ok();
    }
    assert_eq!(post("7NT", "same-origin").await, 400);
    assert_eq!(view(&table, north).await["calls"], json!(["1C", "1D", "Pass", "Pass"]));
}

#[tokio::test]
async fn a_person_chooses_what_their_robot_partner_plays() {
    let server = Server::start();
    let browser = Browser::start(&server).await;
    browser.open("/register").await;
    register(&browser, "ann").await;
    browser.click("[value=now]").await;
    browser.expect("#status", "Your call").await;
    browser.become_phone().await;
    for selector in [
        "[data-opens=menu]",
        "#choosing-system summary",
        "[name=two_over_one][value=true]",
        "[value=splinters]",
    ] {
        browser.click(selector).await;
    }
    browser.screenshot("choosing-a-system").await;
    browser.click("[name=system]").await;
    let card = async || {
        text(&browser.evaluate("document.querySelector('#system-NS').textContent").await.unwrap())
    };
    eventually(async || card().await.contains("2/1 game forcing, no splinters"), true).await;
    assert!(card().await.contains("Forcing no trump") && !card().await.contains("Splinter"));
    browser.evaluate("document.querySelector('dialog#menu').showModal()").await.unwrap();
    browser.click("#system-NS summary").await;
    browser.screenshot("a-robots-card").await;

    // The table's stream ends well before the form's answer comes, and must not decide the next page.
    let slow = "window.fetch = ((fetch) => (...asked) => fetch(...asked).then((answer) =>
        new Promise((go) => setTimeout(go, 500, answer))))(window.fetch)";
    browser.evaluate(slow).await.unwrap();
    browser.click("[name=leave]").await;
    browser.expect(".starts", "Your partner plays 2/1 game forcing, no splinters.").await;
    browser.check_on_phone("play-with-a-system").await;
    browser.click("[value=now]").await;
    browser.expect("#status", "Your call").await;
    assert!(card().await.contains("2/1 game forcing, no splinters"));
    assert!(card().await.contains("Forcing no trump"), "it is in force on the first board");

    browser.open("/register").await;
    register(&browser, "bob").await;
    browser.expect(".starts", "Your partner plays Standard American.").await;
}
