//! What is on, the feed of it, and the news.

use gps_testing::{PAIRS, assert_holds, lines, text};
use serde_json::json;

use crate::{settle, start, undo};

#[tokio::test]
async fn a_weekly_fixture_keeps_its_time_by_the_clubs_clock_all_year() {
    let (server, club) = start().await;
    let path = &club.path("/calendar");
    let title = "Pairs, teams; END:VEVENT";
    let mut fixture = json!({"title": title, "day": "2020-01-07", "time": "7pm", "weekly": true});
    club.director.post(path, fixture.clone()).await.refused(400, "such as 19:30");
    fixture["time"] = json!("19:30");
    let entries = club.director.post(path, fixture).await.ok()["entries"].take();
    let times = lines(&entries, &["time", "startsAt"]).into_iter();
    let mut times = Vec::from_iter(times.map(|line| format!("{} {}", &line[..5], &line[17..])));
    let weeks = times.len();
    times.sort();
    times.dedup();
    assert_eq!(times, ["19:30 18:30:00Z", "19:30 19:30:00Z"]);
    assert!((52..=53).contains(&weeks));

    let feed = server.visitor().get(&club.path("/calendar.ics")).await.text;
    assert_holds(&feed, "\r\nSUMMARY:Pairs\\, teams\\; END:VEVENT\r\n");
    let cancel = club.path(&format!("/calendar/1?day={}", text(&entries[1]["day"])));
    let left = club.director.send("delete", &cancel, "").await.ok();
    assert_eq!(left["entries"][1], entries[2]);
    undo(&club, "cancel fixture").await.ok();
    assert_eq!(server.visitor().get(path).await.ok()["entries"], entries);
}

#[tokio::test]
async fn the_home_page_has_the_latest_night_played_the_leaders_and_the_news() {
    let (server, club) = start().await;
    club.play("2026-01-13", PAIRS).await;
    club.play("2026-01-06", PAIRS).await;
    club.season("cup", json!({"best": 2})).await;
    let news = &club.path("/news");
    club.director.post(news, json!({"text": "x".repeat(1001)})).await.refused(400, "1000");
    club.director.post(news, json!({"text": "No game\r\non Friday"})).await.ok();
    settle(&server).await;
    let home = server.visitor().get(&club.path("/home")).await.ok();
    assert_eq!(lines(&home["events"], &["date"]), ["2026-01-13", "2026-01-06"]);
    assert_eq!(lines(&home["leaders"][0]["entries"], &["player", "average"])[0], "Ann Lee 87.5");
    assert_eq!(lines(&home["news"], &["text"]), ["No game\non Friday"]);
}
