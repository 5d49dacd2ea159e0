//! The pages without JavaScript, and what the API has for their sake.

mod lobby;

use gps_testing::shown;
use gps_testing::{Caller, PASSWORD, Server, Table, claim, lines, text};
use gps_testing_boards::{SETTINGS, add_boards, add_directory};
use reqwest::Response;
use serde_json::json;

use gps_testing::{EXAMPLE, assert_holds, event, import, small_event, words};

fn start() -> Server {
    Server::of(async |services| {
        add_boards(services, SETTINGS).await;
        add_directory(services).await;
        services.add(&["gps.v1.Archive"], &gps_archive::start(services.platform.clone()));
        services.add(&["gps.v1.Hill"], &gps_hill::start(services.platform.clone(), 0));
        let settings = gps_web::Settings {
            name: "Harbour <Club>".to_owned(),
            openapi: gps_gateway::openapi(),
            ..Default::default()
        };
        let pages = gps_web::start(settings, |name| services.link(name));
        services.add_pages(pages);
    })
}

async fn send(
    visitor: &Caller,
    verb: &str,
    path: &str,
    headers: &[(&str, &str)],
    body: &str,
) -> Response {
    let request = visitor.request(verb, path).body(body.to_owned());
    headers
        .iter()
        .fold(request, |request, &(name, value)| request.header(name, value))
        .send()
        .await
        .unwrap()
}

fn header(answer: &Response, name: &str) -> String {
    answer.headers().get(name).map_or("", |value| value.to_str().unwrap()).to_owned()
}

fn cookie_of(answer: &Response) -> String {
    header(answer, "set-cookie").split(';').next().unwrap().to_owned()
}

async fn log_in(visitor: &Caller, name: &str) -> String {
    let answer =
        send(visitor, "post", "/login", &[], &format!("name={name}&password={PASSWORD}")).await;
    assert_eq!(answer.status(), 303);
    cookie_of(&answer)
}

/// The status and the text of a page, to the browser that has this cookie.
async fn read(visitor: &Caller, path: &str, cookie: &str) -> (u16, String) {
    let answer = send(visitor, "get", path, &[("cookie", cookie)], "").await;
    (answer.status().as_u16(), answer.text().await.unwrap())
}

#[tokio::test]
async fn the_top_ten_is_light_and_not_sent_again_until_it_changes() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", std::fs::read(EXAMPLE).unwrap()).await.ok();
    let page = organiser.get("/").await.text;
    assert_holds(&page, "<title>Top ten · Harbour &lt;Club&gt;</title>");

    let loaded = page
        .split('"')
        .filter(|part| [".css", ".js", ".svg"].iter().any(|end| part.ends_with(end)));
    let (mut bytes, mut files) = (0, 0);
    for path in loaded.chain(["/"]) {
        let answer = send(&organiser, "get", path, &[("accept-encoding", "br, gzip")], "").await;
        assert_eq!(header(&answer, "content-encoding"), "gzip");
        assert_holds(&header(&answer, "content-security-policy"), "default-src 'none'");
        let again =
            send(&organiser, "get", path, &[("if-none-match", &header(&answer, "etag"))], "").await;
        assert_eq!(again.status(), 304, "{path}");
        (bytes, files) = (bytes + answer.bytes().await.unwrap().len(), files + 1);
    }
    assert!(files == 4 && bytes < 60_000, "{files} files have {bytes} bytes");

    let tag = header(&send(&organiser, "get", "/", &[], "").await, "etag");
    import(&organiser, "", small_event("Tuesday")).await.ok();
    assert_eq!(send(&organiser, "get", "/", &[("if-none-match", &tag)], "").await.status(), 200);
}

