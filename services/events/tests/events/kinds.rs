//! Teams, individuals, events of several sessions, and rankings with no boards.

use gps_testing::{case, import, lines, small_event};
use gps_testing_boards::{check, start};
use serde_json::json;

use crate::{case_text, event, ranking};

pub(crate) const RECAP: &str = "date,session,player1,player2,direction,boards,percent\n\
    2019-03-05,1,Ann,Bob,ALL,24,55.5\n2019-03-05,1,Cy,Di,ALL,24,44.5\n\
    2019-03-12,2,Ann,Cy,NS,21,61\n2019-03-12,2,Bob,Eve,EW,21,48.25\n";

pub(crate) const INDIVIDUAL: &str = "[Event \"Individual\"]\n[Competition \"Individuals\"]\n\
    [Scoring \"MP\"]\n[Board \"1\"]\n[TotalScoreTable \"PlayerId;Name\"]\n\
    1 Ann\n2 Bob\n3 Cy\n4 Di\n5 Ed\n6 Flo\n7 Gus\n8 Hal\n\
    [ScoreTable \"PlayerId_North;PlayerId_East;PlayerId_South;PlayerId_West;Score_NS\"]\n\
    1 2 3 4 420\n5 6 7 8 -50\n\n[Board \"2\"]\n\
    [ScoreTable \"PlayerId_North;PlayerId_East;PlayerId_South;PlayerId_West;Score_NS\"]\n\
    1 3 2 4 620\n5 7 6 8 170\n";

#[tokio::test]
async fn teams_are_ranked_and_their_pairs_count_on_the_imp_ladder() {
    let server = start();
    let admin = server.official("boss", "admin").await;
    let preview = import(&admin, "?dryRun=true", case("closed-room.lin")).await.ok();
    assert_eq!(lines(&preview["teams"], &["rank", "name"]), ["1 Oaks", "2 Elms"]);
    let answer = import(&admin, "", case("closed-room.lin")).await.ok();
    assert_eq!(
        (&answer["warnings"], &answer["event"]["kind"]),
        (&json!([]), &json!("EVENT_KIND_TEAMS"))
    );

    let id = answer["event"]["id"].as_str().unwrap().parse().unwrap();
    let shown = event(&admin, id).await;
    assert_eq!(lines(&shown["matches"], &["boards", "impsHome", "impsAway"]), ["1 10 0"]);
    let rooms = lines(&shown["boards"][0]["results"], &["id"]);
    assert_eq!(lines(&shown["matches"][0]["card"], &["open", "closed"]), [rooms.join(" ")]);
    assert_eq!(shown["teams"][0]["members"].as_array().unwrap().len(), 4);
    assert_eq!(admin.ranks("imp?pageSize=1").await, ["1 a1 10 1"]);

    admin.post(&format!("/v1/results/{}/adjust", rooms[0]), json!({"scoreNs": -100})).await.ok();
    let shown = event(&admin, id).await;
    assert_eq!(lines(&shown["matches"], &["impsHome", "impsAway"]), ["0 2"]);
    assert_eq!(lines(&shown["teams"], &["name"]), ["Elms", "Oaks"]);
    check(&server).await;
}

#[tokio::test]
async fn an_individual_ranks_players_and_each_has_a_scorecard() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", INDIVIDUAL).await.ok();
    let shown = event(&organiser, 1).await;
    assert_eq!(ranking(&shown)[..3], ["1 Ann 100.00", "1 Hal 100.00", "3 Bob 50.00"]);
    assert_eq!(
        (&shown["ranking"][2]["resultsNs"], &shown["ranking"][2]["resultsEw"]),
        (&json!(["3"]), &json!(["1"]))
    );
}

