//! Pages that show what a command prints, or what the robots have worked out.

use gps_bridge_files::RecordFile;
use gps_testing::{Server, Table, Terminal, eventually_solved, lines, play_out, shown, text};
use serde_json::json;

use crate::{EXAMPLE, assert_holds, import, small_event};

#[tokio::test]
async fn an_events_ranking_is_that_of_its_file_and_follows_merges() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    let (file, fields) = (std::fs::read(EXAMPLE).unwrap(), ["rank", "id", "boards", "average"]);
    let tally = Terminal::new(&server.url()).gps(&["tally", EXAMPLE, "--json"]).json();
    let preview = import(&organiser, "?dryRun=true", file.clone()).await.ok();
    assert_eq!(lines(&preview["ranking"], &fields), lines(&tally["ranking"], &fields));
    assert_eq!(
        server.count("events.events").await + server.count("players.people WHERE guest").await,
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
    eventually_solved(async || holds("/boards/2", "Par NS +460: 3NT+2 by N").await, true).await;
    let told = "East plays ♥ 2. That cost 1 trick; best was ♠ 2 ♥ A ♦ A ♣ 3 ♣ 2.";
    eventually_solved(async || holds("/boards/2/tables/2?step=5", told).await, true).await;
}
