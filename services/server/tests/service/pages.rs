//! The pages without JavaScript, and what the API has for their sake.

use gps_bridge_files::RecordFile;
use gps_testing::{
    Caller, PASSWORD, Server, Table, Terminal, claim, eventually, lines, play_out, text,
};
use reqwest::Response;
use serde_json::json;

use crate::{EXAMPLE, assert_holds, event, import, small_event, words};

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

async fn shown(visitor: &Caller, path: &str) -> String {
    let (status, page) = read(visitor, path, "").await;
    assert_eq!(status, 200, "{path}: {page}");
    words(&page)
}

#[tokio::test]
async fn the_top_ten_is_light_and_not_sent_again_until_it_changes() {
    let server = Server::with(&[("GPS_NAME", "Harbour <Club>")]);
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
    let server = Server::start();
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
    let (server, form) = (Server::start(), format!("name=ann&password={PASSWORD}"));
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
async fn an_events_ranking_is_that_of_its_file_and_follows_merges() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    let (file, fields) = (std::fs::read(EXAMPLE).unwrap(), ["rank", "id", "boards", "average"]);
    let tally = Terminal::new(&server.url()).gps(&["tally", EXAMPLE, "--json"]).json();
    let preview = import(&organiser, "?dryRun=true", file.clone()).await.ok();
    assert_eq!(lines(&preview["ranking"], &fields), lines(&tally["ranking"], &fields));
    assert_eq!(
        server.count("duplicate.events").await + server.count("players.people WHERE guest").await,
        0
    );

    let id = text(&import(&organiser, "", file).await.ok()["event"]["id"]);
    let published = organiser.get(&format!("/v1/events/{id}")).await.ok();
    assert_eq!(lines(&published["ranking"], &fields), lines(&tally["ranking"], &fields));
    assert_holds(
        &shown(&organiser, &format!("/events/{id}/pairs/1")).await,
        "1 NS Otto Partscore Pia Yarborough 3 ♠ = by E −140 50.00%",
    );
    assert_holds(
        &shown(&organiser, &format!("/events/{id}/travellers")).await,
        "Traveller of board 2",
    );
    let player = shown(&organiser, "/players/ada finesse").await;
    assert_holds(&player, "Partners Partner Boards MP IMPs Ben Ruffle");
    assert_holds(&player, "Matchpoints: the average of");
    let last = player.split("Points").nth(1).unwrap().split("Recent boards").next().unwrap();
    let points: Vec<f64> =
        last.split(' ').filter_map(|word| word.strip_suffix('%')?.parse().ok()).collect();
    assert!(points.len() > 6 && points.is_sorted(), "the costliest come first: {points:?}");

    import(&organiser, "", small_event("Tuesday")).await.ok();
    organiser.post("/v1/guests/Ada Finesse/merge", json!({"into": "Ann"})).await.ok();
    assert_holds(&shown(&organiser, &format!("/events/{id}")).await, " Ann Ben Ruffle ");
}

#[tokio::test]
async fn an_events_ranking_agrees_with_its_traveller_after_a_void() {
    let server = Server::start();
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
    let server = Server::start();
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
    let server = Server::start();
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
async fn a_download_reads_back_and_a_costly_card_is_marked() {
    let server = Server::with(&[("GPS_BOARD_PLACES", "1"), ("GPS_ANALYSIS", "on")]);
    let (visitor, table) = (server.visitor(), Table::new(&server, "a").await);
    let play = table.deal("IMP").await;
    let (result, tricks) = play_out(&play, "1NT");
    table.finish(&play, &result).await;
    for kind in ["pbn", "lin"] {
        let file = visitor.get(&format!("/boards/1/{kind}")).await.text;
        let game = RecordFile::read(kind, file.as_bytes()).unwrap().records.remove(0);
        assert_eq!(game.deal.unwrap().to_string(), text(&play["board"]["deal"]));
        assert_eq!((game.cards.len(), game.tricks.unwrap().count()), (52, tricks));
    }

    // East leads away from an ace, and so loses it.
    let game = "[Board \"1\"]\n[Scoring \"IMP\"]\n[Declarer \"N\"]\n[Contract \"3NT\"]\n[Result \"12\"]\n\
                [Deal \"N:AKQJT98.K.K.AKQJ 2.A5432.A5432.32 7654.QJT.QJT.T98 3.9876.9876.7654\"]\n\
                [Auction \"N\"]\n3NT AP\n[Play \"E\"]\nH2 HT H6 HK\n*\n";
    import(&server.official("org", "organiser").await, "", game).await.ok();
    let holds = async |path, part| shown(&visitor, path).await.contains(part);
    eventually(async || holds("/boards/2", "Par NS +460: 3NT+2 by N").await, true).await;
    let told = "East plays ♥ 2. That cost 1 trick; best was ♠ 2 ♥ A ♦ A ♣ 3 ♣ 2.";
    eventually(async || holds("/boards/2/tables/2?step=5", told).await, true).await;
}

#[tokio::test]
async fn a_yahtzee_game_shows_its_card_and_what_is_unknown_is_not_found() {
    let server = Server::start();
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
