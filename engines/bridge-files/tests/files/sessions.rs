//! Events of several sessions, sections or files.

use gps_bridge::{Method::Matchpoints, Seat, Vulnerability};
use gps_bridge_files::{Event, limits};

use crate::{DEAL, case, ranking, read, warnings};

const NAMES: &str =
    "[TotalScoreTable \"PairId;Names\"]\n1 \"Al;Amy\"\n2 \"Bo;Bea\"\n3 \"Cy;Cat\"\n4 \"Di;Dan\"\n";

fn board(tags: &str, number: u32, rows: &str) -> String {
    format!("{tags}[Board \"{number}\"]\n[ScoreTable \"PairId_NS;PairId_EW;Score_NS\"]\n{rows}\n\n")
}

/// A play of board 1, in which North makes so many tricks in 4S.
fn play(tags: &str, tricks: u8) -> String {
    format!(
        "{tags}[Board \"1\"][Deal \"{DEAL}\"][Contract \"4S\"][Declarer \"N\"][Result \"{tricks}\"]\n\
         [Auction \"N\"]\n4S Pass Pass Pass\n\n"
    )
}

/// Each ranked pair as its first name and its mean.
fn by_name(event: &Event) -> Vec<String> {
    let name = |pair: usize| &event.people[event.pairs[pair].members[0]].name;
    let standings = event.tally(Matchpoints).ranking.into_iter();
    standings.map(|own| format!("{} {:.0}", name(own.pair), own.total.mean())).collect()
}

#[test]
fn pairs_that_are_renumbered_between_sessions_are_followed_by_their_people() {
    let event = case("two-sessions.xml");
    assert_eq!(by_name(&event), ["Ada Fenn 100", "Bo Fenn 50", "Di Fenn 50", "Cy Fenn 0"]);
    assert_eq!((event.sessions.len(), event.boards[1].session, event.people.len()), (2, 1, 8));
    assert_eq!(warnings(&event), [""; 0]);
}

#[test]
fn a_session_a_stage_or_a_day_that_repeats_the_boards_is_a_new_session() {
    let swapped = NAMES.replace("1 \"", "x").replace("2 \"", "1 \"").replace('x', "2 \"");
    for [one, two] in [
        ["[Session \"1\"]", "[Session \"2\"]"],
        ["[Stage \"Heat\"]", "[Stage \"Final\"]"],
        ["[Date \"2026.03.01\"]", "[Date \"2026.03.08\"]"],
    ] {
        let event = read(
            &(board(&format!("{one}{NAMES}"), 1, "1 2 420\n3 4 170")
                + &board(&format!("{two}{swapped}"), 1, "2 1 450\n4 3 170")),
        );
        assert_eq!(by_name(&event), ["Al 100", "Cy 50", "Di 50", "Bo 0"], "{one}");
        assert_eq!((event.sessions.len(), warnings(&event)), (2, vec![]), "{one}");
    }
}

#[test]
fn a_new_pair_with_an_id_from_an_earlier_session_gets_an_id_of_its_own() {
    let others = NAMES.replace("Di;Dan", "Ed;Eve");
    let event = read(
        &(board(&format!("[Session \"1\"]{NAMES}"), 1, "1 2 420\n3 4 170")
            + &board(&format!("[Session \"2\"]{others}"), 1, "1 2 420\n3 4 170")),
    );
    assert_eq!(
        Vec::from_iter(event.pairs.iter().map(|pair| &pair.id)),
        ["1", "2", "3", "4", "2:4"]
    );
}

#[test]
fn neither_a_round_nor_a_deal_played_on_another_day_is_a_new_session() {
    for [one, two] in [
        ["[Round \"1\"]", "[Round \"2\"]"],
        ["[Stage \"Round 1\"]", "[Stage \"Round 2\"]"],
        ["[Date \"2026.03.01\"]", "[Date \"2026.03.08\"]"],
    ] {
        let event = read(&(play(one, 10) + &play(two, 9)));
        assert_eq!((event.sessions.len(), event.boards[0].lines.len()), (0, 2), "{one}");
    }
}

