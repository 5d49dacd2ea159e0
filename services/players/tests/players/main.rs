//! Accounts, logins, whois, roles and bans.

use futures_util::future::join_all;
use gps_testing::{Caller, PASSWORD, Server, eventually, text};
use serde_json::json;

fn start() -> Server {
    Server::of(async |_| {})
}

#[tokio::test]
async fn a_name_is_taken_in_any_letter_case_and_must_be_well_formed() {
    let server = start();
    let visitor = server.player("Ann").await;
    let register = async |body| visitor.post("/v1/players", body).await;
    register(json!({"name": "aNN", "password": PASSWORD})).await.refused(409, "aNN is taken");
    for (name, cause) in [
        ("A", "from 2 to 24"),
        (&"a".repeat(25), "from 2 to 24"),
        ("~1", "may hold only"),
        ("Åsa", "may hold only"),
        ("-ann", "start with a letter"),
    ] {
        register(json!({"name": name, "password": PASSWORD})).await.refused(400, cause);
    }
    for (field, value, cause) in [
        ("password", "short", "from 8 to 256"),
        ("email", "bob.example", "not an e-mail address"),
        ("fullName", "Bob\u{1b}[2J", "control character U+001B"),
        ("fullName", "B\0b", "control character U+0000"),
        ("fullName", &"b".repeat(101), "limit of 100"),
    ] {
        let mut body = json!({"name": "bob", "password": PASSWORD});
        body[field] = value.into();
        register(body).await.refused(400, cause);
    }
    assert_eq!(server.count("players.members WHERE NOT players.is_robot(id)").await, 1);

    visitor.log_in("ANN", PASSWORD).await.ok();
    for (name, password) in [("ann", "wrong horse"), ("bob", PASSWORD), ("a\0", PASSWORD)] {
        visitor.log_in(name, password).await.refused(401, "the name or the password is wrong");
    }
}

