//! A club's own rating, and who may see it.

use gps_testing::{Caller, PASSWORD, Server, eventually, lines, shown, text};
use serde_json::json;

use super::{RECAP, fitted, ladder, players, rate, season};
use crate::{assert_holds, import};

pub(super) async fn new_club(manager: &Caller, id: &str) {
    manager.post("/v1/clubs", json!({"id": id, "name": id, "timeZone": "UTC"})).await.ok();
}

#[tokio::test]
async fn a_club_is_rated_from_its_own_events_and_the_service_takes_only_public_ones() {
    let (server, files) = (Server::start(), season());
    let (manager, admin) =
        (server.official("manager", "organiser").await, server.official("admin", "admin").await);
    new_club(&manager, "oaks").await;
    for file in &files[..3] {
        import(&manager, "?club=oaks", file.clone()).await.ok();
    }
    let strangers =
        "date,player1,player2,percent\n2024-01-03,Ann,Bob,60\n2024-01-03,Cy,Di,40\n".to_owned();
    import(&manager, "", strangers.clone()).await.ok();
    let (own, others) = (players(&rate(files[..3].iter())), players(&rate([strangers].iter())));
    let (visitor, everyone) = (server.visitor(), own.len() + others.len());
    eventually(async || ladder(&visitor, "oaks.rating").await, own.clone()).await;
    eventually(async || ladder(&visitor, "rating").await.len(), everyone).await;
    let name = own.keys().next().unwrap();
    let whois = visitor.get(&format!("/v1/players/{name}")).await.ok();
    assert_holds(&lines(&whois["standings"], &["ladder"]).join(" "), "oaks.rating");

    assert_holds(&shown(&visitor, "/ladders/oaks.rating").await, "provisional");

    let leave_out = async |by: &Caller, is: bool| {
        by.post("/v1/clubs/oaks/rating", json!({"leftOut": is})).await
    };
    leave_out(&manager, true).await.refused(403, "admin");
    assert_eq!(leave_out(&admin, true).await.ok()["leftOut"], true);
    eventually(async || ladder(&visitor, "rating").await, others.clone()).await;
    assert_eq!(ladder(&visitor, "oaks.rating").await, own);
    leave_out(&admin, false).await.ok();
    eventually(async || ladder(&visitor, "rating").await.len(), everyone).await;

    manager.send("patch", "/v1/clubs/oaks", r#"{"membersOnly": true}"#).await.ok();
    eventually(async || ladder(&visitor, "rating").await, others).await;
    let player = format!("/v1/players/{name}/rating?club=oaks");
    for path in
        ["/v1/scoreboards/oaks.rating", "/v1/events/1/rating", "/v1/rating?club=oaks", &player]
    {
        visitor.get(path).await.refused(403, "only for its members");
        manager.get(path).await.ok();
    }
    let login = manager.request("post", "/login").body(format!("name=manager&password={PASSWORD}"));
    let login = login.send().await.unwrap();
    let cookie = login.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    let page = visitor.request("get", &format!("/players/{name}")).header("cookie", cookie);
    assert_holds(&page.send().await.unwrap().text().await.unwrap(), "with an equal partner");
    assert_eq!(visitor.get(&format!("/players/{name}/rating")).await.status, 404);
    fitted(&manager, "oaks").await;
    fitted(&manager, "").await;
    assert_holds(&server.operate(&["check"]).ok(), "fitted: 2,");
}

#[tokio::test]
async fn a_clubs_home_page_has_the_leaders_whose_ratings_are_not_provisional() {
    let server = Server::start();
    let manager = server.official("manager", "organiser").await;
    new_club(&manager, "oaks").await;
    let night = |day: u8| {
        let rows = (0..5).map(|pair| format!("2026-01-0{day},n{pair},s{pair},{}\n", 54 - 2 * pair));
        String::from_iter(rows)
    };
    let newcomers = "2026-01-04,Lucky,Luckier,70\n2026-01-04,n4,s4,30\n";
    let recap =
        format!("date,player1,player2,percent\n{newcomers}{}", [1, 2, 3].map(night).concat());
    import(&manager, "?club=oaks", recap).await.ok();
    fitted(&manager, "oaks").await;
    let home = shown(&server.visitor(), "/clubs/oaks").await;
    let (_, leaders) = home.split_once("Rating at oaks").unwrap();
    assert!(leaders.contains(" 1 n0 "), "{leaders}");
    assert!(!leaders.contains("Lucky") && !leaders.contains("Rating at"), "{leaders}");
}

#[tokio::test]
async fn a_season_takes_its_handicaps_from_the_rating_before_each_night() {
    let server = Server::start();
    let manager = server.official("manager", "organiser").await;
    new_club(&manager, "oaks").await;
    let terms =
        json!({"club": "oaks", "scoring": "SCORING_MP", "best": 2, "handicap": "HANDICAP_RATING"});
    let id = text(&manager.post("/v1/ladders/cup", terms).await.ok()["id"]);
    let night = |day: &str| format!("{day},Ann,Bob,60\n{day},Cy,Di,45\n{day},Ed,Flo,45\n");
    let recap =
        format!("date,player1,player2,percent\n{}{}", night("2026-01-06"), night("2026-01-13"));
    import(&manager, "?club=oaks", recap).await.ok();
    fitted(&manager, "oaks").await;

    let own = manager.get("/v1/players/Ann/rating?club=oaks").await.ok();
    let before = own["nights"][0]["before"].as_f64().unwrap();
    assert!(before > 51.0 && own["nights"][1]["before"] == 50.0, "{own}");
    let average =
        async || ladder(&manager, &id).await.get("Ann")?.split(' ').next().map(str::to_owned);
    eventually(average, Some(text(&json!(60.0 - (before - 50.0) / 2.0)))).await;
    let seed = format!(
        "(SELECT) AS one WHERE ratings.rating_of({}, 'oaks') = {}",
        text(&own["playerId"]),
        own["rating"]
    );
    assert_eq!(server.count(&seed).await, 1);
}

#[tokio::test]
async fn a_name_that_is_withheld_is_in_no_rating_that_the_public_sees() {
    let server = Server::start();
    let (manager, visitor) = (server.official("manager", "organiser").await, server.visitor());
    new_club(&manager, "oaks").await;
    import(&manager, "?club=oaks", RECAP.replace("p50", "Shy")).await.ok();
    fitted(&manager, "oaks").await;
    eventually(async || ladder(&visitor, "rating").await.contains_key("Shy"), true).await;
    let id = text(&visitor.get("/v1/players/Shy/rating").await.ok()["playerId"]);
    manager.send("patch", "/v1/guests/Shy", r#"{"club": "oaks", "hidden": true}"#).await.ok();

    eventually(async || ladder(&visitor, "rating").await.contains_key("Shy"), false).await;
    let of_the_club =
        ["/v1/scoreboards/oaks.rating", "/v1/events/1/rating", "/v1/players/p1/rating?club=oaks"];
    for path in of_the_club {
        assert_holds(&manager.get(path).await.text, "Shy");
    }
    for path in of_the_club.into_iter().chain(["/v1/players/p1/rating", "/players/p1", "/events/1"])
    {
        let seen = visitor.get(path).await.text;
        assert!(seen.contains("Anonymous") && !seen.contains("Shy"), "{path}: {seen}");
        assert!(!seen.contains(&format!("\"playerId\":\"{id}\"")), "{path}: {seen}");
    }
    for name in ["Shy".to_owned(), format!("~{id}")] {
        visitor.get(&format!("/v1/players/{name}/rating")).await.refused(404, "no player");
    }
}
