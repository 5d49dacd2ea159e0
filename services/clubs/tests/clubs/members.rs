//! Making a club, and keeping its list.

use gps_testing::{Club, PAIRS, Reply, import, lines, night};
use serde_json::json;

use crate::{members, patch, start, undo};

async fn load(club: &Club, query: &str, file: impl Into<Vec<u8>>) -> Reply {
    club.manager.send("post", &club.path(&format!("/roster{query}")), file).await
}

#[tokio::test]
async fn a_club_is_refused_a_taken_id_an_unknown_time_zone_and_a_site_that_is_none() {
    let (_server, club) = start().await;
    let make = async |body| club.manager.post("/v1/clubs", body).await;
    make(json!({"id": "OAK"})).await.refused(409, "there is a club oak already");
    make(json!({"id": "elm", "timeZone": "London"})).await.refused(400, "such as Europe/London");
    let made = make(json!({"id": "elm", "timeZone": "asia/tokyo"})).await.ok();
    assert_eq!(lines(&json!([made]), &["timeZone", "membersOnly"]), ["Asia/Tokyo false"]);
    let sites =
        async |site| patch(&club.manager, "/v1/clubs/oak", json!({"origins": [site]})).await;
    sites("https://a.example; script-src *").await.refused(400, "is not a site's address");
    assert_eq!(
        sites("HTTPS://A.example:443/page").await.ok()["origins"],
        json!(["https://a.example"])
    );
    club.manager.send("delete", "/v1/clubs/elm", "").await.ok();
    club.play("2026-01-06", PAIRS).await;
    club.manager.send("delete", "/v1/clubs/oak", "").await.refused(400, "still has events");
}

#[tokio::test]
async fn an_account_has_no_rights_until_it_accepts_and_none_after_it_is_removed() {
    let (server, club) = start().await;
    let (ann, list) = (server.player("ann").await, &club.path("/members"));
    ann.post(&club.path("/accept"), json!({})).await.refused(404, "you have no invitation");
    club.manager.post(list, json!({"player": "ann", "role": "CLUB_ROLE_MANAGER"})).await.ok();
    ann.get(list).await.refused(403, "member");
    assert!(!club.member.get(list).await.text.contains("\"ann\""));
    ann.post(&club.path("/accept"), json!({})).await.ok();
    ann.get(list).await.ok();

    club.manager.send("delete", &club.path("/members/ann"), "").await.ok();
    ann.get(list).await.refused(403, "member");
    undo(&club, "remove member").await.ok();
    assert_eq!(members(&club, &["player", "invited"]).await[0], "ann true");
}

#[tokio::test]
async fn each_role_does_only_its_own_work_and_the_last_manager_stays() {
    let (_server, club) = start().await;
    let list = &club.path("/members");
    let ann = json!({"fullName": "Ann Lee", "number": "007", "email": "ann@example.org"});
    club.director.post(list, ann.clone()).await.refused(403, "manager");
    club.member.post(&club.path("/news"), json!({"text": "x"})).await.refused(403, "director");
    club.manager.post(list, ann).await.ok();
    for (viewer, seen) in [
        (&club.member, "null null"),
        (&club.director, "7 null"),
        (&club.manager, "7 ann@example.org"),
    ] {
        assert_eq!(lines(&viewer.get(list).await.ok()["members"], &["number", "email"])[0], seen);
    }
    let own = &club.path("/members/oak.manager");
    club.member.send("delete", own, "").await.refused(403, "manager");
    club.manager.send("delete", own, "").await.refused(400, "would have no manager");
    patch(&club.manager, own, json!({"role": "boss"})).await.refused(400, "CLUB_ROLE_DIRECTOR");
    club.member.send("delete", &club.path("/members/oak.member"), "").await.ok();
}

#[tokio::test]
async fn a_spreadsheet_with_a_bad_row_names_each_one_and_loads_nobody() {
    let (_server, club) = start().await;
    let file = "Name,Number,E-mail,Role,Phone\nAnn Lee,1,ann@example.org\n\n,2\nCy Young,1\n\
                Di Moss,4,not an address\nEd Gray,5,,captain\nLee, Flo,6,,,,x\nGus Pike,1.2E+11\n\
                Hal Dunn,#DIV/0!\nTotal,21\n";
    let preview = load(&club, "?dryRun=true", file).await.ok();
    let rows = lines(&preview["rows"], &["line", "fault"]);
    let starts = [
        "2 null",
        "4 there is no name",
        "5 line 2 has the number 1 too",
        "6 ",
        "7 \"captain\" is not a role",
        "8 \"x\" is under no heading",
        "9 the spreadsheet has rounded",
        "10 the spreadsheet has the error",
        "11 it is a total",
    ];
    assert_eq!(rows.len(), starts.len());
    rows.iter().zip(starts).for_each(|(row, start)| assert!(row.starts_with(start), "{row}"));
    assert!(rows[3].contains("address"), "{rows:?}");
    assert_eq!(preview["warnings"], json!(["the column \"Phone\" is not read"]));
    load(&club, "", file)
        .await
        .refused(400, "nobody is imported: line 4: there is no name; line 5");
    load(&club, "", "a,b\n1,2\n").await.refused(400, "no column headed Name");
    load(&club, "", b"PK\x03\x04").await.refused(400, "save it as CSV");
    assert_eq!(members(&club, &["player"]).await.len(), 3);
}