#[tokio::test]
async fn pairs_are_followed_through_sessions_and_a_correction_may_drop_one() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let file = case_text("two-sessions.xml");
    import(&organiser, "", &*file).await.ok();
    let shown = event(&organiser, 1).await;
    assert_eq!(lines(&shown["ranking"], &["average", "boards"]), ["100 2", "50 2", "50 2", "0 2"]);
    let sessions = [0, 1].map(|board| &shown["boards"][board]["event"]["session"]);
    assert_eq!(sessions, ["1", "2"]);

    let first =
        format!("{}</EVENT></USEBIO>", &file[..file.find("<SESSION SESSION_ID=\"2\"").unwrap()]);
    import(&organiser, "?replace=1", first).await.ok();
    assert_eq!(
        lines(&event(&organiser, 1).await["boards"], &["id"]),
        lines(&shown["boards"], &["id"])[..1]
    );
    assert_eq!(server.count("events.sessions").await, 1);
    check(&server).await;
}

#[tokio::test]
async fn a_recap_makes_an_event_of_each_night_and_counts_on_no_ladder_of_boards() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let answer = import(&organiser, "?fileName=spring.csv", RECAP).await.ok();
    assert_eq!(
        lines(&answer["events"], &["id", "date", "boards"]),
        ["1 2019-03-05 0", "2 2019-03-12 0"]
    );
    assert_eq!(answer["newGuests"], json!(["Ann", "Bob", "Cy", "Di", "Eve"]));
    assert_eq!(ranking(&event(&organiser, 1).await), ["1 Ann & Bob 55.50", "2 Cy & Di 44.50"]);
    assert_eq!(ranking(&event(&organiser, 2).await), ["1 Ann & Cy 61.00", "1 Bob & Eve 48.25"]);
    assert!(organiser.ranks("mp").await.is_empty());
    let merge = organiser.post("/v1/guests/Eve/merge", json!({"into": "Cy"})).await;
    merge.refused(409, "both in the ranking of event 2");

    let again = async |query: &str, file: String| {
        import(&organiser, &format!("?fileName=spring.csv{query}"), file).await
    };
    assert_eq!(again("", RECAP.replace(',', ";")).await.ok()["unchanged"], true);
    let longer = format!("{}2019-03-19,3,Ann,Di,ALL,24,50\n", RECAP.replace("55.5", "56.5"));
    again("", longer.clone()).await.refused(409, "--replace 1");
    again("&replace=1,7", longer.clone()).await.refused(409, "title, date and session of event 7");
    assert_eq!(server.count("events.events").await, 2);
    assert_eq!(again("&replace=1", longer).await.ok()["events"].as_array().unwrap().len(), 3);
    assert_eq!(ranking(&event(&organiser, 1).await)[0], "1 Ann & Bob 56.50");
}

#[tokio::test]
async fn events_are_listed_by_the_date_played_page_after_page() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    for (title, date) in
        [("B", "2020.05.01"), ("Undated", "?"), ("A", "1965.01.01"), ("C", "2020.05.01")]
    {
        import(&organiser, "", format!("[Date \"{date}\"]\n{}", small_event(title))).await.ok();
    }
    let (mut titles, mut token) = (Vec::new(), String::new());
    for _ in 0..4 {
        let page = organiser
            .get(&format!("/v1/events?byDate=true&pageSize=1&pageToken={token}"))
            .await
            .ok();
        titles.extend(lines(&page["events"], &["title"]));
        token = page["nextPageToken"].as_str().unwrap().to_owned();
    }
    assert_eq!(
        (titles, token),
        (["Undated", "C", "B", "A"].map(String::from).to_vec(), String::new())
    );
    let as_imported = organiser.get("/v1/events").await.ok();
    assert_eq!(lines(&as_imported["events"], &["title"]), ["C", "A", "Undated", "B"]);
}

#[tokio::test]
async fn a_recap_under_another_name_adds_no_night_twice() {
    let server = start();
    let organiser = server.official("org", "organiser").await;
    let recap = "date,player1,player2,percent\n2026-01-06,Ann,Bob,60\n2026-01-06,Cy,Di,40\n";
    import(&organiser, "?fileName=autumn.csv", recap).await.ok();
    assert_eq!(import(&organiser, "?fileName=copy.csv", recap).await.ok()["unchanged"], true);
}
