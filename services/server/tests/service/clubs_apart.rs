//! No role in one club can change another, or see what is private in it.
//!
//! `clubs_apart.txt` has a rule for every RPC. A visitor and each role of `oak` try it on `elm`, whose
//! results and news hold the word [`RESULTS`], and whose members' details hold [`PRIVATE`].
//!
//! | Rule | Outsiders | Elm's manager |
//! |---|---|---|
//! | `none` | It touches nothing of a club's. | |
//! | `admin` | Only an admin may call it, whatever its club. | |
//! | `open` | They see neither word that they should not. | |
//! | `read` | The same | Sees one of them |
//! | `stray` | They are refused, though they may go by way of their own club. | |
//! | `change` | They are refused. | Is not refused in that way |

use std::collections::{BTreeMap, BTreeSet};

use gps_testing::{
    Caller, Club, PAIRS, Reply, Server, eventually, import, night, operations, text,
};
use serde_json::{Value, json};

const RULES: &str = include_str!("clubs_apart.txt");
const RESULTS: &str = "Sealed";
const PRIVATE: &str = "Privy";

struct Rule {
    kind: String,
    method: String,
    path: String,
    body: String,
}

fn rules(things: &[(&str, String)]) -> Vec<Rule> {
    let fill = |text: &str| {
        let fill =
            |text: String, (name, id): &(_, String)| text.replace(&format!("{{{name}}}"), id);
        things.iter().fold(text.replace("\\n", "\n"), fill)
    };
    let mut rules = Vec::new();
    for line in RULES.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (kind, rest) = line.split_once(' ').unwrap();
        let rule = |method: &str, path, body| Rule {
            kind: kind.to_owned(),
            method: method.to_owned(),
            path: fill(path),
            body: fill(body),
        };
        match (kind, rest.splitn(3, ' ').collect::<Vec<_>>().as_slice()) {
            ("none" | "admin", _) => rules.extend(rest.split(' ').map(|name| rule(name, "", ""))),
            ("open" | "read" | "stray" | "change", [method, path, body @ ..]) => {
                rules.push(rule(method, path, body.first().unwrap_or(&"")));
            }
            _ => panic!("not a rule: {line}"),
        }
    }
    rules
}

#[test]
fn every_rpc_has_a_rule() {
    let mut methods = BTreeSet::new();
    for service in gps_proto::pool().services() {
        methods.extend(service.methods().map(|method| method.name().to_owned()));
    }
    let ruled = BTreeSet::from_iter(rules(&[]).into_iter().map(|rule| rule.method));
    let odd = Vec::from_iter(methods.symmetric_difference(&ruled));
    assert!(odd.is_empty(), "clubs_apart.txt and the protos differ in {odd:?}");
}

/// Gives the club one of everything, and returns the ids.
async fn furnish(elm: &Club) -> Vec<(&'static str, String)> {
    let post = async |path: &str, body| elm.manager.post(path, body).await.ok();
    let pairs = ["Ann Sealed#Privy1;Bob Sealed", "Cy Sealed;Di Sealed", "Ed Sealed;Flo", "Gus;Hal"];
    let file = |day| night("Sealed Pairs", day, pairs);
    import(&elm.director, "?club=elm", file("2026-01-06")).await.ok();
    elm.season("cup", json!({"title": "Sealed Cup", "best": 1})).await;
    let guests = elm.manager.get(&elm.path("/guests")).await.ok();
    let guest = |place: usize| format!("~{}", text(&guests["guests"][place]["id"]));
    elm.give(&elm.member, &guest(1)).await;
    let claim = elm.director.post(&elm.path("/claims"), json!({"guest": guest(2)})).await.ok();
    let listed = json!({"fullName": "Pat Privy", "number": "Privy2", "email": "Privy@elm.example"});
    let listed = format!("~{}", text(&post(&elm.path("/members"), listed).await["playerId"]));
    let link = post(&elm.path(&format!("/members/{listed}/invitation")), json!({})).await;
    let fixture = json!({"title": "Pairs", "day": "2026-01-06", "time": "19:30", "weekly": true});
    let calendar = post(&elm.path("/calendar"), fixture).await;
    let terms = json!({
        "title": "Thursday", "club": "elm", "format": "FORMAT_PAIRS", "scoring": "SCORING_MP",
        "rounds": 1, "boardsPerRound": 1, "membersOnly": true,
    });
    let tournament = text(&post("/v1/tournaments", terms.clone()).await["id"]);
    let entry = json!({"players": ["elm.director", "elm.member"]});
    let entry = post(&format!("/v1/tournaments/{tournament}/entries"), entry).await;
    let news = post(&elm.path("/news"), json!({"text": "Sealed news"})).await;
    post(&elm.path("/news"), json!({"text": "More news"})).await;
    let log = elm.manager.get(&elm.path("/log")).await.ok();
    vec![
        ("guest", guest(0)),
        ("merged", guest(1)),
        ("claim", text(&claim["id"])),
        ("listed", listed),
        ("token", text(&link["token"])),
        ("fixture", text(&calendar["entries"][0]["fixtureId"])),
        ("news", text(&news["id"])),
        ("change", text(&log["changes"][0]["id"])),
        ("tournament", tournament),
        ("entry", text(&entry["id"])),
        ("pairs", terms.to_string()),
        ("file", file("2026-01-13")),
    ]
}