#[tokio::test]
async fn whois_shows_an_e_mail_address_only_to_players() {
    let server = start();
    let (ann, bob) = (server.player("Ann").await, server.player("Bob").await);
    let update = async |body: &str| ann.send("patch", "/v1/me", body).await.ok();
    update(r#"{"fullName": "Ann O'Hara; --", "email": "ann@club.example"}"#).await;

    let public = server.visitor().get("/v1/players/ANN").await.ok();
    assert_eq!([&public["name"], &public["fullName"]], ["Ann", "Ann O'Hara; --"]);
    assert_eq!(public.get("email"), None);
    let by_id = bob.get(&format!("/v1/players/~{}", text(&public["id"]))).await.ok();
    assert_eq!(by_id["email"], "ann@club.example");

    let changed = update(r#"{"email": ""}"#).await;
    assert_eq!([&changed["fullName"], &changed["email"]], ["Ann O'Hara; --", ""]);
    bob.get("/v1/players/cy").await.refused(404, "there is no player \"cy\"");
}

#[tokio::test]
async fn a_logout_survives_a_restart_and_everyone_else_stays_logged_in() {
    let mut server = start();
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    let ann_elsewhere = ann.with_login(&ann.log_in("ann", PASSWORD).await.ok());
    ann.log_out().await.ok();
    for _ in 0..2 {
        ann.get("/v1/me").await.refused(401, "this login has ended");
        ann.refresh("").await.refused(401, "this login has ended");
        assert_eq!(bob.get("/v1/me").await.ok()["name"], "bob");
        assert_eq!(ann_elsewhere.get("/v1/me").await.ok()["name"], "ann");
        server.restart(&[]);
    }
    bob.refresh("").await.ok();
}

#[tokio::test]
async fn a_refresh_token_works_once() {
    let server = start();
    let ann = server.player("ann").await;
    let renewed = ann.with_login(&ann.refresh("").await.ok());
    ann.refresh("").await.refused(401, "has been used");

    let at_once = join_all((0..8).map(|_| renewed.refresh(""))).await;
    assert_eq!(at_once.iter().filter(|reply| reply.status == 200).count(), 1, "{at_once:?}");
}

#[tokio::test]
async fn a_refresh_with_the_same_request_id_gets_the_same_answer_for_a_minute() {
    let server = start();
    let ann = server.player("ann").await;
    let first = ann.refresh("retry-1").await.ok();
    assert_eq!(ann.refresh("retry-1").await.ok(), first);
    ann.refresh("retry-2").await.refused(401, "has been used");

    server.execute("UPDATE players.refresh_tokens SET spent_at = spent_at - interval '61 s'").await;
    ann.refresh("retry-1").await.refused(401, "has been used");
    ann.with_login(&first).refresh("").await.ok();
}

#[tokio::test]
async fn an_expired_or_altered_token_is_refused_with_the_cause() {
    let server = Server::of(async |services| services.add_players(1).await);
    let (mut ann, bob) = (server.player("ann").await, server.player("bob").await);
    eventually(async || ann.get("/v1/me").await.status, 401).await;
    let renaming = ann.send("patch", "/v1/me", r#"{"name": "anne"}"#).await;
    renaming.refused(401, "the access token has expired");
    assert_eq!(server.count("players.members WHERE name = 'anne'").await, 0);

    let (anns, bobs) = (ann.access_token.unwrap(), bob.access_token.unwrap());
    let (claims, signature) = (bobs.rsplit_once('.').unwrap().0, anns.rsplit_once('.').unwrap().1);
    ann.access_token = Some(format!("{claims}.{signature}"));
    ann.get("/v1/me").await.refused(401, "not one that this service gave out");

    server.execute("UPDATE players.refresh_tokens SET expires_at = now()").await;
    ann.refresh("").await.refused(401, "the refresh token has expired");
}

#[tokio::test]
async fn a_new_password_ends_the_other_logins() {
    let server = start();
    let ann = server.player("ann").await;
    let elsewhere = ann.with_login(&ann.log_in("ann", PASSWORD).await.ok());
    let change = async |old| {
        ann.post("/v1/me/password", json!({"oldPassword": old, "newPassword": "crème brûlée"}))
            .await
    };
    change("wrong horse").await.refused(403, "the old password is wrong");
    elsewhere.get("/v1/me").await.ok();

    change(PASSWORD).await.ok();
    ann.get("/v1/me").await.ok();
    elsewhere.get("/v1/me").await.refused(401, "ended");
    ann.log_in("ann", PASSWORD).await.refused(401, "wrong");
    ann.log_in("ann", "cre\u{300}me bru\u{302}le\u{301}e").await.ok();
}

#[tokio::test]
async fn a_change_of_role_holds_at_once() {
    let server = start();
    let (admin, ann) = (server.official("root", "admin").await, server.player("ann").await);
    for (role, status) in [("ROLE_ORGANISER", 200), ("ROLE_PLAYER", 403)] {
        let changed = admin.post("/v1/players/ann/role", json!({"role": role})).await.ok();
        assert_eq!(changed["role"], role);
        assert_eq!(ann.get("/v1/guests").await.status, status);
    }
    admin.post("/v1/players/ann/role", json!({})).await.refused(400, "the role must be");
}

#[tokio::test]
async fn whois_is_kept_in_memory_until_its_person_changes_but_never_for_whoever_changed_them() {
    let server = start();
    let (ann, bob) = (server.player("ann").await, server.player("bob").await);
    let (admin, visitor) = (server.official("root", "admin").await, server.visitor());
    let full_name =
        async |viewer: &Caller| text(&viewer.get("/v1/players/ann").await.ok()["fullName"]);

    // With triggers off, the process cannot hear of a change, as it may not yet have of another's.
    let round = std::cell::Cell::new(0);
    let is_remembered = async || {
        let before = full_name(&bob).await;
        let change = format!(
            "SET session_replication_role = replica;
             UPDATE players.members SET full_name = 'Ann {}' WHERE name = 'ann'",
            round.replace(round.get() + 1)
        );
        server.execute(&change).await;
        (full_name(&visitor).await, full_name(&bob).await) == (before.clone(), before)
    };
    for changer in [&ann, &admin] {
        eventually(&is_remembered, true).await;
        assert_eq!(full_name(changer).await, format!("Ann {}", round.get() - 1));
    }

    server.execute("UPDATE players.members SET full_name = 'Ann Lee' WHERE name = 'ann'").await;
    eventually(|| full_name(&visitor), "Ann Lee").await;
    ann.send("patch", "/v1/me", r#"{"name": "anne"}"#).await.ok();
    visitor.get("/v1/players/ann").await.refused(404, "no player");
    bob.send("patch", "/v1/me", r#"{"name": "ann"}"#).await.ok();
    assert_eq!(full_name(&visitor).await, "");
}
