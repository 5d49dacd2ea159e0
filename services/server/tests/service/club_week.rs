//! A club run from the shell, its front page, and two clubs that are alike in all but their results.

use gps_testing::{
    Club, PAIRS, Run, Server, Terminal, assert_holds, eventually, front_page, lines, night, shown,
    text,
};
use serde_json::json;

async fn settle(server: &Server) {
    let marks = "(SELECT 1 FROM duplicate.marks UNION ALL SELECT 1 FROM clubs.marks
        UNION ALL SELECT 1 FROM ratings.marks) AS marks";
    eventually(|| server.count(marks), 0).await;
}

#[tokio::test]
async fn a_club_is_run_from_the_shell() {
    let server = Server::start();
    server.official("meg", "organiser").await;
    let (meg, ann) = (Terminal::new(&server.url()), Terminal::new(&server.url()));
    let write = |name, content: &str| std::fs::write(meg.folder().join(name), content).unwrap();
    write("members.csv", "First name;Surname;Number\r\nAnn;Lee;101\r\nBob;Ray;102\r\n");
    write("night.xml", &night("Tuesday Pairs", "2026-01-06", PAIRS));
    meg.shell(
        "gps login meg
        gps clubs create oak --name 'Oak Bridge Club' --time-zone Europe/London
        gps club oak load members.csv
        gps import night.xml --club oak
        gps ladders set cup --club oak --scoring mp --best 8 --min-nights 1
        gps club oak schedule 'Tuesday Pairs' 2026-01-06 19:30 --weekly
        gps club oak news 'Bring a cake'",
    )
    .ok();
    let link = meg.gps(&["club", "oak", "invite", "Ann Lee"]).ok();
    ann.gps(&["register", "annlee", "--invitation", link.trim()]).ok();
    ann.gps(&["correct", "1", "--tricks", "11"]).failed("director");
    meg.gps(&["correct", "1", "--ruling", "-620", "--reason", "Slow play"]).ok();
    assert_holds(&ann.gps(&["board", "1"]).ok(), "-620*");
    let log = ann.gps(&["club", "oak", "log", "--json"]).json();
    assert_holds(&text(&log["changes"][0]["detail"]), "Slow play");
    meg.gps(&["club", "oak", "undo", &text(&log["changes"][0]["id"])]).ok();

    settle(&server).await;
    eventually(async || server.visitor().ranks("cup?search=ann lee").await, ["1 annlee 87.5 1"])
        .await;
    let home = ann.gps(&["club", "oak"]).ok();
    for part in ["Oak Bridge Club", "Tuesday Pairs", "19:30", "Ann Lee", "87.50%", "Bring a cake"] {
        assert_holds(&home, part);
    }
    assert_holds(&ann.gps(&["ladders", "show", "cup", "--club", "oak", "--csv"]).ok(), "Ann Lee");
}

#[tokio::test]
async fn a_server_makes_one_club_its_front_page_and_the_clubs_site_frames_its_results() {
    let server = Server::with(&[("GPS_CLUB", "oak"), ("GPS_HIDE_GAMES", "yahtzee,skirmish,set")]);
    let visitor = server.visitor();
    // The club is yet to be made.
    front_page(&visitor).await;
    let club = Club::new(&server, "oak").await;
    club.change(json!({"name": "Oak <b>Club", "origins": ["https://oak.example"]})).await;
    club.play("2026-01-06", PAIRS).await;
    let front = front_page(&visitor).await;
    assert_holds(&front, "Oak &lt;b&gt;Club");
    assert_holds(&front, "87.50%");
    assert!(!front.contains("Yahtzee") && !front.contains("Skirmish"), "{front}");

    let policy = async |path| {
        let answer = visitor.request("get", path).send().await.unwrap();
        format!("{:?}", Vec::from_iter(answer.headers().get_all("content-security-policy")))
    };
    let framed = policy("/clubs/oak/embed").await;
    assert_holds(&framed, "frame-ancestors https://oak.example");
    assert_eq!(framed.matches("frame-ancestors").count(), 1, "a browser obeys every policy");
    assert_holds(&policy("/clubs/oak").await, "frame-ancestors 'none'");
    assert_holds(&shown(&visitor, "/clubs/oak/embed").await, "Ann Lee");
    club.change(json!({"membersOnly": true})).await;
    for path in ["/", "/clubs/oak/embed"] {
        assert_holds(&shown(&visitor, path).await, "for its members only");
    }
}

