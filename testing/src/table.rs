//! Four players at a table, and results for them to send.

use gps_bridge::{Contract, Deal, Play, Seat};
use serde_json::{Value, json};

use crate::{Caller, Reply, Server, text};

pub struct Table {
    pub id: String,
    /// Clockwise from North, who is the host.
    pub players: [Caller; 4],
}

impl Table {
    /// Registers four players, who are named as `a.N`, `a.E`, `a.S` and `a.W` are.
    pub async fn register(server: &Server, name: &str) -> [Caller; 4] {
        let player = async |seat| server.player(&format!("{name}.{seat}")).await;
        [player("N").await, player("E").await, player("S").await, player("W").await]
    }

    pub async fn new(server: &Server, name: &str) -> Self {
        Self::open(Self::register(server, name).await).await
    }

    /// So many tables. All register before any sits down, so that none falls silent meanwhile.
    pub async fn many(server: &Server, count: usize) -> Vec<Self> {
        let (mut fours, mut tables) = (Vec::new(), Vec::new());
        for number in 0..count {
            fours.push(Self::register(server, &format!("t{number}")).await);
        }
        for four in fours {
            tables.push(Self::open(four).await);
        }
        tables
    }

    pub async fn open(players: [Caller; 4]) -> Self {
        Self::open_at(players, "club.example:1729").await
    }

    /// With no address, it is a house table.
    pub async fn open_at(players: [Caller; 4], address: &str) -> Self {
        let request = json!({"game": "GAME_BRIDGE", "address": address});
        let id = text(&players[0].post("/v1/tables", request).await.ok()["id"]);
        let table = Self { id, players };
        for (player, seat) in table.players.iter().zip(Seat::ALL) {
            table.act(player, "join", json!({"seat": seat.to_string()})).await.ok();
        }
        table
    }

    pub fn path(&self) -> String {
        format!("/v1/tables/{}", self.id)
    }

    pub async fn act(&self, caller: &Caller, action: &str, body: Value) -> Reply {
        caller.post(&format!("{}/{action}", self.path()), body).await
    }

    /// The host asks for a board of `IMP` or `MP`.
    pub async fn ask(&self, scoring: &str) -> Reply {
        self.act(&self.players[0], "boards", json!({"scoring": format!("SCORING_{scoring}")})).await
    }

    /// The play that the host gets, after a heartbeat from all four.
    pub async fn deal(&self, scoring: &str) -> Value {
        for player in &self.players {
            self.act(player, "heartbeat", json!({})).await.ok();
        }
        self.ask(scoring).await.ok()
    }

    /// North and then East send a result. This is the answer that East gets.
    pub async fn finish(&self, play: &Value, result: &Value) -> Value {
        self.players[0].report(play, result).await.ok();
        self.players[1].report(play, result).await.ok()
    }
}

/// The calls by which North bids this and all others pass.
fn auction(play: &Value, bid: &str) -> Vec<String> {
    let dealer: Seat = text(&play["board"]["dealer"]).parse().unwrap();
    let passes = (0..4).take_while(|&turn| dealer.after(turn) != Seat::North).map(|_| "Pass");
    passes.chain([bid, "Pass", "Pass", "Pass"]).map(str::to_owned).collect()
}

/// A result in which North declares, and claims before the lead. It suits any deal.
pub fn claim(play: &Value, bid: &str, tricks: u8) -> Value {
    json!({"calls": auction(play, bid), "claimedTricks": tricks})
}

/// A result in which North declares and all 52 cards are played, and the tricks that North takes.
pub fn play_out(play: &Value, bid: &str) -> (Value, u8) {
    let deal: Deal = text(&play["board"]["deal"]).parse().unwrap();
    let mut cards = Play::new(&deal, bid.parse::<Contract>().unwrap().bid.strain(), Seat::North);
    while let Some(card) = cards.legal_cards().cards().next() {
        cards.play(card).unwrap();
    }
    let played: Vec<String> = cards.cards().iter().map(ToString::to_string).collect();
    (json!({"calls": auction(play, bid), "cards": played}), cards.tricks_won(Seat::North.side()))
}
