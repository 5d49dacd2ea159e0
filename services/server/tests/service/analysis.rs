//! Double-dummy analysis and the robot field, in the service and in `gps`.

use gps_bridge::{Card, Deal, Outcome, parse_list};
use gps_testing::{Caller, Server, Terminal, eventually_solved, lines, text};
use serde_json::Value;

use crate::{assert_holds, import};

/// North has all the tricks but East's two aces. East leads away from one, and loses it.
const GAME: &str = r#"[Event "Pairs"]
[Board "1"]
[Scoring "IMP"]
[North "Nora"]
[Deal "N:AKQJT98.K.K.AKQJ 2.A5432.A5432.32 7654.QJT.QJT.T98 3.9876.9876.7654"]
[Declarer "N"]
[Contract "3NT"]
[Result "12"]
[Auction "N"]
3NT AP
[Play "E"]
H2 HT H6 HK
*
"#;
const SLIP: &str = "East's ♥2 cost 1 trick; best: ♠2 ♥A ♦A ♣32";
const PAR: &str = "Par: NS +460, 3NT+2 by NS";

async fn board(viewer: &Caller) -> Value {
    viewer.get("/v1/boards/1").await.ok()
}

fn terminal_with_game() -> Terminal {
    let terminal = Terminal::new("http://127.0.0.1:1");
    std::fs::write(terminal.folder().join("game.pbn"), GAME).unwrap();
    terminal
}

#[test]
fn analyse_gives_makeable_tricks_par_and_the_cards_that_cost() {
    let terminal = terminal_with_game();
    let board = terminal.gps(&["analyse", "game.pbn", "--json"]).json()["boards"][0].take();
    assert_eq!(
        [&board["tricks"]["S"]["S"], &board["tricks"]["N"]["NT"], &board["parNs"]],
        [11, 11, 460]
    );
    assert_eq!(
        lines(&board["results"][0]["slips"], &["index", "seat", "card", "cost"]),
        ["0 E H2 1"]
    );
    let printed = terminal.gps(&["analyse", "game.pbn"]).ok();
    [PAR, SLIP].iter().for_each(|part| assert_holds(&printed, part));

    std::fs::write(terminal.folder().join("bare.pbn"), GAME.replace("[Deal", "[Note")).unwrap();
    terminal.gps(&["analyse", "bare.pbn"]).failed("bare.pbn: the file has no deal");
}

#[test]
fn replay_shows_par_and_goes_to_the_card_that_cost() {
    let terminal = terminal_with_game();
    let screen = terminal.screen(&["replay", "game.pbn"], &[]);
    screen.expect("Par: NS +460").press("s").expect(SLIP);
}

#[test]
fn autoplay_plays_each_deal_legally_and_the_same_for_a_seed() {
    let terminal = Terminal::new("http://127.0.0.1:1");
    let deals = terminal.gps(&["shuffle", "--boards", "2", "--seed", "5"]).ok();
    std::fs::write(terminal.folder().join("deals.pbn"), deals).unwrap();
    let played = terminal.gps(&["autoplay", "deals.pbn", "--seed", "3", "--json"]).json();
    assert_eq!(lines(&played["records"], &["number"]), ["1", "2"]);
    for game in played["records"].as_array().unwrap() {
        let list =
            |field| Vec::from_iter(game[field].as_array().unwrap().iter().map(text)).join(" ");
        let deal: Deal = text(&game["deal"]).parse().unwrap();
        let cards: Vec<Card> = parse_list(&list("cards")).unwrap();
        let (dealer, calls) =
            (text(&game["dealer"]).parse().unwrap(), parse_list(&list("calls")).unwrap());
        let outcome = Outcome::replay(&deal, dealer, &calls, &cards, None).unwrap();
        assert_eq!(outcome.score_ns(text(&game["vulnerable"]).parse().unwrap()), game["scoreNs"]);
    }

    let again = terminal.gps(&["autoplay", "deals.pbn", "--seed", "3", "--to", "pbn"]).ok();
    std::fs::write(terminal.folder().join("again.pbn"), again).unwrap();
    assert_eq!(terminal.gps(&["convert", "again.pbn", "--json"]).json(), played);
    let bid = terminal.gps(&["autoplay", "deals.pbn", "--bid-only", "--json"]).json();
    assert_eq!(bid["records"][0]["calls"], played["records"][0]["calls"]);
    assert_eq!(lines(&bid["records"], &["cards", "tricks"]), ["[] null"; 2]);
}