#[tokio::test]
async fn two_clubs_with_the_same_names_numbers_and_titles_stay_apart_through_a_backup() {
    let server = Server::start();
    let [ann, cy, ed, gus] = ["Ann Lee#101;Bob Ray#102", PAIRS[1], PAIRS[2], PAIRS[3]];
    let mut paths = vec!["/v1/scoreboards/mp?pageSize=100".to_owned()];
    for (id, pairs) in [("oak", [ann, cy, ed, gus]), ("elm", [gus, ed, cy, ann])] {
        let club = Club::new(&server, id).await;
        let post = async |tail, body| club.manager.post(&club.path(tail), body).await.ok();
        post("/members", json!({"fullName": "Bob Ray", "number": "102"})).await;
        post("/news", json!({"text": "Bring a cake"})).await;
        post(
            "/calendar",
            json!({"title": "Pairs", "day": "2026-01-06", "time": "19:30", "weekly": true}),
        )
        .await;
        let terms = json!({"title": "Championship", "series": "Tuesday Pairs", "best": 1});
        let season = club.season("championship", terms).await;
        let event = club.play("2026-01-06", pairs).await;
        club.give(&club.member, "Ann Lee").await;
        club.director.post(&club.path("/claims"), json!({"guest": "Cy Young"})).await.ok();
        paths.extend([format!("/v1/ladders/{season}/season"), format!("/v1/events/{event}")]);
        paths.extend(
            ["/home", "/members", "/claims", "/log", "/guests"].map(|tail| club.path(tail)),
        );
    }
    let admin = server.official("admin", "admin").await;
    admin.post("/v1/results/1/correct", json!({"tricks": 11})).await.ok();
    admin.post("/v1/ladders/elm.championship/close", json!({})).await.ok();
    settle(&server).await;
    let found = async |ladder: &str| {
        let page = admin.get(&format!("/v1/scoreboards/{ladder}")).await.ok();
        lines(&page["entries"], &["player", "average"])
    };
    eventually(|| found("championship?search=ann"), ["oak.member 62.5"]).await;
    eventually(|| found("elm.championship?search=ann"), ["elm.member 12.5"]).await;
    eventually(|| found("mp?search=bob"), ["Bob Ray 62.5", "Bob Ray 12.5"]).await;
    server.operate(&["check"]).ok();

    let mut copy = Server::start();
    copy.stop();
    let backup = server.operate(&["backup", "-"]).ok();
    Run::of(&mut copy.command(&["restore", "-"]), backup.as_bytes()).ok();
    copy.restart(&[]);
    copy.operate(&["check"]).ok();
    let again = copy.visitor().with_login(&json!({"accessToken": admin.access_token}));
    for path in &paths {
        eventually(async || again.get(path).await.ok() == admin.get(path).await.ok(), true).await;
    }

    // The log came with it, and can still undo.
    let log = again.get("/v1/clubs/oak/log").await.ok();
    let undo = format!("/v1/clubs/oak/log/{}/undo", text(&log["changes"][0]["id"]));
    again.post(&undo, json!({})).await.ok();
    eventually(|| again.ranks("championship?search=ann"), ["1 oak.member 87.5 1"]).await;
    settle(&copy).await;
    copy.execute("UPDATE clubs.standings SET figure = 99 WHERE figure > 80").await;
    assert_ne!(copy.operate(&["check"]).code, Some(0));
}
