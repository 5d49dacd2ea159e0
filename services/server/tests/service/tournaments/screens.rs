//! A club night as people see it: in browsers, on a phone and in a terminal.

use std::time::{Duration, Instant};

use gps_testing::browser_table::{Device, register, try_move};
use gps_testing::house::play_on;
use gps_testing::{Browser, PASSWORD, Server, Terminal, text};
use serde_json::json;

use super::{Game, players, ranking};

/// Whether the page needs no scrolling sideways, nor with `is_whole` up and down.
async fn fits(browser: &Browser, is_whole: bool) -> bool {
    let test = format!(
        "(page => page.scrollWidth <= 360 && (!{is_whole} || page.scrollHeight <= 640))(document.documentElement)"
    );
    browser.evaluate(&test).await == Ok(json!(true))
}

async fn log_in(browser: &Browser, name: &str, next: &str) {
    browser.open(&format!("/login?next={next}")).await;
    browser.type_into("[name=name]", name).await;
    browser.type_into("[name=password]", &format!("{PASSWORD}\n")).await;
}

#[tokio::test]
async fn a_director_two_browsers_and_a_terminal_play_a_pairs_game_with_a_call_and_a_ruling() {
    let server = Server::start();
    let (director, bots) = (server.official("td", "organiser").await, players(&server, 5).await);
    let (desk, ann, bob) =
        tokio::join!(Browser::start(&server), Browser::start(&server), Browser::start(&server));
    log_in(&desk, "td", "/tournaments/new").await;
    desk.expect("h1", "Make a tournament").await;
    desk.check_on_phone("new").await;
    desk.evaluate("document.querySelectorAll('[name=rounds], [name=boards]').forEach(field => field.value = '')").await.unwrap();
    desk.type_into("[name=rounds]", "2").await;
    desk.type_into("[name=boards]", "1").await;
    desk.type_into("[name=title]", "Tuesday <Pairs>\n").await;
    desk.expect("h1", "Directing Tuesday <Pairs>").await;
    let game =
        Game { cards: 5, ..Game::of(&director, &director.get("/v1/tournaments/1").await.ok()) };

    bob.become_phone().await;
    for (browser, name) in [(&ann, "ann"), (&bob, "bob")] {
        browser.open("/register?next=/tournaments").await;
        register(browser, name).await;
        browser.expect("#coming", "Tuesday <Pairs>").await;
        browser.screenshot(&format!("calendar-{name}")).await;
        browser.click("#coming .button").await;
        browser.expect("#now", "Starts when the director says").await;
    }
    bob.screenshot("enter").await;
    ann.type_into("[data-does=enter] [type=text]", "bob\n").await;
    bob.expect("#now", "You are invited to play").await;
    bob.click("[data-does=accept] button").await;
    bob.type_into("[data-does=card] [name=text]", "Acol\n").await;
    bob.expect("#now", "Your opponents are shown: Acol").await;
    bob.screenshot("entered").await;
    assert!(fits(&bob, false).await);

    let home = Terminal::new(&server.url());
    home.gps(&["register", "ed"]).ok();
    let ed = home.screen(&[], &[]);
    ed.expect("ed").enter("/ENTER 1 p01").expect("You are taken to your seat");
    game.post(&bots[0], "entries", json!({"players": ["ed", "p01"]})).await.ok();
    for pair in bots[1..].chunks(2) {
        game.direct("entries", json!({"players": [pair[0].name, pair[1].name]})).await.ok();
    }
    desk.expect("#entries", "Entries: 4").await;
    desk.screenshot("director-before").await;
    desk.click("[data-does=start] button").await;

    // Nobody does anything to get to their seat.
    let play_while = async |is_on: &dyn Fn(&serde_json::Value) -> bool| {
        let start = Instant::now();
        while let now = game.now().await
            && is_on(&now)
        {
            for (browser, device) in [(&ann, Device::Mouse), (&bob, Device::Touch)] {
                if !try_move(browser, device).await {
                    browser.point_at("mouse", "button[name=answer][value=true]").await;
                }
            }
            let shown = ed.text();
            if shown.contains("Your call.") {
                ed.press("\x15").enter("P");
            } else if shown.contains("Your lead") || shown.contains("Your play") {
                ed.press("\x15").enter("\x1b[C");
            } else if shown.contains("Do you agree?") {
                ed.press("\x15").enter("y");
            }
            game.take_turns(&bots, &now["round"], 2, true).await;
            tokio::time::sleep(Duration::from_millis(200)).await;
            assert!(
                start.elapsed().as_secs() < 240,
                "stuck at {}\n{shown}",
                ann.expect("body", "").await
            );
        }
    };
    for round in 1..=2 {
        for browser in [&ann, &bob] {
            browser.expect("#round", &format!("Round {round} of 2")).await;
        }
        ed.expect(&format!("round {round} of 2"));
        bob.screenshot(&format!("table{round}")).await;
        assert!(fits(&bob, true).await);
        if round == 1 {
            play_while(&|now| now["round"] == 1).await;
        }
    }

    ann.click("#call-director").await;
    ann.type_into("#call-text", "The bid was not alerted\n").await;
    let call = desk.expect("#calls", "ann: The bid was not alerted").await;
    desk.check_on_phone("director").await;
    let table = call.split("Table ").nth(1).unwrap().split(',').next().unwrap();
    desk.become_tablet().await;
    desk.click("#calls summary").await;
    desk.screenshot("director-ruling").await;
    desk.type_into("#calls [name=score]", "-420\n").await;
    ann.expect("body", "The director has ruled on board 2").await;
    desk.expect("#rulings", &format!("Board 2 at table {table}: NS -420")).await;
    desk.type_into("[data-does=answer] [name=text]", "I have adjusted it\n").await;
    ann.expect("body", "The director says: I have adjusted it").await;
    bob.screenshot("waiting").await;
    ann.screenshot("waiting-ann").await;
    ann.click("#to-standings").await;
    ann.expect("#standings", "Standings after 1 round").await;
    ann.screenshot("standings").await;

    // The visit would open a tab of its own.
    let other = format!("#table-{} form", if table == "1" { 2 } else { 1 });
    desk.evaluate(&format!("(form => {{ form.target = ''; form.querySelector('button').click() }})(document.querySelector('{other}'))")).await.unwrap();
    desk.expect("#round", "Round 2 of 2").await;
    desk.screenshot("visit").await;
    desk.open("/tournaments/1/director").await;

    play_while(&|now| now["state"] == "STATE_RUNNING").await;

    let event = game.result().await;
    let ruled = &event["boards"][1]["results"][table.parse::<usize>().unwrap() - 1];
    assert!(ruled["scoreNs"] == -420 && ranking(&event).len() == 4, "{event}");
    desk.expect("#now", "Finished").await;
    for browser in [&ann, &bob] {
        browser.expect("#now", "Your place is").await;
    }
    bob.screenshot("result").await;
    ann.screenshot("result-ann").await;
    assert!(fits(&bob, false).await);
    ed.expect("Your play in tournament 1 is over");
    ann.click("#now .main").await;
    ann.expect("h1", "scorecard").await;
    ann.expect("main", "420").await;
    ann.screenshot("scorecard").await;
    ann.open("/tournaments").await;
    ann.check_on_phone("calendar").await;
}

