//! The rating in the service, beside `gps rate`.

use std::collections::BTreeMap;
use std::fs;

use gps_testing::{
    Caller, PASSWORD, Server, Table, Terminal, claim, eventually, lines, shown, text,
};
use gps_testing_seasons::clubs::{Club, IMPS};
use gps_testing_seasons::files::pbn;
use serde_json::{Value, json};

use crate::{assert_holds, import};

/// Three weeks of a club with one night at matchpoints and one at IMPs, and then a recap.
fn season() -> Vec<String> {
    let nights = Club { weeks: 3, ..IMPS }.simulate(1).nights;
    Vec::from_iter(nights.iter().map(pbn).chain([RECAP.to_owned()]))
}

const RECAP: &str = "\
date,title,player1,player2,direction,boards,percent
2024-02-01,Recap,p1,p50,NS,24,61.5
2024-02-01,Recap,p2,Newcomer,NS,24,38.5
2024-02-01,Recap,p4,p5,EW,21,44
2024-02-01,Recap,p6,p7,EW,21,56
";

async fn fitted(viewer: &Caller, club: &str) {
    let state = async || viewer.get(&format!("/v1/rating?club={club}")).await.ok();
    eventually(async || state().await["upToDate"].clone(), true).await;
}

/// Each line of a scoreboard, by name.
async fn ladder(viewer: &Caller, id: &str) -> BTreeMap<String, String> {
    let page = viewer.get(&format!("/v1/scoreboards/{id}?pageSize=500")).await.ok();
    let line = |one: &Value| {
        let figures = [&one["average"], &one["beside"][0], &one["played"], &one["provisional"]];
        (text(&one["player"]), figures.map(text).join(" "))
    };
    page["entries"].as_array().unwrap().iter().map(line).collect()
}

fn rate<'a>(files: impl Iterator<Item = &'a String>) -> Value {
    let (terminal, mut arguments) =
        (Terminal::new("not a service"), vec!["rate".to_owned(), "--json".into()]);
    for (number, file) in files.enumerate() {
        fs::write(terminal.folder().join(number.to_string()), file).unwrap();
        arguments.push(number.to_string());
    }
    terminal.gps(&Vec::from_iter(arguments.iter().map(String::as_str))).json()
}

fn players(rated: &Value) -> BTreeMap<String, String> {
    let figures = lines(&rated["players"], &["rating", "uncertainty", "boards", "provisional"]);
    lines(&rated["players"], &["name"]).into_iter().zip(figures).collect()
}

