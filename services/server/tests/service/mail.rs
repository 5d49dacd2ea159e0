//! Mail, through a real SMTP server.

use gps_testing::{
    Caller, Club, MailServer, PAIRS, PASSWORD, Server, assert_holds, eventually, import, night,
};
use serde_json::json;

async fn confirm(mail: &MailServer, player: &Caller, address: &str) {
    player.send("patch", "/v1/me", json!({"email": address}).to_string()).await.ok();
    player.post("/v1/me/email", json!({"password": PASSWORD})).await.ok();
    let token = json!({"token": mail.take(address).await.token()});
    player.post("/v1/email/confirm", token).await.ok();
}

#[tokio::test]
async fn a_link_to_a_new_password_goes_only_to_a_confirmed_address_and_works_once() {
    let mail = MailServer::start().await;
    let server = Server::with(&mail.settings());
    let (visitor, ann, bob) =
        (server.visitor(), server.player("ann").await, server.player("bob").await);
    bob.send("patch", "/v1/me", r#"{"email": "bob@oak.example"}"#).await.ok();
    confirm(&mail, &ann, "ann@oak.example").await;
    let forget = async |name| visitor.post("/v1/password/forgot", json!({"name": name})).await.ok();
    for name in ["bob", "bob@oak.example", "nobody@oak.example", "ANN@oak.example"] {
        assert_eq!(forget(name).await, json!({}));
    }
    let set = async |token: &str| {
        visitor.post("/v1/password/set", json!({"token": token, "password": "a new one"})).await
    };
    let expired = mail.take("ann@oak.example").await;
    server.execute("UPDATE players.links SET expires_at = now()").await;
    set(expired.token()).await.refused(404, "expired");

    forget("ann").await;
    let link = mail.take("ann@oak.example").await;
    set(link.token()).await.ok();
    set(link.token()).await.refused(404, "used");
    ann.get("/v1/me").await.refused(401, "has ended");
    visitor.log_in("ann", "a new one").await.ok();
    assert_eq!(mail.waiting(), 0);
}

#[tokio::test]
async fn a_result_is_mailed_to_those_who_ask_and_waits_while_the_mail_server_is_down() {
    let mail = MailServer::start().await;
    let mut server = Server::with(&mail.settings());
    let club = Club::new(&server, "oak").await;
    club.play("2020-01-07", PAIRS).await;
    for (member, guest) in [(&club.member, "Ann Lee"), (&club.director, "Cy Young")] {
        club.give(member, guest).await;
        confirm(&mail, member, &format!("{}@oak.example", member.name)).await;
    }
    club.member.send("patch", &club.path("/me"), r#"{"mailResults": true}"#).await.ok();

    let stopped = MailServer::start().await.settings()[0].1.to_owned();
    server.restart(&[("GPS_SMTP_URL", &stopped)]);
    let today = jiff::ZonedDateTime::now().date().to_string();
    let file = night("Pairs&#10;Bcc: thief@elm.example", &today, PAIRS);
    import(&club.director, "?club=oak", file).await.ok();
    eventually(|| server.count("players.outbox WHERE tries > 0"), 1).await;
    server.restart(&mail.settings());
    server.execute("UPDATE players.outbox SET due_at = now()").await;

    let result = mail.take("oak.member@oak.example").await;
    assert_eq!(result.link(), "/events/2");
    assert_holds(&result.headers, "Subject: Your result is in");
    assert!(!result.headers.contains("\nBcc"), "{}", result.headers);
    eventually(|| server.count("players.outbox"), 0).await;
    assert_eq!(mail.waiting(), 0);
}

#[tokio::test]
async fn with_no_mail_server_each_refusal_says_what_to_do() {
    let server = Server::start();
    let club = Club::new(&server, "oak").await;
    let forgotten = server.visitor().post("/v1/password/forgot", json!({"name": "ann"})).await;
    forgotten.refused(400, "ask your club's manager");
    club.manager.post(&club.path("/invitations"), json!({})).await.refused(400, "hand it over");
    let half_set = server.operate(&["serve", "--smtp-url", "smtp://127.0.0.1:1"]);
    half_set.failed("GPS_MAIL_FROM must be an address");
}