#[tokio::test]
async fn a_player_is_moved_only_once_their_hand_is_over_and_later_plays_a_challenge() {
    let server = Server::start();
    let (director, players) = (server.official("td", "organiser").await, players(&server, 4).await);
    let (ann, browser) = (&players[0], Browser::start(&server).await);
    log_in(&browser, &ann.name, "/play").await;
    browser.expect("h1", "Play").await;
    browser.click(".starts .main").await;
    browser.expect("#summary", "Dealer").await;
    let path = async || text(&browser.evaluate("location.pathname").await.unwrap());
    let table = path().await;

    let game = Game::make(&director, json!({})).await;
    game.start(&players, 2).await;
    let own = format!("/v1{table}");
    play_on(&players[..1], &own, 1).await;
    assert_eq!(path().await, table);
    ann.post(&format!("{own}/commands"), json!({"claim": 0})).await.ok();
    browser.expect("#round", "Round 1 of 1").await;
    game.direct("cancel", json!({"reason": "A power cut"})).await.ok();
    browser.expect("#now", "A power cut").await;

    players[1].post("/v1/challenges", json!({"player": ann.name, "boards": 1})).await.ok();
    browser.open("/tournaments").await;
    browser.check_on_phone("invited").await;
    browser.click("#coming .button").await;
    browser.expect("#now", "p02 has challenged you").await;
    browser.click("[data-does=accept] button").await;
    browser.click("[data-does=play] button").await;
    browser.expect("#round", "Challenge").await;
    browser.check_on_phone("solo").await;
}
