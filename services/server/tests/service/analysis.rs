//! Double-dummy analysis and the robot field, in the service and in `gps`.

use gps_bridge::{Card, Deal, Outcome, parse_list};
use gps_testing::{Caller, Server, Table, Terminal, claim, eventually, lines, text};
use serde_json::{Value, json};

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
    eventually(slips, "H2").await;
    let shown = Terminal::new(&server.url()).gps(&["board", "1"]).ok();
    [PAR, SLIP, "3NT by N (Nora), 12 tricks:"].iter().for_each(|part| assert_holds(&shown, part));
    // The same deal with North-South vulnerable.
    assert_eq!(organiser.get("/v1/boards/2").await.ok()["analysis"]["parNs"], 660);
    organiser.send("delete", "/v1/events/1", "").await.ok();
}

#[tokio::test]
async fn replicas_share_the_robot_field_and_the_analysis_which_stay_as_secret_as_the_deal() {
    let settings = [("GPS_ANALYSIS", "on"), ("GPS_ROBOT_FIELD", "2"), ("GPS_BOARD_PLACES", "2")];
    let server = Server::with(&settings);
    let _replica = server.beside(&settings);
    let table = Table::new(&server, "a").await;
    let play = table.deal("IMP").await;
    eventually(|| server.count("duplicate.open_boards WHERE robot_tables = 2 AND taken = 1"), 1)
        .await;
    eventually(|| server.count("duplicate.analyses WHERE tricks IS NOT NULL"), 1).await;

    let north = &table.players[0];
    north.get("/v1/boards/1").await.refused(403, "still being played");
    assert_eq!(north.get("/v1/players/robot-5/results").await.ok()["boards"], json!([]));

    let first = table.finish(&play, &claim(&play, "7NT", 0)).await["board"].take();
    assert_eq!(lines(&first["results"], &["north"]), ["robot-5", "robot-5", "a.N"]);
    assert_eq!(first["results"][0]["bots"], json!(["N", "E", "S", "W"]));
    assert_eq!(first["analysis"]["makeable"].as_array().unwrap().len(), 4);
    server.visitor().get("/v1/boards/1").await.refused(403, "still being played");
    assert_eq!(server.visitor().get("/v1/players/a.N/results").await.ok()["boards"], json!([]));

    let average =
        async || north.get("/v1/players/a.N").await.ok()["standings"][0]["average"].clone();
    eventually(async || text(&average().await), text(&first["results"][2]["pointsNs"])).await;
    assert!(north.ranks("imp-robots").await.is_empty());
    server.operate(&["check"]).ok();
}
