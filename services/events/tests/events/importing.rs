//! Importing events.

use futures_util::future::join_all;
use gps_testing::{lines, text};
use gps_testing_boards::{check, start};
use serde_json::json;

use gps_testing::{import, small_event};

#[tokio::test]
async fn an_import_makes_guests_with_results_and_no_login() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let answer = import(&organiser, "", small_event("Tuesday")).await.ok();
    assert_eq!(answer["newGuests"], json!(["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]));
    let again = import(&organiser, "", small_event("Friday").replace("Ann;Bob", "ANN;Åsa")).await;
    assert_eq!(again.ok()["newGuests"], json!(["Åsa"]));

    let visitor = server.visitor();
    let guest = visitor.get("/v1/players/ann").await.ok();
    assert_eq!((&guest["guest"], &guest["standings"][0]["played"]), (&json!(true), &json!(2)));
    assert_eq!(visitor.get("/v1/players/åSA").await.ok()["name"], "Åsa");
    visitor.log_in("Ann", "").await.refused(401, "wrong");
    let granted = gps_players::grant(&server.pool(), "Ann", gps_proto::v1::Role::Admin).await;
    gps_testing::assert_holds(&granted.unwrap_err().to_string(), "Ann is a guest");

    server.player("ann").await;
    assert_eq!(visitor.get("/v1/players/ann/results").await.ok()["boards"], json!([]));
    let results = visitor.get(&format!("/v1/players/~{}/results", text(&guest["id"]))).await.ok();
    assert_eq!(
        lines(
            &results["boards"][1]["results"],
            &["north", "west", "scoreNs", "pointsNs", "source"]
        ),
        ["Ann Di 420 10 SOURCE_IMPORTED", "Ed Hal -50 -10 SOURCE_IMPORTED"]
    );
}

#[tokio::test]
async fn the_same_content_is_imported_once_however_it_was_saved() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = small_event("Tuesday");
    let copies = [file.clone(), file.clone(), format!("\u{feff}{}", file.replace('\n', " \r\n"))];
    let answers = join_all(copies.map(|copy| import(&organiser, "", copy))).await;
    assert_eq!(answers.iter().filter(|answer| answer.ok()["unchanged"] == false).count(), 1);
    assert_eq!(organiser.ranks("imp?pageSize=1").await, ["1 Ann 10 1"]);
}

#[tokio::test]
async fn a_corrected_file_replaces_its_event_and_a_removal_takes_its_points() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let other = server.official("other", "organiser").await;
    import(&organiser, "", small_event("Tuesday")).await.ok();
    let corrected = small_event("Tuesday").replace("420", "170");
    import(&organiser, "", &*corrected).await.refused(409, "event 1 has the same title");
    import(&other, "?replace=1", &*corrected).await.refused(403, "only org, who imported it");
    import(&organiser, "?replace=7", &*corrected).await.refused(404, "there is no event 7");

    let id = text(&import(&organiser, "?replace=1", corrected).await.ok()["event"]["id"]);
    assert_eq!(organiser.ranks("imp?pageSize=1").await, ["1 Ann 6 1"]);
    import(&other, "?new=true&scoring=SCORING_MP", small_event("Tuesday")).await.ok();
    assert_eq!(organiser.ranks("mp?pageSize=1").await, ["1 Ann 100 1"]);

    organiser.send("delete", &format!("/v1/events/{id}"), "").await.ok();
    assert!(organiser.ranks("imp").await.is_empty());
    let events = organiser.get("/v1/events").await.ok();
    assert_eq!(lines(&events["events"], &["scoring", "importedBy"]), ["SCORING_MP other"]);
    check(&server).await;
}

#[tokio::test]
async fn an_import_that_fails_leaves_nothing() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = small_event("Tuesday");
    for (bytes, cause) in [
        ("", "club.pbn: the file is empty"),
        ("Dear all,\nsee you on Tuesday.\n", "club.pbn: this is not a PBN, LIN or USEBIO file"),
        ("Rank,Names\n1,Ann & Bob\n", "club.pbn: the recap has no column date"),
        ("[Board \"1\"]\n[Contract \"?\"]\n", "the file has no results"),
        (&file.replace("[Scoring \"IMP\"]\n", ""), "does not say how it is scored"),
    ] {
        import(&organiser, "?fileName=club.pbn", bytes).await.refused(400, cause);
    }
    let too_long = file.clone() + &" ".repeat(64 << 20);
    import(&organiser, "", too_long).await.refused(413, "limit of 64 MiB");

    // The last statement of an import fails.
    server.execute("ALTER TABLE duplicate.played ADD CONSTRAINT broken CHECK (false)").await;
    import(&organiser, "", &*file).await.refused(500, "its log has the cause");
    for table in ["events.events", "duplicate.boards", "duplicate.results", "duplicate.marks"] {
        assert_eq!(server.count(table).await, 0, "{table}");
    }
    organiser.get("/v1/players/Ann").await.refused(404, "there is no player");

    server.execute("ALTER TABLE duplicate.played DROP CONSTRAINT broken").await;
    assert_eq!(import(&organiser, "", file).await.ok()["unchanged"], false);
}

#[tokio::test]
async fn a_correction_respells_a_member_and_cannot_replace_an_unrelated_event() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = small_event("Tuesday").replace("PairId;Names", "PairId;Names;MemberID1;MemberID2");
    let numbered = ["Bob", "Di", "Flo", "Hal"].iter().zip(1..).fold(file, |file, (name, pair)| {
        file.replace(&format!("{name}\""), &format!("{name}\" {pair}1 {pair}2"))
    });
    import(&organiser, "", numbered.replace("Ann", "Anm")).await.ok();
    import(&organiser, "?replace=1", small_event("Friday")).await.refused(409, "shares no title");
    assert_eq!(organiser.ranks("imp?pageSize=1").await, ["1 Anm 10 1"]);

    let answer = import(&organiser, "?replace=1", numbered).await.ok();
    assert_eq!((&answer["replaced"]["id"], &answer["newGuests"]), (&json!("1"), &json!([])));
    assert_eq!(organiser.ranks("imp?pageSize=1").await, ["1 Ann 10 1"]);
}

#[tokio::test]
async fn the_same_deals_under_another_title_get_a_warning() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = std::fs::read_to_string(gps_testing::EXAMPLE).unwrap();
    assert_eq!(import(&organiser, "", &*file).await.ok()["warnings"], json!([]));
    let again = import(&organiser, "", file.replace("Made-up club", "Other")).await.ok();
    gps_testing::assert_holds(&text(&again["warnings"]), "event 1 has some of these deals");
}

#[tokio::test]
async fn a_date_that_has_not_come_is_a_warning() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    for (day, warnings) in [("2020-01-07", 0), ("2620-01-07", 1)] {
        let file = gps_testing::night("Pairs", day, gps_testing::PAIRS);
        let answer = import(&organiser, "", file).await.ok();
        assert_eq!(answer["warnings"].to_string().matches("has not come yet").count(), warnings);
    }
}
