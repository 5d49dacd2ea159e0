//! A table in Chromium, on a phone's screen: what its first load weighs, and how soon it answers a touch.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gps_testing::{Browser, Server};

use crate::drive::{Timing, cookie};
use crate::house::Script;

const TOUCHES: usize = 20;
/// With headers, as compressed. The stream is still open, so it is not among these.
const BYTES_LOADED: &str =
    "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)";
/// Until the page has laid out its answer, which the next frame shows: from when the page is told that
/// the finger has lifted, and from when it lifted. Chromium may hold a touch back until its next frame.
const TIME_TOUCHES: &str = "window.waits = [],
    addEventListener('pointerup', () => (window.told = performance.now()), true),
    addEventListener('click', (event) => {
        const isAnswered = document.getElementById('confirm').offsetHeight > 0;
        if (isAnswered) waits.push([told, event.timeStamp].map((from) => performance.now() - from));
    })";

/// The table must be waiting for its first call. No call is made.
pub(crate) async fn time(server: &Server, script: &Script<'_>) -> Result<(u64, [Timing; 2])> {
    let browser = Browser::start(server).await;
    let evaluate = async |expression: &str| {
        browser.evaluate(expression).await.map_err(|error| anyhow::anyhow!("{error}"))
    };
    browser.become_phone().await;
    // This loads nothing that the table needs.
    browser.open("/healthz").await;
    evaluate(&format!("document.cookie = {:?}", cookie(script.mover(0)))).await?;
    browser.open(&format!("/tables/{}", script.table.id)).await;
    browser.expect("#status", "Your call").await;

    evaluate(TIME_TOUCHES).await?;
    for _ in 0..TOUCHES {
        browser.point_at("touch", "button[name=move]:enabled:not([data-chosen])").await;
    }
    let waits: Vec<[f64; 2]> = serde_json::from_value(evaluate("waits").await?)?;
    ensure!(waits.len() == TOUCHES, "the page answered {} of {TOUCHES} touches", waits.len());
    let timings = [0, 1].map(|from| {
        let waits = Vec::from_iter(waits.iter().map(|ms| Duration::from_secs_f64(ms[from] / 1e3)));
        let whole = waits.iter().sum();
        Timing::of(waits, whole)
    });
    let bytes = evaluate(BYTES_LOADED).await?.as_u64().context("the browser gave no size")?;
    Ok((bytes, timings))
}
