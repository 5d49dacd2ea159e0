//! Tournaments, played through the public API.

mod bots;
mod clocks;
mod club;
mod crashes;
mod entering;
mod formats;
mod keeping;
mod programs;
mod rated;
mod screens;
mod secrets;
mod solo;

use futures_util::future::join_all;
use gps_testing::{Caller, Reply, Server, eventually, lines, text};
use serde_json::{Value, json};

struct Game {
    director: Caller,
    id: String,
    path: String,
    /// The path of its event.
    event: String,
    /// How many cards of a board are played before a bot claims.
    cards: usize,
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

/// The text of a file of deals, with which a game is the same each time.
fn hands() -> String {
    std::fs::read_to_string(gps_testing::EXAMPLE).unwrap()
}

/// The same login, at another replica or a restored copy.
fn at(server: &Server, player: &Caller) -> Caller {
    let mut caller = server.visitor();
    (caller.name, caller.access_token) = (player.name.clone(), player.access_token.clone());
    caller
}

impl Game {
    async fn make(director: &Caller, changes: Value) -> Self {
        Self::of(director, &director.post("/v1/tournaments", terms(changes)).await.ok())
    }

    fn of(director: &Caller, tournament: &Value) -> Self {
        let id = text(&tournament["id"]);
        let path = format!("/v1/tournaments/{id}");
        let event = format!("/v1/events/{}", text(&tournament["eventId"]));
        Self { director: director.clone(), id, path, event, cards: 1 }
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

    /// Makes it so long since this player was heard from that they lose any seat.
    async fn give_up_on(&self, server: &Server, player: &Caller) {
        let own = format!(
            "directory.presence WHERE player_id = (SELECT id FROM players.people WHERE name = '{}')",
            player.name
        );
        eventually(|| server.count("tournaments.orders"), 0).await;
        let is_seated = async || {
            gps_testing::house::fall_silent(server, &player.name, 61).await;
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
