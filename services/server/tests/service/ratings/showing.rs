//! The rating on pages, and in the commands.

use std::fs;

use gps_testing::{Browser, Server, Terminal, shown};

use super::{RECAP, agree, season};
use crate::{assert_holds, import};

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
    // A history is centred on everyone, and the present rating on those who have met enough opponents.
    assert!(
        (night["after"].as_f64().unwrap() - rating).abs() < 0.05 && night["before"].is_number()
    );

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

    let browser = Browser::start(&server).await;
    for (name, path, part) in [
        ("rating-ladder", "/ladders/rating", "main table"),
        ("rating-player", "/players/p1", "#rating svg"),
        ("rating-event", "/events/5", "#expected table"),
        ("rating-explained", "/rating", "#method"),
    ] {
        browser.open(path).await;
        assert!(browser.has(part).await, "{path} has no {part}");
        browser.check_on_phone(name).await;
    }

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

#[test]
fn a_copy_of_a_recap_under_another_name_counts_once() {
    let terminal = Terminal::new("not a service");
    let recap = "date,player1,player2,percent\n2024-02-01,a,b,60\n2024-02-01,c,d,40\n";
    for name in ["autumn.csv", "copy.csv"] {
        fs::write(terminal.folder().join(name), recap).unwrap();
    }
    let once = terminal.gps(&["rate", "autumn.csv"]).ok();
    assert_eq!(terminal.gps(&["rate", "autumn.csv", "copy.csv"]).ok(), once);
}
