//! The routes that each role serves by itself. A list of roles serves what its roles do.

use gps_testing::{Database, Server, operations, text};
use serde_json::Value;

/// How the facts begin that name the roles.
pub(super) const FACT: &str = "command gps-server serve: --roles may be ";

pub(super) async fn describe(roles: &[&str]) -> Vec<String> {
    let (mut server, mut facts) = (Server::on(Database::blank()), Vec::new());
    for role in roles {
        server.restart(&[("GPS_ROLES", &format!("{role},gateway"))]);
        let visitor = server.visitor();
        let document = visitor.get("/openapi.json").await.ok();
        let routes = operations(&document).map(|(verb, path, _)| (verb, path));
        for (verb, path) in routes.chain([("get", "/login"), ("get", "/readyz")]) {
            let example =
                path.split('/').map(|part| if part.starts_with('{') { "1" } else { part });
            let answer = visitor.request(verb, &Vec::from_iter(example).join("/")).send().await;
            let answer = answer.unwrap();
            // A stream that is served has no end to wait for.
            let refusal = match answer.status().is_success() {
                true => String::new(),
                false => answer.text().await.unwrap(),
            };
            let code = serde_json::from_str(&refusal).map(|error: Value| text(&error["code"]));
            let is_elsewhere = refusal.contains(" role does not run at this address");
            if !is_elsewhere && !code.is_ok_and(|code| code == "UNIMPLEMENTED") {
                facts.push(format!("role {role} serves {} {path}", verb.to_uppercase()));
            }
        }
    }
    facts
}