#[tokio::test]
async fn a_deal_is_analysed_once_and_what_waited_while_analysis_was_off_is_caught_up() {
    let mut server = Server::start();
    let organiser = server.official("olga", "organiser").await;
    import(&organiser, "", GAME).await.ok();
    import(&organiser, "", GAME.replace("Pairs", "Again").replace("\"1\"", "\"2\"")).await.ok();
    assert_eq!(server.count("duplicate.analyses WHERE tricks IS NULL").await, 1);
    assert_eq!(board(&organiser).await["analysis"], Value::Null);

    server.restart(&[("GPS_ANALYSIS", "on")]);
    let slips =
        async || board(&organiser).await["results"][0]["review"]["slips"][0]["card"].clone();
    eventually_solved(slips, "H2").await;
    let shown = Terminal::new(&server.url()).gps(&["board", "1"]).ok();
    [PAR, SLIP, "3NT by N (Nora), 12 tricks:"].iter().for_each(|part| assert_holds(&shown, part));
    // The same deal with North-South vulnerable.
    assert_eq!(organiser.get("/v1/boards/2").await.ok()["analysis"]["parNs"], 660);
    organiser.send("delete", "/v1/events/1", "").await.ok();
}

#[tokio::test]
async fn a_correction_has_a_new_deal_analysed_and_a_changed_play_reviewed_again() {
    let deal = "N:AKQJT98.K.K.AKQJ 2.A5432.A5432.32 7654.QJT.QJT.T98 3.9876.9876.7654";
    let game = |deal: &str, lead: &str| {
        format!(
            "[Event \"Pairs\"]\n[Board \"1\"]\n[Scoring \"IMP\"]\n[North \"Nora\"]\n[Deal \"{deal}\"]\n\
             [Declarer \"N\"]\n[Contract \"3NT\"]\n[Result \"11\"]\n[Auction \"N\"]\n3NT AP\n\
             [Play \"E\"]\n{lead} HT H6 HK\n*\n"
        )
    };
    let mut server = Server::with(&[("GPS_ANALYSIS", "on")]);
    let organiser = server.official("org", "organiser").await;
    let board = async || organiser.get("/v1/boards/1").await.ok();
    let slips = async || {
        let review = board().await["results"][0]["review"].take();
        review.is_object().then(|| lines(&review["slips"], &["card"]).join(" "))
    };
    import(&organiser, "", game(deal, "H2")).await.ok();
    eventually_solved(slips, Some("H2".to_owned())).await;
    eventually_solved(async || board().await["analysis"]["parNs"].take(), 460).await;

    // With analysis off, whatever a board still shows was kept.
    server.restart(&[("GPS_ANALYSIS", "off")]);
    import(&organiser, "?replace=1", game(deal, "H2").replace("Nora", "Nora\"]\n[Stage \"A"))
        .await
        .ok();
    assert_eq!(slips().await.as_deref(), Some("H2"));
    import(&organiser, "?replace=1", game(deal, "H3")).await.ok();
    assert_eq!(slips().await, None);
    server.restart(&[("GPS_ANALYSIS", "on")]);
    eventually_solved(slips, Some("H3".to_owned())).await;

    // North now has the ace of diamonds, and so a slam.
    let redealt = deal.replace("K.K.AKQJ", "K.A.AKQJ").replace("A5432.32", "K5432.32");
    server.restart(&[("GPS_ANALYSIS", "off")]);
    import(&organiser, "?replace=1", game(&redealt, "H3")).await.ok();
    assert_eq!((slips().await, board().await["analysis"].take()), (None, Value::Null));
    server.restart(&[("GPS_ANALYSIS", "on")]);
    eventually_solved(async || board().await["analysis"]["parNs"].take(), 990).await;
    eventually_solved(slips, Some("H3".to_owned())).await;
    assert_eq!(lines(&board().await["results"], &["id"]), ["1"]);
}
