//! The TotalScoreTable, with boards or alone.

use gps_bridge::{Method, Seat};
use gps_bridge_files::{Event, Kind};

use crate::{read, warnings};

/// Each pair's rank and figure.
fn published(event: &Event) -> Vec<(u32, f64)> {
    let all = event.pairs.iter().map(|pair| &pair.published);
    all.map(|own| (own.rank.unwrap(), own.figure.unwrap().to_f64())).collect()
}

#[test]
fn a_ranking_alone_is_an_event() {
    let event = read(
        r#"[Event "Winter"][Date "2019.01.08"][Deal "?"][Contract "?"]
[TotalScoreTable "Rank;Names;NrBoards;MeanPercentage;MasterPoints"]
1 "Ann Ek;Bo Ek" 24 60,5 "24 black"
2= "Cy Fox;Di Fox" 24 50 0
- "Ed Gow;Flo Gow" 21 50 -
4-5 "Gus Hay;Hal Hay" 24 39.5% -"#,
    );
    assert_eq!((event.title.as_str(), event.method), ("Winter", Some(Method::Matchpoints)));
    assert_eq!((event.boards.len(), warnings(&event)), (0, vec![]));
    assert_eq!(published(&event), [(1, 60.5), (2, 50.0), (2, 50.0), (4, 39.5)]);
    let [first, second, third] = [0, 1, 2].map(|pair| &event.pairs[pair].published);
    assert_eq!((first.master_points.as_deref(), &second.master_points), (Some("24 black"), &None));
    assert_eq!(third.boards, Some(21));
    assert!(event.pairs.iter().all(|pair| pair.direction.is_none()));
}

#[test]
fn a_figure_is_a_percentage_or_imps_a_board_whichever_column_gives_it() {
    for (scoring, column, [first, second], method, wanted, warned) in [
        ("", "TotalPercentage", ["60", "40"], Method::Matchpoints, [60.0, 40.0], 0),
        ("", "TotalPercentage", ["1200", "800"], Method::Matchpoints, [60.0, 40.0], 0),
        ("IMP", "Percentage", ["60", "40"], Method::Matchpoints, [60.0, 40.0], 0),
        ("", "MeanIMP", ["1.5", "-1.5"], Method::CrossImps, [1.5, -1.5], 0),
        ("IMP", "MeanScore", ["1.5", "-1.5"], Method::CrossImps, [1.5, -1.5], 0),
        ("", "TotalIMP", ["30", "-30"], Method::CrossImps, [1.5, -1.5], 0),
        ("IMP;Butler-2", "TotalScoreIMP", ["30", "-30"], Method::Butler, [1.5, -1.5], 0),
        ("", "TotalMP", ["24", "16"], Method::Matchpoints, [60.0, 40.0], 1),
    ] {
        let event = read(&format!(
            "[Scoring \"{scoring}\"][TotalScoreTable \"Rank;Names;NrBoards;{column}\"]\n\
             1 \"Ann Ek;Bo Ek\" 20 {first}\n2 \"Cy Fox;Di Fox\" 20 {second}"
        ));
        assert_eq!(published(&event), [(1, wanted[0]), (2, wanted[1])], "{column}");
        assert_eq!((event.method, event.warnings.len()), (Some(method), warned), "{column}");
    }
}

#[test]
fn ruters_later_session_has_its_own_figures_and_calls_master_points_mp() {
    let columns = "Rank;PairId;TotalScoreMP;TotalPercentage;Names;SessionPercentage;SessionRank;MP";
    let event =
        read(&format!("[TotalScoreTable \"{columns}\"]1 7 2084 58 \"A Ek - B Ek\" 61 3 2.1"));
    assert_eq!(published(&event), [(3, 61.0)]);
    assert_eq!(event.pairs[0].published.master_points.as_deref(), Some("2.1"));
}

#[test]
fn rankings_of_different_days_are_different_events() {
    let night = |day| {
        let table = "[TotalScoreTable \"Rank;Names;Percentage\"]1 \"Ann Ek;Bo Ek\" 55";
        format!("[Event \"Mondays\"][Date \"2019.01.{day}\"]{table}\n\n")
    };
    let events = Event::read_all("club.pbn", (night("07") + &night("14")).as_bytes()).unwrap();
    let days = events.iter().map(|event| (event.date.unwrap().day(), event.pairs.len()));
    assert_eq!(Vec::from_iter(days), [(7, 1), (14, 1)]);
}

#[test]
fn a_list_of_names_alone_is_refused_with_the_cause() {
    let file = b"[TotalScoreTable \"PairId;Names\"]1 \"Ann Ek;Bo Ek\"";
    let error = Event::read("club.pbn", file).unwrap_err().to_string();
    assert!(error.contains("lists who played, but has no boards"), "{error}");
}

#[test]
fn an_individual_seats_its_players_by_their_ids() {
    let event = read(
        r#"[Board "1"][Competition "Individuals"]
[TotalScoreTable "PlayerId;Direction;Name;MemberID"]
1 "N" "Ann Ek-Berg" 11
2 "E" "Bo Fox" 12
3 "S" "Cy Gow" 13
4 "W" "Di Hay" 14
[ScoreTable "PlayerId_North;PlayerId_South;PlayerId_East;PlayerId_West;Score_NS"]
4 3 2 1 420"#,
    );
    assert_eq!((event.kind, event.pairs.len(), warnings(&event)), (Kind::Individual, 4, vec![]));
    let west = &event.people[event.boards[0].lines[0].players[Seat::West].unwrap()];
    assert_eq!((west.name.as_str(), west.identity().as_str()), ("Ann Ek-Berg", "member:11"));
}
