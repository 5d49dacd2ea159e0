//! Bots that find their seats and play by the public API.
//!
//! The dealer at table 1, 2, 3 or 4 opens 2H, 3S, 1C or 1NT, and all pass. After a few cards, whoever is
//! to play claims five tricks more than the table's number; or with a robot at the table, concedes.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use gps_testing::{Caller, Reply, text};
use serde_json::{Value, json};

use super::Game;

const OPENINGS: [&str; 4] = ["1NT", "2H", "3S", "1C"];

/// A bot takes no notice of a refusal or a lost answer, and looks again.
pub(super) fn json_of(reply: Reply) -> Value {
    if reply.status == 200 { reply.ok() } else { Value::Null }
}

impl Game {
    fn choose(&self, view: &Value, says_ready: bool) -> Option<Value> {
        let list = |list: &Value| list.as_array().cloned().unwrap_or_default();
        let table = view["tournament"]["number"].as_u64()? as usize;
        if list(&view["reviewing"]).contains(&view["you"]) {
            return says_ready.then(|| json!({"ready": true}));
        } else if list(&view["request"]["waiting"]).contains(&view["seat"]) {
            return Some(json!({"answer": true}));
        }
        let first = view["legalMoves"].get(0)?;
        let has_robot = list(&view["people"]).iter().any(|one| text(&one["id"]).starts_with('-'));
        Some(if list(&view["calls"]).iter().all(|call| call == "Pass") {
            json!({"move": OPENINGS[table % OPENINGS.len()], "seenEvent": view["lastEvent"]})
        } else if view["phase"] == "PHASE_AUCTION" || list(&view["cards"]).len() < self.cards {
            json!({"move": first, "seenEvent": view["lastEvent"]})
        } else {
            json!({"claim": if has_robot { 0 } else { 5 + table }})
        })
    }

    /// Each of these players has so many turns at their table of this round. True if any did anything.
    pub(super) async fn take_turns(
        &self,
        players: &[Caller],
        round: &Value,
        turns: usize,
        says_ready: bool,
    ) -> bool {
        let seats = join_all(players.iter().map(|player| self.get(player, "seat"))).await;
        let mut tables = BTreeMap::<String, BTreeMap<_, &Caller>>::new();
        for (player, seat) in players.iter().zip(seats.into_iter().map(json_of)) {
            if let Some(table) = seat["table"].as_str().filter(|_| seat["round"] == *round) {
                let clockwise = "NESW".find(&text(&seat["seat"]));
                tables.entry(format!("/v1/tables/{table}")).or_default().insert(clockwise, player);
            }
        }
        let play = async |(table, seated): (String, BTreeMap<_, &Caller>)| {
            for turn in 0..turns {
                let mut has_acted = false;
                for player in seated.values() {
                    let view = json_of(player.get(&format!("{table}/view")).await);
                    if let Some(command) = self.choose(&view, says_ready) {
                        has_acted |=
                            player.post(&format!("{table}/commands"), command).await.status == 200;
                    }
                }
                if !has_acted {
                    return turn > 0;
                }
            }
            true
        };
        join_all(tables.into_iter().map(play)).await.contains(&true)
    }

    /// These players play until the tournament, and the director's list of its tables, pass a test.
    pub(super) async fn play_until(
        &self,
        players: &[Caller],
        is_done: impl Fn(&Value, &Value) -> bool,
    ) {
        let mut last_move = Instant::now();
        loop {
            let (now, progress) =
                (self.now().await, json_of(self.get(&self.director, "progress").await));
            if is_done(&now, &progress["tables"]) {
                return;
            } else if self.take_turns(players, &now["round"], usize::MAX, true).await {
                last_move = Instant::now();
            }
            assert!(last_move.elapsed().as_secs() < 120, "stuck at {now} with {progress}");
            tokio::time::sleep(Duration::from_millis(250)).await;
        }
    }

    pub(super) async fn play_out(&self, players: &[Caller]) -> Value {
        self.play_until(players, |now, _| now["state"] != "STATE_RUNNING").await;
        self.result().await
    }
}