/// The service must give the figures of these files, in either order. It returns them.
async fn agree(viewer: &Caller, files: &[String]) -> BTreeMap<String, String> {
    let rated = rate(files.iter());
    assert_eq!(rate(files.iter().rev()), rated);
    fitted(viewer, "").await;
    eventually(async || ladder(viewer, "rating").await, players(&rated)).await;

    let fields = ["boards", "expected", "low", "high", "actual"];
    for event in viewer.get("/v1/events").await.ok()["events"].as_array().unwrap() {
        let ours = viewer.get(&format!("/v1/events/{}/rating", text(&event["id"]))).await.ok();
        let theirs = rated["events"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["date"] == event["date"])
            .unwrap();
        let scores = Value::from_iter(
            ours["pairs"].as_array().unwrap().iter().map(|pair| pair["score"].clone()),
        );
        let [mut scores, mut expected] =
            [&scores, &theirs["pairs"]].map(|pairs| lines(pairs, &fields));
        scores.sort();
        expected.sort();
        assert_eq!((text(&ours["strength"]), scores), (text(&theirs["strength"]), expected));
    }
    players(&rated)
}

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
async fn pages_and_commands_show_a_rating_night_by_night() {
    let server = Server::start();
    let (organiser, files) = (server.official("org", "organiser").await, season());
    for file in &files {
        import(&organiser, "", file.clone()).await.ok();
    }
    let all = agree(&organiser, &files).await;
    let own = organiser.get("/v1/players/p1/rating").await.ok();
    let (night, rating) = (&own["nights"][0], own["rating"].as_f64().unwrap());
    assert_eq!([&night["title"], &night["partner"]["name"]], ["Recap", "p50"]);
    assert_eq!((&night["after"], &night["before"].is_number()), (&own["rating"], &true));

    let expected = night["score"]["expected"].as_f64().unwrap();
    let page = shown(&organiser, "/players/p1").await;
    assert_holds(&page, &format!("{rating:.1}% with an equal partner"));
    assert_holds(&page, &format!("Recap with p50 expected {expected:.0}%, scored 62%, rating +"));
    assert_holds(
        &shown(&organiser, "/players/p1/rating").await,
        "Partnerships against expectation",
    );
    assert_holds(&shown(&organiser, "/events/7").await, &format!("p1 p50 {expected:.1}% 61.5%"));
    assert_holds(&shown(&organiser, "/rating").await, "The method in full");
    let front = organiser.get("/").await.text;
    let ten = front.split("id=\"rating\"").nth(1).unwrap().split("</section>").next().unwrap();
    assert!(ten.contains("Uncertainty") && !ten.contains("provisional<"), "{ten}");

    let terminal = Terminal::new(&server.url());
    assert_holds(
        &terminal.gps(&["whois", "p1"]).ok(),
        &format!("of {}, {rating:.2}% over", all.len()),
    );
    assert_holds(&terminal.gps(&["scoreboard", "rating"]).ok(), "Rating  Boards  Uncertainty");
    assert_holds(
        &terminal.gps(&["rating", "p1"]).ok(),
        &format!("p1 has a rating of {rating:.2}%"),
    );
    assert_holds(&terminal.gps(&["rating", "--event", "7"]).ok(), "p1 & p50");
    terminal.gps(&["rating", "--event", "99"]).failed("there is no event 99");
}

#[test]
fn gps_rate_names_each_faulty_row_of_a_recap() {
    let terminal = Terminal::new("not a service");
    let faults =
        ",Recap,a,b,NS,24,50\n2024-02-01,Recap,c,d,NS,24,140\n2024-02-01,Recap,e,p1,NS,24,50\n";
    fs::write(terminal.folder().join("r.csv"), format!("{RECAP}{faults}")).unwrap();
    let run = terminal.gps(&["rate", "r.csv"]);
    run.failed("r.csv:6: there is no date");
    run.failed("r.csv:7: \"140\" is not a percentage from 0 to 100");
    run.failed("r.csv:8: \"p1\" is also on line 2");
    assert_holds(
        &terminal.gps(&["rate", "r.csv", "--allow-faults", "--events"]).ok(),
        "10 players",
    );
    terminal
        .gps(&["rate", "r.csv", "--allow-faults", "--date", "2024-01-31"])
        .failed("on or before 2024-01-31");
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

async fn new_club(manager: &Caller, id: &str) {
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
    import(&manager, "", RECAP.replace(",p", ",q")).await.ok();
    let (own, others) =
        (players(&rate(files[..3].iter())), players(&rate([RECAP.replace(",p", ",q")].iter())));
    let (visitor, everyone) = (server.visitor(), own.len() + others.len());
    eventually(async || ladder(&visitor, "oaks.rating").await, own.clone()).await;
    eventually(async || ladder(&visitor, "rating").await.len(), everyone).await;
    let name = own.keys().next().unwrap();
    let whois = visitor.get(&format!("/v1/players/{name}")).await.ok();
    assert_holds(&lines(&whois["standings"], &["ladder"]).join(" "), "oaks.rating");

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
    assert_holds(&shown(&manager, &format!("/players/{name}")).await, "with an equal partner");
    fitted(&manager, "oaks").await;
    fitted(&manager, "").await;
    assert_holds(&server.operate(&["check"]).ok(), "fitted: 2,");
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
async fn house_tables_count_and_self_hosted_ones_do_not() {
    let server = Server::start();
    let mut tables = Vec::new();
    for name in ["a", "b"] {
        let table = Table::new(&server, name).await;
        let play = table.deal("IMP").await;
        table.finish(&play, &claim(&play, "4S", 9 + tables.len() as u8)).await;
        tables.push(table);
    }
    let (visitor, hurry) = (server.visitor(), "UPDATE ratings.fits SET rest_until = now()");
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