#[tokio::test]
async fn an_open_board_and_an_address_are_only_for_those_who_may_see_them() {
    let server = start();
    let (visitor, table) = (server.visitor(), Table::new(&server, "a").await);
    server.player("ninth").await;
    table.players[0].send("patch", "/v1/me", r#"{"email": "north@club.example"}"#).await.ok();
    let play = table.deal("MP").await;
    table.finish(&play, &claim(&play, "7NT", 2)).await;

    let of_board = ["/boards/1", "/boards/1/tables/1", "/boards/1/pbn", "/boards/1/lin"];
    let of_player = ["/players/a.N", "/players/a.N/boards"];
    let (north, ninth) = (log_in(&visitor, "a.N").await, log_in(&visitor, "ninth").await);
    for path in of_board.into_iter().chain(of_player) {
        assert_holds(&read(&visitor, path, &north).await.1, "7N");
        for cookie in ["", &ninth] {
            let (status, page) = read(&visitor, path, cookie).await;
            assert_eq!(status, if of_board.contains(&path) { 403 } else { 200 }, "{path}");
            assert!(!page.contains("7N"), "{path}: {page}");
        }
    }
    assert_holds(&read(&visitor, "/players/a.N", &north).await.1, "Your open boards");
    assert_holds(&read(&visitor, "/players/a.N", &ninth).await.1, "north@club.example");
    assert!(!shown(&visitor, "/players/a.N").await.contains("club.example"));
}

#[tokio::test]
async fn a_login_is_renewed_and_ended_but_not_from_another_site() {
    let (server, form) = (start(), format!("name=ann&password={PASSWORD}"));
    let visitor = server.visitor();
    server.player("ann").await;
    let wrong = send(&visitor, "post", "/login", &[], "name=ann&password=wrong horse").await;
    assert_eq!((wrong.status().as_u16(), cookie_of(&wrong).as_str()), (403, ""));
    for (next, onward) in [
        ("/lobby", "/lobby"),
        ("//club.example", "/players/~1"),
        ("/%5Cclub.example", "/players/~1"),
    ] {
        let headers = [("origin", &*server.url())];
        let answer =
            send(&visitor, "post", "/login", &headers, &format!("{form}&next={next}")).await;
        assert_eq!(header(&answer, "location"), onward);
        assert_holds(&header(&answer, "set-cookie"), "HttpOnly; SameSite=Lax");
    }

    // An access token that is refused, as one that has run out is.
    let stale = log_in(&visitor, "ann").await.replacen('=', "=x", 1);
    let renew = async || cookie_of(&send(&visitor, "get", "/", &[("cookie", &stale)], "").await);
    let cookie = renew().await;
    assert_eq!(renew().await, cookie, "a second tab");
    for foreign in
        [("origin", "https://club.example"), ("origin", "null"), ("sec-fetch-site", "same-site")]
    {
        for path in ["/login", "/logout", "/events/upload"] {
            let answer = send(&visitor, "post", path, &[foreign, ("cookie", &cookie)], &form).await;
            assert_holds(&answer.text().await.unwrap(), "sent from another site");
        }
    }
    assert_holds(&read(&visitor, "/", &cookie).await.1, "Log out");
    assert_eq!(read(&visitor, "/events/upload", &cookie).await.0, 403);
    send(&visitor, "post", "/logout", &[("cookie", &cookie)], "").await;
    assert_holds(&read(&visitor, "/", &cookie).await.1, "Log in");
}

#[tokio::test]
async fn an_events_ranking_agrees_with_its_traveller_after_a_void() {
    let server = start();
    let admin = server.official("root", "admin").await;
    let tables = [("Ann;Bob", "Cy;Di", 420), ("Ed;Flo", "Gus;Hal", 170), ("Ida;Jo", "Kay;Lu", -50)];
    import(&admin, "?scoring=SCORING_MP", event("Tuesday", &tables)).await.ok();
    admin.post("/v1/results/1/void", json!({"reason": "fouled"})).await.ok();
    let results = admin.get("/v1/events/1").await.ok();
    let top = text(&results["boards"][0]["results"][1]["pointsNs"]);
    let ranking = lines(&results["ranking"], &["rank", "id", "average"]);
    assert_eq!((ranking.len(), &ranking[0]), (4, &format!("1 3 {top}")));
}

#[tokio::test]
async fn a_refused_upload_says_why_and_keeps_its_file() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let cookie = log_in(&organiser, "org").await;
    let upload = async |file: &str| {
        let headers =
            [("cookie", &*cookie), ("content-type", "multipart/form-data; boundary=edge")];
        let part = "Content-Disposition: form-data; name=\"file\"; filename=\"club.pbn\"";
        let form = format!("--edge\r\n{part}\r\n\r\n{file}\r\n--edge--\r\n");
        let answer = send(&organiser, "post", "/events/upload", &headers, &form).await;
        format!("{} {}", answer.status().as_u16(), words(&answer.text().await.unwrap()))
    };
    let unscored = upload(&small_event("Tuesday").replace("[Scoring \"IMP\"]\n", "")).await;
    assert!(unscored.starts_with("400 "), "{unscored}");
    assert_holds(&unscored, "does not say how it is scored");
    assert_holds(&unscored, "try club.pbn again");
    assert_holds(&upload(&"%".repeat((8 << 20) + 1)).await, "limit of 8 MiB");
    assert_holds(
        &upload(&event("Friday", &[("", "", 50), ("", "", 90)])).await,
        "names no players",
    );
}

