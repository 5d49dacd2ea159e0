//! What is fitted and when, and that the service gives the figures of the files.

use gps_testing::{Caller, PASSWORD, Server, Table, claim, eventually};
use serde_json::json;

use super::{agree, fitted, ladder, season};
use crate::{assert_holds, import};

#[tokio::test]
async fn the_service_and_gps_rate_agree_in_any_order_and_after_a_correction_and_a_merge() {
    let (server, mut files) = (Server::start(), season());
    let organiser = server.official("org", "organiser").await;
    for place in [3, 6, 0, 5, 1, 4, 2] {
        import(&organiser, "", files[place].clone()).await.ok();
    }
    let first = agree(&organiser, &files).await;
    assert!(first.values().any(|line| line.ends_with("false")), "{first:?}");

    // The first night, which came third, had a wrong score.
    let (rest, _) = files[0].trim_end().rsplit_once(' ').unwrap();
    files[0] = format!("{rest} 2220\n");
    import(&organiser, "?replace=3", files[0].clone()).await.ok();
    let corrected = agree(&organiser, &files).await;
    assert_ne!(corrected, first);

    // One merge is in a recap, and the other in travellers, of two who play on different nights.
    let apart = |name: &String| [0, 2, 4, 6].iter().all(|&own| !files[own].contains(name.as_str()));
    let weak = (60..68)
        .map(|id| format!("p{id}"))
        .find(|name| first.contains_key(name) && apart(name))
        .unwrap();
    for (guest, into) in [("Newcomer", "p9"), (&weak, "p8")] {
        organiser.post(&format!("/v1/guests/{guest}/merge"), json!({"into": into})).await.ok();
        files.iter_mut().for_each(|file| *file = file.replace(guest, into));
    }
    assert_eq!(agree(&organiser, &files).await.len(), first.len() - 2);

    organiser.send("delete", "/v1/events/2", "").await.ok();
    agree(&organiser, &files[..6]).await;
    assert_holds(&server.operate(&["check"]).ok(), "ratings equal a new fit (fitted: 1,");
    let ladder = organiser.get("/v1/scoreboards/rating").await.ok();
    assert_eq!(ladder["ladder"]["minPlayed"], gps_rating::constants::MIN_BOARDS);

    let taken = organiser.post("/v1/ladders/rating", json!({"scoring": "SCORING_MP"})).await;
    taken.refused(409, "rating is one of the service's own ladders");

    for (table, change) in [("players", "rating = 99"), ("histories", "expected[1] = 9900")] {
        let own = "SELECT id FROM players.people WHERE name = 'p8'";
        server
            .execute(&format!("UPDATE ratings.{table} SET {change} WHERE player_id = ({own})"))
            .await;
        let check = server.operate(&["check"]);
        check.failed("faults: 1");
        assert_holds(&check.stdout, "p8 (~");
        server.execute("INSERT INTO ratings.marks (club) VALUES (NULL)").await;
        fitted(&organiser, "").await;
    }
}

#[tokio::test]
async fn a_failed_fit_leaves_the_last_ratings_standing_and_says_so() {
    let metrics =
        std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let (server, files) = (Server::with(&[("GPS_METRICS_LISTEN", &metrics)]), season());
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", files[0].clone()).await.ok();
    let before = agree(&organiser, &files[..1]).await;

    server.execute("UPDATE duplicate.boards SET method = 'damaged' WHERE id = 1").await;
    import(&organiser, "", files[1].clone()).await.ok();
    eventually(async || organiser.get("/v1/rating").await.ok()["failed"].clone(), true).await;
    assert_eq!(ladder(&organiser, "rating").await, before);
    let counted = Caller::at(&format!("http://{metrics}")).get("/metrics").await.text;
    assert_holds(&counted, "gps_rating_fits_total{outcome=\"failed\"} 1");

    server.execute("UPDATE duplicate.boards SET method = 'mp' WHERE id = 1; UPDATE ratings.fits SET retry_at = now()").await;
    agree(&organiser, &files[..2]).await;
}

#[tokio::test]
async fn a_stream_of_events_cannot_keep_the_fit_running() {
    let (server, files) = (Server::start(), season());
    let organiser = server.official("org", "organiser").await;
    let owe = async |minutes: u32| {
        let rest = format!("rest_until = now() + interval '{minutes} minutes'");
        server.execute(&format!("UPDATE ratings.fits SET {rest} WHERE club IS NULL")).await;
    };
    fitted(&organiser, "").await;
    owe(9).await;
    import(&organiser, "", files[0].clone()).await.ok();
    let rated = async || ladder(&organiser, "rating").await.len();
    eventually(rated, 32).await;
    assert_eq!(
        server.count("ratings.fits WHERE rest_until > now() + interval '5 minutes'").await,
        1
    );

    // With more owed than that, only a club's own rating is fitted, night after night.
    owe(60).await;
    super::clubs::new_club(&organiser, "oaks").await;
    for file in &files[1..3] {
        import(&organiser, "?club=oaks", file.clone()).await.ok();
        fitted(&organiser, "oaks").await;
    }
    assert_eq!(rated().await, 32);
    owe(9).await;
    eventually(async || rated().await > 64, true).await;
}

#[tokio::test]
async fn house_tables_count_and_self_hosted_ones_do_not() {
    let server = Server::start();
    let mut tables = Vec::new();
    for name in ["a", "b"] {
        let table = Table::new(&server, name).await;
        let play = table.deal("IMP").await;
        table.finish(&play, &claim(&play, "4S", 9 + tables.len() as u8)).await;
        tables.push(table);
    }
    let (visitor, hurry) =
        (server.visitor(), "UPDATE ratings.fits SET rest_until = now(), fitted_at = NULL");
    let settle = async || {
        let is_fitted = async || {
            server.execute(hurry).await;
            visitor.get("/v1/rating").await.ok()["upToDate"].clone()
        };
        eventually(is_fitted, true).await;
    };
    settle().await;
    assert_eq!(
        (server.count("duplicate.results").await, server.count("ratings.players").await),
        (2, 0)
    );

    // The same results, as if from the house, and with a robot in one seat.
    server
        .execute(
            "UPDATE duplicate.results SET source = 'SOURCE_HOUSE', west = CASE id WHEN 1 THEN -3 ELSE west END;
             INSERT INTO duplicate.marks (board_id) SELECT id FROM duplicate.boards",
        )
        .await;
    settle().await;
    eventually(async || ladder(&visitor, "rating").await.len(), 7).await;
    let night = &visitor.get("/v1/players/a.E/rating").await.ok()["nights"][0];
    assert_eq!([&night["title"], &night["partner"]["name"]], ["Ranked boards", "Robot, version 1"]);

    // What is kept of a player is in their export, and goes with their account.
    let north = &tables[0].players[0];
    assert_holds(&north.get("/v1/me/export").await.text, "rated night");
    north.post("/v1/me/delete", json!({"password": PASSWORD})).await.ok();
    assert_eq!(server.count("ratings.histories").await, 6);
    settle().await;
    assert_eq!(server.count("ratings.histories").await, 6);
    eventually(async || ladder(&visitor, "rating").await.len(), 6).await;
}