#[test]
fn neubergs_field_is_that_of_the_session() {
    let event = read(
        &(board("[Session \"1\"]", 1, "1 2 420\n3 4 170\n5 6 140")
            + &board("[Session \"2\"]", 1, "1 2 420\n3 4 170")),
    );
    assert_eq!((event.fields(), event.field()), (vec![3, 2], 3));
    assert_eq!(ranking(&event, Matchpoints)[0], "1 1 100.00");
}

#[test]
fn too_many_sessions_are_refused() {
    let session = |session| board(&format!("[Session \"{session}\"]"), 1, "1 2 420");
    let text = String::from_iter((0..=limits::SESSIONS).map(session));
    let error = Event::read("big.pbn", text.as_bytes()).unwrap_err().to_string();
    assert_eq!(error, "big.pbn: the file has more than the limit of 2000 sessions");
}

#[test]
fn sections_that_played_one_deal_are_compared_across_the_field() {
    let event = case("section-tag.pbn");
    assert_eq!((event.boards.len(), warnings(&event)), (1, vec![]));
    assert_eq!(
        ranking(&event, Matchpoints).join(", "),
        "1 A-4 100.00, 1 B-3 100.00, 3 A-1 66.67, 3 B-2 66.67, \
         5 A-2 33.33, 5 B-1 33.33, 7 A-3 0.00, 7 B-4 0.00"
    );
}

#[test]
fn a_games_pair_tags_give_ids_from_the_list_or_names() {
    let event = read(
        &(play(&format!("{NAMES}[PairNS \"1\"][PairEW \"2\"]"), 10)
            + &play("[PairNS \"Cy - Cat\"][PairEW \"Ed & Eve\"]", 9)),
    );
    assert_eq!(
        ranking(&event, Matchpoints),
        ["1 1 100.00", "1 Ed & Eve 100.00", "3 2 0.00", "3 3 0.00"]
    );
}

#[test]
fn a_play_joins_the_line_that_has_its_pairs_and_counts_once() {
    let traveller = board(NAMES, 1, "1 2 420\n3 4 420");
    let event = read(&(traveller.clone() + &play("[PairNS \"3\"][PairEW \"4\"]", 10)));
    let calls = Vec::from_iter(event.boards[0].lines.iter().map(|line| line.calls.len()));
    assert_eq!((calls, warnings(&event)), (vec![0, 4], vec![]));

    let event = read(&(traveller + &play("[PairNS \"3\"][PairEW \"4\"]", 9)));
    assert_eq!(event.boards[0].lines[1].score.real(), Some(420));
    assert!(warnings(&event)[0].ends_with("the traveller's stands"));
}

#[test]
fn results_and_their_hands_are_one_event_in_either_order() {
    let (results, hands) = (case("results.xml"), case("hands.pbn"));
    let error = hands.publishable("hands.pbn", None).unwrap_err().to_string();
    assert!(error.contains("no results, only hands"), "{error}");
    for files in [[results.clone(), hands.clone()], [hands.clone(), results.clone()]] {
        let mut merged = Event::merge(files);
        assert_eq!((&merged.people, &merged.pairs), (&results.people, &results.pairs));
        for (board, dealt) in merged.boards.iter_mut().zip(&hands.boards) {
            assert_eq!(board.deal.take(), dealt.deal);
        }
        assert_eq!((&merged.boards, warnings(&merged)), (&results.boards, vec![]));
    }
}

#[test]
fn the_terms_that_a_board_was_scored_by_stand_against_its_hands() {
    let results = read(&board("", 1, "1 2 420\n3 4 170"));
    let hands = read(&format!("[Board \"1\"][Dealer \"S\"][Vulnerable \"All\"][Deal \"{DEAL}\"]"));
    for files in [[results.clone(), hands.clone()], [hands, results]] {
        let Event { boards, warnings, .. } = Event::merge(files);
        assert_eq!((boards.len(), warnings.len()), (1, 2));
        assert_eq!((boards[0].dealer, boards[0].vulnerability), (Seat::North, Vulnerability::None));
    }
}

#[test]
fn hands_go_to_the_session_that_they_name_or_else_to_the_first_that_lacks_them() {
    let rows = "1 2 420\n3 4 170";
    let results = read(&(board("[Session \"1\"]", 1, rows) + &board("[Session \"2\"]", 1, rows)));
    for (tag, dealt) in [("", [true, false]), ("[Session \"2\"]", [false, true])] {
        let hands = read(&format!("{tag}[Board \"1\"][Deal \"{DEAL}\"]"));
        let merged = Event::merge([results.clone(), hands]);
        assert_eq!(Vec::from_iter(merged.boards.iter().map(|board| board.deal.is_some())), dealt);
        assert_eq!(merged.sessions, results.sessions);
    }
}

