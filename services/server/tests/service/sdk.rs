//! How the SDK stays logged in.

use std::os::unix::fs::PermissionsExt;

use futures_util::future::join_all;
use gps_sdk::v1::GetMeRequest;
use gps_sdk::{Client, Error, Home};
use gps_testing::{PASSWORD, Server, eventually};
use serde_json::{Value, json};
use tempfile::TempDir;

async fn me(client: &Client) -> Result<String, Error> {
    Ok(client.call(async |api| api.players().get_me(GetMeRequest {}).await).await?.name)
}

#[tokio::test]
async fn programs_that_share_a_home_renew_one_login_between_them() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    server.player("ann").await;
    let client = || Client::new(&server.url())?.with_home(Home::new(folder.path()));
    client().unwrap().log_in("ann", PASSWORD).await.unwrap();
    let file = folder.path().join("logins.json");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    // A token that is due for renewal, and one that the service refuses.
    for (renewals, (field, value)) in
        (1..).zip([("refreshAfter", json!(0)), ("accessToken", json!("x"))])
    {
        let mut kept: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        kept["logins"][server.url()][field] = value;
        std::fs::write(&file, kept.to_string()).unwrap();
        let programs: Vec<Client> = (0..6).map(|_| client().unwrap()).collect();
        for name in join_all(programs.iter().map(me)).await {
            assert_eq!(name.unwrap(), "ann");
        }
        assert_eq!(
            server.count("players.refresh_tokens WHERE spent_at IS NOT NULL").await,
            renewals
        );
    }
}

#[tokio::test]
async fn a_login_that_has_ended_is_forgotten_and_one_that_cannot_be_ended_is_kept() {
    let mut server = Server::start();
    server.player("ann").await;
    let client = Client::new(&server.url()).unwrap();
    client.log_in("ann", PASSWORD).await.unwrap();
    server.execute("UPDATE players.logins SET ended = true").await;
    eventually(async || matches!(me(&client).await, Err(Error::Refused(_))), true).await;
    assert_eq!(client.name().await, None);

    client.log_in("ann", PASSWORD).await.unwrap();
    server.stop();
    assert!(matches!(client.log_out().await, Err(Error::Unreachable { .. })));
    assert_eq!(client.name().await.unwrap(), "ann");
}

#[tokio::test]
async fn a_program_keeps_its_account_when_another_logs_in_from_the_same_home() {
    let (server, folder) =
        (Server::with(&[("GPS_ACCESS_TOKEN_SECONDS", "2")]), TempDir::new().unwrap());
    let client =
        || Client::new(&server.url()).unwrap().with_home(Home::new(folder.path())).unwrap();
    let (ann, bob) = (client(), client());
    for (client, name) in [(&ann, "ann"), (&bob, "bob")] {
        server.player(name).await;
        client.log_in(name, PASSWORD).await.unwrap();
    }
    let renewed = async || {
        assert_eq!(me(&ann).await.unwrap(), "ann");
        server.count("players.refresh_tokens WHERE spent_at IS NOT NULL").await > 0
    };
    eventually(renewed, true).await;
    ann.log_out().await.unwrap();
    assert_eq!(client().name().await.unwrap(), "bob");
}