#[tokio::test]
async fn a_spreadsheet_reads_the_same_however_it_was_saved() {
    let (_server, club) = start().await;
    let clean = "Name,Number\nZoë Lee,1234\nBob Ray,7\n";
    let utf16 = format!("\u{feff}{}", clean.replace(',', "\t").replace('\n', "\r\n"));
    let files: [Vec<u8>; 9] = [
        "Member,First name,Surname,Number\nYes,Zoë,Lee,1234\nYes,Bob,Ray,7".into(),
        "ID,Member,Name,EBU Number\n1,Yes,Zoë Lee,1234\n2,Yes,Bob Ray,7".into(),
        "Name;Number;E-mail\nLee, Zoë;1234;n/a\nRay, Bob;7;-".into(),
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r")).into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        b"Name;Number\r\nZo\xeb Lee;1234.0\r\n;\r\nBob  Ray ;007".to_vec(),
        "Members 2026\n\nSurname,First name,EBU no.\nLee,Zoë,\"1,234\"\nRay,Bob,7\n".into(),
        format!("sep=,\n{clean}Name,Number\n").into(),
    ];
    for file in files {
        let rows = &load(&club, "?dryRun=true", file).await.ok()["rows"];
        assert_eq!(
            lines(rows, &["fullName", "number", "fault"]),
            ["Zoë Lee 1234 null", "Bob Ray 7 null"]
        );
    }
}

#[tokio::test]
async fn a_listed_member_and_a_name_in_the_results_are_one_person_whichever_came_first() {
    let (_server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    let file = "Name,Number\nAnn Lee,1\nIvy Marsh,2\n";
    let rows = &load(&club, "", file).await.ok()["rows"];
    assert_eq!(lines(rows, &["listed", "hasResults"]), ["false true", "false false"]);
    club.play("2026-01-13", ["Ann Lee;Ivy Marsh", PAIRS[1], PAIRS[2], PAIRS[3]]).await;
    let guests = club.member.get(&club.path("/guests")).await.ok();
    let guests = lines(&guests["guests"], &["name", "events"]);
    assert_eq!((guests.len(), &*guests[0], &*guests[8]), (9, "Ann Lee 2", "Ivy Marsh 1"));

    assert_eq!(lines(&load(&club, "", file).await.ok()["rows"], &["listed"]), ["true", "true"]);
    undo(&club, "add member").await.ok();
    assert_eq!(members(&club, &["player"]).await.len(), 3);
}

#[tokio::test]
async fn an_account_that_gives_itself_a_rows_name_gets_no_role_and_only_a_claim_to_the_results() {
    let (_server, club) = start().await;
    club.play("2026-01-06", PAIRS).await;
    patch(&club.member, "/v1/me", json!({"fullName": "Ann Lee"})).await.ok();
    let refused = load(&club, "", "Name,Role\nAnn Lee,manager").await;
    refused.refused(400, "the account oak.member has this full name");
    load(&club, "", "Name,Number\nAnn Lee,7").await.ok();
    let claims = club.manager.get(&club.path("/claims")).await.ok();
    assert_eq!(lines(&claims["claims"], &["player", "guest"]), ["oak.member Ann Lee"]);
}

#[tokio::test]
async fn a_federations_number_for_a_listed_member_is_in_doubt_only_once() {
    let (_server, club) = start().await;
    load(&club, "", "Name,Number,E-mail\nAnn Lee,7,ann@oak.example").await.ok();
    let pairs = ["Ann Lee#900001;Bob Ray", PAIRS[1], PAIRS[2], PAIRS[3]];
    for (day, doubts) in [("2026-01-06", &["Ann Lee true"][..]), ("2026-01-13", &[])] {
        let answer = import(&club.director, "?club=oak", night("Pairs", day, pairs)).await.ok();
        assert_eq!(lines(&answer["doubts"], &["name", "matched"]), doubts);
    }
    club.give(&club.member, "Ann Lee").await;
    let details = members(&club, &["player", "number", "email"]).await;
    assert_eq!(details[0], "oak.member 7 ann@oak.example");
}