#[tokio::test]
async fn a_ladder_is_paged_and_searched() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let pairs: Vec<String> = (0..30).map(|pair| format!("Åsa{pair};Bo{pair}")).collect();
    let tables = Vec::from_iter((0..15).map(|at| (&*pairs[at], &*pairs[at + 15], 100 * at as i32)));
    import(&organiser, "", event("Tuesday", &tables)).await.ok();
    let all = organiser.ranks("imp?pageSize=100").await;
    let wanted = Vec::from_iter(all.iter().filter(|line| line.contains(" Åsa2")).cloned());
    assert_eq!(organiser.ranks("imp?search=åSA2&pageSize=100").await, wanted);
    assert_eq!(organiser.ranks("imp?search=åSA2&offset=10").await, wanted[10..]);

    let rows = async |path| shown(&organiser, path).await.matches(" provisional ").count() - 1;
    assert_eq!([rows("/ladders/imp").await, rows("/ladders/imp?from=51").await], [50, 10]);
    assert_eq!(rows("/ladders/imp?search=%C3%A5sa2").await, 11);
    assert_holds(&shown(&organiser, "/players?search=bo29").await, "Bo29");
}

#[tokio::test]
async fn a_yahtzee_game_shows_its_card_and_what_is_unknown_is_not_found() {
    let server = start();
    let ann = server.player("ann").await;
    let mut game = gps_yahtzee::Game::new(gps_yahtzee::Rules::Forced);
    for category in gps_yahtzee::Category::ALL {
        game.roll(gps_yahtzee::Keep::NONE, "2 3 4 5 6".parse().unwrap()).unwrap();
        game.score(category).unwrap();
    }
    ann.send("post", "/v1/yahtzee/games?date=2026-03-01", game.log().unwrap().to_bytes())
        .await
        .ok();
    assert_holds(&ann.get("/yahtzee").await.text, "/yahtzee/2026-03-01/1");
    let page = shown(&ann, "/yahtzee/2026-03-01/1").await;
    assert_holds(&page, "Large straight 11 2 3 4 5 6 40");
    assert_holds(&page, "Total 110");
    assert_holds(&page, "turn 1, roll 1 Chose to score ones Best: score large straight");
    assert_holds(&shown(&ann, "/api").await, "GET /v1/yahtzee/games/{date}/{id} anyone GetGame");

    for (path, cause) in [
        ("/yahtzee/2026-03-02/1", "There is no game 1"),
        ("/yahtzee/2026-02-28/2199023255553", "There is no game"),
        ("/players/%3Cb%3E", "There is no player &quot;&lt;b&gt;&quot;"),
        ("/boards/x", "There is no board"),
        ("/events/7/pairs/1", "There is no event 7"),
        ("/ladders/rubber", "try imp"),
    ] {
        let (status, page) = read(&ann, path, "").await;
        assert_eq!(status, 404, "{path}");
        assert_holds(&page, cause);
        assert_holds(&page, "Find a player");
    }
}

#[tokio::test]
async fn a_ruling_is_marked_and_an_event_and_a_ladder_download() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", gps_testing::case("split.pbn")).await.ok();
    for path in ["/boards/1", "/events/1/travellers", "/events/1/pairs/6", "/players/Cal Dune"] {
        assert_holds(&shown(&organiser, path).await, "ruling: NS −50; EW −420");
    }
    assert_holds(&organiser.get("/boards/1/pbn").await.text, "NS -50; EW -420");

    let file = send(&organiser, "get", "/events/1/file?format=usebio", &[], "").await;
    assert_eq!(header(&file, "content-disposition"), "attachment; filename=\"event-1.xml\"");
    assert_holds(&file.text().await.unwrap(), "<PLAYER_NAME>Cal Dune</PLAYER_NAME>");
    assert_eq!(organiser.get("/events/1/matches").await.status, 404);
    let ladder = organiser.get("/ladders/mp/csv").await.text;
    assert_eq!(ladder.lines().count(), 13);
    assert_holds(&ladder, "\r\n1,Ivy Marsh,");
}

#[tokio::test]
async fn an_account_is_made_and_changed_on_the_web() {
    let server = start();
    let visitor = server.visitor();
    let short = send(&visitor, "post", "/register", &[], "name=ann&password=short").await;
    assert_eq!(short.status(), 400);
    assert_holds(&short.text().await.unwrap(), "value=\"ann\"");
    let form = format!("name=ann&password={PASSWORD}&next=/tables/7?seat=N");
    let made = send(&visitor, "post", "/register", &[], &form).await;
    assert_eq!(header(&made, "location"), "/tables/7?seat=N");

    let cookie = cookie_of(&made);
    let post = async |path: &str, form: &str| {
        send(&visitor, "post", path, &[("cookie", &cookie)], form).await.status()
    };
    assert_eq!(post("/account", "name=ann&full_name=Ann <Lee>&email=").await, 303);
    assert_holds(&read(&visitor, "/account", &cookie).await.1, "Ann &lt;Lee&gt;");
    assert_eq!(post("/account/password", "old=wrong horse&new=battery staple").await, 403);
    assert_eq!(post("/account/password", &format!("old={PASSWORD}&new=battery staple")).await, 303);
    visitor.log_in("ann", "battery staple").await.ok();
    assert_eq!(read(&visitor, "/account", "").await.0, 403);
}
