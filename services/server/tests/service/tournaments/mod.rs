//! Tournaments, played through the public API.

mod clocks;
mod crashes;
mod entering;
mod formats;
mod screens;
mod secrets;
mod solo;

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use gps_testing::{Caller, Reply, Server, eventually, lines, text};
use serde_json::{Value, json};

/// What a program opens with, by its table's number. So tables get different results.
const OPENINGS: [&str; 4] = ["1NT", "2H", "3S", "1C"];

struct Game {
    director: Caller,
    id: String,
    path: String,
    /// The path of its event.
    event: String,
    /// Each player and board for which `ready` has been taken.
    ready: Mutex<HashSet<(String, String)>>,
}

/// Accounts named `p01`, `p02` and so on.
async fn players(server: &Server, count: usize) -> Vec<Caller> {
    let names = Vec::from_iter((1..=count).map(|number| format!("p{number:02}")));
    join_all(names.iter().map(|name| server.player(name))).await
}

/// Matchpoint pairs of one round of one board, but for these changes.
fn terms(changes: Value) -> Value {
    let mut terms = json!({
        "title": "Tuesday Pairs", "format": "FORMAT_PAIRS", "scoring": "SCORING_MP", "rounds": 1,
        "boardsPerRound": 1,
    });
    terms.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    terms
}

fn json_of(reply: Reply) -> Value {
    if reply.status == 200 { reply.ok() } else { Value::Null }
}

impl Game {
    async fn make(director: &Caller, changes: Value) -> Self {
        Self::of(director, &director.post("/v1/tournaments", terms(changes)).await.ok())
    }

    fn of(director: &Caller, tournament: &Value) -> Self {
        let id = text(&tournament["id"]);
        let path = format!("/v1/tournaments/{id}");
        let event = format!("/v1/events/{}", text(&tournament["eventId"]));
        Self { director: director.clone(), id, path, event, ready: Mutex::default() }
    }

    /// The director enters these players, so many at a time, and starts.
    async fn start(&self, players: &[Caller], size: usize) {
        for entry in players.chunks(size) {
            let names = Vec::from_iter(entry.iter().map(|player| &player.name));
            self.direct("entries", json!({"players": names})).await.ok();
        }
        assert_eq!(self.direct("start", json!({})).await.ok()["state"], "STATE_RUNNING");
    }

    async fn get(&self, caller: &Caller, what: &str) -> Reply {
        caller.get(&format!("{}/{what}", self.path)).await
    }

    async fn post(&self, caller: &Caller, what: &str, body: Value) -> Reply {
        caller.post(&format!("{}/{what}", self.path), body).await
    }

    async fn direct(&self, what: &str, body: Value) -> Reply {
        self.post(&self.director, what, body).await
    }

    async fn now(&self) -> Value {
        self.director.get(&self.path).await.ok()
    }

    async fn await_state(&self, state: &str) {
        eventually(async || self.now().await["state"].clone(), state).await;
    }

    async fn result(&self) -> Value {
        self.await_state("STATE_FINISHED").await;
        self.director.get(&self.event).await.ok()
    }

    /// The path of a player's table, once they have one.
    async fn table_of(&self, player: &Caller) -> String {
        let seat = async || self.get(player, "seat").await.ok();
        eventually(async || seat().await["table"].is_string(), true).await;
        format!("/v1/tables/{}", text(&seat().await["table"]))
    }

    /// Those at a table in this round, by the director's list.
    async fn seated(&self, players: &[Caller], table: usize) -> Vec<Caller> {
        let names =
            self.get(&self.director, "progress").await.ok()["tables"][table - 1]["players"].take();
        let named = |name: &Value| players.iter().find(|player| *name == player.name).cloned();
        names.as_array().unwrap().iter().filter_map(named).collect()
    }

    /// A player makes a move if they can. It takes no notice of a refusal or a lost answer.
    async fn act(&self, player: &Caller, table: &str, says_ready: bool) -> bool {
        let view = json_of(player.get(&format!("{table}/view")).await);
        let send =
            async |command| player.post(&format!("{table}/commands"), command).await.status == 200;
        let board = (player.name.clone(), text(&view["heading"]["number"]));
        if let Some(first) = view["legalMoves"].get(0) {
            let is_opened = view["calls"].as_array().unwrap().iter().any(|call| call != "Pass");
            let opening =
                OPENINGS[view["tournament"]["number"].as_u64().unwrap() as usize % OPENINGS.len()];
            let choice = if is_opened { first.clone() } else { opening.into() };
            return send(json!({"move": choice, "seenEvent": view["lastEvent"]})).await;
        }
        let is_due = says_ready
            && view["phase"] == "PHASE_REVIEW"
            && !self.ready.lock().unwrap().contains(&board);
        is_due && send(json!({"ready": true})).await && self.ready.lock().unwrap().insert(board)
    }

    /// Each of these players has a few turns at their table of this round. True if any did anything.
    async fn take_turns(&self, players: &[Caller], round: &Value, says_ready: bool) -> bool {
        let own_turns = async |player: &Caller| {
            let seat = json_of(self.get(player, "seat").await);
            let table = seat["table"].as_str().filter(|_| seat["round"] == *round)?;
            let mut has_acted = false;
            for _ in 0..6 {
                has_acted |= self.act(player, &format!("/v1/tables/{table}"), says_ready).await;
            }
            Some(has_acted)
        };
        join_all(players.iter().map(own_turns)).await.contains(&Some(true))
    }

    /// These players play until the tournament, and the director's list of its tables, pass a test.
    async fn play_until(&self, players: &[Caller], is_done: impl Fn(&Value, &Value) -> bool) {
        let mut last_move = Instant::now();
        loop {
            let (now, progress) =
                (self.now().await, json_of(self.get(&self.director, "progress").await));
            if is_done(&now, &progress["tables"]) {
                return;
            } else if self.take_turns(players, &now["round"], true).await {
                last_move = Instant::now();
            } else {
                assert!(last_move.elapsed().as_secs() < 120, "stuck at {now} with {progress}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }

    async fn play_out(&self, players: &[Caller]) -> Value {
        self.play_until(players, |now, _| now["state"] != "STATE_RUNNING").await;
        self.result().await
    }

    /// Makes it so long since this player was heard from that they lose their seat.
    async fn give_up_on(&self, server: &Server, player: &Caller) {
        let own = format!(
            "house.presence WHERE player_id = (SELECT id FROM players.people WHERE name = '{}')",
            player.name
        );
        eventually(async || server.count(&own).await, 1).await;
        let age = format!(
            "UPDATE house.presence SET heard_at = now() - interval '61 seconds'
             WHERE (table_id, player_id) IN (SELECT table_id, player_id FROM {own});
             UPDATE house.leases SET held_since = now() - interval '61 seconds'"
        );
        let is_seated = async || {
            server.execute(&age).await;
            server.count(&own).await > 0
        };
        eventually(is_seated, false).await;
    }
}

/// Each pair as its rank, names and average.
fn ranking(event: &Value) -> Vec<String> {
    let line = |pair: &Value| {
        format!(
            "{} {} {}",
            pair["rank"],
            lines(&pair["members"], &["name"]).join("&"),
            text(&pair["average"])
        )
    };
    event["ranking"].as_array().unwrap().iter().map(line).collect()
}

/// A moment this many seconds from now, as the API takes it.
fn from_now(seconds: i64) -> String {
    jiff::Timestamp::from_second(jiff::Timestamp::now().as_second() + seconds).unwrap().to_string()
}