/// Every stored row, once the work in the background is done.
async fn stored(server: &Server) -> BTreeSet<String> {
    let marks = "(SELECT 1 FROM duplicate.marks UNION ALL SELECT 1 FROM clubs.marks
        UNION ALL SELECT 1 FROM ratings.marks) AS marks";
    eventually(|| server.count(marks), 0).await;
    let backup = server.operate(&["backup", "-"]).ok();
    let is_a_clubs = |table: &&str| {
        let schemas = ["clubs.", "events.", "duplicate.", "tournaments.", "players.members"];
        schemas.iter().any(|schema| table.starts_with(schema))
    };
    let tables = backup.split("\nsequence ").next().unwrap().split("\ntable ").filter(is_a_clubs);
    let rows = tables.flat_map(|table| {
        let name = table.split_whitespace().next().unwrap();
        table.lines().map(move |row| format!("{name}: {row}"))
    });
    rows.filter(|row| !row.starts_with("tournaments.clock")).collect()
}

/// Each method's verb, path and least access.
struct Routes(BTreeMap<String, [String; 3]>);

impl Routes {
    fn of(document: &Value) -> Self {
        let routes = operations(document).map(|(verb, path, operation)| {
            let access = text(&operation["x-access"]);
            (text(&operation["operationId"]), [verb.to_owned(), path.to_owned(), access])
        });
        Self(routes.collect())
    }

    async fn call(&self, caller: &Caller, rule: &Rule) -> Reply {
        let [verb, pattern, _] = &self.0[&rule.method];
        let path = rule.path.split('?').next().unwrap();
        let mut parts = pattern.split('/').zip(path.split('/'));
        let fits = parts.all(|(pattern, part)| pattern == part || pattern.starts_with('{'));
        let is_as_long = pattern.split('/').count() == path.split('/').count();
        assert!(fits && is_as_long, "{path} is not the route of {}", rule.method);
        caller.send(verb, &rule.path, rule.body.clone()).await
    }
}

async fn try_every_rule(is_members_only: bool) {
    let server = Server::start();
    let (elm, oak) = (Club::new(&server, "elm").await, Club::new(&server, "oak").await);
    elm.change(json!({"membersOnly": is_members_only})).await;
    let rules = rules(&furnish(&elm).await);
    oak.play("2026-01-06", ["Ann;Bob Ray", PAIRS[1], PAIRS[2], PAIRS[3]]).await;
    let routes = Routes::of(&server.visitor().get("/openapi.json").await.ok());
    let before = stored(&server).await;
    let ladders = async || elm.member.get("/v1/players/elm.member/standings").await.text;
    eventually(async || ladders().await.contains("elm.rating"), true).await;

    let secrets: &[_] = if is_members_only { &[RESULTS, PRIVATE] } else { &[PRIVATE] };
    let (mut faults, mut refusals) = (Vec::new(), BTreeSet::new());
    for rule in &rules {
        let Rule { kind, method, path, .. } = rule;
        if kind == "admin" {
            assert_eq!(routes.0[method][2], "ACCESS_ADMIN", "{method}");
        }
        if path.is_empty() {
            continue;
        }
        for outsider in [&server.visitor(), &oak.member, &oak.director, &oak.manager] {
            let Reply { status, text } = routes.call(outsider, rule).await;
            let is_right = match kind.as_str() {
                "change" => matches!(status, 401 | 403 | 404),
                "stray" => (400..500).contains(&status),
                _ => (200..500).contains(&status),
            };
            if !is_right || secrets.iter().any(|word| text.contains(word)) {
                faults
                    .push(format!("{:?} at {method} {path}: {status} {text:.300}", outsider.name));
            }
            refusals.insert((method, text));
        }
    }
    let after = stored(&server).await;
    faults.extend(before.symmetric_difference(&after).map(|row| format!("changed in {row:.300}")));

    for rule in rules.iter().filter(|rule| ["read", "change"].contains(&&*rule.kind)) {
        let Reply { status, text } = routes.call(&elm.manager, rule).await;
        let is_right = match rule.kind.as_str() {
            "read" => text.contains(RESULTS) || text.contains(PRIVATE),
            _ => status < 500 && !refusals.contains(&(&rule.method, text.clone())),
        };
        if !is_right {
            faults.push(format!("elm's manager at {}: {status} {text:.300}", rule.path));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[tokio::test]
async fn no_role_in_one_club_changes_a_public_club_or_sees_its_members_details() {
    try_every_rule(false).await;
}

#[tokio::test]
async fn no_role_in_one_club_changes_a_members_only_club_or_sees_its_results() {
    try_every_rule(true).await;
}
