//! Imported events, over REST and on real Postgres.

mod corrections;
mod downloads;
mod hands;
mod importing;
mod kinds;
mod people;
mod rulings;

use gps_testing::{Caller, lines};
use serde_json::Value;

async fn event(viewer: &Caller, id: u32) -> Value {
    viewer.get(&format!("/v1/events/{id}")).await.ok()
}

/// Each line of an event's ranking as its rank, names and average.
fn ranking(event: &Value) -> Vec<String> {
    let line = |pair: &Value| {
        let names = lines(&pair["members"], &["name"]).join(" & ");
        format!("{} {names} {:.2}", pair["rank"], pair["average"].as_f64().unwrap())
    };
    event["ranking"].as_array().unwrap().iter().map(line).collect()
}

fn case_text(name: &str) -> String {
    String::from_utf8(gps_testing::case(name)).unwrap()
}
