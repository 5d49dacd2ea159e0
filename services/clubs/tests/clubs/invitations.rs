//! Links that a manager hands over, and claims to old results.

use gps_testing::{Caller, Club, PAIRS, PASSWORD, Reply, Server, lines, text};
use serde_json::json;

use crate::{members, ranking, start, undo};

async fn invite(club: &Club, name: &str) -> String {
    club.manager.post(&club.path("/members"), json!({"fullName": name})).await.ok();
    let path = club.path(&format!("/members/{name}/invitation"));
    text(&club.manager.post(&path, json!({})).await.ok()["token"])
}

async fn register(server: &Server, name: &str, token: &str) -> Reply {
    let body = json!({"name": name, "password": PASSWORD, "invitation": token});
    server.visitor().post("/v1/players", body).await
}

async fn join(server: &Server, club: &Club, name: &str, token: &str) -> Caller {
    let account = server.visitor().with_login(&register(server, name, token).await.ok());
    account.post(&club.path("/accept"), json!({"token": token})).await.ok();
    account
}

#[tokio::test]
async fn an_invitation_works_once_while_registration_is_closed_and_brings_the_results() {
    let (server, club) = start().await;
    let event = club.play("2026-01-06", PAIRS).await;
    let admin = server.official("admin", "admin").await;
    admin.post("/v1/registration", json!({"open": false})).await.ok();
    let token = invite(&club, "Ann Lee").await;
    let path = &format!("/v1/invitations/{token}");
    assert_eq!(server.visitor().get(path).await.ok()["fullName"], "Ann Lee");

    let ann = join(&server, &club, "annlee", &token).await;
    assert_eq!(ranking(&ann, &event).await[0], "annlee 87.5");
    assert_eq!(
        members(&club, &["player", "fullName", "hasAccount"]).await[0],
        "annlee Ann Lee true"
    );
    server.visitor().get(path).await.refused(404, "link");
    register(&server, "again", &token).await.refused(404, "link");
    club.member.post(&club.path("/accept"), json!({"token": token})).await.refused(404, "link");

    let late = invite(&club, "Bob Ray").await;
    server.execute("UPDATE players.links SET expires_at = now()").await;
    register(&server, "bob", &late).await.refused(404, "link");
    let removed = invite(&club, "Cy Young").await;
    club.manager.send("delete", &club.path("/members/Cy Young"), "").await.ok();
    register(&server, "cy", &removed).await.refused(404, "link");
}

#[tokio::test]
async fn a_manager_resets_only_an_account_that_the_club_made_and_that_has_nothing_else() {
    let (server, club) = start().await;
    let ann = join(&server, &club, "ann", &invite(&club, "Ann Lee").await).await;
    let link = async |name: &str| {
        club.manager.post(&club.path(&format!("/members/{name}/password-link")), json!({})).await
    };
    let set = async |link: &serde_json::Value| {
        let body = json!({"token": link["token"], "password": "a new password"});
        server.visitor().post("/v1/password/set", body).await
    };
    link("oak.member").await.refused(403, "must ask an admin");
    let first = link("ann").await.ok();
    set(&first).await.ok();
    set(&first).await.refused(404, "link");
    ann.refresh("").await.refused(401, "has ended");
    let ann = ann.with_login(&ann.log_in("ann", "a new password").await.ok());

    // A link that was made before she joined another club is no good after it.
    let second = link("ann").await.ok();
    let elm = Club::new(&server, "elm").await;
    elm.admit(&ann, "CLUB_ROLE_MEMBER").await;
    set(&second).await.refused(404, "link");
    link("ann").await.refused(403, "must ask an admin");
    ann.send("delete", &elm.path("/members/ann"), "").await.ok();
    link("ann").await.ok();
    let admin = server.official("admin", "admin").await;
    admin.post("/v1/players/ann/role", json!({"role": "ROLE_ORGANISER"})).await.ok();
    link("ann").await.refused(403, "must ask an admin");
}

#[tokio::test]
async fn a_claim_waits_for_the_manager_and_the_full_name_is_then_still_found() {
    let (server, club) = start().await;
    let event = club.play("2026-01-06", PAIRS).await;
    let found = club.member.get(&club.path("/guests?search=lee")).await.ok();
    assert_eq!(
        lines(&found["guests"], &["name", "events", "lastPlayed"]),
        ["Ann Lee 1 2026-01-06"]
    );
    let claim = club.member.post(&club.path("/claims"), json!({"guest": "ann lee"})).await.ok();
    let path = &club.path(&format!("/claims/{}", text(&claim["id"])));
    for impatient in [&club.member, &club.director] {
        impatient.post(path, json!({"approve": true})).await.refused(403, "manager");
    }
    assert_eq!(club.manager.get(&club.path("/home")).await.ok()["claims"], 1);
    assert_eq!(ranking(&club.member, &event).await[0], "Ann Lee 87.5");

    club.manager.post(path, json!({"approve": true})).await.ok();
    assert_eq!(ranking(&club.member, &event).await[0], "oak.member 87.5");
    let search = async || {
        let page = server.visitor().get("/v1/scoreboards/mp?search=ann lee").await.ok();
        lines(&page["entries"], &["player", "fullName"])
    };
    gps_testing::eventually(search, ["oak.member Ann Lee"]).await;
    let next = club.play("2026-01-13", PAIRS).await;
    assert_eq!(ranking(&club.member, &next).await[0], "oak.member 87.5");

    let partner = club.member.post(&club.path("/claims"), json!({"guest": "Bob Ray"})).await.ok();
    let path = &club.path(&format!("/claims/{}", text(&partner["id"])));
    club.manager.post(path, json!({"approve": true})).await.refused(409, "they are two people");
    undo(&club, "approve claim").await.ok();
    assert_eq!(ranking(&club.member, &next).await[0], "Ann Lee 87.5");
}

#[tokio::test]
async fn an_admin_makes_and_deletes_accounts_while_registration_is_closed() {
    let (server, _club) = start().await;
    let admin = server.official("admin", "admin").await;
    admin.post("/v1/registration", json!({"open": false})).await.ok();
    let made = admin.post("/v1/accounts", json!({"name": "ann", "fullName": "Ann Lee"})).await.ok();
    admin.log_in("ann", &text(&made["password"])).await.ok();
    admin.send("delete", "/v1/players/ann", "").await.ok();
    admin.get("/v1/players/ann").await.refused(404, "ann");
}
