//! What holds for every REST route.

use gps_testing::{PASSWORD, Server, text};
use serde_json::{Value, json};

use gps_testing::{assert_holds, operations};

/// The players service is there too. The gateway itself refuses what is wrong before any other is called.
fn start() -> Server {
    Server::of(async |_| {})
}

#[tokio::test]
async fn the_document_describes_routes_and_resolves_every_reference() {
    let server = start();
    let answer = server.visitor().get("/openapi.json").await;
    let document = answer.ok();
    for reference in answer.text.split("\"$ref\":\"#").skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert_eq!(document.pointer(pointer).unwrap()["type"], "object", "{pointer}");
    }
    for (verb, path, operation) in operations(&document) {
        assert!(operation["description"].is_string(), "{verb} {path} has no comment");
    }
    let report = &document["paths"]["/v1/plays/{playId}/result"]["post"]["requestBody"];
    let fields = report["content"]["application/json"]["schema"]["properties"].as_object().unwrap();
    assert_eq!(
        Vec::from_iter(fields.keys()),
        ["calls", "cards", "claimedTricks", "alerts", "bare"]
    );
}

#[tokio::test]
async fn a_malformed_request_is_refused_with_the_cause() {
    let server = start();
    let visitor = server.visitor();
    let too_long = json!({"name": "ann", "password": PASSWORD}).to_string() + &" ".repeat(1 << 20);
    for (verb, path, body, status, cause) in [
        ("post", "/v1/players", "name=ann", 400, "the JSON body"),
        ("post", "/v1/players", "{} {}", 400, "trailing characters"),
        ("post", "/v1/players", r#"{"nmae": "ann"}"#, 400, "nmae"),
        ("post", "/v1/players", r#"{"name": 7}"#, 400, "at name"),
        ("post", "/v1/players", &"[".repeat(100_000), 400, "the JSON body"),
        ("post", "/v1/players", &too_long, 413, "limit of 1 MiB"),
        ("get", "/v1/tables?size=1", "", 400, "this route takes pageSize, pageToken"),
        ("get", "/v1/tables?pageSize=many", "", 400, "at pageSize"),
        ("get", "/v1/tables?host=a&host=b", "", 400, "given twice"),
        ("get", "/v1/players/%FF", "", 400, "not UTF-8"),
        ("get", "/v1/players/a%00b", "", 404, "there is no player"),
        ("get", "/v1/chairs", "", 404, "/openapi.json lists them"),
        ("put", "/v1/tables", "", 405, "does not take PUT"),
    ] {
        visitor.send(verb, path, body).await.refused(status, cause);
    }
    assert_eq!(server.count("players.members WHERE NOT players.is_robot(id)").await, 0);

    let error: Value = serde_json::from_str(&visitor.get("/v1/me").await.text).unwrap();
    assert_eq!(error["code"], "UNAUTHENTICATED");
    let saved = format!("\u{feff}{}\r\n", too_long.trim_end());
    assert_holds(&text(&visitor.send("post", "/v1/players", saved).await.ok()["player"]), "ann");
}
