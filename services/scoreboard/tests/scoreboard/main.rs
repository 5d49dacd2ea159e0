//! Scoreboards, and the page that shows them.

use gps_testing::{Caller, Server, Services, lines, text};
use gps_testing_boards::{SETTINGS, Settings, add_boards};
use serde_json::json;

use gps_testing::{assert_holds, event, front_page, import, small_event};

/// Imports fill the ladders, and the front page is one more way to read them.
fn with_min_boards(min_boards: i32) -> impl AsyncFn(&mut Services) + Copy {
    async move |services| {
        add_boards(services, Settings { min_boards, ..SETTINGS }).await;
        let settings =
            gps_web::Settings { name: "Club".to_owned(), openapi: json!({}), ..Default::default() };
        let pages = gps_web::start(settings, |name| services.link(name));
        services.add_pages(pages);
    }
}

fn start() -> Server {
    Server::of(with_min_boards(16))
}

/// The whole ladder, once it is shown that every way of reading it agrees.
async fn agreed_ladder(visitor: &Caller) -> Vec<String> {
    let all = visitor.ranks("imp?pageSize=500").await;
    assert_eq!(visitor.ranks("imp").await, all[..10]);
    assert_eq!(visitor.ranks("imp?offset=7&pageSize=2").await, all[7..9]);

    let (mut paged, mut token) = (Vec::new(), String::new());
    while paged.is_empty() || !token.is_empty() {
        let page = visitor.get(&format!("/v1/scoreboards/imp?pageSize=7&pageToken={token}")).await;
        paged.extend(lines(&page.ok()["entries"], &["rank", "player", "average", "played"]));
        token = text(&page.ok()["nextPageToken"]);
    }
    assert_eq!(paged, all);

    let page = front_page(visitor).await;
    for (place, line) in all.iter().enumerate() {
        let [rank, name, ..] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let whois = visitor.get(&format!("/v1/players/{name}")).await.ok();
        let standings =
            lines(&whois["standings"], &["ladder", "rank", "player", "average", "played"]);
        assert_eq!(standings[0], format!("imp {line}"));
        let start = place.saturating_sub(2).min(all.len() - 5);
        assert_eq!(
            visitor.ranks(&format!("imp?around={name}&pageSize=5")).await,
            all[start..][..5]
        );
        assert_eq!(page.contains(&format!(" {rank} {name} ")), place < 10, "{line} in {page}");
    }
    all
}

#[tokio::test]
async fn equal_figures_share_a_rank_and_a_negative_one_ranks_like_any_other() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = event("Ties", &[("d;B", "e;f", 420), ("c;a", "g;h", 430), ("i;j", "k;l", 400)]);
    import(&organiser, "", file).await.ok();
    let ranks = [
        "1 k 1 1",
        "1 l 1 1",
        "3 a 0.5 1",
        "3 B 0.5 1",
        "3 c 0.5 1",
        "3 d 0.5 1",
        "7 e -0.5 1",
        "7 f -0.5 1",
        "7 g -0.5 1",
        "7 h -0.5 1",
        "11 i -1 1",
        "11 j -1 1",
    ];
    assert_eq!(agreed_ladder(&organiser).await, ranks);
}

#[tokio::test]
async fn four_players_with_equal_figures_all_rank_first_and_the_next_fifth() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", small_event("Tuesday")).await.ok();
    let top = ["1 Ann 10 1", "1 Bob 10 1", "1 Gus 10 1", "1 Hal 10 1", "5 Cy -10 1"];
    assert_eq!(organiser.ranks("imp?pageSize=5").await, top);
}

#[tokio::test]
async fn every_view_of_a_ladder_agrees_before_and_after_a_ban_and_a_restart() {
    let mut server = start();
    let admin = server.official("root", "admin").await;
    let names =
        ["a", "b", "c", "d", "e", "f"].map(|t| (format!("{t}N;{t}S"), format!("{t}E;{t}W")));
    let scores = [1430, 680, 650, 650, -100, -800];
    let tables: Vec<_> = names.iter().zip(scores).map(|((ns, ew), s)| (&**ns, &**ew, s)).collect();
    import(&admin, "", event("Six tables", &tables)).await.ok();
    let before = agreed_ladder(&admin).await;
    assert_eq!(before[..5], ["1 fE 15.8 1", "1 fW 15.8 1", "3 aN 15 1", "3 aS 15 1", "5 eE 8.8 1"]);

    admin.post("/v1/players/fE/ban", json!({})).await.ok();
    let banned = agreed_ladder(&admin).await;
    assert_eq!(banned[..4], ["1 fW 15.8 1", "2 aN 15 1", "2 aS 15 1", "4 eE 8.8 1"]);
    assert_eq!(admin.get("/v1/players/fE").await.ok()["standings"], json!([]));
    admin.get("/v1/scoreboards/imp?around=fE").await.refused(404, "fE is not on the imp");

    server.restart(&[]);
    assert_eq!(agreed_ladder(&admin).await, banned);
    admin.post("/v1/players/fE/unban", json!({})).await.ok();
    assert_eq!(agreed_ladder(&admin).await, before);
}

#[tokio::test]
async fn provisional_players_come_after_all_the_others() {
    let mut server = Server::of(with_min_boards(2));
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", small_event("Tuesday")).await.ok();
    let level = event("Friday", &[("Cy;Di", "Ida;Jo", 0), ("Kay;Lu", "Max;Ned", 0)]);
    import(&organiser, "", level).await.ok();
    let top = async || {
        let page = organiser.get("/v1/scoreboards/imp?pageSize=3").await.ok();
        lines(&page["entries"], &["rank", "player", "average", "provisional"])
    };
    assert_eq!(top().await, ["1 Cy -5 false", "1 Di -5 false", "3 Ann 10 true"]);
    server.restart_as(with_min_boards(1));
    assert_eq!(top().await, ["1 Ann 10 false", "1 Bob 10 false", "1 Gus 10 false"]);
}

#[tokio::test]
async fn the_page_says_how_to_begin_and_then_shows_names_as_text() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    assert_holds(&front_page(&organiser).await, "gps import examples/club-night.pbn");

    import(&organiser, "", small_event("Tuesday").replace("Ann", "<b>Ann")).await.ok();
    assert_holds(&front_page(&organiser).await, "1 &lt;b&gt;Ann provisional +10.00 1");
    let missing = organiser.get("/nowhere").await;
    assert_eq!(missing.status, 404);
    assert_holds(&missing.text, "There is no such page.");
}

#[tokio::test]
async fn a_page_that_cannot_be_is_refused_with_the_cause() {
    let server = start();
    for (query, status, cause) in [
        ("rubber", 404, "try imp, imp-robots, mp"),
        ("imp?pageSize=-1", 400, "the page size is negative"),
        ("imp?offset=-1", 400, "the offset is negative"),
        ("imp?offset=1&pageToken=1", 400, "only one of"),
        ("imp?around=nobody", 404, "there is no player"),
    ] {
        server.visitor().get(&format!("/v1/scoreboards/{query}")).await.refused(status, cause);
    }
    assert!(server.visitor().ranks("imp?pageToken=9223372036854775807").await.is_empty());
}
