//! The lobby's people, through the API.

mod contacts;
mod ranked;
mod reports;
mod talk;

use gps_testing::{Caller, Reply, lines, text};
use serde_json::{Value, json};

async fn say(sender: &Caller, to: &str, text: &str) -> Reply {
    sender.post("/v1/lobby/messages", json!({"to": to, "text": text})).await
}

/// Each message of an update as `sender>recipient: text`, with a mark if it waits or is unread.
fn messages(update: &Value) -> Vec<String> {
    let line = |message: &Value| {
        let to = message.get("recipient").map(|to| format!(">{}", text(to))).unwrap_or_default();
        let marks = ["waiting", "unread"].into_iter().filter(|&mark| message[mark] == true);
        let marks: String = marks.map(|mark| format!(" ({mark})")).collect();
        format!("{}{to}: {}{marks}", text(&message["sender"]), text(&message["text"]))
    };
    update["messages"].as_array().unwrap().iter().map(line).collect()
}

async fn heard(player: &Caller) -> Vec<String> {
    messages(&player.get("/v1/lobby").await.ok())
}

async fn here(player: &Caller, fields: &[&str]) -> Vec<String> {
    lines(&player.get("/v1/lobby").await.ok()["here"]["people"], fields)
}

/// Sets `friend`, `muted` or `blocked`.
async fn choose(player: &Caller, name: &str, choice: &str, is_on: bool) -> Reply {
    player.post("/v1/lobby/contacts", json!({"name": name, choice: is_on})).await
}

/// The same login at another process.
fn through(server: &gps_testing::Server, player: &Caller) -> Caller {
    server.visitor().with_login(&json!({"accessToken": player.access_token}))
}

struct Stream {
    response: reqwest::Response,
    unread: Vec<u8>,
}

impl Stream {
    async fn open(player: &Caller) -> Self {
        let response = player.request("get", "/v1/lobby/updates").send().await.unwrap();
        assert_eq!(response.status(), 200);
        Self { response, unread: Vec::new() }
    }

    /// The next update that has something in this field.
    async fn next(&mut self, field: &str) -> Value {
        loop {
            let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') else {
                self.unread.extend(self.response.chunk().await.unwrap().unwrap());
                continue;
            };
            let line = Vec::from_iter(self.unread.drain(..=end));
            let Some(data) = line.strip_prefix(b"data: ") else { continue };
            let update: Value = serde_json::from_slice(data).unwrap();
            if update.get(field).is_some_and(|found| *found != json!([]) && *found != false) {
                return update;
            }
        }
    }

    async fn hear(&mut self) -> Vec<String> {
        messages(&self.next("messages").await)
    }
}
