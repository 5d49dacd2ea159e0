//! The rating in the service, beside `gps rate`.

mod clubs;
mod fitting;
mod showing;

use std::collections::BTreeMap;
use std::fs;

use gps_testing::{Caller, Terminal, eventually, lines, text};
use gps_testing_seasons::clubs::{Club, IMPS};
use gps_testing_seasons::files::pbn;
use serde_json::Value;

/// Three weeks of a club with one night at matchpoints and one at IMPs, and then a recap.
fn season() -> Vec<String> {
    let nights = Club { weeks: 3, ..IMPS }.simulate(1).nights;
    Vec::from_iter(nights.iter().map(pbn).chain([RECAP.to_owned()]))
}

const RECAP: &str = "\
date,title,player1,player2,direction,boards,percent
2024-02-01,Recap,p1,p50,NS,24,61.5
2024-02-01,Recap,p2,Newcomer,NS,24,38.5
2024-02-01,Recap,p4,p5,EW,21,44
2024-02-01,Recap,p6,p7,EW,21,56
";

pub(crate) async fn fitted(viewer: &Caller, club: &str) {
    let state = async || viewer.get(&format!("/v1/rating?club={club}")).await.ok();
    eventually(async || state().await["upToDate"].clone(), true).await;
}

/// Each line of a scoreboard, by name.
pub(crate) async fn ladder(viewer: &Caller, id: &str) -> BTreeMap<String, String> {
    let page = viewer.get(&format!("/v1/scoreboards/{id}?pageSize=500")).await.ok();
    let line = |one: &Value| {
        let figures = [&one["average"], &one["beside"][0], &one["played"], &one["provisional"]];
        (text(&one["player"]), figures.map(text).join(" "))
    };
    page["entries"].as_array().unwrap().iter().map(line).collect()
}

pub(crate) fn rate<'a>(files: impl Iterator<Item = &'a String>) -> Value {
    let (terminal, mut arguments) =
        (Terminal::new("not a service"), vec!["rate".to_owned(), "--json".into()]);
    for (number, file) in files.enumerate() {
        fs::write(terminal.folder().join(number.to_string()), file).unwrap();
        arguments.push(number.to_string());
    }
    terminal.gps(&Vec::from_iter(arguments.iter().map(String::as_str))).json()
}

pub(crate) fn players(rated: &Value) -> BTreeMap<String, String> {
    let figures = lines(&rated["players"], &["rating", "uncertainty", "boards", "provisional"]);
    lines(&rated["players"], &["name"]).into_iter().zip(figures).collect()
}

/// The service must give the figures of these files, in either order. It returns them.
async fn agree(viewer: &Caller, files: &[String]) -> BTreeMap<String, String> {
    let rated = rate(files.iter());
    assert_eq!(rate(files.iter().rev()), rated);
    fitted(viewer, "").await;
    eventually(async || ladder(viewer, "rating").await, players(&rated)).await;

    let fields = ["boards", "expected", "low", "high", "actual"];
    for event in viewer.get("/v1/events").await.ok()["events"].as_array().unwrap() {
        let ours = viewer.get(&format!("/v1/events/{}/rating", text(&event["id"]))).await.ok();
        let theirs = rated["events"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["date"] == event["date"])
            .unwrap();
        let scores = Value::from_iter(
            ours["pairs"].as_array().unwrap().iter().map(|pair| pair["score"].clone()),
        );
        let [mut scores, mut expected] =
            [&scores, &theirs["pairs"]].map(|pairs| lines(pairs, &fields));
        scores.sort();
        expected.sort();
        assert_eq!((text(&ours["strength"]), scores), (text(&theirs["strength"]), expected));
    }
    players(&rated)
}