#[test]
fn the_same_board_and_pair_numbers_count_once_though_one_file_has_no_names() {
    let results = read(&board(NAMES, 1, "1 2 420\n3 4 170"));
    for (rows, differing) in [("3 4 170\n1 2 420", 0), ("1 2 450\n3 4 170", 1)] {
        let hands = read(&board(&format!("[Deal \"{DEAL}\"]"), 1, rows));
        for files in [[results.clone(), hands.clone()], [hands, results.clone()]] {
            let merged = Event::merge(files);
            let mut scores = Vec::from_iter(merged.boards[0].lines.iter().map(|l| l.score.real()));
            scores.sort_unstable();
            assert_eq!((scores, merged.pairs.len()), (vec![Some(170), Some(420)], 4));
            let mut ranked = by_name(&merged);
            ranked.sort();
            assert_eq!(ranked, ["Al 100", "Bo 0", "Cy 0", "Di 100"]);
            assert_eq!(merged.warnings.len(), differing, "{:?}", warnings(&merged));
        }
    }
}

#[test]
fn plays_that_have_names_but_no_member_numbers_join_their_lines() {
    let results = case("club-one.xml");
    let hands = read(&format!(
        "[Board \"3\"][Deal \"{DEAL}\"][North \"Tom Reed\"][South \"Ivy Marsh\"][East \"Una Brook\"]\
         [West \"Vic Stone\"][Contract \"2H\"][Declarer \"S\"][Result \"8\"]\n[Auction \"S\"]\n2H AP\n"
    ));
    let merged = Event::merge([results.clone(), hands]);
    assert_eq!((&merged.people, &merged.pairs), (&results.people, &results.pairs));
    let lines = &merged.boards[0].lines;
    assert_eq!((lines.len(), lines[0].calls.len(), lines[0].players[Seat::North]), (2, 4, Some(1)));
}

#[test]
fn a_file_for_each_session_makes_one_event_of_them() {
    let day = |day, rows| read(&board(&format!("[Date \"2026.03.0{day}\"]{NAMES}"), 1, rows));
    let merged = Event::merge([day(1, "1 2 420\n3 4 170"), day(8, "1 2 -50\n3 4 -100")]);
    assert_eq!(
        (merged.sessions.len(), merged.fields(), warnings(&merged)),
        (2, vec![2, 2], vec![])
    );
}

#[test]
fn a_files_own_ranking_is_kept_only_while_it_describes_the_whole() {
    let ranked = "[TotalScoreTable \"PairId;Rank;Names\"]\n1 1 \"Al;Amy\"\n2 2 \"Bo;Bea\"\n";
    let first = read(&board(ranked, 1, "1 2 420"));
    let rank = |other: &str| Event::merge([first.clone(), read(other)]).pairs[0].published.rank;
    assert_eq!(rank(&format!("[Board \"1\"][Deal \"{DEAL}\"]")), Some(1));
    assert_eq!(rank(&board(ranked, 2, "1 2 420")), None);
}

#[test]
fn rankings_with_no_boards_merge_into_means_weighted_by_boards() {
    let week = |rows: &str| {
        Event::read(
            "week.csv",
            format!("names,percent,boards,date\n{}", rows.replace('.', ",2026-03-01")).as_bytes(),
        )
        .unwrap()
    };
    let (one, two) =
        (week("Al & Amy,60,30.\nBo & Bea,40,30."), week("Bo & Bea,60,10.\nCy & Cat,40,10."));
    assert_eq!(one.publishable("week.csv", None), Ok(Matchpoints));
    assert!(one.publishable("week.csv", Some(gps_bridge::Method::CrossImps)).is_err());
    let merged = Event::merge([one.clone(), two, one]);
    assert_eq!(by_name(&merged), ["Al 60", "Bo 45", "Cy 40"]);
    assert_eq!((merged.tally(Matchpoints).ranking[1].total.boards, merged.warnings.len()), (40, 1));
}
