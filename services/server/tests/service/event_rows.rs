//! An event is its rows, and not its file.

use gps_testing::{Run, Server, lines};
use serde_json::Value;

use crate::{EXAMPLE, import};

/// Two winners who share their numbers, a pair that never played, and one with no names.
const MITCHELL: &str = r#"[Event "Mitchell"]
[Scoring "MP"]
[Board "1"]
[TotalScoreTable "PairId;Direction;Names"]
2 "E-W" "Gus;Hal"
9 "N-S" "Yan;Zoe"
2 "N-S" "Ed;Flo"
1 "E-W" "Cy;Di"
1 "N-S" "Ann;Bob"
3 "N-S" "Ivy;Jo"
[ScoreTable "PairId_NS;PairId_EW;Score_NS"]
1 1 420
2 2 170
3 3 420
"#;

const PLACE: [&str; 6] = ["rank", "number", "id", "direction", "average", "boards"];

fn names(ranking: &Value) -> Vec<Vec<String>> {
    ranking.as_array().unwrap().iter().map(|pair| lines(&pair["members"], &["name"])).collect()
}

#[tokio::test]
async fn an_event_ranks_as_its_file_did_and_goes_on_doing_so_without_it() {
    let server = Server::start();
    let organiser = server.official("org", "organiser").await;
    let example = std::fs::read_to_string(EXAMPLE).unwrap();
    let nameless = "[Event \"Nameless\"]\n[Scoring \"IMP\"]\n[Board \"1\"]\n\
                    [ScoreTable \"PairId_NS;PairId_EW;Score_NS\"]\n1 2 420\n3 ? 170\n";
    let mut events = Vec::new();
    for (id, file) in (1..).zip([MITCHELL, &example, nameless]) {
        let preview = import(&organiser, "?dryRun=true", file).await.ok()["ranking"].take();
        import(&organiser, "", file).await.ok();
        // Each dry run uses up an id.
        let address = format!("/events/{}", 2 * id);
        let event = organiser.get(&format!("/v1{address}")).await.ok();
        assert_eq!(lines(&event["ranking"], &PLACE), lines(&preview, &PLACE));
        assert_eq!(names(&event["ranking"]), names(&preview));
        events.push((String::new(), address, event));
    }
    // A page has its pairs against expectation, once they are rated.
    crate::ratings::fitted(&organiser, "").await;
    for (page, address, _) in &mut events {
        *page = organiser.get(address).await.text;
    }
    assert_eq!(
        lines(&events[0].2["ranking"], &PLACE),
        ["1 5 1 NS 75 1", "1 6 3 NS 75 1", "3 3 2 NS 0 1", "1 1 2 EW 100 1", "2 4 1 EW 25 1"]
    );

    for spoilt in ["'not a file'", "NULL"] {
        server.execute(&format!("UPDATE events.events SET file = {spoilt}")).await;
        for (page, address, event) in &events {
            assert_eq!(&organiser.get(&format!("/v1{address}")).await.ok(), event);
            let now = organiser.get(address).await;
            assert_eq!((now.status, &now.text), (200, page));
        }
    }
}

/// Each pair of an event's ranking as its place, and then its names.
async fn ranking(server: &Server, event: u32) -> Vec<String> {
    let ranking = server.visitor().get(&format!("/v1/events/{event}")).await.ok()["ranking"].take();
    let pairs = lines(&ranking, &PLACE).into_iter().zip(names(&ranking));
    pairs.map(|(place, names)| format!("{place} {}", names.join(" "))).collect()
}

/// The backup is from a release that stored no entries. Events 1, 3 and 4 are `MITCHELL`, and 2 and 5
/// call their pairs by name. Ann is merged into admin, and event 2 has a ruling. Then the files of
/// events 3 to 5 were altered, as if a later reader refused them, or read other pairs or fewer boards.
#[tokio::test]
async fn an_upgrade_takes_entries_from_an_old_file_or_else_from_its_results() {
    let mut server = Server::start();
    server.stop();
    Run::of(&mut server.command(&["restore", "-"]), include_bytes!("event_files.backup")).ok();
    server.restart(&[]);
    server.operate(&["check"]).ok();

    // These two are as that release ranked them.
    let mitchell = [
        "1 5 1 NS 75 1 admin Bob",
        "1 6 3 NS 75 1 Ivy Jo",
        "3 3 2 NS 0 1 Ed Flo",
        "1 1 2 EW 100 1 Gus Hal",
        "2 4 1 EW 25 1 Cy Di",
    ];
    assert_eq!(ranking(&server, 1).await, mitchell);
    let by_name = [
        "1 2 2 null 5 2 Cy Di",
        "2 3 3 null 1 2 admin Bob",
        "3 4 4 null -1 2 Gus Hal",
        "4 1 1 null -5 2 Ed Flo",
    ];
    assert_eq!(ranking(&server, 2).await, by_name);

    // These differ from its rankings only in their pairs' numbers.
    let mitchell = [
        "1 1 1 NS 75 1 admin Bob",
        "1 3 3 NS 75 1 Ivy Jo",
        "3 2 2 NS 0 1 Ed Flo",
        "1 5 2 EW 100 1 Gus Hal",
        "2 4 1 EW 25 1 Cy Di",
    ];
    assert_eq!([ranking(&server, 3).await, ranking(&server, 4).await], [mitchell; 2]);
    let by_name = [
        "1 4 4 null 5 2 Gus Hal",
        "2 2 2 null 1 2 Ed Flo",
        "3 1 1 null -1 2 Cy Di",
        "4 3 3 null -5 2 admin Bob",
    ];
    assert_eq!(ranking(&server, 5).await, by_name);
}

#[tokio::test]
async fn an_upgrade_that_fails_serves_nothing_and_is_done_whole_at_the_next_start() {
    let mut server = Server::start();
    let organiser = server.official("org", "organiser").await;
    import(&organiser, "", std::fs::read(EXAMPLE).unwrap()).await.ok();
    import(&organiser, "", MITCHELL).await.ok();
    let whole = [ranking(&server, 1).await, ranking(&server, 2).await];
    let undo = "UPDATE events.entries SET direction = NULL;
                INSERT INTO events.awaiting_upgrade VALUES (1), (2);
                ALTER TABLE events.entries ADD CONSTRAINT broken CHECK (direction IS NULL)";
    server.execute(undo).await;

    server.operate(&["serve"]).failed("cannot upgrade the events");
    assert_eq!(server.count("events.entries WHERE direction IS NOT NULL").await, 0);
    server.execute("ALTER TABLE events.entries DROP CONSTRAINT broken").await;
    server.restart(&[]);
    assert_eq!([ranking(&server, 1).await, ranking(&server, 2).await], whole);
    assert_eq!(server.count("events.awaiting_upgrade").await, 0);
}
