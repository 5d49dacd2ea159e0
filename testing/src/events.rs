//! Events to import.

use crate::{Caller, Reply};

pub const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/club-night.pbn");

/// A PBN event of one board at IMPs. Each line is two pairs and North-South's score.
pub fn event(title: &str, lines: &[(&str, &str, i32)]) -> String {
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
pub fn small_event(title: &str) -> String {
    event(title, &[("Ann;Bob", "Cy;Di", 420), ("Ed;Flo", "Gus;Hal", -50)])
}

pub async fn import(organiser: &Caller, query: &str, file: impl Into<Vec<u8>>) -> Reply {
    organiser.send("post", &format!("/v1/events{query}"), file).await
}

/// One of the small files that each stand for a way in which scoring programs write.
pub fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/engines/bridge-files/tests/cases/{name}", crate::ROOT)).unwrap()
}
