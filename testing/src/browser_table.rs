//! Playing at a table in a browser.

use std::time::{Duration, Instant};

use serde_json::json;
use tokio::time::sleep;

use crate::{Browser, Caller, PASSWORD, PATIENCE, Terminal, eventually, pause, text};

/// The first is Pass, or the highest card that may be played.
pub const MOVE: &str = "button[name=move]:enabled:not([data-chosen=sent])";
/// WebDriver's codes for keys.
pub const ENTER: &str = "\u{e007}";
pub const TAB: &str = "\u{e004}";

#[derive(Clone, Copy)]
pub enum Device {
    Mouse,
    Touch,
    Keyboard,
}

/// On the page that asks for a name. Robots will move with no pause.
pub async fn register(browser: &Browser, name: &str) {
    browser.expect("h1", "Register").await;
    browser.evaluate(r#"localStorage["table settings"] = '{"pace": "0"}'"#).await.unwrap();
    browser.type_into("[name=name]", name).await;
    browser.type_into("[name=password]", &format!("{PASSWORD}\n")).await;
}

/// Makes the first move that is offered, if one is.
pub async fn try_move(browser: &Browser, device: Device) -> bool {
    if browser.has("[data-chosen=sent]").await {
        return false;
    }
    match device {
        Device::Mouse => browser.point_at("mouse", MOVE).await,
        Device::Touch if browser.has("#confirm:not([hidden])").await => {
            browser.point_at("touch", "#confirm").await
        }
        Device::Touch => browser.point_at("touch", MOVE).await,
        Device::Keyboard => {
            let has_focus = browser.has(&format!("{MOVE}:focus")).await;
            if has_focus {
                browser.press(ENTER).await;
            }
            has_focus
        }
    }
}

/// Takes steps until the browser shows a hand's result. A step says whether it did anything.
pub async fn until_result(browser: &Browser, mut step: impl AsyncFnMut() -> bool) {
    let start = Instant::now();
    let mut moved = start;
    while !browser.has("#result").await {
        if step().await {
            moved = Instant::now();
        } else {
            sleep(pause(moved).max(Duration::from_millis(100))).await;
        }
        assert!(start.elapsed() < 4 * PATIENCE, "stuck at {}", browser.expect("body", "").await);
    }
}

/// A mouse, a phone, a terminal and a bot play a ranked board, with an upset in the third trick.
pub async fn play_together(site: &str, upset: impl FnOnce()) {
    let (ann, bob) = tokio::join!(Browser::at(site), Browser::at(site));
    ann.open("/register").await;
    register(&ann, "ann").await;
    ann.click("[value=people]").await;
    ann.expect("#centre", "Send your partner a link").await;
    let link = ann.evaluate("document.querySelector('#centre a').getAttribute('href')").await;
    let link = text(&link.unwrap());
    let table = link.split('?').next().unwrap();

    bob.become_phone().await;
    bob.open(&link).await;
    bob.click("main [href^='/register']").await;
    register(&bob, "bob").await;
    ann.expect("#top", "bob").await;

    let home = Terminal::new(site);
    home.gps(&["register", "ed"]).ok();
    let ed = home.screen(&[], &[]);
    ed.expect("ed").enter("/JOIN ann").expect("ann's table").enter("/EAST").expect("ed sits East");
    let visitor = Caller::at(site);
    let account = json!({"name": "ben", "password": PASSWORD, "bot": true});
    let bot = visitor.with_login(&visitor.post("/v1/players", account).await.ok());
    bot.post(&format!("/v1{table}/join"), json!({"seat": "W"})).await.ok();

    ann.type_into("#say", "half a sent").await;
    let mut upset = Some(upset);
    let step = async || {
        let reply = bot.get(&format!("/v1{table}/view")).await;
        if reply.status != 200 {
            return false;
        }
        let view = reply.ok();
        if let Some(upset) = upset.take_if(|_| !view["cards"][8].is_null()) {
            upset();
            // Until the gateway has found the web role again, a reload gives an error page.
            let reload = async || {
                bob.open(table).await;
                bob.has("#centre").await
            };
            eventually(reload, true).await;
        }
        match (text(&view["turn"]).as_str(), view["phase"] == "PHASE_AUCTION") {
            ("S", _) => try_move(&ann, Device::Mouse).await,
            ("N", _) => try_move(&bob, Device::Touch).await,
            ("W", true) => {
                bot.post(&format!("/v1{table}/commands"), json!({"move": "Pass"})).await.status
                    == 200
            }
            // The terminal declares, so it plays the bot's cards too.
            (_, is_auction) => {
                let shown = ed.text();
                let is_asked =
                    ["Your call", "Your lead", "Your play"].iter().any(|ask| shown.contains(ask));
                if is_asked {
                    ed.press("\x15").enter(if is_auction { "1NT" } else { "\x1b[C" });
                }
                false
            }
        }
    };
    until_result(&ann, step).await;
    for browser in [&ann, &bob] {
        browser.expect("#result", "1NT by East").await;
        browser.expect("#review", "ben bot").await;
    }
    ed.expect(": 1NT by E");
    assert_eq!(
        ann.evaluate("document.getElementById('say').value").await,
        Ok(json!("half a sent"))
    );
}
