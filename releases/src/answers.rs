//! Asking a question of the service or of a command, and comparing the answer with a release's.
//!
//! A question is `["api", PLAYER, PATH]`, `["view", PLAYER, PATH]`, `["page", "", PATH]`,
//! `["export", PLAYER, ""]` or `["shell", "", LINE]`. An empty player is a visitor.

use std::collections::HashMap;

use gps_testing::{Caller, PASSWORD, Server, Terminal, words};
use serde_json::{Value, json};

pub type Question = [String; 3];

pub struct Asker<'a> {
    home: &'a Terminal,
    callers: HashMap<String, Caller>,
}

impl<'a> Asker<'a> {
    pub fn new(server: &Server, home: &'a Terminal) -> Self {
        Self { home, callers: HashMap::from([(String::new(), server.visitor())]) }
    }

    pub async fn ask(&mut self, [kind, player, what]: &Question) -> Value {
        let caller = self.caller(player).await;
        match kind.as_str() {
            "api" => {
                let reply = caller.get(what).await;
                json!({"status": reply.status, "body": json_or_text(&reply.text)})
            }
            "view" => view(&caller, what).await,
            "page" => page(&caller, what).await,
            "export" => export(&caller).await,
            "shell" => json_or_text(&self.home.shell(what).ok()),
            _ => panic!("there is no question of the kind {kind}"),
        }
    }

    async fn caller(&mut self, name: &str) -> Caller {
        if !self.callers.contains_key(name) {
            let visitor = &self.callers[""];
            let player = visitor.with_login(&visitor.log_in(name, PASSWORD).await.ok());
            self.callers.insert(name.to_owned(), player);
        }
        self.callers[name].clone()
    }
}

fn json_or_text(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// A table, but for who has been silent, which changes by the second.
async fn view(player: &Caller, path: &str) -> Value {
    let mut view = player.get(path).await.ok();
    view.as_object_mut().unwrap().remove("lastEvent");
    for person in view["people"].as_array_mut().unwrap() {
        person.as_object_mut().unwrap().retain(|field, _| field != "away" && field != "idle");
    }
    view
}

/// A page may be drawn anew, but its address must lead to the same thing.
async fn page(visitor: &Caller, path: &str) -> Value {
    let answer = visitor.request("get", path).send().await.unwrap();
    let kind = answer.headers().get("content-type").map(|kind| kind.to_str().unwrap().to_owned());
    let (status, html) = (answer.status().as_u16(), answer.text().await.unwrap());
    let heading = html.split_once("<h1").and_then(|(_, rest)| rest.split_once("</h1>"));
    let heading = heading.map(|(heading, _)| words(&format!("<h1{heading}")));
    json!({"status": status, "type": kind, "heading": heading})
}

/// The fields of each kind of record, and their types. The values change with every login.
async fn export(player: &Caller) -> Value {
    let mut kinds = json!({});
    let stream = player.get("/v1/me/export").await.text;
    for record in stream.lines().filter_map(|line| line.strip_prefix("data:")) {
        let record = json_or_text(record);
        let data = record["json"].as_str().map_or(record["data"].clone(), json_or_text);
        note_types(&mut kinds[record["kind"].as_str().unwrap()], &data);
    }
    kinds
}

fn note_types(types: &mut Value, value: &Value) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields.iter().filter(|(_, field)| !field.is_null()) {
                note_types(&mut types[name], field);
            }
        }
        _ => *types = type_of(value).into(),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// The ladders that no pinned release had.
const NEW_LADDERS: [&str; 1] = ["rating"];

/// Where today's answer departs from the released one. It may have more fields, and standings on new
/// ladders, and that is all.
pub fn departures(at: &str, released: &Value, today: &Value) -> Vec<String> {
    let is_new = |item: &Value| NEW_LADDERS.iter().any(|&ladder| item["ladder"] == ladder);
    match (released, today) {
        (Value::Array(old), Value::Array(now))
            if !old.iter().any(is_new) && now.iter().any(is_new) =>
        {
            departures(at, released, &now.iter().filter(|item| !is_new(item)).cloned().collect())
        }
        (Value::Object(released), Value::Object(today)) => {
            let field = |(name, value)| match today.get(name) {
                Some(now) => departures(&format!("{at}.{name}"), value, now),
                None => vec![format!("{at}.{name} is gone")],
            };
            released.iter().flat_map(field).collect()
        }
        (Value::Array(released), Value::Array(today)) if released.len() == today.len() => {
            let item = |(index, (value, now))| departures(&format!("{at}[{index}]"), value, now);
            released.iter().zip(today).enumerate().flat_map(item).collect()
        }
        // Processors differ in the last bits of a long sum.
        (Value::Number(was), Value::Number(now))
            if was
                .as_f64()
                .zip(now.as_f64())
                .is_some_and(|(was, now)| (was - now).abs() < 1e-6) =>
        {
            Vec::new()
        }
        _ if released == today => Vec::new(),
        _ => vec![format!("{at} was {released}, and is {today}")],
    }
}
