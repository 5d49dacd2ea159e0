//! The service as its users meet it: real binaries, sockets and Postgres.

mod access;
mod accounts;
mod analysis;
mod archive;
mod backups;
mod boards;
mod browser;
mod clubs;
mod crashes;
mod events;
mod file_screens;
mod files;
mod game_screens;
mod games;
mod grpc;
mod hill;
mod hostile;
mod house;
mod limits;
mod lobby;
mod moderation;
mod operating;
mod pages;
mod pools;
mod ranks;
mod rest;
mod robots;
mod screens;
mod sdk;
mod sharing;
mod skirmish;
mod terminal;
mod totals;
mod upkeep;
mod yzl;

use gps_testing::{Caller, Reply};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/club-night.pbn");

/// A PBN event of one board at IMPs. Each line is two pairs and North-South's score.
fn event(title: &str, lines: &[(&str, &str, i32)]) -> String {
    let mut pairs = String::new();
    let mut scores = String::new();
    for (table, (ns, ew, score)) in lines.iter().enumerate() {
        let (first, second) = (2 * table + 1, 2 * table + 2);
        pairs += &format!("{first} \"{ns}\"\n{second} \"{ew}\"\n");
        scores += &format!("{first} {second} {score}\n");
    }
    format!(
        "[Event \"{title}\"]\n[Board \"1\"]\n[Scoring \"IMP\"]\n\
         [TotalScoreTable \"PairId;Names\"]\n{pairs}\
         [ScoreTable \"PairId_NS;PairId_EW;Score_NS\"]\n{scores}"
    )
}

/// Two tables, at which Ann and Bob win 10 IMPs.
fn small_event(title: &str) -> String {
    event(title, &[("Ann;Bob", "Cy;Di", 420), ("Ed;Flo", "Gus;Hal", -50)])
}

async fn import(organiser: &Caller, query: &str, file: impl Into<Vec<u8>>) -> Reply {
    organiser.send("post", &format!("/v1/events{query}"), file).await
}

/// The words of the front page, with one space for each run of tags and white space.
async fn front_page(visitor: &Caller) -> String {
    let page = visitor.get("/").await;
    assert_eq!(page.status, 200, "{}", page.text);
    words(&page.text)
}

fn words(html: &str) -> String {
    let words = html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
    words.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
