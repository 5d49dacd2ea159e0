//! Playing bridge at a house table.

use futures_util::future::join_all;
use gps_proto::inner::VisitRequest;
use gps_proto::inner::house_client::HouseClient;
use gps_proto::inner::visit_request::Action;
use serde_json::{Value, json};
use tonic::transport::Channel;

use crate::{Caller, Reply, Server, Table, eventually, lines, text};

pub async fn house(server: &Server, name: &str) -> Table {
    Table::open_at(Table::register(server, name).await, "").await
}

pub async fn send(table: &Table, seat: usize, command: Value) -> Reply {
    table.act(&table.players[seat], "commands", command).await
}

pub async fn view(table: &Table, viewer: &Caller) -> Value {
    viewer.get(&format!("{}/view", table.path())).await.ok()
}

pub async fn rank(table: &Table) -> String {
    let dealt = send(table, 0, json!({"duplicate": "SCORING_IMP"})).await.ok();
    format!("/v1/boards/{}", text(&dealt["heading"]["boardId"]))
}

/// Makes up to so many moves. The first call is this bid, and each other move the first that is legal.
pub async fn play(table: &Table, bid: &str, moves: usize) {
    for _ in 0..moves {
        let path = format!("{}/view", table.path());
        let views = join_all(table.players.iter().map(|player| player.get(&path))).await;
        // Someone who has left gets no view.
        let views: Vec<Value> =
            views.iter().map(|r| serde_json::from_str(&r.text).unwrap()).collect();
        let Some(seat) = views.iter().position(|view| !view["legalMoves"][0].is_null()) else {
            return;
        };
        let choice = if views[seat]["calls"] == json!([]) {
            bid.into()
        } else {
            views[seat]["legalMoves"][0].clone()
        };
        send(table, seat, json!({"commandId": text(&views[seat]["lastEvent"]), "move": choice}))
            .await
            .ok();
    }
}

pub async fn traveller(viewer: &Caller, board: &str, fields: &[&str]) -> Vec<String> {
    let reply = viewer.get(board).await;
    if reply.status == 200 { lines(&reply.ok()["results"], fields) } else { Vec::new() }
}

/// Moves for the people at a house table, by its path, until the hand is over, or until so many cards
/// are played and it is the turn of one of them. They open 1NT, and otherwise make the first legal move.
pub async fn play_on(people: &[Caller], table: &str, cards: usize) {
    let step = async || {
        for player in people {
            let view = player.get(&format!("{table}/view")).await.ok();
            let Some(first) = view["legalMoves"].get(0) else {
                if view["phase"] == "PHASE_REVIEW" {
                    return true;
                } else if view["request"]["waiting"]
                    .as_array()
                    .is_some_and(|all| all.contains(&view["seat"]))
                {
                    player.post(&format!("{table}/commands"), json!({"answer": true})).await;
                }
                continue;
            };
            if view["cards"].as_array().unwrap().len() >= cards {
                return true;
            }
            let is_opened = view["calls"].as_array().unwrap().iter().any(|call| call != "Pass");
            let choice = if is_opened { first.clone() } else { "1NT".into() };
            player.post(&format!("{table}/commands"), json!({"move": choice})).await.ok();
        }
        false
    };
    eventually(step, true).await;
}

/// Tells each house table that a player is at that they have been silent for so long, as a table's last
/// owner tells the next.
pub async fn fall_silent(server: &Server, name: &str, seconds: u32) {
    let sql = "SELECT table_id, player_id, secret
               FROM directory.presence JOIN players.people ON id = player_id, players.role_key
               WHERE house AND name = $1";
    let places = sqlx::query_as::<_, (i64, i64, String)>(sql).bind(name);
    let mut house = HouseClient::new(Channel::from_shared(server.url()).unwrap().connect_lazy());
    for (table, player, key) in places.fetch_all(&mut server.database().await).await.unwrap() {
        let action = Some(Action::Silent(seconds));
        let mut visit = tonic::Request::new(VisitRequest { table, player, action });
        visit.metadata_mut().insert("gps-role-key", key.parse().unwrap());
        house.visit(visit).await.unwrap();
    }
}
